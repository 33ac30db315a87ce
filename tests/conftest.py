"""What every test shares. It needs only the two core files."""

import io
import sys
import time

import pytest
from hypothesis import HealthCheck, Phase, settings
from model import Clock

from minesweeper import Stopwatch

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=HealthCheck,
)
SEEDED = settings.get_profile("seeded")
settings.register_profile("thorough", SEEDED, max_examples=2000)
QUICK_TO_FAIL = settings(SEEDED, phases=[Phase.generate])  # It shrinks no failure.
settings.register_profile("long", QUICK_TO_FAIL, max_examples=25_000, derandomize=False)
settings.register_profile("mutants", QUICK_TO_FAIL)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The laws of the core files run before the package's tests."""
    items.sort(key=lambda item: "package" in item.path.parts)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """A game that is given no clock gets this one, which does not follow real time."""
    false_clock = Clock()
    make_stopwatch = Stopwatch.__init__

    def on_false_clock(self, clock):
        make_stopwatch(self, false_clock if clock is time.monotonic else clock)

    monkeypatch.setattr(Stopwatch, "__init__", on_false_clock)
    return false_clock


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a program in this process, with typed input: (status, output, errors)."""

    def run(*argv, program, typed=""):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = program([str(word) for word in argv])
        except SystemExit as leaving:
            status = leaving.code or 0
        return status, *capsys.readouterr()

    return run
