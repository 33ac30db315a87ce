"""Saved games, results and settings: every question that is put to the store."""

import json
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from minesweeper import Layout
from sweeper.rules.moves import Action, TimedMove
from sweeper.storage.database import Database
from sweeper.storage.saved import Ranking, Result, Saved, new_id, reporting_damage
from sweeper.storage.schema import fingerprint


class Entry(NamedTuple):
    """A result, with what the store knows about it."""

    ended: float
    assisted: bool
    result: Result


class Store:
    def __init__(self, warn: Callable[[str], object]) -> None:
        self.database = Database(warn)

    def close(self) -> None:
        self.database.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        return self.database.run(lambda db: db.execute(sql, values).fetchall())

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
            write_boards(db, game, skip=boards)
            write_moves(db, game, skip=moves)
            if result:
                row = (game.id, time.time(), game.assisted, *result)
                insert(db, "INSERT OR IGNORE INTO results", [row])

    def mark_assisted(self, game: Saved) -> None:
        self.query("UPDATE games SET assisted = 1 WHERE id = ?", game.id)

    # Finding games

    def newest(self, kind: str) -> Saved | None:
        return self.first_game("WHERE kind = ? ORDER BY turn DESC", kind)

    def newest_finished(self, kind: str = "%") -> Saved | None:
        return self.first_game("WHERE over AND kind LIKE ? ORDER BY turn DESC", kind)

    def newest_unfinished(self, but: str = "") -> Saved | None:
        """One that was played at a terminal goes before one that was piped in."""
        clauses = "WHERE NOT over AND id != ? ORDER BY piped, turn DESC"
        return self.first_game(clauses, but)

    def first_game(self, clauses: str, *values: object) -> Saved | None:
        columns = "id, kind, setup, piped, assisted, over, seconds"
        rows = self.query(f"SELECT {columns} FROM games {clauses} LIMIT 1", *values)
        if not rows:
            return None
        key, kind, setup, piped, assisted, over, seconds = rows[0]
        with reporting_damage():
            game = Saved(kind, json.loads(setup), bool(piped), bool(assisted), id=key)
            game.over = bool(over)
            game.seconds = seconds
            self.read_play(game)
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
            cell = None if row is None else (row, col)
            game.moves.append(TimedMove(Action(action), cell, seconds))
        game.counted = bool(self.query("SELECT 1 FROM results WHERE game = ?", game.id))

    # Results

    def entries(self) -> list[Entry]:
        """Every result, the oldest first."""
        entries = []
        for row in self.query("SELECT * FROM results ORDER BY ended"):
            _, ended, assisted, *result = row
            if None not in row[:-2]:
                entries.append(Entry(ended, bool(assisted), Result(*result)))
        return entries

    def add_figures(self, game: Saved, bbbv: int, clicks: int) -> None:
        """Complete a result, unless an earlier ending has done so."""
        sql = "UPDATE results SET bbbv = ?, clicks = ? WHERE game = ? AND bbbv = 0"
        self.query(sql, bbbv, clicks, game.id)

    def is_record(self, game: Saved, result: Result, ranking: Ranking) -> bool:
        """Whether a game that has just been counted beats all clean games like it."""
        if ranking is Ranking.TIME:
            mark: float = result.seconds
            as_good = "won AND seconds <= ?"
        else:
            mark = result.score
            as_good = "score >= ?"
        sql = f"""
            SELECT game FROM results
            WHERE NOT assisted AND {as_good} AND kind = ?
            AND width = ? AND height = ? AND mines = ? AND first = ? AND logic = ?
            AND grade = ?
            LIMIT 2
        """
        size = (result.width, result.height, result.mines)
        rules = (result.first, result.logic, result.grade)
        rivals = self.query(sql, mark, result.kind, *size, *rules)
        return mark > 0 and rivals == [(game.id,)]


def stored_moves(db: sqlite3.Connection, game: Saved) -> int:
    sql = "SELECT max(number) FROM moves WHERE game = ?"
    (last,) = db.execute(sql, [game.id]).fetchone()
    return int(last or 0)


def share_assisted(db: sqlite3.Connection, game: Saved) -> None:
    """If the stored game or this copy of it is assisted, both are."""
    if game.assisted:
        db.execute("UPDATE games SET assisted = 1 WHERE id = ?", [game.id])
    sql = "SELECT 1 FROM games WHERE id = ? AND assisted"
    if db.execute(sql, [game.id]).fetchone():
        game.assisted = True


def write_game(db: sqlite3.Connection, game: Saved) -> None:
    """`number` is given once. `turn` goes up at each save, whatever the date says."""
    if not db.execute("SELECT 1 FROM games WHERE id = ?", [game.id]).fetchone():
        sql = """
            INSERT INTO games (id, kind, piped, number)
            SELECT ?, ?, ?, coalesce(max(number), 0) + 1 FROM games
        """
        db.execute(sql, [game.id, game.kind, game.piped])
    sql = """
        UPDATE games SET
            setup = ?, assisted = ?, over = ?, seconds = ?, touched = ?, board = ?,
            turn = (SELECT coalesce(max(turn), 0) + 1 FROM games)
        WHERE id = ?
    """
    board = fingerprint(mines_json(game.boards[0])) if game.boards else None
    state = [json.dumps(game.setup), game.assisted, game.over, game.seconds]
    db.execute(sql, [*state, time.time(), board, game.id])
    sql = "SELECT number FROM games WHERE id = ?"
    (game.number,) = db.execute(sql, [game.id]).fetchone()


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
