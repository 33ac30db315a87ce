"""`daily`: the day's puzzle, which is played and stored as a classic game."""

import datetime
from contextlib import suppress

from minesweeper import BEGINNER
from sweeper.modes import classic, table
from sweeper.modes.base import Context, Mode, Request
from sweeper.rules.classic import ClassicGame
from sweeper.rules.daily import daily_setup
from sweeper.rules.setup import level_name
from sweeper.store.saved import Damaged


def create(request: Request, context: Context) -> Mode:
    """Only the first try on the day is clean. If that is unfinished, it goes on."""
    today = datetime.date.today().isoformat()
    level = request.setup.level if level_name(request.setup.level) else BEGINNER
    setup = daily_setup(level, request.date or today, request.setup.question_marks)
    tries = context.store.unfinished_daily(setup.daily, setup.seed)
    if not context.piped:
        with suppress(Damaged):
            if found := table.first_sound(context.store, tries):
                return classic.restore(found.saved, context)
    return classic.ClassicMode(ClassicGame(setup), context)
