"""What a mode wants shown, and what the player has done to the screen."""

from dataclasses import dataclass, field
from typing import NamedTuple

from minesweeper import Cell, Faces, Game
from sweeper.view.text import Span, Text
from sweeper.view.theme import Look

PAUSED = "Paused. Press p, or click the board, to go on."


class Gauges(NamedTuple):
    """The line over the board."""

    left: Span
    middle: Span
    right: Span


@dataclass
class Scene:
    game: Game
    title: str
    gauges: Gauges
    message: Text = ""
    looks: dict[Cell, Look] = field(default_factory=dict)  # in place of cells' faces
    earlier_faces: Faces = field(default_factory=dict)  # to show a move undone
    odds: dict[Cell, float] = field(default_factory=dict)
    cheating: bool = False
    board_hidden: bool = False
    dim_finished: bool = False
    cursor_hidden: bool = False  # It would be taken for part of a proof.
    aiming: bool = False  # Outline the 3 x 3 area round the cursor.
    spooky: bool = False
    left_panel: list[Span] = field(default_factory=list)  # a span a line
    right_panel: list[Span] = field(default_factory=list)
    odds_everywhere: bool = False  # away from the numbers too
    footer_lines: int = 0  # for a message that is longer than usual
    wait: float | None = None  # seconds until the scene changes by itself

    def point_at(self, cell: Cell) -> None:
        """Pick out the cell of a move that has just been made."""
        if cell in self.game.player_board:
            face = self.game.player_board[cell] or " "
            self.looks[cell] = Look(f"{face}<", "proof", f">{face}<")


@dataclass
class Listing:
    """What a mode with no board wants shown: lines to choose from."""

    title: str
    lines: list[Span]
    message: Text = ""
    wait: float | None = None


@dataclass
class View:
    cursor: Cell = (0, 0)
    corner: Cell = (0, 0)  # the top left cell in sight
    margin: int = 0  # cells to keep in sight round the cursor
    pressed: set[Cell] = field(default_factory=set)  # under a button that is down
