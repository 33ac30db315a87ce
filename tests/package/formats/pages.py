"""Small texts as the steps of the reader take them."""

from sweeper.formats import notes
from sweeper.formats.text import Line, PastedText


def lines_of(text):
    return [Line(number, part) for number, part in enumerate(text.split("\n"), 1)]


def page_of(text, **known):
    lines = lines_of(text)
    return PastedText(lines, source=lines, **known)


def rows_of(text):
    return [list(row) for row in text.split("\n")]


def text_of(lines):
    return "\n".join(line.text for line in lines)


def told(page):
    """What the reader would say that it took off."""
    return "; ".join(notes.in_words(page.notes))
