"""The message and the keys. Both have one place, under whatever else is on show."""

from sweeper.screen.canvas import Canvas
from sweeper.screen.keys import key_name
from sweeper.screen.text import Span, Text, length, plain, wrapped

WIDEST = 100  # columns of a message; a longer line is hard to read
SLACK = 8  # columns, about one word
WAYS_OUT = ("escape", "m", "?", "q")
READ_ALL = Span("read all", key="e")


def draw_footer(
    canvas: Canvas, room: range, message: list[Text], keys: list[Span]
) -> None:
    """Each key is a span with its label. They keep to the last line, and never jump."""
    width = min(canvas.width - 1, WIDEST)
    lines = [line for text in message for line in balanced(text, width)]
    if len(lines) >= len(room):
        keys = [READ_ALL, *keys]
    for y, line in zip(room[:-1], lines, strict=False):
        canvas.centre(y, *line)
    while len(keys) > 1 and length(key_line(keys)) > canvas.width:
        # First go those before the ways out, and then the ways out, in their order.
        at = max(sum(key.key not in WAYS_OUT for key in keys) - 1, 0)
        keys = keys[:at] + keys[at + 1 :]
    canvas.centre(room[-1], *key_line(keys))


def balanced(text: Text, width: int) -> list[list[Span]]:
    """Lines of about one length, so that no word is left alone on the last."""
    lines = wrapped(text, width)
    even = wrapped(text, min(len(plain(text)) // max(len(lines), 1) + SLACK, width))
    return even if len(even) == len(lines) else lines


def key_line(keys: list[Span]) -> list[Span]:
    spans = []
    for label, _, key in keys:
        spans += [
            Span("   "),
            Span(key_name(key), "bold", key),
            Span(f" {label}", "faint", key),
        ]
    return spans[1:]
