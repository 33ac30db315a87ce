"""Estimated odds, where some groups can be counted and others cannot."""

import math
from itertools import product

import model
import pytest
from helpers import lattice
from playing import Player, drawn, say

import solver
from minesweeper import Position
from solver import Constraint, Contradiction, Knowledge
from sweeper.guessing import estimates
from sweeper.guessing.analysis import Analysis

SMALL_GROUP = ["H1H2H", "HHHHH"]  # It holds two mines or three.


@pytest.fixture
def small_budget(monkeypatch):
    """It is enough for the small group, but not for a lattice."""
    monkeypatch.setattr(solver, "BUDGET", 200)


def three_parts(more_mines):
    """A small group, some cells that touch no number, and a group too hard to count."""
    hard, _ = lattice(21, 7)
    top = [row.ljust(21, "H") for row in [*SMALL_GROUP, "", "", ""]]
    return Position((*top, *hard.rows), hard.mines + more_mines)


@pytest.mark.parametrize("more_mines", [20, 75])
def test_a_group_that_is_counted_has_the_odds_of_independent_mines(
    small_budget, more_mines
):
    position = three_parts(more_mines)
    analysis = Analysis(position)
    assert not analysis.exact
    assert sum(analysis.odds.values()) == pytest.approx(position.mines, abs=0.1)

    density = analysis.odds[2, 15]
    assert analysis.loose == density
    cells = sorted(model.cells_showing(SMALL_GROUP, "H"))
    weights = {}
    for choice in product([False, True], repeat=len(cells)):
        mines = frozenset(c for c, mined in zip(cells, choice, strict=True) if mined)
        if (model.clue((0, 1), mines), model.clue((0, 3), mines)) == (1, 2):
            weights[mines] = math.prod(density if m else 1 - density for m in choice)
    for cell in cells:
        with_mine = sum(weights[mines] for mines in weights if cell in mines)
        chance = with_mine / sum(weights.values())
        assert analysis.odds[cell] == pytest.approx(chance, abs=0.002)


def test_the_estimates_round_each_number_add_up_to_it(small_budget):
    position, _ = lattice(21, 7)
    odds = Analysis(position).odds
    for cell in model.open_cells(position.rows):
        around = [odds[near] for near in odds if model.touch(cell, near)]
        number = int(model.faces(position.rows)[cell])
        assert sum(around) == pytest.approx(number, abs=0.2)


def test_one_number_alone_shares_its_mines_evenly():
    cells = frozenset((0, col) for col in range(5))
    odds = estimates.fitted_odds([Constraint((1, 1), cells, 2)], start=0.1)
    assert odds == pytest.approx(dict.fromkeys(cells, 0.4))


def test_a_total_that_cannot_be_is_refused_though_the_odds_are_estimates(small_budget):
    rows, _ = three_parts(0)
    hidden = len(model.cells_showing(rows, "H"))
    for total in 1, hidden - 1:
        with pytest.raises(Contradiction):
            Analysis(Position(rows, total))


def test_only_none_or_all_of_very_many_layouts_is_certain():
    huge = 10**400
    shares = [estimates.share(some, huge) for some in (0, 1, huge - 1, huge)]
    assert 0 == shares[0] < shares[1] < 1e-9
    assert 1 - 1e-9 < shares[2] < shares[3] == 1


def test_every_front_end_says_when_odds_are_estimates(run, monkeypatch):
    def what_is_said():
        mode = drawn("*....", ".....", "..*..", "....*", seed=1)
        typed = say(mode, "2 2", "2 3", "3 4", "odds")
        analysed = run("analyse", "HHHHH\nH21HH\nHHH2H\nHHHHH", "--mines", 3)[1]
        return [typed, Player(mode, (120, 30)).words, analysed]

    assert not any("estimates" in text for text in what_is_said())
    monkeypatch.setattr(solver, "BUDGET", 1)
    assert all("estimates" in text for text in what_is_said())


def test_a_counted_group_may_hold_its_fewest_mines_or_its_most():
    def estimate(total):
        known = Knowledge(Position(("H1H2HHH", "HHHHHHH"), total))
        list(known.sweep())
        return estimates.estimate(known)

    for total in 2, 7:  # The group holds 2 or 3, and 4 cells are loose.
        assert sum(estimate(total).values()) == pytest.approx(total, abs=0.1)
    for total in 1, 8:
        with pytest.raises(Contradiction):
            estimate(total)
