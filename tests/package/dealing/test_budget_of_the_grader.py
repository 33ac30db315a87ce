"""What grading costs, and what the grader says when its steps run out."""

import model
import pytest

import solver
from minesweeper import Level, Position
from solver import Knowledge, TooHard
from sweeper.dealing.grader import Grader

CHAIN = ("...", "..*", ".*.")
# Two groups, each of which may hold either of two numbers of mines. Nothing is certain.
TWO_GROUPS = Position(("H1H2HHHH1H2HHHHH", "HHHHHHHHHHHHHHHH"), 8)


def grader_of(rows):
    board = model.picture(*rows)
    return Grader(
        Level(board.width, board.height, len(board.mines)), board.mines, (0, 0)
    )


@pytest.fixture
def stuck():
    grader = grader_of(CHAIN)
    grader.known = Knowledge(TWO_GROUPS)
    return grader


def test_the_budget_is_two_hundred_thousand_steps():
    grader = grader_of(CHAIN)
    grader.spend(199_999)
    grader.spend(1)
    assert not grader.gave_up
    with pytest.raises(TooHard):
        grader.spend(1)
    assert grader.gave_up


def test_each_look_costs_its_clues_but_a_group_is_paid_for_once(stuck):
    assert stuck.chain_moves() == []
    sweeps = sum(patterns.steps for patterns in stuck.known.swept.values())
    assert stuck.steps == 4 + sweeps
    stuck.chain_moves()
    assert stuck.steps == 4 + sweeps + 4


def test_the_counter_costs_the_sweeps_their_products_and_the_cells(stuck, monkeypatch):
    monkeypatch.setattr(solver, "CELLS_PER_STEP", 7)
    parts = list(stuck.known.sweep())
    assert [len(patterns.tally) for patterns in parts] == [2, 2]
    assert stuck.counter_moves() == []
    products = 4 * (4 - 2) * (1 + 28 // 7)
    assert (
        stuck.steps == sum(patterns.steps for patterns in parts) + products + 28 // 10
    )


@pytest.mark.parametrize("rule", [Grader.chain_moves, Grader.counter_moves])
def test_a_position_that_is_too_hard_for_the_solver_ends_the_grading(
    stuck, rule, monkeypatch
):
    monkeypatch.setattr(solver, "BUDGET", 1)
    assert (rule(stuck), stuck.gave_up) == ([], True)


def test_a_board_that_needs_a_guess_is_not_given_up():
    grader = grader_of(["..*", "...", ".**"])
    assert (grader.grade(), grader.gave_up) == ("guess", False)
