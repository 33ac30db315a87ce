"""Symbols, and the escape sequence for each style on the terminal in use."""

from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from minesweeper import EXPLODED, FLAG, HIDDEN, MINE, QUESTION_MARK, WRONG_FLAG, Face
from solver import percent
from sweeper.coach.marks import Mark, Meaning, digit_of
from sweeper.screen.palettes import GHOST_PALETTES, PALETTES
from sweeper.store.settings import Settings
from sweeper.terminal.streams import has_small_font, is_utf8
from sweeper.typed.pictures import symbol_of

RESET = "\x1b[0m"
UNDERLINE = "\x1b[4m"
UNCOLOURED = {"": RESET, "bold": "\x1b[0;1m", "faint": "\x1b[0;2m"}

# Each is one column wide in every font: no emoji, and no ambiguous East Asian width.
GLYPHS = {HIDDEN: "∙", FLAG: "⚑", MINE: "✱"}
# These, the ghost and the arrow are in code page 437, which console fonts cover.
SMALL_FONT_GLYPHS = {**GLYPHS, FLAG: "►", MINE: "*"}
GHOST = "☻"
ARROW = "◄"  # of the cursor, in a cell with no room for its brackets
GHOST_PICTURE = (".-.", "(o o)", "|^^^|")  # for a cell three lines high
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
    Meaning.GROUP: ("group0", "group1", "group2", "group3"),
    Meaning.HINT: ("pointed",),
    Meaning.CHOSEN: ("move",),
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
    has_cursor: bool = False


class Theme(NamedTuple):
    """The chosen colours, and what the terminal can show."""

    name: str = "light"
    colours: int = 256  # or 16, or 0
    unicode: bool = True
    spooky: bool = False
    small_font: bool = False  # one that has no flag and no mine

    def look(self, face: Face) -> Look:
        """How a cell with this face is drawn in this theme."""
        if isinstance(face, int):
            return Look("" if face == 0 else str(face), str(face))
        if not self.unicode:
            return Look(face, FACE_STYLES[face])
        if self.spooky and face == MINE:
            return Look(GHOST, FACE_STYLES[face], picture=GHOST_PICTURE)
        glyphs = SMALL_FONT_GLYPHS if self.small_font else GLYPHS
        return Look(glyphs.get(face, face), FACE_STYLES[face])

    def marked(self, mark: Mark, face: Face) -> Look:
        """A cell with a mark on it, which looks as it does in a sentence."""
        if mark.meaning is Meaning.PATH:
            return Look(narrow_depth(mark.text), style_of(mark), mark.text)
        if mark.meaning is Meaning.CHOSEN:
            shown = self.look(face).text if face in (FLAG, MINE) else face
            return Look(mark.text, style_of(mark), symbol_of(mark, shown))
        return Look(sign_of(mark), style_of(mark))


def narrow_depth(text: str) -> str:
    """Fit a depth such as ~7, ~12 or ~123 into two columns, as ~7, 12 or ~."""
    sign = text[0]
    depth = text[1:]
    if len(depth) == 1:
        return text
    return depth if len(depth) == 2 else sign


def theme_for(settings: Settings, colours: int, spooky: bool = False) -> Theme:
    """The theme that suits the settings and the terminal. `spooky` is for ghosts."""
    unicode = is_utf8() and not settings.ascii
    return Theme(settings.theme, colours, unicode, spooky, has_small_font())


def sign_of(mark: Mark) -> str:
    """A mark's text on the full screen, where a number has a style and no brackets."""
    return digit_of(mark) if mark.meaning is Meaning.NUMBER else mark.text


def style_of(mark: Mark) -> str:
    """The name of the style in which a mark is drawn."""
    styles = MARK_STYLES[mark.meaning]
    return styles[mark.shade % len(styles)]


@cache
def sgr(
    theme: Theme, style_name: str, other_square: bool = False, is_blank: bool = False
) -> str:
    """The escape sequence for a style. `is_blank` leaves out any underline."""
    if style_name in UNCOLOURED:
        return UNCOLOURED[style_name]
    palettes = GHOST_PALETTES if theme.spooky else PALETTES
    style = palettes[theme.name][style_name]
    underline = UNDERLINE if style.underlined and not is_blank else ""
    if theme.colours == 16:
        return f"\x1b[0;{style.sixteen}m{underline}"
    if theme.colours == 0:
        return f"\x1b[0;{style.plain or 0}m{underline}"
    paper = style.other_paper if other_square and style.other_paper else style.paper
    bold = "1;" if style.bold else ""
    return f"\x1b[0;{bold}38;5;{style.ink};48;5;{paper}m{underline}"


def heat(chance: float) -> Look:
    """The look of a hidden cell with these odds. Only 0 and 1 may look certain."""
    if chance == 0:
        return Look(Meaning.SAFE.value, "safe")
    if chance == 1:
        return Look(Meaning.MINE.value, "sure")
    style = f"heat{bisect_right(HEAT_STEPS, chance)}"
    return Look(f"{percent(chance):02}", style, f"{percent(chance):02}%")
