"""An example: a small board, on which the player makes each move that a task asks for.

A board is drawn with o for an open cell, . for a hidden one, * for a hidden mine and F
for a flagged one. A task is drawn on the same grid:

    1 2 3   numbers that its sentence names, as {1}, {2} and {3}
    A B C   groups of cells, as {A}, {B} and {C}
    c       the number to click
    o f     the cell to open, or to flag
    e       the cell to open, where the player is not told which it is
"""

from typing import NamedTuple

from minesweeper import FLAG, Cell, Game
from sweeper.coach.marks import Frame, Mark, chosen, group, number
from sweeper.formats.board import cells_with
from sweeper.rules.moves import Action

VERBS = {"c": "Pick", "o": "Open", "f": "Flag", "e": ""}


def cells_in(drawing: str, letters: str) -> frozenset[Cell]:
    """Return the cells of a drawing that have any of these letters."""
    return cells_with(drawing.split(), letters)


class Task(NamedTuple):
    """A task is one move of an example, with the sentence that explains it."""

    drawing: str  # its rows, with spaces between them
    text: str

    @property
    def letter(self) -> str:
        """Return the letter of the drawing that says which move is to be made."""
        return next(letter for letter in VERBS if letter in self.drawing)

    @property
    def cell(self) -> Cell:
        return min(cells_in(self.drawing, self.letter))

    @property
    def action(self) -> Action:
        return Action.MARK if self.letter == "f" else Action.REVEAL

    def frame(self, boards: Game) -> Frame:
        """Return the task's sentence, with marks on the cells that it names."""
        marks: dict[str, Mark] = {}
        for place, letter in enumerate("123"):
            for cell in cells_in(self.drawing, letter):
                marks[letter] = number(cell, boards.player_board[cell], place)
        for place, letter in enumerate("ABC"):
            if cells := cells_in(self.drawing, letter):
                marks[letter] = group(cells, place)
        # A task with no verb leaves the player to find the cell, and keeps no marks.
        kept = [*marks.values(), chosen(self.cell)] if VERBS[self.letter] else []
        # The pieces take turns: text, the letter between braces, text, and so on.
        pieces = self.text.replace("}", "{").split("{")
        words: list[str | Mark] = []
        for at, piece in enumerate(pieces):
            is_letter = at % 2 == 1
            words.append(marks[piece] if is_letter else piece)
        return Frame(tuple(words), tuple(kept))


class Example(NamedTuple):
    """An example is a drawn board, and the moves that the player is to make on it."""

    drawing: str
    tasks: tuple[Task, ...]

    def boards(self) -> Game:
        """Return a new game that stands as the drawing shows."""
        rows = self.drawing.split()
        game = Game.from_mines(len(rows[0]), len(rows), cells_in(self.drawing, "*F"))
        for cell in cells_in(self.drawing, "o"):
            game.player_board[cell] = game.clue(cell)
        game.player_board.update(dict.fromkeys(cells_in(self.drawing, "F"), FLAG))
        return game


def example(drawing: str, *tasks: tuple[str, str]) -> Example:
    """Make an example of a board's drawing, and each task's drawing and sentence."""
    return Example(drawing, tuple(Task(*task) for task in tasks))
