"""The daily puzzle: the same board and the same start for everyone, from the date."""

import random
import zlib

from minesweeper import Cell, Level
from sweeper.rules.setup import Setup, level_name

GRADE = "medium"
EDGE = 2  # cells that the start keeps from the edges


def seed_for(level: Level, date: str) -> int:
    return zlib.crc32(f"daily {level_name(level)} {date}".encode())


def start_for(level: Level, date: str) -> Cell:
    dice = random.Random(seed_for(level, date) + 1)
    row = EDGE + int(dice.random() * (level.height - 2 * EDGE))
    col = EDGE + int(dice.random() * (level.width - 2 * EDGE))
    return row, col


def daily_setup(level: Level, date: str, question_marks: bool = False) -> Setup:
    """`date` is written as 2026-12-25."""
    return Setup(
        level,
        no_guess=True,
        question_marks=question_marks,
        seed=seed_for(level, date),
        grade=GRADE,
        daily=date,
    )
