"""Text with styles in it, and how it is wrapped."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Span(NamedTuple):
    """A piece of text in one style, which may stand for a key when it is clicked."""

    text: str
    style: str = ""  # a name in theme.py
    key: str = ""  # what a click on it presses


Text = str | Sequence[Span]


def spans_of(text: Text) -> list[Span]:
    return [Span(text)] if isinstance(text, str) else list(text)


def plain(text: Text) -> str:
    """The text without its styles."""
    return "".join(span.text for span in spans_of(text))


def length(spans: Iterable[Span]) -> int:
    return sum(len(span.text) for span in spans)


def sliced(text: Text, start: int, stop: int) -> list[Span]:
    """The characters from `start` up to `stop`, each with its style."""
    spans = []
    offset = 0
    for span in spans_of(text):
        part = span.text[max(start - offset, 0) : max(stop - offset, 0)]
        if part:
            spans.append(span._replace(text=part))
        offset += len(span.text)
    return spans


def wrapped(text: Text, width: int) -> list[list[Span]]:
    """The lines that text takes at this width."""
    whole = plain(text)
    lines = []
    end = 0
    for line in textwrap.wrap(whole, width, break_on_hyphens=False):
        start = whole.index(line, end)
        end = start + len(line)
        lines.append(sliced(text, start, end))
    return lines
