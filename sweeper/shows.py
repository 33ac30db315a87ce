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
from sweeper.classic import ClassicGame, Setup, TimedMove
from sweeper.coach import Coach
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
        self.at, self.certain = moves, dict[Cell, bool]()
        self.game = self.whole.restarted(self.whole.moves[:moves])
        self.game.watch.run(False)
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
        verdict = self.judge(move)
        move.make(game)
        game.watch.run(False)
        self.at, self.focus = self.at + 1, move.cell
        what = f"{move.action} {name(move.cell)}" if move.cell else move.action
        self.remark = f"Move {self.at} of {len(self.whole.moves)}: {what}. {verdict}".strip()
        if self.at == len(self.whole.moves):
            game.watch.banked = self.whole.watch.read()
            self.remark += f"\n{minesweeper.ending(game)}"
        return any(sign in verdict for sign in ("needless", "missed", "could have"))

    def judge(self, move: TimedMove) -> str:
        game, board = self.game, self.game.player_board
        if move.cell is None:
            self.certain = {}  # What was proved may have rested on the move taken back.
            return ""
        if move.action == "mark":
            flagging = board[move.cell] == minesweeper.HIDDEN
            if flagging and self.certain.get(move.cell):
                return "That was certainly a mine."
            return self.coach().verdict_on_flag(move.cell) if flagging else ""
        if not game.start and not game.setup.file:
            return "The first move is always safe." if board[move.cell] != FLAG else ""
        cells = [move.cell]
        if move.action == "chord":
            cells = [near for near in game.neighbours[move.cell] if board[near] in OPENABLE]
            cells *= board[move.cell] == sum(board[c] == FLAG for c in game.neighbours[move.cell])
        if not cells:
            return "That did nothing."
        if all(self.certain.get(cell) is False for cell in cells):
            return "That was certainly safe."
        return self.coach().verdict(cells)

    def coach(self) -> Coach:
        coach = Coach(self.game.position())
        self.certain = coach.analysis.certain  # It stays true, and spares most later analyses.
        return coach

    def picture(self) -> str:
        return self.session.picture() if self.sighted else ""

    def converse(self, greeting: str) -> None:
        if terminal.is_terminal(sys.stdin):
            super().converse("Type next or back to step, slip for the next slip, or help.")
            return
        slips = 0
        while self.at < len(self.whole.moves):
            slips += (slipped := self.step())
            print(*[self.picture()] * (slipped and self.sighted), self.remark, sep="\n")
        print(f"{self.picture()}\n{words.count(slips, 'slip')} in all.".strip("\n"))

    def scene(self) -> Scene:
        scene = self.session.scene()
        scene.title += ", replay"
        scene.message, scene.wait = self.remark or "Step through the game with the arrows.", None
        if self.at and (cell := self.whole.moves[self.at - 1].cell):
            highlight(scene, cell)
        return scene
