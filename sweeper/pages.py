"""Pages that cover the board in full screen: plain text, the help, and the custom size."""

from collections.abc import Callable
from functools import partial

from minesweeper import InputError, Level
from sweeper import screen
from sweeper.activity import Activity
from sweeper.screen import Frame, Span

STEPS = {"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -10, "pgdn": 10}
BACK, CHOOSE = Span("back", key="escape"), Span("choose", key="enter")

CLASSIC_HELP = [
    "Open every cell without a mine. A number counts the mines next to it.",
    "Left click    open; on a number with all its flags, chord: open the rest",
    "Middle, both  chord",
]
GHOST_HELP = [
    "Trap each ghost, by uncovering the tiles round it, before time is up.",
    "Left click    uncover; on a pumpkin, pick up that joker",
]
CURSOR_HELP = [
    "Right click   flag; if the terminal keeps this button, point and press f",
    "Arrows, hjkl  move; Home, End, PgUp and PgDn jump; the wheel scrolls",
    "Tab           go to the next unfinished number",
]
GENERAL_HELP = [
    "1 2 3         beginner, intermediate, expert",
    "m             menu",
    "q             leave; all is saved",
]

Departure = Callable[[], Activity]  # It makes what will take the place of the game in hand.


class Page:
    """Text to read. A key leads to a page, to a departure, or with None back to the board."""

    def __init__(self, title: str, lines: list[str], back: "Page | None" = None) -> None:
        self.title, self.lines, self.back = title, lines, back
        self.at = 0

    def draw(self, frame: Frame, remark: str) -> Frame:
        spans = self.text(self.lines, frame)
        self.at = max(min(self.at, len(spans) - frame.height + 3), 0)
        return screen.draw_page(self.title, spans, self.at, [BACK], frame)

    def text(self, lines: list[str], frame: Frame) -> list[Span]:
        width = max(frame.width - 4, 1)
        return [Span(part) for line in lines for part in screen.wrapped(line, width) or [""]]

    def press(self, key: str) -> "Page | Departure | None":
        self.at += STEPS.get(key, 0)
        return self if key in STEPS else self.back

    def hover(self, key: str) -> None:
        """The mouse is over what would press this key."""


class SizePage(Page):
    def __init__(self, play: Callable[[Level], Activity], back: Page) -> None:
        super().__init__("Custom size", ["Width, height and mines, such as 20 12 40:"], back)
        self.play, self.typed = play, ""

    def draw(self, frame: Frame, remark: str) -> Frame:
        entry = Span(f"{self.typed}_", "chosen")
        spans = [*self.text(self.lines, frame), entry, *self.text([remark], frame)]
        return screen.draw_page(self.title, spans, 0, [CHOOSE, BACK], frame)

    def press(self, key: str) -> Page | Departure | None:
        if key == "enter":
            if len(numbers := self.typed.split()) != 3:
                raise InputError("Type three numbers: width, height and mines.")
            return partial(self.play, Level(*map(int, numbers)))
        if key in ("backspace", "ctrl-u"):
            self.typed = self.typed[:-1] if key == "backspace" else ""
        elif (key.isdigit() or key in ("space", "tab", "x", ",")) and len(self.typed) < 16:
            self.typed += key if key.isdigit() else " "
        return self.back if key == "escape" else self


def help_page(activity: Activity, back: Page | None) -> Page:
    lines = []
    if "" in activity.commands:
        lines = (GHOST_HELP if "joker" in activity.commands else CLASSIC_HELP) + CURSOR_HELP
    for word, command in activity.commands.items():
        if keys := [screen.key_name(key) for key in activity.keys if activity.keys[key] == word]:
            what = command.help if "ROW" in command.usage else f"{word}: {command.help}"
            lines.append(f"{', '.join(keys[:2]):14}{what}")
    return Page("Help", lines + GENERAL_HELP, back)
