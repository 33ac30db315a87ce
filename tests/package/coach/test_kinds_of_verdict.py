"""Each kind of verdict is given just when the documented margins say so."""

import random
from fractions import Fraction
from itertools import combinations

import model
import pytest
from figures import random_board

import solver
from minesweeper import Position
from sweeper.coach.coach import Coach
from sweeper.coach.marks import text_of
from sweeper.coach.verdicts import risk_of, verdict_on


def positions_that_need_a_guess(count):
    dice = random.Random(1)
    while count:
        board = random_board(dice, 4, 3, dice.choice([3, 4]))
        rows = model.rows_of(board, model.flooded(board, dice.sample(board.safe, 3)))
        odds = model.odds(rows, len(board.mines))
        if 0 < min(odds.values()) < 1:
            count -= 1
            yield Position(rows, len(board.mines)), odds


def test_a_guess_is_poor_if_ten_points_riskier_and_worse_by_perfect_play():
    kinds = set()
    for position, odds in positions_that_need_a_guess(15):
        coach = Coach(position)
        wins = model.best_wins(*position)
        for cell in [cell for cell in odds if odds[cell] < 1]:
            is_riskier = odds[cell] > min(odds.values()) + Fraction(1, 10)
            is_best = wins[cell] == max(wins.values())
            is_poor = is_riskier and not is_best
            verdict = verdict_on(coach, [cell])
            said = text_of(verdict.words)
            assert said.startswith(
                f"That was a {'poor' if is_poor else 'forced'} guess"
            )
            assert (verdict.poor, verdict.lesson == "guessing") == (is_poor, is_poor)
            assert ("as good as any" in said) == is_best
            assert not risk_of(coach, [cell]).slip
            kinds.add((is_riskier, is_best))
    assert len(kinds) == 4


def test_a_chord_is_reckless_if_twenty_points_riskier_than_the_safest_cell():
    kinds = set()
    for position, odds in positions_that_need_a_guess(6):
        coach = Coach(position)
        fits = model.layouts(*position)
        least = min(odds.values())
        for cells in combinations(sorted(odds), 2):
            losing = [mines for mines in fits if mines.intersection(cells)]
            risk = Fraction(len(losing), len(fits))
            if risk == 1 or risk == least + Fraction(1, 5):
                continue
            is_reckless = risk > least + Fraction(1, 5)
            verdict = verdict_on(coach, cells)
            said = text_of(verdict.words)
            assert risk_of(coach, cells).slip == is_reckless
            assert said.startswith("That chord was a")
            assert ("reckless guess" in said) == is_reckless
            assert "the best guess was" in said or risk == least
            assert verdict.lesson == ("guessing" if is_reckless or verdict.poor else "")
            kinds.add(is_reckless)
    assert kinds == {False, True}


def test_an_estimated_chord_takes_its_cells_to_be_independent(monkeypatch):
    monkeypatch.setattr(solver, "BUDGET", 1)
    coach = Coach(Position(("HHHHH", "H21HH", "HHH2H", "HHHHH"), 3))
    cells = [(0, 0), (3, 4)]
    one, other = (coach.analysis.odds[cell] for cell in cells)
    risk = risk_of(coach, cells)
    assert not risk.exact
    assert risk.chance == pytest.approx(one + other - one * other)


def test_a_chord_that_is_no_riskier_than_one_cell_is_judged_as_one():
    verdict = verdict_on(Coach(Position(("H1H1HH",), 2)), [(0, 0), (0, 4)])
    assert text_of(verdict.words).endswith("50% risk; it was as good as any.")


def test_a_chain_is_preferred_to_the_counter_with_one_number_fewer():
    hint = Coach(Position(("HH1HH", "HHHH1", "23HHH", "H1HHH"), 4)).hint()
    assert (hint.idea, len(hint.numbers)) == ("chains", 3)
