"""Boards that are written as lists, as in Python or JSON."""

import re
from itertools import islice

from sweeper.formats.text import MOST_ROWS, Line, PastedText

LIST = re.compile(r"""\[[\s>%#/]*[\["']|^[ >%#/]*\[.{1,4},.*\],? *$""", re.MULTILINE)
INNER_LIST = re.compile(r"\[([^\[\]]+)\]")
STRING = re.compile(r"""["']([^"'\n]*)["']""")
CELL_IN_BRACKETS = re.compile(r"\[([^\[\]])\]")
PUNCTUATION = "[], \t"


def as_rows(page: PastedText) -> PastedText | None:
    """Rewrite a list with a line for each row, or return None if there is no list."""
    lines = page.lines
    text = "\n".join(line.text for line in lines)
    if not LIST.search(text) or text.count("[") != text.count("]"):
        return None
    is_flat = text.count("[") == 1 and STRING.search(text)  # Each string is a row.
    row_pattern = STRING if is_flat else INNER_LIST
    rows = []
    for row in islice(row_pattern.finditer(text), MOST_ROWS):
        number = lines[text.count("\n", 0, row.start())].number
        # A row may span lines. Drop its line breaks, quotes and trailing comma.
        rows.append(Line(number, re.sub(r",?\s*\n *$|[\n']", "", row[1])))
    if not rows:
        return None
    # What is left once the rows are cut out, line for line.
    cut_out = row_pattern.sub(only_line_breaks, text)
    outside = [
        line
        for line, rest in zip(lines, cut_out.split("\n"), strict=True)
        if rest.strip(PUNCTUATION)
    ]
    if outside:
        page = page.noting("other text", outside, part="what is outside the lists in")
    return page._replace(lines=rows).noting("a row", part="each list or string")


def only_line_breaks(row: re.Match[str]) -> str:
    """The line breaks of a matched row, without the rest of its text."""
    return "\n" * row[0].count("\n")


def without_brackets(page: PastedText) -> PastedText:
    """Take off the brackets round single cells, as in [1][?]."""
    lines = [Line(at, CELL_IN_BRACKETS.sub(r" \1 ", text)) for at, text in page.lines]
    return page._replace(lines=lines)
