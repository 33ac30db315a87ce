from model import Clock

from minesweeper import State
from sweeper.ghost import GhostGame
from sweeper.ghost import player as ghost_player


def test_autoplay_is_never_wrong_when_certain_and_jokers_help():
    wins = {True: 0, False: 0}
    for seed in range(25):
        for jokers in wins:
            game = GhostGame(seed=seed, clock=Clock())
            *_, last = ghost_player.autoplay(game, jokers)
            assert game.state is State.WON or not last.certain
            wins[jokers] += game.state is State.WON
    assert wins[True] > wins[False] + 10
