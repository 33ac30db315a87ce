"""The records: a table with a row for each kind of board, and a page for each row."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean
from typing import NamedTuple

from minesweeper import LEVELS, plural
from sweeper.modes.base import Chooser, Context, Request, going_to
from sweeper.modes.columns import in_columns
from sweeper.modes.scene import ListLine
from sweeper.rules.daily import DailyResult
from sweeper.rules.figures import speed_text
from sweeper.store.records import RECENT_WINS, Json, Records
from sweeper.store.saved import GHOST

NO_RESULTS = "No game has been finished yet. Your best times will be here."
HEADINGS = ("Board", "Won", "Rate", "Streak", "Best")
NO_FIGURE = "-"


class Row(NamedTuple):
    """A row holds the records of one kind of board."""

    name: str
    clean: Json  # how many clean games were played, and won
    streak: str
    best: str
    details: list[ListLine]  # They hold every fact of the row too, in sentences.

    def texts(self) -> tuple[str, ...]:
        """Return the text that goes under each of the table's headings."""
        won = self.clean["won"]
        played = self.clean["played"]
        rate = f"{won / played:.0%}" if played else NO_FIGURE
        return self.name, f"{won} of {played}", rate, self.streak, self.best


class RecordsPage(Chooser):
    """This mode shows the table of records. Choosing a row opens its details."""

    title = "Records"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        summary = Records(context.store).summary()
        self.known_lines = headline(summary)
        if rows := rows_of(summary):
            headings, *texts = table(rows)
            self.known_lines += [ListLine(""), ListLine(headings, is_heading=True)]
            self.at = len(self.known_lines)
            for row, text in zip(rows, texts, strict=True):
                self.known_lines.append(
                    ListLine(text, partial(DetailsPage, context, row))
                )


class DetailsPage(Chooser):
    """This mode lists one kind of board's best results. Choosing one reviews it."""

    def __init__(self, context: Context, row: Row) -> None:
        super().__init__(context)
        self.title = row.name
        self.known_lines = row.details
        # Select the first line that can be chosen, if there is one.
        self.at = next((at for at, line in enumerate(row.details) if line.choose), 0)


def headline(summary: Json) -> list[ListLine]:
    """Return the lines that say how all the games together have gone."""
    if not summary["played"]:
        return [ListLine(NO_RESULTS)]
    return list(tally(summary, streak_text(summary)))


def table(rows: list[Row]) -> list[str]:
    """Return a line of headings, and then a line for each row."""
    return in_columns([HEADINGS, *(row.texts() for row in rows)], "<>>>>", gap=3)


def rows_of(summary: Json) -> list[Row]:
    """Return a row for each kind of board that has been played.

    The plain levels and the daily puzzle come first, so they are always in sight.
    """
    levels = [timed_row(level) for level in summary["levels"]]
    rows = [row for row in levels if row.name.lower() in LEVELS]
    if summary["daily"]["played"]:
        rows.append(daily_row(summary["daily"]))
    rows += [row for row in levels if row.name.lower() not in LEVELS]
    if summary[GHOST]["played"]:
        rows.append(ghost_row(summary[GHOST]))
    return rows


def timed_row(level: Json) -> Row:
    """Return the row of a classic board, with its best times."""
    times = level["best_times"]
    ranking = []
    for place, best in enumerate(times, 1):
        speed = speed_text(best["3bv"], best["seconds"])
        text = f"{best['seconds']:7.2f} s  {speed:>5} 3BV/s"
        note = "no flags" if best["no_flags"] else ""
        ranking.append(ranked(place, text, best, note))
    record = f"{times[0]['seconds']:.2f} s" if times else NO_FIGURE
    details = [*tally(level, streak_text(level)), *progress(level), *set_apart(ranking)]
    return Row(level["name"], level["clean"], str(level["streak"]), record, details)


def ghost_row(ghost: Json) -> Row:
    """Return the row of GhostSweeper, with its high scores."""
    scores = ghost["high_scores"]
    ranking = []
    for place, best in enumerate(scores, 1):
        note = "all three levels" if best["won"] else ""
        ranking.append(ranked(place, f"{best['score']:7,} points", best, note))
    record = f"{scores[0]['score']:,} points" if scores else NO_FIGURE
    details = [*tally(ghost, streak_text(ghost)), *progress(ghost), *set_apart(ranking)]
    return Row("GhostSweeper", ghost["clean"], str(ghost["streak"]), record, details)


def daily_row(daily: Json) -> Row:
    """Return the daily puzzle's row. It mixes the levels, and so has no best time."""
    run = plural(daily["run_of_days"], "day")
    streak = f"streak {run}, best {plural(daily['best_run_of_days'], 'day')}"
    latest = []
    for fields in daily["latest"]:
        result = DailyResult(**fields)
        review = going_to(Request("replay", number=result.game))
        latest.append(ListLine(result.line_to_share(), review))
    details = [*tally(daily, streak), *set_apart(latest)]
    return Row("Daily puzzle", daily["clean"], run, NO_FIGURE, details)


def set_apart(lines: list[ListLine]) -> list[ListLine]:
    """Return the lines after a blank one, or nothing if there are none."""
    return [ListLine(""), *lines] if lines else []


def streak_text(figures: Json) -> str:
    return f"streak {figures['streak']}, best {figures['best_streak']}"


def tally(figures: Json, streak: str) -> Iterator[ListLine]:
    """Yield a line for the win rate of clean games, and one that counts any others."""
    won = figures["clean"]["won"]
    played = figures["clean"]["played"]
    if played:
        text = f"Clean games: won {won} of {played} ({won / played:.0%})"
        yield ListLine(f"{text}, {streak}." if won else f"{text}.")
    else:
        yield ListLine("Only assisted games so far, and those set no record.")
    others = []
    if figures["assisted"]:
        others.append(f"Assisted: won {figures['won'] - won} of {figures['assisted']}.")
    if figures["unfinished"]:
        others.append(f"Unfinished: {figures['unfinished']}.")
    if others:
        yield ListLine(" ".join(others))


def progress(figures: Json) -> Iterator[ListLine]:
    """Yield lines on the latest clean games, where there are enough to average."""
    wins = len(figures.get("recent_times", [])[-RECENT_WINS:])
    if wins > 1:
        text = f"Average of the last {wins} wins: {figures['recent_average']:.2f} s."
        if figures["best_3bv_per_second"]:
            text += f" Best 3BV/s: {figures['best_3bv_per_second']:.2f}."
        yield ListLine(text)
    slips = [count for count in figures["recent_slips"] if count is not None]
    if len(slips) > 1:
        yield ListLine(
            f"Slips a game, in the last {len(slips)} games: {fmean(slips):.1f}."
        )


def ranked(place: int, text: str, best: Json, note: str) -> ListLine:
    """Return a best result's line. It leads to its game, if that is still stored."""
    line = f"{place}. {text}   {best['date']}"
    if not best["game"]:
        return ListLine(line)
    review = going_to(Request("replay", number=best["game"]))
    return ListLine(f"{line}   game {best['game']}   {note}".rstrip(), review)
