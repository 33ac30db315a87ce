"""The two core files, with no package beside them."""

import ast
import errno
import io
import os
import re
import shutil
import sys
from functools import partial

import pytest
from helpers import ROOT, play_in
from hypothesis import given
from hypothesis import strategies as st
from model import Clock, picture

import minesweeper
import solver
from minesweeper import Console, Game, InputError, Level, State, split_words

BOARD = picture("*...", "....", "...*", "..*.")


@pytest.fixture
def run(run):
    def run_core(*argv, program=minesweeper.main, **options):
        return run(*argv, program=partial(minesweeper.exit_status, program), **options)

    return run_core


def console(clock=None):
    return Console(Game.from_mines(*BOARD, clock=clock or Clock()))


def say(console, *lines):
    """Type lines, and return what the last one printed below the board."""
    for line in lines:
        printed = console.run_command(split_words(line))
    return printed.removeprefix(console.picture()).strip()


@pytest.mark.parametrize("file", ["minesweeper.py", "solver.py"])
@pytest.mark.parametrize(
    "stray", [None, "sweeper.py", "sweeper/__init__.py", "sweeper/"]
)
def test_the_core_files_play_alone_whatever_else_is_named_sweeper(
    tmp_path, file, stray
):
    for needed in {file, "minesweeper.py"}:
        shutil.copy(ROOT / needed, tmp_path)
    if stray and "/" in stray:
        (tmp_path / "sweeper").mkdir()
    if stray and stray.endswith(".py"):
        (tmp_path / stray).write_text("exit('This must not be run.')")
    status, out, err = play_in(tmp_path, file)
    assert (status, err, out.count("You win")) == (0, "", 1)


@pytest.mark.parametrize("file", ["minesweeper.py", "solver.py"])
def test_an_old_python_gets_one_line(file):
    """The file must get as far as the check, so Python 3.8 must be able to parse it."""
    ast.parse((ROOT / file).read_text(encoding="utf-8"), feature_version=(3, 8))
    pretend = (
        "import runpy, sys; sys.version_info = (3, 9, 6); runpy.run_path(sys.argv[1])"
    )
    status, out, err = play_in(ROOT, file, python=["-c", pretend])
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "needs Python 3.10 or later" in err


@pytest.mark.parametrize(
    "line", ["1 3", "1,3", "(1, 3)", "r1c3", "R1 C3", "  1\t 3 \r", "01 003"]
)
def test_each_way_to_write_a_cell(line):
    player = console()
    say(player, line)
    assert player.game.start == (0, 2)


@given(st.text() | st.text("fc 0123456789,()-.r", max_size=8))
def test_a_refused_line_gets_one_line_of_help_and_changes_nothing(line):
    player = console()
    say(player, "1 2")
    before = player.picture()
    try:
        if words := split_words(line):
            player.run_command(words)
    except InputError as error:
        assert str(error).isprintable()
        assert player.picture() == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1", "such as 3 4"),
        ("f", "such as 3 4"),
        ("1 2 3", "no move"),
        ("undo 1", "no move"),
        ("0 1", "off the board"),
        ("5 1", "off the board"),
        ("-1 2", "no move"),
        ("1.2", "no move"),
        ("dig 1 2", "no move"),
        ("1 2" + " " * 998, "1,000 characters"),
    ],
)
def test_a_bad_line_names_the_way_out(line, cause):
    with pytest.raises(InputError, match=cause):
        say(console(), line)


def test_the_board_is_labelled_and_comes_with_counter_and_time():
    player = console(clock := Clock())
    say(player, "1 4", "f 1 1")
    clock.now += 7
    assert player.picture().splitlines() == [
        "    1 2 3 4",
        "  1 F 1    ",
        "  2 . 1 1 1",
        "  3 . . . .",
        "  4 . . . .",
        "Mines left: 2   Time: 7",
    ]


def test_expert_fits_eighty_columns_with_its_labels_written_downwards():
    lines = Console(Game(minesweeper.EXPERT)).picture().splitlines()
    assert (lines[0][20:27], lines[1][20:27]) == ("  1 1 1", "9 0 1 2")
    assert max(map(len, lines)) == 63


def test_the_cheat_shows_the_real_board_until_it_is_turned_off():
    player = console()
    assert say(player, "cheat") == "Cheat is on."
    assert (
        "The real board:\n    1 2 3 4\n  1 * 1    \n  2 1 1 1 1\n  3   1 2 *"
        in player.picture()
    )
    assert say(player, "CHEAT") == "Cheat is off."
    assert "*" not in player.picture()


@pytest.mark.parametrize("going_on", ["pause", "f 4 1", "undo"])
def test_a_pause_hides_the_board_and_is_not_counted(going_on):
    player = console(clock := Clock())
    say(player, "1 2", "pause")
    clock.now += 60
    assert player.picture() == "Paused. Type pause, or make a move, to go on."
    say(player, going_on)
    clock.now += 2
    assert player.picture().endswith("Time: 2")


def test_a_finished_game_takes_only_undo_and_new():
    player = console()
    assert say(player, "undo") == "There is no move to take back."
    assert say(player, "c 1 2") == "Nothing to do there."
    assert say(player, "1 1").startswith(
        "You lose after 0.00 s. Mine at row 1, column 1.\n"
    )
    with pytest.raises(InputError, match="over"):
        say(player, "1 2")
    assert say(player, "undo") == "Taken back."
    assert say(player, "1 2") == ""
    say(player, "pause", "new")
    assert (player.game.state, player.game.level) == (State.READY, Level(4, 4, 3))
    assert "Paused" not in player.picture()


def test_an_ending_counts_further_mines():
    player = Console(Game.from_mines(*picture("*.*", "...")))
    said = say(player, "1 2", "f 2 1", "f 2 2", "c 1 2")
    assert (
        "Mine at row 1, column 1 and 1 more. Wrong flag at row 2, column 1 and 1 more."
        in said
    )


def test_the_options_at_the_end_deal_the_same_board(run):
    _, out, _ = run(
        "expert", "--strategy", "random", "--start", "2,7", program=solver.main
    )
    again = out.splitlines()[-1].split()[-4:]
    assert again[-1] == "2,7"
    assert run("expert", "--strategy", "random", *again, program=solver.main)[1] == out


def test_typed_input_may_be_untidy(run):
    untidy = (
        b"\xef\xbb\xbff 1 1\r\n\r\n\xff\xfe\n" + b"9" * 5000 + b"\nHELP\rquit\nf 2 2\n"
    )
    status, out, err = run("play", "Beginner", "--plain", typed=untidy)
    assert (status, err) == (0, "")
    assert [out.count(words) for words in ["no move", "too long", "Mines left"]] == [
        1,
        1,
        2,
    ]
    assert "  f ROW COL     flag a cell, or unflag it\n" in out
    assert "Mines left: 9" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("argv", "shown"),
    [
        ("", "Mines left: 10"),
        ("EXPERT", "Mines left: 99"),
        ("intermediate --size 8x4", "Mines left: 5"),
        ("--mines 3", "Mines left: 3"),
        ("--size 3X2 --mines 0 --start 2,3", "You win"),
        ("--cheat", "The real board"),
        ("--question-marks", "  1 ? ."),
        ("--seed 1 --first safe --start 1,2 --cheat", "  1 . 1"),
    ],
)
def test_options(run, argv, shown):
    assert shown in run(*argv.split(), typed="f 1 1\nf 1 1\n")[1]


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("hard", "beginner"),
        ("--size 9", "30x16"),
        ("--size 5x5 --mines 25", "24"),
        ("--start 10,1", "off the board"),
        ("--seed x", "--seed"),
        ("--what\x1b[2J", "--what?[2J"),
        ("--delay -1", "0 to 60"),
        ("--delay 61", "0 to 60"),
        ("--delay nan", "0 to 60"),
    ],
)
def test_a_bad_option_gets_one_line_and_status_2(run, argv, cause):
    status, out, err = run(*argv.split(), program=solver.main)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("strategy", ["random", "safest", "own"])
def test_the_demo_gives_a_reason_for_each_move(run, strategy):
    status, out, _ = run("--seed", "3", "--strategy", strategy, program=solver.main)
    assert status == 0
    assert out.startswith("Reveal row ")
    assert out.count("You win") + out.count("You lose") == 1


@pytest.mark.parametrize(
    ("first", "cell"), [("safe", "1, column 1"), ("opening", "4, column 4")]
)
def test_the_demo_keeps_the_first_move_rule(run, first, cell):
    _, out, _ = run(
        "intermediate", "--seed", "1", "--first", first, program=solver.main
    )
    assert out.startswith(f"Reveal row {cell}: the first move.")


def test_ctrl_c_gives_status_130(run):
    def interrupted(argv):
        raise KeyboardInterrupt

    assert run(program=interrupted) == (130, "", "")


class Watched(io.StringIO):
    """A terminal's screen, which shows only what has been flushed."""

    shown = ""

    def isatty(self):
        return True

    def flush(self):
        self.shown = self.getvalue()


CONVERSATION = """\
    1 2 3
  1 . . .
Mines left: 1   Time: 0
Type a row and a column, or help.
> HELP
  ROW COL       reveal a cell
  f ROW COL     flag a cell, or unflag it
  c ROW COL     chord a number
  undo          take back a move
  cheat         show the real board, or hide it
  pause         stop the clock, or go on
  new           start a new game
  help          list the commands
  quit          leave
> what
That is no move. Type a row and a column, such as 3 4, or help.
> \t
> pause
Paused. Type pause, or make a move, to go on.
> flag 1 3
    1 2 3
  1 . . F
Mines left: 0   Time: 0
> 1 2
    1 2 3
  1 . 1 F
Mines left: 0   Time: 0
> c 1 2
    1 2 3
  1 @ 1 X
Mines left: 0   Time: 0
You lose after 0.00 s. Mine at row 1, column 1. Wrong flag at row 1, column 3.
For this board again, add --seed 1 --start 1,2
> 1 1
This game is over. Undo the last move, or start a new game.
> new
    1 2 3
  1 . . .
Mines left: 1   Time: 0
A new game.
> q
"""


def without_help_list(text):
    """A learner may add a command."""
    return re.sub("(?s)> HELP.*> what", "", text)


def test_a_whole_conversation_on_a_terminal(monkeypatch):
    screen, lines = Watched(), iter(re.findall("^> (.*\n)", CONVERSATION, re.MULTILINE))

    class Keyboard(Watched):
        def readline(self):
            assert screen.shown.endswith("> ")
            screen.write(line := next(lines))
            return line

    monkeypatch.setattr(sys, "stdout", screen)
    monkeypatch.setattr(sys, "stdin", Keyboard())
    with pytest.raises(SystemExit):
        minesweeper.main(["--size", "3x1", "--mines", "1", "--seed", "1"])
    assert without_help_list(screen.getvalue()) == without_help_list(CONVERSATION)


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n", ""])
def test_the_longest_line_is_taken_and_a_longer_one_refused(run, end):
    assert "Mines left: 9" in run(typed="f 1 1".ljust(1000) + end)[1]
    refusal = "help.\nThat line is too long. Keep it to 1,000 characters.\n"
    assert run(typed="f 1 1".ljust(1001) + end)[1].endswith(refusal)


def test_a_new_game_keeps_the_rules():
    player = Console(Game(Level(4, 4, 3), first="safe", question_marks=True))
    say(player, "new")
    assert (player.game.first, player.game.question_marks, player.cheating) == (
        "safe",
        True,
        False,
    )


def test_the_demo_shows_each_board_and_waits_only_on_a_terminal(run, monkeypatch):
    argv, waits = ["--size", "2x1", "--mines", "1", "--seed", "1", "--cheat"], []
    monkeypatch.setattr("time.sleep", waits.append)
    move = "Reveal row 1, column 1: the first move.\n"
    board = (
        "    1 2\n  1 1 F\nThe real board:\n    1 2\n  1 1 *\nMines left: 0   Time: 0\n"
    )
    assert run(*argv, program=solver.main)[1].startswith(f"{move}{board}You win in ")
    for delay, start in (
        ("0", move),
        ("0.5", f"{board}{move}\n"),
        ("60", f"{board}{move}\n"),
    ):
        with monkeypatch.context() as patched:
            patched.setattr(sys, "stdout", screen := Watched())
            solver.main([*argv, "--delay", delay])
        assert screen.getvalue().startswith(f"{start}{board}The solver won.\n")
    assert waits == [0.5, 60]


@pytest.mark.parametrize(
    ("program", "about"),
    [
        (minesweeper.main, "Play Minesweeper by typing."),
        (solver.main, "Watch the solver play Minesweeper."),
    ],
)
def test_help(run, program, about):
    status, out, _ = run("--help", program=program)
    assert (status, about in out.splitlines()) == (0, True)


def test_a_closed_pipe_on_windows_is_no_error(tmp_path, monkeypatch):
    def program(argv):
        raise OSError(errno.EINVAL, "Invalid argument")

    with open(tmp_path / "out", "w") as out, monkeypatch.context() as patched:
        patched.setattr(sys, "stdout", out)
        assert minesweeper.exit_status(program, []) == 0


def test_a_closed_pipe_ends_the_program_quietly(monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe, monkeypatch.context() as patched:
        patched.setattr(sys, "stdout", pipe)
        assert minesweeper.exit_status(print, []) == 0
        assert os.path.samestat(os.fstat(writer), os.stat(os.devnull))


def test_trace_prints_each_call_and_cuts_a_long_one_on_a_terminal(run, monkeypatch):
    argv = ["--size", "40x1", "--mines", "0", "--trace"]
    out = run(*argv, typed="1 1\n")[1]
    assert "row 1, column 1 shows 0\n| row 1, column 2 shows 0\n" in out
    assert out.count("shows") == 40
    monkeypatch.setattr(sys, "stdout", screen := Watched())
    run(*argv, typed="1 1\n")
    assert "... of 40 calls" in screen.getvalue()
