"""The budgets of a waiting player, and the limits that keep an estimate sound."""

import pytest

import solver
from minesweeper import Position
from solver import Constraint, Patterns, TooHard
from sweeper.guessing import account, estimates
from sweeper.guessing.account import Account, in_narrow_order, quick_budget

TWO_GROUPS = Position(("H1H2HHHH1H2HHHHH", "HHHHHHHHHHHHHHHH"), 8)


def link(at, *cols, mines=1):
    return Constraint((1, at), frozenset((0, col) for col in cols), mines)


def chain_of(length):
    return tuple(link(at, at, at + 1) for at in range(length))


@pytest.mark.parametrize(
    ("width", "height", "steps"), [(9, 9, 10_000), (60, 50, 15_000), (99, 99, 25_000)]
)
def test_the_quick_budget_is_five_steps_a_cell_within_limits(width, height, steps):
    assert quick_budget(Position(("H" * width,) * height, 1)) == steps


def test_the_groups_share_one_budget_and_none_is_swept_twice():
    known = Account(TWO_GROUPS)
    assert (known.budget, known.steps_taken) == (solver.BUDGET, 0)
    both = sum(patterns.steps for patterns in known.sweep())
    list(known.sweep())
    assert known.steps_taken == both
    assert len(list(Account(TWO_GROUPS, both).sweep())) == 2
    short = Account(TWO_GROUPS, both - 1)
    with pytest.raises(TooHard):
        list(short.sweep())
    assert (len(short.swept), short.steps_taken) == (1, both - 1)


def test_a_group_that_has_changed_is_forgotten():
    known = Account(TWO_GROUPS)
    list(known.sweep())
    known.settle((0, 0), is_mine=False)
    now = set(known.sweep())
    assert set(known.swept.values()) == now


@pytest.mark.parametrize("budget", [0, -5])
def test_a_sweep_with_no_steps_left_takes_none(budget):
    known = Account(TWO_GROUPS)
    with pytest.raises(TooHard):
        known.patterns_of(chain_of(2), budget)
    assert known.steps_taken == 0


@pytest.mark.parametrize(
    ("size", "is_ordered"), [(19, False), (20, True), (149, True), (150, False)]
)
def test_only_groups_of_a_middling_size_are_put_in_order(monkeypatch, size, is_ordered):
    monkeypatch.setattr(account, "in_narrow_order", lambda group: group[::-1])
    group = chain_of(size)
    swept = Account(TWO_GROUPS).patterns_of(group, 10_000).group
    assert swept == (group[::-1] if is_ordered else group)


def test_the_narrow_order_starts_at_the_far_end_and_finishes_a_stub_first():
    assert in_narrow_order(chain_of(4)) == chain_of(4)[::-1]
    fork = link(0, 0, 1)
    stub = link(1, 0, 9)
    road = link(2, 1, 2)
    end = link(3, 2, 3)
    assert in_narrow_order((end, road, stub, fork)) == (fork, stub, road, end)


@pytest.mark.parametrize(
    ("constraints", "rounds"), [(1, 20), (2499, 12), (2500, 11), (25_000, 2)]
)
def test_more_constraints_get_fewer_rounds_of_fitting(monkeypatch, constraints, rounds):
    fits = []
    monkeypatch.setattr(estimates, "fit", lambda *_: fits.append(1))
    estimates.fitted_odds([link(0, 0, 1)] * constraints, 0.5)
    assert len(fits) == rounds * constraints


def test_one_fit_scales_the_ratios_of_mine_to_safe():
    odds = {(0, 0): 0.5, (0, 1): 0.25, (0, 2): 0.25}
    estimates.fit(link(0, 0, 1, 2, mines=2), odds)  # From 1 to 2, to 2 to 1: times 4.
    assert list(odds.values()) == pytest.approx([4 / 5, 4 / 7, 4 / 7])


def test_fitted_odds_stay_between_1_and_99_percent():
    odds = {(0, 0): 0.001, (0, 1): 0.999}
    estimates.fit(link(0, 0, 1), odds)
    assert odds == {(0, 0): 0.01, (0, 1): 0.99}


@pytest.mark.parametrize(
    ("density", "weight"), [(0, 1), (0.25, 256), (0.5, 512), (1, 1023)]
)
def test_no_density_rules_a_pattern_out(density, weight):
    # One mine in the middle, or one at each end.
    counts = estimates.count_at_density(Patterns(chain_of(2)), density)
    assert counts.total == 1024
    assert counts.with_mine[frozenset([(0, 0)])] == weight


@pytest.mark.parametrize(
    ("mines", "tallies", "loose", "density"),
    [
        (3, [], 10, 0.3),
        (0, [], 10, 0),
        (10, [], 10, 1),
        (3, [{1: 1, 2: 1}] * 2, 3, 0.2),
        (1.5, [{1: 3, 2: 1}], 0, 0.75),
    ],
)
def test_the_density_puts_the_right_total_on_the_board(mines, tallies, loose, density):
    found = estimates.density_for(mines, tallies, loose)
    assert found == pytest.approx(density, abs=2**-16)


def test_a_tally_too_large_for_a_float_has_its_average():
    assert estimates.expected_mines({1: 10**400, 2: 1}, 0.5) == 1
    assert estimates.expected_mines({1: 10**400, 3: 10**400}, 0.5) == 2
