"""The fewest numbers that prove a cell safe or mined."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from minesweeper import Cell
from solver import (
    Constraint,
    Contradiction,
    Knowledge,
    Patterns,
    TooHard,
    combine,
    constraints_of,
    groups,
)

SEARCH_BUDGET = 12_000  # steps for trying every small set of numbers
TRIM_BUDGET = 150_000  # steps for cutting a large set down
SWEEP_COST = 12  # steps charged for each number of a sweep, beside the sweep's own


class Proof(NamedTuple):
    cell: Cell
    mined: bool
    numbers: tuple[Constraint, ...]
    counter: Constraint | None = (
        None  # the mine counter, as a number that touches every cell
    )


class Prover:
    """It takes what `known` has settled as given, and settles nothing more."""

    def __init__(self, known: Knowledge) -> None:
        self.numbers = sorted(
            number for number in constraints_of(known) if number.cells
        )
        self.counter = Constraint(
            (-1, -1), frozenset(known.unknown), known.total - len(known.mines)
        )
        self.touching: dict[Cell, list[Constraint]] = defaultdict(list)
        for number in self.numbers:
            for cell in number.cells:
                self.touching[cell].append(number)
        self.steps = 0

    def easiest(self, facts: dict[Cell, bool]) -> Proof:
        """The smallest proof of any of these certain cells; among equals, of the earliest."""
        for cell, mined in facts.items():
            for number in self.touching[cell]:
                if number.mines in (0, len(number.cells)):
                    return Proof(cell, mined, (number,))
        if self.counter.mines in (0, len(self.counter.cells)):
            return Proof(*next(iter(facts.items())), (), self.counter)
        if proof := self.smallest(facts):
            return proof
        self.steps, found = 0, []
        for cell, mined in list(facts.items())[:4]:
            if self.steps < SEARCH_BUDGET:
                found.append(self.trimmed(cell, mined))
        proof = min(
            found, key=lambda proof: len(proof.numbers) + 2 * bool(proof.counter)
        )
        return self.shorter_with_counter(proof) if proof.counter else proof

    def linked(self, numbers: Iterable[Constraint]) -> set[Constraint]:
        return {
            other
            for number in numbers
            for cell in number.cells
            for other in self.touching[cell]
        }

    def smallest(self, facts: dict[Cell, bool]) -> Proof | None:
        """Try every linked set of two numbers, then three, and on until the budget is spent."""
        rank = {cell: at for at, cell in enumerate(facts)}
        sets: list[tuple[Constraint, ...]]
        sets = list(
            dict.fromkeys((number,) for cell in facts for number in self.touching[cell])
        )
        while sets:
            grown: dict[tuple[Constraint, ...], None] = {}
            for numbers in self.grow(sets):
                if numbers not in grown:
                    grown[numbers] = None
                    if self.steps > SEARCH_BUDGET:
                        return None
                    if settled := self.settled_by(numbers) & rank.keys():
                        cell = min(settled, key=rank.__getitem__)
                        return Proof(cell, facts[cell], numbers)
            sets = list(grown)
        return None

    def grow(
        self, sets: list[tuple[Constraint, ...]]
    ) -> Iterator[tuple[Constraint, ...]]:
        for numbers in sets:
            for other in sorted(self.linked(numbers).difference(numbers)):
                yield tuple(sorted((*numbers, other)))

    def sweep(self, group: tuple[Constraint, ...]) -> Patterns:
        self.steps += SWEEP_COST * len(group)
        patterns = Patterns(group, TRIM_BUDGET)
        self.steps += patterns.steps
        return patterns

    def settled_by(self, group: tuple[Constraint, ...]) -> set[Cell]:
        patterns = self.sweep(group)
        total = sum(patterns.tally.values())
        return {
            cell
            for box, count in patterns.count.with_mine.items()
            if count in (0, total)
            for cell in box
        }

    def totals_if_wrong(self, proof: Proof) -> list[range]:
        """How many mines there could be in all, by the proof's numbers, were its verdict wrong."""
        denial = Constraint(proof.cell, frozenset([proof.cell]), not proof.mined)
        tally, numbers = {0: 1}, (denial, *proof.numbers)
        try:
            for group in groups(numbers):
                tally = combine(tally, self.sweep(group).tally)
        except Contradiction:
            return []
        except TooHard:
            self.steps += TRIM_BUDGET
            return [range(len(self.counter.cells) + 1)]
        loose = len(self.counter.cells) - len(set().union(*(n.cells for n in numbers)))
        return [range(mines, mines + loose + 1) for mines in sorted(tally)]

    def holds(self, proof: Proof) -> bool:
        totals = self.totals_if_wrong(proof)
        return not any(
            proof.counter is None or proof.counter.mines in span for span in totals
        )

    def trimmed(self, cell: Cell, mined: bool) -> Proof:
        """Widen round the cell until the numbers prove it, then drop each one that can go."""
        ring = set(self.touching[cell])
        near = sorted(ring)
        while not self.holds(proof := Proof(cell, mined, tuple(near))):
            ring = self.linked(ring).difference(near)
            near += sorted(ring)
            if not ring:  # Even its whole group is not enough.
                far = sorted(set(self.numbers).difference(near))
                proof = Proof(cell, mined, (*near, *far), self.counter)
                break
            if self.steps > TRIM_BUDGET:
                return Proof(cell, mined, tuple(self.numbers), self.counter)
        for number in reversed(proof.numbers):
            if self.steps > TRIM_BUDGET:
                break
            fewer = proof._replace(
                numbers=tuple(n for n in proof.numbers if n is not number)
            )
            proof = fewer if self.holds(fewer) else proof
        return proof

    def shorter_with_counter(self, proof: Proof) -> Proof:
        self.steps = 0
        for size in range(1, len(proof.numbers)):
            for numbers in combinations(self.numbers, size):
                if self.steps > SEARCH_BUDGET // 2:
                    return proof
                if self.holds(shorter := proof._replace(numbers=numbers)):
                    return shorter
        return proof
