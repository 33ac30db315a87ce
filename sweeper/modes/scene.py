"""How things stand in a mode: a board with its marks, or a list to choose from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from minesweeper import MINE, Cell, Game
from sweeper.coach.marks import Mark
from sweeper.ghost import GhostGame
from sweeper.modes.replies import Reply
from sweeper.rules.moves import RecordedGame, last_cell, with_faces

if TYPE_CHECKING:
    from sweeper.guessing.analysis import Analysis


class Hunt(NamedTuple):
    """A hunt holds the figures that GhostSweeper shows beside its board."""

    level: int
    ghosts_left: int
    jokers: int
    score: int
    seconds_left: float
    points: dict[str, int]  # on this level, by what they were for


@dataclass(eq=False, repr=False)
class Scene:
    """A scene is a board, and all that a front end is to show with it."""

    boards: Game
    title: str
    says: Reply = field(default_factory=list)  # for as long as things stand so
    suggested: tuple[str, ...] = ()  # the words of the commands that matter most now
    marks: list[Mark] = field(default_factory=list)
    odds: "Analysis | None" = None
    seconds: float | None = None  # on the game's clock, if it has one to show
    progress: str = ""  # such as 3/5
    caption: str = ""  # in place of what it says, where there is no time to read that
    tally: str = ""
    hunt: Hunt | None = None
    stack: tuple[Mark, ...] | None = None  # in a trace, a mark for each call, by depth
    focus: Cell | None = None  # a cell that must be in sight
    last_cell: Cell = (0, 0)  # where the player is at work
    takes_cells: bool = True  # The player is to choose a cell.
    wait: float | None = None  # seconds until it changes, if the mode is left to tick
    is_hidden: bool = False
    is_cheating: bool = False
    is_aiming: bool = False  # A joker has been picked up.

    @property
    def noun(self) -> str:
        """Return the word for what is hidden on this board."""
        return "ghost" if self.hunt else "mine"


def scene_of(game: RecordedGame, title: str) -> Scene:
    """Return the scene of a game as it stands, with no hints, marks or odds."""
    scene = Scene(
        game.boards,
        title,
        seconds=game.watch.read(),
        last_cell=last_cell(game),
        takes_cells=not game.over,
    )
    if game.watch.running:
        scene.wait = 1 - game.watch.read() % 1  # until the clock's next whole second
    if isinstance(game, GhostGame):
        scene.hunt = Hunt(
            game.level,
            game.ghosts_left,
            game.jokers,
            game.score,
            game.seconds_left,
            dict(game.points),
        )
        if game.seconds_left == 0:
            scene.boards = with_faces(game.boards, dict.fromkeys(game.hiding, MINE))
    return scene


class ListLine(NamedTuple):
    """This is one line of a list, with what choosing it does, if anything."""

    text: str
    choose: Callable[[], Any] | None = None  # It answers as a command does.
    word: str = ""  # of a command that chooses it at once
    is_heading: bool = False


class Listing(NamedTuple):
    """A listing is what a list shows: its lines, and in `at` the selected one."""

    title: str
    lines: list[ListLine]
    at: int
    says: Reply
    suggested: tuple[str, ...]
