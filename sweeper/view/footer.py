"""The message and the keys, under the board."""

from sweeper.view.frame import Frame
from sweeper.view.text import Span, Text, length, plain, wrapped

WIDEST = 118  # columns of a message; a longer line is hard to read
KEYS_BELOW = 5  # lines from the top of the message, so that the keys do not jump about
KEYS_KEPT = 3  # the last ones: menu, help and quit
MORE = Span(" e more ", "chosen", "e")


def message_width(frame: Frame) -> int:
    return min(frame.width - 1, WIDEST)


def message_lines(frame: Frame, message: Text) -> list[list[Span]]:
    return wrapped(message, message_width(frame))


def draw_message(frame: Frame, y: int, message: Text, keys: list[Span]) -> None:
    """A long message takes the keys' line too. A longer one offers the rest."""
    width = message_width(frame)
    room = frame.height - y
    lines = message_lines(frame, message)
    flush_left = len(lines) > plain(message).count("\n") + 1  # It has been wrapped.
    for index, line in enumerate(lines[:room]):
        if index + 1 == room < len(lines):
            start = wrapped(line, width - length([MORE]) - 1)[0]
            line = [*padded(start, width - length([MORE])), MORE]
        elif flush_left:
            line = padded(line, width)
        frame.centre(y + index, *line)
    if len(lines) < room:
        draw_keys(frame, min(frame.height - 1, y + max(len(lines), KEYS_BELOW)), keys)


def padded(line: list[Span], width: int) -> list[Span]:
    return [*line, Span(" " * (width - length(line)))]


def key_name(key: str) -> str:
    return key.capitalize() if len(key) > 1 else key


def key_line(keys: list[Span]) -> list[Span]:
    spans = []
    for label, _, key in keys:
        spans.append(Span("  "))
        spans.append(Span(key_name(key), "bold", key))
        spans.append(Span(f" {label}", key=key))
    return spans[1:]


def draw_keys(frame: Frame, y: int, keys: list[Span]) -> None:
    """As many keys as fit. Each is a span with its label and its key."""
    keys = keys.copy()
    while len(keys) > 1 and length(key_line(keys)) > frame.width:
        del keys[max(len(keys) - KEYS_KEPT - 1, 0)]
    frame.centre(y, *key_line(keys))
