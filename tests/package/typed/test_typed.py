"""Typed play, with the package."""

import re

import pytest
from helpers import ROWS
from playing import drawn, say


def test_a_whole_typed_game(run, board_file):
    moves = "1 4\nnonsense\nf 1 1\n2 2\n4 4\nundo\n3 4\n3 4\nundo\n4 1\n4 4\n"
    status, out, err = run("--board", board_file(*ROWS), typed=moves)
    assert (status, err, "\x1b" in out) == (0, "", False)
    assert re.findall("You win|You lose", out) == ["You win", "You lose", "You win"]
    assert "could have been worked out" in out
    assert "3BV 4/4" in out


@pytest.mark.parametrize(
    "options", ["expert --first safe", "--size 12x7 --mines 20 --no-guess --logic 1"]
)
def test_the_options_at_the_end_deal_the_same_board(run, options):
    again = (
        run(*options.split(), typed="2 5\nanswer\n")[1]
        .split("This board again: ")[1]
        .split()
    )
    layout = run("export", "--layout")
    run(*again)
    assert run("export", "--layout") == layout


def test_spoken_odds_pass_over_a_flag_that_is_certain(run, board_file):
    board = ("--board", board_file("..*..*"), "--screen-reader")
    assert "100 percent: row 1, column 3." in run(*board, typed="1 1\nodds\n")[1]
    assert "100 percent" not in run(*board, typed="1 1\nf 1 3\nodds\n")[1]


def test_a_game_is_won_without_sight(run, board_file):
    moves = "1 4\nlook 2 3\nrow 1\nfrontier\nodds\nf 1 1\n2 2\n4 4\n"
    out = run("--board", board_file(*ROWS), "--screen-reader", typed=moves)[1]
    assert "Row 1, column 1 is flagged. 2 mines left." in out
    assert "Hidden: row 3, columns 2 to 4." in out
    assert "Row 1: column 1 hidden; column 2 a 1; columns 3 to 4 blank." in out
    assert "1, column 2 has 0 flags. Hidden: column 1, rows 1 and 2." in out
    assert "You win" in out
    assert ". ." not in out


def test_typed_odds_never_round_to_certainty(run, board_file):
    for mine, safe, shown in ("*", ".", "1%"), (".", "*", "99%"):
        out = run(
            "--board", board_file(mine + safe * 19, *[safe * 20] * 19), typed="odds\n"
        )[1]
        assert set(re.findall(r"\d+%", out)) == {shown}
        assert max(map(len, out.splitlines())) <= 100


def test_a_position_with_its_mines_is_played_on(run, board_file):
    path = board_file("4x3x2", "001m", "012H", "01FH")
    out = run("--board", path, typed="2 4\n3 4\n")[1]
    assert ("You win" in out, "3BV 2/2" in out, "Efficiency 100%" in out) == (
        True,
        True,
        True,
    )
    assert "where every mine is" in run("--board", board_file("4x1x1", "H1HH"))[2]


def test_the_cheat_waits_for_a_logical_puzzle(run):
    assert (
        run("--no-guess", "--cheat", typed="f 1 1\n5 5\n")[1].count("The real board")
        == 1
    )


def test_ghostsweeper_is_resumed_and_counted(run):
    run("ghost", "--seed", 3, typed="3 3\nj 8 8\nf 1 1\n")
    everything = "".join(f"{row} {col}\n" for row in range(1, 9) for col in range(1, 9))
    out = run("resume", typed=everything)[1]
    assert "Jokers: 1" in out
    assert out.count("You lose: that was a ghost") == 1
    assert "Assisted: won 0 of 1" in run("stats")[1].split("GhostSweeper:")[1]


@pytest.mark.parametrize(
    "line", ["1 3", "1,3", "(1, 3)", "r1c3", "REVEAL R1 C3", " 01\t 3 \r"]
)
def test_each_way_to_write_a_cell(line):
    mode = drawn()
    say(mode, line)
    assert mode.game.start == (0, 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1", "Type ROW COL to open a cell"),
        ("f", "Type f ROW COL"),
        ("undo 1", "Type undo to"),
        ("row", "Type row ROW"),
        ("5 1", "off the board"),
        ("-1 2", "no move"),
        ("dig 1 2", "no move"),
        ("1 2" + " " * 998, "1,000 characters"),
    ],
)
def test_a_bad_line_names_the_way_out(line, cause):
    assert cause in say(drawn(), line)


def test_typed_input_may_be_untidy(run):
    untidy = b"\xef\xbb\xbfflag 1 1\r\n\r\n\xff\n" + b"9" * 5000 + b"\n?\rexit\nf 2 2\n"
    status, out, err = run(typed=untidy)
    assert (status, err) == (0, "")
    assert [out.count(text) for text in ["no move", "too long", "Mines left"]] == [
        1,
        1,
        2,
    ]
    assert "  f ROW COL     flag a cell, or unflag it\n" in out


def test_new_takes_a_level_and_resume_goes_back(run):
    out = run("expert", "--seed", 1, typed="5 5\nnew Intermediate\nnew huge\nresume\n")[
        1
    ]
    assert re.findall(r"Mines left: (\d+)", out) == ["99", "99", "40", "99"]
    assert "The last game is saved.\nType resume" in out
    assert "There is no level huge. Use beginner" in out


def test_board_column_and_status_in_words(run, board_file):
    typed = "1 4\nboard\ncolumn 2\ncolumn 5\nstatus\n"
    out = run("--board", board_file(*ROWS), "--screen-reader", typed=typed)[1]
    assert out.splitlines()[-4:] == [
        "Row 4: columns 1 to 4 hidden.",
        "Column 2: rows 1 to 2 a 1; rows 3 to 4 hidden.",
        "The board has 4 columns. Count them from 1, on the left.",
        "Mines left: 3. Time: 0.",
    ]


def test_the_frontier_gives_the_nearest_few_with_the_fewest_hidden_first():
    mode = drawn(".......", ".......", "*.*.*.*", ".......")
    say(mode, "1 1", "f 3 7")

    def columns(word):
        return re.findall(r"The . at row 2, column (.)|(\d+ more)", say(mode, word))

    assert ["".join(found) for found in columns("frontier")] == [*"7654", "3 more"]
    assert ["".join(found) for found in columns("more")] == [*"132"]
    assert "no more" in say(mode, "more")


def test_the_help_fits_the_screen():
    lines = say(drawn(), "help").splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) < 80
