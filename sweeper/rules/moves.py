"""A game is its deal and its timed moves. Making them again restores it."""

import copy
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple, Protocol

from minesweeper import Cell, Faces, Game, Layout, Level, Position, State, Stopwatch


class Action(str, Enum):
    """What a move can do. The values are kept in the store, so they never change."""

    REVEAL = "reveal"
    CHORD = "chord"
    MARK = "mark"
    JOKER = "joker"
    UNDO = "undo"
    ANSWER = "answer"


class TimedMove(NamedTuple):
    action: Action
    cell: Cell | None  # None for undo and answer
    seconds: float  # on the game's own clock


class RecordedGame(Protocol):
    """A game that can be saved and restored."""

    noun: str  # what hides on its boards
    moves: list[TimedMove]
    watch: Stopwatch
    seed_was_given: bool  # and not drawn at random

    @property
    def over(self) -> bool:
        """Whether it has been won or lost."""

    @property
    def boards(self) -> Game:
        """The real board and the player board that are in play."""

    @property
    def state(self) -> State:
        """How far it has come."""

    def position(self) -> Position:
        """What the player can see."""

    def cells_at_risk(self, action: Action, cell: Cell | None) -> list[Cell]:
        """The cells that a move would open, where a mine would lose the game."""

    def layouts(self) -> list[Layout]:
        """The mines of each board that has been dealt."""

    def apply(self, action: Action, cell: Cell | None = None) -> Faces:
        """Make a move, note it in `moves`, and return the faces that it changed."""


def make_again(game: RecordedGame, moves: Iterable[TimedMove]) -> Faces:
    """Make each move at the time when it was first made. The clock is left stopped.

    Returns what the last move changed.
    """
    changed: Faces = {}
    for move in moves:
        made = len(game.moves)
        stop_clock_at(game, move.seconds)
        changed = game.apply(move.action, move.cell)
        stop_clock_at(game, move.seconds)
        # A move that starts the clock would be noted a little later than it was made.
        game.moves[made:] = [move]
    return changed


def with_faces(boards: Game, faces: Faces) -> Game:
    """A copy of a game to look at, such as with the faces that a move replaced."""
    earlier = copy.copy(boards)
    earlier.player_board = boards.player_board | faces
    return earlier


def boards_of(position: Position) -> Game:
    """A game that shows a position. Its real board means nothing."""
    rows = position.rows
    game = Game(Level(len(rows[0]), len(rows), position.mines), seed=0)
    for row, col in game.neighbours:
        letter = rows[row][col]
        if letter != "H":
            game.player_board[row, col] = int(letter) if letter.isdigit() else letter
    return game


def window(cells: Iterable[Cell], margin: int, level: Level) -> tuple[range, range]:
    """The rows and the columns that take in these cells, and a margin round them."""
    rows, cols = zip(*cells, strict=True)
    return (
        range(level.height)[max(min(rows) - margin, 0) : max(rows) + margin + 1],
        range(level.width)[max(min(cols) - margin, 0) : max(cols) + margin + 1],
    )


def last_cell(game: RecordedGame) -> Cell:
    """Where the latest move that has a cell was made."""
    return next((move.cell for move in reversed(game.moves) if move.cell), (0, 0))


def stop_clock_at(game: RecordedGame, seconds: float) -> None:
    """Stop a game's clock, and set it."""
    game.watch.set_running(False)
    game.watch.earlier_seconds = float(seconds)
