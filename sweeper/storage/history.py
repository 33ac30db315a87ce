"""The list of stored games."""

import json
from typing import Any, NamedTuple

from sweeper.storage.saved import is_date, is_duration
from sweeper.storage.store import Store

SQL = """
    SELECT number, games.kind, setup, over, touched,
        CASE WHEN over THEN coalesce(results.assisted, games.assisted)
            ELSE games.assisted END,
        CASE WHEN over THEN coalesce(results.seconds, games.seconds)
            ELSE games.seconds END,
        won
    FROM games LEFT JOIN results ON game = id
    ORDER BY number DESC LIMIT ?
"""


class Listed(NamedTuple):
    """A game, by its first ending if it is over."""

    number: int
    kind: str
    setup: dict[str, Any]
    state: str  # "won", "lost" or "unfinished"
    assisted: bool
    seconds: float
    touched: float


def newest_games(store: Store, count: int) -> list[Listed]:
    if not store.database.exists():
        return []
    games = [listed(*row) for row in store.query(SQL, count)]
    if None in games:
        store.note_damage()
    return [game for game in games if game]


def listed(
    number: Any,
    kind: Any,
    setup: Any,
    over: Any,
    touched: Any,
    assisted: Any,
    seconds: Any,
    won: Any,
) -> Listed | None:
    """None if the row is damaged."""
    if not (isinstance(number, int) and isinstance(kind, str) and won in (0, 1, None)):
        return None
    if not (is_duration(seconds) and is_date(touched)):
        return None
    try:
        rules = dict(json.loads(setup))
    except (TypeError, ValueError):
        return None
    ending = "won" if won else "lost"
    state = ending if over else "unfinished"
    return Listed(number, kind, rules, state, bool(assisted), seconds, touched)
