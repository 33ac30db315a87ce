"""Typed input, a line at a time, with editing and history where Python has them."""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress

from sweeper.terminal import signals
from sweeper.terminal.streams import is_in_a_window, is_terminal

PROMPT = "> "


def typed_lines(longest: int, prompt: str = PROMPT) -> Iterator[str]:
    """The lines of the input. A long one may be cut off just past the limit."""
    if is_terminal(sys.stdin) and is_terminal(sys.stdout):
        return edited_lines(prompt)
    if is_in_a_window():
        return asked_lines(prompt)
    return plain_lines(longest, prompt)


def edited_lines(prompt: str = PROMPT) -> Iterator[str]:
    """The lines typed at a terminal, with editing and history if Python has them."""
    with suppress(ImportError):  # Windows has no readline, but its console edits lines.
        import readline  # noqa: F401  (Importing it is what turns it on for `input`.)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    return asked_lines(prompt)


def asked_lines(prompt: str) -> Iterator[str]:
    """The lines that `input` gives, until the input ends."""
    with suppress(EOFError):
        while True:
            yield input(prompt)


def plain_lines(longest: int, prompt: str = PROMPT) -> Iterator[str]:
    """The lines of a pipe or a file. Each is cut off one character past `longest`."""
    if sys.stdin is None:
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        # This drops any byte order mark, and reads every kind of line ending as \n.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    while True:
        print(prompt if sys.stdin.isatty() else "", end="", flush=True)
        line = sys.stdin.readline(longest + 1)
        if not line:
            return
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):  # The rest is never held whole.
            line = sys.stdin.readline(longest)


def has_input_waiting() -> bool:
    """Whether a whole line has been typed at the terminal; on Windows, any key."""
    if sys.platform == "win32":
        import msvcrt  # Only Windows has it.

        return msvcrt.kbhit()
    import select  # On Windows it cannot watch the keyboard.

    ready, _, _ = select.select([sys.stdin], [], [], 0)
    return bool(ready)


def drop_waiting_input() -> None:
    """Throw away what `has_input_waiting` has found."""
    if sys.platform == "win32":
        import msvcrt  # Only Windows has it.

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        sys.stdin.readline()


class Suspender:
    """A suspender carries out Ctrl-Z for typed play.

    Line editing turns off the echo, which a shell needs, so the terminal's first modes
    are put back while the program is stopped.
    """

    def __init__(self) -> None:
        self.terminal = None
        if sys.platform != "win32" and is_terminal(sys.stdin):
            with suppress(ImportError, OSError):
                # It is imported here because it needs termios, which may be missing.
                from sweeper.terminal.posix import PosixTerminal

                self.terminal = PosixTerminal()  # It notes the modes as they are now.

    def suspend(self) -> None:
        """Stop the program, and return when the shell resumes it."""
        if self.terminal:
            self.terminal.stop_with_first_modes()
        else:
            signals.stop()
