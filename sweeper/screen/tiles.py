"""One cell, at any size, ready for the terminal."""

from functools import cache
from typing import NamedTuple

from minesweeper import Face
from sweeper.screen.theme import Look, Theme, sgr


class CellSize(NamedTuple):
    width: int  # in columns
    height: int  # in lines


# Largest first. Odd sizes have a middle for the digit. A line is two columns high.
SMALLEST = CellSize(2, 1)
SIZES = [CellSize(7, 3), CellSize(5, 3), CellSize(3, 1), SMALLEST]
CHOSEN_SIZES = {"small": SMALLEST, "medium": CellSize(3, 1), "large": CellSize(7, 3)}

Tile = tuple[str, ...]  # a cell's lines, each with its escape sequences


def centred(look: Look, width: int) -> str:
    """A cell's text, leaving a gap before the next cell's wherever there is room."""
    has_brackets = look.wide_text.endswith(("]", ")", "}", "<"))  # They keep it apart.
    has_sign = look.wide_text.startswith("~")  # So does this.
    room = width if has_brackets or has_sign else width - 1
    if 0 < len(look.wide_text) <= room:
        return look.wide_text.center(width)
    return look.text.center(width)


@cache
def tile(theme: Theme, size: CellSize, shown: Look | Face, other_square: bool) -> Tile:
    """`other_square` is for the cells that a chessboard would have in black."""
    look = shown if isinstance(shown, Look) else theme.look(shown)
    lines = [" " * size.width] * size.height
    lines[(size.height - 1) // 2] = centred(look, size.width)
    if len(look.picture) == size.height:
        lines = [line.center(size.width) for line in look.picture]
    style = sgr(theme, look.style, other_square)
    return tuple(style + line for line in lines)
