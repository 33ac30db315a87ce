"""Small texts, each with the board and the whole sentence that it gives."""

import re

import pytest

from minesweeper import InputError
from sweeper.formats import reader, symbols
from sweeper.formats.board import layout_rows

HOW_IT_WAS_SPLIT = re.compile(" The first rows were split as .*flag=!")


def read(text, mines=None, named=None, to_play=False):
    return reader.read(f"{text}\n".encode(), mines, symbols.parse(named), to_play)


def as_read(text, options):
    """The rows and the mine total in one line, and the sentence on the reading."""
    board = read(text, **options)
    rows = board.position.rows
    if board.only_layout:
        rows = layout_rows(board.level, board.layout)
    return f"{'/'.join(rows)} with {board.position.mines}", board.reading


def refusal_of(text, options):
    """The message, without the advice that many messages share."""
    with pytest.raises(InputError) as refusal:
        read(text, **options)
    return HOW_IT_WAS_SPLIT.sub("", str(refusal.value))


def test_a_refusal_shows_how_the_first_two_rows_were_split():
    with pytest.raises(InputError) as refusal:
        read("0?\n19\n1?", mines=1)
    assert str(refusal.value) == (
        "Line 2, column 2 has the symbol '9', which is no number from 0 to 8, and "
        "whose meaning cannot be told. The first rows were split as ['0', '?'] and "
        "['1', '9']. Give the cells alone, a row on each line, such as 11?? and ?2??, "
        "or name the symbols, as in --symbols zero=.,hidden=x,flag=!"
    )


@pytest.mark.parametrize(
    ("text", "options", "board", "reading"),
    [
        ("#.\n.#", {}, "*./.* with 2", "Read as 2x2: '#' is a mine, '.' is safe."),
        ("#.\n..", {}, "*./.. with 1", "Read as 2x2: '#' is a mine, '.' is safe."),
        ("*_\n**", {}, "*./** with 3", "Read as 2x2: '*' is a mine, '_' is safe."),
        ("*X\nXX", {}, "*./.. with 1", "Read as 2x2: '*' is a mine, 'X' is safe."),
        (
            "MX\nXX",
            {"to_play": True},
            "*./.. with 1",
            "Read as 2x2: 'M' is a mine, 'X' is safe.",
        ),
        ("XO\nOO", {}, "*./.. with 1", "Read as 2x2: 'X' is a mine, 'O' is safe."),
        ("Z.\n..", {}, "*./.. with 1", "Read as 2x2: 'Z' is a mine, '.' is safe."),
        (
            "XX\n..\n..",
            {},
            "**/../.. with 2",
            "Read as 2x3: 'X' is a mine, '.' is safe.",
        ),
        (
            "#.\n..\n#.",
            {},
            "*./../*. with 2",
            "Read as 2x3: '#' is a mine, '.' is safe.",
        ),
        (
            "X.\n.X",
            {"mines": 2},
            "*./.* with 2",
            "Read as 2x2: 'X' is a mine, '.' is safe.",
        ),
        (
            "X.\nXX",
            {"mines": 3},
            "*./** with 3",
            "Read as 2x2: 'X' is a mine, '.' is safe.",
        ),
        (
            "\U0001f4a3\U0001f4a3\n\U0001f4a3a",
            {},
            "**/*. with 3",
            "Read as 2x2: '\U0001f4a3' is a mine, 'a' is safe.",
        ),
        (
            "X  \n  X",
            {},
            "*../..* with 2",
            "Read as 3x2: 'X' is a mine, a space is safe.",
        ),
        (
            "X,,\n,,X",
            {},
            "*../..* with 2",
            "Read as 3x2: 'X' is a mine, a space is safe.",
        ),
        (
            "1,0,\n0,0,",
            {"to_play": True},
            "*./.. with 1",
            "Read as 2x2: '1' is a mine; each empty field is taken for a gap.",
        ),
        ("10\n00", {"to_play": True}, "*./.. with 1", "Read as 2x2: '1' is a mine."),
        (
            "HM\nHH",
            {"mines": 1, "to_play": True},
            ".*/.. with 1",
            "Read as 2x2: 'M' is a mine, 'H' is safe.",
        ),
        ("M1\n11", {}, "*./.. with 1", "Read as 2x2: 'M' is a mine."),
        (
            "M1 \n11 ",
            {},
            "*../... with 1",
            "Read as 3x2: 'M' is a mine, a space is safe; the last column is taken "
            "for blank cells.",
        ),
        (
            "M1.\n11.",
            {"to_play": True},
            "*../... with 1",
            "Read as 3x2: 'M' is a mine, '.' is safe.",
        ),
        (
            "\U0001f4a31\n11",
            {"mines": 1},
            "*./.. with 1",
            "Read as 2x2: '\U0001f4a3' is a mine.",
        ),
        (
            "\U0001f4a31a\n11a",
            {},
            "*../... with 1",
            "Read as 3x2: '\U0001f4a3' is a mine, 'a' is safe.",
        ),
        (
            "\U0001f4a32\n11",
            {"mines": 1},
            "H2/11 with 1",
            "Read as 2x2: '\U0001f4a3' is hidden.",
        ),
        (
            "\U0001f4a3\U0001f4a3\n11",
            {"mines": 1},
            "HH/11 with 1",
            "Read as 2x2: '\U0001f4a3' is hidden.",
        ),
        (
            "X2\n11",
            {"mines": 1, "to_play": True},
            "H2/11 with 1",
            "Read as 2x2: 'X' is hidden.",
        ),
        ("XX\n22", {"to_play": True}, "**/.. with 2", "Read as 2x2: 'X' is a mine."),
        ("MM\nM3", {"to_play": True}, "**/*. with 3", "Read as 2x2: 'M' is a mine."),
        (
            "F1\n11",
            {"mines": 1, "to_play": True},
            "F1/11 with 1",
            "Read as 2x2: 'F' is a flag.",
        ),
        (
            "X10\n110",
            {"to_play": True},
            "*../... with 1",
            "Read as 3x2: 'X' is a mine.",
        ),
        (
            "X1 \n11 ",
            {"to_play": True},
            "*../... with 1",
            "Read as 3x2: 'X' is a mine, a space is safe; the last column is taken "
            "for blank cells.",
        ),
        (
            "a1 \n11 ",
            {"named": "mine=a"},
            "*../... with 1",
            "Read as 3x2: 'a' is a mine, a space is safe; the last column is taken "
            "for blank cells.",
        ),
        ("a0\n00", {"named": "mine=a"}, "*./.. with 1", "Read as 2x2: 'a' is a mine."),
        (
            "a  \n  a",
            {"named": "mine=a"},
            "*../..* with 2",
            "Read as 3x2: 'a' is a mine, a space is safe.",
        ),
        ("21\n11", {"named": "mine=2"}, "*./.. with 1", "Read as 2x2: '2' is a mine."),
        (
            "ab.\n...",
            {"named": "mine=ab"},
            "**./... with 2",
            "Read as 3x2: 'a' or 'b' is a mine, '.' is safe.",
        ),
        (
            "abc\nccc",
            {"named": "mine=a,zero=b"},
            "*../... with 1",
            "Read as 3x2: 'a' is a mine, 'b' or 'c' is safe.",
        ),
        (
            "zc\ncc",
            {"mines": 1, "to_play": True},
            "*./.. with 1",
            "Read as 2x2: 'z' is a mine, 'c' is safe.",
        ),
    ],
)
def test_a_layout_in_other_symbols_is_read(text, options, board, reading):
    assert as_read(text, options) == (board, reading)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "Z-\n--",
            {},
            "This has only '-' and 'Z', like a layout, but which is the mine cannot "
            "be told. Name it, as in --symbols mine=Z",
        ),
        (
            "Xa\naa",
            {},
            "This has only 'X' and 'a', like a layout, but which is the mine cannot "
            "be told. Name it, as in --symbols mine=X",
        ),
        (
            "X.\nXX",
            {},
            "This has only '.' and 'X', like a layout, but which is the mine cannot "
            "be told. Name it, as in --symbols mine=.",
        ),
        (
            "##\n..\n..",
            {},
            "This has only '#' and '.', like a layout, but which is the mine cannot "
            "be told. Name it, as in --symbols mine=#",
        ),
        (
            "#..\n#..",
            {},
            "This has only '#' and '.', like a layout, but which is the mine cannot "
            "be told. Name it, as in --symbols mine=#",
        ),
        (
            "?.\n..",
            {"to_play": True},
            "This has only '.' and '?', like a layout, but which is the mine cannot "
            "be told. Name it, as in --symbols mine=?",
        ),
        (
            "-.\n..",
            {"to_play": True},
            "This has only '-' and '.', like a layout, but which is the mine cannot "
            "be told. Name it, as in --symbols mine=-",
        ),
        (
            "X.\n..",
            {"mines": 2},
            "The file has 1 mine, not 2. Leave out --mines. Read as 2x2: 'X' is a "
            "mine, '.' is safe.",
        ),
        (
            "XX\nX ",
            {},
            "This has only a space and 'X', like a layout, but which is the mine "
            "cannot be told. Name it, as in --symbols mine=X",
        ),
        (
            "X\nXX\nX",
            {"to_play": True},
            "This has only a space and 'X', like a layout, but which is the mine "
            "cannot be told. Name it, as in --symbols mine=X",
        ),
        (
            "XX\nXX",
            {"to_play": True},
            "This has no number, so it is no position. If it is a layout, name its "
            "mine, as in --symbols mine=X.",
        ),
        (
            "X\nXX\nX",
            {},
            "This has no number, so it is no position. If it is a layout, name its "
            "mine, as in --symbols mine=X.",
        ),
        (
            "X.a\n...",
            {"to_play": True},
            "Line 1, column 3 has the symbol 'a', which is no number from 0 to 8, and "
            "whose meaning cannot be told.",
        ),
        (
            "1,0,\n0,0,0",
            {"to_play": True},
            "This does not say where every mine is. Beside its numbers, it has a "
            "space. A layout has two symbols, or else one among numbers that count "
            "it. If it is a layout, name its mine, as in --symbols mine=X. If it is a "
            "position, try analyse on it.",
        ),
        (
            "20\n00",
            {"to_play": True},
            "This has only '0' and '2', like a layout, but which is the mine cannot "
            "be told. Name it, as in --symbols mine=2",
        ),
        (
            "M1.\n11.",
            {"mines": 1},
            "The numbers fit whether or not '.' is zero. Say what each is, as in "
            "--symbols zero=.,hidden=x,flag=!",
        ),
        (
            "\U0001f4a32\n11",
            {},
            "If '\U0001f4a3' is a mine, the number at row 1, column 2 does not match "
            "the mines round it. If this is a position, which does not say "
            "where every mine is, use analyse with --mines N.",
        ),
        (
            "X2\n11",
            {"to_play": True},
            "If 'X' is a mine, the number at row 1, column 2 does not match the mines "
            "round it. If this is a position, which does not say where every mine "
            "is, use analyse with --mines N.",
        ),
        (
            "a2\n11",
            {"to_play": True},
            "This does not say where every mine is. Beside its numbers, it has 'a'. A "
            "layout has two symbols, or else one among numbers that count it. If it "
            "is a layout, name its mine, as in --symbols mine=X. If it is a position, "
            "try analyse on it.",
        ),
        (
            "XX\nX3",
            {"to_play": True},
            "This does not say where every mine is. Beside its numbers, it has 'X'. A "
            "layout has two symbols, or else one among numbers that count it. If it "
            "is a layout, name its mine, as in --symbols mine=X. If it is a position, "
            "try analyse on it.",
        ),
        (
            "X1.-\n11.-",
            {"to_play": True},
            "This does not say where every mine is. Beside its numbers, it has '-', "
            "'.', 'X'. A layout has two symbols, or else one among numbers that count "
            "it. If it is a layout, name its mine, as in --symbols mine=X. If it is "
            "a position, try analyse on it.",
        ),
        (
            "X,1,0\n1,1,",
            {"to_play": True},
            "This does not say where every mine is. Beside its numbers, it has a "
            "space, 'X'. A layout has two symbols, or else one among numbers that "
            "count it. If it is a layout, name its mine, as in --symbols mine=X. If "
            "it is a position, try analyse on it.",
        ),
        (
            "a2\n11",
            {"named": "mine=a"},
            "If 'a' is a mine, the number at row 1, column 2 does not match the mines "
            "round it. If this is a position, which does not say where every mine "
            "is, use analyse with --mines N.",
        ),
        (
            "a.\n..",
            {"named": "mine=b"},
            "No cell has the symbol that --symbols calls a mine.",
        ),
        (
            "2x2x2\nX.\n..",
            {"to_play": True},
            "The total is given as 2, but 'X' is a mine, '.' is safe, and that makes "
            "1. Fix the total, or name the mine with --symbols. In this reading, line "
            "1 is taken for a header.",
        ),
        (
            "2 2 2\nX.\n..",
            {"to_play": True},
            "The total is given as 2, but 'X' is a mine, '.' is safe, and that makes "
            "1. Fix the total, or name the mine with --symbols. In this reading, line "
            "1 is taken for a header.",
        ),
        (
            "z.\nzz",
            {"mines": 3},
            "This has only '.' and 'z', like a layout, but which is the mine cannot "
            "be told. Name it, as in --symbols mine=.",
        ),
    ],
)
def test_a_layout_in_other_symbols_is_refused(text, options, message):
    assert refusal_of(text, options) == message


@pytest.mark.parametrize(
    ("text", "options", "board", "reading"),
    [
        (
            "2 3\n*..\n...\n0 0",
            {},
            "*../... with 1",
            "Read as 3x2: '*' is a mine; line 1 is taken for a header; line 4 is "
            "taken for the end of the file.",
        ),
        (
            "2 3\n*\n\n0 0",
            {},
            "*../... with 1",
            "Read as 3x2: '*' is a mine; line 1 is taken for a header; line 4 is "
            "taken for the end of the file; line 3 is taken for a row of blank cells; "
            "what is missing at the end of line 2 is taken for blank cells; the last "
            "column is taken for blank cells.",
        ),
        ("*1\n11", {"mines": 1}, "*./.. with 1", ""),
        ("**\n11", {"mines": 1}, "HH/11 with 1", "Read as 2x2: '*' is hidden."),
        ("*0\n00", {"to_play": True}, "*./.. with 1", "Read as 2x2: '*' is a mine."),
        (
            "> *.\n> ..",
            {},
            "*./.. with 1",
            "Read as 2x2: '*' is a mine; the '>' in the first column is taken for a "
            "prefix.",
        ),
    ],
)
def test_a_kata_layout_is_read(text, options, board, reading):
    assert as_read(text, options) == (board, reading)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "3 2\n*..\n...",
            {},
            "The header says 3 rows, and there are 2. Over a layout of *, it gives "
            "the rows and then the columns. Fix the header or the rows. In this "
            "reading, line 1 is taken for a header.",
        ),
        (
            "3 3\n*..\n...",
            {},
            "Too few rows: the header says 3 rows, and there are 2. Fix the header or "
            "the rows. In this reading, line 1 is taken for a header.",
        ),
        (
            "2 4\n*..\n...",
            {},
            "The rows are unlike their header: the header says 4 columns, and there "
            "are 3. Fix the header or the rows. In this reading, line 1 is taken for "
            "a header.",
        ),
        (
            "1 3\n*..\n...",
            {},
            "The rows are unlike their header: the header says 1 row, and there are "
            "2. Fix the header or the rows. In this reading, line 1 is taken for a "
            "header.",
        ),
        (
            "1 2\n*.\n1 2\n.*",
            {},
            "The file holds several boards. Put each in a file of its own.",
        ),
        (
            "*2\n11",
            {},
            "The number at row 1, column 2 does not match the * round it. If it is a "
            "position, add --mines N.",
        ),
        ("*.\n..", {"mines": 2}, "The file has 1 mine, not 2. Leave out --mines."),
    ],
)
def test_a_kata_layout_is_refused(text, options, message):
    assert refusal_of(text, options) == message


@pytest.mark.parametrize(
    ("text", "options", "board", "reading"),
    [
        (
            "  1?\n  1?",
            {"mines": 1},
            "001H/001H with 1",
            "Read as 4x2: a space is zero, '?' is hidden; the first column is taken "
            "for blank cells.",
        ),
        (
            " 1?\n 1?\n 1?",
            {"mines": 1},
            "01H/01H/01H with 1",
            "Read as 3x3: a space is zero, '?' is hidden; the first column is taken "
            "for blank cells.",
        ),
        ("?1\n?1\n", {"mines": 1}, "H1/H1 with 1", "Read as 2x2: '?' is hidden."),
        (
            "?1 \n?1 ",
            {"mines": 1},
            "H10/H10 with 1",
            "Read as 3x2: a space is zero, '?' is hidden; the last column is taken "
            "for blank cells.",
        ),
        ("??1\n221\n\n", {"mines": 2}, "HH1/221 with 2", "Read as 3x2: '?' is hidden."),
        (
            "?1 1?\n?1 1?",
            {"mines": 2},
            "H101H/H101H with 2",
            "Read as 5x2: a space is zero, '?' is hidden.",
        ),
        ("  ?1\n  ?1", {"mines": 1}, "H1/H1 with 1", "Read as 2x2: '?' is hidden."),
        (
            "0,1,\n0,1,",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: a space is hidden; the last column is taken for blank cells.",
        ),
        (
            "0,1,\n0,1,F",
            {"mines": 1},
            "01H/01F with 1",
            "Read as 3x2: a space is hidden, 'F' is a flag.",
        ),
        (
            "0,1,?,\n0,1,1,",
            {"mines": 1},
            "01H/011 with 1",
            "Read as 3x2: '?' is hidden; each empty field is taken for a gap.",
        ),
        (
            "0,1,x,\n0,1,x,",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: 'x' is hidden; each empty field is taken for a gap.",
        ),
        (
            "0,1,x,\n0,1,1,",
            {"named": "hidden=x", "mines": 1},
            "01H/011 with 1",
            "Read as 3x2: 'x' is hidden; each empty field is taken for a gap.",
        ),
        (
            ",,\n0,,\n1,1,",
            {"mines": 1},
            "HHH/0HH/11H with 1",
            "Read as 3x3: a space is hidden; line 1 is taken for a row of blank "
            "cells; the last column is taken for blank cells.",
        ),
        (
            "Stuck\n,,\n0,1,\n0,1,",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: a space is hidden; line 1 is taken for a title; line 2 is "
            "taken for a gap; the last column is taken for blank cells.",
        ),
        (
            "0,1,\n0,1,\n,,\n,,\nThanks",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: a space is hidden; line 5 is taken for a remark; lines 3 "
            "and 4 are taken for a gap; the last column is taken for blank cells.",
        ),
        (
            "Stuck\n,,\n1,1,1\n0,0,0",
            {"mines": 1},
            "HHH/111/000 with 1",
            "Read as 3x3: a space is hidden; line 1 is taken for a title; line 2 is "
            "taken for a row of blank cells.",
        ),
        (
            "Stuck\n\n  1?\n  1?",
            {"mines": 1},
            "001H/001H with 1",
            "Read as 4x2: a space is zero, '?' is hidden; line 1 is taken for a "
            "title; the first column is taken for blank cells.",
        ),
        (
            "Stuck\n\n?1 \n?1 ",
            {"mines": 1},
            "H10/H10 with 1",
            "Read as 3x2: a space is zero, '?' is hidden; line 1 is taken for a "
            "title; the last column is taken for blank cells.",
        ),
        (
            "Stuck\n   \n11 \n?1 ",
            {"mines": 1},
            "000/110/H10 with 1",
            "Read as 3x3: a space is zero, '?' is hidden; line 1 is taken for a "
            "title; line 2 is taken for a row of blank cells; the last column is "
            "taken for blank cells.",
        ),
        (
            "?1 \n11 \n\nThanks",
            {"mines": 1},
            "H10/110 with 1",
            "Read as 3x2: a space is zero, '?' is hidden; line 4 is taken for a "
            "remark; the last column is taken for blank cells.",
        ),
        (
            "Stuck\n\n0\t1\t\n0\t1\t",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: a space is hidden; line 1 is taken for a title; the last "
            "column is taken for blank cells.",
        ),
        (
            "3x3x1\n,,\n0,1,\n0,1,",
            {"mines": 1},
            "HHH/01H/01H with 1",
            "Read as 3x3: a space is hidden; line 1 is taken for a header; line 2 is "
            "taken for a row of blank cells; the last column is taken for blank "
            "cells.",
        ),
        (
            "01 \n01 ",
            {"named": "hidden=space", "mines": 1},
            "01H/01H with 1",
            "Read as 3x2: a space is hidden; the last column is taken for blank cells.",
        ),
        (
            " ?1 \n ?1 ",
            {"named": "zero=space", "mines": 1},
            "H10/H10 with 1",
            "Read as 3x2: a space is zero, '?' is hidden; the last column is taken "
            "for blank cells.",
        ),
    ],
)
def test_a_board_with_blanks_is_read(text, options, board, reading):
    assert as_read(text, options) == (board, reading)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "?1 1?\n?1",
            {"mines": 2},
            "The rows differ in length. Line 2 has 2 cells, and line 1 has 4. If "
            "spaces are cells, add --symbols zero=space or hidden=space.",
        ),
        (
            "0,1,\n0,1,,",
            {"mines": 1},
            "The rows differ in length. Line 2 has 4 cells, and line 1 has 3. Give "
            "each row as many fields.",
        ),
        (
            "0,1,\n0,1,\n,,",
            {"mines": 1},
            "Line 3 is empty, but a 0 would have opened hidden cells on that side. Is "
            "it a part of the board? If so, give the size and total in a first line "
            "such as 9x9x10. If not, delete it.",
        ),
        (
            ",,\n0,1,\n0,1,",
            {"mines": 1},
            "Line 1 is empty, but a 0 would have opened hidden cells on that side. Is "
            "it a part of the board? If so, give the size and total in a first line "
            "such as 9x9x10. If not, delete it.",
        ),
        (
            ",0,1,\n,0,1,",
            {"mines": 1},
            "The first column is empty, but a 0 would have opened hidden cells on "
            "that side. Is it a part of the board? If so, give the size and total in "
            "a first line such as 9x9x10. If not, delete it.",
        ),
        (
            ",1,0,\n,1,0,",
            {"mines": 1},
            "The last column is empty, but a 0 would have opened hidden cells on that "
            "side. Is it a part of the board? If so, give the size and total in a "
            "first line such as 9x9x10. If not, delete it.",
        ),
        (
            "Stuck\n,,\n1,1,\n1,,",
            {"mines": 1},
            "Line 2 is empty, and lies beside a line of words. Is it a row of the "
            "board? If so, give the size and total in a first line such as 9x9x10. If "
            "not, delete it. In this reading, line 1 is taken for a title.",
        ),
        (
            "Stuck\n \n*  \n  *",
            {},
            "Line 2 is empty, and lies beside a line of words. Is it a row of the "
            "board? If so, give the size and total in a first line such as 9x9x10. If "
            "not, delete it. In this reading, line 1 is taken for a title.",
        ),
        (
            "0 ?\n01?\n01?",
            {"mines": 1},
            "The rows differ in length. Line 1 has 2 cells, and line 2 has 3. If "
            "spaces are cells, add --symbols zero=space or hidden=space.",
        ),
        (
            "01?\n01\n01?",
            {"mines": 1},
            "Line 2 has 2 cells, but the board is 3 wide. Fix that row.",
        ),
        (
            "1,1,1\n1,,1\n,,\nThanks",
            {"mines": 1},
            "Line 3 is empty, and lies beside a line of words. Is it a row of the "
            "board? If so, give the size and total in a first line such as 9x9x10. If "
            "not, delete it. In this reading, line 4 is taken for a remark.",
        ),
        (
            "111\n1 1\n111",
            {"mines": 1},
            "This is all numbers, so its format is unclear. If spaces are hidden "
            "cells, add --symbols hidden=space. If 1 is a mine, add --symbols mine=1.",
        ),
    ],
)
def test_a_board_with_blanks_is_refused(text, options, message):
    assert refusal_of(text, options) == message


@pytest.mark.parametrize(
    ("text", "options", "board", "reading"),
    [
        (
            "2x2x0\n00\n00",
            {},
            "00/00 with 0",
            "Read as 2x2: every cell is open; line 1 is taken for a header.",
        ),
        ("??\n??", {"mines": 1}, "HH/HH with 1", "Read as 2x2: '?' is hidden."),
        (
            "01!?\n01?!",
            {"mines": 2},
            "01FH/01HF with 2",
            "Read as 4x2: '?' is hidden, '!' is a flag.",
        ),
        (
            "02F?\n02F?",
            {"mines": 2},
            "02FH/02FH with 2",
            "Read as 4x2: '?' is hidden, 'F' is a flag.",
        ),
        (
            "02!?",
            {"mines": 2},
            "02FH with 2",
            "Read as 4x1: '?' is hidden, '!' is a flag.",
        ),
        (
            "01a\n01b",
            {"mines": 1},
            "01F/01H with 1",
            "Read as 3x2: 'b' is hidden, 'a' is a flag.",
        ),
        (
            "01b\n01a\n01a",
            {"mines": 1},
            "01F/01H/01H with 1",
            "Read as 3x3: 'a' is hidden, 'b' is a flag.",
        ),
        ("01F\n011", {"mines": 1}, "01F/011 with 1", "Read as 3x2: 'F' is a flag."),
        ("1.\n11", {"mines": 1}, "1H/11 with 1", "Read as 2x2: '.' is hidden."),
        (
            ".1x\n.1x",
            {"named": "hidden=x,flag=!", "mines": 1},
            "01H/01H with 1",
            "Read as 3x2: '.' is zero, 'x' is hidden.",
        ),
    ],
)
def test_a_position_with_odd_symbols_is_read(text, options, board, reading):
    assert as_read(text, options) == (board, reading)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "11\n11",
            {"mines": 1},
            "This is all numbers, so its format is unclear. If spaces are hidden "
            "cells, add --symbols hidden=space. If 1 is a mine, add --symbols mine=1.",
        ),
        (
            "abc\nabc",
            {"mines": 1},
            "Found no board that can be read. Give rows of cells, a game ID or a "
            "link. In this reading, lines 1 and 2 are taken for a ruler of letters.",
        ),
        (
            "0 1 9\n0 1 ?",
            {"mines": 1},
            "Line 1, column 5 has the symbol '9', which is no number from 0 to 8, and "
            "whose meaning cannot be told.",
        ),
        (
            "> 01?\n> 019",
            {"mines": 1},
            "Line 2, column 5 has the symbol '9', which is no number from 0 to 8, and "
            "whose meaning cannot be told. In this reading, the '>' in the first "
            "column is taken for a prefix.",
        ),
        (
            "0,1,NaN\n0,1,?",
            {"mines": 1},
            "Line 1, column 5 has the symbol 'NaN', which is no number from 0 to 8, "
            "and whose meaning cannot be told.",
        ),
        (
            "0 1 ?\n0 1 bad\n0 1 ?",
            {"mines": 1},
            "Line 2, column 5 has the symbol 'bad', which is no number from 0 to 8, "
            "and whose meaning cannot be told.",
        ),
        (
            "011??\n0abc?\n011??",
            {"mines": 1},
            "Line 2, column 2 has the symbol 'a', which is no number from 0 to 8, and "
            "whose meaning cannot be told.",
        ),
        (
            "0ab~\n1ab+",
            {"mines": 1},
            "What each of these symbols means cannot be told: '+', 'a', 'b', '~'.",
        ),
        (
            "1?x#.\n1?x#.",
            {"mines": 1},
            "What each of these symbols means cannot be told: '#', '.', '?', 'x'.",
        ),
        (
            "1?x.\n1?x~",
            {"mines": 1},
            "Line 2, column 4 has the symbol '~', which is no number from 0 to 8, and "
            "whose meaning cannot be told.",
        ),
        (
            "01?!\n01?~",
            {"mines": 1},
            "Line 2, column 4 has the symbol '~', which is no number from 0 to 8, and "
            "whose meaning cannot be told.",
        ),
        (
            "01?F\n01?~",
            {"mines": 1},
            "Line 2, column 4 has the symbol '~', which is no number from 0 to 8, and "
            "whose meaning cannot be told.",
        ),
        (
            "9 0 1 ?\n10 0 1 ?",
            {"mines": 1},
            "The rows seem to be numbered, but the numbers do not count through every "
            "line.",
        ),
        (
            "?1\n?1\n?1",
            {},
            "The mine total is missing. Add --mines N, or a first line such as "
            "9x9x10. If it is a layout, name its mine, as in --symbols mine=X.",
        ),
        (
            "?1\n?1",
            {"to_play": True},
            "The mine total is missing. Add --mines N, or a first line such as "
            "9x9x10. If it is a layout, name its mine, as in --symbols mine=X.",
        ),
        (
            "1?.\n1F?",
            {"mines": 1},
            "None of '.', '?', 'F' passes as zero, so their meanings cannot be told.",
        ),
        (
            "1?~\n1F?",
            {"mines": 1},
            "Line 1, column 3 has the symbol '~', which is no number from 0 to 8, and "
            "whose meaning cannot be told.",
        ),
        (
            "1?~\n1F~\n1??",
            {"mines": 1},
            "None of '?', 'F', '~' passes as zero, so their meanings cannot be told.",
        ),
        (
            "01!?\n01?!",
            {"mines": 1},
            "If '!' is a flag, there are more flags than mines.",
        ),
        (
            "02!?\n02!?",
            {"mines": 2},
            "'!' only fills whole lines, so it may be no cell.",
        ),
        (
            "~1?\n~1?",
            {"mines": 1},
            "Either '?' or '~' could be zero. Say what each is, as in --symbols "
            "zero=.,hidden=x,flag=!",
        ),
        (
            "_1?\n_1?",
            {"mines": 1},
            "Either '?' or '_' could be zero. Say what each is, as in --symbols "
            "zero=.,hidden=x,flag=!",
        ),
        (
            "3x2x1\n01HH\n01HH",
            {},
            "The rows are unlike their header: the header says 3 columns, and there "
            "are 4. Fix the header or the rows. In this reading, line 1 is taken for "
            "a header.",
        ),
        (
            "2x3x1\n01H\n01H",
            {},
            "The rows are unlike their header: the header says 3 rows, and there are "
            "2. They agree if the two sides in the header change places. In this "
            "reading, line 1 is taken for a header.",
        ),
        (
            "1234\n01?\n01?",
            {"mines": 1},
            "The rows are unlike their ruler: the ruler says 4 columns, and there are "
            "3. Fix the ruler or the rows. In this reading, line 1 is taken for a "
            "ruler.",
        ),
        ("01?\n01?", {"mines": 7}, "A 3x2 board cannot take 7 mines. Use 0 to 5."),
        (
            "01x\n01?",
            {"named": "flag=none", "mines": 1},
            "Line 1, column 3 has the symbol 'x', which is no number from 0 to 8, and "
            "whose meaning cannot be told.",
        ),
        (
            "01x\n01x",
            {"named": "hidden=none", "mines": 2},
            "'x' only fills whole lines, so it may be no cell.",
        ),
        (
            "3x3x1\n01H\n01H",
            {},
            "Too few rows: the header says 3 rows, and there are 2. Fix the header or "
            "the rows. In this reading, line 1 is taken for a header.",
        ),
    ],
)
def test_a_position_with_odd_symbols_is_refused(text, options, message):
    assert refusal_of(text, options) == message


@pytest.mark.parametrize(
    ("text", "options", "board", "reading"),
    [
        (
            "    1 2 3\n1 |   1 .\n2 |   1 F\nMines left: 0",
            {},
            "01H/01F with 1",
            "Read as 3x2: a space is zero, '.' is hidden, 'F' is a flag; line 4 is "
            "taken for the mine counter; line 1 is taken for a ruler; the first "
            "column is taken for row numbers.",
        ),
        (
            "Hello\n    1 2 3\n1 |   1 X\n2 |   1 *\nMines left: 0\nBye",
            {},
            "01F/01H with 1",
            "Read as 3x2: a space is zero, '*' is hidden, 'X' is a flag; lines 1 and "
            "6 are taken for a remark; line 5 is taken for the mine counter; line 2 "
            "is taken for a ruler; the first column is taken for row numbers.",
        ),
        (
            "    1 2 3\n1 | . 1\n2 | F 1\nMines left: 0",
            {},
            "H10/F10 with 1",
            "Read as 3x2: a space is zero, '.' is hidden, 'F' is a flag; line 4 is "
            "taken for the mine counter; line 1 is taken for a ruler; the first "
            "column is taken for row numbers.",
        ),
        (
            "    1 2\n1 | F F\n2 | 1 .\nMines left: -1",
            {},
            "FF/1H with 1",
            "Read as 2x2: '.' is hidden, 'F' is a flag; line 4 is taken for the mine "
            "counter; line 1 is taken for a ruler; the first column is taken for row "
            "numbers.",
        ),
        (
            "    1 2\n1 | . 1\nMines left: 1",
            {},
            "H1 with 1",
            "Read as 2x1: '.' is hidden; line 3 is taken for the mine counter; line 1 "
            "is taken for a ruler; the first column is taken for row numbers.",
        ),
        (
            ">     1 2 3\n> 1 |   1 X\n> 2 |   1 *\n> Mines left: 0\n> Bye",
            {},
            "01F/01H with 1",
            "Read as 3x2: a space is zero, '*' is hidden, 'X' is a flag; line 5 is "
            "taken for a remark; line 4 is taken for the mine counter; the '>' in the "
            "first column is taken for a prefix; line 1 is taken for a ruler; the "
            "first column is taken for row numbers; the first column is taken for "
            "blank cells.",
        ),
    ],
)
def test_a_typed_board_is_read(text, options, board, reading):
    assert as_read(text, options) == (board, reading)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "    1 2\n1 |   1 .\n2 |   1 .\nMines left: 1",
            {},
            "The rows are unlike their ruler: the ruler says 2 columns, and there are "
            "3. Fix the ruler or the rows. In this reading, line 4 is taken for the "
            "mine counter; line 1 is taken for a ruler; the first column is taken for "
            "row numbers.",
        ),
        (
            "    1 2\n1 | 1 .\nMines left: 1\n    1 2\n1 | 1 .\nMines left: 1",
            {},
            "The file holds several boards. Put each in a file of its own.",
        ),
        (
            "Mines left: 1",
            {},
            "Found no board that can be read. Give rows of cells, a game ID or a "
            "link. In this reading, line 1 is taken for a title.",
        ),
        (
            "1 | 1 .\n2 | 1 .\nMines left: 1",
            {},
            "The mine total is missing. Add --mines N, or a first line such as "
            "9x9x10. If it is a layout, name its mine, as in --symbols mine=X. In "
            "this reading, line 3 is taken for a remark; the first column is taken "
            "for row numbers.",
        ),
    ],
)
def test_a_typed_board_is_refused(text, options, message):
    assert refusal_of(text, options) == message


@pytest.mark.parametrize(
    ("text", "options", "board", "reading"),
    [
        (
            "0.0 1.0 -1.0\n0.0 1.0 -1.0",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: '-1' is hidden.",
        ),
        (
            "0. 1. -1.\n0. 1. -1.",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: '-1' is hidden.",
        ),
        (
            "0 1.0 -1\n0 1.0 -1",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: '-1' is hidden.",
        ),
        ("1.1\n1.1", {"mines": 1}, "1H1/1H1 with 1", "Read as 3x2: '.' is hidden."),
        (
            "[[0,1,-1],\n [0,1,-1]]",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: '-1' is hidden; each list or string is taken for a row.",
        ),
        (
            'rows = ["01?",\n "01?"]',
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: '?' is hidden; what is outside the lists in line 1 is taken "
            "for other text; each list or string is taken for a row.",
        ),
        (
            "[0][1][?]\n[0][1][?]",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: '?' is hidden.",
        ),
        (
            "[[0,1,-1],[0,1,-1]]\nThanks",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: '-1' is hidden; what is outside the lists in line 2 is "
            "taken for other text; each list or string is taken for a row.",
        ),
        (
            "```\n01?\n01?\n```",
            {"mines": 1},
            "01H/01H with 1",
            "Read as 3x2: '?' is hidden; lines 1 and 4 are taken for a code fence.",
        ),
        (
            "Find :bomb:\n||:bomb:||||:one:||\n||:one:||||:one:||\nGood luck",
            {},
            "*./.. with 1",
            "Read as 2x2: ':bomb:' is a mine; line 1 is taken for a title; line 4 is "
            "taken for a remark; each '||' is taken for a spoiler mark.",
        ),
        (
            "Stuck\n  3x2x1\n  01H\n  01F\nend 123",
            {},
            "01H/01F with 1",
            "Read as 3x2: 'H' is hidden, 'F' is a flag; line 1 is taken for a title; "
            "line 2 is taken for a header; line 5 is taken for a remark.",
        ),
        (
            "1x2x1\n11211",
            {"mines": 2},
            "1H2H1/11211 with 2",
            "Read as 5x2: 'x' is hidden.",
        ),
        (
            "2x1x1\nMH",
            {},
            "*. with 1",
            "Read as 2x1: 'M' is a mine, 'H' is safe; line 1 is taken for a header.",
        ),
        (
            "Look:\n2x2:0,0,u1",
            {},
            "../.* with 1",
            "Read as 2x2: only the link or game ID is read, and no other text.",
        ),
    ],
)
def test_what_a_program_printed_is_read(text, options, board, reading):
    assert as_read(text, options) == (board, reading)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "0 1.5 -1\n0 1.0 -1",
            {"mines": 1},
            "Line 1, column 3 has the symbol '1.5', which is no number from 0 to 8, "
            "and whose meaning cannot be told.",
        ),
        (
            "2x1x1\nMH\n2x1x1\nHM",
            {},
            "The file holds several boards. Put each in a file of its own.",
        ),
    ],
)
def test_what_a_program_printed_is_refused(text, options, message):
    assert refusal_of(text, options) == message
