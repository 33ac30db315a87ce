"""Rung 2: look at one clue at a time.

    1 1 1      The left 1 touches one hidden cell, a. So a is a mine.
    1 a b      The top middle 1 now has its mine. So b is safe.

When that finds no safe cell, it guesses the first cell that is not known to be a mine.
"""

from minesweeper import Cell, Position, neighbours


def move(position: Position) -> list[Cell]:
    """Every cell that counting shows to be safe, or else one guess."""
    hidden = position.hidden
    around = neighbours(position.width, position.height)

    # If a clue equals the number of hidden cells that it touches, they are all mines.
    mines: set[Cell] = set()
    for cell, clue in position.clues.items():
        touching = hidden.intersection(around[cell])
        if len(touching) == clue:
            mines.update(touching)

    # If a clue touches all the mines that it needs, its other cells are safe.
    safe: set[Cell] = set()
    for cell, clue in position.clues.items():
        touching = hidden.intersection(around[cell])
        if len(touching & mines) == clue:
            safe.update(touching - mines)

    if safe:
        return sorted(safe)
    guess = min(hidden - mines)
    return [guess]
