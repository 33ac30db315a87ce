"""Listing what solver.py only counts: a group's fillings, and the board's layouts.

A filling says how many mines each box of a group holds, but not on which cells.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable

from minesweeper import Cell
from solver import Box, Knowledge, Partial, Patterns, TooHard, loose_cells

MOST_FILLINGS = 10**6  # unless a caller allows fewer; more could fill the memory

Mines = tuple[Cell, ...]  # the mined cells of a pattern or layout, or of a part of one

# The mines in each box, in the order of `Patterns.choices`, and how many patterns share
# them so. Very many are made, and a plain tuple is made several times as fast.
Filling = tuple[tuple[int, ...], int]


def fillings(
    patterns: Patterns, totals: Iterable[int], most: int = MOST_FILLINGS
) -> list[Filling]:
    """A group's fillings that have one of these totals. Raises TooHard past `most`.

    Each is a path through the choices of the sweep. Following them from the last box
    back to the first never leads into a dead end.
    """
    # For each Partial, the ways to fill the boxes that come after it.
    endings: dict[Partial, list[Filling]]
    endings = {patterns.ends[total]: [((), 1)] for total in totals}
    for choices in reversed(patterns.choices.values()):
        longer: dict[Partial, list[Filling]] = defaultdict(list)
        for before, mines, ways, after in choices:
            found = longer[before]
            for in_box, later_ways in endings.get(after, ()):
                found.append(((mines, *in_box), ways * later_ways))
        if sum(map(len, longer.values())) > most:
            raise TooHard("There are too many ways to fill the boxes.")
        endings = longer
    return next(iter(endings.values()), [])  # Only the start is left in it.


def list_layouts(known: Knowledge) -> list[Mines]:
    """Every layout of the unknown cells. Count them first: they may be too many."""
    groups = list(known.sweep())
    loose = loose_cells(known)
    mines_left = known.total - len(known.mines)

    # Half-made layouts, under the number of mines that they have still to place.
    begun: dict[int, list[Mines]] = {mines_left: [()]}
    for patterns, room in zip(groups, room_after_each(groups, loose), strict=True):
        begun = add_group(begun, patterns, room)

    layouts = []
    for to_place, half_made in begun.items():
        layouts += join(half_made, itertools.combinations(loose, to_place))
    return layouts


def room_after_each(groups: list[Patterns], loose: Box) -> list[set[int]]:
    """For each group, the numbers of mines that later groups and loose cells allow."""
    rooms = []
    room = set(range(len(loose) + 1))
    for patterns in reversed(groups):
        rooms.append(room)
        room = {mines + later for mines in patterns.tally for later in room}
    rooms.reverse()
    return rooms


def add_group(
    begun: dict[int, list[Mines]], patterns: Patterns, room: set[int]
) -> dict[int, list[Mines]]:
    """Extend half-made layouts by one group, in each way that can still be finished."""
    totals = set()
    for total in patterns.tally:
        if any(to_place - total in room for to_place in begun):
            totals.add(total)

    longer: dict[int, list[Mines]] = defaultdict(list)
    for in_box, _ in fillings(patterns, totals):
        listed = list_patterns(patterns.choices.keys(), in_box)
        for to_place, half_made in begun.items():
            left_over = to_place - sum(in_box)
            if left_over in room:
                longer[left_over] += join(half_made, listed)
    return longer


def list_patterns(boxes: Iterable[Box], in_box: tuple[int, ...]) -> list[Mines]:
    """Every way to put a filling's mines on the cells of their boxes."""
    listed: list[Mines] = [()]
    for box, mines in zip(boxes, in_box, strict=True):
        if mines:
            listed = join(listed, itertools.combinations(box, mines))
    return listed


def join(firsts: Iterable[Mines], seconds: Iterable[Mines]) -> list[Mines]:
    """Every way to mine two separate parts of the board, given the ways for each."""
    return [first + second for first, second in itertools.product(firsts, seconds)]
