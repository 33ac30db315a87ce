"""The table of modes. A new mode is one module in this folder, and one row here.

The module has `create`. If its games are stored, its row has a league, and the module
has all of `ModeModule`. Modules are imported only when they are needed, so that the
first board appears sooner.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from minesweeper import InputError
from sweeper.modes.base import Command, Context, Mode, Reply, Request, Takes
from sweeper.rules.moves import RecordedGame
from sweeper.storage.records import League
from sweeper.storage.saved import Ranking, Saved
from sweeper.storage.store import Store
from sweeper.view.text import Text


class Row(NamedTuple):
    module: str
    league: League | None = None  # how its games are named and ranked


MODES = {  # The names of those with a league are kept in the store.
    "classic": Row("classic", League("", Ranking.TIME)),
    "ghost": Row("ghost", League("GhostSweeper", Ranking.SCORE)),
    "autoplay": Row("autoplay"),
    "ghost autoplay": Row("ghost_autoplay"),
    "replay": Row("review"),
    "learn": Row("learn"),
}


class ModeModule(Protocol):
    NOUN: str  # what hides on its boards

    def create(self, request: Request, context: Context) -> Mode: ...

    def restore(self, saved: Saved, context: Context) -> Mode: ...

    def unplayed(self, saved: Saved) -> RecordedGame:
        """A saved game as it was before its first move."""

    def request_like(self, saved: Saved) -> Request:
        """How to ask for a new game with the same rules."""

    def title(self, saved: Saved) -> str: ...

    def headline(self, game: Any) -> Text:
        """How one of its games ended."""


def module_of(name: str) -> ModeModule:
    if name not in MODES:
        problem = f"The saved game is of an unknown kind, {name!r}."
        raise InputError(f"{problem} Start a new one.")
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
    return module_of(saved.kind).restore(saved, context)


def resume_command(mode: Mode) -> Command:
    """The row of a mode's table that goes back to the game before this one."""

    def go_back() -> Reply:
        earlier = resume(mode.context, but=mode.saved_id)
        return Reply("Back to the saved game.", next_mode=earlier)

    return Command("resume", (), "go back to the last unfinished game", go_back)


def game_to_review(store: Store | None) -> Saved:
    """The last finished classic game or, if there is none, the last of any kind."""
    saved = store and (store.newest_finished("classic") or store.newest_finished())
    if not saved:
        raise InputError("There is no finished game to replay. Play one first.")
    return saved


def review_command(context: Context, finished: Callable[[], Saved | None]) -> Command:
    """The row of a mode's table that reviews the game, once `finished` gives it."""

    def review() -> Reply:
        saved = finished()
        if saved is None:
            raise InputError("A game can be reviewed when it is over.")
        mode = create("replay", Request(saved=saved), context)
        return Reply(next_mode=mode)

    return Command("review", ("v",), "go over the finished game", review, label="")


def learn_command(mode: Mode) -> Command:
    """The row that leads to the lessons, or to the one that a verdict has named."""

    def learn(name: str = "") -> Reply:
        request = Request(lesson=name or mode.lesson_on_offer)
        return Reply(next_mode=create("learn", request, mode.context))

    return Command("learn", ("w",), "lessons and drills", learn, Takes.NAME, label="")


def play_command(context: Context, keys: tuple[str, ...]) -> Command:
    """The row that leaves a list or a lesson, for a new classic game."""

    def play() -> Reply:
        return Reply(
            next_mode=create("classic", Request(context.usual_setup()), context)
        )

    return Command("play", keys, "start a game", play)
