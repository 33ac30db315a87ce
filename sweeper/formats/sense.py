"""Step 4 of reading text: check that the reading makes sense, or else refuse it."""

import re
import textwrap
from collections import Counter
from itertools import pairwise

from minesweeper import InputError, Level, plural
from sweeper.formats.board import CLUES
from sweeper.formats.symbols import (
    BLANK,
    EXAMPLE,
    LONG_CELL,
    MOST_SYMBOLS,
    Symbols,
    symbol_name,
)
from sweeper.formats.text import FIELD, Line, PastedText
from sweeper.formats.tokens import STRANGE_LETTER, Rows, is_table
from sweeper.formats.zeros import is_open_question, symbols_of

BAD_NUMBER = re.compile(r"(?!-[0-9]$).*\d")  # -1 is a symbol, but 9 or 1? is a slip.
NEVER_DECORATION = {".": "0", "_": "0", BLANK: "0", "F": "F"}
USUAL_SYMBOLS = {*"?.xX#-_*!FfHh", "-1", "-2"}
MOST_NAMED = 8  # symbols in one message
IF_A_LAYOUT = "If it is a layout, name its mine, as in --symbols mine=X."


def refusal(cause: str, rows: Rows) -> InputError:
    """An error that shows how the text was split, and what is read."""
    filled = [row for row in rows[:3] if row]
    shown = [textwrap.shorten(repr(row), 60) for row in filled[:2]]
    return InputError(
        f"{cause} The first rows were split as {' and '.join(shown)}. "
        "Give the cells alone, a row on each line, such as 11?? and ?2??, "
        f"or name the symbols, as in {EXAMPLE}"
    )


def no_layout(rows: Rows) -> InputError:
    """The error for rows that are to be played, but whose mines cannot be told."""
    return InputError(
        "This does not say where every mine is. Beside its numbers, it has "
        f"{names_of(symbols_of(rows))}. A layout has two symbols, or else one among "
        f"numbers that count it. {IF_A_LAYOUT} If it is a position, try analyse on it."
    )


def names_of(symbols: set[str]) -> str:
    """Some symbols, as a message lists them."""
    return ", ".join(map(symbol_name, sorted(symbols)[:MOST_NAMED]))


def stray(symbols: set[str], rows: Rows, page: PastedText) -> InputError:
    """The error for symbols that cannot all have a meaning.

    It gives a place only where one line, or one cell, is the odd one out.
    """
    suspects = (symbols - USUAL_SYMBOLS) or symbols
    places = [
        (line, token)
        for line, row in zip(page.lines, rows, strict=True)
        for token in row
        if token in suspects
    ]
    counts = Counter(token for _, token in places)
    if len(suspects) > 1 and len({line for line, _ in places}) > 1:
        places = [(line, token) for line, token in places if counts[token] == 1]
    if len({line for line, _ in places}) != 1 and len(suspects) > 1:
        names = names_of(symbols)
        return refusal(
            f"What each of these symbols means cannot be told: {names}.", rows
        )
    line, symbol = places[0]
    place = f"Line {line.number}, column {column_of(symbol, line, page)}"
    problem = "which is no number from 0 to 8, and whose meaning cannot be told."
    return refusal(f"{place} has the symbol {symbol_name(symbol)}, {problem}", rows)


def column_of(symbol: str, line: Line, page: PastedText) -> int:
    """Where a symbol stands in the line as it came, with its prefix and its label."""
    whole = page.source[line.number - 1].text
    start = max(whole.rfind(line.text), 0)
    return max(whole.find(symbol, start), start) + 1


def words_in_one_row(rows: Rows, unnamed: set[str]) -> set[str]:
    """The strange tokens of the first row that has too many to be a slip or a flag."""
    rows_with = Counter(token for row in rows for token in set(row))
    strange = {token for token in unnamed if STRANGE_LETTER.search(token)}
    for row in rows:
        own = {token for token in strange.intersection(row) if rows_with[token] == 1}
        if len(own) >= MOST_SYMBOLS:
            return own
    return set()


def is_a_row_number(token: str, page: PastedText) -> bool:
    """Whether a token begins a line, and the number before it begins one beside it."""
    if not re.fullmatch("[0-9]{1,3}", token):
        return False
    firsts = [FIELD.findall(line.text)[:1] for line in page.lines]
    pair = {token, str(int(token) - 1)}
    return any({*one, *other} == pair for one, other in pairwise(firsts))


def check_tokens(
    rows: Rows, page: PastedText, counts: Counter[str], given: Symbols
) -> None:
    """Refuse tokens that can be no position, whatever each one means."""
    unnamed = symbols_of(rows) - given.keys() - {BLANK}
    if words := words_in_one_row(rows, unnamed):
        raise stray(words, rows, page)
    for symbol in sorted(unnamed):
        if is_a_row_number(symbol, page):
            problem = "The rows seem to be numbered, but the numbers do not count"
            raise refusal(f"{problem} through every line.", rows)
        is_a_word = len(symbol) > 1 and not LONG_CELL.fullmatch(symbol)
        if BAD_NUMBER.match(symbol) or (is_a_word and counts[symbol] == 1):
            raise stray({symbol}, rows, page)
    has_no_clue = counts.keys().isdisjoint(CLUES) and not given and not page.height
    if len(unnamed) > MOST_SYMBOLS or (has_no_clue and len(unnamed) > 2):
        raise stray(unnamed, rows, page)
    if unnamed and has_no_clue:
        raise refusal(f"This has no number, so it is no position. {IF_A_LAYOUT}", rows)
    has_empty_field = BLANK in counts and is_table(page.lines, given)
    if not (given or unnamed or has_empty_field or page.has_mine_header):
        raise refusal(
            "This is all numbers, so its format is unclear. If spaces are hidden "
            "cells, add --symbols hidden=space. If 1 is a mine, add --symbols mine=1.",
            rows,
        )


def there_are(count: int) -> str:
    """Give a count in a message, as "there is 1" or "there are 2"."""
    return "there is 1" if count == 1 else f"there are {count}"


def check_size(rows: Rows, page: PastedText, mines: int) -> None:
    """Refuse a board that cannot be played, or is not what a header or a ruler said."""
    width = len(rows[0]) if rows else 0
    height = len(rows)
    source = "header" if page.height else "ruler"
    if page.height not in (0, height):
        said = f"{plural(page.height, 'row')}, and {there_are(height)}"
    elif page.width not in (0, width):
        said = f"{plural(page.width, 'column')}, and {there_are(width)}"
    else:
        Level(width, height, mines)  # It refuses one that cannot be played.
        return
    problem = f"The rows are unlike their {source}"
    cure = f"Fix the {source} or the rows."
    if (page.width, page.height) == (height, width):
        cure = "They agree if the two sides in the header change places."
    elif height < page.height:
        problem = "Too few rows"
    raise InputError(f"{problem}: the {source} says {said}. {cure}")


def without_meaning(
    symbol: str, rows: Rows, page: PastedText, known: Symbols
) -> InputError:
    """The error for a symbol that is left over, though another may be at fault."""
    is_alone = sum(row.count(symbol) for row in rows) == 1
    if is_open_question(rows, known) and (symbol in USUAL_SYMBOLS or not is_alone):
        names = names_of(symbols_of(rows))
        problem = f"None of {names} passes as zero, so their meanings cannot be told."
        return refusal(problem, rows)
    flags = {one for one in symbols_of(rows) if known.get(one) == "F" and one != "F"}
    return stray({symbol, *flags}, rows, page)


def check_meanings(
    rows: Rows, page: PastedText, known: Symbols, given: Symbols, mines: int
) -> None:
    """Refuse a symbol with no meaning, and a guessed one that may be decoration."""
    for symbol in sorted(symbols_of(rows) - given.keys()):
        if symbol not in known:
            raise without_meaning(symbol, rows, page, known)
        # A hidden cell is trusted, and so is a symbol that has its usual meaning.
        if known[symbol] in ("H", NEVER_DECORATION.get(symbol)):
            continue
        name = symbol_name(symbol)
        if known[symbol] == "F" and sum(row.count(symbol) for row in rows) > mines:
            raise refusal(
                f"If {name} is a flag, there are more flags than mines.", rows
            )
        inner = [row for row in rows if set(row) != {symbol}]
        columns = [
            set(column) for column in zip(*inner, strict=True) if symbol in column
        ]
        if len(inner) > 1 and all(len(column) == 1 for column in columns):
            raise refusal(f"{name} only fills whole lines, so it may be no cell.", rows)
