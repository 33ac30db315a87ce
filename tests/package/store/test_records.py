"""What counts, what is assisted, and what sets a record."""

import itertools
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest
from helpers import ROOT
from model import Clock
from playing import classic, drawn, newest, opened, say

from minesweeper import BEGINNER, EXPERT
from sweeper.store import records
from sweeper.store.store import Store


def summary(store):
    return records.Records(store).summary()


def resume(store):
    return opened("resume", store)


def finish(store, seconds, won=True, assisted=False):
    """Play a game of two clicks. Returns it, and what was said at its end."""
    clock = Clock()
    before = summary(store)["played"] + 1  # cells; a board that is used twice is seen
    mode = drawn(("." * before + "*").ljust(12, "."), store=store, clock=clock)
    if assisted:
        say(mode, "cheat")
    say(mode, "1 1")
    clock.now += seconds
    return mode, say(mode, "1 12" if won else f"1 {before + 1}")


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
    times = [best["seconds"] for best in level["best_times"]]
    assert times == pytest.approx([5, 9, 12])
    assert {(best["3bv"], best["clicks"]) for best in level["best_times"]} == {(2, 2)}
    assert "3BV 2/2   3BV/s 0.40   Clicks 2   Efficiency 100%" in endings[3]


def test_a_game_counts_once_by_its_first_ending(store):
    mode, _ = finish(store, 3, won=False)
    say(mode, "undo")
    assert "You win" in say(resume(store), "1 12")
    assert (summary(store)["played"], summary(store)["won"]) == (1, 0)


@pytest.mark.parametrize(
    "word", ["hint", "odds", "undo", "cheat", "again", "answer", "pause"]
)
def test_what_makes_a_game_assisted(store, word):
    say(classic(EXPERT, store), "6 6", word)
    assert newest(store).saved.assisted == (word not in ("pause", "answer"))


def test_exporting_the_mines_of_a_game_in_progress_makes_it_assisted(store, run, clock):
    mode = drawn(".*.", store=store, clock=clock)
    say(mode, "1 1")
    clock.now += 1
    run("export", "--layout")
    assert "best time" not in say(mode, "1 3")


def test_a_cheat_in_one_copy_of_a_game_marks_the_other(store):
    first = drawn(".*..", store=store)
    say(first, "1 1")
    with closing(Store(print)) as other:
        second = resume(other)
        say(first, "f 1 2")
        say(second, "cheat")
    assert "You win" in say(first, "1 4")
    assert summary(store)["assisted"] == 1


def test_a_new_record_says_by_how_much_and_progress_is_shown(store, run):
    endings = [finish(store, seconds)[1] for seconds in (10, 8, 9, 6.5)]
    assert "A new best time! It is 1.50 s faster." in endings[3]
    finish(store, 1, assisted=True)
    (level,) = summary(store)["levels"]
    assert level["clean"] == {"played": 4, "won": 4}
    assert level["recent_average"] == pytest.approx(8.375)
    assert level["best_3bv_per_second"] == pytest.approx(2 / 6.5)
    best = level["best_times"][0]
    assert (best["game"], best["no_flags"]) == (4, True)
    out = run("stats")[1]
    assert "won 4 of 4 (100%), streak 4, best 4.\nAssisted: won 1 of 1." in out
    assert "Average of the last 4 wins: 8.38 s." in out
    assert "6.50 s   0.31 3BV/s" in out


def test_slips_are_counted_and_flags_are_noticed(store, clock):
    mode = drawn(store=store, clock=clock)
    say(mode, "1 4", "2 1", "f 1 1", "3 1")
    clock.now += 3
    say(mode, "3 3", "3 2", "4 2", "4 4")
    (level,) = summary(store)["levels"]
    assert (level["recent_slips"], level["best_times"][0]["no_flags"]) == ([1], False)


def test_a_win_in_one_click_is_no_record(store):
    clock = partial(next, itertools.count())  # It moves on at every look.
    assert "best time" not in say(
        drawn("*..", store=store, clock=clock), "f 1 1", "1 3"
    )
    assert (summary(store)["won"], summary(store)["levels"][0]["best_times"]) == (1, [])


def test_a_win_that_cannot_be_saved_is_no_record(home):
    home.write_text("a file")
    warnings = []
    with closing(Store(warnings.append)) as store:
        assert "best time" not in finish(store, 3)[1]
    assert [warning[:10] for warning in warnings] == ["Not saving"] * 2


def test_seeing_the_mines_on_a_second_try_spoils_the_first(store, clock):
    say(drawn(".*.", store=store), "1 1", "again", "answer")
    mode = resume(store)
    clock.now += 1
    assert "best time" not in say(mode, "1 3")
    assert summary(store)["assisted"] == 2


@pytest.mark.parametrize("loser_moves_first", [True, False])
def test_losing_one_copy_of_a_game_spoils_the_other(store, clock, loser_moves_first):
    say(drawn(".*..", store=store), "1 1")
    with closing(Store(print)) as other:
        winner = resume(store)
        loser = resume(other)
        say(winner, "status" if loser_moves_first else "f 1 2")
        say(loser, "1 2")
        clock.now += 1
        assert "best time" not in say(winner, "1 4")


@pytest.mark.parametrize("command", ["export", "replay 1", "replay 1 --json", "resume"])
def test_a_paused_game_that_is_looked_at_elsewhere_is_assisted(store, clock, command):
    mode = drawn(".*.", store=store, clock=clock)
    say(mode, "1 1", "pause")
    # As if at a terminal, since piped input would make the game assisted anyway.
    code = "from sweeper import cli; from sweeper.terminal import terminal as t; "
    code += "t.is_terminal = lambda s: s is sys.stdin; cli.main(sys.argv[1:])"
    words = [sys.executable, "-c", f"import sys; {code}", *command.split()]
    subprocess.run(words, cwd=ROOT, input=b"", capture_output=True, check=True)
    say(mode, "pause")
    clock.now += 1
    assert "best time" not in say(mode, "1 3")


def test_quitting_and_resuming_stays_clean(clock):
    with closing(Store(print)) as store:
        say(drawn(".*.", store=store), "1 1")
    with closing(Store(print)) as store:
        mode = resume(store)
        clock.now += 1
        assert "A new best time!" in say(mode, "1 3")


def test_each_grade_has_its_own_records(store, clock):
    for grade in "easy", "medium":
        mode = classic(BEGINNER, store, clock, no_guess=True, grade=grade)
        say(mode, "5 5")
        clock.now += 1
        for cell in set(mode.game.neighbours) - mode.game.real_board:
            if not mode.game.is_open(cell):
                ending = say(mode, f"{cell[0] + 1} {cell[1] + 1}")
        assert f"--grade {grade}" in ending
    levels = summary(store)["levels"]
    assert [(level["name"], len(level["best_times"])) for level in levels] == [
        ("Beginner, easy puzzle", 1),
        ("Beginner, medium puzzle", 1),
    ]
