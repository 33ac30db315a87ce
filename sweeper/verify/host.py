"""The program that loads a learner's Python file, and calls its functions.

It is run as `python host.py FILE`. Each line of its input asks for one call, and each
line of its output is a message, both in JSON. What the file prints goes to standard
error. It imports nothing of ours, since the learner may have a minesweeper.py too.
"""

import builtins
import json
import os
import random
import re
import reprlib
import sys
import threading
import time
from collections.abc import Iterator
from numbers import Integral
from types import FrameType, ModuleType
from typing import Any, NoReturn

OUR_FOLDER = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
LOOK_SECONDS = 0.02  # between looks at a call that is running
LOOKS_UNTIL_SLOW = 15
LONGEST_STATE = 80  # characters of the state that `play` returns
LONGEST_VALUE = 70  # characters of one string or object in a value that is shown
STANDARD_OUTPUT = 1  # These two are file descriptors.
STANDARD_ERROR = 2
MOST_CALLS = 5  # of a traceback; the latest are kept
LONGEST_TEXT = 300  # characters of a row or an error, and rows of a board

Message = dict[str, Any]


class Host:
    """A host loads a learner's file, calls it, and sends the results to the parent."""

    def __init__(self, path: str) -> None:
        """Keep the real output for messages, and leave the file no input to read."""
        self.path = os.path.abspath(path)
        self.module = ModuleType(os.path.splitext(os.path.basename(path))[0])
        self.calls_made = 0
        self.messages = os.dup(STANDARD_OUTPUT)
        self.sending = threading.Lock()
        os.dup2(STANDARD_ERROR, STANDARD_OUTPUT)
        sys.stdout = sys.stderr
        builtins.input = self.refuse_input

    def send(self, **message: Any) -> None:
        """Write one message to the parent."""
        with self.sending, open(self.messages, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(message).encode() + b"\n")

    def refuse_input(self, prompt: object = "") -> NoReturn:
        """Stand in for `input`. It raises nothing, since a game may catch that."""
        stack = [(frame, frame.f_lineno) for frame in stack_of(sys._getframe())]
        self.send(
            error="It called input()", places=places_of(stack), acts_as_a_program=True
        )
        os._exit(0)

    def load(self) -> bool:
        """Run the file as an import would, with its own folder first on the path."""
        sys.argv = [self.path]
        sys.path[0] = os.path.dirname(self.path)
        sys.path.append(OUR_FOLDER)  # for a file that imports our Game
        self.module.__file__ = self.path
        sys.modules.setdefault(self.module.__name__, self.module)  # for dataclasses
        random.seed(0)
        try:
            with open(self.path, "rb") as file:
                exec(compile(file.read(), self.path, "exec"), vars(self.module))
        except BaseException as error:
            self.send(**self.failure(error))
            return False
        names = vars(self.module)
        self.send(functions=[name for name in names if callable(names[name])])
        return True

    def answer(self, request: Message) -> None:
        """Make one call, and send what came of it."""
        self.calls_made += 1
        random.seed(request["seed"])
        try:
            if request["function"] == "play":
                message = self.play(*request["arguments"])
            else:
                message = self.deal(*request["arguments"])
        except BaseException as error:
            message = self.failure(error)
        self.send(**message)

    def play(self, width: int, height: int, mines: Any, moves: Any) -> Message:
        """Call the file's `play`, with arguments that are its own to change."""
        mines = [tuple(mine) for mine in mines]
        moves = [tuple(move) for move in moves]
        its_mines = set(mines)
        its_moves = list(moves)
        returned = self.module.play(width, height, its_mines, its_moves)
        match returned:
            case [[*rows], state] if all(isinstance(row, str) for row in rows):
                return {
                    "rows": [row[:LONGEST_TEXT] for row in rows[:LONGEST_TEXT]],
                    "state": state[:LONGEST_STATE]
                    if isinstance(state, str)
                    else brief(state),
                    "changed": its_mines != set(mines) or its_moves != moves,
                }
        return {"returned": brief(returned)}

    def deal(self, width: int, height: int, count: int, first: Any) -> Message:
        """Call the file's `deal`, which may return any collection of cells."""
        returned = self.module.deal(width, height, count, tuple(first))
        if not isinstance(returned, set | frozenset | list | tuple | Iterator):
            return {"returned": brief(returned)}
        mines = []
        for mine in returned:
            match mine:
                case [Integral() as row, Integral() as col]:
                    mines.append([int(row), int(col)])
                case _:
                    return {"returned": brief(returned)}
        return {"mines": mines}

    def failure(self, error: BaseException) -> Message:
        """The message for an exception, with the calls that led to it."""
        import traceback  # A right program should not wait for this import.

        places = places_of(list(traceback.walk_tb(error.__traceback__)))
        if isinstance(error, SystemExit):
            return {
                "error": "It called exit()",
                "places": places,
                "acts_as_a_program": True,
            }
        if isinstance(error, EOFError):
            return {
                "error": "It read its input",
                "places": places,
                "acts_as_a_program": True,
            }
        name = type(error).__name__
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            places.append([error.filename, error.lineno, "", error.text or ""])
            return {"error": f"{name}: {error.msg}", "places": places}
        said = without_addresses(str(error)[:LONGEST_TEXT])
        return {
            "error": f"{name}: {said}" if said else name,
            "places": places,
            "too_deep": isinstance(error, RecursionError),
        }

    def watch(self) -> NoReturn:
        """In a thread: when a call is slow, report the function that it stays in."""
        main_thread = threading.main_thread().ident or 0
        while True:
            call = self.calls_made
            unfinished = stack_of(sys._current_frames()[main_thread])
            for _ in range(LOOKS_UNTIL_SLOW):
                time.sleep(LOOK_SECONDS)
                now = set(stack_of(sys._current_frames()[main_thread]))
                unfinished = [frame for frame in unfinished if frame in now]
            unfinished = [frame for frame in unfinished if is_learners(frame)]
            if unfinished and call == self.calls_made:
                self.send(slow_in=unfinished[-1].f_code.co_name)
                while call == self.calls_made:
                    time.sleep(LOOK_SECONDS)


def places_of(stack: list[tuple[FrameType, int]]) -> list[list[Any]]:
    """The file, line number, function and text of the learner's latest calls."""
    import linecache

    places = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in stack
        if is_learners(frame)
    ]
    distinct = list(dict.fromkeys(places))  # A recursion's calls are listed once.
    return [
        [path, line, function, linecache.getline(path, line)]
        for path, line, function in distinct[-MOST_CALLS:]
    ]


def is_learners(frame: FrameType) -> bool:
    """Whether a call is in the learner's code, and not in Python's or a library's."""
    path = frame.f_code.co_filename
    standard_library = os.path.dirname(os.__file__) + os.sep
    # Code that has no file has a name such as "<frozen importlib._bootstrap>".
    is_pythons = path.startswith(("<", standard_library))
    return not is_pythons and "site-packages" not in path and path != __file__


def stack_of(frame: FrameType | None) -> list[FrameType]:
    """The calls that are running, from the outermost to this one."""
    frames = []
    while frame is not None:
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def brief(value: object) -> str:
    """A value as Python shows it, cut short."""
    shortener = reprlib.Repr()
    shortener.maxother = LONGEST_VALUE
    shortener.maxstring = LONGEST_VALUE
    return without_addresses(shortener.repr(value)[:LONGEST_TEXT])


def without_addresses(text: str) -> str:
    """Text without the addresses of objects, which differ from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def main(path: str) -> NoReturn:
    """Answer every request, and leave without waiting for the file's threads."""
    requests = [json.loads(line) for line in sys.stdin]
    host = Host(path)
    threading.Thread(target=host.watch, daemon=True).start()
    if host.load():
        for request in requests:
            host.answer(request)
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
