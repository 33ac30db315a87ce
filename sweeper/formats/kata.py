"""Kata layouts: rows of * for a mine, and a dot, a space or a clue for a safe cell.

UVa's form has a line with the height and the width above them, and "0 0" at the end.
"""

import re

from minesweeper import MINE, InputError, Layout, Level, name, plural
from sweeper.formats import blanks, notes, sense, tokens
from sweeper.formats.blanks import Grid
from sweeper.formats.board import (
    Board,
    cells_with,
    check_size,
    first_wrong_clue,
    hidden_board,
    layout_rows,
)
from sweeper.formats.symbols import Symbols, in_words
from sweeper.formats.text import (
    SEVERAL_BOARDS,
    Lines,
    PastedText,
    encode,
    symbols_in,
    without_blanks,
)
from sweeper.formats.tokens import Rows

SYMBOLS = "*.\xb7"  # Exercism prints a raised dot for a space.
UVA_HEADER = re.compile(r'[ \t"]*([0-9]{1,9})[ \t,;"]+([0-9]{1,9})[ \t,;"]*')
UVA_END = "00"  # the line "0 0", without its separator


def under_header(page: PastedText) -> PastedText | None:
    """Take off a first line that gives the height and width, or else return None."""
    lines = page.lines
    if not without_blanks(lines):
        return None
    first, *rest = without_blanks(lines)
    header = UVA_HEADER.fullmatch(first.text)
    may_be_csv = tokens.is_table(rest, {}) and not symbols_in(rest)  # as in 1,1,,
    if not header or not rest or may_be_csv:
        return None
    height, width = map(int, header.groups())
    row = rest[0].characters
    # The signs of a header: the next row is kata's, is that wide, and is unlike it.
    signs = [
        not row.strip(SYMBOLS),
        width in (len(row), len(rest[0].text)),
        len(row) != len(first.characters) or len(rest[0].text) != len(first.text),
    ]
    if signs.count(True) < 2:  # Any one may hold under a row such as "11 11".
        return None
    check_size(width, height)
    end = next((line for line in rest if UVA_HEADER.fullmatch(line.text)), None)
    if end and end.characters != UVA_END:
        raise InputError(SEVERAL_BOARDS)
    page = page.keeping(lines[lines.index(first) + 1 :], notes.HEADER)
    if end:
        page = page.keeping(page.lines[: page.lines.index(end)], "the end of the file")
    return page._replace(width=width, height=height)


def spaces_are_cells(lines: Lines) -> bool:
    """Whether spaces are safe cells. In lines with a dot or a 0, they are only gaps."""
    return all(re.fullmatch("[*1-8 ]*", line.text) for line in lines)


def read(page: PastedText, to_play: bool) -> Board | None:
    """Read a text as a kata layout, or return None if another reading is better."""
    symbols = symbols_in(page.lines)
    if page.has_mine_header or page.is_typed_board or not symbols.issubset(SYMBOLS):
        return None
    clues = {clue for line in page.lines for clue in line.characters} - symbols
    if to_play and clues and (not symbols or clues == {"0"}):
        return None  # A digit is one of its two symbols.
    if symbols == {"*"} and not clues and tokens.is_table(page.lines, {}):
        return None  # Its safe cells can only be its empty fields.
    may_be_position = clues and (page.total is not None or "*" not in symbols)
    if spaces_are_cells(page.lines):
        split = [list(line.text) for line in page.lines]
        rows = tokens.padded(split, page)
    else:
        split = [list(line.characters) for line in page.lines]
        rows = [row for row in split if row]
    if may_be_position and not is_layout_of(rows, page.total):
        return None
    if spaces_are_cells(page.lines):
        grid = blanks.as_cells(rows, split, page)
    else:
        grid = blanks.as_gaps(split, page)
    layout = cells_with(grid.rows, "*")
    check_order(grid)
    board = board_of(grid, layout, {"*": MINE})
    if wrong := first_wrong_clue(grid.rows, layout):
        raise InputError(
            f"The number at {name(wrong)} does not match the * round it. "
            "If it is a position, add --mines N."
        )
    return board if grid.page.notes else board._replace(reading="")


def is_layout_of(rows: Rows, total: int | None) -> bool:
    """Whether the rows are even, and their * agree with the total and every clue."""
    if len({len(row) for row in rows}) > 1:
        return False
    check_size(len(rows[0]), len(rows))
    layout = cells_with(rows, "*")
    return total in (None, len(layout)) and not first_wrong_clue(rows, layout)


def check_order(grid: Grid) -> None:
    """Refuse a header that fits these rows only if it gives the width first."""
    page = grid.page
    if page.is_width_first:
        raise InputError(
            f"The header says {plural(page.width, 'row')}, "
            f"and there are {page.height}. Over a layout of *, it gives the rows "
            "and then the columns. Fix the header or the rows."
        )


def board_of(grid: Grid, layout: Layout, meanings: Symbols) -> Board:
    """Build the board of a grid's layout, and refuse one unlike its header."""
    rows, page = grid
    sense.check_size(rows, page, len(layout))
    if page.has_note(notes.HEADER) and page.total not in (None, len(layout)):
        raise InputError(
            f"The total is given as {page.total}, but {in_words(meanings)}, and that "
            f"makes {len(layout)}. Fix the total, or name the mine with --symbols."
        )
    width = len(rows[0])
    height = len(rows)
    reading = notes.reading(width, height, in_words(meanings), page.notes)
    return hidden_board(width, height, layout)._replace(reading=reading)


def write_layout(level: Level, layout: Layout) -> bytes:
    """A layout as rows of * and dots."""
    return encode(layout_rows(level, layout))


def uva_header(height: int, width: int) -> bytes:
    """The line above one of several layouts. A size of 0 by 0 ends the file."""
    return encode([f"{height} {width}"])
