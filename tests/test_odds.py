"""The laws of part two of the solver: exact odds."""

from fractions import Fraction

import model
import pytest
from helpers import lattice
from hypothesis import given
from hypothesis import strategies as st
from model import positions

import solver
from minesweeper import InputError, Position


@given(positions())
def test_odds_equal_a_listing_of_all_layouts(drawn):
    board, rows = drawn
    odds = solver.mine_odds(Position(rows, len(board.mines)))
    assert odds == model.odds(rows, len(board.mines))
    assert sum(odds.values()) == len(board.mines)


@given(positions(most_hidden=9))
def test_the_definition_gives_the_same_odds(drawn):
    board, rows = drawn
    odds = solver.odds_by_listing(Position(rows, len(board.mines)))
    assert odds == model.odds(rows, len(board.mines))


@given(
    st.lists(st.text("0123HHHHF?*", min_size=3, max_size=3), min_size=1, max_size=3),
    st.integers(0, 5),
)
def test_any_position_gets_its_odds_or_is_called_a_contradiction(rows, mines):
    if model.layouts(rows, mines):
        assert solver.mine_odds(Position(tuple(rows), mines)) == model.odds(rows, mines)
    else:
        with pytest.raises(ValueError, match="No layout"):
            solver.mine_odds(Position(tuple(rows), mines))


@given(st.permutations(model.Board(6, 3, frozenset()).cells), st.integers(2, 5))
def test_odds_weigh_each_pattern_by_the_ways_to_fill_the_loose_cells(cells, count):
    board = model.Board(6, 3, frozenset(cells[:count]))
    rows = model.rows_of(board, cells[-3:])
    assert solver.mine_odds(Position(rows, count)) == model.odds(rows, count)


def test_layouts_are_counted_exactly():
    known = solver.Knowledge(Position(("HHHHH", "H1H1H", "HHHHH", "HHHHH"), 2))
    assert solver.count_layouts(known).total == 40
    assert [part.tally for part in known.sweep()] == [{1: 3, 2: 25}]


def test_each_constraint_is_in_one_group_once():
    known = solver.Knowledge(lattice(9, 9)[0])
    assert sorted(sum(solver.groups(solver.constraints_of(known)), ())) == sorted(
        solver.constraints_of(known)
    )


def test_a_group_that_nothing_fits_is_named():
    with pytest.raises(
        ValueError, match=r"fits the numbers round row 1, column \d\. Check them"
    ):
        solver.count_layouts(solver.Knowledge(Position(("12", "HH"), 2)))


@pytest.mark.parametrize(
    ("rows", "mines", "cause"),
    [
        (("H1HH",), 3, "3 mines fits these numbers. There is room for at most 2"),
        (("1H1HH",), 0, "They need at least 1"),
        (("HH", "H4"), 3, "round row 2, column 2"),
        (("HH", "H"), 1, "rows of one length"),
        (("H9",), 1, "made of 0-8"),
        (("HX",), 1, "made of 0-8"),
        ((), 1, "rows of one length"),
    ],
)
def test_a_bad_position_names_the_cause(rows, mines, cause):
    with pytest.raises(ValueError, match=cause):
        solver.mine_odds(Position(rows, mines))


@pytest.mark.parametrize("size", [(41, 5), (5, 41)])
def test_scattered_clues_get_exact_odds_in_few_steps(size):
    position, mines = lattice(*size)
    odds = solver.mine_odds(position)
    assert sum(odds.values()) == position.mines
    assert all(odds[cell] > 0 for cell in mines)
    assert (
        sum(part.steps for part in solver.Knowledge(position).sweep())
        < solver.BUDGET / 2
    )


def test_past_the_budget_the_count_gives_up_and_autoplay_goes_on():
    position, _ = lattice(41, 41)
    with pytest.raises(solver.TooHard):
        solver.mine_odds(position)
    known = solver.Knowledge(position)
    while known.deduce():
        pass
    move = solver.safest(known)
    assert move.cell in known.unknown
    assert "out of reach" in move.reason


def test_a_large_hidden_board_gets_exact_odds():
    odds = solver.mine_odds(Position(("1" + "H" * 254, *["H" * 255] * 254), 13001))
    assert (odds[0, 1], odds[9, 9]) == (Fraction(1, 3), Fraction(13000, 255 * 255 - 4))


@pytest.mark.parametrize(
    ("budget", "refusal"),
    [
        (71, r"^The numbers round row 2, .* too many patterns"),
        (72, "^There are too many separate groups"),
        (287, "^There are too many separate groups"),
        (288, None),
    ],
)
def test_the_budget_is_shared_by_all_the_groups(monkeypatch, budget, refusal):
    """Twelve copies of the running example, each swept in six steps."""
    position = Position(("HHHHHH" * 12, "H1H1HH" * 12, "HHHHHH" * 12), 18)
    monkeypatch.setattr(solver, "BUDGET", budget)
    if refusal:
        with pytest.raises(solver.TooHard, match=refusal):
            solver.mine_odds(position)
    else:
        assert sum(solver.mine_odds(position).values()) == 18


def test_one_string_is_not_taken_for_a_column():
    with pytest.raises(InputError, match="a tuple of rows"):
        solver.mine_odds(Position("1HH", 1))


def test_listing_an_impossible_position_is_a_contradiction():
    with pytest.raises(solver.Contradiction):
        solver.odds_by_listing(Position(("2H",), 1))
