"""Ways to set the product up, for tests. The plain model is in model.py."""

import random
import subprocess
import sys
from pathlib import Path

from hypothesis import assume
from model import picture

from minesweeper import Game, Level, Position
from solver import Knowledge

ROOT = Path(__file__).parents[1]
PROGRAM = [sys.executable, str(ROOT / "minesweeper.py")]
ROWS = ["*...", "....", "...*", "..*."]


def game_from(drawing, **rules):
    """A game from a drawing of its real board, with * for a mine."""
    return Game.from_mines(*picture(*drawing.split()), **rules)


def shown(game):
    """The player board as a list of rows: H is hidden, and F a flag."""
    return list(game.position().rows)


def lattice(width, height, seed=1):
    """Clues on every other cell of every other row: the hardest kind of position."""
    dice = random.Random(seed)
    game = Game(Level(width, height, 0))
    opened = {(row, col) for row in range(0, height, 2) for col in range(0, width, 2)}
    hidden = [cell for cell in game.neighbours if cell not in opened]
    game.real_board = frozenset(cell for cell in hidden if dice.random() < 0.45)
    game.player_board.update({cell: game.clue(cell) for cell in opened})
    return Position(game.position().rows, len(game.real_board)), game.real_board


def shell(*argv, typed="", **options):
    """Run the program in a process of its own: (status, output, errors)."""
    command = [*PROGRAM, *map(str, argv)]
    done = subprocess.run(
        command, input=typed, capture_output=True, text=True, **options
    )
    return done.returncode, done.stdout, done.stderr


def settled(position):
    """What is known of a position, once all that can be settled is."""
    known = Knowledge(position)
    while known.deduce():
        pass
    return known


def stuck(rows, total):
    """What is known of a drawn position. It is rejected unless it needs a guess."""
    known = Knowledge(Position(rows, total))
    while moves := known.deduce():
        assume(all(move.action == "flag" for move in moves))
    assume(known.unknown)
    return known


def play_in(folder, file, *options, python=()):
    """Win a game with one of the core files: (status, output, errors)."""
    command = [
        sys.executable,
        "-S",
        "-E",
        *python,
        file,
        "--size",
        "4x4",
        "--mines",
        "0",
    ]
    done = subprocess.run(
        [*command, *options], cwd=folder, input="1 1\n", capture_output=True, text=True
    )
    return done.returncode, done.stdout, done.stderr
