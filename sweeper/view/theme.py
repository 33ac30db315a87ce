"""Symbols, and the escape sequence for each style on the terminal in use."""

from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from minesweeper import EXPLODED, FLAG, HIDDEN, MINE, QUESTION_MARK, WRONG_FLAG, Face
from solver import percent
from sweeper.view.palettes import GHOST_PALETTES, PALETTES

RESET = "\x1b[0m"
BOLD = "\x1b[0;1m"
UNDERLINE = "\x1b[4m"

# Each is one column wide in every font: no emoji, and no ambiguous East Asian width.
GLYPHS = {HIDDEN: "∙", FLAG: "⚑", MINE: "✱"}
GHOST_GLYPHS = {**GLYPHS, MINE: "ö"}
PENNANT = "►"
FACE_STYLES = {
    HIDDEN: "hidden",
    FLAG: "flag",
    QUESTION_MARK: "doubt",
    MINE: "mine",
    EXPLODED: "gone off",
    WRONG_FLAG: "wrong",
}
HEAT_STEPS = (0.1, 0.2, 0.3, 0.45, 0.7)  # the odds at which the next colour starts
ODDS_KEY = "Odds in percent: + is safe, ! a mine."


class Look(NamedTuple):
    """How one cell is drawn."""

    text: str  # at most two characters
    style: str
    wide_text: str = ""  # in its place, where a cell has room for it
    left_edge: str = ""
    right_edge: str = ""


class Theme(NamedTuple):
    name: str = "light"
    colours: int = 256  # or 16, or 0
    unicode: bool = True
    spooky: bool = False
    small_font: bool = False  # xterm's own font, which has no flag

    def look(self, face: Face) -> Look:
        if isinstance(face, int):
            return Look(str(face or ""), str(face))
        if not self.unicode:
            return Look(face, FACE_STYLES[face])
        glyph = (GHOST_GLYPHS if self.spooky else GLYPHS).get(face, face)
        if face == FLAG and self.small_font:
            glyph = PENNANT
        is_ghost = self.spooky and face == MINE
        return Look(glyph, FACE_STYLES[face], f"({glyph})" if is_ghost else "")


@cache
def sgr(theme: Theme, style_name: str, other_square: bool = False) -> str:
    """The escape sequence for a style. "" and "bold" set no colour."""
    if style_name == "":
        return RESET
    if style_name == "bold":
        return BOLD
    style = (GHOST_PALETTES if theme.spooky else PALETTES)[theme.name][style_name]
    if theme.colours == 16:
        return f"\x1b[0;{style.sixteen}m"
    if theme.colours == 0:
        return f"\x1b[0;{style.plain or 0}m"
    paper = style.other_paper if other_square and style.other_paper else style.paper
    bold = "1;" if style.bold else ""
    reverse = "7;" if style_name == "cursor" else ""
    return f"\x1b[0;{bold}{reverse}38;5;{style.ink};48;5;{paper}m"


def heat(chance: float) -> Look:
    """A hidden cell with its odds. Only what is certain may look certain."""
    if chance == 0:
        return Look("+", "safe")
    if chance == 1:
        return Look("!", "sure")
    style = f"heat{bisect_right(HEAT_STEPS, chance)}"
    return Look(f"{percent(chance):02}", style, f"{percent(chance)}%")
