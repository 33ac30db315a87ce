"""Going case by case: suppose something, and show that it cannot be."""

from collections.abc import Iterator
from typing import NamedTuple

from minesweeper import Cell
from solver import Constraint
from sweeper.coach.bounds import Bound, Bounds, Budget
from sweeper.coach.logic import COUNTER, Facts, counted, on_each_cell, remainder

DEPTH = 3  # numbers that a bound may be passed along, within a case


class Case(NamedTuple):
    """A supposition, what counting then finds, and why that cannot be."""

    cell: Cell
    mined: bool
    steps: list[Bound]  # Each settles all its cells.
    contradiction: Bound | None
    branches: tuple["Case", ...] = ()  # If it has no contradiction, one for each way.

    @property
    def size(self) -> int:
        """How many statements it takes to tell this case and its branches."""
        last = self.contradiction.size if self.contradiction else 0
        return 1 + len(self.steps) + last + sum(case.size for case in self.branches)

    def bounds(self) -> Iterator[Bound]:
        """Every bound that this case and its branches use."""
        yield from self.steps
        if self.contradiction:
            yield from self.contradiction.in_order()
        for case in self.branches:
            yield from case.bounds()


class Cases:
    """The search for cases among a few numbers."""

    def __init__(self, parts: list[Constraint], budget: Budget) -> None:
        self.parts = parts
        self.cells_of = {part.clue_cell: part.cells for part in parts}
        self.budget = budget

    def refuted(
        self, cell: Cell, mined: bool, facts: Facts, splits: int
    ) -> Case | None:
        """Suppose that a cell is a mine, or is safe, and find why that cannot be.

        The case may split in two at most `splits` times. The result is None if no
        contradiction is found.
        """
        facts = facts | {cell: mined}
        steps: list[Bound] = []
        while True:
            parts = [remainder(part, facts) for part in self.parts]
            self.budget.spend(len(parts))
            if broken := Bounds(parts, self.budget).contradiction(depth=0):
                return self.trimmed(Case(cell, mined, steps, broken))
            if not self.count_on(parts, facts, steps):
                break
        parts = [part for part in parts if part.cells]
        if broken := Bounds(parts, self.budget).contradiction(DEPTH):
            return self.trimmed(Case(cell, mined, steps, broken))
        if splits == 0:
            return None
        found = []
        for split in cells_to_split(parts):
            if_mine = self.refuted(split, True, facts, splits - 1)
            if if_mine is None:
                continue
            if_safe = self.refuted(split, False, facts, splits - 1)
            if if_safe is not None:
                case = Case(cell, mined, steps, None, (if_mine, if_safe))
                found.append(self.trimmed(case))
        return min(found, key=lambda case: case.size, default=None)

    def count_on(
        self, parts: list[Constraint], facts: Facts, steps: list[Bound]
    ) -> bool:
        """Add a round of counting to `facts` and `steps`. Say whether it found any."""
        steps_before = len(steps)
        for part in parts:
            if counted(part) and facts.keys().isdisjoint(part.cells):
                facts |= counted(part)
                are_mines = part.mines > 0
                steps.append(Bound(part, part.cells, are_mines, len(part.cells)))
        return len(steps) > steps_before

    def trimmed(self, case: Case) -> Case:
        """The case without the steps that lead nowhere."""
        # Start from the bounds of its contradiction or branches, and work backwards.
        needed = list(case._replace(steps=[]).bounds())
        steps = []
        for step in reversed(case.steps):
            if any(self.rests_on(bound, step) for bound in needed):
                steps.append(step)
                needed.append(step)
        return case._replace(steps=steps[::-1])

    def rests_on(self, bound: Bound, step: Bound) -> bool:
        """Whether a bound depends on the cells that an earlier step settled.

        A bound on mines depends only on safe cells, and the other way round.
        """
        cells = self.cells_of[bound.part.clue_cell]
        return bound.of_mines != step.of_mines and not cells.isdisjoint(step.cells)


def cells_to_split(parts: list[Constraint]) -> list[Cell]:
    """The cells that are worth supposing both ways, those by most numbers first.

    Cells that touch the same numbers are alike, so only one of them is listed.
    """
    touching = on_each_cell(part for part in parts if part.clue_cell != COUNTER)
    alike = {tuple(touching[cell]): cell for cell in sorted(touching)}
    return sorted(alike.values(), key=lambda cell: -len(touching[cell]))
