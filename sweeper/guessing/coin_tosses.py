"""Coin tosses: cells that must be guessed at even odds, whatever else is revealed.

    a b    One of a and b is a mine. Every cell that touches one touches the other,
    1 1    so no clue will ever tell which, and nor will the mine total.

Such a pair may share a cell with another pair, and so on, in a chain. Mines and safe
cells alternate along a chain, so it has just two patterns.
"""

from collections import defaultdict
from collections.abc import Iterator

from minesweeper import Cell
from solver import Knowledge

Chain = dict[Cell, int]  # 1 for the mines of one pattern, and -1 for those of the other


def coin_toss(known: Knowledge) -> Cell | None:
    """The first cell that is a coin toss, if there is one."""
    return min(tossed_cells(known), default=None)


def tossed_cells(known: Knowledge) -> set[Cell]:
    """The cells of each chain whose two patterns nothing can tell apart."""
    cells: set[Cell] = set()
    for chain in chains(known):
        as_many_mines_each_way = sum(chain.values()) == 0
        if as_many_mines_each_way and looks_the_same_from_outside(known, chain):
            cells.update(chain)
    return cells


def chains(known: Knowledge) -> Iterator[Chain]:
    """Each chain of pairs that hold one mine, in reading order."""
    partners: dict[Cell, list[Cell]] = defaultdict(list)
    for cells in known.around.values():
        if len(cells) == 2:  # It needs one mine, or counting would have finished it.
            a, b = cells
            partners[a].append(b)
            partners[b].append(a)

    for start in sorted(partners):
        if start not in partners:  # It was in an earlier chain.
            continue
        chain = {start: 1}
        found = [start]
        for cell in found:  # This list grows while we walk along it.
            for partner in partners.pop(cell):
                if partner not in chain:
                    chain[partner] = -chain[cell]
                    found.append(partner)
        yield chain


def looks_the_same_from_outside(known: Knowledge, chain: Chain) -> bool:
    """Whether each other cell would show the same number with either pattern."""
    difference: dict[Cell, int] = defaultdict(int)
    for cell, sign in chain.items():
        for near in known.neighbours[cell]:
            difference[near] += sign
    outside = difference.keys() - chain.keys() - known.mines  # A mine shows no number.
    return all(difference[cell] == 0 for cell in outside)
