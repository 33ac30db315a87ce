"""The patterns that players learn by heart, such as 1-2-1 along a straight wall.

 . 1 2 1 .    A run is a straight line of clues. Its wall is the line of cells
 w w w w w    beside it, and is one cell longer at each end.
-1 0 1 2 3    The wall's places are numbered so that 0 faces the first clue.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper import Cell
from solver import Constraint
from sweeper.coach.logic import cells_of

DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0))  # as steps down and to the right


class WallPattern(NamedTuple):
    """Needs along a wall, and what follows from them."""

    needs: tuple[int, ...]
    rule: str  # what to remember
    only_place: int | None = None  # the one place that it settles, if not all of them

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
    WallPattern((1, 2, 3), "the cell facing the 1 is safe", only_place=0),
]


class Run(NamedTuple):
    """Clues in a straight line, and the wall along one side of them."""

    constraints: list[Constraint]
    wall: dict[int, Cell]  # by place; its cells may be open, or off the board


def wall_pattern(
    cell: Cell, numbers: list[Cell], constraints: Iterable[Constraint]
) -> WallPattern | None:
    """The wall pattern that has all these numbers and settles the cell, if any."""
    by_cell = {constraint.clue_cell: constraint for constraint in constraints}
    for pattern in WALL_PATTERNS if numbers else []:
        # Where one clue is enough, a pattern only distracts. But a 3 needs all three
        # of its cells in a wall, so one clue is just how those patterns are proved.
        if len(numbers) == 1 and 3 not in pattern.needs:
            continue
        for run in runs_through(numbers[0], len(pattern.needs), by_cell):
            in_run = {constraint.clue_cell for constraint in run.constraints}
            places = run.wall if pattern.only_place is None else [pattern.only_place]
            settles_it = any(run.wall[place] == cell for place in places)
            if settles_it and in_run.issuperset(numbers) and fits(pattern, run):
                return pattern
    return None


def runs_through(
    clue: Cell, length: int, by_clue: dict[Cell, Constraint]
) -> Iterator[Run]:
    """Each run of this length through a clue, from either end, with either wall."""
    row, col = clue
    for down, right in DIRECTIONS:
        for clue_place in range(length):
            line = {}
            for place in range(-1, length + 1):
                distance = place - clue_place
                line[place] = (row + down * distance, col + right * distance)
            clues = [line[place] for place in range(length)]
            if all(cell in by_clue for cell in clues):
                constraints = [by_clue[cell] for cell in clues]
                # Swapping the two steps gives a step at a right angle to the line.
                yield Run(constraints, shifted(line, right, down))
                yield Run(constraints, shifted(line, -right, -down))


def shifted(line: dict[int, Cell], down: int, right: int) -> dict[int, Cell]:
    """The same line of cells, moved over."""
    return {place: (row + down, col + right) for place, (row, col) in line.items()}


def fits(pattern: WallPattern, run: Run) -> bool:
    """Whether a run has the pattern's needs, and no unknown cell outside its wall."""
    needs = tuple(constraint.mines for constraint in run.constraints)
    if needs != pattern.needs:
        return False
    return cells_of(run.constraints).issubset(run.wall.values())
