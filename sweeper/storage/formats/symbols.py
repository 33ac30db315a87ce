"""What the symbols of a pasted position mean."""

import re
from collections import Counter
from typing import NamedTuple

from minesweeper import InputError
from sweeper.storage.formats.board import CLUES

SPACE = " "
SPELLED_OUT = {"space": SPACE, "none": ""}
NAMING = re.compile(r" *(zero|hidden|flag)=(.*)")
EXAMPLE = "--symbols zero=.,hidden=x,flag=!"
USUAL_FLAGS = "Ff!\u2691\U0001f6a9M*xX"  # the surest first
USUAL_HIDDEN = "Hh?#.-"


class Symbols(NamedTuple):
    """The symbols that stand for each kind of cell. None leaves it to the evidence."""

    zero: str | None = None
    hidden: str | None = None
    flag: str | None = None

    @property
    def named(self) -> str:
        """All that have a meaning."""
        return "".join(symbols or "" for symbols in self)

    def translate(self, rows: list[str]) -> tuple[str, ...]:
        """The rows in a position's own letters."""
        letters = {}
        for symbols, letter in zip(self, "0HF", strict=True):
            letters.update({ord(symbol): letter for symbol in symbols or ""})
        return tuple(row.translate(letters) for row in rows)

    def in_words(self, rows: list[str]) -> str:
        """The meanings of the symbols that these rows use."""
        used = set("".join(rows))
        meanings = []
        for symbols, meaning in zip(self, ("zero", "hidden", "a flag"), strict=True):
            names = [symbol_name(symbol) for symbol in symbols or "" if symbol in used]
            if names:
                meanings.append(f"{' or '.join(names)} is {meaning}")
        return ", ".join(meanings) or "every cell is open"


def symbol_name(symbol: str) -> str:
    return "a space" if symbol == SPACE else repr(symbol)


def parse(text: str) -> Symbols:
    """The meanings that the value of --symbols gives."""
    meanings: dict[str, str] = {}
    for part in re.split(r",(?= *[a-z]+=)", text):
        naming = NAMING.fullmatch(part)
        if not naming or naming[1] in meanings:
            problem = "--symbols names zero, hidden and flag, each at most once."
            raise InputError(f"{problem} Write it like {EXAMPLE}")
        meanings[naming[1]] = SPELLED_OUT.get(naming[2], naming[2])
    symbols = Symbols(**meanings)
    if len(set(symbols.named)) < len(symbols.named):
        raise InputError("--symbols gives a symbol two meanings. Give each just one.")
    if set(symbols.named) & set(CLUES[1:]):
        raise InputError("--symbols cannot rename the numbers 1 to 8. Leave them out.")
    return symbols


def with_hidden_and_flag(symbols: Symbols, rows: list[str], mines: int) -> Symbols:
    """Give the symbols that are left a meaning: one is hidden, and one the flag.

    Neither is open, and a flag is only an opinion, so a mix-up changes no odds.
    """
    counts = Counter("".join(rows))
    unnamed = sorted(counts.keys() - set(CLUES + symbols.named))

    def flag_first(symbol: str) -> tuple[bool, int, int]:
        too_many = counts[symbol] > mines and symbol != "F"
        return too_many, rank_as_flag(symbol), counts[symbol]

    unnamed.sort(key=flag_first)
    if symbols.hidden is None and unnamed and unnamed != ["F"]:
        symbols = symbols._replace(hidden=unnamed.pop())
    if symbols.flag is None and unnamed:
        symbols = symbols._replace(flag=unnamed.pop(0))
    return symbols


def rank_as_flag(symbol: str) -> int:
    """0 for the symbol that is most surely a flag, and more for the others."""
    if symbol in USUAL_FLAGS:
        return USUAL_FLAGS.index(symbol)
    return len(USUAL_FLAGS) + (symbol in USUAL_HIDDEN)
