"""The search for a short proof: what it keeps, and what it does when steps run out."""

import pytest

from minesweeper import Position
from solver import Constraint, Patterns
from sweeper.coach.logic import Deductions
from sweeper.coach.search import Claim, Search

# Three numbers make (1, 1) safe, and no two of them do.
CHAIN = Position(("HHF2000", "HHF2122", "HH211FF", "HH3123H", "HHHHHHH"), 10)
FLAGS = [(0, 2), (1, 2), (2, 5), (2, 6)]
SAFE = (1, 1)


def search_in(position, flags=(), steps=0):
    search = Search(Deductions(position, flags))
    search.steps += steps
    return search


def test_the_counter_is_as_hard_as_two_clues():
    search = search_in(CHAIN, FLAGS)
    clue = search.constraints[0]
    proofs = [(), (clue,), (search.counter,), (clue, search.counter)]
    assert [Claim(SAFE, False, parts).difficulty() for parts in proofs] == [0, 1, 2, 3]


def test_a_counter_at_zero_is_a_whole_proof():
    search = search_in(Position(("1FHH",), 1), [(0, 1)])
    assert search.claims({(0, 3): False}) == [((0, 3), False, (search.counter,))]
    assert search.steps == 0


@pytest.mark.parametrize(
    ("total", "mined", "holds"),
    [(1, False, True), (2, False, False), (2, True, False), (3, True, True)],
)
def test_the_counter_settles_loose_cells_only_if_it_leaves_none_or_all(
    total, mined, holds
):
    search = search_in(Position(("H1HHH",), total))
    clues = tuple(search.constraints)
    assert search.holds(Claim((0, 4), mined, (*clues, search.counter))) == holds
    assert not search.holds(Claim((0, 4), mined, clues))


def test_a_try_costs_its_sweeps_and_twelve_steps_a_constraint():
    search = search_in(Position(("H1HHH",), 2))
    [clue] = search.constraints
    search.holds(Claim((0, 4), False, (clue,)))
    opposite = Constraint((0, 4), frozenset([(0, 4)]), 1)
    assert (
        search.steps == 2 * 12 + Patterns((clue,)).steps + Patterns((opposite,)).steps
    )


@pytest.mark.parametrize(("spent", "tried"), [(7999, 1), (0, 2)])
def test_no_more_facts_are_tried_after_eight_thousand_steps(spent, tried):
    search = search_in(Position(("H1HHH",), 1), steps=spent)
    cells = []
    search.trimmed = lambda claim: cells.append(claim.cell) or claim
    search.claims({(0, 3): False, (0, 4): False})
    assert len(cells) == tried


@pytest.mark.parametrize(("spent", "is_cut"), [(150_000, True), (150_001, False)])
def test_a_proof_is_cut_down_only_within_the_budget(spent, is_cut):
    search = search_in(Position(("H1HHH1H",), 2), steps=spent)
    claim = Claim((0, 3), False, (*search.constraints, search.counter))
    search.holds = lambda _: True
    assert search.trimmed(claim).clues == (() if is_cut else claim.clues)


def test_past_the_budget_a_proof_is_all_that_is_known():
    assert len(search_in(CHAIN, FLAGS).claims({SAFE: False})[0].parts) == 3
    search = search_in(CHAIN, FLAGS, steps=150_001)
    claim = search.widened(SAFE, False)
    assert (sorted(claim.clues), claim.uses_counter) == (
        sorted(search.constraints),
        True,
    )


def test_a_try_that_is_too_hard_proves_nothing_and_spends_the_budget(monkeypatch):
    monkeypatch.setattr("sweeper.coach.search.TRIM_BUDGET", 1)
    search = search_in(CHAIN, FLAGS)
    assert not search.holds(Claim(SAFE, False, tuple(search.constraints)))
    assert search.steps % 12 == 1 < search.steps
