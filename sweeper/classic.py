"""The classic game as it is kept: a setup, a deal, and a list of timed moves."""

import copy
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from minesweeper import (
    BEGINNER,
    FLAG,
    LEVELS,
    OPENABLE,
    Cell,
    Faces,
    Game,
    Layout,
    Level,
    Position,
    State,
)


class TimedMove(NamedTuple):
    action: str  # the name of the game's method
    cell: Cell | None
    seconds: float


def make_again(game: Any, moves: Iterable[TimedMove], until: float | None = None) -> None:
    """Make each move at the time when it was first made. The clock is left stopped."""
    for action, cell, seconds in moves:
        game.watch.banked = seconds
        move = getattr(game, action)
        move() if cell is None else move(cell)
        game.watch.run(False)
        game.watch.banked = seconds
    if until is not None:
        game.watch.banked = float(until)


def level_name(level: Level) -> str | None:
    return next((word for word, preset in LEVELS.items() if preset == level), None)


def describe(level: Level, first: str, logic: int) -> str:
    """A kind of game, for titles and records. `logic` is 0 where guesses may be needed."""
    words = [(level_name(level) or f"{level.width}x{level.height}/{level.mines}").capitalize()]
    words += {"safe": ["safe start"], "given": ["from a file"]}.get(first, [])
    words += {1: ["counting only"], 2: ["no guess"]}.get(logic, [])
    return ", ".join(words)


@dataclass(frozen=True)
class Setup:
    """All that is chosen before a game starts."""

    level: Level = BEGINNER
    first: str = "opening"
    no_guess: bool = False
    logic: int = 2
    question_marks: bool = False
    seed: int | None = None
    file: str | None = None  # where the layout came from, if it was not dealt
    rows: tuple[str, ...] = ()  # the file's position, if it has open cells

    @property
    def kind(self) -> tuple[Level, str, int]:
        """Games of one kind share their records."""
        if self.file:
            return self.level, "given", 0
        return (self.level, "opening", self.logic) if self.no_guess else (self.level, self.first, 0)

    def afresh(self, **changes: Any) -> "Setup":
        return replace(self, seed=None, file=None, rows=(), **changes)


class Figures(NamedTuple):
    solved: int  # of the 3BV
    bbbv: int  # the fewest left clicks that clear the board
    clicks: int


class ClassicGame(Game):
    """A Game that notes each move, and may be a logical puzzle or come from a file."""

    def __init__(
        self,
        setup: Setup,
        layout: Layout | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(setup.level, setup.seed, setup.first, setup.question_marks, clock)
        self.setup = replace(setup, seed=self.seed)
        self.moves: list[TimedMove] = []
        if layout is not None:
            self.real_board, self.dealt = frozenset(map(self.on_board, layout)), True
        for cell, symbol in zip(self.neighbours, "".join(setup.rows), strict=False):
            if symbol != "H":
                self.player_board[cell] = FLAG if symbol == FLAG else int(symbol)
                self.safe_left -= symbol != FLAG

    @property
    def undecided(self) -> bool:
        """A logical puzzle has no mines to show before its first move."""
        return self.setup.no_guess and not self.dealt

    def deal(self, start: Cell) -> Layout:
        if self.setup.no_guess:
            from sweeper import puzzles  # Late, so that the first board appears sooner.

            return puzzles.deal(self.level, start, self.setup.logic, self.seed)
        return super().deal(start)

    def noted(self, action: str, cell: Cell | None, changed: Faces) -> Faces:
        self.moves.append(TimedMove(action, cell, self.watch.read()))
        return changed

    def reveal(self, cell: Cell) -> Faces:
        if self.player_board.get(cell) in OPENABLE:
            return self.noted("reveal", cell, super().reveal(cell))
        return self.chord(cell)

    def chord(self, cell: Cell) -> Faces:
        return self.noted("chord", cell, super().chord(cell))

    def mark(self, cell: Cell) -> Faces:
        return self.noted("mark", cell, super().mark(cell))

    def undo(self) -> Faces:
        return self.noted("undo", None, super().undo()) if self.history else {}

    def answer(self) -> Faces:
        """Give up: the game is lost, and the mines are shown."""
        self.enter(State.LOST)
        return self.noted("answer", None, self.show(self.wreck(frozenset())))

    def restarted(self) -> "ClassicGame":
        return ClassicGame(self.setup, self.real_board if self.dealt else None, self.watch.clock)

    def before_last_move(self) -> Position:
        earlier = copy.copy(self)
        earlier.player_board = self.player_board | self.history[-1][0]
        return earlier.position()

    def figures(self) -> Figures:
        clicks = least_clicks(self.level, self.real_board)
        if self.setup.rows:  # What the file had opened was not the player's to solve.
            clicks = [(r, c) for r, c in clicks if not self.setup.rows[r][c].isdigit()]
        solved = sum(isinstance(self.player_board[cell], int) for cell in clicks)
        return Figures(solved, len(clicks), sum(move.cell is not None for move in self.moves))

    def options(self) -> str:
        """The options that deal this board again."""
        setup, level = self.setup, self.level
        if setup.file:
            import shlex

            return f"--board {shlex.quote(setup.file)} --mines {level.mines}"
        words = [level_name(level) or f"--size {level.width}x{level.height} --mines {level.mines}"]
        rules = {"--no-guess": setup.no_guess, "--logic 1": setup.logic == 1}
        rules["--first safe"] = setup.first == "safe"
        words += [option for option, chosen in rules.items() if chosen] + [f"--seed {self.seed}"]
        words += [f"--start {self.start[0] + 1},{self.start[1] + 1}"] if self.start else []
        return " ".join(words)


def least_clicks(level: Level, layout: Layout) -> list[Cell]:
    """The clicks that 3BV counts: one in each opening, and each number that no opening shows."""
    game, clicks = Game.from_mines(level.width, level.height, layout), []
    shown: Faces = {}
    for cell in sorted((cell for cell in game.neighbours if cell not in layout), key=game.clue):
        if cell not in shown:
            shown |= game.flood([cell])
            clicks.append(cell)
    return clicks
