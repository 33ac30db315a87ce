"""Cell sizes, rulers, and what can be told apart on the screen."""

import re

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import Player, classic, drawn

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Level
from sweeper.ghost import GhostGame
from sweeper.modes.base import Context
from sweeper.modes.ghost import GhostMode


def styled(player, cell):
    """A cell's characters, as a terminal shows them."""
    screen = pyte.Screen(*player.ui.frame.size)
    pyte.Stream(screen).feed("\x1b[0m\r\n".join(player.ui.frame.lines()))
    right, bottom = player.at(cell)
    width, height = player.ui.frame.board.cell
    ys = range(bottom - height + 1, bottom + 1)
    return [
        screen.buffer[y][x] for y in ys for x in range(right - width + 1, right + 1)
    ]


@pytest.mark.parametrize(
    ("level", "size", "cell"),
    [
        (BEGINNER, (80, 24), (5, 2)),
        (INTERMEDIATE, (80, 24), (3, 1)),
        (EXPERT, (80, 24), (2, 1)),
        (BEGINNER, (120, 40), (7, 3)),
        (EXPERT, (120, 40), (3, 2)),
        (EXPERT, (200, 55), (5, 3)),
    ],
)
def test_cells_grow_with_the_window_and_keep_one_symbol_each(level, size, cell):
    player = Player(classic(level), size)
    assert player.ui.frame.board.cell == cell
    assert player.text.count("∙") == level.width * level.height
    assert "q quit" in player.text


@given(
    st.tuples(st.integers(1, 130), st.integers(1, 30)),
    st.tuples(st.integers(30, 220), st.integers(12, 60)),
    st.integers(0, 3),
    st.booleans(),
)
def test_each_column_in_sight_is_on_a_ruler_and_takes_its_clicks(
    sides, size, turns, end
):
    player = Player(classic(Level(*sides, 0)), size)
    player.send("m", *["i"] * turns, "escape", "end" if end else "home")
    board = player.ui.frame.board
    lines = player.text.split("\n")
    found = {}
    for ruler in lines[board.y - 1], lines[board.y + board.height]:
        for number in re.finditer(r"\d+", ruler):
            found[int(number[0]) - 1] = board.cell_at(number.start(), board.y)[1]
    assert found == {col: col for col in board.cols}


def test_the_menu_can_fix_the_cell_size():
    player = Player(classic(BEGINNER), (120, 40))
    player.send("m", "i", "escape")
    assert player.ui.frame.board.cell == (2, 1)


def test_a_long_ending_starts_in_the_sidebar():
    player = Player(classic(BEGINNER, seed=3))
    player.click((4, 4))
    text = player.click((2, 3))
    assert ("You lose" in text, "This board again" in text) == (True, True)
    assert "more" not in text.split()[-1]


@pytest.mark.parametrize("colours", [256, 16, 0])
def test_odds_side_by_side_can_be_told_apart(colours):
    player = Player(drawn("*...", "....", "...*", "..*."), (30, 10), colours)
    player.click((1, 1))
    player.send("m", "i", "escape", "o", "y")
    left, right = styled(player, (0, 0)), styled(player, (0, 1))
    assert left[0].data + left[1].data == right[0].data + right[1].data == "12"
    assert left[0] != right[0]


def test_ghosts_side_by_side_can_be_told_apart():
    layouts = [{(0, 0), (0, 1), (0, 2), (7, 7), (7, 6), (6, 6), (6, 7)}] * 3
    player = Player(GhostMode(GhostGame(layouts=layouts), Context()), (30, 14))
    assert "ö ö ö " in player.send("x", "right", "enter")


@pytest.mark.parametrize("theme_turns", [0, 1])
def test_a_flag_under_the_cursor_is_not_on_red(theme_turns):
    player = Player(drawn())
    player.send("m", *["t"] * theme_turns, "escape", "f")
    (flag,) = [char for char in styled(player, (0, 0)) if char.data == "⚑"]
    assert (flag.reverse, flag.fg, flag.bg) == (True, "ffd75f", "000000")


def test_finished_numbers_can_be_dimmed_and_the_clock_hidden():
    player = Player(drawn("*...", "....", "...*", "..*."))
    player.click((0, 3))
    player.click((1, 0))
    player.click((0, 0), "right")
    before = styled(player, (0, 1)), styled(player, (1, 1))
    assert " --- " in player.send("m", "u", "o", "escape")
    assert styled(player, (0, 1)) != before[0]
    assert styled(player, (1, 1)) == before[1]
