"""Step 2 of reading text: split the rows into a grid of tokens, one for each cell."""

import math
import re
from collections import Counter

from minesweeper import InputError, plural
from sweeper.formats import notes
from sweeper.formats.board import check_size
from sweeper.formats.symbols import BLANK, LONG_CELL, MISSING_VALUE, Symbols
from sweeper.formats.text import FIELD, MOST_ROWS, SEPARATORS, Lines, PastedText

Rows = list[list[str]]  # A BLANK among them may be a cell, or a mere gap.
DELIMITER = re.compile(r"[\t,;|]")
STRANGE_LETTER = re.compile(r"[^\W\d_hfmioxHFMIOX]")  # Those six often stand for cells.
LONG_NUMBER = re.compile(r"-?[0-9]{2}|-?[0-9]\.[0-9]+")
FEWEST_SPACED_FIELDS = 3  # Two may be a label and a packed row.


def split(lines: Lines, given: Symbols) -> Rows:
    """The tokens of each line."""
    texts = [line.text.replace('"', "") for line in lines]
    if is_table(lines, given):
        return [fields_of(text) for text in texts]
    if has_long_cells(lines, given):
        return [FIELD.findall(text) for text in texts]
    texts = [DELIMITER.sub("", text) for text in texts]  # mere margins, here
    columns = {found.start() for text in texts for found in re.finditer("[^ ]", text)}
    first = min(columns, default=0)
    # The pitch is how far apart the cells stand: 1 in "12?", and 2 in "1 2 ?".
    pitch = math.gcd(*[column - first for column in columns]) or 1
    # Take one character a pitch. A line too short for that still gives a blank.
    return [list(text[first % pitch :: pitch] or text[:1]) for text in texts]


def is_table(lines: Lines, given: Symbols) -> bool:
    """Whether tabs, commas, semicolons or bars divide the cells."""
    has_fields = are_apart(lines, given) or has_long_cells(lines, given)
    # Beside packed cells, a delimiter at the end of a line is only a margin.
    margins = None if has_fields else SEPARATORS
    return any(DELIMITER.search(line.text.strip(margins)) for line in lines)


def without_empty_lines(page: PastedText, given: Symbols) -> PastedText:
    """Take the empty lines out of a table, unless tabs divide its cells.

    Editors strip tabs from the ends of lines, so there an empty line may be a row.
    """
    has_tab = any("\t" in line.text for line in page.lines)
    if has_tab or not is_table(page.lines, given):
        return page
    return page.keeping([line for line in page.lines if line.text.strip()], notes.GAP)


def are_apart(lines: Lines, given: Symbols) -> bool:
    """Whether each cell stands by itself, and not packed against the next."""
    fields = {field for line in lines for field in FIELD.findall(line.text)}
    return all(
        len(one) == 1 or LONG_CELL.fullmatch(one) for one in fields - given.keys()
    )


def has_long_cells(lines: Lines, given: Symbols) -> bool:
    """Whether the cells stand apart, and some have more than one character."""
    rows = [fields for line in lines if (fields := FIELD.findall(line.text))]
    long_fields = {field for row in rows for field in row if len(field) > 1}
    if not long_fields or are_apart(lines, given):
        return bool(long_fields)
    # A word or a slip is one cell, if that gives each row as many.
    lengths = {len(row) for row in rows}
    is_even = len(rows) > 1 and len(lengths) == 1
    if not is_even or min(lengths) < FEWEST_SPACED_FIELDS:
        return False
    return all(map(may_be_one_cell, long_fields - given.keys()))


def may_be_one_cell(field: str) -> bool:
    """Whether a field is a word or a number, and so unlike cells that are packed."""
    if any(kind.fullmatch(field) for kind in (LONG_CELL, MISSING_VALUE, LONG_NUMBER)):
        return True
    return (
        field.isalpha() and len(set(field)) > 1 and bool(STRANGE_LETTER.search(field))
    )


def fields_of(text: str) -> list[str]:
    """The tokens of a line such as 1,,2 or 1| |2."""
    fields = DELIMITER.split(text.replace('"', "")) if text else []
    return [token for field in fields for token in field.split() or [BLANK]]


def check_lengths(rows: Rows, page: PastedText, cure: str = "") -> None:
    """Refuse rows of different lengths. One is blamed only if it is surely wrong.

    A `cure` means that blanks may be cells, so that the fault may lie in no row.
    """
    lengths = Counter(map(len, rows))
    if len(lengths) < 2:
        return
    commonest, _ = lengths.most_common(1)[0]
    width = page.width if page.width in lengths else commonest
    numbered = list(zip(page.lines, rows, strict=True))
    odd_line, odd_row = next((line, row) for line, row in numbered if len(row) != width)
    found = f"Line {odd_line.number} has {plural(len(odd_row), 'cell')}"
    is_alone = len(rows) > 2 and lengths[width] == len(rows) - 1
    if cure or not (is_alone or width == page.width):
        usual_line = next(line for line, row in numbered if len(row) == width)
        raise InputError(
            f"The rows differ in length. {found}, and line {usual_line.number} has "
            f"{width}. {cure or 'Make them equal, and delete any line that is no row.'}"
        )
    cure = "Fix that row."
    if odd_line in (page.lines[0], page.lines[-1]):
        cure = "Fix that line, or delete it if it is no row."
    raise InputError(f"{found}, but the board is {width} wide. {cure}")


def turned(rows: Rows) -> Rows:
    """The grid after a quarter turn, which brings its first column to the top."""
    return [list(column) for column in zip(*rows[::-1], strict=True)]


def padded(rows: Rows, page: PastedText) -> Rows:
    """Fill the rows to one width with blanks, which editors strip from line ends."""
    lengths = {len(row) for row in rows if row}
    if len(lengths) == 1 and any(row[-1:] == [BLANK] for row in rows):
        while not rows[-1]:  # Nothing was stripped, so an empty line is no row.
            rows = rows[:-1]
    width = max(page.width, *lengths, 1)
    if width > MOST_ROWS:
        check_size(width, len(rows))
    if page.width and all(set(row[page.width :]).issubset({BLANK}) for row in rows):
        width = page.width
    if page.height and all(set(row).issubset({BLANK}) for row in rows[page.height :]):
        rows = rows[: page.height]
    return [(row + [BLANK] * width)[:width] for row in rows]
