"""Who can play a game: a built-in strategy, a learner's guesser, or a whole bot."""

import glob
import os
from collections.abc import Iterator
from typing import NamedTuple

import solver
from minesweeper import Game, InputError
from solver import Move
from sweeper import guessing


def play_best(game: Game) -> Iterator[Move]:
    """Play with the package's own guesses."""
    return solver.play(game, guessing.best_guess)


STRATEGIES = {**solver.STRATEGIES, "best": play_best}


class Player(NamedTuple):
    """A player, as it is named. A `Referee` can have it play."""

    name: str = "best"  # as it was typed
    is_bot: bool = False  # If so, the name is a file's path, unless it has `code`.
    code: object | None = None  # a function or a class that is the bot
    is_local: bool = False  # whether a learner's code runs in the referee's process

    @property
    def is_built_in(self) -> bool:
        """Whether none of its code is a learner's. `own` is there to be edited."""
        return not self.is_bot and self.name in STRATEGIES and self.name != "own"

    @property
    def is_guesser(self) -> bool:
        """Whether it is a learner's code that only guesses."""
        return not self.is_bot and not self.is_built_in


def strategy_named(name: str) -> Player:
    """The player that --strategy names."""
    names_a_function = ":" in name.strip(":")  # as in module:function
    if name not in STRATEGIES and not names_a_function:
        choices = f"{', '.join(STRATEGIES)} or module:function"
        raise InputError(f"There is no strategy {name}. Use {choices}, or --bot FILE.")
    return Player(name)


def bots_in(path: str) -> list[Player]:
    """The bot in a file. Windows leaves a pattern such as *.py to us to expand."""
    paths = [path] if os.path.exists(path) else sorted(glob.glob(path))
    if not paths:
        raise InputError(f"There is no file {path}. Check its name and folder.")
    if os.path.isdir(paths[0]):
        pattern = os.path.join(paths[0], "*.py")
        raise InputError(f"{paths[0]} is a folder. Name its files, as in {pattern}.")
    return [Player(each, is_bot=True) for each in paths]


def players_named(bots: list[str] | None, strategies: list[str] | None) -> list[Player]:
    """The players that --bot and --strategy name, or else the default."""
    players: list[Player] = []
    for path in bots or []:
        players.extend(bots_in(path))
    for name in strategies or []:
        players.append(strategy_named(name))
    return players or [Player()]
