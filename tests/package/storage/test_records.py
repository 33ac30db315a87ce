"""What counts, what is assisted, and what sets a record."""

import re
from contextlib import closing

import pytest
from model import Clock
from playing import classic, drawn, say

from minesweeper import EXPERT
from sweeper.modes import table
from sweeper.modes.base import Context
from sweeper.storage import records
from sweeper.storage.saved import Ranking, Result, Saved
from sweeper.storage.store import Store


def summary(store):
    return records.summary(store.entries(), table.leagues())


def resume(store):
    return table.resume(Context(store))


def finish(store, seconds, won=True, assisted=False):
    """Play a game of two clicks. Returns it, and what was said at its end."""
    clock = Clock()
    mode = drawn(".*.", store=store, clock=clock)
    if assisted:
        say(mode, "cheat")
    say(mode, "1 1")
    clock.now += seconds
    return mode, say(mode, "1 3" if won else "1 2")


def test_records_streaks_and_assisted_games(store):
    endings = [
        finish(store, *game)[1]
        for game in [(9,), (12,), (1, True, True), (5,), (1, False)]
    ]
    assert ["new best time" in ending for ending in endings] == [
        True,
        False,
        False,
        True,
        False,
    ]
    (level,) = summary(store)["levels"]
    assert [level[key] for key in ["played", "won", "streak", "best_streak"]] == [
        5,
        4,
        0,
        3,
    ]
    assert [best["seconds"] for best in level["best_times"]] == [5, 9, 12]
    assert {(best["3bv"], best["clicks"]) for best in level["best_times"]} == {(2, 2)}
    assert "3BV 2/2   3BV/s 0.40   Clicks 2   Efficiency 100%" in endings[3]


def test_a_game_counts_once_by_its_first_ending(store):
    mode, _ = finish(store, 3, won=False)
    say(mode, "undo")
    assert "You win" in say(resume(store), "1 3")
    assert (summary(store)["played"], summary(store)["won"]) == (1, 0)


@pytest.mark.parametrize(
    "word", ["hint", "odds", "undo", "cheat", "again", "answer", "pause"]
)
def test_what_makes_a_game_assisted(store, word):
    say(classic(EXPERT, store), "6 6", word)
    assert store.newest("classic").assisted == (word != "pause")


def test_exporting_the_mines_of_a_game_in_progress_makes_it_assisted(store, run, clock):
    mode = drawn(".*.", store=store, clock=clock)
    say(mode, "1 1")
    clock.now += 1
    run("export", "--layout")
    assert "best time" not in say(mode, "1 3")


def test_a_cheat_in_one_copy_of_a_game_marks_the_other(store):
    first = drawn(".*..", store=store)
    say(first, "1 1")
    with closing(Store(warn=pytest.fail)) as other:
        second = resume(other)
        say(first, "f 1 2")
        say(second, "cheat")
    assert say(first, "1 4").startswith("You win")
    assert summary(store)["assisted"] == 1


def test_a_third_mode_has_records_of_its_own(store, run, monkeypatch):
    league = records.League("Blitz", Ranking.SCORE)
    monkeypatch.setitem(table.MODES, "blitz", table.Row("blitz", league))
    for kind, score in ("ghost", 900), ("blitz", 70):
        game = Saved(kind, {}, piped=False, assisted=False)
        result = Result(kind, won=True, seconds=5, score=score)
        store.save(game, result)
        assert store.is_record(game, result, Ranking.SCORE)
    assert [summary(store)[kind]["played"] for kind in ("ghost", "blitz")] == [1, 1]
    assert re.search(r"Blitz: won 1 of 1 .*\n  1. +70 points", run("stats")[1])
