"""What is asked of a Windows console, and what is made of its answers."""

import ctypes
import sys
from types import SimpleNamespace

import pytest

from sweeper.terminal import streams, windows
from sweeper.terminal.windows import InputRecord, WindowsTerminal

INPUT = 100
OUTPUT = 101
TIMED_OUT = 258


class Console:
    """A stand-in for kernel32, which notes what is done to it."""

    def __init__(self, *records):
        self.modes = {INPUT: 0x1F7, OUTPUT: 0x2}
        self.records = list(records)
        self.refuses = None  # the handle whose mode cannot be set
        self.can_read = True
        self.waits = []

    def GetConsoleMode(self, handle, mode):
        mode._obj.value = self.modes.get(handle.value, 0)
        return handle.value in self.modes

    def SetConsoleMode(self, handle, mode):
        if handle.value != self.refuses:
            self.modes[handle.value] = mode
        return handle.value != self.refuses

    def FlushConsoleInputBuffer(self, handle):
        self.records = []

    def WaitForSingleObject(self, handle, milliseconds):
        self.waits.append(milliseconds)
        return 0 if self.records else TIMED_OUT

    def ReadConsoleInputW(self, handle, records, room, count):
        records[: len(self.records)] = self.records
        count._obj.value = len(self.records)
        return self.can_read


def key(character, repeats=1):
    return InputRecord(kind=1, down=1, repeats=repeats, character=ord(character))


@pytest.fixture
def console():
    return Console()


@pytest.fixture
def screen(console):
    return WindowsTerminal(console, INPUT, OUTPUT)


@pytest.mark.parametrize(
    ("timeout", "milliseconds"),
    [(None, 500), (9, 500), (0.25, 250), (0.0001, 1), (0, 0)],
)
def test_a_wait_lasts_half_a_second_at_most(console, screen, timeout, milliseconds):
    assert screen.read(timeout) == b""
    assert console.waits == [milliseconds]


def test_a_held_key_repeats_and_a_key_with_no_character_is_nothing(console, screen):
    console.records = [key("a"), key("\0"), key("b", 3), key("\ud83d"), key("é")]
    assert screen.read(0) == "abbbé".encode()


def test_a_console_that_cannot_be_read_ends_the_program(console, screen):
    console.records = [key("a")]
    console.can_read = False
    with pytest.raises(SystemExit, match="1"):
        screen.read(0)


def test_ctrl_c_is_a_signal_between_reads(console, screen):
    screen.set_modes()
    assert console.modes == {INPUT: 0x288, OUTPUT: 0x7}
    screen.read(0)
    assert console.modes[INPUT] == 0x289


def test_unread_keys_do_not_reach_the_shell(console, screen):
    console.records = [key("a")]
    screen.restore_modes()
    assert screen.read(0) == b""


def test_a_console_has_every_colour_and_other_terminals_must_say_so(
    monkeypatch, screen
):
    for name in "NO_COLOR", "COLORTERM", "TERM":
        monkeypatch.delenv(name, raising=False)
    assert streams.colours(None, screen.rich_colours) == 256
    assert streams.colours(None, windows.Terminal.rich_colours) == 16


@pytest.mark.parametrize("handle", [INPUT, OUTPUT])
def test_either_end_may_be_too_old_or_no_console(console, handle):
    console.refuses = handle
    with pytest.raises(OSError, match="no virtual terminal mode"):
        WindowsTerminal(console, INPUT, OUTPUT)
    del console.modes[handle]
    with pytest.raises(OSError, match="not a console"):
        WindowsTerminal(console, INPUT, OUTPUT)


def test_the_console_is_found_by_its_descriptors_and_only_on_windows(
    monkeypatch, console
):
    msvcrt = SimpleNamespace(get_osfhandle=lambda descriptor: INPUT + descriptor)
    system = SimpleNamespace(
        platform="win32",
        stdin=SimpleNamespace(fileno=lambda: 0),
        stdout=SimpleNamespace(fileno=lambda: 1),
    )
    monkeypatch.setitem(sys.modules, "msvcrt", msvcrt)
    monkeypatch.setattr(ctypes, "WinDLL", lambda _: console, raising=False)
    monkeypatch.setattr(windows, "sys", system)
    screen = WindowsTerminal.attach()
    assert (screen.input.value, screen.output.value) == (INPUT, OUTPUT)
    assert [windows.is_console(each) for each in (0, 1, 2)] == [True, True, False]

    system.platform = "linux"
    assert not windows.is_console(0)
    with pytest.raises(OSError, match="not Windows"):
        WindowsTerminal.attach()
