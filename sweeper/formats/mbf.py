"""MBF, a binary layout: the size and the mine total, then the place of each mine."""

from struct import Struct

from minesweeper import Layout, Level
from sweeper.formats.board import Board, hidden_board

HEADER = Struct(">BBH")  # a byte each for width and height, and two for the mine total
PLACE = Struct("BB")  # the column, then the row


def read(data: bytes) -> Board | None:
    """The board, if the bytes are a whole and consistent MBF file."""
    if len(data) < HEADER.size:
        return None
    width, height, total = HEADER.unpack_from(data)
    body = data[HEADER.size :]
    if width == 0 or height == 0 or len(body) != PLACE.size * total:
        return None
    layout = frozenset(
        (row, col)
        for col, row in PLACE.iter_unpack(body)
        if row < height and col < width
    )
    if len(layout) < total:  # A mine is repeated, or off the board.
        return None
    return hidden_board(width, height, layout)


def write_layout(level: Level, layout: Layout) -> bytes:
    """A layout as MBF, with its mines row by row."""
    body = b"".join(PLACE.pack(col, row) for row, col in sorted(layout))
    return HEADER.pack(level.width, level.height, len(layout)) + body
