"""What each part of a review costs, out of the one budget for a game."""

import math

import pytest
from helpers import lattice
from playing import drawn

from minesweeper import FLAG, Position
from solver import TooHard
from sweeper.coach import review
from sweeper.coach.review import OutOfSteps, Reviewer, sweep_steps
from sweeper.coach.verdicts import Risk
from sweeper.rules.moves import Action, TimedMove, boards_of

# Two numbers, and no cell is certain. It has 24 cells, so a look at it costs 3 steps.
OPEN = Position(("H1H2HHHH", "HHHHHHHH", "HHHHHHHH"), 5)
LOOK = 3


def reviewer_with(steps, position=OPEN):
    reviewer = Reviewer(position, math.inf)
    reviewer.steps_left = steps
    return reviewer


def test_the_first_look_costs_a_step_for_eight_cells_and_one_for_each_number():
    assert Reviewer(OPEN, LOOK + 2).steps_left == 0
    with pytest.raises(OutOfSteps):
        Reviewer(OPEN, LOOK + 1)
    assert Reviewer(Position(("H" * 72,), 1), 10).steps_left == 1


@pytest.mark.parametrize(
    ("changed", "cost"),
    [({}, 2), ({(2, 7): FLAG}, 2), ({(2, 7): 1, (2, 6): 1, (2, 5): 1}, 6)],
)
def test_a_move_costs_two_steps_for_each_cell_that_it_changes(changed, cost):
    reviewer = reviewer_with(100)
    reviewer.see(changed)
    assert reviewer.steps_left == 100 - cost


def test_a_sweep_is_paid_for_once_and_each_later_use_costs_a_quarter():
    reviewer = reviewer_with(1000, lattice(7, 5)[0])
    cell = min(reviewer.known.unknown)
    reviewer.risk_of_one(cell)
    sweep = sweep_steps(reviewer.known)
    look = 35 // 8 + sweep // 4
    assert (sweep > 20, reviewer.steps_left) == (True, 1000 - sweep - look)
    reviewer.risk_of_one(cell)
    assert reviewer.steps_left == 1000 - sweep - 2 * look
    assert reviewer.known.budget == 10_000


def test_a_sweep_may_use_the_last_step_but_no_more():
    rich = reviewer_with(100)
    rich.try_to_settle([(0, 0)])
    sweep = sweep_steps(rich.known)
    assert rich.steps_left == 100 - sweep < 100
    reviewer_with(sweep).try_to_settle([(0, 0)])
    poor = reviewer_with(2)
    with pytest.raises(OutOfSteps):
        poor.try_to_settle([(0, 0)])
    assert (poor.steps_left, poor.known.swept) == (-1, {})


def test_a_chord_costs_a_count_of_its_own():
    reviewer = reviewer_with(1000)
    reviewer.risk([(2, 6), (2, 7)], boards_of(OPEN))
    sweep = sweep_steps(reviewer.known)
    assert reviewer.steps_left == 1000 - (sweep + LOOK + sweep // 4) - (24 + sweep)


def test_a_cell_that_counting_or_a_pair_makes_safe_costs_nothing():
    for rows, cell in [(("0HHH",), (0, 1)), (("11HH", "HHHH"), (1, 2))]:
        reviewer = reviewer_with(0, Position(rows, 2))
        assert reviewer.risk([cell], game=None) == Risk(0)
        assert (reviewer.steps_left, reviewer.known.swept) == (0, {})


def test_an_estimate_costs_as_much_as_the_count_that_failed():
    reviewer = reviewer_with(1000)
    reviewer.known.budget = 2
    with pytest.raises(TooHard):
        reviewer.risk_of_one((2, 7))
    assert reviewer.steps_left == 998
    assert not reviewer.coach_for(boards_of(OPEN)).analysis.exact
    assert reviewer.steps_left == 998 - 2 - LOOK - 2


@pytest.mark.parametrize(
    ("rows", "mines", "cell", "risk"),
    [
        (("H1HHHHH",), 2, (0, 0), Risk(0.5, least=0.25)),
        (("1HHHH",), 2, (0, 1), Risk(1, least=1 / 3)),
        (("0HHHH",), 1, (0, 4), Risk(1 / 3, slip=True)),
        (("H1HHH",), 1, (0, 0), Risk(0.5, slip=True)),
        (("H1HHH",), 1, (0, 4), Risk(0)),
    ],
)
def test_the_risk_of_one_cell(rows, mines, cell, risk):
    assert Reviewer(Position(rows, mines), math.inf).risk_of_one(cell) == risk


@pytest.mark.parametrize(("flags", "slips"), [(5, 0), (6, None)])
def test_a_game_with_too_many_moves_is_not_even_begun(monkeypatch, flags, slips):
    monkeypatch.setattr(review, "quick_budget", lambda _: 10)
    game = drawn(".*.").game
    moves = [TimedMove(Action.MARK, (0, 0), 0)] * flags
    assert review.count_slips(game, moves) == slips
    assert game.moves == ([] if slips is None else moves)


def test_flags_are_judged_only_in_full_and_the_last_reveal_is_not_made():
    moves = [
        TimedMove(Action.REVEAL, (0, 0), 0),
        TimedMove(Action.MARK, (0, 1), 1),
        TimedMove(Action.MARK, (0, 1), 2),
        TimedMove(Action.REVEAL, (0, 2), 3),
    ]
    for in_full, judged in (False, [4]), (True, [2, 4]):
        game = drawn(".*.").game
        found = list(review.judge_moves(game, moves, in_full))
        assert [each.number for each in found] == judged
        assert [each.poor for each in found] == [False] * len(judged)
        assert game.moves == moves[:3]
    assert (found[0].risk, found[0].is_gamble) == (Risk(1), False)


def test_an_undo_makes_the_reviewer_forget_what_the_move_showed():
    moves = [
        TimedMove(Action.REVEAL, (0, 0), 0),
        TimedMove(Action.REVEAL, (0, 2), 1),  # It shows that the next cell is safe.
        TimedMove(Action.UNDO, None, 2),
        TimedMove(Action.REVEAL, (0, 3), 3),
    ]
    *_, last = review.judge_moves(drawn(".*..*.").game, moves)
    assert (last.number, last.risk.chance, last.is_gamble) == (4, 0.25, True)
