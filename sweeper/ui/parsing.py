"""Typed lines: reading them, and finding the command and the cell in each."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from minesweeper import InputError
from sweeper.modes.base import Command, Reply, Takes

MAX_LINE = 1000  # characters
SYNONYMS = {"?": "help", "q": "quit", "exit": "quit"}
ROW_AND_COLUMN = re.compile(r"\br([0-9]+)[\s,]*c([0-9]+)")  # as in r3c4
WORD_THEN_NUMBERS = re.compile(r"([a-z?]*)([0-9\s,()]*)")


class Order(NamedTuple):
    """A line that has been understood."""

    command: Command
    run: Callable[[], Reply]  # the command, with what was typed after its word


def typed_lines() -> Iterator[str]:
    """The lines of the input. One that is too long is cut off, never held whole."""
    if sys.stdin is None:
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    while True:
        print("> " if sys.stdin.isatty() else "", end="", flush=True)
        line = sys.stdin.readline(MAX_LINE + 1)
        if not line:
            return
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(MAX_LINE)


def parse(line: str, commands: list[Command]) -> Order:
    """Understand a line such as `3 4`, `f 3,4`, `c (3, 4)`, `r3c4` or `undo`."""
    if len(line) > MAX_LINE:
        raise InputError(f"That line is too long. Keep it to {MAX_LINE:,} characters.")
    tidy = ROW_AND_COLUMN.sub(r"\1 \2", line.lower().strip())
    if parts := WORD_THEN_NUMBERS.fullmatch(tidy):
        word = SYNONYMS.get(parts[1], parts[1])
        numbers = [int(digits) - 1 for digits in re.findall("[0-9]+", parts[2])]
        for command in commands:
            if command.answers_to(word):
                return Order(command, with_numbers(command, numbers))
    raise InputError("That is no move. Type a row and a column, such as 3 4, or help.")


def with_numbers(command: Command, numbers: list[int]) -> Callable[[], Reply]:
    match command.takes, numbers:
        case Takes.NOTHING, []:
            return command.run
        case Takes.ROW, [row]:
            return partial(command.run, row)
        case Takes.CELL, [row, col]:
            return partial(command.run, (row, col))
    raise InputError(f"Type {command.usage} to {command.help}, or type help.")
