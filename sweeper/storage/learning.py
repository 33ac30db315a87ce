"""Progress in the lessons, and the mistakes that are waiting to be drilled."""

import json
from contextlib import suppress
from typing import NamedTuple

from minesweeper import Position
from solver import check_rows
from sweeper.storage.saved import Saved, is_date
from sweeper.storage.store import Store

LOOKED_AT = "mistakes_turn"  # a setting: games saved up to this turn have been searched
MOST_GAMES = 20  # that are searched for mistakes at once, the newest first


class Progress(NamedTuple):
    streak: int = 0  # right answers in a row
    passed: bool = False


class StoredMistake(NamedTuple):
    id: int
    game: str
    position: Position
    solved: int  # on so many different days


class Learning:
    def __init__(self, store: Store) -> None:
        self.store = store

    def progress(self) -> dict[str, Progress]:
        if not self.store.database.exists():
            return {}
        rows = self.store.query(
            "SELECT name, streak, passed = 1 FROM lessons WHERE streak < 1e9"
        )
        return {name: Progress(int(n), bool(passed)) for name, n, passed in rows}

    def note_progress(self, lesson: str, progress: Progress) -> None:
        sql = "INSERT OR REPLACE INTO lessons VALUES (?, ?, ?)"
        self.store.query(sql, lesson, progress.streak, progress.passed)

    # Mistakes

    def games_to_search(self) -> tuple[list[Saved], int]:
        """Games played at a terminal since the last search, and the latest turn."""
        if not self.store.database.exists():
            return [], 0
        turn = self.store.settings().get(LOOKED_AT, 0)
        sql = """
            SELECT id, turn FROM games WHERE turn > ? AND turn < 1e12 AND NOT piped
            ORDER BY turn DESC LIMIT ?
        """
        rows = self.store.query(sql, turn if isinstance(turn, int) else 0, MOST_GAMES)
        games: list[Saved] = []
        for key, _ in reversed(rows):
            games += self.store.games("WHERE id = ?", key)
        return games, rows[0][1] if rows else 0

    def note_searched(self, turn: int) -> None:
        self.store.remember(LOOKED_AT, turn)

    def add_mistake(self, game: Saved, position: Position, lesson: str) -> None:
        """It is due at once. The same position is never added twice."""
        sql = """
            INSERT OR IGNORE INTO mistakes (game, position, lesson, due, solved)
            VALUES (?, ?, ?, 0, 0)
        """
        self.store.query(sql, game.id, json.dumps(position), lesson)

    def due_mistakes(self, now: float) -> list[StoredMistake]:
        """The newest first."""
        if not self.store.database.exists():
            return []
        sql = "SELECT id, game, position, solved FROM mistakes WHERE due <= ?"
        mistakes = []
        for key, game, text, solved in self.store.query(f"{sql} ORDER BY id DESC", now):
            with suppress(TypeError, ValueError):
                rows, mines = json.loads(text)
                check_rows(rows)
                position = Position(tuple(rows), int(mines))
                mistakes.append(StoredMistake(key, game, position, int(solved)))
        return mistakes

    def next_due(self) -> float | None:
        rows = (
            self.store.query("SELECT due FROM mistakes")
            if self.store.database.exists()
            else []
        )
        return min((due for (due,) in rows if is_date(due)), default=None)

    def note_solved(self, mistake: StoredMistake, due: float | None) -> None:
        sql = "UPDATE mistakes SET solved = ?, due = ? WHERE id = ?"
        self.store.query(sql, mistake.solved + 1, due, mistake.id)

    def note_shown(self, mistake: StoredMistake) -> None:
        """Its drill gives a safe cell away, so its game is assisted if it goes on."""
        sql = "UPDATE games SET assisted = 1 WHERE id = ? AND NOT over"
        self.store.query(sql, mistake.game)

    def slips_by_lesson(self) -> dict[str, int]:
        """How many slips each lesson covers, the most frequent first."""
        if not self.store.database.exists():
            return {}
        sql = "SELECT lesson, count(*) FROM mistakes GROUP BY 1 ORDER BY 2 DESC, 1"
        return dict(self.store.query(sql))
