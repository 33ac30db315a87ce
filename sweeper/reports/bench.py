"""`bench`: measure one player on many games, or hold a contest of several."""

import json
import math
import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from itertools import islice

from minesweeper import InputError
from sweeper.bench import boards, standings
from sweeper.bench.boards import Board, ListedBoard
from sweeper.bench.contest import Contest, Entrant
from sweeper.bench.faults import Fault, LoadFault
from sweeper.bench.players import Player, players_named
from sweeper.english import printable, quoted
from sweeper.formats import tatham
from sweeper.options import setup_from
from sweeper.store.store import Store

USUAL_GAMES = 1000
USUAL_TIMEOUT = 10  # seconds
MOST_ON_WINDOWS = 61  # workers; it can wait on no more
PROGRESS_WIDTH = 60


def run(options: Namespace, store: Store) -> None:
    players = players_named(options.bot, options.strategy)
    games = options.games or (None if options.boards else USUAL_GAMES)
    to_play: Iterable[Board]
    if options.boards:
        to_play = islice(boards.listed_in(options.boards), games)
    else:
        to_play = boards.seeded(setup_from(options), games or 0, options.start)

    if len(players) == 1 and not players[0].is_bot:
        contest = Contest(players, to_play, options.timeout or math.inf, stop_at_fault)
    else:
        contest = Contest(
            players, to_play, options.timeout or USUAL_TIMEOUT, tell_fault
        )
    try:
        contest.play(worker_count(options.jobs), lambda: tell_progress(contest, games))
    except KeyboardInterrupt:
        tell_results(contest.entrants, options.json)
        raise
    finally:
        show_status("")
    if not contest.games:
        raise InputError(
            f"{options.boards} holds no boards. Make some with generate --json."
        )
    tell_results(contest.entrants, options.json)


def worker_count(wish: int | None) -> int:
    """As many as asked for, or else one for each core that this process may use."""
    if wish is None and hasattr(os, "sched_getaffinity"):
        wish = len(os.sched_getaffinity(0))
    workers = wish or os.cpu_count() or 1
    return min(workers, MOST_ON_WINDOWS) if sys.platform == "win32" else workers


def show_status(text: str) -> None:
    """Rewrite the last line of a terminal, and leave the cursor at its start."""
    if sys.stderr.isatty():
        print(f"\r{text:{PROGRESS_WIDTH}}\r", end="", file=sys.stderr, flush=True)


def tell_progress(contest: Contest, games: int | None) -> None:
    entrants = contest.entrants
    played = sum(entrant.games_scored for entrant in entrants)
    goal = f" of {games * len(entrants):,}" if games else ""
    won = f", {entrants[0].report.win_rate:.1%} won" if len(entrants) == 1 else ""
    show_status(f"{played:,}{goal} games{won}")


def stop_at_fault(player: Player, board: Board, fault: Fault) -> None:
    """A strategy that is measured alone has no rivals to wait for."""
    raise InputError(fault.args[0])


def tell_fault(player: Player, board: Board, fault: Fault) -> None:
    lines = list(fault.args)
    if not isinstance(fault, LoadFault):
        lines.append(f"To see that game: {command_to_watch(player, board)}")
    show_status("")
    print(*map(printable, lines), "", sep="\n", file=sys.stderr)


def tell_results(entrants: list[Entrant], as_json: bool) -> None:
    if as_json:
        lines = [json.dumps(standings.as_json(entrants))]
    elif len(entrants) > 1:
        lines = standings.table(entrants)
    else:
        [entrant] = entrants
        lines = standings.summary(entrant)
        if entrant.first_loss and not isinstance(entrant.first_fault, LoadFault):
            command = command_to_watch(entrant.player, entrant.first_loss)
            lines.append(f"To see a loss: {printable(command)}")
    show_status("")
    print(*lines, sep="\n", flush=True)


def command_to_watch(player: Player, board: Board) -> str:
    """The command that plays one game again, as the user would type it."""
    program = "minesweeper"
    if sys.argv[0].endswith(".py"):
        program = f"{os.path.basename(sys.orig_argv[0])} {quoted(sys.argv[0])}"
    if isinstance(board, ListedBoard):
        deal = f"--board {tatham.game_id(board.game())} --seed {board.number}"
    else:
        deal = board.setup.as_options(board.start)
    option = "--bot" if player.is_bot else "--strategy"
    return f"{program} autoplay {deal} {option} {quoted(player.name)}"
