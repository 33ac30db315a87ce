"""Rung 3: when one clue settles nothing, compare two.

      1 2       The 1 allows only one mine in x and y. The 2 needs two, so z is a mine.
    w x y z     Its other mine is in x or y, and that is the 1's mine. So w is safe.

When that finds no safe cell, it guesses any cell that is not known to be a mine.
"""

import random
from itertools import permutations
from typing import NamedTuple

from minesweeper import Cell, Position, neighbours


class Constraint(NamedTuple):
    """What a clue still says: these cells hold this many mines."""

    cells: set[Cell]
    need: int


def move(position: Position) -> list[Cell]:
    """Cells that counting or pairs show to be safe, or else one guess."""
    mines: set[Cell] = set()
    while True:
        constraints = constraints_of(position, mines)
        safe, new_mines = count(constraints)
        if not safe and not new_mines:
            safe, new_mines = compare(constraints)
        if safe:
            return sorted(safe)
        if not new_mines:
            guess = random.choice(sorted(position.hidden - mines))
            return [guess]
        mines.update(new_mines)  # They lower some needs, so look again.


def count(constraints: list[Constraint]) -> tuple[set[Cell], set[Cell]]:
    """The safe cells and the mines that one clue settles alone."""
    safe: set[Cell] = set()
    mines: set[Cell] = set()
    for cells, need in constraints:
        if need == 0:
            safe.update(cells)
        if need == len(cells):
            mines.update(cells)
    return safe, mines


def compare(constraints: list[Constraint]) -> tuple[set[Cell], set[Cell]]:
    """The safe cells and the mines that two clues settle together."""
    safe: set[Cell] = set()
    mines: set[Cell] = set()
    for a, b in permutations(constraints, 2):
        only_a = a.cells - b.cells
        only_b = b.cells - a.cells
        # The shared cells hold at most b.need, so the rest of a.need lies in only_a.
        # If that fills only_a, then the shared cells must hold all of b.need.
        if a.need - b.need == len(only_a):
            mines.update(only_a)
            safe.update(only_b)
    return safe, mines


def constraints_of(position: Position, mines: set[Cell]) -> list[Constraint]:
    """What each clue still says, once these mines are taken away."""
    hidden = position.hidden
    around = neighbours(position.width, position.height)
    constraints = []
    for cell, clue in position.clues.items():
        cells = hidden.intersection(around[cell]) - mines
        if cells:
            need = clue - len(mines.intersection(around[cell]))
            constraints.append(Constraint(cells, need))
    return constraints
