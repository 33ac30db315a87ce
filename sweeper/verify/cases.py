"""A case that is put to a program, and the answers that it can give."""

from enum import Enum
from typing import NamedTuple

from minesweeper import Cell, Layout

REVEAL = "reveal"
FLAG = "flag"
CHORD = "chord"

PLAYING = "playing"
WON = "won"
LOST = "lost"
STATES = (PLAYING, WON, LOST)

HIDDEN_FACE = "H"
FLAG_FACE = "F"
MINE_FACE = "*"  # A program may show an open mine in any way that it likes.

Size = tuple[int, int]  # (width, height)


class Move(NamedTuple):
    """One move, in the form that a program is given."""

    action: str
    row: int
    col: int

    @property
    def cell(self) -> Cell:
        """The cell that the move is made on."""
        return self.row, self.col


class Case(NamedTuple):
    """A board, and the moves to make on it."""

    width: int
    height: int
    mines: Layout
    moves: tuple[Move, ...]

    @property
    def area(self) -> int:
        """How many cells the board has."""
        return self.width * self.height

    @property
    def complexity(self) -> tuple[int, int]:
        """A key that sorts the cases that are easiest to read first."""
        return len(self.mines) + len(self.moves), self.area

    def is_playable(self) -> bool:
        """Whether it has a mine, a safe cell and a move, all on the board."""
        cells = [*self.mines, *(move.cell for move in self.moves)]
        fits = all(row < self.height and col < self.width for row, col in cells)
        has_a_mine = len(self.mines) > 0
        has_a_safe_cell = len(self.mines) < self.area
        has_a_move = len(self.moves) > 0
        return fits and has_a_mine and has_a_safe_cell and has_a_move

    def rearranged(self, rows: list[int], cols: list[int]) -> "Case":
        """A copy of the case that has only these rows and columns, in this order."""
        moved = {}
        for new_row, row in enumerate(rows):
            for new_col, col in enumerate(cols):
                moved[row, col] = (new_row, new_col)
        mines = frozenset(moved[mine] for mine in self.mines if mine in moved)
        kept = [move for move in self.moves if move.cell in moved]
        moves = tuple(Move(move.action, *moved[move.cell]) for move in kept)
        return Case(len(cols), len(rows), mines, moves)


class Shown(NamedTuple):
    """What a game shows after the moves. A program's strings may hold anything."""

    rows: tuple[str, ...]
    state: str


class TroubleKind(Enum):
    """The ways in which a program can fail to give an answer."""

    CRASH = "crash"  # It raised an exception, or it ended.
    HANG = "hang"
    WRONG_FORM = "wrong form"


class Trouble(NamedTuple):
    """What happened in place of an answer."""

    kind: TroubleKind
    error: str  # a sentence
    details: tuple[str, ...] = ()  # a traceback, or what came in the wrong form
    too_deep: bool = False  # whether it passed Python's recursion limit


Answer = Shown | Trouble


def is_hang(answer: Answer) -> bool:
    """Whether the program had to be stopped for taking too long."""
    return isinstance(answer, Trouble) and answer.kind is TroubleKind.HANG
