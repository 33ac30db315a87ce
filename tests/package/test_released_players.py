"""The built-in players make the moves that they made in the release.

The win rates in docs/figures.md were measured on those moves. If a player is changed on
purpose, measure it again, and then change its checksum here.
"""

import zlib

import pytest

import solver
from minesweeper import EXPERT, INTERMEDIATE, Game, Level
from sweeper import guessing
from sweeper.ghost import GhostGame
from sweeper.ghost.player import autoplay


def checksum(moves):
    return zlib.crc32("\n".join(move.describe() for move in moves).encode())


@pytest.mark.parametrize(
    ("level", "first", "games", "expected"),
    [
        (EXPERT, "safe", 40, 0xA24E9233),
        (EXPERT, "opening", 20, 0xC5720B8C),
        (INTERMEDIATE, "safe", 30, 0x0E41468D),
        (Level(8, 8, 18), "safe", 150, 0x23A4A42A),
        (Level(12, 5, 16), "opening", 80, 0xB95EE09E),
    ],
)
def test_best_makes_the_same_moves_for_the_same_reasons(level, first, games, expected):
    guessing.early_guesses.clear()
    moves = []
    for seed in range(games):
        moves += solver.play(Game(level, seed, first), guessing.best)
    assert checksum(moves) == expected


def test_the_ghost_player_makes_the_same_moves_and_scores():
    games = [GhostGame(seed, clock=lambda: 0.0) for seed in range(8)]
    assert checksum(move for game in games for move in autoplay(game)) == 0x1E9A344E
    scores = [9790, 9740, 9850, 8670, 9690, 9420, 10260, 10710]
    assert [game.score for game in games] == scores
