"""Each figure of an ending, the history and the records is worked out afresh."""

import json
import random
import re
from statistics import fmean
from typing import NamedTuple

import model
import pytest
from figures import bbbv_cells, drawing, random_board, typed
from playing import drawn, say

NEAR = 0.051  # A figure is rounded, and a clock may move as it is read.


class Ending(NamedTuple):
    """How one game went."""

    number: int
    won: bool
    assisted: bool
    seconds: float
    solved: int
    bbbv: int
    clicks: int
    has_flag: bool
    slips: int
    said: str


def play(store, dice, number, board):
    """Open the cells of the 3BV in turn, but perhaps a mine in place of the last."""
    won = dice.random() < 0.8
    assisted = dice.random() < 0.2
    has_flag = dice.random() < 0.5
    clock = model.Clock()
    mode = drawn(*drawing(board), store=store, clock=clock)
    if assisted:
        say(mode, "cheat")
    if has_flag:
        say(mode, f"f {typed(max(board.mines))}")
    needed = bbbv_cells(board)
    cells = needed if won else [*needed[:-1], min(board.mines)]
    seconds = dice.randrange(100, 9000) / 100
    slips = 0
    say(mode, typed(cells[0]))
    clock.now += seconds
    for made, cell in enumerate(cells[1:], 1):
        odds = model.odds(model.rows_of(board, model.flooded(board, cells[:made])), 2)
        if odds[cell] > 0 and 0 in odds.values():
            slips += 1
        said = say(mode, typed(cell))
    solved = len(needed) if won else len(needed) - 1
    clicks = len(cells) + int(has_flag)
    figures = seconds, solved, len(needed), clicks
    return Ending(number, won, assisted, *figures, has_flag, slips, said)


def play_many(store, seed, count):
    dice = random.Random(seed)
    boards = dict.fromkeys(random_board(dice, 4, 3, 2) for _ in range(200))
    boards = [board for board in boards if len(bbbv_cells(board)) > 1][:count]
    return [play(store, dice, n, board) for n, board in enumerate(boards, 1)]


def figures(pattern, text):
    return [float(each) for each in re.search(pattern, text).groups()]


def near(*values):
    return pytest.approx(values, abs=NEAR)


def test_each_ending_and_its_line_in_the_history(run, store):
    games = play_many(store, seed=1, count=14)
    lines = run("history")[1].splitlines()[:-1]
    best = None
    for game, line in zip(games, reversed(lines), strict=True):
        speed = game.solved / game.seconds
        assert figures(r"(?:in|after) (\S+) s\b", game.said) == near(game.seconds)
        assert f"3BV {game.solved}/{game.bbbv} " in game.said
        assert figures(r"3BV/s (\S+)", game.said) == near(speed)
        efficiency = game.solved / game.clicks
        assert f"Clicks {game.clicks}   Efficiency {efficiency:.0%}" in game.said
        is_clean_win = game.won and not game.assisted
        is_record = is_clean_win and (best is None or game.seconds < best)
        assert ("A new best time!" in game.said) == is_record
        assert ("faster" in game.said) == (is_record and best is not None)
        if "faster" in game.said:
            assert figures(r"It is (\S+) s", game.said) == near(best - game.seconds)
        best = game.seconds if is_record else best

        state = "won" if game.won else "lost"
        pattern = rf"(\d+)  \S+ \S+  4x3/2  {state}, .* (\S+) s\b"
        assert figures(pattern, line) == near(game.number, game.seconds)
        assert line.endswith("assisted") == game.assisted
        if game.won:
            assert figures(r"(\S+) 3BV/s", line) == near(speed)
        else:
            assert f", {game.solved / game.bbbv:.0%} done" in line


@pytest.mark.parametrize(("seed", "count"), [(2, 5), (3, 30)])
def test_the_lines_and_the_json_of_the_records(run, store, seed, count):
    games = play_many(store, seed, count)
    say(drawn("*.*.", "....", "....", store=store), "1 2")
    clean = [game for game in games if not game.assisted]
    wins = [game for game in clean if game.won]
    won = sum(game.won for game in games)
    streaks = [0]
    for game in clean:
        streaks.append(streaks[-1] + 1 if game.won else 0)
    rate = f"{len(wins) / len(clean):.0%}"
    heading = [
        f"Clean games: won {len(wins)} of {len(clean)} ({rate}), "
        f"streak {streaks[-1]}, best {max(streaks)}.",
        f"Assisted: won {won - len(wins)} of {count - len(clean)}. Unfinished: 1.",
    ]
    said = run("stats")[1]
    assert said.splitlines()[:2] == heading
    assert "\n  ".join(["4x3/2:", *heading]) in said
    best_time = min(game.seconds for game in wins)
    row = f"4x3/2 {len(wins)} of {len(clean)} {rate} {streaks[-1]} {best_time:.2f} s"
    assert said.splitlines()[4].split() == row.split()
    times = [game.seconds for game in wins]
    average = figures(r"Average of the last (\d+) wins: (\S+) s", said)
    assert average == near(len(times[-10:]), fmean(times[-10:]))
    fastest = max(game.bbbv / game.seconds for game in wins)
    assert figures(r"Best 3BV/s: (\S+)\.", said) == near(fastest)
    slips = [game.slips for game in clean[-20:]]
    assert f"in the last {len(slips)} games: {fmean(slips):.1f}." in said

    best = sorted(wins, key=lambda game: game.seconds)[:5]
    lines = [line for line in said.splitlines() if re.match(r"  \d\. ", line)]
    for place, (line, game) in enumerate(zip(lines, best, strict=True), 1):
        shown = figures(r"(\d)\. +(\S+) s +(\S+) 3BV/s .* game (\d+)", line)
        assert shown == near(place, game.seconds, game.bbbv / game.seconds, game.number)
        assert line.endswith("no flags") != game.has_flag

    (level,) = json.loads(run("stats", "--json")[1])["levels"]
    assert level["recent_times"] == near(*times[-20:])
    assert level["recent_slips"] == slips
    assert [each["clicks"] for each in level["best_times"]] == [g.clicks for g in best]


def test_the_history_says_when_there_are_older_games(run, store):
    for _ in range(21):
        say(drawn(store=store), "f 1 1")
    for options, listed in ([], 20), (["--count", 21], 21), (["--count", 2], 2):
        said = run("history", *options)[1]
        numbers = [int(n) for n in re.findall(r"(?m)^ *(\d+) ", said)]
        assert numbers == list(range(21, 21 - listed, -1))
        assert ("There are older games" in said) == (listed < 21)
    assert len(json.loads(run("history", "--json")[1])) == 21
    assert len(json.loads(run("history", "--json", "--count", 2)[1])) == 2
