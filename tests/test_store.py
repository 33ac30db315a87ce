import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from model import Clock

from minesweeper import BEGINNER, Game, Level
from sweeper import menu, records
from sweeper.classic import ClassicGame, Setup
from sweeper.session import Session
from sweeper.store import Store

HERE = Path(__file__).parent
INSTANT_WIN = ["--size", "3x3", "--mines", "0", "--start", "1,1"]


@pytest.fixture
def store():
    with closing(Store(warn=pytest.fail)) as store, patch("sweeper.terminal.is_terminal", bool):
        yield store


def stats(run):
    return json.loads(run("stats", "--json")[1])


def finish(store, seconds, won=True, assisted=False):
    game = ClassicGame(Setup(Level(3, 1, 1)), {(0, 1)}, clock := Clock())
    session = Session(game, store, assisted)
    session.move("reveal", (0, 0))
    clock.now += seconds
    return session, session.move("reveal", (0, 2 if won else 1))


@given(
    st.integers(0, 99), st.booleans(), st.lists(st.tuples(st.integers(0, 4), st.integers(0, 80)))
)
def test_a_resumed_game_is_the_game_that_was_left(seed, no_guess, moves):
    with closing(Store(warn=pytest.fail)) as store:
        store.connect(":memory:")
        setup = Setup(BEGINNER, no_guess=no_guess, question_marks=True, seed=seed)
        session = Session(ClassicGame(setup, clock=(clock := Clock())), store)
        for kind, place in [(0, 0), *moves]:
            clock.now += 1.5
            action = ["mark", "reveal", "chord", "hint", "undo"][kind]
            if session.game.over or action == "undo":
                session.undo()
            else:
                session.give_hint() if action == "hint" else session.move(action, divmod(place, 9))
        left = session.game
        game = Session.resume(store.newest("1"), store).game
    assert (game.player_board, game.real_board) == (left.player_board, left.real_board)
    assert (game.state, game.history, game.setup) == (left.state, left.history, left.setup)
    assert game.watch.banked == left.watch.read()
    assert [move[:2] for move in game.moves] == [move[:2] for move in left.moves]


def test_a_game_saved_before_its_first_move_keeps_its_flag_and_its_mines(run):
    run(typed="f 1 1\n")
    out = run("resume", typed="5 5\n")[1]
    assert ("  1 F" in out, "You lose" in out) == (True, False)
    assert run("export", "--layout", "--format", "kata")[1].count("*") == 10


def test_a_saved_game_outlives_a_change_to_dealing(run):
    run("expert", typed="5 5\n")
    before = run("export")
    with (
        patch.object(Game, "deal", None),
        patch("minesweeper.shuffled", lambda cells, _: list(cells)),
    ):
        assert run("export") == before


def test_records_streaks_and_assisted_games(store):
    endings = [finish(store, *game)[1] for game in [(9,), (12,), (1, True, True), (5,), (1, False)]]
    assert ["new best time" in ending for ending in endings] == [True, False, False, True, False]
    (level,) = records.summary(store)["levels"]
    assert [level[key] for key in ["played", "won", "streak", "best_streak"]] == [5, 4, 0, 3]
    assert [best["seconds"] for best in level["best_times"]] == [5, 9, 12]
    assert {(best["3bv"], best["clicks"]) for best in level["best_times"]} == {(2, 2)}
    assert "3BV 2/2   3BV/s 0.40   Clicks 2   Efficiency 100%" in endings[3]


def test_a_game_counts_once_by_its_first_ending(store):
    session, _ = finish(store, 3, won=False)
    session.undo()
    assert "You win" in menu.resuming(store)().move("reveal", (0, 2))
    assert [records.summary(store)[key] for key in ["played", "won"]] == [1, 0]


@pytest.mark.parametrize("word", ["hint", "odds", "undo", "cheat", "again", "answer", "pause"])
def test_what_makes_a_game_assisted(store, word):
    session = Session(ClassicGame(Setup(Level(30, 16, 99))), store)
    session.move("reveal", (5, 5))
    session.commands[word].run()
    assert store.newest("1").assisted == (word != "pause")


def test_exporting_the_mines_of_a_game_in_progress_makes_it_assisted(store, run):
    session = Session(ClassicGame(Setup(Level(3, 1, 1)), {(0, 1)}), store)
    session.move("reveal", (0, 0))
    run("export", "--layout")
    assert "best time" not in session.move("reveal", (0, 2))


def test_a_game_resumed_twice_loses_the_moves_of_neither(store):
    Session(ClassicGame(Setup()), store).move("mark", (0, 0))
    with closing(Store(warn=pytest.fail)) as other:
        first, second = menu.resuming(store)(), menu.resuming(other)()
        first.move("mark", (1, 1))
        second.move("mark", (2, 2))
    kept = store.query("SELECT group_concat(row) FROM moves GROUP BY game ORDER BY 1")
    assert kept == [("0,1",), ("0,2",)]


def test_a_cheat_in_one_copy_of_a_game_marks_the_other(store):
    first = Session(ClassicGame(Setup(Level(4, 1, 1)), {(0, 1)}), store)
    first.move("reveal", (0, 0))
    with closing(Store(warn=pytest.fail)) as other:
        second = menu.resuming(other)()
        first.move("mark", (0, 1))
        second.cheat()
    assert first.move("reveal", (0, 3)).startswith("You win")
    assert records.summary(store)["assisted"] == 1


def test_eight_games_at_once_all_count(run):
    command = [sys.executable, HERE.parent / "minesweeper.py", *INSTANT_WIN]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    games = [subprocess.Popen(command, **pipes) for _ in range(8)]
    assert [game.communicate()[1] for game in games] == [b""] * 8
    assert stats(run)["won"] == 8


@pytest.mark.parametrize("damage", [lambda _: b"not a database" * 99, lambda data: data[:5000]])
def test_a_damaged_store_is_set_aside(run, home, damage):
    run(*INSTANT_WIN)
    path = home / "store.sqlite3"
    path.write_bytes(damaged := damage(path.read_bytes()))
    status, out, err = run(*INSTANT_WIN, typed="new\n1 1\n")
    assert (status, out.count("You win"), err.count("damaged. A new one")) == (0, 2, 1)
    assert damaged in [aside.read_bytes() for aside in home.glob("*.damaged-*")]
    assert stats(run)["played"] == 2


def test_a_newer_store_is_left_untouched(run, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "store.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (home / "store.sqlite3").read_bytes()
    status, out, err = run(*INSTANT_WIN, typed="new\n1 1\n")
    assert (status, out.count("You win"), err.count("newer release")) == (0, 2, 1)
    assert (home / "store.sqlite3").read_bytes() == before


def test_a_read_only_store_still_gives_its_saved_game(run):
    run(typed="f 1 1\n")
    connect = sqlite3.connect

    def read_only(path, *rest, **options):
        path = f"file:{path}?mode=ro" if path.endswith(".sqlite3") else path
        return connect(path, *rest, **options | {"uri": True})

    with patch("sqlite3.connect", read_only):
        status, out, err = run("resume", typed="f 1 2\nf 1 3\n")
    assert (status, "  1 F F F" in out, err.count("Nothing will be saved")) == (0, True, 1)


def test_a_home_that_cannot_be_made_does_not_stop_play(run, home):
    home.write_text("a file")
    status, out, err = run(*INSTANT_WIN)
    assert (status, "You win" in out, err.count("\n")) == (0, True, 1)


def test_a_damaged_game_gets_a_message(run, store):
    run(typed="f 1 1\n")
    store.query("UPDATE moves SET row = 99")
    assert run("resume")[0::2] == (2, run("resume")[2])
    assert "damaged" in run("resume")[2]


def test_a_store_of_format_1_opens_whole(run, home):
    home.mkdir()
    shutil.copy(HERE / "fixtures/store-1.sqlite3", home / "store.sqlite3")
    found = stats(run)
    assert (found["played"], found["won"], found["ghost"]["played"]) == (3, 1, 1)
    assert found["levels"][0]["best_times"][0]["seconds"] == 4.5
    assert found["ghost"]["high_scores"][0]["score"] == 10
    assert "Move 2 of 2: reveal row 1, column 2" in run("replay")[1]
    assert "Level 1   Ghosts left: 10   Jokers: 2   Score: 10" in run("resume", typed="1 1\n")[1]
    with closing(Store(warn=pytest.fail)) as store:
        assert menu.remembered(store) == Setup(Level(16, 16, 40), no_guess=True)
        game = Session.resume(store.newest("kind = 'classic' AND NOT over"), store).game
    assert game.position() == (("?100", "H111", "HHHF", "HHHH"), 3)
    assert game.real_board == {(0, 0), (2, 3), (3, 2)}
