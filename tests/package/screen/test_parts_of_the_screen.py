"""The small parts of the full screen, each at the edges of what it does."""

import re

import pytest

from minesweeper import Level
from sweeper.coach.marks import Frame, chosen, hinted, number, proved
from sweeper.modes.base import Command
from sweeper.modes.replies import (
    Detail,
    Ended,
    Hinted,
    Instruction,
    Made,
    Offer,
    Slide,
    Wait,
)
from sweeper.rules.moves import Action
from sweeper.screen import keys
from sweeper.screen.canvas import Canvas
from sweeper.screen.footer import balanced, draw_footer
from sweeper.screen.layout import Geometry, View, in_sight, is_too_small, plan_for
from sweeper.screen.message import Message
from sweeper.screen.mouse import BOARD, Buttons
from sweeper.screen.telling import pages_of
from sweeper.screen.text import Span, plain, sliced
from sweeper.screen.theme import Look, Theme
from sweeper.screen.tiles import CellSize, centred, tile
from sweeper.terminal.keys import Mouse


def text_of(canvas):
    return [re.sub("\x1b.*?m", "", line) for line in canvas.lines()]


# ---- The canvas


@pytest.mark.parametrize(
    ("x", "y", "lines"),
    [
        (0, 0, ["abcd", ""]),
        (2, 1, ["", "  abc"]),
        (4, 0, ["    a", ""]),
        (5, 0, ["", ""]),
        (6, 0, ["", ""]),
        (0, -1, ["", ""]),
        (0, 2, ["", ""]),
    ],
)
def test_what_is_off_the_canvas_or_in_its_last_column_is_cut(x, y, lines):
    canvas = Canvas((6, 2), Theme())
    canvas.put(x, y, Span("ab"), Span("cd"))
    assert text_of(canvas) == lines


def test_of_two_things_that_want_one_place_the_left_one_has_it():
    canvas = Canvas((9, 1), Theme())
    for x, text in (3, "de"), (2, "X"), (0, "abc"):
        canvas.put(x, 0, Span(text, "bold"))
    assert canvas.lines() == ["\x1b[0;1mabc\x1b[0;1mde"]


def test_a_click_finds_a_key_only_on_the_canvas():
    canvas = Canvas((6, 1), Theme())
    canvas.put(0, 0, Span("title"))
    canvas.put(1, 0, Span("ab", key="k"))
    assert [canvas.key_at(x, 0) for x in range(4)] == ["", "k", "k", ""]
    assert [canvas.key_at(1, y) for y in (-1, 1)] == ["", ""]


@pytest.mark.parametrize(
    ("text", "line"),
    [("a", "  a"), ("ab", "  ab"), ("abcd", " abcd"), ("abcdefgh", "abcde")],
)
def test_centring(text, line):
    canvas = Canvas((6, 1), Theme())
    canvas.centre(0, Span(text))
    assert text_of(canvas) == [line]


def test_a_slice_has_only_the_spans_that_it_touches():
    text = [Span("ab", "bold"), Span("cd"), Span("efgh", "faint")]
    assert sliced(text, 1, 3) == [Span("b", "bold"), Span("c")]
    assert sliced(text, 2, 4) == [Span("cd")]


# ---- The layout


@pytest.mark.parametrize(
    ("first", "cursor", "room", "margin", "rows"),
    [
        (5, 5, 10, 0, range(5, 15)),
        (5, 14, 10, 0, range(5, 15)),
        (5, 15, 10, 0, range(6, 16)),
        (5, 4, 10, 0, range(4, 14)),
        (5, 15, 10, 3, range(9, 19)),
        (5, 4, 10, 3, range(1, 11)),
        (0, 15, 4, 3, range(13, 17)),
        (20, 15, 4, 3, range(14, 18)),
        (0, 15, 5, 3, range(13, 18)),
        (5, 0, 10, 3, range(10)),
        (5, 29, 10, 3, range(20, 30)),
        (5, 9, 40, 0, range(30)),
    ],
)
def test_scrolling_goes_no_further_than_it_must(first, cursor, room, margin, rows):
    assert in_sight(first, cursor, room, 30, margin) == rows


@pytest.mark.parametrize(
    ("size", "too_small"), [((25, 5), False), ((24, 5), True), ((25, 4), True)]
)
def test_the_smallest_terminal(size, too_small):
    assert is_too_small(size) is too_small


@pytest.mark.parametrize(
    ("size", "top", "rows", "footer"),
    [
        ((80, 11), 2, 7, range(9, 11)),
        ((80, 12), 3, 6, range(9, 12)),
        ((80, 23), 3, 17, range(20, 23)),
        ((80, 24), 3, 16, range(19, 24)),
        ((100, 24), 3, 16, range(19, 24)),
        ((101, 24), 3, 17, range(20, 24)),
        ((101, 23), 3, 17, range(20, 23)),
        ((80, 49), 3, 40, range(44, 49)),
        ((80, 57), 6, 40, range(47, 53)),
    ],
)
def test_how_the_lines_of_a_screen_are_shared_out(size, top, rows, footer):
    plan = plan_for(Canvas(size, Theme()), Level(9, 40, 0), View(), "auto", False)
    assert (plan.board.y, plan.board.rows, plan.footer) == (top, range(rows), footer)


def test_a_click_just_outside_the_cells_is_on_none():
    board = Geometry(10, 5, range(2, 4), range(7, 9), CellSize(5, 3))
    inside = [(10, 5), (14, 7), (15, 8), (19, 10)]
    assert [board.cell_at(*at) for at in inside] == [(2, 7), (2, 7), (3, 8), (3, 8)]
    outside = [(9, 5), (10, 4), (20, 10), (19, 11)]
    assert {board.cell_at(*at) for at in outside} == {None}
    assert (Geometry().width, Geometry().height) == (0, 0)


# ---- Tiles


@pytest.mark.parametrize(
    ("look", "width", "text"),
    [
        (Look("25", "", "25%"), 3, " 25"),
        (Look("25", "", "25%"), 4, "25% "),
        (Look("12", "", "~12"), 3, "~12"),
        (Look("12", "", "~12"), 2, "12"),
        (Look("a", "", "b"), 2, "b "),
        (Look("a", ""), 3, " a "),
    ],
)
def test_a_cell_has_its_wide_text_only_if_that_stays_apart(look, width, text):
    assert centred(look, width) == text


def test_a_tall_cell_has_its_text_on_the_middle_line():
    lines = tile(Theme(), CellSize(5, 3), Look("1", ""), False)
    assert lines == ("\x1b[0m     ", "\x1b[0m  1  ", "\x1b[0m     ")


@pytest.mark.parametrize(
    ("mark", "face", "texts"),
    [
        (hinted((0, 0)), ".", ("?", "")),
        (hinted((0, 0), "??"), ".", ("??", "")),
        (number((0, 0), 2), 2, ("2", "")),
        (chosen((0, 0)), 2, (">", ">2")),
        (chosen((0, 0)), 0, (">", ">")),
        (chosen((0, 0)), "F", (">", ">⚑")),
        (chosen((0, 0)), "*", (">", ">✱")),
    ],
)
def test_a_mark_in_a_narrow_cell_and_in_a_wide_one(mark, face, texts):
    look = Theme().marked(mark, face)
    assert (look.text, look.wide_text) == texts


def test_numbers_take_turns_at_three_colours():
    marks = [number((0, 0), 1)._replace(shade=shade) for shade in range(4)]
    styles = [Theme().marked(mark, 1).style for mark in marks]
    assert styles == ["number0", "number1", "number2", "number0"]


# ---- The footer


@pytest.mark.parametrize(
    ("columns", "line"),
    [
        (34, "t hint   o odds   m menu   q quit"),
        (33, "t hint   m menu   q quit"),
        (24, "t hint   q quit"),
        (15, "t hint"),
        (4, "t h"),
    ],
)
def test_keys_are_dropped_only_when_they_do_not_fit(columns, line):
    offered = [Span("hint", key="t"), Span("odds", key="o")]
    offered += [Span("menu", key="m"), Span("quit", key="q")]
    canvas = Canvas((columns, 2), Theme())
    draw_footer(canvas, range(2), [], offered)
    assert [text.strip() for text in text_of(canvas)] == ["", line]


@pytest.mark.parametrize(("letters", "lengths"), [(49, [100, 0]), (50, [50, 50])])
def test_a_message_is_never_wider_than_a_hundred_columns(letters, lengths):
    canvas = Canvas((200, 3), Theme())
    message = "a" * 50 + " " + "b" * letters
    draw_footer(canvas, range(3), [message], [])
    assert [len(text.strip()) for text in text_of(canvas)[:2]] == lengths


def test_an_empty_message_takes_no_line():
    assert balanced("", 20) == []


# ---- Keys and buttons


def test_a_command_that_works_gets_a_key_before_one_that_does_not():
    why = Command("why", "", list, works=False)
    hint = Command("hint", "", list)
    flag = Command("flag", "", list)
    assert keys.bind([why, hint, flag], taken=["space"]) == {"t": hint, "f": flag}
    assert keys.keys_by_word(keys.bind([why, flag], [])) == {"flag": ["space", "f"]}


@pytest.mark.parametrize(
    ("reports", "words"),
    [
        ("press left, release left", "- reveal"),
        ("press middle, release middle", "- chord"),
        ("press right, release right", "flag -"),
        ("press left, release none", "- reveal"),
        ("press left, release right, release left", "- - reveal"),
        ("press left, move none, release left", "- - reveal"),
        ("press left, move none, press right, release right", "- - flag -"),
        ("press left, move left, press right, release right", "- - - chord"),
        ("press left, press right, release left, release right", "- - chord -"),
        ("press left, press right, release left, press left", "- - chord -"),
        ("press left, press right, release none, press right", "- - chord flag"),
        ("press left, press right, press right", "- - flag"),
        ("move none, press right, press left, release left", "- flag - chord"),
        ("release left", "-"),
    ],
)
def test_what_each_report_of_the_mouse_gives(reports, words):
    buttons = Buttons()
    events = [Mouse(*each.split(), 0, 0) for each in reports.split(",")]
    given = [buttons.command(event, BOARD) for event in events]
    assert [word or "-" for word in given] == words.split()


# ---- Pages

SAFE = proved([(2, 2), (1, 1)], mined=False)
ONE = number((0, 0), 1)
PROOF = (Frame(("First.",)), Frame(("Second.",)))


@pytest.mark.parametrize(
    ("reply", "pages"),
    [
        ([], [""]),
        (["A.", Slide(("Lead.",), PROOF), "Z."], ["A.|Lead.|First.", "Second.|Z."]),
        ([Slide(("A.",)), Slide(("B.",)), Detail("C.")], ["A.|C.", "B."]),
        ([Frame((ONE,)), Slide(("B.",))], ["1|B."]),
        ([Frame((ONE, SAFE)), Slide(("B.",))], ["1+", "B."]),
        ([Slide(("A.",)), Frame((ONE,)), Slide(("B.",))], ["A.|1", "B."]),
        ([Ended(True, ("!",)), Slide(("B.",))], ["You win!", "B."]),
        (["A.", Wait("more"), "B."], ["A.", "B."]),
        ([Made("", False)], ["The move is made."]),
        ([Made("", True)], ["The move is made. Here is why, on the board as it was."]),
        (
            [Instruction("Flag", Action.MARK, (0, 0))],
            ["Flag the > cell: right-click it, or press Space with the cursor on it."],
        ),
        (
            [Hinted(hinted((0, 0)), [], "Count.", is_flagged=True)],
            [
                "Look again at your flag on the ? cell. Count."
                "|Press t again to have the move made, and to see why."
            ],
        ),
    ],
)
def test_how_a_reply_is_cut_into_pages(reply, pages):
    assert ["|".join(map(plain, page.lines)) for page in pages_of(reply)] == pages


def test_each_page_has_its_own_marks_and_every_offer():
    offer = Offer("review", "go over the game")
    reply = [Frame((ONE,)), Ended(False, (SAFE,)), Slide((ONE,), PROOF), offer]
    pages = pages_of(reply)
    assert [page.marks for page in pages] == [[ONE, SAFE], [ONE], []]
    assert [page.focus for page in pages] == [(1, 1), (0, 0), None]
    assert [page.offers for page in pages] == [[offer]] * 3


def test_each_page_before_a_wait_says_what_comes_next():
    reply = [Slide((), PROOF), Wait("level 2"), "A.", Wait("level 3"), "B."]
    ways_on = [page.next_up for page in pages_of(reply)]
    assert ways_on == ["go on", "level 2", "level 3", ""]


@pytest.mark.parametrize(
    ("reply", "standing", "key", "seen"),
    [
        ([], ["A."], "t", ["A. <>", "A. <>"]),
        (
            [],
            [Slide(("A.",)), Slide((), PROOF)],
            "t",
            [
                "A. <why>",
                "First. <next (2/3)>",
                "Second. <back to the start (3/3)>",
                "A. <why>",
            ],
        ),
        ([Slide((), PROOF)], ["A."], "t", ["First. <why>", "Second. <>", "Second. <>"]),
        ([Slide((), PROOF)], [], "enter", ["First. <why>", "First. <why>"]),
        ([Slide(("B.",)), Wait("on")], ["A."], "f", ["B. <on>", "A. <>"]),
        ([Slide(("B.",)), Wait("on")], ["A."], "o", ["B. <on>", "B. <on>"]),
        (
            [Slide((), PROOF), Wait("on")],
            ["A."],
            "space",
            ["First. <go on (1/2)>", "Second. <on (2/2)>", "A. <>"],
        ),
    ],
)
def test_turning_the_pages_of_a_message(reply, standing, key, seen):
    message = Message()
    message.tell(reply)
    for expected in seen:
        message.update(standing)
        (line,) = message.page.lines
        assert f"{plain(line)} <{plain(message.offered_keys())}>" == expected
        message.press(key)


def test_a_message_that_has_grown_shorter_is_at_its_last_page():
    message = Message()
    message.update([Slide((), PROOF)])
    message.press("t")
    message.update(["A."])
    assert message.page.lines == ["A."]
