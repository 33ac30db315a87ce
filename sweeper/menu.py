"""The menu: what it offers, what each choice does, and what is remembered of them."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from minesweeper import BEGINNER, EXPERT, FIRST_RULES, INTERMEDIATE, InputError, Level
from sweeper import pages, screen
from sweeper.activity import Activity, Sitting
from sweeper.classic import ClassicGame, Setup
from sweeper.pages import Departure, Page
from sweeper.screen import Frame, Span
from sweeper.session import Session, restore
from sweeper.store import Store
from sweeper.terminal import is_utf8

PRESETS = {
    "1": ("Beginner", BEGINNER),
    "2": ("Intermediate", INTERMEDIATE),
    "3": ("Expert", EXPERT),
}
OFF_ON = {False: "off", True: "on"}
SWITCHES: dict[str, tuple[str, str, dict[Any, str]]] = {
    "z": ("No guessing", "no_guess", OFF_ON),
    "b": ("Logic", "logic", {1: "1, counting", 2: "2, with brute force"}),
    "f": (
        "First move",
        "first",
        dict(zip(FIRST_RULES, ["an opening", "merely safe"], strict=True)),
    ),
    "x": ("Question marks", "question_marks", OFF_ON),
}


def remembered(store: Store) -> Setup:
    """The choices last made in the menu. One that makes no sense is passed over."""
    settings, setup = store.settings(), Setup()
    with suppress(KeyError, TypeError, ValueError):
        setup = Setup(Level(*map(int, settings["level"])))
    for _, setting, values in SWITCHES.values():
        if settings.get(setting) in list(values):
            setup = replace(setup, **{setting: settings[setting]})
    return setup


def resuming(store: Store, but: str = "") -> Departure:
    if not (saved := store.unfinished(but)):
        other = "other " if but else ""
        raise InputError(f"There is no {other}unfinished game to resume. Start a new one.")
    if saved.kind == "classic":
        return partial(Session.resume, saved, store)
    from sweeper.ghost_session import GhostSession

    return partial(GhostSession.resume, saved, store)


def replaying(store: Store) -> Departure:
    if not (saved := store.newest("over AND kind = 'classic'")):
        raise InputError("There is no finished game to replay. Play one first.")
    from sweeper.shows import Replay

    return partial(Replay, restore(saved))


class Menu(Page):
    """What only one choice needs is imported late, so that the first board appears sooner."""

    activity: Activity  # the one on the screen

    def __init__(self, store: Store) -> None:
        super().__init__("Menu", [])
        self.store, self.setup, self.unicode = store, Setup(), True

    def choices(self) -> dict[str, tuple[str, str, Callable[[], Page | Departure]]]:
        """For each key: its label, its present value, and what it leads to."""
        in_hand = self.activity.saved.id if isinstance(self.activity, Sitting) else ""
        levels = {
            key: (word, f"{k.width}x{k.height}, {k.mines} mines", partial(self.preset, key))
            for key, (word, k) in PRESETS.items()
        }
        switches = {
            key: (label, values[getattr(self.setup, setting)], partial(self.switch, key))
            for key, (label, setting, values) in SWITCHES.items()
        }
        return {
            **levels,
            "c": ("Custom size...", "", lambda: pages.SizePage(self.play, back=self)),
            "g": ("GhostSweeper", "", lambda: self.ghost),
            **switches,
            "y": ("Symbols", "Unicode" if self.unicode else "ASCII", self.switch_symbols),
            "r": ("Resume a saved game", "", lambda: resuming(self.store, but=in_hand)),
            "v": ("Replay the last game", "", lambda: replaying(self.store)),
            "w": ("Watch the solver", "", lambda: self.watch),
            "s": ("Records", "", self.records),
            "?": ("Help", "", lambda: pages.help_page(self.activity, back=self)),
            "q": ("Quit", "", sys.exit),
        }

    def draw(self, frame: Frame, remark: str) -> Frame:
        spans = [
            Span(f"{key}  {label:21}{value:20}", "chosen" if at == self.at else "", key)
            for at, (key, (label, value, _)) in enumerate(self.choices().items())
        ]
        if not remark and self.activity.question("new"):
            remark = "A change of rules holds from the next game."
        spans += self.text([remark], frame)
        return screen.draw_page(self.title, spans, self.at, [pages.CHOOSE, pages.BACK], frame)

    def press(self, key: str) -> Page | Departure | None:
        choices = self.choices()
        self.at = (self.at + pages.STEPS.get(key, 0)) % len(choices)
        key = list(choices)[self.at] if key in ("enter", "space") else key
        if key in choices:
            return choices[key][2]()
        return None if key in ("escape", "m") else self

    def hover(self, key: str) -> None:
        if key in (keys := list(self.choices())):
            self.at = keys.index(key)

    def switch(self, key: str) -> Page:
        _, setting, values = SWITCHES[key]
        value = next(value for value in values if value != getattr(self.setup, setting))
        self.setup = replace(self.setup, **{setting: value})
        self.store.remember(setting, value)
        self.activity.adopt(self.setup)
        return self

    def switch_symbols(self) -> Page:
        self.unicode = is_utf8() and not self.unicode
        self.store.remember("ascii", not self.unicode)
        return self

    def preset(self, key: str) -> Departure:
        return partial(self.play, PRESETS[key][1])

    def play(self, level: Level) -> Activity:
        self.setup = replace(self.setup, level=level)
        self.store.remember("level", [level.width, level.height, level.mines])
        return Session(ClassicGame(self.setup), self.store)

    def ghost(self) -> Activity:
        from sweeper.ghost import GhostGame
        from sweeper.ghost_session import GhostSession

        return GhostSession(GhostGame(), self.store)

    def watch(self) -> Activity:
        from sweeper.shows import Autoplay

        return Autoplay.classic(ClassicGame(self.setup), "best", delay=0.3)

    def records(self) -> Page:
        from sweeper import records

        return Page("Records", records.in_words(records.summary(self.store)), back=self)
