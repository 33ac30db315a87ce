"""A finished game, move by move, with the coach's verdict on each."""

from collections.abc import Iterator
from functools import partial

from minesweeper import FLAG, REVEALABLE, Cell, InputError, name, plural
from sweeper.coach.coach import CERTAIN, Coach, Verdict
from sweeper.english import sentences
from sweeper.modes.base import Command, Context, Mode, Reply, Request, Step
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import Action, TimedMove, make_again, stop_clock_at
from sweeper.storage.saved import classic_game
from sweeper.view import classic as view
from sweeper.view.scene import Scene
from sweeper.view.text import Text, joined, plain


def create(request: Request, context: Context) -> "Replay":
    saved = context.store.newest_finished("classic") if context.store else None
    if saved is None:
        raise InputError("There is no finished game to replay. Play one first.")
    return Replay(classic_game(saved), context)


class Replay(Mode):
    def __init__(self, whole: ClassicGame, context: Context) -> None:
        self.whole = whole
        self.context = context
        self.remark: Text = ""
        every_move = len(whole.moves)
        forward = ("right", "l", "space", "enter")
        self.commands = [
            Command("next", forward, "a move on", partial(self.go, 1)),
            Command("back", ("left", "h"), "a move back", partial(self.go, -1)),
            Command("slip", ("tab",), "on to the next slip", self.go_to_slip),
            Command("first", ("home",), "to the start", partial(self.go, -every_move)),
            Command("last", ("end",), "to the end", partial(self.go, every_move)),
        ]
        self.rewind(0)

    @property
    def at_end(self) -> bool:
        return self.made == len(self.whole.moves)

    def rewind(self, moves: int) -> None:
        self.game = self.whole.restarted()
        make_again(self.game, self.whole.moves[:moves])
        self.made = moves
        self.certain: dict[Cell, bool] = {}  # What is proved spares an analysis later.

    def go(self, by: int) -> Reply:
        target = min(max(self.made + by, 0), len(self.whole.moves))
        if target != self.made + 1:
            self.rewind(max(target - 1, 0))
        self.remark = ""
        if target == 0:
            return Reply("The start of the game.")
        self.step()
        return Reply(self.remark)

    def go_to_slip(self) -> Reply:
        while not self.at_end:
            if self.step().slip:
                break
        return Reply(self.remark)

    def step(self) -> Verdict:
        """Make the next move, and remark on it."""
        move = self.whole.moves[self.made]
        self.made += 1
        self.focus = move.cell
        verdict = self.make_and_judge(move)
        what = sentences(move.action.value, name(move.cell) if move.cell else "")
        number = f"Move {self.made} of {len(self.whole.moves)}"
        self.remark = sentences(f"{number}: {what}.", verdict.text)
        if verdict.why:
            self.remark = f"{self.remark}\n{verdict.why}"
        if self.at_end:
            stop_clock_at(self.game, self.whole.watch.read())
            self.remark = joined("\n", self.remark, view.headline(self.game))
        return verdict

    def make_and_judge(self, move: TimedMove) -> Verdict:
        game = self.game
        changes = len(game.history)
        is_first = game.start is None and not game.setup.file
        make_again(game, [move])
        if move.cell is None:
            self.certain = {}  # A proof may have rested on a move that is now undone.
            return Verdict("")
        if len(game.history) == changes:
            return Verdict("That did nothing.")
        if move.action is Action.MARK:
            return self.judge_mark(move.cell)
        if move.action is Action.CHORD:
            before = game.history[-1]
            around = game.neighbours[move.cell]
            return self.judge([c for c in around if before.get(c) in REVEALABLE])
        if is_first:
            return Verdict("The first move is always safe.")
        return self.judge([move.cell])

    def judge_mark(self, cell: Cell) -> Verdict:
        if self.game.player_board[cell] != FLAG:
            return Verdict("")
        if self.certain.get(cell) is True:
            return CERTAIN[True]
        return self.coach_before_move().verdict_on_flag(cell)

    def judge(self, opened: list[Cell]) -> Verdict:
        if all(self.certain.get(cell) is False for cell in opened):
            return CERTAIN[False]
        return self.coach_before_move().verdict(opened)

    def coach_before_move(self) -> Coach:
        coach = Coach(self.game.before_last_move())
        self.certain = coach.analysis.certain
        return coach

    def welcome(self) -> str:
        return "Type next or back to step, slip for the next slip, or help."

    def narration(self) -> Iterator[Step] | None:
        return self.every_step() if self.context.piped else None

    def every_step(self) -> Iterator[Step]:
        slips = 0
        while not self.at_end:
            verdict = self.step()
            slips += verdict.slip
            yield Step(plain(self.remark), picture_first=verdict.slip)
        self.ending = f"{plural(slips, 'slip')} in all."

    def picture(self) -> str:
        return view.classic_picture(self.game, view.Aids())

    def scene(self) -> Scene:
        title = f"{self.game.setup.variant.describe()}, replay"
        scene = view.classic_scene(self.game, title, view.Aids())
        scene.message = self.remark or "Step through the game with the arrows."
        if self.made and (cell := self.whole.moves[self.made - 1].cell):
            scene.point_at(cell)
        return scene
