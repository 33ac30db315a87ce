"""What keys and clicks do, with no real terminal."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from model import Clock
from playing import Player, classic, drawn, fresh_store, say

from minesweeper import EXPERT, Level, State
from sweeper.ghost import GhostGame
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import Ghost
from sweeper.rules.setup import Setup
from sweeper.screen.keys import key_name
from sweeper.screen.settings import usual_setup
from sweeper.terminal.keys import Mouse, decode


def player(clock=None, **options):
    return Player(drawn(clock=clock), **options)


def test_expert_fits_80_by_24():
    lines = Player(classic(EXPERT)).text.split("\n")
    assert [line.count("∙") for line in lines[3:19]] == [30] * 16
    assert re.search("99 mines.*0 s", lines[1])
    assert (
        lines[23].strip()
        == "Enter open   Space flag   t hint   m menu   ? help   q quit"
    )


KEYS = [
    *"toucapxnr123mgzbwvsye?fd5 +i[.,l0",
    "enter",
    "space",
    "tab",
    "escape",
    "down",
    "right",
    "end",
]


mice = st.builds(
    Mouse,
    st.sampled_from(["press", "release", "move"]),
    st.sampled_from(["left", "right", "middle", "none"]),
    st.integers(-1, 60),
    st.integers(-1, 20),
) | st.builds(
    Mouse,
    st.just("wheel"),
    st.sampled_from(["down", "right", "up"]),
    st.just(5),
    st.just(5),
)


@settings(max_examples=120)
@given(
    st.lists(
        st.lists(st.sampled_from([*KEYS, "y", "y", "enter"]) | mice, max_size=4),
        max_size=25,
    ),
    st.sampled_from([(80, 24), (40, 12), (26, 8), (3, 2), (140, 40)]),
    st.sampled_from([256, 16, 0]),
)
def test_any_input_on_any_screen_gives_a_frame_that_fits(bursts, size, colours):
    playing = Player(classic(EXPERT, seed=1), size, colours)
    for burst in bursts:
        try:
            lines = playing.send(*burst).split("\n")
        except SystemExit:  # A click on "quit".
            break
        assert len(lines) == size[1]
        assert max(map(len, lines)) < size[0]
        assert {unicodedata.east_asian_width(c) for c in "".join(lines)} <= {"N", "Na"}


def test_a_click_acts_on_release_and_sliding_off_cancels_it():
    playing = player()
    playing.mouse((0, 0), "press left")
    assert playing.ui.pane.view.pressed == {(0, 0)}
    playing.send(Mouse("release", "left", 0, 0))
    assert playing.game.state is State.READY
    playing.mouse((0, 0), "wheel down", "move none", "release left")
    assert playing.game.state is State.READY
    assert "You lose" in playing.click((0, 0))


@pytest.mark.parametrize(
    "steps",
    [
        ["press middle", "release middle"],
        ["press left", "release left"],
        ["press left", "press right", "release left", "release right"],
        ["press right", "press left", "release right", "release left"],
    ],
)
def test_each_way_to_chord(steps):
    playing = player()
    playing.click((1, 1))
    playing.click((0, 0), "right")
    playing.mouse((1, 1), *steps[: len(steps) // 2])
    assert (2, 2) in playing.ui.pane.view.pressed
    playing.mouse((1, 1), *steps[len(steps) // 2 :])
    assert [move.action for move in playing.game.moves].count("chord") == 1
    assert playing.game.player_board[2, 2] == 2


def test_a_flag_lands_where_the_right_button_goes_down():
    playing = player()
    playing.mouse((0, 0), "press right")
    playing.mouse((0, 1), "move right", "release right")
    assert playing.game.position().rows[0] == "FHHH"


@pytest.mark.parametrize("first_up", ["left", "right"])
def test_the_click_and_a_half_flags_and_chords(first_up):
    playing = player()
    playing.click((1, 1))
    playing.mouse((0, 0), "press right")
    playing.mouse((1, 1), "move right", "press left", f"release {first_up}")
    playing.mouse((3, 2), "release left", "release right")
    assert [move.action for move in playing.game.moves] == ["reveal", "mark", "chord"]


@pytest.mark.parametrize("hover", [31, 3, 35])
@pytest.mark.parametrize("during_the_click", [False, True])
def test_hovering_is_no_button(hover, during_the_click):
    playing = player()
    playing.report((0, 1), hover)
    playing.report((0, 1), 0)
    if during_the_click:
        playing.report((0, 1), hover)
    playing.report((0, 1), 0, "m")
    assert playing.game.position().rows[0] == "H1HH"


@pytest.mark.parametrize("between", ["move none", "press left,release left"])
def test_a_lost_release_does_not_jam_the_left_button(between):
    playing = player()
    playing.mouse((0, 0), "press right")
    playing.mouse((0, 1), *between.split(","))
    playing.click((0, 1))
    assert playing.game.position().rows[0] == "F1HH"


def test_the_left_hand_alone_can_play():
    playing = player()
    for cell, key in ((1, 1), "d"), ((0, 0), "f"), ((1, 1), "d"):
        playing.mouse(cell, "move none")
        playing.send(key)
    assert playing.game.position().rows[:2] == ("F100", "1111")


@pytest.mark.parametrize(("turns", "row"), [(0, "H2H"), (1, "F2F")])
def test_flagging_a_number_flags_the_mines_that_it_forces(turns, row):
    playing = Player(drawn("*.*.", question_marks=True))
    playing.change_setting("Flag by number", turns)
    playing.send("right", "enter", "f")
    assert playing.game.position().rows == (f"{row}H",)


def test_flagging_a_number_that_forces_nothing_does_nothing():
    playing = Player(drawn("*..*"))
    playing.change_setting("Flag by number")
    playing.send("right", "enter", "f")
    assert playing.game.position().rows == ("H1HH",)


@pytest.mark.parametrize("way", ["n", "f2", "3", "face"])
def test_a_new_game_starts_at_once_and_the_old_one_can_be_resumed(way):
    playing = player()
    playing.send("3", "enter")
    old = playing.game
    text = playing.click_text(":)") if way == "face" else playing.send(way)
    assert playing.game.state is State.READY
    assert "z resume" in text
    playing.send("m", "r")
    assert playing.game.position() == old.position()


def test_the_theme_is_remembered():
    playing = player()
    light = playing.ui.canvas.lines()
    playing.change_setting("Theme")
    assert playing.ui.canvas.lines() != light
    assert playing.store.settings()["theme"] == "dark"


def test_every_cell_of_a_tall_board_can_be_reached_by_mouse():
    playing = Player(classic(Level(5, 40, 20)))
    for cell in playing.game.player_board:
        if cell[0] not in playing.board.rows:
            playing.send(Mouse("wheel", "down", 0, 0))
        playing.click(cell, "right")
    assert playing.game.mines_left == 20 - 200
    assert "-180" in playing.text


def test_keys_move_the_cursor_and_the_board_follows():
    playing = Player(classic(Level(100, 50, 20)))
    playing.send("end", "pgdn", "down", "right", "k", "h")
    assert playing.ui.pane.view.cursor == (48, 98)
    assert (playing.board.rows[-1], playing.board.cols[-1]) == (
        49,
        99,
    )
    playing.click_text("<<")
    assert playing.board.cols[-1] < 99
    playing.send("home", "pgup")
    assert playing.board.shows((0, 0))


def test_tab_goes_to_the_next_unfinished_number():
    playing = player()
    playing.click((0, 3))
    playing.send("pgup", "home", "tab", "tab")
    assert playing.ui.pane.view.cursor == (1, 1)


@pytest.mark.parametrize("key", "toucari")
def test_no_slip_of_one_key_costs_a_game_or_a_record(key):
    playing = player()
    playing.click((0, 3))
    game = playing.game
    assert "y yes   n no" in playing.send(key)
    playing.send(key)
    assert (playing.game, len(game.moves), playing.mode.saved.assisted) == (
        game,
        1,
        False,
    )
    playing.send(key, "y")
    assert playing.game is not game or playing.mode.saved.assisted or game.over


@pytest.mark.parametrize("key", "pm?")
def test_the_clock_stands_while_the_board_is_hidden(key):
    playing = player(clock=(clock := Clock()), size=(80, 12))
    playing.click((0, 3))
    assert "1  1  1" not in playing.send(key)
    clock.now += 50
    assert "1  1  1" in playing.send(key)
    clock.now += 2
    assert playing.game.watch.read() == pytest.approx(2)


def test_the_cheat_goes_beside_the_board_or_shows_through_it():
    assert "The real board" in player().send("c", "y")
    assert Player(classic(EXPERT)).send("c", "y").count("✱") == 99


def test_the_same_board_again_opens_the_same_first_cell():
    playing = Player(classic(EXPERT))
    playing.send("down", "enter")
    first = playing.game
    playing.send("r", "y")
    assert playing.game is not first
    assert (playing.game.real_board, playing.game.position()) == (
        first.real_board,
        first.position(),
    )


def test_the_menu_sets_up_a_custom_game_and_remembers():
    playing = player()
    playing.click_text("menu")
    playing.click_text("Settings")
    playing.send("enter", "escape")
    playing.click_text("Another size")
    assert "Use 0 to 24" in playing.send("5", "space", "5", "x", "2", "5", "enter")
    playing.send("backspace", "backspace", "4", "enter")
    assert playing.game.setup.for_new_board() == usual_setup(playing.store.settings())
    assert playing.game.setup.for_new_board() == Setup(Level(5, 5, 4), no_guess=True)
    assert "∙" not in playing.change_setting("Symbols")


WAYS = {
    "help": ["?"],
    "menu": ["m"],
    "lessons": ["w"],
    "a lesson": ["w", "down", "enter"],
    "review": ["m", "v", "tab"],
    "history": ["m", "h"],
    "a game of the history": ["m", "h", "down", "enter", "?"],
    **{
        f"menu line {n}": ["m", *["down"] * n, "enter"]
        for n in (3, 7, 8, 9, 10, 12, 13, 14, 15)
    },
    "a game from a game": ["m", "d", "m", *["down"] * 8, "enter", "enter", "m"],
}


def in_the_middle(clock):
    """A game in progress, with a finished one in the store."""
    store = fresh_store()
    say(drawn(store=store, file="x"), "1 4", "1 1")
    playing = Player(classic(EXPERT, store, clock))
    playing.click((8, 8))
    clock.now += 3
    return playing


@pytest.mark.parametrize("way", WAYS)
def test_escape_leads_back_to_the_game_as_it_was(way, clock):
    playing = in_the_middle(clock)
    mode = playing.mode
    before = playing.send()
    playing.send(*WAYS[way])
    assert playing.mode is not mode
    clock.now += 50
    assert playing.send(*["escape"] * 5) == before
    assert (playing.mode, mode.saved.assisted, mode.game.watch.read()) == (
        mode,
        False,
        pytest.approx(3),
    )
    assert mode.game.watch.running


@pytest.mark.parametrize("way", WAYS)
def test_every_key_that_is_offered_works_and_is_in_the_help(way, clock):
    playing = in_the_middle(clock)
    playing.send(*WAYS[way])
    offered = playing.ui.offered_keys()
    in_help = "\n".join(line.text for line in playing.ui.help().lines())
    for label, _, key in offered:
        if key in ("?", "pgdn"):
            continue
        if key in playing.ui.bound:
            command = playing.ui.bound[key]
            assert command.works
            assert re.search(
                f"(?m)(^|, ){re.escape(key_name(key))}\\W.*{command.help}", in_help
            )
        else:
            assert (key, playing.ui.message.can_turn) == ("t", True), label


def test_the_help_lists_only_what_works():
    playing = player()
    assert "take back a move" not in playing.send("?")
    assert "take back a move" in playing.send("escape", "f", "?")


def test_another_keyboard_layout_is_explained():
    events, _ = decode("й".encode())
    assert "Switch your keyboard's layout" in player().send(*events)


def test_a_long_message_can_be_read_whole():
    playing = player(size=(40, 12))
    assert "e read all" in playing.click((0, 0))
    assert "Efficiency" in playing.send("e")


def test_a_joker_is_picked_up_outlined_and_put_back():
    playing = Player(Ghost(GhostGame(seed=3), Context(), Request("ghost")))
    assert playing.text.count("\\w/") == 2
    playing.click_text("\\w/")
    playing.mouse((4, 4), "move none")
    orange = "48;5;208m "
    assert "".join(playing.ui.canvas.lines()).count(orange + "∙") == 9
    playing.send("x")
    assert orange + "∙" not in "".join(playing.ui.canvas.lines())
    assert playing.game.jokers == 2


def test_a_hint_scrolls_its_numbers_into_sight():
    playing = Player(classic(Level(100, 60, 1200), seed=2))
    playing.send(*["down"] * 30, *["right"] * 60, "enter", "home", "pgup", "t", "y")
    row, col = playing.mode.tutor.pointer.cell
    assert (
        row + 3 in playing.board.rows,
        col + 3 in playing.board.cols,
    ) == (True, True)


def test_the_menu_resumes_the_game_before_this_one():
    playing = player()
    playing.send("3", "f")
    older = playing.game
    playing.send("1", "f", "m", "r")
    assert playing.game.position() == older.position()
    assert "no finished game" in playing.send("m", "v")
