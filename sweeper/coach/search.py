"""A few numbers that settle a cell, where counting and pairs cannot.

Two constraints are linked if they share a cell.
"""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from minesweeper import Cell
from solver import (
    Constraint,
    Contradiction,
    Group,
    Patterns,
    TooHard,
    combine,
    groups,
)
from sweeper.coach.logic import COUNTER, Facts, cells_of, counted

SEARCH_BUDGET = 8_000  # steps, after which no more facts or smaller sets are tried
TRIM_BUDGET = 150_000  # steps for cutting one large proof down
SWEEP_COST = 12  # steps charged for each constraint of a sweep, beside the sweep's own
COUNTER_DIFFICULTY = 2  # The counter is as hard to follow as this many clues.


class Claim(NamedTuple):
    """A fact, and the constraints that allow nothing else."""

    cell: Cell
    mined: bool
    constraints: tuple[Constraint, ...]
    counter: Constraint | None = None  # None if the clues are enough

    @classmethod
    def from_parts(cls, cell: Cell, mined: bool, parts: Group) -> "Claim":
        if parts[-1].clue_cell == COUNTER:
            return cls(cell, mined, parts[:-1], parts[-1])
        return cls(cell, mined, parts)

    @property
    def parts(self) -> tuple[Constraint, ...]:
        """All that it rests on: the constraints, and then the counter if it is used."""
        if self.counter is None:
            return self.constraints
        return (*self.constraints, self.counter)

    def difficulty(self) -> int:
        """How hard it is to follow, as a number of clues."""
        if self.counter is None:
            return len(self.constraints)
        return len(self.constraints) + COUNTER_DIFFICULTY

    def without(self, dropped: Constraint) -> "Claim":
        """The same claim on one constraint fewer. It may no longer hold."""
        kept = tuple(other for other in self.constraints if other is not dropped)
        return self._replace(constraints=kept)


class Search:
    def __init__(self, constraints: list[Constraint], counter: Constraint) -> None:
        self.constraints = constraints
        self.counter = counter
        self.touching: dict[Cell, list[Constraint]] = defaultdict(list)
        for constraint in self.constraints:
            for cell in constraint.cells:
                self.touching[cell].append(constraint)
        self.steps = 0  # spent on the search that is under way

    def easiest(self, facts: Facts) -> Claim:
        """A small proof of one of the first few facts. It may not be the smallest."""
        if counted(self.counter):
            cell = next(iter(facts))
            return Claim(cell, facts[cell], (), self.counter)
        claims = []
        for cell in facts:
            if self.steps < SEARCH_BUDGET:
                claims.append(self.trimmed(self.widened(cell, facts[cell])))
        claim = min(claims, key=Claim.difficulty)
        if claim.counter:
            return self.shorter_with_counter(claim)
        return claim

    def widened(self, cell: Cell, mined: bool) -> Claim:
        """Take in ring after ring of constraints round a cell, until they prove it."""
        ring = set(self.touching[cell])
        near = sorted(ring)
        while True:
            claim = Claim(cell, mined, tuple(near))
            if self.holds(claim):
                return claim
            linked = {other for each in cells_of(ring) for other in self.touching[each]}
            ring = linked.difference(near)
            if not ring:  # Even its whole group is not enough.
                far = sorted(set(self.constraints).difference(near))
                return Claim(cell, mined, (*near, *far), self.counter)
            if self.steps > TRIM_BUDGET:
                return Claim(cell, mined, tuple(self.constraints), self.counter)
            near += sorted(ring)

    def trimmed(self, claim: Claim) -> Claim:
        """Drop each constraint that a proof can do without, the farthest first."""
        for constraint in reversed(claim.constraints):
            if self.steps > TRIM_BUDGET:
                break
            shorter = claim.without(constraint)
            if self.holds(shorter):
                claim = shorter
        return claim

    def shorter_with_counter(self, claim: Claim) -> Claim:
        """Look for a shorter proof among all the clues, as the counter links them."""
        self.steps = 0
        for size in range(1, len(claim.constraints)):
            for constraints in combinations(self.constraints, size):
                if self.steps > SEARCH_BUDGET:
                    return claim
                shorter = claim._replace(constraints=constraints)
                if self.holds(shorter):
                    return shorter
        return claim

    # ---- Checking a proof ------------------------------------------------------------

    def holds(self, claim: Claim) -> bool:
        """Whether the proof's parts rule out the opposite of its fact."""
        totals = self.totals_if_wrong(claim)
        if claim.counter is None:
            return not totals
        return not any(claim.counter.mines in span for span in totals)

    def totals_if_wrong(self, claim: Claim) -> list[range]:
        """How many mines could be left, by the proof's clues, if its fact were wrong.

        The spans are in rising order. There are none if the clues rule that case out.
        """
        opposite = Constraint(claim.cell, frozenset([claim.cell]), int(not claim.mined))
        constraints = (opposite, *claim.constraints)
        unknown = len(self.counter.cells)
        tally = {0: 1}  # With no group yet, there is one way to place no mine.
        try:
            for group in groups(constraints):
                self.steps += SWEEP_COST * len(group)
                patterns = Patterns(group, TRIM_BUDGET)
                self.steps += patterns.steps
                tally = combine(tally, patterns.tally)
        except Contradiction:
            return []
        except TooHard:
            self.steps += TRIM_BUDGET
            return [range(unknown + 1)]  # No total has been ruled out.
        loose = unknown - len(cells_of(constraints))
        return [range(mines, mines + loose + 1) for mines in sorted(tally)]
