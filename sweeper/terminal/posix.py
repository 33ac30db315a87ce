"""The terminal on Linux, macOS and their kin."""

import os
import select
import signal
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sweeper.terminal import signals
from sweeper.terminal.terminal import Terminal

# Bytes to read at once: more than is likely to be waiting.
INPUT_BYTES = 65536
WAKEUP_BYTES = 4096  # Each signal writes one.


class PosixTerminal(Terminal):
    """A terminal that termios controls."""

    def __init__(self) -> None:
        """Note the modes. If they cannot be read and set, raise OSError."""
        super().__init__()
        self.input = sys.stdin.fileno()
        try:
            self.saved_modes = termios.tcgetattr(self.input)
            termios.tcsetattr(self.input, termios.TCSANOW, self.saved_modes)
        except termios.error as error:
            raise OSError(*error.args) from error

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Use the full screen, and let a signal end the wait in `read`."""
        # Python resumes a select after a signal's handler has run. So each signal also
        # writes to a pipe, which the select watches.
        self.wakeup_reader, wakeup_writer = os.pipe()
        os.set_blocking(wakeup_writer, False)
        earlier_writer = signal.set_wakeup_fd(wakeup_writer)
        try:
            with super().taken_over():
                yield
        finally:
            signal.set_wakeup_fd(earlier_writer)
            os.close(self.wakeup_reader)
            os.close(wakeup_writer)

    def set_modes(self) -> None:
        """Use cbreak mode, not raw mode, so that Ctrl-C and Ctrl-Z stay signals."""
        with suppress(termios.error):
            tty.setcbreak(self.input, termios.TCSANOW)
            modes = termios.tcgetattr(self.input)
            modes[tty.IFLAG] &= ~termios.IXON  # Or Ctrl-S would freeze the game.
            termios.tcsetattr(self.input, termios.TCSANOW, modes)

    def restore_modes(self) -> None:
        """Put the modes back, and drop unread clicks so that the shell gets none."""
        with suppress(termios.error):
            termios.tcsetattr(self.input, termios.TCSAFLUSH, self.saved_modes)

    def stop_with_first_modes(self) -> None:
        """Suspend the process, and give the shell the modes as they were found."""
        modes = self.saved_modes
        with signals.handling("SIGTTOU", signal.SIG_IGN), suppress(termios.error):
            modes = termios.tcgetattr(self.input)
            termios.tcsetattr(self.input, termios.TCSANOW, self.saved_modes)
        signals.stop()
        with suppress(termios.error):
            termios.tcsetattr(self.input, termios.TCSANOW, modes)

    def read(self, timeout: float | None) -> bytes:
        """The bytes that have come: none, if a signal or the timeout came first."""
        ready, _, _ = select.select([self.input, self.wakeup_reader], [], [], timeout)
        if self.wakeup_reader in ready:
            os.read(self.wakeup_reader, WAKEUP_BYTES)
        if self.input not in ready:
            return b""
        with suppress(OSError):
            if data := os.read(self.input, INPUT_BYTES):
                return data
        # The terminal has gone. Send any last output nowhere, so that it cannot fail.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, sys.stdout.fileno())
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # It may come during the cleanup.
        raise signals.Signalled(signal.SIGHUP)
