"""Small pieces of English that every part of the package needs."""

import os
import re
import sys
from collections.abc import Iterable, Sequence

from minesweeper import Cell, name


def listed(items: Sequence[str]) -> str:
    """Join items for a sentence, as in "a and b" or "a; b; and c".

    A long list uses semicolons, because the names of cells have commas in them.
    """
    if len(items) < 3:
        return " and ".join(items)
    return f"{'; '.join(items[:-1])}; and {items[-1]}"


def names(cells: Iterable[Cell]) -> str:
    """Cells in a sentence, row by row."""
    return listed([name(cell) for cell in sorted(cells)])


def sentences(*parts: str) -> str:
    """The parts that are not empty, with a space between each two."""
    return " ".join(part for part in parts if part)


def printable(text: str) -> str:
    """Text from a user or a file, with no control code left in it."""
    return "".join(symbol if symbol.isprintable() else "?" for symbol in text)


def quoted(path: str) -> str:
    """A file's name as the shell needs it. cmd.exe knows only double quotes."""
    if sys.platform != "win32":
        import shlex

        return shlex.quote(path)
    has_only_safe_characters = re.fullmatch(r"[\w.:/\\-]+", path)
    return path if has_only_safe_characters else f'"{path}"'


def python_command() -> str:
    """This Python, as the user would type it."""
    import shutil  # Late, so that the first board comes sooner.

    program = os.path.basename(sys.executable)
    return program if shutil.which(program) else quoted(sys.executable)
