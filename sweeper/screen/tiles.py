"""One cell, at any size, ready for the terminal."""

from functools import cache
from typing import NamedTuple

from minesweeper import Face
from sweeper.screen.theme import ARROW, Look, Theme, sgr


class CellSize(NamedTuple):
    """The room that one cell takes on the screen."""

    width: int  # in columns
    height: int  # in lines


# Largest first. Odd sizes have a middle for the digit. A line is two columns high.
SMALLEST = CellSize(2, 1)
SIZES = [CellSize(7, 3), CellSize(5, 3), CellSize(3, 1), SMALLEST]
CHOSEN_SIZES = {"small": SMALLEST, "medium": CellSize(3, 1), "large": CellSize(7, 3)}

Tile = tuple[str, ...]  # a cell's lines, each with its escape sequences


def centred(look: Look, width: int) -> str:
    """A cell's text, leaving a gap before the next cell's wherever there is room."""
    has_sign = look.wide_text.startswith("~")  # A depth, such as ~12, needs no gap.
    room = width if has_sign else width - 1
    if 0 < len(look.wide_text) <= room:
        return look.wide_text.center(width)
    return look.text.center(width)


def cursor_sides(theme: Theme, spare: int) -> tuple[str, str]:
    """What the cursor draws to the left and right of a text, in the spare columns."""
    if spare >= 2:
        return "[", "]"
    if spare == 1:
        return "", ARROW if theme.unicode else "<"
    return "", ""


def painted(theme: Theme, style: str, line: str, other_square: bool) -> str:
    """A line of a cell in its style. An underline goes only under the text."""
    inked = sgr(theme, style, other_square)
    blank = sgr(theme, style, other_square, is_blank=True)
    if inked == blank:
        return inked + line
    text = line.strip()
    if not text:
        return blank + line
    before, _, after = line.partition(text)
    parts = [(blank, before), (inked, text), (blank, after)]
    return "".join(codes + part for codes, part in parts if part)


def with_cursor(theme: Theme, lines: list[str], style: str, other_square: bool) -> Tile:
    """Draw a cell with the cursor at its sides, and its usual look between them."""
    middle = len(lines) // 2
    width = len(lines[middle])
    widest = max(len(line.strip()) for line in lines)
    left, right = cursor_sides(theme, spare=width - max(widest, 1))
    cursor = sgr(theme, "cursor")
    if not right:
        return tuple(cursor + line for line in lines)
    drawn = []
    for place, line in enumerate(lines):
        text = line.strip().center(width - len(left + right))
        inside = painted(theme, style, text, other_square)
        before, after = (left, right) if place == middle else (" ", " ")
        opening = cursor + before if before else ""
        drawn.append(opening + inside + cursor + after)
    return tuple(drawn)


@cache
def tile(theme: Theme, size: CellSize, shown: Look | Face, other_square: bool) -> Tile:
    """The lines of one cell, from its look or its face.

    `other_square` is true of the cells that a chessboard would have in black.
    """
    look = shown if isinstance(shown, Look) else theme.look(shown)
    lines = [" " * size.width] * size.height
    lines[(size.height - 1) // 2] = centred(look, size.width)
    if len(look.picture) == size.height:
        lines = [line.center(size.width) for line in look.picture]
    if look.has_cursor:
        return with_cursor(theme, lines, look.style, other_square)
    return tuple(painted(theme, look.style, line, other_square) for line in lines)
