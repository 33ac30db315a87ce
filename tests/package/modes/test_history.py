"""The history, and the daily puzzle."""

import datetime
import json
import re

import pytest
from helpers import ROWS
from playing import Player, classic, drawn, opened, say

from minesweeper import BEGINNER, Level, State
from sweeper.dealing.grader import Grader


@pytest.fixture
def three_games(run, board_file):
    run("--board", board_file(*ROWS), typed="1 4\n1 1\n")
    run("--board", board_file(*ROWS), typed="f 1 1\n")
    run("ghost", "--seed", 3, typed="3 3\n")


def test_every_game_has_a_number_that_stays(run, three_games):
    run("resume", 2, typed="f 1 2\n")
    assert json.loads(run("history", "--json", "--count", 2)[1]) == [
        {
            "number": n,
            "kind": kind,
            "state": "unfinished",
            "assisted": True,
            "seconds": pytest.approx(0, abs=1e-3),
        }
        for n, kind in [(3, "ghost"), (2, "classic")]
    ]
    assert re.search(r"1 .* 4x4/3, from a file +lost", run("history")[1])


def test_any_game_can_be_replayed_resumed_or_exported(run, three_games):
    assert json.loads(run("replay", 1, "--json")[1])["moves"] == 2
    assert run("export", 2)[1].split()[:2] == ["4x4x3", "FHHH"]
    assert run("export", 3, "--layout", "--format", "kata")[1].count("*") == 10
    assert "Game 1 is over" in run("resume", 1)[2]
    assert run("replay", 4)[::2] == (2, "There is no game 4. The history lists them.\n")


def test_the_history_in_typed_play(run, three_games):
    out = run(typed="history\nagain x\nagain 1\nhistory\n2\n")[1]
    assert "Type a game's number" in out
    assert re.findall(r"(?m)^(\d)  2\d+-", out) == [*"321", *"4321"]
    assert "  1 | F . . ." in out


def test_the_history_page_and_a_best_time_lead_to_their_games(clock):
    player = Player(drawn())
    won = drawn(".*.", store=player.store, clock=clock)
    say(won, "1 1")
    clock.now += 2
    say(won, "1 3")
    for _ in range(20):
        say(drawn(store=player.store), "f 1 1")
    assert "  21 " in player.send("m", "h")
    player.send("pgdn", "pgdn")
    assert "2 moves, with 0 slips" in player.click_text(" won")
    player.send("m", "h", "r", "y")
    assert player.mode.saved.assisted
    player.send("m", "s", "enter")
    assert "2 moves, with 0 slips" in player.click_text("game 1")


@pytest.mark.parametrize(
    ("level", "date", "start", "rows"),
    [
        ("beginner", "2026-12-25", "6 7", "*.*.*.*.. ......*.."),
        ("intermediate", "2027-01-01", "10 13", "......*.......*. ...*.*.........."),
        (
            "expert",
            "2026-12-25",
            "8 28",
            "*...*...**.*...............*.. .*...*....*......*....*.......",
        ),
        (
            "expert",
            "2030-06-15",
            "10 28",
            "............*.......*..*...... ..**......*.*.......*.....*...",
        ),
    ],
)
def test_a_day_keeps_its_board(run, level, date, start, rows):
    out = run("daily", level, "--date", date, typed=f"1 1\n{start}\n")[1]
    assert (
        "Everyone starts the daily puzzle at row {}, column {}".format(*start.split())
        in out
    )
    assert run("export", "--layout", "--format", "kata")[1].split()[:2] == rows.split()


def test_only_the_first_try_on_the_day_is_clean(store, clock, monkeypatch):
    class Christmas(datetime.date):
        @classmethod
        def today(cls):
            return cls(2026, 12, 25)

    monkeypatch.setattr(datetime, "date", Christmas)

    def daily(date=""):
        return opened("daily", store, date=date)

    mode = daily()
    row, col = mode.game.marked_start
    clock.now += 60
    say(mode, f"{row + 1} {col + 1}")
    assert Grader(BEGINNER, mode.game.real_board, (row, col)).grade() == "medium"
    mode = daily()  # It goes on.
    clock.now += 12.5
    for row, col in sorted(set(mode.game.neighbours) - mode.game.real_board):
        if not mode.game.is_open((row, col)):
            say(mode, f"{row + 1} {col + 1}")
    assert (mode.game.state, mode.saved.assisted) == (State.WON, False)
    share = mode.ending[-1].text
    assert re.fullmatch(
        r"Minesweeper daily beginner 2026-12-25: won in 12.50 s, \d+ slips?", share
    )
    assert (daily().saved.assisted, daily("2026-12-26").saved.assisted) == (
        True,
        True,
    )


def test_a_bad_date(run):
    assert "write a date as" in run("daily", "--date", "2026-02-30")[2]


def test_the_list_restores_only_small_games_that_lack_their_figure(store, monkeypatch):
    for level in Level(9, 9, 20), Level(50, 50, 500):
        mode = classic(level, store, seed=1)
        row, col = mode.game.order[0]
        say(mode, "1 1", f"{row + 1} {col + 1}")
    restored = []
    game = store.game
    monkeypatch.setattr(store, "game", lambda n: restored.append(n) or game(n))

    def cleared():
        lines = opened("history", store).lines()
        return [re.findall(r"\d+% done", line.text) for line in lines]

    large, small = cleared()
    assert large and small and not restored
    store.change("UPDATE results SET score = 0")  # as an earlier release left them
    assert cleared() == [[], small]
    assert set(restored) == {1}
