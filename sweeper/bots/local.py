"""A learner's code that runs in this process. It keeps its globals between games."""

import random
import traceback
from typing import Any

from minesweeper import Cell, Position
from sweeper.bots.asking import BotMove, ask_bot, ask_guesser, move_of
from sweeper.bots.console import Console
from sweeper.bots.faults import Fault, LoadFault, cause_of, error_lines, last_line_of
from sweeper.bots.loading import load_guesser


class LocalCode:
    """A function or a class that is a bot, or else the guesser that a name gives."""

    cpu_seconds = 0.0  # This is time used in other processes, and it has none.

    def __init__(self, name: str, bot: object | None, console: Console) -> None:
        self.name = name
        self.bot = bot
        self.console = console
        self.callers_random_state = random.getstate()

    def start_game(self, random_state: Any) -> None:
        """Get ready for one game. Raises Fault."""
        random.setstate(random_state)
        self.move = load_guesser(self.name) if self.bot is None else self.new_bot()

    def new_bot(self) -> BotMove:
        """The bot's `move`. A class gets a new instance for each game."""
        try:
            move = move_of(self.bot)
        except (Exception, SystemExit) as error:
            summary = f"{self.name} cannot be made: {cause_of(error)}."
            raise Fault(summary, *error_lines(error)) from None
        if move is None:
            raise LoadFault(f"{self.name} is not a bot. Give it a method move.")
        return move

    def ask(self, position: Position) -> list[Cell]:
        """The cells that the code would open. Raises Fault, or a guesser's TooHard."""
        ask = ask_guesser if self.bot is None else ask_bot
        try:
            return ask(self.name, self.move, position)
        except KeyboardInterrupt as interrupt:
            if place := last_line_of(traceback.extract_tb(interrupt.__traceback__)):
                self.console.warn(f"{self.name} was stopped at {place}.")
            raise

    def end_game(self) -> None:
        """Do nothing, because local code has no process to end after a game."""

    def close(self) -> None:
        """Leave `random` as the caller had it."""
        random.setstate(self.callers_random_state)
