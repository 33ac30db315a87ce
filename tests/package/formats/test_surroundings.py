"""A position with something round its cells is read right or refused."""

import json
import random

import pytest
from decorations import (
    LISTED_LAYOUTS,
    LISTED_WRAPS,
    OTHER_LAYOUTS,
    OTHER_WRAPS,
    cells_of,
    played,
    without_flags,
)
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import solver
from minesweeper import InputError
from sweeper.formats import reader, symbols

LAYOUTS = LISTED_LAYOUTS | OTHER_LAYOUTS
WRAPS = LISTED_WRAPS | OTHER_WRAPS
USUAL_SYMBOLS = ["? ?", "?0x", "?0*", "x0!", "x.!", "x.*", "#_#", "-0-", ". F", "H0F"]


def decorated(position, marks, layout, wraps):
    lines = layout(cells_of(position, *marks))
    for wrap, drawn in wraps:
        if set(drawn).isdisjoint(marks):  # Otherwise the text is another true board.
            lines = wrap(lines)
    return "\n".join(lines).encode()


def as_read(data, mines):
    """The position that `analyse` would go on with, or None if it would refuse."""
    try:
        position = reader.read(data, mines).position
        solver.mine_odds(position)
    except InputError:
        return None
    return without_flags(position)


@settings(max_examples=600)
@given(
    st.integers(0, 10**6),
    st.permutations("?xX#-._*!@+~=oOHFMBEab■□"),
    st.sampled_from([None, "0", " "]),
    st.sampled_from(sorted(LAYOUTS)),
    st.lists(st.sampled_from(sorted(WRAPS)), max_size=3, unique=True),
)
def test_a_decorated_position_is_never_misread(seed, marks, zero, layout, wraps):
    position = played(seed).position()
    marks = (marks[0], zero or marks[1], marks[2])
    assume(marks[1] not in "?HFM")  # Nobody writes a zero so.
    data = decorated(position, marks, LAYOUTS[layout], map(WRAPS.get, wraps))
    assert as_read(data, position.mines) in (None, without_flags(position))


def test_19_of_20_in_the_listed_forms_are_read():
    read = 0
    for seed in range(300):
        chance = random.Random(seed)
        position = played(seed).position()
        layout = chance.choice(list(LISTED_LAYOUTS.values()))
        wraps = chance.sample(list(LISTED_WRAPS.values()), chance.randint(0, 1))
        data = decorated(position, chance.choice(USUAL_SYMBOLS), layout, wraps)
        read += as_read(data, position.mines) == without_flags(position)
    assert read >= 285


@pytest.fixture
def analyse(run, tmp_path):
    def run_on(text, *options):
        path = tmp_path / "pasted.txt"
        path.write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
        return run("analyse", str(path), "--json", *options)

    return run_on


@pytest.mark.parametrize(
    "text",
    [
        "> 11?? / > ?2?? / > ????",
        "% 1 1 ? ? / % ? 2 ? ? / % ? ? ? ?",
        "// 1 1 ? ? / // ? 2 ? ? / // ? ? ? ?",
        "---- / 11?? / ?2?? / ???? / ----",
        "+----+ / |11??| / |?2??| / |????| / +----+",
        "|1|1|?|?| / |-|-|-|-| / |?|2|?|?| / |?|?|?|?|",
        "###### / #11..# / #.2..# / #....# / ######",
        "  0 1 2 3 / 0 1 1 ? ? / 1 ? 2 ? ? / 2 ? ? ? ?",
        "[[1, 1, -1, -1], / [-1, 2, -1, -1], / [-1, -1, -1, -1]]",
        '["11??", "?2??", "????"]',
        "1,1,, / ,2,, / ,,,",
    ],
)
def test_decoration_is_no_cell(analyse, text):
    found = json.loads(analyse(text, "--mines", "3")[1])
    assert found["rows"] == ["11HH", "H2HH", "HHHH"]
    assert found["safe"] == [[0, 2], [1, 2]]
    assert found["mined"] == [[1, 0]]
    assert found["reading"].startswith("Read as 4x3: ")


@pytest.mark.parametrize("meanings", [None, "zero=.,hidden=?"])
def test_another_programs_rulers_are_not_taken_for_ours(meanings):
    data = b"  1 2 3 4 5\n1 . . 1 ? ?\n2 . 1 2 ? ?\n3 . 1 ? ? ?\n4 . 1 ? ? ?\n"
    board = reader.read(data, 4, symbols.parse(meanings) if meanings else {})
    assert board.position.rows == ("001HH", "012HH", "01HHH", "01HHH")


def test_a_label_before_blank_cells_is_no_ruler():
    rows = ["H1", "11", *["00"] * 10]
    lines = [f"{n:2} {row.replace('0', ' ')}" for n, row in enumerate(rows, 1)]
    assert reader.read("\n".join(lines).encode(), 1).position.rows == tuple(rows)


def test_a_bad_first_row_is_no_title():
    with pytest.raises(InputError, match="Line 1"):
        reader.read(b"NaN,0,1,x\n0,1,2,x\n0,1,!,x\n", 2)


def test_empty_last_lines_are_no_rows():
    assert reader.read(b" * \n   \n  *\n\n\n").position.rows == ("HHH",) * 3


@pytest.mark.parametrize(
    "data",
    [
        b"04 03 00 02 03 00 02 02",
        b"0 0 0 1\n0 0 0 0\n0 0 1 0\n",
    ],
)
def test_a_refusal_names_no_false_cause(data):
    with pytest.raises(InputError, match=r"Give (the|rows of) cells") as refusal:
        reader.read(data)
    assert "*" not in str(refusal.value)


def test_a_tall_zini_link_is_read():
    level = reader.read(b"b=510&m=00014g0002").level
    assert (level.width, level.height) == (5, 10)


def test_a_seed_id_with_a_first_move_is_no_file(run):
    assert "seed" in run("analyse", "9x9n10X4Y4#12345")[2]


@pytest.mark.parametrize(
    ("text", "mines", "words"),
    [
        ("1? / ??", "2", "There is room for at most 1."),
        ("3? / ??", "2", "They need at least 3."),
        (".1. / ..2 / 1..", "6", "No layout of 6 mines fits"),
    ],
)
def test_a_wrong_total_is_told_in_plain_words(analyse, text, mines, words):
    assert words in analyse(text, "--mines", mines)[2]


@pytest.mark.parametrize(
    ("data", "mines", "rows"),
    [
        (b"2 3\n** \n   \n0 0\n", None, ("HHH", "HHH")),
        (b" |1|?|?\n |1|2|2\n | | | \n", 2, ("01HH", "0122", "0000")),
        (b"  4x2x1\n  ?1  \n  ?1  \n", None, ("H100", "H100")),
    ],
)
def test_blank_cells_at_an_edge_are_kept(data, mines, rows):
    assert reader.read(data, mines).position.rows == rows
