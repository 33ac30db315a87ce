"""The records and the progress. A best time leads to its game."""

from collections.abc import Iterator
from statistics import fmean

from sweeper.modes.base import Chooser, Context, Request, going
from sweeper.modes.scene import Line
from sweeper.rules.figures import speed_text
from sweeper.store.records import RECENT_WINS, Json, Records
from sweeper.store.saved import GHOST


class RecordsPage(Chooser):
    title = "Records"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.known_lines = record_lines(Records(context.store).summary())


def record_lines(summary: Json) -> list[Line]:
    if not summary["played"]:
        return [Line("No game has been finished yet.")]
    lines = list(heading("All games", summary))
    for level in summary["levels"]:
        lines += [Line(""), *heading(level["name"], level), *progress(level)]
        for place, best in enumerate(level["best_times"], 1):
            speed = speed_text(best["3bv"], best["seconds"])
            text = f"{best['seconds']:6.1f} s  {speed:>5} 3BV/s"
            lines.append(ranked(place, text, best, "no flags" * best["no_flags"]))
    ghost = summary[GHOST]
    if ghost["played"]:
        lines += [Line(""), *heading("GhostSweeper", ghost), *progress(ghost)]
        for place, best in enumerate(ghost["high_scores"], 1):
            text = f"{best['score']:7,} points"
            lines.append(ranked(place, text, best, "all three levels" * best["won"]))
    return lines


def heading(title: str, figures: Json) -> Iterator[Line]:
    parts = [f"won {figures['won']} of {figures['played']} ({figures['win_rate']:.0%})"]
    if figures["unfinished"]:
        parts.append(f"{figures['unfinished']} unfinished")
    if figures["best_streak"]:
        parts.append(f"streak {figures['streak']}, best {figures['best_streak']}")
    yield Line(f"{title}: {', '.join(parts)}", is_heading=True)
    clean = figures["clean"]
    if figures["assisted"] and clean["played"]:
        yield Line(
            f"  Clean: won {clean['won']} of {clean['played']}. "
            f"Assisted: won {figures['won'] - clean['won']} of {figures['assisted']}."
        )
    elif figures["assisted"]:
        yield Line("  Only assisted games so far, and those set no record.")


def progress(figures: Json) -> Iterator[Line]:
    """How the latest clean games have gone, where there are enough to average."""
    wins = len(figures.get("recent_times", [])[-RECENT_WINS:])
    if wins > 1:
        text = f"  Average of the last {wins} wins: {figures['recent_average']:.1f} s."
        if figures["best_3bv_per_second"]:
            text += f" Best 3BV/s: {figures['best_3bv_per_second']:.2f}."
        yield Line(text)
    slips = [count for count in figures["recent_slips"] if count is not None]
    if len(slips) > 1:
        yield Line(
            f"  Slips a game, in the last {len(slips)} games: {fmean(slips):.1f}."
        )


def ranked(place: int, text: str, best: Json, note: str) -> Line:
    line = f"  {place}. {text}   {best['date']}"
    if not best["game"]:
        return Line(line)
    review = going(Request("replay", number=best["game"]))
    return Line(f"{line}   game {best['game']}   {note}".rstrip(), review)
