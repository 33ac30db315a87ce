"""A game and a result, in the form in which they are stored."""

import json
import operator
import os
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from minesweeper import InputError, Layout
from sweeper.ghost import GhostGame
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import (
    Action,
    RecordedGame,
    TimedMove,
    make_again,
    stop_clock_at,
)
from sweeper.rules.setup import Setup
from sweeper.store import schema

CLASSIC = "classic"  # the kinds of game, as they are stored
GHOST = "ghost"

LONGEST_GAME = 1e9  # seconds
LAST_DATE = 3e10  # in Unix time; Windows can show none much later


class Result(NamedTuple):
    """How a game first ended. The fields are columns of the table of results."""

    kind: str
    won: bool
    seconds: float
    width: int = 0
    height: int = 0
    mines: int = 0
    first: str = ""
    logic: int = 0
    bbbv: int = 0
    clicks: int = 0
    score: int = 0
    grade: str = ""
    slips: int | None = None  # None if they were not counted


class Damaged(InputError):
    """A saved game cannot be restored."""


def as_whole_number(stored: int) -> int:
    """Return a stored whole number, or raise an error if it is anything else."""
    return operator.index(stored)


def as_seconds(stored: float) -> float:
    """Return a stored time on a game's clock, or raise an error if it is damaged."""
    if not 0 <= stored <= LONGEST_GAME:
        raise ValueError("its times make no sense")
    return stored


def as_date(stored: float) -> float:
    """Return a stored moment in Unix time, or raise an error if it is damaged."""
    if not 0 <= stored <= LAST_DATE:
        raise ValueError("its date makes no sense")
    return stored


@lru_cache(maxsize=4)
def mines_json(layout: Layout) -> str:
    """The text that a board's mines are stored as."""
    return json.dumps(sorted(layout))


def new_id() -> str:
    return os.urandom(8).hex()


@dataclass(eq=False, repr=False)
class Saved:
    """A game, as far as it has been stored or is about to be."""

    kind: str
    setup: dict[str, Any]
    piped: bool = False
    assisted: bool = False
    over: bool = False
    seconds: float = 0.0
    boards: list[Layout] = field(default_factory=list)
    moves: list[TimedMove] = field(default_factory=list)
    counted: bool = False  # It has ended once, and has its result.
    id: str = field(default_factory=new_id)
    # The id that it takes if it diverges from another copy. It is chosen beforehand, so
    # that a save in memory and the same save on the file agree.
    spare_id: str = field(default_factory=new_id)
    number: int | None = None  # in the history, once it has been stored

    def fingerprint(self) -> int | None:
        """A checksum of the game's first board, or None until that is dealt."""
        return schema.fingerprint(mines_json(self.boards[0])) if self.boards else None

    def copy_from(self, game: RecordedGame) -> None:
        """Take the moves, boards, time and ending from the game that is in play."""
        self.moves = list(game.moves)
        self.over = game.over
        self.seconds = game.watch.read()
        self.boards = game.layouts()

    @property
    def title(self) -> str:
        if self.kind == GHOST:
            return "GhostSweeper"
        return Setup.from_json(self.setup).describe()

    @property
    def is_dealt_at_first_move(self) -> bool:
        return self.kind == CLASSIC and not self.setup.get("file")

    def unplayed(self) -> ClassicGame | GhostGame:
        """Build the game as it was before its first move."""
        if self.kind == GHOST:
            return GhostGame(self.setup["seed"], self.boards)
        if self.kind != CLASSIC:
            raise ValueError(f"it is of an unknown kind, {self.kind!r}")
        layout = self.boards[0] if self.boards else None
        return ClassicGame(Setup.from_json(self.setup), layout)

    def restored(self) -> "Restored":
        """Build the game as it was left, by making its moves again."""
        game = self.unplayed()
        make_again(game, self.moves)
        stop_clock_at(game, self.seconds)
        return Restored(self, game)

    def at_first_ending(self) -> ClassicGame | GhostGame:
        """Build the game without any moves that undo has allowed after an ending."""
        game = self.unplayed()
        for move in self.moves:
            if not game.over:
                make_again(game, [move])
        return game

    def second_try(self, moves: list[TimedMove], piped: bool) -> "Restored":
        """A new, assisted game on the same boards, in which these moves are made.

        With no first move among them, the mines are dealt again. Those that were dealt
        round one first move could make another lose.
        """
        has_first_move = any(move.action is Action.REVEAL for move in moves)
        keeps_boards = has_first_move or not self.is_dealt_at_first_move
        copy = Saved(
            self.kind,
            self.setup,
            piped,
            assisted=True,
            boards=self.boards if keeps_boards else [],
            moves=moves,
            seconds=moves[-1].seconds if moves else 0.0,
        )
        return copy.restored()


class Restored(NamedTuple):
    """A stored game, together with the playable game that was built from it."""

    saved: Saved
    game: ClassicGame | GhostGame  # as it was left
