"""Small cases in which reading or writing a file must lose nothing in silence."""

import pytest

from minesweeper import InputError
from sweeper.formats import files, reader


def test_words_beside_a_game_id_are_said_to_be_left_out():
    assert reader.read(b"2x2:0,0,u1").reading == ""
    assert "no other text" in reader.read(b"Look: 2x2:0,0,u1").reading


@pytest.mark.parametrize("text", ["*,,\n,,*", "*;;\n;;*"])
def test_the_empty_fields_of_a_table_of_mines_are_its_safe_cells(text):
    board = reader.read(text.encode())
    assert (board.level.width, board.layout) == (3, {(0, 0), (1, 2)})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\u200b.\n..", "Replace the one that cannot be printed."),
        ("3x2x1\n01H", "the header says 2 rows, and there is 1."),
    ],
)
def test_a_refusal_can_be_acted_on(text, words):
    with pytest.raises(InputError) as refusal:
        reader.read(text.encode(), to_play=True)
    assert words in str(refusal.value)


def test_a_file_that_is_written_again_keeps_its_permissions(tmp_path):
    path = tmp_path / "private.mine"
    path.write_text("old")
    path.chmod(0o600)
    before = path.stat().st_mode
    files.save([b"new"], str(path))
    assert (path.read_text(), path.stat().st_mode) == ("new", before)
