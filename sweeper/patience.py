"""Long work, such as dealing a puzzle, shows that it is going on and stops at a key.

The work calls `still_working` often, and knows nothing of the terminal. A front end
wraps each command in `stoppable`. Outside such a block, `still_working` does nothing.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from minesweeper import InputError

QUIET_SECONDS = 0.1  # Work that ends sooner than this is not announced.
POLL_SECONDS = 0.02  # between looks at the keyboard


class Stopped(InputError):
    """The player has stopped some long work."""


class Wait:
    """The player's wait for one command."""

    def __init__(
        self, announce: Callable[[str], None], key_was_pressed: Callable[[], bool]
    ) -> None:
        self.announce = announce
        self.key_was_pressed = key_was_pressed
        self.next_look = time.monotonic() + QUIET_SECONDS
        self.announced = ""

    def look(self, what: str) -> None:
        """When the next check is due, announce the work, and stop it at a key press."""
        if time.monotonic() < self.next_look:
            return
        self.next_look = time.monotonic() + POLL_SECONDS
        if what != self.announced:
            self.announced = what
            self.announce(what)
        if self.key_was_pressed():
            raise Stopped(f"{what} was stopped.")


current_wait: ContextVar[Wait | None] = ContextVar("current_wait", default=None)


def still_working(what: str) -> None:
    """Call this often during long work. It raises Stopped if a key has been pressed.

    `what` is shown to the player, for example "Dealing the puzzle".
    """
    if wait := current_wait.get():
        wait.look(what)


@contextmanager
def stoppable(
    announce: Callable[[str], None], key_was_pressed: Callable[[], bool]
) -> Iterator[None]:
    """Let the player see and stop any long work that is done inside the block."""
    token = current_wait.set(Wait(announce, key_was_pressed))
    try:
        yield
    finally:
        current_wait.reset(token)
