"""The solver's knowledge, kept for a player who is waiting for an answer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import solver
from minesweeper import Cell, Faces, Position
from solver import Constraint, Group, Knowledge, Move, Patterns, constraints_of, groups

# A step of a sweep takes some 5 microseconds. A larger board may take longer to answer.
STEPS_PER_CELL = 5
FEWEST_STEPS = 10_000
MOST_STEPS = 25_000

# The groups that are worth putting in order, by their constraints. A smaller one is
# quick in any order, and ordering a larger one would itself be slow.
ORDERED_SIZES = range(20, 150)


def quick_budget(position: Position) -> int:
    """The steps that sweeping may take, if a command is to answer at once."""
    area = len(position.rows) * len(position.rows[0])
    return min(max(STEPS_PER_CELL * area, FEWEST_STEPS), MOST_STEPS)


class Account(Knowledge):
    """Knowledge that remembers what it has proved, and sweeps on a budget of its own.

    `proved` has the settled cells that are still hidden, with True for a mine.
    `steps_taken` adds up the steps of every sweep so far.
    """

    def __init__(self, position: Position, budget: int | None = None) -> None:
        """Start from a position. If no budget is given, the solver's is used."""
        self.budget = solver.BUDGET if budget is None else budget
        self.steps_taken = 0
        self.proved: dict[Cell, bool] = {}
        super().__init__(position)

    def see(self, revealed: Faces) -> None:
        """Take in the cells that have been revealed, and drop them from `proved`."""
        if not self.around:  # There is no clue to tell, so settle them all at once.
            self.unknown.difference_update(revealed)
        for cell in self.proved.keys() & revealed.keys():
            del self.proved[cell]
        super().see(revealed)

    def conclude(self, action: str, cells: Iterable[Cell], reason: str) -> list[Move]:
        """Settle cells as the solver does, and note each of them in `proved`."""
        moves = super().conclude(action, cells, reason)
        for move in moves:
            self.proved[move.cell] = action == "flag"
        return moves

    def sweep(self) -> Iterator[Patterns]:
        """Sweep each group as `solver.sweep_groups` does, but on this budget.

        The constraints of a large group are first put in a quicker order.
        """
        found = sorted(groups(constraints_of(self)), key=len)
        # Forget the sweeps of groups that no longer exist.
        unchanged = self.swept.keys() & map(frozenset, found)
        self.swept = {key: self.swept[key] for key in self.swept if key in unchanged}
        steps_left = self.budget
        for group in found:
            patterns = self.patterns_of(group, steps_left)
            steps_left -= patterns.steps
            yield patterns

    def patterns_of(self, group: Group, budget: int) -> Patterns:
        """Sweep one group, unless that has been done. Raises TooHard."""
        key = frozenset(group)
        if key not in self.swept:
            if len(group) in ORDERED_SIZES:
                group = in_narrow_order(group)
            try:
                self.swept[key] = Patterns(group, budget)
            except solver.TooHard:
                self.steps_taken += max(budget, 0)
                raise
            self.steps_taken += self.swept[key].steps
        return self.swept[key]


def in_narrow_order(group: Group) -> Group:
    """The constraints in an order that keeps few of them half filled at any time.

    Each half-filled constraint multiplies the work of a sweep. So the next to be filled
    is always the one that begins the fewest others, less those that it finishes.
    """
    touching: dict[Cell, list[Constraint]] = defaultdict(list)
    for constraint in group:
        for cell in constraint.cells:
            touching[cell].append(constraint)
    unfilled = {constraint: constraint.cells for constraint in group}
    begun = [group[-1]]  # A group is found by a flood, so its last is at a far end.
    order = []

    def reached_from(constraint: Constraint) -> list[Constraint]:
        """The constraints that share an unfilled cell with this one, and itself."""
        cells = unfilled[constraint]
        return list(dict.fromkeys(each for cell in cells for each in touching[cell]))

    def widening(constraint: Constraint) -> int:
        """How many more would be half filled, if this one were filled next."""
        reached = reached_from(constraint)
        new = [each for each in reached if each not in begun]
        cells = unfilled[constraint]
        finished = [each for each in reached if unfilled[each].issubset(cells)]
        return len(new) - len(finished)

    while begun:
        chosen = min(begun, key=widening)
        filled = unfilled[chosen]
        for constraint in reached_from(chosen):
            unfilled[constraint] -= filled
            if constraint not in begun:
                begun.append(constraint)
        order += [constraint for constraint in begun if not unfilled[constraint]]
        begun = [constraint for constraint in begun if unfilled[constraint]]
    return tuple(order)
