from unittest.mock import patch

import model
import pytest
from helpers import lattice

import solver
from sweeper.coach.coach import Coach
from sweeper.strategy.analysis import Analysis


@pytest.mark.parametrize("size", [(31, 31), (61, 21)])
def test_an_estimate_is_labelled_close_and_calls_nothing_certain_that_is_not(size):
    position, mines = lattice(*size)
    analysis = Analysis(position)
    assert not analysis.exact
    assert analysis.odds.keys() == model.cells_showing(position.rows, "H")
    assert all((cell in mines) == mined for cell, mined in analysis.certain.items())
    assert {cell for cell, chance in analysis.odds.items() if chance in (0, 1)} == set(
        analysis.certain
    )
    assert sum(analysis.odds.values()) == pytest.approx(position.mines, rel=0.05)
    assert "estimate" in Coach(position).risk(min(analysis.odds))


def test_estimates_are_near_the_exact_odds():
    position, _ = lattice(21, 7)
    exact = solver.mine_odds(position)
    with patch.object(solver, "BUDGET", 10):
        estimate = Analysis(position)
    assert not estimate.exact
    assert (
        sum(abs(estimate.odds[cell] - exact[cell]) for cell in exact) / len(exact)
        < 0.08
    )
