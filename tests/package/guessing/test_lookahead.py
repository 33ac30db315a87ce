"""What the look-ahead foresees, against a plain listing of layouts."""

from itertools import combinations

import model
import pytest
from helpers import settled, stuck
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import solver
from minesweeper import Position
from sweeper import guessing
from sweeper.guessing.future_tosses import lost_anyway, possible_tosses, pseudo_toss
from sweeper.guessing.lookahead import Future, present_situation

CELLS = model.Board(4, 3, frozenset()).cells


@st.composite
def stuck_positions(draw):
    """The rows of a position that needs a guess, and how things stand in it."""
    cells = draw(st.permutations(CELLS))
    total = draw(st.integers(2, 5))
    board = model.Board(4, 3, frozenset(cells[:total]))
    rows = model.rows_of(board, cells[-draw(st.integers(1, 3)) :])
    return rows, situation(stuck(rows, total))


def situation(known):
    return present_situation(known, solver.count_layouts(known))


def independent_layouts(rows, now):
    """Each layout of any total that fits the clues, and its weight at the density."""
    known = now.groups.known
    density = now.groups.density
    faces = model.faces(rows)
    clues = {cell: int(faces[cell]) for cell in model.open_cells(rows)}
    weights = {}
    for count in range(len(known.unknown) + 1):
        weight = density**count * (1 - density) ** (len(known.unknown) - count)
        for chosen in combinations(known.unknown, count):
            mines = frozenset(known.mines.union(chosen))
            if all(model.clue(cell, mines) == clue for cell, clue in clues.items()):
                weights[mines] = weight
    return weights


def where(weights, holds):
    return {mines: weight for mines, weight in weights.items() if holds(mines)}


def chance(weights, holds):
    return sum(where(weights, holds).values()) / sum(weights.values())


def nearly(value):
    return pytest.approx(value, abs=1e-4)


def check_future(future, weights):
    """Compare a future with these layouts. Returns each number, with its layouts."""
    guess = future.guess
    settled_mines = model.clue(guess, future.before.groups.known.mines)

    def shows(number):
        return lambda mines: model.clue(guess, mines) == number + settled_mines

    safe = where(weights, lambda mines: guess not in mines)
    found = []
    for number, its_chance, odds in future.numbers():
        assert its_chance == nearly(chance(safe, shows(number)))
        showing = where(safe, shows(number))
        for box in future.columns:
            for cell in future.boxes[box]:
                expected = chance(showing, lambda mines, cell=cell: cell in mines)
                assert odds[future.box_of[cell]] == nearly(expected)
                assert (odds[box] == 0) == (expected == 0)
        found.append((number, odds, showing))
    assert sum(len(showing) for _, _, showing in found) == len(safe)
    return found


@settings(max_examples=50)
@given(stuck_positions(), st.data())
def test_two_moves_ahead_equal_a_listing_of_independent_mines(drawn, data):
    rows, now = drawn
    unknown = sorted(now.groups.known.unknown)
    first = Future(now, data.draw(st.sampled_from(unknown)))
    numbers = check_future(first, independent_layouts(rows, now))

    number, odds, showing = data.draw(st.sampled_from(numbers))
    after = first.situation_after(number, odds)
    maybe_safe = [cell for cell in unknown if after.risk(cell) < 1]
    assume(maybe_safe)
    check_future(Future(after, data.draw(st.sampled_from(maybe_safe))), showing)


# ---- Coin tosses that may lie ahead --------------------------------------------------


def has_toss(mines, cells):
    """Whether swapping mines and safe cells here would change no other number."""
    swapped = mines ^ cells
    others = set(CELLS) - cells - mines
    alike = all(model.clue(cell, mines) == model.clue(cell, swapped) for cell in others)
    side_by_side = any(
        abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1
        for a, b in combinations(mines & cells, 2)
    )
    return alike and len(swapped) == len(mines) and not side_by_side


@settings(max_examples=50)
@given(stuck_positions())
def test_a_toss_has_the_chance_of_the_layouts_that_cannot_be_told_apart(drawn):
    rows, now = drawn
    weights = independent_layouts(rows, now)
    tosses = possible_tosses(now, now.groups.known.unknown)
    assume(tosses)
    for toss in tosses:
        either_way = chance(weights, lambda mines, t=toss: has_toss(mines, t.cells))
        assert 2 * toss.chance_lost == nearly(either_way)


def test_a_corner_loses_part_of_its_risk_to_two_pairs_and_a_block():
    now = situation(settled(Position(("H" * 10,) * 10, 20)))
    tosses = possible_tosses(now, [(0, 0)])
    pair = 0.2 * 0.8 * 0.2**2
    block = 0.2**2 * 0.8**2 * 0.2
    assert lost_anyway(now, tosses, (0, 0)) == nearly(2 * pair + block)


def test_a_pair_that_is_clear_or_a_toss_comes_before_a_far_safer_guess():
    """If the first column has a mine, nothing will tell which of its cells it is on."""
    rows = (
        "**HHHHHHHHHHHHHHHHHHHHHHHHHHHH",
        "H4HHHHHHHHHHHHHHHHHHHHHHHHHHHH",
        "H1HHHHHHHHHHHHHHHHHHHHHHHHHHHH",
    )
    known = settled(Position(rows, 8))
    now = situation(known)
    assert guessing.best(known).cell == (1, 0)
    assert now.risk((1, 0)) > 3 * min(now.odds)


@settings(max_examples=60)
@given(st.permutations(CELLS[2:4] + CELLS[6:8] + CELLS[10:]), st.integers(1, 3))
def test_such_a_pair_is_never_worse_than_another_guess(right_half, more_mines):
    """The left half is fixed, so that the pair has no witness."""
    mines = frozenset([(0, 0), (0, 1), *right_half[:more_mines]])
    opened = [(2, 1), right_half[-1]]
    shown = model.rows_of(model.Board(4, 3, mines), opened)
    rows = ("**" + shown[0][2:], *shown[1:])
    now = situation(stuck(rows, len(mines)))
    pair = pseudo_toss(now, possible_tosses(now, now.box_of))
    assume(pair)
    wins = model.best_wins(rows, len(mines))
    a, b = pair
    assert wins[a] == wins[b] == max(wins.values())
