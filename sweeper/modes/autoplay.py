"""Watching the solver play."""

import io
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from typing import NamedTuple

from minesweeper import Game, InputError, name
from solver import Move
from sweeper.bench.faults import Fault
from sweeper.bench.players import players_named
from sweeper.coach.coach import Coach
from sweeper.english import printable
from sweeper.modes import table
from sweeper.modes.base import Command, Context, Mode, Reply, Request, Step
from sweeper.modes.classic import ClassicMode
from sweeper.modes.ghost import GhostMode
from sweeper.modes.recorder import Recorder
from sweeper.modes.showing import Showing
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import with_faces
from sweeper.view.scene import Scene
from sweeper.view.text import Text, joined

SHORTEST_DELAY = 0.005  # seconds a move, as far as the keys can change it
LONGEST_DELAY = 5
GUESS_DELAYS = (
    4  # A guess is the interesting move, so it stays this many times as long.
)


class Match(NamedTuple):
    """One game for the solver to play."""

    mode: ClassicMode | GhostMode  # It shows the game, and has no store.
    moves: Iterator[Move]
    ending: Callable[[], Text]  # "" until the game is over
    recorder: Recorder
    noun: str = "mine"


def create(request: Request, context: Context) -> "Autoplay":
    player, *others = players_named(request.bots, request.strategies)
    if others:
        raise InputError("Autoplay shows one player. For a contest, use bench.")
    first = ClassicGame(request.setup, request.layout)
    if request.start:
        first.reveal(request.start)

    def match(game: ClassicGame, cheating: bool = False) -> Match:
        mode = ClassicMode(game, context.for_solver())
        mode.cheating = cheating

        def ending() -> Text:
            return (mode.ending or mode.finish()) if game.over else ""

        return Match(mode, player.moves(game), ending, mode.recorder)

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
        self.printed = io.StringIO()  # by a bot, and kept from spoiling the screen
        self.commands = [
            Command("pause", ("space", "p"), "stop, or go on", self.toggle_pause),
            Command("step", ("s", "enter", "."), "make one move", self.step),
            Command("faster", ("+", "="), "speed up", partial(self.scale_delay, 0.5)),
            Command("slower", ("-", "_"), "slow down", partial(self.scale_delay, 2)),
            Command("new", ("n", "f2"), "watch another game", self.new),
            Command("why", ("t",), "the next step of a long proof", self.why, label=""),
            table.review_command(context, lambda: self.match.recorder.finished()),
        ]
        self.begin(first)

    def begin(self, match: Match) -> None:
        self.match = match
        self.last_move: Move | None = None
        self.before: Game | None = None  # the board before that move
        self.showing: Showing | None = None  # its proof, once the viewer stops to look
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
        boards = self.match.recorder.game.boards
        before = with_faces(boards, {})
        try:
            with redirect_stdout(self.printed), redirect_stderr(self.printed):
                move = next(self.match.moves, None)
        except Fault as fault:
            print(fault, file=self.printed)
            self.ending = printable(f"{fault.args[0]} Quit to see more.")
            return
        if move:
            self.before = before
            self.showing = None
            self.last_move = move
            self.focus = move.cell
            if not move.certain:
                delay *= GUESS_DELAYS
        self.ending = self.ending or self.match.ending()
        self.due = time.monotonic() + delay

    def proof_of_last_move(self) -> Showing | None:
        if self.showing is None and self.before and self.last_move:
            coach = Coach(self.before.position(), self.match.noun)
            self.showing = Showing(coach.why(self.last_move.cell))
        return self.showing if self.showing and self.showing.proof else None

    def why(self) -> Reply:
        self.set_paused(True)
        if showing := self.proof_of_last_move():
            showing.advance()
        return Reply()

    def narration(self) -> Iterator[Step]:
        for move in self.match.moves:
            yield Step(move.describe(), delay=self.delay)
        self.ending = self.match.ending()

    def parting_words(self) -> str:
        return "\n".join(map(printable, self.printed.getvalue().splitlines()))

    def picture(self) -> str:
        return self.match.mode.picture()

    def scene(self) -> Scene:
        scene = self.match.mode.scene()
        scene.title += ", paused" if self.paused else f", {self.delay:.2g} s a move"
        scene.message = self.ending
        if self.last_move and not self.ending:
            scene.message = self.last_move.describe()
            scene.point_at(self.last_move.cell)
            if self.paused and self.before and (showing := self.proof_of_last_move()):
                scene.game = self.before
                scene.looks = {}
                showing.draw_on(scene)
                what = (
                    f"{self.last_move.action.capitalize()} {name(self.last_move.cell)}."
                )
                scene.message = joined(" ", what, showing.text(self.context))
        scene.wait = max(self.due - time.monotonic(), 0) if self.running else None
        return scene
