"""Who can play a game: a built-in strategy, a learner's guesser, or a whole bot."""

import glob
import os
import random
import reprlib
from collections.abc import Callable, Iterator
from numbers import Integral
from typing import NamedTuple

import solver
from minesweeper import FLAG, QUESTION_MARK, Cell, Game, InputError, Position
from solver import Move
from sweeper import guessing
from sweeper.bench.faults import Fault, cause_of, error_lines, position_lines
from sweeper.bench.loading import BotMove, load_bot, load_guesser

WITHOUT_MARKS = str.maketrans({FLAG: "H", QUESTION_MARK: "H"})
# It hears of each position that is asked about.
Listener = Callable[[Position], object]


def play_best(game: Game) -> Iterator[Move]:
    return solver.play(game, guessing.best)


STRATEGIES = {**solver.STRATEGIES, "best": play_best}


def ignore(position: Position) -> None:
    """The listener where nobody listens."""


class Player(NamedTuple):
    name: str = "best"  # as it was typed
    is_bot: bool = False  # If so, the name is a file's path.

    @property
    def is_built_in(self) -> bool:
        """Whether none of its code is a learner's. `own` is there to be edited."""
        return not self.is_bot and self.name in STRATEGIES and self.name != "own"

    def moves(self, game: Game, listener: Listener = ignore) -> Iterator[Move]:
        """Load the player now, and then make each move as it is asked for."""
        if self.is_built_in:
            return STRATEGIES[self.name](game)
        # Code that draws at random can be repeated, but must not draw the deal.
        random.seed(f"unlike deal {game.seed}")
        if self.is_bot:
            return play_bot(self.name, load_bot(self.name), game, listener)
        guesser = solver.my_guess if self.name == "own" else load_guesser(self.name)
        return play_guesser(self.name, guesser, game, listener)


def strategy_named(name: str) -> Player:
    """The player that --strategy names."""
    if name not in STRATEGIES and ":" not in name.strip(":"):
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
    players = [bot for path in bots or [] for bot in bots_in(path)]
    players += map(strategy_named, strategies or [])
    return players or [Player()]


def play_guesser(
    name: str, guesser: Callable[[Position], Cell], game: Game, listener: Listener
) -> Iterator[Move]:
    """The solver makes every certain move, and the guesser the rest."""

    def guess(position: Position) -> Cell:
        listener(position)
        try:
            return guesser(position)
        except solver.TooHard:
            raise  # Autoplay has a guess of its own for that.
        except (Exception, SystemExit) as error:
            raise Fault(f"The guesser {name} raised {cause_of(error)}.") from None

    try:
        yield from solver.autoplay(game, guess)
    except solver.BadGuess as error:
        raise Fault(str(error)) from None


def play_bot(
    name: str, move: BotMove, game: Game, listener: Listener
) -> Iterator[Move]:
    """The program makes the first move, and the bot the rest."""
    if not any(map(game.is_open, game.player_board)) and not game.over:
        first = solver.first_move(game)
        solver.make_move(game, first)
        yield first
    while not game.over:
        rows, mines = game.position()
        position = Position(tuple(row.translate(WITHOUT_MARKS) for row in rows), mines)
        listener(position)
        cells = ask(name, move, position)
        for place, cell in enumerate(cells, start=1):
            if not game.over and not game.is_open(cell):  # A flood may have come first.
                reason = f"the bot's choice, {place} of {len(cells)}"
                choice = Move("reveal", cell, reason, certain=False)
                solver.make_move(game, choice)
                yield choice


def ask(name: str, move: BotMove, position: Position) -> list[Cell]:
    """The cells that a bot would open. Raises Fault."""
    try:
        answer = move(position)
    except (Exception, SystemExit) as error:
        summary = f"{name} raised {cause_of(error)}."
        raise Fault(summary, *error_lines(error), *position_lines(position)) from None
    choices = list(answer) if isinstance(answer, list | set) else [answer]
    try:
        if not choices:
            raise ValueError("it holds no cell. When nothing is safe, make a guess")
        return [hidden_cell(choice, position) for choice in choices]
    except ValueError as problem:
        summary = f"{name} returned {reprlib.repr(answer)}, but {problem}."
        raise Fault(summary, *position_lines(position)) from None


def hidden_cell(choice: object, position: Position) -> Cell:
    """A bot's choice as a cell. If it cannot be opened, a ValueError says why."""
    match choice:
        case tuple((Integral() as row, Integral() as col)):
            cell = (int(row), int(col))
        case _:
            raise ValueError("a move is a tuple (row, col), or a list of them")
    last = (len(position.rows) - 1, len(position.rows[0]) - 1)
    if not (0 <= cell[0] <= last[0] and 0 <= cell[1] <= last[1]):
        raise ValueError(f"{cell} is off the board, which runs from (0, 0) to {last}")
    if position.rows[cell[0]][cell[1]] != "H":
        raise ValueError(f"{cell} is open already")
    return cell
