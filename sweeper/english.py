"""Small pieces of English that every part of the package needs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minesweeper import Cell, name


class Player(NamedTuple):
    """How an ending speaks of whoever played."""

    wins: str
    loses: str
    pronoun: str


YOU = Player("You win", "You lose", "you")
THE_SOLVER = Player("The solver won", "The solver lost", "it")


def listed(items: Sequence[str], joint: str = "and") -> str:
    """Items in a sentence. Semicolons part a long list, as cell names have commas."""
    if len(items) < 3:
        return f" {joint} ".join(items)
    return f"{'; '.join(items[:-1])}; {joint} {items[-1]}"


def names(cells: Iterable[Cell]) -> str:
    """Cells in a sentence, row by row."""
    return listed([name(cell) for cell in sorted(cells)])


def sentences(*parts: str) -> str:
    """The parts that are not empty, with a space between each two."""
    return " ".join(part for part in parts if part)


def printable(text: str) -> str:
    """Text from a user or a file, with no control code left in it."""
    return "".join(symbol if symbol.isprintable() else "?" for symbol in text)
