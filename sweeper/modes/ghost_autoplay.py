"""Watching the solver play GhostSweeper."""

from minesweeper import Cell
from sweeper.ghost import GhostGame
from sweeper.ghost import player as ghost_player
from sweeper.modes.autoplay import Autoplay, Match
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import NOUN, GhostMode
from sweeper.view.text import Text


def create(request: Request, context: Context) -> Autoplay:
    first = match(context, request.setup.seed, request.start)
    return Autoplay(first, lambda: match(context), request.delay, context)


def match(
    context: Context, seed: int | None = None, start: Cell | None = None
) -> Match:
    # The clock stands: the player charges each move a fixed time, however it is shown.
    game = GhostGame(seed, clock=lambda: 0.0)
    if start:
        game.reveal(start)
    mode = GhostMode(game, context.for_solver())

    def ending() -> Text:
        mode.tick()
        return mode.ending

    return Match(mode, ghost_player.autoplay(game), ending, mode.recorder, NOUN)
