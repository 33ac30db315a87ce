"""The strategies that --strategy can name, a learner's own guesser among them."""

import importlib
import os
import random
import sys
from collections.abc import Callable, Iterator

import solver
from minesweeper import Cell, Game, InputError, Position
from solver import Move
from sweeper.strategy import guessing

Strategy = Callable[[Game], Iterator[Move]]
CellGuesser = Callable[[Position], Cell]


def play_best(game: Game) -> Iterator[Move]:
    return solver.play(game, guessing.best)


def strategy_named(name: str) -> Strategy:
    """A built-in strategy, or autoplay with the guesser `module:function`."""
    built_in: dict[str, Strategy] = {**solver.STRATEGIES, "best": play_best}
    if name in built_in:
        return built_in[name]
    module, _, function = name.rpartition(":")
    if not module:
        choices = f"{', '.join(built_in)} or module:function"
        raise InputError(f"There is no strategy {name}. Use {choices}.")
    guess = reporting_errors(name, load_guesser(module, function))

    def play(game: Game) -> Iterator[Move]:
        # A guesser that draws at random can be repeated, but must not draw the deal.
        random.seed(f"unlike deal {game.seed}")
        return solver.autoplay(game, guess)

    return play


def load_guesser(module: str, function: str) -> CellGuesser:
    """Import a learner's function, looking in the current folder first."""
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        imported = importlib.import_module(module.removesuffix(".py"))
        guesser: CellGuesser = getattr(imported, function)
    except (Exception, SystemExit) as error:  # A learner's code may raise anything.
        problem = f"Cannot load {module}:{function}: {error!r}."
        raise InputError(f"{problem} Check the module and the name.") from None
    return guesser


def reporting_errors(name: str, guesser: CellGuesser) -> CellGuesser:
    """The same guesser, but if it fails, one line tells where."""

    def guess(position: Position) -> Cell:
        try:
            return guesser(position)
        except solver.TooHard:
            raise  # Autoplay has a guess of its own for that.
        except (Exception, SystemExit) as error:
            import traceback

            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{os.path.basename(place.filename)}, line {place.lineno}"
            problem = f"The guesser {name} raised {error!r} at {where}."
            raise InputError(f"{problem} Fix it.") from None

    return guess
