"""What the parts of a proof are called, in every kind of explanation."""

from collections.abc import Sequence

from minesweeper import Position, name, plural
from solver import Constraint
from sweeper.coach.proofs import Proof
from sweeper.english import listed

MOST_NAMED = 6  # Past this many, clues are only highlighted.


class Phrases:
    """Words for the constraints of one proof, as the player sees them on the board."""

    def __init__(self, proof: Proof, position: Position) -> None:
        self.counter = proof.counter
        self.rows = position.rows

    def shown(self, constraint: Constraint) -> int:
        """The clue's number on the board. Proved flags make its need less than this."""
        row, col = constraint.clue
        return int(self.rows[row][col])

    def has_flags(self, constraints: Sequence[Constraint]) -> bool:
        """Whether a proved flag touches any of these clues."""
        return any(self.shown(c) > c.mines for c in constraints)

    def title(self, constraint: Constraint) -> str:
        """Such as "the 2 at row 1, column 3"."""
        if constraint is self.counter:
            return "the mine counter"
        return f"the {self.shown(constraint)} at {name(constraint.clue)}"

    def titles(self, constraints: Sequence[Constraint], joint: str = "and") -> str:
        """Several titles joined by "and" or "or", if there are few enough to read."""
        if len(constraints) <= MOST_NAMED:
            return listed([self.title(c) for c in constraints], joint)
        highlighted = f"the {len(constraints)} highlighted numbers"
        return f"one of {highlighted}" if joint == "or" else highlighted

    def amount(self, constraints: Sequence[Constraint]) -> str:
        """The needs of clues that share no cell, such as "1 + 2 = 3 more mines"."""
        noun = "more mine" if self.has_flags(constraints) else "mine"
        total = plural(sum(c.mines for c in constraints), noun)
        if len(constraints) == 1:
            return total
        terms = " + ".join(str(c.mines) for c in constraints)
        return f"{terms} = {total}"

    def needs(self, constraints: Sequence[Constraint]) -> str:
        """A clause that says what the counter, or clues that share no cell, need."""
        first = constraints[0]
        if first is self.counter:
            return f"the mine counter leaves {plural(first.mines, 'mine')} to find"
        titles = self.titles(constraints)
        amount = self.amount(constraints)
        if len(constraints) == 1:
            return f"{titles} needs {amount}"
        return f"{titles} need {amount}, in separate cells"


def suppose_opposite(proof: Proof) -> str:
    """The words that start an argument by contradiction."""
    return "suppose it were safe" if proof.mined else "suppose it were a mine"
