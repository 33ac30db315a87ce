"""Win a board by logic, the slow and plain way. It imports nothing from the product."""

from itertools import combinations, product
from typing import NamedTuple


class Constraint(NamedTuple):
    """What one clue says: this many mines are among these unknown cells."""

    cells: set
    need: int


def settled_by_counting(constraints):
    """The cells of each constraint that needs none of them, or all."""
    settled = set()
    for cells, need in constraints:
        if need in (0, len(cells)):
            settled |= cells
    return settled


def settled_by_pairs(constraints):
    """The cells that are the same in every pattern that fits two constraints."""
    settled = set()
    for a, b in combinations(constraints, 2):
        if not a.cells & b.cells:
            continue
        tries = product(combinations(a.cells, a.need), combinations(b.cells, b.need))
        fits = [{*x, *y} for x, y in tries if set(x) & b.cells == set(y) & a.cells]
        for cell in a.cells | b.cells:
            if len({cell in fit for fit in fits}) == 1:
                settled.add(cell)
    return settled


def linked_groups(constraints):
    """Lists of constraints, in which each shares a cell with an earlier one."""
    left = list(constraints)
    while left:
        group = [left.pop()]
        for member in group:
            group += [other for other in left if other.cells & member.cells]
            left = [other for other in left if not other.cells & member.cells]
        yield group


def patterns_of(group):
    """A group's cells, and every set of mines on them that fits it."""
    covered = set()
    patterns = [set()]
    for cells, need in group:
        patterns = [
            pattern.union(more)
            for pattern in patterns
            if len(pattern & cells) <= need
            for more in combinations(cells - covered, need - len(pattern & cells))
        ]
        covered |= cells
    return covered, patterns


def same_in_all(cells, patterns):
    """The cells that are a mine in every pattern, or in none."""
    return set.intersection(*patterns) | cells.difference(*patterns)


def settled_by_chains(constraints):
    """The cells that are the same in every pattern of their group."""
    settled = set()
    for group in linked_groups(constraints):
        settled |= same_in_all(*patterns_of(group))
    return settled


def settled_by_counter(constraints, unknown, mines_left):
    """The cells that are the same in every layout with the right total."""
    parts = [patterns_of(group) for group in linked_groups(constraints)]
    loose = sorted(unknown.difference(*(cells for cells, _ in parts)))
    # Loose cells are alike, so a run from each of them in turn stands for any few.
    ring = loose + loose
    runs = product(range(len(loose)), range(1, len(loose) + 1))
    samples = [set()] + [set(ring[first : first + count]) for first, count in runs]
    parts.append((set(loose), samples))
    settled = set()
    for cells, patterns in parts:
        elsewhere = {0}
        for _, others in parts:
            if others is not patterns:
                sizes = {len(other) for other in others}
                elsewhere = {total + size for total in elsewhere for size in sizes}
        fits = [each for each in patterns if mines_left - len(each) in elsewhere]
        settled |= same_in_all(cells, fits)
    return settled


class Outcome(NamedTuple):
    """How a board was played: for each step, the simplest rule that made it."""

    rules: list
    won: bool

    @property
    def hard_steps(self):
        return [rule for rule in self.rules if rule in ("chain", "counter")]

    @property
    def grade(self):
        if not self.won:
            return "guess"
        if self.hard_steps:
            return "hard"
        if "counter at 0" in self.rules:
            return "between"
        return "medium" if "pairs" in self.rules else "easy"


def next_step(constraints, unknown, mines_left):
    """The simplest rule that settles anything, and all that it settles."""
    if settled := settled_by_counting(constraints):
        return "counting", settled
    if settled := settled_by_pairs(constraints):
        return "pairs", settled
    if mines_left == 0:
        return "counter at 0", set(unknown)
    if settled := settled_by_chains(constraints):
        return "chain", settled
    return "counter", settled_by_counter(constraints, unknown, mines_left)


def play(board, start):
    """Play from `start` until the board is won or nothing is certain."""
    if start in board.mines:
        return Outcome([], won=False)
    unknown = set(board.cells) - {start}
    clues = [start]
    rules = []
    while unknown - board.mines:
        constraints = []
        for row, col in clues:
            block = product(range(row - 1, row + 2), range(col - 1, col + 2))
            if cells := unknown.intersection(block):
                constraints.append(Constraint(cells, len(cells & board.mines)))
        rule, settled = next_step(constraints, unknown, len(unknown & board.mines))
        if not settled:
            return Outcome(rules, won=False)
        rules.append(rule)
        unknown -= settled
        clues += sorted(settled - board.mines)
    return Outcome(rules, won=True)
