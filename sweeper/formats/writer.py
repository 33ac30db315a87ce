"""A layout in the format that a command asks for."""

from pathlib import PurePath

from minesweeper import Layout, Level
from sweeper.formats import kata, mbf, mine

WRITERS = {
    "mine": mine.write_layout,
    "mbf": mbf.write_layout,
    "kata": kata.write_layout,
}


def format_for(asked: str | None, path: str | None) -> str:
    """The format asked for, or else the one that the file's name promises."""
    is_named_mbf = PurePath(path or "").suffix.lower() == ".mbf"
    return asked or ("mbf" if is_named_mbf else "mine")


def write_layout(level: Level, layout: Layout, form: str) -> bytes:
    """The bytes of a layout's file, in the format that `form` names."""
    return WRITERS[form](level, layout)
