"""Each figure that GhostSweeper says is the one that its documented rules give."""

import math
import random
import re
from collections import Counter

import model
import pytest
from figures import random_board, typed
from playing import say

from sweeper.ghost import GhostGame
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import Ghost

PAUSE = 1.507  # seconds before each move


class Level:
    """One level, on which no ghost has only ghosts round it."""

    def __init__(self, board, jokers):
        self.board = board
        self.jokers = jokers
        self.opened = set()
        self.joked = set()  # the ghosts that a joker has shown

    def uncover(self, cells):
        self.joked |= (cells & self.board.mines) - self.trapped()
        starts = (cells - self.board.mines) | self.opened
        self.opened = model.flooded(self.board, starts)

    def trapped(self):
        covered = set(self.board.safe) - self.opened
        ghosts = self.board.mines - self.joked
        return {ghost for ghost in ghosts if model.clue(ghost, covered) == 0}

    def hiding(self):
        return self.board.mines - self.joked - self.trapped()

    def points(self):
        numbers = sum(model.clue(cell, self.board.mines) for cell in self.opened)
        return Counter(
            numbers=10 * numbers,
            ghosts=20 * len(self.trapped()),
            jokers=0 if self.hiding() else 250 * self.jokers,
        )

    def play_at_random(self, dice):
        """Make a move that does not lose, and return its typed line."""
        cell = dice.choice(sorted(set(self.board.safe) - self.opened))
        if self.jokers and dice.random() < 0.15:
            self.jokers -= 1
            self.uncover({cell, *(c for c in self.board.cells if model.touch(c, cell))})
            return f"j {typed(cell)}"
        self.uncover({cell})
        return typed(cell)


def itemised(points):
    kinds = ["numbers", "ghosts", "jokers", "seconds"]
    return ", ".join(f"{kind} {points[kind]:,}" for kind in kinds if points[kind])


@pytest.mark.parametrize("seed", range(3))
def test_the_points_and_counters_of_a_whole_game(clock, seed):
    dice = random.Random(seed)
    sizes = [(8, 9, 2), (12, 7, 4), (16, 5, 6)]
    levels = [Level(random_board(dice, n, n, ghosts), j) for n, ghosts, j in sizes]
    game = GhostGame(layouts=[level.board.mines for level in levels])
    mode = Ghost(game, Context(), Request("ghost"))
    earned = Counter()
    seconds_left = 180
    for number, level in enumerate(levels, 1):
        while level.hiding():
            clock.now += PAUSE
            if level.opened:  # The clock waits for the first move of a level.
                seconds_left -= PAUSE
            before = level.points().total()
            said = say(mode, level.play_at_random(dice))
            if level.hiding():
                gain = level.points().total() - before
                assert re.findall(r"\+(\d+) points", said) == (
                    [str(gain)] if gain else []
                )
                score = earned.total() + level.points().total()
                minutes, seconds = divmod(math.ceil(seconds_left), 60)
                assert (
                    f"Level {number}   Ghosts left: {len(level.hiding())}   "
                    f"Jokers: {level.jokers}   Score: {score}   "
                    f"Time: {minutes}:{seconds:02}"
                ) in said
        earned += level.points()
        if number < 3:
            tally = itemised(level.points())
            assert f"Level {number} is clear! Points for {tally}." in said
    earned["seconds"] = 10 * math.floor(seconds_left)
    assert f"You win! Every ghost is trapped. Score: {earned.total():,}." in said
    assert f"In all: {itemised(earned)}." in said
