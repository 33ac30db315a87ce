"""Watching the solver play."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from solver import Move
from sweeper.modes.base import Command, Context, Mode, Reply, Request, Step
from sweeper.modes.classic import ClassicMode
from sweeper.rules.classic import ClassicGame
from sweeper.strategy.by_name import strategy_named
from sweeper.view.scene import Scene
from sweeper.view.text import Text

SHORTEST_DELAY = 0.005  # seconds a move, as far as the keys can change it
LONGEST_DELAY = 5
GUESS_DELAYS = (
    4  # A guess is the interesting move, so it stays this many times as long.
)


class Match(NamedTuple):
    """One game for the solver to play."""

    mode: Mode  # It shows the game, and has no store.
    moves: Iterator[Move]
    ending: Callable[[], Text]  # "" until the game is over


def create(request: Request, context: Context) -> "Autoplay":
    first = ClassicGame(request.setup, request.layout)
    if request.start:
        first.reveal(request.start)

    def match(game: ClassicGame, cheating: bool = False) -> Match:
        mode = ClassicMode(game, context.for_solver())
        mode.cheating = cheating

        def ending() -> Text:
            return (mode.ending or mode.finish()) if game.over else ""

        return Match(mode, strategy_named(request.strategy)(game), ending)

    def another() -> Match:
        return match(first.following())

    return Autoplay(match(first, request.cheat), another, request.delay, context)


class Autoplay(Mode):
    def __init__(
        self, first: Match, another: Callable[[], Match], delay: float, context: Context
    ) -> None:
        self.context = context
        self.another = another
        self.delay = delay
        self.commands = [
            Command("pause", ("space", "p"), "stop, or go on", self.toggle_pause),
            Command("step", ("s", "enter", "."), "make one move", self.step),
            Command("faster", ("+", "="), "speed up", partial(self.scale_delay, 0.5)),
            Command("slower", ("-", "_"), "slow down", partial(self.scale_delay, 2)),
            Command("new", ("n", "f2"), "watch another game", self.new),
        ]
        self.begin(first)

    def begin(self, match: Match) -> None:
        self.match = match
        self.last_move: Move | None = None
        self.paused = False
        self.ending = ""
        self.due = time.monotonic() + self.delay  # when the next move is to be made

    def new(self) -> Reply:
        self.begin(self.another())
        return Reply()

    def toggle_pause(self) -> Reply:
        self.set_paused(not self.paused)
        return Reply()

    def step(self) -> Reply:
        self.set_paused(True)
        self.advance()
        return Reply()

    def scale_delay(self, factor: float) -> Reply:
        self.delay = min(max(self.delay * factor, SHORTEST_DELAY), LONGEST_DELAY)
        self.due = min(self.due, time.monotonic() + self.delay)
        return Reply()

    @property
    def running(self) -> bool:
        return not self.paused and not self.ending

    def tick(self) -> None:
        if self.running and time.monotonic() >= self.due:
            self.advance()

    def advance(self) -> None:
        delay = self.delay
        if move := next(self.match.moves, None):
            self.last_move = move
            self.focus = move.cell
            if not move.certain:
                delay *= GUESS_DELAYS
        self.ending = self.match.ending()
        self.due = time.monotonic() + delay

    def narration(self) -> Iterator[Step]:
        for move in self.match.moves:
            yield Step(move.describe(), delay=self.delay)
        self.ending = self.match.ending()

    def picture(self) -> str:
        return self.match.mode.picture()

    def scene(self) -> Scene:
        scene = self.match.mode.scene()
        scene.title += ", paused" if self.paused else f", {self.delay:.2g} s a move"
        scene.message = self.ending
        if self.last_move and not self.ending:
            scene.message = self.last_move.describe()
            scene.point_at(self.last_move.cell)
        scene.wait = max(self.due - time.monotonic(), 0) if self.running else None
        return scene
