"""The message and the keys. Both have one place, under whatever else is on show."""

from sweeper.screen.canvas import Canvas
from sweeper.screen.keys import key_name
from sweeper.screen.text import Span, Text, length, plain, wrapped

WIDEST = 100  # columns of a message; a longer line is hard to read
SLACK = 8  # columns, about one word
# The keys that every mode has, in the order in which a narrow screen gives them up.
GENERAL_KEYS = ("pgdn", "escape", "m", "q", "?", "e")
READ_ALL = Span("read all", key="e")


def draw_footer(
    canvas: Canvas, room: range, message: list[Text], keys: list[Span]
) -> None:
    """Draw the message and the keys on the lines in `room`.

    Each key is a span with its label. The keys are always on the last line, so that
    they do not move when the message changes.
    """
    width = min(canvas.width - 1, WIDEST)
    lines = [line for text in message for line in balanced(text, width)]
    if len(lines) >= len(room):  # The keys take a line, so the message is cut short.
        keys = [READ_ALL, *keys]
    for y, line in zip(room[:-1], lines, strict=False):
        canvas.centre(y, *line)
    while len(keys) > 1 and length(key_line(keys)) > canvas.width:
        spare = least_needed(keys)
        keys = [span for span in keys if span is not spare]
    canvas.centre(room[-1], *key_line(keys))


def least_needed(keys: list[Span]) -> Span:
    """The key to drop from a line that is too long. A mode's first key always stays."""
    own = [span for span in keys if span.key not in GENERAL_KEYS]
    if len(own) > 1:
        return own[-1]
    general = [span for span in keys if span.key in GENERAL_KEYS]
    return min(general, key=lambda span: GENERAL_KEYS.index(span.key))


def balanced(text: Text, width: int) -> list[list[Span]]:
    """Wrap text into lines of about equal length, so no word is alone on the last."""
    lines = wrapped(text, width)
    average_length = len(plain(text)) // max(len(lines), 1)
    even = wrapped(text, min(average_length + SLACK, width))
    return even if len(even) == len(lines) else lines


def key_line(keys: list[Span]) -> list[Span]:
    """The line of keys: each key's name in bold, and then its label."""
    spans: list[Span] = []
    for label, _, key in keys:
        if spans:
            spans.append(Span("   "))
        spans.append(Span(key_name(key), "bold", key))
        spans.append(Span(f" {label}", "faint", key))
    return spans
