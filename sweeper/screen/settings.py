"""The choices that are remembered from one game to the next, and their page."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from minesweeper import Level
from sweeper.dealing import BRUTE_FORCE, COUNTING, GRADES
from sweeper.modes.base import Chooser, Context
from sweeper.modes.replies import Reply
from sweeper.modes.scene import ListLine
from sweeper.rules.setup import Setup
from sweeper.store.settings import CELL_SIZES, THEMES

Values = dict[str, Any]  # some fields of Setup or of Settings, by their stored names
# One line of the Settings screen: the words of each choice, and the values it sets.
Switch = dict[str, Values]


def either(field: str, off: str = "off", on: str = "on") -> Switch:
    """A switch with two choices, which set a field to False and to True."""
    return {off: {field: False}, on: {field: True}}


def puzzle(no_guess: bool, grade: str = "") -> Values:
    """The fields of a setup that say which kind of board is dealt."""
    return {"no_guess": no_guess, "grade": grade, "logic": BRUTE_FORCE}


RULE_SWITCHES: dict[str, Switch] = {
    "Boards": {
        "may need a guess": puzzle(no_guess=False),
        "need no guess": puzzle(no_guess=True),
        **{f"need no guess: {grade}": puzzle(True, grade) for grade in GRADES},
    },
    "First click": {
        "finds a blank": {"first": "opening"},
        "is only safe": {"first": "safe"},
    },
    "Question marks": either("question_marks"),
}
SETTING_SWITCHES = {
    "Flag by number": either("flag_by_number", on="flags the mines it forces"),
    "Theme": {theme: {"theme": theme} for theme in THEMES},
    "Cell size": {size: {"cell_size": size} for size in CELL_SIZES},
    "Symbols": either("ascii", "Unicode", "ASCII"),
    "Finished numbers": either("dim_finished", "stay as they are", "are dimmed"),
    "Clock": either("hide_clock", "shown", "hidden"),
}


def usual_setup(stored: Values) -> Setup:
    """The level and the rules last chosen. An invalid stored value is ignored."""
    setup = Setup()
    with suppress(KeyError, TypeError, ValueError):
        setup = Setup(Level(*map(int, stored["level"])))
    choices = [
        values for switch in RULE_SWITCHES.values() for values in switch.values()
    ]
    # A stored value is taken only if a choice sets it, or it is the counting logic.
    for values in [*choices, {"logic": COUNTING}]:
        kept = {field: v for field, v in values.items() if stored.get(field) == v}
        setup = replace(setup, **kept)
    return setup


def choose_level(context: Context, level: Level) -> None:
    """Make a level the usual one, for this run and for later ones."""
    context.usual_setup = replace(context.usual_setup, level=level)
    context.store.remember("level", [level.width, level.height, level.mines])


class SettingsPage(Chooser):
    """The list of settings. Choosing a line moves that setting to its next choice."""

    title = "Settings"
    note = "A change of rules takes effect in the next new game."

    def lines(self) -> list[ListLine]:
        return [
            ListLine(
                f"{label:18}{self.choice_of(switch):25}", partial(self.turn, switch)
            )
            for label, switch in (RULE_SWITCHES | SETTING_SWITCHES).items()
        ]

    def choice_of(self, switch: Switch) -> str:
        """The choice of a switch that differs least from the present values.

        None may match exactly, since a command-line option can set other values.
        """
        now = vars(self.context.usual_setup) | self.context.settings._asdict()

        def differences(choice: str) -> int:
            """How many of the present values this choice would change."""
            return sum(value != now[name] for name, value in switch[choice].items())

        return min(switch, key=differences)

    def turn(self, switch: Switch) -> Reply:
        """Go on to a switch's next choice."""
        context = self.context
        choices = list(switch)
        place = choices.index(self.choice_of(switch))
        following = choices[(place + 1) % len(choices)]
        values = switch[following]
        for field, value in values.items():
            context.store.remember(field, value)
        if switch in RULE_SWITCHES.values():
            context.usual_setup = replace(context.usual_setup, **values)
        else:
            context.settings = context.settings._replace(**values)
        return []
