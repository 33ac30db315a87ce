"""The endgame search, against the model's plain search of all play."""

import model
import pytest
from hypothesis import assume, given, settings
from model import positions

from minesweeper import Position
from solver import Knowledge, TooHard
from sweeper.coach.coach import Coach
from sweeper.guessing.endgame import Endgame


def test_the_best_guess_need_not_be_the_safest():
    """The cell at the top is safe in four of the five layouts, but wins only two."""
    rows = (
        "01H1",
        "12H1",
        "HH32",
        "HHHH",
    )
    endgame = Endgame(Knowledge(Position(rows, 4)), budget=10**6)
    cell, wins = endgame.solve()
    assert endgame.layouts == 5
    assert wins == 3
    assert cell != (0, 2)


@settings(max_examples=150)
@given(positions(most_hidden=8))
def test_the_search_equals_a_plain_search_of_all_play(drawn):
    board, rows = drawn
    total = len(board.mines)
    wins = model.best_wins(rows, total)

    endgame = Endgame(Knowledge(Position(rows, total)), budget=10**6)
    cell, found = endgame.solve()
    assert endgame.layouts == len(model.layouts(rows, total))
    assert found == wins[cell] == max(wins.values())


@given(positions(most_hidden=8))
def test_the_outlook_gives_the_chance_with_perfect_play(drawn):
    board, rows = drawn
    total = len(board.mines)
    wins = model.best_wins(rows, total)
    assume(wins)

    move, chance = Coach(Position(rows, total)).outlook()
    assert chance == max(wins.values()) / len(model.layouts(rows, total))
    assert wins[move.cell] == max(wins.values())


def test_the_search_stops_at_its_budget():
    nothing_open = Position(("HHHH",) * 4, 3)
    with pytest.raises(TooHard):
        Endgame(Knowledge(nothing_open), budget=1000).solve()
