"""Step 1 of reading text: take off what surrounds the cells."""

import re

from minesweeper import InputError
from sweeper.formats import frames, kata, lists, mine, rulers, titles
from sweeper.formats.board import check_size
from sweeper.formats.symbols import BLANK, Symbols
from sweeper.formats.text import MOST_ROWS, SEVERAL_BOARDS, Lines, Page, without_blanks

COUNTER = re.compile(r"(?<=\n)[ >]*Mines left: (-?[0-9]{1,9})")
MOST_LAYERS = 5  # of quotes, frames and rulers, one inside another


def take_off(lines: Lines, mines: int | None, given: Symbols) -> Page:
    """The rows alone. The symbols that are `given` are cells wherever they stand."""
    page = mine.under_header(lines, mines) or above_counter(lines)
    lines = lists.as_rows(page.lines)
    lines = lines or titles.take_off(lists.without_brackets(page.lines), given)
    page = page._replace(lines=lines)
    if page.mines is None and without_blanks(page.lines):
        page = kata.under_header(page.lines) or page
    if len(page.lines) > MOST_ROWS and not page.height:
        check_size(len(page.lines[0].characters), len(page.lines))
    lines = page.lines[:MOST_ROWS]
    for _ in range(MOST_LAYERS):
        before = lines
        lines = frames.without_rules(frames.without_edge(lines, given), given)
        if given.get(BLANK, "0") == "0":  # Among hidden blanks, "  12 " may be a row.
            lines, width = rulers.take_off(lines)
            page = page._replace(width=page.width or width)
        if lines == before:
            break
    if page.height and page.mines is not None:  # Text after a .mine's rows is ignored.
        extra = without_blanks(lines)[page.height :]
        lines = lines[: lines.index(extra[0])] if extra else lines
    lines = frames.without_bars(lines)
    if not without_blanks(lines):
        raise InputError(
            "The file has no board. Give rows of cells, a game ID or a link."
        )
    return page._replace(lines=lines)


def above_counter(lines: Lines) -> Page:
    """The lines above the mine counter, if this is the game's own typed board."""
    above, *below = COUNTER.split("\n".join(line.text for line in lines))
    if len(below) > 2:  # Each counter gives its number and the text after it.
        raise InputError(SEVERAL_BOARDS)
    if below and re.search("1 2\\b", above):
        return Page(
            lines[: above.count("\n")], mines=int(below[0]), is_typed_board=True
        )
    return Page(lines)
