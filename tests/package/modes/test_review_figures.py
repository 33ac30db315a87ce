"""Each figure of a review is the one that brute force gives."""

import json
import math
import random
import re
from typing import NamedTuple

import model
import pytest
from figures import drawing, named, percent, random_board, typed
from playing import drawn, say


class Played(NamedTuple):
    """One move, and how things stood before it."""

    is_flag: bool
    cell: tuple
    odds: dict
    pause: float

    @property
    def risk(self):
        return self.odds[self.cell]

    @property
    def is_gamble(self):
        return not self.is_flag and self.risk > 0

    @property
    def is_slip(self):
        return self.is_gamble and 0 in self.odds.values()


def play_at_random(seed, store=None):
    """A finished game with lucky guesses and some flags. Returns its mode and moves."""
    dice = random.Random(seed)
    board = random_board(dice, 5, 3, 3)
    clock = model.Clock()
    mode = drawn(*drawing(board), store=store, clock=clock, file="drawn")
    opened = set()
    flags = set()
    moves = []
    pauses = dice.sample([0.2 * n + 0.01 for n in range(1, 30)], 29)
    while opened < set(board.safe):
        odds = model.odds(model.rows_of(board, opened), 3)
        unflagged = sorted(board.mines - flags)
        is_flag = bool(opened and unflagged) and dice.random() < 0.2
        cell = dice.choice(unflagged if is_flag else sorted(set(board.safe) - opened))
        moves.append(Played(is_flag, cell, odds, pauses.pop() if moves else 0))
        clock.now += moves[-1].pause
        say(mode, f"f {typed(cell)}" if is_flag else typed(cell))
        if is_flag:
            flags.add(cell)
        else:
            opened |= model.flooded(board, [cell])
    return mode, dict(enumerate(moves, 1))


def figure(pattern, text):
    return int(re.search(pattern, text)[1])


@pytest.mark.parametrize("seed", range(10))
def test_the_summary_and_the_json(run, store, seed):
    mode, moves = play_at_random(seed, store)
    said = say(mode, "review")
    slips = [move for move in moves.values() if move.is_slip]
    guesses = [move for move in moves.values() if move.is_gamble and not move.is_slip]
    assert figure(r"(\d+) moves?, with", said) == len(moves)
    assert figure(r"(\d+) slip", said) == len(slips)
    assert ("A slip is" in said) == bool(slips)
    survival = math.prod(1 - move.risk for move in guesses)
    which = "that guess" if len(guesses) == 1 else "those guesses"
    assert figure(rf"surviving {which} was (\d+)%", said) in percent(survival)
    by_pause = sorted(moves, key=lambda number: moves[number].pause, reverse=True)
    longest = [number for number in by_pause[:3] if moves[number].pause >= 1]
    pauses = [f"{moves[number].pause:.1f} s before move {number}" for number in longest]
    assert f"Longest pauses: {', '.join(pauses)}." in said

    risks = json.loads(run("replay", "--json")[1])["risks"]
    assert [each["move"] for each in risks] == [n for n in moves if moves[n].is_gamble]
    for each in risks:
        move = moves[each["move"]]
        least = min(move.odds.values())
        assert (tuple(each["cell"]), each["slip"]) == (move.cell, move.is_slip)
        assert [each["risk"], each["least"]] == pytest.approx([move.risk, least])
        assert not each["poor"] or move.risk > least + 0.1
    poor = sum(each["poor"] for each in risks)
    assert re.findall(r"(\d+) poor", said) == ([str(poor)] if poor else [])
    assert figure(r"(\d+) forced", said) == len(guesses) - poor


@pytest.mark.parametrize("seed", range(10))
def test_the_remark_on_each_move(seed):
    mode, moves = play_at_random(seed)
    say(mode, "review")
    for number, move in moves.items():
        said = say(mode, "next")
        action = "mark" if move.is_flag else "reveal"
        assert f"Move {number} of {len(moves)}: {action} {named(move.cell)}." in said
        assert f"   {number}/{len(moves)}" in said
        assert ("You win" in said) == (number == len(moves))
        if move.risk in (0, 1):
            assert f"That was certainly {'a mine' if move.risk else 'safe'}." in said
        else:
            assert figure(r"guess[,:] (\d+)%", said) in percent(move.risk)
            assert ("needless" in said) == move.is_slip


@pytest.mark.parametrize("seed", range(6))
def test_each_stop_and_each_cell_that_is_tried_there(seed):
    mode, moves = play_at_random(seed)
    say(mode, "review")
    stops = [number for number in moves if moves[number].is_gamble]
    slips = [number for number in stops if moves[number].is_slip]
    for number in stops:
        said = say(mode, "slip")
        assert f"   {number - 1}/{len(moves)}" in said
        if number in slips:
            place = slips.index(number) + 1
            assert f"Slip {place} of {len(slips)}, at move {number}." in said
        for cell, chance in moves[number].odds.items():
            said = say(mode, typed(cell))
            assert ("Yes, that is certainly safe." in said) == (chance == 0)
            assert ("No, that is a mine." in said) == (chance == 1)
            if 0 < chance < 1:
                assert figure(r"a guess, at (\d+)%", said) in percent(chance)
                assert ("Try again." in said) == (number in slips)
    assert "No more risks were taken." in say(mode, "slip")
    for number in reversed(stops):
        assert f"   {number - 1}/{len(moves)}" in say(mode, "earlier")
    assert "There is no earlier guess." in say(mode, "earlier")


def test_real_time_keeps_each_pause_up_to_five_seconds():
    mode, moves = play_at_random(2)
    say(mode, "review")
    review = mode.typist.mode
    assert review.delay is None
    for _ in range(2):  # At the end, it starts again.
        review.toggle_play()
        for move in moves.values():
            assert review.delay == pytest.approx(min(move.pause, 5), abs=0.01)
            review.advance()
        assert review.delay is None
