"""What the checker needs of a program, whichever way it is run."""

import signal
from typing import NamedTuple, Protocol

from sweeper.terminal.signals import SIGNAL_STATUS
from sweeper.verify.cases import Answer, Case, Shown

FIRST_WINDOWS_CRASH = 0xC0000000  # Windows gives a crash a status from here up.


class Results(NamedTuple):
    """What a program made of some cases, in one process."""

    answers: list[Answer]  # at least one; they stop after a trouble that ended it
    printed: list[str]  # the lines that it printed besides


class Program(Protocol):
    """A learner's game."""

    notes: list[str]  # things that were noticed, and that fail no stage

    def play(self, cases: list[Case]) -> Results:
        """Start the program afresh, and give it these cases in order."""

    def right_form(self, shown: Shown) -> list[str]:
        """An answer, as this kind of program should give it."""

    def line_to_paste(self, cases: list[Case]) -> str:
        """A shell command that gives the program just these cases."""


def ending_text(status: int) -> str:
    """How a process ended before it had answered, as a sentence."""
    for number in signal.Signals:
        # A shell reports a signal as a status above 128, and Python as one below 0.
        if status in (-number, SIGNAL_STATUS + number):
            return f"It crashed with {number.name}."
    if status >= FIRST_WINDOWS_CRASH:
        return f"It crashed with status {status:#X}."
    return f"It ended with status {status} before it had answered."
