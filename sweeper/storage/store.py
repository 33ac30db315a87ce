"""Saved games, results and settings: every question that is put to the store."""

from __future__ import annotations

import json
import operator
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from minesweeper import InputError, Layout
from sweeper.rules.moves import Action, TimedMove
from sweeper.storage.claims import Claims
from sweeper.storage.database import Database
from sweeper.storage.saved import (
    Damaged,
    Result,
    Saved,
    is_duration,
    new_id,
    reporting_damage,
)
from sweeper.storage.schema import fingerprint

if TYPE_CHECKING:
    import sqlite3

GAME_COLUMNS = "id, number, kind, setup, piped, assisted, over, seconds"
MOST_TRIED = 200  # games in one search
HIGHEST_NUMBER = 2**63 - 1  # that SQLite can hold


class Store:
    def __init__(self, warn: Callable[[str], object]) -> None:
        self.database = Database(warn)
        self.claims = Claims(
            os.path.join(os.path.dirname(self.database.path), "open.lock")
        )
        self.last_damage: Damaged | None = None  # of a game that a search passed over

    def note_damage(self) -> None:
        self.database.warn_once("Some stored games are damaged, and are left out.")

    def close(self) -> None:
        self.claims.close()
        self.database.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        return self.database.run(lambda db: db.execute(sql, values).fetchall()) or []

    def is_new(self) -> bool:
        """Whether nothing has been played or learnt yet."""
        sql = "SELECT 1 FROM games UNION ALL SELECT 1 FROM lessons LIMIT 1"
        return not (self.database.exists() and self.query(sql))

    # Settings

    def settings(self) -> dict[str, Any]:
        """The choices made in the menu. Asking does not create the store."""
        settings = {}
        if self.database.exists():
            for name, value in self.query("SELECT name, value FROM settings"):
                with suppress(TypeError, ValueError):
                    settings[name] = json.loads(value)
        return settings

    def remember(self, name: str, value: object) -> None:
        sql = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
        self.query(sql, name, json.dumps(value))

    # Saving games

    def save(self, game: Saved, result: Result | None = None) -> None:
        """Write what is new in the game, in one transaction."""
        self.database.run(lambda db: self.write(db, game, result))
        self.database.seen[game.id] = len(game.boards), len(game.moves)
        if result is not None:
            game.counted = True
        self.claim(game)

    def claim(self, game: Saved) -> None:
        """A game that is open in two places can be studied in one, off the clock."""
        if game.number is None or not self.database.is_saving:
            return
        if not self.claims.claim(game.number) and not game.assisted:
            self.mark_assisted(game)

    def release(self, game: Saved) -> None:
        if game.number is not None:
            self.claims.release(game.number)

    def write(self, db: sqlite3.Connection, game: Saved, result: Result | None) -> None:
        with db:
            db.execute("BEGIN IMMEDIATE")
            boards, moves = self.database.seen.get(game.id, (0, 0))
            if game.id in self.database.seen and stored_moves(db, game) != moves:
                # It was resumed twice, and the other copy has gone on first.
                if len(game.moves) == moves:
                    share_assisted(db, game)
                    return
                game.id = new_id()  # This copy becomes a second try at the board.
                game.assisted = True
                boards = moves = 0
            share_assisted(db, game)
            write_game(db, game)
            if game.assisted and len(game.boards) > boards:
                spoil_the_board(db, game)
            write_boards(db, game, skip=boards)
            write_moves(db, game, skip=moves)
            if result:
                row = (game.id, time.time(), game.assisted, *result)
                insert(db, "INSERT OR IGNORE INTO results", [row])

    def mark_assisted(self, game: Saved) -> None:
        game.assisted = True
        self.query("UPDATE games SET assisted = 1 WHERE id = ?", game.id)

    # Finding games

    def newest_first(self, kind: str) -> Iterator[Saved]:
        return self.games("WHERE kind = ? ORDER BY turn DESC", kind)

    def newest(self, kind: str) -> Saved | None:
        return next(self.newest_first(kind), None)

    def finished(self, kind: str = "%") -> Iterator[Saved]:
        return self.games("WHERE over AND kind LIKE ? ORDER BY turn DESC", kind)

    def unfinished(self, but: str = "") -> Iterator[Saved]:
        """One that was played at a terminal goes before one that was piped in."""
        return self.games("WHERE NOT over AND id != ? ORDER BY piped, turn DESC", but)

    def daily_tries(self, date: str) -> list[Saved]:
        return list(self.games("WHERE daily = ? ORDER BY number", date))

    def numbered(self, number: int) -> Saved:
        sql = f"SELECT {GAME_COLUMNS} FROM games WHERE number = ?"
        rows = (
            self.query(sql, min(number, HIGHEST_NUMBER))
            if self.database.exists()
            else []
        )
        if not rows:
            raise InputError(f"There is no game {number}. The history lists them.")
        return self.read_game(rows[0])

    def games(self, clauses: str, *values: object) -> Iterator[Saved]:
        """The games that a query finds, one at a time, passing over the damaged."""
        sql = f"SELECT {GAME_COLUMNS} FROM games {clauses} LIMIT 1 OFFSET ?"
        for offset in range(MOST_TRIED if self.database.exists() else 0):
            rows = self.query(sql, *values, offset)
            if not rows:
                return
            try:
                yield self.read_game(rows[0])
            except Damaged as damage:
                self.last_damage = damage

    def read_game(self, row: Sequence[Any]) -> Saved:
        key, number, kind, setup, piped, assisted, over, seconds = row
        with reporting_damage():
            game = Saved(kind, dict(json.loads(setup)), bool(piped), bool(assisted))
            game.id = key
            game.number = number if isinstance(number, int) else None
            game.over = bool(over)
            game.seconds = seconds
            self.read_play(game)
            times = [seconds, *(move.seconds for move in game.moves)]
            if not all(map(is_duration, times)) or not isinstance(key, str):
                raise ValueError("its times make no sense")
        self.database.seen[key] = len(game.boards), len(game.moves)
        return game

    def read_play(self, game: Saved) -> None:
        """Fill in a game's boards and moves."""
        sql = "SELECT mines FROM boards WHERE game = ? ORDER BY number"
        for (mines,) in self.query(sql, game.id):
            game.boards.append(frozenset((row, col) for row, col in json.loads(mines)))
        sql = (
            "SELECT action, row, col, seconds FROM moves WHERE game = ? ORDER BY number"
        )
        for action, row, col, seconds in self.query(sql, game.id):
            cell = None if row is None else (operator.index(row), operator.index(col))
            game.moves.append(TimedMove(Action(action), cell, seconds))
        game.counted = bool(self.query("SELECT 1 FROM results WHERE game = ?", game.id))

    def add_figures(self, game: Saved, bbbv: int, clicks: int, slips: int) -> None:
        """Complete a result. These take a while, and so come after it is saved."""
        sql = "UPDATE results SET bbbv = ?, clicks = ?, slips = ? WHERE game = ?"
        self.query(sql, bbbv, clicks, slips, game.id)


def stored_moves(db: sqlite3.Connection, game: Saved) -> int:
    sql = "SELECT max(number) FROM moves WHERE game = ? AND number < 1e12"
    (last,) = db.execute(sql, [game.id]).fetchone()
    return int(last or 0)


def share_assisted(db: sqlite3.Connection, game: Saved) -> None:
    """If the stored game or this copy of it is assisted, both are."""
    if game.assisted:
        db.execute("UPDATE games SET assisted = 1 WHERE id = ?", [game.id])
    sql = "SELECT 1 FROM games WHERE id = ? AND assisted"
    if db.execute(sql, [game.id]).fetchone():
        game.assisted = True


def spoil_the_board(db: sqlite3.Connection, game: Saved) -> None:
    """Once a board is played twice, every unfinished game on it is assisted."""
    sql = "UPDATE games SET assisted = 1 WHERE board = ? AND NOT over"
    db.execute(sql, [fingerprint(mines_json(game.boards[0]))])


def write_game(db: sqlite3.Connection, game: Saved) -> None:
    """`number` is given once. `turn` goes up at each save, whatever the date says."""
    if not db.execute("SELECT 1 FROM games WHERE id = ?", [game.id]).fetchone():
        sql = """
            INSERT INTO games (id, kind, piped, daily, number)
            SELECT ?, ?, ?, ?, coalesce(max(number), 0) + 1
            FROM games WHERE number < 1e12
        """
        db.execute(
            sql, [game.id, game.kind, game.piped, game.setup.get("daily") or None]
        )
    sql = """
        UPDATE games SET
            setup = ?, assisted = ?, over = ?, seconds = ?, touched = ?, board = ?,
            turn = (SELECT coalesce(max(turn), 0) + 1 FROM games WHERE turn < 1e12)
        WHERE id = ?
    """
    board = fingerprint(mines_json(game.boards[0])) if game.boards else None
    state = [json.dumps(game.setup), game.assisted, game.over, game.seconds]
    db.execute(sql, [*state, time.time(), board, game.id])
    sql = "SELECT number FROM games WHERE id = ?"
    for (number,) in db.execute(sql, [game.id]).fetchall():
        game.number = number if isinstance(number, int) else None


@lru_cache(maxsize=4)
def mines_json(layout: Layout) -> str:
    return json.dumps(sorted(layout))


def write_boards(db: sqlite3.Connection, game: Saved, skip: int) -> None:
    rows = []
    for number, mines in enumerate(game.boards[skip:], skip + 1):
        rows.append((game.id, number, mines_json(mines)))
    insert(db, "INSERT OR REPLACE INTO boards", rows)


def write_moves(db: sqlite3.Connection, game: Saved, skip: int) -> None:
    rows = []
    for number, move in enumerate(game.moves[skip:], skip + 1):
        row, col = move.cell or (None, None)
        rows.append((game.id, number, move.action.value, row, col, move.seconds))
    insert(db, "INSERT OR REPLACE INTO moves", rows)


def insert(db: sqlite3.Connection, into: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        places = ", ".join("?" * len(rows[0]))
        db.executemany(f"{into} VALUES ({places})", rows)
