"""A line of letters beside a position: a ruler, or cells that were given names?

People who ask about a position often name its hidden cells A, B, C. Row numbers, a
rule or a header show that the letters are a ruler. Without those, the numbers must.
"""

import re
from itertools import pairwise

from minesweeper import FLAG, InputError, Position
from sweeper.formats import notes, zeros
from sweeper.formats.symbols import Symbols
from sweeper.formats.text import Line, PastedText, symbols_in, without_blanks

LETTER = re.compile(r"[^\W\d_]")
WORD = re.compile(r"[^\W\d_]{2}")
PREFIXES = ">%/#"


class Doubt(InputError):
    """A refusal to take a line of letters for a ruler, or for cells."""


def is_lettered(line: Line) -> bool:
    """Whether a line has letters that make no word: each alone, or as in ABC."""
    letters = LETTER.findall(line.text)
    return len(letters) > 1 and (not WORD.search(line.text) or are_in_order(letters))


def are_in_order(letters: list[str]) -> bool:
    """Whether each letter follows the one before it in the alphabet."""
    return all(ord(after) == ord(before) + 1 for before, after in pairwise(letters))


def is_the_alphabet(line: Line) -> bool:
    """Whether a line is only the start of the alphabet, as a ruler is."""
    text = line.characters.strip(PREFIXES)
    return len(text) > 1 and text[0] in "Aa" and are_in_order(list(text))


def take_off(page: PastedText, given: Symbols) -> PastedText:
    """Take off a first or last line that is the alphabet, and so is a ruler."""
    filled = without_blanks(page.lines)
    ends = {line for line in filled[:1] + filled[-1:] if is_the_alphabet(line)}
    cells = symbols_in([line for line in filled if line not in ends]).union(given)
    rulers = {line for line in ends if not line.symbols.issubset(cells)}
    return page.without(rulers, notes.LETTERS)


def check(page: PastedText, position: Position) -> None:
    """Refuse a position if letters that were taken off could be a row of its cells."""
    if page.height or page.has_note(notes.ROW_NUMBERS):
        return
    rows = tuple(row.replace(FLAG, "H") for row in position.rows)
    numbers = [line.number for line in page.lines]
    # The rows stand this many lines apart, so one more row would lie a step away.
    step = min((after - before for before, after in pairwise(numbers)), default=1)
    for line in page.taken_for(notes.LETTERS):
        if line.number == numbers[0] - step:
            check_above(line, Position(rows, position.mines))
        elif line.number == numbers[-1] + step:
            check_above(line, Position(rows[::-1], position.mines))


def check_above(line: Line, position: Position) -> None:
    """Refuse a position if the line above its first row could be cells."""
    rows, mines = position
    width = len(rows[0])
    spellings = (line.characters, line.characters.strip(PREFIXES))
    cells = next((text for text in spellings if len(text) == width), "")
    if cells and not cells.isalpha():
        raise Doubt(
            f"Line {line.number} is as wide as a row, but has letters among its cells. "
            "If they name hidden cells, write them as the other hidden cells are "
            "written. If the line is no row, delete it."
        )
    if not cells or not any(map(str.isdigit, rows[0])):
        return
    # A zero opens all that it touches, if the other zeros here have done so.
    is_flooded = zeros.touches_only_clues("0", list(map(list, rows)))
    if "0" in rows[0] and is_flooded and zeros.fits(rows, mines):
        return
    if zeros.fits(("H" * width, *rows), mines):
        raise Doubt(
            f"Line {line.number} could be a ruler, or a row of hidden cells that are "
            "named by letters. If it is a ruler, delete it. If they are cells, write "
            "them as the other hidden cells are written."
        )
