from collections import Counter

import model
import plain_logic
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import InputError, Level, State
from sweeper.dealing import BRUTE_FORCE, COUNTING, puzzles
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup


def wins_by_logic(board, start, logic):
    """Whether this much logic opens every safe cell. It shares no product code."""
    grades = ["easy"] if logic == COUNTING else ["easy", "medium"]
    return plain_logic.play(board, start).grade in grades


LEVELS = [Level(9, 9, 10), Level(8, 8, 20), Level(10, 5, 12), Level(5, 5, 24)]
puzzle_setups = st.builds(
    Setup,
    level=st.sampled_from(LEVELS),
    no_guess=st.just(True),
    logic=st.sampled_from([COUNTING, BRUTE_FORCE]),
    question_marks=st.booleans(),
    seed=st.integers(0, 10**6),
)


@given(puzzle_setups, st.integers(0, 4), st.integers(0, 4))
def test_a_logical_puzzle_needs_no_guess_from_any_first_move(setup, row, col):
    level = setup.level
    game = ClassicGame(setup)
    game.reveal((row, col))
    assert len(game.real_board) == level.mines
    board = model.Board(level.width, level.height, game.real_board)
    assert wins_by_logic(board, (row, col), setup.logic)
    assert game.real_board == puzzles.deal(level, (row, col), setup.logic, setup.seed)


def test_a_dense_puzzle_is_dealt_and_an_impossible_one_refused():
    assert len(puzzles.deal(Level(30, 16, 170), (8, 15), BRUTE_FORCE, seed=1)) == 170
    game = ClassicGame(Setup(Level(30, 16, 400), no_guess=True))
    with pytest.raises(InputError, match="Use fewer mines"):
        game.reveal((8, 15))
    assert (game.state, game.moves) == (State.READY, [])


def test_large_puzzles_spread_their_mines_evenly():
    level = Level(51, 50, 400)
    mines = []
    for seed in range(50):
        mines += puzzles.deal(level, (25, 25), BRUTE_FORCE, seed)
    in_row = Counter(row for row, _ in mines)
    in_col = Counter(col for _, col in mines)
    for counts, lines in [(in_row, level.height), (in_col, level.width)]:
        fair_share = len(mines) / lines
        for line in range(lines):
            assert 0.75 < counts[line] / fair_share < 1.25
