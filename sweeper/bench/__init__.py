"""Many games, one figure: a player's win rate and CPU time.

This file has the Python interface, which runs on any executor. The `bench` command
holds a `contest.Contest` instead, since it must be able to kill a bot.
"""

import math
import time
from collections import deque
from concurrent.futures import Executor, Future, wait
from dataclasses import dataclass, field
from itertools import islice

from minesweeper import Level, State
from sweeper.bench.boards import Board, seeded
from sweeper.bench.players import Player, strategy_named
from sweeper.rules.setup import Setup

__all__ = ["Report", "bench"]

BATCH = 20  # games that a worker plays at a time
WAIT_SECONDS = 0.2
Z_95 = 1.959964  # standard deviations that hold 95% of a normal distribution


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
    player = strategy_named(strategy)
    waiting = seeded(Setup(level, first, seed=seed), games)
    out: deque[Future[tuple[str, float]]] = deque()
    report = Report()
    try:
        while report.games < games:
            while len(out) < in_flight and (batch := list(islice(waiting, BATCH))):
                out.append(executor.submit(play_batch, player, batch))
            # Wait in short spells, since on Windows Ctrl-C cannot end a wait.
            if wait([out[0]], timeout=WAIT_SECONDS).done:
                report.add(*out.popleft().result())
    except KeyboardInterrupt:
        report.interrupted = True
    return report


def play_batch(player: Player, boards: list[Board]) -> tuple[str, float]:
    """A 1 or a 0 for each game, and the CPU time that they took."""
    began = time.thread_time()
    results = ""
    for board in boards:
        game = board.game()
        for _ in player.moves(game):
            pass
        results += "1" if game.state is State.WON else "0"
    return results, time.thread_time() - began
