"""Calling a learner's code, and checking what it returns."""

import reprlib
from collections.abc import Callable
from numbers import Integral
from types import ModuleType
from typing import Any

from minesweeper import FLAG, Cell, Position
from solver import TooHard
from sweeper.bots.faults import Fault, cause_of, error_lines, position_lines

BotMove = Callable[[Position], object]  # a bot's `move`, which may return anything


class Cs50Bot:
    """A `MinesweeperAI`, as CS50's assignment has it, made into a bot."""

    def __init__(self, ai_class: type) -> None:
        self.ai_class = ai_class
        self.ai: Any = None  # It is made when the size of the board is known.
        self.told: set[Cell] = set()

    def move(self, position: Position) -> object:
        """Tell the AI of each new clue. Ask for a safe move, or else a random one."""
        if self.ai is None:
            self.ai = self.ai_class(height=position.height, width=position.width)
        for cell, clue in position.clues.items():
            if cell not in self.told:
                self.told.add(cell)
                self.ai.add_knowledge(cell, clue)
        cell = self.ai.make_safe_move()
        if cell is None:
            cell = self.ai.make_random_move()
        if cell is None:
            raise ValueError("make_safe_move and make_random_move both returned None")
        return cell


def move_of(code: Any) -> BotMove | None:
    """The `move` for one game of a module, a class or a function, if it is a bot."""
    if isinstance(code, ModuleType):
        found = [getattr(code, name, None) for name in ("Bot", "move", "MinesweeperAI")]
        callables = [each for each in found if callable(each)]
        code = callables[0] if callables else None
    if isinstance(code, type):
        is_cs50 = hasattr(code, "make_safe_move") and not hasattr(code, "move")
        instance = Cs50Bot(code) if is_cs50 else code()
        code = getattr(instance, "move", None)
    return code if callable(code) else None


def ask_bot(name: str, move: BotMove, position: Position) -> list[Cell]:
    """The cells that a bot would open. Raises Fault."""
    try:
        answer = move(position)
    except (Exception, SystemExit) as error:
        raise raised(name, error, position) from None
    return cells_in(answer, name, position)


def ask_guesser(name: str, guess: BotMove, position: Position) -> list[Cell]:
    """Return the cell that a guesser chooses, as a list of one.

    If the guesser raises TooHard, that is passed on. Any other failure is a Fault.
    """
    name = f"The guesser {name}"
    try:
        answer = guess(position)
    except TooHard:
        raise  # The solver has a guess of its own for that.
    except (Exception, SystemExit) as error:
        raise raised(name, error, position) from None
    try:
        row, col = hidden_cell(answer, position)
        if position.rows[row][col] == FLAG:
            raise ValueError("that has a flag, as it is certainly a mine")
    except ValueError as problem:
        summary = f"The guesser chose {reprlib.repr(answer)}, but {problem}."
        raise Fault(summary, *position_lines(position)) from None
    return [(row, col)]


def raised(name: str, error: BaseException, position: Position) -> Fault:
    """The fault of code that has raised an exception."""
    summary = f"{name} raised {cause_of(error)}."
    return Fault(summary, *error_lines(error), *position_lines(position))


def cells_in(answer: object, name: str, position: Position) -> list[Cell]:
    """A bot's answer as a list of hidden cells. Raises Fault."""
    choices = list(answer) if isinstance(answer, list | set | frozenset) else [answer]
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
        case tuple((int() | Integral(), int() | Integral())):
            row, col = map(int, choice)
        case _:
            raise ValueError(
                "a move is a tuple (row, col); a bot may give a list of them"
            )
    if not (0 <= row < position.height and 0 <= col < position.width):
        last = (position.height - 1, position.width - 1)
        raise ValueError(
            f"{row, col} is off the board, which runs from (0, 0) to {last}"
        )
    if position.rows[row][col].isdigit():
        raise ValueError(f"{row, col} is open already")
    return row, col
