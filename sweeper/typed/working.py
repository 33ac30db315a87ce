"""Long work where there is no full screen: it is announced, and Enter stops it."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from sweeper import patience
from sweeper.terminal import lines, streams


class Working:
    """What typed play does during one piece of long work.

    `patience.stoppable` calls `announce` and `key_was_pressed`.
    """

    def __init__(self, say: Callable[[str], object]) -> None:
        self.say = say
        # A line that was typed ahead is kept for later, so Enter cannot stop the work.
        self.has_typed_ahead = False

    def announce(self, what: str) -> None:
        """Say what work is going on, and which key stops it."""
        self.has_typed_ahead = lines.has_input_waiting()
        key = "Ctrl-C" if self.has_typed_ahead else "Enter"
        self.say(f"{what}... Press {key} to stop.")
        sys.stdout.flush()

    def key_was_pressed(self) -> bool:
        """Whether the player has asked to stop. If so, that input is thrown away."""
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
