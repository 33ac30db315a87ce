"""What a learner's code did wrong, told so that they can find it."""

import os
import textwrap
import traceback
from collections.abc import Iterable
from traceback import FrameSummary

from minesweeper import InputError, Position

THIS_FOLDER = os.path.dirname(__file__)
LONGEST_CAUSE = 200  # characters of an exception's message that go into a summary
MOST_CALLS = 20  # of a traceback; the latest are kept


class Fault(InputError):
    """It loses a game. The arguments are lines: a summary, and then any details."""

    def __str__(self) -> str:
        return "\n".join(self.args)


class LoadFault(Fault):
    """The code could not be loaded, so it loses every game that is left."""


class TimeoutFault(Fault):
    """The code took too long."""


def learners_calls(calls: Iterable[FrameSummary]) -> list[FrameSummary]:
    """The calls that follow this package's own, without those of Python's importer."""
    kept: list[FrameSummary] = []
    for call in calls:
        if os.path.dirname(call.filename) == THIS_FOLDER:
            kept.clear()
        elif "importlib" not in call.filename:
            kept.append(call)
    return kept


def cause_of(error: BaseException) -> str:
    """An exception in a few words, with the last line that its learner's file ran."""
    message = traceback.format_exception_only(error)[-1]
    cause = textwrap.shorten(message, LONGEST_CAUSE, placeholder=" ...").rstrip(".")
    if isinstance(error, SyntaxError) and error.filename:
        return f"{cause}, at {os.path.basename(error.filename)}, line {error.lineno}"
    calls = learners_calls(traceback.extract_tb(error.__traceback__))
    for call in reversed(calls):
        if call.filename == calls[0].filename:
            return f"{cause}, at {os.path.basename(call.filename)}, line {call.lineno}"
    return cause


def traceback_lines(calls: Iterable[FrameSummary]) -> list[str]:
    """The learner's calls, as Python prints them."""
    lines = "".join(traceback.format_list(learners_calls(calls))).splitlines()
    if not lines:
        return []
    return ["Traceback (most recent call last):", *lines[-3 * MOST_CALLS :]]


def error_lines(error: BaseException) -> list[str]:
    """An exception with its traceback, as Python prints them."""
    calls = traceback.extract_tb(error.__traceback__)
    ending = "".join(traceback.format_exception_only(error))
    return traceback_lines(calls) + ending.splitlines()


def position_lines(position: Position) -> list[str]:
    """A position as a picture that can also be pasted into Python."""
    rows = [f'    "{row}",  # rows[{at}]' for at, row in enumerate(position.rows)]
    return ["position = minesweeper.Position((", *rows, f"), mines={position.mines})"]
