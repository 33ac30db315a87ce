"""A list on the screen. The menu, the help, the history and all the others are one."""

from sweeper.modes.base import Chooser, Command
from sweeper.screen.canvas import Canvas
from sweeper.screen.keys import KEYS, LIST_PAGES, LIST_STEPS
from sweeper.screen.layout import in_sight
from sweeper.screen.text import Span

HEADER = 2  # lines
FOOTER = 4


class ListPane:
    """The lines of a list that are in sight, with a bar on the one that is chosen."""

    def __init__(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.shown = range(0)  # of its lines
        self.first = 0  # the line that is to be at the top, if the bar allows
        self.scrolled_from: int | None = None  # the bar's line, if it could not move
        self.lines = chooser.lines()

    def commands(self) -> list[Command]:
        """The commands that this pane adds to those of its mode."""
        works = any(line.choose for line in self.chooser.lines())
        return [Command("choose", "choose this line", self.chooser.choose, works=works)]

    def press(self, key: str) -> bool:
        """Move by a line or by a page. Return False if the key does neither."""
        if key in LIST_STEPS:
            self.move(LIST_STEPS[key])
        elif key in LIST_PAGES:
            self.move(LIST_PAGES[key] * len(self.shown))
        else:
            return False
        return True

    def move(self, by: int) -> None:
        """Move the bar. Where it cannot go, scroll, so that every line can be read."""
        before = self.chooser.at
        self.chooser.move(by)
        is_stuck = self.chooser.at == before
        self.scrolled_from = before if is_stuck else None
        if is_stuck or abs(by) > 1:
            self.first += by

    def bar(self) -> int | None:
        """The line that the bar is on. A list that is only to be read has none."""
        if not self.lines[self.chooser.at].choose:
            self.chooser.move(0)
        return self.chooser.at if self.lines[self.chooser.at].choose else None

    def draw(self, canvas: Canvas) -> range:
        """Draw the title and the list. Return the lines left for the footer."""
        lines = self.chooser.lines()
        self.lines = lines
        bar = self.bar()
        room = max(canvas.height - HEADER - FOOTER, 1)
        # The bar must stay in sight, unless the player has scrolled away from it.
        needed = self.first if bar is None or bar == self.scrolled_from else bar
        self.shown = in_sight(self.first, needed, room, len(lines))
        self.first = self.shown.start
        keys = [KEYS[line.word][0] if line.word in KEYS else " " for line in lines]
        texts = [f"{key}  {line.text}" for key, line in zip(keys, lines, strict=True)]
        if set(keys) == {" "}:  # No line has a key, so no room is kept for one.
            texts = [line.text for line in lines]
        width = max(map(len, texts))
        # A third of the spare lines go above the list, and the rest below it.
        top = (room - len(self.shown)) // 3
        canvas.centre(top, Span(self.chooser.title, "bold"))
        for y, at in enumerate(self.shown, top + HEADER):
            style = "bold" if lines[at].is_heading else ""
            if at == bar:
                style = "chosen"
            key = f"line {at}" if lines[at].choose else ""
            canvas.centre(y, Span(texts[at].ljust(width), style, key))
        bottom = top + HEADER + len(self.shown)
        message_y = min(bottom + 1, canvas.height - 1)
        return range(message_y, min(bottom + FOOTER, canvas.height))
