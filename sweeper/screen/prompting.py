"""A bot's `input` or debugger, which needs the terminal that the full screen holds."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sweeper.terminal.terminal import Terminal


class Prompter(io.TextIOBase):
    """A stand-in for the standard input. It leaves the full screen to read a line."""

    def __init__(self, terminal: Terminal, printed: io.StringIO) -> None:
        """Keep the real input. `printed` holds the bot's prints, with its prompt."""
        self.terminal = terminal
        self.printed = printed
        self.keyboard = sys.stdin
        self.has_left_the_screen = False

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        """Show what the bot has printed, and read its answer from the keyboard."""
        if self.terminal.is_taken:
            self.has_left_the_screen = True
            self.terminal.leave()
        self.terminal.write(self.printed.getvalue())
        self.printed.seek(0)
        self.printed.truncate()
        return self.keyboard.readline(size)


@contextmanager
def answering_prompts(terminal: Terminal, printed: io.StringIO) -> Iterator[None]:
    """Let a block read lines of input. The full screen returns when it ends."""
    prompter = Prompter(terminal, printed)
    sys.stdin = prompter
    try:
        yield
    finally:
        sys.stdin = prompter.keyboard
        if prompter.has_left_the_screen:
            terminal.enter()
