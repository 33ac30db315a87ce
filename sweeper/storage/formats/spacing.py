"""The rows of a pasted position, if its spaces are taken for cells.

Editors strip spaces from the ends of lines, and forums add them at the start.
So the margins are cut off first, and put back only where they could be zeros.
"""

import math
import re
from typing import NamedTuple

from minesweeper import MAX_SIDE
from sweeper.storage.formats.board import CLUES
from sweeper.storage.formats.symbols import SPACE
from sweeper.storage.formats.text import Line

FIELD_SEPARATOR = re.compile(r"[\t,;|]")


class SpacedRows(NamedTuple):
    """The smallest box that holds every symbol, and the blank cells on each side."""

    box: list[str]
    left: int
    right: int
    above: int
    below: int

    @property
    def has_inner_space(self) -> bool:
        return any(SPACE in row for row in self.box)

    def with_possible_zeros(self) -> "SpacedRows":
        """Without the margins that a hidden cell or a flag would touch."""
        left_edge = "".join(row[0] for row in self.box)
        right_edge = "".join(row[-1] for row in self.box)
        return self._replace(
            left=self.left if is_open(left_edge) else 0,
            right=self.right if is_open(right_edge) else 0,
            above=self.above if is_open(self.box[0]) else 0,
            below=self.below if is_open(self.box[-1]) else 0,
        )

    def rows(self) -> list[str]:
        rows = [SPACE * self.left + row + SPACE * self.right for row in self.box]
        blank_row = SPACE * len(rows[0])
        return [blank_row] * self.above + rows + [blank_row] * self.below


def is_open(cells: str) -> bool:
    return set(cells) <= set(CLUES + SPACE)


def spaced_rows(lines: list[Line]) -> SpacedRows | None:
    """The rows with a space for each blank cell, if they could be a board."""
    if len(lines) > MAX_SIDE:
        return None
    texts = one_column_a_cell([line.text for line in lines])
    longest = max(map(len, texts))
    if longest > MAX_SIDE:
        return None
    filled = [at for at, text in enumerate(texts) if text.strip(SPACE)]
    top = filled[0]
    bottom = filled[-1] + 1
    left = min(len(texts[at]) - len(texts[at].lstrip(SPACE)) for at in filled)
    right = max(len(text.rstrip(SPACE)) for text in texts)
    box = [text.ljust(right)[left:right] for text in texts[top:bottom]]
    spaced = SpacedRows(box, left, longest - right, top, len(texts) - bottom)
    if not any(SPACE in text for text in texts) and not spaced.has_inner_space:
        return spaced._replace(above=0, below=0)  # Empty lines alone prove nothing.
    return spaced


def one_column_a_cell(texts: list[str]) -> list[str]:
    """The lines without their separators, but with their blank cells."""
    if any(FIELD_SEPARATOR.search(text.strip(" \t")) for text in texts):
        return [join_fields(text) for text in without_frame(texts)]
    texts = [re.sub('[\t"]', "", text) for text in texts]  # mere margins, here
    columns = {found.start() for text in texts for found in re.finditer("[^ ]", text)}
    first = min(columns)
    pitch = math.gcd(*[column - first for column in columns]) or 1
    return [text[first % pitch :: pitch] for text in texts]


def without_frame(texts: list[str]) -> list[str]:
    """The lines of a table without the bar at each end, if they all have one."""
    trimmed = [text.rstrip(" \t") for text in texts]
    if all(text[0] == text[-1] == "|" for text in trimmed if text):
        return [text[1:-1] for text in trimmed]
    return texts


def join_fields(text: str) -> str:
    """A line such as 1,,2 or 1| |2 as a symbol for each field."""
    if not text:
        return ""
    fields = FIELD_SEPARATOR.split(text)
    return "".join(field.replace('"', "").strip(SPACE) or SPACE for field in fields)
