"""The referee's end of a host: starting it, asking it for moves, and timing it."""

import json
import math
import os
import signal
import subprocess
import threading
from contextlib import ExitStack, suppress
from typing import Any

from minesweeper import Cell, Position
from solver import TooHard
from sweeper import processes
from sweeper.bots.asking import cells_in
from sweeper.bots.console import Console
from sweeper.bots.faults import Fault, LoadFault, TimeoutFault, position_lines

# Code that uses no CPU time, as when it sleeps, has a limit on the real clock. That is
# PATIENCE_TIMES the timeout, plus PATIENCE_SECONDS.
PATIENCE_TIMES = 5
PATIENCE_SECONDS = 5
IMPORT_SECONDS = 30  # Imports may take this much longer than that limit.
TICK_SECONDS = 0.1  # between checks on a silent host

Message = dict[str, Any]


def host_variables() -> dict[str, str]:
    """What is changed in a host's environment."""
    variables = {"PYTHONHASHSEED": "0"}  # A set of strings then keeps its order.
    if path := os.getenv("PYTHONPATH"):  # The host has another working folder.
        folders = map(os.path.abspath, path.split(os.pathsep))
        variables["PYTHONPATH"] = os.pathsep.join(folders)
    return variables


class HostProcess:
    """A running host. It is killed if it stays silent for too long."""

    def __init__(self, name: str, path: str) -> None:
        """A bot runs in its own folder, wherever the command was typed."""
        self.stack = ExitStack()
        command = [*processes.python_running("sweeper.bots.host"), name, path]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        folder = os.path.dirname(path) or None
        starting = processes.started(command, host_variables(), cwd=folder, **pipes)
        self.process = self.stack.enter_context(starting)
        assert self.process.stdin is not None and self.process.stdout is not None
        self.to_host = self.process.stdin
        self.from_host = self.process.stdout
        self.seconds_left = math.inf  # until its silence is too long
        self.was_silent = False
        self.killing = threading.Lock()
        self.closed = threading.Event()
        threading.Thread(target=self.watch, daemon=True).start()

    def send(self, message: Message) -> None:
        """Send a message. If the host has died, `receive` finds that out."""
        with suppress(OSError):
            self.to_host.write(json.dumps(message).encode() + b"\n")
            self.to_host.flush()

    def receive(self, seconds: float) -> Message | None:
        """Wait for the next message, and kill the host if none comes in `seconds`.

        Return None if the host has ended, or has sent something that is no message.
        """
        self.seconds_left = seconds
        line = self.from_host.readline()
        self.seconds_left = math.inf
        with suppress(ValueError):
            message = json.loads(line)
            if isinstance(message, dict):
                return message
        return None

    def watch(self) -> None:
        """Kill the host when it has been silent for too long. This runs in a thread.

        It counts ticks and reads no clock, so time spent suspended does not count.
        """
        while not self.closed.wait(TICK_SECONDS):
            self.seconds_left -= TICK_SECONDS
            if self.seconds_left < 0:
                self.was_silent = True
                self.kill()
                return

    def kill(self) -> None:
        """End the host, and all that it has started."""
        with self.killing:
            self.stack.close()

    def close(self) -> None:
        """Kill the host, and close its pipes."""
        self.closed.set()
        self.kill()
        self.from_host.close()
        with suppress(OSError):  # There may be a message that it never read.
            self.to_host.close()


def ending_words(status: int) -> str:
    """How a game's process has ended, in words that follow the player's name."""
    for number in signal.Signals:
        if status == -number:  # Python reports death by signal N as the status -N.
            return f"crashed with {number.name}"
    return f"ended its process, with status {status}"


class HostedCode:
    """A bot or a guesser that runs in a host. The host is kept between games."""

    def __init__(self, name: str, is_bot: bool, console: Console, timeout: float):
        """`timeout` is the CPU time that one game may take."""
        self.name = name
        self.path = os.path.realpath(name) if is_bot else ""  # A guesser has none.
        self.console = console
        self.timeout = timeout
        self.patience = PATIENCE_TIMES * timeout + PATIENCE_SECONDS
        self.host: HostProcess | None = None
        self.is_in_game = False
        self.cpu_seconds = 0.0  # of the latest game
        self.warnings: list[str] = []
        self.position: Position | None = None  # that it is being asked about
        self.place = ""  # the line that a slow move has reached
        self.calls: list[str] = []  # the traceback that leads to that line

    def start_game(self, random_state: Any) -> None:
        """Get ready for one game. Raises Fault."""
        self.position = None
        self.cpu_seconds = 0.0
        if self.host is None:
            self.warnings = []
            self.host = HostProcess(self.name, self.path)
            self.load()
        self.is_in_game = True
        self.request({"random_state": random_state})

    def load(self) -> None:
        """Wait for the imports. If they fail, they would fail for any board."""
        try:
            self.wait_for_answer(self.patience + IMPORT_SECONDS)
        except Fault as fault:
            self.close()
            raise LoadFault(*fault.args) from None

    def ask(self, position: Position) -> list[Cell]:
        """The cells that the code would open. Raises Fault, or a guesser's TooHard."""
        self.position = position
        answer = self.request({"position": position})
        if "too_hard" in answer:
            raise TooHard
        # The host has checked them, but the learner's code can change that check.
        cells = [tuple(cell) for cell in answer.get("cells", [])]
        return cells_in(cells, self.name, position)

    def end_game(self) -> None:
        """Let the game's process end, and wait until it has."""
        if self.host and self.is_in_game:
            self.is_in_game = False
            self.host.send({})
            while message := self.host.receive(self.patience):
                if "ended" in message:
                    return
            self.close()

    def close(self) -> None:
        """Kill the host, if there is one. The next game starts another."""
        if self.host:
            self.host.close()
        self.host = None
        self.is_in_game = False

    def request(self, message: Message) -> Message:
        """Send a message, and return its answer. Raises Fault."""
        assert self.host is not None
        self.host.send(message)
        return self.wait_for_answer(self.patience)

    def wait_for_answer(self, longest_silence: float) -> Message:
        """Wait for an answer, and deal with all that comes before it. Raises Fault."""
        try:
            while True:
                message = self.next_message(longest_silence)
                if "fault" in message:
                    kind = LoadFault if message["is_load_fault"] else Fault
                    raise kind(*message["fault"], *self.warnings)
                if not self.take_news(message):
                    return message
        except KeyboardInterrupt:
            if self.place:
                self.console.warn(self.if_stopped())
            self.close()
            raise
        finally:
            if self.place:
                self.console.note_place("")
            self.place = ""
            self.calls = []

    def next_message(self, longest_silence: float) -> Message:
        """The next message, unless the code has ended or has run out of time."""
        host = self.host
        assert host is not None
        message = host.receive(longest_silence)
        if message is None:
            self.close()
            if host.was_silent:
                raise self.fault(TimeoutFault, f"took more than {self.timeout:g} s")
            message = {"ended": host.process.returncode}
        if "ended" in message:
            self.is_in_game = False
            raise self.fault(Fault, ending_words(message["ended"]))
        self.calls = message.get("calls", self.calls)
        self.cpu_seconds = min(message["seconds"]["playing"], self.timeout)
        if excess := self.excess_in(message["seconds"]):
            self.close()
            raise self.fault(TimeoutFault, excess)
        return message

    def excess_in(self, seconds: dict[str, float]) -> str:
        """The limit that these times have passed, in words. It is empty if none is."""
        if seconds["playing"] > self.timeout:
            return f"took more than {self.timeout:g} s"
        if seconds["asleep"] > self.patience:
            return f"slept or waited for more than {self.patience:g} s"
        import_limit = self.patience + IMPORT_SECONDS
        if seconds["importing"] > import_limit:
            return f"took more than {import_limit:g} s to import its modules"
        return ""

    def take_news(self, message: Message) -> bool:
        """Handle a message that comes before the answer. Return False for an answer."""
        if "printed" in message:
            self.console.show(message["printed"])
        elif "warning" in message:
            self.warnings.append(message["warning"])
            self.console.warn(message["warning"])
        elif "place" in message:
            self.place = message["place"]
            if self.place:
                self.console.note_place(self.if_stopped())
        elif "wants_line" in message:
            self.give_line()
        else:
            return False
        return True

    def if_stopped(self) -> str:
        """The message to give if Ctrl-C stops the code now."""
        return f"{self.name} was stopped at {self.place}."

    def give_line(self) -> None:
        """Answer the code's `input`, or its debugger."""
        assert self.host is not None
        line = self.console.read_line()
        if line is None:
            self.close()
            what = (
                "called input() or breakpoint(). Those work in autoplay, not in bench"
            )
            raise self.fault(Fault, what)
        self.host.send({"line": line})

    def fault(self, kind: type[Fault], what: str) -> Fault:
        """A fault that the code could not report itself."""
        if self.position is None:
            return kind(f"{self.name} cannot be loaded: it {what}.", *self.calls)
        return kind(f"{self.name} {what}.", *self.calls, *position_lines(self.position))
