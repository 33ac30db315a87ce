"""Symbols, and the escape sequence for each style on the terminal in use."""

from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from minesweeper import EXPLODED, FLAG, HIDDEN, MINE, QUESTION_MARK, WRONG_FLAG, Face
from solver import percent
from sweeper.coach.marks import Mark, Meaning
from sweeper.screen.palettes import GHOST_PALETTES, PALETTES
from sweeper.store.settings import Settings
from sweeper.terminal.streams import is_utf8, is_xterm
from sweeper.typed.pictures import symbol_of

RESET = "\x1b[0m"
UNDERLINED = " underlined"  # after the name of any style
UNCOLOURED = {"": RESET, "bold": "\x1b[0;1m", "faint": "\x1b[0;2m"}

# Each is one column wide in every font: no emoji, and no ambiguous East Asian width.
GLYPHS = {HIDDEN: "∙", FLAG: "⚑", MINE: "✱"}
GHOST_GLYPHS = {**GLYPHS, MINE: "☻"}
GHOST_PICTURE = (".-.", "(o o)", "|^^^|")  # for a cell three lines high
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
SAFEST = "="  # of the cells with odds, where there is no room for their figures
MARK_STYLES = {
    Meaning.NUMBER: ("number0", "number1", "number2"),
    Meaning.GROUP: ("group0", "group1", "group2"),
    Meaning.HINT: ("pointed",),
    Meaning.CHOSEN: ("pointed",),
    Meaning.PATH: ("waiting0", "waiting1"),
    Meaning.RETURNING: ("returning",),
    Meaning.SAFE: ("safe", "earlier safe"),
    Meaning.MINE: ("sure", "earlier mine"),
    Meaning.IF_SAFE: ("supposed safe",),
    Meaning.IF_MINE: ("supposed mine",),
    Meaning.BEST_GUESS: ("best",),
    Meaning.SET_ASIDE: ("group1",),
}


class Look(NamedTuple):
    """How one cell is drawn."""

    text: str  # at most two characters
    style: str
    wide_text: str = ""  # in its place, where a cell has room for it
    picture: tuple[str, ...] = ()  # in place of all that, in a cell of just its height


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
        return Look(glyph, FACE_STYLES[face], picture=GHOST_PICTURE if is_ghost else ())

    def marked(self, mark: Mark, face: Face) -> Look:
        if mark.meaning is Meaning.HINT:  # It must not pass for the player's own ?.
            return Look(f">{mark.text}"[-2:], style_of(mark), f">{mark.text}<")
        if mark.meaning is Meaning.PATH:
            return Look(narrow_depth(mark.text), style_of(mark), mark.text)
        shown = self.look(face).text if face in (FLAG, MINE) else face
        symbol = symbol_of(mark, shown)
        # In a narrow cell, a digit must not touch the next cell's.
        short = symbol[-2:] if mark.meaning is Meaning.NUMBER else mark.text
        return Look(short, style_of(mark), symbol)


def narrow_depth(text: str) -> str:
    """What fits in two columns, of such as ~7, ~12 or ~123. No figure is cut short."""
    sign = text[0]
    depth = text[1:]
    if len(depth) == 1:
        return text
    return depth if len(depth) == 2 else sign


def theme_for(settings: Settings, colours: int, spooky: bool = False) -> Theme:
    unicode = is_utf8() and not settings.ascii
    return Theme(settings.theme, colours, unicode, spooky, is_xterm())


def style_of(mark: Mark) -> str:
    styles = MARK_STYLES[mark.meaning]
    return styles[mark.shade % len(styles)]


@cache
def sgr(theme: Theme, style_name: str, other_square: bool = False) -> str:
    """The escape sequence for a style."""
    if style_name in UNCOLOURED:
        return UNCOLOURED[style_name]
    if style_name.endswith(UNDERLINED):
        return sgr(theme, style_name.removesuffix(UNDERLINED)) + "\x1b[4m"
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
        return Look(Meaning.SAFE.value, "safe")
    if chance == 1:
        return Look(Meaning.MINE.value, "sure")
    style = f"heat{bisect_right(HEAT_STEPS, chance)}"
    return Look(f"{percent(chance):02}", style, f"{percent(chance):02}%")
