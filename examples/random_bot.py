"""Rung 1: open any hidden cell. Copy this file to start a bot of your own.

    python minesweeper.py autoplay --bot examples/random_bot.py
    python minesweeper.py bench --bot examples/random_bot.py

The program makes the first move, and then calls `move` until the game ends.
`position.rows` has a string for each row of the board, such as "01HH". A digit is an
open cell's clue, and H is a hidden cell. `position.mines` is the mine total.
"""

import random

from minesweeper import Cell, Position


def move(position: Position) -> Cell:
    """The (row, col) to open, counting from 0. A list of them would do too."""
    hidden = []
    for row, letters in enumerate(position.rows):
        for col, letter in enumerate(letters):
            if letter == "H":
                hidden.append((row, col))
    return random.choice(hidden)
