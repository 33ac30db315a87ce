"""A list on the screen. The menu, the help, the history and all the others are one."""

from sweeper.modes.base import Chooser, Command
from sweeper.screen.canvas import Canvas
from sweeper.screen.keys import KEYS, LIST_STEPS
from sweeper.screen.layout import in_sight
from sweeper.screen.text import Span

HEADER = 2  # lines
FOOTER = 4


class ListPane:
    def __init__(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.shown = range(0)  # of its lines
        self.lines = chooser.lines()

    @property
    def is_for_reading(self) -> bool:
        """Whether it has nothing to choose, and so scrolls at the first key."""
        return not any(line.choose for line in self.lines)

    def commands(self) -> list[Command]:
        works = bool(self.chooser.lines()[self.chooser.at].choose)
        return [Command("choose", "choose this line", self.chooser.choose, works=works)]

    def press(self, key: str) -> bool:
        if key in LIST_STEPS:
            if self.is_for_reading:
                self.chooser.at = self.shown.start
            self.chooser.move(LIST_STEPS[key])
        return key in LIST_STEPS

    def draw(self, canvas: Canvas) -> range:
        """Returns the lines that are left for the footer."""
        lines = self.lines = self.chooser.lines()
        chosen = self.chooser.at
        room = max(canvas.height - HEADER - FOOTER, 1)
        first = chosen if self.is_for_reading else self.shown.start
        self.shown = in_sight(first, chosen, room, len(lines))
        keys = [KEYS.get(line.word, " ")[0] for line in lines]
        texts = [f"{key}  {line.text}" for key, line in zip(keys, lines, strict=True)]
        if set(keys) == {" "}:
            texts = [line.text for line in lines]
        width = max(map(len, texts))
        top = (room - len(self.shown)) // 3
        canvas.centre(top, Span(self.chooser.title, "bold"))
        for y, at in enumerate(self.shown, top + HEADER):
            style = "bold" if lines[at].is_heading else ""
            if at == chosen and not self.is_for_reading:
                style = "chosen"
            canvas.centre(y, Span(texts[at].ljust(width), style, f"line {at}"))
        bottom = top + HEADER + len(self.shown)
        message_y = min(bottom + 1, canvas.height - 1)
        return range(message_y, min(bottom + FOOTER, canvas.height))
