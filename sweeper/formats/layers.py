"""Quotes, frames and rulers, which may lie one inside another."""

from sweeper.formats import frames, letters, rulers, spellings, tokens
from sweeper.formats.symbols import BLANK, Symbols
from sweeper.formats.text import PastedText

MOST_LAYERS = 5


def take_off_all(page: PastedText, given: Symbols) -> PastedText:
    """Take off every quote, frame and ruler, so that only the cells are left."""
    for _ in range(MOST_LAYERS):
        inner = take_off_one(page, given)
        if inner.lines == page.lines:
            break
        page = inner
    page = page.keeping(frames.without_bars(page.lines), "a frame")
    return spellings.without_decimals(tokens.without_empty_lines(page, given))


def take_off_one(page: PastedText, given: Symbols) -> PastedText:
    """Take off the outermost frame and rulers of a text."""
    page = letters.take_off(without_frame(page, given), given)
    if given.get(BLANK, "0") != "0":  # Among hidden blanks, "  12 " may be a row.
        return page
    return rulers.take_off(page)


def without_frame(page: PastedText, given: Symbols) -> PastedText:
    """Take off the outermost prefix or frame of a text, and its ruled lines."""
    return frames.without_rules(frames.without_edge(page, given), given)
