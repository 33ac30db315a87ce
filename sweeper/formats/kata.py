"""Kata layouts: rows of * for a mine, and a dot, a space or a clue for a safe cell.

UVa's form has a line with the height and the width above them, and "0 0" at the end.
"""

import re

from minesweeper import InputError, Layout, Level, name
from sweeper.formats import sense, tokens
from sweeper.formats.board import (
    Board,
    cells_with,
    check_size,
    first_wrong_clue,
    hidden_board,
    layout_rows,
)
from sweeper.formats.text import (
    SEVERAL_BOARDS,
    Lines,
    Page,
    encode,
    symbols_in,
    without_blanks,
)

SYMBOLS = "*.\xb7"  # Exercism prints a raised dot for a space.
UVA_HEADER = re.compile(r'[ \t"]*([0-9]{1,9})[ \t,;"]+([0-9]{1,9})[ \t,;"]*')
UVA_END = "00"  # the line "0 0", without its separator


def under_header(lines: Lines) -> Page | None:
    """The lines under a first one that gives the height and the width, if one does."""
    first, *rest = without_blanks(lines)
    header = UVA_HEADER.fullmatch(first.text)
    may_be_csv = tokens.is_table(rest, {}) and not symbols_in(rest)  # as in 1,1,,
    if not header or not rest or may_be_csv:
        return None
    height, width = map(int, header.groups())
    row = rest[0].characters
    signs = [
        not row.strip(SYMBOLS),
        width in (len(row), len(rest[0].text)),
        len(row) != len(first.characters) or len(rest[0].text) != len(first.text),
    ]
    if sum(signs) < 2:  # Any one of them may hold under a row such as "11 11".
        return None
    check_size(width, height)
    end = next((line for line in rest if UVA_HEADER.fullmatch(line.text)), None)
    if end and end.characters != UVA_END:
        raise InputError(SEVERAL_BOARDS)
    under = lines[lines.index(first) + 1 : lines.index(end) if end else None]
    return Page(under, width, height)


def spaces_are_cells(lines: Lines) -> bool:
    """Whether a space is a safe cell here. With a dot or a 0 about, it separates."""
    return all(re.fullmatch("[*1-8 ]*", line.text) for line in lines)


def read(page: Page, mines: int | None) -> Board | None:
    """The layout on a page, or None if it is better read as a position."""
    symbols = symbols_in(page.lines)
    if page.mines is not None or not symbols <= set(SYMBOLS):
        return None
    has_clue = any(line.characters.strip(SYMBOLS) for line in page.lines)
    may_be_position = has_clue and (mines is not None or "*" not in symbols)
    if spaces_are_cells(page.lines):
        rows = tokens.padded([list(line.text) for line in page.lines], page)
    else:
        rows = [list(line.characters) for line in page.lines]
        if may_be_position and len({len(row) for row in rows if row}) > 1:
            return None
        rows = tokens.without_gaps(rows, page)
    layout = cells_with(rows, "*")
    sense.check_size(rows, page, 0)
    wrong = first_wrong_clue(rows, layout)
    if may_be_position and (wrong or mines not in (None, len(layout))):
        return None
    if wrong:
        raise InputError(
            f"The number at {name(wrong)} does not match the * round it. "
            "If it is a position, add --mines N."
        )
    return hidden_board(len(rows[0]), len(rows), layout)


def write_layout(level: Level, layout: Layout) -> bytes:
    """A layout as rows of * and dots."""
    return encode(layout_rows(level, layout))


def uva_header(height: int, width: int) -> bytes:
    """The line above one of several layouts. With a size of 0, it ends them."""
    return encode([f"{height} {width}"])
