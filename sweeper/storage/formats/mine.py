""".mine: a header such as 9x9x10, then rows of clues and letters."""

import re

from minesweeper import InputError, Layout, Level, Position
from sweeper.storage.formats.board import (
    CLUES,
    Board,
    cells_with,
    first_wrong_clue,
    hidden_board,
    layout_rows,
)
from sweeper.storage.formats.text import (
    MOST_SYMBOLS,
    NO_TOTAL,
    SEVERAL_BOARDS,
    Line,
    check_rows,
    encode,
    first_rows,
    symbols_in,
    without_blanks,
)

HEADER = re.compile(r"([0-9]{1,9})[xX]([0-9]{1,9})[xX]([0-9]{1,9})")
SYMBOLS = CLUES + "HhFfMm?IiOo"
MARKS_A_MINE = "FfMm?"
TO_POSITION_LETTERS = str.maketrans("hm?IifMOo", "HHHHHFFFF")


def find_header(
    lines: list[Line], mines: int | None
) -> tuple[Level, list[Line]] | None:
    """The level that a header gives, and the lines under it."""
    for at, line in enumerate(lines):
        header = HEADER.fullmatch(line.cells)
        if header and not is_really_a_row(line, lines, mines):
            width, height, total = map(int, header.groups())
            return Level(width, height, total), lines[at + 1 :]
        if header or re.fullmatch("[0-8HFMhm*.]+", line.cells):
            break  # This is a row. A header comes before the rows, so there is none.
    return None


def is_really_a_row(header: Line, lines: list[Line], mines: int | None) -> bool:
    """Whether a line such as 1x2x1 is a row of a pasted position, with x for a cell."""
    width, _, total = map(int, header.cells.lower().split("x"))
    rows = [line for line in without_blanks(lines) if line != header]
    if any(len(row.cells) == width for row in rows if row.number > header.number):
        return False
    if mines is not None:
        return mines != total
    return any(row.symbols >= header.symbols for row in rows)


def has_its_letters(lines: list[Line]) -> bool:
    """Whether rows are in this format's letters, and in no others."""
    symbols = symbols_in(lines)
    has_zero = any("0" in line.text for line in lines)
    if symbols & set("Oo") and not has_zero and len(symbols) <= MOST_SYMBOLS:
        return False  # The letter may be written for the digit.
    is_telling = symbols == {"?"} or bool(symbols & set("HhFfMm"))
    return is_telling and symbols <= set(SYMBOLS)


def read(lines: list[Line], level: Level) -> Board:
    """The board in the lines under a header. Any text after its rows is ignored."""
    lines = without_blanks(lines)
    check_rows(lines[: level.height], SYMBOLS, level.width)
    if any(HEADER.fullmatch(line.cells) for line in lines[level.height :]):
        raise InputError(SEVERAL_BOARDS)
    rows = [line.cells for line in first_rows(lines, level.height)]
    seen = tuple(row.translate(TO_POSITION_LETTERS) for row in rows)
    position = Position(seen, level.mines)

    # The marks are the layout only if they agree with the total and with every clue.
    marks = cells_with(rows, MARKS_A_MINE)
    if len(marks) != level.mines or first_wrong_clue(rows, marks) is not None:
        return Board(position, layout=None)
    board = Board(position, marks)
    if board.only_layout:
        return hidden_board(level.width, level.height, marks)
    return board


def read_without_header(lines: list[Line], mines: int | None) -> Board:
    """A position whose size is that of its rows, and whose total is given apart."""
    rows = without_blanks(lines)
    width = len(rows[0].cells)
    check_rows(rows, SYMBOLS, width)
    if mines is None:
        raise InputError(NO_TOTAL)
    return read(rows, Level(width, len(rows), mines))


def write_position(position: Position) -> bytes:
    """A position as .mine. Question marks, and mines that a loss showed, are hidden."""
    rows = [re.sub("[?*]", "H", row) for row in position.rows]
    header = f"{len(rows[0])}x{len(rows)}x{position.mines}"
    return encode([header, *rows])


def write_layout(level: Level, layout: Layout) -> bytes:
    """A layout as .mine, in the one pair of letters that other games can play."""
    rows = layout_rows(level, layout, mine="M", safe="H")
    return write_position(Position(tuple(rows), level.mines))
