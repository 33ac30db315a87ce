"""Things to watch: the solver at play, and a finished game move by move."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import minesweeper
import solver
from minesweeper import FLAG, OPENABLE, Cell, Command, name
from solver import Move
from sweeper import ghost_player, terminal, words
from sweeper.activity import Activity
from sweeper.bench import strategy_named
from sweeper.classic import ClassicGame, Setup, make_again
from sweeper.coach import CERTAIN, Coach, Verdict
from sweeper.ghost import GhostGame
from sweeper.ghost_session import GhostSession
from sweeper.screen import Scene
from sweeper.session import Session

Performance = tuple[Session | GhostSession, Iterator[Move]]


def classic_performance(game: ClassicGame, strategy: str) -> Performance:
    return Session(game, store=None), strategy_named(strategy)(game)


def ghost_performance(seed: int | None, start: Cell | None = None) -> Performance:
    game = GhostGame(seed, clock=lambda: 0.0)
    if start:
        game.reveal(start)
    return GhostSession(game, store=None), ghost_player.autoplay(game)


class Autoplay(Activity):
    def __init__(
        self, first: Performance, another: Callable[[], Performance], delay: float
    ) -> None:
        super().__init__(
            [
                ("space p", "pause", Command("pause", "stop, or go on", self.pause)),
                ("s enter .", "step", Command("step", "make one move", self.step)),
                ("+ =", "faster", Command("faster", "speed up", partial(self.pace, 0.5))),
                ("- _", "slower", Command("slower", "slow down", partial(self.pace, 2))),
                ("n", "new", Command("new", "watch another game", lambda: self.begin(another()))),
            ]
        )
        self.delay = delay
        self.begin(first)

    @classmethod
    def classic(cls, game: ClassicGame, strategy: str, delay: float) -> "Autoplay":
        setup: Setup = game.setup

        def another() -> Performance:
            fresh = game.restarted() if setup.file else ClassicGame(setup.afresh())
            return classic_performance(fresh, strategy)

        return cls(classic_performance(game, strategy), another, delay)

    @classmethod
    def ghost(cls, seed: int | None, delay: float, start: Cell | None) -> "Autoplay":
        return cls(ghost_performance(seed, start), partial(ghost_performance, None), delay)

    def begin(self, performance: Performance) -> str:
        self.session, self.moves = performance
        self.last: Move | None = None
        self.paused, self.due = False, time.monotonic() + self.delay
        return ""

    def pause(self) -> str:
        self.hold(not self.paused)
        return ""

    def step(self) -> str:
        self.hold(True)
        self.advance()
        return ""

    def pace(self, factor: float) -> str:
        self.delay = min(max(self.delay * factor, 0.005), 5)
        self.due = min(self.due, time.monotonic() + self.delay)
        return ""

    def advance(self) -> None:
        if move := next(self.moves, None):
            self.last, self.focus = move, move.cell
        self.session.tick()
        if self.session.game.over and not self.session.ending:
            self.session.farewell()
        # A guess is the interesting move, so it stays longer.
        self.due = time.monotonic() + self.delay * (1 if not move or move.certain else 4)

    def tick(self) -> None:
        if not self.paused and not self.session.ending and time.monotonic() >= self.due:
            self.advance()

    def picture(self) -> str:
        return self.session.picture()

    def converse(self, greeting: str) -> None:
        self.session.sighted = self.sighted
        solver.narrate(self.moves, self.picture, self.delay)
        print(f"{self.picture()}\n{self.session.farewell()}".strip("\n"))

    def scene(self) -> Scene:
        scene = self.session.scene()
        scene.title += ", paused" if self.paused else f", {self.delay:.2g} s a move"
        scene.message = self.session.ending or (self.last.describe() if self.last else "")
        if self.last and not self.session.ending:
            highlight(scene, self.last.cell)
        going = not self.paused and not self.session.ending
        scene.wait = max(self.due - time.monotonic(), 0) if going else None
        return scene


def highlight(scene: Scene, cell: Cell) -> None:
    if cell in scene.game.player_board:
        scene.looks[cell] = f"{scene.game.player_board[cell] or ' '}<", "proof"


class Replay(Activity):
    def __init__(self, game: ClassicGame) -> None:
        super().__init__(
            [
                ("right l space enter", "next", Command("next", "a move on", partial(self.go, 1))),
                ("left h", "back", Command("back", "a move back", partial(self.go, -1))),
                ("tab", "slip", Command("slip", "on to the next slip", self.to_slip)),
                ("home", "first", Command("first", "to the start", partial(self.go, -(10**9)))),
                ("end", "last", Command("last", "to the end", partial(self.go, 10**9))),
            ]
        )
        self.whole, self.at, self.remark = game, 0, ""
        self.rewind(0)

    def rewind(self, moves: int) -> None:
        self.at, self.game = moves, self.whole.restarted()
        self.certain: dict[Cell, bool] = {}  # What is proved stays true, and spares an analysis.
        make_again(self.game, self.whole.moves[:moves])
        self.session = Session(self.game, store=None)

    def go(self, by: int) -> str:
        to = min(max(self.at + by, 0), len(self.whole.moves))
        if to != self.at + 1:
            self.rewind(max(to - 1, 0))
        self.remark = ""
        if to:
            self.step()
        return self.remark or "The start of the game."

    def to_slip(self) -> str:
        while self.at < len(self.whole.moves) and not self.step():
            pass
        return self.remark

    def step(self) -> bool:
        """Make the next move and remark on it. True if it was a slip."""
        move, game = self.whole.moves[self.at], self.game
        made, dealing = len(game.history), not game.start and not game.setup.file
        self.at, self.focus, last = self.at + 1, move.cell, self.at + 1 == len(self.whole.moves)
        make_again(game, [move], until=self.whole.watch.read() if last else None)
        if move.cell is None:
            verdict, self.certain = Verdict(""), {}  # A proof may have rested on a move now undone.
        elif len(game.history) == made:
            verdict = Verdict("That did nothing.")
        elif dealing and move.action == "reveal":
            verdict = Verdict("The first move is always safe.")
        else:
            verdict = self.judge(move.action, move.cell)
        what = f"{move.action} {name(move.cell)}" if move.cell else move.action
        self.remark = f"Move {self.at} of {len(self.whole.moves)}: {what}. {verdict.text}".strip()
        if last:
            self.remark += f"\n{minesweeper.ending(game)}"
        return verdict.slip

    def judge(self, action: str, cell: Cell) -> Verdict:
        """The verdict on the move that has just been made."""
        marked, (replaced, _) = action == "mark", self.game.history[-1]
        if marked and self.game.player_board[cell] != FLAG:
            return Verdict("")
        cells = [cell]
        if action == "chord":
            cells = [near for near in self.game.neighbours[cell] if replaced.get(near) in OPENABLE]
        if all(self.certain.get(each) is marked for each in cells):
            return CERTAIN[marked]
        coach = Coach(self.game.before_last_move())
        self.certain = coach.analysis.certain
        return coach.verdict_on_flag(cell) if marked else coach.verdict(cells)

    def picture(self) -> str:
        return self.session.picture() if self.sighted else ""

    def converse(self, greeting: str) -> None:
        if terminal.is_terminal(sys.stdin):
            super().converse("Type next or back to step, slip for the next slip, or help.")
            return
        slips = 0
        while self.at < len(self.whole.moves):
            if self.step():
                slips += 1
                print(self.picture())
            print(self.remark)
        print(f"{self.picture()}\n{words.count(slips, 'slip')} in all.".strip("\n"))

    def scene(self) -> Scene:
        scene = self.session.scene()
        scene.title += ", replay"
        scene.message, scene.wait = self.remark or "Step through the game with the arrows.", None
        if self.at and (cell := self.whole.moves[self.at - 1].cell):
            highlight(scene, cell)
        return scene
