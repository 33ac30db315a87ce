import pytest

from sweeper.view import theme


def luminance(index):
    steps = [(index - 16) // 6**power % 6 for power in (2, 1, 0)]
    parts = (
        [8 + 10 * (index - 232)] * 3
        if index >= 232
        else [s and 55 + 40 * s for s in steps]
    )
    linear = [
        ((p / 255 + 0.055) / 1.055) ** 2.4 if p > 10 else p / 255 / 12.92 for p in parts
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("styles", [theme.CLASSIC, theme.SPOOKY])
def test_every_style_that_carries_meaning_has_enough_contrast(styles):
    for name, (ink, paper, *_) in styles.items():
        darker, lighter = sorted([luminance(ink), luminance(paper)])
        assert name.startswith("hidden") or (lighter + 0.05) / (darker + 0.05) >= 4.5, (
            name
        )


def test_likely_is_never_shown_as_certain():
    looks = [theme.heat(chance) for chance in (0, 1 / 400, 399 / 400, 1)]
    assert looks == [("ok", "safe"), ("01", "heat0"), ("99", "heat5"), ("!!", "sure")]
