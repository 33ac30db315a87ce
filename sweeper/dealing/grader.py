"""Grade a board by the least logic that wins it from its first move.

easy      counting wins it
medium    counting does not, but counting and pairs do, if need be with a mine counter
          that has come down to 0
hard      it takes more: a chain of three or more clues, or reasoning with the counter
guess     logic does not win it, or not within the budget

A rule that settles a cell still settles it when more is known. So the order of the
moves makes no difference to the grade.
"""

import solver
from minesweeper import Cell, Faces, Layout, Level, Position
from solver import Knowledge, Move, TooHard

EASY = "easy"
MEDIUM = "medium"
HARD = "hard"
GUESS = "guess"


# The solver has a budget for one position. This one, in the same steps, is for all
# the positions of a game, and lasts about a second.
BUDGET = 200_000
UNKNOWN_CELLS_PER_STEP = 10  # when the counter is used, which involves them all


class Grader:
    """A game that the solver plays, with more of its rules at each stage."""

    def __init__(self, level: Level, layout: Layout, start: Cell) -> None:
        """Start a game on this layout, and make the first move at `start`."""
        self.layout = layout
        self.steps = 0
        hidden_rows = ("H" * level.width,) * level.height
        self.known = Knowledge(Position(hidden_rows, len(layout)))
        self.make([Move("reveal", start, "the first move")])

    def grade(self) -> str:
        """Play as far as logic goes, and say how much of it was needed."""
        while moves := self.known.count():
            self.make(moves)
        if self.has_won():
            return EASY
        self.use_counting_and_pairs()
        grade = MEDIUM
        while not (self.has_won() or self.counter_is_at_zero()):
            moves = self.chain_moves() or self.counter_moves()
            if not moves:  # Nothing is certain, or the budget is spent.
                return GUESS
            grade = HARD
            self.make(moves)
            self.use_counting_and_pairs()
        return grade

    @property
    def gave_up(self) -> bool:
        """Whether the budget ran out, so that some logic may have been missed."""
        return self.steps > BUDGET

    def has_won(self) -> bool:
        """Whether every safe cell is open."""
        return self.known.unknown.issubset(self.layout)

    def counter_is_at_zero(self) -> bool:
        """Whether every mine is found, so that all the other cells may be opened."""
        return len(self.known.mines) == len(self.layout)

    def make(self, moves: list[Move]) -> None:
        """Show the solver the clues that these moves reveal."""
        revealed: Faces = {}
        for move in moves:
            if move.action == "reveal":
                near = self.known.neighbours[move.cell]
                revealed[move.cell] = len(self.layout.intersection(near))
        self.known.see(revealed)

    def use_counting_and_pairs(self) -> None:
        """Play on for as long as counting or a pair settles a cell."""
        while moves := self.known.count() or self.known.compare():
            self.make(moves)

    def chain_moves(self) -> list[Move]:
        """The moves that each group of linked clues proves.

        `Knowledge.brute_force` stops at the first group that settles a cell. A large
        board has hundreds, and finding them all again for each would be too slow.
        """
        known = self.known
        swept_before = set(known.swept.values())
        moves: list[Move] = []
        try:
            self.spend(len(known.around))
            for patterns in known.sweep():
                if patterns not in swept_before:
                    self.spend(patterns.steps)
                    moves += known.settle_certain(patterns.counts, "a chain")
        except TooHard:
            self.steps = BUDGET + 1  # Small groups come first, and their moves stand.
        return moves

    def counter_moves(self) -> list[Move]:
        """The moves that the mine counter proves, together with all the clues."""
        known = self.known
        parts = known.swept.values()
        # The work of `solver.count_layouts`: it goes through each group again, and
        # multiplies their tallies.
        entries = sum(len(patterns.tally) for patterns in parts)
        steps_per_product = 1 + len(known.unknown) // solver.CELLS_PER_STEP
        try:
            self.spend(sum(patterns.steps for patterns in parts))
            # The product of all the tallies has about `entries - len(parts)` entries.
            self.spend(entries * (entries - len(parts)) * steps_per_product)
            self.spend(len(known.unknown) // UNKNOWN_CELLS_PER_STEP)
            return known.use_mine_total()
        except TooHard:
            self.steps = BUDGET + 1  # This makes `gave_up` true.
            return []

    def spend(self, steps: int) -> None:
        """Count some work. Raises TooHard if the budget does not cover it."""
        self.steps += steps
        if self.gave_up:
            raise TooHard("This board takes too long to grade.")
