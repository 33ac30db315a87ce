"""`bench`: measure a strategy on many games, in several processes."""

import json
import multiprocessing
import os
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import islice

from minesweeper import InputError
from sweeper.bench import Report, Task, boards_in, play_all
from sweeper.options import setup_from
from sweeper.rules.setup import check_run_of_seeds
from sweeper.terminal import signals

USUAL_GAMES = 1000
MOST_ON_WINDOWS = 61  # workers; it can wait on no more
BATCHES_PER_WORKER = 4  # that are handed out at once
PROGRESS_PAUSE = 0.2  # seconds between updates of the progress line


class Progress:
    """A line on the terminal that tells how far the run has come."""

    def __init__(self, games: int | None) -> None:
        self.goal = f" of {games:,}" if games else ""
        self.shown_at: float | None = None

    def show(self, report: Report) -> None:
        now = time.monotonic()
        due = self.shown_at is None or now > self.shown_at + PROGRESS_PAUSE
        if due and sys.stderr.isatty():
            self.shown_at = now
            line = f"{report.games:,}{self.goal} games, {report.win_rate:.1%} won"
            print(f"\r{line} ", end="", file=sys.stderr)

    def clear(self) -> None:
        if self.shown_at is not None:
            print(f"\r{'':60}\r", end="", file=sys.stderr)


def run(options: Namespace) -> None:
    tasks: Iterable[Task]
    if options.boards:
        games = options.games
        tasks = islice(boards_in(options.boards), games)
    else:
        games = options.games or USUAL_GAMES
        setup = setup_from(options)
        check_run_of_seeds(setup.seed or 0, games)
        tasks = (Task(number, setup, options.start) for number in range(games))
    report = Report()
    workers = worker_count(options.jobs)
    try:
        play_in_processes(tasks, options.strategy, workers, report, Progress(games))
    except KeyboardInterrupt:
        print(report_json(report) if options.json else report_text(report), flush=True)
        raise
    if not report.games:
        problem = f"{options.boards} holds no boards."
        raise InputError(f"{problem} Make some with generate --json.")
    print(report_json(report) if options.json else report_text(report))


def worker_count(wish: int | None) -> int:
    """As many as asked for, or else one for each core that this process may use."""
    if wish is None and hasattr(os, "sched_getaffinity"):
        wish = len(os.sched_getaffinity(0))
    workers = wish or os.cpu_count() or 1
    return min(workers, MOST_ON_WINDOWS) if sys.platform == "win32" else workers


def start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signals.let_through()
    sys.stdout = sys.stderr  # What a guesser prints must not spoil the report.


def play_in_processes(
    tasks: Iterable[Task],
    strategy: str,
    workers: int,
    report: Report,
    progress: Progress,
) -> None:
    with ProcessPoolExecutor(workers, initializer=start_worker) as pool:
        try:
            with signals.held_back():  # A signal in the middle of a fork would be lost.
                pool.submit(int)
            in_flight = BATCHES_PER_WORKER * workers
            play_all(tasks, strategy, pool, in_flight, report, progress.show)
        except BrokenExecutor:
            problem = "A worker process died."
            raise InputError(f"{problem} Check what the guesser does.") from None
        finally:
            for worker in multiprocessing.active_children():
                worker.kill()  # It may be in the middle of a slow batch.
            progress.clear()


def report_json(report: Report) -> str:
    return json.dumps(
        {
            "games": report.games,
            "wins": report.wins,
            "win_rate": report.win_rate,
            "interval": report.interval,
            "cpu_seconds": report.cpu_seconds,
            "results": report.results,
        }
    )


def report_text(report: Report) -> str:
    low, high = report.interval
    each = 1000 * report.cpu_seconds / max(report.games, 1)
    games = "1 game" if report.games == 1 else f"{report.games:,} games"
    return (
        f"Won {report.wins:,} of {games}: {report.win_rate:.2%} "
        f"(95% interval {low:.2%} to {high:.2%})\n"
        f"CPU time: {report.cpu_seconds:.1f} s, or {each:.2f} ms a game"
    )
