"""The lines of words above and below a board."""

import re
from collections import Counter

from sweeper.formats.board import CLUES
from sweeper.formats.symbols import LONG_CELL, MOST_SYMBOLS, Symbols
from sweeper.formats.text import FIELD, Line, Lines, symbols_in

STRANGE_LETTER = re.compile(r"[^\W\d_hfmioxHFMIOX]")  # Those six often stand for cells.
SHORTEST_ROW_AMONG_WORDS = 3


def take_off(lines: Lines, given: Symbols) -> Lines:
    """All that lies between the title and the remarks at the end."""
    simple = [line for line in lines if len(line.symbols) <= MOST_SYMBOLS]
    lines_with = Counter(symbol for line in simple for symbol in line.symbols)
    usual = {symbol for symbol in lines_with if lines_with[symbol] > 1}.union(given)
    # One strange letter is a slip in a row. It takes two to make a word.
    words = {line for line in lines if len(strange_letters(line) - usual) > 1}
    rows = [line for line in lines if line not in words]
    symbols = symbols_in(rows)
    widths = {len(row.characters) for row in rows}
    words = {line for line in words if not holds_a_row(line, symbols, widths)}
    for _end in ("top", "bottom"):
        start = 0
        for at, line in enumerate(lines):
            if line in words:
                start = at + 1
            elif line.characters.strip(">"):
                break
        lines = lines[start:][::-1]
    return lines


def strange_letters(line: Line) -> set[str]:
    """The letters of a line that are seldom cells."""
    return set(STRANGE_LETTER.findall(LONG_CELL.sub("", line.text)))


def holds_a_row(line: Line, symbols: set[str], widths: set[int]) -> bool:
    """Whether a line could be a row like the others, with a bad cell or a comment."""
    if len(line.characters) in widths and len(line.symbols) <= MOST_SYMBOLS:
        return bool(re.search("[0-8]", line.text))
    cells = "".join(filter(symbols.union(CLUES).issuperset, FIELD.findall(line.text)))
    is_mixed = not symbols.isdisjoint(cells) and not symbols.issuperset(cells)
    is_as_wide = len(cells) in widths or len(cells) + 1 in widths
    return is_mixed or (is_as_wide and len(cells) >= SHORTEST_ROW_AMONG_WORDS)
