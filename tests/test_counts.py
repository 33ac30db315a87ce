"""The laws of counting: clues, the mine total and the mine counter.

Each law has a pictured example, and then a property that Hypothesis checks on many
boards against model.py.
"""

from collections import Counter

import model
from helpers import game_from, shown
from hypothesis import given
from hypothesis import strategies as st
from model import boards, deals, open_cells

from minesweeper import BEGINNER, Game, Level, State


def test_a_clue_counts_diagonal_neighbours_too():
    game = game_from("""
        *.*
        ...
        .*.
    """)
    game.reveal((1, 1))
    assert shown(game) == ["HHH", "H3H", "HHH"]


@given(boards())
def test_every_clue_equals_the_mines_that_touch_it(board):
    game = Game.from_mines(board.width, board.height, board.mines)
    for cell in board.safe:
        game.reveal(cell)
        assert game.player_board[cell] == model.clue(cell, board.mines)


def test_the_first_move_is_safe_even_where_all_else_is_mined():
    game = Game(Level(width=3, height=3, mines=8))
    game.reveal((1, 1))
    assert shown(game) == ["FFF", "F8F", "FFF"]  # A win flags the mines.


@given(deals(), st.integers(0, 10**9), st.sampled_from(["opening", "safe"]))
def test_the_mine_total_holds_and_the_first_move_is_safe(deal, seed, first):
    size, start = deal
    level = Level(*size)
    game = Game(level, seed=seed, first=first)
    assert len(game.real_board) == level.mines
    game.reveal(start)
    assert len(game.real_board) == level.mines
    assert start not in game.real_board
    assert game.state in (State.PLAYING, State.WON)


def test_the_counter_counts_wrong_flags_too():
    game = game_from("""
        *..
        ...
    """)
    game.mark((0, 0))
    game.mark((1, 2))
    assert shown(game) == ["FHH", "HHF"]
    assert game.mines_left == -1


@given(boards(), st.data())
def test_the_counter_is_mines_minus_flags(board, data):
    game = Game.from_mines(*board)
    marks = data.draw(st.lists(st.sampled_from(board.cells)))
    for cell in marks:
        game.mark(cell)
    assert game.mines_left == len(board.mines) - sum(
        n % 2 for n in Counter(marks).values()
    )


def test_too_many_flags_make_the_counter_negative():
    game = Game(BEGINNER)
    for cell in list(game.player_board)[:12]:
        game.mark(cell)
    assert game.mines_left == -2


def test_a_win_needs_no_flag():
    game = game_from("""
        .*.
    """)
    game.reveal((0, 0))
    assert game.state is State.PLAYING
    game.reveal((0, 2))
    assert game.state is State.WON


@given(boards(), st.data())
def test_a_game_is_won_exactly_when_all_safe_cells_are_open(board, data):
    game = Game.from_mines(*board)
    for cell in data.draw(st.permutations(board.safe)):
        game.reveal(cell)
        assert (game.state is State.WON) == (
            open_cells(game.position().rows) == set(board.safe)
        )
    assert (game.state, game.mines_left) == (State.WON, 0)
