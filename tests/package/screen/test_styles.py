"""How a style comes out on each kind of terminal."""

from types import SimpleNamespace

import pyte
import pytest
from looking import cells_in_style, check_picture
from playing import Player, drawn

from minesweeper import Position
from sweeper.guessing.analysis import Analysis
from sweeper.rules.moves import boards_of
from sweeper.screen import palettes
from sweeper.screen.still import odds_picture
from sweeper.screen.theme import Theme, heat, sgr
from sweeper.store.settings import Settings
from sweeper.terminal import streams

THEMES = [
    Theme(name, spooky=spooky) for name in ("light", "dark") for spooky in (False, True)
]
ON_THE_CHESSBOARD = ["hidden", "doubt", "mine", "finished", *"012345678"]


def seen(theme, style, other_square=False):
    """A character in a style, as a terminal has it."""
    screen = pyte.Screen(2, 1)
    pyte.Stream(screen).feed(sgr(theme, style, other_square) + "x")
    return screen.buffer[0][0]


def rgb(colour):
    return list(bytes.fromhex(colour))


@pytest.mark.parametrize("theme", THEMES)
def test_the_two_squares_of_the_chessboard_are_two_shades_of_one_colour(theme):
    for style in ON_THE_CHESSBOARD:
        one, other = (rgb(seen(theme, style, square).bg) for square in (False, True))
        assert 0 < max(abs(a - b) for a, b in zip(one, other, strict=True)) <= 40, style


@pytest.mark.parametrize("theme", THEMES)
def test_what_must_be_read_on_a_colour_is_in_black_or_white(theme):
    for style in [*palettes.SHARED, "mine"]:
        if not style.startswith("earlier"):
            assert seen(theme, style).fg in ("000000", "ffffff"), style


@pytest.mark.parametrize("theme", THEMES)
def test_safe_is_green_a_mine_is_red_and_risk_goes_from_one_to_the_other(theme):
    def redness(style):
        red, green, _ = rgb(seen(theme, style).bg)
        return red - green

    for style in "safe", "earlier safe", "supposed safe":
        assert redness(style) < 0
    for style in "sure", "earlier mine", "supposed mine", "gone off", "urgent":
        assert redness(style) > 0
    heats = [redness(f"heat{step}") for step in range(6)]
    assert heats == sorted(set(heats))
    assert heats[0] < 0 < heats[-1]


@pytest.mark.parametrize("theme", THEMES)
def test_one_is_blue_two_is_green_and_three_is_red(theme):
    for digit, strongest in ("1", 2), ("2", 1), ("3", 0):
        ink = rgb(seen(theme, digit).fg)
        assert ink.index(max(ink)) == strongest
    sixteen = theme._replace(colours=16)
    assert [seen(sixteen, digit).fg for digit in "123"] == [
        "brightblue",
        "brightgreen",
        "brightred",
    ]
    papers = [seen(sixteen, f"heat{step}").bg for step in range(6)]
    assert papers == ["green", "green", "brown", "brown", "brightred", "brightred"]


def test_what_is_to_be_passed_over_is_not_bold():
    bold = [seen(Theme(), style).bold for style in ("1", "hidden", "finished", "heat0")]
    assert bold == [True, False, False, False]


def test_without_colour_the_cursor_and_a_flag_still_stand_out():
    plain = Theme(colours=0)
    assert seen(plain, "cursor").reverse
    assert seen(plain, "flag").bold
    assert seen(plain, "1") == seen(plain, "")
    player = Player(drawn(seed=1), colours=0)
    player.click((0, 3))
    player.send("t")
    player.mouse((0, 1), "move none")  # onto a mark, which has no colour to keep
    assert cells_in_style(player, "cursor") == {(0, 1)}


def test_each_colour_of_risk_starts_at_its_step():
    chances = [0.09, 0.1, 0.19, 0.2, 0.29, 0.3, 0.44, 0.45, 0.69, 0.7]
    steps = [int(heat(chance).style[-1]) for chance in chances]
    assert steps == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5]


@pytest.mark.parametrize(
    ("name", "value"), [("XTERM_VERSION", "XTerm(390)"), ("TERM", "linux")]
)
def test_a_small_font_gets_only_symbols_that_it_has(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    text = Player(drawn(seed=1)).send("c", "f")
    assert {symbol for symbol in text if not symbol.isascii()} == {"►", "∙"}
    assert text.count("*") == 3


def test_on_windows_only_the_old_console_has_a_small_font(monkeypatch):
    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform="win32"))
    assert not streams.has_small_font()
    monkeypatch.delenv("WT_SESSION")
    assert streams.has_small_font()


def test_analyse_draws_the_odds_in_the_widest_cells_that_fit(monkeypatch):
    def picture(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        position = Position(("HHHHHHHH", "H1HHH2HH"), 4)
        lines = odds_picture(boards_of(position), Analysis(position), Settings())
        screen = pyte.Screen(columns, 12)
        pyte.Stream(screen).feed("\r\n".join(lines))
        return "\n".join(screen.display)

    monkeypatch.setattr(streams, "colours", lambda: 256)
    check_picture(
        picture(29),
        """
        :     1  2  3  4  5  6  7  8
        :  1  20 20 20 ∙  40 40 40 ∙
        :  2  20 1  20 ∙  40 2  40 ∙
        :Each two-digit figure is the
        :chance of a mine, in
        :percent. Away from the
        :numbers: 25%.
        """,
    )
    check_picture(
        picture(28),
        """
        :    1 2 3 4 5 6 7 8
        :  1 = = = ∙ . . . ∙
        :  2 = 1 = ∙ . 2 . ∙
        :Risk: low ...... high. = is
        :the lowest, 20%. Away from
        :the numbers: 25%.
        """,
    )
    assert picture(21).strip()
    assert not picture(20).strip()
