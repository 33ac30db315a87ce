"""This program's own typed board, as copied from a terminal with its rulers."""

import re

from minesweeper import (
    FLAG,
    MAX_SIDE,
    WRONG_FLAG,
    InputError,
    Level,
    Position,
    column_labels,
    plural,
)
from sweeper.storage.formats.board import CLUES, Board
from sweeper.storage.formats.text import NO_TOTAL, SEVERAL_BOARDS, Line, without_blanks

ROW = re.compile(r" *(?P<number>[0-9]{1,3})(?P<cells>(?: .)*)")
ROW_NUMBER_COLUMN = 2
MINES_LEFT = re.compile(r" *Mines left: (-?[0-9]{1,9})")


def read(lines: list[Line], mines: int | None) -> Board | None:
    """The position, if the lines have such a board among them."""
    lines = without_blanks(lines)
    rulers = [at for at in range(len(lines) - 1) if is_ruler(lines[at], lines[at + 1])]
    if not rulers:
        return None
    if len(rulers) > 1:
        raise InputError(SEVERAL_BOARDS)
    width = len(lines[rulers[0]].cells)
    under_ruler = lines[rulers[0] + 1 :]
    rows = numbered_rows(under_ruler, width)
    total = total_from(under_ruler[len(rows) :], rows, mines)
    level = Level(width, len(rows), total)  # It refuses one that cannot be played.
    reading = f"Read as this game's typed board, with {plural(total, 'mine')} in all."
    return Board(Position(rows, level.mines), layout=None, reading=reading)


def is_ruler(line: Line, below: Line) -> bool:
    """Whether a line numbers the columns, and has row 1 below it."""
    width = len(line.cells)
    if width > MAX_SIDE or not line.cells.startswith("1"):
        return False
    row = ROW.fullmatch(below.text.rstrip())
    if not row or row["number"] != "1" or len(row["cells"]) > 2 * width:
        return False
    if line.text.split() != column_labels(width)[-1].split():
        return False
    # "1 2 3" over "1 . ." is two rows of a position. A row's number stands apart.
    is_in_margin = row.start("number") == ROW_NUMBER_COLUMN
    indent = line.text.index("1")  # 0 if the copy began at the ruler's first number
    is_above_cells = indent in (0, ROW_NUMBER_COLUMN + 2)
    return len(below.cells) > width or (is_in_margin and is_above_cells)


def numbered_rows(lines: list[Line], width: int) -> tuple[str, ...]:
    """The rows, as far as lines begin with a number."""
    rows: list[str] = []
    for line in lines:
        if not re.match(r" *[0-9]+( [^a-z]*)?$", line.text):
            break
        row = ROW.fullmatch(line.text.rstrip())
        number = len(rows) + 1
        if not row or int(row["number"]) != number or len(row["cells"]) > 2 * width:
            problem = f"Line {line.number} is not row {number} of the typed board."
            raise InputError(f"{problem} Copy the board again, with its spaces.")
        faces = row["cells"][1::2].ljust(width)
        rows.append("".join(map(letter_for, faces)))
    return tuple(rows)


def letter_for(face: str) -> str:
    """A position's letter. What a hint or a loss has drawn on a cell is left out."""
    if face == " ":
        return "0"
    if face in (FLAG, WRONG_FLAG):
        return FLAG
    return face if face in CLUES else "H"


def total_from(lines: list[Line], rows: tuple[str, ...], mines: int | None) -> int:
    """The mines left and the flags together, or else the given total."""
    for line in lines:
        if left := MINES_LEFT.match(line.text):
            return int(left[1]) + "".join(rows).count(FLAG)
    if mines is None:
        raise InputError(NO_TOTAL)
    return mines
