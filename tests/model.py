"""Minesweeper the slow and plain way. It imports nothing from the product."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import dist
from typing import NamedTuple

from hypothesis import strategies as st


class Board(NamedTuple):
    width: int
    height: int
    mines: frozenset

    @property
    def cells(self):
        return [(row, col) for row in range(self.height) for col in range(self.width)]

    @property
    def safe(self):
        return [cell for cell in self.cells if cell not in self.mines]


class Clock:
    """A false clock. As a real one does, it moves on a little at every reading."""

    now = 100.0

    def __call__(self):
        self.now += 1e-9
        return self.now


def touch(a, b):
    return 0 < dist(a, b) < 2


def clue(cell, mines):
    return sum(touch(cell, mine) for mine in mines)


def flooded(board, starts, blocked=frozenset()):
    """What opens from `starts`: all that touches an open 0, until nothing is new."""
    opened = set(starts)
    while True:
        zeros = [cell for cell in opened if clue(cell, board.mines) == 0]
        more = {
            cell for cell in board.cells for zero in zeros if touch(cell, zero)
        } - blocked
        if more <= opened:
            return opened
        opened |= more


def faces(rows):
    return {
        (row, col): face
        for row, line in enumerate(rows)
        for col, face in enumerate(line)
    }


def cells_showing(rows, symbols):
    return {cell for cell, face in faces(rows).items() if face in symbols}


def open_cells(rows):
    return cells_showing(rows, "012345678")


def picture(*rows):
    """A board from rows of * and ."""
    return Board(len(rows[0]), len(rows), frozenset(cells_showing(rows, "*")))


def rows_of(board, opened, flags=()):
    def face(cell):
        return (
            str(clue(cell, board.mines))
            if cell in opened
            else "F"
            if cell in flags
            else "H"
        )

    return tuple(
        "".join(face((r, c)) for c in range(board.width)) for r in range(board.height)
    )


def layouts(rows, total):
    """Every layout that fits a position."""
    hidden, shown = sorted(cells_showing(rows, "HF?")), cells_showing(rows, "*")
    clues = [
        (
            {near for near in faces(rows) if touch(cell, near)},
            int(rows[cell[0]][cell[1]]),
        )
        for cell in open_cells(rows)
    ]
    tries = (
        shown.union(mines) for mines in combinations(hidden, max(total - len(shown), 0))
    )
    return [
        frozenset(mines)
        for mines in tries
        if len(mines) == total
        and all(len(near & mines) == number for near, number in clues)
    ]


def odds(rows, total):
    fits = layouts(rows, total)
    hidden = cells_showing(rows, "HF?")
    return {
        cell: Fraction(sum(cell in mines for mines in fits), len(fits))
        for cell in hidden
    }


def best_wins(rows, total):
    """For each cell, in how many layouts perfect play wins after opening it."""
    hidden = frozenset(cells_showing(rows, "HF?"))

    @cache
    def wins(fits, closed):
        if len(fits) == 1:
            return 1
        return max(after(cell, fits, closed) for cell in closed)

    def after(cell, fits, closed):
        shows = defaultdict(set)
        for mines in fits:
            if cell not in mines:
                shows[clue(cell, mines)].add(mines)
        return sum(wins(frozenset(part), closed - {cell}) for part in shows.values())

    every = frozenset(layouts(rows, total))
    return {cell: after(cell, every, hidden) for cell in hidden}


@st.composite
def boards(draw, side=8, most_mines=12):
    width, height = draw(st.integers(1, side)), draw(st.integers(2, side))
    cells = Board(width, height, frozenset()).cells
    count = draw(st.integers(0, min(most_mines, len(cells) - 1)))
    return Board(width, height, frozenset(draw(st.permutations(cells))[:count]))


@st.composite
def positions(draw, most_hidden=12):
    """A board, and rows that show any part of it, with flags that may be wrong."""
    width, height = draw(
        st.sampled_from([(4, 4), (5, 3), (3, 5), (7, 2), (9, 1), (3, 3), (5, 4)])
    )
    cells = draw(st.permutations(Board(width, height, frozenset()).cells))
    hidden = draw(st.integers(3, min(most_hidden, len(cells))))
    board = Board(
        width, height, frozenset(cells[: draw(st.integers(1, min(hidden - 1, 6)))])
    )
    flags = draw(st.sets(st.sampled_from(cells[:hidden]), max_size=3))
    return board, rows_of(board, set(cells[hidden:]), flags)


@st.composite
def deals(draw):
    """A width, a height and a mine total, and a cell on such a board."""
    width = draw(st.integers(1, 8))
    height = draw(st.integers(1, 8))
    mines = draw(st.integers(0, width * height - 1))
    start = (draw(st.integers(0, height - 1)), draw(st.integers(0, width - 1)))
    return (width, height, mines), start
