"""Deal boards that need no guess: solve a random one, and move a mine when stuck.

The dealer knows where the mines are, so it has only to notice when counting or a pair
of clues would settle a cell. It keeps its cells in flat lists, which makes a pass
several times cheaper than a solver.Knowledge, and lets a mine move during one.

index          a cell as one number, row * width + col; all that `Dealer` knows it by
settle         open a safe cell or flag a mine, once the clues prove which it is
need           how many mines are among a cell's unknown neighbours
room           how many unknown neighbours a cell has
pass           one attempt to solve the board, from the first move
swap           move a mine to a safe cell

A seed must always deal the same board. That depends on the order of every list here,
on each roll of the dice, and on how the steps are counted. So do the boards of
graded.py, which builds on `Dealer`.
"""

import random
from collections.abc import Callable, Iterable
from functools import lru_cache

from minesweeper import Cell, InputError, Layout, Level, neighbours, plural
from sweeper.dealing import BRUTE_FORCE
from sweeper.patience import still_working

# A step is about the work of settling one cell. The budget lasts a second or so.
BUDGET = 2_000_000
STEPS_PER_SWAP = 10
STEPS_PER_COMPARISON = 3  # of one clue with all the clues that overlap it
CLUES_SCANNED_PER_STEP = 8

PATIENCE = 30  # swaps in a row that open nothing, before a settled cell may be swapped

# What a pass knows of a cell. These are not an Enum, which is slower to look up.
UNKNOWN = 0
OPEN = 1
FLAGGED = 2


def deal(level: Level, start: Cell, logic: int, seed: int) -> Layout:
    """A layout that can be won from `start` without a guess.

    With COUNTING, one clue at a time is enough. With BRUTE_FORCE, it may take two.
    """
    dealer = Dealer(level, start, logic, random.Random(seed))
    if not dealer.repair():
        raise InputError(
            f"No {describe(level)} that needs no guess was found. "
            "Use fewer mines or a larger board, or allow guessing."
        )
    return dealer.as_cells(dealer.mines)


def describe(level: Level) -> str:
    """A level in words for an error message, such as "9x9 board with 10 mines"."""
    return f"{level.width}x{level.height} board with {plural(level.mines, 'mine')}"


def index_of(cell: Cell, width: int) -> int:
    """A cell's place in the flat lists."""
    row, col = cell
    return row * width + col


@lru_cache(maxsize=2)
def neighbours_by_index(width: int, height: int) -> list[list[int]]:
    """The table of `neighbours`, with an index in place of each cell."""
    table = neighbours(width, height)
    return [[index_of(near, width) for near in cells] for cells in table.values()]


class Dealer:
    """A random layout, and the passes that repair it until it needs no guess."""

    budget = BUDGET
    steps_per_pass = 0  # on top of one for each cell

    def __init__(
        self, level: Level, start: Cell, logic: int, dice: random.Random
    ) -> None:
        """Scatter the mines, away from the start."""
        self.width = level.width
        self.start = index_of(start, level.width)
        self.logic = logic
        self.dice = dice
        self.steps = 0
        self.neighbours = neighbours_by_index(level.width, level.height)
        self.area = level.width * level.height
        self.safe_total = self.area - level.mines

        protected = {self.start, *self.neighbours[self.start]}
        too_crowded = len(protected) > self.safe_total
        if too_crowded:
            protected = {self.start}
        self.unprotected = [cell for cell in range(self.area) if cell not in protected]

        self.mines: set[int] = set()
        self.scatter_mines(level.mines, self.unprotected)

    def show_life(self) -> None:
        """Tell the front end that the deal goes on, so that the player can stop it."""
        still_working("Dealing the puzzle")

    # The layout

    def as_cells(self, indexes: Iterable[int]) -> frozenset[Cell]:
        """Turn indexes back into cells, each a (row, col)."""
        return frozenset(divmod(index, self.width) for index in indexes)

    def scatter_mines(self, count: int, cells: list[int]) -> None:
        """Put mines on this many of these cells, chosen at random."""
        free = cells.copy()
        for _ in range(count):
            at = self.random_place(free)
            self.mines.add(free[at])
            free[at] = free[-1]  # Filling the gap is quicker than closing it.
            free.pop()

    # A pass

    def repair(self) -> bool:
        """Make passes until the layout needs no guess.

        The result is False if the budget runs out first.
        """
        while not self.solves_without_swaps():
            if self.steps > self.budget:
                return False
        return True

    def solves_without_swaps(self) -> bool:
        """Make one pass, swapping when stuck, and say whether the layout is finished.

        A swap may spoil an earlier proof, so only a pass that makes none counts.
        """
        self.begin_pass()
        self.settle([self.start])
        swapped = False
        idle_swaps = 0
        while self.safe_left and self.steps <= self.budget:
            self.show_life()
            if self.settle_beyond_counting():
                continue
            swapped = True
            safe_before = self.safe_left
            if idle_swaps == PATIENCE or not self.swap_among_unknown():
                self.swap_anywhere()
                break
            if self.safe_left == safe_before:
                idle_swaps += 1
            else:
                idle_swaps = 0
        return self.safe_left == 0 and not swapped

    def begin_pass(self) -> None:
        """Forget all that the last pass settled."""
        self.show_life()
        self.steps += self.area + self.steps_per_pass
        self.status = [UNKNOWN] * self.area
        self.need = [0] * self.area
        for mine in self.mines:
            for near in self.neighbours[mine]:
                self.need[near] += 1
        self.room = list(map(len, self.neighbours))
        self.safe_left = self.safe_total
        self.counting_got_stuck = False
        # Cells stay in these two lists after they cease to belong, until next met.
        self.unknown = self.unprotected.copy()
        self.unfinished: list[int] = []  # clues that still have unknown neighbours
        # The need and room that a clue had when no pair with it settled anything.
        self.compared_at: dict[int, tuple[int, int]] = {}

    def unknown_neighbours(self, cell: int) -> list[int]:
        """The cells round this one that are not settled yet."""
        status = self.status
        return [near for near in self.neighbours[cell] if status[near] == UNKNOWN]

    def settle(self, cells: list[int]) -> None:
        """Settle these cells, and all that follow from them by counting.

        A clue settles its neighbours when it needs none of them, or all of them.
        """
        # Most of the time is spent here, and local names are the quickest.
        around = self.neighbours
        mines = self.mines
        status = self.status
        need = self.need
        room = self.room
        for cell in cells:  # The list grows as we go.
            if status[cell] != UNKNOWN:
                continue
            if cell in mines:
                status[cell] = FLAGGED
                for near in around[cell]:
                    room[near] -= 1
                    need[near] -= 1
                    # An open clue that has all its mines: the rest round it are safe.
                    if need[near] == 0 and room[near] and status[near] == OPEN:
                        cells += around[near]
            else:
                status[cell] = OPEN
                self.safe_left -= 1
                for near in around[cell]:
                    room[near] -= 1
                    # An open clue with just enough room: the rest round it are mines.
                    if need[near] == room[near] and room[near] and status[near] == OPEN:
                        cells += around[near]
                if 0 < need[cell] < room[cell]:
                    self.unfinished.append(cell)
                elif room[cell]:  # The new clue needs none of its cells, or all.
                    cells += around[cell]

    def settle_beyond_counting(self) -> bool:
        """Try the other rules that are allowed. Say whether they settled a cell."""
        self.counting_got_stuck = True
        return self.logic == BRUTE_FORCE and self.settle_by_pairs()

    def settle_by_pairs(self) -> bool:
        """Try the pair rule on each unfinished clue. Say whether it settled a cell."""
        self.unfinished = [clue for clue in self.unfinished if self.room[clue]]
        self.steps += len(self.unfinished) // CLUES_SCANNED_PER_STEP
        progress = False
        for clue in self.unfinished[::-1]:  # a copy, for `settle` adds to the list
            state = (self.need[clue], self.room[clue])
            if self.room[clue] == 0 or self.compared_at.get(clue) == state:
                continue
            self.steps += STEPS_PER_COMPARISON
            if proved := self.settled_by_pair(clue):
                self.settle(proved)
                progress = True
            else:
                self.compared_at[clue] = state
        return progress

    def settled_by_pair(self, clue: int) -> list[int]:
        """The cells that a clue and another do not share, if the two settle them.

        Say one clue needs 2 more mines than the other, and has just 2 cells of its
        own. Those must be mines, and the other's own cells must be safe.
        """
        for other, shared in self.overlapping(clue).items():
            only_ours = self.room[clue] - shared
            only_theirs = self.room[other] - shared
            if only_ours == 0 and only_theirs == 0:
                continue
            needs_more = self.need[clue] - self.need[other]
            # Either of the two clues may be the one that needs more.
            if needs_more == only_ours or -needs_more == only_theirs:
                ours = set(self.unknown_neighbours(clue))
                return sorted(ours.symmetric_difference(self.unknown_neighbours(other)))
        return []

    def overlapping(self, clue: int) -> dict[int, int]:
        """The other clues that share unknown cells with this one, and how many each."""
        shared: dict[int, int] = {}
        for cell in self.unknown_neighbours(clue):
            for other in self.neighbours[cell]:
                if self.status[other] == OPEN and other != clue:
                    shared[other] = shared.get(other, 0) + 1
        return shared

    # Repairs

    def swap_among_unknown(self) -> bool:
        """Swap a stuck cell with an unknown cell of the other kind, and go on counting.

        The other cell may be anywhere: always pushing mines away from the clues would
        pile them up at the edges. The result is False if there is no stuck cell.
        """
        self.steps += STEPS_PER_SWAP
        stuck = self.pick_stuck_cell()
        if stuck is None:
            return False
        other = self.pick_unknown_unlike(stuck)
        self.swap(stuck, other)
        proved = []
        for near in self.neighbours[stuck] + self.neighbours[other]:
            # The swap may have left a clue needing none of its cells, or all of them.
            if self.status[near] == OPEN and self.need[near] in (0, self.room[near]):
                proved += self.neighbours[near]
        self.settle(proved)
        return True

    def swap(self, first: int, second: int) -> None:
        """Move a mine between two cells, and correct the needs round them."""
        self.mines ^= {first, second}  # The mine becomes safe, and the other a mine.
        for cell in (first, second):
            change = 1 if cell in self.mines else -1
            for near in self.neighbours[cell]:
                self.need[near] += change

    def swap_anywhere(self) -> None:
        """Swap a stuck cell, or a mine that walls in safe cells, with any cell at all.

        That cell may be settled already, so the pass cannot go on afterwards.
        """
        stuck = self.pick_stuck_cell()
        if stuck is None:
            stuck = self.pick_wall_mine()
        if stuck is None:
            return
        cells = self.unprotected.copy()
        other = self.pick(cells, lambda cell: self.differ(cell, stuck))
        if other is not None:
            self.swap(stuck, other)

    def differ(self, first: int, second: int) -> bool:
        """Whether one of two cells is a mine, and the other is safe."""
        return (first in self.mines) != (second in self.mines)

    # Random choices

    def pick_stuck_cell(self) -> int | None:
        """An unknown cell beside an unfinished clue, if there is such a clue."""
        clue = self.pick(self.unfinished, lambda cell: self.room[cell] > 0)
        if clue is None:
            return None
        cells = self.unknown_neighbours(clue)
        return cells[self.random_place(cells)]

    def pick_unknown_unlike(self, stuck: int) -> int:
        """An unknown mine if the stuck cell is safe, or else an unknown safe cell."""
        # An unfinished clue has unknown cells of both kinds round it, so this ends.
        while True:
            self.steps += 1
            other = self.pick(self.unknown, self.is_unknown)
            assert other is not None
            if self.differ(other, stuck):
                return other

    def is_unknown(self, cell: int) -> bool:
        """Whether this pass has neither opened nor flagged a cell."""
        return self.status[cell] == UNKNOWN

    def pick_wall_mine(self) -> int | None:
        """A flagged mine beside an unknown cell or, if there is no wall, any mine."""
        cells = self.unprotected.copy()
        wall = [
            cell for cell in cells if self.status[cell] == FLAGGED and self.room[cell]
        ]
        return self.pick(wall or cells, lambda cell: cell in self.mines)

    def pick(self, cells: list[int], wanted: Callable[[int], bool]) -> int | None:
        """A random wanted cell. Any others that turn up are dropped from the list."""
        while cells:
            at = self.random_place(cells)
            if wanted(cells[at]):
                return cells[at]
            cells[at] = cells[-1]  # Filling the gap is quicker than closing it.
            cells.pop()
        return None

    def random_place(self, cells: list[int]) -> int:
        """A random place in a list that is not empty."""
        # Not randrange(): only random() gives the same results in every Python version.
        return int(self.dice.random() * len(cells))
