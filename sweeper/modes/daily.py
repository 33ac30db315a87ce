"""`daily`: the day's puzzle, which is played and stored as a classic game."""

import datetime
from contextlib import suppress

from minesweeper import BEGINNER
from sweeper.modes import play, resume
from sweeper.modes.base import Context, Mode, Request
from sweeper.rules.daily import daily_setup
from sweeper.rules.setup import level_name
from sweeper.store.saved import Damaged


def create(request: Request, context: Context) -> Mode:
    """Start the daily puzzle, or resume a try at it that is unfinished.

    Only the first try on the day is clean.
    """
    today = datetime.date.today().isoformat()
    level = request.setup.level if level_name(request.setup.level) else BEGINNER
    setup = daily_setup(level, request.date or today, request.setup.question_marks)
    tries = context.store.unfinished_daily(setup.daily, setup.seed)
    if not context.piped:
        with suppress(Damaged):
            if found := context.store.first_sound(tries):
                return resume.create(Request("resume", restored=found), context)
    return play.create(Request("play", setup), context)
