from model import Clock

from minesweeper import State
from sweeper.ghost import GhostGame
from sweeper.ghost import player as ghost_player


def test_autoplay_is_never_wrong_when_certain_and_mostly_wins():
    wins = 0
    for seed in range(25):
        game = GhostGame(seed=seed, clock=Clock())
        *_, last = ghost_player.autoplay(game)
        assert game.state is State.WON or not last.certain
        wins += game.state is State.WON
    assert wins > 20  # Without its jokers, it wins about one game in seven.
