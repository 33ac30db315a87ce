"""Passing bounds along: what one number tells of some cells, the next number uses.

    1 2 . .      The 1 allows at most one mine in x and y. That is a bound.
    x y z w      The 2 needs two, so with that bound, z holds at least one.

"At most one of two cells is a mine" is the same as "at least one of them is safe". So
every bound here is a least count, of mines or of safe cells, and one rule makes both.
"""

from typing import NamedTuple

from minesweeper import Cell
from solver import Constraint, TooHard
from sweeper.coach.logic import on_each_cell

Cells = frozenset[Cell]


class Bound(NamedTuple):
    """At least `least` of these cells are mines or, if not `of_mines`, are safe."""

    part: Constraint  # the number that tells it
    cells: Cells
    of_mines: bool
    least: int
    uses: tuple["Bound", ...] = ()  # bounds of the other kind, on its other cells
    size: int = 1  # how many bounds it takes, with those that lead to it

    def in_order(self) -> list["Bound"]:
        """The bounds that lead to this one, each before its use, and then itself."""
        earlier = [bound for used in self.uses for bound in used.in_order()]
        return [*dict.fromkeys(earlier), self]  # A bound may be used twice.


class Sum(NamedTuple):
    """Some bounds of one kind, on cells that do not overlap."""

    size: int
    bounds: tuple[Bound, ...]


Sums = dict[int, Sum]  # for each total, the smallest sum that reaches it
NO_BOUNDS: Sums = {0: Sum(0, ())}


class Budget:
    """The steps that a search has left. It raises TooHard when they run out."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        """Take steps from the budget, and raise TooHard if that overspends it."""
        self.steps -= steps
        if self.steps < 0:
            raise TooHard("The search for a short proof has taken too long.")


def need_of(part: Constraint, of_mines: bool) -> int:
    """How many of a number's cells are mines or, if not `of_mines`, are safe."""
    return part.mines if of_mines else len(part.cells) - part.mines


class Bounds:
    """The search for bounds among a few numbers."""

    def __init__(self, parts: list[Constraint], budget: Budget) -> None:
        self.parts = parts
        self.touching = on_each_cell(parts)
        self.budget = budget
        # The answers of `work_out_sums` so far, under the arguments that it was given.
        self.known: dict[tuple[Cells, bool, Cell, int], Sums] = {}

    def settling(self, cell: Cell, mined: bool, depth: int) -> Bound | None:
        """The smallest bound that settles a cell, at most `depth` numbers away."""
        cells = frozenset([cell])
        found = []
        for part in self.touching[cell]:
            found += self.bounds_from(part, cells, mined, depth)
        if not found:
            return None
        bound = min(found, key=lambda each: each.size)
        # The number's cells that no other bound speaks of are settled in the same way.
        settled = bound.part.cells.difference(*(used.cells for used in bound.uses))
        return bound._replace(cells=settled, least=len(settled))

    def contradiction(self, depth: int) -> Bound | None:
        """The smallest bound that cannot hold: at least one, among no cells at all."""
        found = []
        for part in self.parts:
            for of_mines in (False, True):
                found += self.bounds_from(part, frozenset(), of_mines, depth)
        return min(found, key=lambda each: each.size, default=None)

    def bounds_from(
        self, part: Constraint, cells: Cells, of_mines: bool, depth: int
    ) -> list[Bound]:
        """The bounds that one number puts on some of its cells.

        These cells must hold what the number needs, less the most that its other cells
        can take.
        """
        others = part.cells - cells
        # The least that `cells` hold, even if every other cell takes one of the need.
        alone = need_of(part, of_mines) - len(others)
        # Each other cell that is of the opposite kind raises that least by one.
        sums = self.sums_in(others, not of_mines, part.clue_cell, depth)
        return [
            Bound(part, cells, of_mines, alone + total, used, size + 1)
            for total, (size, used) in sums.items()
            if alone + total > 0
        ]

    def sums_in(self, cells: Cells, of_mines: bool, asking: Cell, depth: int) -> Sums:
        """The totals that bounds from other numbers than `asking` give these cells."""
        if depth == 0:
            return NO_BOUNDS
        key = (cells, of_mines, asking, depth)
        if key not in self.known:
            self.known[key] = self.work_out_sums(*key)
        return self.known[key]

    def work_out_sums(
        self, cells: Cells, of_mines: bool, asking: Cell, depth: int
    ) -> Sums:
        """Work out the answer of `sums_in`, which remembers it.

        Take the first cell that two numbers share. Either one of its numbers gives a
        bound on the cells that it touches, or that cell is left out of the sum.
        """
        shared = frozenset(cell for cell in cells if len(self.touching[cell]) > 1)
        if not shared:
            return NO_BOUNDS
        numbers = self.touching[min(shared)]
        # To leave out the first cell is to leave out all that touch the same numbers.
        unlike = frozenset(cell for cell in shared if self.touching[cell] != numbers)
        best = dict(self.sums_in(unlike, of_mines, asking, depth))
        self.budget.spend(len(numbers) + len(shared))
        for part in numbers:
            if part.clue_cell == asking:
                continue
            bounds = self.bounds_from(part, shared & part.cells, of_mines, depth - 1)
            if not bounds:
                continue
            rest = self.sums_in(shared - part.cells, of_mines, asking, depth)
            for bound in bounds:
                for total, (size, used) in rest.items():
                    new = Sum(bound.size + size, (bound, *used))
                    old = best.get(bound.least + total)
                    if old is None or new.size < old.size:
                        best[bound.least + total] = new
        return best
