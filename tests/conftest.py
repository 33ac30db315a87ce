import io
import sys

import pytest
from hypothesis import HealthCheck, Phase, settings

import minesweeper
from sweeper import cli

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=2000)
settings.register_profile("mutants", settings.get_profile("seeded"), phases=[Phase.generate])
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test meets the player's own store."""
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the program in this process, with typed input: (exit status, output, errors)."""

    def run(*argv, typed="", program=cli.dispatch):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = minesweeper.exit_status(program, list(map(str, argv)))
        except SystemExit as leaving:
            status = leaving.code or 0
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def board_file(tmp_path):
    def write(*rows):
        (tmp_path / "board.txt").write_text("\n".join(rows) + "\n")
        return tmp_path / "board.txt"

    return write
