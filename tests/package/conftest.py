import os
from contextlib import closing
from functools import partial

import pytest

from sweeper import cli
from sweeper.store.store import Store


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test meets the player's own store."""
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XTERM_VERSION", raising=False)
    monkeypatch.setenv("WT_SESSION", "1")  # as in Windows Terminal
    if os.getenv("TERM") == "linux":  # Its font would change the symbols.
        monkeypatch.setenv("TERM", "xterm")
    return tmp_path / "home"


@pytest.fixture
def run(run):
    """Run the whole program."""
    return partial(run, program=cli.main)


@pytest.fixture
def board_file(tmp_path):
    def write(*rows):
        (tmp_path / "board.txt").write_text("\n".join(rows) + "\n")
        return tmp_path / "board.txt"

    return write


@pytest.fixture
def store():
    """The test's own store. Any trouble with it fails the test."""

    def warn(text):
        assert "assisted" in text

    with closing(Store(warn)) as store:
        yield store
