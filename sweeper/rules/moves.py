"""A game is its deal and its timed moves. Making them again restores it."""

import copy
from collections.abc import Iterable, Sequence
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
    """One move of a game, and when it was made."""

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
        """Whether the game has been won or lost."""

    @property
    def boards(self) -> Game:
        """The real board and the player board that are in play."""

    @property
    def state(self) -> State:
        """Whether the game is ready, being played, won or lost."""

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
    """Copy a game, with some of its faces replaced. The copy is only to be read."""
    earlier = copy.copy(boards)
    earlier.player_board = boards.player_board | faces
    return earlier


def boards_of(position: Position) -> Game:
    """Build a game that shows a position. The game's real board means nothing."""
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
    return span(rows, margin, level.height), span(cols, margin, level.width)


def span(places: Sequence[int], margin: int, length: int) -> range:
    """The range that takes in some places and a margin, on a side of this length."""
    start = max(min(places) - margin, 0)
    stop = min(max(places) + margin + 1, length)
    return range(start, stop)


def last_cell(game: RecordedGame) -> Cell:
    """The cell of the latest move that has one, or else the top left cell."""
    for move in reversed(game.moves):
        if move.cell is not None:
            return move.cell
    return (0, 0)


def stop_clock_at(game: RecordedGame, seconds: float) -> None:
    """Stop a game's clock, and set it."""
    game.watch.set_running(False)
    game.watch.earlier_seconds = float(seconds)
