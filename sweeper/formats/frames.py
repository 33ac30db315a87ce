"""Prefixes, frames and ruled lines.

A mark such as # or - may be a cell, too. It is taken off only where it cannot be one.
Where that is in doubt it stays, and `sense.py` refuses the reading.
"""

import re
from itertools import pairwise

from sweeper.formats import tokens, zeros
from sweeper.formats.board import CLUES
from sweeper.formats.kata import spaces_are_cells
from sweeper.formats.symbols import BLANK, Symbols
from sweeper.formats.text import FIELD, Line, Lines, PastedText, symbols_in

DASHES = r"\u2010-\u2015\u2212\u203e\xaf"
BOX_DRAWING = r"\u2500-\u257f"
MARKS = rf"\-=_~+#:^<>%/\\!{DASHES}{BOX_DRAWING}"  # not kata's * and dot
RULE = re.compile(rf"[ |]*[{MARKS}][ |{MARKS}]*")
CORNERED_RULE = re.compile(r" *\+[-=]+\+ *")
EDGE = re.compile(rf" *(>(?: ?>){{0,9}}|//|\|\||[{MARKS}])")
SECOND_CELL = re.compile(r" *\S(?P<gap>[ \t,;]+)(?P<cell>[^ \t,;])(?P=gap)")
BETWEEN_BARS = re.compile(r" *\|.*\||\|.*\| +")
NOT_A_SEPARATOR = re.compile("[^ |]")
QUOTE_MARKS = ">%/"  # These are seldom cells.
WALL = set("12345678F!*")  # Only these, and other flags, lie between hidden and zero.
SELDOM_FLAGS = set("?Hh._-")


def without_edge(page: PastedText, given: Symbols) -> PastedText:
    """Take off a mark that begins every line, as in a quote or a frame."""
    lines = page.lines
    edges = [EDGE.match(line.text) for line in lines if line.text.strip()]
    # Of ">" and ">>" this takes the shorter. A line with no mark makes it "".
    edge = min((found[1] if found else "" for found in edges), default="")
    if not edge or edge in given:
        return page
    mark = edge.replace("||", "|")  # The inner bar is a table's own.
    filled = [text for line in lines if (text := line.text.strip())]
    if not all(text.startswith(mark) for text in filled):
        return page
    inner = inside(lines, mark)
    rows = [line for line in inner if line.text.strip(edge + " ")]
    if not rows or is_a_cell(edge, rows, page):
        return page
    if all(text.endswith(mark) for text in filled):
        page = page.noting("a frame", part=f"the {mark!r} at both ends of each line")
    else:
        page = page.noting("a prefix", part=f"the {mark!r} in the first column")
    return page.keeping(inner, "a frame")


def is_a_cell(edge: str, rows: Lines, page: PastedText) -> bool:
    """Whether a mark that begins every line may be a cell.

    `rows` are the lines with that mark taken off.
    """
    if any(edge in row.text for row in rows):
        return True
    if edge[0] in QUOTE_MARKS or len(edge) > 1:
        return False
    if is_one_symbol(rows):
        return True
    wall = wall_of(rows, page)
    if {row.text[0] for row in rows}.issubset(wall):
        return True
    # The next column may also be as far from the mark as cells are from each other.
    spaced = [SECOND_CELL.match(line.text) for line in page.lines if line.characters]
    return all(found and found["cell"] in wall for found in spaced)


def wall_of(rows: Lines, page: PastedText) -> set[str]:
    """The symbols that can lie between these rows and a line of hidden cells.

    A symbol may be a flag if the rows have no more of it than there are mines, and
    no other covered cell. Then their hidden cells must lie somewhere else.
    """
    wall = set(WALL)
    symbols = symbols_in(rows)
    if page.total is None or len(symbols) > 2:
        return wall
    split = tokens.split(rows, {})
    for symbol in symbols - SELDOM_FLAGS:
        if sum(line.text.count(symbol) for line in page.lines) > page.total:
            continue
        others = symbols - {symbol}
        if not others or could_be_zero(others.pop(), split):
            wall.add(symbol)
    return wall


def could_be_zero(symbol: str, split: tokens.Rows) -> bool:
    """Whether a symbol touches only itself and clues, in rows that have no 0."""
    rows = [[token for token in row if token != BLANK] for row in split]
    rows = [row for row in rows if row]
    if len({len(row) for row in rows}) != 1 or not zeros.is_open_question(rows, {}):
        return False
    return zeros.touches_only_clues(symbol, rows)


def is_one_symbol(rows: Lines) -> bool:
    """Whether the rows hold just one symbol, though a layout needs two."""
    characters = {character for row in rows for character in row.characters}
    has_blank_cells = "*" in characters and any(" " in row.text for row in rows)
    return len(characters) == 1 and characters.isdisjoint(CLUES) and not has_blank_cells


def without_bars(lines: Lines) -> Lines:
    """The lines without outer bars, unless those divide off a column of blank cells."""
    inner = inside(lines, "|")
    is_closed = all(BETWEEN_BARS.fullmatch(text) for _, text in lines if text.strip())
    return inner if is_closed or all("|" not in text for _, text in inner) else lines


def inside(lines: Lines, edge: str) -> Lines:
    """Take the mark `edge` off the left of the lines, the right, or both.

    It is taken off a side only if every line has it there.
    """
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


def without_rules(page: PastedText, given: Symbols) -> PastedText:
    """Take off the ruled lines, such as +---+, that cannot be rows of cells."""
    lines = page.lines
    filled = [line for line in lines if line.text.strip()]
    rows = [line for line in filled if not RULE.fullmatch(line.text)]
    if not rows or rows == filled:
        return page
    token = FIELD if tokens.are_apart(rows, given) else NOT_A_SEPARATOR
    cells = set(given)
    for row in rows:
        cells.update(token.findall(row.text))
    widest = max(len(row.characters) for row in rows)
    narrow = [line for line in filled if len(line.characters) <= widest]
    wall = wall_of(rows, page)
    needs_a_symbol = is_one_symbol(rows)
    # Look at each two neighbouring lines, in both orders.
    for one, other in [*pairwise(narrow), *pairwise(narrow[::-1])]:
        is_as_long = len(other.characters) == len(one.characters)
        is_wall = one.characters and wall.issuperset(one.characters)
        if is_as_long and (is_wall or needs_a_symbol):
            cells.update(token.findall(other.text))  # It may be hidden cells or mines.
    rules = [
        line
        for line in filled
        if (RULE.fullmatch(line.text) and cells.isdisjoint(token.findall(line.text)))
        or (CORNERED_RULE.fullmatch(line.text) and "|" in rows[0].text)
    ]
    # Empty lines outside a top or bottom rule are taken off with it.
    top = lines.index(filled[0]) if filled[0] in rules else 0
    bottom = lines.index(filled[-1]) if filled[-1] in rules else None
    inner = [line for line in lines[top:bottom] if line not in rules]
    return page.keeping(inner, "a rule")
