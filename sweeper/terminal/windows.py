"""The terminal on Windows 10 and later, through the console's own calls."""

import ctypes
import math
import sys
from ctypes import byref, c_int32, c_uint16, c_uint32, c_void_p
from typing import Any

from sweeper.terminal.terminal import Terminal

OUTPUT_MODES = 0x1 | 0x4  # processed output, virtual terminal sequences
INPUT_MODES = (
    0x200 | 0x8 | 0x80
)  # sequences, resizes, and no quick-edit to take the clicks
KEY_EVENT, SIGNALLED, TIMED_OUT = 1, 0, 0x102
LONGEST_WAIT = 0.5  # seconds; Python cannot run a signal handler while the wait lasts


class Record(ctypes.Structure):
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


class WindowsTerminal(Terminal):
    rich_colours = True

    @classmethod
    def attach(cls) -> "WindowsTerminal":
        if sys.platform == "win32":
            import msvcrt

            handles = (
                msvcrt.get_osfhandle(stream.fileno())
                for stream in (sys.stdin, sys.stdout)
            )
            return cls(ctypes.WinDLL("kernel32"), *handles)
        raise OSError("This is not Windows.")

    def __init__(self, kernel: Any, input_handle: int, output_handle: int) -> None:
        super().__init__()
        self.kernel, self.input, self.output = (
            kernel,
            c_void_p(input_handle),
            c_void_p(output_handle),
        )
        self.saved = [self.mode(self.input), self.mode(self.output)]
        try:
            self.set_modes()  # An old console refuses, and gets typed play.
        finally:
            self.restore_modes()

    def mode(self, handle: c_void_p) -> int:
        mode = c_uint32()
        if not self.kernel.GetConsoleMode(handle, byref(mode)):
            raise OSError("This is not a console.")
        return mode.value

    def set_modes(self) -> None:
        for handle, mode in (
            (self.output, self.saved[1] | OUTPUT_MODES),
            (self.input, INPUT_MODES),
        ):
            if not self.kernel.SetConsoleMode(handle, mode):
                raise OSError("This console has no virtual terminal mode.")

    def restore_modes(self) -> None:
        self.kernel.FlushConsoleInputBuffer(self.input)
        self.kernel.SetConsoleMode(self.input, self.saved[0])
        self.kernel.SetConsoleMode(self.output, self.saved[1])

    def read(self, timeout: float | None) -> bytes:
        seconds = LONGEST_WAIT if timeout is None else min(timeout, LONGEST_WAIT)
        waited = self.kernel.WaitForSingleObject(self.input, math.ceil(1000 * seconds))
        if waited == TIMED_OUT:
            return b""
        records, count = (Record * 512)(), c_uint32()
        if waited != SIGNALLED or not self.kernel.ReadConsoleInputW(
            self.input, records, len(records), byref(count)
        ):
            raise SystemExit(1)  # The console has gone.
        keys = [
            key for key in records[: count.value] if key.kind == KEY_EVENT and key.down
        ]
        text = "".join(
            chr(key.character) * key.repeats for key in keys if key.character
        )
        return text.encode(errors="ignore")
