"""The `best` strategy: its coin tosses, its look-ahead, and how well it plays."""

from collections import defaultdict
from itertools import combinations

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
from sweeper.strategy.coin_tosses import coin_toss
from sweeper.strategy.lookahead import Lookahead


def settled(position):
    """What is known of a position, once all that can be settled is."""
    known = Knowledge(position)
    while known.deduce():
        pass
    return known


def stuck(rows, total):
    """What is known of a drawn position. It is rejected unless it needs a guess."""
    known = Knowledge(Position(rows, total))
    while moves := known.deduce():
        assume(all(move.action == "flag" for move in moves))
    assume(known.unknown)
    return known


# ---- Coin tosses ---------------------------------------------------------------------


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
def test_a_coin_toss_is_found_only_where_nothing_can_decide_it(rows, toss):
    assert coin_toss(Knowledge(Position(rows, 2))) == toss


# ---- The look-ahead ------------------------------------------------------------------


def test_the_look_ahead_takes_a_greater_risk_where_that_wins_more(monkeypatch):
    rows = (
        "01H1",
        "12H1",
        "HH32",
        "HHHH",
    )
    # The model can search only a small position, so keep the endgame search out of it.
    monkeypatch.setattr(guessing, "ENDGAME_LAYOUTS", 0)
    known = settled(Position(rows, 4))
    chosen = guessing.best(known).cell
    safest = solver.safest(known).cell

    odds = model.odds(rows, 4)
    wins = model.best_wins(rows, 4)
    assert odds[chosen] > odds[safest]
    assert wins[chosen] > wins[safest]
    assert wins[chosen] == max(wins.values())


def independent_layouts(rows, known, density):
    """Each layout of any total that fits the clues, and its weight at this density."""
    faces = model.faces(rows)
    clues = {cell: int(faces[cell]) for cell in model.open_cells(rows)}
    for count in range(len(known.unknown) + 1):
        weight = density**count * (1 - density) ** (len(known.unknown) - count)
        for chosen in combinations(known.unknown, count):
            mines = frozenset(known.mines.union(chosen))
            if all(model.clue(cell, mines) == clue for cell, clue in clues.items()):
                yield mines, weight


@settings(max_examples=60)
@given(
    cells=st.permutations(model.Board(4, 3, frozenset()).cells),
    total=st.integers(2, 4),
    opened=st.integers(1, 3),
)
def test_the_look_ahead_equals_a_listing_of_independent_mines(cells, total, opened):
    board = model.Board(4, 3, frozenset(cells[:total]))
    rows = model.rows_of(board, cells[-opened:])
    known = stuck(rows, total)
    guess = min(known.unknown, key=cells.index)
    near = [cell for cell in known.unknown if model.touch(cell, guess)]
    ahead = Lookahead(known, solver.count_layouts(known))
    future = ahead.future(guess)

    showing = defaultdict(dict)  # for each number, its layouts and their weights
    safe_weight = 0
    for mines, weight in independent_layouts(rows, known, ahead.density):
        if guess not in mines:
            showing[model.clue(guess, mines)][mines] = weight
            safe_weight += weight

    for outcome, number in zip(future.outcomes, sorted(showing), strict=True):
        weights = showing[number]
        number_weight = sum(weights.values())
        assert outcome.chance == pytest.approx(number_weight / safe_weight)
        for cell in near:
            with_mine = sum(weights[mines] for mines in weights if cell in mines)
            odds = outcome.odds[future.box_of[cell]]
            assert odds == pytest.approx(with_mine / number_weight)


# ---- The strategy as a whole ---------------------------------------------------------


@settings(max_examples=40)
@given(positions(most_hidden=8))
def test_where_few_layouts_are_left_the_guess_is_perfect(drawn):
    board, rows = drawn
    total = len(board.mines)
    guess = guessing.best(stuck(rows, total))
    wins = model.best_wins(rows, total)
    assert wins[guess.cell] == max(wins.values())


def test_a_position_too_hard_to_count_still_gets_a_guess():
    position, _ = lattice(31, 31)
    known = settled(position)
    assert guessing.best(known).cell in known.unknown


def test_remembering_early_guesses_changes_no_game():
    def moves(seed):
        return list(solver.play(Game(EXPERT, seed, "safe"), guessing.best))

    with_memory = [moves(seed) for seed in range(30)]
    for seed in reversed(range(30)):
        guessing.early_guesses.clear()
        assert moves(seed) == with_memory[seed]


def test_best_beats_safest_on_the_same_boards():
    """A small, dense board needs many guesses, so a few games tell the two apart."""

    def wins(guesser):
        games = [Game(Level(6, 6, 10), seed, "safe") for seed in range(600)]
        for game in games:
            list(solver.play(game, guesser))
        return sum(game.state is State.WON for game in games)

    assert wins(guessing.best) > wins(solver.safest) > 150
