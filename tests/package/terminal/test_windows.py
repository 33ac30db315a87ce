"""The Windows path, against a stand-in for the console's calls."""

import ctypes
import os
import subprocess
import sys

import pytest
from helpers import ROOT

from sweeper import launch
from sweeper.terminal import streams, terminal
from sweeper.terminal.windows import InputRecord, WindowsTerminal

INPUT = 3
OUTPUT = 7


class Kernel:
    def __init__(self, *bursts, modern=True):
        self.modes = {INPUT: 0x1F7, OUTPUT: 0x3}
        self.bursts = list(bursts)
        self.modern = modern
        self.modes_while_reading = None

    def GetConsoleMode(self, handle, mode):
        mode._obj.value = self.modes[handle.value]
        return 1

    def SetConsoleMode(self, handle, mode):
        if handle.value == INPUT and mode & 0x200 and not self.modern:
            return 0
        self.modes[handle.value] = mode
        return 1

    def FlushConsoleInputBuffer(self, handle):
        return 1

    def WaitForSingleObject(self, handle, milliseconds):
        assert 0 <= milliseconds <= 500
        return 0 if self.bursts else 0xFFFFFFFF

    def ReadConsoleInputW(self, handle, records, room, count):
        self.modes_while_reading = dict(self.modes)
        resize = InputRecord(kind=4, down=1, repeats=1, character=ord("q"))
        shift = InputRecord(kind=1, down=1, repeats=1, key=16)
        burst = [resize, shift]
        for letter in self.bursts.pop(0):
            burst.append(InputRecord(kind=1, down=1, repeats=1, character=ord(letter)))
            burst.append(InputRecord(kind=1, down=0, repeats=1, character=ord(letter)))
        records[: len(burst)] = burst
        count._obj.value = len(burst)
        return 1


@pytest.mark.parametrize(("last", "status"), [(["q"], 0), (["\x03"], 130), ([], 1)])
def test_a_game_is_won_and_the_modes_are_restored(run, monkeypatch, last, status):
    kernel = Kernel("\x1b[B\x1b", "[Bll", "\r", *last)
    monkeypatch.setattr(
        launch, "find_terminal", lambda: WindowsTerminal(kernel, INPUT, OUTPUT)
    )
    ended, out, _ = run("--size", "5x5", "--mines", "16")
    assert ended == status
    assert "You win" in out
    assert terminal.LEAVE in out
    assert kernel.modes_while_reading == {INPUT: 0x288, OUTPUT: 0x7}
    assert kernel.modes == {INPUT: 0x1F7, OUTPUT: 0x3}


def test_an_old_console_is_refused_and_left_as_it_was():
    kernel = Kernel(modern=False)
    with pytest.raises(OSError, match="virtual terminal"):
        WindowsTerminal(kernel, INPUT, OUTPUT)
    assert kernel.modes == {INPUT: 0x1F7, OUTPUT: 0x3}


def test_a_record_is_laid_out_as_windows_lays_it_out():
    assert ctypes.sizeof(InputRecord) == 20
    assert InputRecord.down.offset == 4
    assert InputRecord.character.offset == 14


@pytest.mark.parametrize("mode", ["r", "w"])
def test_the_null_device_is_no_terminal(mode):
    """On Windows, isatty says that it is one."""
    with open(os.devnull, mode) as nowhere:
        assert not streams.is_terminal(nowhere)


def test_it_plays_without_the_posix_modules():
    script = (
        "import sys\n"
        "sys.modules.update(dict.fromkeys(['curses', 'termios', 'fcntl', 'tty']))\n"
        "from sweeper import cli\n"
        "cli.main(['autoplay'])"
    )
    command = [sys.executable, "-c", script]
    out = subprocess.check_output(command, cwd=ROOT, text=True)
    assert out.count("You win") + out.count("You lose") == 1
