"""The patterns that players learn by heart, such as 1-2-1 along a straight wall.

. 1 2 1 .    A run is a straight line of clues. Its wall is the line of cells
w w w w w    beside it, and is one cell longer at each end.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from minesweeper import Cell
from solver import Constraint
from sweeper.coach.logic import NOTHING, cells_of

DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0))  # as steps down and to the right


class WallPattern(NamedTuple):
    """The mines that each number along a wall needs, and the rule that follows."""

    needs: tuple[int, ...]
    rule: str  # what to remember
    settles_only_first: bool = False  # the cell that faces its first number

    @property
    def name(self) -> str:
        return "-".join(str(need) for need in self.needs)


# The longest come first, since the first that fits is the one that is named.
WALL_PATTERNS = [
    WallPattern((1, 2, 2, 1), "the {}s face the 2s"),
    WallPattern((2, 3, 3, 2), "a {} faces every number"),
    WallPattern((1, 2, 1), "the {}s face the 1s"),
    WallPattern((2, 1, 2), "a {} faces the 1"),
    WallPattern((2, 3, 2), "a {} faces every number"),
    WallPattern((1, 2, 3), "the cell facing the 1 is safe", settles_only_first=True),
]


def wall_pattern(
    cell: Cell, numbers: list[Cell], constraints: Iterable[Constraint]
) -> WallPattern | None:
    """The wall pattern that has all these numbers and settles the cell, if any."""
    if not numbers:
        return None
    by_cell = {constraint.clue_cell: constraint for constraint in constraints}
    for pattern in WALL_PATTERNS:
        # Where one clue is enough, a pattern only distracts. But a 3 needs all three
        # of its cells in a wall, so one clue is just how those patterns are proved.
        if len(numbers) == 1 and 3 not in pattern.needs:
            continue
        if any(by_cell.get(n, NOTHING).mines not in pattern.needs for n in numbers):
            continue
        for line in lines_through(numbers[0], len(pattern.needs)):
            run = [by_cell.get(number, NOTHING) for number, _ in line[1:-1]]
            wall = [facing for _, facing in line]
            if tuple(each.mines for each in run) != pattern.needs:
                continue
            has_them_all = {each.clue_cell for each in run}.issuperset(numbers)
            # The wall starts one cell before the run, so wall[1] faces its first.
            settled = wall[1:2] if pattern.settles_only_first else wall
            if has_them_all and cell in settled and cells_of(run).issubset(wall):
                return pattern
    return None


def lines_through(number: Cell, length: int) -> Iterator[list[tuple[Cell, Cell]]]:
    """Each way to lay a run over a number, as its cells with those that face them.

    It is one cell longer than the run at each end.
    """
    for (down, right), side, place in product(DIRECTIONS, (1, -1), range(length)):
        line = []
        # `place` is the number's index in the run. Distances are from the number.
        for distance in range(-1 - place, length + 1 - place):
            row = number[0] + down * distance
            col = number[1] + right * distance
            # Swapping the two steps gives a step at a right angle to the line.
            line.append(((row, col), (row + side * right, col + side * down)))
        yield line
