"""The rule for a clean game, which is one that can set a record.

A game is assisted if
- its player used an assist, which its mode notes;
- its seed was chosen (today's puzzle apart), it came from a file, or it is piped in;
- it could be studied off the clock: exported, reviewed, or open in two places; or
- it has a twin: another game from the same seed, or on the same mines.

`is_assisted` makes the final decision, in the transaction that stores the result. The
rest of this file finds the same out early, so that the player is told.
"""

from __future__ import annotations

import datetime
from dataclasses import replace
from typing import TYPE_CHECKING

from minesweeper import InputError
from sweeper.store.saved import Saved, mines_json
from sweeper.store.store import Store

if TYPE_CHECKING:
    import sqlite3

SEEN_ELSEWHERE = "This game is assisted, since its board has been seen elsewhere."
# The seed is matched with a comma after it, so that 12 does not match 123. `board` is a
# checksum of the mines. Comparing it first avoids reading them for most games. It is
# null in games that ended in format 1.
TWINS = """
    SELECT id, NOT over AND NOT assisted FROM games WHERE id != ? AND (
        instr(replace(setup, '}', ','), ?)
        OR (coalesce(board = ?, 1) AND EXISTS (
            SELECT 1 FROM boards WHERE game = id AND boards.number = 1 AND mines = ?
        ))
    )
"""


def is_assisted(db: sqlite3.Connection, game: Saved, is_ending: bool) -> bool:
    """Whether a game is assisted, according to this copy of it or to the store."""
    sql = "SELECT 1 FROM games WHERE id = ? AND assisted"
    if game.assisted or db.execute(sql, [game.id]).fetchone():
        return True
    return is_ending and bool(db.execute(TWINS, likeness(game)).fetchone())


def likeness(game: Saved) -> tuple[object, ...]:
    """The values that the query `TWINS` needs to find the twins of a game.

    A board without mines is not matched by its mines.
    """
    mines = mines_json(game.boards[0]) if any(game.boards) else None
    return (
        game.id,
        f'"seed": {game.setup.get("seed", "none")},',
        game.fingerprint(),
        mines,
    )


def begin(store: Store, game: Saved, seed_was_given: bool) -> Saved:
    """Return a copy of a new game that says whether it is assisted from the start.

    A twin that could still set a record is made assisted too.
    """
    if not (seed_was_given or game.setup.get("file")):
        return replace(game, assisted=game.piped)
    twins = store.query(TWINS, *likeness(game))
    for key, could_set_record in twins:
        if could_set_record:
            spoil(store, key, "its board is being played again")
    is_todays_puzzle = game.setup.get("daily") == datetime.date.today().isoformat()
    is_clean = is_todays_puzzle and not (twins or game.piped or game.assisted)
    return replace(game, assisted=not is_clean)


def resume(store: Store, game: Saved, piped: bool) -> Saved:
    """Return a game that is being resumed, marked as assisted if it now is."""
    if piped:
        spoil(store, game.id, "its moves are piped in")
    elif game.number and not store.locks.take(game.number):
        spoil(store, game.id, "it is open in two places")
    else:
        return game
    return replace(game, assisted=True)


def spoil(store: Store, key: str, why: str, must_be_saved: bool = False) -> None:
    """If a stored game is unfinished and clean, make it assisted, and say so.

    Give `must_be_saved` if the player is about to see the game in a way that leaves no
    other trace. An error is then raised if a lock keeps this change from being saved.
    """
    sql = "SELECT number FROM games WHERE id = ? AND NOT over AND NOT assisted"
    for number in store.read(int, sql, key):
        store.change("UPDATE games SET assisted = 1 WHERE id = ?", key)
        if must_be_saved and store.is_locked_out:
            raise InputError(
                f"Game {number} must first be marked as assisted, but the store is "
                "locked. Try again when the other program has finished with it."
            )
        store.warn(f"Game {number} is now assisted, and can set no record: {why}.")
