from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

import model
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import InputError, Level, State
from sweeper.rules import puzzles
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import BRUTE_FORCE, COUNTING, Setup


class Constraint(NamedTuple):
    """What one clue says: this many mines are among these unknown cells."""

    cells: set
    need: int


def settled_by_counting(constraints):
    """The cells of each constraint that needs none of them, or all."""
    settled = set()
    for cells, need in constraints:
        if need in (0, len(cells)):
            settled |= cells
    return settled


def settled_by_pairs(constraints):
    """The cells that are the same in every pattern that fits two constraints."""
    settled = set()
    for a, b in combinations(constraints, 2):
        if not a.cells & b.cells:
            continue
        tries = product(combinations(a.cells, a.need), combinations(b.cells, b.need))
        fits = [{*x, *y} for x, y in tries if set(x) & b.cells == set(y) & a.cells]
        for cell in a.cells | b.cells:
            if len({cell in fit for fit in fits}) == 1:
                settled.add(cell)
    return settled


def wins_by_logic(board, start, logic):
    """Whether this much logic opens every safe cell. It shares no product code."""
    opened = model.flooded(board, [start])
    flagged = set()
    around = {}
    for cell in board.cells:
        around[cell] = {near for near in board.cells if model.touch(near, cell)}
    while opened != set(board.safe):
        constraints = []
        for clue in opened:
            unknown = around[clue] - opened - flagged
            if unknown:
                constraints.append(Constraint(unknown, len(unknown & board.mines)))
        settled = settled_by_counting(constraints)
        if not settled and logic == BRUTE_FORCE:
            settled = settled_by_pairs(constraints)
        if not settled:
            return False
        opened = opened | (settled - board.mines)
        flagged = flagged | (settled & board.mines)
    return True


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
