"""Many games, one figure: a strategy's win rate and CPU time."""

import importlib
import json
import math
import os
import random
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any

import solver
from minesweeper import Cell, Game, InputError, Level, Position, State
from solver import Move
from sweeper import formats, guessing
from sweeper.classic import ClassicGame, Setup

__all__ = ["Report", "bench"]

BATCH = 20  # games that a worker plays at a time
BOARD_FORM = '{"width": W, "height": H, "first": [row, col], "mines": [[row, col], ...]}'

Strategy = Callable[[Game], Iterator[Move]]
Task = tuple[int, Setup | bytes, Cell | None]  # a game's number, its setup or its line, its start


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
        z, games = 1.959964, self.games
        middle = (self.wins + z * z / 2) / (games + z * z)
        half = z * math.sqrt(self.wins * (1 - self.win_rate) + z * z / 4) / (games + z * z)
        return middle - half if self.wins else 0.0, middle + half if self.wins < games else 1.0

    def add(self, results: str, cpu_seconds: float) -> None:
        self.outcomes += results.encode()
        self.games, self.wins = len(self.outcomes), self.wins + results.count("1")
        self.cpu_seconds += cpu_seconds


def strategy_named(name: str) -> Strategy:
    """A built-in strategy, or autoplay with the guesser `module:function`."""
    known = solver.STRATEGIES | {"best": lambda game: solver.play(game, guessing.best)}
    if name in known:
        return known[name]
    module, _, function = name.rpartition(":")
    if not module:
        raise InputError(f"There is no strategy {name}. Use {', '.join(known)} or module:function.")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        guesser = getattr(importlib.import_module(module.removesuffix(".py")), function)
    except (Exception, SystemExit) as error:  # It is the learner's code, so it may raise anything.
        raise InputError(f"Cannot load {name}: {error!r}. Check the module and the name.") from None

    def guess(position: Position) -> Any:
        try:
            return guesser(position)
        except solver.TooHard:
            raise  # Autoplay has a guess of its own for that.
        except (Exception, SystemExit) as error:
            import traceback

            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{os.path.basename(place.filename)}, line {place.lineno}"
            raise InputError(f"The guesser {name} raised {error!r} at {where}. Mend it.") from None

    def play(game: Game) -> Iterator[Move]:
        random.seed(game.seed)  # So that a guesser that draws at random can be repeated too.
        return solver.autoplay(game, guess)

    return play


def game_for(number: int, board: Setup | bytes, start: Cell | None) -> Game:
    if isinstance(board, Setup):
        setup = replace(board, seed=(board.seed or 0) + number)
        game = ClassicGame(setup) if setup.no_guess else Game(setup.level, setup.seed, setup.first)
        if start:
            game.reveal(start)
        return game
    try:
        found = json.loads(board)
        game = Game.from_mines(found["width"], found["height"], found["mines"], seed=number)
        game.reveal(tuple(found["first"]))
    except (KeyError, RecursionError, TypeError, ValueError) as error:
        cause = error if isinstance(error, InputError) else f"Write each line as {BOARD_FORM}."
        raise InputError(f"Board {number + 1} of the file cannot be read. {cause}") from None
    return game


def play_batch(strategy: str, tasks: list[Task]) -> tuple[str, float]:
    play, results, began = strategy_named(strategy), "", time.thread_time()
    for task in tasks:
        game = game_for(*task)
        deque(play(game), maxlen=0)
        results += "1" if game.state is State.WON else "0"
    return results, time.thread_time() - began


def boards_in(path: str) -> Iterator[Task]:
    with formats.opened(path) as file:
        lines = filter(bytes.strip, iter(partial(file.readline, formats.MAX_BYTES + 1), b""))
        for number, line in enumerate(lines):
            if len(line) > formats.MAX_BYTES:
                raise InputError(f"Board {number + 1} of the file is over the limit of 1 MiB.")
            yield number, line, None


def run(
    tasks: Iterable[Task],
    strategy: str,
    executor: Executor,
    in_flight: int,
    progress: Callable[[Report], object] = lambda _: None,
) -> Report:
    """Only a few batches are out at once, so memory stays flat; they are read back in order."""
    report, waiting = Report(), iter(tasks)
    out: deque[Future[tuple[str, float]]] = deque()
    try:
        while True:
            while len(out) < in_flight and (batch := list(islice(waiting, BATCH))):
                out.append(executor.submit(play_batch, strategy, batch))
            if not out:
                return report
            report.add(*out.popleft().result())
            progress(report)
    except KeyboardInterrupt:
        report.interrupted = True
        return report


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

    `in_flight` is how many batches are submitted at once: make it a few times the workers.
    """
    setup = Setup(level, first, seed=seed)
    return run(((number, setup, None) for number in range(games)), strategy, executor, in_flight)
