"""The daily puzzle's line and run of days, and the tables of records and history."""

import datetime
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import Player, classic, opened

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Level
from sweeper.modes import history
from sweeper.rules.daily import DailyResult
from sweeper.rules.moves import Action
from sweeper.rules.setup import Setup
from sweeper.store.daily import runs_of_days


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    """A false date, in December 2026. A test may set its `day_now`."""

    class December(datetime.date):
        day_now = 25

        @classmethod
        def today(cls):
            return cls(2026, 12, cls.day_now)

    monkeypatch.setattr(datetime, "date", December)
    return December


def finish(mode, clock, seconds, wins):
    """Play a game to its end, which a mine or the last safe cell brings."""
    game = mode.game
    mode.move(Action.REVEAL, game.marked_start or (2, 2))
    clock.now += seconds
    safe = set(game.neighbours) - game.real_board
    for cell in sorted(safe if wins else game.real_board):
        if not (game.over or game.is_open(cell)):
            mode.move(Action.REVEAL, cell)
    mode.tick()
    return mode


def shared_lines(text):
    return re.findall(r"Minesweeper daily .*\S", text)


@pytest.mark.parametrize("keys", [[], ["n"], ["m", "d"], ["escape"]])
def test_the_line_is_on_the_screen_and_is_left_on_the_terminal(store, clock, keys):
    player = Player(classic(BEGINNER, store))
    player.send("m", "d")
    finish(player.mode, clock, 12.5, wins=True)
    [line] = shared_lines(player.send())
    assert line.startswith("Minesweeper daily beginner 2026-12-25: won in 12.5")
    player.send(*keys)
    assert player.ui.last_words() == [line]


def test_the_line_is_in_sight_on_expert_after_a_loss_with_a_wrong_flag(store, clock):
    mode = opened("daily", store, setup=Setup(EXPERT))
    game = mode.game
    mode.move(Action.REVEAL, game.marked_start)
    safe = set(game.neighbours) - game.real_board
    mode.move(Action.MARK, max(cell for cell in safe if not game.is_open(cell)))
    mode.move(Action.REVEAL, min(game.real_board))
    player = Player(mode)
    [line] = shared_lines(player.send())
    assert line.startswith("Minesweeper daily expert 2026-12-25: lost after")
    assert player.text.index("You lose") < player.text.index("wrong flag")
    assert shared_lines(player.send("3", "m", "d")) == [line]


@pytest.mark.parametrize("wins", [True, False])
def test_a_day_that_is_done_shows_its_first_result_again(store, clock, run, wins):
    first = finish(opened("daily", store), clock, 12.5, wins)
    line = first.ending[-1].text
    outcome = "won in" if wins else "lost after"

    second = opened("daily", store)
    text = Player(second).text
    assert f"You have done this puzzle, and {outcome} 12.5" in text
    assert (shared_lines(text), second.game.moves) == ([line], [])
    finish(second, clock, 3, not wins)
    for options in [], ["--screen-reader"]:
        said = run("daily", *options)[1].replace(" seconds", " s")
        assert shared_lines(said) == [line]

    third = Player(opened("daily", store))
    assert not shared_lines(third.send("enter"))
    assert shared_lines(third.send("m", "d")) == [line]  # That try is resumed.
    for other in ["intermediate"], ["--date", "2026-12-24"]:
        assert not shared_lines(run("daily", *other)[1])


@given(st.lists(st.tuples(st.integers(1, 9), st.booleans(), st.booleans())))
def test_the_runs_of_days_are_those_on_a_calendar(tries):
    today = 7
    marks = ["."] * 10
    for day, won, assisted in tries:
        if not assisted and marks[day] != "W":
            marks[day] = "W" if won else "L"
    so_far = "".join(marks[: today + 1]).removesuffix(".")
    present = len(so_far) - len(so_far.rstrip("W"))
    best = max(map(len, re.findall("W*", "".join(marks))))

    results = [
        DailyResult(f"2026-12-0{day}", "expert", won, 1.0, 0, assisted, 1)
        for day, won, assisted in tries
    ]
    assert runs_of_days(results, datetime.date(2026, 12, today)) == (present, best)


def test_the_daily_row_counts_the_days(store, clock, calendar, run):
    for day, wins in (18, True), (19, True), (20, False), (24, True):
        calendar.day_now = day
        last = finish(opened("daily", store), clock, day, wins)
    finish(opened("daily", store, date="2026-12-23"), clock, 1, wins=True)
    calendar.day_now = 25
    unfinished = opened("daily", store)
    unfinished.move(Action.REVEAL, unfinished.game.marked_start)

    daily = json.loads(run("stats", "--json")[1])["daily"]
    assert (daily["run_of_days"], daily["best_run_of_days"]) == (1, 2)
    assert [each["game"] for each in daily["latest"]] == [4, 3, 2, 1]
    said = run("stats")[1]
    assert re.search(r"Daily puzzle +3 of 4 +75% +1 day +-\n", said)
    assert (
        "Daily puzzle:\n"
        "  Clean games: won 3 of 4 (75%), streak 1 day, best 2 days.\n"
        "  Assisted: won 1 of 1. Unfinished: 1.\n"
        f"  {last.ending[-1].text}\n"
    ) in said
    heard = run("stats", "--screen-reader")[1]
    assert "won 3 of 4, 75 percent, streak 1 day, best 2 days." in heard


def test_a_damaged_daily_result_is_left_out(store, clock, run):
    finish(opened("daily", store), clock, 1, wins=False)
    store.change("UPDATE games SET daily = 'soon'")
    status, said, warning = run("stats")
    assert (status, "Daily" in said, "damaged" in warning) == (0, False, True)


def test_the_records_fit_the_usual_screen_and_open_their_best_times(store, clock):
    for level in BEGINNER, INTERMEDIATE, Level(8, 7, 12), Level(7, 7, 12):
        finish(classic(level, store, clock), clock, 5, wins=False)
    finish(classic(EXPERT, store, clock), clock, 123.45, wins=True)
    player = Player(finish(opened("daily", store), clock, 9, wins=True))
    text = player.send("m", "s")
    rows = [line for line in text.splitlines() if re.search(r"\d of \d  ", line)]
    assert [row.strip().split("  ")[0] for row in rows] == [
        *("Beginner", "Intermediate", "Expert", "Daily puzzle"),
        *("7x7/12", "8x7/12", "Beginner, medium puzzle"),
    ]
    assert len({row.index(" of ") for row in rows}) == 1
    assert rows[2].split() == ["Expert", "1", "of", "1", "100%", "1", "123.45", "s"]
    assert "3BV/s" not in text
    assert re.search(r"1\. +123\.45 s .* game 5", player.send("down", "down", "enter"))
    player.send("enter")
    assert player.mode.scene().boards.level == EXPERT


def test_the_columns_of_the_history_hold_with_a_long_name():
    when = "2026-12-25 10:30"
    long_name = "Daily intermediate, 2026-12-25"
    rows = [
        history.Row("100", when, long_name, "won, 1.25 3BV/s", "123.45 s", "assisted"),
        history.Row("99", when, "Expert", "unfinished", "2.00 s", ""),
    ]
    assert history.table(rows) == [
        f"100 2026-12-25 {long_name} won, 1.25 3BV/s 123.45 s assisted",
        " 99 2026-12-25 Expert                         unfinished        2.00 s",
    ]
    assert history.table(rows[1:]) == [f"99  {when}  Expert  unfinished  2.00 s"]
