"""The table of modes. A new mode is one module in this folder, and one row here.

The module has `create(request, context)`. If its games are stored, its row has a
league, and the module has `restore(saved, context)` too. Modules are imported only when
they are needed, so that the first board appears sooner.
"""

from importlib import import_module
from typing import NamedTuple, Protocol, cast

from minesweeper import InputError
from sweeper.modes.base import Command, Context, Mode, Reply, Request
from sweeper.storage.records import League
from sweeper.storage.saved import Ranking, Saved


class Row(NamedTuple):
    module: str
    league: League | None = None  # how its games are named and ranked


MODES = {  # The names of those with a league are kept in the store.
    "classic": Row("classic", League("", Ranking.TIME)),
    "ghost": Row("ghost", League("GhostSweeper", Ranking.SCORE)),
    "autoplay": Row("autoplay"),
    "ghost autoplay": Row("ghost_autoplay"),
    "replay": Row("replay"),
}


class ModeModule(Protocol):
    def create(self, request: Request, context: Context) -> Mode: ...

    def restore(self, saved: Saved, context: Context) -> Mode: ...


def module_of(name: str) -> ModeModule:
    return cast(ModeModule, import_module(f"sweeper.modes.{MODES[name].module}"))


def leagues() -> dict[str, League]:
    return {name: row.league for name, row in MODES.items() if row.league}


def create(name: str, request: Request, context: Context) -> Mode:
    return module_of(name).create(request, context)


def resume(context: Context, but: str = "") -> Mode:
    """The newest unfinished game, other than the one whose id is `but`."""
    saved = context.store.newest_unfinished(but) if context.store else None
    if saved is None:
        other = "other " if but else ""
        problem = f"There is no {other}unfinished game to resume."
        raise InputError(f"{problem} Start a new one.")
    if saved.kind not in leagues():
        problem = f"The saved game is of an unknown kind, {saved.kind!r}."
        raise InputError(f"{problem} Start a new one.")
    return module_of(saved.kind).restore(saved, context)


def resume_command(mode: Mode) -> Command:
    """The row of a mode's table that goes back to the game before this one."""

    def go_back() -> Reply:
        earlier = resume(mode.context, but=mode.saved_id)
        return Reply("Back to the saved game.", next_mode=earlier)

    return Command("resume", (), "go back to the last unfinished game", go_back)
