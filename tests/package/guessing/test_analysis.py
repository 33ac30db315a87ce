"""The laws of estimated odds."""

from statistics import mean

import model
import pytest
from helpers import lattice

import solver
from sweeper.coach.coach import Coach
from sweeper.guessing.analysis import Analysis


@pytest.fixture(scope="module", params=[(31, 31), (61, 21)], ids=str)
def too_hard(request):
    """A position that is too hard to count, its real mines, and its analysis."""
    position, mines = lattice(*request.param)
    return position, mines, Analysis(position)


def test_an_estimate_says_that_it_is_one(too_hard):
    position, _, analysis = too_hard
    assert not analysis.exact
    assert "about" in Coach(position).risk(0.5)


def test_an_estimate_shares_the_mines_among_all_the_hidden_cells(too_hard):
    position, _, analysis = too_hard
    assert analysis.odds.keys() == model.cells_showing(position.rows, "H")
    assert sum(analysis.odds.values()) == pytest.approx(position.mines, rel=0.05)


def test_what_an_estimate_calls_certain_is_true(too_hard):
    _, mines, analysis = too_hard
    for cell, is_mine in analysis.certain.items():
        assert is_mine == (cell in mines)


def test_only_certain_cells_have_odds_of_0_or_1(too_hard):
    _, _, analysis = too_hard
    extreme = {cell for cell, chance in analysis.odds.items() if chance in (0, 1)}
    assert extreme == analysis.certain.keys()


def test_estimates_are_near_the_exact_odds(monkeypatch):
    position, _ = lattice(21, 7)
    exact = solver.mine_odds(position)
    monkeypatch.setattr(solver, "BUDGET", 10)
    estimate = Analysis(position)
    assert not estimate.exact
    errors = [abs(estimate.odds[cell] - exact[cell]) for cell in exact]
    assert mean(errors) < 0.08
