"""Win rates, streaks, best times and high scores, as the JSON of `stats`."""

import time
from collections import defaultdict
from collections.abc import Mapping
from heapq import nlargest, nsmallest
from typing import Any, NamedTuple

from minesweeper import Level
from sweeper.rules.setup import Variant
from sweeper.storage.saved import Ranking, Result
from sweeper.storage.store import Entry

KEPT = 5  # best times of each variant, and high scores of each mode

Json = dict[str, Any]


class League(NamedTuple):
    """How the games of one mode are named and ranked."""

    title: str  # "" for the classic game, whose variants need no more of a name
    ranking: Ranking


def summary(entries: list[Entry], leagues: Mapping[str, League]) -> Json:
    """Modes that are ranked by time share "levels". Each other has its own key."""
    levels = []
    scored = {}
    for kind, league in leagues.items():
        of_kind = [entry for entry in entries if entry.result.kind == kind]
        if league.ranking is Ranking.TIME:
            levels += by_variant(of_kind, league.title)
        else:
            scored[kind] = {**tally(of_kind), "high_scores": high_scores(of_kind)}
    return {**tally(entries), "levels": levels, **scored}


def tally(entries: list[Entry]) -> Json:
    """An assisted game is counted, but neither adds to a streak nor ends one."""
    streak = 0
    best_streak = 0
    for entry in entries:
        if not entry.assisted:
            streak = streak + 1 if entry.result.won else 0
            best_streak = max(best_streak, streak)
    won = sum(entry.result.won for entry in entries)
    return {
        "played": len(entries),
        "won": won,
        "win_rate": won / len(entries) if entries else None,
        "assisted": sum(entry.assisted for entry in entries),
        "streak": streak,
        "best_streak": best_streak,
    }


def by_variant(entries: list[Entry], title: str) -> list[Json]:
    """The figures of each variant that has been played, the smallest board first."""
    groups = defaultdict(list)
    for entry in entries:
        groups[variant_key(entry.result)].append(entry)
    return [of_variant(groups[key], title) for key in sorted(groups)]


def variant_key(result: Result) -> tuple[int, int, int, str, int, str]:
    area = result.width * result.height
    return area, result.width, result.mines, result.first, result.logic, result.grade


def of_variant(entries: list[Entry], title: str) -> Json:
    one = entries[0].result
    level = Level(one.width, one.height, one.mines)
    variant = Variant(level, one.first, one.logic, one.grade)
    return {
        "name": f"{title}, {variant.describe()}" if title else variant.describe(),
        "width": one.width,
        "height": one.height,
        "mines": one.mines,
        "first": one.first,
        "logic": one.logic,
        "grade": one.grade or None,
        **tally(entries),
        "best_times": best_times(entries),
    }


def best_times(entries: list[Entry]) -> list[Json]:
    wins = [entry for entry in entries if entry.result.won and not entry.assisted]
    return [
        {
            "seconds": entry.result.seconds,
            "3bv": entry.result.bbbv,
            "clicks": entry.result.clicks,
            "date": day(entry.ended),
        }
        for entry in nsmallest(KEPT, wins, key=lambda entry: entry.result.seconds)
    ]


def high_scores(entries: list[Entry]) -> list[Json]:
    clean = [entry for entry in reversed(entries) if not entry.assisted]
    return [
        {
            "score": entry.result.score,
            "won": bool(entry.result.won),
            "date": day(entry.ended),
        }
        for entry in nlargest(KEPT, clean, key=lambda entry: entry.result.score)
    ]


def day(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))
