"""The phrases that every frame of a proof is made of."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper import Position, neighbour_table, plural
from solver import Constraint
from sweeper.coach.logic import COUNTER
from sweeper.coach.marks import Mark, Meaning, Words, number, say


class Wording(NamedTuple):
    position: Position
    noun: str  # "mine" or "ghost"
    has_unflagged: bool  # proved mines, of which the counter knows nothing

    def shown(self, part: Constraint) -> int:
        """A number as the board shows it. Known mines make its need less than this."""
        row, col = part.clue_cell
        return int(self.position.rows[row][col])

    def is_plain(self, part: Constraint) -> bool:
        """Whether a number needs just what it shows."""
        return part.mines == self.shown(part)

    def hidden_round(self, part: Constraint) -> int:
        rows = self.position.rows
        around = neighbour_table(len(rows[0]), len(rows))[part.clue_cell]
        return sum(not rows[row][col].isdigit() for row, col in around)

    def name(self, part: Constraint, place: int = 0) -> Words:
        if part.clue_cell != COUNTER:
            return (number(part.clue_cell, self.shown(part), place),)
        less = f", less each {Meaning.MINE.value}," if self.has_unflagged else ""
        return (f"{self.noun} counter{less}",)

    def names(self, parts: Sequence[Constraint]) -> list[Words]:
        return [self.name(part, place) for place, part in enumerate(parts)]

    def mines(self, count: int) -> str:
        return plural(count, self.noun)

    def needs(self, part: Constraint, only: bool = False) -> str:
        """Such as "needs 1 mine", "needs only 2 more mines" or "leaves 3 mines"."""
        just = "only " if only else ""
        if part.clue_cell == COUNTER:
            return f"leaves {just}{self.mines(part.mines)}"
        more = "" if self.is_plain(part) else "more "
        return f"needs {just}{plural(part.mines, more + self.noun)}"

    def claim(self, mark: Mark, which: str = "") -> Words:
        """Such as "each + is safe" or, with `which`, "that cell, !, is a mine"."""
        is_one = len(mark.cells) == 1
        is_mine = mark.meaning in (Meaning.IF_MINE, Meaning.MINE)
        what = f"a {self.noun}" if is_mine else "safe"
        if not which:
            is_supposed = mark.meaning in (Meaning.IF_MINE, Meaning.IF_SAFE)
            verb = "would be" if is_supposed else "is"
            return say(f"{'' if is_one else 'each '}{{}} {verb} {what}", mark)
        if is_one:
            return say(f"{which} cell, {{}}, is {what}", mark)
        return say(
            f"{which} cells, {{}}, are {self.noun + 's' if is_mine else what}", mark
        )
