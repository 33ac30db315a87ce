"""analyse, export and generate."""

import json
from unittest.mock import ANY

import model
import pytest
from helpers import ROWS, shell


def test_analyse(run, board_file):
    assert json.loads(
        run("analyze", board_file("H1HF"), "--mines", 1, "--json")[1]
    ) == {
        "kind": "position",
        "width": 4,
        "height": 1,
        "mines": 1,
        "reading": "Read as 4x1: 'H' is hidden, 'F' is a flag.",
        "rows": ["H1HF"],
        "exact": True,
        "odds": [[0.5, None, 0.5, 0]],
        "safe": [[0, 3]],
        "mined": [],
        "best": [0, 3],
        "win_chance": 1,
        "hint": {
            "cell": [0, 3],
            "mined": False,
            "pattern": "counter",
            "numbers": [[0, 1]],
            "given": [],
            "groups": {"A": [[0, 0], [0, 2]], "B": [[0, 3]]},
            "text": ANY,
        },
    }
    assert json.loads(run("analyse", board_file(*ROWS), "--json")[1]) == {
        "kind": "layout",
        "width": 4,
        "height": 4,
        "mines": 3,
        "rows": ROWS,
        "3bv": 4,
        "first": None,
        "grade": None,
    }
    assert (
        "Best move: row 1, column 3"
        in run("analyse", board_file("3x1x1", "F1H"), "--trust-flags")[1]
    )
    assert (
        "flag may be wrong"
        in run("analyse", board_file("4x1x1", "H1HF"), "--trust-flags")[2]
    )


def test_export_feeds_analyse(run):
    run("expert", "--seed", 1, "--start", "5,5")
    status, out, _ = shell("analyse", "-", "--json", typed=run("export")[1])
    assert (status, json.loads(out)["rows"][4][4]) == (0, "0")


def test_generate_deals_what_play_deals(run):
    lines = run("generate", "--seed", 5, "--count", 2, "--start", "2,3", "--json")[
        1
    ].splitlines()
    run("--seed", 6, "--start", "2,3")
    mines = model.picture(
        *run("export", "--layout", "--format", "kata")[1].split()
    ).mines
    assert json.loads(lines[1]) == {
        "width": 9,
        "height": 9,
        "first": [1, 2],
        "mines": sorted(map(list, mines)),
    }


def test_analyse_says_how_it_read_a_pasted_position(run, board_file):
    pasted = board_file("..1x", ".12x", ".1!x")
    output = run("analyse", pasted, "--mines", 2)[1]
    assert output.startswith("Read as 4x3: '.' is zero, 'x' is hidden, '!' is a flag.")
    assert "\nWhy row " in output
    assert run("analyse", pasted.read_text(), "--mines", 2)[1] == output
    status, _, errors = run("analyse", pasted, "--mines", 1, "--symbols", "zero=.")
    assert status == 2
    assert "'.' is zero" in errors
    assert "for a layout" in run("analyse", pasted, "--mines", 2, "--start", "1,1")[2]


def test_analyse_grades_a_layout_from_its_first_move(run, board_file):
    def verdict(*words):
        found = json.loads(run("analyse", *words, "--json")[1])
        return found["first"], found["grade"]

    assert verdict("4x1:0,0,u1") == ([0, 0], "easy")
    assert verdict("4x2:0,0,u10") == ([0, 0], "guess")
    assert verdict("4x2:0,0,u10", "--start", "1,4") == ([0, 3], "guess")
    assert "needs a guess" in run("analyse", "4x2:0,0,u10")[1]
    assert run("analyse", "4x1:0,0,u2", "--start", "2,1")[0] == 2
    for grade in ("easy", "medium", "hard"):
        rows = run("generate", "--grade", grade, "--seed", 1, "--start", "5,5")[1]
        assert verdict(board_file(rows), "--start", "5,5") == ([4, 4], grade)


def test_a_game_id_is_played_from_its_first_move(run):
    assert "You win" in run("--board", "4x1:0,0,u1")[1]
    assert "You win" in run("autoplay", "--board", "5x3:4,2,m2072")[1]
    assert "You win" not in run("--board", "?b=41&m=2")[1]


def test_a_file_that_is_named_as_a_replay_is_called_one(run, tmp_path):
    (tmp_path / "game.EVF").write_bytes(b"\x03\x00\x10")
    assert "a replay" in run("analyse", tmp_path / "game.EVF")[2]


def test_output_goes_to_a_file_whole_or_not_at_all(run, tmp_path):
    path = tmp_path / "board.mbf"
    assert run("generate", "--seed", 1, "--output", path)[:2] == (0, "")
    written = path.read_bytes()
    assert written[:4] == bytes([9, 9, 0, 10])
    assert run("generate", "--start", "99,1", "--output", path)[0] == 2
    assert path.read_bytes() == written

    run("--board", path, typed="f 1 1\n")
    assert run("export", "--layout", "--output", tmp_path / "copy.mbf")[:2] == (0, "")
    assert (tmp_path / "copy.mbf").read_bytes() == written
    assert "Cannot write" in run("export", "--output", tmp_path / "no" / "a.mine")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_bench_reads_boards_however_they_were_saved(run, tmp_path, line_end, encoding):
    path = tmp_path / "boards.jsonl"
    run("generate", "--count", 3, "--json", "--output", path)
    path.write_bytes(path.read_text().replace("\n", line_end).encode(encoding))
    report = run("bench", "--boards", path, "--jobs", 1, "--json")[1]
    assert json.loads(report)["games"] == 3


def test_board_takes_a_layout_in_other_symbols(run, board_file):
    path = board_file("My board", "++O")
    assert "--symbols mine=O" in run("--board", path)[2]
    _, output, errors = run("--board", path, "--symbols", "mine=O", typed="1 1\n")
    assert "You win" in output
    assert errors == (
        "Read as 3x1: 'O' is a mine, '+' is safe; line 1 is taken for a title.\n"
    )
    assert run("--board", board_file("3x1x1", "HHM"))[2] == ""
    assert "Add --board" in run("--symbols", "mine=O")[2]


def test_analyse_gives_no_odds_for_a_layout_in_other_symbols(run, board_file):
    path = board_file("4x2x1", "...#", "....")
    found = json.loads(run("analyse", path, "--json")[1])
    assert (found["kind"], found["rows"]) == ("layout", ["...*", "...."])
    assert run("analyse", path)[1].startswith(found["reading"])
