"""The account that the coach keeps: its order of sweeping, its budget, its memory."""

import random

import model
import pytest
from helpers import lattice
from hypothesis import given
from model import positions

from minesweeper import EXPERT, Game, Position
from solver import Knowledge, Patterns, constraints_of, groups
from sweeper.coach.coach import Coach, quick_coach
from sweeper.guessing import account, estimates
from sweeper.guessing.account import Account, in_narrow_order
from sweeper.guessing.analysis import Analysis


def scattered(seed, clicks):
    game = Game(EXPERT, seed)
    game.reveal((3, 3))
    safe = sorted(set(game.order) - game.real_board)
    for cell in random.Random(seed).sample(safe, clicks):
        game.reveal(cell)
    return game


@given(positions(most_hidden=9))
def test_the_narrow_order_has_each_constraint_once(drawn):
    board, rows = drawn
    known = Knowledge(Position(rows, len(board.mines)))
    for group in groups(constraints_of(known)):
        assert sorted(in_narrow_order(group)) == sorted(group)


@given(positions(most_hidden=9))
def test_the_odds_are_the_same_with_every_group_put_in_order(drawn):
    board, rows = drawn
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(account, "ORDERED_SIZES", range(100))
        odds = Analysis(Position(rows, len(board.mines))).odds
    assert odds == pytest.approx(model.odds(rows, len(board.mines)))


def test_the_narrow_order_saves_steps_on_scattered_clicks():
    plain = 0
    narrow = 0
    for seed in range(10):
        known = Analysis(scattered(seed, clicks=60).position()).known
        group = max(groups(constraints_of(known)), key=len)
        plain += Patterns(group).steps
        narrow += Patterns(in_narrow_order(group)).steps
    assert narrow < 0.75 * plain


def test_a_waiting_player_gets_an_estimate_sooner():
    position, _ = lattice(21, 9)
    assert Coach(position).analysis.exact
    quick = quick_coach(position).analysis
    assert not quick.exact
    assert quick.known.steps_taken == account.FEWEST_STEPS


def test_an_account_forgets_a_proved_cell_once_it_is_open():
    known = Account(Position(("0HHH",), 1))
    known.count()
    assert known.proved == {(0, 1): False}
    known.see({(0, 1): 1})
    known.count()
    assert known.proved == {(0, 2): True}


def test_odds_take_one_division_for_each_box(monkeypatch):
    divisions = []
    monkeypatch.setattr(estimates, "share", lambda *counts: divisions.append(counts))
    Analysis(Position(("1HHHHHHH", "HHHHHHHH"), 3))
    assert len(divisions) == 2
