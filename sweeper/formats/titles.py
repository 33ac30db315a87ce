"""The lines of words above and below a board."""

import re
from collections import Counter

from sweeper.formats import letters, notes
from sweeper.formats.board import CLUES
from sweeper.formats.symbols import LONG_CELL, MISSING_VALUE, MOST_SYMBOLS, Symbols
from sweeper.formats.text import FIELD, Line, Lines, PastedText, symbols_in
from sweeper.formats.tokens import DELIMITER, STRANGE_LETTER

PREFIX = re.compile(r"^ *(?:>[> ]*|(?://|%|#)(?: |$))")
FLAGS = "F!*"  # A board may have its only one in the row that has a slip.
SHORTEST_ROW_AMONG_WORDS = 3


def take_off(page: PastedText, given: Symbols) -> PastedText:
    """Take off the title above a board, and the remarks below it."""
    bare = without_prefix(page.lines)
    words = lines_of_words(bare, given)
    start = count_leading(bare, words)
    end = len(bare) - count_leading(bare[start:][::-1], words)
    title = page.lines[:start]
    remarks = page.lines[end:]
    page = without_words(page, title, notes.TITLE)
    return without_words(page, remarks, notes.REMARK)


def without_words(page: PastedText, taken: Lines, role: str) -> PastedText:
    """Take off some lines as `role`, but any of mere letters as a ruler."""
    lettered = {line for line in taken if letters.is_lettered(line)}
    page = page.without(set(taken) - lettered, role)
    return page.without(lettered, notes.LETTERS)


def without_prefix(lines: Lines) -> Lines:
    """The lines without the marks of a quote or a comment, if they all have one."""
    if not all(PREFIX.match(line.text) for line in lines if line.text.strip()):
        return lines
    return [Line(number, PREFIX.sub("", text)) for number, text in lines]


def count_leading(lines: Lines, words: set[Line]) -> int:
    """How many lines there are up to the last line of words before any row."""
    count = 0
    for at, line in enumerate(lines):
        if line in words:
            count = at + 1
        elif line.characters.strip(">"):
            break
    return count


def lines_of_words(lines: Lines, given: Symbols) -> set[Line]:
    """The lines that hold words, and cannot be rows."""
    simple = [
        line
        for line in lines
        if len(line.symbols) <= MOST_SYMBOLS and not letters.is_the_alphabet(line)
    ]
    lines_with = Counter(symbol for line in simple for symbol in line.symbols)
    usual = {symbol for symbol in lines_with if lines_with[symbol] > 1}.union(given)
    # One strange letter is a slip in a row. It takes two to make a word.
    words = {line for line in lines if len(strange_letters(line) - usual) > 1}
    words -= rows_of_words(words, given)
    rows = [line for line in lines if line not in words]
    symbols = symbols_in(rows)
    widths = {len(row.characters) for row in rows}
    shapes = {shape_of(row) for row in rows}
    return {
        line
        for line in words
        if not holds_a_row(line, symbols, widths)
        and not is_mostly_cells(line, symbols, widths)
        and not (shape_of(line) in shapes and has_a_bad_field(line, symbols))
    }


def strange_letters(line: Line) -> set[str]:
    """The letters of a line that are seldom cells."""
    text = MISSING_VALUE.sub("", LONG_CELL.sub("", line.text))
    return set(STRANGE_LETTER.findall(text))


def rows_of_words(lines: set[Line], given: Symbols) -> set[Line]:
    """The lines whose words are all cells, as in True,False,False."""
    fields = {line: FIELD.findall(line.text) for line in lines}
    words = {line: [one for one in fields[line] if len(one) > 1] for line in lines}
    counts = Counter(word for line in lines for word in words[line])
    cells = {word for word in counts if counts[word] > 1}
    cells.update(given)
    rows = {line for line in lines if words[line] and cells.issuperset(words[line])}
    repeats = any(len(set(words[row])) < len(words[row]) for row in rows)
    return rows if repeats else set()


def holds_a_row(line: Line, symbols: set[str], widths: set[int]) -> bool:
    """Whether a line could be a row like the others, with a bad cell or a comment."""
    if len(line.characters) in widths and len(line.symbols) <= MOST_SYMBOLS:
        return bool(re.search("[0-8]", line.text))
    cell_symbols = symbols.union(CLUES)
    fields = FIELD.findall(line.text)
    cells = "".join(field for field in fields if cell_symbols.issuperset(field))
    is_mixed = not symbols.isdisjoint(cells) and not symbols.issuperset(cells)
    is_as_wide = len(cells) in widths or len(cells) + 1 in widths
    return is_mixed or (is_as_wide and len(cells) >= SHORTEST_ROW_AMONG_WORDS)


def is_mostly_cells(line: Line, symbols: set[str], widths: set[int]) -> bool:
    """Whether a line is about as wide as a row, and two thirds of it are cells."""
    text = line.characters
    cells = [one for one in text if one in symbols or one in CLUES + FLAGS]
    is_about_as_wide = any(len(cells) <= width <= len(text) for width in widths)
    has_a_symbol = not symbols.isdisjoint(cells)
    return is_about_as_wide and has_a_symbol and 3 * len(cells) >= 2 * len(text)


def fields_in(line: Line) -> list[str]:
    """The fields of a line of a table, empty ones too, or else its words."""
    if DELIMITER.search(line.text):
        return [field.strip(' "') for field in DELIMITER.split(line.text)]
    return line.text.split()


def shape_of(line: Line) -> tuple[str, int]:
    """What divides a line's fields, if it is not spaces, and how many it has."""
    delimiter = DELIMITER.search(line.text)
    divider = delimiter[0] if delimiter else ""
    return divider, len(fields_in(line))


def has_a_bad_field(line: Line, symbols: set[str]) -> bool:
    """Whether a line with a word in it has more cells than a title would have."""
    fields = fields_in(line)
    if len(fields) < SHORTEST_ROW_AMONG_WORDS:
        return False
    cell_symbols = symbols.union(CLUES)
    filled = [field for field in fields if field]
    cells = [field for field in filled if cell_symbols.issuperset(field)]
    if len(cells) >= min(SHORTEST_ROW_AMONG_WORDS, len(fields) - 1):
        return True
    # In a table, a title starts with its words.
    starts_with_a_clue = filled[0] in set(CLUES)
    return starts_with_a_clue and bool(DELIMITER.search(line.text))
