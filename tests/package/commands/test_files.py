"""analyse, export and generate."""

import json
from unittest.mock import ANY

import model
from helpers import ROWS, shell


def test_analyse(run, board_file):
    assert json.loads(
        run("analyze", board_file("H1HF"), "--mines", 1, "--json")[1]
    ) == {
        "kind": "position",
        "width": 4,
        "height": 1,
        "mines": 1,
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
