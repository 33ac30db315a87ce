"""Win rates, streaks, records and progress, as the JSON of `stats`.

A store may hold a hundred thousand results, so SQLite does the counting, on an index.
"""

import datetime
import json
import statistics
import time
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from minesweeper import FIRST_RULES, Level
from sweeper.dealing import ANY_BOARD, BRUTE_FORCE, COUNTING, GRADES
from sweeper.rules.setup import GIVEN, Setup, Variant
from sweeper.store.daily import daily_results, runs_of_days
from sweeper.store.saved import CLASSIC, GHOST, Result, Saved, as_date, as_whole_number
from sweeper.store.store import Store

KEPT = 5  # best times of each variant, high scores, and latest daily puzzles
RECENT_WINS = 10  # in the recent average
RECENT = 20  # games whose times and slips are listed

# A result is sound if it is not damaged. The bounds here are far beyond real games.
SOUND = "won IN (0, 1) AND assisted IN (0, 1) AND seconds BETWEEN 0 AND 1e9"
KEY = "kind, width, height, mines, first, logic, grade"
CLEAN = f"({KEY}) = (?, ?, ?, ?, ?, ?, ?) AND assisted = 0 AND {SOUND}"
# A board that is cleared by its first click took no time, and no skill.
TIMED_WIN = "won = 1 AND seconds > 0 AND clicks != 1"
# Null for a game whose slips were not counted.
SLIPS = "CASE WHEN typeof(slips) = 'integer' AND slips >= 0 THEN slips END"
UNFINISHED = """
    SELECT kind, setup FROM games
    WHERE NOT over AND NOT EXISTS (SELECT 1 FROM results WHERE game = id)
"""

Json = dict[str, Any]


class Key(NamedTuple):
    """Results with the same key are compared with each other."""

    kind: str
    width: int = 0
    height: int = 0
    mines: int = 0
    first: str = ""
    logic: int = 0
    grade: str = ""

    def variant(self) -> Variant:
        """The variant that this key stands for. A damaged key raises an error."""
        is_sound = (
            self.kind == CLASSIC
            and self.first in (*FIRST_RULES, GIVEN)
            and self.logic in (ANY_BOARD, COUNTING, BRUTE_FORCE)
            and self.grade in ("", *GRADES)
        )
        if not is_sound:
            raise ValueError("its rules make no sense")
        level = Level(*map(as_whole_number, (self.width, self.height, self.mines)))
        return Variant(level, self.first, self.logic, self.grade)


@dataclass
class Outcomes:
    """How some games ended: "1" for each win and "0" for each loss, oldest first."""

    clean: str = ""
    assisted: str = ""
    unfinished: int = 0  # games, which would hide a loss if they were left out

    def tally(self) -> Json:
        """Count the games, the wins and the streaks.

        An assisted game is counted, but neither adds to a streak nor ends one.
        """
        played = len(self.clean) + len(self.assisted)
        won = self.clean.count("1") + self.assisted.count("1")
        streaks = self.clean.split("0")
        return {
            "played": played,
            "won": won,
            "win_rate": won / played if played else None,
            "unfinished": self.unfinished,
            "assisted": len(self.assisted),
            "streak": len(streaks[-1]),
            "best_streak": max(map(len, streaks)),
            "clean": {"played": len(self.clean), "won": self.clean.count("1")},
        }


class Records:
    """The figures that are worked out from the results in a store."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def summary(self) -> Json:
        """All the figures that `stats` shows."""
        groups = self.outcomes_by_key()
        ghost = self.of_scored(Key(GHOST), groups[Key(GHOST)])
        played = [
            key
            for key, outcomes in groups.items()
            if key.kind == CLASSIC and (outcomes.clean or outcomes.assisted)
        ]
        played.sort(key=smallest_first)
        levels = [self.of_timed(key, groups[key]) for key in played]
        overall = self.overall(groups).tally()
        return {**overall, "levels": levels, GHOST: ghost, "daily": self.of_daily()}

    def outcomes_by_key(self) -> dict[Key, Outcomes]:
        """Group the wins, losses and unfinished games by the key of their rules."""
        groups: dict[Key, Outcomes] = defaultdict(Outcomes)

        def add_results(assisted: int, outcomes: str, *fields: Any) -> int:
            """Note one group of results, and return how many it holds."""
            key = Key(*fields)
            if key.kind != GHOST:
                key.variant()  # This raises an error if the key is damaged.
            if assisted:
                groups[key].assisted = outcomes
            else:
                groups[key].clean = outcomes
            return len(outcomes)

        def add_unfinished(kind: str, setup: str) -> None:
            """Count one unfinished game under its key."""
            key = Key(kind)
            if kind != GHOST:
                level, first, logic, grade = Setup.from_json(json.loads(setup)).variant
                key = Key(
                    CLASSIC, level.width, level.height, level.mines, first, logic, grade
                )
            groups[key].unfinished += 1

        sql = f"""
            SELECT assisted, group_concat(won, ''), {KEY} FROM results
            WHERE {SOUND} GROUP BY {KEY}, assisted
        """
        counted = sum(self.store.read(add_results, sql))
        # Any row beyond the number counted was left out as damaged.
        uncounted = self.store.query("SELECT 1 FROM results LIMIT 1 OFFSET ?", counted)
        if uncounted:
            self.store.note_damage()
        self.store.read(add_unfinished, UNFINISHED)
        return groups

    def overall(self, groups: dict[Key, Outcomes]) -> Outcomes:
        """The outcomes of all games together, whatever their rules."""
        sql = f"""
            SELECT coalesce(group_concat(won, ''), '') FROM results NOT INDEXED
            WHERE assisted = 0 AND {SOUND}
        """
        clean = "".join(self.store.column(sql))
        assisted = "".join(each.assisted for each in groups.values())
        unfinished = sum(each.unfinished for each in groups.values())
        return Outcomes(clean, assisted, unfinished)

    def of_timed(self, key: Key, outcomes: Outcomes) -> Json:
        """The figures of one classic variant, whose records are times."""
        times = self.recent("seconds", key, among=f"{CLEAN} AND {TIMED_WIN}")
        sql = f"""
            SELECT max(bbbv / seconds) FROM results
            WHERE {CLEAN} AND {TIMED_WIN} AND bbbv BETWEEN 1 AND 1e5
        """
        speeds = self.store.column(sql, *key)
        best_times = self.best(
            key,
            among=TIMED_WIN,
            order="seconds, ended",
            shown="seconds 3bv clicks date game no_flags",
        )
        return {
            "name": key.variant().describe(),
            "width": key.width,
            "height": key.height,
            "mines": key.mines,
            "first": key.first,
            "logic": key.logic,
            "grade": key.grade or None,
            **outcomes.tally(),
            "best_times": best_times,
            "recent_average": statistics.fmean(times[-RECENT_WINS:]) if times else None,
            "best_3bv_per_second": speeds[0] if speeds else None,
            "recent_times": times,
            "recent_slips": self.recent(SLIPS, key),
        }

    def of_scored(self, key: Key, outcomes: Outcomes) -> Json:
        """The figures of a kind of game whose records are scores."""
        return {
            **outcomes.tally(),
            "high_scores": self.best(
                key,
                among="score BETWEEN 0 AND 1e9",
                order="score DESC, ended DESC",
                shown="score won date game",
            ),
            "recent_slips": self.recent(SLIPS, key),
        }

    def of_daily(self) -> Json:
        """The figures of all daily puzzles. Each also counts in its own level."""
        results = daily_results(self.store)
        clean = [result for result in results if not result.assisted]
        assisted = [result for result in results if result.assisted]
        outcomes = Outcomes(
            "".join("1" if result.won else "0" for result in clean),
            "".join("1" if result.won else "0" for result in assisted),
            len(self.store.query(f"{UNFINISHED} AND daily IS NOT NULL")),
        )
        runs = runs_of_days(results, datetime.date.today())
        return {
            **outcomes.tally(),
            "run_of_days": runs.present,
            "best_run_of_days": runs.best,
            "latest": [result._asdict() for result in reversed(clean[-KEPT:])],
        }

    def best(self, key: Key, among: str, order: str, shown: str) -> list[Json]:
        """The best few clean results, each with the details that `shown` names.

        `among` is an SQL condition that they must meet, and `order` ranks them.
        """
        # The inner query needs only the index, and so is quick.
        sql = f"""
            SELECT results.seconds AS seconds, bbbv, clicks, score, won, ended, number,
                NOT EXISTS (
                    SELECT 1 FROM moves WHERE game = id AND action = 'mark'
                    AND moves.seconds <= results.seconds -- and so not after an undo
                )
            FROM results LEFT JOIN games ON game = id
            WHERE results.rowid IN (
                SELECT rowid FROM results WHERE {CLEAN} AND {among}
                ORDER BY {order} LIMIT {KEPT}
            )
            ORDER BY {order}
        """
        found = self.store.read(detail, sql, *key)
        return [{name: best[name] for name in shown.split()} for best in found]

    def recent(self, figure: str, key: Key, among: str = CLEAN) -> list[Any]:
        """One figure of each of the latest results, the oldest first."""
        sql = f"""
            SELECT {figure} FROM results WHERE {among}
            ORDER BY ended DESC LIMIT {RECENT}
        """
        return self.store.column(sql, *key)[::-1]

    def lead(self, game: Saved, result: Result) -> "Record | None":
        """The record that a game has just set, if it beats all clean games like it."""
        will_be_kept = self.store.is_saving or self.store.is_locked_out
        if game.assisted or not will_be_kept:
            return None
        if result.kind == CLASSIC and result.won:
            behind = "seconds - ?"
            among = f"{CLEAN} AND {TIMED_WIN}"
            mark = result.seconds
        elif result.score:
            behind = "? - score"
            among = CLEAN
            mark = result.score
        else:
            return None
        key = [getattr(result, field) for field in Key._fields]
        # The best two games, each with how far it is behind this one.
        sql = f"""
            SELECT game, {behind} AS behind FROM results WHERE {among}
            ORDER BY behind LIMIT 2
        """
        # This game must come first: alone, or strictly ahead of the second.
        match self.store.query(sql, mark, *key):
            case [(game.id, _)]:
                return Record(margin=None)
            case [(game.id, _), (_, margin)] if margin > 0:
                return Record(margin)
        return None


class Record(NamedTuple):
    """A new record, and how far ahead it is."""

    margin: float | None  # over the one before; None if it is the first


def detail(*row: Any) -> Json:
    """Name the parts of a stored row that is among the best results."""
    seconds, bbbv, clicks, score, won, ended, number, no_flags = row
    return {
        "seconds": float(seconds),
        "3bv": int(bbbv),
        "clicks": int(clicks),
        "score": int(score),
        "won": bool(won),
        "date": time.strftime("%Y-%m-%d", time.localtime(as_date(ended))),
        "game": int(number) if number else None,
        "no_flags": bool(no_flags and number),
    }


def smallest_first(key: Key) -> tuple[object, ...]:
    """Sort variants by the size of their board, and then by their rules."""
    area = key.width * key.height
    difficulty = ["", *GRADES].index(key.grade)
    return area, key.width, key.mines, key.first, key.logic, difficulty
