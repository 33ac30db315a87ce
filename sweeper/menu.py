"""The menu and the pages of text behind it: what each offers, and what a choice does."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from minesweeper import BEGINNER, EXPERT, FIRST_RULES, INTERMEDIATE, InputError, Level
from sweeper.activity import Activity, Sitting
from sweeper.classic import ClassicGame, Setup
from sweeper.session import Session, restore
from sweeper.store import Store

RULES = {
    False: "Open every cell without a mine. A number counts the mines next to it.",
    True: "Trap each ghost, by uncovering the tiles round it, before time is up.",
}
MOUSE_AND_CURSOR = [
    ("Left click", "open; on a number with all its flags, chord: open the rest"),
    ("Right click", "flag; if the terminal keeps this button, point and press f"),
    ("Middle, both", "chord"),
    ("Arrows, hjkl", "move; Home, End, PgUp and PgDn jump; the wheel scrolls"),
    ("Tab", "go to the next unfinished number"),
]
EVERYWHERE = [
    ("1 2 3", "beginner, intermediate, expert"),
    ("m", "menu"),
    ("q", "leave; all is saved"),
]


class Choice(NamedTuple):
    key: str
    label: str
    choose: Callable[[], Activity | None] | None  # None: the full screen does it by itself
    leaves: bool = True  # It takes the place of the game in hand.


def remembered(store: Store) -> Setup:
    """The choices last made in the menu. One that makes no sense is passed over."""
    settings, setup = store.settings(), Setup()
    with suppress(KeyError, TypeError, ValueError):
        setup = Setup(Level(*map(int, settings["level"])))
    allowed: dict[str, Any] = {"first": FIRST_RULES, "logic": (1, 2)}
    allowed |= dict.fromkeys(["no_guess", "question_marks"], (False, True))
    return replace(setup, **{k: settings[k] for k in allowed if settings.get(k) in allowed[k]})


def resumed(store: Store, but: str = "") -> Activity:
    if not (saved := store.unfinished(but)):
        raise InputError(
            f"There is no {'other ' * bool(but)}unfinished game to resume. Start a new one."
        )
    if saved.kind == "classic":
        return Session.resume(saved, store)
    from sweeper.ghost_session import GhostSession

    return GhostSession.resume(saved, store)


def replayed(store: Store) -> ClassicGame:
    if not (saved := store.newest("over AND kind = 'classic'")):
        raise InputError("There is no finished game to replay. Play one first.")
    return restore(saved)


class Menu:
    def __init__(self, store: Store, setup: Setup) -> None:
        self.store, self.setup = store, setup.afresh()
        self.current: Activity | None = None

    def choices(self, unicode: bool) -> list[Choice]:
        def switch(key: str, label: str, setting: str, names: dict[Any, str]) -> Choice:
            now = getattr(self.setup, setting)
            other = next(value for value in names if value != now)
            return Choice(key, f"{label:18}{names[now]}", partial(self.set, setting, other), False)

        levels = {"Beginner": BEGINNER, "Intermediate": INTERMEDIATE, "Expert": EXPERT}
        off_on = {False: "off", True: "on"}
        return [
            *[
                Choice(
                    str(n), f"{word:18}{k.width}x{k.height}, {k.mines} mines", partial(self.play, k)
                )
                for n, (word, k) in enumerate(levels.items(), 1)
            ],
            Choice("c", "Custom size...", None, leaves=False),
            Choice("g", "GhostSweeper", self.ghost),
            switch("z", "No guessing", "no_guess", off_on),
            switch("b", "Logic", "logic", {1: "1, counting", 2: "2, with brute force"}),
            switch("f", "First move", "first", {"opening": "an opening", "safe": "merely safe"}),
            switch("x", "Question marks", "question_marks", off_on),
            Choice("y", f"{'Symbols':18}{'Unicode' if unicode else 'ASCII'}", None, leaves=False),
            Choice("r", "Resume a saved game", self.resume),
            Choice("v", "Replay the last game", self.replay),
            Choice("w", "Watch the solver", self.watch),
            Choice("s", "Records", None, leaves=False),
            Choice("?", "Help", None, leaves=False),
            Choice("q", "Quit", None, leaves=False),
        ]

    def set(self, setting: str, value: Any) -> None:
        self.setup = replace(self.setup, **{setting: value})
        self.store.remember(setting, value)

    def play(self, level: Level) -> Activity:
        self.setup = replace(self.setup, level=level)
        self.store.remember("level", [level.width, level.height, level.mines])
        return Session(ClassicGame(self.setup), self.store)

    def resume(self) -> Activity:
        return resumed(
            self.store, self.current.saved.id if isinstance(self.current, Sitting) else ""
        )

    # What only these choices need is imported late, so that the first board appears sooner.

    def ghost(self) -> Activity:
        from sweeper.ghost import GhostGame
        from sweeper.ghost_session import GhostSession

        return GhostSession(GhostGame(), self.store)

    def replay(self) -> Activity:
        from sweeper.shows import Replay

        return Replay(replayed(self.store))

    def watch(self) -> Activity:
        from sweeper.shows import Autoplay

        return Autoplay.classic(ClassicGame(self.setup), "best", delay=0.3)

    def records(self) -> list[str]:
        from sweeper import records

        return records.in_words(records.summary(self.store))


def custom_level(text: str) -> Level:
    numbers = "".join(c if c.isdigit() else " " for c in text).split()
    if len(numbers) != 3:
        raise InputError("Type three numbers: width, height and mines.")
    return Level(*map(int, numbers))


def help_lines(activity: Activity, spooky: bool) -> list[str]:
    rows = []
    for word, command in activity.commands.items():
        keys = [key for key in activity.keys if activity.keys[key] == word][:2]
        what = command.help if "ROW" in command.usage else f"{word}: {command.help}"
        if keys:
            rows.append((", ".join(key.capitalize() if key[1:] else key for key in keys), what))
    playing = "" in activity.commands
    mouse = [row for row in MOUSE_AND_CURSOR if "c" in activity.commands or "chord" not in row[1]]
    mouse = [("Left click", "uncover; on a pumpkin, pick up that joker")] * spooky + mouse
    table = [f"{keys:14}{what}" for keys, what in mouse * playing + rows + EVERYWHERE]
    return [RULES[spooky]] * playing + table
