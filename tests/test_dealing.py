"""The laws of levels and of the deal."""

import random
from collections import Counter

import model
import pytest
from hypothesis import given
from hypothesis import strategies as st
from model import Clock, deals

from minesweeper import (
    ADVANCED,
    BEGINNER,
    EXPERT,
    INTERMEDIATE,
    Game,
    Level,
    State,
)

seeds = st.integers(0, 10**9)


rules = st.sampled_from(["opening", "safe"])


def test_the_presets():
    presets = [BEGINNER, INTERMEDIATE, ADVANCED]
    assert presets == [Level(9, 9, 10), Level(16, 16, 40), Level(30, 16, 99)]
    assert EXPERT is ADVANCED


@given(deals(), seeds, rules)
def test_the_first_move_shifts_just_the_mines_in_its_zone(deal, seed, first):
    size, start = deal
    level = Level(*size)
    game = Game(level, seed=seed, first=first)
    zone = {
        cell for cell in game.player_board if cell == start or model.touch(cell, start)
    }
    if first == "safe" or len(zone) + level.mines > level.width * level.height:
        zone = {start}
    before = game.real_board
    game.reveal(start)
    assert before - game.real_board == before & zone
    assert not game.real_board & zone


@given(deals(), seeds, st.data())
def test_marks_before_the_first_move_change_neither_deal_nor_clock(deal, seed, data):
    size, start = deal
    level = Level(*size)
    clock = Clock()
    plain, marked = Game(level, seed=seed), Game(level, seed=seed, clock=clock)
    for cell in data.draw(st.sets(st.sampled_from(list(plain.player_board)))) - {start}:
        marked.mark(cell)
    clock.now += 5
    assert (marked.state, marked.watch.read()) == (State.READY, 0)
    plain.reveal(start)
    marked.reveal(start)
    assert marked.real_board == plain.real_board


def test_a_seed_means_the_same_board_for_ever():
    assert Game(Level(4, 4, 3), seed=7).real_board == {(1, 2), (2, 0), (2, 2)}


def test_games_without_a_seed_differ_and_leave_global_randomness_alone():
    state = random.getstate()
    assert Game(EXPERT).real_board != Game(EXPERT).real_board
    assert len({Game(BEGINNER).seed for _ in range(200)}) > 190
    assert random.getstate() == state


def test_every_allowed_layout_is_equally_likely():
    dealt = Counter()
    for seed in range(3000):
        game = Game(Level(5, 1, 2), seed=seed, first="safe")
        game.reveal((0, 2))
        dealt[game.real_board] += 1
    assert len(dealt) == 6
    assert all(420 < count < 580 for count in dealt.values())


@pytest.mark.parametrize("mines", [20, 24])
def test_a_crowded_board_is_dealt(mines):
    game = Game(Level(5, 5, mines), seed=1)
    game.reveal((2, 2))
    assert len(game.real_board) == mines
    assert game.state is not State.LOST


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        ((5, 5, 25), "0 to 24"),
        ((5, 5, -1), "-1 mines"),
        ((0, 5, 0), "0x5. Use sides from 1 to 255"),
        ((5, 0, 0), "5x0. Use sides"),
        ((256, 5, 1), "256x5"),
        ((5, 256, 1), "5x256"),
    ],
)
def test_an_impossible_level_is_refused(level, cause):
    with pytest.raises(ValueError, match=cause):
        Level(*level)


def test_an_unknown_first_move_rule_is_refused():
    with pytest.raises(ValueError, match="opening or safe"):
        Game(BEGINNER, first="lucky")
