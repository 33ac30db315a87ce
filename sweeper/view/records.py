"""The records and the progress, for `stats` and the Records page."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from minesweeper import plural
from sweeper.store.records import CHARTED, RECENT_WINS, Json, League
from sweeper.store.saved import Ranking
from sweeper.view.text import Span

CHART_LINES = 3
FEWEST_CHARTED = 3  # games
BARS = " .:"  # an empty, a half and a full line of a bar


def record_lines(
    summary: Json, leagues: Mapping[str, League], spoken: bool = False
) -> list[Span]:
    """A line that stands for a game has that game's number as its key."""
    if not summary["played"]:
        return [Span("No game has been finished yet.")]
    lines = heading("All games", summary)
    for level in summary["levels"]:
        lines += [Span(""), *heading(level["name"], level), *pace(level)]
        lines += best_times(level)
        lines += progress(level, spoken)
    for kind, league in leagues.items():
        if league.ranking is Ranking.SCORE and summary[kind]["played"]:
            lines += [Span(""), *heading(league.title, summary[kind])]
            lines += high_scores(summary[kind])
            lines += progress(summary[kind], spoken)
    return lines


def heading(title: str, figures: Json) -> list[Span]:
    won = f"won {figures['won']} of {figures['played']} ({figures['win_rate']:.0%})"
    if figures["unfinished"]:
        won += f", {figures['unfinished']} unfinished"
    streaks = f"streak {figures['streak']}, best {figures['best_streak']}"
    lines = [Span(f"{title}: {won}, {streaks}", "bold")]
    if figures["assisted"]:
        clean = figures["clean"]
        assisted = f"won {figures['won'] - clean['won']} of {figures['assisted']}"
        text = (
            f"  Clean: won {clean['won']} of {clean['played']}. Assisted: {assisted}."
        )
        lines.append(Span(text))
    return lines


def pace(figures: Json) -> list[Span]:
    if figures["recent_average"] is None:
        return []
    wins = plural(min(len(figures["recent_times"]), RECENT_WINS), "win")
    text = f"  Average of the last {wins}: {figures['recent_average']:.2f} s."
    if figures["best_3bv_per_second"]:
        text += f" Best 3BV/s: {figures['best_3bv_per_second']:.2f}."
    return [Span(text)]


def ranked_line(place: int, text: str, best: Json, note: str) -> Span:
    game = f"game {best['game']}" if best["game"] else ""
    line = f"  {place}. {text}   {best['date']}   {game}   {note}".rstrip()
    return Span(line, key=str(best["game"] or ""))


def best_times(figures: Json) -> list[Span]:
    lines = []
    for place, best in enumerate(figures["best_times"], 1):
        work = f"3BV {best['3bv']:3}   {plural(best['clicks'], 'click'):>10}"
        note = "no flags" if best["no_flags"] else ""
        lines.append(
            ranked_line(place, f"{best['seconds']:7.2f} s   {work}", best, note)
        )
    return lines


def high_scores(figures: Json) -> list[Span]:
    lines = []
    for place, best in enumerate(figures["high_scores"], 1):
        note = "all three levels" if best["won"] else ""
        lines.append(ranked_line(place, f"{best['score']:7,} points", best, note))
    return lines


def progress(figures: Json, spoken: bool) -> list[Span]:
    """The latest clean games, the oldest first: two charts side by side."""
    series = {
        "Seconds a win": figures.get("recent_times", []),
        "Slips a game": [n for n in figures["recent_slips"] if n is not None],
    }
    charted = {
        name: each for name, each in series.items() if len(each) >= FEWEST_CHARTED
    }
    if spoken:
        return [
            Span(f"  {name}, oldest first: {', '.join(f'{n:.0f}' for n in values)}.")
            for name, values in charted.items()
        ]
    charts = [chart(name, values) for name, values in charted.items()]
    rows = zip_longest(*charts, fillvalue="")
    return [
        Span("".join(f"{part:{CHARTED + 14}}" for part in row).rstrip()) for row in rows
    ]


def chart(name: str, values: Sequence[float]) -> list[str]:
    top = max(*values, 1)
    steps = len(BARS) - 1
    heights = [max(round(CHART_LINES * steps * n / top), n > 0) for n in values]
    lines = [f"  {name}, oldest first"]
    for level in reversed(range(CHART_LINES)):
        bars = [BARS[min(max(height - level * steps, 0), steps)] for height in heights]
        label = f"{top:.0f}" if level == CHART_LINES - 1 else "0" if level == 0 else ""
        lines.append(f"  {label:>4} |{''.join(bars)}")
    return lines
