"""The laws of the flood: what a clue of 0 opens.

Each law has a pictured example, and then a property that Hypothesis checks on many
boards against model.py.
"""

import math
from unittest.mock import patch

import model
from helpers import game_from, shown
from hypothesis import given
from hypothesis import strategies as st
from model import Board, boards, open_cells

import minesweeper
from minesweeper import Game, State


@st.composite
def games_with_a_flood(draw):
    """The model's board, a game on the same mines, and a cell that shows 0.

    On a board of scattered mines, a cell picked at random seldom floods, or else wins
    at once. So the start is drawn first, and the mines are kept away from it.
    """
    empty = Board(draw(st.integers(4, 9)), draw(st.integers(4, 9)), frozenset())
    start = draw(st.sampled_from(empty.cells))
    far = [cell for cell in empty.cells if math.dist(cell, start) >= 2]
    count = draw(st.integers(len(far) // 8, len(far) // 3))
    board = empty._replace(mines=frozenset(draw(st.permutations(far))[:count]))
    return board, Game.from_mines(*board), start


def test_the_flood_stops_at_the_numbers():
    game = game_from("""
        *...
        ....
    """)
    game.reveal((0, 3))
    assert shown(game) == ["H100", "H100"]


@given(games_with_a_flood())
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


@given(games_with_a_flood(), st.data())
def test_the_flood_never_opens_a_flag(case, data):
    board, game, start = case
    flags = data.draw(st.sets(st.sampled_from(board.cells), max_size=6)) - {start}
    for cell in flags:
        game.mark(cell)
    game.reveal(start)
    assert open_cells(shown(game)) == model.flooded(board, [start], blocked=flags)


def test_a_flood_far_deeper_than_pythons_stack():
    game = Game.from_mines(width=255, height=255, mines={(0, 0)})
    game.reveal((254, 254))
    assert game.state is State.WON


@given(games_with_a_flood(), st.integers(1, 60))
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


def test_most_of_those_games_flood_and_go_on():
    states = []

    @given(games_with_a_flood())
    def play(case):
        _, game, start = case
        assert len(game.reveal(start)) > 1
        states.append(game.state)

    play()
    assert states.count(State.PLAYING) > 0.7 * len(states)


@given(boards())
def test_any_safe_cell_opens_what_the_model_says(board):
    for start in board.safe[::5]:
        game = Game.from_mines(*board)
        game.reveal(start)
        assert open_cells(shown(game)) == model.flooded(board, [start])
