"""Where a learner's prints go, and where its `input` comes from."""

import sys

from sweeper.english import printable


def as_text(printed: str) -> str:
    """What a program has printed, with its line breaks but no other control code."""
    return "\n".join(map(printable, printed.expandtabs().split("\n")))


class Console:
    """The console of someone who is watching a game, and can answer a prompt."""

    def show(self, printed: str) -> None:
        """Pass on what the code has printed."""
        print(as_text(printed), end="", flush=True)

    def warn(self, warning: str) -> None:
        """Say something about the code."""
        print(printable(warning), file=sys.stderr)

    def read_line(self) -> str | None:
        """Read a line for the code's `input`, or return "" at the end of the input.

        A console on which the code may not ask for input returns None.
        """
        try:
            return input() + "\n"
        except EOFError:
            return ""

    def note_place(self, place: str) -> None:
        """Take note of the message to give if Ctrl-C stops the current slow move.

        The message is "" once the move is over. This console has no use for it.
        """


class Unattended(Console):
    """The console of many games in a row, which nobody can be asked about."""

    def show(self, printed: str) -> None:
        """Print on the standard error, as the standard output is for the results."""
        print(as_text(printed), end="", file=sys.stderr, flush=True)

    def read_line(self) -> None:
        """Return None, because nobody is there to type."""
        return
