"""The terminal on Linux, macOS and their kin."""

import os
import select
import signal
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sweeper.terminal.terminal import Terminal


class PosixTerminal(Terminal):
    def __init__(self) -> None:
        super().__init__()
        self.input = sys.stdin.fileno()
        try:
            self.saved = termios.tcgetattr(self.input)
            termios.tcsetattr(self.input, termios.TCSANOW, self.saved)
        except termios.error as error:
            raise OSError(*error.args) from error

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        # Python resumes a select after a signal handler, so a signal must also write to a pipe.
        self.woken, waker = os.pipe()
        os.set_blocking(waker, False)
        earlier = signal.set_wakeup_fd(waker)
        try:
            with super().taken_over():
                yield
        finally:
            signal.set_wakeup_fd(earlier)
            os.close(self.woken)
            os.close(waker)

    def set_modes(self) -> None:
        with suppress(termios.error):
            tty.setcbreak(
                self.input, termios.TCSANOW
            )  # Ctrl-C and Ctrl-Z stay signals.
            modes = termios.tcgetattr(self.input)
            modes[tty.IFLAG] &= ~termios.IXON  # Or Ctrl-S would freeze the game.
            termios.tcsetattr(self.input, termios.TCSANOW, modes)

    def restore_modes(self) -> None:
        with suppress(termios.error):  # Flushing keeps unread clicks from the shell.
            termios.tcsetattr(self.input, termios.TCSAFLUSH, self.saved)

    def read(self, timeout: float | None) -> bytes:
        ready, _, _ = select.select([self.input, self.woken], [], [], timeout)
        if self.woken in ready:
            os.read(self.woken, 4096)
        if self.input not in ready:
            return b""
        with suppress(OSError):
            if data := os.read(self.input, 65536):
                return data
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # It has hung up.
        raise SystemExit(128 + signal.SIGHUP)
