from collections import defaultdict
from itertools import product
from math import prod

import model
import pytest
from helpers import lattice
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from model import positions

import solver
from minesweeper import EXPERT, Game, Level, Position, State
from solver import Knowledge
from sweeper.strategy import guessing
from sweeper.strategy.lookahead import Lookahead


def stuck(rows, mines):
    """What is known of a position, if it needs a guess."""
    known = Knowledge(Position(rows, mines))
    while moves := known.deduce():
        assume(all(move.action == "flag" for move in moves))
    assume(known.unknown)
    return known


@settings(max_examples=60)
@given(
    st.permutations(model.Board(4, 3, frozenset()).cells),
    st.integers(2, 4),
    st.integers(1, 3),
)
def test_the_look_ahead_equals_a_listing_of_independent_mines(cells, count, shown):
    board, opened = model.Board(4, 3, frozenset(cells[:count])), cells[-shown:]
    known = stuck(model.rows_of(board, opened), count)
    ahead, unknown = (
        Lookahead(known, *solver.count_layouts(known)[::-1]),
        sorted(known.unknown),
    )
    guess, weights = min(known.unknown, key=cells.index), defaultdict(dict)
    for choice in product([False, True], repeat=len(unknown)):
        mines = known.mines | {
            cell for cell, mined in zip(unknown, choice, strict=True) if mined
        }
        if guess not in mines and all(
            model.clue(c, mines) == model.clue(c, board.mines) for c in opened
        ):
            weight = prod(
                ahead.density if mined else 1 - ahead.density for mined in choice
            )
            weights[model.clue(guess, mines)][frozenset(mines)] = weight
    future, whole = (
        ahead.future(guess),
        sum(sum(each.values()) for each in weights.values()),
    )
    for (chance, odds), number in zip(future.outcomes, sorted(weights), strict=True):
        total = sum(weights[number].values())
        assert chance == pytest.approx(total / whole)
        for cell in (cell for cell in unknown if model.touch(cell, guess)):
            mined = sum(
                weight for mines, weight in weights[number].items() if cell in mines
            )
            assert odds[future.box_of[cell]] == pytest.approx(mined / total)


@settings(max_examples=40)
@given(positions(most_hidden=8))
def test_where_few_layouts_are_left_the_guess_is_perfect(drawn):
    board, rows = drawn
    wins = model.best_wins(rows, len(board.mines))
    assert wins[guessing.best(stuck(rows, len(board.mines))).cell] == max(wins.values())


@pytest.mark.parametrize(
    ("rows", "toss"),
    [
        (("HH", "11"), (0, 0)),
        (("1HH1", "1HH1"), (0, 1)),
        (("H1H",), (0, 0)),
        (("HH1H",), None),  # The first cell, once open, would see just one of the two.
        (("H1H", "H1H"), None),
    ],
)
def test_coin_tosses(rows, toss):
    assert guessing.coin_toss(Knowledge(Position(rows, 2))) == toss


def test_a_position_too_hard_to_count_still_gets_a_guess():
    known = Knowledge(lattice(31, 31)[0])
    while known.deduce():
        pass
    assert guessing.best(known).cell in known.unknown


def test_remembered_openings_change_no_game():
    def moves(seed):
        return list(solver.play(Game(EXPERT, seed, "safe"), guessing.best))

    remembered = [moves(seed) for seed in range(30)]
    for seed in reversed(range(30)):
        guessing.early_guesses.clear()
        assert moves(seed) == remembered[seed]


def test_best_beats_safest_on_the_same_boards():
    """A small, dense board needs many guesses, so a few games tell the two apart."""
    wins = {guessing.best: 0, solver.safest: 0}
    for seed, choose in product(range(600), wins):
        list(solver.play(game := Game(Level(6, 6, 10), seed, "safe"), choose))
        wins[choose] += game.state is State.WON
    assert wins[guessing.best] > wins[solver.safest] > 150
