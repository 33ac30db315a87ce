"""GhostSweeper: three levels against one countdown. Its ghosts are a Game's mines.

A ghost is trapped once every tile round it that is no ghost is uncovered.
A joker uncovers a 3 x 3 area safely, ghosts and all.
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from minesweeper import (
    ENDINGS,
    MINE,
    REVEALABLE,
    Cell,
    Faces,
    Game,
    InputError,
    Layout,
    Level,
    Position,
    State,
    Stopwatch,
    neighbours,
    random_seed,
    shuffled,
)
from sweeper.rules.moves import Action, TimedMove

__all__ = ["GhostGame"]

LEVELS = (Level(8, 8, 10), Level(12, 12, 25), Level(16, 16, 60))
JOKERS = (2, 4, 6)
SECONDS = 180
POINTS = {"numbers": 10, "ghosts": 20, "jokers": 250, "seconds": 10}


class Round(NamedTuple):
    """One level: its two boards, and the points won on it, by kind."""

    boards: Game
    points: Counter[str]


def deal(seed: int) -> list[list[Cell]]:
    """Choose the ghosts of each level from a seed. Any tile may have one."""
    dice = random.Random(seed)
    layouts = []
    for level in LEVELS:
        order = shuffled(neighbours(level.width, level.height), dice)
        layouts.append(order[: level.mines])
    return layouts


class GhostGame:
    """One game of GhostSweeper: its three levels, countdown, jokers and score."""

    noun = "ghost"

    def __init__(
        self,
        seed: int | None = None,
        layouts: Sequence[Iterable[Cell]] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Start a game. Its ghosts come from the seed, unless `layouts` are given."""
        self.seed_was_given = seed is not None
        self.seed = random_seed() if seed is None else seed
        if layouts is None:
            layouts = deal(self.seed)
        if len(layouts) != len(LEVELS):
            raise InputError(
                f"GhostSweeper needs 3 layouts, one a level, not {len(layouts)}."
            )
        self.rounds = [
            Round(Game.from_mines(level.width, level.height, layout), Counter())
            for level, layout in zip(LEVELS, layouts, strict=True)
        ]
        self.watch = Stopwatch(clock)
        self.moves: list[TimedMove] = []
        self.outcome: State | None = None  # None while only the countdown can end it
        self.begin(level=1)

    def begin(self, level: int) -> None:
        """Start a level, counted from 1, with a new supply of jokers."""
        self.level = level
        self.jokers = JOKERS[level - 1]
        self.first_turn = True
        self.boards = self.rounds[level - 1].boards
        self.points = self.rounds[level - 1].points
        self.hiding = set(self.boards.real_board)  # the ghosts that are not yet shown
        self.trapped: set[Cell] = set()
        self.areas_before_jokers: set[Layout] = set()

    # What the player can see

    @property
    def ghosts_left(self) -> int:
        return len(self.hiding)

    @property
    def score(self) -> int:
        return sum(each.points.total() for each in self.rounds)

    @property
    def seconds_left(self) -> float:
        return max(SECONDS - self.watch.read(), 0)

    @property
    def state(self) -> State:
        """Whether the game is ready, being played, won or lost, as of now."""
        if self.outcome is not None:
            return self.outcome
        if self.seconds_left == 0:
            return State.LOST
        if self.level == 1 and self.first_turn:
            return State.READY
        return State.PLAYING

    @property
    def over(self) -> bool:
        return self.state in ENDINGS

    def position(self) -> Position:
        """What the player can see of the present level."""
        return self.boards.position()

    def area(self, cell: Cell) -> list[Cell]:
        """The tiles that a joker on this one would take in."""
        return [cell, *self.boards.neighbours[cell]]

    def is_covered(self, cell: Cell) -> bool:
        """Whether a tile shows neither a number nor a ghost."""
        return not self.boards.is_open(cell) and self.boards.player_board[cell] != MINE

    def cells_at_risk(self, action: Action, cell: Cell | None) -> list[Cell]:
        """The tiles on which a ghost would make this move lose the game."""
        if cell is None or action is not Action.REVEAL or self.over or self.first_turn:
            return []
        return [cell] if self.boards.player_board[cell] in REVEALABLE else []

    def beside_the_trapped(self) -> Layout:
        """The covered tiles next to a trapped ghost. They must all be ghosts."""
        around = [self.boards.neighbours[ghost] for ghost in self.trapped]
        return frozenset(self.hiding & set().union(*around))

    def areas_with_a_safe_tile(self) -> list[Layout]:
        """Groups of tiles that cannot all be ghosts, or one would have been trapped.

        Each is a covered tile next to an uncovered one, with its covered neighbours.
        """
        closed = {
            tile for tile in self.boards.neighbours if not self.boards.is_open(tile)
        }
        shown_ghosts = self.boards.real_board - self.hiding
        covered = closed - shown_ghosts
        # An area from before a joker still counts, unless one of its tiles is open.
        areas = {area for area in self.areas_before_jokers if area.issubset(closed)}
        for tile in covered:
            touches_uncovered = not covered.issuperset(self.area(tile))
            if touches_uncovered:
                areas.add(frozenset(covered.intersection(self.area(tile))))
        return sorted(areas, key=sorted)

    def layouts(self) -> list[Layout]:
        """The ghosts of each level."""
        return [each.boards.real_board for each in self.rounds]

    # The moves

    def apply(self, action: Action, cell: Cell | None = None) -> Faces:
        """Make a move, and return the new face of each tile that it changed."""
        board = self.boards.player_board
        before = dict(board)
        match action:
            case Action.REVEAL if cell:
                self.reveal(cell)
            case Action.JOKER if cell:
                self.joker(cell)
            case Action.MARK if cell:
                self.mark(cell)
            case _:
                raise ValueError(f"GhostSweeper has no move {action.value} {cell}")
        return {tile: face for tile, face in board.items() if face != before[tile]}

    def reveal(self, cell: Cell) -> None:
        """Uncover a tile. A ghost loses, except on a level's first turn.

        Then it costs a joker instead.
        """
        self.boards.check_on_board(cell)
        if self.over or self.boards.player_board[cell] not in REVEALABLE:
            return
        if cell in self.hiding and self.first_turn:
            self.joker(cell)
            return
        self.note(Action.REVEAL, cell)
        if cell in self.hiding:
            self.boards.show(self.boards.faces_after_loss(exploded=[cell]))
            self.end(State.LOST)
        else:
            self.uncover([cell])

    def joker(self, cell: Cell) -> None:
        """Spend a joker on the area round a tile, if any of that area is covered."""
        self.boards.check_on_board(cell)
        covered = [tile for tile in self.area(cell) if self.is_covered(tile)]
        if covered and self.jokers and not self.over:
            self.note(Action.JOKER, cell)
            self.jokers -= 1
            self.areas_before_jokers = set(self.areas_with_a_safe_tile())
            self.uncover(covered)

    def mark(self, cell: Cell) -> None:
        """Move a tile on to its next mark, unless it shows a ghost."""
        self.boards.check_on_board(cell)
        if self.boards.player_board[cell] != MINE and not self.over:
            self.note(Action.MARK, cell)
            self.boards.mark(cell)

    # What the moves are made of

    def note(self, action: Action, cell: Cell) -> None:
        """Add a move to the record of the game, with its time."""
        self.moves.append(TimedMove(action, cell, self.watch.read()))

    def uncover(self, cells: list[Cell]) -> None:
        """Uncover tiles safely, and then each ghost that this traps."""
        self.first_turn = False
        clues = self.boards.flood(cell for cell in cells if cell not in self.hiding)
        self.boards.player_board.update(clues)
        self.award("numbers", sum(int(clue) for clue in clues.values()))
        self.show_ghosts(self.hiding.intersection(cells))
        while trapped := {ghost for ghost in self.hiding if self.is_trapped(ghost)}:
            self.show_ghosts(trapped)
            self.trapped |= trapped
            self.award("ghosts", len(trapped))
        if self.hiding:
            self.watch.set_running(True)
        else:
            self.complete_level()

    def is_trapped(self, ghost: Cell) -> bool:
        """Whether every tile round a ghost that is no ghost itself is uncovered."""
        around = self.boards.neighbours[ghost]
        tiles = [near for near in around if near not in self.boards.real_board]
        if not tiles:  # With only ghosts round it, it is trapped once any is shown.
            return not self.hiding.issuperset(around)
        return all(self.boards.is_open(tile) for tile in tiles)

    def show_ghosts(self, ghosts: set[Cell]) -> None:
        for ghost in ghosts:
            self.boards.player_board[ghost] = MINE
        self.hiding -= ghosts

    def award(self, kind: str, count: int) -> None:
        """Add the points for so many things of one of the kinds in POINTS."""
        self.points[kind] += POINTS[kind] * count

    def complete_level(self) -> None:
        """Score the unused jokers, and begin the next level or win the game."""
        self.watch.set_running(False)
        self.award("jokers", self.jokers)
        if self.level < len(LEVELS):
            self.begin(self.level + 1)
        else:
            # The time is the move's own, so that making it again gives the same score.
            self.award("seconds", int(SECONDS - self.moves[-1].seconds))
            self.end(State.WON)

    def end(self, outcome: State) -> None:
        """Stop the countdown, and end the game as won or lost."""
        self.outcome = outcome
        self.watch.set_running(False)
