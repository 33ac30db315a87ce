"""Long work can be stopped at any moment, and leaves nothing half done."""

import itertools
from contextlib import contextmanager

import pytest
from playing import classic, opened, say

from minesweeper import EXPERT, INTERMEDIATE, State
from sweeper import patience
from sweeper.learn.course import Course
from sweeper.learn.drills import drill
from sweeper.learn.lessons import lesson_named
from sweeper.patience import Stopped
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup

NEVER = -1


class Key:
    """A player who presses a key at one of the calls of `still_working`."""

    def __init__(self, at):
        self.at = at
        self.told = []

    def look(self, what):
        self.told.append(what)
        if len(self.told) == self.at:
            raise Stopped(what)


@contextmanager
def key_at(call):
    key = Key(call)
    token = patience.current_wait.set(key)
    try:
        yield key
    finally:
        patience.current_wait.reset(token)


def careless_game(store, seed):
    """A game that is lost after some lucky clicks."""
    mode = classic(EXPERT, store, seed=seed)
    game = mode.game
    say(mode, "8 8")
    lucky = [cell for cell in game.order if cell not in game.real_board][:4]
    for row, col in [*lucky, max(game.real_board)]:
        say(mode, f"{row + 1} {col + 1}")
    return mode


@pytest.mark.parametrize("grade", ["", "easy", "medium", "hard"])
def test_a_stopped_deal_leaves_the_game_undealt_and_then_deals_the_same(grade):
    setup = Setup(INTERMEDIATE, no_guess=True, grade=grade, seed=2)
    whole = ClassicGame(setup)
    with key_at(NEVER) as key:
        whole.reveal((5, 5))
    assert set(key.told) == {"Dealing the puzzle"}

    game = ClassicGame(setup)
    for call in 1, len(key.told):
        with key_at(call), pytest.raises(Stopped):
            game.reveal((5, 5))
        assert (game.dealt, game.state, game.moves) == (False, State.READY, [])
    game.reveal((5, 5))
    assert game.real_board == whole.real_board


def test_autoplay_goes_on_after_its_deal_was_stopped():
    watch = opened("autoplay", setup=Setup(no_guess=True, seed=2))
    with key_at(1), pytest.raises(Stopped):
        watch.advance()
    assert watch.paused
    while not watch.has_ended:
        watch.advance()
    assert watch.scene().boards.state is State.WON


def test_a_review_can_be_stopped_at_each_move_and_its_commands_cannot(store):
    moves = len(careless_game(store, seed=1).game.moves)
    with key_at(moves), pytest.raises(Stopped, match="Reviewing the game"):
        opened("replay", store)
    review = opened("replay", store)
    with key_at(1) as key:
        for command in review.commands():
            if command.word in ("last", "back", "first", "slip"):
                command.run()
    assert key.told == []


def test_an_ending_is_not_long_work(store):
    mode = classic(EXPERT, store, seed=1)
    mode.game.reveal((7, 7))
    mode.game.reveal(max(mode.game.real_board))
    with key_at(1) as key:
        mode.tick()
    assert (mode.slips, key.told) == (1, [])


def test_a_drill_is_not_long_work():
    with key_at(1) as key:
        drill(lesson_named("chains").recipes, seed=1)
    assert key.told == []


def test_a_stopped_search_for_mistakes_goes_on_later_and_loses_none(store):
    for seed in range(3):
        careless_game(store, seed)
    with key_at(NEVER) as key:
        every_mistake = [each.position for each in Course(store).due_mistakes()]
    assert set(key.told) == {"Looking for your mistakes"}

    store.change("DELETE FROM mistakes")
    Course(store).learning.note_searched(0)
    warnings = []
    store.warn = warnings.append
    too_soon_for_all = len(key.told) // 2
    for tries in itertools.count(1):
        with key_at(too_soon_for_all):
            found = [each.position for each in Course(store).due_mistakes()]
        if len(warnings) < tries or tries == 3:
            break
    assert 0 < len(warnings) < tries
    assert found == every_mistake
