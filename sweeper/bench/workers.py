"""A referee on each core. These processes hold the boards, and run no learner's code.

`multiprocessing` is not used, since it runs the caller's main module again where it
cannot fork. That fails in a notebook, and in a script that has no guard against it.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from queue import LifoQueue
from typing import IO, Any, NamedTuple

from minesweeper import InputError
from sweeper import processes
from sweeper.bench.boards import Board
from sweeper.bench.players import Player
from sweeper.bench.referee import Played, Referee
from sweeper.bots.console import Console, Unattended


class Pipes(NamedTuple):
    """One end of the link between a worker and the main process."""

    incoming: IO[bytes]
    outgoing: IO[bytes]

    def send(self, message: object) -> None:
        """Send any object that can be pickled."""
        pickle.dump(message, self.outgoing)
        self.outgoing.flush()

    def receive(self) -> Any:
        """The next object. Raises EOFError if the other end has gone."""
        return pickle.load(self.incoming)

    def close(self) -> None:
        """Close both pipes."""
        self.incoming.close()
        with suppress(OSError):  # There may be a message that was never read.
            self.outgoing.close()


class Task(NamedTuple):
    """A batch for a worker to play."""

    player: Player
    boards: list[Board]
    timeout: float
    is_quiet: bool  # whether what the player prints is thrown away


class News(NamedTuple):
    """Something that a worker has to say before its results."""

    kind: str  # "printed", "warning" or "place"
    text: str


def usable_cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


# ---- The main process's side ---------------------------------------------------------


class Workers:
    """Some workers, each of which plays one batch at a time."""

    def __init__(self, links: list[Pipes], timeout: float, console: Console | None):
        """With no console, what the players print is thrown away."""
        self.timeout = timeout
        self.console = console
        self.threads = ThreadPoolExecutor(len(links))  # Each waits for one worker.
        self.idle: LifoQueue[Pipes] = LifoQueue()
        for link in links:
            self.idle.put(link)
        self.warnings: set[str] = set()  # that have been given
        self.places: dict[Pipes, str] = {}  # where each worker's slow move has got to

    def submit(self, player: Player, boards: list[Board]) -> Future[list[Played]]:
        """Start some games."""
        return self.threads.submit(self.play, player, boards)

    def play(self, player: Player, boards: list[Board]) -> list[Played]:
        """Have an idle worker play these boards, and wait for it."""
        link = self.idle.get()
        try:
            link.send(Task(player, boards, self.timeout, is_quiet=not self.console))
            while isinstance(answer := link.receive(), News):
                self.take_news(link, answer)
        except (EOFError, OSError, pickle.UnpicklingError):
            advice = "If memory ran out, use fewer --jobs."
            raise InputError(f"A process of the bench was killed. {advice}") from None
        finally:
            self.idle.put(link)
        if isinstance(answer, Exception):
            raise answer
        return list(answer)

    def take_news(self, link: Pipes, news: News) -> None:
        """Pass on a print or a new warning, or note a place."""
        if news.kind == "place":
            self.places[link] = news.text
        elif news.kind == "printed" and self.console:
            self.console.show(news.text)
        elif news.kind == "warning" and news.text not in self.warnings:
            self.warnings.add(news.text)
            Unattended().warn(news.text)


@contextmanager
def running(count: int, timeout: float, console: Console | None) -> Iterator[Workers]:
    """Workers that last until the block ends. Ctrl-C says where slow bots were."""
    # The inner stack ends first, so the workers are killed before the cleanup.
    with ExitStack() as cleanup, ExitStack() as killing:
        links = [start_worker(killing) for _ in range(count)]
        for link in links:
            cleanup.callback(link.close)
        workers = Workers(links, timeout, console)
        cleanup.callback(workers.threads.shutdown)  # They end when the workers do.
        try:
            yield workers
        except KeyboardInterrupt:
            places = workers.places.copy()  # The threads may still be changing it.
            for place in sorted(set(places.values())):
                if place:
                    Unattended().warn(place)
            raise
        for link in links:  # When all has gone well, they end their own hosts.
            with suppress(OSError):
                link.send(None)
                link.incoming.read()  # This returns when the worker has ended.


def start_worker(killing: ExitStack) -> Pipes:
    """Start one worker, which the stack will kill."""
    if sys.platform == "linux" and is_safe_to_fork():
        ours, theirs = linked_pipes()
        killing.enter_context(processes.forked(lambda: serve(theirs)))
        theirs.close()
        return ours
    command = processes.python_running(__name__)
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = killing.enter_context(processes.started(command, **pipes))
    assert process.stdout is not None and process.stdin is not None
    return Pipes(process.stdout, process.stdin)


def is_safe_to_fork() -> bool:
    """Whether this process can fork, and has only one thread.

    A fork is much quicker than a new Python, but not safe among other threads.
    """
    if not hasattr(os, "fork"):
        return False
    threads = os.listdir("/proc/self/task")
    return len(threads) == 1


def linked_pipes() -> tuple[Pipes, Pipes]:
    """The two ends of a new link."""
    read_tasks, write_tasks = os.pipe()
    read_results, write_results = os.pipe()
    ours = Pipes(os.fdopen(read_results, "rb"), os.fdopen(write_tasks, "wb"))
    theirs = Pipes(os.fdopen(read_tasks, "rb"), os.fdopen(write_results, "wb"))
    return ours, theirs


# ---- The worker's side ---------------------------------------------------------------


class Forwarding(Unattended):
    """A worker's console, which leads to the main process."""

    def __init__(self, link: Pipes, is_quiet: bool) -> None:
        self.link = link
        self.is_quiet = is_quiet

    def show(self, printed: str) -> None:
        """Forward what the code has printed, unless prints are thrown away."""
        if not self.is_quiet:
            self.link.send(News("printed", printed))

    def warn(self, warning: str) -> None:
        """Forward a warning about the code."""
        self.link.send(News("warning", warning))

    def note_place(self, place: str) -> None:
        """Forward the message to give if Ctrl-C stops the current slow move."""
        self.link.send(News("place", place))


def serve(link: Pipes) -> None:
    """Play each batch that comes. A player stays loaded until another is asked for."""
    referee = None
    with suppress(EOFError, ConnectionError):  # The main process has gone.
        while task := link.receive():
            player, boards, timeout, is_quiet = task
            if referee and referee.player != player:
                referee.close()
                referee = None
            if referee is None:
                referee = Referee(player, Forwarding(link, is_quiet), timeout)
            try:
                link.send(referee.play_all(boards))
            except OSError as error:  # Such as a limit on processes.
                link.send(InputError(f"Cannot run {player.name}: {error}."))
            except Exception as error:  # Such as a board that cannot be read.
                link.send(error)
    if referee:
        referee.close()


def main() -> None:
    """The start of a worker that is not forked."""
    serve(Pipes(sys.stdin.buffer, sys.stdout.buffer))
