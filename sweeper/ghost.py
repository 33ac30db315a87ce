"""GhostSweeper: three levels against one countdown. The ghosts are the mines of a classic Game.

trapped   a ghost is, once every tile round it that is no ghost is uncovered
joker     uncovers a 3 x 3 area safely, ghosts and all
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from minesweeper import (
    MINE,
    OPENABLE,
    Cell,
    Faces,
    Game,
    InputError,
    Level,
    Position,
    State,
    Stopwatch,
    neighbours,
    shuffled,
)
from sweeper.classic import TimedMove

__all__ = ["GhostGame"]

LEVELS = (Level(8, 8, 10), Level(12, 12, 25), Level(16, 16, 60))
JOKERS = (2, 4, 6)
SECONDS = 180
POINTS = {"numbers": 10, "ghosts": 20, "jokers": 250, "seconds": 10}


class Round(NamedTuple):
    """One level: its two boards, and the points won on it, by kind."""

    boards: Game
    points: Counter[str]


class GhostGame:
    def __init__(
        self,
        seed: int | None = None,
        layouts: Sequence[Iterable[Cell]] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.seed = Game(LEVELS[0], seed).seed
        if layouts is None:
            dice = random.Random(self.seed)
            layouts = [shuffled(neighbours(k.width, k.height), dice)[: k.mines] for k in LEVELS]
        if len(layouts) != len(LEVELS):
            raise InputError(f"GhostSweeper needs 3 layouts, one a level, not {len(layouts)}.")
        self.rounds = [
            Round(Game.from_mines(level.width, level.height, layout), Counter())
            for level, layout in zip(LEVELS, layouts, strict=True)
        ]
        self.watch = Stopwatch(clock)
        self.moves: list[TimedMove] = []
        self.outcome: State | None = None  # unless time decides
        self.begin(1)

    def begin(self, level: int) -> None:
        self.level, self.jokers, self.first_turn = level, JOKERS[level - 1], True
        self.boards, self.points = self.rounds[level - 1]
        self.hiding = set(self.boards.real_board)

    @property
    def ghosts_left(self) -> int:
        return len(self.hiding)

    @property
    def score(self) -> int:
        return sum(points.total() for _, points in self.rounds)

    @property
    def seconds_left(self) -> float:
        return max(SECONDS - self.watch.read(), 0)

    @property
    def state(self) -> State:
        if self.outcome or not self.seconds_left:
            return self.outcome or State.LOST
        return State.READY if self.level == 1 and self.first_turn else State.PLAYING

    @property
    def over(self) -> bool:
        return self.state in (State.WON, State.LOST)

    def position(self) -> Position:
        return self.boards.position()

    def area(self, cell: Cell) -> list[Cell]:
        return [cell, *self.boards.neighbours[self.boards.on_board(cell)]]

    def reveal(self, cell: Cell) -> None:
        if self.boards.player_board[self.boards.on_board(cell)] not in OPENABLE or self.over:
            return
        if cell in self.hiding and self.first_turn:
            self.joker(cell)
            return
        self.moves.append(TimedMove("reveal", cell, self.watch.read()))
        if cell in self.hiding:
            self.boards.player_board.update(self.boards.wreck(frozenset([cell])))
            self.end(State.LOST)
        else:
            self.uncover([cell])

    def joker(self, cell: Cell) -> None:
        board = self.boards.player_board
        covered = [c for c in self.area(cell) if not isinstance(board[c], int) and board[c] != MINE]
        if covered and self.jokers and not self.over:
            self.moves.append(TimedMove("joker", cell, self.watch.read()))
            self.jokers -= 1
            self.uncover(covered)

    def mark(self, cell: Cell) -> None:
        if self.boards.player_board[self.boards.on_board(cell)] != MINE and not self.over:
            self.moves.append(TimedMove("mark", cell, self.watch.read()))
            self.boards.mark(cell)

    def uncover(self, cells: list[Cell]) -> None:
        self.first_turn = False
        clues = self.boards.flood(cell for cell in cells if cell not in self.hiding)
        self.boards.player_board.update(clues)
        self.win("numbers", sum(map(int, clues.values())))
        self.show(self.hiding.intersection(cells))
        while trapped := set(filter(self.is_trapped, self.hiding)):
            self.show(trapped)
            self.win("ghosts", len(trapped))
        if self.hiding:
            self.watch.run(True)
        else:
            self.complete_level()

    def is_trapped(self, ghost: Cell) -> bool:
        board, around = self.boards.player_board, self.boards.neighbours[ghost]
        if tiles := [near for near in around if near not in self.boards.real_board]:
            return all(isinstance(board[tile], int) for tile in tiles)
        return not self.hiding.issuperset(around)

    def show(self, ghosts: set[Cell]) -> None:
        faces: Faces = dict.fromkeys(ghosts, MINE)
        self.boards.player_board.update(faces)
        self.hiding -= ghosts

    def win(self, kind: str, count: int) -> None:
        self.points[kind] += POINTS[kind] * count

    def complete_level(self) -> None:
        self.watch.run(False)
        self.win("jokers", self.jokers)
        if self.level < len(LEVELS):
            self.begin(self.level + 1)
        else:
            self.win("seconds", int(self.seconds_left))
            self.end(State.WON)

    def end(self, outcome: State) -> None:
        self.outcome = outcome
        self.watch.run(False)
