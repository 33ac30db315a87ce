from collections import Counter
from itertools import combinations, product

import model
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import InputError, Level, State
from sweeper.rules import puzzles
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup


def wins_by_logic(board, start, logic):
    """Counting, and with logic 2 every pattern that fits two numbers. It shares no product code."""
    opened, mines = model.flooded(board, [start]), set()
    around = {
        cell: {c for c in board.cells if model.touch(c, cell)} for cell in board.cells
    }
    while opened != set(board.safe):
        rules = [
            (around[c] - opened - mines, len(around[c] & board.mines - mines))
            for c in opened
        ]
        rules, settled = [rule for rule in rules if rule[0]], set()
        for cells, need in rules:
            settled |= cells if need in (0, len(cells)) else set()
        for (a, need_a), (b, need_b) in (
            combinations(rules, 2) if logic == 2 and not settled else ()
        ):
            if a & b:
                tries = product(combinations(a, need_a), combinations(b, need_b))
                fits = [{*x, *y} for x, y in tries if set(x) & b == set(y) & a]
                settled |= {
                    cell for cell in a | b if len({cell in fit for fit in fits}) == 1
                }
        if not settled:
            return False
        opened, mines = opened | settled - board.mines, mines | settled & board.mines
    return True


puzzle_setups = st.builds(
    Setup,
    level=st.sampled_from(
        [Level(9, 9, 10), Level(8, 8, 20), Level(10, 5, 12), Level(5, 5, 24)]
    ),
    no_guess=st.just(True),
    logic=st.sampled_from([1, 2]),
    question_marks=st.booleans(),
    seed=st.integers(0, 10**6),
)


@given(puzzle_setups, st.integers(0, 4), st.integers(0, 4))
def test_a_logical_puzzle_needs_no_guess_from_any_first_move(setup, row, col):
    game, level = ClassicGame(setup), setup.level
    game.reveal((row, col))
    assert len(game.real_board) == level.mines
    assert wins_by_logic(
        model.Board(level.width, level.height, game.real_board), (row, col), setup.logic
    )
    assert game.real_board == puzzles.deal(level, (row, col), setup.logic, setup.seed)


def test_a_dense_puzzle_is_dealt_and_an_impossible_one_refused():
    assert len(puzzles.deal(Level(30, 16, 170), (8, 15), 2, seed=1)) == 170
    game = ClassicGame(Setup(Level(30, 16, 400), no_guess=True))
    with pytest.raises(InputError, match="Use fewer mines"):
        game.reveal((8, 15))
    assert (game.state, game.moves) == (State.READY, [])


def test_large_puzzles_spread_their_mines_evenly():
    mines = [
        m
        for seed in range(50)
        for m in puzzles.deal(Level(51, 50, 400), (25, 25), 2, seed)
    ]
    for axis, lines in (0, 50), (1, 51):
        counts = Counter(mine[axis] for mine in mines)
        assert all(
            0.75 < counts[line] * lines / len(mines) < 1.25 for line in range(lines)
        )
