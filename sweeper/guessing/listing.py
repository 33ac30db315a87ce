"""Listing what solver.py only counts: a group's patterns, and the board's layouts."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import combinations, product

from minesweeper import Cell
from solver import Knowledge, Partial, Patterns, loose_cells

Mines = tuple[Cell, ...]  # the mined cells of a pattern or layout, or of a part of one


def list_layouts(known: Knowledge) -> list[Mines]:
    """Every layout of the unknown cells. Count them first: they may be too many."""
    groups = list(known.sweep())
    loose = loose_cells(known)

    # Every layout listed here is a part of a whole one, so no list grows too long.
    @cache
    def layouts_from(first: int, mines: int) -> list[Mines]:
        """Every way to mine the groups from this one on, and the loose cells."""
        if first == len(groups):
            return list(combinations(loose, mines))
        layouts = []
        for total in groups[first].tally:
            if total <= mines and (rest := layouts_from(first + 1, mines - total)):
                layouts += join(list_patterns(groups[first], total), rest)
        return layouts

    return layouts_from(0, known.total - len(known.mines))


def list_patterns(patterns: Patterns, total: int) -> list[Mines]:
    """Every pattern of a group that has this many mines.

    Each is a path through the choices of the sweep. Following them from the last box
    back to the first never leads into a dead end.
    """
    # For each Partial, the ways to mine the boxes that come after it.
    endings: dict[Partial, list[Mines]] = {patterns.ends[total]: [()]}
    for box, choices in reversed(patterns.choices.items()):
        longer: dict[Partial, list[Mines]] = defaultdict(list)
        for before, mines, _, after in choices:
            if after in endings:
                longer[before] += join(combinations(box, mines), endings[after])
        endings = longer
    (listed,) = endings.values()  # Only the start is left in it.
    return listed


def one_layout(known: Knowledge) -> list[Cell]:
    """The mines of some layout of the unknown cells. There must be one."""
    groups = list(known.sweep())
    loose = sorted(loose_cells(known))
    mines_left = known.total - len(known.mines)

    # possible[i] has each number of mines that the groups before groups[i] can hold.
    possible = [{0}]
    for patterns in groups:
        possible.append({n + more for n in possible[-1] for more in patterns.tally})
    in_groups = max(total for total in possible.pop() if total <= mines_left)

    mines = loose[: mines_left - in_groups]
    for patterns in reversed(groups):
        earlier = possible.pop()
        # Give this group a total that leaves a possible one for the earlier groups.
        total = next(n for n in patterns.tally if in_groups - n in earlier)
        mines += one_pattern(patterns, total)
        in_groups -= total
    return mines


def one_pattern(patterns: Patterns, total: int) -> list[Cell]:
    """The mines of some pattern of a group that has this many, from the last box on."""
    mines = []
    reached = patterns.ends[total]
    for box, choices in reversed(patterns.choices.items()):
        choice = next(choice for choice in choices if choice.after == reached)
        mines += sorted(box)[: choice.mines]
        reached = choice.before
    return mines


def join(firsts: Iterable[Mines], seconds: Iterable[Mines]) -> list[Mines]:
    """Every way to mine two separate parts of the board, given the ways for each."""
    return [first + second for first, second in product(firsts, seconds)]
