"""Boards that are written as lists, as in Python or JSON."""

import re
from itertools import islice

from sweeper.formats.text import MOST_ROWS, Line, Lines

LIST = re.compile(r"""\[[\s>%#/]*[\["']|^[ >%#/]*\[.{1,4},.*\],? *$""", re.MULTILINE)
INNER_LIST = re.compile(r"\[([^\[\]]+)\]")
STRING = re.compile(r"""["']([^"'\n]*)["']""")
CELL_IN_BRACKETS = re.compile(r"\[([^\[\]])\]")


def as_rows(lines: Lines) -> Lines:
    """A line for each row, or [] if the text is no list."""
    text = "\n".join(line.text for line in lines)
    if not LIST.search(text) or text.count("[") != text.count("]"):
        return []
    is_flat = text.count("[") == 1 and STRING.search(text)  # Each string is a row.
    rows = []
    for row in islice((STRING if is_flat else INNER_LIST).finditer(text), MOST_ROWS):
        number = lines[text.count("\n", 0, row.start())].number
        rows.append(Line(number, re.sub(r",?\s*\n *$|[\n']", "", row[1])))
    return rows


def without_brackets(lines: Lines) -> Lines:
    """The lines without brackets round single cells, as in [1][?]."""
    return [Line(number, CELL_IN_BRACKETS.sub(r" \1 ", row)) for number, row in lines]
