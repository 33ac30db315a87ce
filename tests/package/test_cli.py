"""Options, exit statuses and pipes."""

import errno
import os
import shutil
import subprocess
import sys

import pytest
from helpers import PROGRAM, ROOT, play_in

from sweeper import cli
from sweeper.english import quoted


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("hard", "no level"),
        ("--size 5x5 --mines 25", "24"),
        ("--size 256x2", "255"),
        ("--start 0,1", "off the board"),
        ("--size 1x1 --mines 1", "take 1 mine."),
        ("--size 2x1 --start 2,1", "1 row and 2 columns"),
        ("--theme blue", "light"),
        ("--board missing\x1b[2J", "Cannot read missing?[2J"),
        ("expert --board x", "a level cannot go with it"),
        (
            "--no-guess --size 2x2 --mines 1 --start 1,1",
            "with 1 mine that needs no guess",
        ),
        ("stats --seed 1", "--seed"),
        ("resume", "no unfinished game"),
        ("replay", "no finished game"),
        ("export", "no game"),
        ("analyse", "FILE"),
        ("generate --count 0", "from 1"),
        ("generate --count 2 --format mbf", "one board"),
        ("generate --start 10,1", "off the board"),
        ("autoplay --strategy clever", "module:function"),
        ("ghost --start 9,9", "off the board"),
    ],
)
def test_a_bad_option_gets_one_line_and_status_2(run, argv, cause):
    status, out, err = run(*argv.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    "argv", [["autoplay", "--size", "99x99"], ["generate", "--count", "9999"]]
)
def test_a_closed_pipe_gives_no_traceback(argv):
    with subprocess.Popen(
        [*PROGRAM, *argv], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@pytest.mark.skipif(
    not os.path.exists("/dev/full"), reason="It needs a device that is always full."
)
def test_a_full_disk_gets_a_message():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*PROGRAM, "generate"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr.count("\n"), "No space" in done.stderr) == (
        2,
        1,
        True,
    )


@pytest.mark.parametrize("command", [[], ["autoplay"]])
def test_the_installed_program_takes_basic_too(run, command):
    out = run(*command, "--basic", "--size", "3x3", "--mines", 0, "--start", "1,1")[1]
    assert "For this board again, add --seed" in out


def test_a_closed_pipe_on_windows_is_no_error(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert cli.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not cli.is_closed_pipe(OSError(errno.ENOSPC, "No space"))


@pytest.mark.parametrize(
    ("platform", "path", "typed"),
    [
        ("win32", r"C:\boards\a.mine", r"C:\boards\a.mine"),
        ("win32", r"C:\my boards\a&b", r'"C:\my boards\a&b"'),
        ("linux", "my board", "'my board'"),
    ],
)
def test_a_file_is_quoted_as_the_shell_needs_it(monkeypatch, platform, path, typed):
    monkeypatch.setattr(sys, "platform", platform)
    assert quoted(path) == typed


def test_the_theme_option_is_remembered(run, store):
    run("--theme", "dark")
    assert store.settings() == {"theme": "dark"}


@pytest.mark.parametrize("file", ["minesweeper.py", "solver.py"])
def test_basic_keeps_the_package_out(file):
    assert "3BV" in play_in(ROOT, file)[1]
    status, out, imported = play_in(ROOT, file, "--basic", python=["-X", "importtime"])
    assert (status, "For this board again" in out) == (0, True)
    assert " sweeper" not in imported


def test_the_cores_tests_need_only_the_two_files(tmp_path):
    shutil.copytree(
        ROOT / "tests",
        tmp_path / "tests",
        ignore=lambda *_: ["package"],
        copy_function=shutil.copy,  # Wine lacks the call that the default makes.
    )
    for file in ["minesweeper.py", "solver.py"]:
        shutil.copy(ROOT / file, tmp_path)
    command = [sys.executable, "-E", "-m", "pytest", "-k", "prints or no_flag"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
