"""The daily puzzle: the same board and the same start for everyone, from the date."""

import random
import zlib
from typing import NamedTuple

from minesweeper import Cell, Level, plural
from sweeper.rules.setup import Setup, level_name

GRADE = "medium"
EDGE = 2  # cells that the start keeps from the edges


class DailyResult(NamedTuple):
    """How one try at a daily puzzle ended."""

    date: str
    level: str  # its word, such as "expert"
    won: bool
    seconds: float
    slips: int | None  # None if they were not counted
    assisted: bool
    game: int | None  # its number in the history

    def outcome(self) -> str:
        """The result in a few words, such as "won in 12.50 s"."""
        verb = "won in" if self.won else "lost after"
        return f"{verb} {self.seconds:.2f} s"

    def line_to_share(self) -> str:
        """The result as a line to paste to a friend. It gives nothing away."""
        parts = [self.outcome()]
        if self.slips is not None:
            parts.append(plural(self.slips, "slip"))
        if self.assisted:
            parts.append("assisted")
        return f"Minesweeper daily {self.level} {self.date}: {', '.join(parts)}"


def seed_for(level: Level, date: str) -> int:
    """The seed that deals the daily puzzle of a level and a date."""
    return zlib.crc32(f"daily {level_name(level)} {date}".encode())


def start_for(level: Level, date: str) -> Cell:
    """The cell where everyone starts the daily puzzle of a level and a date."""
    dice = random.Random(seed_for(level, date) + 1)
    row = EDGE + int(dice.random() * (level.height - 2 * EDGE))
    col = EDGE + int(dice.random() * (level.width - 2 * EDGE))
    return row, col


def daily_setup(level: Level, date: str, question_marks: bool = False) -> Setup:
    """The setup of a daily puzzle. `date` is written as 2026-12-25."""
    return Setup(
        level,
        no_guess=True,
        question_marks=question_marks,
        seed=seed_for(level, date),
        grade=GRADE,
        daily=date,
    )
