"""The process that runs a learner's file. It is never told the mines or the seed.

It imports the file's helpers once. Each game is then played by a copy of that process,
which is thrown away. Where no true copy can be made, the host plays one game and ends.

Messages are lines of JSON. From the referee:

    random_state    start a game
    position        make a move
    line            an answer to `input`
    (empty)         the game is over

To the referee, each with the `seconds` that have been used:

    ready           the imports are done, or a game can start
    cells           the move; or else `too_hard`, or `fault`
    printed, wants_line, warning, place
                    things that happen on the way
    ended           the status of a game's process
"""

import builtins
import gc
import io
import json
import os
import sys
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from minesweeper import Cell, Position
from solver import TooHard
from sweeper.bots import chance
from sweeper.bots.asking import ask_bot, ask_guesser
from sweeper.bots.faults import Fault, LoadFault
from sweeper.bots.loading import BotFile, clashes_beside, load_guesser
from sweeper.bots.timing import Timer
from sweeper.terminal import signals

Asker = Callable[[Position], list[Cell]]


class Host:
    """One learner's code, and the pipes to the referee."""

    def __init__(self, name: str, path: str) -> None:
        """`path` is a bot's file. With none, the name is a guesser's."""
        self.name = name
        self.path = Path(path) if path else None
        self.timer = Timer()
        self.sending = threading.Lock()
        self.from_referee = os.fdopen(os.dup(0), "rb")
        self.to_referee = os.fdopen(os.dup(1), "wb")

    def send(self, **message: Any) -> None:
        """Send a message to the referee."""
        message["seconds"] = self.timer.reading()
        with self.sending:
            self.to_referee.write(json.dumps(message).encode() + b"\n")
            self.to_referee.flush()

    def answer(self, **message: Any) -> None:
        """Send a message that the referee is waiting for, after all that is printed."""
        if not self.output.closed:
            self.output.flush()
        self.send(**message)

    def receive(self) -> dict[str, Any]:
        """Wait for the referee's next message."""
        self.timer.is_running = False
        line = self.from_referee.readline()
        self.timer.is_running = True
        if not line:
            os._exit(0)
        message: dict[str, Any] = json.loads(line)
        return message

    def take_over_streams(self) -> None:
        """Send the code's prints to the referee, and ask there for its input."""
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        relay = Relay(self)
        text: dict[str, Any] = {"encoding": "utf-8", "errors": "replace", "newline": ""}
        writer = io.BufferedWriter(relay)
        self.output = io.TextIOWrapper(writer, line_buffering=True, **text)
        sys.stdout = sys.stderr = self.output
        sys.stdin = io.TextIOWrapper(io.BufferedReader(Relay(self)), **text)

    def leave_imports_out_of_the_time(self) -> None:
        """A helper may be imported late, even inside `move`."""
        usual_import = builtins.__import__

        def timed_import(*arguments: Any, **keywords: Any) -> Any:
            with self.timer.importing():
                return usual_import(*arguments, **keywords)

        builtins.__import__ = timed_import

    def serve(self) -> None:
        """Load the code, and then play as many games as can start from that state."""
        files_before = open_files()
        try:
            with self.timer.watching(self.send), self.timer.importing():
                new_asker = self.load()
        except Fault as fault:
            self.tell_of(fault)
            return
        self.answer(ready=True)
        self.leave_imports_out_of_the_time()
        # A copy would lose any threads, and share its place in any open file.
        is_copyable = threading.active_count() == 1 and open_files() == files_before
        gc.freeze()  # A copy then has fewer pages of memory to write to.
        while is_copyable and hasattr(os, "fork") and (pid := os.fork()):
            _, status = os.waitpid(pid, 0)
            self.send(ended=os.waitstatus_to_exitcode(status))
        self.play(new_asker)

    def load(self) -> Callable[[], Asker]:
        """Do all that the games share. Return what makes the code ready for one."""
        if self.path is None:
            guesser = load_guesser(self.name)
            return lambda: partial(ask_guesser, self.name, guesser)
        try:
            file = BotFile(self.name, self.path)
        finally:
            for warning in clashes_beside(self.path):
                self.send(warning=warning)
        return lambda: partial(ask_bot, self.name, file.new_bot())

    def play(self, new_asker: Callable[[], Asker]) -> NoReturn:
        """Play one game, and end this process."""
        message = self.receive()
        while "random_state" not in message:  # It was for a copy that has died.
            message = self.receive()
        chance.start_game(message["random_state"])
        self.timer = Timer()
        with self.timer.watching(self.send):
            try:
                ask = new_asker()
                self.answer(ready=True)
                while "position" in (message := self.receive()):
                    rows, mines = message["position"]
                    self.move(ask, Position(tuple(rows), mines))
            except Fault as fault:
                self.tell_of(fault)
            os._exit(0)

    def move(self, ask: Asker, position: Position) -> None:
        """Answer one position."""
        try:
            self.answer(cells=ask(position))
        except TooHard:
            self.answer(too_hard=True)

    def tell_of(self, fault: Fault) -> None:
        """Answer with a fault."""
        self.answer(fault=fault.args, is_load_fault=isinstance(fault, LoadFault))


class Relay(io.RawIOBase):
    """A standard stream of the learner's code, which leads to the referee."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        """Pass on what is printed."""
        self.host.send(printed=bytes(data).decode(errors="replace"))
        return len(data)

    def readinto(self, buffer: Any) -> int:
        """Ask for a line of input."""
        self.host.answer(wants_line=True)
        line = self.host.receive()["line"].encode(errors="replace")[: len(buffer)]
        buffer[: len(line)] = line
        return len(line)


def open_files() -> list[str]:
    """The descriptors that this process has open, on a system that lists them."""
    return os.listdir("/dev/fd") if os.path.isdir("/dev/fd") else []


def main() -> NoReturn:
    """The arguments are the player's name, and for a bot, the path of its file."""
    _, name, path = sys.argv
    signals.let_through()
    sys.argv = [path]
    # Python's own modules come first, so that a classmate's file cannot hide one.
    our_folder = sys.path.pop(0)
    if path:
        sys.path.append(os.path.dirname(path))
    sys.path.append(our_folder)
    host = Host(name, path)
    host.take_over_streams()
    chance.make_repeatable()
    try:
        host.serve()
    finally:
        os._exit(1)  # The code's own threads are not waited for.
