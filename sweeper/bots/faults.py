"""What a learner's code did wrong, told so that they can find it."""

import importlib
import os
import traceback
from collections.abc import Iterable
from traceback import FrameSummary

from minesweeper import InputError, Position

THIS_FOLDER = os.path.dirname(__file__)
IMPORTERS = ("<frozen importlib", importlib.__file__)
LONGEST_CAUSE = 200  # characters of an exception's message that go into a summary
MOST_LINES = 60  # of a traceback; the latest are kept


class Fault(InputError):
    """A failure of a learner's code, which loses the game.

    The arguments are lines of text: a summary, and then any details.
    """

    def __str__(self) -> str:
        return "\n".join(self.args)


class LoadFault(Fault):
    """The code cannot be loaded, whatever the board, so it loses every game."""


class TimeoutFault(Fault):
    """The code took too long."""


def learners_calls(calls: Iterable[FrameSummary]) -> list[FrameSummary]:
    """The calls from the learner's first on, without ours or those of the importer."""
    kept = []
    is_past_our_call = False
    for call in calls:
        if os.path.dirname(call.filename) == THIS_FOLDER:
            is_past_our_call = True
        elif is_past_our_call and not call.filename.startswith(IMPORTERS):
            kept.append(call)
    return kept


def last_line_of(calls: Iterable[FrameSummary]) -> str:
    """The last line that the learner's own file ran, such as "bot.py, line 3"."""
    their_calls = learners_calls(calls)
    if not their_calls:
        return ""
    their_file = their_calls[0].filename
    for call in reversed(their_calls):
        if call.filename == their_file:
            return f"{os.path.basename(call.filename)}, line {call.lineno}"
    return ""


def cause_of(error: BaseException) -> str:
    """An exception in a few words, with the last line that its learner's file ran."""
    place = last_line_of(traceback.extract_tb(error.__traceback__))
    if isinstance(error, SyntaxError):
        message = f"{type(error).__name__}: {error.msg}"
        if error.filename:
            place = f"{os.path.basename(error.filename)}, line {error.lineno}"
    else:
        message = traceback.format_exception_only(error)[0]  # Any notes come after it.
    cause = " ".join(message.split()).rstrip(".")
    if len(cause) > LONGEST_CAUSE:
        cause = f"{cause[:LONGEST_CAUSE]} [and more]"
    return f"{cause}, at {place}" if place else cause


def traceback_lines(calls: Iterable[FrameSummary]) -> list[str]:
    """The learner's calls, as Python prints them."""
    lines = "".join(traceback.format_list(learners_calls(calls))).splitlines()
    if not lines:
        return []
    return ["Traceback (most recent call last):", *lines[-MOST_LINES:]]


def error_lines(error: BaseException) -> list[str]:
    """An exception with its traceback, as Python prints them."""
    calls = traceback.extract_tb(error.__traceback__)
    ending = "".join(traceback.format_exception_only(error))
    return traceback_lines(calls) + ending.splitlines()


def position_lines(position: Position) -> list[str]:
    """A position as a picture that can also be pasted into Python."""
    rows = [f'    "{row}",  # rows[{at}]' for at, row in enumerate(position.rows)]
    start = ["from minesweeper import Position", "position = Position(("]
    return [*start, *rows, f"), mines={position.mines})"]
