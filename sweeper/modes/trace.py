"""A flood, played out call by call."""

from collections.abc import Iterator

import minesweeper
from minesweeper import Cell, Faces, TracedGame, plural
from sweeper.coach.marks import Frame, Mark, Meaning, chosen, marked, say
from sweeper.modes.base import Back, Command, Context
from sweeper.modes.film import Film, Shot
from sweeper.modes.scene import Scene
from sweeper.rules.moves import with_faces

CALL_SECONDS = 0.25
RETURN_SECONDS = 0.08


class Trace(Film):
    def __init__(self, game: TracedGame, context: Context) -> None:
        super().__init__(context, shots_of(game))

    def commands(self) -> list[Command]:
        return [Command("skip", "go on with the game", Back), *super().commands()]

    def scene(self) -> Scene:
        scene = super().scene()
        scene.suggested = ("skip",) if self.has_ended else ("skip", *scene.suggested)
        return scene


def shots_of(game: TracedGame) -> Iterator[Shot]:
    """The board starts as it was before the move, and gains each call's clue."""
    faces: Faces = dict(game.history[-1])
    path: list[Cell] = []  # the calls that have not returned, the latest last
    set_aside: set[Cell] = set()

    def shot(news: str, seconds: float) -> Shot:
        scene = Scene(with_faces(game, faces), "The recursive reveal, call by call")
        scene.progress = f"depth {max(len(path) - 1, 0)}"
        scene.tally = (
            "Each ~ is a blank that is still waiting for its neighbours to open."
        )
        waiting = Mark(Meaning.PATH, frozenset(path[:-1]), "~")
        kept = (waiting, marked(Meaning.SET_ASIDE, set_aside))
        scene.says = [Frame(say(news, *map(chosen, path[-1:])), kept)]
        scene.focus = path[-1] if path else None
        return Shot(scene, seconds)

    def returns(depth: int) -> Iterator[Shot]:
        while len(path) > depth:
            path.pop()
            if path:
                yield shot("That call returns, and {} goes on.", RETURN_SECONDS)

    for cell, depth in game.calls:
        yield from returns(depth)
        path.append(cell)
        if depth == minesweeper.MAX_DEPTH:
            set_aside.add(cell)
            yield shot("Too deep: {} is set aside, as #, for later.", 4 * CALL_SECONDS)
            continue
        set_aside.discard(cell)
        faces[cell] = game.clue(cell)
        then = "so it stops" if faces[cell] else "so it calls its hidden neighbours"
        yield shot(f"The call for {{}} finds {faces[cell]}, {then}.", CALL_SECONDS)
    yield from returns(0)
    yield shot(f"The flood is over, after {plural(len(game.calls), 'call')}.", 0)
