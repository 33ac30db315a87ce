"""A full-screen terminal: what every system shares. It knows no Minesweeper."""

import os
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sweeper.terminal import signals
from sweeper.terminal.keys import Decoder, Event

RESET_STYLE = "\x1b[0m"
CLEAR_SCREEN = "\x1b[2J"
CLEAR_REST_OF_LINE = "\x1b[K"
CURSOR_HOME = "\x1b[H"
# A terminal uses the last of the three mouse modes that it knows. PuTTY lacks 1003.
ENTER = (
    "\x1b[?1049h"  # Go to the alternate screen.
    "\x1b[?25l"  # Hide the cursor.
    "\x1b[?7l"  # Do not wrap long lines.
    "\x1b[?1000h"  # Report the mouse's buttons,
    "\x1b[?1002h"  # and dragging,
    "\x1b[?1003h"  # and every movement,
    "\x1b[?1006h"  # in the SGR encoding, which has room for any column.
)
LEAVE = (
    "\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006l"  # Stop reporting the mouse.
    f"{RESET_STYLE}{CLEAR_SCREEN}{CURSOR_HOME}"  # There may be no alternate screen.
    "\x1b[?7h"  # Wrap long lines.
    "\x1b[?25h"  # Show the cursor.
    "\x1b[?1049l"  # Go back to the shell's screen.
)

ESCAPE_WAIT = 0.1  # seconds; an ESC that nothing follows is the Esc key

DEFAULT_WIDTH = 80  # for a terminal that does not tell its size
DEFAULT_HEIGHT = 24
NO_SIZE = (0, 0)  # No screen has this size, so the next frame is drawn in full.


class Terminal(ABC):
    """A terminal that shows screens of lines, and gives keys and clicks as events.

    A subclass for each system sets its modes and reads its input.
    """

    rich_colours = False  # whether it has 256 colours, whatever the environment says

    def __init__(self) -> None:
        self.stream = sys.stdout  # While a bot moves, sys.stdout leads elsewhere.
        self.shown: list[str] = []  # the lines of the last frame
        self.shown_size = NO_SIZE
        self.decoder = Decoder()
        self.is_taken = False
        self.is_talking = False
        self.suspend_is_due = False

    @abstractmethod
    def set_modes(self) -> None:
        """Have each key arrive at once, with no echo."""

    @abstractmethod
    def restore_modes(self) -> None:
        """Put the modes back as they were found."""

    @abstractmethod
    def read(self, timeout: float | None) -> bytes:
        """Wait for input, a signal, a resize or the timeout."""

    # Taking the screen, and giving it back

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Use the full screen for a block, and give it back however the block ends."""
        with (
            signals.handling("SIGTSTP", self.notice_ctrl_z),
            # On a resize, even a handler that does nothing ends the wait for a key.
            signals.handling("SIGWINCH", lambda *_: None),
        ):
            try:
                try:
                    self.enter()
                    yield
                finally:
                    self.leave()
            finally:
                self.leave()  # A signal may have cut the first try short.

    def enter(self) -> None:
        """Switch to the full screen."""
        self.is_taken = True
        # The modes come first, so that a game in the background stops before it draws.
        self.set_modes()
        self.write(ENTER)
        self.shown_size = NO_SIZE

    def leave(self) -> None:
        """Switch back to the shell's screen."""
        if self.is_taken:
            # Under a launcher such as uvx, Ctrl-Z has given the shell the terminal
            # already. Setting its modes would then stop us, halfway, with SIGTTOU.
            with signals.handling("SIGTTOU", signal.SIG_IGN):
                self.write(LEAVE)
                self.restore_modes()
        self.is_taken = False

    def suspend(self) -> None:
        """Give the terminal to the shell, until `fg`."""
        size = self.shown_size
        with self.talking():
            self.leave()
            signals.stop()
            self.enter()
            self.show(self.shown, size)

    def notice_ctrl_z(self, *_: object) -> None:
        """Handle Ctrl-Z by suspending at once, even in the middle of long work.

        While the terminal is being read or written, Ctrl-Z becomes an event instead.
        """
        if self.is_talking:
            self.suspend_is_due = True
        else:
            self.suspend()

    @contextmanager
    def talking(self) -> Iterator[None]:
        """Wrap reading or writing. A Ctrl-Z inside the block is kept until later."""
        was_talking = self.is_talking
        self.is_talking = True
        try:
            yield
        finally:
            self.is_talking = was_talking

    # Output

    def write(self, text: str) -> None:
        """Send text to the screen at once."""
        # After a hang-up this fails, and the next read ends the program.
        with self.talking(), suppress(OSError):
            self.stream.write(text)
            self.stream.flush()

    def size(self) -> tuple[int, int]:
        """The width and the height of the screen, in characters."""
        try:
            width, height = os.get_terminal_size(self.stream.fileno())
        except OSError:
            return DEFAULT_WIDTH, DEFAULT_HEIGHT
        return width or DEFAULT_WIDTH, height or DEFAULT_HEIGHT

    def show(self, lines: list[str], size: tuple[int, int]) -> None:
        """Write just the lines that differ from the last frame."""
        text = ""
        if size != self.shown_size:
            text = RESET_STYLE + CLEAR_SCREEN
            self.shown = [""] * len(lines)
            self.shown_size = size
        for y, (line, before) in enumerate(zip(lines, self.shown, strict=True)):
            if line != before:
                go_to_line = f"\x1b[{y + 1};1H"
                text += go_to_line + line + RESET_STYLE + CLEAR_REST_OF_LINE
        self.shown = lines
        if text:
            self.write(text)

    # Input

    def events(self, timeout: float | None) -> Iterator[Event]:
        """The next burst of input. Ctrl-Z comes as the event "suspend"."""
        may_hold_a_key = self.decoder.may_hold_a_key
        with self.talking():
            data = self.read(ESCAPE_WAIT if may_hold_a_key else timeout)
        if may_hold_a_key and not data:
            events = self.decoder.time_out()
        else:
            events = self.decoder.feed(data)
        for event in events:
            if event == "ctrl-c":
                raise KeyboardInterrupt
            if event == "ctrl-l":
                self.shown_size = NO_SIZE
            else:
                yield event
        if self.suspend_is_due:
            self.suspend_is_due = False
            yield "suspend"
