import model
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from model import boards, positions

from minesweeper import InputError, Level, Position
from sweeper.formats import mine, reader, writer

POSITION = Position(("001H", "012H", "01FH"), 2)
MINE_FILE = "4x3x2\n001H\n012H\n01FH\n"
LAYOUT = {(0, 3), (2, 2)}


@given(boards(side=12, most_mines=144), st.sampled_from(["mine", "mbf", "kata"]))
def test_a_layout_comes_back_as_it_was_written(board, form):
    level = Level(board.width, board.height, len(board.mines))
    found = reader.read(writer.write_layout(level, board.mines, form))
    assert (found.level, found.layout, found.only_layout) == (level, board.mines, True)


@given(positions())
def test_a_position_comes_back_as_it_was_written(drawn):
    board, rows = drawn
    position = Position(rows, len(board.mines))
    if model.open_cells(rows):
        assert reader.read(mine.write_position(position)).position == position
    else:
        assert (
            reader.read(mine.write_position(position)).position.mines == position.mines
        )


def test_what_is_written():
    written = [
        writer.write_layout(Level(4, 3, 2), LAYOUT, form)
        for form in ["mine", "mbf", "kata"]
    ]
    assert written == [
        b"4x3x2\nHHHM\nHHHH\nHHMH\n",
        bytes.fromhex("04 03 00 02 03 00 02 02"),
        b"...*\n....\n..*.\n",
    ]
    assert mine.write_position(Position(("1?", "*F"), 1)) == b"2x2x1\n1H\nHF\n"


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big": lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "unended": lambda text: text.strip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "indented": lambda text: ("\t" + text.replace("\n", "\n  ")).encode(),
    "title": lambda text: f"From my game of 3 May\n\nHard one\n{text}".encode(),
    "short title": lambda text: f"Up\n{text}".encode(),
    "legacy title": lambda text: f"Partie d\xe9licate\n{text}".encode("cp1252"),
    **{
        f"separated by {gap!r}": lambda text, gap=gap: "\n".join(
            line if "x" in line or " " in line else gap.join(line)
            for line in text.splitlines()
        ).encode()
        for gap in [" ", ",", ";", "\t", ", "]
    },
}


@pytest.mark.parametrize("how", SAVED_AS)
@pytest.mark.parametrize(
    "text",
    [MINE_FILE, MINE_FILE[6:], "...*\n....\n..*.\n", "3 4\n...*\n....\n..*.\n0 0\n"],
)
def test_files_as_people_save_them(text, how):
    saved, bare = reader.read(SAVED_AS[how](text), 2), reader.read(text.encode(), 2)
    assert (saved.position, saved.layout) == (bare.position, bare.layout)


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("4X3X2\n001h\n012i\n01fh\n0.81\nSeed = 5", None),
        ("Hi\n4x3x2\n001m\n012H\n01MH\n", LAYOUT),
        ("4x3x2\n001?\n012H\n01FH\n", LAYOUT),
        ("4x3x2\n001H\n012H\n01Fm\n", None),  # The marks disagree with the digits.
        ("4x3x2\n001H\n012H\n01OH\n", None),
    ],
)
def test_a_position_may_hold_its_layout(text, layout):
    assert reader.read(text.encode())[:2] == (POSITION, layout)


@pytest.mark.parametrize(
    "text",
    ["   *\n    \n  * \n", "   *\n\n  *", "001*\n0122\n01*1\n", "3 4\n   *\n\n  *\n"],
)
def test_spaces_and_digits_are_safe_cells(text):
    board = reader.read(text.encode())
    assert (board.level, board.layout) == (Level(4, 3, 2), LAYOUT)


def test_a_row_of_numbers_is_not_mistaken_for_a_header():
    assert reader.read(b"11 11\n*1 1*\n").layout == {(1, 0), (1, 4)}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"just words\n", "no board"),
        (b"4x3x2\n001H\n012H\n", "Too few rows"),
        (b"4x3x2\n001H\n012\n01FH\n", "Line 3 has 3 cells"),
        (b"4x3x2\n001H\n019H\n01FH\n", "Line 3, column 3 has the symbol '9'"),
        (b"4x3x2\n001H\nsome words\n012H\n01FH\n", "Line 3, column"),
        (b"4x3x2\n0Z1H\n012H\n01FH\n", "Line 2, column 2"),
        (b"001x\n012x\n01xx\n", "--mines"),
        (b"001.\n012.\n01..\n", "--mines"),
        (b"\n" * 50_001 + b"*.", "50,000 lines"),
        (b"001H\n012H\n01FH\n", "--mines"),
        (b"...*\n...\n", "Line 2 has 3 cells"),
        (b"1 2\n*.\n1 2\n.*\n0 0\n", "several boards"),
        (b"2x1x1\nHM\nBoard two\n2x1x1\nMH\n", "several boards"),
        (b"1 2\n*.\n..\n", "unlike their header"),
        (b"**\n**\n", "Use 0 to 3"),
        (b"256x1x1\n", "255"),
        (b"." * 256, "255"),
        (b"." * (2**20 + 1), "1 MiB"),
        (bytes.fromhex("04 03 00 02 03 00 02"), "MBF"),
        (bytes.fromhex("04 03 00 02 03 00 03 00"), "MBF"),
        (bytes.fromhex("04 03 00 01 04 00"), "MBF"),
        ("..\u202e\n".encode(), r"'\\u202e'"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        reader.read(data)


def test_a_text_that_is_all_taken_for_decoration_has_no_board():
    lines = [
        "#######################################",
        "#+-----------------------------------+#",
        "#| ================================= |#",
        '#| ["000001 ", "001111F", "001F11 "] |#',
        "#+-----------------------------------+#",
        "#######################################",
    ]
    with pytest.raises(InputError, match="no board"):
        reader.read("\n".join(lines).encode(), 2, {"F": "F"})


def test_rows_without_a_header_may_end_in_a_remark():
    assert (
        reader.read(b"001?\n012H\n01FH\nGame created by someone\n", 2).position
        == POSITION
    )


def test_a_given_total_must_match_the_files():
    with pytest.raises(InputError, match="has 2 mines, not 3"):
        reader.read(MINE_FILE.encode(), 3)


def test_an_mbf_that_starts_like_a_bom_is_an_mbf():
    assert reader.read(bytes.fromhex("ff fe 00 01 05 06")).level == Level(255, 254, 1)


@settings(max_examples=600)
@given(
    st.binary() | st.text("0123 49x*.HFMm,\n\n\n\r\t\x85é").map(str.encode),
    st.none() | st.integers(-1, 5),
)
def test_any_bytes_give_a_board_or_a_message(data, mines):
    try:
        board = reader.read(data, mines)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert {len(row) for row in board.position.rows} == {board.level.width}
