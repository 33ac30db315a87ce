import model
import pytest
from hypothesis import assume, given, settings
from model import positions

from minesweeper import Position
from solver import Knowledge, TooHard
from sweeper.coach.coach import Coach
from sweeper.strategy.endgame import Endgame


@settings(max_examples=150)
@given(positions(most_hidden=8))
def test_the_search_equals_a_plain_search_of_all_play(drawn):
    board, rows = drawn
    wins = model.best_wins(rows, len(board.mines))
    endgame = Endgame(Knowledge(Position(rows, len(board.mines))), budget=10**6)
    cell, found = endgame.solve()
    assert endgame.layouts == len(model.layouts(rows, len(board.mines)))
    assert found == wins[cell] == max(wins.values())


@given(positions(most_hidden=8))
def test_the_outlook_gives_the_chance_with_perfect_play(drawn):
    board, rows = drawn
    wins, layouts = (
        model.best_wins(rows, len(board.mines)),
        model.layouts(rows, len(board.mines)),
    )
    assume(wins)
    move, chance = Coach(Position(rows, len(board.mines))).outlook()
    assert chance == max(wins.values()) / len(layouts)
    assert wins[move.cell] == max(wins.values())


def test_the_search_stops_at_its_budget():
    with pytest.raises(TooHard):
        Endgame(Knowledge(Position(("HHHH",) * 4, 3)), budget=1000).solve()
