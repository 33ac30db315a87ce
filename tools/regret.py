"""How much a guesser gives away, in positions where each cell's worth is known exactly.

    python tools/regret.py solve expert safe 5000 > solved.jsonl
    python tools/regret.py score best solved.jsonl --show 3

The positions come from games of `best`. They have too many layouts for its endgame
search, but few enough for a longer one.
"""

import json
import math
import statistics
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from trials import GUESSERS, Trial, add_board_options, dealt

import solver
from minesweeper import Cell, InputError, Position, name
from solver import Knowledge, TooHard
from sweeper.formats.files import lines_in
from sweeper.guessing import ENDGAME_LAYOUTS
from sweeper.guessing.coin_tosses import coin_toss
from sweeper.guessing.endgame import Endgame

MOST_LAYOUTS = 20_000
BUDGET = 10_000_000  # steps for one position; one that needs more is left out


class Solved(NamedTuple):
    """A position, and the wins of perfect play after each cell."""

    rows: list[str]
    mines: list[Cell]  # a layout that fits
    layouts: int
    wins: list[tuple[Cell, int]]


class Miss(NamedTuple):
    """A guess, beside the best one."""

    points: float  # of the win chance, given away
    chosen: Cell
    best: Cell
    rows: list[str]


def solve(trial: Trial) -> Solved:
    """Raises TooHard."""
    endgame = Endgame(trial.known, BUDGET)
    wins = [(cell, endgame.wins_from(cell)) for cell in sorted(trial.known.unknown)]
    rows = list(trial.position().rows)
    return Solved(rows, sorted(trial.layout), endgame.layouts, wins)


def first_solved(options: Namespace, number: int) -> Solved | None:
    """A game's first position of the right size. Later ones would be much alike."""
    dice = Random(f"{options.set}/{options.level}/{options.rule}/{number}")
    trial = dealt(options.level, options.rule, dice)
    with suppress(TooHard):
        for _ in trial.guesses("best"):
            layouts = solver.count_layouts(trial.known).total
            if ENDGAME_LAYOUTS < layouts <= MOST_LAYOUTS and not coin_toss(trial.known):
                return solve(trial)
    return None


def print_solved(options: Namespace) -> None:
    with ProcessPoolExecutor() as pool:
        search = partial(first_solved, options)
        for solved in pool.map(search, range(options.games), chunksize=10):
            if solved:
                print(json.dumps(solved._asdict()), flush=True)


def miss_of(guesser: str, solved: Solved) -> Miss:
    layout = frozenset((row, col) for row, col in solved.mines)
    known = Knowledge(Position(tuple(solved.rows), len(layout)))
    while known.deduce():  # This finds the flagged mines again.
        pass
    chosen = Trial(known, layout).guess(guesser)
    wins = {(row, col): count for (row, col), count in solved.wins}
    best = max(wins, key=lambda cell: wins[cell])
    points = 100 * (wins[best] - wins[chosen]) / solved.layouts
    return Miss(points, chosen, best, solved.rows)


def picture(miss: Miss) -> str:
    """The position, with the guess as ? and the best cell as !."""
    grid = [list(row.replace("0", " ").replace("H", ".")) for row in miss.rows]
    for (row, col), mark in (miss.chosen, "?"), (miss.best, "!"):
        grid[row][col] = mark
    title = f"? at {name(miss.chosen)} is {miss.points:.1f} points worse than !"
    return "\n".join([title, *[" ".join(row) for row in grid]])


def print_score(options: Namespace) -> None:
    try:
        positions = [Solved(**json.loads(line)) for line in lines_in(options.file)]
    except (json.JSONDecodeError, TypeError):
        raise InputError(f"{options.file} is not what `solve` prints.") from None
    if len(positions) < 2:
        raise InputError(f"{options.file} has too few positions. Solve more games.")
    misses = [miss_of(options.guesser, solved) for solved in positions]
    for miss in sorted(misses, reverse=True)[: options.show]:
        print(f"{picture(miss)}\n")
    points = [miss.points for miss in misses]
    error = statistics.stdev(points) / math.sqrt(len(points))
    print(f"A best cell in {points.count(0)} of {len(points)} positions.")
    print(f"Regret: {statistics.fmean(points):.2f} +/- {error:.2f} points.")


def main() -> None:
    parser = ArgumentParser(description="Measure a guesser against perfect play.")
    commands = parser.add_subparsers(required=True, dest="command")
    solving = commands.add_parser("solve", help="print solved positions")
    add_board_options(solving)
    solving.set_defaults(run=print_solved)
    scoring = commands.add_parser("score", help="try a guesser on them")
    scoring.add_argument("guesser", help=GUESSERS)
    scoring.add_argument("file")
    scoring.add_argument("--show", type=int, default=0, help="draw the N worst misses")
    scoring.set_defaults(run=print_score)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    try:
        main()
    except InputError as problem:
        sys.exit(str(problem))
