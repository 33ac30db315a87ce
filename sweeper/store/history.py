"""The list of stored games."""

import json
from typing import Any, NamedTuple

from sweeper.store.saved import Saved, as_date, as_seconds, as_whole_number
from sweeper.store.store import HIGHEST_NUMBER, Store

SQL = """
    SELECT number, games.kind, setup, over, touched,
        coalesce(results.assisted, games.assisted),
        coalesce(results.seconds, games.seconds),
        won, bbbv, score, width * height
    FROM games LEFT JOIN results ON game = id
    ORDER BY number DESC LIMIT ?
"""
ENDINGS = {1: "won", 0: "lost", None: "lost"}


class Entry(NamedTuple):
    """One game in the history. If it has ever ended, its first ending is described."""

    number: int
    kind: str
    title: str
    state: str  # "won", "lost" or "unfinished"
    assisted: bool
    seconds: float
    touched: float
    bbbv: int  # 0 if it is not known
    solved: int  # of the 3BV; 0 if it is not known
    cells: int  # of its board, once it has ended
    can_go_on: bool  # It is unfinished, or its ending has been undone.


def newest_games(store: Store, count: int) -> list[Entry]:
    """The newest games that are not damaged."""

    def listed(*row: Any) -> Entry:
        """Make an entry of a stored row. One that is damaged raises an error."""
        number, kind, setup, over, touched, assisted, seconds, *result = row
        won, bbbv, solved, cells = result
        has_ended = over or won is not None
        return Entry(
            as_whole_number(number),
            kind,
            title=Saved(kind, json.loads(setup)).title,
            state=ENDINGS[won] if has_ended else "unfinished",
            assisted=bool(assisted),
            seconds=as_seconds(seconds),
            touched=as_date(touched),
            bbbv=int(bbbv or 0),
            solved=int(solved or 0),
            cells=int(cells or 0),
            can_go_on=not over,
        )

    return store.read(listed, SQL, count)


def could_set_record(store: Store, number: int) -> bool:
    """Whether game N is unfinished and clean, found without replaying its moves."""
    clauses = "number = ? AND NOT over AND NOT assisted"
    return bool(store.keys(clauses, min(number, HIGHEST_NUMBER)))
