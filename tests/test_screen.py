"""Drawing, and what keys and clicks do, with no real terminal."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from model import Clock, picture

from minesweeper import EXPERT, Level, State
from sweeper import theme
from sweeper.classic import ClassicGame, Setup
from sweeper.fullscreen import FullScreen
from sweeper.ghost import GhostGame
from sweeper.ghost_session import GhostSession
from sweeper.keys import Mouse
from sweeper.menu import Menu, remembered
from sweeper.session import Session
from sweeper.store import Store
from sweeper.terminal import Terminal


class Paper(Terminal):
    def __init__(self, size):
        super().__init__()
        self.size = lambda: size

    set_modes = restore_modes = read = write = lambda *_: None


class Player:
    def __init__(self, activity, size=(80, 24), colours=256):
        store = Store(warn=pytest.fail)
        store.connect(":memory:")
        self.ui = FullScreen(Paper(size), colours, Menu(store))
        self.ui.start(activity)
        self.ui.paint()

    def __del__(self):
        self.ui.menu.store.close()

    @property
    def game(self):
        return self.ui.activity.game

    @property
    def text(self):
        return re.sub("\x1b.*?m", "", "\n".join(self.ui.frame.lines()))

    def send(self, *events):
        for event in events:
            self.ui.handle(event)
        self.ui.paint()
        return self.text

    def at(self, cell):
        frame = self.ui.frame
        x, y = frame.origin
        return x + 2 * (cell[1] - frame.cols.start) + 1, y + cell[0] - frame.rows.start

    def mouse(self, cell, *steps):
        return self.send(*(Mouse(*step.split(), *self.at(cell)) for step in steps))

    def click(self, cell, button="left"):
        return self.mouse(cell, f"press {button}", f"release {button}")

    def click_text(self, text):
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if text in line)
        return self.send(*(Mouse(a, "left", line.index(text), y) for a in ["press", "release"]))


def player(*rows, clock=None, **options):
    board = picture(*rows or ["*...", "....", "...*", "..*."])
    setup = Setup(Level(board.width, board.height, len(board.mines)))
    session = Session(ClassicGame(setup, board.mines, clock or Clock()), store=None)
    session.saved.assisted = False
    return Player(session, **options)


def luminance(index):
    steps = [(index - 16) // 6**power % 6 for power in (2, 1, 0)]
    parts = [8 + 10 * (index - 232)] * 3 if index >= 232 else [s and 55 + 40 * s for s in steps]
    linear = [((p / 255 + 0.055) / 1.055) ** 2.4 if p > 10 else p / 255 / 12.92 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("styles", [theme.CLASSIC, theme.SPOOKY])
def test_every_style_that_carries_meaning_has_enough_contrast(styles):
    for name, (ink, paper, *_) in styles.items():
        darker, lighter = sorted([luminance(ink), luminance(paper)])
        assert name.startswith("hidden") or (lighter + 0.05) / (darker + 0.05) >= 4.5, name


def test_likely_is_never_shown_as_certain():
    looks = [theme.heat(chance) for chance in (0, 1 / 400, 399 / 400, 1)]
    assert looks == [("ok", "safe"), ("01", "heat0"), ("99", "heat5"), ("!!", "sure")]


def test_expert_fits_80_by_24():
    lines = Player(Session(ClassicGame(Setup(EXPERT)), None)).text.split("\n")
    assert [line.count("∙") for line in lines[2:18]] == [30] * 16
    assert re.search("099.*000", lines[0])
    assert lines[23].endswith("m menu  ? help  q quit")


KEYS = [*"toucapxnr123mgzbwvsye?fd5 +", "enter", "space", "tab", "escape", "down", "right", "end"]
mice = st.builds(
    Mouse,
    st.sampled_from(["press", "release", "move"]),
    st.sampled_from(["left", "right", "middle", "none"]),
    st.integers(-1, 60),
    st.integers(-1, 20),
) | st.builds(
    Mouse, st.just("wheel"), st.sampled_from(["down", "right", "up"]), st.just(5), st.just(5)
)


@settings(max_examples=120)
@given(
    st.lists(st.lists(st.sampled_from([*KEYS, "y", "y", "enter"]) | mice, max_size=4), max_size=25),
    st.sampled_from([(80, 24), (40, 12), (26, 8), (3, 2), (140, 40)]),
    st.sampled_from([256, 16, 0]),
)
def test_any_input_on_any_screen_gives_a_frame_that_fits(bursts, size, colours):
    playing = Player(Session(ClassicGame(Setup(EXPERT, seed=1)), None), size, colours)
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
    assert playing.ui.view.pressed == {(0, 0)}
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
    assert (2, 2) in playing.ui.view.pressed
    playing.mouse((1, 1), *steps[len(steps) // 2 :])
    assert [move.action for move in playing.game.moves] == ["reveal", "mark", "chord"]
    assert playing.game.player_board[2, 2] == 2


def test_every_cell_of_a_tall_board_can_be_reached_by_mouse():
    playing = Player(Session(ClassicGame(Setup(Level(5, 40, 20))), None))
    for cell in playing.game.player_board:
        if cell[0] not in playing.ui.frame.rows:
            playing.send(Mouse("wheel", "down", 0, 0))
        playing.click(cell, "right")
    assert playing.game.mines_left == 20 - 200
    assert "-180" in playing.text


def test_keys_move_the_cursor_and_the_board_follows():
    playing = Player(Session(ClassicGame(Setup(Level(100, 50, 20))), None))
    assert "r50 c100" in playing.send("end", "pgdn", "down", "right")
    assert "r49 c99" in playing.send("k", "h")
    assert (playing.ui.frame.rows[-1], playing.ui.frame.cols[-1]) == (49, 99)
    playing.click_text("<")
    assert playing.ui.frame.cols[-1] < 99
    assert "r1 c1" in playing.send("home", "pgup")


def test_tab_goes_to_the_next_unfinished_number():
    playing = player()
    playing.click((0, 3))
    assert ["r1 c2" in playing.send("pgup", "home", "tab"), "r2 c2" in playing.send("tab")] == [
        True
    ] * 2


@pytest.mark.parametrize("key", "toucanr3")
def test_no_slip_of_one_key_costs_a_game_or_a_record(key):
    playing = player()
    playing.click((0, 3))
    game = playing.game
    assert "y yes  n no" in playing.send(key)
    playing.send(key)
    assert (playing.game, len(game.moves), playing.ui.activity.saved.assisted) == (game, 1, False)
    playing.send(key, "y")
    assert playing.game is not game or playing.ui.activity.saved.assisted


@pytest.mark.parametrize("key", "pm?")
def test_the_clock_stands_while_the_board_is_hidden(key):
    playing = player(clock=(clock := Clock()))
    playing.click((0, 3))
    assert "1 1 1" not in playing.send(key)
    clock.now += 50
    assert "1 1 1" in playing.send(key)
    clock.now += 2
    assert playing.game.watch.read() == 2


def test_the_cheat_goes_beside_the_board_or_shows_through_it():
    assert "The real board" in player().send("c", "y")
    assert Player(Session(ClassicGame(Setup(EXPERT)), None)).send("c").count("✱") == 99


def test_the_same_board_again_opens_the_same_first_cell():
    playing = Player(Session(ClassicGame(Setup(EXPERT)), None))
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
    playing.click_text("No guessing")
    assert "Use 0 to 24" in playing.send("c", "5", "space", "5", "x", "2", "5", "enter")
    playing.send("backspace", "backspace", "4", "enter")
    assert playing.game.setup.afresh() == remembered(playing.ui.menu.store)
    assert playing.game.setup.afresh() == Setup(Level(5, 5, 4), no_guess=True)
    assert "∙" not in playing.send("m", "y", "escape")


def test_help_lists_every_key_and_fits():
    text = player().send("?")
    assert all(words in text for words in ["Right click", "Space, f", "take back a move", "1 2 3"])
    assert "more" not in text


def test_a_long_message_can_be_read_whole():
    playing = player(size=(40, 12))
    assert " e more " in playing.click((0, 0))
    assert "This board again" in playing.send("e")


def test_a_joker_is_picked_up_outlined_and_put_back():
    playing = Player(GhostSession(GhostGame(seed=3), None))
    assert playing.text.count("(^w^)") == 2
    playing.click_text("(^w^)")
    assert playing.mouse((4, 4), "move none").count("[    ]") == 3
    assert "[" not in playing.send("x")
    assert playing.game.jokers == 2


def test_a_hint_scrolls_its_numbers_into_sight():
    playing = Player(Session(ClassicGame(Setup(Level(100, 60, 1200), seed=2)), None))
    playing.send(*["down"] * 30, *["right"] * 60, "enter", "home", "pgup", "t")
    row, col = playing.ui.activity.hint.cell
    assert (row + 3 in playing.ui.frame.rows, col + 3 in playing.ui.frame.cols) == (True, True)


def test_the_menu_resumes_the_game_before_this_one():
    playing = player()
    playing.send("3", "f")
    older = playing.game
    playing.send("1", "f", "m", "r")
    assert playing.game.position() == older.position()
    assert "no finished game" in playing.send("m", "v")
