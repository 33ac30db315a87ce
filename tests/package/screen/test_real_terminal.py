"""The real program on a real pseudo-terminal."""

import json
import os
import re
import select
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pyte
import pytest
from helpers import ROOT

from minesweeper import EXPERT, Game
from sweeper.ghost import GhostGame

fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
MAIN = "from sweeper import cli; exit(cli.main())"
RESTORED = b"\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006l"  # the mouse,
RESTORED += b"\x1b[0m\x1b[2J\x1b[H\x1b[?7h\x1b[?25h\x1b[?1049l"  # and the screen
ENDLESS = """
def think(*_):
    open({marker!r}, "w").close()
    while True:
        try:
            sum(range(1000))
        except Exception:
            pass
"""


class Program:
    def __init__(self, *argv, clock_file, size=(80, 24), code=MAIN, shell=(), **env):
        self.clock_file, self.now = clock_file, 0
        self.let_time_pass(0)
        self.master, self.slave = os.openpty()
        self.modes, self.raw = termios.tcgetattr(self.slave), b""
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.resize(*size)
        self.process = subprocess.Popen(
            shell
            or [
                sys.executable,
                "tests/package/false_clock.py",
                clock_file,
                code,
                *map(str, argv),
            ],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.slave),
            cwd=ROOT,
            env=os.environ
            | {"TERM": "xterm-256color", "PYTHONUTF8": "1", "NO_COLOR": ""}
            | env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def let_time_pass(self, seconds):
        self.now += seconds
        draft = self.clock_file.with_suffix(".new")
        draft.write_text(str(self.now))
        draft.replace(self.clock_file)

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(
            self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0)
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def until(self, condition):
        deadline = time.monotonic() + 60  # Only a test that has failed waits so long.
        while not (condition() if callable(condition) else condition in self.text):
            assert time.monotonic() < deadline, self.text
            self.drain(0.02)

    def drain(self, wait):
        while select.select([self.master], [], [], wait)[0]:
            self.raw += (data := os.read(self.master, 65536))
            self.stream.feed(data)
            wait = 0

    def send(self, text):
        data = text.encode()
        while data:
            data = data[os.write(self.master, data[:1024]) :]
            self.drain(0)

    def find(self, text):
        self.until(" quit")
        return next(
            (row.index(text), y)
            for y, row in enumerate(self.screen.display)
            if text in row
        )

    def places(self):
        """Where each cell of a hidden board is."""
        self.until(" quit")
        rows = [(y, row) for y, row in enumerate(self.screen.display) if "∙" in row]
        return {
            (row, col): (found.start(), y)
            for row, (y, line) in enumerate(rows)
            for col, found in enumerate(re.finditer("∙", line))
        }

    def status(self):
        self.until(lambda: self.process.poll() is not None)
        self.drain(0)
        return self.process.returncode


def click(place, button=0):
    where = f"{place[0] + 1};{place[1] + 1}"
    return f"\x1b[<{button};{where}M\x1b[<{button};{where}m"


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*argv, **options):
        started.append(Program(*argv, clock_file=tmp_path / "clock", **options))
        return started[-1]

    yield start
    for program in started:
        program.process.kill()
        program.process.wait()
        os.close(program.slave)
        os.close(program.master)


def test_381_clicks_in_one_burst_win_expert(start):
    game = Game(EXPERT, seed=4)
    game.reveal((0, 0))
    program = start("expert", "--seed", 4)
    places = program.places()
    safe = [cell for cell in game.player_board if cell not in game.real_board]
    assert len(safe) == 381
    program.send("".join(click(places[cell]) for cell in safe))
    program.until("You win")
    program.until("3BV/s")


def test_a_game_won_by_keys_sets_a_record(start, run):
    deal = "import minesweeper; minesweeper.Game.deal = lambda *_: frozenset({(0, 1)})"
    program = start("--size", "3x2", "--mines", 1, code=f"{deal}; {MAIN}")
    program.until(" quit")
    program.send("\x1b[H\x1b[5~\r")  # Home and PgUp lead to the corner.
    program.until(lambda: program.text.count("∙") == 5)
    program.let_time_pass(2)
    program.send("\x1b[B\r\x1bOC\rl\rk\r")
    program.until("A new best time!")
    assert len(json.loads(run("stats", "--json")[1])["levels"][0]["best_times"]) == 1


def test_a_click_far_to_the_right_lands_and_a_resize_redraws(start):
    program = start("--size", "120x10", "--mines", 100, size=(250, 30))
    x, y = program.find("∙")
    program.send(click((229, y), button=2))
    program.until("⚑")
    assert program.find("⚑") == (229 - (229 - x) % 2, y)
    program.resize(60, 20)
    program.until(lambda: " quit" in program.text and "<<" in program.text)
    assert program.text.count("⚑") == 1


def test_the_clock_ticks_by_itself(start):
    program = start("expert", "--seed", 1, "--start", "5,5")
    program.until("  0 s ")
    program.let_time_pass(61.5)
    program.until(" 61 s ")
    assert "Expert" in program.text


@pytest.mark.parametrize(
    ("way", "status"),
    [("q", 0), ("\x03", 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129), ("f", 1)],
)
def test_every_way_out_restores_the_terminal(start, way, status):
    fault = "import minesweeper; minesweeper.Game.mark = lambda *_: 1 / 0"
    program = start(code=f"{fault}; {MAIN}")
    program.until(" quit")
    assert termios.tcgetattr(program.slave) != program.modes
    program.send(way) if isinstance(way, str) else program.process.send_signal(way)
    assert program.status() == status
    assert termios.tcgetattr(program.slave) == program.modes
    assert (b"Traceback" in program.raw.rsplit(RESTORED)[1]) == (status == 1)


def test_a_hang_up_ends_the_program_and_keeps_the_game(start, run):
    program = start("expert", "--start", "5,5")
    program.until(" quit")
    os.close(program.master)
    program.master = os.open(os.devnull, os.O_RDONLY)
    assert program.process.wait(20) == 129
    assert "Mines left: 99" in run("resume")[1]


def test_ctrl_z_gives_the_terminal_back_until_fg(start):
    program = start()
    program.until(" quit")
    program.send("\x1a")
    program.until(lambda: RESTORED in program.raw)
    assert os.WIFSTOPPED(os.waitpid(program.process.pid, os.WUNTRACED)[1])
    assert termios.tcgetattr(program.slave) == program.modes
    program.process.send_signal(signal.SIGCONT)
    program.until(lambda: program.raw.count(b"\x1b[?1049h") == 2)
    program.send("f")
    program.until("⚑")


@pytest.mark.skipif(
    not shutil.which("bash"), reason="It needs a shell with job control."
)
@pytest.mark.parametrize(("option", "answer"), [("", "⚑"), ("--plain", "left: 9")])
def test_ctrl_z_and_fg_under_a_launcher(start, tmp_path, option, answer):
    shell = start(shell=["bash", "--norc", "-i"], PS1="ready$ ", HISTFILE=os.devnull)
    words = [
        sys.executable,
        "tests/package/false_clock.py",
        str(tmp_path / "clock"),
        MAIN,
    ]
    shell.until("ready$")
    shell.send(shlex.join(["sh", "-c", f"{shlex.join(words)} {option}; true"]) + "\r")
    shell.until("\n> " if option else " quit")
    shell.until(lambda: waiting_games(tmp_path))
    shell.send("\x1a")
    shell.until(lambda: b"Stopped" in shell.raw)
    shell.until(lambda: (b"Paused" if option else RESTORED) in shell.raw)
    shell.until(lambda: stopped_games(tmp_path))
    shell.send("fg\r")
    shell.until(lambda: shell.raw.count(b"left: 10" if option else b"?1049h") == 2)
    shell.send("f 1 1\r" if option else "f")
    shell.until(answer)


def stopped_games(marker):
    return games_in_state("T", marker)


def waiting_games(marker):
    """Python's readline misses a signal that comes between its prompt and its wait."""
    return games_in_state("S", marker)


def games_in_state(state, marker):
    """The Python processes in this state that have the marker among their arguments."""
    if not os.path.isdir("/proc"):
        pytest.skip("It needs /proc.")
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            words = (folder / "cmdline").read_text()
            is_ours = words.startswith(sys.executable) and str(marker) in words
            if is_ours and f"State:\t{state}" in (folder / "status").read_text():
                found.append(folder)
    return found


@pytest.mark.parametrize(("way", "status"), [("\x03", 130), (signal.SIGTERM, 143)])
def test_endless_work_can_be_suspended_and_stopped(start, tmp_path, way, status):
    marker = tmp_path / "thinking"
    (tmp_path / "slow.py").write_text(ENDLESS.format(marker=str(marker)))
    options = ["--strategy", f"{tmp_path}/slow.py:think", "--delay", 0, "--seed", 1]
    program = start("autoplay", "expert", "--first", "safe", *options)
    program.until(marker.exists)
    program.send("\x1a")
    assert os.WIFSTOPPED(os.waitpid(program.process.pid, os.WUNTRACED)[1])
    assert termios.tcgetattr(program.slave) == program.modes
    program.process.send_signal(signal.SIGCONT)
    program.until(lambda: program.raw.count(b"?1049h") == 2 and " quit" in program.text)
    program.send(way) if isinstance(way, str) else program.process.send_signal(way)
    assert program.status() == status
    assert termios.tcgetattr(program.slave) == program.modes
    assert RESTORED in program.raw[-200:]  # The line that it had reached may follow.


def test_a_bots_breakpoint_gets_the_terminal_and_gives_it_back(start, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("def move(p):\n    breakpoint()\n    return sorted(p.hidden)")
    program = start("autoplay", "expert", "--bot", bot, "--delay", 0, "--seed", 1)
    program.until(lambda: "(Pdb)" in program.text)
    assert termios.tcgetattr(program.slave) == program.modes
    program.send("p p.mines + 1\n")
    program.until(lambda: "100" in program.text)
    program.send("c\n")
    program.until(lambda: "A needless risk" in program.text)
    program.send("q")
    assert program.status() == 0


def test_every_mouse_mode_is_set_and_the_screen_is_left_clean(start):
    """PuTTY has no mode 1003. GNU screen, like pyte, may have no alternate screen."""
    program = start()
    program.until(" quit")
    assert b"\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h" in program.raw
    program.send("q")
    assert (program.status(), program.text.strip()) == (0, "")


def test_typed_lines_can_be_edited_and_recalled(start, tmp_path):
    pytest.importorskip("readline")
    program = start("--plain", INPUTRC=os.devnull)
    program.until(lambda: program.raw.endswith(b"> "))
    program.send("f 1 1\r")
    program.until(lambda: b"left: 9" in program.raw and program.raw.endswith(b"> "))
    program.send("\x1b[A\x7f2\r")
    program.until(lambda: b"1 | F F" in program.raw and program.raw.endswith(b"> "))
    program.until(lambda: waiting_games(tmp_path))
    program.process.terminate()
    assert program.status() == 143
    assert termios.tcgetattr(program.slave) == program.modes


def test_the_viewer_is_told_that_the_solver_lost(start):
    program = start(
        "autoplay", "expert", "--strategy", "random", "--delay", 0, "--seed", 1
    )
    program.until("The solver lost")
    assert "You lose" not in program.text


def test_after_kill_9_resume_has_every_move(start, run):
    flags = 20
    program = start("expert", "--seed", 1)
    program.until(" quit")
    program.send("\r" + "\x1b[6~" + "lf" * 20)
    program.until(
        lambda: program.text.count("⚑") == flags and program.raw.endswith(b"\x1b[K")
    )
    board = program.screen.display[3:19]
    program.process.kill()
    run(typed="f 1 1\n")  # A newer game, but a piped one.
    resumed = start("resume")
    resumed.until(" quit")
    assert resumed.screen.display[3:19] == board


def test_a_level_of_ghostsweeper_by_mouse_with_a_joker(start):
    program, game = start("ghost", "--seed", 3), GhostGame(seed=3)
    places = program.places()
    clicks = click(program.find("\\w/"))
    game.joker((0, 0))
    clicks += click(places[0, 0])
    while game.level == 1:
        cell = next(
            c
            for c, f in game.boards.player_board.items()
            if f == "." and c not in game.hiding
        )
        game.reveal(cell)
        clicks += click(places[cell])
    program.send(clicks)
    program.until("Level 1 is clear!")
    assert f"{game.score:,}" in program.text
    assert "jokers 250" in program.text
    program.send("\r")
    program.until(lambda: program.text.count("\\w/") == 4)


@pytest.mark.parametrize("plain", [[], ["--plain"]])
def test_the_countdown_ends_the_game_with_no_key_pressed(start, plain):
    program = start("ghost", "--seed", 3, "--start", "3,3", *plain)
    program.until("3:00")
    program.let_time_pass(181)
    program.until("You lose: time ran out")
    assert program.text.count("You lose") == 1


def test_autoplay_can_be_paused_stepped_and_hurried(start, home):
    program = start("autoplay", "--seed", 2, "--delay", 6)
    program.until(" quit")
    program.until("the first move")
    program.send("s")
    program.until("stopped")
    program.send("+" * 12 + " ")
    program.until("64 times the speed")
    program.until(lambda: program.let_time_pass(1) or "The solver won" in program.text)
    assert not home.exists()


def test_replay_steps_both_ways(start, run, board_file):
    run("--board", board_file(".*.", "...", "..*"), typed="1 1\nf 1 2\n3 3\n")
    program = start("replay")
    program.until(" quit")
    program.send("\x1b[F")
    program.until("You lose")
    program.send("\x1b[D")
    program.until("Move 2 of 3: mark the > cell. That flag was a guess")


@pytest.mark.parametrize(("argv", "env"), [(["--plain"], {}), ([], {"TERM": "dumb"})])
def test_typed_play_is_the_fallback(start, tmp_path, argv, env):
    program = start(*argv, **env)
    program.until("Mines left: 10")
    program.until("\n> ")
    program.until(lambda: waiting_games(tmp_path))
    program.send("\x03")
    assert program.status() == 130
    assert b"\x1b[?1049h" not in program.raw
    assert b"Traceback" not in program.raw


def test_a_refused_first_move_leaves_the_terminal_alone(start):
    program = start("--start", "10,1")
    assert program.status() == 2
    assert program.raw.startswith(b"That cell is off the board")


def test_no_color_and_an_ascii_terminal(start):
    program = start(NO_COLOR="1", PYTHONIOENCODING="ascii")
    program.until(" quit")
    assert program.raw.isascii()
    assert b"38;5" not in program.raw
    assert len(re.findall(r"(\.[ \]]+){9}", program.text)) == 9
