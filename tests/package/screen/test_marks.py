"""A mark looks the same in a sentence as on the board, however the board is drawn."""

import re
from itertools import combinations, product

import pyte
import pytest
from looking import characters, down_to_the_board, middle_line
from playing import Player, classic, drawn

from minesweeper import BEGINNER, EXPERT, Level
from sweeper.coach.marks import (
    Frame,
    Meaning,
    chosen,
    group,
    hinted,
    marked,
    number,
    say,
)
from sweeper.modes.replies import Slide
from sweeper.screen.telling import pages_of
from sweeper.screen.theme import Theme, sgr, style_of
from sweeper.screen.tiles import CHOSEN_SIZES, SIZES
from sweeper.store.settings import Settings

ONES = [number((1, col), 1, place) for place, col in enumerate([1, 2, 3])]
EVERY_MARK = [
    *ONES,
    group([(0, 0), (1, 0)]),
    marked(Meaning.SAFE, [(2, 0)]),
    marked(Meaning.MINE, [(2, 1)]),
    marked(Meaning.IF_SAFE, [(2, 2)]),
    marked(Meaning.IF_MINE, [(2, 3)]),
    marked(Meaning.BEST_GUESS, [(3, 0)]),
    hinted((3, 1)),
    hinted((3, 2), "??"),
    chosen((3, 3)),
]


@pytest.fixture(params=product(SIZES, ["light", "dark"], [256, 16, 0]), ids=str)
def player(request, monkeypatch):
    """A game with one opening, in each size of cell, theme and number of colours."""
    size, theme, colours = request.param
    monkeypatch.setitem(CHOSEN_SIZES, "large", size)
    player = Player(drawn(seed=1), (72, 24), colours)
    player.mode.context.settings = Settings(theme=theme, cell_size="large")
    player.send()
    player.click((0, 3))
    assert player.board.cell == size
    return player


def inked(line):
    return [(symbol, codes) for symbol, codes in line if symbol != " "]


def marks_of_the_message(player):
    """Each word under the board that is not plain, as its characters with styles."""
    plain = [sgr(player.ui.canvas.theme, style) for style in ("", "faint")]
    lines = range(player.board.y + player.board.height, player.ui.canvas.height)
    *message, _keys = filter(inked, (characters(player, y) for y in lines))
    words = [[]]
    for line in message:
        for symbol, codes in [*line, (" ", "")]:
            if symbol == " " or codes in plain:
                words.append([])
            else:
                words[-1].append((symbol, codes))
    return list(filter(None, words))


def check_the_message_against_the_board(player, cells_of_each_mark):
    in_words = marks_of_the_message(player)
    for word, cells in zip(in_words, cells_of_each_mark, strict=True):
        for cell in cells:
            assert inked(middle_line(player, cell)) == word
    board = "".join(down_to_the_board(player).split("\n")[player.board.y :])
    assert not re.search(r"[][(){}<]", re.sub(r"\[ +\]", "", board))  # bar the cursor


def test_each_mark_of_a_sentence_is_just_what_its_cells_show(player):
    player.send("t")
    check_the_message_against_the_board(player, [[(2, 2)]])
    player.send("t")
    one, pair, other_one = [(0, 1)], [(0, 0), (1, 0)], [(1, 1)]
    safe = [(2, 0), (2, 1), (2, 2)]
    check_the_message_against_the_board(player, [one, pair, other_one, safe])

    frame = Frame(say("{} " * len(EVERY_MARK), *EVERY_MARK))
    player.ui.message.tell([Slide((), (frame,), player.ui.pane.boards)])
    player.send()
    check_the_message_against_the_board(player, [mark.cells for mark in EVERY_MARK])


def without_hue(theme, style):
    """Whether a style is underlined, and whether it has dark ink on light paper."""
    screen = pyte.Screen(2, 1)
    pyte.Stream(screen).feed(sgr(theme, style) + "x")
    seen = screen.buffer[0][0]
    return seen.underscore, seen.reverse or seen.fg in ("black", "000000")


@pytest.mark.parametrize("name", ["light", "dark"])
@pytest.mark.parametrize("colours", [256, 16, 0])
def test_lit_numbers_and_a_hint_need_no_colour_to_be_told_apart(name, colours):
    theme = Theme(name, colours)
    assert len({without_hue(theme, style_of(one)) for one in ONES}) == len(ONES)
    assert without_hue(theme, "pointed") != without_hue(theme, "doubt")


def test_the_cursor_has_a_shape_and_leaves_its_cell_as_it_was(player):
    player.click((0, 0), "right")
    cursor = sgr(player.ui.canvas.theme, "cursor")
    for cell in (3, 3), (1, 1), (0, 0):  # hidden, open and flagged
        before = inked(middle_line(player, cell))
        player.mouse(cell, "move none")
        expected = [("[", cursor), *before, ("]", cursor)]
        if player.board.cell.width == 2:
            expected = [*before, ("◄", cursor)]
        assert inked(middle_line(player, cell)) == expected


def test_groups_that_touch_have_different_colours():
    places = range(0, 16, 4)  # These would all have the first colour.
    cells = [(0, 0), (0, 1), (1, 0), (1, 1)]
    groups = [group([cell], place) for cell, place in zip(cells, places, strict=True)]
    [page] = pages_of([Slide((), (Frame(tuple(groups[1:]), (groups[0],)),))])
    for one, other in combinations(page.marks, 2):
        assert style_of(one) != style_of(other)
    assert [span.style for span in page.lines[0]] == list(map(style_of, page.marks[1:]))


@pytest.mark.parametrize("level", [BEGINNER, EXPERT, Level(5, 5, 10), Level(4, 4, 2)])
def test_the_face_stays_still_as_the_gauges_change(level, clock):
    player = Player(classic(level, clock=clock, seed=1), (80, 24))
    player.mode.context.settings = Settings(cell_size="small")
    player.send()
    player.click((0, 0))
    places = set()
    for cell in player.board.cells()[-13:]:
        clock.now += 100
        lines = player.click(cell, "right").split("\n")
        places.add(lines[player.board.y - 2].index(")"))
    assert len(places) == 1


def test_the_label_of_the_real_board_is_never_cut():
    labels = set()
    for columns in range(40, 52):
        text = Player(drawn(seed=1), (columns, 12)).send("c")
        labels.update(re.findall("The r.*", text) or [""])
    assert labels == {"", "The real board"}
