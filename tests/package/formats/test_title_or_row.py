"""Words, letters and numbers beside a board are taken off unless they may be a row."""

import pytest
from pages import lines_of, page_of, text_of, told

from minesweeper import InputError, Position
from sweeper.formats import headers, letters, notes, titles, tokens
from sweeper.formats.text import Line


@pytest.mark.parametrize(
    ("text", "left", "said"),
    [
        ("My board\n01?\n01?", "01?\n01?", "line 1 is taken for a title"),
        ("01?\n01?\nThanks", "01?\n01?", "line 3 is taken for a remark"),
        ("My board\n\nStuck\n01?", "01?", "lines 1 and 3 are taken for a title"),
        ("> Stuck\n>\n> Be glad\n> 01?", "> 01?", "lines 1 to 3 are taken for a title"),
        (
            "# Stuck\n#\n# Be glad\n\n# 01?",
            "\n# 01?",
            "lines 1 to 3 are taken for a title",
        ),
        ("A B C\n01?\n01?", "01?\n01?", "line 1 is taken for a ruler of letters"),
        ("Stuck", "", "line 1 is taken for a title"),
        ("01?\nStuck\n01?", None, ""),
        ("a??\n01?\n01?", None, ""),
        ("1? stuck here\n01?\n01?", None, ""),
        ("1??Fab\n01????\n01????", None, ""),
        ("1,bad,word\n0,1,?", None, ""),
        ("1,bad,word,here\n0,1,?", "0,1,?", "line 1 is taken for a title"),
        ("bad,1,word\n0,1,?", "0,1,?", "line 1 is taken for a title"),
        (
            "Be glad\n01?\nBe glad",
            "01?",
            "line 1 is taken for a title; line 3 is taken for a remark",
        ),
        ("ba?\nba?\n011", None, ""),
        ("True,False,False\nFalse,False,True", None, ""),
        ("0,1,n/a\n0,1,?", None, ""),
    ],
)
def test_lines_of_words_go_from_the_ends(text, left, said):
    page = titles.take_off(page_of(text), {})
    assert text_of(page.lines) == (text if left is None else left)
    assert told(page) == said


def test_named_letters_make_no_title():
    page = page_of("ba?\n011")
    assert titles.take_off(page, dict.fromkeys("ab", "H")) == page
    assert text_of(titles.take_off(page, {}).lines) == "011"


@pytest.mark.parametrize(
    ("text", "given", "rows"),
    [
        ("yes no no\nno yes no", {}, [1, 2]),
        ("yes no\nno yes", {}, []),
        ("no no 1\nmy board\na b", {}, [1]),
        ("no no yes", {}, []),
        ("no no yes", {"yes": "*"}, [1]),
    ],
)
def test_words_are_cells_if_they_repeat(text, given, rows):
    found = titles.rows_of_words(set(lines_of(text)), given)
    assert sorted(line.number for line in found) == rows


@pytest.mark.parametrize(
    ("text", "width", "expected"),
    [
        ("ab1?", 4, True),
        ("ab1?", 9, False),
        ("ab??", 4, False),
        ("abc1", 4, True),
        ("abcd1", 5, False),
        ("1? stuck", 9, True),
        ("?? stuck", 9, False),
        ("11 stuck", 9, False),
        ("??? stuck", 3, True),
        ("??? stuck", 4, True),
        ("??? stuck", 5, False),
        ("?? stuck", 2, False),
    ],
)
def test_a_line_may_be_a_row_with_a_comment(text, width, expected):
    assert titles.holds_a_row(Line(1, text), {"?"}, {width}) == expected


@pytest.mark.parametrize(
    ("text", "widths", "expected"),
    [
        ("1??Fab", {3}, False),
        ("1??Fab", {4}, True),
        ("1??Fab", {6}, True),
        ("1??Fab", {7}, False),
        ("1??Fab", {5, 9}, True),
        ("1111ab", {5}, False),
        ("1??ab", {4}, False),
        ("1????ab", {6}, True),
    ],
)
def test_a_row_with_a_slip_is_two_thirds_cells(text, widths, expected):
    assert titles.is_mostly_cells(Line(1, text), {"?"}, widths) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,bad", False),
        ("? ? bad", True),
        ("? bad word", False),
        ("1 bad word", False),
        ("1,bad,word", True),
        (',"1",bad,word', True),
        ("bad,1,word", False),
        ("Stuck,,,", False),
        ("bad word ? ?", False),
        ("bad word ? ? 1", True),
    ],
)
def test_a_row_with_a_bad_field_has_more_cells_than_a_title(text, expected):
    assert titles.has_a_bad_field(Line(1, text), {"?"}) == expected


@pytest.mark.parametrize(
    ("text", "shape"), [("a b c", ("", 3)), ("a b;;c", (";", 3)), ("a,b", (",", 2))]
)
def test_the_shape_of_a_line(text, shape):
    assert titles.shape_of(Line(1, text)) == shape


@pytest.mark.parametrize(
    ("text", "is_lettered", "is_the_alphabet"),
    [
        ("A", False, False),
        ("AB", True, True),
        ("> a b c", True, True),
        ("BCD", True, False),
        ("A C", True, False),
        ("ABD", False, False),
    ],
)
def test_letters_that_make_no_word(text, is_lettered, is_the_alphabet):
    assert letters.is_lettered(Line(1, text)) == is_lettered
    assert letters.is_the_alphabet(Line(1, text)) == is_the_alphabet


@pytest.mark.parametrize(
    ("text", "given", "left"),
    [
        ("AB\n1?\nAB", {}, "1?"),
        ("1?\nAB\n1?", {}, "1?\nAB\n1?"),
        ("AB\nBA", {}, "AB\nBA"),
        ("AB\n11", {"A": "H", "B": "H"}, "AB\n11"),
    ],
)
def test_the_alphabet_goes_from_the_ends_unless_it_is_cells(text, given, left):
    assert text_of(letters.take_off(page_of(text), given).lines) == left


@pytest.mark.parametrize(
    ("text", "mines", "doubt"),
    [
        ("ABC\n111\nHHH", 1, "Line 1 could be a ruler"),
        ("HHH\n111\nABC", 1, "Line 3 could be a ruler"),
        ("ABC\n111", 1, "Line 1 could be a ruler"),
        ("ABC\n\n111\n\nHHH", 1, "Line 1 could be a ruler"),
        ("#ABC\n111\nHHH", 1, "Line 1 could be a ruler"),
        ("ABC\n1F1\n111", 1, "Line 1 could be a ruler"),
        ("A1B\nHHH\nHHH", 1, "Line 1 is as wide as a row"),
        ("ABC\n0HH\nHHH", 1, "Line 1 could be a ruler"),
        ("ABC\n011\n000", 1, "Line 1 could be a ruler"),
        ("ABC\n01H\n01H", 1, None),
        ("ABC\n\n111\nHHH", 1, None),
        ("ABC\nHHH\n111", 1, None),
        ("111\nHHH\nABC", 1, None),
        ("ABCD\n111\nHHH", 1, None),
        ("ABC\n888\nHHH", 1, None),
    ],
)
def test_letters_beside_numbers_may_be_hidden_cells(text, mines, doubt):
    page = page_of(text)
    page = page.without(
        {line for line in page.lines if "A" in line.text}, notes.LETTERS
    )
    page = page.keeping([line for line in page.lines if line.text], notes.GAP)
    position = Position(tuple(line.text for line in page.lines), mines)
    letters.check(page._replace(height=len(position.rows)), position)
    letters.check(page.noting(notes.ROW_NUMBERS), position)
    if doubt:
        with pytest.raises(letters.Doubt, match=doubt):
            letters.check(page, position)
    else:
        assert letters.check(page, position) is None


@pytest.mark.parametrize(
    ("text", "width", "height", "total", "is_width_first"),
    [
        ("2 4\n001?\n001?", 4, 2, None, False),
        ("4 2\n001?\n001?", 4, 2, None, True),
        ("4x2\n001?\n001?", 4, 2, None, False),
        ("2 4 7\n001?\n001?", 4, 2, 7, False),
        ("7 2 4\n001?\n001?", 4, 2, 7, False),
        ("2\n4\n\n7\n001?\n001?", 4, 2, 7, False),
        ("3\n01?\n01?\n01?", 3, 3, None, False),
        ("2,4\n0,0,1,?\n0,0,1,?", 4, 2, None, False),
        ("2,4\n0,0,1,\n0,0,1,", 4, 2, None, False),
        ("3 4\n001?\n01?\n001?", 4, 3, None, False),
        ("3 5 1\n*1\n11\n", 5, 3, 1, False),
        ("2 5 1\n*1\n1\n", 5, 2, 1, False),
        ("2 4\n1 2 3 4\n0 0 1 ?\n0 0 1 ?", 4, 2, None, False),
    ],
)
def test_a_header_gives_the_size(text, width, height, total, is_width_first):
    page = headers.take_off(page_of(text), {})
    assert (page.width, page.height, page.total) == (width, height, total)
    assert page.is_width_first == is_width_first


def test_a_lone_number_may_be_the_total():
    page = headers.take_off(page_of("7\n001?\n001?", total=7), {})
    assert (page.width, page.height, page.total) == (0, 0, 7)
    assert told(page) == "line 1 is taken for a header"


@pytest.mark.parametrize(
    "text",
    [
        "2 4",
        "2 2\n? ?\n? ?",
        "2,2\n?,?\n?,?",
        "1 2\n? ?",
        "3 4\n001?\n001?",
        "2 5\n001?\n001?",
        "2 5\n01?\n1?",
        "2 7 1\n1?\n1?",
        "4 7 1\n*1\n11\n",
        "2 7 1\n*1\n11\n1",
        "2 4\n1 2 3\n001?\n001?",
        "2 2\n 1?\n1?",
    ],
)
def test_numbers_that_may_be_a_row_or_do_not_fit_are_no_header(text):
    assert headers.take_off(page_of(text), {}) is None


@pytest.mark.parametrize(
    ("text", "count"),
    [("4\n3\n2\n1", 3), ("4 3\n2 2", 1), ("1 2 3", 1), ("1234", 0), ("?\n4 3", 0)],
)
def test_a_header_has_at_most_three_numbers(text, count):
    assert len(headers.leading_numbers(lines_of(text))) == count


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("22", True),
        ("32", False),
        ("23", False),
        ("232", True),
        ("242", False),
        ("2232", True),
        ("2242", False),
        ("3?", True),
        ("4?", False),
        ("?5?", True),
        ("?6?", False),
    ],
)
def test_a_clue_in_the_top_row_has_only_so_many_neighbours(cells, expected):
    assert headers.could_be_clues(list(cells)) == expected


def test_numbers_that_are_no_row_and_no_size_are_refused():
    with pytest.raises(InputError) as refusal:
        headers.check_first_lines(page_of("7 5\n001?\n001?"), {})
    assert str(refusal.value) == (
        "The numbers in line 1 are neither a whole row nor the size of the board, "
        "which below them has 2 rows of 4 cells. Fix those numbers, or delete them."
    )


@pytest.mark.parametrize(
    "text",
    [
        "7 5\n001?",
        "7 5\n001?\n01?",
        "7 5\n1?\n1?",
        "7,5\n1,?\n1,?",
        "7 5\n1 2 3 4\n0 0 1 ?\n0 0 1 ?",
    ],
)
def test_leading_numbers_are_not_blamed_if_the_fault_may_lie_elsewhere(text):
    assert headers.check_first_lines(page_of(text), {}) is None


def body_of(text):
    page = page_of(text)
    return headers.Body(page, tokens.split(page.lines, {}))


@pytest.mark.parametrize(
    ("line", "rows", "expected"),
    [
        ("2 2", "1??\n1??", True),
        ("2x2", "1??\n1??", False),
        ("2x2", "1xx\n1xx", True),
        ("2 2 2", "1?\n1?", False),
        ("2 2 2", "1?\n?", True),
        ("2 2 2", "01?\n01?\n0?", True),
        ("2 2", "01?\n01?", False),
        ("2,2", "1,?,?\n1,?,?", False),
        ("10", "1??\n1??", False),
        ("10", "1?\n1?", True),
        ("22,2", "1,?,?\n1,?,?", False),
        ("2,2,", "1,?,?\n1,?,?", True),
    ],
)
def test_numbers_that_could_be_the_top_row(line, rows, expected):
    assert headers.could_be_a_row(Line(1, line), body_of(rows)) == expected


@pytest.mark.parametrize(
    ("rows", "sizes"),
    [
        ("1?\n1?", {(2, 2)}),
        ("01?\n\n01?", {(3, 2)}),
        ("1?\n\n1?", {(2, 2), (2, 3)}),
        (" 1?\n\n 1?", {(2, 2), (3, 2), (3, 3)}),
        ("1?\n1?\n1??", {(2, 3), (3, 3)}),
        ("0,1,\n0,1,", {(2, 2), (3, 2)}),
    ],
)
def test_the_sizes_that_rows_can_have(rows, sizes):
    assert set(body_of(rows).sizes()) == sizes


@pytest.mark.parametrize(
    ("width", "height", "expected"),
    [(2, 2, True), (5, 3, True), (1, 2, False), (2, 1, False), (2, 4, False)],
)
def test_padding_loses_no_cell_and_adds_no_line(width, height, expected):
    assert body_of("1? \n11\n").can_be_padded_to(width, height) == expected
