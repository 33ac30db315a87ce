"""What the full screen draws: where each thing goes, and in which style."""

import re

import model
import pytest
from figures import percent
from looking import (
    cells_in_style,
    characters,
    check_picture,
    down_to_the_board,
    text_in_style,
)
from playing import Player, classic, drawn, opened

from minesweeper import BEGINNER, Level
from sweeper.ghost import GhostGame
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import Ghost
from sweeper.rules.setup import Setup
from sweeper.store.settings import Settings
from sweeper.terminal.keys import Mouse

GHOSTS = {(0, 0), (0, 1), (3, 5), (7, 7), (7, 6), (6, 6), (6, 7)}


def playing(size=(60, 16), colours=256, **settings):
    """A game with one opening made, which is assisted, and so asks no questions."""
    player = Player(drawn(seed=1), size, colours)
    player.mode.context.settings = Settings(**settings)
    player.click((0, 3))
    return player


def hunting(size, **settings):
    game = GhostGame(layouts=[GHOSTS, GHOSTS, GHOSTS])
    player = Player(Ghost(game, Context(), Request("ghost")), size)
    player.mode.context.settings = Settings(**settings)
    player.send()
    return player


# ---- Where things go


def test_a_game_in_medium_cells(clock):
    player = Player(drawn(clock=clock), (60, 24))
    player.mode.context.settings = Settings(cell_size="medium")
    player.click((0, 3))
    clock.now += 12.7
    check_picture(
        player.click((0, 0), "right"),
        """
        :
        :
        :
        :
        :                           4x4/3
        :                   2 mines    :)     12 s
        :                         1  2  3  4
        :                      1 [⚑] 1
        :                      2  ∙  1  1  1
        :                      3  ∙  ∙  ∙  ∙
        :                      4  ∙  ∙  ∙  ∙
        :
        :
        :
        :
        :
        :
        :Enter open   Space flag   t hint   m menu   ? help   q quit
        """,
    )


def test_a_game_in_large_cells():
    check_picture(
        down_to_the_board(playing((50, 20))),
        """
        :                 4x4/3, assisted
        :            3 mines     :)         0 s
        :              1      2      3      4
        :
        :         1    ∙      1          [     ]
        :
        :
        :         2    ∙      1      1      1
        :
        :
        :         3    ∙      ∙      ∙      ∙
        :
        :
        :         4    ∙      ∙      ∙      ∙
        """,
    )


def test_a_low_screen_has_no_title():
    check_picture(
        playing((40, 11)).text,
        """
        :            4x4/3, assisted
        :         3 mines    :)      0 s
        :               1  2  3  4
        :            1  ∙  1    [ ]
        :            2  ∙  1  1  1
        :            3  ∙  ∙  ∙  ∙
        :            4  ∙  ∙  ∙  ∙
        :
        :
        :
        : Enter open   m menu   ? help   q quit
        """,
    )


def test_a_loss_in_ascii_shows_the_mines_and_the_wrong_flag():
    player = playing(ascii=True)
    player.click((3, 0), "right")
    player.click((0, 0))
    check_picture(
        down_to_the_board(player),
        """
        :
        :
        :                      4x4/3, assisted
        :                   2 mines    X(      0 s
        :                         1  2  3  4
        :                      1  @  1
        :                      2  .  1  1  1
        :                      3  +  .  .  *
        :                      4  X  .  *  .
        """,
    )
    assert "X is a wrong flag." in player.send("e")


def test_the_middle_of_a_large_board_has_four_buttons_to_scroll():
    player = Player(classic(Level(40, 30, 100)), (41, 14))
    player.send(*["right"] * 20, *["down"] * 12)
    check_picture(
        down_to_the_board(player),
        r"""
        :                40x30/100
        :     100 mines     :)           0 s
        :<<          10        15        20   >>
        :  6 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙  /\
        :  7 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙
        :  8 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙
        :  9 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙
        : 10 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙
        : 11 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙
        : 12 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙
        : 13 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙◄ \/
        """,
    )
    for button, down, right in (
        ("<<", 0, -4),
        ("/\\", -4, 0),
        (">>", 0, 4),
        ("\\/", 4, 0),
    ):
        before = player.board
        row, col = player.ui.pane.view.cursor
        player.click_text(button)
        assert player.board.rows.start == before.rows.start + down
        assert player.board.cols.start == before.cols.start + right
        assert cells_in_style(player, "cursor") == {(row + down, col + right)}


@pytest.mark.parametrize(
    ("keys", "buttons"),
    [
        ("home pgup", [">>", "\\/"]),
        ("end pgup", ["<<", "\\/"]),
        ("home pgdn", [">>", "/\\"]),
        ("end pgdn", ["<<", "/\\"]),
    ],
)
def test_a_corner_has_only_the_buttons_that_lead_somewhere(keys, buttons):
    player = Player(classic(Level(17, 9, 10)), (41, 14))  # one cell too many each way
    player.send(*keys.split())
    assert text_in_style(player, "chosen").split() == buttons


def test_the_wheel_scrolls_three_cells_and_stops_at_the_edges():
    player = Player(classic(Level(20, 13, 10)), (41, 14))
    player.send("down", "right")
    corners = []
    for way in ["down", "down", "right", "right", "up", "up", "left", "left"]:
        player.send(Mouse("wheel", way, 0, 0))
        top, left = player.board.rows.start, player.board.cols.start
        assert cells_in_style(player, "cursor") == {(top + 1, left + 1)}
        corners.append((top, left))
    assert corners == [(3, 0), (5, 0), (5, 3), (5, 4), (2, 4), (0, 4), (0, 1), (0, 0)]


@pytest.mark.parametrize(
    ("size", "fits"),
    [((25, 5), True), ((24, 5), False), ((25, 4), False), ((24, 30), False)],
)
def test_the_smallest_screen(size, fits):
    assert ("Too small" in Player(classic(BEGINNER), size).text) != fits


@pytest.mark.parametrize(
    ("size", "rows", "cols"),
    [
        ((25, 5), 1, 8),
        ((80, 11), 7, 35),
        ((80, 12), 6, 35),
        ((80, 23), 17, 35),
        ((80, 24), 16, 35),
        ((100, 24), 16, 45),
        ((101, 24), 17, 46),
        ((101, 23), 17, 46),
    ],
)
def test_how_much_of_a_large_board_is_in_sight(size, rows, cols):
    board = Player(classic(Level(99, 99, 10)), size).board
    assert (board.rows, board.cols) == (range(rows), range(cols))


@pytest.mark.parametrize(
    ("wish", "cell"), [("small", (2, 1)), ("medium", (3, 1)), ("large", (7, 3))]
)
def test_a_chosen_cell_size_holds_wherever_one_cell_fits(wish, cell):
    player = Player(classic(Level(99, 99, 10)), (25, 7))
    player.mode.context.settings = Settings(cell_size=wish)
    player.send()
    assert player.board.cell == cell


def test_the_cheat_beside_the_board():
    player = playing((60, 12))
    player.send("c")
    check_picture(
        down_to_the_board(player),
        """
        :                      4x4/3, assisted
        :                   3 mines    :)      0 s
        :                         1  2  3  4    The real board
        :                      1  ∙  1    [ ]    ✱  1
        :                      2  ∙  1  1  1     1  1  1  1
        :                      3  ∙  ∙  ∙  ∙        1  2  ✱
        :                      4  ∙  ∙  ∙  ∙        1  ✱  2
        """,
    )


def test_the_cheat_in_smaller_cells_and_then_through_the_board():
    def cheating(width):
        player = Player(drawn("*......*", "........", seed=1), (width, 12))
        player.mode.context.settings = Settings(cell_size="medium")
        player.send()
        player.click((0, 0), "right")
        player.send("c")
        return down_to_the_board(player)

    check_picture(
        cheating(65),
        """
        :
        :                         8x2/2, assisted
        :                     1 mine     :)      0 s
        :                     1  2  3  4  5  6  7  8    The real board
        :                  1 [⚑] ∙  ∙  ∙  ∙  ∙  ∙  ∙    ✱ 1         1 ✱
        :                  2  ∙  ∙  ∙  ∙  ∙  ∙  ∙  ∙    1 1         1 1
        """,
    )
    check_picture(
        cheating(62),
        """
        :
        :                       8x2/2, assisted
        :                    1 mine     :)      0 s
        :                    1  2  3  4  5  6  7  8
        :                 1 [⚑] ∙  ∙  ∙  ∙  ∙  ∙  ✱
        :                 2  ∙  ∙  ∙  ∙  ∙  ∙  ∙  ∙
        """,
    )


def test_ghostsweeper_with_its_panels(clock):
    player = hunting((72, 16))
    player.send("x", "enter")
    player.click((2, 5))
    player.click((0, 7), "right")
    clock.now += 61.5
    player.send()
    check_picture(
        down_to_the_board(player),
        r"""
        :                              GhostSweeper
        :                       5 ghosts   Level 1   1:59
        :       1 joker           1  2  3  4  5  6  7  8     Score      50
        :         ,            1  ☻  ☻  ∙  ∙  ∙  ∙  ∙ [⚑]
        :        ^ ^           2  2  2  ∙  ∙  ∙  ∙  ∙  ∙     This level
        :        \w/           3  ∙  ∙  ∙  ∙  ∙  1  ∙  ∙     numbers    50
        :                      4  ∙  ∙  ∙  ∙  ∙  ∙  ∙  ∙
        :                      5  ∙  ∙  ∙  ∙  ∙  ∙  ∙  ∙
        :                      6  ∙  ∙  ∙  ∙  ∙  ∙  ∙  ∙
        :                      7  ∙  ∙  ∙  ∙  ∙  ∙  ∙  ∙
        :                      8  ∙  ∙  ∙  ∙  ∙  ∙  ∙  ∙
        """,
    )


def test_ghostsweeper_has_panels_only_where_there_is_room():
    assert "Score" in hunting((69, 16)).text
    narrow = hunting((68, 16))
    assert "Score" not in narrow.text
    assert "2 jokers, 0" in narrow.text


def test_pumpkins_stand_two_abreast_and_the_one_in_hand_is_faint():
    game = GhostGame(layouts=[{(0, 0)}, GHOSTS, GHOSTS])
    game.reveal((7, 7))
    player = Player(Ghost(game, Context(), Request("ghost")), (72, 11))
    check_picture(
        down_to_the_board(player),
        r"""
        :                       7 ghosts   Level 2   3:00
        :       4 jokers                 5         10        Score     550
        :         ,     ,      2 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙  /\
        :        ^ ^   ^ ^     3 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙     This level
        :        \w/   \w/     4 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙
        :         ,     ,      5 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙
        :        ^ ^   ^ ^     6 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙
        :        \w/   \w/     7 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙
        :                      8 ∙ ∙ ∙ ∙ ∙ ∙ ∙ ∙◄∙ ∙ ∙ ∙  \/
        """,
    )
    assert text_in_style(player, "faint").count("\\w/") == 0
    player.send("x")
    assert text_in_style(player, "faint").count("\\w/") == 1
    assert player.text.count("\\w/") == 4


def test_a_ghost_in_a_large_cell_is_a_picture():
    player = hunting((100, 40), cell_size="large")
    player.send("x", "enter")
    assert player.text.count("(o o)") == 2
    assert "☻" not in player.text


def test_the_countdown_is_urgent_in_its_last_thirty_seconds(clock):
    player = hunting((72, 16))
    player.click((1, 1))
    clock.now += 149.5
    player.send()
    assert text_in_style(player, "gauge") == "7 ghosts 0:31"
    clock.now += 1
    player.send()
    assert text_in_style(player, "urgent") == "0:30"
    clock.now += 30
    player.send()
    assert player.text.count("☻") == len(GHOSTS)


def test_a_lesson_and_a_review_show_their_progress_in_place_of_the_face():
    lesson = Player(opened("learn", lesson="1-1", setup=Setup(seed=1)), (60, 12))
    assert lesson.text.split("\n")[1].endswith("     example")
    player = playing((60, 12))
    player.click((0, 0))
    player.send("v", "home", "right")
    check_picture(
        down_to_the_board(player),
        """
        :                       4x4/3, review
        :                   3 mines   1/2     0 s
        :                         1  2  3  4
        :                      1  ∙  1     >
        :                      2  ∙  1  1  1
        :                      3  ∙  ∙  ∙  ∙
        :                      4  ∙  ∙  ∙  ∙
        """,
    )


@pytest.mark.parametrize(
    ("cell", "face"), [((0, 1), ":)"), ((0, 2), "X("), ((0, 3), "B)")]
)
def test_the_face(cell, face):
    player = Player(drawn("..*."))
    player.click((0, 0))
    player.click(cell)
    assert text_in_style(player, "face") == face


# ---- Styles


def test_each_face_has_its_style_and_the_board_is_a_chessboard():
    player = Player(drawn(question_marks=True))
    player.click((0, 3))
    player.click((3, 0), "right")
    player.click((3, 1), "right")
    player.click((3, 1), "right")
    player.mouse((2, 0), "move none")
    assert cells_in_style(player, "0") == {(0, 2), (0, 3)}
    assert cells_in_style(player, "1") == {(0, 1), (1, 1), (1, 2), (1, 3)}
    assert cells_in_style(player, "flag") == {(3, 0)}
    assert cells_in_style(player, "cursor") == {(2, 0)}
    assert (3, 1) in cells_in_style(player, "doubt")
    papers = {}
    for cell in cells_in_style(player, "hidden"):
        x, y = player.at(cell)
        papers.setdefault(characters(player, y)[x][1], set()).add(sum(cell) % 2)
    assert sorted(map(sorted, papers.values())) == [[0], [1]]
    player.click((0, 0))
    assert cells_in_style(player, "gone off") == {(0, 0)}
    assert cells_in_style(player, "wrong") == {(3, 0)}
    assert cells_in_style(player, "cursor") == set()


def test_a_paused_board_shows_nothing_and_a_click_only_brings_it_back():
    player = playing()
    before = down_to_the_board(player)
    assert "Paused" in player.send("p")
    assert len(cells_in_style(player, "hidden")) == 16
    assert "∙" not in player.text
    player.click((0, 0))
    player.mouse((0, 3), "move none")
    assert down_to_the_board(player) == before


@pytest.mark.parametrize(
    ("cell", "buttons", "pressed"),
    [
        ((3, 0), ["left"], {(3, 0)}),
        ((1, 1), ["left"], {(0, 0), (2, 0), (2, 1), (2, 2)}),
        ((3, 0), ["middle"], {(2, 0), (2, 1), (3, 1)}),
        ((1, 0), ["left"], set()),
        ((1, 1), ["right"], set()),
    ],
)
def test_a_button_that_is_down_presses_what_it_would_open(cell, buttons, pressed):
    player = playing()
    player.click((1, 0), "right")
    player.mouse(cell, *[f"press {button}" for button in buttons])
    assert cells_in_style(player, "pressed") == pressed
    player.send(Mouse("release", buttons[0], 0, 0))
    assert cells_in_style(player, "pressed") == set()


def test_ghostsweeper_has_no_chord_to_press():
    player = hunting((72, 16))
    player.click((1, 1))
    player.mouse((1, 1), "press left")
    assert cells_in_style(player, "pressed") == set()


def test_only_a_number_with_all_its_flags_and_nothing_hidden_is_dimmed():
    player = playing(dim_finished=True)
    for cell in (0, 0), (1, 0), (2, 3):  # The flag at (1, 0) is wrong.
        player.click(cell, "right")
    assert cells_in_style(player, "finished") == set()
    player.click((1, 0), "right")
    player.click((1, 0))
    player.click((2, 2))
    assert cells_in_style(player, "finished") == {(0, 1), (1, 3)}


def test_a_hint_marks_its_cell_and_its_numbers():
    player = playing((60, 24), cell_size="medium")
    player.send("t")
    check_picture(
        player.text,
        """
        :
        :
        :
        :
        :                      4x4/3, assisted
        :                   3 mines    :)      0 s
        :                         1  2  3  4
        :                      1  ∙  1    [ ]
        :                      2  ∙  1  1  1
        :                      3  ∙  ∙  ?? ∙
        :                      4  ∙  ∙  ∙  ∙
        :
        :        Look at the ?? cell, and at the lit numbers.
        :                It takes more than counting.
        :    Press t again to have the move made, and to see why.
        :
        :
        :Enter open   Space flag   t hint   m menu   ? help   q quit
        """,
    )
    player.send("t")
    check_picture(
        player.text,
        """
        :
        :
        :
        :
        :                      4x4/3, assisted
        :                   3 mines    :)      0 s
        :                         1  2  3  4
        :                      1  A  1    [ ]
        :                      2  A  1  1  1
        :                      3  +  +  +  ∙
        :                      4  ∙  ∙  ∙  ∙
        :
        :   The move is made. Here is why, on the board as it was.
        : The 1 needs 1 mine, in the A cells. That mine touches the
        :   1 too, which needs only 1 mine. So its other cells, +,
        :             are safe. This is the 1-1 pattern.
        :
        :Enter open   Space flag   t hint   m menu   ? help   q quit
        """,
    )


def test_the_marks_of_a_proof_in_the_smallest_cells():
    player = playing(cell_size="small")
    player.send("t")
    check_picture(
        down_to_the_board(player),
        """
        :
        :
        :                      4x4/3, assisted
        :                   3 mines    :)      0 s
        :                          1 2 3 4
        :                        1 ∙ 1    ◄
        :                        2 ∙ 1 1 1
        :                        3 ∙ ∙ ??∙
        :                        4 ∙ ∙ ∙ ∙
        """,
    )
    player.send("t")
    check_picture(
        down_to_the_board(player),
        """
        :
        :
        :                      4x4/3, assisted
        :                   3 mines    :)      0 s
        :                          1 2 3 4
        :                        1 A 1    ◄
        :                        2 A 1 1 1
        :                        3 + + + ∙
        :                        4 ∙ ∙ ∙ ∙
        """,
    )
    assert cells_in_style(player, "cursor") == {(0, 3)}


# ---- Odds


def with_odds(cell_size):
    player = Player(drawn("*.....", "....*.", "...*..", "..*..*", seed=1), (72, 24))
    player.mode.context.settings = Settings(cell_size=cell_size)
    for cell in (0, 2), (3, 0):
        player.click(cell)
    player.send("o")
    return player, model.odds(*player.game.position())


def test_odds_in_figures():
    player, odds = with_odds("medium")
    check_picture(
        player.text,
        """
        :
        :
        :
        :
        :                            6x4/5, assisted
        :                         5 mines    :)      0 s
        :                            1  2  3  4  5  6
        :                         1  !  1     1  50 ∙
        :                         2  1  1  1  2  50 ∙
        :                         3     1  +  !  +  ∙
        :                         4 [ ] 1  !  ∙  ∙  ∙
        :
        :    Each two-digit figure is the chance of a mine, in percent. + is
        :             safe. ! is a mine. Away from the numbers: 17%.
        :
        :
        :
        :  Enter open   Space flag   t hint   o odds   m menu   ? help   q quit
        """,
    )
    lines = player.text.split("\n")
    for cell, chance in odds.items():
        x, y = player.at(cell)
        if 0 < chance < 1 and model.clue(cell, set(player.board.cells()) - set(odds)):
            assert int(lines[y][x - 2 : x + 1]) in percent(chance)


def test_odds_in_colours():
    player, odds = with_odds("small")
    player.mouse((0, 4), "move none")
    check_picture(
        player.text,
        """
        :
        :
        :
        :
        :                            6x4/5, assisted
        :                         5 mines    :)      0 s
        :                              1 2 3 4 5 6
        :                            1 ! 1   1 .◄∙
        :                            2 1 1 1 2 . ∙
        :                            3   1 + ! + ∙
        :                            4   1 ! ∙ ∙ ∙
        :
        :        Risk: low ...... high. At the cursor: 50%. + is safe. !
        :                 is a mine. Away from the numbers: 17%.
        :
        :
        :
        :  Enter open   Space flag   t hint   o odds   m menu   ? help   q quit
        """,
    )
    numbers = set(player.board.cells()) - set(odds)
    steps = [0, 0.1, 0.2, 0.3, 0.45, 0.7, 1]
    for step in range(6):
        cells = {
            cell
            for cell, chance in odds.items()
            if steps[step] <= chance < steps[step + 1] and chance > 0
            if model.clue(cell, numbers) and cell != (0, 4)
        }
        assert cells_in_style(player, f"heat{step}") == cells


def test_narrow_cells_mark_the_safest_even_away_from_the_numbers():
    player = Player(drawn("*...", "....", "...*", seed=1), (72, 24))
    player.mode.context.settings = Settings(cell_size="small")
    player.click((0, 1))
    player.click((2, 3), "right")
    player.send("o", "home")
    check_picture(
        player.text,
        """
        :
        :
        :
        :
        :                            4x3/2, assisted
        :                         1 mine     :)      0 s
        :                                1 2 3 4
        :                              1 . 1 . =
        :                              2 . . . =
        :                              3 =◄= = ⚑
        :
        :          Risk: low ...... high. = is the lowest, 17%. At the
        :                cursor: 17%. Away from the numbers: 17%.
        :
        :
        :
        :  Enter open   Space flag   t hint   o odds   m menu   ? help   q quit
        """,
    )


def test_the_odds_before_a_loss_can_be_read_with_the_cursor():
    player = playing((72, 24), cell_size="small")
    player.click((0, 0))
    odds = model.odds(("H100", "H111", "HHHH", "HHHH"), 3)
    player.send("o", "down")
    assert f"At the cursor: {min(percent(odds[1, 0]))}%." in player.words
    assert cells_in_style(player, "cursor") == {(1, 0)}


def test_odds_leave_finished_numbers_dimmed():
    player = playing(dim_finished=True)
    player.click((0, 0), "right")
    player.click((1, 0))
    player.send("o")
    assert cells_in_style(player, "finished") == {(0, 1)}


def test_the_answer_to_a_guessing_drill_draws_the_odds():
    mode = opened("learn", lesson="guessing", setup=Setup(seed=1))
    while mode.tasks:
        mode.move(mode.tasks[0].action, mode.tasks[0].cell)
    player = Player(mode, (100, 24))
    assert not re.search(r"\d\d", down_to_the_board(player))
    player.send("t")
    assert re.search(r"\d\d", down_to_the_board(player))
    assert "chance of a mine" in player.words


def test_a_mine_in_a_large_cell_is_no_ghost_and_a_finished_game_has_no_cursor():
    player = playing((50, 20))
    text = player.click((0, 0))
    assert (text.count("✱"), text.count("(o o)")) == (2, 0)
    assert "next unfinished number" not in Player(player.mode, (90, 70)).send("?")


def test_cells_that_just_fit_are_used():
    sizes = [Player(classic(Level(9, 9, 10)), (w, 24)).board.cell for w in (35, 36)]
    assert sizes == [(2, 1), (3, 1)]


def test_the_cell_of_a_reviewed_move_is_brought_into_sight():
    player = Player(drawn("*.*".ljust(59, ".") + "*", seed=1), (41, 14))
    player.click((0, 1))
    player.send("end", "left", "f", "home", "d", "v", "home")
    for col in 1, 58, 0:
        player.send("right")
        assert col in player.board.cols
