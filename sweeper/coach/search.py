"""The fewest numbers that settle a cell, where counting and pairs cannot.

Two constraints are linked if they share a cell.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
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

SEARCH_BUDGET = 8_000  # steps for trying every small group of constraints
COUNTER_BUDGET = SEARCH_BUDGET // 2  # steps for trying small sets with the counter
TRIM_BUDGET = 150_000  # steps for cutting a large proof down
SWEEP_COST = 12  # steps charged for each constraint of a sweep, beside the sweep's own
LARGEST_CHECKED = 12  # constraints of a group that is swept whole before a search
MOST_TRIMMED = 4  # Trimming is slow, so it is tried on only the first few facts.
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
        """The smallest proof of any of these facts; among equals, of the earliest."""
        if counted(self.counter):
            cell = next(iter(facts))
            return Claim(cell, facts[cell], (), self.counter)
        return self.by_search(facts) or self.by_trimming(facts)

    # ---- Searching, from small groups upwards ----------------------------------------

    def by_search(self, facts: Facts) -> Claim | None:
        """The first small group that proves a fact, if the budget reaches to it."""
        rank = {cell: place for place, cell in enumerate(facts)}
        for group in self.groups_by_size(self.without_the_counter(facts)):
            if self.steps > SEARCH_BUDGET:
                return None
            if settled := self.settled_by(group) & facts.keys():
                cell = min(settled, key=lambda cell: rank[cell])
                return Claim(cell, facts[cell], group)
        return None

    def without_the_counter(self, facts: Facts) -> list[Cell]:
        """The cells of those facts that the clues may prove by themselves."""
        provable: set[Cell] = set()
        for group in groups(self.constraints):
            cells = cells_of(group)
            if len(group) > LARGEST_CHECKED:
                provable |= cells
            elif not cells.isdisjoint(facts):
                provable |= self.settled_by(group)
        self.steps = 0
        return [cell for cell in facts if cell in provable]

    def groups_by_size(self, cells: Iterable[Cell]) -> Iterator[Group]:
        """Every group of two that touches one of the cells, then of three, and on."""
        # These dicts are used as sets that keep their order.
        smaller: dict[Group, None] = {}
        for cell in cells:
            for constraint in self.touching[cell]:
                smaller[(constraint,)] = None
        while smaller:
            larger: dict[Group, None] = {}
            for group in self.one_larger(smaller):
                if group not in larger:
                    larger[group] = None
                    yield group
            smaller = larger

    def one_larger(self, smaller: Iterable[Group]) -> Iterator[Group]:
        """Each way to add a linked constraint to one of these groups."""
        for group in smaller:
            for other in sorted(self.linked(group).difference(group)):
                yield tuple(sorted((*group, other)))

    def linked(self, constraints: Iterable[Constraint]) -> set[Constraint]:
        """These constraints, and all that share a cell with one of them."""
        cells = cells_of(constraints)
        return {other for cell in cells for other in self.touching[cell]}

    def settled_by(self, group: Group) -> set[Cell]:
        """The cells that are the same in every pattern of a group."""
        count = self.sweep(group).counts
        settled: set[Cell] = set()
        for box, with_mine in count.with_mine.items():
            if with_mine in (0, count.total):
                settled |= box
        return settled

    def sweep(self, group: Group) -> Patterns:
        """A group's patterns, with the work charged to the budget."""
        self.steps += SWEEP_COST * len(group)
        patterns = Patterns(group, TRIM_BUDGET)
        self.steps += patterns.steps
        return patterns

    # ---- Trimming, from a large proof downwards --------------------------------------

    def by_trimming(self, facts: Facts) -> Claim:
        """A proof that is small, though perhaps not the smallest. This never fails."""
        self.steps = 0
        claims = []
        for cell in list(facts)[:MOST_TRIMMED]:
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
            ring = self.linked(ring).difference(near)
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
                if self.steps > COUNTER_BUDGET:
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
                tally = combine(tally, self.sweep(group).tally)
        except Contradiction:
            return []
        except TooHard:
            self.steps += TRIM_BUDGET
            return [range(unknown + 1)]  # No total has been ruled out.
        loose = unknown - len(cells_of(constraints))
        return [range(mines, mines + loose + 1) for mines in sorted(tally)]
