"""The records in words, for `stats` and the Records page."""

from collections.abc import Mapping

from minesweeper import plural
from sweeper.storage.records import Json, League
from sweeper.storage.saved import Ranking


def record_lines(summary: Json, leagues: Mapping[str, League]) -> list[str]:
    if not summary["played"]:
        return ["No game has been finished yet."]
    lines = [headline("All games", summary)]
    for level in summary["levels"]:
        lines += ["", headline(level["name"], level), *best_times(level)]
    for kind, league in leagues.items():
        if league.ranking is Ranking.SCORE and summary[kind]["played"]:
            figures = summary[kind]
            lines += ["", headline(league.title, figures), *high_scores(figures)]
    return lines


def headline(title: str, figures: Json) -> str:
    rate = f"{figures['win_rate']:.0%}"
    if figures["assisted"]:
        rate += f", {figures['assisted']} assisted"
    won = f"won {figures['won']} of {figures['played']} ({rate})"
    return f"{title}: {won}, streak {figures['streak']}, best {figures['best_streak']}"


def best_times(figures: Json) -> list[str]:
    lines = []
    for place, best in enumerate(figures["best_times"], 1):
        pace = f"3BV {best['3bv']:3}   {plural(best['clicks'], 'click'):>10}"
        lines.append(f"  {place}. {best['seconds']:7.2f} s   {pace}   {best['date']}")
    return lines


def high_scores(figures: Json) -> list[str]:
    lines = []
    for place, best in enumerate(figures["high_scores"], 1):
        whole = "   all three levels" if best["won"] else ""
        lines.append(f"  {place}. {best['score']:7,} points   {best['date']}{whole}")
    return lines
