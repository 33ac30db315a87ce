"""A mark is taken for a prefix, a frame or a rule only where it cannot be a cell."""

import pytest
from pages import lines_of, page_of, text_of, told

from sweeper.formats import frames, layers


@pytest.mark.parametrize(
    ("text", "mark", "left"),
    [
        ("> 1?\n> 1?", ">", "1?\n1?"),
        ("> 1?\n\n> 1?", ">", "1?\n\n1?"),
        ("%1?\n%1?", "%", "1?\n1?"),
        ("> >\n> 1?\n> 1?", ">", ">\n1?\n1?"),
        ("%..\n%..", "%", "..\n.."),
        ("#1?\n#0?", "#", "1?\n0?"),
        ("# 1 ?\n# 0 ?", "#", "1 ?\n0 ?"),
        ("// 1?\n// 1?", "//", "1?\n1?"),
        ("#01?\n#12?", "#", "01?\n12?"),
        ("# 01?\n# 12?", "#", "01?\n12?"),
        ("# 0 1 ?\n# 1 2 ?", "#", "0 1 ?\n1 2 ?"),
    ],
)
def test_a_prefix_is_taken_off(text, mark, left):
    page = frames.without_edge(page_of(text), {})
    assert text_of(page.lines) == left
    assert told(page) == f"the {mark!r} in the first column is taken for a prefix"


@pytest.mark.parametrize(
    ("text", "mark", "left"),
    [
        ("#01?#\n#12?#", "#", "01?\n12?"),
        ("#####\n#01?#\n#12?#", "#", "###\n01?\n12?"),
        ("||1|?||\n||1|?||", "|", "|1|?|\n|1|?|"),
    ],
)
def test_a_frame_is_taken_off(text, mark, left):
    page = frames.without_edge(page_of(text), {})
    assert text_of(page.lines) == left
    assert told(page) == f"the {mark!r} at both ends of each line is taken for a frame"


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("01?\n01?", {}),
        ("#01?\n01?", {}),
        ("#01?\n-01?", {}),
        ("#01?\n#01?", {"#": "H"}),
        ("###\n###", {}),
        ("#01#\n#011", {}),
        ("#10\n#10", {}),
        ("#..\n#..", {}),
        ("# 1 0\n# 1 0", {}),
        ("#,1,0\n\n#,F,1", {}),
    ],
)
def test_a_first_column_that_may_be_cells_stays(text, given):
    page = page_of(text)
    assert frames.without_edge(page, given) == page


@pytest.mark.parametrize(
    ("text", "total", "flags"),
    [
        ("x1\nx1", None, ""),
        ("x1\nx1", 2, "x"),
        ("x1\nx1", 1, ""),
        ("?1\n?1", 2, ""),
        ("x1.\nx1.", 2, "x"),
        ("x 1 .\n\nx 1 .", 2, "x"),
        ("x.1\nx.1", 2, ""),
        ("x1.\nx10", 2, ""),
        ("x1.\nx1", 2, ""),
        ("x1.\ny1.", 2, ""),
        ("x1y\n11y", 1, "x"),
        ("y1x\ny11", 1, "x"),
    ],
)
def test_a_symbol_may_be_a_flag_if_it_is_few_and_nothing_else_is_covered(
    text, total, flags
):
    page = page_of(text, total=total)
    assert frames.wall_of(page.lines, page) == set("12345678F!*" + flags)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("..\n..", True),
        (". .\n. .", True),
        ("**\n**", True),
        ("* *\n***", False),
        ("11\n11", False),
        (".x\n..", False),
    ],
)
def test_rows_of_one_symbol_need_another(text, expected):
    assert frames.is_one_symbol(lines_of(text)) == expected


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("|1?|\n|1?|", "1?\n1?"),
        ("|1?\n|1?", "1?\n1?"),
        ("1?|\n1?|", "1?\n1?"),
        ("|1?|\n1?", "|1?|\n1?"),
        ("| 1?\n| 1?", "1?\n1?"),
        ("| 1?\n|11?", " 1?\n11?"),
        (" 1?|\n 1?|", " 1?\n 1?"),
        ("| 1? |\n| 1? |", "1?\n1?"),
        ("| 1? |\n| 11?|", " 1? \n 11?"),
        ("|----|\n| 1? |\n| 1? |", "--\n1?\n1?"),
        ("| 1* |\n| 11 |", " 1* \n 11 "),
        ("| 1 ? |\n| 1 ? |", "1 ?\n1 ?"),
        ("|  1 ? |\n|  1 ? |", "  1 ? \n  1 ? "),
        ("|1|?|\n\n|1|?|", "1|?\n1|?"),
        ("|1|?\n|1|?", "|1|?\n|1|?"),
        ("?|1|\n?|1|", "?|1|\n?|1|"),
    ],
)
def test_outer_bars_go_with_their_padding_but_not_with_blank_cells(text, left):
    assert text_of(frames.without_bars(lines_of(text))) == left


@pytest.mark.parametrize(
    ("text", "given", "left"),
    [
        ("---\n01?\n01?\n---", {}, "01?\n01?"),
        ("\n---\n01?\n01?\n---\n", {}, "01?\n01?"),
        ("\n01?\n---\n01?\n", {}, "\n01?\n01?\n"),
        ("---\n\n111", {}, None),
        ("----\n111\n???", {}, "111\n???"),
        ("--\n111\n???", {}, "111\n???"),
        ("---\n111\n000", {}, None),
        ("000\n111\n---", {}, None),
        ("-----\n---\n111\n000", {}, None),
        ("###\n...\n...", {}, None),
        ("---\n01-\n01-", {}, None),
        ("---\n01?\n01?", {"-": "H"}, None),
        ("---\n===", {}, None),
        ("---\n0 1 -1\n0 1 -1", {}, "0 1 -1\n0 1 -1"),
        ("+---+\n|01-|\n|01-|", {}, "|01-|\n|01-|"),
        ("+--+\n01--\n01-+", {}, None),
    ],
)
def test_a_ruled_line_goes_unless_it_may_be_cells(text, given, left):
    page = frames.without_rules(page_of(text), given)
    assert text_of(page.lines) == (left or text)


def test_five_layers_are_taken_off_and_no_more():
    five = layers.take_off_all(page_of("%~=:^01?\n%~=:^01?"), {})
    six = layers.take_off_all(page_of("%~=:^+01?\n%~=:^+01?"), {})
    assert text_of(five.lines) == "01?\n01?"
    assert text_of(six.lines) == "+01?\n+01?"


@pytest.mark.parametrize(
    ("given", "left"),
    [({}, "??\n??"), ({" ": "0"}, "??\n??"), ({" ": "H"}, "12\n??\n??")],
)
def test_among_hidden_blanks_numbers_that_count_are_a_row(given, left):
    assert text_of(layers.take_off_all(page_of("12\n??\n??"), given).lines) == left


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("| 1? |\n|    |", "1?\n  "),
        ("| 1? |\n|  ? |", "1?\n ?"),
        ("| 1? |\n|11? |", " 1? \n11? "),
        ("|  ? |\n|  ? |", "  ? \n  ? "),
    ],
)
def test_a_frame_is_padded_only_if_every_row_is(text, left):
    assert text_of(frames.inside(lines_of(text), "|")) == left
