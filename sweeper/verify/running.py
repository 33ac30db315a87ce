"""One run of a program that may crash, hang, or print without end."""

import io
import subprocess
import tempfile
from contextlib import ExitStack
from enum import Enum
from itertools import islice
from threading import Thread
from typing import IO, Any, NamedTuple

from sweeper import processes

START_SECONDS = 10  # for a program to load
CASE_SECONDS = 2  # for one case, which takes a right program a few milliseconds
CELLS_A_SECOND = 2000  # A very large board gets more time.
TICK_SECONDS = 0.05
READ_BYTES = 65536
MOST_BYTES = 20_000_000  # kept of standard output; the rest is read and dropped
MOST_PRINTED_BYTES = 200_000  # the same, of standard error


class Limits(NamedTuple):
    """A program is stopped if it passes one of these limits of time or output."""

    first_line_seconds: float
    next_line_seconds: float
    lines: int


class Stop(Enum):
    """Why a program was stopped."""

    TOO_SLOW = "too slow"
    TOO_MUCH_OUTPUT = "too much output"


class Run(NamedTuple):
    """What came of running a program."""

    lines: list[str]  # of standard output
    printed: list[str]  # the lines of standard error
    printed_too_much: bool
    status: int
    stop: Stop | None  # None if it ended by itself
    seconds: float


class Collector(Thread):
    """A thread that reads a pipe to its end, and keeps the first part."""

    def __init__(self, pipe: IO[bytes] | None, most_bytes: int) -> None:
        super().__init__(daemon=True)
        assert pipe is not None
        self.pipe = pipe
        self.most_bytes = most_bytes
        self.kept = bytearray()
        self.line_count = 0
        self.start()

    def run(self) -> None:
        """Read the pipe until it closes, counting its lines and keeping what fits."""
        with self.pipe:
            while data := self.pipe.read(READ_BYTES):
                self.line_count += data.count(b"\n")
                room_left = self.most_bytes - len(self.kept)
                self.kept += data[:room_left]

    def is_full(self) -> bool:
        """Whether more has come than can be kept."""
        return len(self.kept) == self.most_bytes

    def lines(self, most: int | None = None) -> list[str]:
        """What was kept, as lines of text without their endings."""
        text = io.TextIOWrapper(io.BytesIO(self.kept), "utf-8-sig", errors="replace")
        return [line.removesuffix("\n") for line in islice(text, most)]


def seconds_for(cells: int) -> int:
    """How long a program may work on boards with this many cells."""
    return CASE_SECONDS + cells // CELLS_A_SECOND


def run(command: str | list[str], text: str, limits: Limits, **options: Any) -> Run:
    """Run a command with this text as its input. Options go to `started`."""
    with ExitStack() as stack:
        # A file never blocks as a pipe does, if the program reads none of it.
        input_file = stack.enter_context(tempfile.TemporaryFile())
        input_file.write(text.encode())
        input_file.seek(0)
        options |= {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
        starting = processes.started(command, stdin=input_file, **options)
        process = stack.enter_context(starting)
        output = Collector(process.stdout, MOST_BYTES)
        printed = Collector(process.stderr, MOST_PRINTED_BYTES)
        stop, seconds = watch(process, output, limits)
    for collector in (output, printed):
        collector.join(CASE_SECONDS)
    status = process.returncode
    return Run(
        output.lines(limits.lines),
        printed.lines(),
        printed.is_full(),
        status,
        stop,
        seconds,
    )


def watch(
    process: processes.Process, output: Collector, limits: Limits
) -> tuple[Stop | None, float]:
    """Wait until the program ends or must be stopped. Return why, and the time taken.

    Time is counted in ticks, so none passes while this program is suspended.
    """
    waiter = Thread(target=process.wait, daemon=True)
    waiter.start()
    seconds = 0.0
    deadline = limits.first_line_seconds
    lines_seen = 0
    while True:
        waiter.join(TICK_SECONDS)
        seconds += TICK_SECONDS
        if output.line_count > limits.lines or output.is_full():
            return Stop.TOO_MUCH_OUTPUT, seconds
        if not waiter.is_alive():
            return None, seconds
        if output.line_count > lines_seen:
            lines_seen = output.line_count
            deadline = seconds + limits.next_line_seconds
        if seconds > deadline:
            return Stop.TOO_SLOW, seconds
