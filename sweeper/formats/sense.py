"""Step 4 of reading text: check that the reading makes sense, or else refuse it."""

import re
import textwrap
from collections import Counter

from minesweeper import InputError, Level
from sweeper.formats.board import CLUES
from sweeper.formats.symbols import BLANK, EXAMPLE, MOST_SYMBOLS, Symbols, symbol_name
from sweeper.formats.text import Page
from sweeper.formats.tokens import Rows, is_table
from sweeper.formats.zeros import symbols_of

BAD_NUMBER = re.compile(r"(?!-[0-9]$).*\d")  # -1 is a symbol, but 9 or 1? is a slip.
NEVER_DECORATION = {".": "0", "_": "0", BLANK: "0", "F": "F"}


def refusal(cause: str, rows: Rows) -> InputError:
    """An error that shows how the text was split, and what is read."""
    shown = [textwrap.shorten(repr(row), 60) for row in rows[:3] if row][:2]
    return InputError(
        f"{cause} The first rows were split as {' and '.join(shown)}. "
        "Give the cells alone, a row on each line, such as 11?? and ?2??, "
        f"or name the symbols, as in {EXAMPLE}"
    )


def stray(symbol: str, rows: Rows, page: Page) -> InputError:
    """The error for a symbol that has no meaning."""
    number, text = next(
        line for line in page.lines if symbol in line.text.replace('"', "")
    )
    place = f"Line {number}, column {text.find(symbol) + 1}"
    problem = "which is no number from 0 to 8, and whose meaning cannot be told."
    return refusal(f"{place} has the symbol {symbol_name(symbol)}, {problem}", rows)


def check_tokens(rows: Rows, page: Page, counts: Counter[str], given: Symbols) -> None:
    """Refuse tokens that can be no position, whatever each one means."""
    unnamed = sorted(symbols_of(rows) - given.keys() - {BLANK})
    for symbol in filter(BAD_NUMBER.match, unnamed):
        raise stray(symbol, rows, page)
    has_no_clue = counts.keys().isdisjoint(CLUES) and not given and not page.height
    if len(unnamed) > MOST_SYMBOLS or (unnamed and has_no_clue):
        raise stray(
            min(unnamed, key=lambda one: (one in "*.", counts[one])), rows, page
        )
    has_empty_field = BLANK in counts and is_table(page.lines, given)
    if not (given or unnamed or has_empty_field or page.height):
        cure = "If spaces are hidden cells, add --symbols hidden=space."
        raise refusal(f"This is all numbers, so its format is unclear. {cure}", rows)


def check_size(rows: Rows, page: Page, mines: int) -> None:
    """Refuse a board that cannot be played, or is not what a header or a ruler said."""
    if len(rows) < page.height:
        raise InputError(
            f"Too few rows: {len(rows)} where the header says {page.height}. "
            "Add the rest."
        )
    level = Level(len(rows[0]) if rows else 0, len(rows), mines)
    if page.width not in (0, level.width) or page.height not in (0, level.height):
        size = f"{level.width}x{level.height}"
        raise refusal(f"The rows make {size}, unlike their header or ruler.", rows)


def check_meanings(
    rows: Rows, page: Page, known: Symbols, given: Symbols, mines: int
) -> None:
    """Refuse a symbol with no meaning, and a guessed one that may be decoration."""
    for symbol in sorted(symbols_of(rows) - given.keys()):
        if symbol not in known:
            raise stray(symbol, rows, page)
        if known[symbol] in ("H", NEVER_DECORATION.get(symbol)):
            continue
        name = symbol_name(symbol)
        if known[symbol] == "F" and sum(row.count(symbol) for row in rows) > mines:
            raise refusal(
                f"If {name} is a flag, there are more flags than mines.", rows
            )
        inner = [row for row in rows if set(row) != {symbol}]
        columns = [
            set(column) for column in zip(*inner, strict=True) if symbol in column
        ]
        if len(inner) > 1 and all(len(column) == 1 for column in columns):
            raise refusal(f"{name} only fills whole lines, so it may be no cell.", rows)
