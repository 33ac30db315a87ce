"""Many games, one figure: a strategy's win rate and CPU time."""

import json
import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from minesweeper import Cell, Game, InputError, Level, State
from sweeper.formats import files
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup, check_run_of_seeds
from sweeper.strategy.by_name import strategy_named

__all__ = ["Report", "bench"]

BATCH = 20  # games that a worker plays at a time
WAIT_SECONDS = 0.2
Z_95 = 1.959964  # standard deviations that hold 95% of a normal distribution
BOARD_FORM = (
    '{"width": W, "height": H, "first": [row, col], "mines": [[row, col], ...]}'
)


class Task(NamedTuple):
    """One game to play."""

    number: int
    board: Setup | str  # how to deal it, or its line of a file
    start: Cell | None = None


@dataclass
class Report:
    games: int = 0
    wins: int = 0
    cpu_seconds: float = 0.0
    interrupted: bool = False
    outcomes: bytearray = field(default_factory=bytearray, repr=False)

    @property
    def results(self) -> str:
        """A 1 or a 0 for each game, in order."""
        return self.outcomes.decode()

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near 0 and 100%."""
        z_squared = Z_95 * Z_95
        variance = self.wins * (1 - self.win_rate)
        middle = (self.wins + z_squared / 2) / (self.games + z_squared)
        half = Z_95 * math.sqrt(variance + z_squared / 4) / (self.games + z_squared)
        low = middle - half if self.wins > 0 else 0.0
        high = middle + half if self.wins < self.games else 1.0
        return low, high

    def add(self, results: str, cpu_seconds: float) -> None:
        self.outcomes += results.encode()
        self.games = len(self.outcomes)
        self.wins += results.count("1")
        self.cpu_seconds += cpu_seconds


def bench(
    level: Level,
    games: int,
    executor: Executor,
    *,
    strategy: str = "best",
    first: str = "opening",
    seed: int = 0,
    in_flight: int = 64,
) -> Report:
    """Play the games dealt by `seed`, `seed + 1` and so on, on any executor.

    `in_flight` is how many batches are submitted at once: a few times the workers.
    """
    check_run_of_seeds(seed, games)
    setup = Setup(level, first, seed=seed)
    tasks = (Task(number, setup) for number in range(games))
    report = Report()
    try:
        play_all(tasks, strategy, executor, in_flight, report)
    except KeyboardInterrupt:
        report.interrupted = True
    return report


def play_all(
    tasks: Iterable[Task],
    strategy: str,
    executor: Executor,
    in_flight: int,
    report: Report,
    progress: Callable[[Report], object] | None = None,
) -> None:
    """Add each game to the report, in order. Few are out at once, to save memory."""
    waiting = iter(tasks)
    out: deque[Future[tuple[str, float]]] = deque()
    while True:
        while len(out) < in_flight and (batch := list(islice(waiting, BATCH))):
            out.append(executor.submit(play_batch, strategy, batch))
        if not out:
            return
        report.add(*result_of(out.popleft()))
        if progress:
            progress(report)


def result_of(batch: Future[tuple[str, float]]) -> tuple[str, float]:
    """Wait in short spells, since on Windows Ctrl-C cannot end a wait."""
    while not wait([batch], timeout=WAIT_SECONDS).done:
        pass
    return batch.result()


def play_batch(strategy: str, tasks: list[Task]) -> tuple[str, float]:
    """A 1 or a 0 for each game, and the CPU time that they took."""
    play = strategy_named(strategy)
    began = time.thread_time()
    results = ""
    for task in tasks:
        game = game_for(task)
        for _ in play(game):
            pass
        results += "1" if game.state is State.WON else "0"
    return results, time.thread_time() - began


def game_for(task: Task) -> Game:
    if isinstance(task.board, str):
        return game_from_line(task.board, task.number)
    setup = replace(task.board, seed=(task.board.seed or 0) + task.number)
    if setup.no_guess:
        game: Game = ClassicGame(setup)
    else:  # A plain Game keeps no list of moves, and so is quicker.
        game = Game(setup.level, setup.seed, setup.first)
    if task.start:
        game.reveal(task.start)
    return game


def game_from_line(line: str, number: int) -> Game:
    problem = f"Board {number + 1} of the file cannot be read."
    try:
        board = json.loads(line)
        size = (board["width"], board["height"])
        game = Game.from_mines(*size, board["mines"], seed=number)
        game.reveal(tuple(board["first"]))
    except InputError as error:
        raise InputError(f"{problem} {error}") from None
    except (KeyError, RecursionError, TypeError, ValueError):
        raise InputError(f"{problem} Write each line as {BOARD_FORM}.") from None
    return game


def boards_in(path: str) -> Iterator[Task]:
    """The boards of a file of JSON lines, which is read only as they are needed."""
    for number, line in enumerate(filter(str.strip, files.lines_in(path))):
        yield Task(number, line)
