"""A full-screen terminal: what every system shares. It knows no Minesweeper."""

import os
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from sweeper.terminal.keys import ESC, Event, decode

RESET_STYLE = "\x1b[0m"
CLEAR_SCREEN = "\x1b[2J"
CLEAR_REST_OF_LINE = "\x1b[K"
ENTER = (
    "\x1b[?1049h"  # Go to the alternate screen.
    "\x1b[?25l"  # Hide the cursor.
    "\x1b[?7l"  # Do not wrap long lines.
    "\x1b[?1003h"  # Report every movement of the mouse,
    "\x1b[?1006h"  # in the SGR encoding, which has room for any column.
)
LEAVE = (
    "\x1b[?1003l"  # Stop reporting the mouse,
    "\x1b[?1006l"  # and go back to its old encoding.
    f"{RESET_STYLE}"
    "\x1b[?7h"  # Wrap long lines.
    "\x1b[?25h"  # Show the cursor.
    "\x1b[?1049l"  # Go back to the shell's screen.
)

ESCAPE_WAIT = 0.1  # seconds; an ESC that nothing follows is the Esc key

DEFAULT_WIDTH = 80  # for a terminal that does not tell its size
DEFAULT_HEIGHT = 24
NO_SIZE = (0, 0)  # No screen has this size, so the next frame is drawn in full.

NOTED_SIGNALS = "SIGINT SIGTERM SIGHUP SIGQUIT SIGBREAK SIGTSTP SIGWINCH"
SIGNAL_STATUS = 128  # plus a signal's number: the usual status when it ends a program


def is_terminal(stream: Any) -> bool:
    """Whether a stream, which may be closed or None, is a real terminal."""
    try:
        # Not stream.isatty(): IDLE's says yes, though it has no descriptor.
        return os.isatty(stream.fileno())
    except (AttributeError, OSError, ValueError):
        return False


def is_utf8() -> bool:
    """Whether standard output can take any character."""
    encoding = sys.stdout.encoding or ""
    return encoding.lower().replace("-", "") == "utf8"


def find() -> "Terminal | None":
    """This process's terminal, if it can do full screen."""
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return None
    if os.getenv("TERM") == "dumb":
        return None
    try:
        if sys.platform == "win32":
            from sweeper.terminal.windows import WindowsTerminal

            return WindowsTerminal.attach()
        from sweeper.terminal.posix import PosixTerminal

        return PosixTerminal()
    except (ImportError, OSError):
        return None


@contextmanager
def handling(names: str, handler: Callable[[int, Any], object]) -> Iterator[None]:
    """Handle those of the named signals that this system has, until the block ends."""
    with ExitStack() as stack:
        for name in names.split():
            if hasattr(signal, name):
                number = getattr(signal, name)
                earlier_handler = signal.signal(number, handler)
                stack.callback(signal.signal, number, earlier_handler)
        yield


class Terminal(ABC):
    """Frames out and events in. Each system adds its own modes and way to read.

    A signal is only noted when it comes. It is acted on between moves, so that no move
    is half saved.
    """

    rich_colours = False  # whether it has 256 colours, whatever the environment says

    def __init__(self) -> None:
        self.shown: list[str] = []  # the lines of the last frame
        self.shown_size = NO_SIZE
        self.tail = b""  # the start of a sequence whose end has not come yet
        self.signals: list[int] = []  # noted, and not yet acted on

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
        with handling(NOTED_SIGNALS, lambda number, _: self.signals.append(number)):
            try:
                self.enter()
                yield
            finally:
                self.leave()

    def enter(self) -> None:
        """Switch to the full screen."""
        # The modes come first, so that a game in the background stops before it draws.
        self.set_modes()
        self.write(ENTER)
        self.shown_size = NO_SIZE

    def leave(self) -> None:
        """Switch back to the shell's screen."""
        self.write(LEAVE)
        self.restore_modes()

    def suspend(self) -> None:
        """Give the terminal to the shell, until `fg`."""
        self.leave()
        stop()
        self.enter()

    # Output

    def write(self, text: str) -> None:
        """Send text to the screen at once."""
        with suppress(OSError):  # After a hang-up, the next read ends the program.
            sys.stdout.write(text)
            sys.stdout.flush()

    def size(self) -> tuple[int, int]:
        """The width and the height of the screen, in characters."""
        try:
            width, height = os.get_terminal_size(sys.stdout.fileno())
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
        may_be_escape = self.tail == ESC
        data = self.read(ESCAPE_WAIT if may_be_escape else timeout)
        if may_be_escape and not data:
            self.tail = b""
            yield "escape"
        events, self.tail = decode(self.tail + data)
        for event in events:
            if event == "ctrl-c":
                raise KeyboardInterrupt
            if event == "ctrl-l":
                self.shown_size = NO_SIZE
            else:
                yield event
        yield from self.act_on_signals()

    def act_on_signals(self) -> Iterator[Event]:
        """Ctrl-Z is an event, a resize needs nothing, and the rest end the program."""
        while self.signals:
            noted = signal.Signals(self.signals.pop(0))
            if noted.name == "SIGTSTP":  # By name, for Windows has no such signal.
                yield "suspend"
            elif noted.name != "SIGWINCH":
                raise SystemExit(SIGNAL_STATUS + noted)


def stop() -> None:
    """Stop this process, as Ctrl-Z would have. It returns at `fg`."""
    if sys.platform != "win32":
        os.kill(os.getpid(), signal.SIGSTOP)
