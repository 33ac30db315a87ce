"""The tools that measure guessers agree with the plain model."""

import sys
from argparse import Namespace
from collections import Counter
from random import Random

import model
import pytest
import regret
import rollouts
from hypothesis import assume, given, settings
from model import positions
from trials import Trial

from minesweeper import Game, InputError, Position, State
from solver import Knowledge, autoplay


def stuck(rows, mines):
    """A trial in which no cell is certainly safe, or None."""
    known = Knowledge(Position(rows, len(mines)))
    while moves := known.deduce():
        if any(move.action == "reveal" for move in moves):
            return None
    return Trial(known, frozenset(mines))


def test_every_layout_is_drawn_equally_often():
    rows = ("1H1H1HHH", "HHHHHHHH")
    known = Knowledge(Position(rows, 3))
    dice = Random(1)
    fitting = model.layouts(rows, 3)
    drawn = Counter(rollouts.draw_layout(known, dice) for _ in range(40 * len(fitting)))
    assert set(drawn) == set(fitting)
    chi_squared = sum((times - 40) ** 2 / 40 for times in drawn.values())
    assert chi_squared < 1.5 * len(fitting)


@pytest.mark.parametrize("cell", [(0, 0), (0, 2), (0, 3), (0, 5)])
def test_rollouts_find_the_worth_of_a_cell(cell):
    trial = stuck(("H1HHHH",), {(0, 0), (0, 4)})
    exact = dict(regret.solve(trial).wins)[cell] / 6
    (found,) = rollouts.worths(trial, [cell], "best", layouts=400, dice=Random(1))
    assert found == pytest.approx(exact, abs=0.03)


def test_a_coin_toss_counts_as_a_half_whichever_way_it_falls():
    for mine in (0, 0), (0, 1):
        trial = stuck(("HH", "11"), {mine})
        assert rollouts.play_out(trial, (0, 0), "safest", Random(1), {}) == 0.5


@pytest.mark.parametrize("cell", [(0, 1), (1, 1), (0, 4)])
def test_moving_a_mine_off_a_cell_leaves_every_layout_as_likely(cell):
    rows = ("1H1HHH", "HHHHHH")
    known = Knowledge(Position(rows, 3))
    dice = Random(1)
    every = model.layouts(rows, 3)
    fitting = [mines for mines in every if cell not in mines]
    drawn = Counter(
        rollouts.layout_without(Trial(known, mines), cell, dice)
        for mines in every
        for _ in range(60)
    )
    expected = 60 * len(every) / len(fitting)
    assert set(drawn) == set(fitting)
    chi_squared = sum((times - expected) ** 2 / expected for times in drawn.values())
    assert chi_squared < 1.5 * len(fitting)


def test_rollouts_add_up_to_what_a_guesser_wins():
    """The truth is from playing `safest` on every layout."""
    rows = ("1HHH", "HHHH", "HHHH")
    every = model.layouts(rows, 3)
    cells = [(0, 3), (1, 1)]

    def wins(mines, cell):
        game = Game.from_mines(4, 3, mines)
        game.reveal((0, 0))
        game.reveal(cell)
        list(autoplay(game))
        return game.state is State.WON

    exact = [sum(wins(mines, cell) for mines in every) / len(every) for cell in cells]
    found = rollouts.worths(stuck(rows, every[0]), cells, "safest", 400, Random(1))
    assert found == pytest.approx(exact, abs=0.03)


def test_the_best_of_another_copy_is_used_beside_our_own(tmp_path):
    strategy = tmp_path / "sweeper"
    strategy.mkdir()
    (strategy / "__init__.py").touch()
    (strategy / "guessing.py").write_text(
        "from solver import Move\n"
        "def best(known): return Move('reveal', max(known.unknown), 'the last')\n"
    )
    ours = sys.modules["sweeper.guessing"]
    trial = stuck(("HH", "11"), {(0, 0)})
    assert trial.guess(f"best@{tmp_path}") == (0, 1)
    assert trial.guess("best") == (0, 0)
    assert sys.modules["sweeper.guessing"] is ours
    with pytest.raises(InputError, match="Name a copy"):
        trial.guess(f"best@{strategy}")


def test_only_guesses_that_differ_are_played_out():
    def points(old, new, games):
        options = Namespace(
            old=old, new=new, level="expert", rule="safe", set="test", layouts=1
        )
        return [rollouts.differences(options, number) for number in range(games)]

    assert not any(points("best", "best", 3))
    assert any(points("safest", "best", 3))


@settings(max_examples=60)
@given(positions(most_hidden=7))
def test_each_cell_is_worth_what_perfect_play_wins(drawn):
    board, rows = drawn
    trial = stuck(rows, board.mines)
    assume(trial)
    solved = regret.solve(trial)
    assert dict(solved.wins).items() <= model.best_wins(rows, len(board.mines)).items()
    assert regret.miss_of("best", solved).points == 0
