"""What the symbols of a board mean, and the --symbols option that says so."""

import re

from minesweeper import MINE, InputError
from sweeper.formats.board import CLUES

Symbols = dict[str, str]  # for each symbol, our own letter for it: 0, H, F, * or SAFE
SAFE = "."
LETTERS = {"zero": "0", "hidden": "H", "flag": "F", "mine": MINE}
MEANINGS = {"0": "zero", "H": "hidden", "F": "a flag", MINE: "a mine", SAFE: "safe"}
MOST_SYMBOLS = 3  # in a pasted position, beside the clues: zero, hidden and flag

BLANK = " "  # a space, or an empty field
EMOJI_NAME = re.compile(":[a-z][a-z_]{2,30}:")
# These are how programs print a cell that is no number.
LONG_CELL = re.compile(f"-[0-9]|None|null|NaN|nan|{EMOJI_NAME.pattern}")
MISSING_VALUE = re.compile(r"(?i)#?n/a|<NA>|#[A-Z/0]{3,5}[!?]")  # in a spreadsheet
NAMING = re.compile(rf" *({'|'.join(LETTERS)})=(.*)")
EXAMPLE = "--symbols zero=.,hidden=x,flag=!"


def parse(text: str | None) -> Symbols:
    """The meanings that the value of --symbols gives, if there is one."""
    given: Symbols = {}
    if not text:
        return given
    # A comma may itself be a symbol, so split only at one before the next name=.
    for part in re.split(r",(?= *[a-z]+=)", text):
        naming = NAMING.fullmatch(part)
        if not naming or LETTERS[naming[1]] in given.values():
            raise InputError(
                "--symbols names zero, hidden, flag and mine, each at most once. "
                f"Write it like {EXAMPLE} or, for a layout, --symbols mine=X"
            )
        meaning, value = naming.groups()
        if value in ("none", ""):
            symbols = {f"no {meaning}"}  # No token has a space, so none gets it.
        elif value == "space":
            symbols = {BLANK}
        elif value.isdigit() or LONG_CELL.fullmatch(value):
            symbols = {value}
        else:
            symbols = {value, *value}  # the whole value, and each character of it
        if symbols & given.keys():
            raise InputError(
                "--symbols gives a symbol two meanings. Give each just one."
            )
        if symbols & set(CLUES[1:]) and meaning != "mine":
            raise InputError(
                "--symbols cannot rename the numbers 1 to 8. Leave them out."
            )
        given |= dict.fromkeys(symbols, LETTERS[meaning])
    return given


def spelled(rows: list[list[str]], symbols: Symbols) -> tuple[str, ...]:
    """Join each row into text, with each symbol replaced by its letter in `symbols`."""
    return tuple("".join([symbols.get(token, token) for token in row]) for row in rows)


def in_words(symbols: Symbols) -> str:
    """Say what each symbol means, as part of a sentence."""
    parts = []
    for letter, meaning in MEANINGS.items():
        names = [symbol_name(one) for one in sorted(symbols) if symbols[one] == letter]
        if names:
            parts.append(f"{' or '.join(names)} is {meaning}")
    return ", ".join(parts) or "every cell is open"


def symbol_name(symbol: str) -> str:
    """A symbol as a message shows it."""
    return "a space" if symbol == BLANK else repr(symbol[:20])
