"""The laws of the flood: what a clue of 0 opens.

Each law has a pictured example, and then a property that Hypothesis checks on many
boards against model.py.
"""

from unittest.mock import patch

import model
from helpers import game_from, shown
from hypothesis import given
from hypothesis import strategies as st
from model import boards, open_cells

import minesweeper
from minesweeper import Game, State


@st.composite
def games_with_a_safe_cell(draw):
    """The model's board, a game on the same mines, and a safe cell to start from."""
    board = draw(boards())
    game = Game.from_mines(board.width, board.height, board.mines)
    return board, game, draw(st.sampled_from(board.safe))


def test_the_flood_stops_at_the_numbers():
    game = game_from("""
        *...
        ....
    """)
    game.reveal((0, 3))
    assert shown(game) == ["H100", "H100"]


@given(games_with_a_safe_cell())
def test_the_flood_opens_the_zeros_that_it_reaches_and_their_rim(case):
    board, game, start = case
    game.reveal(start)
    assert open_cells(shown(game)) == model.flooded(board, [start])


def test_the_flood_goes_round_a_flag_and_the_win_waits_for_it():
    game = game_from("""
        ....*
        .....
        .....
    """)
    game.mark((1, 1))
    game.reveal((2, 0))
    assert shown(game) == ["0001H", "0F011", "00000"]
    assert game.state is State.PLAYING
    game.mark((1, 1))
    game.reveal((1, 1))
    assert game.state is State.WON


@given(games_with_a_safe_cell(), st.data())
def test_the_flood_never_opens_a_flag(case, data):
    board, game, start = case
    flags = data.draw(st.sets(st.sampled_from(board.cells))) - {start}
    for cell in flags:
        game.mark(cell)
    game.reveal(start)
    assert open_cells(shown(game)) == model.flooded(board, [start], blocked=flags)


def test_a_flood_far_deeper_than_pythons_stack():
    game = Game.from_mines(width=255, height=255, mines={(0, 0)})
    game.reveal((254, 254))
    assert game.state is State.WON


@given(games_with_a_safe_cell(), st.integers(1, 60))
def test_the_flood_is_the_same_whatever_the_depth_limit(case, depth):
    board, game, start = case
    with patch.object(minesweeper, "MAX_DEPTH", depth):
        game.reveal(start)
    assert open_cells(shown(game)) == model.flooded(board, [start])


def test_a_snaking_corridor_opens_to_its_end():
    walls = [
        (row, range(252) if row % 8 == 3 else range(3, 255)) for row in range(3, 255, 4)
    ]
    game = Game.from_mines(
        255, 255, {(row, col) for row, cols in walls for col in cols}
    )
    game.reveal((1, 1))
    assert game.state is State.WON
