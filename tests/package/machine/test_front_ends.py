"""The two front ends play the same game from the same commands."""

import random
import sqlite3
from contextlib import closing

from hypothesis import given, settings
from hypothesis import strategies as st
from user import Clicker, Typist
from world import Copy, World

GAMES = [
    "--size 5x4 --mines 4",
    "--size 5x4 --mines 5 --first safe --question-marks",
    "--size 5x4 --mines 3 --no-guess",
    "ghost",
]
STORED = [
    "SELECT number, setup, assisted, over FROM games ORDER BY number",
    "SELECT mines FROM boards ORDER BY rowid",
    "SELECT number, action, row, col FROM moves ORDER BY rowid",
    "SELECT assisted, won, bbbv, clicks, score, slips FROM results ORDER BY rowid",
]
# `j` has no key. A pause differs by design: a click only ends it, where a typed move is
# made as well. The others leave the game.
LEFT_OUT = ("j", "pause", "trace", "review", "learn", "history")


def stored_after(arguments, seed, user_type):
    """What the store holds after some commands, which the seed chooses."""
    choices = random.Random(seed)
    with World(seed) as world:
        copy = Copy(world, arguments.split())
        copy.take_turn("")
        user = user_type(copy, random.Random(0), copy.take_turn)
        for _ in range(25):
            commands = [each for each in copy.mode.commands() if each.works]
            words = [each.word for each in commands if each.word not in LEFT_OUT]
            weights = [5 if word == "reveal" else 1 for word in words]
            (word,) = choices.choices(words, weights)
            cell = choices.choice(list(copy.mode.game.boards.player_board))
            user.give_exactly(word, cell)
            user.read_on()
        user.give("quit")
        with closing(sqlite3.connect(world.store_file)) as db:
            return [db.execute(sql).fetchall() for sql in STORED]


@settings(max_examples=settings.default.max_examples // 5)
@given(st.sampled_from(GAMES), st.integers(0, 10**6))
def test_the_same_commands_store_the_same_games(arguments, seed):
    typed = stored_after(f"{arguments} --plain", seed, Typist)
    assert stored_after(arguments, seed, Clicker) == typed
