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
from sweeper.rules.moves import Action, RecordedGame, TimedMove
from sweeper.store.records import League
from sweeper.store.saved import Damaged, Ranking, Saved
from sweeper.store.store import Keys, Store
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
    "daily": Row("daily"),
    "history": Row("history"),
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

    def picture(self, game: Any) -> str:
        """One of its games as typed play shows it, with no aids."""


def module_of(name: str) -> ModeModule:
    return cast(ModeModule, import_module(f"sweeper.modes.{MODES[name].module}"))


def stored_module(kind: str) -> ModeModule:
    """The module for a kind of game that has been read from the store."""
    if kind not in leagues():
        problem = f"The saved game is of an unknown kind, {kind!r}."
        raise Damaged(f"{problem} Start a new one.")
    return module_of(kind)


def leagues() -> dict[str, League]:
    return {name: row.league for name, row in MODES.items() if row.league}


def create(name: str, request: Request, context: Context) -> Mode:
    return module_of(name).create(request, context)


class Restored(NamedTuple):
    saved: Saved
    game: RecordedGame  # as it was left


def first_sound(store: Store, keys: Keys) -> Restored | None:
    """The first of these games whose moves can be made again."""

    def restored(saved: Saved) -> Restored:
        game = stored_module(saved.kind).unplayed(saved)
        saved.replay_on(game)
        return Restored(saved, game)

    return store.first_sound(keys, restored)


def numbered(store: Store, number: int) -> Saved:
    """Game N of the history."""
    found = first_sound(store, store.numbered(number))
    assert found is not None
    return found.saved


def resume(context: Context, but: str = "") -> Mode:
    """The newest unfinished game, other than the one whose id is `but`."""
    found = first_sound(context.store, context.store.unfinished(but))
    if not found:
        other = "other " if but else ""
        problem = f"There is no {other}unfinished game to resume."
        raise InputError(f"{problem} Start a new one.")
    return restore(found.saved, context)


def restore(saved: Saved, context: Context) -> Mode:
    if saved.over:
        problem = f"Game {saved.number} is over."
        raise InputError(f"{problem} Review it with replay {saved.number}.")
    return stored_module(saved.kind).restore(saved, context)


def opening_moves(saved: Saved) -> list[TimedMove]:
    """The move with which a second try at a game's board begins."""
    is_dealt_round_it = saved.kind == "classic" and not saved.setup.get("file")
    reveals = [move for move in saved.moves if move.action is Action.REVEAL]
    return [move._replace(seconds=0.0) for move in reveals[:is_dealt_round_it]]


def go_on_from(saved: Saved, moves: list[TimedMove], context: Context) -> Mode:
    """A new game on a saved game's board, in which these moves have been made."""
    copy = Saved(saved.kind, saved.setup, context.piped, assisted=True)
    copy.boards = saved.boards
    copy.moves = moves
    copy.seconds = moves[-1].seconds if moves else 0.0
    mode = restore(copy, context)
    mode.save()
    return mode


def resume_command(mode: Mode) -> Command:
    """The row of a mode's table that goes back to the game before this one."""

    def go_back() -> Reply:
        earlier = resume(mode.context, but=mode.saved_id)
        return Reply("Back to the saved game.", next_mode=earlier)

    return Command("resume", (), "go back to the last unfinished game", go_back)


def game_to_review(store: Store, number: int | None = None) -> Saved:
    """Game N; or the last finished classic game or, if there is none, of any kind."""
    if number is not None:
        return numbered(store, number)
    found = first_sound(store, store.finished("classic") + store.finished())
    if not found:
        raise InputError("There is no finished game to replay. Play one first.")
    return found.saved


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


def history_command(context: Context) -> Command:
    def history() -> Reply:
        return Reply(next_mode=create("history", Request(), context))

    return Command("history", (), "choose a stored game", history)
