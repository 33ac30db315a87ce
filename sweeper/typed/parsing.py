"""Finding the command, and what it takes, in a typed line."""

import re
from typing import NamedTuple

from minesweeper import LEVELS, Cell, InputError
from sweeper.english import printable
from sweeper.modes.base import Answer, ArgumentKind, Command

MAX_LINE = 1000  # characters
IN_WORDS = "in words"  # the label of the commands that only tell the board
SHORT = {"reveal": "", "open": "", "flag": "f", "chord": "c"}  # as the help shows them
SYNONYMS = {
    "": "reveal",
    "f": "flag",
    "c": "chord",
    "?": "help",
    "q": "quit",
    "exit": "quit",
    "col": "column",
}
ROW_AND_COLUMN = re.compile(r"\br([0-9]+)[\s,]*c([0-9]+)")  # as in r3c4
# A line is a command's word, if any, and then either some numbers or a name.
LINE = re.compile(r"(?P<word>[a-z?]*)(?:(?P<numbers>[0-9\s,()]*)|\s+(?P<name>[a-z]+))")


class Order(NamedTuple):
    """A typed line that has been understood: a command, and its arguments."""

    command: Command
    given: tuple[object, ...] = ()  # what was typed after its word

    @property
    def cell(self) -> Cell | None:
        """The cell that was typed, if the command was given one."""
        match self.given:
            case ((int(row), int(col)),):  # one argument, which is a pair of numbers
                return row, col
        return None

    def run(self) -> Answer:
        return self.command.run(*self.given)

    def warning(self) -> str:
        return self.command.warning(*self.given)


def parse(line: str, commands: list[Command]) -> Order:
    """Understand a line such as `3 4`, `f 3,4`, `c (3, 4)`, `r3c4` or `new expert`."""
    if len(line) > MAX_LINE:
        raise InputError(f"That line is too long. Keep it to {MAX_LINE:,} characters.")
    tidy = ROW_AND_COLUMN.sub(r"\1 \2", line.lower().strip())
    if order := named_order(tidy, commands):
        return order
    if parts := LINE.fullmatch(tidy):
        word = SYNONYMS.get(parts["word"], parts["word"])
        digits = re.findall("[0-9]+", parts["numbers"] or "")
        numbers = [int(number) - 1 for number in digits]  # People count from 1.
        for command in commands:
            if command.word == word:
                return Order(command, arguments(command, parts["name"] or numbers))
    raise InputError("That is no move. Type a row and a column, such as 3 4, or help.")


def named_order(line: str, commands: list[Command]) -> Order | None:
    """Understand a line with a name, such as `learn 1-2`. Return None for others.

    In a list, the name alone will do.
    """
    word, _, name = line.partition(" ")
    is_command = any(SYNONYMS.get(word, word) == command.word for command in commands)
    for command in commands:
        if command.takes is ArgumentKind.NAME and word == command.word:
            return Order(command, (printable(name.strip()),))
        if (
            command.takes is ArgumentKind.NAME
            and command.word == "open"
            and not is_command
        ):
            return Order(command, (printable(line),))
    return None


def arguments(command: Command, typed: str | list[int]) -> tuple[object, ...]:
    """What a command is given, from the name or the numbers after its word."""
    match command.takes, typed:
        case ArgumentKind.NOTHING | ArgumentKind.LEVEL, []:
            return ()
        case ArgumentKind.ROW | ArgumentKind.COLUMN, [number]:
            return (number,)
        case ArgumentKind.CELL, [row, col]:
            return ((row, col),)
        case ArgumentKind.LEVEL, str(name) if name in LEVELS:
            return (LEVELS[name],)
        case ArgumentKind.LEVEL, str(name):
            raise InputError(f"There is no level {name}. Use {', '.join(LEVELS)}.")
    raise InputError(f"Type {usage(command)} to {command.help}, or type help.")


def usage(command: Command) -> str:
    """How a command is typed, as the help and the errors show it."""
    return f"{SHORT.get(command.word, command.word)} {command.takes.value}".strip()


def help_lines(commands: list[Command]) -> list[str]:
    """A line of help for each command. Those that tell the board share the last."""
    words = [usage(command) for command in commands if command.label == IN_WORDS]
    others = [command for command in commands if command.label != IN_WORDS]
    lines = [f"  {usage(command):14}{command.help}" for command in others]
    return [*lines, f"In words: {', '.join(words)}"] if words else lines
