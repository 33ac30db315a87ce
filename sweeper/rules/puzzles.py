"""Boards that need no guess, made by repair: solve a random board, and move a mine when stuck.

The dealer knows where the mines are, so it has only to notice when counting or a pair of numbers
would settle a cell. It keeps numbered cells in flat lists, which makes a pass several times
cheaper than a solver.Knowledge, and lets a mine move in the middle of one.
"""

import random
from collections.abc import Callable
from functools import lru_cache

from minesweeper import Cell, InputError, Layout, Level, neighbours

BUDGET = (
    2_000_000  # steps, each about the work of settling one cell: a second or so in all
)
PATIENCE = (
    30  # swaps with no progress, before the dealer reaches into the settled cells
)

UNKNOWN, OPEN, FLAGGED = range(3)


@lru_cache(maxsize=2)
def numbered(width: int, height: int) -> list[list[int]]:
    return [
        [r * width + c for r, c in near] for near in neighbours(width, height).values()
    ]


def deal(level: Level, start: Cell, logic: int, seed: int) -> Layout:
    """A layout that can be won from `start` by counting alone (logic 1) or with pairs (logic 2)."""
    first, around = (
        start[0] * level.width + start[1],
        numbered(level.width, level.height),
    )
    opening = {first, *around[first]}
    fits = len(opening) + level.mines <= len(around)
    dealer = Dealer(level, opening if fits else {first}, logic, random.Random(seed))
    while not dealer.solves_untouched(first):
        if dealer.steps > BUDGET:
            raise InputError(
                f"No {level.width}x{level.height} board with {level.mines} mines that needs no "
                "guess was found. Use fewer mines or a larger board, or allow guessing."
            )
    return frozenset(
        divmod(cell, level.width) for cell, mined in enumerate(dealer.mined) if mined
    )


class Dealer:
    def __init__(
        self, level: Level, protected: set[int], logic: int, dice: random.Random
    ) -> None:
        self.around, self.logic, self.roll = (
            numbered(level.width, level.height),
            logic,
            dice.random,
        )
        self.movable = [
            cell for cell in range(len(self.around)) if cell not in protected
        ]
        self.mined, self.clues = [False] * len(self.around), [0] * len(self.around)
        self.safe_cells, self.steps = len(self.around) - level.mines, 0
        free = self.movable.copy()
        for _ in range(level.mines):
            at = int(self.roll() * len(free))
            free[at], free[-1] = free[-1], free[at]
            self.toggle(free.pop(), self.clues)

    def toggle(self, cell: int, counts: list[int]) -> None:
        self.mined[cell] = not self.mined[cell]
        change = 1 if self.mined[cell] else -1
        for near in self.around[cell]:
            counts[near] += change

    def solves_untouched(self, start: int) -> bool:
        """One pass from scratch. A swap may undo an earlier proof, so only a clean pass counts."""
        self.status = [UNKNOWN] * len(self.around)
        self.need = self.clues.copy()  # mines among each cell's unknown neighbours
        self.room = list(map(len, self.around))  # how many unknown neighbours it has
        self.safe_left = self.safe_cells
        self.unfinished: list[
            int
        ] = []  # open cells that counting could not finish at once
        self.compared: dict[int, tuple[int, int]] = {}
        self.steps += len(self.around)
        unknown, untouched, idle = self.movable.copy(), True, 0
        self.settle([start])
        while self.safe_left and self.steps <= BUDGET:
            if self.logic == 2 and self.compare():
                continue
            untouched, before = False, self.safe_left
            if idle == PATIENCE or not self.swap(unknown):
                self.reach_back()
                break
            idle = idle + 1 if self.safe_left == before else 0
        return untouched and not self.safe_left

    def settle(self, cells: list[int]) -> None:
        """Settle these cells, and all that follow from them by counting."""
        around, mined, status, need, room = (
            self.around,
            self.mined,
            self.status,
            self.need,
            self.room,
        )
        for cell in cells:  # The list grows as we go.
            if status[cell]:
                continue
            if mined[cell]:
                status[cell] = FLAGGED
                for near in around[cell]:
                    room[near] -= 1
                    need[near] -= 1
                    if not need[near] and room[near] and status[near] == OPEN:
                        cells += around[near]
                continue
            status[cell] = OPEN
            self.safe_left -= 1
            for near in around[cell]:
                room[near] -= 1
                if room[near] == need[near] and room[near] and status[near] == OPEN:
                    cells += around[near]
            if 0 < need[cell] < room[cell]:
                self.unfinished.append(cell)
            elif room[cell]:
                cells += around[cell]

    def unknown_round(self, cell: int) -> list[int]:
        return [near for near in self.around[cell] if not self.status[near]]

    def compare(self) -> bool:
        """Settle something by the pair rule of solver.Knowledge.compare, if it applies."""
        need, room, around = self.need, self.room, self.around
        self.unfinished = [clue for clue in self.unfinished if room[clue]]
        self.steps += len(self.unfinished) // 8
        progress = False
        for clue in self.unfinished[::-1]:
            if not room[clue] or self.compared.get(clue) == (need[clue], room[clue]):
                continue
            self.steps += 3
            shared: dict[int, int] = {}
            for cell in self.unknown_round(clue):
                for other in around[cell]:
                    if self.status[other] == OPEN and other != clue:
                        shared[other] = shared.get(other, 0) + 1
            for other, both in shared.items():
                more = need[clue] - need[other]
                if room[clue] + room[other] > 2 * both and (
                    more == room[clue] - both or -more == room[other] - both
                ):
                    self.settle(
                        sorted(
                            {*self.unknown_round(clue)} ^ {*self.unknown_round(other)}
                        )
                    )
                    progress = True
                    break
            else:
                self.compared[clue] = need[clue], room[clue]
        return progress

    def pick(self, cells: list[int], live: Callable[[int], object]) -> int | None:
        """A random cell that is still live. Those that are not are dropped as they turn up."""
        while cells:
            at = int(self.roll() * len(cells))
            if live(cells[at]):
                return cells[at]
            cells[at] = cells[-1]
            cells.pop()
        return None

    def stuck_cell(self) -> int | None:
        clue = self.pick(self.unfinished, self.room.__getitem__)
        return (
            None
            if clue is None
            else self.pick(self.unknown_round(clue), lambda _: True)
        )

    def swap(self, unknown: list[int]) -> bool:
        """Swap a cell that we are stuck on with an unknown cell of the other kind, anywhere.

        Only pushing mines away from the frontier would pile them up at the edges.
        """
        self.steps += 10
        if (stuck := self.stuck_cell()) is None:
            return False
        other = stuck  # There is a cell of each kind round the clue, so this ends.
        while self.mined[other] == self.mined[stuck]:
            self.steps += 1
            other = self.pick(unknown, lambda cell: not self.status[cell]) or 0
        for cell in stuck, other:
            self.toggle(cell, self.clues)
            for near in self.around[cell]:
                self.need[near] += 1 if self.mined[cell] else -1
        clues = [
            c for c in self.around[stuck] + self.around[other] if self.status[c] == OPEN
        ]
        done = [clue for clue in clues if self.need[clue] in (0, self.room[clue])]
        self.settle([near for clue in done for near in self.around[clue]])
        return True

    def reach_back(self) -> None:
        """Swap a stuck cell, or a mine that walls in safe cells, with any cell at all."""
        stuck = self.stuck_cell()
        if stuck is None:
            wall = [
                cell for cell in self.movable if self.status[cell] and self.room[cell]
            ]
            stuck = self.pick(wall or self.movable.copy(), self.mined.__getitem__)
        if stuck is not None:
            kind = self.mined[stuck]
            other = self.pick(
                self.movable.copy(), lambda cell: self.mined[cell] != kind
            )
            for cell in () if other is None else (stuck, other):
                self.toggle(cell, self.clues)
