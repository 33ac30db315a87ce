"""The phrases that every frame of a proof is made of."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper import Cell, Position, neighbour_table, plural
from solver import Constraint
from sweeper.coach.marks import Mark, Meaning, Words, number, say


class Wording(NamedTuple):
    """Makes the phrases of a proof, for one position and one word for a mine."""

    position: Position
    noun: str  # "mine" or "ghost"

    def shown(self, part: Constraint) -> int:
        """A number as the board shows it. Known mines make its need less than this."""
        row, col = part.clue_cell
        return int(self.position.rows[row][col])

    def is_plain(self, part: Constraint) -> bool:
        """Whether a number needs just what it shows."""
        return part.mines == self.shown(part)

    def cells_round(self, part: Constraint) -> set[Cell]:
        """The cells round a number that are not open. The counter has none."""
        rows = self.position.rows
        table = neighbour_table(self.position.width, self.position.height)
        around = table.get(part.clue_cell, ())
        return {(row, col) for row, col in around if not rows[row][col].isdigit()}

    def name(self, part: Constraint, place: int = 0) -> Words:
        """The mark by which a sentence names a number."""
        return (number(part.clue_cell, self.shown(part), place),)

    def names(self, parts: Sequence[Constraint]) -> list[Words]:
        """The marks for several numbers of one sentence, each in its own brackets."""
        return [self.name(part, place) for place, part in enumerate(parts)]

    def mines(self, count: int) -> str:
        """A count of mines in words, such as "2 mines" or "1 ghost"."""
        return plural(count, self.noun)

    def needs(self, part: Constraint, only: bool = False) -> str:
        """What a number needs, such as "needs 1 mine" or "needs only 2 more mines"."""
        just = "only " if only else ""
        more = "" if self.is_plain(part) else "more "
        return f"needs {just}{plural(part.mines, more + self.noun)}"

    def claim(self, mark: Mark, which: str = "") -> Words:
        """A clause that says whether the cells of a mark are mines or are safe.

        An example is "each + is safe" or, with `which`, "that cell, !, is a mine".
        """
        is_one = len(mark.cells) == 1
        is_mine = mark.meaning is Meaning.MINE
        what = f"a {self.noun}" if is_mine else "safe"
        if not which:
            return say("{} is {}" if is_one else "each {} is {}", mark, what)
        if is_one:
            return say("{} cell, {}, is {}", which, mark, what)
        what_they_are = f"{self.noun}s" if is_mine else "safe"
        return say("{} cells, {}, are {}", which, mark, what_they_are)
