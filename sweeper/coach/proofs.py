"""The fewest clues that prove a cell safe or mined.

The words of solver.py are used here too, and these:

fact      that a cell is a mine, or that it is safe
counter   the mine counter, taken as one more constraint, on every unknown cell
linked    two constraints are linked if they share a cell
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from minesweeper import Cell
from solver import (
    Constraint,
    Contradiction,
    Group,
    Knowledge,
    Patterns,
    TooHard,
    combine,
    constraints_of,
    groups,
)

SEARCH_BUDGET = 8_000  # steps for trying every small group of constraints
COUNTER_BUDGET = SEARCH_BUDGET // 2  # steps for trying small sets with the counter
TRIM_BUDGET = 150_000  # steps for cutting a large proof down
SWEEP_COST = 12  # steps charged for each constraint of a sweep, beside the sweep's own
LARGEST_CHECKED = 12  # constraints of a group that is swept whole before a search
MOST_TRIMMED = 4  # Trimming is slow, so it is tried on only the first few facts.
COUNTER_DIFFICULTY = 2  # The counter is as hard to follow as this many clues.
OFF_THE_BOARD = (-1, -1)  # stands in for the counter's clue, and sorts before any cell

Facts = dict[Cell, bool]  # for each cell, whether it is a mine


class Proof(NamedTuple):
    """A fact, and the constraints that allow nothing else."""

    cell: Cell
    mined: bool
    constraints: tuple[Constraint, ...]
    counter: Constraint | None = None  # None if the clues are enough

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

    def without(self, dropped: Constraint) -> "Proof":
        """The same claim on one constraint fewer. It may no longer hold."""
        kept = tuple(other for other in self.constraints if other is not dropped)
        return self._replace(constraints=kept)


def cells_of(constraints: Iterable[Constraint]) -> frozenset[Cell]:
    """The cells that lie in any of these constraints."""
    return frozenset().union(*(constraint.cells for constraint in constraints))


def settles_alone(constraint: Constraint) -> bool:
    """Whether counting applies: it has cells, and needs none of them or all."""
    size = len(constraint.cells)
    return size > 0 and constraint.mines in (0, size)


class Prover:
    """Finds proofs. It takes what `known` has settled as given, and settles no more."""

    def __init__(self, known: Knowledge) -> None:
        self.constraints = sorted(c for c in constraints_of(known) if c.cells)
        mines_left = known.total - len(known.mines)
        self.counter = Constraint(OFF_THE_BOARD, frozenset(known.unknown), mines_left)
        self.touching: dict[Cell, list[Constraint]] = defaultdict(list)
        for constraint in self.constraints:
            for cell in constraint.cells:
                self.touching[cell].append(constraint)
        self.steps = 0  # spent on the search that is under way

    def easiest(self, facts: Facts) -> Proof:
        """The smallest proof of any of these facts; among equals, of the earliest."""
        return (
            self.by_counting(facts) or self.by_search(facts) or self.by_trimming(facts)
        )

    def by_counting(self, facts: Facts) -> Proof | None:
        """A proof from one clue or, failing that, from the counter alone."""
        for cell, mined in facts.items():
            for constraint in self.touching[cell]:
                if settles_alone(constraint):
                    return Proof(cell, mined, (constraint,))
        if settles_alone(self.counter):
            cell = next(iter(facts))
            return Proof(cell, facts[cell], (), self.counter)
        return None

    def first_step(self, proof: Proof) -> Proof:
        """If two clues of a long proof settle a mine, that is the place to start."""
        if len(proof.parts) <= 2:
            return proof
        for a, b in permutations(proof.constraints, 2):
            own = a.cells - b.cells
            if own and a.mines - b.mines == len(own) and a.cells & b.cells:
                return Proof(min(own), True, tuple(sorted((a, b))))
        return proof

    # ---- Searching, from small groups upwards ----------------------------------------

    def by_search(self, facts: Facts) -> Proof | None:
        """The first small group that proves a fact, if the budget reaches to it."""
        rank = {cell: place for place, cell in enumerate(facts)}
        for group in self.groups_by_size(self.without_the_counter(facts)):
            if self.steps > SEARCH_BUDGET:
                return None
            if settled := self.settled_by(group) & facts.keys():
                cell = min(settled, key=lambda cell: rank[cell])
                return Proof(cell, facts[cell], group)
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

    def by_trimming(self, facts: Facts) -> Proof:
        """A proof that is small, though perhaps not the smallest. This never fails."""
        self.steps = 0
        proofs = []
        for cell in list(facts)[:MOST_TRIMMED]:
            if self.steps < SEARCH_BUDGET:
                proofs.append(self.trimmed(self.widened(cell, facts[cell])))
        proof = min(proofs, key=Proof.difficulty)
        if proof.counter:
            return self.shorter_with_counter(proof)
        return proof

    def widened(self, cell: Cell, mined: bool) -> Proof:
        """Take in ring after ring of constraints round a cell, until they prove it."""
        ring = set(self.touching[cell])
        near = sorted(ring)
        while True:
            proof = Proof(cell, mined, tuple(near))
            if self.holds(proof):
                return proof
            ring = self.linked(ring).difference(near)
            if not ring:  # Even its whole group is not enough.
                far = sorted(set(self.constraints).difference(near))
                return Proof(cell, mined, (*near, *far), self.counter)
            if self.steps > TRIM_BUDGET:
                return Proof(cell, mined, tuple(self.constraints), self.counter)
            near += sorted(ring)

    def trimmed(self, proof: Proof) -> Proof:
        """Drop each constraint that a proof can do without, the farthest first."""
        for constraint in reversed(proof.constraints):
            if self.steps > TRIM_BUDGET:
                break
            shorter = proof.without(constraint)
            if self.holds(shorter):
                proof = shorter
        return proof

    def shorter_with_counter(self, proof: Proof) -> Proof:
        """Look for a shorter proof among all the clues, as the counter links them."""
        self.steps = 0
        for size in range(1, len(proof.constraints)):
            for constraints in combinations(self.constraints, size):
                if self.steps > COUNTER_BUDGET:
                    return proof
                shorter = proof._replace(constraints=constraints)
                if self.holds(shorter):
                    return shorter
        return proof

    # ---- Checking a proof ------------------------------------------------------------

    def holds(self, proof: Proof) -> bool:
        """Whether the proof's parts rule out the opposite of its fact."""
        totals = self.totals_if_wrong(proof)
        if proof.counter is None:
            return not totals
        return not any(proof.counter.mines in span for span in totals)

    def totals_if_wrong(self, proof: Proof) -> list[range]:
        """How many mines could be left, by the proof's clues, if its fact were wrong.

        The spans are in rising order. There are none if the clues rule that case out.
        """
        opposite = Constraint(proof.cell, frozenset([proof.cell]), int(not proof.mined))
        constraints = (opposite, *proof.constraints)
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
