"""Simon Tatham's game IDs, the ZiNi calculator's links, and replays."""

import model
import pytest
from hypothesis import given
from model import boards

from minesweeper import InputError, Level
from sweeper.formats import reader

# Printed by `sgt-mines --generate`, each for the mine total beside it.
GENERATED = {
    "5x3:4,2,m2072": 3,
    "7x9:2,4,m3bb378aa49938a9c": 10,
    "9x9:1,4,mc81d9c987e96afb072c00": 10,
    "13x11:10,7,m5ddc0e0f1f3807a4b3dd39d36a71e8aa973c": 20,
}
LINK = "https://example.org/zini/#/?"


def bits_in_groups(board, size):
    bits = "".join(str(int(cell in board.mines)) for cell in sorted(board.cells))
    starts = range(0, len(bits), size)
    return [int(bits[start : start + size].ljust(size, "0"), 2) for start in starts]


@pytest.mark.parametrize(("game_id", "mines"), GENERATED.items())
def test_a_masked_id_has_its_mines_and_a_clear_start(game_id, mines):
    board = reader.read(game_id.encode())
    assert len(board.layout) == mines
    assert board.first not in board.layout
    assert model.clue(board.first, board.layout) == 0


@given(boards(side=13, most_mines=60))
def test_a_plain_id_gives_its_layout_and_first_move(board):
    digits = "".join(f"{group:x}" for group in bits_in_groups(board, 4))
    found = reader.read(f"{board.width}x{board.height}:0,1,u{digits}".encode())
    assert found.level == Level(board.width, board.height, len(board.mines))
    assert (found.layout, found.first) == (board.mines, (1, 0))


@given(boards(side=13, most_mines=60))
def test_a_link_gives_its_layout(board):
    alphabet = "0123456789abcdefghijklmnopqrstuv"
    mines = "".join(alphabet[group] for group in bits_in_groups(board, 5))
    found = reader.read(f"{LINK}b={board.width:02}{board.height:02}&m={mines}".encode())
    assert found.level == Level(board.width, board.height, len(board.mines))
    assert (found.layout, found.first) == (board.mines, None)


@pytest.mark.parametrize(
    ("size", "width", "height"), [(1, 9, 9), (2, 16, 16), (3, 30, 16)]
)
def test_a_link_may_name_a_level(size, width, height):
    mines = "g".ljust(-(-width * height // 5), "0")
    found = reader.read(f"{LINK}m={mines}&b={size}".encode())
    assert (found.level, found.layout) == (Level(width, height, 1), {(0, 0)})


@pytest.mark.parametrize(
    "text",
    [
        "Can this be won?\r\n  4x3:0,0,u102.\r\nThanks",
        "4x3n2:0,0,u102",
        "<https://example.org/mines.html#4x3:0%2C0%2Cu102>",
        f"Look: ({LINK}b=43&m=20g)",
    ],
)
def test_a_link_is_found_among_words(text):
    assert reader.read(text.encode("utf-16")).layout == {(0, 3), (2, 2)}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"9x9n10#123456789012345", "only a seed"),
        (b"9x9:r10,u,5a3f", "only a seed"),
        (b"9x9:1,4,mc81d", "21 hex digits"),
        (b"4x3:4,0,u102", "off its board"),
        (b"999x999:0,0,u0", "255"),
        (b"5x1:0,0,u01", "outside"),
        (b"4x3:0,0,u102 4x3:0,0,u104", "several boards"),
        (b"https://example.org/?b=43", "in quotes"),
        (b"https://example.org/?b=43&m=20z", "3 of 0-9 and a-v"),
        (b"https://example.org/?b=4&m=208", "no size"),
        (b"https://example.org/game/123", "never fetched"),
        (b"RawVF_Version: Rev5\nWidth: 30\n" + b"0.01 mv 1 1\n" * 10**5, "a replay"),
        (b"*rmv\x00\x01", "a replay"),
        (b"\x11\x4d\x31\x00", "a replay"),
        (b"\x34\x00\x05[2|Minesweeper Arbiter 0.52", "a replay"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        reader.read(data)
