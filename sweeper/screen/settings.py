"""The choices that are remembered from one game to the next, and their page."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from minesweeper import Level
from sweeper.dealing import BRUTE_FORCE, COUNTING, GRADES
from sweeper.modes.base import Chooser, Context
from sweeper.modes.replies import Reply
from sweeper.modes.scene import Line
from sweeper.rules.setup import Setup
from sweeper.store.settings import CELL_SIZES, THEMES

Values = dict[str, Any]  # some fields of Setup or of Settings, by their stored names


class Switch(NamedTuple):
    label: str
    choices: dict[str, Values]  # each under its words


def either(label: str, field: str, off: str = "off", on: str = "on") -> Switch:
    return Switch(label, {off: {field: False}, on: {field: True}})


def puzzle(no_guess: bool, grade: str = "", logic: int = BRUTE_FORCE) -> Values:
    return {"no_guess": no_guess, "grade": grade, "logic": logic}


RULE_SWITCHES = [
    Switch(
        "Boards",
        {
            "may need a guess": puzzle(no_guess=False),
            "need no guess": puzzle(no_guess=True),
            **{f"need no guess: {grade}": puzzle(True, grade) for grade in GRADES},
        },
    ),
    Switch(
        "First click",
        {"finds a blank": {"first": "opening"}, "is only safe": {"first": "safe"}},
    ),
    either("Question marks", "question_marks"),
]
SETTING_SWITCHES = [
    either("Flag by number", "flag_by_number", on="flags the mines it forces"),
    Switch("Theme", {theme: {"theme": theme} for theme in THEMES}),
    Switch("Cell size", {size: {"cell_size": size} for size in CELL_SIZES}),
    either("Symbols", "ascii", "Unicode", "ASCII"),
    either("Finished numbers", "dim_finished", "stay as they are", "are dimmed"),
    either("Clock", "hide_clock", "shown", "hidden"),
]


def usual_setup(stored: Values) -> Setup:
    """The level and the rules last chosen. What makes no sense is passed over."""
    setup = Setup()
    with suppress(KeyError, TypeError, ValueError):
        setup = Setup(Level(*map(int, stored["level"])))
    choices = [values for switch in RULE_SWITCHES for values in switch.choices.values()]
    for values in [*choices, {"logic": COUNTING}]:
        setup = replace(
            setup, **{f: v for f, v in values.items() if stored.get(f) == v}
        )
    return setup


def choose_level(context: Context, level: Level) -> None:
    context.usual_setup = replace(context.usual_setup, level=level)
    context.store.remember("level", [level.width, level.height, level.mines])


class SettingsPage(Chooser):
    title = "Settings"
    note = "A change of rules takes effect in the next new game."

    def lines(self) -> list[Line]:
        return [
            Line(
                f"{switch.label:18}{self.choice_of(switch):25}",
                partial(self.turn, switch),
            )
            for switch in RULE_SWITCHES + SETTING_SWITCHES
        ]

    def choice_of(self, switch: Switch) -> str:
        """The choice that is nearest to how things are. An option may have set them."""
        now = vars(self.context.usual_setup) | self.context.settings._asdict()
        return min(
            switch.choices,
            key=lambda words: len(switch.choices[words].items() - now.items()),
        )

    def turn(self, switch: Switch) -> Reply:
        """Go on to a switch's next choice."""
        context = self.context
        choices = list(switch.choices)
        following = choices[(choices.index(self.choice_of(switch)) + 1) % len(choices)]
        values = switch.choices[following]
        for field, value in values.items():
            context.store.remember(field, value)
        if switch in RULE_SWITCHES:
            context.usual_setup = replace(context.usual_setup, **values)
        else:
            context.settings = context.settings._replace(**values)
        return []
