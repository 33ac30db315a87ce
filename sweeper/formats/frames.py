"""Prefixes, frames and ruled lines.

A mark such as # or - may be a cell, too. It is taken off only where it cannot be one.
Where that is in doubt it stays, and `sense.py` refuses the reading.
"""

import re
from itertools import pairwise

from sweeper.formats.kata import spaces_are_cells
from sweeper.formats.symbols import Symbols
from sweeper.formats.text import FIELD, Line, Lines
from sweeper.formats.tokens import are_apart

MARKS = r"\-=_~+#:^<>%/\\!\u2500-\u257f"  # not the * and the dot, which kata has
RULE = re.compile(rf"[ |]*[{MARKS}][ |{MARKS}]*")
CORNERED_RULE = re.compile(r" *\+[-=]+\+ *")
EDGE = re.compile(rf" *(>(?: ?>){{0,9}}|//|\|\||[{MARKS}])")
BETWEEN_BARS = re.compile(r" *\|.*\||\|.*\| +")
NOT_A_SEPARATOR = re.compile("[^ |]")
QUOTE_MARKS = ">%/"  # These are seldom cells.
WALL = re.compile("[1-8F!*]+")  # Only these lie between hidden cells and zeros.


def without_edge(lines: Lines, given: Symbols) -> Lines:
    """The lines without a mark that begins them all, as a quote's or a frame's does."""
    edges = [EDGE.match(line.text) for line in lines if line.text.strip()]
    edge = min((found[1] if found else "" for found in edges), default="")
    if not edge or edge in given:
        return lines
    inner = inside(lines, edge.replace("||", "|"))  # The inner bar is a table's own.
    rows = [line.text for line in inner if line.text.strip(edge + " ")]
    is_walled = WALL.fullmatch("".join(row[0] for row in rows))
    is_a_cell = edge in "\n".join(rows) or (is_walled and edge[0] not in QUOTE_MARKS)
    return lines if is_a_cell or not rows else inner


def without_bars(lines: Lines) -> Lines:
    """The lines without outer bars, unless those divide off a column of blank cells."""
    inner = inside(lines, "|")
    is_closed = all(BETWEEN_BARS.fullmatch(text) for _, text in lines if text.strip())
    return inner if is_closed or all("|" not in text for _, text in inner) else lines


def inside(lines: Lines, edge: str) -> Lines:
    """The lines without an edge that begins them all, or ends them all, or both."""
    rows = [row for line in lines if (row := line.text.strip())]
    is_left = all(row.startswith(edge) for row in rows)
    is_right = all(row.endswith(edge) for row in rows)
    if is_left:
        lines = [Line(number, text.partition(edge)[2]) for number, text in lines]
    if is_right:
        lines = [
            Line(number, text.rpartition(edge)[0]) for number, text in lines if text
        ]
    texts = [text for _, text in lines if text and not RULE.fullmatch(text)]
    if not is_left or not all(text.startswith(" ") for text in texts):
        return lines
    if not is_right:  # The space after a prefix is no cell.
        return [Line(number, text[1:]) for number, text in lines]
    is_spaced_from_edge = not any(text[1::2].strip() for text in texts)
    is_padded = all(text.endswith(" ") for text in texts) and not is_spaced_from_edge
    if is_padded and not spaces_are_cells(lines):
        return [Line(number, text[1:-1]) for number, text in lines]
    return lines


def without_rules(lines: Lines, given: Symbols) -> Lines:
    """The lines without those that are only ruled."""
    filled = [line for line in lines if line.text.strip()]
    rows = [line for line in filled if not RULE.fullmatch(line.text)]
    if not rows:
        return lines
    tokens_in = FIELD.findall if are_apart(rows, given) else NOT_A_SEPARATOR.findall
    cells = set(given).union(*[tokens_in(row.text) for row in rows])
    widest = max(len(row.characters) for row in rows)
    narrow = [line for line in filled if len(line.characters) <= widest]
    for one, other in [*pairwise(narrow), *pairwise(narrow[::-1])]:
        is_as_long = len(other.characters) == len(one.characters)
        if is_as_long and WALL.fullmatch(one.characters):
            cells.update(tokens_in(other.text))  # Beyond a wall, a row may be hidden.
    rules = [
        line
        for line in filled
        if (RULE.fullmatch(line.text) and cells.isdisjoint(tokens_in(line.text)))
        or (CORNERED_RULE.fullmatch(line.text) and "|" in rows[0].text)
    ]
    top = lines.index(filled[0]) if filled[0] in rules else 0
    bottom = lines.index(filled[-1]) if filled[-1] in rules else None
    return [line for line in lines[top:bottom] if line not in rules]
