"""`generate`: print new boards."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import solver
from minesweeper import Cell, InputError, Layout, Level
from sweeper.options import setup_from
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup
from sweeper.storage import formats


class Deal(NamedTuple):
    level: Level
    start: Cell
    layout: Layout


def run(options: Namespace) -> None:
    count = options.count or 1
    if options.json and options.format:
        raise InputError("--json and --format each choose the output. Give just one.")
    if count > 1 and options.format == "mbf":
        problem = "An MBF file holds one board."
        raise InputError(f"{problem} Leave out --count, or use another format.")
    setup = setup_from(options)
    boards = deals(setup, options.start, count)
    if options.json:
        print_json(boards)
        return
    form = options.format or "mine"
    with_headers = form == "kata" and count > 1
    for deal in boards:
        if with_headers:
            formats.emit(f"{deal.level.height} {deal.level.width}\n".encode(), form)
        formats.emit(formats.write_layout(deal.level, deal.layout, form), form)
    if with_headers:
        formats.emit(b"0 0\n", form)
    if setup.no_guess:
        row, col = deal.start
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


def print_json(boards: Iterator[Deal]) -> None:
    for deal in boards:
        board = {
            "width": deal.level.width,
            "height": deal.level.height,
            "first": deal.start,
            "mines": sorted(deal.layout),
        }
        print(json.dumps(board, separators=(",", ":")))
