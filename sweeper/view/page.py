"""A window of text in place of the board, such as the menu or the help."""

from collections.abc import Sequence

from sweeper.view.footer import draw_keys
from sweeper.view.frame import Frame, border
from sweeper.view.layout import in_sight
from sweeper.view.scene import Listing
from sweeper.view.text import Span, Text, length, paragraphs, sliced, wrapped

BORDER_COLUMNS = 4
BORDER_LINES = 3  # the title, the bottom border and the keys

Line = list[Span]


def page_room(frame: Frame) -> int:
    """How many lines of a page are in sight at once."""
    return max(frame.height - BORDER_LINES, 1)


def page_lines(texts: Sequence[Text], frame: Frame) -> list[Line]:
    """Paragraphs wrapped to fit a page."""
    width = max(frame.width - BORDER_COLUMNS, 1)
    lines = []
    for text in texts:
        lines += wrapped(text, width) or [[]]
    return lines


def draw_page(
    frame: Frame, title: str, lines: list[Line], at: int, keys: list[Span]
) -> None:
    """Line `at` is kept in sight. If no line is chosen, it is the top one."""
    widest = max(len(title), *map(length, lines))
    width = min(widest + BORDER_COLUMNS, frame.width)
    has_choice = any(span.style == "chosen" for line in lines for span in line)
    shown = in_sight(0 if has_choice else at, at, page_room(frame), len(lines))
    x = (frame.width - width + 1) // 2
    top = (page_room(frame) - len(shown)) // 3
    frame.bar(x, top, width, [Span(f" {title}", "label")])
    for y, line in enumerate(lines[shown.start : shown.stop], top + 1):
        fitted = sliced(line, 0, width - BORDER_COLUMNS + 1)
        frame.bar(x, y, width, [border(1), *map(on_page, fitted)])
    bottom = top + 1 + len(shown)
    more = [Span(" v more ", "chosen", "pgdn")] if shown.stop < len(lines) else []
    frame.bar(x, bottom, width, [], more)
    draw_keys(frame, bottom + 1, keys)


def on_page(span: Span) -> Span:
    """Text that has no colours of its own takes the page's."""
    styles = {"": "frame", "bold": "label"}
    return span._replace(style=styles.get(span.style, span.style))


def draw_listing(frame: Frame, listing: Listing, keys: list[Span]) -> None:
    styles = [line.style for line in listing.lines]
    at = styles.index("chosen") if "chosen" in styles else 0
    lines = [[line] for line in listing.lines]
    lines += page_lines(["", *paragraphs(listing.message)], frame)
    draw_page(frame, listing.title, lines, at, keys)
