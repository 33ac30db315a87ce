"""The stored results of daily puzzles, and the runs of days that they make."""

import datetime
from typing import Any, NamedTuple

from minesweeper import Level
from sweeper.rules.daily import DailyResult
from sweeper.rules.setup import Setup, level_name
from sweeper.store.saved import as_seconds, as_whole_number
from sweeper.store.store import Store

RESULTS = """
    SELECT daily, width, height, mines, won, results.seconds, slips, results.assisted,
        number
    FROM games CROSS JOIN results ON game = id -- CROSS makes it begin with the games
    WHERE daily IS NOT NULL AND daily = coalesce(?, daily)
    ORDER BY results.rowid
"""


class Runs(NamedTuple):
    """How many days in a row have had a clean win of a daily puzzle."""

    present: int
    best: int


def daily_results(store: Store, date: str | None = None) -> list[DailyResult]:
    """Every finished try at the puzzles of a date, or of all dates, oldest first."""
    return store.read(checked_result, RESULTS, date)


def checked_result(*row: Any) -> DailyResult:
    """Make a result of a stored row. One that is damaged raises an error."""
    date, width, height, mines, won, seconds, slips, assisted, number = row
    level = level_name(Level(width, height, mines))
    if not level or won not in (0, 1) or assisted not in (0, 1):
        raise ValueError("its result makes no sense")
    return DailyResult(
        datetime.date.fromisoformat(date).isoformat(),
        level,
        bool(won),
        float(as_seconds(seconds)),
        slips if isinstance(slips, int) and slips >= 0 else None,
        bool(assisted),
        as_whole_number(number),
    )


def first_result(store: Store, setup: Setup) -> DailyResult | None:
    """How a daily puzzle first ended, if it has been played to an end."""
    for result in daily_results(store, setup.daily):
        if result.level == level_name(setup.level):
            return result
    return None


def runs_of_days(results: list[DailyResult], today: datetime.date) -> Runs:
    """Count the present run of days with a clean win, and the longest run.

    Until today has a clean result, the run that ended yesterday is the present one.
    """
    clean = [result for result in results if not result.assisted]
    won = {day_number(result.date) for result in clean if result.won}
    run_up_to: dict[int, int] = {}
    for day in sorted(won):
        run_up_to[day] = run_up_to.get(day - 1, 0) + 1
    last_day = today.toordinal()
    if not any(result.date == today.isoformat() for result in clean):
        last_day -= 1
    return Runs(run_up_to.get(last_day, 0), max(run_up_to.values(), default=0))


def day_number(date: str) -> int:
    """Turn a date into a number that goes up by one each day."""
    return datetime.date.fromisoformat(date).toordinal()
