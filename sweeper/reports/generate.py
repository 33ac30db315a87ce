"""`generate`: print new boards."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import solver
from minesweeper import Cell, InputError, Layout, Level
from sweeper.formats import files, kata, writer
from sweeper.options import setup_from
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup, check_run_of_seeds
from sweeper.store.store import Store


class Deal(NamedTuple):
    """One new board: its size, its first move and its mines."""

    level: Level
    start: Cell
    layout: Layout


def run(options: Namespace, store: Store) -> None:
    """Deal the boards, and write them in the format that is asked for."""
    count = options.count or 1
    if options.json and options.format:
        raise InputError("--json and --format each choose the output. Give just one.")
    form = "json" if options.json else writer.format_for(options.format, options.output)
    if count > 1 and form == "mbf":
        raise InputError(
            "An MBF file holds one board. Leave out --count, or use another format."
        )
    setup = setup_from(options)
    check_run_of_seeds(setup.seed or 0, count)
    later = deals(setup, options.start, count)
    first = next(later)  # If this deal fails, nothing has been written yet.
    boards = chain([first], later)
    if form == "json":
        parts = as_json(boards)
    elif form == "kata" and count > 1:
        parts = as_uva(boards)
    else:
        parts = (writer.write_layout(deal.level, deal.layout, form) for deal in boards)
    files.emit(parts, form, options.output)
    if setup.no_guess and form != "json":
        row, col = first.start
        sys.stdout.flush()
        print(f"No guess is needed from --start {row + 1},{col + 1}.", file=sys.stderr)


def deals(setup: Setup, start: Cell | None, count: int) -> Iterator[Deal]:
    """The boards that the seed and the seeds after it deal."""
    for number in range(count):
        seed = None if setup.seed is None else setup.seed + number
        game = ClassicGame(replace(setup, seed=seed))
        first = start or solver.first_move(game).cell
        game.check_on_board(first)
        yield Deal(setup.level, first, game.deal(first))


def as_uva(boards: Iterable[Deal]) -> Iterator[bytes]:
    """Yield the boards as one UVa file: a header above each, and one at the end."""
    for deal in boards:
        yield kata.uva_header(deal.level.height, deal.level.width)
        yield kata.write_layout(deal.level, deal.layout)
    yield kata.uva_header(0, 0)


def as_json(boards: Iterable[Deal]) -> Iterator[bytes]:
    """Yield a line of JSON for each board."""
    for deal in boards:
        board = {
            "width": deal.level.width,
            "height": deal.level.height,
            "first": deal.start,
            "mines": sorted(deal.layout),
        }
        yield json.dumps(board, separators=(",", ":")).encode() + b"\n"
