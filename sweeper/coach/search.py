"""A few numbers that settle a cell, where counting and pairs cannot.

Two constraints are linked if they share a cell.
"""

from typing import NamedTuple

from minesweeper import Cell
from solver import Constraint, Contradiction, Patterns, TooHard, combine, groups
from sweeper.coach.logic import (
    COUNTER,
    Deductions,
    Facts,
    cells_of,
    counted,
    on_each_cell,
    remainder,
)

SEARCH_BUDGET = 8_000  # steps, after which no more facts are tried
TRIM_BUDGET = 150_000  # steps for cutting one large proof down
SWEEP_COST = 12  # steps charged for each constraint of a sweep, beside the sweep's own
COUNTER_DIFFICULTY = 2  # The counter is as hard to follow as this many clues.


class Claim(NamedTuple):
    """A fact, and the constraints that allow nothing else."""

    cell: Cell
    mined: bool
    parts: tuple[Constraint, ...]  # clues, and then the counter if it is used

    @property
    def clues(self) -> tuple[Constraint, ...]:
        """The constraints of the claim, without the counter."""
        return self.parts[:-1] if self.uses_counter else self.parts

    @property
    def uses_counter(self) -> bool:
        return bool(self.parts) and self.parts[-1].clue_cell == COUNTER

    def difficulty(self) -> int:
        """How hard it is to follow, as a number of clues."""
        return len(self.clues) + (COUNTER_DIFFICULTY if self.uses_counter else 0)

    def without(self, dropped: Constraint) -> "Claim":
        """The same claim on one constraint fewer. It may no longer hold."""
        kept = tuple(other for other in self.parts if other is not dropped)
        return self._replace(parts=kept)


class Search:
    """The search for a few numbers that prove a fact, within a budget of steps."""

    def __init__(self, known: Deductions) -> None:
        """Start from the constraints that counting and pairs have left."""
        parts = [remainder(constraint, known.facts) for constraint in known.at_work]
        self.constraints = [part for part in parts if part.cells]
        self.counter = remainder(known.counter, known.facts)
        self.touching = on_each_cell(self.constraints)
        self.steps = 0

    def claims(self, facts: Facts) -> list[Claim]:
        """Small proofs of the first few facts, the easiest first."""
        if counted(self.counter):
            cell = next(iter(facts))
            return [Claim(cell, facts[cell], (self.counter,))]
        claims = []
        for cell in facts:
            if self.steps < SEARCH_BUDGET:
                claims.append(self.trimmed(self.widened(cell, facts[cell])))
        return sorted(claims, key=Claim.difficulty)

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
            # Even its whole group may not be enough, or may be too much to try.
            if not ring or self.steps > TRIM_BUDGET:
                far = sorted(set(self.constraints).difference(near))
                return Claim(cell, mined, (*near, *far, self.counter))
            near += sorted(ring)

    def trimmed(self, claim: Claim) -> Claim:
        """Drop each constraint that a proof can do without, the farthest first."""
        for constraint in reversed(claim.clues):
            if self.steps > TRIM_BUDGET:
                break
            shorter = claim.without(constraint)
            if self.holds(shorter):
                claim = shorter
        return claim

    def holds(self, claim: Claim) -> bool:
        """Whether the claim's parts rule out the opposite of its fact."""
        mines_if_wrong = 0 if claim.mined else 1
        opposite = Constraint(claim.cell, frozenset([claim.cell]), mines_if_wrong)
        constraints = (opposite, *claim.clues)
        tally = {0: 1}  # With no group yet, there is one way to place no mine.
        try:
            for group in groups(constraints):
                self.steps += SWEEP_COST * len(group)
                patterns = Patterns(group, TRIM_BUDGET)
                self.steps += patterns.steps
                tally = combine(tally, patterns.tally)
        except Contradiction:
            return True
        except TooHard:
            self.steps += TRIM_BUDGET
            return False
        # The clues allow the opposite, so only the counter can still rule it out.
        loose = len(self.counter.cells) - len(cells_of(constraints))
        # A total fits if the cells outside these constraints can hold the other mines.
        fits = any(0 <= self.counter.mines - mines <= loose for mines in tally)
        return claim.uses_counter and not fits
