"""The ranked table of a contest."""

import math
from typing import Any

from sweeper.bench.report import Report, games_text
from sweeper.english import printable

HEADINGS = ["", "Player", "Won", "95% interval", "ms a game", "Faults", "Gap"]
ROW = "{:>3}  {:{width}}  {:>6}  {:>13}  {:>9}  {:>6}  {}"
TOO_CLOSE = "~"
GAP_KEY = [
    "Gap: points behind the row above, with a 95% margin, paired board by board.",
    f"{TOO_CLOSE} marks a gap that is too close to call.",
]
BY_LUCK = 0.05  # A gap is real if luck alone gives one so large less often than this.


def ranked(reports: list[Report]) -> list[Report]:
    """Sort the reports, with the most wins first.

    A tie goes to the player with fewer faults, and then to the one named first.
    """
    return sorted(reports, key=lambda report: (-report.wins, report.faults))


def as_json(reports: list[Report], seed: int | None) -> dict[str, Any]:
    """A contest for a program to read. Boards from a file have no seed."""
    players = [{"name": each.player.name, **each.as_json()} for each in ranked(reports)]
    return {"games": reports[0].games, "seed": seed, "players": players}


def table(reports: list[Report], seed: int | None) -> list[str]:
    """A contest as lines of text."""
    names = [report.player.name for report in reports]
    width = max(len(text) for text in ["Player", *names])
    lines = [f"{games_text(reports[0].games)} each, on the same boards", ""]
    lines.append(ROW.format(*HEADINGS, width=width))
    above = None
    for rank, report in enumerate(ranked(reports), start=1):
        low, high = report.interval
        line = ROW.format(
            rank,
            report.player.name,
            f"{report.win_rate:.1%}",
            f"{100 * low:.1f} to {100 * high:.1f}",
            f"{report.milliseconds_a_game:.1f}",
            report.faults,
            gap_text(above, report) if above else "",
            width=width,
        )
        lines.append(line.rstrip())
        above = report
    lines += ["", *GAP_KEY]
    for report in reports:
        lines += report.notes()
    if seed is not None:
        lines.append(f"For these boards again, add --seed {seed}")
    return list(map(printable, lines))


def gap_text(above: Report, below: Report) -> str:
    """The gap between two players. Only boards that just one won tell them apart."""
    pairs = zip(above.outcomes, below.outcomes, strict=True)
    differing = sum(1 for one, other in pairs if one != other)
    lead = above.wins - below.wins
    margin = largest_lead_by_luck(differing)
    points_a_game = 100 / max(below.games, 1)
    mark = f" {TOO_CLOSE}" if lead <= margin else ""
    return f"{lead * points_a_game:.1f} +/-{margin * points_a_game:.1f}{mark}"


def largest_lead_by_luck(boards: int) -> int:
    """The largest lead, on so many boards that just one player won, that may be luck.

    This is McNemar's exact test: between equals, each such board is a coin toss.
    """
    losers_wins = 0
    # The chance that either of two equal players wins so few of the boards, or fewer.
    chance = 2 * chance_of_heads(0, boards)
    while chance < BY_LUCK:
        losers_wins += 1
        chance += 2 * chance_of_heads(losers_wins, boards)
    return boards - 2 * losers_wins


def chance_of_heads(heads: int, tosses: int) -> float:
    """The chance of just so many heads. Logarithms keep the numbers small."""
    tails = tosses - heads
    log_ways = log_factorial(tosses) - log_factorial(heads) - log_factorial(tails)
    log_all_outcomes = tosses * math.log(2)
    return math.exp(log_ways - log_all_outcomes)


def log_factorial(number: int) -> float:
    """The natural logarithm of a number's factorial."""
    return math.lgamma(number + 1)
