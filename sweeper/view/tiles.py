"""One cell, at any size, ready for the terminal."""

from functools import cache
from typing import NamedTuple

from minesweeper import Face
from sweeper.view.theme import UNDERLINE, Look, Theme, sgr


class CellSize(NamedTuple):
    width: int  # in columns
    height: int  # in lines


# Largest first. A line is about two columns high, and an odd width centres the digit.
SMALLEST = CellSize(2, 1)
SIZES = [
    CellSize(7, 3),
    CellSize(5, 3),
    CellSize(5, 2),
    CellSize(3, 2),
    CellSize(3, 1),
    SMALLEST,
]
CHOSEN_SIZES = {"small": SMALLEST, "medium": CellSize(5, 2), "large": CellSize(7, 3)}

Tile = tuple[str, ...]  # a cell's lines, each with its escape sequences


def centred(look: Look, width: int) -> str:
    """A cell's text, leaving a gap before the next cell's wherever there is room."""
    has_brackets = look.wide_text.endswith(("]", ")"))  # They keep it apart.
    room = width if has_brackets else width - 1
    if 0 < len(look.wide_text) <= room:
        return look.wide_text.center(width)
    if width == SMALLEST.width:
        return look.text.ljust(width)
    return look.text.center(width)


def with_edges(line: str, look: Look) -> str:
    if look.left_edge and len(line) == SMALLEST.width:
        return look.left_edge + line[0]
    if look.left_edge:
        return look.left_edge + line[1:]
    if look.right_edge:
        return line[:-1] + look.right_edge
    return line


@cache
def tile(theme: Theme, size: CellSize, shown: Look | Face, other_square: bool) -> Tile:
    """`other_square` is for the cells that a chessboard would have in black."""
    look = shown if isinstance(shown, Look) else theme.look(shown)
    lines = [" " * size.width] * size.height
    lines[(size.height - 1) // 2] = centred(look, size.width)
    style = sgr(theme, look.style, other_square)
    fills_cell = len(look.text) == size.width
    if fills_cell and other_square and theme.colours < 256:
        style += UNDERLINE  # With no second shade, this keeps neighbours apart.
    return tuple(style + with_edges(line, look) for line in lines)
