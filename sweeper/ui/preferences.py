"""The choices made in the menu, which are remembered from one game to the next."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from minesweeper import Level
from sweeper.dealing import BRUTE_FORCE, COUNTING, GRADES
from sweeper.rules.setup import Setup
from sweeper.store.settings import CELL_SIZES, THEMES, Settings
from sweeper.store.store import Store


class Switch(NamedTuple):
    """A field of Setup or of Settings that the menu can change."""

    key: str
    label: str
    field: str  # also its name in the store
    values: dict[Any, str]  # each with its words


OFF_ON = {False: "off", True: "on"}
RULE_SWITCHES = [
    Switch("z", "No guessing", "no_guess", OFF_ON),
    Switch(
        "e", "Puzzle grade", "grade", {"": "any", **{each: each for each in GRADES}}
    ),
    Switch("b", "Logic", "logic", {COUNTING: "1, counting", BRUTE_FORCE: "2, all"}),
    Switch("f", "First move", "first", {"opening": "an opening", "safe": "just safe"}),
    Switch("x", "Question marks", "question_marks", OFF_ON),
]
SETTING_SWITCHES = [
    Switch("t", "Theme", "theme", {theme: theme for theme in THEMES}),
    Switch("i", "Cell size", "cell_size", {size: size for size in CELL_SIZES}),
    Switch("y", "Symbols", "ascii", {False: "Unicode", True: "ASCII"}),
    Switch("u", "Finished numbers", "dim_finished", {False: "plain", True: "dimmed"}),
    Switch("o", "Clock", "hide_clock", {False: "shown", True: "hidden"}),
    Switch("a", "Flag by number", "flag_by_number", OFF_ON),
]


class Preferences:
    def __init__(self, store: Store) -> None:
        """What was stored and makes no sense is passed over."""
        self.store = store
        stored = store.settings()
        self.settings = Settings.from_stored(stored)
        self.setup = Setup()
        with suppress(KeyError, TypeError, ValueError):
            self.setup = Setup(Level(*map(int, stored["level"])))
        for switch in RULE_SWITCHES:
            if stored.get(switch.field) in list(switch.values):
                self.setup = replace(self.setup, **{switch.field: stored[switch.field]})

    def value_of(self, switch: Switch) -> Any:
        owner = self.setup if switch in RULE_SWITCHES else self.settings
        return getattr(owner, switch.field)

    def turn(self, switch: Switch) -> None:
        """Go on to a switch's next value."""
        values = list(switch.values)
        value = values[(values.index(self.value_of(switch)) + 1) % len(values)]
        if switch in RULE_SWITCHES:
            self.choose_rule(switch.field, value)
        else:
            setattr(self.settings, switch.field, value)
            self.store.remember(switch.field, value)

    def choose_rule(self, field: str, value: Any) -> None:
        """Only a logical puzzle has a grade, so those two switches move together."""
        changes = {field: value}
        if field == "grade" and value:
            changes["no_guess"] = True
        if field == "no_guess" and not value:
            changes["grade"] = ""
        self.setup = replace(self.setup, **changes)
        for name, chosen in changes.items():
            self.store.remember(name, chosen)

    def choose_level(self, level: Level) -> None:
        self.setup = replace(self.setup, level=level)
        self.store.remember("level", [level.width, level.height, level.mines])
