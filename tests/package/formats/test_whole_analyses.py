"""All that `analyse` prints for boards that are small enough to work out by hand."""

import json

import pytest

from sweeper.reports import analyse

READING = "Read as {}: 'H' is hidden; line 1 is taken for a header."


@pytest.fixture
def printed(run):
    def printed(*words):
        status, output, errors = run("analyse", *words)
        assert (status, errors) == (0, "")
        return json.loads(output) if "--json" in words else output.splitlines()

    return printed


def test_a_guess(printed):
    assert printed("3x2x1\n01H\n01H") == [
        READING.format("3x2"),
        "        1    2    3",
        "  1|         1  50%",
        "  2|         1  50%",
        "Certainly safe: none",
        "Certainly mines: none",
        "Best move: row 1, column 3: the best guess there is: "
        "perfect play wins 1 of the 2 layouts left.",
        "Perfect play wins 50% of the time.",
    ]


def test_only_mines_are_left(printed):
    assert printed("3x2x1\n01H\n011")[3:7] == [
        "  2|         1    1",
        "Certainly safe: none",
        "Certainly mines: r1c3",
        "No safe cell is left.",
    ]
    data = printed("3x2x1\n01H\n011", "--json")
    assert (data["best"], data["hint"]) == (None, None)


def test_the_best_move_is_safe_though_the_hint_is_a_mine(printed):
    assert printed("3x2x2\n121\nHHH")[4:] == [
        "Certainly safe: r2c2",
        "Certainly mines: r2c1 r2c3",
        "Best move: row 2, column 2: it is certainly safe.",
        "Perfect play wins 100% of the time.",
        "",
        "Why row 2, column 1 is a mine:",
        "     1   2   3",
        "  1| 1  (2) [1]",
        "  2| !   A   A",
        "The [1] needs 1 mine, so only one of the A cells can be a mine. "
        "The (2) needs 2",
        "mines, so its other cell, !, is a mine. "
        "In a 1-2-1 wall, the mines face the 1s.",
    ]


def test_a_trusted_flag_is_given_and_the_best_move_is_the_easiest(printed):
    assert printed("3x2x1\n1FH\nHHH", "--trust-flags", "--json") == {
        "kind": "position",
        "width": 3,
        "height": 2,
        "mines": 1,
        "reading": "Read as 3x2: 'H' is hidden, 'F' is a flag; "
        "line 1 is taken for a header.",
        "rows": ["1FH", "HHH"],
        "exact": True,
        "odds": [[None, 1, 0], [0, 0, 0]],
        "safe": [[0, 2], [1, 0], [1, 1], [1, 2]],
        "mined": [[0, 1]],
        "best": [1, 0],
        "win_chance": 1,
        "hint": {
            "cell": [1, 0],
            "mined": False,
            "pattern": "counting",
            "numbers": [[0, 0]],
            "given": [[0, 1]],
            "groups": {"A": [[1, 0], [1, 1]]},
            "text": "The [1] already touches its mine, "
            "so its other cells, A, are safe.",
        },
    }


@pytest.mark.parametrize(
    ("text", "pattern", "numbers", "given"),
    [
        ("3x2x2\n121\nHHH", "1-2", [[0, 1], [0, 2]], []),
        ("4x2x1\n1HHH\n1HHH", "counter", [[0, 0]], []),
        ("4x1x1\n1HHH", "counter", [], [[0, 1]]),
        ("5x1x2\n1H1HH", "counting", [[0, 2]], [[0, 1]]),
    ],
)
def test_what_a_hint_rests_on(printed, text, pattern, numbers, given):
    hint = printed(text, "--json")["hint"]
    assert hint["pattern"] == pattern
    assert (hint["numbers"], hint["given"]) == (numbers, given)


@pytest.mark.parametrize(
    ("start", "verdict"),
    [
        ([], "Add --start ROW,COL to learn whether it needs a guess."),
        (["--start", "1,1"], "From row 1, column 1, it is lost: that is a mine."),
        (["--start", "1,3"], "From row 1, column 3, it needs a guess."),
    ],
)
def test_a_layout(printed, start, verdict):
    size = "A layout, 3x2 with 1 mine; 3BV 2. Play it with --board."
    assert printed("*..\n...", *start) == ["*..", "...", size, verdict]


def test_start_overrules_the_first_move_of_a_game_id(printed):
    assert printed("2x2:0,0,u1", "--start", "2,2", "--json") == {
        "kind": "layout",
        "width": 2,
        "height": 2,
        "mines": 1,
        "rows": ["..", ".*"],
        "3bv": 3,
        "first": [1, 1],
        "grade": "guess",
    }


@pytest.mark.parametrize(
    ("text", "start", "grade"),
    [("*..\n...", "1,3", None), ("*..\n...\n...", "3,3", "easy")],
)
def test_a_grader_that_gave_up_cannot_say_that_a_guess_is_needed(
    printed, monkeypatch, text, start, grade
):
    monkeypatch.setattr(analyse.Grader, "gave_up", True)
    assert printed(text, "--start", start, "--json")["grade"] == grade


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            ["2x2x1\n4F\nHH", "--trust-flags"],
            "No layout of mines fits the numbers round row 1, column 1. Check them. "
            "A flag may be wrong: try without --trust-flags. Read as 2x2: 'H' is "
            "hidden, 'F' is a flag; line 1 is taken for a header.",
        ),
        (
            ["4?\n??", "--mines", "1"],
            "Read as 2x2: '?' is hidden. If that is right, the position is impossible. "
            "No layout of mines fits the numbers round row 1, column 1. Check them. "
            "If it is not right, give the cells alone, or name them with --symbols.",
        ),
        (
            ["*..\n...", "--start", "5,1"],
            "That cell is off the board, which has 2 rows and 3 columns. "
            "The row comes first.",
        ),
        (
            ["3x2x1\n01H\n01H", "--start", "1,1"],
            "--start is for a layout, and this is a position. Leave it out.",
        ),
    ],
)
def test_a_refusal(run, words, message):
    assert run("analyse", *words) == (2, "", message + "\n")
