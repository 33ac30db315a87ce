"""Rung 1: open any hidden cell. Copy this file to start a bot of your own.

    python minesweeper.py autoplay --bot examples/random_bot.py
    python minesweeper.py bench --bot examples/random_bot.py

The program makes the first move, and then calls `move` until the game ends.
In `position`, `hidden` is the set of hidden cells, and `clues` is a dict that gives
each open cell's number. It also has `width`, `height`, and `mines`, the mine total.
"""

import random

from minesweeper import Cell, Position


def move(position: Position) -> Cell:
    """The (row, col) to open, counting from 0. A list of them would do too."""
    # A bot never sees a flag. But --strategy can use this as a guesser, which does.
    hidden = sorted(position.hidden)
    unflagged = [(row, col) for row, col in hidden if position.rows[row][col] != "F"]
    return random.choice(unflagged)
