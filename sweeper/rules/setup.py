"""All that is chosen before a classic game starts."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from minesweeper import BEGINNER, FIRST_RULES, LEVELS, Cell, InputError, Level
from sweeper.dealing import ANY_BOARD, BRUTE_FORCE, COUNTING, GRADES
from sweeper.english import printable, quoted

GIVEN = "given"  # in place of a first-move rule, for a board from a file


def level_name(level: Level) -> str | None:
    """The word for a level on the command line, if it is a preset."""
    for word, preset in LEVELS.items():
        if preset == level:
            return word
    return None


class Variant(NamedTuple):
    """A board size with its rules. Games of one variant share their records."""

    level: Level
    first: str
    logic: int
    grade: str = ""

    def describe(self) -> str:
        """The variant's title, such as "Expert, no guess"."""
        level = self.level
        size = level_name(level) or f"{level.width}x{level.height}/{level.mines}"
        words = [size.capitalize()]
        if self.first == "safe":
            words.append("safe start")
        if self.first == GIVEN:
            words.append("from a file")
        if self.grade:
            words.append(f"{self.grade} puzzle")
        elif self.logic == COUNTING:
            words.append("counting only")
        elif self.logic == BRUTE_FORCE:
            words.append("no guess")
        return ", ".join(words)


@dataclass(frozen=True)
class Setup:
    """The rules of a game, and what picks its board."""

    level: Level = BEGINNER
    first: str = "opening"
    no_guess: bool = False
    logic: int = BRUTE_FORCE
    question_marks: bool = False
    seed: int | None = None
    file: str | None = None  # where the layout came from, if it was not dealt
    rows: tuple[str, ...] = ()  # the file's position, if it has open cells
    grade: str = ""  # of a logical puzzle, if one is asked for
    daily: str = ""  # the date, for a daily puzzle

    @property
    def variant(self) -> Variant:
        """The variant whose records a game with this setup counts towards."""
        if self.file:
            return Variant(self.level, GIVEN, ANY_BOARD)
        if self.grade:
            return Variant(self.level, "opening", BRUTE_FORCE, self.grade)
        if self.no_guess:
            return Variant(self.level, "opening", self.logic)
        return Variant(self.level, self.first, ANY_BOARD)

    def describe(self) -> str:
        """The title of a game with this setup."""
        if self.daily:
            return f"Daily {level_name(self.level)}, {self.daily}"
        return self.variant.describe()

    def as_options(self, start: Cell | None) -> str:
        """The options that deal a board again."""
        level = self.level
        if self.file:
            return f"--board {printable(quoted(self.file))} --mines {level.mines}"
        custom = f"--size {level.width}x{level.height} --mines {level.mines}"
        words = [level_name(level) or custom]
        if self.grade:
            words.append(f"--grade {self.grade}")
        elif self.no_guess:
            words.append("--no-guess")
        if self.logic == COUNTING and not self.grade:
            words.append("--logic 1")
        if self.first == "safe":
            words.append("--first safe")
        words.append(f"--seed {self.seed}")
        if start is not None:
            row, col = start
            words.append(f"--start {row + 1},{col + 1}")
        return " ".join(words)

    def for_new_board(self) -> "Setup":
        """Copy the rules, without the seed, file or date that picks one board."""
        return replace(self, seed=None, file=None, rows=(), daily="")

    def to_json(self) -> dict[str, Any]:
        """The setup in the form in which it is stored."""
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Setup":
        """Build a setup from its stored form. Damage raises ValueError or TypeError."""
        setup = cls(**stored)
        is_sound = (
            setup.first in FIRST_RULES
            and setup.logic in (COUNTING, BRUTE_FORCE)
            and setup.grade in ("", *GRADES)
            and isinstance(setup.seed, int | None)
            and isinstance(setup.file, str | None)
            and re.fullmatch("[0-9-]*", setup.daily)
        )
        if not is_sound:
            raise ValueError("its rules make no sense")
        return replace(setup, level=Level(**stored["level"]), rows=tuple(setup.rows))


def check_run_of_seeds(first: int, count: int) -> None:
    """Refuse a run of seeds that would deal some board twice."""
    last = first + count - 1
    if first < 0 < last:
        raise InputError(
            "Seeds -1 and 1 deal the same board, so a run cannot hold both. "
            "Start from a seed of 0 or more."
        )
