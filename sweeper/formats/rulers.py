"""Row and column numbers.

Clues never count upwards to the end of a line: the last cell has no hidden neighbour
that the one before it lacks, so its number cannot be higher. What counts up is a ruler.
"""

import re

from minesweeper import InputError
from sweeper.formats.frames import RULE
from sweeper.formats.text import SEVERAL_BOARDS, Line, Lines, without_blanks

RULER = re.compile(r"[0-9 \t,;|]+")
# An empty field may be a hidden cell, so a ruler has none, except in its corner.
EMPTY_FIELD = re.compile(r"[0-9] *[\t,;|] *[\t,;|]|[,;]$")
LAST_DIGITS = "0123456789" * 26  # A wide board's numbers are often written downwards.
LABEL = re.compile(r" *(?:\| *)?([0-9]{1,3})(?:[:),;\t] ?| |(?=\|)|$)")


def take_off(lines: Lines) -> tuple[Lines, int]:
    """The lines without their rulers, and the width that a ruler gave."""
    filled = without_blanks(lines)
    rulers = []
    for at, line in enumerate(filled):
        is_a_label = line.characters in map(str, (at - 1, at, at + 1))  # of blank cells
        if columns_counted(line) and not is_a_label:
            rulers.append(line)
    if not rulers:
        return without_labels(filled) or lines, 0
    top = rulers[0]
    if rulers[-1] == filled[-1]:  # It is repeated under the board, or only there.
        lines = lines[: lines.index(rulers.pop())]
    if len(rulers) > 1:
        raise InputError(SEVERAL_BOARDS)
    below = [line for line in lines if line.number > top.number]
    rows = [line for line in without_blanks(below) if not RULE.fullmatch(line.text)]
    bare = without_labels(rows, top.text.index(top.characters[0]))
    return bare or (below if rulers == filled[:1] else lines), columns_counted(top)


def columns_counted(line: Line) -> int:
    """How many columns a line numbers, or 0 if it is no ruler."""
    if not RULER.fullmatch(line.text) or EMPTY_FIELD.search(line.text):
        return 0
    if counts_up(numbers := re.findall("[0-9]{1,3}", line.text)):
        return len(numbers)
    digits = line.characters
    return len(digits) if len(digits) > 1 and LAST_DIGITS.find(digits) in (0, 1) else 0


def counts_up(numbers: list[str]) -> bool:
    """Whether two or more numbers count from 0 or from 1."""
    firsts = {int(number) - at for at, number in enumerate(numbers)}
    return len(numbers) > 1 and firsts in ({0}, {1})


def without_labels(rows: Lines, first_column: int = 0) -> Lines:
    """The rows from their first column on, or [] if they are not numbered."""
    labels = []
    bare = []
    for number, text in rows:
        label = LABEL.match(text)
        if not label:
            return []
        start = label.end()
        if text[start:first_column].isspace():
            start = first_column
        labels.append(label[1])
        bare.append(Line(number, text[start:] or " "))
    return bare if counts_up(labels) else []
