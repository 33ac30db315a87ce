"""The pictures in the docs have the colours that the game draws."""

import re

import pyte
import pytest
from helpers import ROOT

from sweeper.screen import palettes
from sweeper.screen.theme import Theme, sgr

TERMINALS_OWN = "15171c"  # behind a dark picture


def seen(theme, style, other_square=False):
    screen = pyte.Screen(2, 1)
    pyte.Stream(screen).feed(sgr(theme, style, other_square) + "x")
    return screen.buffer[0][0]


@pytest.mark.parametrize(
    ("picture", "theme"),
    [
        ("board", Theme("light")),
        ("learn", Theme("light")),
        ("demo", Theme("dark")),
        ("ghost", Theme("dark", spooky=True)),
    ],
)
def test_a_picture_has_no_colour_that_its_theme_has_lost(picture, theme):
    """If this fails, draw the picture again with tools/picture.py."""
    colours = {TERMINALS_OWN}
    for style in palettes.LIGHT:
        for other_square in False, True:
            character = seen(theme, style, other_square)
            colours |= {character.fg, character.bg}
    text = (ROOT / "docs" / f"{picture}.svg").read_text(encoding="utf-8")
    assert set(re.findall("#([0-9a-f]{6})", text)) - colours == set()


def test_with_sixteen_colours_each_digit_has_an_ink_of_its_own_on_black():
    characters = [seen(Theme(colours=16), digit) for digit in "012345678"]
    assert len({character.fg for character in characters} - {"default"}) == 9
    assert {character.bg for character in characters} == {"black"}


@pytest.mark.parametrize("name", ["light", "dark"])
def test_what_has_no_more_to_tell_is_grey(name):
    for style in "0", "8", "finished", "pressed":
        character = seen(Theme(name), style)
        for colour in character.fg, character.bg:
            assert len(set(bytes.fromhex(colour))) == 1, style
