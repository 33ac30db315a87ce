"""Many games, one figure: a player's win rate, its CPU time, and why it lost.

This file has the Python interface. The `bench` command is in reports/bench.py.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from typing import Any

from minesweeper import InputError, Level
from sweeper.bench import workers
from sweeper.bench.boards import Board, seeded
from sweeper.bench.contest import Contest
from sweeper.bench.players import Player, bots_in, strategy_named
from sweeper.bench.referee import Played, Referee
from sweeper.bench.report import Report, fault_text
from sweeper.bots.console import Unattended
from sweeper.bots.faults import Fault
from sweeper.rules.setup import Setup

__all__ = ["Report", "bench"]

BATCH = 20  # games that a worker plays at a time
USUAL_TIMEOUT = 10  # seconds of a bot's CPU time, for one game

Bot = str | os.PathLike[str] | Callable[..., Any]


def bench(
    level: Level,
    games: int,
    executor: Executor | None = None,
    *,
    bot: Bot | None = None,
    strategy: str | None = None,
    first: str = "opening",
    seed: int = 0,
    in_flight: int = 64,
) -> Report:
    """Play the games dealt by `seed`, `seed + 1` and so on, and return the figures.

    The player is a `bot`, or else a `strategy`, by default "best". A bot is the path
    of a file, a function `move(position)`, or a class. A function or a class runs in
    this process, with no time limit, and keeps its globals from game to game.

    Other players use every core, or the executor if there is one. `in_flight` is how
    many batches that is given at once: a few times its workers.
    """
    if not isinstance(level, Level):
        raise InputError("Give bench a Level, such as minesweeper.BEGINNER.")
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError("The third argument is an executor. Name a bot, as bot=...")
    player = player_from(bot, strategy)
    on_first_fault = tell_fault if player.is_bot else stop_at_fault
    boards = seeded(Setup(level, first, seed=seed), games)
    contest = Contest([player], boards, on_first_fault)
    [report] = contest.reports
    try:
        if player.code is not None or (executor is None and player.is_local):
            contest.play(play_here, in_flight=1, largest_batch=1)
        elif executor:
            contest.play(partial(play_on, executor), in_flight, BATCH)
        else:
            count = min(workers.usable_cores(), max(games, 1))
            with workers.running(count, USUAL_TIMEOUT, Unattended()) as running:
                contest.play(running.submit, count, BATCH)
    except KeyboardInterrupt:
        report.interrupted = True
    return report


def player_from(bot: Bot | None, strategy: str | None) -> Player:
    """The player that the arguments of `bench` name."""
    if callable(strategy):
        raise InputError("A strategy is a name. Give a function as bot=...")
    if bot is None:
        # A guesser's module may be one that only the caller has, such as __main__.
        player = strategy_named(strategy or "best")
        return player._replace(is_local=player.is_guesser)
    if strategy is not None:
        raise InputError("Give bench a bot or a strategy, not both.")
    if callable(bot):
        name = getattr(bot, "__name__", type(bot).__name__)
        return Player(name, is_bot=True, code=bot, is_local=True)
    if not isinstance(bot, str | os.PathLike):
        raise InputError("A bot is the path of a file, a function or a class.")
    player, *others = bots_in(os.fspath(bot))
    if others:
        raise InputError(f"{bot} names several files. Give bench one at a time.")
    return player


def play_batch(player: Player, boards: list[Board]) -> list[Played]:
    """Play some boards in this process. An executor calls this."""
    with closing(Referee(player, Unattended(), USUAL_TIMEOUT)) as referee:
        return referee.play_all(boards)


def play_on(
    executor: Executor, player: Player, boards: list[Board]
) -> Future[list[Played]]:
    """Start some games on an executor."""
    return executor.submit(play_batch, player, boards)


def play_here(player: Player, boards: list[Board]) -> Future[list[Played]]:
    """Play some boards now, and return the results as an executor would."""
    future: Future[list[Played]] = Future()
    future.set_result(play_batch(player, boards))
    return future


def stop_at_fault(player: Player, board: Board, fault: Fault) -> None:
    """End the run at a guesser's first fault, as no other player needs it to go on."""
    summary = fault.args[0]
    raise Fault(summary)


def tell_fault(player: Player, board: Board, fault: Fault) -> None:
    """Print a player's first fault at once, so that its author need not wait."""
    print(fault_text(player, board, fault), end="\n\n", file=sys.stderr)
