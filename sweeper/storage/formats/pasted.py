"""A position in the symbols of wherever it was copied from.

One symbol means different things in different places, so they are read by evidence.
All but the zero are cells that are not open, so the zero is the one that matters.
"""

from collections import Counter

from minesweeper import InputError, Level, Position
from sweeper.storage.formats import zeros
from sweeper.storage.formats.board import CLUES, Board, check_size
from sweeper.storage.formats.spacing import spaced_rows
from sweeper.storage.formats.symbols import (
    EXAMPLE,
    SPACE,
    Symbols,
    symbol_name,
    with_hidden_and_flag,
)
from sweeper.storage.formats.text import (
    MOST_SYMBOLS,
    NO_TOTAL,
    Line,
    check_widths,
    first_of,
    symbols_in,
    without_blanks,
)


def read(lines: list[Line], mines: int | None, given: Symbols) -> Board:
    """The position in these lines. `given` has the meanings that need no evidence."""
    check_symbols(lines, given)
    if mines is None:
        raise InputError(NO_TOTAL)
    rows = rows_with_spaces(lines, mines, given)
    if rows is None:
        rows = rows_without_spaces(lines)
    level = Level(len(rows[0]), len(rows), mines)
    symbols = given
    if symbols.zero is None:
        symbols = symbols._replace(zero=find_zero(rows, mines, given))
    symbols = with_hidden_and_flag(symbols, rows, mines)
    refuse_any(symbols_in(lines).difference(symbols.named), lines)
    reading = f"Read as {level.width}x{level.height}: {symbols.in_words(rows)}."
    return Board(Position(symbols.translate(rows), mines), None, reading=reading)


def check_symbols(lines: list[Line], given: Symbols) -> None:
    """Refuse a number that is no clue, and more symbols than there are meanings."""
    unnamed = symbols_in(lines).difference(given.named)
    numbers = set(filter(str.isdigit, unnamed))
    if numbers:
        problem = f"{first_of(numbers, lines)}, but a cell's number is 0 to 8."
        raise InputError(f"{problem} Fix it, or give it a meaning with --symbols.")
    if len(unnamed) > MOST_SYMBOLS:
        counts = Counter("".join(line.text for line in lines))
        rarest_first = sorted(unnamed, key=lambda symbol: (counts[symbol], symbol))
        refuse_any(set(rarest_first[:-MOST_SYMBOLS]), lines)


def refuse_any(strays: set[str], lines: list[Line]) -> None:
    if strays:
        problem = f"{first_of(strays, lines)}, and its meaning cannot be told."
        raise InputError(f"{problem} Fix it, or name the symbols, as in {EXAMPLE}")


def rows_with_spaces(lines: list[Line], mines: int, given: Symbols) -> list[str] | None:
    """The rows, if their spaces are cells and do not merely separate or indent."""
    spaced = spaced_rows(lines)
    if spaced is None:
        return None
    if SPACE in given.named and given.zero != SPACE:
        return spaced.rows()
    rows = spaced.with_possible_zeros().rows()
    if given.zero == SPACE:
        return rows
    cells = "".join(rows)
    if given.zero is not None or "0" in cells or SPACE not in cells:
        return None
    if spaced.has_inner_space:
        return rows if zeros.touches_only_clues(SPACE, rows) else None
    if not zeros.passes(SPACE, rows, mines):
        return None
    rivals = passing_symbols(spaced.box, mines, given)
    if rivals:  # Then the spaces may be a mere margin.
        raise undecided([SPACE, *rivals])
    return rows


def rows_without_spaces(lines: list[Line]) -> list[str]:
    filled = without_blanks(lines)
    width = len(filled[0].cells)
    check_size(width, len(filled))
    try:
        check_widths(filled, width)
    except InputError as error:
        spaced = spaced_rows(lines)
        if spaced is None or not spaced.has_inner_space:
            raise
        cure = "If spaces are cells, add --symbols zero=space or hidden=space."
        raise InputError(f"{error} {cure}") from None
    return [line.cells for line in filled]


def find_zero(rows: list[str], mines: int, given: Symbols) -> str:
    """The symbol for zero, or "" if there is none but 0 itself."""
    cells = "".join(rows)
    if "0" in cells and "0" not in given.named:
        return ""
    if SPACE in cells and SPACE not in given.named:
        return SPACE
    passing = passing_symbols(rows, mines, given)
    if not passing:
        return ""
    if len(passing) > 1:
        raise undecided(passing)
    others_are_named = given.hidden is not None and given.flag is not None
    if not others_are_named and zeros.has_a_rival_meaning(passing[0], rows, mines):
        raise undecided(passing)
    return passing[0]


def passing_symbols(rows: list[str], mines: int, given: Symbols) -> list[str]:
    unnamed = set("".join(rows)).difference(CLUES, given.named)
    return [symbol for symbol in sorted(unnamed) if zeros.passes(symbol, rows, mines)]


def undecided(symbols: list[str]) -> InputError:
    names = " or ".join(map(symbol_name, symbols))
    if len(symbols) == 1:
        problem = f"The numbers fit whether or not {names} is zero."
    else:
        problem = f"Either {names} could be zero."
    return InputError(f"{problem} Say what each is, as in {EXAMPLE}")
