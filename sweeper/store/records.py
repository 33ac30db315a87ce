"""Win rates, streaks, records and progress, as the JSON of `stats`.

A store may hold a hundred thousand results, so SQLite does the counting, on an index.
"""

import json
import operator
import statistics
import time
from collections import defaultdict
from typing import Any, NamedTuple

from minesweeper import FIRST_RULES, Level
from sweeper.dealing import ANY_BOARD, BRUTE_FORCE, COUNTING, GRADES
from sweeper.rules.setup import GIVEN, Setup, Variant
from sweeper.store.saved import CLASSIC, GHOST, Result, Saved, as_date
from sweeper.store.store import Store

KEPT = 5  # best times of each variant, and high scores of each mode
RECENT_WINS = 10  # in the recent average
RECENT = 20  # games whose times and slips are listed

SOUND = "won IN (0, 1) AND assisted IN (0, 1) AND seconds BETWEEN 0 AND 1e9"
KEY = "kind, width, height, mines, first, logic, grade"
CLEAN = f"({KEY}) = (?, ?, ?, ?, ?, ?, ?) AND assisted = 0 AND {SOUND}"
# A board that is cleared by its first click took no time, and no skill.
TIMED_WIN = "won = 1 AND seconds > 0 AND clicks != 1"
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

    @classmethod
    def of(cls, variant: Variant) -> "Key":
        level, first, logic, grade = variant
        return cls(CLASSIC, level.width, level.height, level.mines, first, logic, grade)

    def variant(self) -> Variant:
        """A key that is damaged raises an error."""
        is_sound = (
            self.kind == CLASSIC
            and self.first in (*FIRST_RULES, GIVEN)
            and self.logic in (ANY_BOARD, COUNTING, BRUTE_FORCE)
            and self.grade in ("", *GRADES)
        )
        if not is_sound:
            raise ValueError("its rules make no sense")
        level = Level(*map(operator.index, (self.width, self.height, self.mines)))
        return Variant(level, self.first, self.logic, self.grade)


class Outcomes(NamedTuple):
    """A "1" for each win and a "0" for each loss, the oldest first."""

    clean: str = ""
    assisted: str = ""
    unfinished: int = 0  # games, which would hide a loss if they were left out

    def tally(self) -> Json:
        """An assisted game is counted, but neither adds to a streak nor ends one."""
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
    def __init__(self, store: Store) -> None:
        self.store = store
        self.query = store.query

    def summary(self) -> Json:
        groups = self.outcomes_by_key()
        ghost = self.of_scored(Key(GHOST), groups[Key(GHOST)])
        levels = [
            {"name": key.variant().describe(), **self.of_timed(key, outcomes)}
            for key, outcomes in groups.items()
            if key.kind == CLASSIC and (outcomes.clean or outcomes.assisted)
        ]
        levels.sort(key=smallest_first)
        return {**self.overall(groups).tally(), "levels": levels, GHOST: ghost}

    def outcomes_by_key(self) -> dict[Key, Outcomes]:
        groups: dict[Key, Outcomes] = defaultdict(Outcomes)

        def add_results(assisted: int, outcomes: str, *fields: Any) -> int:
            key = Key(*fields)
            if key.kind != GHOST:
                key.variant()
            if assisted:
                groups[key] = groups[key]._replace(assisted=outcomes)
            else:
                groups[key] = groups[key]._replace(clean=outcomes)
            return len(outcomes)

        def add_unfinished(kind: str, setup: str) -> None:
            key = Key(kind)
            if kind != GHOST:
                key = Key.of(Setup.from_json(json.loads(setup)).variant)
            groups[key] = groups[key]._replace(unfinished=groups[key].unfinished + 1)

        sql = f"""
            SELECT assisted, group_concat(won, ''), {KEY} FROM results
            WHERE {SOUND} GROUP BY {KEY}, assisted
        """
        counted = sum(self.store.read(add_results, sql))
        if self.query("SELECT 1 FROM results LIMIT 1 OFFSET ?", counted):
            self.store.note_damage()
        self.store.read(add_unfinished, UNFINISHED)
        return groups

    def overall(self, groups: dict[Key, Outcomes]) -> Outcomes:
        sql = f"""
            SELECT group_concat(won, '') FROM results NOT INDEXED
            WHERE assisted = 0 AND {SOUND}
        """
        clean = "".join(outcomes or "" for (outcomes,) in self.query(sql))
        assisted = "".join(each.assisted for each in groups.values())
        return Outcomes(
            clean, assisted, sum(each.unfinished for each in groups.values())
        )

    def of_timed(self, key: Key, outcomes: Outcomes) -> Json:
        sql = f"""
            SELECT seconds FROM results WHERE {CLEAN} AND {TIMED_WIN}
            ORDER BY ended DESC LIMIT {RECENT}
        """
        times = [seconds for (seconds,) in reversed(self.query(sql, *key))]
        sql = f"""
            SELECT max(bbbv / seconds) FROM results
            WHERE {CLEAN} AND {TIMED_WIN} AND bbbv BETWEEN 1 AND 1e5
        """
        speeds = [speed for (speed,) in self.query(sql, *key)]
        return {
            "width": key.width,
            "height": key.height,
            "mines": key.mines,
            "first": key.first,
            "logic": key.logic,
            "grade": key.grade or None,
            **outcomes.tally(),
            "best_times": self.best_times(key),
            "recent_average": statistics.fmean(times[-RECENT_WINS:]) if times else None,
            "best_3bv_per_second": speeds[0] if speeds else None,
            "recent_times": times,
            "recent_slips": self.recent_slips(key),
        }

    def of_scored(self, key: Key, outcomes: Outcomes) -> Json:
        sql = f"""
            SELECT rowid FROM results WHERE {CLEAN} AND score BETWEEN 0 AND 1e9
            ORDER BY score DESC, ended DESC LIMIT {KEPT}
        """
        high_scores = [
            {
                "score": best["score"],
                "won": bool(best["won"]),
                "date": best["date"],
                "game": best["game"],
            }
            for best in self.details(sql, key)
        ]
        slips = self.recent_slips(key)
        return {**outcomes.tally(), "high_scores": high_scores, "recent_slips": slips}

    def best_times(self, key: Key) -> list[Json]:
        sql = f"""
            SELECT rowid FROM results WHERE {CLEAN} AND {TIMED_WIN}
            ORDER BY seconds, ended LIMIT {KEPT}
        """
        wanted = ("seconds", "3bv", "clicks", "date", "game", "no_flags")
        return [
            {name: best[name] for name in wanted} for best in self.details(sql, key)
        ]

    def details(self, choice: str, key: Key) -> list[Json]:
        """All that is shown of the results whose row ids a query chooses."""
        sql = """
            SELECT results.seconds, bbbv, clicks, score, won, ended, number,
                NOT EXISTS (SELECT 1 FROM moves WHERE game = id AND action = 'mark')
            FROM results LEFT JOIN games ON game = id WHERE results.rowid = ?
        """
        found = []
        for (rowid,) in self.query(choice, *key):
            found += self.store.read(detail, sql, rowid)
        return found

    def recent_slips(self, key: Key) -> list[int | None]:
        """For the latest clean games. None is for one whose slips were not counted."""
        sql = f"""
            SELECT slips FROM results WHERE {CLEAN} ORDER BY ended DESC LIMIT {RECENT}
        """
        rows = reversed(self.query(sql, *key))
        return [n if isinstance(n, int) and n >= 0 else None for (n,) in rows]

    def lead(self, game: Saved, result: Result) -> "Record | None":
        """Whether a game that has just been counted beats all clean games like it."""
        if game.assisted or not self.store.is_saving:
            return None
        key = Key(*(getattr(result, field) for field in Key._fields))
        if result.kind == CLASSIC:
            if not result.won or result.seconds == 0:
                return None
            sql = f"SELECT game, seconds - ? FROM results WHERE {CLEAN} AND {TIMED_WIN}"
            mark: float = result.seconds
        else:
            if result.score == 0:
                return None
            sql = f"SELECT game, ? - score FROM results WHERE {CLEAN}"
            mark = result.score
        rivals = self.query(f"{sql} ORDER BY 2 LIMIT 2", mark, *key)
        margins = [margin for rival, margin in rivals if rival != game.id]
        if len(margins) == len(rivals) or (margins and not (margins[0] or 0) > 0):
            return None
        return Record(margins[0] if margins else None)


class Record(NamedTuple):
    margin: float | None  # over the one before; None if it is the first


def detail(*row: Any) -> Json:
    """A result that is among the best."""
    seconds, bbbv, clicks, score, won, ended, number, no_flags = row
    return {
        "seconds": float(seconds),
        "3bv": int(bbbv),
        "clicks": int(clicks),
        "score": int(score),
        "won": won,
        "date": time.strftime("%Y-%m-%d", time.localtime(as_date(ended))),
        "game": int(number) if number else None,
        "no_flags": bool(no_flags and number),
    }


def smallest_first(level: Json) -> tuple[Any, ...]:
    area = level["width"] * level["height"]
    rules = (level["first"], level["logic"], ["", *GRADES].index(level["grade"] or ""))
    return area, level["width"], level["mines"], *rules
