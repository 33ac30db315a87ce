"""A person's game of GhostSweeper: what each command does."""

from collections import Counter
from functools import partial

from minesweeper import EXPLODED, Cell, InputError, State
from sweeper.coach.marks import say
from sweeper.ghost import POINTS, SECONDS, GhostGame
from sweeper.modes.base import (
    ArgumentKind,
    Command,
    Context,
    Request,
    going_to,
    move_commands,
)
from sweeper.modes.recorded import Recorded
from sweeper.modes.replies import Idle, Moved, Reply, Slide, Wait
from sweeper.modes.scene import Scene
from sweeper.rules.figures import Figures
from sweeper.rules.moves import Action
from sweeper.store.saved import GHOST, Result, Saved

AIM: Reply = [
    "Trap each ghost by uncovering all the tiles round it.",
    "A ghost that is shown can do no harm.",
    "Each pumpkin is a joker: it uncovers 3 x 3 tiles safely.",
]


def create(request: Request, context: Context) -> "Ghost":
    return Ghost(GhostGame(request.setup.seed), context, request)


class Ghost(Recorded[GhostGame]):
    """This mode is a game of GhostSweeper that a person plays."""

    def __init__(self, game: GhostGame, context: Context, request: Request) -> None:
        super().__init__(game, Saved(GHOST, {"seed": game.seed}), context, request)
        self.aiming = False  # A joker has been picked up.

    @property
    def clock_may_run(self) -> bool:
        return not (self.game.first_turn or self.game.over)

    def start(self) -> Reply:
        reply = super().start()
        if self.request.start:
            reply += self.move(Action.REVEAL, self.request.start)
        return reply

    def set_paused(self, paused: bool) -> None:
        """Pause or go on. A joker in hand is put back when the board is hidden."""
        super().set_paused(paused)
        if self.paused or self.covered:
            self.aiming = False

    def commands(self) -> list[Command]:
        playing = not self.game.over
        reveal, flag, _ = move_commands(self.move, playing)  # It has no chord.
        return [
            reveal,
            flag,
            Command(
                "j",
                "play a joker there",
                partial(self.move, Action.JOKER),
                ArgumentKind.CELL,
            ),
            Command(
                "joker",
                "pick up a joker, or put it back",
                self.toggle_aim,
                label="put back" if self.aiming else "",
                works=playing,
            ),
            Command("new", "start a new game", going_to(Request("ghost"))),
            Command(
                "odds",
                "the odds before the last move",
                self.toggle_odds,
                works=bool(self.before_loss),
            ),
            *super().commands(),
        ]

    def move(self, action: Action, cell: Cell) -> Reply:
        """Make a move and save it. With a joker in hand, opening a tile plays it."""
        game = self.game
        if game.over:
            raise InputError("This game is over. Start a new one.")
        if self.aiming and action is Action.REVEAL:
            action = Action.JOKER
        if action is Action.JOKER and not game.jokers:
            raise InputError("You have no joker left on this level.")
        level = game.level
        jokers = game.jokers
        score = game.score
        moves = len(game.moves)
        changed = game.apply(action, cell)
        self.set_paused(False)
        self.save()
        if len(game.moves) == moves:  # No move was recorded, so nothing happened.
            return [Idle("that tile is marked or shown")]
        if action is not Action.MARK:
            self.aiming = False
        if game.level != level:
            boards, points = game.rounds[level - 1]
            tally = f"Level {level} is clear! Points for {itemised(points)}."
            return [
                Slide(say(tally), boards=boards),
                Wait(f"level {game.level}"),
                "The clock waits for your first move.",
            ]
        reply: Reply = []
        if game.jokers < jokers and action is Action.REVEAL:
            reply.append("A ghost on the first turn! A joker saved you.")
        if game.score > score:
            reply.append(f"+{game.score - score} points.")
        return [*reply, Moved(changed)]

    def toggle_aim(self) -> Reply:
        """Pick up a joker, or put back the one that is in hand."""
        if not self.game.jokers or self.game.over:
            raise InputError("You have no joker to pick up.")
        self.set_paused(False)
        self.aiming = not self.aiming
        return [] if self.aiming else ["The joker is back."]

    def toggle_odds(self) -> Reply:
        if not self.before_loss:
            raise InputError("GhostSweeper has no odds until a ghost gets you.")
        return super().toggle_odds()

    def result(self) -> Result:
        game = self.game
        game.end(game.state)  # If time has run out, the clock is still running.
        won = game.state is State.WON
        return Result(GHOST, won, SECONDS - game.seconds_left, score=game.score)

    def compose_ending(self) -> Reply:
        game = self.game
        result = result_text(game)
        if record := self.complete_result(Figures(solved=0, bbbv=0, clicks=0)):
            result += " A new high score!"
            if record.margin:
                result += f" It is up by {record.margin:,.0f}."
        points: Counter[str] = Counter()
        for each in game.rounds:
            points += each.points
        fatal = game.boards.cells_showing(EXPLODED)
        again = f"These boards again: ghost --seed {game.seed}"
        kinds = [kind for kind in POINTS if points[kind]]
        # Points of only one kind would just repeat the score.
        detail = f"In all: {itemised(points)}." if len(kinds) > 1 else ""
        return self.ending_with(result, fatal, detail, again)

    def scene(self) -> Scene:
        scene = super().scene()
        if not self.game.over:
            scene.suggested = ("reveal", "flag", "joker")
            scene.is_aiming = self.aiming
            if self.aiming:
                scene.says = ["Choose the middle of a 3 x 3 area."]
            elif not self.game.moves:
                scene.says = AIM
        return scene


def result_text(game: GhostGame) -> str:
    """Return the words that follow "You win" or "You lose"."""
    if game.state is State.WON:
        cause = "! Every ghost is trapped."
    elif game.seconds_left == 0:
        cause = ": time ran out."
    else:
        cause = ": that was a ghost."
    return f"{cause} Score: {game.score:,}."


def itemised(points: Counter[str]) -> str:
    """List points by what they were for, as part of a sentence."""
    items = [f"{kind} {points[kind]:,}" for kind in POINTS if points[kind]]
    return ", ".join(items) or "nothing"
