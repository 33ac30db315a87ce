"""Layouts in other people's symbols are read right or refused, never misread."""

import model
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minesweeper import InputError, Level
from sweeper.formats import reader, symbols

LAYOUT = {(0, 3), (2, 2)}


def read(text, mines=None, meanings=None, to_play=True):
    data = (text.replace(" / ", "\n") + "\n").encode()
    return reader.read(data, mines, symbols.parse(meanings), to_play)


def written(board, mine, safe, gap):
    """`safe` is a symbol, or None for the clues."""

    def face(cell):
        if cell in board.mines:
            return mine
        return safe or str(model.clue(cell, board.mines))

    rows = [
        gap.join(face((row, col)) for col in range(board.width))
        for row in range(board.height)
    ]
    return "\n".join(rows)


@settings(max_examples=200)
@given(
    model.boards(side=9, most_mines=20),
    st.sampled_from("*#XxMB@9"),
    st.sampled_from([None, *".-_0O"]),
    st.sampled_from(["", " ", ","]),
)
def test_a_layout_is_read_right_or_asks_for_its_mine(board, mine, safe, gap):
    assume(0 < len(board.mines) < len(board.safe) and board.width > 1)
    text = written(board, mine, safe, gap)
    expected = (Level(board.width, board.height, len(board.mines)), board.mines)
    named = read(text, meanings=f"mine={mine}")
    assert (named.level, named.layout) == expected
    try:
        found = read(text)
    except InputError as error:
        assert "--symbols mine=" in str(error)
    else:
        assert (found.level, found.layout) == expected


@pytest.mark.parametrize(
    "text",
    [
        "...# / .... / ..#.",
        ". . . X / . . . . / . . X .",
        "4x3x2 / ...X / .... / ..X.",
        "3 4 2 / ...* / .... / ..*.",
        "   X /      /   X ",
        "001M / 0122 / 01M1",
        "Find 2 :bomb: / ||0|| ||0|| ||1|| ||M|| / ||0|| ||1|| ||2|| ||2||"
        " / ||0|| ||1|| ||M|| ||1||",
        "||:zero:||||:zero:||||:one:||||:bomb:||"
        " / ||:zero:||||:one:||||:two:||||:two:||"
        " / ||:zero:||||:one:||||:bomb:||||:one:||",
        "||\u2b1c|| ||\u2b1c|| ||1|| ||\U0001f4a3|| / ||\u2b1c|| ||1|| ||2|| ||2||"
        " / ||\u2b1c|| ||1|| ||\U0001f4a3|| ||1||",
    ],
)
@pytest.mark.parametrize("to_play", [True, False])
def test_these_can_only_be_layouts(text, to_play):
    board = read(text, to_play=to_play)
    assert (board.level, board.layout) == (Level(4, 3, 2), LAYOUT)
    assert board.only_layout
    assert "is a mine" in board.reading


@pytest.mark.parametrize(
    "text",
    [
        "0001 / 0000 / 0010",
        "HHHM / HHHH / HHMH",
        "001X / 0122 / 01X1",
        "..1X / .122 / .1X1",
        "0,0,1,-1 / 0,1,2,2 / 0,1,-1,1",
    ],
)
def test_these_are_layouts_if_they_are_to_be_played(text):
    assert read(text).layout == LAYOUT
    with pytest.raises(InputError, match="--symbols mine="):
        read(text, to_play=False)


@pytest.mark.parametrize(
    ("text", "mine", "count"),
    [
        ("aaab / aaaa / aaba", "b", 2),
        ("XXXO / XXXX / XXOX", "O", 2),
        ("***X / **** / **X*", "X", 2),
        ("XXX. / XXXX / XX.X", "X", 10),
        ("#.. / #.. / #..", "#", 3),
        ("True,False,False / False,False,True", "True", 2),
    ],
)
def test_a_mine_that_is_not_plain_must_be_named_or_counted(text, mine, count):
    with pytest.raises(InputError, match="which is the mine cannot be told"):
        read(text)
    assert len(read(text, meanings=f"mine={mine}").layout) == count
    assert read(text, count).layout == read(text, meanings=f"mine={mine}").layout


@pytest.mark.parametrize(
    ("text", "meanings", "cause"),
    [
        ("001M / 0132 / 01M1", None, "number at row 2, column 3"),
        ("001X / 0132 / 01X1", "mine=X", "number at row 2, column 3"),
        ("...X / .... / ..X.", "mine=Y", "No cell has the symbol"),
        ("...X / .Z.. / ..X.", "mine=X", "Line 2, column 2 has the symbol 'Z'"),
        ("...X / ... / ..X.", None, "Line 2 has 3 cells"),
        ("232 / xxx / xxx", None, "does not say where every mine is"),
        ("NaN,0,1,M / 0,1,2,2 / 0,1,M,1", None, "numbers, it has 'M', 'NaN'"),
    ],
)
def test_a_bad_layout_names_the_cause(text, meanings, cause):
    with pytest.raises(InputError, match=cause):
        read(text, meanings=meanings)
