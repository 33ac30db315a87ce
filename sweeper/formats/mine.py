""".mine: a header such as 9x9x10, then rows of clues and letters."""

import re

from minesweeper import InputError, Layout, Level, Position
from sweeper.formats.board import (
    CLUES,
    Board,
    cells_with,
    first_wrong_clue,
    hidden_board,
    layout_rows,
)
from sweeper.formats.symbols import MOST_SYMBOLS
from sweeper.formats.text import SEVERAL_BOARDS, Line, Lines, Page, encode, symbols_in
from sweeper.formats.tokens import Rows

HEADER = re.compile(r"[>%/]*([0-9]{1,9})[xX]([0-9]{1,9})[xX]([0-9]{1,9})")
LETTERS = dict(zip("Hhm?IiFfMOo", "HHHHHHFFFFF", strict=True))
MARKS_A_MINE = "FfMm?"


def under_header(lines: Lines, mines: int | None) -> Page | None:
    """The lines under a header, if there is one before the rows."""
    for at, line in enumerate(lines):
        if header := HEADER.fullmatch(line.characters):
            width, height, total = map(int, header.groups())
            indent = line.text.removesuffix(line.text.lstrip(" "))
            rows = [Line(n, text.removeprefix(indent)) for n, text in lines[at + 1 :]]
            has_its_x = line.symbols <= symbols_in(lines[:at] + rows)
            may_be_row = has_its_x if mines is None else mines != total
            if may_be_row and all(len(row.characters) != width for row in rows):
                return None  # It is a row such as 1x2x1, where x is a cell.
            Level(width, height, total)  # It refuses one that cannot be played.
            if any(HEADER.fullmatch(row.characters) for row in rows[height:]):
                raise InputError(SEVERAL_BOARDS)
            return Page(rows, width, height, total)
        if re.fullmatch("[0-8HFMhm*.]+", line.characters):
            break
    return None


def has_its_letters(symbols: set[str], zeros: int, page: Page) -> bool:
    """Whether some symbols are this format's letters, and no others."""
    o_may_be_zero = symbols & set("Oo") and not zeros and len(symbols) <= MOST_SYMBOLS
    is_telling = symbols == {"?"} or (symbols & set("HhFfMm") and not o_may_be_zero)
    return symbols <= LETTERS.keys() and bool(page.height or is_telling)


def with_layout(board: Board, rows: Rows) -> Board:
    """The marks are the layout too, if they agree with the total and every clue."""
    position = board.position
    marks = cells_with(rows, MARKS_A_MINE)
    if len(marks) != position.mines or first_wrong_clue(position.rows, marks):
        return board
    if cells_with(position.rows, CLUES):
        return board._replace(layout=marks)
    return hidden_board(len(rows[0]), len(rows), marks)


def write_position(position: Position) -> bytes:
    """A position as .mine. Question marks, and mines that a loss showed, are hidden."""
    rows = [re.sub("[?*]", "H", row) for row in position.rows]
    header = f"{len(rows[0])}x{len(rows)}x{position.mines}"
    return encode([header, *rows])


def write_layout(level: Level, layout: Layout) -> bytes:
    """A layout as .mine, in the one pair of letters that other games can play."""
    rows = layout_rows(level, layout, mine="M", safe="H")
    return write_position(Position(tuple(rows), level.mines))
