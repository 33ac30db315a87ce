import model
from hypothesis import given
from model import boards

from minesweeper import Level
from sweeper.rules.figures import least_clicks


@given(boards(side=6))
def test_3bv_is_the_openings_and_the_numbers_outside_them(board):
    zeros = [cell for cell in board.safe if not model.clue(cell, board.mines)]
    openings = {frozenset(model.flooded(board, [zero])) for zero in zeros}
    level = Level(board.width, board.height, len(board.mines))
    assert len(least_clicks(level, board.mines)) == len(openings) + len(
        set(board.safe).difference(*openings)
    )
