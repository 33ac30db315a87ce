"""The evidence on whether a symbol of a pasted position stands for zero."""

import re

from minesweeper import MINE, Position, neighbours
from solver import Contradiction, Knowledge, TooHard, count_layouts
from sweeper.storage.formats.board import CLUES, cells_with

MOST_CELLS_COUNTED = 1000  # A larger board gets only the solver's quickest rule.


def passes(symbol: str, rows: list[str], mines: int) -> bool:
    """Whether a symbol could be zero."""
    return touches_only_clues(symbol, rows) and fits(taking(symbol, "0", rows), mines)


def touches_only_clues(symbol: str, rows: list[str]) -> bool:
    """Whether it touches only itself and clues. A zero opens all that it touches."""
    around = neighbours(len(rows[0]), len(rows))
    open_cells = cells_with(rows, symbol + CLUES)
    return all(open_cells.issuperset(around[cell]) for cell in cells_with(rows, symbol))


def has_a_rival_meaning(symbol: str, rows: list[str], mines: int) -> bool:
    """Whether a symbol that passes could as well be flags, or the last safe cells."""
    would_be_won = "".join(taking(symbol, "0", rows)).count("H") == mines
    return would_be_won or fits(taking(symbol, MINE, rows), mines)


def taking(symbol: str, letter: str, rows: list[str]) -> tuple[str, ...]:
    """The rows with this letter for one symbol, and every other symbol hidden."""

    def letter_for(found: re.Match[str]) -> str:
        return letter if found[0] == symbol else "H"

    return tuple(re.sub(f"[^{CLUES}]", letter_for, row) for row in rows)


def fits(rows: tuple[str, ...], mines: int) -> bool:
    """Whether some layout fits the clues, as far as the solver can soon tell."""
    try:
        known = Knowledge(Position(rows, mines))
        while known.count():
            pass
        if len(rows) * len(rows[0]) <= MOST_CELLS_COUNTED:
            count_layouts(known)
    except Contradiction:
        return False
    except TooHard:
        return True
    return True
