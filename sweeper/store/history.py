"""The list of stored games."""

import json
import operator
from typing import Any, NamedTuple

from sweeper.store.saved import Saved, as_date, as_seconds
from sweeper.store.store import Store

SQL = """
    SELECT number, games.kind, setup, over, touched,
        CASE WHEN over THEN coalesce(results.assisted, games.assisted)
            ELSE games.assisted END,
        CASE WHEN over THEN coalesce(results.seconds, games.seconds)
            ELSE games.seconds END,
        won, bbbv
    FROM games LEFT JOIN results ON game = id
    ORDER BY number DESC LIMIT ?
"""
ENDINGS = {1: "won", 0: "lost", None: "lost"}


class Entry(NamedTuple):
    """A game, by its first ending if it is over."""

    number: int
    kind: str
    title: str
    state: str  # "won", "lost" or "unfinished"
    assisted: bool
    seconds: float
    touched: float
    bbbv: int  # 0 if it is not known


def newest_games(store: Store, count: int) -> list[Entry]:
    """The newest games that are not damaged."""

    def listed(*row: Any) -> Entry:
        number, kind, setup, over, touched, assisted, seconds, won, bbbv = row
        title = Saved(kind, json.loads(setup)).title
        state = ENDINGS[won] if over else "unfinished"
        times = as_seconds(seconds), as_date(touched), int(bbbv or 0)
        return Entry(operator.index(number), kind, title, state, bool(assisted), *times)

    return store.read(listed, SQL, count)
