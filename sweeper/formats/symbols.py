"""What the symbols of a position mean, and the --symbols option that says so."""

import re

from minesweeper import InputError
from sweeper.formats.board import CLUES

Symbols = dict[str, str]  # for each symbol, a position's own letter: 0, H or F
LETTERS = {"zero": "0", "hidden": "H", "flag": "F"}
MEANINGS = {"0": "zero", "H": "hidden", "F": "a flag"}
MOST_SYMBOLS = len(LETTERS)  # in a pasted position, beside the clues

BLANK = " "  # a space, or an empty field
LONG_CELL = re.compile("-[0-9]|None|null|NaN|nan")  # as programs print a hidden cell
NAMING = re.compile(r" *(zero|hidden|flag)=(.*)")
EXAMPLE = "--symbols zero=.,hidden=x,flag=!"


def parse(text: str | None) -> Symbols:
    """The meanings that the value of --symbols gives, if there is one."""
    given: Symbols = {}
    if not text:
        return given
    for part in re.split(r",(?= *[a-z]+=)", text):
        naming = NAMING.fullmatch(part)
        if not naming or LETTERS[naming[1]] in given.values():
            raise InputError(
                "--symbols names zero, hidden and flag, each at most once. "
                f"Write it like {EXAMPLE}"
            )
        meaning, value = naming.groups()
        if value in ("none", ""):
            symbols = {f"no {meaning}"}  # No token has a space, so none gets it.
        elif value == "space":
            symbols = {BLANK}
        elif value.isdigit() or LONG_CELL.fullmatch(value):
            symbols = {value}
        else:
            symbols = {value, *value}
        if symbols & given.keys():
            raise InputError(
                "--symbols gives a symbol two meanings. Give each just one."
            )
        if symbols & set(CLUES[1:]):
            raise InputError(
                "--symbols cannot rename the numbers 1 to 8. Leave them out."
            )
        given |= dict.fromkeys(symbols, LETTERS[meaning])
    return given


def spelled(rows: list[list[str]], symbols: Symbols) -> tuple[str, ...]:
    """The rows as text, with its letter in place of each symbol."""
    return tuple("".join(map(symbols.get, row, row)) for row in rows)


def in_words(symbols: Symbols) -> str:
    """The meanings, as part of a sentence."""
    parts = []
    for letter, meaning in MEANINGS.items():
        names = [symbol_name(one) for one in sorted(symbols) if symbols[one] == letter]
        if names:
            parts.append(f"{' or '.join(names)} is {meaning}")
    return ", ".join(parts) or "every cell is open"


def symbol_name(symbol: str) -> str:
    """A symbol as a message shows it."""
    return "a space" if symbol == BLANK else repr(symbol[:20])
