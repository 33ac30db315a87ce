"""Step 1 of reading text: take off what surrounds the cells."""

import re

from minesweeper import InputError
from sweeper.english import sentences
from sweeper.formats import headers, kata, layers, lists, mine, notes, spellings, titles
from sweeper.formats.board import check_size
from sweeper.formats.symbols import Symbols
from sweeper.formats.text import (
    MOST_ROWS,
    SEVERAL_BOARDS,
    Lines,
    PastedText,
    without_blanks,
)

CODE_FENCE = re.compile(r"[ >]*```[a-z]* *")  # Forums put it above and below a board.
COUNTER = re.compile(r"(?<=\n)[ >]*Mines left: (?P<left>-?[0-9]{1,9})")
NO_BOARD = "Found no board that can be read. Give rows of cells, a game ID or a link."


def take_off(lines: Lines, mines: int | None, given: Symbols) -> PastedText:
    """Take off all but the rows. A symbol in `given` is a cell wherever it stands."""
    page = PastedText(lines, source=lines, total=mines)
    unfenced = [line for line in lines if not CODE_FENCE.fullmatch(line.text)]
    page = spellings.without_spoilers(page.keeping(unfenced, "a code fence"))
    page = mine.under_header(page) or above_counter(page)
    page = lists.as_rows(page) or titles.take_off(lists.without_brackets(page), given)
    if page.has_mine_header or page.is_typed_board:
        page = layers.take_off_all(within_limit(page), given)
    else:
        page = under_any_header(page, given)
    if page.has_mine_header:
        page = without_footer(page)
    if not without_blanks(page.lines):
        raise InputError(sentences(NO_BOARD, notes.sentence(page.notes)))
    return page


def above_counter(page: PastedText) -> PastedText:
    """The lines above the mine counter, if this is the game's own typed board."""
    text = "\n".join(line.text for line in page.lines)
    counters = list(COUNTER.finditer(text))
    if len(counters) > 1:
        raise InputError(SEVERAL_BOARDS)
    if not counters:
        return page
    counter = counters[0]
    above = text[: counter.start()]
    # The typed board has a ruler, which begins "1 2".
    if not re.search("1 2\\b", above):
        return page
    counter_line = above.count("\n")
    page = page.keeping(page.lines[: counter_line + 1], notes.REMARK)
    page = page.keeping(page.lines[:counter_line], "the mine counter")
    return page._replace(mines_left=int(counter["left"]))


def under_any_header(page: PastedText, given: Symbols) -> PastedText:
    """Take off a header of numbers, if there is one, and any quote, frame or ruler.

    The header may lie inside a quote, or outside one.
    """
    if len(page.lines) <= MOST_ROWS and (found := headers.take_off(page, given)):
        return found
    if found := kata.under_header(page):
        return layers.take_off_all(within_limit(found), given)
    page = within_limit(page)
    for _ in range(layers.MOST_LAYERS):
        inner = layers.without_frame(page, given)
        if inner.lines == page.lines:
            break
        page = inner
        if found := headers.take_off(page, given):
            return found
    headers.check_first_lines(page, given)
    return layers.take_off_all(page, given)


def within_limit(page: PastedText) -> PastedText:
    """Drop the lines past the most that a board can need, or refuse a longer board."""
    if len(page.lines) > MOST_ROWS and not page.has_mine_header:
        rows = without_blanks(page.lines)
        if rows and (not page.height or len(rows) > page.height):
            check_size(len(rows[0].characters), len(page.lines))
    return page.keeping(page.lines[:MOST_ROWS], notes.REMARK)


def without_footer(page: PastedText) -> PastedText:
    """Take off the text that may follow the last row of a .mine file."""
    footer = without_blanks(page.lines)[page.height :]
    if not footer:
        return page
    return page.keeping(page.lines[: page.lines.index(footer[0])], notes.REMARK)
