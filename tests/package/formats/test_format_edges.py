"""Both sides of the edges that blanks, stray symbols and the smaller formats have."""

from collections import Counter
from itertools import chain

import pytest
from pages import lines_of, page_of, rows_of, text_of, told

from minesweeper import InputError, Level
from sweeper.formats import (
    blanks,
    empty_lines,
    kata,
    layouts,
    mbf,
    meanings,
    mine,
    notes,
    reader,
    replays,
    sense,
    spellings,
    surroundings,
    symbols,
    tokens,
    typed_board,
    zeros,
)
from sweeper.formats.text import MAX_LINES, MOST_ROWS, decode


def between_words(text, **known):
    """The padded rows and the page, once the lines that say "Words" are taken off."""
    page = page_of(text, **known)
    page = page.without({one for one in page.lines if one.text == "Words"}, notes.TITLE)
    return tokens.padded(tokens.split(page.lines, {}), page), page


@pytest.mark.parametrize(
    ("text", "total", "kept"),
    [
        ("Words\n\n?1 \n11 ", 1, [3, 4]),
        ("Words\n\n   \n?1 \n11 ", 1, [3, 4, 5]),
        ("Words\n   \n\n?1 \n11 ", 1, [2, 3, 4, 5]),
        ("\n?1 \n11 \nWords", 1, [1, 2, 3]),
        ("Words\n\n1\t?\n1\t1", None, [3, 4]),
        ("Words\n\n1\t?\n1\t1", 1, [3, 4]),
        ("Words\n\n1\t1\n0\t0", 1, [2, 3, 4]),
        ("Words\n\n1\t1\n0\t0", 3, [3, 4]),
        ("Words\n\n\n1\t1\n0\t0", 1, [4, 5]),
        ("0\t0\n1\t1\n\nWords", 1, [1, 2, 3]),
        ("1\t?\n1\t1\n\nWords", 1, [1, 2]),
        ("Words\n\n1\t1\n1\t?", 1, [3, 4]),
    ],
)
def test_an_empty_line_beside_words_is_a_gap_unless_it_is_needed(text, total, kept):
    rows, page = empty_lines.without_those_at_titles(*between_words(text, total=total))
    assert [line.number for line in page.lines] == kept
    assert len(rows) == len(kept)


@pytest.mark.parametrize(
    "text", ["Words\n\n 1?\n 1?", "Words\n\n?1 \n11", "Words\n \n?1 \n11 "]
)
def test_an_empty_line_beside_words_is_in_doubt_if_blanks_may_be_stripped(text):
    with pytest.raises(InputError, match="Line 2 is empty, and lies beside a line"):
        empty_lines.without_those_at_titles(*between_words(text))


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Words\n,\n,\n0,1\n1,1", [4, 5]),
        ("1,1\n0,1\n,\n,\nWords", [1, 2]),
        ("Words\n,\n1,1\n0,0", [2, 3, 4]),
        ("0,0\n1,1\n,\nWords", [1, 2, 3]),
    ],
)
def test_an_empty_line_between_words_and_a_zero_is_a_gap(text, kept):
    _, page = empty_lines.without_those_at_zeros(*between_words(text))
    assert [line.number for line in page.lines] == kept


@pytest.mark.parametrize(
    ("text", "mines", "rows", "blank"),
    [
        (" 1?\n 1?", 1, " 1?\n 1?", {" ": "0"}),
        (" 3?\n 1?", 1, "3?\n1?", {}),
        (" 01?\n 01?", 1, "01?\n01?", {}),
        ("\n11\n1?", 1, "11\n1?", {}),
        (" ?1\n ?1", 1, "?1\n?1", {}),
        ("1,\n1,", 1, "1 \n1 ", {" ": "H"}),
        ("0,1,\n\n0,1,", 1, "01 \n01 ", {" ": "H"}),
    ],
)
def test_a_margin_is_zeros_only_on_evidence(text, mines, rows, blank):
    page = page_of(text)
    grid, known = blanks.settle(tokens.split(page.lines, {}), page, mines, {})
    assert (grid.rows, known) == (rows_of(rows), blank)


@pytest.mark.parametrize(
    ("text", "suspects", "start"),
    [
        ("1ab\n111", "ab", "Line 1, column 2 has the symbol 'a'"),
        ("1aa\n11b", "ab", "Line 2, column 3 has the symbol 'b'"),
        (
            "1aa\n1bb",
            "ab",
            "What each of these symbols means cannot be told: 'a', 'b'.",
        ),
        (
            "1a1\n11b",
            "ab",
            "What each of these symbols means cannot be told: 'a', 'b'.",
        ),
        ("aab\n111", "ab", "Line 1, column 1 has the symbol 'a'"),
        ("1a1\n11a", "a", "Line 1, column 2 has the symbol 'a'"),
        ("1?1\n11a", "?a", "Line 2, column 3 has the symbol 'a'"),
    ],
)
def test_a_place_is_blamed_only_if_it_is_the_odd_one_out(text, suspects, start):
    error = sense.stray(set(suspects), rows_of(text), page_of(text))
    assert str(error).startswith(start)


def check_tokens(text, given, **known):
    page = page_of(text, **known)
    rows = tokens.split(page.lines, given)
    return sense.check_tokens(rows, page, Counter(chain(*rows)), given)


@pytest.mark.parametrize(
    ("text", "given", "known"),
    [
        ("1 1 bad\n1 1 bad", {}, {}),
        ("1 1 NaN\n1 1 1", {}, {}),
        ("1ab\n111", {}, {}),
        ("1abc\n1abc", {}, {}),
        ("1abc\n1c11", {}, {}),
        ("x.\nx.", {"x": "H"}, {}),
        ("x.\nx.", {}, {"height": 2}),
        ("11\n11", {"x": "H"}, {}),
        ("1,\n1,", {}, {}),
    ],
)
def test_these_tokens_may_be_a_position(text, given, known):
    assert check_tokens(text, given, **known) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 1 bad\n1 1 1", "column 5 has the symbol 'bad'"),
        ("1abc\n1111", "column 2 has the symbol 'a'"),
        ("x.#\nx.#", "What each of these symbols means"),
        ("x.\nx.", "This has no number"),
        ("8 1 ?\n9 1 ?", "The rows seem to be numbered"),
        ("1 1 ?\n9 1 ?", "column 1 has the symbol '9'"),
        ("1 1\n111", "This is all numbers"),
    ],
)
def test_these_tokens_are_no_position(text, cause):
    with pytest.raises(InputError, match=cause):
        check_tokens(text, {})


def test_messages_stay_short():
    assert sense.names_of(set("abcdefghi")) == "'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'"
    assert symbols.symbol_name("x" * 21) == repr("x" * 20)
    assert "split as ['1']. Give" in str(sense.refusal("", [[], [], ["1"], ["2"]]))
    sixty = ["1"] * 12
    assert f"split as {sixty}. Give" in str(sense.refusal("", [sixty]))
    assert "[...]. Give" in str(sense.refusal("", [["10", *sixty[1:]]]))


@pytest.mark.parametrize(
    ("text", "total", "given", "to_play", "layout"),
    [
        ("HM\nHH", None, {}, True, {(0, 1)}),
        ("HM\nHH", 1, {}, True, None),
        ("HM\nHH", None, {}, False, None),
        ("\U0001f4a31\n11", 2, {}, False, None),
        ("M1\n11", 1, {}, False, None),
        ("M1.\n11.", None, {}, False, None),
        ("X1\n11", 1, {"X": "H"}, True, None),
        ("XXX\n232", None, {}, True, {(0, 0), (0, 1), (0, 2)}),
        ("a1\n11", None, {"a": "*"}, False, {(0, 0)}),
    ],
)
def test_when_rows_are_a_layout(text, total, given, to_play, layout):
    board = layouts.read(page_of(text, total=total), given, to_play)
    assert (board and board.layout) == layout


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n1 | 1 .",
        "1 2\nMines left: 1",
        "1 | 1 .\nMines left: 1",
        "\n1 |\nMines left: 1",
        "1 3\n1 | 1 .\nMines left: 1",
        "1 2\n0 | 1 .\nMines left: 1",
        "1 2\n9 | 1 .\nMines left: 1",
        "1 2\n2 | 1 .\n2 | 1 .\nMines left: 1",
        "1 2\n1 | 1 x\n2 | 1 .\nMines left: 1",
        "1 2\n1 | 1\n2 | 1 . .\nMines left: 1",
        "1 2\n1 | 1 .\nMines left: 1\nMines left: 1",
    ],
)
def test_a_typed_board_that_was_edited_is_left_to_the_general_reader(text):
    assert typed_board.read(lines_of(text)) is None


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("2 3\n*..", (3, 2)),
        ("2 3\n*...", (3, 2)),
        ("2 3\n?1?", (3, 2)),
        ("2 3\n?1??", None),
        ("2 2\n? ?", None),
        ("2 2\n* .", (2, 2)),
        ("2 3\n? ?", None),
        ("2 2\n??", (2, 2)),
        ("2,3\n1,1,1", None),
        ("2,3\n1,?,1", (3, 2)),
        ("2 3", None),
    ],
)
def test_a_kata_header_needs_two_signs(text, size):
    page = kata.under_header(page_of(text))
    assert (page and (page.width, page.height)) == size


@pytest.mark.parametrize(
    ("letters", "has_zero", "has_header", "expected"),
    [
        ("?", False, False, True),
        ("I", False, False, False),
        ("I", False, True, True),
        ("Hx", True, True, False),
        ("HFO", False, False, False),
        ("HFO", True, False, True),
        ("HFMO", False, False, True),
    ],
)
def test_the_letters_of_a_mine_file(letters, has_zero, has_header, expected):
    page = page_of("", has_mine_header=has_header)
    assert mine.has_its_letters(set(letters), has_zero, page) == expected


@pytest.mark.parametrize(
    "data",
    [
        [2, 2, 0],
        [0, 2, 0, 0],
        [2, 0, 0, 0],
        [2, 2, 0, 1, 2, 0],
        [2, 2, 0, 1, 0, 2],
        [2, 2, 0, 2, 1, 1, 1, 1],
        [2, 2, 0, 0, 1, 1],
    ],
)
def test_bytes_that_are_no_whole_mbf(data):
    assert mbf.read(bytes(data)) is None


def test_the_smallest_mbf():
    assert mbf.read(bytes([1, 1, 0, 0])).level == Level(1, 1, 0)


@pytest.mark.parametrize("data", [b"Minesweeper Arbiter", b"\x00"])
def test_one_mark_of_two_makes_no_replay(data):
    assert not replays.is_in(data)


def test_a_link_may_have_three_digits_for_each_side():
    board = reader.read(b"b=100002&m=g" + b"0" * 39)
    assert board.level == Level(100, 2, 1)
    with pytest.raises(InputError, match="no size of board"):
        reader.read(b"b=1000002&m=g")


@pytest.mark.parametrize(
    "text",
    ["1.0\n1.0", "1. 1\n1. 1", "1.0 ..\n1.0 ..", "1  1\n1  1"],
)
def test_dots_that_may_be_cells_are_no_decimal_points(text):
    assert text_of(spellings.without_decimals(page_of(text)).lines) == text


def test_words_between_spoilers_are_not_taken_off():
    page = spellings.without_spoilers(page_of("||:one:|| my\nbad\n||:two:|| row"))
    assert text_of(page.lines) == "1 my\nbad\n2 row"
    assert told(page) == "each '||' is taken for a spoiler mark"


@pytest.mark.parametrize(
    ("cells", "mines", "found"),
    [
        ("!!x", 2, {"!": "F", "x": "H"}),
        ("!!x", 1, {"!": "H", "x": "F"}),
        ("FFx", 1, {"F": "F", "x": "H"}),
        (["NaN", "?"], 1, {"?": "H"}),
        ([":flag:", "?"], 1, {":flag:": "F", "?": "H"}),
        (["-2", "-1"], 1, {"-2": "F", "-1": "H"}),
    ],
)
def test_which_of_two_symbols_is_the_flag(cells, mines, found):
    assert meanings.hidden_and_flag(set(cells), {}, Counter(cells), mines) == found


@pytest.mark.parametrize(
    ("text", "given", "expected"),
    [
        ("1?\n1?", {}, True),
        ("0?\n1?", {}, False),
        ("0?\n1?", {"0": "H"}, True),
        ("1?\n1?", {".": "0"}, False),
    ],
)
def test_if_a_zero_is_known_nothing_else_is_one(text, given, expected):
    assert zeros.is_open_question(rows_of(text), given) == expected


@pytest.mark.parametrize(
    ("text", "expected"), [(".1?", True), (".\n1\n?", True), ("1.?", False)]
)
def test_a_zero_touches_only_clues_in_a_single_line_too(text, expected):
    assert zeros.touches_only_clues(".", rows_of(text)) == expected


@pytest.mark.parametrize(
    ("text", "is_exact"),
    [
        ("3x2x1\n01H\n01H", True),
        ("3x2x1\n01?\n01x", False),
        ("Stuck\n3x2x1\n01H\n01H", False),
    ],
)
def test_only_a_bare_mine_file_leaves_nothing_to_evidence(text, is_exact):
    assert reader.read(text.encode()).is_exact == is_exact


def test_a_counter_gives_no_total_under_symbols_that_are_not_ours():
    text = "    1 2 3\n1 | 0 1 #\n2 | 0 1 #\nMines left: 2"
    assert reader.read(text.encode(), mines=1).position == (("01H", "01H"), 1)


@pytest.mark.parametrize(
    ("text", "mines", "rows"),
    [("*1\n11", 1, ("HH", "HH")), ("*1\n11\n11", 1, ("H1", "11", "11"))],
)
def test_stars_with_a_total_are_a_layout_if_the_clues_agree(text, mines, rows):
    assert reader.read(text.encode(), mines).position.rows == rows


def test_uneven_rows_are_no_layout_and_a_single_row_may_be_one():
    assert not kata.is_layout_of(rows_of("*1\n1"), 1)
    assert kata.is_layout_of(rows_of("*1"), 1)
    assert reader.read(b"*..").level == Level(3, 1, 1)


def test_dots_alone_are_a_layout_without_mines():
    assert reader.read(b"..\n..", to_play=True).layout == set()


def test_lines_past_the_longest_board_are_a_remark_only_under_a_header():
    longest = "\n".join(["1?"] * MOST_ROWS)
    assert surroundings.within_limit(page_of(longest)) == page_of(longest)
    for known in {}, {"height": 2}:
        with pytest.raises(InputError, match="255"):
            surroundings.within_limit(page_of(longest + "\n1?", **known))
    page = surroundings.within_limit(page_of(longest + "\n1?", has_mine_header=True))
    assert told(page) == f"line {MOST_ROWS + 1} is taken for a remark"
    page = surroundings.within_limit(page_of("1?\n1?" + "\n" * MOST_ROWS, height=2))
    assert len(page.lines) == MOST_ROWS


def test_a_file_may_have_fifty_thousand_lines():
    assert len(decode(b"\n" * MAX_LINES)) == 50_000
    with pytest.raises(InputError, match="over the limit of 50,000 lines"):
        decode(b"\n" * (MAX_LINES + 1))


@pytest.mark.parametrize(
    ("numbers", "names"),
    [
        ({1}, "line 1"),
        ({1, 2}, "lines 1 and 2"),
        ({1, 2, 3}, "lines 1 to 3"),
        ({1, 4, 5, 6, 7, 9}, "lines 1, 4 to 7 and 9"),
    ],
)
def test_lines_are_named_in_runs(numbers, names):
    assert notes.line_names(numbers) == names


@pytest.mark.parametrize(
    ("symbol", "expected"), [("a", False), ("ab", True), ("-2", False)]
)
def test_a_word_has_a_letter_and_more(symbol, expected):
    assert meanings.is_a_word(symbol) == expected
