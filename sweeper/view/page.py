"""A window of text in place of the board, such as the menu or the help."""

from sweeper.view.footer import draw_keys
from sweeper.view.frame import Frame, in_sight
from sweeper.view.text import Span, plain, wrapped

BORDER_COLUMNS = 4
BORDER_LINES = 3  # the title, the bottom border and the keys


def page_room(frame: Frame) -> int:
    """How many lines of a page are in sight at once."""
    return max(frame.height - BORDER_LINES, 1)


def page_lines(texts: list[str], frame: Frame) -> list[Span]:
    """Paragraphs wrapped to fit a page, a span a line."""
    width = max(frame.width - BORDER_COLUMNS, 1)
    lines = []
    for text in texts:
        lines += [Span(plain(line)) for line in wrapped(text, width)] or [Span("")]
    return lines


def draw_page(
    frame: Frame, title: str, lines: list[Span], at: int, keys: list[Span]
) -> None:
    """Line `at` is kept in sight. If no line is chosen, it is the top one."""
    widest = max(len(title), *(len(line.text) for line in lines))
    width = min(widest + BORDER_COLUMNS, frame.width)
    has_choice = any(line.style == "chosen" for line in lines)
    shown = in_sight(0 if has_choice else at, at, page_room(frame), len(lines))
    x = (frame.width - width + 1) // 2
    top = (page_room(frame) - len(shown)) // 3
    frame.bar(x, top, width, [Span(f" {title}", "label")])
    for y, line in enumerate(lines[shown.start : shown.stop], top + 1):
        text = f" {line.text}".ljust(width - 2)
        frame.bar(x, y, width, [Span(text, line.style or "frame", line.key)])
    bottom = top + 1 + len(shown)
    more = [Span(" v more ", "chosen", "pgdn")] if shown.stop < len(lines) else []
    frame.bar(x, bottom, width, [], more)
    draw_keys(frame, bottom + 1, keys)
