"""Drills, checked against a plain model that lists the mines beside the numbers."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb

import model
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from model import positions

from minesweeper import Position
from sweeper.coach.coach import Coach
from sweeper.learn.drills import drill, layout_where
from sweeper.learn.lessons import LESSONS, lesson_named

DRILLED = [
    "counting",
    "1-1",
    "1-2",
    "reduction",
    "walls",
    "chains",
    "counter",
    "guessing",
]


def rules_of(rows, mines):
    """For each number with hidden cells: those, its need, and what it shows."""
    hidden = model.cells_showing(rows, "HF") - mines
    rules = []
    for row, col in model.open_cells(rows):
        cells = frozenset(cell for cell in hidden if model.touch(cell, (row, col)))
        shown = int(rows[row][col])
        if cells:
            rules.append((cells, shown - model.clue((row, col), mines), shown))
    return rules


def patterns(rules):
    """Every set of mines that satisfies these numbers."""
    found = [frozenset()]
    seen = set()
    for cells, need, _ in rules:
        new = cells - seen
        found = [
            mines.union(more)
            for mines in found
            if len(mines & cells) <= need
            for more in combinations(new, need - len(mines & cells))
        ]
        seen |= cells
    return found, seen


def settles(rules):
    found, cells = patterns(rules)
    return {cell for cell in cells if len({cell in mines for mines in found}) == 1}


def plain_odds(rows, total):
    found, frontier = patterns(rules_of(rows, set()))
    loose = model.cells_showing(rows, "HF") - frontier
    weights = {m: comb(len(loose), total - len(m)) for m in found if len(m) <= total}
    whole = sum(weights.values())
    odds = {
        c: Fraction(sum(w for m, w in weights.items() if c in m), whole)
        for c in frontier
    }
    return odds | dict.fromkeys(
        loose, (total - sum(odds.values())) / max(len(loose), 1)
    )


@pytest.mark.parametrize("lesson", DRILLED)
@settings(max_examples=12)
@given(seed=st.integers(0, 10**9), narrower_by=st.integers(0, 2))
def test_a_drill_needs_its_lesson_and_nothing_easier(lesson, seed, narrower_by):
    found = drill(lesson_named(lesson).recipes, seed, narrower_by)
    rows, total = found.position
    odds = plain_odds(rows, total)
    flags = model.cells_showing(rows, "F")
    assert all(odds[flag] == 1 for flag in flags)
    certain = {cell for cell in odds.keys() - flags if odds[cell] in (0, 1)}
    rules = rules_of(rows, flags)
    assert any(settles([rule]) for rule in rules) == (lesson == "counting")
    if lesson == "guessing":
        assert not certain
        best = Fraction(1, 2) if found.is_coin_toss else min(odds.values())
        assert {odds[cell] for cell in found.best_guesses} == {best}
        return
    assert odds[found.proof.cell] == found.proof.mined
    pairs = [pair for pair in combinations(rules, 2) if settles(pair)]
    plain = {(a[1], b[1]) for a, b in pairs if a[1] == a[2] and b[1] == b[2]}
    if lesson == "1-1":
        assert (1, 1) in plain
    elif lesson in ("1-2", "walls"):
        assert plain & {(1, 2), (2, 1)}
    elif lesson == "reduction":
        assert pairs
        assert not plain
    elif lesson != "counting":
        assert not pairs
        assert bool(settles(rules)) == (lesson == "chains")
    if lesson == "walls":
        lines = [*rows, *map("".join, zip(*rows, strict=True))]
        assert any(
            wall in line for wall, line in product(["121", "1221", "212"], lines)
        )


@pytest.mark.parametrize("lesson", DRILLED)
def test_forty_drills_hardly_repeat(lesson):
    repeats = Counter(
        drill(lesson_named(lesson).recipes, seed).position for seed in range(40)
    )
    assert len(repeats) >= 34


@pytest.mark.parametrize("lesson", LESSONS[1:-2], ids=lambda lesson: lesson.name)
def test_each_example_asks_only_for_what_is_certain(lesson):
    for example in lesson.examples:
        position = example.boards().position()
        odds = plain_odds(*position)
        for task in example.tasks:
            if task.letter != "c":
                assert odds[task.cell] == (task.letter == "f")
        assert Coach(position).hint().idea in ("1-1", "1-2", lesson.name)


@pytest.mark.parametrize("lesson", LESSONS[:-1], ids=lambda lesson: lesson.name)
def test_no_example_has_a_blank_beside_a_hidden_cell(lesson):
    for example in lesson.examples:
        rows = example.boards().position().rows
        blanks = model.cells_showing(rows, "0")
        hidden = model.cells_showing(rows, "HF")
        assert not any(model.touch(*pair) for pair in product(blanks, hidden))


@given(positions(most_hidden=9), st.data())
def test_a_wrong_answer_is_met_with_a_layout_that_fits(drawn, data):
    board, rows = drawn
    layouts = model.layouts(rows, len(board.mines))
    cell = data.draw(st.sampled_from(sorted(model.cells_showing(rows, "HF"))))
    mined = cell in data.draw(st.sampled_from(layouts))
    layout = layout_where(Position(rows, len(board.mines)), cell, mined)
    assert layout in layouts
    assert (cell in layout) == mined


@pytest.mark.parametrize("lesson", LESSONS[1:-1], ids=lambda lesson: lesson.name)
def test_a_first_example_can_be_a_drill_as_it_has_a_cell_to_open(lesson):
    odds = Coach(lesson.examples[0].boards().position()).analysis.odds
    assert min(odds.values()) < 1
