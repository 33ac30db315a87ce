"""A person's game of GhostSweeper: what each command does."""

from functools import partial

from minesweeper import EXPLODED, Cell, Faces, InputError, State
from sweeper.english import sentences
from sweeper.ghost import SECONDS, GhostGame
from sweeper.modes.aftermath import Aftermath
from sweeper.modes.base import (
    Command,
    Context,
    Outcome,
    Reply,
    Request,
    Takes,
    flag_command,
    reveal_command,
)
from sweeper.modes.listening import Listener
from sweeper.modes.recorded import RecordedMode
from sweeper.modes.recorder import Recorder
from sweeper.rules.moves import Action
from sweeper.store.saved import Result, Saved
from sweeper.view import ghost as view
from sweeper.view import spoken
from sweeper.view.scene import PAUSED, Scene
from sweeper.view.text import Text, joined

KIND = "ghost"
NOUN = "ghost"
FLASH = 1.5  # seconds for which new points are shown over the board
AIM = (
    "Trap each ghost by uncovering all the tiles round it.\n"
    "A pumpkin is a joker: it uncovers 3 x 3 tiles safely."
)


def create(request: Request, context: Context) -> "GhostMode":
    return GhostMode(GhostGame(request.setup.seed), context)


def restore(saved: Saved, context: Context) -> "GhostMode":
    game = unplayed(saved)
    saved.replay_on(game)
    mode = GhostMode(game, context, saved)
    mode.set_paused(False)
    return mode


def unplayed(saved: Saved) -> GhostGame:
    return GhostGame(saved.setup["seed"], saved.boards)


def request_like(saved: Saved) -> Request:
    return Request()


def title(saved: Saved) -> str:
    return "GhostSweeper"


def headline(game: GhostGame) -> Text:
    return view.ghost_headline(game)


def picture(game: GhostGame) -> str:
    return view.ghost_picture(game)


class GhostMode(RecordedMode):
    game: GhostGame
    has_countdown = True
    help_lines = (
        "Trap each ghost, by uncovering the tiles round it, before time is up.",
        "Left click    uncover; on a pumpkin, pick up that joker",
    )

    def __init__(
        self, game: GhostGame, context: Context, saved: Saved | None = None
    ) -> None:
        self.context = context
        self.commands = self.command_table()
        self.begin(game, saved)

    def begin(self, game: GhostGame, saved: Saved | None = None) -> None:
        self.game = game
        self.paused = False
        self.ending = ""
        self.aftermath = None
        self.aiming = False  # A joker has been picked up.
        self.cleared_level: int | None = None  # while its tally is on show
        self.gain = 0  # the points last won
        self.gained_at = 0.0
        self.score_seen = game.score
        saved = saved or Saved(KIND, {"seed": game.seed}, self.context.piped)
        self.recorder = Recorder(self.context, game, saved)

    def command_table(self) -> list[Command]:
        return [
            reveal_command("uncover a tile", partial(self.move, Action.REVEAL)),
            flag_command("mark a tile", partial(self.move, Action.MARK)),
            Command(
                word="j",
                keys=(),
                help="play a joker there",
                run=partial(self.move, Action.JOKER),
                takes=Takes.CELL,
            ),
            Command(
                word="joker",
                keys=("x",),
                help="pick up a joker, or put it back",
                run=self.toggle_aim,
            ),
            Command(
                word="pause",
                keys=("p",),
                help="stop the countdown, or go on",
                run=self.toggle_pause,
            ),
            Command(
                word="new",
                keys=("n", "f2"),
                help="start a new game",
                run=self.new,
            ),
            Command(
                word="why",
                keys=("t",),
                label="",
                help="after a loss, the next step of the proof",
                run=self.next_step,
            ),
            Command(
                word="odds",
                keys=("o",),
                label="",
                help="after a loss, the odds before the last move",
                run=lambda: Reply(self.lost().toggle_odds(self.context)),
            ),
            *self.ways_out(),
            *Listener(self, lambda: self.game.boards, NOUN).commands(),
        ]

    # Commands

    def move(self, action: Action, cell: Cell) -> Reply:
        game = self.game
        if self.ending:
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
        self.tick()
        self.save()
        if self.ending:
            return Reply(self.ending, changed=changed)
        if len(game.moves) == moves:
            return Reply(
                "Nothing happened: that tile is marked or shown.", Outcome.IDLE
            )
        if game.level != level:
            return Reply(self.show_tally(level), changed=changed)
        told = []
        if game.jokers < jokers and action is Action.REVEAL:
            told.append("A ghost on the first turn! A joker saved you.")
        elif game.jokers < jokers:
            told.append("A joker was played.")
            self.aiming = False
        if game.score > score:
            told.append(f"+{game.score - score} points.")
        return Reply(sentences(*told), Outcome.MOVED, changed)

    def show_tally(self, level: int) -> str:
        """Stay on a level that has been cleared, until the player goes on."""
        self.paused = True
        self.cleared_level = level
        self.aiming = False
        return f"{view.tally(self.game, level)}\nThe clock waits for your first move."

    def toggle_aim(self) -> Reply:
        if not self.game.jokers or self.game.over:
            raise InputError("You have no joker to pick up.")
        self.set_paused(False)
        self.aiming = not self.aiming
        if self.aiming:
            return Reply("Choose the middle of a 3 x 3 area.")
        return Reply("The joker is back.")

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        if self.cleared_level and not paused:
            self.cleared_level = None
            self.gain = 0
        clock_waits = paused or self.game.first_turn or self.game.over
        self.game.watch.set_running(not clock_waits)
        if paused:
            self.save()

    def toggle_pause(self) -> Reply:
        self.set_paused(not self.board_hidden)
        self.cleared_level = None
        if not self.context.spoken:
            return Reply()
        return Reply("Paused." if self.paused else self.status())

    def new(self) -> Reply:
        self.leave()
        way_back = self.context.way_back() if self.in_progress else ""
        self.begin(GhostGame())
        return Reply(sentences("A new game.", way_back))

    # Time, and the end

    def tick(self) -> None:
        game = self.game
        if game.score != self.score_seen:
            self.gain = game.score - self.score_seen
            self.gained_at = game.watch.clock()
            self.score_seen = game.score
        if game.over and not self.ending:
            self.finish()

    def finish(self) -> None:
        game = self.game
        game.end(game.state)
        won = game.state is State.WON
        result = Result(KIND, won, SECONDS - game.seconds_left, score=game.score)
        self.aiming = False
        self.record = self.recorder.finish(result)
        self.recorder.add_figures()
        if caught_at := game.boards.cells_showing(EXPLODED):
            self.aftermath = Aftermath(game, caught_at)
        self.compose_ending()

    def compose_ending(self) -> None:
        game = self.game
        start: Text = view.ghost_headline(game, self.context.player)
        start = joined(" ", start, view.score_text(game, self.record))
        if self.aftermath:
            start = self.aftermath.text(start, self.context)
            if game.jokers and not self.aftermath.verdict.proof:
                start = joined(" ", start, "A joker would have been safe.")
        lesson = self.lesson_text()
        in_all = self.context.with_offers(
            f"In all: {view.itemised(game.rounds)}.", lesson
        )
        again = f"These boards again: ghost --seed {game.seed}"
        self.ending = joined("\n", start, in_all, again)

    def lost(self) -> Aftermath:
        if self.aftermath is None:
            raise InputError(
                "GhostSweeper has no hints or odds until a ghost gets you."
            )
        return self.aftermath

    def next_step(self) -> Reply:
        self.lost().showing.advance()
        self.compose_ending()
        return Reply(self.ending)

    def save(self) -> None:
        self.tick()  # Time may have just run out, and that must be counted.
        self.recorder.save()

    # What the interfaces ask

    @property
    def board_hidden(self) -> bool:
        return self.paused and not self.cleared_level

    def welcome(self) -> str:
        return spoken.introduction(self.game.boards, NOUN)

    def status(self) -> str:
        return ". ".join(view.status_parts(self.game)) + "."

    def describe_move(self, changed: Faces) -> str:
        return sentences(spoken.changes(changed, NOUN), self.status())

    def picture(self) -> str:
        return view.ghost_picture(self.game)

    def scene(self) -> Scene:
        game = self.game
        level = self.cleared_level or game.level
        gain = self.gain if game.watch.clock() - self.gained_at < FLASH else 0
        title = self.recorder.titled("GhostSweeper")
        scene = view.ghost_scene(game, title, level, gain, self.aiming)
        scene.board_hidden = self.board_hidden
        if gain and scene.wait is None:
            scene.wait = FLASH
        if self.cleared_level:
            way_on = f"Press Enter, or click, for level {game.level}."
            scene.message = f"{view.tally(game, level)}\n{way_on}"
        elif self.paused:
            scene.message = PAUSED
        elif not game.moves:
            scene.message = AIM
        else:
            scene.message = self.ending
            if self.aftermath:
                self.aftermath.draw_on(scene)
        return scene
