"""What a mode can say. A reply is a list of these parts, and of plain sentences.

They tell what happened, and nothing of how it is shown. `screen/telling.py` and
`typed/telling.py` each have a case for every part.
"""

from typing import TYPE_CHECKING, NamedTuple

from minesweeper import Cell, Faces, Game, Layout, TracedGame
from sweeper.coach.marks import Frame, Mark, Words
from sweeper.rules.moves import Action

if TYPE_CHECKING:
    from sweeper.guessing.analysis import Analysis


class Moved(NamedTuple):
    """A move has been made, and has given these cells new faces."""

    changed: Faces


class Idle(NamedTuple):
    """A move has done nothing, for this reason."""

    reason: str


class Flooded(NamedTuple):
    """A move has flooded, and the player wants to see the calls."""

    game: TracedGame


class MinesShown(NamedTuple):
    """The player is shown where all the mines are."""

    layout: Layout


class Hinted(NamedTuple):
    """The first stage of a hint has pointed out a cell. The scene has its marks."""

    mark: Mark
    numbers: list[Cell]  # to look at
    how: str
    is_flagged: bool


class Made(NamedTuple):
    """The second stage of a hint has made its move."""

    done: str  # with the names of its cells
    has_proof: bool


class Slide(NamedTuple):
    """A slide is a remark that points at cells, followed by any proof."""

    lead: Words = ()
    frames: tuple[Frame, ...] = ()
    boards: Game | None = None  # in place of the scene's
    odds: "Analysis | None" = None


class Wait(NamedTuple):
    """The earlier parts of the reply should be read before the scene replaces them."""

    next_up: str


class NewBoard(NamedTuple):
    """The scene has another board, which the player has yet to take in."""

    heading: str = ""


class Instruction(NamedTuple):
    """An instruction names the move that the player is to make."""

    verb: str
    action: Action
    cell: Cell


class Ended(NamedTuple):
    """The game has ended, in a win or a loss."""

    won: bool
    rest: Words  # what follows "You win" or "You lose"
    player: str = ""  # who was watched, such as "the solver"

    def outcome(self) -> str:
        """Say who won or lost, as the start of a sentence."""
        if self.player:
            return f"{self.player.capitalize()} {'won' if self.won else 'lost'}"
        return "You win" if self.won else "You lose"


class Detail(NamedTuple):
    """A detail gives figures that matter less than the rest of the reply."""

    text: str


class LineToKeep(NamedTuple):
    """This is a line that the player may want to copy."""

    text: str
    is_to_share: bool = False  # If so, it must be seen, and outlasts its game.


class Offer(NamedTuple):
    """An offer names a command that the player may not know of."""

    word: str
    purpose: str  # such as "go over the game"
    name: str = ""  # what would be typed after the word


Part = (
    str
    | Frame  # Its marks are drawn on the scene's board.
    | Moved
    | Idle
    | Flooded
    | MinesShown
    | Hinted
    | Made
    | Slide
    | Wait
    | NewBoard
    | Instruction
    | Ended
    | Detail
    | LineToKeep
    | Offer
)
Reply = list[Part]
