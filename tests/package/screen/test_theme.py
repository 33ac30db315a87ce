from itertools import combinations
from math import dist

import pytest

from sweeper.screen import palettes, theme

EVERY_PALETTE = [*palettes.PALETTES.values(), *palettes.GHOST_PALETTES.values()]
FAINT = {"hidden", "finished"}  # These are meant to be passed over.


def rgb(index):
    if index >= 232:
        return [8 + 10 * (index - 232)] * 3
    steps = [(index - 16) // 6**power % 6 for power in (2, 1, 0)]
    return [55 + 40 * step if step else 0 for step in steps]


def luminance(index):
    red, green, blue = [
        ((part / 255 + 0.055) / 1.055) ** 2.4 if part > 10 else part / 255 / 12.92
        for part in rgb(index)
    ]
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("palette", EVERY_PALETTE)
def test_every_style_that_carries_meaning_has_enough_contrast(palette):
    too_faint = []
    for name, style in palette.items():
        for paper in style.paper, style.other_paper or style.paper:
            darker, lighter = sorted([luminance(style.ink), luminance(paper)])
            if name not in FAINT and (lighter + 0.05) / (darker + 0.05) < 4.5:
                too_faint.append((name, paper))
    assert too_faint == []


@pytest.mark.parametrize("palette", EVERY_PALETTE)
def test_the_eight_digits_differ(palette):
    for a, b in combinations("12345678", 2):
        assert dist(rgb(palette[a].ink), rgb(palette[b].ink)) > 80, (a, b)
        assert palette[a].sixteen != palette[b].sixteen


def test_likely_is_never_shown_as_certain():
    looks = [theme.heat(chance)[:2] for chance in (0, 1 / 400, 399 / 400, 1)]
    assert looks == [("+", "safe"), ("01", "heat0"), ("99", "heat5"), ("!", "sure")]
