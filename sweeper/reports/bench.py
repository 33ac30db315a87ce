"""`bench`: measure one player on many games, or hold a contest of several."""

import json
import math
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from minesweeper import InputError, random_seed
from sweeper import bench
from sweeper.bench import boards, standings, workers
from sweeper.bench.boards import Board
from sweeper.bench.contest import Contest
from sweeper.bench.players import Player, players_named
from sweeper.bench.report import Report
from sweeper.bots.console import Unattended
from sweeper.bots.faults import Fault
from sweeper.options import setup_from
from sweeper.store.store import Store

USUAL_GAMES = 1000
RIVALS_BATCH = 500  # games at most; it is large, as each batch may load another player
PROGRESS_WIDTH = 60


def run(options: Namespace, store: Store) -> None:
    """Play the games and print the results. Ctrl-C prints those so far."""
    players = players_named(options.bot, options.strategy)
    games = options.games or (None if options.boards else USUAL_GAMES)
    seed = first_seed(options, len(players))
    to_play: Iterable[Board]
    if options.boards:
        to_play = islice(boards.listed_in(options.boards), games)
    else:
        setup = replace(setup_from(options), seed=seed)
        to_play = boards.seeded(setup, games or 0, options.start)

    is_lone_strategy = len(players) == 1 and not players[0].is_bot
    on_first_fault = bench.stop_at_fault if is_lone_strategy else tell_fault
    usual_timeout = math.inf if is_lone_strategy else bench.USUAL_TIMEOUT
    contest = Contest(players, to_play, on_first_fault)
    try:
        play(contest, games, options.jobs, options.timeout or usual_timeout)
    except KeyboardInterrupt:
        tell_results(contest.reports, seed, options.json)
        raise
    finally:
        show_status("")
    if not contest.games:
        raise InputError(
            f"{options.boards} holds no boards. Make some with generate --json."
        )
    tell_results(contest.reports, seed, options.json)


def first_seed(options: Namespace, players: int) -> int | None:
    """The seed of the first board. A contest gets boards that nobody has practised."""
    if options.boards:
        return None
    if options.seed is not None:
        return int(options.seed)
    return random_seed() if players > 1 else 0


def play(contest: Contest, games: int | None, jobs: int | None, timeout: float) -> None:
    """Play a contest in `jobs` processes or, by default, in one for each core."""
    players = len(contest.entrants)
    count = jobs or workers.usable_cores()
    if games:
        count = min(count, games * players)
    console = Unattended() if players == 1 else None  # Prints would bury the faults.
    largest_batch = bench.BATCH if players == 1 else RIVALS_BATCH
    with workers.running(count, timeout, console) as running:
        contest.play(
            running.submit, count, largest_batch, lambda: tell_progress(contest, games)
        )


def show_status(text: str) -> None:
    """Rewrite the last line of a terminal, and leave the cursor at its start."""
    if sys.stderr.isatty():
        print(f"\r{text:{PROGRESS_WIDTH}}\r", end="", file=sys.stderr, flush=True)


def tell_progress(contest: Contest, games: int | None) -> None:
    """Show how many games have been played."""
    entrants = contest.entrants
    played = sum(entrant.games_scored for entrant in entrants)
    goal = f" of {games * len(entrants):,}" if games else ""
    won = f", {entrants[0].report.win_rate:.1%} won" if len(entrants) == 1 else ""
    show_status(f"{played:,}{goal} games{won}")


def tell_fault(player: Player, board: Board, fault: Fault) -> None:
    """Print a player's first fault in place of the progress."""
    show_status("")
    bench.tell_fault(player, board, fault)


def tell_results(reports: list[Report], seed: int | None, as_json: bool) -> None:
    """Print one player's figures, or the table of several."""
    if len(reports) == 1:
        text = json.dumps(reports[0].as_json()) if as_json else str(reports[0])
    elif as_json:
        text = json.dumps(standings.as_json(reports, seed))
    else:
        text = "\n".join(standings.table(reports, seed))
    show_status("")
    print(text, flush=True)
