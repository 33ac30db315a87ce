"""The choices made in the menu, which are remembered from one game to the next."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from minesweeper import Level
from sweeper.rules.setup import BRUTE_FORCE, COUNTING, Setup
from sweeper.storage.store import Store


class Switch(NamedTuple):
    """A field of Setup that the menu can change."""

    key: str
    label: str
    field: str  # also its name in the store
    values: dict[Any, str]  # each with its words


OFF_ON = {False: "off", True: "on"}
LOGICS = {COUNTING: "1, counting", BRUTE_FORCE: "2, with brute force"}
FIRST_MOVES = {"opening": "an opening", "safe": "merely safe"}
SWITCHES = [
    Switch("z", "No guessing", "no_guess", OFF_ON),
    Switch("b", "Logic", "logic", LOGICS),
    Switch("f", "First move", "first", FIRST_MOVES),
    Switch("x", "Question marks", "question_marks", OFF_ON),
]


class Preferences:
    def __init__(self, store: Store) -> None:
        """What was stored and makes no sense is passed over."""
        self.store = store
        stored = store.settings()
        self.ascii = bool(stored.get("ascii"))
        self.setup = Setup()
        with suppress(KeyError, TypeError, ValueError):
            self.setup = Setup(Level(*map(int, stored["level"])))
        for switch in SWITCHES:
            if stored.get(switch.field) in list(switch.values):
                self.setup = replace(self.setup, **{switch.field: stored[switch.field]})

    def value_of(self, switch: Switch) -> str:
        return switch.values[getattr(self.setup, switch.field)]

    def turn(self, switch: Switch) -> None:
        """Go on to a switch's next value."""
        values = list(switch.values)
        place = values.index(getattr(self.setup, switch.field))
        value = values[(place + 1) % len(values)]
        self.setup = replace(self.setup, **{switch.field: value})
        self.store.remember(switch.field, value)

    def choose_level(self, level: Level) -> None:
        self.setup = replace(self.setup, level=level)
        self.store.remember("level", [level.width, level.height, level.mines])

    def choose_ascii(self, ascii_only: bool) -> None:
        self.ascii = ascii_only
        self.store.remember("ascii", ascii_only)
