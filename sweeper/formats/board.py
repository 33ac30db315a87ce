"""What every format is read into."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from minesweeper import Cell, InputError, Layout, Level, Position, neighbour_table

CLUES = "012345678"


class Board(NamedTuple):
    """What a file holds: a position, which may be all hidden, and perhaps the mines."""

    position: Position
    layout: Layout | None
    first: Cell | None = None  # the first move, where the format has one
    reading: str = ""  # how a text's symbols were taken, and what was taken off
    is_exact: bool = False  # A .mine header leaves nothing to be told by evidence.

    @property
    def level(self) -> Level:
        """The board's size and mine total."""
        rows = self.position.rows
        return Level(len(rows[0]), len(rows), self.position.mines)

    @property
    def only_layout(self) -> bool:
        """Whether the mines are known, and no cell is open."""
        return self.layout is not None and not cells_with(self.position.rows, CLUES)


def hidden_board(width: int, height: int, layout: Layout) -> Board:
    """A board with these mines, and nothing open or marked."""
    level = Level(width, height, len(layout))  # It refuses one that cannot be played.
    rows = ("H" * width,) * height
    return Board(Position(rows, level.mines), layout)


def board_from_bits(width: int, height: int, groups: Iterable[int], size: int) -> Board:
    """Build a board from numbers of `size` bits each, in which a 1 is a mine.

    There is one bit for each cell, row by row. Any bits after those must be zeros.
    """
    bits = "".join(f"{group:0{size}b}" for group in groups)
    if "1" in bits[width * height :]:
        raise InputError(
            f"It has a mine outside its {width}x{height} board. Copy it again."
        )
    mines = [divmod(place, width) for place, bit in enumerate(bits) if bit == "1"]
    return hidden_board(width, height, frozenset(mines))


def check_size(width: int, height: int) -> None:
    """Refuse a size that no board can have."""
    Level(width, height, mines=0)  # It raises the error, and names the limit.


def cells_with(rows: Sequence[Sequence[str]], symbols: Container[str]) -> Layout:
    """The cells that show any of these symbols."""
    return frozenset(
        (row, col)
        for row, text in enumerate(rows)
        for col, symbol in enumerate(text)
        if symbol in symbols
    )


def first_wrong_clue(rows: Sequence[Sequence[str]], layout: Layout) -> Cell | None:
    """The first cell whose clue does not count the mines round it, if there is one."""
    for row, col in sorted(cells_with(rows, CLUES)):
        around = neighbour_table(len(rows[0]), len(rows))[row, col]
        if len(layout.intersection(around)) != int(rows[row][col]):
            return row, col
    return None


def layout_rows(
    level: Level, layout: Layout, mine: str = "*", safe: str = "."
) -> list[str]:
    """A layout as rows of text, in these two symbols."""
    rows = [[safe] * level.width for _ in range(level.height)]
    for row, col in layout:
        rows[row][col] = mine
    return ["".join(row) for row in rows]
