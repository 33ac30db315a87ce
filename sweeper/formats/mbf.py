"""MBF, a binary layout: the size and the mine total, then the place of each mine."""

from minesweeper import Layout, Level
from sweeper.formats.board import Board, hidden_board

HEADER_BYTES = 4  # the width, the height, and two for the mine total
BYTES_PER_MINE = 2  # the column, then the row


def read(data: bytes) -> Board | None:
    """The board, if the bytes are a whole and consistent MBF file."""
    header = data[:HEADER_BYTES]
    body = data[HEADER_BYTES:]
    if len(header) < HEADER_BYTES:
        return None
    width = header[0]
    height = header[1]
    total = int.from_bytes(header[2:], "big")
    if width == 0 or height == 0 or len(body) != BYTES_PER_MINE * total:
        return None
    cols = body[0::BYTES_PER_MINE]
    rows = body[1::BYTES_PER_MINE]
    layout = frozenset(zip(rows, cols, strict=True))
    repeated = len(layout) < total
    off_board = any(row >= height or col >= width for row, col in layout)
    if repeated or off_board:
        return None
    return hidden_board(width, height, layout)


def write_layout(level: Level, layout: Layout) -> bytes:
    """A layout as MBF, with its mines row by row."""
    data = bytearray([level.width, level.height])
    data += len(layout).to_bytes(2, "big")
    for row, col in sorted(layout):
        data += bytes([col, row])
    return bytes(data)
