"""Colours and symbols. A style sets its own background, so it reads on any terminal."""

from bisect import bisect_right
from typing import NamedTuple

from minesweeper import EXPLODED, FLAG, HIDDEN, MINE, QUESTION_MARK, WRONG_FLAG
from solver import percent


class Style(NamedTuple):
    ink: int  # of the 256 colours
    paper: int
    sixteen: str  # SGR parameters for a terminal with 16 colours
    plain: str = ""  # and for one with none


def clues(inks: list[int], paper: int) -> dict[str, Style]:
    sixteen = [37, 94, 92, 91, 95, 93, 96, 97, 37]
    return {str(n): Style(ink, paper, f"{sixteen[n]};40") for n, ink in enumerate(inks)}


HEAT = (157, 193, 229, 223, 216, 210)  # from green to red
HEAT_STEPS = (0.1, 0.2, 0.3, 0.45, 0.7)
CLASSIC = {
    **clues([240, 20, 22, 160, 17, 88, 23, 16, 241], 255),
    "hidden": Style(110, 153, "90;47"),
    "hidden'": Style(74, 117, "90;47"),  # A prime marks the darker squares.
    "flag": Style(124, 153, "31;47", "1"),
    "flag'": Style(124, 117, "31;47", "1"),
    "doubt": Style(16, 153, "30;47"),
    "doubt'": Style(16, 117, "30;47"),
    "mine": Style(16, 250, "97;100", "1"),
    "gone off": Style(231, 160, "97;41", "1;4"),
    "wrong": Style(16, 214, "30;43", "1;4"),
    "pressed": Style(240, 252, "97;100"),
    "hint": Style(227, 90, "97;45", "1;4"),
    "proof": Style(16, 226, "30;103", "1;4"),
    "safe": Style(231, 28, "30;102", "1"),
    "sure": Style(231, 124, "97;41", "1"),
    **{
        f"heat{n}": Style(16, paper, f"30;{(42, 43, 101)[n // 2]}", "4")
        for n, paper in enumerate(HEAT)
    },
    **{
        f"heat{n}'": Style(18, p, f"4;30;{(42, 43, 101)[n // 2]}", "1;4")
        for n, p in enumerate(HEAT)
    },
    "frame": Style(250, 237, "97;100"),
    "label": Style(231, 237, "93;100", "1"),
    "gauge": Style(203, 16, "91;40", "1"),
    "urgent": Style(231, 160, "97;41", "1;7"),
    "face": Style(16, 220, "30;103", "1"),
    "chosen": Style(16, 117, "30;47", "7"),
    "pumpkin": Style(16, 208, "30;43", "7"),
    "stalk": Style(113, 237, "92;100"),
}
SPOOKY = CLASSIC | {
    **clues([245, 117, 120, 210, 183, 215, 87, 231, 250], 233),
    "hidden": Style(103, 60, "35;45"),
    "hidden'": Style(104, 61, "35;45"),
    "flag": Style(228, 60, "93;45", "1"),
    "flag'": Style(228, 61, "93;45", "1"),
    "doubt": Style(228, 60, "93;45"),
    "doubt'": Style(228, 61, "93;45"),
    "mine": Style(16, 255, "30;107", "1"),
    "pressed": Style(250, 236, "97;100"),
    "frame": Style(146, 235, "37;40"),
    "label": Style(214, 235, "93;40", "1"),
    "gauge": Style(118, 16, "92;40", "1"),
    "face": Style(16, 208, "30;43", "1"),
    "stalk": Style(113, 235, "92;40"),
}

# Each is one column wide in every font: no emoji, and no ambiguous East Asian width.
GLYPHS = {HIDDEN: "∙", FLAG: "⚑", MINE: "✱"}
FACE_STYLES = {
    HIDDEN: "hidden",
    FLAG: "flag",
    QUESTION_MARK: "doubt",
    MINE: "mine",
    EXPLODED: "gone off",
    WRONG_FLAG: "wrong",
}

RESET = "\x1b[0m"
BOLD = "\x1b[0;1m"
REVERSE = "\x1b[7m"
NO_REVERSE = "\x1b[27m"


class Look(NamedTuple):
    """How one cell is drawn."""

    text: str  # two characters
    style: str


class Theme(NamedTuple):
    colours: int = 256  # or 16, or 0
    unicode: bool = True
    spooky: bool = False

    def sgr(self, name: str, dark: bool = False) -> str:
        """The escape sequence for a style. "" and "bold" set no colour."""
        if name == "":
            return RESET
        if name == "bold":
            return BOLD
        styles = SPOOKY if self.spooky else CLASSIC
        style = styles.get(f"{name}'", styles[name]) if dark else styles[name]
        if self.colours == 256:
            bold = "" if name.startswith(("hidden", "frame", "heat")) else "1;"
            return f"\x1b[0;{bold}38;5;{style.ink};48;5;{style.paper}m"
        if self.colours == 16:
            return f"\x1b[0;{style.sixteen}m"
        return f"\x1b[0;{style.plain or 0}m"

    def look(self, face: int | str) -> Look:
        if isinstance(face, int):
            return Look(f"{face or ' '} ", str(face))
        if self.spooky and self.unicode and face in (MINE, EXPLODED):
            return Look("oo" if face == MINE else "@@", FACE_STYLES[face])
        glyph = GLYPHS.get(face, face) if self.unicode else face
        return Look(f"{glyph} ", FACE_STYLES[face])


def heat(chance: float, text: str = "") -> Look:
    """A hidden cell with its odds. Only what is certain may look certain."""
    if chance == 0:
        return Look("ok", "safe")
    if chance == 1:
        return Look("!!", "sure")
    step = bisect_right(HEAT_STEPS, chance)
    return Look(text or f"{percent(chance):02}", f"heat{step}")
