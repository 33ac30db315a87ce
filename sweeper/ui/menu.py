"""The menu: what it offers, and where each choice leads."""

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Level
from sweeper.modes import table
from sweeper.modes.base import Context, Mode, NextMode, Request
from sweeper.storage import records
from sweeper.terminal.terminal import is_utf8
from sweeper.ui import pages
from sweeper.ui.pages import Destination, Page
from sweeper.ui.preferences import SWITCHES, Preferences, Switch
from sweeper.view.frame import Frame
from sweeper.view.page import draw_page, page_lines
from sweeper.view.records import record_lines
from sweeper.view.text import Span

PRESETS = {
    "1": ("Beginner", BEGINNER),
    "2": ("Intermediate", INTERMEDIATE),
    "3": ("Expert", EXPERT),
}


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

    def items(self) -> list[Item]:
        items = []
        for key, (label, level) in PRESETS.items():
            size = f"{level.width}x{level.height}, {level.mines} mines"
            items.append(Item(key, label, partial(self.preset, key), size))
        items.append(Item("c", "Custom size...", self.size_page))
        items.append(Item("g", "GhostSweeper", partial(self.start, "ghost")))
        for switch in SWITCHES:
            value = self.preferences.value_of(switch)
            items.append(
                Item(switch.key, switch.label, partial(self.turn, switch), value)
            )
        symbols = "ASCII" if self.preferences.ascii else "Unicode"
        return [
            *items,
            Item("y", "Symbols", self.switch_symbols, symbols),
            Item("r", "Resume a saved game", self.resume),
            Item("v", "Replay the last game", self.replay),
            Item("w", "Watch the solver", partial(self.start, "autoplay")),
            Item("s", "Records", self.records_page),
            Item("?", "Help", lambda: pages.help_page(self.mode, back=self)),
            Item("q", "Quit", sys.exit),
        ]

    def draw(self, frame: Frame, remark: str) -> None:
        lines = []
        for place, item in enumerate(self.items()):
            text = f"{item.key}  {item.label:21}{item.value:20}"
            lines.append(Span(text, "chosen" if place == self.at else "", item.key))
        if not remark and self.mode.in_progress:
            remark = "A change of rules holds from the next game."
        lines += page_lines([remark], frame)
        draw_page(frame, self.title, lines, self.at, [pages.CHOOSE, pages.BACK])

    def press(self, key: str) -> Destination:
        items = self.items()
        if key in ("escape", "m"):
            return None
        if key in ("enter", "space"):
            return items[self.at].choose()
        for item in items:
            if item.key == key:
                return item.choose()
        self.at = (self.at + pages.LINE_STEPS.get(key, 0)) % len(items)
        return self

    def hover(self, key: str) -> None:
        for place, item in enumerate(self.items()):
            if item.key == key:
                self.at = place

    # Choices that stay in the menu

    def turn(self, switch: Switch) -> Page:
        self.preferences.turn(switch)
        self.mode.adopt(self.preferences.setup)
        return self

    def switch_symbols(self) -> Page:
        self.preferences.choose_ascii(not self.preferences.ascii or not is_utf8())
        return self

    def size_page(self) -> Page:
        return pages.SizePage(self.play, back=self)

    def records_page(self) -> Page:
        leagues = table.leagues()
        summary = records.summary(self.preferences.store.entries(), leagues)
        return Page("Records", record_lines(summary, leagues), back=self)

    # Choices that lead to another mode

    def preset(self, key: str) -> NextMode:
        _, level = PRESETS[key]
        return partial(self.play, level)

    def play(self, level: Level) -> Mode:
        self.preferences.choose_level(level)
        return table.create("classic", Request(self.preferences.setup), self.context)

    def start(self, name: str) -> NextMode:
        request = Request(self.preferences.setup)
        return partial(table.create, name, request, self.context)

    def replay(self) -> NextMode:
        replay = self.start("replay")()  # If there is no game, the menu should say so.
        return lambda: replay

    def resume(self) -> NextMode:
        return table.prepare_resume(self.context, but=self.mode.saved_id)
