"""Hints and verdicts."""

import re
from itertools import product

import model
import pytest
from hypothesis import given, settings
from model import positions

from minesweeper import Position
from sweeper.coach.coach import Coach
from sweeper.rules.setup import BRUTE_FORCE, COUNTING


def hint(rows, mines, logic=BRUTE_FORCE, near=(0, 0)):
    return Coach(Position(tuple(rows), mines)).hint(logic, near)


def proves(rows, numbers, proved, cell, total=None):
    """Whether these numbers, and perhaps the total, leave the cell one possibility."""
    hidden = model.cells_showing(rows, "HF") - proved
    free = [
        c
        for c in hidden
        if total or c == cell or any(model.touch(c, n) for n in numbers)
    ]
    possibilities = set()
    for choice in product([False, True], repeat=len(free)):
        mines = proved | {c for c, mined in zip(free, choice, strict=True) if mined}
        fits = all(model.clue(n, mines) == int(rows[n[0]][n[1]]) for n in numbers)
        if fits and total in (None, len(mines)):
            possibilities.add(cell in mines)
    return len(possibilities) == 1


def numbers_named_in(text):
    """The cells of the numbers that an explanation names."""
    places = re.findall(r"\d at row (\d+), column (\d+)", text)
    return {(int(row) - 1, int(col) - 1) for row, col in places}


@settings(max_examples=250)
@given(positions(most_hidden=9))
def test_a_hint_is_right_misses_nothing_and_rests_on_the_fewest_numbers(drawn):
    board, rows = drawn
    total = len(board.mines)
    flags = model.cells_showing(rows, "F")
    odds = model.odds(rows, total)
    proved = {flag for flag in flags if odds[flag] == 1}

    found = hint(rows, total)
    assert bool(found) == any(odds[cell] in (0, 1) for cell in odds.keys() - proved)
    if not found:
        return
    assert odds[found.cell] == found.mined
    assert found.cell not in proved
    assert (found.cell in flags) == any(odds[flag] == 0 for flag in flags)

    counter = total if "mine counter" in found.why else None
    assert proves(rows, found.numbers, proved, found.cell, counter)
    for dropped in found.numbers:
        fewer = set(found.numbers) - {dropped}
        assert not proves(rows, fewer, proved, found.cell, counter)
    assert numbers_named_in(found.why) == set(found.numbers)


@pytest.mark.parametrize(
    ("rows", "mines", "mark", "why"),
    [
        (
            ["1H", "11"],
            1,
            "?",
            "the 1 at row 1, column 1 needs 1 mine, and has only this cell left",
        ),
        (["1F1H"], 1, "?", "the 1 at row 1, column 3 already has its mine flagged"),
        (
            ["H1HH"],
            1,
            "??",
            "the mine counter leaves 1 mine to find. The 1 at row 1, column 2",
        ),
        (
            ["11H", "HHH", "HHH"],
            3,
            "??",
            "All the cells that can hold it touch the 1 at row 1, column 2, "
            "so that gets at least",
        ),
        (["121", "HHH"], 2, "??", "1-2-1 pattern: the mines face the 1s"),
        (["1221", "HHHH"], 2, "??", "1-2-2-1 pattern: the mines face the 2s"),
        (["2H", "3H", "2H"], 3, "?", "2-3-2 pattern"),
    ],
)
def test_explanations(rows, mines, mark, why):
    found = hint(rows, mines)
    assert found.mark == mark
    assert why in found.why


def test_the_hint_is_the_easiest_one_near_the_last_move():
    assert hint(["1HH1"], 2, near=(0, 0)).cell == (0, 1)
    assert hint(["1HH1"], 2, near=(0, 3)).cell == (0, 2)


def test_advice_when_the_active_algorithms_settle_nothing():
    assert hint(["H1HH"], 1, logic=COUNTING) is None
    assert "turn Algorithm 2 on" in Coach(Position(("H1HH",), 1)).advice(logic=COUNTING)
    advice = Coach(Position(("H1H",), 1)).advice(logic=COUNTING)
    assert advice == (
        "Nothing is certain. The best guess is row 1, column 1, 50% risk. "
        "Or show the answer."
    )


@pytest.mark.parametrize(
    ("rows", "mines", "cell", "verdict"),
    [
        (
            "1HH",
            1,
            (0, 1),
            "worked out (100%), and row 1, column 3 was certainly safe.",
        ),
        (
            "H1HH",
            1,
            (0, 0),
            "needless guess, 50% risk, while row 1, column 4 was certainly safe",
        ),
        ("H1H", 1, (0, 2), "forced guess, 50% risk"),
        ("H1HH", 1, (0, 3), "certainly safe."),
    ],
)
def test_verdicts(rows, mines, cell, verdict):
    assert verdict in Coach(Position((rows,), mines)).verdict([cell]).text


def test_the_verdict_on_a_certain_mine_comes_with_its_proof():
    verdict = Coach(Position(("1HH",), 1)).verdict([(0, 1)])
    assert verdict.why.startswith("Why row 1, column 2 is a mine: the 1 at row 1")
    assert "\n" not in verdict.text


def test_counting_twice_over_is_told_as_a_chain():
    found = Coach(Position(("1F1H1H",), 2)).hint(COUNTING, (0, 0), only=[(0, 5)])
    assert found.mark == "?"
    assert found.why == (
        "the 1 at row 1, column 3 is complete, which clears row 1, column 4; "
        "then the 1 at row 1, column 5 needs a mine at row 1, column 6."
    )
