""".mine: a header such as 9x9x10, then rows of clues and letters."""

import re

from minesweeper import MINE, InputError, Layout, Level, Position
from sweeper.formats import notes
from sweeper.formats.board import (
    CLUES,
    Board,
    cells_with,
    first_wrong_clue,
    hidden_board,
    layout_rows,
)
from sweeper.formats.symbols import MOST_SYMBOLS, SAFE, in_words
from sweeper.formats.text import SEVERAL_BOARDS, Line, PastedText, encode, symbols_in
from sweeper.formats.tokens import Rows

HEADER = re.compile(r"[>%/]*([0-9]{1,9})[xX]([0-9]{1,9})[xX]([0-9]{1,9})")
LETTERS = dict.fromkeys("Hhm?Ii", "H") | dict.fromkeys("FfMOo", "F")
MARKS_A_MINE = "FfMm?"


def under_header(page: PastedText) -> PastedText | None:
    """Take off a .mine header above the rows, or return None if there is none."""
    lines = page.lines
    for at, line in enumerate(lines):
        if header := HEADER.fullmatch(line.characters):
            width, height, total = map(int, header.groups())
            indent = line.text.removesuffix(line.text.lstrip(" "))
            rows = [Line(n, text.removeprefix(indent)) for n, text in lines[at + 1 :]]
            has_its_x = line.symbols.issubset(symbols_in(lines[:at] + rows))
            may_be_row = has_its_x if page.total is None else page.total != total
            if may_be_row and all(len(row.characters) != width for row in rows):
                return None  # It is a row such as 1x2x1, where x is a cell.
            Level(width, height, total)  # It refuses one that cannot be played.
            if any(HEADER.fullmatch(row.characters) for row in rows[height:]):
                raise InputError(SEVERAL_BOARDS)
            page = page.keeping(lines[at:], notes.TITLE).keeping(rows, notes.HEADER)
            return page._replace(
                width=width, height=height, total=total, has_mine_header=True
            )
        # A row of cells ends the search, since no header comes after one.
        if re.fullmatch("[0-8HFMhm*.]+", line.characters):
            break
    return None


def has_its_letters(symbols: set[str], has_zero: bool, page: PastedText) -> bool:
    """Whether some symbols are this format's letters, and no others."""
    o_may_be_zero = (
        symbols & set("Oo") and not has_zero and len(symbols) <= MOST_SYMBOLS
    )
    is_telling = symbols == {"?"} or (symbols & set("HhFfMm") and not o_may_be_zero)
    return symbols.issubset(LETTERS) and bool(page.has_mine_header or is_telling)


def with_layout(board: Board, rows: Rows, page: PastedText) -> Board:
    """Add a layout to a board, if its marked cells fit the total and every clue."""
    position = board.position
    marks = cells_with(rows, MARKS_A_MINE)
    if len(marks) != position.mines or first_wrong_clue(position.rows, marks):
        return board
    if cells_with(position.rows, CLUES):
        return board._replace(layout=marks)
    width = len(rows[0])
    height = len(rows)
    meanings = {letter: SAFE for row in rows for letter in row}
    meanings |= {letter: MINE for letter in meanings if letter in MARKS_A_MINE}
    return hidden_board(width, height, marks)._replace(
        reading=notes.reading(width, height, in_words(meanings), page.notes),
        is_exact=board.is_exact,
    )


def write_position(position: Position) -> bytes:
    """A position as .mine. Question marks, and mines that a loss showed, are hidden."""
    rows = [re.sub("[?*]", "H", row) for row in position.rows]
    header = f"{len(rows[0])}x{len(rows)}x{position.mines}"
    return encode([header, *rows])


def write_layout(level: Level, layout: Layout) -> bytes:
    """A layout as .mine, in the one pair of letters that other games can play."""
    rows = layout_rows(level, layout, mine="M", safe="H")
    return write_position(Position(tuple(rows), level.mines))
