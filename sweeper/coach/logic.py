"""The coach's one rule, and the easiest way that it leads to a cell.

The words of solver.py are used here too, and these:

fact      that a cell is a mine, or that it is safe
step      one use of a rule, with the earlier steps that it needs
counter   the mine counter, taken as one more constraint, on every unknown cell

The solver wants any certain move, quickly. The coach wants to know which numbers each
fact rests on, so it keeps its own account.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from math import dist

from minesweeper import MINE, Cell, Position, neighbours
from solver import Constraint

Facts = dict[Cell, bool]  # for each cell, whether it is a mine

COUNTER = (-1, -1)  # stands in for the counter's cell, and sorts before any real one
NOTHING = Constraint(COUNTER, frozenset(), 0)
EFFORT = {"counting": 1, "1-1": 3, "1-2": 4, "chain": 8, "counter": 9}


def compared(more: Constraint, fewer: Constraint) -> Facts:
    """The facts that a pair of numbers proves, if any.

    If `more` needs as many extra mines as it has cells of its own, those cells are
    mines, and the cells that only `fewer` has are safe.
    """
    own = more.cells - fewer.cells
    if more.mines - fewer.mines != len(own):
        return {}
    return dict.fromkeys(own, True) | dict.fromkeys(fewer.cells - more.cells, False)


def counted(constraint: Constraint) -> Facts:
    """The facts that one number proves alone, if any.

    This is the pair rule, with an empty constraint as the other of the pair.
    """
    if 0 < constraint.mines < len(constraint.cells):  # the usual case, said quickly
        return {}
    return compared(constraint, NOTHING) or compared(NOTHING, constraint)


def remainder(constraint: Constraint, facts: Facts) -> Constraint:
    """What a constraint still says, once these facts are known."""
    clue_cell, cells, mines = constraint
    settled = [cell for cell in cells if cell in facts]
    if not settled:
        return constraint
    found = [cell for cell in settled if facts[cell]]
    return Constraint(clue_cell, cells.difference(settled), mines - len(found))


def cells_of(constraints: Iterable[Constraint]) -> frozenset[Cell]:
    """All the cells that any of these constraints has."""
    return frozenset().union(*(constraint.cells for constraint in constraints))


def on_each_cell(constraints: Iterable[Constraint]) -> dict[Cell, list[Constraint]]:
    """For each cell, the constraints that have it."""
    touching = defaultdict(list)
    for constraint in constraints:
        for cell in constraint.cells:
            touching[cell].append(constraint)
    return touching


def cells_showing(position: Position, letters: str) -> set[Cell]:
    """The cells of a position that have any of these letters."""
    return {
        (row, col)
        for row, line in enumerate(position.rows)
        for col, letter in enumerate(line)
        if letter in letters
    }


@lru_cache(maxsize=1)  # A verdict takes several proofs from one position.
def constraints_in(position: Position, mines: frozenset[Cell]) -> list[Constraint]:
    """The counter, and then each clue that has unknown cells, in reading order."""
    rows = position.rows
    around = neighbours(len(rows[0]), len(rows))
    unknown = frozenset(cells_showing(position, "HF?") - mines)
    constraints = [Constraint(COUNTER, unknown, position.mines - len(mines))]
    # The table of neighbours is in reading order, as the letters are.
    for (cell, near), letter in zip(around.items(), "".join(rows), strict=True):
        if letter.isdigit() and (cells := unknown.intersection(near)):
            need = int(letter) - len(mines.intersection(near))
            constraints.append(Constraint(cell, cells, need))
    return constraints


class Step:
    """One use of a rule: the numbers that it takes, and the facts that it finds."""

    def __init__(
        self,
        pattern: str,
        parts: tuple[Constraint, ...],
        settles: Facts,
        uses: dict[Cell, "Step"],
    ) -> None:
        """Record a step, and add up the effort of it and the steps that it uses.

        `parts` are what is left of its numbers, once the cells of `uses` are known. Of
        a pair, the one that needs more comes first.
        """
        self.pattern = pattern
        self.parts = parts
        self.settles = settles
        self.uses = uses
        self.effort: int = EFFORT[pattern] + sum(s.effort for s in set(uses.values()))

    @property
    def numbers(self) -> list[Cell]:
        """The cells of the numbers that this step uses, without the counter."""
        return [part.clue_cell for part in self.parts if part.clue_cell != COUNTER]

    @property
    def is_pair(self) -> bool:
        return self.pattern in ("1-1", "1-2")

    def with_earlier(self) -> list["Step"]:
        """All the steps that lead to this one, and then itself."""
        steps = {self: None}  # a set that keeps its order
        waiting = [self]
        while waiting:
            new = [step for step in waiting.pop().uses.values() if step not in steps]
            steps |= dict.fromkeys(new)
            waiting += new
        needed = {cell for step in steps for cell in step.uses}
        simplest = [step for step in steps if step.effort == EFFORT["counting"]]
        # Drop a lone counting step if others find every needed cell that it finds.
        finders = Counter(cell for step in simplest for cell in step.settles)
        for step in simplest:
            useful = needed.intersection(step.settles)
            if step is not self and all(finders[cell] > 1 for cell in useful):
                finders.subtract(step.settles.keys())
                del steps[step]
        return sorted(steps, key=lambda step: step.effort)


class Deductions:
    """All that counting and pairs settle, found in rounds, the simplest first."""

    def __init__(
        self, position: Position, given: Collection[Cell], wanted: Collection[Cell] = ()
    ) -> None:
        """Prepare to reason about a position.

        The mines that are `given` need no proof. `wanted` are the cells whose proofs
        may be asked for.
        """
        self.position = position
        self.neighbours = neighbours(len(position.rows[0]), len(position.rows))
        self.given = frozenset(cells_showing(position, MINE).union(given))
        self.counter, *self.constraints = constraints_in(position, self.given)
        self.facts: Facts = {}
        self.reasons: dict[Cell, Step] = {}
        self.left_behind: dict[Cell, Constraint] = {}
        self.at_work = self.leave_behind(wanted)
        self.touching = on_each_cell(self.at_work)
        self.to_count = set(self.at_work)  # Only what has changed is tried again.
        self.to_compare = set(self.at_work)

    def leave_behind(self, wanted: Collection[Cell]) -> list[Constraint]:
        """Set aside the mines that prove nothing more. Return the other constraints.

        A player who sets no flags leaves such mines all over the open part of a board.
        Only a proof by the counter needs them, so they get their steps when it asks.
        """
        undecided = [each for each in self.constraints if each.mines < len(each.cells)]
        frontier = cells_of(undecided).union(wanted)
        at_work = []
        for constraint in self.constraints:
            if frontier.isdisjoint(constraint.cells):
                for cell in constraint.cells:
                    self.left_behind.setdefault(cell, constraint)
            else:
                at_work.append(constraint)
        for cell in cells_of(at_work):
            self.left_behind.pop(cell, None)
        self.facts |= dict.fromkeys(self.left_behind, True)
        return at_work

    def easiest(self, cells: set[Cell], near: Cell) -> tuple[Cell, Step] | None:
        """One of these cells, if the rules reach any, with the step that settles it."""

        def effort_then_distance(found: tuple[Cell, Step]) -> tuple[int, float, Cell]:
            cell, step = found
            return step.effort, dist(cell, near), cell

        # Pairs are tried only in a round in which counting finds nothing.
        while steps := self.note(self.counting_steps()) or self.note(self.pair_steps()):
            found = [(c, step) for step in steps for c in cells & step.settles.keys()]
            if found:
                return min(found, key=effort_then_distance)
        return None

    def count_all(self) -> Facts:
        """All that counting settles. No reasons are kept, so no proof can follow."""
        waiting = self.at_work.copy()
        while waiting:
            found = counted(remainder(waiting.pop(), self.facts))
            self.facts |= found
            for cell in found:
                waiting += self.touching[cell]
        return self.facts

    def note(self, found: Iterable[Step]) -> list[Step]:
        """Take in one round of steps. Each new fact keeps its easiest reason."""
        steps = sorted(found, key=lambda step: (step.effort, len(step.settles)))
        for step in steps:
            for cell in set(step.settles).difference(self.facts):
                self.facts[cell] = step.settles[cell]
                self.reasons[cell] = step
                self.to_count.update(self.touching[cell])
                self.to_compare.update(self.touching[cell])
        return steps

    def reasons_in(self, cells: Iterable[Cell]) -> dict[Cell, Step]:
        """The step that settles each of these cells, if any does."""
        settled = sorted(cell for cell in cells if cell in self.facts)
        return {cell: self.reason_for(cell) for cell in settled}

    def reason_for(self, cell: Cell) -> Step:
        """The step that settles a cell. A mine that was set aside gets its step now."""
        if cell not in self.reasons:
            constraint = self.left_behind[cell]
            step = Step("counting", (constraint,), counted(constraint), uses={})
            for mine in constraint.cells:
                self.reasons.setdefault(mine, step)
        return self.reasons[cell]

    def counting_steps(self) -> Iterator[Step]:
        """The steps that counting finds, from the numbers that have changed."""
        waiting = sorted(self.to_count)
        self.to_count.clear()
        for constraint in waiting:
            if found := counted(remainder(constraint, self.facts)):
                # Finding mines takes only the safe cells, and the other way round.
                uses_mines = not any(found.values())
                used = [c for c in constraint.cells if self.facts.get(c) == uses_mines]
                part = remainder(constraint, dict.fromkeys(used, uses_mines))
                yield Step("counting", (part,), counted(part), self.reasons_in(used))

    def pair_steps(self) -> Iterator[Step]:
        """The steps that pairs find, where either number has changed."""
        pairs = set()
        for one in self.to_compare:
            for cell in one.cells.difference(self.facts):
                for other in self.touching[cell]:
                    pairs |= {(one, other), (other, one)}
        self.to_compare.clear()
        for pair in sorted(pairs):
            more = remainder(pair[0], self.facts)
            fewer = remainder(pair[1], self.facts)
            if found := compared(more, fewer):
                pattern = "1-1" if more.mines == fewer.mines else "1-2"
                uses = self.reasons_in(cells_of(pair))
                yield Step(pattern, (more, fewer), found, uses)
