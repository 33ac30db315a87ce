"""The terminal on Windows 10 and later, through the console's own calls."""

import ctypes
import math
import sys
from ctypes import byref, c_int32, c_uint16, c_uint32, c_void_p
from typing import Any

from sweeper.terminal.terminal import Terminal

# These have the names that Windows gives them.
ENABLE_PROCESSED_OUTPUT = 0x1
ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4  # Obey escape sequences.
ENABLE_PROCESSED_INPUT = 0x1  # Ctrl-C is a signal, and not a key.
ENABLE_WINDOW_INPUT = 0x8  # A resize ends the wait for input.
ENABLE_EXTENDED_FLAGS = 0x80  # Alone, it turns off quick-edit, which takes the clicks.
ENABLE_VIRTUAL_TERMINAL_INPUT = 0x200  # Keys and the mouse come as escape sequences.
KEY_EVENT = 1
WAIT_OBJECT_0 = 0  # There is input.
WAIT_TIMEOUT = 0x102

OUTPUT_MODE = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING
INPUT_MODE = ENABLE_WINDOW_INPUT | ENABLE_EXTENDED_FLAGS | ENABLE_VIRTUAL_TERMINAL_INPUT

LONGEST_WAIT = 0.5  # seconds; Python cannot run a signal handler while the wait lasts
RECORDS_PER_READ = 512  # Any more wait for the next read.
CONSOLE_GONE_STATUS = 1


class InputRecord(ctypes.Structure):
    """An INPUT_RECORD, read as a key event."""

    _fields_ = (
        ("kind", c_uint16),
        ("down", c_int32),
        ("repeats", c_uint16),
        ("key", c_uint16),
        ("scan", c_uint16),
        ("character", c_uint16),
        ("modifiers", c_uint32),
    )


def is_console(descriptor: int) -> bool:
    """Whether a descriptor leads to a console: no other device has a console mode."""
    if sys.platform == "win32":
        import msvcrt  # Only Windows has it.

        handle = c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.WinDLL("kernel32").GetConsoleMode(handle, byref(c_uint32())))
    return False


class WindowsTerminal(Terminal):
    """A console in virtual terminal mode, where it acts like any other terminal."""

    rich_colours = True

    @classmethod
    def attach(cls) -> "WindowsTerminal":
        """The console of standard input and output."""
        if sys.platform == "win32":
            import msvcrt  # Only Windows has it.

            input_handle = msvcrt.get_osfhandle(sys.stdin.fileno())
            output_handle = msvcrt.get_osfhandle(sys.stdout.fileno())
            return cls(ctypes.WinDLL("kernel32"), input_handle, output_handle)
        raise OSError("This is not Windows.")

    def __init__(self, kernel: Any, input_handle: int, output_handle: int) -> None:
        """Note the console's modes, and raise OSError if it cannot use ours.

        `kernel` makes the console's calls. A test can pass a false one.
        """
        super().__init__()
        self.kernel = kernel
        self.input = c_void_p(input_handle)
        self.output = c_void_p(output_handle)
        self.saved_input_mode = self.get_mode(self.input)
        self.saved_output_mode = self.get_mode(self.output)
        try:
            self.set_modes()  # An old console refuses, and gets typed play.
        finally:
            self.restore_modes()

    def get_mode(self, handle: c_void_p) -> int:
        """The mode of the input or the output."""
        mode = c_uint32()
        if not self.kernel.GetConsoleMode(handle, byref(mode)):
            raise OSError("This is not a console.")
        return mode.value

    def set_modes(self) -> None:
        """Have the console use escape sequences in both directions."""
        set_mode = self.kernel.SetConsoleMode
        can_draw = set_mode(self.output, self.saved_output_mode | OUTPUT_MODE)
        if not can_draw or not set_mode(self.input, INPUT_MODE):
            raise OSError("This console has no virtual terminal mode.")

    def restore_modes(self) -> None:
        """Put the modes back, and drop unread clicks so that the shell gets none."""
        self.kernel.FlushConsoleInputBuffer(self.input)
        self.kernel.SetConsoleMode(self.input, self.saved_input_mode)
        self.kernel.SetConsoleMode(self.output, self.saved_output_mode)

    def read(self, timeout: float | None) -> bytes:
        """The bytes that have come: none, if a resize or the timeout came first."""
        # Ctrl-C is a key while we wait for keys, and a signal while we compute.
        self.kernel.SetConsoleMode(self.input, INPUT_MODE)
        try:
            return self.wait_for_keys(timeout)
        finally:
            self.kernel.SetConsoleMode(self.input, INPUT_MODE | ENABLE_PROCESSED_INPUT)

    def wait_for_keys(self, timeout: float | None) -> bytes:
        """Wait for the console's input, and return the characters typed, as bytes."""
        seconds = LONGEST_WAIT if timeout is None else min(timeout, LONGEST_WAIT)
        milliseconds = math.ceil(1000 * seconds)
        outcome = self.kernel.WaitForSingleObject(self.input, milliseconds)
        if outcome == WAIT_TIMEOUT:
            return b""
        records = (InputRecord * RECORDS_PER_READ)()  # an array, for Windows to fill
        count = c_uint32()
        has_read = outcome == WAIT_OBJECT_0 and self.kernel.ReadConsoleInputW(
            self.input, records, len(records), byref(count)
        )
        if not has_read:
            raise SystemExit(CONSOLE_GONE_STATUS)
        text = ""
        for record in records[: count.value]:
            # A key such as Shift has no character.
            if record.kind == KEY_EVENT and record.down and record.character:
                text += chr(record.character) * record.repeats
        return text.encode(errors="ignore")  # Half an emoji cannot be encoded.
