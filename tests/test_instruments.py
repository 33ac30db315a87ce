"""The tools that measure guessers agree with the plain model."""

from argparse import Namespace
from collections import Counter
from random import Random

import model
import pytest
import regret
import rollouts
from hypothesis import assume, given, settings
from model import positions
from trials import Trial

from minesweeper import Position
from solver import Knowledge


def stuck(rows, mines):
    """A trial in which no cell is certainly safe, or None."""
    known = Knowledge(Position(rows, len(mines)))
    while moves := known.deduce():
        if any(move.action == "reveal" for move in moves):
            return None
    return Trial(known, frozenset(mines))


def test_every_layout_is_drawn_equally_often():
    rows = ("1H1H1HHH", "HHHHHHHH")
    known = Knowledge(Position(rows, 3))
    dice = Random(1)
    fitting = model.layouts(rows, 3)
    drawn = Counter(rollouts.draw_layout(known, dice) for _ in range(40 * len(fitting)))
    assert set(drawn) == set(fitting)
    chi_squared = sum((times - 40) ** 2 / 40 for times in drawn.values())
    assert chi_squared < 1.5 * len(fitting)


@pytest.mark.parametrize("cell", [(0, 0), (0, 2), (0, 3), (0, 5)])
def test_rollouts_find_the_worth_of_a_cell(cell):
    trial = stuck(("H1HHHH",), {(0, 0), (0, 4)})
    exact = dict(regret.solve(trial).wins)[cell] / 6
    found = rollouts.worth(trial, cell, "best", layouts=400, seed=1)
    assert found == pytest.approx(exact, abs=0.03)


def test_a_coin_toss_counts_as_a_half_whichever_way_it_falls():
    for mine in (0, 0), (0, 1):
        assert rollouts.play_out(stuck(("HH", "11"), {mine}), "safest") == 0.5


def test_only_guesses_that_differ_are_played_out():
    def points(old, new, games):
        options = Namespace(
            old=old, new=new, level="expert", rule="safe", set="test", layouts=1
        )
        return [rollouts.differences(options, number) for number in range(games)]

    assert not any(points("best", "best", 3))
    assert any(points("safest", "best", 3))


@settings(max_examples=60)
@given(positions(most_hidden=7))
def test_each_cell_is_worth_what_perfect_play_wins(drawn):
    board, rows = drawn
    trial = stuck(rows, board.mines)
    assume(trial)
    solved = regret.solve(trial)
    assert dict(solved.wins).items() <= model.best_wins(rows, len(board.mines)).items()
    assert regret.miss_of("best", solved).points == 0
