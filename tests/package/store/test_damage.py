"""A store that is garbled, locked, migrated halfway, or not there at all."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from helpers import ROOT
from playing import drawn, say

from sweeper.store import database, schema
from sweeper.store.store import Store

FIXTURES = ROOT / "tests/fixtures"
WIN = ["--size", "3x3", "--mines", "0", "--start", "1,1"]
READERS = ["stats", "history", "resume", "replay", "export", "learn --json"]


def install(home, version):
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    return shutil.copy(FIXTURES / f"store-{version}.sqlite3", home / "store.sqlite3")


def change(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(sql)


def contents(path):
    """What every format has in common."""
    with closing(sqlite3.connect(path)) as db:
        widths = {"games": 8, "boards": 3, "moves": 6, "results": 14, "settings": 2}
        return {
            table: [row[:width] for row in db.execute(f"SELECT * FROM {table}")]
            for table, width in widths.items()
        }


def history(run):
    return json.loads(run("history", "--json")[1])


@pytest.mark.parametrize("version", [1, 2])
def test_a_store_garbled_in_hundreds_of_ways(run, home, version):
    """No traceback, a game can be played, and the games are nearly always kept."""
    whole = (FIXTURES / f"store-{version}.sqlite3").read_bytes()
    in_use = [place for place, byte in enumerate(whole) if byte]
    install(home, version)
    games = len(history(run))
    kept = 0
    for seed in range(150):
        dice = random.Random(seed)
        data = bytearray(whole)
        for place in dice.sample(in_use, dice.choice([1, 6])):
            data[place] = dice.randrange(256)
        install(home, version).write_bytes(data)
        kept += len(history(run)) >= games - 2
        for command in dice.sample(READERS, 3):
            status, out, err = run(*command.split())
            assert status in (0, 2), (seed, command)
            assert (out + err).replace("\n", "").isprintable(), (seed, command)
        assert "You win" in run(*WIN)[1], seed
    assert kept >= 135


@pytest.mark.parametrize("word", [b"CREATE TABLE games", b"bbbv INT", b"SQLite format"])
def test_a_garbled_definition_loses_no_game(run, home, word):
    path = install(home, 1)
    before = contents(path)
    path.write_bytes(path.read_bytes().replace(word, word[:2] + b"\xff" + word[3:]))
    status, _, err = run("stats")
    assert (status, err.count("The store was damaged")) == (0, 1)
    assert contents(path) == before
    assert len(list(home.glob("*.damaged-*"))) >= 1


def test_one_bad_row_hides_no_other(run, home):
    path = install(home, 1)
    change(path, "UPDATE results SET won = 'abc' WHERE rowid = 1")
    for command, shown in ("stats", "of 2 ("), ("history", "GhostSweeper"):
        status, out, err = run(command)
        assert (status, shown in out, err.count("damaged")) == (0, True, 1)


@pytest.mark.parametrize("damage", ["setup = '{'", "seconds = 'x'", "kind = 'chess'"])
def test_resume_passes_over_a_damaged_game(run, home, damage):
    run(typed="f 1 1\n")
    run(typed="f 2 2\n")
    change(home / "store.sqlite3", f"UPDATE games SET {damage} WHERE number = 2")
    status, out, err = run("resume")
    assert (status, "  1 | F" in out, err.count("damaged")) == (0, True, 1)


def test_resume_is_not_misled_by_a_clock_that_is_set_back(run, home):
    run(typed="f 1 1\n")
    run(typed="f 2 2\n")
    change(home / "store.sqlite3", "UPDATE games SET touched = 9 WHERE number = 2")
    assert "  2 | . F" in run("resume")[1]


def test_a_locked_store_gives_its_newest_games_and_costs_no_time(
    store, clock, monkeypatch
):
    say(drawn(store=store), "f 1 1")
    monkeypatch.setattr(time, "sleep", lambda _: setattr(clock, "now", clock.now + 1))
    monkeypatch.setattr(database, "MOST_SPELLS", 2)
    warnings = []
    with (
        closing(sqlite3.connect(store.path)) as locker,
        closing(Store(warnings.append)) as other,
    ):
        locker.execute("BEGIN IMMEDIATE")
        mode = drawn(store=other, clock=clock)
        say(mode, "1 4")
        assert len(other.unfinished()) == 2
        assert len(warnings) == 1
    assert mode.game.watch.read() == pytest.approx(0, abs=1e-3)


def test_a_locked_store_of_format_1_is_read_whole(run, home, monkeypatch):
    monkeypatch.setattr(database, "MOST_SPELLS", 0)
    with closing(sqlite3.connect(install(home, 1))) as locker:
        locker.execute("BEGIN EXCLUSIVE")
        assert [game["number"] for game in history(run)] == [5, 4, 3, 2, 1]


def test_it_plays_without_sqlite3():
    code = "import sys; sys.modules['_sqlite3'] = None\n"
    code += "from sweeper import cli; cli.main()"
    typed = "new\n1 1\nreview\nhistory\nplay\nlearn 1-1\n"
    done = subprocess.run(
        [sys.executable, "-c", code, *WIN],
        cwd=ROOT,
        input=typed,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout.count("You win in")) == (0, 2)
    assert done.stderr == "Not saving: this Python has no sqlite3 module.\n"


KILLED = """
import os, sqlite3, sys
from sweeper.store import schema
db = sqlite3.connect(sys.argv[1], isolation_level=None)
statements = iter(range(int(sys.argv[2])))
db.set_trace_callback(lambda sql: next(statements, None) is None and os._exit(9))
schema.upgrade(db)
"""


def test_dying_at_any_point_of_the_migration_loses_nothing(run, home):
    before = contents(install(home, 1))
    for statements in range(0, 100, 3):
        path = install(home, 1)
        words = [sys.executable, "-c", KILLED, path, str(statements)]
        status = subprocess.run(words, cwd=ROOT).returncode
        assert [game["number"] for game in history(run)] == [5, 4, 3, 2, 1]
        assert contents(path) == before
        if status == 0:
            break
    assert (status, statements > 15) == (0, True)


def test_a_store_of_format_2_opens_whole(run, home):
    path = install(home, 2)
    before = contents(path)
    assert [(game["number"], game["state"]) for game in history(run)][:3] == [
        (8, "unfinished"),
        (7, "lost"),
        (6, "won"),
    ]
    lessons = json.loads(run("learn", "--json")[1])
    assert (lessons[0]["passed"], lessons[-1]["due"]) == (True, 1)
    assert "Beginner, easy puzzle:\n  Clean games: won 1 of 1" in run("stats")[1]
    assert contents(path) == before
    assert "Daily beginner, 2026-01-02" in run("history")[1]
    assert schema.VERSION == 2
