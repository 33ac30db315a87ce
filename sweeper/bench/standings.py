"""What `bench` prints: one player's figures, or the ranked table of a contest."""

import math
from typing import Any

from minesweeper import plural
from sweeper.bench import Z_95, Report
from sweeper.bench.contest import Entrant
from sweeper.english import printable

HEADINGS = ["", "Player", "Won", "95% interval", "ms a game", "Faults", "Gap"]
ROW = "{:>3}  {:{width}}  {:>6}  {:>13}  {:>9}  {:>6}  {}"
TOO_CLOSE = "~"
GAP_KEY = [
    "Gap: points behind the row above, with a 95% margin, paired board by board.",
    f"{TOO_CLOSE} marks a gap that is too close to call.",
]


def ranked(entrants: list[Entrant]) -> list[Entrant]:
    """Best first. Of equals, the one with fewer faults, or else the one named first."""
    return sorted(entrants, key=lambda entrant: (-entrant.report.wins, entrant.faults))


def as_json(entrants: list[Entrant]) -> dict[str, Any]:
    if len(entrants) == 1:
        return figures_of(entrants[0])
    players = [{"name": e.player.name, **figures_of(e)} for e in ranked(entrants)]
    return {"games": entrants[0].report.games, "players": players}


def figures_of(entrant: Entrant) -> dict[str, Any]:
    report = entrant.report
    return {
        "games": report.games,
        "wins": report.wins,
        "win_rate": report.win_rate,
        "interval": report.interval,
        "cpu_seconds": report.cpu_seconds,
        "results": report.results,
        "faults": entrant.faults,
    }


def games_text(games: int) -> str:
    return "1 game" if games == 1 else f"{games:,} games"


def milliseconds_a_game(report: Report) -> float:
    return 1000 * report.cpu_seconds / max(report.games, 1)


def summary(entrant: Entrant) -> list[str]:
    report = entrant.report
    low, high = report.interval
    won = f"Won {report.wins:,} of {games_text(report.games)}: {report.win_rate:.2%}"
    each = milliseconds_a_game(report)
    lines = [
        f"{won} (95% interval {low:.2%} to {high:.2%})",
        f"CPU time: {report.cpu_seconds:.1f} s, or {each:.2f} ms a game",
    ]
    if entrant.faults:
        lines.append(f"It had {plural(entrant.faults, 'fault')}. Each lost a game.")
    return lines


def table(entrants: list[Entrant]) -> list[str]:
    width = max(len("Player"), *(len(each.player.name) for each in entrants))
    lines = [ROW.format(*HEADINGS, width=width)]
    above = None
    for rank, entrant in enumerate(ranked(entrants), start=1):
        report = entrant.report
        low, high = report.interval
        line = ROW.format(
            rank,
            printable(entrant.player.name),
            f"{report.win_rate:.1%}",
            f"{100 * low:.1f} to {100 * high:.1f}",
            f"{milliseconds_a_game(report):.1f}",
            entrant.faults,
            gap_text(above, report) if above else "",
            width=width,
        )
        lines.append(line.rstrip())
        above = report
    title = f"{games_text(entrants[0].report.games)} each, on the same boards"
    return [title, "", *lines, "", *GAP_KEY]


def gap_text(above: Report, below: Report) -> str:
    """McNemar's test: only the boards that just one of the two won tell them apart."""
    differing = sum(a != b for a, b in zip(above.outcomes, below.outcomes, strict=True))
    points_a_game = 100 / max(below.games, 1)
    gap = (above.wins - below.wins) * points_a_game
    margin = Z_95 * math.sqrt(differing) * points_a_game
    mark = f" {TOO_CLOSE}" if gap <= margin else ""
    return f"{gap:.1f} +/-{margin:.1f}{mark}"
