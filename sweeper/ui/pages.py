"""Pages that cover the board in full screen: plain text, the help, a custom size."""

from collections.abc import Callable, Sequence
from typing import Union

from minesweeper import InputError, Level
from sweeper.modes.base import Mode, Takes
from sweeper.view.footer import key_name
from sweeper.view.frame import Frame
from sweeper.view.page import draw_page, page_lines, page_room
from sweeper.view.text import Span, Text

LINE_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -10, "pgdn": 10}
BACK = Span("back", key="escape")
CHOOSE = Span("choose", key="enter")
MOST_TYPED = 16  # characters of a custom size

CURSOR_HELP = [
    "Right click   flag; if the terminal keeps this button, point and press f",
    "Arrows, hjkl  move; Home, End, PgUp and PgDn jump; the wheel scrolls",
    "Tab           go to the next unfinished number",
]
GENERAL_HELP = [
    "1 2 3         beginner, intermediate, expert",
    "m, q          menu, with themes and options; leave, with all saved",
]

Destination = Union["Page", Mode, None]  # None leads back to the board.


class Page:
    """Text to read."""

    def __init__(
        self, title: str, lines: Sequence[Text], back: "Page | None" = None
    ) -> None:
        self.title = title
        self.lines = lines
        self.back = back
        self.at = 0  # the top line in sight

    def draw(self, frame: Frame, remark: str) -> None:
        """`remark` is what went wrong with the last key, if anything did."""
        lines = page_lines(self.lines, frame)
        self.at = max(min(self.at, len(lines) - page_room(frame)), 0)
        draw_page(frame, self.title, lines, self.at, [BACK])

    def press(self, key: str) -> Destination:
        if key not in LINE_STEPS:
            return self.back
        self.at += LINE_STEPS[key]
        return self

    def hover(self, key: str) -> None:
        """The mouse is over what would press this key."""


class SizePage(Page):
    def __init__(self, play: Callable[[Level], Mode], back: Page) -> None:
        question = "Width, height and mines, such as 20 12 40:"
        super().__init__("Custom size", [question], back)
        self.play = play
        self.typed = ""

    def draw(self, frame: Frame, remark: str) -> None:
        lines = page_lines(self.lines, frame)
        lines.append([Span(f"{self.typed}_".ljust(MOST_TYPED + 1), "chosen")])
        lines += page_lines([remark], frame)
        draw_page(frame, self.title, lines, 0, [CHOOSE, BACK])

    def press(self, key: str) -> Destination:
        if key == "escape":
            return self.back
        if key == "enter":
            return self.play(self.level())
        if key == "backspace":
            self.typed = self.typed[:-1]
        elif key == "ctrl-u":
            self.typed = ""
        elif key.isdigit():
            self.typed += key
        elif key in ("space", "tab", "x", ","):
            self.typed += " "
        self.typed = self.typed[:MOST_TYPED]
        return self

    def level(self) -> Level:
        numbers = [int(digits) for digits in self.typed.split()]
        if len(numbers) != 3:
            raise InputError("Type three numbers: width, height and mines.")
        return Level(*numbers)


def help_page(mode: Mode, back: Page | None) -> Page:
    lines = list(mode.help_lines)
    if mode.command("reveal"):
        lines += CURSOR_HELP
    for command in mode.commands:
        keys = ", ".join(key_name(key) for key in command.keys[:2])
        if keys and command.takes is Takes.CELL:
            lines.append(f"{keys:14}{command.help}")
        elif keys:
            lines.append(f"{keys:14}{command.word}: {command.help}")
    return Page("Help", lines + GENERAL_HELP, back)
