"""Cell sizes, rulers, and what can be told apart on the screen."""

import re

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import Player, classic, drawn

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Level
from sweeper.ghost import GhostGame
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import Ghost
from sweeper.store.settings import CELL_SIZES, Settings


def styled(player, cell):
    """A cell's characters, as a terminal shows them."""
    screen = pyte.Screen(*player.ui.canvas.size)
    pyte.Stream(screen).feed("\x1b[0m\r\n".join(player.ui.canvas.lines()))
    right, bottom = player.at(cell)
    width, height = player.board.cell
    ys = range(bottom - height + 1, bottom + 1)
    return [
        screen.buffer[y][x] for y in ys for x in range(right - width + 1, right + 1)
    ]


@pytest.mark.parametrize(
    ("level", "size", "cell"),
    [
        (BEGINNER, (80, 24), (3, 1)),
        (INTERMEDIATE, (80, 24), (3, 1)),
        (EXPERT, (80, 24), (2, 1)),
        (BEGINNER, (120, 40), (7, 3)),
        (EXPERT, (120, 40), (3, 1)),
        (EXPERT, (200, 55), (5, 3)),
    ],
)
def test_cells_grow_with_the_window_and_keep_one_symbol_each(level, size, cell):
    player = Player(classic(level), size)
    assert player.board.cell == cell
    assert player.text.count("∙") == level.width * level.height
    assert "q quit" in player.text


@given(
    st.tuples(st.integers(1, 130), st.integers(1, 30)),
    st.tuples(st.integers(30, 220), st.integers(12, 60)),
    st.integers(0, 3),
    st.booleans(),
)
def test_the_ruler_is_even_and_each_number_is_over_its_column(sides, size, turns, end):
    player = Player(classic(Level(*sides, 0)), size)
    player.mode.context.settings = Settings(cell_size=CELL_SIZES[turns])
    player.send("end" if end else "home")
    board = player.board
    ruler = player.text.split("\n")[board.y - 1]
    cols = []
    for number in re.finditer(r"\d+", ruler):
        cols.append(board.cell_at(number.start(), board.y)[1])
        assert cols[-1] == int(number[0]) - 1
    assert cols in (list(board.cols), [col for col in board.cols if col % 5 == 4])


def test_the_menu_can_fix_the_cell_size():
    player = Player(classic(BEGINNER), (120, 40))
    player.change_setting("Cell size")
    assert player.board.cell == (2, 1)


def test_an_ending_leaves_its_options_on_the_terminal():
    player = Player(classic(BEGINNER, seed=3))
    player.click((4, 4))
    assert "This board again" not in player.click((2, 3))
    assert player.ui.last_words() == ["This board again: beginner --seed 3 --start 5,5"]


@pytest.mark.parametrize("level", [BEGINNER, EXPERT])
def test_no_two_odds_touch_and_one_risk_is_one_colour(level):
    player = Player(classic(level, seed=3))
    player.click((4, 4))
    player.send("o")
    board = player.board
    lines = player.text.split("\n")[board.y : board.y + board.height]
    assert not re.search(r"\d{3}", "\n".join(line[board.x :] for line in lines))
    odds = player.ui.scene.odds.odds
    beside = [
        c for c in odds if any(map(player.game.is_open, player.game.neighbours[c]))
    ]
    colours = {(odds[cell], styled(player, cell)[0].bg) for cell in beside}
    assert len(colours) == len({odds[cell] for cell in beside})


def test_the_cheat_leaves_the_players_board_where_it_is():
    player = Player(classic(BEGINNER, seed=1), (200, 55))
    before = player.board
    assert "The real board" in player.send("c")
    assert player.board == before


def test_ghosts_side_by_side_can_be_told_apart():
    layouts = [{(0, 0), (0, 1), (0, 2), (7, 7), (7, 6), (6, 6), (6, 7)}] * 3
    player = Player(
        Ghost(GhostGame(layouts=layouts), Context(), Request("ghost")), (40, 14)
    )
    assert "☻ [☻] ☻" in player.send("x", "right", "enter")


@pytest.mark.parametrize("theme_turns", [0, 1])
def test_a_flag_under_the_cursor_keeps_its_colours(theme_turns):
    player = Player(drawn())
    player.change_setting("Theme", theme_turns)
    player.send("f", "right", "right", "f")
    flags = [c for col in (0, 2) for c in styled(player, (0, col)) if c.data == "⚑"]
    assert flags == [flags[0]] * 2


def test_finished_numbers_can_be_dimmed_and_the_clock_hidden():
    player = Player(drawn("*...", "....", "...*", "..*."))
    player.click((0, 3))
    player.click((1, 0))
    player.click((0, 0), "right")
    before = styled(player, (0, 1)), styled(player, (1, 1))
    player.change_setting("Finished numbers")
    assert " s " not in player.change_setting("Clock")
    assert styled(player, (0, 1)) != before[0]
    assert styled(player, (1, 1)) == before[1]
