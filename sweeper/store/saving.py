"""Writing a game. One move is one transaction.

The queries pass over a number of 1e12 or more, and one that is text: both are damage.
"""

from __future__ import annotations

import json
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sweeper.rules.moves import TimedMove
from sweeper.store import clean
from sweeper.store.saved import Result, Saved, mines_json, new_id
from sweeper.store.store import Store

if TYPE_CHECKING:
    import sqlite3


def save(store: Store, game: Saved, result: Result | None = None) -> Saved:
    """Write what is new in a game. Returns the game as it is now stored."""
    stored = store.run(lambda db: write(db, game, result)) or game
    if stored.number and store.is_saving:
        store.locks.take(stored.number)
    if stored.assisted and not game.assisted:
        store.warn(clean.SEEN_ELSEWHERE)
    return stored


def add_figures(
    store: Store, game: Saved, bbbv: int, clicks: int, slips: int | None
) -> None:
    """Complete a result. These take a moment, and so come after it is saved."""
    sql = "UPDATE results SET bbbv = ?, clicks = ?, slips = ? WHERE game = ?"
    store.change(sql, bbbv, clicks, slips, game.id)


def write(db: sqlite3.Connection, game: Saved, result: Result | None) -> Saved:
    """If a game was resumed twice, the copy that moves second is a game of its own."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        game = replace(game, assisted=clean.is_assisted(db, game, result is not None))
        made = count(db, "moves", game)
        if not agrees(db, game, min(made, len(game.moves))):
            game = replace(game, id=new_id(), assisted=True)
            made = 0
        if made > len(game.moves):  # The other copy is ahead, and this has not moved.
            sql = "UPDATE games SET assisted = ? WHERE id = ?"
            db.execute(sql, [game.assisted, game.id])
            return game
        game.number = write_game(db, game)
        boards = count(db, "boards", game)
        for number, mines in enumerate(game.boards[boards:], boards + 1):
            insert(db, "boards", game.id, number, mines_json(mines))
        for number, move in enumerate(game.moves[made:], made + 1):
            insert(db, "moves", game.id, number, *columns_of(move))
        if result:
            insert(db, "results", game.id, time.time(), game.assisted, *result)
            game.counted = True
    return game


def count(db: sqlite3.Connection, table: str, game: Saved) -> int:
    """How many boards or moves of a game are stored."""
    sql = f"SELECT max(number) FROM {table} WHERE game = ? AND number < 1e12"
    (last,) = db.execute(sql, [game.id]).fetchone()
    return int(last or 0)


def agrees(db: sqlite3.Connection, game: Saved, number: int) -> bool:
    """Whether the stored move of this number is the game's own."""
    sql = "SELECT action, row, col, seconds FROM moves WHERE game = ? AND number = ?"
    stored = db.execute(sql, [game.id, number]).fetchone()
    return number < 1 or bool(stored == columns_of(game.moves[number - 1]))


def columns_of(move: TimedMove) -> tuple[Any, ...]:
    row, col = move.cell or (None, None)
    return move.action.value, row, col, move.seconds


def write_game(db: sqlite3.Connection, game: Saved) -> int:
    """Returns its number. `turn` goes up at each save, whatever the date says."""
    sql = """
        INSERT OR IGNORE INTO games (id, kind, piped, daily, number)
        SELECT ?, ?, ?, ?, coalesce(max(number), 0) + 1 FROM games WHERE number < 1e12
    """
    db.execute(sql, [game.id, game.kind, game.piped, game.setup.get("daily") or None])
    sql = """
        UPDATE games SET
            setup = ?, assisted = ?, over = ?, seconds = ?, touched = ?, board = ?,
            turn = (SELECT coalesce(max(turn), 0) + 1 FROM games WHERE turn < 1e12)
        WHERE id = ?
    """
    state = [json.dumps(game.setup), game.assisted, game.over, game.seconds]
    db.execute(sql, [*state, time.time(), game.fingerprint(), game.id])
    sql = "SELECT CAST(total(number) AS INT) FROM games WHERE id = ?"
    return int(db.execute(sql, [game.id]).fetchone()[0])


def insert(db: sqlite3.Connection, table: str, *values: object) -> None:
    places = ", ".join("?" * len(values))
    db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({places})", values)
