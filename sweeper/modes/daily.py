"""`daily`: the day's puzzle, which is played and stored as a classic game."""

import datetime

from minesweeper import BEGINNER
from sweeper.modes import classic
from sweeper.modes.base import Context, Mode, Request
from sweeper.rules.classic import ClassicGame
from sweeper.rules.daily import daily_setup
from sweeper.rules.setup import level_name


def create(request: Request, context: Context) -> Mode:
    """Only the first try on the day is clean. If that is unfinished, it goes on."""
    today = datetime.date.today().isoformat()
    level = request.setup.level if level_name(request.setup.level) else BEGINNER
    setup = daily_setup(level, request.date or today, request.setup.question_marks)
    tries = context.store.daily_tries(setup.daily) if context.store else []
    tries = [saved for saved in tries if saved.setup.get("seed") == setup.seed]
    for saved in tries:
        if not (saved.over or saved.piped or context.piped):
            return classic.restore(saved, context)
    mode = classic.ClassicMode(ClassicGame(setup), context)
    if tries or setup.daily != today:
        mode.recorder.mark_assisted()
    return mode
