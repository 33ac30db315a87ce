"""Which front end a command gets, and what the options do on the way there."""

import io
import json
import os
import subprocess
import sys
from contextlib import closing

import pytest
from helpers import ROOT
from playing import Paper

from sweeper import cli, launch
from sweeper.commands import parse
from sweeper.store import database
from sweeper.store.store import Store
from sweeper.terminal import streams

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs termios.")


@pytest.fixture
def full_screen(run, monkeypatch):
    """Run the program on a terminal that types these bytes. Returns what it drew."""

    def play(line, keys):
        written = []
        bursts = iter([keys, b"q"])
        paper = Paper((80, 24))
        paper.write = written.append
        paper.read = lambda _: next(bursts)
        monkeypatch.setattr(launch, "find_terminal", lambda: paper)
        assert run(*line.split())[0] == 0
        return "".join(written)

    return play


def test_the_options_of_the_look_reach_the_full_screen(full_screen):
    assert "∙" in full_screen("", b"")
    assert "∙" not in full_screen("--ascii", b"")
    assert "\x1b[0;90;47m" not in full_screen("--color never", b"")


def test_the_settings_hold_for_any_game_but_one_with_a_seed(full_screen, store):
    store.remember("level", [16, 16, 40])
    store.remember("first", "safe")
    assert "Intermediate, safe start" in full_screen("", b"")
    assert "Expert, safe start" in full_screen("expert", b"")
    seeded = full_screen("--seed 1", b"")
    assert ("Beginner" in seeded, "safe start" in seeded) == (True, False)


def test_question_marks_come_from_the_option_or_the_settings(run, full_screen, store):
    assert "  1 | ?" in run("--question-marks", typed="f 1 1\nf 1 1\n")[1]
    assert "  1 | ?" not in run(typed="f 1 1\nf 1 1\n")[1]
    store.remember("question_marks", True)
    for line in "", "daily":
        full_screen(line, b"ff")
        assert '"question_marks": true' in store.column("SELECT setup FROM games")[-1]


def test_cheat_trace_and_start_all_have_their_say(run, board_file):
    board = board_file("...*", "....")
    said = run("--board", board, "--cheat", "--trace", "--start", "1,1")[1]
    for words in "Cheat is on", "Trace is on", "row 1, column 1 shows 0":
        assert words in said


def test_leaving_keeps_the_time_since_the_last_move(
    run, full_screen, clock, monkeypatch
):
    show = Paper.show

    def slowly(*arguments):
        clock.now += 5
        show(*arguments)

    monkeypatch.setattr(Paper, "show", slowly)
    full_screen("expert --start 5,5", b"")
    (game,) = json.loads(run("history", "--json")[1])
    assert game["seconds"] == pytest.approx(10, abs=0.5)


@pytest.mark.parametrize(("has_input", "can_draw"), [(True, False), (False, True)])
@posix_only
def test_the_full_screen_needs_a_terminal_at_both_ends(
    monkeypatch, has_input, can_draw
):
    monkeypatch.setattr("sweeper.terminal.posix.PosixTerminal", lambda: "a terminal")
    monkeypatch.setattr(streams, "is_terminal", lambda _: has_input)
    monkeypatch.setattr(streams, "can_draw", lambda: can_draw)
    assert launch.find_terminal() is None
    has_input = can_draw = True
    assert launch.find_terminal() == "a terminal"


@posix_only
def test_input_that_has_no_modes_gets_typed_play(monkeypatch):
    monkeypatch.setattr(streams, "is_terminal", lambda _: True)
    monkeypatch.setattr(streams, "can_draw", lambda: True)
    with open(os.devnull) as nothing:
        monkeypatch.setattr(sys, "stdin", nothing)
        assert launch.find_terminal() is None


@posix_only
def test_ctrl_z_in_typed_play_gives_the_shell_its_modes_meanwhile(monkeypatch):
    import termios
    import tty

    from sweeper.terminal import lines, signals

    master, slave = os.openpty()
    with open(master), open(slave) as typing:
        monkeypatch.setattr(sys, "stdin", typing)
        shells = termios.tcgetattr(slave)
        suspender = lines.Suspender()
        tty.setcbreak(slave)
        ours = termios.tcgetattr(slave)
        seen = []
        monkeypatch.setattr(
            signals, "stop", lambda: seen.append(termios.tcgetattr(slave))
        )
        suspender.suspend()
        assert (seen, termios.tcgetattr(slave)) == ([shells], ours)


@pytest.mark.parametrize(
    ("options", "is_told"),
    [([], True), (["--plain"], False), (["--screen-reader"], False)],
)
@pytest.mark.parametrize("variable", ["PYCHARM_HOSTED", "MSYSTEM"])
def test_an_ide_is_told_how_to_get_the_full_screen(
    run, monkeypatch, variable, options, is_told
):
    monkeypatch.setenv(variable, "1")
    assert ("use a real terminal" in run(*options)[1]) == is_told


@pytest.mark.parametrize(
    ("line", "bots", "level"),
    [
        ("--bot a.py EXPERT", ["a.py"], "expert"),
        ("--bot a.py b.py", ["a.py", "b.py"], None),
        ("--bot expert", ["expert"], None),
    ],
)
def test_a_level_may_follow_the_list_of_bots(line, bots, level):
    options = parse(["bench", *line.split()])
    assert (options.bot, options.level) == (bots, level)


@pytest.mark.parametrize(
    ("platform", "variables", "folder"),
    [
        ("win32", {"LOCALAPPDATA": "local"}, "local"),
        ("win32", {}, "~/AppData/Local"),
        ("darwin", {}, "~/Library/Application Support"),
        ("linux", {"XDG_DATA_HOME": os.path.abspath("data")}, os.path.abspath("data")),
        ("linux", {}, "~/.local/share"),
    ],
)
def test_where_each_system_keeps_the_store(monkeypatch, platform, variables, folder):
    for name in "MINESWEEPER_HOME", "LOCALAPPDATA", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    with monkeypatch.context() as patch:
        for name, value in variables.items():
            patch.setenv(name, value)
        patch.setattr(sys, "platform", platform)
        path = database.usual_path()
    assert path == os.path.join(
        os.path.expanduser(folder), "minesweeper", "store.sqlite3"
    )


FREE_LOCKS = """
import sys
from sweeper.store.locks import Locks
print([number for number in range(4) if Locks(sys.argv[1]).take(number)])
"""


def test_each_lock_holds_against_another_process_until_it_is_let_go(home):
    def free_elsewhere():
        words = [sys.executable, "-c", FREE_LOCKS, home / "open.lock"]
        return json.loads(subprocess.check_output(words, cwd=ROOT))

    with closing(Store(pytest.fail)) as store:
        store.remember("theme", "dark")
        for number in 1, 2:
            assert store.locks.take(number)
        store.locks.release(1)
        assert free_elsewhere() == [0, 1, 3]
    assert free_elsewhere() == [0, 1, 2, 3]


class Window(io.StringIO):
    """The standard input of IDLE or Thonny."""

    def isatty(self):
        return True


@pytest.mark.parametrize("place", ["notebook", "window"])
def test_a_game_that_is_typed_in_a_notebook_or_a_window_is_clean(
    place, monkeypatch, capsys, store
):
    if place == "notebook":
        lines = iter(["1 1", "quit"])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
        monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    else:
        monkeypatch.setattr(sys, "stdin", Window("1 1\nquit\n"))
    with pytest.raises(SystemExit):
        cli.main(["--size", "3x3", "--mines", "0"])
    assert "You win" in capsys.readouterr().out
    assert store.column("SELECT assisted FROM results") == [0]


def test_the_version(run):
    assert (
        run("--version") == run("bench", "--version") == (0, "minesweeper 1.0.0\n", "")
    )
