"""A game and a result, in the form in which they are stored."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from minesweeper import InputError, Layout
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import RecordedGame, TimedMove, make_again, stop_clock_at
from sweeper.rules.setup import Setup

LONGEST_GAME = 1e9  # seconds
LAST_DATE = 3e10  # in Unix time; Windows can show none much later


class Ranking(Enum):
    """What makes one result better than another."""

    TIME = "the fastest win"
    SCORE = "the highest score"


class Result(NamedTuple):
    """How a game first ended. The fields are columns of the table of results."""

    kind: str  # the name of its mode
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


def is_duration(seconds: object) -> bool:
    """Whether something from the store could be the time on a game's clock."""
    return isinstance(seconds, int | float) and 0 <= seconds <= LONGEST_GAME


def is_date(moment: object) -> bool:
    return isinstance(moment, int | float) and 0 <= moment <= LAST_DATE


def new_id() -> str:
    return os.urandom(8).hex()


@dataclass
class Saved:
    kind: str  # the name of its mode
    setup: dict[str, Any]
    piped: bool
    assisted: bool
    over: bool = False
    seconds: float = 0.0
    boards: list[Layout] = field(default_factory=list)
    moves: list[TimedMove] = field(default_factory=list)
    counted: bool = False  # It has ended once, and has its result.
    id: str = field(default_factory=new_id)
    number: int | None = None  # in the history, once it has been stored

    def copy_from(self, game: RecordedGame) -> None:
        """Catch up with the game."""
        self.moves = game.moves
        self.over = game.over
        self.seconds = game.watch.read()
        self.boards = game.layouts()

    def replay_on(self, game: RecordedGame) -> None:
        """Bring a new game on the same boards to where this one was left."""
        make_again(game, self.moves)
        stop_clock_at(game, self.seconds)


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Round code that trusts what was stored: if that fails, the game is damaged."""
    try:
        yield
    except Damaged:
        raise
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:
        problem = f"The saved game is damaged ({error})."
        raise Damaged(f"{problem} Start a new one.") from None


def unplayed_classic_game(saved: Saved) -> ClassicGame:
    layout = saved.boards[0] if saved.boards else None
    return ClassicGame(Setup.from_json(saved.setup), layout)


def classic_game(saved: Saved) -> ClassicGame:
    """Restore a classic game."""
    with reporting_damage():
        game = unplayed_classic_game(saved)
        saved.replay_on(game)
    return game
