"""Step 2 of reading text: split the rows into a grid of tokens, one for each cell."""

import math
import re

from minesweeper import InputError, plural
from sweeper.formats.board import check_size
from sweeper.formats.symbols import BLANK, LONG_CELL, Symbols
from sweeper.formats.text import FIELD, MOST_ROWS, SEPARATORS, Lines, Page

Rows = list[list[str]]  # A BLANK among them may be a cell, or a mere gap.
DELIMITER = re.compile(r"[\t,;|]")


def split(lines: Lines, given: Symbols) -> Rows:
    """The tokens of each line."""
    texts = [line.text.replace('"', "") for line in lines]
    if is_table(lines, given):
        return [fields_of(text) for text in texts]
    if are_apart(lines, given) and LONG_CELL.search(" ".join(texts)):
        return [text.split() for text in texts]
    texts = [DELIMITER.sub("", text) for text in texts]  # mere margins, here
    columns = {found.start() for text in texts for found in re.finditer("[^ ]", text)}
    first = min(columns, default=0)
    pitch = math.gcd(*[column - first for column in columns]) or 1
    return [list(text[first % pitch :: pitch] or text[:1]) for text in texts]


def is_table(lines: Lines, given: Symbols) -> bool:
    """Whether tabs, commas, semicolons or bars divide the cells."""
    margins = None if are_apart(lines, given) else SEPARATORS
    return any(DELIMITER.search(line.text.strip(margins)) for line in lines)


def are_apart(lines: Lines, given: Symbols) -> bool:
    """Whether each cell stands by itself, and not packed against the next."""
    fields = {field for line in lines for field in FIELD.findall(line.text)}
    return all(
        len(one) == 1 or LONG_CELL.fullmatch(one) for one in fields - given.keys()
    )


def fields_of(text: str) -> list[str]:
    """The tokens of a line such as 1,,2 or 1| |2."""
    fields = DELIMITER.split(text) if text else []
    return [token for field in fields for token in field.split() or [BLANK]]


def without_gaps(rows: Rows, page: Page, cure: str = "") -> Rows:
    """The cells, if blanks are only gaps. A row of the wrong length is refused."""
    cells: Rows = []
    width = page.width
    for line, tokens in zip(page.lines, rows, strict=True):
        if row := [token for token in tokens if token != BLANK]:
            width = width or len(row)
            if len(row) != width:
                found = f"Line {line.number} has {plural(len(row), 'cell')}"
                raise InputError(
                    f"{found}, but the board is {width} wide. Fix that row.{cure}"
                )
            cells.append(row)
    return cells


def padded(rows: Rows, page: Page) -> Rows:
    """The cells, if blanks are cells. Editors strip them from the ends of lines."""
    lengths = {len(row) for row in rows if row}
    if len(lengths) == 1 and any(row[-1:] == [BLANK] for row in rows):
        while not rows[-1]:  # Nothing was stripped, so an empty line is no row.
            rows = rows[:-1]
    width = max(page.width, *lengths, 1)
    if width > MOST_ROWS:
        check_size(width, len(rows))
    if page.width and all(set(row[page.width :]) <= {BLANK} for row in rows):
        width = page.width
    return [(row + [BLANK] * width)[:width] for row in rows[: page.height or None]]
