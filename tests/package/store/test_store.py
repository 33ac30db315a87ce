import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from unittest.mock import patch

import pytest
from helpers import PROGRAM, ROOT
from hypothesis import given
from hypothesis import strategies as st
from model import Clock
from playing import classic, fresh_store, newest, opened, say

from minesweeper import BEGINNER, EXPERT, Game, Level
from sweeper.rules.setup import Setup
from sweeper.screen.settings import usual_setup
from sweeper.store.store import Store

INSTANT_WIN = ["--size", "3x3", "--mines", "0", "--start", "1,1"]


def stats(run):
    return json.loads(run("stats", "--json")[1])


def resume(store):
    return opened("resume", store)


@given(
    st.integers(0, 99),
    st.booleans(),
    st.lists(
        st.tuples(st.sampled_from(["f", "", "c", "hint", "undo"]), st.integers(0, 80))
    ),
)
def test_a_resumed_game_is_the_game_that_was_left(seed, no_guess, moves):
    with closing(fresh_store()) as store:
        clock = Clock()
        rules = {"no_guess": no_guess, "question_marks": True, "seed": seed}
        mode = classic(BEGINNER, store, clock, **rules)
        for word, place in [("f", 0), *moves]:
            clock.now += 1.5
            if mode.game.over or word == "undo":
                say(mode, "undo")
            elif word == "hint":
                say(mode, "hint")
            else:
                say(mode, f"{word} {place // 9 + 1} {place % 9 + 1}")
        mode.leave()
        game = newest(store).game
    left = mode.game
    assert (game.player_board, game.real_board) == (left.player_board, left.real_board)
    assert (game.state, game.history, game.setup) == (
        left.state,
        left.history,
        left.setup,
    )
    assert game.watch.read() == pytest.approx(left.watch.read(), abs=1e-3)
    assert game.moves == left.moves


@pytest.mark.parametrize("lines", [["5 5"], ["5 5", "answer", "undo"]])
def test_a_move_that_started_the_clock_is_resumed_as_the_same_game(store, run, lines):
    left = classic(EXPERT, store)
    say(left, *lines)
    resumed = resume(store)
    say(resumed, "f 16 30")
    assert (resumed.saved.number, resumed.saved.assisted) == (1, "undo" in lines)
    assert len(json.loads(run("history", "--json")[1])) == 1


def test_a_game_resumed_twice_loses_the_moves_of_neither(store):
    say(classic(BEGINNER, store), "f 1 1")
    with closing(Store(print)) as other:
        first = resume(store)
        second = resume(other)
        say(first, "f 2 2")
        say(second, "f 3 3")
    kept = store.query("SELECT group_concat(row) FROM moves GROUP BY game ORDER BY 1")
    assert kept == [("0,1",), ("0,2",)]


def test_a_game_saved_before_its_first_move_keeps_its_flag_and_its_mines(run):
    run(typed="f 1 1\n")
    out = run("resume", typed="5 5\n")[1]
    assert ("  1 | F" in out, "You lose" in out) == (True, False)
    assert run("export", "--layout", "--format", "kata")[1].count("*") == 10


def test_a_saved_game_outlives_a_change_to_dealing(run):
    run("expert", typed="5 5\n")
    before = run("export")
    with (
        patch.object(Game, "deal", None),
        patch("minesweeper.shuffled", lambda cells, _: list(cells)),
    ):
        assert run("export") == before


def test_eight_games_at_once_all_count(run):
    command = [*PROGRAM, *INSTANT_WIN]
    pipes = {
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.PIPE,
    }
    games = [subprocess.Popen(command, **pipes) for _ in range(8)]
    assert [game.communicate()[1] for game in games] == [b""] * 8
    assert stats(run)["won"] == 8


@pytest.mark.parametrize(
    "damage", [lambda _: b"not a database" * 99, lambda data: data[:5000]]
)
def test_a_damaged_store_is_set_aside(run, home, damage):
    run(*INSTANT_WIN)
    path = home / "store.sqlite3"
    path.write_bytes(damaged := damage(path.read_bytes()))
    status, out, err = run(*INSTANT_WIN, typed="new\n1 1\n")
    assert (status, out.count("You win"), err.count("The store was damaged")) == (
        0,
        2,
        1,
    )
    assert damaged in [aside.read_bytes() for aside in home.glob("*.damaged-*")]
    assert stats(run)["played"] >= 2


def test_a_newer_store_is_left_untouched(run, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "store.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (home / "store.sqlite3").read_bytes()
    status, out, err = run(*INSTANT_WIN, typed="new\n1 1\n")
    assert (status, out.count("You win"), err.count("newer release")) == (0, 2, 2)
    assert (home / "store.sqlite3").read_bytes() == before


def test_a_read_only_store_still_gives_its_saved_game(run):
    run(typed="f 1 1\n")
    connect = sqlite3.connect

    def read_only(path, *rest, **options):
        path = f"file:{path}?mode=ro" if path.endswith(".sqlite3") else path
        return connect(path, *rest, **options | {"uri": True})

    with patch("sqlite3.connect", read_only):
        status, out, err = run("resume", typed="f 1 2\nf 1 3\n")
    assert (
        status,
        "  1 | F F F" in out,
        err.count("Your latest changes are lost"),
    ) == (
        0,
        True,
        1,
    )


def test_a_home_that_cannot_be_made_does_not_stop_play(run, home):
    home.write_text("a file")
    status, out, err = run(*INSTANT_WIN)
    assert (status, "You win" in out, err.count("Not saving")) == (0, True, 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("row = 99", "That cell is off the board"),
        ("action = 'deal'", "'deal' is not a valid Action"),
        ("action = 'joker'", "the classic game has no move joker"),
    ],
)
def test_a_damaged_game_gets_a_message(run, store, change, cause):
    run(typed="f 1 1\n")
    store.query(f"UPDATE moves SET {change}")
    status, out, err = run("resume")
    assert (status, out) == (2, "")
    assert err.startswith(f"The saved game is damaged ({cause}")


def test_a_store_of_format_1_opens_whole(run, home):
    home.mkdir()
    shutil.copy(ROOT / "tests/fixtures/store-1.sqlite3", home / "store.sqlite3")
    found = stats(run)
    assert (found["played"], found["won"], found["ghost"]["played"]) == (3, 1, 1)
    assert found["levels"][0]["best_times"][0]["seconds"] == 4.5
    assert found["ghost"]["high_scores"][0]["score"] == 10
    assert "Move 2 of 2: reveal row 1, column 2" in run("replay")[1]
    assert (
        "Level 1   Ghosts left: 10   Jokers: 2   Score: 10"
        in run("resume", typed="1 1\n")[1]
    )
    with closing(Store(warn=pytest.fail)) as store:
        assert usual_setup(store.settings()) == Setup(Level(16, 16, 40), no_guess=True)
        game = store.first_sound(store.keys("kind = 'classic' AND NOT over")).game
    assert game.position() == (("?100", "H111", "HHHF", "HHHH"), 3)
    assert game.real_board == {(0, 0), (2, 3), (3, 2)}
