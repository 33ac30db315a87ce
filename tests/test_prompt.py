"""What the core's objects show at the Python prompt."""

import doctest

import pytest
from helpers import game_from

import minesweeper
import solver
from minesweeper import Game, Position, neighbours


@pytest.mark.parametrize("module", [minesweeper, solver])
def test_the_example_at_the_top_of_each_file(module):
    failed, tried = doctest.testmod(module)
    assert failed == 0
    assert tried > 0


def test_a_game_prints_its_player_board_and_never_its_mines():
    game = game_from("""
        *...
        ....
    """)
    game.reveal((0, 3))
    game.mark((1, 0))
    assert str(game).splitlines() == ["    1 2 3 4", "  1 . 1", "  2 F 1"]
    assert repr(game) == "<Game, playing, on Level(width=4, height=2, mines=1)>"


def test_a_position_prints_the_letters_that_it_holds():
    assert str(Position(("01H", "01F"), mines=1)) == "0 1 H\n0 1 F"


def test_knowledge_prints_mines_unknown_cells_and_needs():
    known = solver.Knowledge(Position(("*2HH", "HHHH"), mines=2))
    assert str(known).splitlines() == ["    1 2 3 4", "  1 * 1 . .", "  2 . . . ."]


def test_help_names_the_two_boards():
    assert "real_board" in Game.__doc__
    assert "player_board" in Game.__doc__


def test_a_position_gives_its_size_its_hidden_cells_and_its_clues():
    position = Position(("1F?", "H2*"), mines=2)
    assert (position.width, position.height) == (3, 2)
    assert position.hidden == {(0, 1), (0, 2), (1, 0)}
    assert position.clues == {(0, 0): 1, (1, 1): 2}


def test_what_a_caller_is_given_is_its_own_to_change():
    position = Position(("1H",), mines=1)
    position.hidden.clear()
    position.clues.clear()
    neighbours(2, 1).clear()
    assert (position.hidden, position.clues) == ({(0, 1)}, {(0, 0): 1})
    assert neighbours(2, 1) == {(0, 0): ((0, 1),), (0, 1): ((0, 0),)}
