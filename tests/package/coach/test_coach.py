"""Hints and their proofs, checked against the plain model."""

import re
import textwrap
from collections import Counter
from itertools import combinations, product

import model
import pytest
from hypothesis import given, settings
from model import positions

import solver
from minesweeper import EXPERT, Game, Position
from sweeper.coach.coach import Coach
from sweeper.coach.steps import Role, text_of


def hint(rows, mines, logic=2, near=(0, 0)):
    return Coach(Position(tuple(rows), mines)).hint(logic, near)


def ways(rows, numbers, given, total=None, also=()):
    """Every set of mines that these numbers, the given mines and the total allow."""
    hidden = model.cells_showing(rows, "HF") - given
    free = [
        cell
        for cell in hidden
        if total or cell in also or any(model.touch(cell, clue) for clue in numbers)
    ]
    for choice in product([False, True], repeat=len(free)):
        mines = given | {cell for cell, on in zip(free, choice, strict=True) if on}
        fits = all(model.clue((r, c), mines) == int(rows[r][c]) for r, c in numbers)
        if fits and total in (None, len(mines)):
            yield mines


def check(proof):
    """Its numbers and given mines alone force its cell, and its sentences are true."""
    rows, mines = proof.position
    total = mines if proof.pattern == "counter" else None
    allowed = list(ways(rows, proof.numbers, proof.given, total, [proof.cell]))
    for cell, mined in {**proof.settles, proof.cell: proof.mined}.items():
        assert {cell in way for way in allowed} == {mined}
    for mine, (row, col) in proof.counted_by.items():
        around = {
            c for c in model.cells_showing(rows, "HF") if model.touch(c, (row, col))
        }
        assert mine in around
        assert len(around) == int(rows[row][col])
    if "Suppose" in proof.text:
        check_suppositions(proof, total)
        return
    for letter, holds in claims(proof.text):
        cells = proof.groups[letter]
        assert all(holds(len(cells & way), len(cells)) for way in allowed), proof.text
    for step in proof.steps:
        for known, need in re.findall(
            r"has (\d) mines? already, and needs (\d) more", text_of(step.words)
        ):
            assert any(
                (int(known), int(need))
                == (model.clue(c, proof.given), int(rows[c[0]][c[1]]) - int(known))
                for mention in step.mentions(Role.NUMBER)
                for c in mention.cells
            )


def claims(text):
    """What the text says of each group: its letter, and a test of its mines."""
    found = [
        (x, lambda n, size: n == 0)
        for x in re.findall(r"([A-Z]) (?:is|would be) safe", text)
    ]
    found += [
        (x, lambda n, size: n == size)
        for x in re.findall(r"([A-Z]) (?:is|would be) a mine", text)
    ]
    for k, x in re.findall(r"(\d)(?: mines?| more)?(?: to find)?, in ([A-Z])\.", text):
        found.append((x, lambda n, size, k=int(k): n == k))
    for x, k in re.findall(r"([A-Z]) holds at least (\d+)", text):
        found.append((x, lambda n, size, k=int(k): n >= k))
    for x, k in re.findall(r"([A-Z]) holds at most (\d+)", text):
        found.append((x, lambda n, size, k=int(k): n <= k))
    for x, k in re.findall(r"([A-Z]) is only (\d+) cell", text):
        found.append((x, lambda n, size, k=int(k): size == k))
    assert found
    return found


def check_suppositions(proof, total):
    """Each step follows from its own numbers and the groups that it starts from."""
    rows = proof.position.rows
    for step in proof.steps:
        text = text_of(step.words)
        if "try to give" in text or not step.mentions(Role.NUMBER):
            continue
        numbers = [min(mention.cells) for mention in step.mentions(Role.NUMBER)]
        start = text.partition(", the ")[0].rpartition("If ")[2]
        mined = {
            c for x in re.findall(r"([A-Z]) is a mine", start) for c in proof.groups[x]
        }
        safe = {
            c for x in re.findall(r"([A-Z]) is safe", start) for c in proof.groups[x]
        }
        counted = total if "counter" in text else None
        allowed = [
            way
            for way in ways(rows, numbers, proof.given | mined, counted)
            if not way & safe
        ]
        if "Impossible" in text:
            assert allowed == [], text
        else:
            (letter, holds), *_ = claims(text.rpartition(", so ")[2])
            cells = proof.groups[letter]
            assert all(holds(len(cells & way), len(cells)) for way in allowed), text


@settings(max_examples=200)
@given(positions(most_hidden=9))
def test_a_hint_leads_to_a_safe_cell_by_a_true_proof(drawn):
    board, rows = drawn
    odds = model.odds(rows, len(board.mines))
    found = hint(rows, len(board.mines))
    assert bool(found) == (0 in odds.values())
    if found:
        proof = found.proof
        check(proof)
        assert all(odds[mine] == 1 for mine in proof.given)
        flags = model.cells_showing(rows, "F")
        assert (proof.cell in flags) == any(odds[flag] == 0 for flag in flags)
        total = len(board.mines) if proof.pattern == "counter" else None
        given = {c for c in odds if odds[c] == 1} & proof.given
        for fewer in combinations(proof.numbers, max(len(proof.numbers) - 1, 0)):
            allowed = ways(rows, fewer, given, total, [proof.cell])
            assert not proof.numbers or len({proof.cell in way for way in allowed}) == 2


@settings(max_examples=80)
@given(positions(most_hidden=9))
def test_every_certain_cell_has_a_true_proof(drawn):
    board, rows = drawn
    coach = Coach(Position(rows, len(board.mines)))
    for cell, chance in model.odds(rows, len(board.mines)).items():
        proof = coach.why(cell)
        assert bool(proof) == (chance in (0, 1))
        if proof:
            check(proof)


def open_by_counting(game):
    """Open all that counting allows, and plant no flag."""
    while not game.over:
        known = solver.Knowledge(game.position())
        moves = [move for batch in iter(known.count, []) for move in batch]
        safe = [move.cell for move in moves if move.action == "reveal"]
        if not safe:
            return
        for cell in safe:
            if not game.is_open(cell):
                game.reveal(cell)


def test_hints_on_expert_with_no_flags():
    """They are true, reach a safe cell soon, and are short where two numbers do."""
    hints_taken = Counter()
    lines = Counter()
    for seed in range(2, 8):
        game = Game(EXPERT, seed)
        game.reveal((7, 14))
        open_by_counting(game)
        taken = 0
        while not game.over and (found := Coach(game.position()).hint()):
            proof = found.proof
            taken += 1
            if proof.pattern != "counter" and len(proof.numbers) <= 3:
                check(proof)
            if len(proof.numbers) == 2 and proof.pattern != "counter":
                assert f" {proof.pattern} " in proof.text
                assert "row" not in proof.text
                lines[len(textwrap.wrap(proof.text, 78)) <= 3] += 1
            if proof.mined:
                game.mark(proof.cell)
                continue
            hints_taken[taken <= 3] += 1
            taken = 0
            game.reveal(proof.cell)
            for flag in game.cells_showing("F"):
                game.mark(flag)
            open_by_counting(game)
    assert hints_taken[True] >= 19 * hints_taken[False] + 50
    assert lines[True] >= 9 * lines[False]


@pytest.mark.parametrize(
    ("rows", "mines", "pattern", "words"),
    [
        (["1F1H"], 1, "counting", "The 1 has its mine already. So A is safe."),
        (["1H1H"], 1, "counting", "no other cell, so * is a mine."),
        (["H1HH"], 1, "counter", "The mine counter leaves 1 mine to find"),
        (["11H", "HHH", "HHH"], 3, "1-1", "So every B is safe. This is the 1-1"),
        (["1221", "HHHH"], 2, "1-2", "In a 1-2-2-1 wall, the mines face the 2s."),
    ],
)
def test_the_words(rows, mines, pattern, words):
    proof = hint(rows, mines).proof
    assert proof.pattern == pattern
    assert words in proof.text


def test_the_hint_is_near_the_last_move():
    assert hint(["1F1HH1F1"], 2, near=(0, 0)).proof.cell == (0, 3)
    assert hint(["1F1HH1F1"], 2, near=(0, 7)).proof.cell == (0, 4)


def test_mines_that_lead_to_no_safe_cell_are_not_hinted():
    assert hint(["1HHH"], 2) is None


def test_advice_when_the_active_algorithms_settle_nothing():
    assert hint(["H1HH"], 1, logic=1) is None
    assert "turn Algorithm 2 on" in Coach(Position(("H1HH",), 1)).advice(logic=1)
    advice = Coach(Position(("H1H",), 1)).advice(logic=1)
    assert "The best guess is row 1, column 1, 50% risk." in advice
