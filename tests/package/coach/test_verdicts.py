"""Verdicts and the risks of a whole game, checked against the plain model."""

from fractions import Fraction
from unittest.mock import patch

import model
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from model import positions

import solver
from minesweeper import Level, Position
from sweeper.coach import review
from sweeper.coach.coach import Coach
from sweeper.coach.verdicts import risk_of, verdict_on
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import Action
from sweeper.rules.setup import Setup
from sweeper.typed.telling import by_name


def plain_risk(rows, total, cells):
    layouts = model.layouts(rows, total)
    return sum(1 for mines in layouts if mines & set(cells)) / len(layouts)


@given(positions(most_hidden=9), st.data())
def test_a_moves_risk_is_that_of_any_of_its_cells(drawn, data):
    board, rows = drawn
    total = len(board.mines)
    odds = model.odds(rows, total)
    cells = data.draw(st.sets(st.sampled_from(sorted(odds)), min_size=1, max_size=4))
    risk = risk_of(Coach(Position(rows, total)), cells)
    assert risk.chance == pytest.approx(plain_risk(rows, total, cells))
    if len(cells) == 1:
        assert risk.slip == (risk.chance > 0 and 0 in odds.values())


@settings(max_examples=60)
@given(positions(most_hidden=7), st.data())
def test_a_forced_guess_is_called_best_just_when_it_is(drawn, data):
    board, rows = drawn
    total = len(board.mines)
    odds = model.odds(rows, total)
    cell = data.draw(st.sampled_from(sorted(odds)))
    text = by_name(verdict_on(Coach(Position(rows, total)), [cell]).words)
    is_forced = "forced guess" in text or "poor guess" in text
    assert is_forced == (0 not in odds.values() and odds[cell] < 1)
    if is_forced:
        wins = model.best_wins(rows, total)
        is_best = wins[cell] == max(wins.values())
        assert ("as good as any" in text) == is_best
        is_risky = odds[cell] - min(odds.values()) > Fraction(1, 10)
        assert ("poor guess" in text) == (is_risky and not is_best)


@pytest.mark.parametrize(
    ("rows", "mines", "cells", "words", "slip"),
    [
        (
            "1HH",
            1,
            [(0, 1)],
            "worked out by counting, and row 1, column 3 was safe by the counter.",
            True,
        ),
        ("H1HH", 1, [(0, 0)], "needless guess, 50% risk: row 1, column 4 was", True),
        ("H1HH", 1, [(0, 3)], "certainly safe.", False),
        ("H1H HFH HHH", 2, [(0, 0), (0, 2), (1, 0), (1, 2)], "80% risk", True),
        (
            "001F1002FH3H 00111124FF3F 000001FF3221",
            8,
            [(0, 11)],
            "forced guess, 50% risk; it was as good as any.",
            False,
        ),
    ],
)
def test_verdicts(rows, mines, cells, words, slip):
    coach = Coach(Position(tuple(rows.split()), mines))
    verdict = verdict_on(coach, cells)
    assert words in by_name(verdict.words)
    assert risk_of(coach, cells).slip == slip


@given(
    st.integers(0, 999),
    st.lists(st.tuples(st.sampled_from("rrrrmcu"), st.integers(0, 11)), max_size=14),
)
def test_the_review_of_a_game_agrees_with_a_listing_at_every_move(seed, steps):
    game = ClassicGame(Setup(Level(4, 3, 3), first="safe", seed=seed))
    expected = {}
    for letter, place in steps:
        rows = game.position().rows
        was_open = game.start is not None and not game.over
        actions = {"r": Action.REVEAL, "m": Action.MARK, "c": Action.CHORD}
        if letter == "u":
            game.undo()
            continue
        cell = divmod(place, 4)
        if game.over or not game.apply(actions[letter], cell):
            continue
        if letter != "m" and was_open:
            hidden = model.cells_showing(rows, "H")
            cells = [
                c
                for c in hidden
                if c == cell or (cell not in hidden and model.touch(c, cell))
            ]
            if risk := plain_risk(rows, 3, cells):
                expected[len(game.moves)] = pytest.approx(
                    (risk, min(model.odds(rows, 3).values()))
                )
    judged = review.judge_moves(ClassicGame(game.setup), game.moves)
    assert {
        each.number: (each.risk.chance, each.risk.least)
        for each in judged
        if each.is_gamble
    } == expected


def test_a_review_looks_at_the_whole_board_only_for_a_guess():
    game = ClassicGame(Setup(Level(60, 40, 330), seed=1))
    moves = list(solver.autoplay(game))
    guesses = sum(not move.certain or "counter" in move.reason for move in moves)
    with patch.object(review, "count_layouts", wraps=solver.count_layouts) as count:
        judged = list(review.judge_moves(ClassicGame(game.setup), game.moves))
    assert len(judged) > 500
    assert 0 < count.call_count <= guesses


def test_counting_slips_gives_up_after_a_few_looks_at_a_large_board():
    game = ClassicGame(Setup(Level(95, 50, 990), seed=1))
    game.reveal((25, 47))
    for cell in [cell for cell in game.order if cell not in game.real_board][:200]:
        game.reveal(cell)
    with patch.object(review, "count_layouts", wraps=solver.count_layouts) as count:
        assert review.count_slips(ClassicGame(game.setup), game.moves) is None
    assert 0 < count.call_count < 50


@pytest.mark.parametrize("seed", range(12))
def test_a_review_gives_each_click_the_risk_that_its_verdict_has(seed):
    game = ClassicGame(Setup(Level(9, 9, 18), seed=seed))
    game.reveal((4, 4))
    expected = []
    for cell in game.order[::-1]:  # every safe cell but the last, and then a mine
        if not game.is_open(cell) and (game.safe_left > 1 or cell in game.real_board):
            expected.append(review.risk_of(review.coach_of(game), [cell]))
            game.reveal(cell)
        if game.over:
            break
    judged = review.judge_moves(ClassicGame(game.setup), game.moves)
    assert [each.risk for each in judged] == expected
