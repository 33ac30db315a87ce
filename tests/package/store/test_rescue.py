"""A rescue that is killed, raced or short of room loses nothing."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from helpers import PROGRAM, ROOT
from playing import classic, newest, say

from minesweeper import EXPERT
from sweeper.store import database

GAMES = 8  # in the fixture
posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX files.")

KILLED = """
import os, sqlite3, sys
from sweeper import cli
from sweeper.store import rescue
lines = iter(range(int(sys.argv[1])))
def trace(frame, event, _):
    if frame.f_code in (rescue.rescue.__code__, rescue.rebuild.__code__):
        return trace if next(lines, None) is not None else os._exit(9)
sys.settrace(trace)
cli.main(["history"])
"""


def garble(home, place=0, data=b"garbled!"):
    """Install a store with some bytes overwritten."""
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    whole = bytearray((ROOT / "tests/fixtures/store-2.sqlite3").read_bytes())
    whole[place : place + len(data)] = data
    (home / "store.sqlite3").write_bytes(whole)
    return bytes(whole)


def games_after_next_run(run):
    return len(json.loads(run("history", "--json")[1]))


def test_a_rescue_that_is_killed_at_any_line_loses_nothing(run, home, tmp_path):
    env = os.environ | {"TMPDIR": str(tmp_path)}
    for lines in range(100):
        old = garble(home)
        words = [sys.executable, "-c", KILLED, str(lines)]
        done = subprocess.run(words, cwd=ROOT, env=env, capture_output=True)
        assert games_after_next_run(run) == GAMES
        assert [path.read_bytes() for path in home.glob("*.damaged-*")] == [old]
        if done.returncode == 0:
            break
    assert (done.returncode, lines > 25) == (0, True)


def test_rescues_that_race_lose_nothing(run, home):
    garble(home)
    words = [*PROGRAM, "--size", "3x3", "--mines", "0", "--start", "1,1"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    games = [subprocess.Popen(words, **pipes) for _ in range(4)]
    warnings = b"".join(game.communicate()[1] for game in games)
    assert warnings.count(b"damaged, and 8 games came back") == 1
    assert games_after_next_run(run) == GAMES + 4


@posix_only
@pytest.mark.parametrize("room", [0, 4096, 70_000])
def test_a_rescue_that_is_short_of_room_loses_nothing(run, home, room):
    import resource

    old = garble(home)
    done = subprocess.run(
        [*PROGRAM, "history"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert b"Not saving" in done.stderr
    assert (home / "store.sqlite3").read_bytes() == old
    assert games_after_next_run(run) == GAMES


def test_a_rescue_claims_only_the_games_that_came_back(run, home):
    garble(home, 16, b"\x55")
    warning = run("history")[2]
    (aside,) = home.glob("*.damaged-*")
    assert f"and {games_after_next_run(run)} games came back" in warning
    assert str(aside) in warning


class AlwaysDefensive(sqlite3.Connection):
    """A connection as Apple's SQLite gives it to a Python that has no `setconfig`."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        if sys.version_info >= (3, 12):
            super().setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, True)
        else:
            self.set_authorizer(self.ignore_writable_schema)

    @staticmethod
    def ignore_writable_schema(_action, name, *_):
        return sqlite3.SQLITE_IGNORE if name == "writable_schema" else sqlite3.SQLITE_OK

    def setconfig(self, *_):
        pass


@pytest.fixture
def defensive(monkeypatch):
    """SQLite is in its defensive mode, and stays in it."""
    connect = partial(sqlite3.connect, factory=AlwaysDefensive)
    monkeypatch.setattr(sqlite3, "connect", connect)


def test_a_rescue_works_where_the_schema_cannot_be_written(run, home, defensive):
    garble(home)
    assert "8 games came back" in run("history")[2]


@pytest.mark.parametrize("lost", [4096, 5000, 8192, 40_000])
def test_a_store_that_is_cut_short_keeps_its_games(run, home, defensive, lost):
    for col in 1, 2, 3:
        run(typed=f"f 1 {col}\n")
    path = home / "store.sqlite3"
    os.truncate(path, path.stat().st_size - lost)
    assert "3 games came back" in run("history")[2]
    assert "  1 | . . F" in run("resume")[1]


def test_a_garbled_count_of_pages_loses_no_game(run, home, defensive):
    garble(home, 28, b"\x7f")
    assert "8 games came back" in run("history")[2]


@pytest.mark.skipif(sys.version_info < (3, 12), reason="It needs `setconfig`.")
def test_a_rescue_leaves_defensive_mode_to_repair_a_table(
    run, home, defensive, monkeypatch
):
    monkeypatch.delattr(AlwaysDefensive, "setconfig")
    whole = garble(home, data=b"")
    garble(home, whole.index(b"CREATE TABLE games"))
    assert "8 games came back" in run("history")[2]


def test_an_open_game_goes_on_in_the_rescued_store(run, store):
    mode = classic(EXPERT, store)
    say(mode, "f 1 1")
    with open(store.path, "r+b") as file:
        file.write(b"garbled!")
    assert "1 game came back" in run("stats")[2]
    say(mode, *[f"f 1 {col}" for col in range(2, 9)])
    assert len(newest(store).saved.moves) == 8


@posix_only
def test_a_store_that_was_once_read_only_saves_again(run, home, monkeypatch):
    garble(home, data=b"")
    shared_memory = home / "store.sqlite3-shm"
    with closing(sqlite3.connect(home / "store.sqlite3")) as db:
        db.execute("PRAGMA journal_mode = WAL")
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)  # Root may write to any file.
        assert games_after_next_run(run) == GAMES
    assert not shared_memory.exists()
    shared_memory.touch(mode=0o444)
    assert run(typed="f 1 1\n")[2] == ""
    assert games_after_next_run(run) == GAMES + 1
    with closing(sqlite3.connect(home / "store.sqlite3")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)


@pytest.mark.skipif(
    sys.platform != "linux", reason="Other systems have no XDG folders."
)
def test_a_relative_data_home_is_ignored(monkeypatch):
    monkeypatch.delenv("MINESWEEPER_HOME")
    monkeypatch.setenv("HOME", "/home/player")
    monkeypatch.setenv("XDG_DATA_HOME", "data")
    assert database.usual_path().startswith("/home/player/.local/share/minesweeper/")


@posix_only
def test_a_failed_write_keeps_the_old_board_file(tmp_path):
    import resource

    kept = tmp_path / "keep.mine"
    kept.write_text("the old board")
    done = subprocess.run(
        [*PROGRAM, "generate", "--output", kept],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert (done.returncode, kept.read_text()) == (2, "the old board")


def test_a_rescue_keeps_every_row_outside_the_damaged_pages(run, store):
    store.change("""
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
        INSERT INTO games (id, number, setup) SELECT i, i, 'the setup of a game' FROM n
    """)
    data = Path(store.path).read_bytes()
    pages = [data[at : at + 4096] for at in range(0, len(data), 4096)]
    with_games = [page for page in pages if b"the setup" in page and page[0] == 13]
    for page in with_games[2:5]:
        data = data.replace(page, bytes(4096))
    Path(store.path).write_bytes(data)
    lost = sum(int.from_bytes(page[3:5], "big") for page in with_games[2:5])
    assert f"{1000 - lost} games came back" in run("history", "--json")[2]
