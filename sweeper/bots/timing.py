"""In a host, keeping account of the time that the learner's code takes."""

import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sweeper.bots.faults import last_line_of, traceback_lines

LOOK_SECONDS = 0.1  # between one look at the code and the next
AWAKE_SECONDS = 0.002  # Code that uses less CPU than this between looks is asleep.


class Timer:
    """An account of the time that one game, or the loading of a file, has taken.

    Time spent waiting for the referee is not counted.
    """

    def __init__(self) -> None:
        self.watcher_seconds = 0.0  # the CPU time of the thread that looks
        self.began = self.cpu_so_far()
        self.import_began: float | None = None
        self.import_seconds = 0.0  # the CPU time of the imports that have finished
        self.asleep_importing = 0.0
        self.asleep_playing = 0.0
        self.is_running = True  # False while the code waits for the referee

    def cpu_so_far(self) -> float:
        """The CPU time of the whole process, but for the watcher's."""
        return time.process_time() - self.watcher_seconds

    def reading(self) -> dict[str, float]:
        """The seconds spent so far, on each of the three things that have a limit."""
        now = self.cpu_so_far()
        import_began = self.import_began
        importing = self.import_seconds
        if import_began is not None:
            importing += now - import_began
        return {
            "playing": max(now - self.began - importing, 0.0),
            "importing": importing + self.asleep_importing,
            "asleep": self.asleep_playing,
        }

    @contextmanager
    def importing(self) -> Iterator[None]:
        """Keep a block's time apart from that of the game."""
        if self.import_began is not None:  # One import has led to another.
            yield
            return
        began = self.cpu_so_far()
        self.import_began = began
        try:
            yield
        finally:
            self.import_seconds += self.cpu_so_far() - began
            self.import_began = None

    @contextmanager
    def watching(self, report: Callable[..., object]) -> Iterator[None]:
        """During a block, keep reporting where the code is, from another thread."""
        finished = threading.Event()
        watcher = threading.Thread(target=self.watch, args=[report, finished])
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            watcher.join()

    def watch(self, report: Callable[..., object], finished: threading.Event) -> None:
        """Until `finished` is set, count the code's sleep and report where it is."""
        main_thread = threading.main_thread().ident or 0
        cpu_before = self.cpu_so_far()
        while not finished.wait(LOOK_SECONDS):
            self.watcher_seconds = time.thread_time()
            is_asleep = self.cpu_so_far() - cpu_before < AWAKE_SECONDS
            cpu_before = self.cpu_so_far()
            if not self.is_running:
                continue
            if is_asleep and self.import_began is None:
                self.asleep_playing += LOOK_SECONDS
            elif is_asleep:
                self.asleep_importing += LOOK_SECONDS
            calls = traceback.extract_stack(sys._current_frames()[main_thread])
            report(place=last_line_of(calls), calls=traceback_lines(calls))
