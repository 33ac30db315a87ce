"""The full screen during long work: it says what is going on, and watches for a key."""

from collections import deque

from sweeper.terminal.keys import Event
from sweeper.terminal.terminal import Terminal


class Working:
    """What the screen does during one piece of long work.

    `patience.stoppable` calls `announce` and `key_was_pressed`.
    """

    def __init__(
        self, terminal: Terminal, events: deque[Event], hides_board: bool
    ) -> None:
        """`events` are those that the loop has yet to handle.

        `hides_board` is for a game in progress, whose clock may be stopped meanwhile.
        """
        self.terminal = terminal
        self.events = events
        self.hides_board = hides_board

    def announce(self, what: str) -> None:
        """Say what work is going on, in place of the line of keys."""
        self.events.extend(self.terminal.events(0))  # These are meant for afterwards.
        size = self.terminal.size()
        columns, height = size
        lines = [""] * height
        if size == self.terminal.shown_size and not self.hides_board:
            lines = list(self.terminal.shown)
        # The keys are on the last line with text. A blank screen uses its middle.
        last = max((y for y, line in enumerate(lines) if line), default=height // 2)
        text = f"{what}... Press any key to stop."[: columns - 1]
        lines[last] = text.center(columns - 1)
        self.terminal.show(lines, size)

    def key_was_pressed(self) -> bool:
        """Whether a key has come. If so, drop those that were typed ahead of it.

        They were meant for a screen that will not appear.
        """
        events = list(self.terminal.events(0))
        self.events.extend(events)
        has_key = any(isinstance(e, str) and e != "suspend" for e in events)
        if has_key:
            self.events.clear()
        return has_key
