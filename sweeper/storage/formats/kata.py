"""Kata layouts: rows of * for a mine, and a dot, a space or a clue for a safe cell.

UVa's form has a line with the height and the width above them, and "0 0" at the end.
"""

import re

from minesweeper import InputError, Layout, Level, name, plural
from sweeper.storage.formats.board import (
    CLUES,
    Board,
    cells_with,
    check_size,
    first_wrong_clue,
    hidden_board,
    layout_rows,
)
from sweeper.storage.formats.text import (
    SEVERAL_BOARDS,
    Line,
    check_rows,
    encode,
    first_rows,
    without_blanks,
)

SYMBOLS = "*.\xb7" + CLUES  # Exercism prints a raised dot for a space.
UVA_HEADER = re.compile(r'[ \t"]*([0-9]{1,9})[ \t,;"]+([0-9]{1,9})[ \t,;"]*')
UVA_END = "00"  # the line "0 0", without its separator


def read(lines: list[Line]) -> Board:
    """The layout in rows of *, with or without a UVa header."""
    first = next(line for line in lines if line.cells)
    header = UVA_HEADER.fullmatch(first.text)
    if not header:
        return read_grid(lines)
    height, width = map(int, header.groups())
    under_header = lines[lines.index(first) + 1 :]
    try:
        return read_uva(under_header, height, width)
    except InputError as uva_error:
        try:
            return read_grid(lines)  # "11 11" may be a row of clues, too.
        except InputError:
            raise uva_error from None


def has_header(lines: list[Line]) -> bool:
    """Whether the first line is UVa's, and gives the width of the row below it."""
    first, *rest = without_blanks(lines)
    header = UVA_HEADER.fullmatch(first.text)
    if not header or not rest:
        return False
    return int(header[2]) == len(rest[0].cells) != len(first.cells)


def read_uva(lines: list[Line], height: int, width: int) -> Board:
    """The layout in the lines under a UVa header."""
    check_size(width, height)
    if not spaces_are_cells(lines[:height]):
        lines = without_blanks(lines)
    rest = without_blanks(lines[height:])
    if rest and rest[0].cells != UVA_END:
        extra = rest[0]
        if UVA_HEADER.fullmatch(extra.text):
            raise InputError(SEVERAL_BOARDS)
        problem = f"Line {extra.number} is past the header's {plural(height, 'row')}."
        raise InputError(f"{problem} Fix either.")
    return read_grid(first_rows(lines, height), width)


def spaces_are_cells(lines: list[Line]) -> bool:
    """Whether a space is a safe cell here. With a dot or a 0 about, it separates."""
    return all(re.fullmatch("[*1-8 ]*", line.text) for line in lines)


def spaces_to_dots(line: Line, width: int) -> Line:
    """A row with a dot for each space, even those that an editor cut from its end."""
    padded = line.text.rstrip().ljust(width)
    return Line(line.number, padded.replace(" ", "."))


def read_grid(lines: list[Line], width: int | None = None) -> Board:
    """The layout in bare rows. Without a `width`, the rows themselves give it."""
    if spaces_are_cells(lines):
        if width is None:
            width = max(len(line.text) for line in lines)
        check_size(width, len(lines))
        lines = [spaces_to_dots(line, width) for line in lines]
    lines = without_blanks(lines)
    if width is None:
        width = len(lines[0].cells)
    check_rows(lines, SYMBOLS, width)
    rows = [line.cells for line in lines]
    layout = cells_with(rows, "*")
    wrong = first_wrong_clue(rows, layout)
    if wrong is not None:
        row, col = wrong
        clue = f"The {rows[row][col]} at {name(wrong)}"
        problem = f"{clue} does not match the * round it, as '.' is a safe cell."
        raise InputError(f"{problem} If it is a position, add --mines N.")
    return hidden_board(width, len(rows), layout)


def write_layout(level: Level, layout: Layout) -> bytes:
    """A layout as rows of * and dots."""
    return encode(layout_rows(level, layout))


def uva_header(height: int, width: int) -> bytes:
    """The line above one of several layouts. With a size of 0, it ends them."""
    return encode([f"{height} {width}"])
