"""Progress in the lessons, and the mistakes that are waiting to be drilled."""

import json
from typing import NamedTuple

from minesweeper import Position
from solver import check_rows
from sweeper.store.saved import Saved, as_date
from sweeper.store.store import Store

LOOKED_AT = "mistakes_turn"  # a setting: games saved up to this turn have been searched
MOST_GAMES = 20  # that are searched for mistakes at once, the newest first
# A drill gives a safe cell away, so it waits while its game could still set a record.
TO_DRILL = """
    mistakes WHERE NOT EXISTS (
        SELECT 1 FROM games WHERE games.id = game AND NOT over AND NOT assisted
    )
"""


class Progress(NamedTuple):
    """How far the player has come in one lesson."""

    points: int = 0  # right answers, less wrong ones
    passed: bool = False


class StoredMistake(NamedTuple):
    """A position in which the player made a mistake, kept to be drilled."""

    id: int
    position: Position
    solved: int  # on so many different days


def stored_mistake(key: int, position: str, solved: int) -> StoredMistake:
    """Make a mistake of a stored row. One that is damaged raises an error."""
    rows, mines = json.loads(position)
    check_rows(rows)
    return StoredMistake(key, Position(tuple(rows), int(mines)), int(solved))


class Learning:
    """Reads and writes the store's tables of lessons and mistakes."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def progress(self) -> dict[str, Progress]:
        """The progress in each lesson that has any, by the lesson's name."""
        # The column `streak` holds the points. A value of 1e9 or more is damage.
        sql = "SELECT name, streak, passed = 1 FROM lessons WHERE streak < 1e9"
        return {
            name: Progress(int(points), bool(passed))
            for name, points, passed in self.store.query(sql)
        }

    def note_progress(self, lesson: str, progress: Progress) -> None:
        sql = "INSERT OR REPLACE INTO lessons VALUES (?, ?, ?)"
        self.store.change(sql, lesson, progress.points, progress.passed)

    # Mistakes

    def games_to_search(self) -> list[tuple[str, int]]:
        """The id and turn of each game played at a terminal since the last search."""
        # A game's turn is its place in the order of saves. 1e12 or more is damage.
        turn = self.store.settings().get(LOOKED_AT, 0)
        sql = """
            SELECT id, turn FROM games WHERE turn > ? AND turn < 1e12 AND NOT piped
            ORDER BY turn DESC LIMIT ?
        """
        rows = self.store.query(sql, turn if isinstance(turn, int) else 0, MOST_GAMES)
        return rows[::-1]

    def note_searched(self, turn: int) -> None:
        """Remember that the games saved up to this turn have been searched."""
        self.store.remember(LOOKED_AT, turn)

    def add_mistake(self, game: Saved, position: Position, lesson: str) -> None:
        """Store a mistake, which is due at once. No position is stored twice."""
        sql = """
            INSERT OR IGNORE INTO mistakes (game, position, lesson, due, solved)
            VALUES (?, ?, ?, 0, 0)
        """
        self.store.change(sql, game.id, json.dumps(position), lesson)

    def due_mistakes(self, now: float) -> list[StoredMistake]:
        """The mistakes that are due to be drilled, the newest first."""
        sql = f"SELECT id, position, solved FROM {TO_DRILL} AND due <= ?"
        return self.store.read(stored_mistake, f"{sql} ORDER BY id DESC", now)

    def next_due(self) -> float | None:
        """The earliest time at which a mistake is due, or None if none will be."""
        sql = f"SELECT due FROM {TO_DRILL} AND due IS NOT NULL"
        return min(self.store.read(as_date, sql), default=None)

    def note_solved(self, mistake: StoredMistake, due: float | None) -> None:
        """Count one more solution of a mistake, and set when it is next due."""
        sql = "UPDATE mistakes SET solved = ?, due = ? WHERE id = ?"
        self.store.change(sql, mistake.solved + 1, due, mistake.id)

    def slips_by_lesson(self) -> dict[str, int]:
        """How many slips each lesson covers, the most frequent first."""
        sql = """
            SELECT lesson, count(*) AS slips FROM mistakes
            GROUP BY lesson ORDER BY slips DESC, lesson
        """
        return dict(self.store.query(sql))
