"""Deal a board of a given grade. Read grader.py and puzzles.py first.

An easy or medium board is one of `puzzles.Dealer`'s, dealt again until it has the
grade. That would be too slow for a hard one: few boards need a chain, and almost none
needs three. So the hard steps are planted, one after another. The dealer shuffles the
mines until play gets stuck where only a chain leads on. From then on it shuffles only
the loose cells, which cannot change the play so far, until another hard step comes.
Last, it repairs the rest of the board, and checks that the steps have survived.

chain          a group of linked clues that settles a cell when pairs do not
hard step      a way to a safe cell when counting and pairs are stuck: all the chains
               of that position or, if it has none, the mine counter
loose          the unknown cells that touch no clue

A seed must always deal the same board, so every number and order here is fixed. The
solver is asked only which cells some constraints settle. That has one right answer,
whatever the solver's order of work and however it counts its steps.
"""

import math
import random
import sys
from typing import NamedTuple

from minesweeper import Cell, InputError, Layout, Level
from solver import Constraint, Patterns
from sweeper.dealing import BRUTE_FORCE, COUNTING, GRADES
from sweeper.dealing.grader import EASY, HARD
from sweeper.dealing.puzzles import (
    CLUES_SCANNED_PER_STEP,
    OPEN,
    Dealer,
    describe,
    index_of,
)

# Each budget lasts two seconds at most. A hard board's steps are the cheaper ones.
BUDGET = 1_100_000
HARD_BUDGET = 1_600_000

# What the work costs, in the steps of puzzles.py.
STEPS_PER_SHUFFLED_MINE = 2
STEPS_PER_LINKED_CLUE = 12
STEPS_PER_SWEPT_CLUE = 100


def deal(level: Level, start: Cell, grade: str, seed: int) -> Layout:
    """A layout that has this grade, if the first move is at `start`."""
    if grade not in GRADES:
        raise InputError(f"There is no grade {grade!r}. Use easy, medium or hard.")
    # With the seed alone, its easy board would give away most of its medium one.
    dice = random.Random(f"{grade} {seed}")
    dealer: GradedDealer
    if grade == HARD:
        dealer = HardDealer(level, start, dice)
    else:
        logic = COUNTING if grade == EASY else BRUTE_FORCE
        dealer = GradedDealer(level, start, logic, dice)
    layout = dealer.search()
    if layout is None:
        raise InputError(f"No {grade} {describe(level)} was found. {dealer.advice()}")
    return layout


# ---- Easy and medium -----------------------------------------------------------------


class GradedDealer(Dealer):
    """A dealer that deals again if a board can be won with less than its logic."""

    budget = BUDGET
    steps_per_pass = 10  # It matters on a tiny board.
    found_too_easy = False  # until a layout needs no guess, but is below the grade

    def search(self) -> Layout | None:
        """A layout of the grade, or None if the budget runs out."""
        while self.steps <= self.budget and self.repair():
            if self.logic == COUNTING or self.counting_got_stuck:
                return self.as_cells(self.mines)
            self.found_too_easy = True
            self.shuffle(self.unprotected)
        return None

    def advice(self) -> str:
        """Why the search failed, and what to ask for instead."""
        mostly_safe = 2 * self.safe_total > self.area
        if self.found_too_easy and mostly_safe:
            cause = "Those that need no guess were too easy."
            return f"{cause} Use more mines, another size or an easier grade."
        return "The mines are too crowded. Use fewer mines or a larger board."

    def shuffle(self, cells: list[int]) -> None:
        """Scatter afresh the mines that lie on these cells."""
        mines = self.mines.intersection(cells)
        self.steps += STEPS_PER_SHUFFLED_MINE * len(mines)
        self.mines -= mines
        self.scatter_mines(len(mines), cells)


# ---- Hard ----------------------------------------------------------------------------

MINES_PER_HARD_STEP = 33  # This gives Beginner one, Intermediate two and Expert three.
MOST_HARD_STEPS = 3  # More would take too long on the boards that have room for them.

PLANTING_BUDGET = 1_300_000  # After this, any hard board will do.
MOST_SHUFFLES = 200  # for one step, before the steps so far are taken for a dead end
MOST_FALSE_STARTS = 15  # in a row, which show a dead end sooner
MOST_CELLS_SHUFFLED = 200_000  # for one step, so that a huge board gets few shuffles
ENDINGS = 10  # to try on one planting; about half of them spoil a step

# Play that is stuck again before it has opened this many cells is a false start.
CELLS_BETWEEN_STEPS = 4
SHARE_KEPT_PER_STEP = 0.1  # of the safe cells, to leave room for each later step

SHORTEST_CHAIN = 3  # clues
LONGEST_CHAIN = 30  # A longer group is passed over, for it may take the solver long.
ENDGAME_CELLS = 16  # The counter is tried when no more than these are unknown.
COUNTER = (-1, -1)  # in place of a clue, in the constraint that the mine counter gives


class Hardness(NamedTuple):
    """How hard a layout was to solve. Of two of these, the greater is the harder.

    They compare field by field, so a chain outweighs any number of steps.
    """

    has_chain: bool
    hard_steps: int


NOT_HARD = Hardness(has_chain=False, hard_steps=0)


class Planting(NamedTuple):
    """The first part of a game, up to its latest hard step."""

    hard_steps: int
    settled: list[int]
    loose: list[int]
    safe_left: int


def hard_steps_wanted(level: Level) -> int:
    """How many hard steps the dealer aims for."""
    by_mines = math.ceil(level.mines / MINES_PER_HARD_STEP)
    return min(max(by_mines, 1), MOST_HARD_STEPS)


class HardDealer(GradedDealer):
    """A dealer that plants hard steps, and whose passes can take them."""

    budget = HARD_BUDGET

    def __init__(self, level: Level, start: Cell, dice: random.Random) -> None:
        """Scatter the mines, and choose what to aim for."""
        super().__init__(level, start, BRUTE_FORCE, dice)
        self.aim = Hardness(has_chain=True, hard_steps=hard_steps_wanted(level))
        self.best: Layout | None = None
        self.best_hardness = NOT_HARD
        # Most groups come up again in the next pass, so the answers are kept.
        self.answers: dict[frozenset[Constraint], list[int]] = {}

    def search(self) -> Layout | None:
        """A layout that meets the aim or, failing that, the hardest that was found."""
        while not self.is_done():
            planting = self.plant()
            is_complete = planting.hard_steps == self.aim.hard_steps
            self.try_endings(planting, ENDINGS if is_complete else 1)
        return self.best

    def is_done(self) -> bool:
        """Whether the best layout so far will do, or the budget is spent."""
        if self.best is None:
            return self.steps > self.budget
        return self.best_hardness >= self.aim or self.steps > PLANTING_BUDGET

    def try_endings(self, planting: Planting, count: int) -> None:
        """Fill the loose cells in this many ways, repair each, and keep the best."""
        # A repair may move any mine, so each ending starts from a copy.
        planted = self.mines
        for _ in range(count):
            self.mines = planted.copy()
            self.shuffle(planting.loose)
            if not self.repair():
                return
            if self.hardness == NOT_HARD:
                self.found_too_easy = True
            if self.hardness > self.best_hardness:
                self.best = self.as_cells(self.mines)
                self.best_hardness = self.hardness
            if self.is_done():
                return

    # Planting

    def plant(self) -> Planting:
        """Start afresh, and plant steps until there are enough or one will not come."""
        planting = Planting(0, [self.start], self.unprotected, self.safe_total)
        for _ in range(self.aim.hard_steps):
            longer = self.plant_step(planting)
            if longer is None:
                break
            planting = longer
        return planting

    def plant_step(self, planting: Planting) -> Planting | None:
        """Shuffle the loose cells until play goes on to another hard step."""
        false_starts = 0  # in a row
        for _ in range(min(MOST_SHUFFLES, MOST_CELLS_SHUFFLED // self.area)):
            if self.steps > PLANTING_BUDGET or false_starts == MOST_FALSE_STARTS:
                break
            self.shuffle(planting.loose)
            self.begin_pass()
            self.settle(planting.settled.copy())
            self.use_pairs()
            # The difference is how many cells have been opened since the last step.
            if planting.safe_left - self.safe_left < CELLS_BETWEEN_STEPS:
                false_starts += 1
                continue
            false_starts = 0
            if longer := self.add_step(planting):
                return longer
        return None

    def add_step(self, planting: Planting) -> Planting | None:
        """The planting with one more step, if this stuck position has a good one."""
        later_steps = self.aim.hard_steps - planting.hard_steps - 1
        # Enough safe cells must be left for the steps that are still to come.
        if self.safe_left <= later_steps * SHARE_KEPT_PER_STEP * self.safe_total:
            return None
        proved = self.settled_by_chains()
        if not proved and planting.hard_steps:  # The first step is always a chain.
            proved = self.settled_by_counter()
        safe = [cell for cell in proved if cell not in self.mines]
        if not safe:
            return None
        # Unless a new clue touches a loose cell, no shuffle can change what follows.
        beside = [near for cell in safe for near in self.neighbours[cell]]
        if later_steps and not any(map(self.is_loose, beside)):
            return None
        settled = [cell for cell in range(self.area) if not self.is_unknown(cell)]
        loose = [cell for cell in planting.loose if self.is_loose(cell)]
        hard_steps = planting.hard_steps + 1
        return Planting(hard_steps, settled + proved, loose, self.safe_left)

    def is_loose(self, cell: int) -> bool:
        """Whether a cell is unknown and touches no clue."""
        touches_clue = any(self.status[near] == OPEN for near in self.neighbours[cell])
        return self.is_unknown(cell) and not touches_clue

    # A pass

    def begin_pass(self) -> None:
        """Forget all that the last pass settled, and the hard steps that it took."""
        super().begin_pass()
        self.hardness = NOT_HARD
        # The need and room that a clue had when its group was last looked at.
        self.linked_at: dict[int, tuple[int, int]] = {}

    def use_pairs(self) -> None:
        """Go on for as long as a pair settles a cell."""
        while self.settle_by_pairs():
            pass

    def settle_beyond_counting(self) -> bool:
        """Try pairs and then a hard step. Say whether a cell was settled."""
        if self.settle_by_pairs():
            return True
        by_chains = self.settled_by_chains()
        proved = by_chains or self.settled_by_counter()
        if not proved:
            return False
        safe_before = self.safe_left
        self.settle(proved)
        self.use_pairs()
        if self.safe_left < safe_before:  # Mines that lead nowhere are not a step.
            has_chain = self.hardness.has_chain or bool(by_chains)
            self.hardness = Hardness(has_chain, self.hardness.hard_steps + 1)
        return True

    # Chains and the counter. These take it that pairs have just been tried in vain.

    def settled_by_chains(self) -> list[int]:
        """The cells that groups settle. A group that has not changed is passed over."""
        self.steps += len(self.unfinished) // CLUES_SCANNED_PER_STEP
        proved = []
        for clue in self.unfinished:
            if self.linked_at.get(clue) == (self.need[clue], self.room[clue]):
                continue
            group = self.linked_clues(clue)
            for member in group:
                self.linked_at[member] = (self.need[member], self.room[member])
            if SHORTEST_CHAIN <= len(group) <= LONGEST_CHAIN:
                proved += self.settled_by(group)
        return proved

    def linked_clues(self, first: int) -> list[int]:
        """A clue's group: all that share unknown cells with it, even through others."""
        group = [first]
        seen = {first}
        for clue in group:  # The list grows as we go.
            found = self.overlapping(clue).keys() - seen
            group += found
            seen |= found
        self.steps += STEPS_PER_LINKED_CLUE * len(group)
        return group

    def settled_by_counter(self) -> list[int]:
        """The cells that the mine counter settles in an endgame, unless it is at 0."""
        if self.safe_left >= ENDGAME_CELLS:
            return []
        self.unknown = [cell for cell in self.unknown if self.is_unknown(cell)]
        mines_left = len(self.unknown) - self.safe_left
        if mines_left == 0 or len(self.unknown) > ENDGAME_CELLS:
            return []
        self.steps += STEPS_PER_LINKED_CLUE * (len(self.unfinished) + 1)
        counter = Constraint(COUNTER, self.as_cells(self.unknown), mines_left)
        return self.settled_by(self.unfinished, counter)

    def settled_by(self, clues: list[int], *more: Constraint) -> list[int]:
        """The cells that are the same in every pattern of these clues, in order."""
        group = (*map(self.constraint, clues), *more)
        key = frozenset(group)
        if key not in self.answers:
            self.show_life()
            self.steps += STEPS_PER_SWEPT_CLUE * len(group)
            # The size of the group limits the work, so the solver's budget need not.
            counts = Patterns(group, budget=sys.maxsize).counts
            proved = []
            for box, with_mine in counts.with_mine.items():
                # A box is settled if it has a mine in no pattern, or in every one.
                if with_mine in (0, counts.total):
                    proved += [index_of(cell, self.width) for cell in box]
            self.answers[key] = sorted(proved)
        return self.answers[key].copy()

    def constraint(self, clue: int) -> Constraint:
        """What a clue still says, in the solver's terms."""
        cells = self.as_cells(self.unknown_neighbours(clue))
        return Constraint(divmod(clue, self.width), cells, self.need[clue])
