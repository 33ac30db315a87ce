"""Text with styles in it, and how it is wrapped."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

NO_BREAK_SPACE = "\xa0"
CELL_NAME = re.compile(r"row (\d+), column ")


class Span(NamedTuple):
    text: str
    style: str = ""  # a name in theme.py
    key: str = ""  # what a click on it presses


Text = str | Sequence[Span]  # Either may have line breaks.


def button(label: str, key: str) -> Span:
    """Something to click in a message. It is never split between two lines."""
    return Span(NO_BREAK_SPACE.join(["", *label.split(), ""]), "chosen", key)


def spans_of(text: Text) -> list[Span]:
    return [Span(text)] if isinstance(text, str) else list(text)


def plain(text: Text) -> str:
    """The text without its styles."""
    return "".join(span.text for span in spans_of(text))


def length(spans: Iterable[Span]) -> int:
    return sum(len(span.text) for span in spans)


def joined(separator: str, *texts: Text) -> list[Span]:
    """The texts that are not empty, with the separator between each two."""
    spans: list[Span] = []
    for text in filter(plain, texts):
        if spans:
            spans.append(Span(separator))
        spans += spans_of(text)
    return spans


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


def paragraphs(text: Text) -> list[list[Span]]:
    """The text, cut at each line break."""
    parts = []
    start = 0
    for line in plain(text).split("\n"):
        parts.append(sliced(text, start, start + len(line)))
        start += len(line) + 1
    return parts


def wrapped(text: Text, width: int) -> list[list[Span]]:
    """The lines that text takes at this width. A cell's name stays on one line."""
    whole = CELL_NAME.sub(unbreakable, plain(text))
    lines = []
    end = 0
    for paragraph in whole.split("\n"):
        for line in textwrap.wrap(paragraph, width, break_on_hyphens=False):
            start = whole.index(line, end)
            end = start + len(line)
            lines.append([with_plain_spaces(span) for span in sliced(text, start, end)])
    return lines


def with_plain_spaces(span: Span) -> Span:
    return span._replace(text=span.text.replace(NO_BREAK_SPACE, " "))


def unbreakable(found: re.Match[str]) -> str:
    return NO_BREAK_SPACE.join(found[0].split(" "))
