"""Coin tosses that may lie ahead, and what they mean for a guess now.

    a pair       a block
    w . . w      w . . w     Mines on the cells a look just like mines on the cells b,
    w a b w      . a b .     from every cell marked with a dot. Only the witnesses, w,
    w . . w      . b a .     could tell the two apart, and not if they are all mines or
                 w . . w     off the board. Then there is a coin toss to face.

Half of the layouts that have a toss are lost whatever we do, so it costs less to risk
those than the others. A cell whose mine often goes with a toss is a better guess than
its odds say. One whose being safe goes with a toss is a worse one.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from minesweeper import Cell
from solver import TooHard
from sweeper.guessing import tables
from sweeper.guessing.lookahead import LOOSE_BOX, Situation

LEAST_CHANCE = 0.002  # A toss that is less likely, at a rough guess, is passed over.
MOST_NEIGHBOURS = 6  # A cell with more unknown ones has too many witnesses to look at.

# The cells a, the cells b and the witnesses, counted from the first cell a.
ACROSS = ([(0, 0)], [(0, 1)], [(row, col) for row in (-1, 0, 1) for col in (-1, 2)])
DOWN = ([(0, 0)], [(1, 0)], [(row, col) for row in (-1, 2) for col in (-1, 0, 1)])
BLOCK = ([(0, 0), (1, 1)], [(0, 1), (1, 0)], [(-1, -1), (-1, 2), (2, -1), (2, 2)])
SHAPES = [ACROSS, DOWN, BLOCK]

Cells = frozenset[Cell]


@dataclass(slots=True)
class TossPlace:
    """A pair or a block of cells where a coin toss could arise, and its witnesses."""

    cells: Cells
    cells_a: Cells
    witnesses: Cells  # Some may be off the board.


@dataclass(slots=True)
class Toss:
    """A coin toss that may lie ahead."""

    cells: Cells
    involved: Cells  # the same, and its witnesses that are unknown
    chance_lost: float  # that it comes and is lost: half the chance that it comes
    odds: dict[int, float]  # if it comes, of the other cells in its groups, box by box


# ---- Finding them --------------------------------------------------------------------


def possible_tosses(now: Situation, cells: Iterable[Cell]) -> list[Toss]:
    """The tosses that one of these cells may be a part of."""
    known = now.groups.known
    clues = set(known.around)  # A witness that is open has told them apart already.
    places = {
        place.cells: place
        for cell in cells
        if len(now.groups.near(cell)) <= MOST_NEIGHBOURS
        for place in places_with(cell)
        if place.cells.issubset(known.unknown) and clues.isdisjoint(place.witnesses)
    }
    tosses = []
    for place in places.values():
        witnesses = place.witnesses & known.unknown
        involved = place.cells | witnesses
        mined = place.cells_a | witnesses
        if math.prod(map(now.risk, mined)) < LEAST_CHANCE:
            continue
        with suppress(TooHard):  # One large group must not stop the whole look-ahead.
            chance, odds = suppose(now, involved, mined)
            if chance:
                # `chance` is of one of the toss's two patterns: the half that is lost.
                tosses.append(Toss(place.cells, involved, chance, odds))
    return tosses


@lru_cache(maxsize=4096)
def places_with(cell: Cell) -> list[TossPlace]:
    """The pairs and blocks that have this cell, on a board with no edges."""
    row, col = cell
    places = []
    for a, b, witnesses in SHAPES:
        for down, across in a + b:
            at = (row - down, col - across)
            places.append(
                TossPlace(moved(a + b, at), moved(a, at), moved(witnesses, at))
            )
    return places


def moved(cells: list[Cell], start: Cell) -> Cells:
    """Some cells of a shape, if its first cell is at `start`."""
    top, left = start
    return frozenset((top + row, left + col) for row, col in cells)


def suppose(
    now: Situation, cells: Cells, mined: Cells
) -> tuple[float, dict[int, float]]:
    """The chance that just `mined` of these cells are mines, and the odds if so.

    The odds are those of the boxes in the cells' groups.
    """
    table = now.table_of([now.box_of[cell] for cell in cells])
    sizes = {box: len(now.boxes[box]) for box in table.columns}
    loose_chance = 1.0
    for cell in cells:
        box = now.box_of[cell]
        is_mine = cell in mined
        if box == LOOSE_BOX:
            loose_chance *= now.odds[box] if is_mine else 1 - now.odds[box]
        else:
            table = table.suppose(box, sizes[box], is_mine)
            sizes[box] -= 1
    if not table.rows:
        return 0, {}
    weight, *mines_in = tables.unpack(tables.add_up(table.rows), len(sizes))
    odds = {
        box: mines / (weight * size)
        for (box, size), mines in zip(sizes.items(), mines_in, strict=True)
        if size
    }
    return loose_chance * weight / tables.WHOLE, odds


# ---- What they mean for a guess ------------------------------------------------------


def lost_anyway(now: Situation, tosses: list[Toss], cell: Cell) -> float:
    """How much of a cell's risk would be lost to one of these tosses anyway.

    It is how far the chance of losing a toss falls if the cell proves safe. For a cell
    of the toss, or a witness, it falls to 0. For another, Bayes' rule multiplies it by
    the cell's chance of being safe if the toss comes, over that chance now. So it may
    rise, and then the result is below 0.
    """
    box = now.box_of[cell]
    risk = now.odds[box]
    lost = 0.0
    for toss in tosses:
        if cell in toss.involved:
            lost += toss.chance_lost
        elif box in toss.odds and risk < 1:  # A risk very near 1 may be rounded to it.
            lost += toss.chance_lost * (1 - (1 - toss.odds[box]) / (1 - risk))
    return min(lost, risk)


def pseudo_toss(now: Situation, tosses: list[Toss]) -> list[Cell] | None:
    """A pair of cells that is either free of mines or a coin toss, if there is one.

    No witness is left, and the pair cannot hold two mines. So if one cell has a mine,
    the other was as likely to, and nothing would have told. If neither has, both show
    the same number. To open one now is at least as good as any other guess.
    """
    pairs = []
    for toss in tosses:
        if len(toss.involved) == 2:  # It is a pair with no witness.
            chance_of_two_mines, _ = suppose(now, toss.cells, mined=toss.cells)
            if chance_of_two_mines == 0:
                pairs.append(sorted(toss.cells))
    return min(pairs, default=None)
