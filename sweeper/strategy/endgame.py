"""Perfect play, where few layouts are left: search every way the game could go.

A set of layouts is an integer with a bit for each. Opening a cell loses in the layouts that have
a mine there, and splits the others by the number shown. A position's worth is the number of its
layouts that the best play wins.
"""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from minesweeper import Cell
from solver import Knowledge, Partial, Patterns, TooHard

MOST_CELLS = 200  # The search may recurse once for each.

Filling = tuple[
    tuple[int, ...], int
]  # the mines in each box of a group, and its patterns


def fillings(part: Patterns, totals: Iterable[int], most: int = 10**6) -> list[Filling]:
    """Each way to share one of these totals among a group's boxes: the paths of its sweep."""
    onward: dict[Partial, list[Filling]] = {
        Partial((), total): [((), 1)] for total in totals
    }
    for choices in reversed(part.choices.values()):
        earlier: dict[Partial, list[Filling]] = {}
        for state, mines, ways, after in choices:
            if after in onward:
                longer = [((mines, *rest), ways * more) for rest, more in onward[after]]
                earlier[state] = earlier[state] + longer if state in earlier else longer
        if sum(map(len, earlier.values())) > most:
            raise TooHard("There are too many ways to fill the boxes.")
        onward = earlier
    return next(iter(onward.values()), [])


def list_layouts(known: Knowledge, bits: dict[Cell, int]) -> list[int]:
    """Every layout of the unknown cells, as the sum of its mines' bits."""

    def spread(cells: Iterable[Cell], mines: int) -> list[int]:
        return list(map(sum, combinations([bits[cell] for cell in cells], mines)))

    parts, left = list(known.sweep()), known.total - len(known.mines)
    loose = known.unknown.difference(*known.around.values())
    finishes = [
        set(range(len(loose) + 1))
    ]  # what the loose cells and the later groups can hold
    for part in reversed(parts):
        finishes.append({mines + more for mines in part.tally for more in finishes[-1]})
    finishes.pop()
    begun = {left: [0]}  # part-made layouts, by the mines that they have still to place
    for part in parts:
        finish, longer = finishes.pop(), dict[int, list[int]]()
        totals = {
            total for total in part.tally for rest in begun if rest - total in finish
        }
        for counts, _ in fillings(part, totals):
            patterns = [0]
            for box, mines in zip(part.choices, counts, strict=True):
                if mines:
                    patterns = [
                        some + more for more in spread(box, mines) for some in patterns
                    ]
            for rest, layouts in begun.items():
                if (after := rest - sum(counts)) in finish:
                    longer.setdefault(after, []).extend(
                        [a + b for a in layouts for b in patterns]
                    )
        begun = longer
    return [
        some + more
        for rest in begun
        for more in spread(loose, rest)
        for some in begun[rest]
    ]


class Option(NamedTuple):
    safe: int  # the layouts in which the cell has no mine
    shows: list[int]  # those, split by the number that it would show
    cell: Cell


class Endgame:
    """`free` are cells that are settled as safe, but not yet open."""

    def __init__(
        self, known: Knowledge, budget: int, free: Iterable[Cell] = ()
    ) -> None:
        cells = sorted(known.unknown)
        if len(cells) > MOST_CELLS:
            raise TooHard("There are too many cells to search.")
        layouts = list_layouts(
            known, {cell: 1 << at for at, cell in enumerate(reversed(cells))}
        )
        # Written one under another in binary, the layouts have a column for each cell.
        table = "".join([bin(layout | 1 << len(cells))[3:] for layout in layouts])
        mined = {cell: int(table[at :: len(cells)], 2) for at, cell in enumerate(cells)}
        self.layouts, self.budget = len(layouts), budget
        self.everything = (1 << len(layouts)) - 1
        self.memo: dict[
            int, tuple[int, bool]
        ] = {}  # a worth, and whether it is exact or a ceiling
        self.options = []
        for cell in (*free, *cells):
            shows = [safe := self.everything & ~mined.get(cell, 0)]
            for mine in filter(None, map(mined.get, known.neighbours[cell])):
                shows = [
                    a & ~mine | b & mine
                    for a, b in zip([*shows, 0], [0, *shows], strict=True)
                ]
            self.options.append(Option(safe, [part for part in shows if part], cell))

    def solve(self) -> tuple[Cell, int]:
        """The best cell to open, and the number of layouts that perfect play then wins."""
        telling = [option for option in self.options if len(option.shows) > 1]
        wins, cell = self.best(self.everything, telling, 0)
        return cell or max(
            self.options, key=lambda option: option.safe.bit_count()
        ).cell, wins

    def best(
        self, layouts: int, options: list[Option], floor: int
    ) -> tuple[int, Cell | None]:
        """The worth of these layouts, if it is above the floor; else a ceiling no higher."""
        self.budget -= len(options)
        if self.budget < 0:
            raise TooHard("There are too many ways to play on.")
        risky: list[tuple[int, int, Option]] = []
        for at, option in enumerate(options):
            safe = option.safe & layouts
            if safe == layouts:
                parts = [part for shown in option.shows if (part := shown & layouts)]
                if (
                    len(parts) > 1
                ):  # Free news can do no harm, so nothing else need be tried.
                    rest = [other for _, _, other in risky] + options[at + 1 :]
                    return self.after(
                        parts, layouts.bit_count(), rest, floor
                    ), option.cell
            elif safe:
                risky.append((-safe.bit_count(), at, option))
        risky.sort()
        options, most, choice = [option for _, _, option in risky], max(floor, 0), None
        for survivors, _, option in risky:
            if -survivors <= most:
                break
            parts = [part for shown in option.shows if (part := shown & layouts)]
            # A cell that can show only one number may as well wait. Alone, such cells win once.
            if (
                len(parts) > 1
                and (wins := self.after(parts, -survivors, options, most)) > most
            ):
                most, choice = wins, option.cell
        return max(most, 1), choice

    def after(
        self, parts: list[int], hope: int, options: list[Option], floor: int
    ) -> int:
        """The worth of a move with these outcomes. `hope` begins as all their layouts."""
        for part in parts:
            if hope <= floor:
                break
            if (size := part.bit_count()) == 1:
                continue
            hope -= size
            wins, exact = self.memo.get(part, (size, False))
            if not exact and wins > floor - hope:
                wins, _ = self.best(part, options, floor - hope)
                self.memo[part] = wins, wins > floor - hope
            hope += wins
        return hope
