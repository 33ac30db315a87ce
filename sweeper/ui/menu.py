"""The menu: what it offers, and where each choice leads."""

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Level
from sweeper.modes import table
from sweeper.modes.base import Context, Mode, Request
from sweeper.store.records import Records
from sweeper.ui import pages
from sweeper.ui.pages import Destination, Page
from sweeper.ui.preferences import RULE_SWITCHES, SETTING_SWITCHES, Preferences, Switch
from sweeper.ui.records_page import RecordsPage
from sweeper.view.frame import Frame
from sweeper.view.page import BORDER_COLUMNS, Line, draw_page, page_lines
from sweeper.view.records import record_lines
from sweeper.view.text import Span

PRESETS = {
    "1": ("Beginner", BEGINNER),
    "2": ("Intermediate", INTERMEDIATE),
    "3": ("Expert", EXPERT),
}
COLUMN_WIDTH = 36


class Item(NamedTuple):
    key: str
    label: str
    choose: Callable[[], Destination]
    value: str = ""


class Menu(Page):
    mode: Mode  # the one on the screen

    def __init__(self, context: Context, preferences: Preferences) -> None:
        super().__init__("Menu", [])
        self.context = context
        self.preferences = preferences

    def actions(self) -> list[Item]:
        """The first column."""
        levels = []
        for key, (label, level) in PRESETS.items():
            size = f"{level.width}x{level.height}, {level.mines} mines"
            levels.append(Item(key, label, partial(self.play, level), size))
        return [
            *levels,
            Item("c", "Custom size...", lambda: pages.SizePage(self.play, back=self)),
            Item("g", "GhostSweeper", partial(self.start, "ghost")),
            Item("d", "Daily puzzle", partial(self.start, "daily")),
            Item("l", "Learn", partial(self.start, "learn")),
            Item("r", "Resume a saved game", self.resume),
            Item("v", "Review the last game", self.review),
            Item("h", "History", partial(self.start, "history")),
            Item("w", "Watch the solver", partial(self.start, "autoplay")),
            Item("s", "Records", self.records_page),
            Item("?", "Help", lambda: pages.help_page(self.mode, back=self)),
            Item("q", "Quit", sys.exit),
        ]

    def options(self) -> list[Item]:
        """The second column."""
        items = []
        for switch in RULE_SWITCHES + SETTING_SWITCHES:
            words = switch.values[self.preferences.value_of(switch)]
            items.append(
                Item(switch.key, switch.label, partial(self.turn, switch), words)
            )
        return items

    def items(self) -> list[Item]:
        return self.actions() + self.options()

    def draw(self, frame: Frame, remark: str) -> None:
        spans = []
        for place, item in enumerate(self.items()):
            text = f" {item.key}  {item.label:16} {item.value}".ljust(COLUMN_WIDTH)
            spans.append(Span(text, "chosen" if place == self.at else "", item.key))
        lines: list[Line] = [[span] for span in spans]
        chosen_line = self.at
        if frame.width >= 2 * COLUMN_WIDTH + 1 + BORDER_COLUMNS:
            first = len(self.actions())
            lines = side_by_side(spans[:first], spans[first:])
            chosen_line = self.at if self.at < first else self.at - first
        if not remark and self.mode.in_progress:
            remark = "A change of rules holds from the next game."
        lines += page_lines([remark], frame)
        draw_page(frame, self.title, lines, chosen_line, [pages.CHOOSE, pages.BACK])

    def press(self, key: str) -> Destination:
        items = self.items()
        if key in ("escape", "m"):
            return None
        if key in ("enter", "space"):
            return items[self.at].choose()
        for item in items:
            if item.key == key:
                return item.choose()
        first = len(self.actions())
        if key == "right" and self.at < first:
            self.at = min(self.at + first, len(items) - 1)
        elif key == "left" and self.at >= first:
            self.at = min(self.at - first, first - 1)
        self.at = (self.at + pages.LINE_STEPS.get(key, 0)) % len(items)
        return self

    def hover(self, key: str) -> None:
        for place, item in enumerate(self.items()):
            if item.key == key:
                self.at = place

    # Where the choices lead

    def turn(self, switch: Switch) -> Page:
        self.preferences.turn(switch)
        if switch in RULE_SWITCHES:
            self.mode.adopt(self.preferences.setup)
        return self

    def records_page(self) -> Page:
        leagues = table.leagues()
        summary = Records(self.preferences.store).summary(leagues)
        return RecordsPage(record_lines(summary, leagues), self.review_game, back=self)

    def review_game(self, number: int) -> Mode:
        return table.create("replay", Request(number=number), self.context)

    def play(self, level: Level) -> Mode:
        self.preferences.choose_level(level)
        return self.start("classic")

    def start(self, name: str) -> Mode:
        return table.create(name, Request(self.preferences.setup), self.context)

    def review(self) -> Mode:
        store = self.preferences.store
        found = table.first_sound(store, store.finished())
        request = Request(saved=found.saved if found else None)
        return table.create("replay", request, self.context)

    def resume(self) -> Mode:
        return table.resume(self.context, but=self.mode.saved_id)


def side_by_side(left: list[Span], right: list[Span]) -> list[Line]:
    lines = []
    for index in range(max(len(left), len(right))):
        first = left[index : index + 1] or [Span(" " * COLUMN_WIDTH)]
        lines.append([*first, Span(" "), *right[index : index + 1]])
    return lines
