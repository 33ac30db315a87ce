"""The figures that set a guess beside the safest cell are those of brute force."""

import re

import model

from minesweeper import Level, Position
from solver import Knowledge, count_layouts
from sweeper.bench.players import play_best
from sweeper.coach.coach import Coach
from sweeper.coach.marks import Frame, text_of
from sweeper.guessing import comparing
from sweeper.guessing.lookahead import Future, present_situation
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup


def test_in_an_endgame_both_cells_have_their_wins():
    rows = ("1HH", "HHH", "HH1")
    advice = Coach(Position(rows, 3)).advice()
    ([safest], [guess]) = [mark.cells for mark in Frame(advice).named]
    odds = model.odds(rows, 3)
    wins = model.best_wins(rows, 3)
    assert odds[safest] == min(odds.values()) < odds[guess]
    figures = f"wins {wins[guess]} of the 9 layouts left, against {wins[safest]} "
    assert figures in text_of(advice)


def test_the_figures_of_a_look_ahead_on_an_untouched_board():
    """Every cell has 20% risk, and only a 0 proves another safe."""
    known = Knowledge(Position(("H" * 10,) * 10, 20))
    sentence = comparing.comparison(known, (0, 0), (5, 5))
    corner, middle = round(100 * 0.8**4), round(100 * 0.8**9)
    assert f"about {corner}% of the time, against {middle}% for" in sentence

    # With 1 of its 3 neighbours mined or more, the next guess is far from the corner.
    now = present_situation(known, count_layouts(known))
    twice = 0.8 * (0.8**3 + (1 - 0.8**3) * 0.8)
    assert abs(comparing.safe_twice(Future(now, (0, 0))) - twice) < 1e-6


def test_every_guess_that_is_not_the_safest_has_two_figures():
    kinds = set()
    for seed in range(50):
        game = ClassicGame(Setup(Level(12, 12, 30), seed=seed))
        position = game.position()
        for move in play_best(game):
            if not move.certain and move.cell not in (coach := Coach(position)).safest:
                text = text_of(coach.against_safest(move))
                reason = text.split(". ", 1)[1]
                assert re.search(r"\d.*, against \d", reason)
                kinds.add(reason[:10])
            position = game.position()
    assert len(kinds) >= 3
