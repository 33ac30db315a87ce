"""Writing a game. One move is one transaction.

The queries pass over a number of 1e12 or more, and one that is text: both are damage.
"""

from __future__ import annotations

import json
import time
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from sweeper.rules.figures import Figures
from sweeper.rules.moves import TimedMove
from sweeper.store import clean
from sweeper.store.saved import Result, Saved, mines_json, new_id
from sweeper.store.store import Store

if TYPE_CHECKING:
    import sqlite3


class Written(NamedTuple):
    """What has come of a save."""

    game: Saved  # as it is now stored
    is_first_ending: bool = False  # Its result has just been counted.


def save(store: Store, game: Saved, result: Result | None = None) -> Written:
    """Write what is new in a game. `result` is given whenever the game is over."""
    as_it_is_now = replace(game)  # The file may take it only later.
    subject = "" if result else game.id  # No later save may replace an ending.
    job = partial(write, game=as_it_is_now, result=result)
    written = store.run_change(job, subject) or Written(game)
    if game.number and game.number != written.game.number:
        store.locks.release(game.number)
    if written.game.number:
        store.locks.take(written.game.number)
    if written.game.assisted and not game.assisted:
        store.warn(clean.SEEN_ELSEWHERE)
    return written


def add_figures(store: Store, game: Saved, figures: Figures, slips: int | None) -> None:
    """Add the 3BV, clicks and slips to a result that is already saved.

    They take a moment to count, so the result does not wait for them.
    """
    # A classic game's score is the 3BV that it solved. GhostSweeper has its own.
    sql = """
        UPDATE results SET score = max(score, ?), bbbv = ?, clicks = ?, slips = ?
        WHERE game = ?
    """
    store.change(sql, figures.solved, figures.bbbv, figures.clicks, slips, game.id)


def write(db: sqlite3.Connection, game: Saved, result: Result | None) -> Written:
    """Store a game's new boards and moves, and its first result, in one transaction.

    If a game was resumed twice, the copy that moves second is a game of its own.
    """
    with db:
        db.execute("BEGIN IMMEDIATE")
        game = replace(game)  # a copy, so that the caller's game is not changed
        made = count(db, "moves", game)
        if has_diverged(db, game, made):
            game = replace(game, id=game.spare_id, spare_id=new_id(), assisted=True)
            made = count(db, "moves", game)  # A queued save may have begun it already.
        game.counted = has_result(db, game)
        is_ending = result is not None and not game.counted
        game.assisted = clean.is_assisted(db, game, is_ending)
        if is_behind(db, game, made):
            sql = "UPDATE games SET assisted = ? WHERE id = ?"
            db.execute(sql, [game.assisted, game.id])
            return Written(game)
        game.number = write_game(db, game)
        boards = count(db, "boards", game)
        for number, mines in enumerate(game.boards[boards:], boards + 1):
            insert(db, "boards", game.id, number, mines_json(mines))
        for number, move in enumerate(game.moves[made:], made + 1):
            insert(db, "moves", game.id, number, *columns_of(move))
        if result and is_ending:
            insert(db, "results", game.id, time.time(), game.assisted, *result)
            game.counted = True
    return Written(game, is_ending)


def count(db: sqlite3.Connection, table: str, game: Saved) -> int:
    """How many boards or moves of a game are stored."""
    sql = f"SELECT max(number) FROM {table} WHERE game = ? AND number < 1e12"
    (last,) = db.execute(sql, [game.id]).fetchone()
    return int(last or 0)


def has_diverged(db: sqlite3.Connection, game: Saved, made: int) -> bool:
    """Whether another copy, which has stored `made` moves, has made a different one."""
    number = min(made, len(game.moves))
    if number < 1:
        return False
    sql = "SELECT action, row, col, seconds FROM moves WHERE game = ? AND number = ?"
    stored = db.execute(sql, [game.id, number]).fetchone()
    return bool(stored != columns_of(game.moves[number - 1]))


def is_behind(db: sqlite3.Connection, game: Saved, made: int) -> bool:
    """Whether the stored game, of `made` moves, is ahead in moves or else in time."""
    if made != len(game.moves):
        return made > len(game.moves)
    sql = "SELECT 1 FROM games WHERE id = ? AND seconds > ?"
    return bool(db.execute(sql, [game.id, game.seconds]).fetchone())


def has_result(db: sqlite3.Connection, game: Saved) -> bool:
    sql = "SELECT 1 FROM results WHERE game = ?"
    return bool(db.execute(sql, [game.id]).fetchone())


def columns_of(move: TimedMove) -> tuple[Any, ...]:
    """The values that stand for a move in the table of moves."""
    row, col = move.cell or (None, None)
    return move.action.value, row, col, move.seconds


def write_game(db: sqlite3.Connection, game: Saved) -> int:
    """Write a game's row in the table of games, and return its number.

    The column `turn` orders the saves. It goes up at each one, whatever the date says.
    """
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
    # In a damaged store, the number may be text or null, or the row may be missing.
    sql = "SELECT CAST(number AS INT) FROM games WHERE id = ?"
    row = db.execute(sql, [game.id]).fetchone()
    if row is None or row[0] is None:
        return 0
    return int(row[0])


def insert(db: sqlite3.Connection, table: str, *values: object) -> None:
    """Add a row to a table, unless a row with its key is already there."""
    places = ", ".join(["?"] * len(values))
    db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({places})", values)
