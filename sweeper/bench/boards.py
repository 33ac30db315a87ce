"""The boards of a run: dealt by seeds, or read from a file of JSON lines."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from minesweeper import Cell, Game, InputError
from sweeper.formats import files
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup, check_run_of_seeds

BOARD_FORM = (
    '{"width": W, "height": H, "first": [row, col], "mines": [[row, col], ...]}'
)


class SeededBoard(NamedTuple):
    """A board that a seed deals. `start` is the first move, or None if any will do."""

    setup: Setup
    start: Cell | None

    def game(self) -> Game:
        """Deal a new game on this board, and make the first move if one is given."""
        setup = self.setup
        if setup.no_guess:
            game: Game = ClassicGame(setup)
        else:  # A plain Game keeps no list of moves, and so is quicker.
            game = Game(setup.level, setup.seed, setup.first)
        if self.start:
            game.reveal(self.start)
        return game


class ListedBoard(NamedTuple):
    """A line of a file. Its number, from 0, seeds a player that draws at random."""

    line: str
    number: int

    def game(self) -> Game:
        """Make a new game from the line, and make its first move."""
        problem = f"Board {self.number + 1} of the file cannot be read."
        try:
            board = json.loads(self.line)
            size = (board["width"], board["height"])
            game = Game.from_mines(*size, board["mines"], seed=self.number)
            game.reveal(tuple(board["first"]))
        except InputError as error:
            raise InputError(f"{problem} {error}") from None
        except (KeyError, RecursionError, TypeError, ValueError):
            raise InputError(f"{problem} Write each line as {BOARD_FORM}.") from None
        return game


Board = SeededBoard | ListedBoard


def seeded(setup: Setup, games: int, start: Cell | None = None) -> Iterator[Board]:
    """The boards that the setup's seed and the following ones deal."""
    first_seed = setup.seed or 0
    check_run_of_seeds(first_seed, games)
    seeds = range(first_seed, first_seed + games)
    return (SeededBoard(replace(setup, seed=seed), start) for seed in seeds)


def listed_in(path: str) -> Iterator[Board]:
    """The boards of a file, which is read only as they are needed."""
    lines_with_text = (line for line in files.lines_in(path) if line.strip())
    for number, line in enumerate(lines_with_text):
        yield ListedBoard(line, number)
