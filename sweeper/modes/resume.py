"""Going on with a game that has been restored."""

from minesweeper import InputError
from sweeper.ghost import GhostGame
from sweeper.modes.base import Context, Mode, Request
from sweeper.modes.ghost import Ghost
from sweeper.modes.play import Play


def create(request: Request, context: Context) -> Mode:
    """Resume the game that is given or named, or else the newest unfinished one."""
    store = context.store
    found = store.game(request.number) if request.number else request.restored
    found = found or store.first_sound(store.unfinished(request.except_key))
    if not found:
        other = "other " if request.except_key else ""
        raise InputError(
            f"There is no {other}unfinished game to resume. Start a new one."
        )
    saved, game = found
    if saved.over:
        raise InputError(
            f"Game {saved.number} is over. Review it with replay {saved.number}."
        )
    request = request._replace(restored=found)
    if isinstance(game, GhostGame):
        return Ghost(game, context, request)
    return Play(game, context, request)
