"""A full-screen terminal: what every system shares. It knows no Minesweeper."""

import os
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from sweeper.terminal.keys import ESC, Event, decode

# The alternate screen, no cursor, no wrapping, and every mouse movement in the SGR encoding.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1003h\x1b[?1006h"
LEAVE = "\x1b[?1003l\x1b[?1006l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
ESCAPE_WAIT = 0.1  # seconds; an ESC that nothing follows is the Esc key


def is_terminal(stream: Any) -> bool:
    try:
        return os.isatty(
            stream.fileno()
        )  # IDLE's own isatty() says yes, and has no descriptor.
    except (AttributeError, OSError, ValueError):
        return False


def is_utf8() -> bool:
    return (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"


def find() -> "Terminal | None":
    """This process's terminal, if it can do full screen."""
    if (
        not is_terminal(sys.stdin)
        or not is_terminal(sys.stdout)
        or os.getenv("TERM") == "dumb"
    ):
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
    """Handle those of the named signals that this system has."""
    with ExitStack() as stack:
        for number in filter(
            None, (getattr(signal, name, None) for name in names.split())
        ):
            stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


class Terminal(ABC):
    """Signals are only noted as they come, and acted on between moves, so none is half saved."""

    rich_colours = False

    def __init__(self) -> None:
        self.shown: list[str] = []
        self.shown_size = 0, 0
        self.tail = b""
        self.signals: list[int] = []

    @abstractmethod
    def set_modes(self) -> None: ...

    @abstractmethod
    def restore_modes(self) -> None: ...

    @abstractmethod
    def read(self, timeout: float | None) -> bytes:
        """Wait for input, a signal, a resize or the timeout."""

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        names = "SIGINT SIGTERM SIGHUP SIGQUIT SIGBREAK SIGTSTP SIGWINCH"
        with handling(names, lambda number, _: self.signals.append(number)):
            try:
                self.enter()
                yield
            finally:
                self.leave()

    def enter(self) -> None:
        self.set_modes()  # First, so that a game sent to the background stops before it draws.
        self.write(ENTER)
        self.shown_size = 0, 0

    def leave(self) -> None:
        self.write(LEAVE)
        self.restore_modes()

    def write(self, text: str) -> None:
        with suppress(OSError):  # After a hang-up, the next read ends the program.
            sys.stdout.write(text)
            sys.stdout.flush()

    def size(self) -> tuple[int, int]:
        try:
            width, height = os.get_terminal_size(sys.stdout.fileno())
        except OSError:
            width = height = 0
        return width or 80, height or 24

    def show(self, lines: list[str], size: tuple[int, int]) -> None:
        """Write just the lines that differ from the last frame."""
        text = ""
        if size != self.shown_size:
            text, self.shown, self.shown_size = (
                "\x1b[0m\x1b[2J",
                [""] * len(lines),
                size,
            )
        for y, (line, before) in enumerate(zip(lines, self.shown, strict=True)):
            if line != before:
                text += f"\x1b[{y + 1};1H{line}\x1b[0m\x1b[K"
        self.shown = lines
        if text:
            self.write(text)

    def events(self, timeout: float | None) -> Iterator[Event]:
        """The next burst of input. Ctrl-Z comes as the event "suspend"."""
        data = self.read(ESCAPE_WAIT if self.tail == ESC else timeout)
        if self.tail == ESC and not data:
            self.tail = b""
            yield "escape"
        events, self.tail = decode(self.tail + data)
        for event in events:
            if event == "ctrl-c":
                raise KeyboardInterrupt
            if event == "ctrl-l":
                self.shown_size = 0, 0
            else:
                yield event
        while self.signals:
            number = signal.Signals(self.signals.pop(0))
            if number.name == "SIGTSTP":
                yield "suspend"
            elif number.name != "SIGWINCH":
                raise SystemExit(128 + number)

    def suspend(self) -> None:
        self.leave()
        stop()
        self.enter()


def stop() -> None:
    """Stop this process, as Ctrl-Z would have. It returns at `fg`."""
    if sys.platform != "win32":
        os.kill(os.getpid(), signal.SIGSTOP)
