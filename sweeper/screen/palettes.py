"""The colours of each theme. A style sets its own background, so it reads anywhere.

Inks and papers are numbers among a terminal's 256 colours.
"""

from typing import NamedTuple


class Style(NamedTuple):
    """How text is drawn with 256 colours, with 16, and with none."""

    ink: int
    paper: int
    sixteen: str  # SGR parameters for a terminal with 16 colours
    plain: str = ""  # and for one with none
    other_paper: int | None = None  # for every other square of the board
    bold: bool = True
    underlined: bool = False  # with any number of colours


Palette = dict[str, Style]
Papers = tuple[int, int]  # for the two kinds of square

SIXTEEN_DIGITS = (37, 94, 92, 91, 95, 93, 96, 97, 90)  # inks for 0 to 8
LIGHT_DIGITS = (242, 26, 22, 160, 17, 52, 23, 16, 242)
DARK_DIGITS = (246, 75, 77, 203, 183, 214, 51, 231, 246)
HEAT_PAPERS = (157, 193, 229, 223, 216, 210)
SIXTEEN_HEAT = (42, 42, 43, 43, 101, 101)  # These three go from green to red.


def open_cells(inks: tuple[int, ...], papers: Papers, dim_ink: int) -> Palette:
    """The styles of the open cells: one for each digit, and one for dimmed numbers."""
    paper, other = papers
    styles = {"finished": Style(dim_ink, paper, "90;40", "2", other, bold=False)}
    for digit, ink in enumerate(inks):
        styles[str(digit)] = Style(ink, paper, f"{SIXTEEN_DIGITS[digit]};40", "", other)
    return styles


def hidden_cells(dot: int, flag: int, doubt: int, papers: Papers) -> Palette:
    """The styles of a hidden cell, a flag and a question mark, from their inks."""
    paper, other = papers
    return {
        "hidden": Style(dot, paper, "90;47", "", other, bold=False),
        "flag": Style(flag, paper, "31;47", "1", other),
        "doubt": Style(doubt, paper, "30;47", "", other),
    }


# One risk is one colour, on either kind of square.
HEATS = {
    f"heat{step}": Style(16, paper, f"30;{SIXTEEN_HEAT[step]}", bold=False)
    for step, paper in enumerate(HEAT_PAPERS)
}
SHARED = {
    "gone off": Style(231, 160, "97;41", "1;4"),
    "wrong": Style(16, 214, "30;43", "1;4"),
    "cursor": Style(16, 220, "30;103", "1;7"),
    "pointed": Style(231, 127, "97;45", "1", underlined=True),
    "move": Style(231, 127, "97;45", "1"),  # Underlined, > would read as "at least".
    # Any two of these differ in their underline, or in being dark or light.
    "number0": Style(231, 25, "97;44", "1", underlined=True),
    "number1": Style(16, 208, "30;43", "1;7", underlined=True),
    "number2": Style(231, 57, "97;100", "1;7"),
    "group0": Style(16, 80, "30;46", "1"),
    "group1": Style(16, 219, "30;105", "1"),
    "group2": Style(16, 187, "30;107", "1"),
    "group3": Style(16, 227, "30;43", "1"),
    "waiting0": Style(16, 229, "30;103", "7"),
    "waiting1": Style(16, 220, "30;43", "4;7"),
    "returning": Style(231, 28, "30;102", "1;4"),
    "safe": Style(231, 28, "30;102", "1"),
    "sure": Style(231, 124, "97;41", "1"),
    "earlier safe": Style(22, 194, "32;47"),
    "earlier mine": Style(124, 224, "31;47"),
    "supposed safe": Style(16, 157, "30;42", "1"),
    "supposed mine": Style(16, 217, "30;101", "1"),
    "best": Style(16, 51, "30;106", "1"),
    **HEATS,
    "gauge": Style(231, 238, "97;100", "1"),
    "urgent": Style(231, 160, "97;41", "1;7"),
    "face": Style(16, 252, "30;47", "1"),
    "chosen": Style(16, 117, "30;47", "7"),
    "pumpkin": Style(16, 208, "30;43", "7"),
}
LIGHT = {
    **SHARED,
    **open_cells(LIGHT_DIGITS, papers=(231, 255), dim_ink=249),
    **hidden_cells(dot=110, flag=124, doubt=16, papers=(153, 117)),
    "mine": Style(16, 248, "97;100", "1", other_paper=246),
    "pressed": Style(240, 253, "97;100"),
}
DARK = {
    **SHARED,
    **open_cells(DARK_DIGITS, papers=(233, 234), dim_ink=240),
    **hidden_cells(dot=244, flag=223, doubt=231, papers=(239, 240)),
    "flag": Style(231, 94, "31;47", "1"),
    "mine": Style(16, 250, "97;100", "1", other_paper=248),
    "pressed": Style(250, 235, "97;100"),
}

GHOST_GAUGE = Style(231, 54, "92;40", "1")
LIGHT_GHOST = {
    **LIGHT,
    **hidden_cells(dot=140, flag=52, doubt=16, papers=(183, 147)),
    "mine": Style(231, 54, "30;107", "1", other_paper=55),
    "gauge": GHOST_GAUGE,
}
DARK_GHOST = {
    **DARK,
    **hidden_cells(dot=103, flag=228, doubt=228, papers=(60, 61)),
    "flag": DARK["flag"],
    "mine": Style(16, 255, "30;107", "1", other_paper=252),
    "gauge": GHOST_GAUGE,
}

PALETTES = {"light": LIGHT, "dark": DARK}
GHOST_PALETTES = {"light": LIGHT_GHOST, "dark": DARK_GHOST}
