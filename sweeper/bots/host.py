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
import importlib
import io
import json
import os
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from minesweeper import Cell, Position
from solver import TooHard
from sweeper.bots import chance
from sweeper.bots.asking import ask_bot, ask_guesser, raised
from sweeper.bots.faults import Fault, LoadFault, traceback_lines
from sweeper.bots.loading import BotFile, clashes_beside, load_guesser
from sweeper.bots.timing import Timer
from sweeper.terminal import signals

Asker = Callable[[Position], list[Cell]]

# These are the file descriptors of the standard streams.
STDIN = 0
STDOUT = 1
STDERR = 2


class Host:
    """One learner's code, and the pipes to the referee."""

    def __init__(self, name: str, path: str) -> None:
        """`path` is a bot's file. If it is empty, `name` names a guesser."""
        self.name = name
        self.path = Path(path) if path else None
        self.timer = Timer()
        self.sending = threading.Lock()
        self.from_referee = os.fdopen(os.dup(STDIN), "rb")
        self.to_referee = os.fdopen(os.dup(STDOUT), "wb")

    def send(self, **message: Any) -> None:
        """Send a message to the referee."""
        message["seconds"] = self.timer.reading()
        with self.sending:
            self.to_referee.write(json.dumps(message).encode() + b"\n")
            self.to_referee.flush()

    def send_reply(self, **message: Any) -> None:
        """Send a message that the referee is waiting for, after all that is printed."""
        for stream in sys.stdout, sys.stderr:
            with suppress(Exception):  # The code may have closed it, or replaced it.
                stream.flush()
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
        for descriptor in (STDIN, STDOUT, STDERR):
            os.dup2(nowhere, descriptor)
        text: dict[str, Any] = {"encoding": "utf-8", "errors": "replace", "newline": ""}
        sys.stdin = io.TextIOWrapper(io.BufferedReader(RelayedInput(self)), **text)
        for name in "stdout", "stderr":
            writer = io.BufferedWriter(RelayedOutput(self))
            setattr(sys, name, io.TextIOWrapper(writer, line_buffering=True, **text))

    def untimed(self, importer: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap an import function, so that its time is not counted as playing time."""

        def import_untimed(*arguments: Any, **keywords: Any) -> Any:
            with self.timer.importing():
                return importer(*arguments, **keywords)

        return import_untimed

    def serve(self) -> None:
        """Load the code, and then play as many games as can start from that state."""
        builtins.__import__ = self.untimed(builtins.__import__)
        importlib.import_module = self.untimed(importlib.import_module)
        files_before = open_files()
        try:
            with self.timer.watching(self.send), self.timer.importing():
                new_asker = self.load()
        except Fault as fault:
            self.send_fault(fault)
            return
        self.send_reply(ready=True)
        # A copy would lose any threads, and share its place in any open file.
        is_copyable = threading.active_count() == 1 and open_files() == files_before
        if is_copyable and hasattr(os, "fork"):
            self.make_copies()
        self.play(new_asker)

    def make_copies(self) -> None:
        """Fork again each time that a copy has ended. Only a copy returns from this."""
        gc.freeze()  # A copy then has fewer pages of memory to write to.
        while True:
            pid = os.fork()
            if pid == 0:
                return
            _, status = os.waitpid(pid, 0)
            self.send(ended=os.waitstatus_to_exitcode(status))

    def load(self) -> Callable[[], Asker]:
        """Do the loading that all games share.

        Return a function that prepares the code for one game, and gives its Asker.
        """
        if self.path is None:
            guesser = load_guesser(self.name)
            return lambda: partial(ask_guesser, self.name, guesser)
        has_failed = True
        try:
            file = BotFile(self.name, self.path)
            has_failed = False
        finally:
            for warning in clashes_beside(self.path, has_failed):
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
                self.send_reply(ready=True)
                while "position" in (message := self.receive()):
                    rows, mines = message["position"]
                    self.move(ask, Position(tuple(rows), mines))
            except Fault as fault:
                self.send_fault(fault)
            os._exit(0)

    def move(self, ask: Asker, position: Position) -> None:
        """Answer one position."""
        try:
            self.send_reply(cells=ask(position))
        except TooHard:
            self.send_reply(too_hard=True)
        except Fault:
            raise
        except BaseException as error:  # No signal comes here, so the code raised it.
            raise raised(self.name, error, position) from None

    def send_fault(self, fault: Fault) -> None:
        """Reply with a fault."""
        self.send_reply(fault=fault.args, is_load_fault=isinstance(fault, LoadFault))


class RelayedOutput(io.RawIOBase):
    """A standard output of the learner's code, which leads to the referee."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        """Give a descriptor to code that needs one. What is written to it is lost."""
        return STDOUT

    def write(self, data: Any) -> int:
        """Pass on what is printed."""
        self.host.send(printed=bytes(data).decode(errors="replace"))
        return len(data)


class RelayedInput(io.RawIOBase):
    """The standard input of the learner's code, which comes from the referee."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Ask for a line of input."""
        calls = traceback_lines(traceback.extract_stack())
        self.host.send_reply(wants_line=True, calls=calls)
        typed = self.host.receive()["line"].encode(errors="replace")
        line = typed[: len(buffer)]
        buffer[: len(line)] = line
        return len(line)


def open_files() -> list[str]:
    """The descriptors that this process has open, on a system that lists them."""
    return os.listdir("/dev/fd") if os.path.isdir("/dev/fd") else []


def main() -> NoReturn:
    """Run a host.

    Its arguments are the player's name and a bot's path, which is empty for a guesser.
    """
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
