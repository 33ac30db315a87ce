"""Win rates, streaks, best times and high scores, worked out from the store's results."""

import time
from collections import defaultdict
from heapq import nlargest, nsmallest
from typing import Any

from minesweeper import Level
from sweeper.classic import describe
from sweeper.store import Result, Store

KEPT = 5  # best times of each kind of game, and high scores

Entry = tuple[float, bool, Result]


def day(ended: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(ended))


def tally(entries: list[Entry]) -> dict[str, Any]:
    """An assisted game is counted, but neither adds to a streak nor ends one."""
    streak = longest = 0
    for _, assisted, result in entries:
        if not assisted:
            streak = streak + 1 if result.won else 0
            longest = max(longest, streak)
    won = sum(result.won for _, _, result in entries)
    return {
        "played": len(entries),
        "won": won,
        "win_rate": won / len(entries) if entries else None,
        "assisted": sum(assisted for _, assisted, _ in entries),
        "streak": streak,
        "best_streak": longest,
    }


def of_kind(entries: list[Entry]) -> dict[str, Any]:
    one = entries[0][2]
    wins = [(r.seconds, ended, r) for ended, assisted, r in entries if r.won and not assisted]
    return {
        "name": describe(Level(one.width, one.height, one.mines), one.first, one.logic),
        **{key: getattr(one, key) for key in ("width", "height", "mines", "first", "logic")},
        **tally(entries),
        "best_times": [
            {"seconds": seconds, "3bv": result.bbbv, "clicks": result.clicks, "date": day(ended)}
            for seconds, ended, result in nsmallest(KEPT, wins)
        ],
    }


def summary(store: Store) -> dict[str, Any]:
    entries = store.results()
    kinds: dict[tuple[Any, ...], list[Entry]] = defaultdict(list)
    for entry in entries:
        result = entry[2]
        kind = (result.width * result.height, *result[3:8])
        kinds[kind].append(entry)
    ghosts = kinds.pop((0, 0, 0, 0, "", 0), [])
    scores = [(r.score, ended, r.won) for ended, assisted, r in ghosts if not assisted]
    best = [{"score": s, "won": bool(w), "date": day(e)} for s, e, w in nlargest(KEPT, scores)]
    return {
        **tally(entries),
        "levels": [of_kind(kinds[kind]) for kind in sorted(kinds)],
        "ghost": {**tally(ghosts), "high_scores": best},
    }


def headline(name: str, figures: dict[str, Any]) -> str:
    assisted = f", {figures['assisted']} assisted" if figures["assisted"] else ""
    played = f"won {figures['won']} of {figures['played']} ({figures['win_rate']:.0%}{assisted})"
    return f"{name}: {played}, streak {figures['streak']}, best {figures['best_streak']}"


def in_words(stats: dict[str, Any]) -> list[str]:
    if not stats["played"]:
        return ["No game has been finished yet."]
    lines = [headline("All games", stats)]
    for level in stats["levels"]:
        lines += ["", headline(level["name"], level)]
        for place, best in enumerate(level["best_times"], 1):
            pace = f"3BV {best['3bv']:3}   {best['clicks']:3} clicks"
            lines.append(f"  {place}. {best['seconds']:7.2f} s   {pace}   {best['date']}")
    if stats["ghost"]["played"]:
        lines += ["", headline("GhostSweeper", stats["ghost"])]
        for place, best in enumerate(stats["ghost"]["high_scores"], 1):
            whole = "   all three levels" if best["won"] else ""
            lines.append(f"  {place}. {best['score']:7,} points   {best['date']}{whole}")
    return lines
