"""Drawing a list. The menu, the help, the history and all the others are drawn here."""

from sweeper.modes.scene import Listing
from sweeper.screen.canvas import Canvas
from sweeper.screen.keys import KEYS
from sweeper.screen.layout import in_sight
from sweeper.screen.text import Span

HEADER = 2  # lines
FOOTER = 4


def draw_listing(canvas: Canvas, listing: Listing, first: int) -> tuple[range, range]:
    """Returns which of its lines are in sight, and the screen's lines for the footer.

    `first` is the line that was at the top the last time.
    """
    lines = listing.lines
    room = max(canvas.height - HEADER - FOOTER, 1)
    is_for_reading = not any(line.choose for line in lines)  # It scrolls at once.
    shown = in_sight(
        listing.at if is_for_reading else first, listing.at, room, len(lines)
    )
    keys = [KEYS.get(line.word, [" "])[0] for line in lines]
    has_keys = any(key != " " for key in keys)
    width = max(len(line.text) for line in lines) + 3 * has_keys
    x = max((canvas.width - width) // 2, 0)
    top = (room - len(shown)) // 3
    canvas.centre(top, Span(listing.title, "bold"))
    for y, at in enumerate(shown, top + HEADER):
        line = lines[at]
        text = f"{keys[at]}  {line.text}" if has_keys else line.text
        style = "bold" if line.is_heading else ""
        if at == listing.at and not is_for_reading:
            style = "chosen"
        canvas.put(x, y, Span(text.ljust(width), style, f"line {at}"))
    bottom = top + HEADER + len(shown)
    return shown, range(
        min(bottom + 1, canvas.height - 1), min(bottom + FOOTER, canvas.height)
    )
