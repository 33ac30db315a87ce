"""The full screen's loop and its board pane, round a mode that a test controls."""

from types import SimpleNamespace

import pytest
from looking import cells_in_style
from playing import Player, classic, drawn
from puppet import Puppet

from minesweeper import WRONG_FLAG, Game, InputError, Level, Position
from sweeper.coach.marks import Frame, chosen, proved
from sweeper.modes.base import ArgumentKind
from sweeper.modes.replies import Slide, Wait
from sweeper.modes.scene import Hunt
from sweeper.rules.moves import boards_of
from sweeper.screen import board, loop
from sweeper.screen.layout import Geometry
from sweeper.screen.loop import BOARD_IS_FINISHED
from sweeper.screen.text import plain
from sweeper.screen.tiles import CellSize
from sweeper.terminal.keys import Mouse

TINY = (24, 5)


@pytest.fixture(autouse=True)
def time(monkeypatch):
    """The loop's clock, which stands until a test moves it."""
    time = SimpleNamespace(now=100, monotonic=lambda: time.now)
    monkeypatch.setattr(loop, "time", time)
    return time


def resize(player, size):
    player.ui.terminal.size = lambda: size
    player.ui.compose()


def trouble(player, text, is_over=False):
    player.ui.store = SimpleNamespace(trouble=text, catch_up=lambda: is_over)


def message(player):
    return [plain(line) for line in player.ui.message_lines()]


def odds_of(odds, loose=None, exact=True):
    return SimpleNamespace(odds=odds, loose=loose, exact=exact)


# ---- Time


@pytest.mark.parametrize(
    ("delay", "passed", "clock_wait", "store_trouble", "wait"),
    [
        (None, 0, None, "", None),
        (5, 2, None, "", 3),
        (5, 7, None, "", 0),
        (5, 0, 0.5, "", 0.5),
        (0.25, 0, 0.5, "", 0.25),
        (None, 0, None, "Locked.", 1),
    ],
)
def test_the_screen_sleeps_until_the_first_thing_is_due(
    time, delay, passed, clock_wait, store_trouble, wait
):
    mode = Puppet(wait=clock_wait)
    mode.delay = delay
    player = Player(mode)
    trouble(player, store_trouble)
    time.now += passed
    assert player.ui.wait() == wait


def test_a_demo_advances_just_when_it_is_due_and_not_on_a_tiny_screen(time):
    mode = Puppet()
    mode.delay = 5
    player = Player(mode)
    time.now = 104.9
    player.send()
    assert mode.done == []
    time.now = 105
    resize(player, TINY)
    assert player.send().split("\n")[0] == "Too small: enlarge, or "
    assert (mode.done, player.ui.wait()) == (["cover"], None)
    resize(player, (80, 24))
    player.send()
    assert mode.done == ["cover", "uncover", "advance"]


def test_events_that_are_left_over_are_handled_before_any_wait():
    mode = Puppet()
    mode.answers("hint", [])
    player = Player(mode)
    player.ui.terminal.events = lambda _: ["t"]
    player.ui.events.extend("tt")
    player.ui.take_input()
    assert mode.done == ["hint"] * 2
    player.ui.take_input()
    assert mode.done == ["hint"] * 3


@pytest.mark.parametrize(
    ("reply", "has_news", "left"),
    [(["A."], False, ["A."]), (["A."], True, []), (["A.", Wait("on")], True, ["A."])],
)
def test_an_ending_takes_the_place_of_a_reply_that_need_not_be_read(
    reply, has_news, left
):
    player = Player(Puppet())
    player.ui.message.tell(reply)
    player.mode.has_news = has_news
    assert player.ui.catch_up() is has_news
    player.ui.compose()
    assert message(player) == left


def test_trouble_with_the_store_is_told_once_and_first_until_it_is_over():
    player = Player(Puppet(says=["A."]))
    trouble(player, "Locked.")
    player.ui.warnings.append("Other.")
    assert message(player) == ["Locked.", "Other.", "A."]
    player.ui.warnings.append("Locked. It will be tried again.")
    assert message(player) == ["Other.", "Locked. It will be tried again.", "A."]
    trouble(player, "Locked.", is_over=True)
    assert player.ui.catch_up() is True
    assert player.ui.warnings == ["Other."]


# ---- Input


def clickable(**scene):
    mode = Puppet(**scene)
    for word in "reveal", "flag", "chord":
        mode.answers(word, [], takes=ArgumentKind.CELL)
    return Player(mode)


def test_a_tiny_screen_takes_only_q_and_ctrl_z():
    player = clickable()
    player.ui.terminal.suspend = lambda: player.mode.done.append("stop")
    resize(player, TINY)
    player.send("f", Mouse("press", "right", 0, 0), "suspend")
    assert player.mode.done == ["cover", "cover", "stop", "uncover", "cover"]
    with pytest.raises(SystemExit):
        player.send("Q")


@pytest.mark.parametrize("is_tiny", [False, True])
def test_a_button_is_not_held_through_ctrl_z_or_a_tiny_screen(is_tiny):
    player = clickable()
    player.ui.terminal.suspend = list
    player.mouse((1, 1), "press left")
    if is_tiny:
        resize(player, TINY)
    player.send("f" if is_tiny else "suspend")
    resize(player, (80, 24))
    player.mouse((1, 1), "release left")
    assert "reveal" not in player.mode.done


def test_q_leaves_even_from_a_question():
    player = Player(drawn())
    assert "Go on?" in player.send("a")
    with pytest.raises(SystemExit):
        player.send("q")


def test_the_letters_of_the_menu_work_only_there():
    mode = Puppet()
    mode.answers("records", [])
    Player(mode).send("s")
    assert mode.done == []


def test_a_click_gives_no_command_that_does_not_work():
    mode = Puppet()
    mode.answers("reveal", [], takes=ArgumentKind.CELL, works=False)
    Player(mode).click((0, 0))
    assert mode.done == []


def test_keys_for_a_cell_need_a_cursor():
    player = clickable(takes_cells=False)
    player.send("enter", "f", "right")
    assert (player.mode.done, player.ui.pane.view.cursor) == ([], (0, 0))


def test_a_click_on_a_cell_never_turns_a_page_but_one_on_its_key_does():
    player = clickable()
    player.ui.message.tell([Slide(("A.",)), Wait("on")])
    player.send()
    assert player.words.endswith("A. Enter on m menu ? help q quit")
    assert not player.ui.pane.has_cursor
    player.click((0, 0))
    assert message(player) == [BOARD_IS_FINISHED, "A."]
    player.click_text("Enter on")
    assert (player.mode.done, message(player)) == ([], [])


def test_a_chord_on_a_hidden_cell_forgets_the_other_button():
    player = clickable()
    player.mouse((0, 0), "press right", "press left", "release left")
    player.click((0, 0))
    assert player.mode.done == ["flag", "chord", "reveal"]


def test_a_chord_on_a_number_keeps_the_other_button():
    player = clickable(boards=boards_of(Position(("1H",), 1)))
    player.mouse((0, 0), "press right", "press left", "release left")
    player.click((0, 0))
    assert player.mode.done == ["flag", "chord", "chord"]


def test_the_pointer_off_the_board_leaves_the_cursor_where_it_was():
    player = clickable()
    player.mouse((2, 1), "move none")
    player.send(Mouse("move", "none", 0, 0))
    assert cells_in_style(player, "cursor") == {(2, 1)}


def test_a_click_in_the_same_burst_as_the_wheel_lands_on_the_scrolled_board():
    player = Player(classic(Level(60, 60, 500), seed=1))
    x, y = player.at((0, 0))
    player.send(Mouse("wheel", "down", x, y), Mouse("press", "right", x, y))
    assert player.game.cells_showing("F") == [(3, 0)]


@pytest.mark.parametrize(
    ("error", "shown", "left"),
    [
        (InputError("Bad."), ["Bad."], False),
        (InputError("Bad.", "Line 3."), ["Bad.", "Quit to see the rest."], True),
    ],
)
def test_the_rest_of_a_long_error_is_left_on_the_terminal(error, shown, left):
    mode = Puppet()
    mode.answers("hint", error)
    player = Player(mode)
    player.send("t")
    assert message(player) == shown
    assert ("Line 3." in " ".join(player.ui.last_words())) is left


def test_there_may_be_no_message_to_read():
    assert "The whole message There is none." in " ".join(
        Player(Puppet()).send("e").split()
    )


@pytest.mark.parametrize(("letters", "lines"), [(19, 1), (20, 2)])
def test_the_whole_message_is_as_wide_as_it_can_be(letters, lines):
    player = Player(Puppet(says=["a" * 18 + " " + "b" * letters]), (40, 24))
    player.send("e")
    assert len(player.mode.lines()) == lines


# ---- The board pane


def large(size=(80, 24), **scene):
    """A screen that shows 16 rows and 35 columns of this board."""
    return Player(Puppet(Game(Level(60, 60, 0)), **scene), size)


def place(player):
    """The top left cell in sight, and the cursor."""
    return player.board.cells()[0], player.ui.pane.view.cursor


def test_a_button_scrolls_by_half_of_the_shorter_side():
    player = large()
    player.send("scroll down", "scroll right", "scroll right")
    assert place(player) == ((8, 16), (8, 16))
    player.send("scroll up", "scroll up", "scroll right", "scroll right")
    assert place(player) == ((0, 25), (0, 25))


def test_a_screen_with_one_row_of_cells_still_scrolls():
    player = large((25, 5))
    player.send("scroll down")
    assert place(player) == ((1, 0), (1, 0))


def test_a_focus_comes_into_sight_once_with_three_cells_round_it():
    player = large()
    player.mode.shown.focus = (5, 5)
    player.send()
    assert place(player) == ((0, 0), (0, 0))
    player.mode.shown.focus = (30, 40)
    player.send()
    assert place(player) == ((18, 9), (30, 40))
    player.send("down", "right")
    assert place(player) == ((18, 9), (31, 41))
    player.send("pgup", "home")
    assert place(player) == ((0, 0), (0, 0))


def test_a_page_brings_its_own_cell_into_sight():
    player = large(focus=(1, 1), last_cell=(2, 2))
    assert place(player) == ((0, 0), (1, 1))
    player.mode.shown.says = [Frame((chosen((30, 0)),))]
    player.send()
    assert place(player) == ((18, 0), (30, 0))


def test_a_new_board_keeps_its_cursor_whatever_its_page_speaks_of():
    player = large(last_cell=(2, 2), says=[Frame((chosen((3, 3)),))])
    assert place(player) == ((0, 0), (2, 2))


def test_the_cursor_stays_on_a_board_that_has_shrunk():
    player = large(last_cell=(50, 50))
    player.mode.shown.boards = Game(Level(3, 2, 0))
    player.send()
    assert place(player) == ((0, 0), (1, 2))


def test_tab_goes_through_the_numbers_in_order_and_round():
    player = Player(Puppet(boards_of(Position(("111", "HHH"), 1))))
    cursors = []
    for _ in range(3):
        player.send("tab")
        cursors.append(player.ui.pane.view.cursor)
    assert cursors == [(0, 1), (0, 2), (0, 0)]


@pytest.mark.parametrize(
    ("steps", "takes_cells", "pressed"),
    [
        (["press left"], True, {(0, 0)}),
        (["press middle"], True, {(0, 1), (1, 0), (1, 1)}),
        (["press left"], False, set()),
        (["press left", "move none"], True, set()),
        (["press right"], True, set()),
    ],
)
def test_which_cells_look_pressed(steps, takes_cells, pressed):
    player = clickable(takes_cells=takes_cells)
    player.mouse((0, 0), *steps)
    assert cells_in_style(player, "pressed") == pressed


@pytest.mark.parametrize(
    ("delay", "caption", "line"),
    [
        (None, "Short.", "Long."),
        (0.99, "Short.", "Short."),
        (1, "Short.", "Long."),
        (0.5, "", "Long."),
    ],
)
def test_a_scene_that_stays_under_a_second_shows_its_caption(delay, caption, line):
    mode = Puppet(says=["Long."], caption=caption, tally="Tally.")
    mode.delay = delay
    assert message(Player(mode)) == [line, "Tally."]


@pytest.mark.parametrize(
    ("is_game", "marks", "has_first_words"),
    [(True, [], True), (True, [chosen((0, 0))], False), (False, [], False)],
)
def test_only_an_untouched_game_says_how_to_click(is_game, marks, has_first_words):
    mode = Puppet(says=["A."], marks=marks)
    mode.is_game = is_game
    first = ["Click a cell to open it. Right-click to flag a mine."]
    assert message(Player(mode)) == ([*first, "A."] if has_first_words else ["A."])


@pytest.mark.parametrize(
    ("says", "has_cursor"), [([], True), ([Frame((chosen((3, 3)),))], False)]
)
def test_the_odds_at_the_cursor_give_way_to_the_marks_of_a_page(says, has_cursor):
    odds = odds_of({(0, 0): 0.25})
    player = large(odds=odds, says=says, takes_cells=False, tally="Tally.")
    assert "At the cursor" not in player.words  # A viewer has chosen no cell yet.
    assert not cells_in_style(player, "cursor")
    player.mouse((0, 0), "move none")
    assert message(player)[-1].endswith("At the cursor: 25%.") is has_cursor
    assert bool(cells_in_style(player, "cursor")) is has_cursor
    assert not player.ui.pane.has_cursor  # Its keys are left to what is not a game.


def test_a_page_with_its_own_board_drops_the_scenes_marks_but_keeps_the_cursor():
    player = Player(Puppet(marks=[proved([(1, 1)], mined=False)]))
    assert cells_in_style(player, "safe") == {(1, 1)}
    player.mode.shown.says = [Slide(("A.",), boards=Game(Level(4, 4, 0)))]
    player.send()
    assert cells_in_style(player, "safe") == set()
    assert "[" in player.text  # Enter still opens the cursor's cell.


# ---- The cells

FIGURES = "Each two-digit figure is the chance of a mine, in percent."
SCALE = "Risk: low ...... high."


@pytest.mark.parametrize(
    ("width", "analysis", "text"),
    [
        (2, odds_of({}), SCALE),
        (2, odds_of({(0, 1): 0, (0, 2): 0.5}), f"{SCALE} + is safe."),
        (2, odds_of({(0, 1): 1}), f"{SCALE} ! is a mine."),
        (2, odds_of({(0, 0): 1}), SCALE),
        (2, odds_of({(0, 1): 0.5, (0, 2): 0.2}), f"{SCALE} = is the lowest, 20%."),
        (3, odds_of({}, loose=0), f"{FIGURES} Away from the numbers: 0%."),
        (3, odds_of({}, exact=False), f"{FIGURES} These are estimates."),
    ],
)
def test_the_key_to_the_odds_explains_only_what_is_drawn(width, analysis, text):
    boards = boards_of(Position(("FHH",), 1))
    geometry = Geometry(cell=CellSize(width, 1))
    assert plain(board.odds_key(boards, analysis, geometry, None)) == text


@pytest.mark.parametrize(
    ("width", "texts"),
    [(2, {1: ".", 3: "=", 4: "!"}), (3, {1: "50", 4: "!"})],
)
def test_far_from_the_numbers_only_what_is_certain_or_safest_is_drawn(width, texts):
    boards = boards_of(Position(("1HHHHF",), 2))
    chances = {(0, 1): 0.5, (0, 2): 0.4, (0, 3): 0.1, (0, 4): 1, (0, 5): 1}
    geometry = Geometry(0, 0, range(1), range(6), CellSize(width, 1))
    looks = board.odds_looks(boards, geometry, odds_of(chances))
    assert {col: look.text for (_, col), look in looks.items()} == texts


def test_a_cell_far_from_the_numbers_is_drawn_if_it_is_safe():
    geometry = Geometry(0, 0, range(1), range(2), CellSize(3, 1))
    looks = board.odds_looks(Game(Level(2, 1, 0)), geometry, odds_of({(0, 1): 0}))
    assert {cell: look.text for cell, look in looks.items()} == {(0, 1): "+"}


def test_a_shown_mine_finishes_a_number_as_a_flag_does():
    boards = boards_of(Position(("F2H1F10",), 3))
    boards.player_board[0, 2] = "*"
    looks = board.finished_looks(boards, Geometry(0, 0, range(1), range(7)))
    assert list(looks) == [(0, 1), (0, 5)]


def test_the_top_left_square_is_of_the_first_shade():
    player = Player(Puppet(takes_cells=False), (40, 12))
    papers = player.ui.canvas.lines()[player.board.y].split("48;5;")[1:]
    assert [paper[:3] for paper in papers] == ["153", "117", "153", "117"]


@pytest.mark.parametrize(
    ("columns", "ruler"), [(9, "1 2 3 4 5 6 7 8 9"), (10, "5         10")]
)
def test_narrow_cells_are_all_numbered_only_while_the_numbers_stay_apart(
    columns, ruler
):
    player = Player(Puppet(Game(Level(columns, 2, 0))), (30, 12))
    assert player.text.split("\n")[player.board.y - 1].strip() == ruler


def test_a_move_of_the_cursor_puts_the_last_reply_away():
    player = Player(Puppet(says=["A."]))
    player.ui.message.tell(["B."])
    player.send("y")  # This key does nothing.
    assert message(player) == ["B.", "A."]
    player.send("right")
    assert message(player) == ["A."]


def test_a_double_click_makes_no_move_on_a_board_that_is_not_yet_seen():
    player = clickable()
    player.ui.message.tell([Slide(("A.",)), Wait("on")])
    player.send()
    player.mouse((0, 0), *["press left", "release left"] * 2)
    assert player.mode.done == []


def test_a_key_that_turns_a_page_is_not_on_offer_for_a_command():
    mode = Puppet(says=[Slide(("A.",)), Slide(("B.",))], suggested=("hint",))
    mode.answers("hint", [])
    assert Player(mode).words.endswith("A. t why m menu ? help q quit")


def test_a_wrong_flag_is_explained_under_the_first_line_of_an_ending():
    player = Player(drawn())
    player.click((0, 3))
    player.click((1, 0), "right")
    player.click((0, 0))
    assert message(player)[1] == f"{WRONG_FLAG} is a wrong flag."


def hunting(size, jokers=3, **scene):
    hunt = Hunt(2, 5, jokers, 1234, 61, {"tiles": 1000, "time": 0, "ghosts": 234})
    return Player(Puppet(hunt=hunt, **scene), size)


@pytest.mark.parametrize(
    ("size", "progress", "gauges"),
    [
        ((69, 12), "", " 5 ghosts   Level 2   1:01 "),
        ((68, 12), "", " 5 ghosts   3 jokers, 1,234   1:01 "),
        ((68, 12), "3/9", " 5 ghosts   3/9   1:01 "),
    ],
)
def test_the_gauges_of_ghostsweeper(size, progress, gauges):
    player = hunting(size, progress=progress)
    assert player.text.split("\n")[player.board.y - 2].strip() == gauges.strip()


def test_the_panels_go_no_lower_than_the_board():
    player = hunting((69, 12), takes_cells=False)
    lines = player.text.split("\n")[player.board.y - 1 :][:6]
    assert [(line[:24].strip(), line[44:].strip()) for line in lines] == [
        ("3 jokers", "Score   1,234"),
        (",     ,", ""),
        ("^ ^   ^ ^", "This level"),
        ("\\w/   \\w/", "tiles   1,000"),
        (",", "ghosts    234"),
        ("", ""),
    ]


@pytest.mark.parametrize(
    ("cursor", "buttons"),
    [
        ((0, 0), {">>", "\\/"}),
        ((16, 35), {"<<", "/\\", ">>", "\\/"}),
        ((58, 58), {"<<", "/\\", ">>", "\\/"}),
        ((59, 59), {"<<", "/\\"}),
    ],
)
def test_one_line_of_cells_out_of_sight_is_enough_for_a_button(cursor, buttons):
    text = large(last_cell=cursor).text
    assert {each for each in ("<<", ">>", "/\\", "\\/") if each in text} == buttons
