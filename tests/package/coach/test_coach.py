"""Hints and their proofs, checked against the plain model."""

import json
import re
from collections import Counter
from itertools import combinations, product

import model
import pytest
from hypothesis import given, settings
from model import positions
from reading import Reader, ways

import solver
from minesweeper import EXPERT, Game, Level, Position
from sweeper.coach.coach import Coach
from sweeper.coach.marks import text_of
from sweeper.coach.walls import WALL_PATTERNS
from sweeper.reports.analyse import hint_data


def hint(rows, mines, logic=2, near=(0, 0)):
    return Coach(Position(tuple(rows), mines)).hint(logic, near)


def told(proof):
    return " ".join(text_of(frame.words) for frame in proof.frames())


@settings(max_examples=200)
@given(positions(most_hidden=9))
def test_a_hint_leads_to_a_safe_cell_by_a_true_proof(drawn):
    board, rows = drawn
    odds = model.odds(rows, len(board.mines))
    proof = hint(rows, len(board.mines))
    assert bool(proof) == (0 in odds.values())
    if proof:
        Reader(proof)
        flags = model.cells_showing(rows, "F")
        assert (proof.cell in flags) == any(odds[flag] == 0 for flag in flags)
        data = hint_data(proof)
        json.dumps(data)
        assert all(odds[mine] == 1 for mine in data["given"])
        total = len(board.mines) if data["pattern"] == "counter" else None
        given = dict.fromkeys(data["given"], True)
        allowed = ways(rows, data["numbers"], given, total, [proof.cell])
        assert {proof.cell in way for way in allowed} == {proof.mined}


def reached_by_pairs(rows):
    """All that one or two numbers at a time settle, again and again."""
    facts = {}
    numbers = model.open_cells(rows)
    while True:
        before = len(facts)
        for pair in [*combinations(numbers, 1), *combinations(numbers, 2)]:
            allowed = list(ways(rows, pair, facts))
            for cell in model.cells_showing(rows, "HF"):
                values = {cell in way for way in allowed}
                if len(values) == 1 and any(model.touch(cell, each) for each in pair):
                    facts[cell] = values.pop()
        if len(facts) == before:
            return facts


@settings(max_examples=100)
@given(positions(most_hidden=9))
def test_every_certain_cell_has_a_true_proof_and_the_easiest_kind(drawn):
    board, rows = drawn
    coach = Coach(Position(rows, len(board.mines)))
    easy = reached_by_pairs(rows)
    for cell, chance in model.odds(rows, len(board.mines)).items():
        proof = coach.why(cell)
        assert bool(proof) == (chance in (0, 1))
        if proof:
            Reader(proof)
            assert all(
                model.odds(*proof.position)[c] == m for c, m in proof.settles.items()
            )
            assert cell not in easy or proof.idea not in ("chains", "counter")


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


def test_hints_on_expert_with_no_flags_are_true_and_short():
    frames = Counter()
    for seed in range(2, 6):
        game = Game(EXPERT, seed)
        game.reveal((7, 14))
        open_by_counting(game)
        while not game.over and (proof := Coach(game.position()).hint()):
            Reader(proof)
            assert "row" not in told(proof)
            frames[len(proof.frames()) <= 4] += 1
            if proof.mined:
                game.mark(proof.cell)
            else:
                game.reveal(proof.cell)
                open_by_counting(game)
    assert frames[True] >= 9 * frames[False] + 20


@pytest.mark.parametrize(
    ("rows", "mines", "idea", "words"),
    [
        (
            "1F1H",
            1,
            "counting",
            "The [1] already touches its mine, so its other cell, +, is safe.",
        ),
        (
            "1H1H",
            1,
            "counting",
            "touches only 1 hidden cell, so that cell, !, is a mine. The [1]",
        ),
        (
            "H1HH",
            1,
            "counter",
            "The mine counter leaves 1 mine. A holds at least 1. That leaves none",
        ),
        ("11H HHH HHH", 3, "1-1", "cells, +, are safe. This is the 1-1"),
        ("1221 HHHH", 2, "1-2", "In a 1-2-2-1 wall, the mines face the 2s."),
        ("01HHH 12HHH HHHHH HHHHH", 5, "chains", "A and B hold at least 1 + 1 = 2"),
    ],
)
def test_the_words(rows, mines, idea, words):
    proof = hint(rows.split(), mines)
    assert proof.idea == idea
    assert words in told(proof)
    Reader(proof)


def test_every_way_of_telling_a_chain_is_true():
    """Scattered numbers have the chains that small random boards seldom do."""
    ways = [
        r"So . holds at most",
        r"so . holds at most",
        r"so at least",
        r"fits? in",
        r"hold at most",
        r"That leaves \d",
        r"Suppose",
        r"too few",
        r"too many",
        r"are marked",
    ]
    seen = Counter()
    for seed in range(150):
        game = Game(Level(5, 4, 6), seed)
        safe = [cell for cell in game.order if cell not in game.real_board]
        game.player_board.update({cell: game.clue(cell) for cell in safe[:7]})
        coach = Coach(game.position())
        for cell in sorted(coach.analysis.certain.keys() - coach.counted.keys())[:2]:
            proof = coach.why(cell)
            kinds = [way for way in ways if re.search(way, told(proof))]
            if any(seen[kind] < 12 for kind in kinds):
                Reader(proof)
                seen.update(kinds)
    assert seen.keys() == set(ways)


TWO_CASES = """
    F2100012F2F102FHHHHHHHHHHHHHHH
    2F10001F221102FF3HH2HHHHHHHHHH
    3320002232210124F311HHHHHHHHHH
    FF10002F3FF21234F312HHHHHHHHHH
    2210002F44F21FFF22F2HHHHHHHHHH
    00000123F33334531123HHHHHHHHHH
    000001F212FF2FF1012FH13HHHHHHH
    000001110122334211F3212HHHHHHH
    0011211111001F3F2222H12HHHHHHH
    001F3F32F10012F22F23H22HHHHHHH
    11213F4F5310012233F3F32HHHHHHH
    1F21213FFF10001F3F3HHHHHHHHHHH
    112F2123F4200013F32H3HHHHHHHHH
    00113F223F111102F2112HHHHHHHHH
    00113F21F323F311122H22HHHHHHHH
    001F211112F3FF1001FHHHHHHHHHHH
"""


def stuck_positions(seeds):
    """Where counting and pairs are stuck in Expert games, though a cell is safe."""
    for seed in seeds:
        game = Game(EXPERT, seed)
        before = game.position()
        for move in solver.autoplay(game):
            is_hard = "linked" in move.reason or "counter" in move.reason
            if is_hard and move.action == "reveal" and (proof := Coach(before).hint()):
                yield proof
            before = game.position() if not game.over else before


def test_the_hard_places_of_expert_games_have_whole_proofs():
    kinds = Counter()
    for proof in stuck_positions([*range(1000, 1008), 1453]):
        Reader(proof)
        kinds.update(re.findall("Suppose|counter|at least", told(proof)))
    assert len(kinds) == 3


def test_a_proof_by_two_cases_is_packed_into_a_dozen_frames(monkeypatch):
    monkeypatch.setattr("sweeper.coach.arguments.MOST_CLAIMS", 1)
    proof = Coach(Position(tuple(TWO_CASES.split()), 99)).hint()
    Reader(proof)
    assert "Neither way works" in told(proof)
    assert len(proof.frames()) == 12 < proof.argument.size + 1


def test_a_proof_that_is_too_long_says_so(monkeypatch):
    monkeypatch.setattr("sweeper.coach.proofs.MOST_FRAMES", 0)
    proof = hint(["01HHH", "12HHH", "HHHHH", "HHHHH"], 5)
    assert "This proof is too long to show." in told(proof)
    assert proof.settles == {proof.cell: False}


def test_the_counter_is_worked_out_in_sight():
    unflagged = told(hint(["1HHH"], 1))
    assert "shows 1 left, and 1 is marked !, so 0 remain." in unflagged
    assert "Without the unproved flags" in told(hint(["F1HH"], 1))


@pytest.mark.parametrize("pattern", WALL_PATTERNS, ids=lambda pattern: pattern.name)
def test_each_wall_rule_is_true(pattern):
    needs = pattern.needs
    walls = [
        wall[1:-1]
        for wall in product([0, 1], repeat=len(needs) + 2)
        if all(sum(wall[at : at + 3]) == need for at, need in enumerate(needs))
    ]
    rule = pattern.rule.format("mine")
    digit = re.search(r"\d", rule)
    facing = [at for at, need in enumerate(needs) if not digit or need == int(digit[0])]
    assert {wall[at] for wall in walls for at in facing} == {int("safe" not in rule)}


def test_the_hint_is_near_the_last_move():
    assert hint(["1F1HH1F1"], 2, near=(0, 0)).cell == (0, 3)
    assert hint(["1F1HH1F1"], 2, near=(0, 7)).cell == (0, 4)


def test_mines_that_lead_to_no_safe_cell_are_not_hinted():
    assert hint(["1HHH"], 2) is None


def test_the_advice_says_why_a_riskier_cell_is_better():
    advice = text_of(Coach(Position(("1HH", "HHH", "HH1"), 3)).advice())
    assert "A, at 11% risk, but $, at 44% risk. Perfect play from it wins 4" in advice
