"""Numbers that count along an edge are a ruler, and the rest is split into cells."""

import pytest
from pages import lines_of, page_of, rows_of, text_of, told

from minesweeper import InputError
from sweeper.formats import rulers, tokens
from sweeper.formats.text import Line

FIRST = "the first column is taken for row numbers"
LAST = "the last column is taken for row numbers"
TOP = "line 1 is taken for a ruler"


@pytest.mark.parametrize(
    ("text", "left", "width", "said"),
    [
        ("123\n01?\n01?", "01?\n01?", 3, TOP),
        ("0 1 2\n0 1 ?", "0 1 ?", 3, TOP),
        ("01?\n01?\n123", "01?\n01?", 3, "line 3 is taken for a ruler"),
        ("123\n01?\n123", "01?", 3, "lines 1 and 3 are taken for a ruler"),
        ("1\t2\t\n?\t?", "?\t?", 2, TOP),
        ("  12\n1 1?\n2 1?", "1?\n1?", 2, f"{TOP}; {FIRST}"),
        ("    12\n1   1?\n2   1?", "1?\n1?", 2, f"{TOP}; {FIRST}"),
        ("    12\n1 001?\n2 001?", "001?\n001?", 2, f"{TOP}; {FIRST}"),
        (",1,2,\n1,?,?\n2,?,?", "?,?\n?,?", 2, f"{TOP}; {FIRST}"),
        (
            "  12\n----\n1 1?\n2 1?",
            "1?\n1?",
            2,
            f"{TOP}; line 2 is taken for a rule or a gap; {FIRST}",
        ),
        ("1 1?\n2 1?", "1?\n1?", 0, FIRST),
        ("2: 1?\n1: 1?\n0: 1?", "1?\n1?\n1?", 0, FIRST),
        ("1 1?\n2\n3 1?", "1?\n \n1?", 0, FIRST),
        ("?1 1\n?1 2\n?1 3", "?1\n?1\n?1", 0, LAST),
        ("?1  1\n?1 02\n?1   3", "?1\n?1\n?1", 0, LAST),
        ("?1 1\n?1 2\n?1    3", "?1\n?1\n?1   ", 0, LAST),
        ("|?|1|\n|?|2|\n|?|3|", "|?|\n|?|\n|?|", 0, LAST),
        ("?? 1|\n?? 2|\n?? 3|", "??\n??\n??", 0, LAST),
        ("1 ?1 1\n2 ?1 2", "?1\n?1", 0, f"{FIRST}; {LAST}"),
        ("12\n?1 1\n?1 2", "?1\n?1", 2, f"{TOP}; {LAST}"),
    ],
)
def test_rulers_are_taken_off(text, left, width, said):
    page = rulers.take_off(page_of(text))
    assert (text_of(page.lines), page.width, told(page)) == (left, width, said)


@pytest.mark.parametrize(
    "text",
    [
        "0 1\n1 0",
        "???\n123\n???",
        "1,2,\n?,?,?",
        "1\t2\t\n?\t\t?",
        "2 ??\n3 ??",
        "1 ??\n2 ??\n???",
        "1,?\n2,?\n,",
        "?,1\n?,2\n?,3\n?,4\n,",
        "? 1\n? 2",
        "? 2\n? 3\n? 4",
        "?|1|\n?|2|\n?|3|",
    ],
)
def test_numbers_that_may_be_clues_stay(text):
    assert rulers.take_off(page_of(text)) == page_of(text)


def test_no_clue_in_a_run_along_an_edge_is_as_high_as_five():
    page = rulers.take_off(page_of("1,?\n2,?\n3,?\n4,?\n5,?\n,"))
    assert text_of(page.lines) == "?\n?\n?\n?\n?"


def test_a_ruler_does_not_overrule_a_header():
    assert rulers.take_off(page_of("123\n01??", width=4)).width == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("123\n01?\n123\n01?", "The file holds several boards."),
        ("4 ??\n5 ??\n6 ??", "The first column counts from 4 to 6, as row numbers"),
    ],
)
def test_rulers_of_more_or_less_than_one_board_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        rulers.take_off(page_of(text))


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("1", 0),
        ("12", 2),
        ("012", 3),
        ("234", 0),
        ("1 2", 2),
        ("2 3 4", 0),
        ("2 1 0", 0),
        ("1 2 4", 0),
        ("1,,2", 0),
        ("1 2 ?", 0),
        ("0 1 2 3 4 5 6 7 8 9 10", 11),
        ("1 2 3 4 5 6 7 8 9 0 1", 11),
    ],
)
def test_a_ruler_counts_up_from_zero_or_one(text, columns):
    assert rulers.columns_counted(Line(1, text)) == columns


@pytest.mark.parametrize(
    ("text", "at", "expected"),
    [
        ("11 ?\n12", 1, True),
        ("12\n13 ?", 0, True),
        ("?\n?\n11 ?\n12\n?", 3, True),
        ("11 ?\n?\n12\n?\n13 ?", 2, False),
        ("12\n14 ?", 0, False),
        ("012\n13 ?", 0, False),
        ("1 2\n13 ?", 0, False),
    ],
)
def test_twelve_beside_eleven_or_thirteen_numbers_a_blank_row(text, at, expected):
    assert rulers.is_a_lone_label(at, lines_of(text)) == expected


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1?\n 1", ["1?", " 1"]),
        (" 1 ?\n   1\n ", ["1?", " 1", " "]),
        ("1  ?\n   1", ["1?", " 1"]),
        ("  \n ", ["  ", " "]),
        ("1?,\n11,", ["1?", "11"]),
        ('"1",,?\n\n1,1,', ["1 ?", "", "11 "]),
        ("1 -1\n1  1", [["1", "-1"], "11"]),
        ("1 12 ?\n1 1 ?", [["1", "12", "?"], "11?"]),
        ("1 bad ?\n1 1 ?", [["1", "bad", "?"], "11?"]),
        ("1 12 ?", ["1 12 ?"]),
        ("1 12\n1 1", ["1 12", "1 1"]),
        ("1 12 ?\n1 1 ? ?", ["1 12 ?", "1 1 ? ?"]),
        ("1 ?? 12\n1 1 ?", ["1 ?? 12", "1 1 ?"]),
    ],
)
def test_lines_are_split_into_cells(text, rows):
    assert tokens.split(lines_of(text), {}) == [list(row) for row in rows]


@pytest.mark.parametrize("field", ["aa", "HF", "a?", "123"])
def test_packed_cells_are_no_word(field):
    assert not tokens.may_be_one_cell(field)


@pytest.mark.parametrize(
    ("text", "width", "cure", "message"),
    [
        (
            "11\n1\n11",
            0,
            "",
            "Line 2 has 1 cell, but the board is 2 wide. Fix that row.",
        ),
        (
            "1\n11\n11",
            0,
            "",
            "Line 1 has 1 cell, but the board is 2 wide. "
            "Fix that line, or delete it if it is no row.",
        ),
        (
            "11\n1",
            2,
            "",
            "Line 2 has 1 cell, but the board is 2 wide. "
            "Fix that line, or delete it if it is no row.",
        ),
        (
            "11\n1",
            0,
            "",
            "The rows differ in length. Line 2 has 1 cell, and line 1 has 2. "
            "Make them equal, and delete any line that is no row.",
        ),
        (
            "11\n1\n11\n111",
            0,
            "",
            "The rows differ in length. Line 2 has 1 cell, and line 1 has 2. "
            "Make them equal, and delete any line that is no row.",
        ),
        (
            "1\n11\n11",
            0,
            "Cure.",
            "The rows differ in length. Line 1 has 1 cell, and line 2 has 2. Cure.",
        ),
    ],
)
def test_a_row_is_blamed_only_if_it_is_surely_wrong(text, width, cure, message):
    with pytest.raises(InputError) as refusal:
        tokens.check_lengths(rows_of(text), page_of(text, width=width), cure)
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("text", "size", "whole"),
    [
        ("", {}, " "),
        ("1*\n11\n", {}, "1*\n11\n  "),
        ("* \n**\n\n", {}, "* \n**"),
        ("* \n*\n", {}, "* \n* \n  "),
        ("*", {"width": 3}, "*  "),
        ("*  \n**", {"width": 2}, "* \n**"),
        ("* *\n**", {"width": 2}, "* *\n** "),
        ("*\n\n", {"height": 2}, "*\n "),
        ("*\n\n*\n", {"height": 2}, "*\n \n*\n "),
    ],
)
def test_blank_cells_that_an_editor_stripped_are_put_back(text, size, whole):
    assert tokens.padded(rows_of(text), page_of(text, **size)) == rows_of(whole)


def test_the_number_of_a_blank_row_is_no_ruler():
    assert rulers.column_rulers(lines_of("11 ?\n12\n13 ?")) == []


def test_a_row_far_too_long_is_refused_before_the_others_are_padded():
    text = "*" * 1000 + "\n*"
    with pytest.raises(InputError, match="255"):
        tokens.padded(rows_of(text), page_of(text))
