"""Row and column numbers.

Clues never count upwards to the end of a line: the last cell has no hidden neighbour
that the one before it lacks, so its number cannot be higher. The same holds at either
end of a column. So a whole edge that counts, up or down, is a ruler.
"""

import re

from minesweeper import InputError
from sweeper.formats import notes
from sweeper.formats.frames import RULE
from sweeper.formats.text import SEVERAL_BOARDS, Line, Lines, PastedText, without_blanks

RULER = re.compile(r"[0-9 \t,;|]+")
# An empty field may be a hidden cell, so a ruler has none, except in its corners.
EMPTY_FIELD = re.compile(r"[0-9] *[\t,;|] *[\t,;|]")
LAST_DIGITS = "0123456789" * 26  # A wide board's numbers are often written downwards.
LABEL = re.compile(r" *(?:\| *)?([0-9]{1,3})(?:[:),;\t] ?| |(?=\|)|$)")
LAST_NUMBER = r"(?:[,;\t] ?| |(?<=\|)|^)([0-9]{1,3}) *"
RIGHT_LABEL = re.compile(LAST_NUMBER + "$")
FRAMED_LABEL = re.compile(LAST_NUMBER + r"(?:\| *)?$")
HIGHEST_CLUE_IN_A_RUN = 4  # on an edge, beside another open cell
SHORTEST_SURE_RUN = 3  # Two clues that count may be a slip.


def take_off(page: PastedText) -> PastedText:
    """Take off the row and column numbers, and keep the width that they give."""
    if all(set(line.characters).issubset("01") for line in page.lines):
        return page  # These are a layout's two symbols.
    rulers = column_rulers(page.lines)
    page = under_ruler(page, rulers) if rulers else without_labels(page)
    return without_right_labels(page)


def column_rulers(lines: Lines) -> Lines:
    """The lines that number the columns."""
    filled = without_blanks(lines)
    has_empty_tab = any("\t\t" in line.text for line in lines)
    empty_ends = (",", ";", "\t") if has_empty_tab else (",", ";")
    rulers = []
    for at, line in enumerate(filled):
        if not columns_counted(line) or is_a_lone_label(at, filled):
            continue
        # A hidden cell at its end lets a row count up. Row numbers show a corner.
        others = [one for one in lines if one.text.strip(" ") and one.text != line.text]
        if not line.text.endswith(empty_ends) or counts(labels_of(others)):
            rulers.append(line)
    return rulers


def is_a_lone_label(at: int, lines: Lines) -> bool:
    """Whether a line such as 12 is the number of a row of blank cells."""
    own = lines[at].text.strip(" \t,;|")
    if not own.isdigit() or own.startswith("0"):
        return False
    beside = [LABEL.match(line.text) for line in lines[max(at - 1, 0) : at + 2]]
    return any(label and abs(int(label[1]) - int(own)) == 1 for label in beside)


def under_ruler(page: PastedText, rulers: Lines) -> PastedText:
    """The rows that a ruler numbers. It may stand above them, below them, or both."""
    top = rulers[0]
    width = page.width or columns_counted(top)
    filled = without_blanks(page.lines)
    if rulers[-1] == filled[-1]:
        above = page.lines[: page.lines.index(rulers.pop())]
        page = page.keeping(above, notes.RULER)._replace(width=width)
    if len(rulers) > 1:
        raise InputError(SEVERAL_BOARDS)
    below = [line for line in page.lines if line.number > top.number]
    under = page.keeping(below, notes.RULER)._replace(width=width)
    rows = [line for line in without_blanks(below) if not RULE.fullmatch(line.text)]
    if counts(labels_of(rows)):
        bare = after_labels(rows, top.text.index(top.characters[0]))
        under = under.keeping(bare, "a rule or a gap")
        return under.noting(notes.ROW_NUMBERS, part="the first column")
    # With no row numbers, a ruler above the rows must be the very first line.
    return under if rulers == filled[:1] else page


def columns_counted(line: Line) -> int:
    """How many columns a line numbers, or 0 if it is no ruler."""
    if not RULER.fullmatch(line.text) or EMPTY_FIELD.search(line.text):
        return 0
    numbers = [int(number) for number in re.findall("[0-9]{1,3}", line.text)]
    counts_upwards = counts(numbers) and numbers[0] < numbers[1]
    if counts_upwards:
        return len(numbers)
    digits = line.characters
    counts_from_0_or_1 = LAST_DIGITS.find(digits) in (0, 1)
    return len(digits) if len(digits) > 1 and counts_from_0_or_1 else 0


def is_a_run(numbers: list[int]) -> bool:
    """Whether two or more numbers go up by one at each step, or down by one."""
    if len(numbers) < 2:
        return False
    upwards = list(range(min(numbers), min(numbers) + len(numbers)))
    return numbers in (upwards, upwards[::-1])


def counts(numbers: list[int]) -> bool:
    """Whether numbers count up from 0 or 1, or down to it."""
    return is_a_run(numbers) and min(numbers) <= 1


def labels_of(rows: Lines) -> list[int]:
    """The number that begins each row, or [] if some row has none."""
    labels = [LABEL.match(row.text) for row in rows]
    return [int(label[1]) for label in labels if label] if all(labels) else []


def may_be_clues(labels: list[int], page: PastedText) -> bool:
    """Whether numbers that count are only a part of a column of a table."""
    has_empty_row = any(
        line.text.strip(" ") and not line.characters for line in page.lines
    )
    return has_empty_row and max(labels) <= HIGHEST_CLUE_IN_A_RUN


def without_labels(page: PastedText) -> PastedText:
    """Take off the numbers that begin the rows, if there are any."""
    rows = without_blanks(page.lines)
    labels = labels_of(rows)
    if not is_a_run(labels) or may_be_clues(labels, page):
        return page
    if counts(labels):
        page = page.keeping(after_labels(rows), notes.GAP)
        return page.noting(notes.ROW_NUMBERS, part="the first column")
    if len(labels) >= SHORTEST_SURE_RUN:
        raise InputError(
            f"The first column counts from {labels[0]} to {labels[-1]}, as row numbers "
            "of a part of a board would. Give the whole board, or its cells alone."
        )
    return page


def after_labels(rows: Lines, first_column: int = 0) -> Lines:
    """Cut the row number off each row, with any spaces before `first_column`."""
    bare = []
    for number, text in rows:
        label = LABEL.match(text)
        start = label.end() if label else 0
        if text[start:first_column].isspace():
            start = first_column
        bare.append(Line(number, text[start:] or " "))
    return bare


def without_right_labels(page: PastedText) -> PastedText:
    """Take off the numbers that end the rows, if there are any."""
    rows = without_blanks(page.lines)
    labels = []
    for row in rows:
        label = right_label(row.text)
        if not label:
            return page
        labels.append(label)
    numbers = [int(label[1]) for label in labels]
    if not counts(numbers) or may_be_clues(numbers, page):
        return page
    is_numbered = page.width or page.has_note(notes.ROW_NUMBERS)
    if len(numbers) < SHORTEST_SURE_RUN and not is_numbered:
        return page
    margin = min(label.start() for label in labels)
    bare = []
    for (number, text), label in zip(rows, labels, strict=True):
        # Short numbers may be padded, to line up with long ones.
        end = margin if text[margin : label.start()] in (" ", "  ") else label.start()
        bare.append(Line(number, text[:end] or " "))
    page = page.keeping(bare, notes.GAP)
    return page.noting(notes.ROW_NUMBERS, part="the last column")


def right_label(text: str) -> re.Match[str] | None:
    """The number that ends a row. A bar after it must be a frame, and not a field."""
    is_framed = text.lstrip(" ").startswith("|") or text.count("|") == 1
    pattern = FRAMED_LABEL if is_framed else RIGHT_LABEL
    return pattern.search(text)
