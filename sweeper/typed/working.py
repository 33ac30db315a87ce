"""Long work where there is no full screen: it is announced, and Enter stops it."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from sweeper import patience
from sweeper.terminal import lines, streams


class Working:
    """The terminal's side of one wait. `patience.stoppable` calls its two methods."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self.say = say
        # A line that was typed ahead is kept for later, so Enter cannot stop the work.
        self.has_typed_ahead = False

    def announce(self, what: str) -> None:
        self.has_typed_ahead = lines.has_input_waiting()
        key = "Ctrl-C" if self.has_typed_ahead else "Enter"
        self.say(f"{what}... Press {key} to stop.")
        sys.stdout.flush()

    def key_was_pressed(self) -> bool:
        if self.has_typed_ahead or not lines.has_input_waiting():
            return False
        lines.drop_waiting_input()
        return True


def stoppable(say: Callable[[str], object] = print) -> AbstractContextManager[None]:
    """Let someone at a terminal stop the long work of a block. A pipe just waits."""
    if not (streams.is_terminal(sys.stdin) and streams.is_terminal(sys.stdout)):
        return nullcontext()
    working = Working(say)
    return patience.stoppable(working.announce, working.key_was_pressed)
