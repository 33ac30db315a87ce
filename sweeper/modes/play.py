"""A person's classic game: what each command does."""

from collections.abc import Callable
from dataclasses import replace

from minesweeper import (
    EXPLODED,
    FLAG,
    MINES_MOVED,
    REVEALABLE,
    Cell,
    Faces,
    Game,
    InputError,
    Level,
    State,
    plural,
)
from sweeper.coach.marks import chosen
from sweeper.dealing import BRUTE_FORCE, COUNTING
from sweeper.modes.base import (
    Answer,
    ArgumentKind,
    Command,
    Context,
    Request,
    move_commands,
)
from sweeper.modes.recorded import Recorded
from sweeper.modes.replies import (
    Flooded,
    Idle,
    Instruction,
    LineToKeep,
    MinesShown,
    Moved,
    Offer,
    Reply,
    Wait,
)
from sweeper.modes.scene import Scene
from sweeper.modes.tutor import Tutor
from sweeper.rules.classic import ClassicGame
from sweeper.rules.daily import DailyResult
from sweeper.rules.figures import figures_of
from sweeper.rules.moves import Action
from sweeper.rules.setup import level_name
from sweeper.store.daily import first_result
from sweeper.store.saved import CLASSIC, Result, Saved

ASSISTS = {  # what each one will do, for the question that it asks first
    "hint": "point out a cell",
    "odds": "show the odds",
    "undo": "take back your last move",
    "again": "start this board again",
    "cheat": "show where the mines are",
    "trace": "show the calls of each flood",
}
ASSIST_WARNING = "That will {deed}. The game will be assisted, so it can set no record."
NEW_HERE: Reply = [
    "New to Minesweeper? The rules take two minutes.",
    Offer("learn", "learn them", "rules"),
]


def create(request: Request, context: Context) -> "Play":
    return Play(ClassicGame(request.setup, request.layout), context, request)


class Play(Recorded[ClassicGame]):
    """This mode is a classic game that a person plays."""

    def __init__(self, game: ClassicGame, context: Context, request: Request) -> None:
        super().__init__(game, Saved(CLASSIC, game.setup.to_json()), context, request)
        self.usual_setup = context.usual_setup  # The menu may change it during a game.
        self.is_first = context.store.is_new()
        self.tutor = Tutor(game)
        self.cheating = False
        self.done_before = self.earlier_result()

    @property
    def place(self) -> object:
        return "daily" if self.game.setup.daily else CLASSIC

    def start(self) -> Reply:
        reply = super().start()
        if not self.game.marked_start:  # Until the first move, the scene tells it.
            reply += self.done_before
        if self.request.cheat:
            reply += self.toggle_cheat()
        if self.request.trace:
            reply += self.toggle_trace()
        if self.request.start:
            reply += self.move(Action.REVEAL, self.request.start)
        return reply

    def commands(self) -> list[Command]:
        playing = not self.game.over
        has_odds = playing or self.before_loss is not None
        has_begun = self.game.start is not None
        can_undo = bool(self.game.history)

        return [
            *move_commands(self.move, playing),
            self.assist("hint", "point out a cell; again, play it", self.hint, playing),
            self.assist(
                "odds", "show the odds, or hide them", self.toggle_odds, has_odds
            ),
            self.assist("undo", "take back a move", self.undo, can_undo),
            Command("new", "start a new game", self.new, ArgumentKind.LEVEL),
            self.assist("again", "play the same board again", self.again, has_begun),
            *super().commands(),
            self.assist("cheat", "show the real board, or hide it", self.toggle_cheat),
            self.assist("trace", "show each flood's calls, or stop", self.toggle_trace),
            Command(
                "answer",
                "give up, and see the mines",
                self.answer,
                warning=self.answer_warning,
                works=playing,
            ),
            Command("logic", "brute-force hints on or off", self.toggle_logic),
        ]

    def assist(
        self, word: str, help: str, run: Callable[[], Answer], works: bool = True
    ) -> Command:
        """Return a command that helps the player, and so makes the game assisted.

        The command warns first, if the game could still set a record.
        """
        is_clean = not (self.saved.assisted or self.saved.counted or self.game.over)
        asks = works and is_clean
        warning = ASSIST_WARNING.format(deed=ASSISTS[word]) if asks else ""
        return Command(word, help, run, warning=lambda: warning, works=works)

    def answer_warning(self) -> str:
        if self.game.over:
            return ""
        return "This gives up the game, which counts as lost, and shows the mines."

    # Moves

    def move(self, action: Action, cell: Cell) -> Reply:
        """Open, mark or chord a cell, and say what changed or why nothing did."""
        game = self.game
        self.check_not_over()
        by_number = action is Action.MARK and self.context.settings.flag_by_number
        if by_number and (forced := game.forced_mines(cell)):
            return self.flag_all(forced)
        mines = game.real_board
        changed = game.apply(action, cell)
        reply = self.after_move(changed)
        if self.cheating and not game.setup.no_guess and game.real_board != mines:
            reply.append(MINES_MOVED)
        return reply if changed else [Idle(why_idle(game, action, cell))]

    def after_move(self, changed: Faces) -> Reply:
        """Update the hint and the clock, save the game, and report the changes."""
        self.tutor.notice_move()
        self.set_paused(False)
        self.save()
        if self.game.over:
            self.showing_odds = False
        if self.game.is_tracing and self.game.has_recursed():
            return [Flooded(self.game), Moved(changed)]
        return [Moved(changed)]

    def flag_all(self, mines: list[Cell]) -> Reply:
        """Flag each of these mines, and report that as one move."""
        for mine in mines:
            # A question mark takes two marks to become a flag.
            while self.game.player_board[mine] != FLAG:
                self.game.apply(Action.MARK, mine)
        return self.after_move(dict.fromkeys(mines, FLAG))

    def check_not_over(self) -> None:
        if self.game.over:
            raise InputError(
                "This game is over. Undo the last move, or start a new game."
            )

    def undo(self) -> Reply:
        if not self.game.apply(Action.UNDO):
            return ["There is no move to take back."]
        self.set_paused(False)
        self.note_assist()
        self.forget_ending()
        self.tutor = Tutor(self.game)
        return ["Taken back."]

    # Assists

    def begin_assist(self) -> None:
        """Refuse if the game is over. Otherwise end any pause, and note an assist."""
        self.check_not_over()
        self.set_paused(False)
        self.note_assist()

    @property
    def logic(self) -> int:
        """Return which algorithm the hints may use: counting, or brute force."""
        return self.context.hint_logic or self.game.setup.logic

    def hint(self) -> Reply:
        """Point out a cell or, if one is pointed out already, play and explain it."""
        self.begin_assist()
        if not self.tutor.pointer:
            return self.tutor.point_out(self.logic)
        self.game.calls.clear()
        reply, changed = self.tutor.follow(self.tutor.pointer)
        wait: Reply = [Wait("the result")] if self.game.over else []
        return reply + wait + self.after_move(changed)

    def toggle_logic(self) -> Reply:
        if self.logic == BRUTE_FORCE:
            self.context.hint_logic = COUNTING
            return ["Algorithm 2, brute force, is off for hints."]
        self.context.hint_logic = BRUTE_FORCE
        return ["Algorithm 2, brute force, is on for hints."]

    def toggle_odds(self) -> Reply:
        is_turning_on = not self.showing_odds
        is_looking_back_at_loss = bool(self.before_loss)
        if is_turning_on and not is_looking_back_at_loss:
            self.begin_assist()
        super().toggle_odds()
        if self.showing_odds and not self.game.dealt:
            return ["There are odds after the first move, which is always safe."]
        return []

    def toggle_cheat(self) -> Reply:
        self.cheating = not self.cheating
        self.note_assist()
        if not self.cheating:
            return ["Cheat is off."]
        if self.game.undecided:
            return ["Cheat is on. A logical puzzle is dealt at the first move."]
        offer = Offer("trace", "see how a flood spreads")
        return ["Cheat is on.", MinesShown(self.game.real_board), offer]

    def toggle_trace(self) -> Reply:
        self.game.is_tracing = not self.game.is_tracing
        self.note_assist()
        if self.game.is_tracing:
            return ["Trace is on. Open a blank cell to see each call of the flood."]
        return ["Trace is off."]

    def answer(self) -> Reply:
        """Give up, and show the mines. A clean game becomes a clean loss."""
        if self.game.undecided:
            raise InputError(
                "A logical puzzle has no answer until its first move. Make one."
            )
        self.check_not_over()
        self.after_move(self.game.apply(Action.ANSWER))
        return [MinesShown(self.game.real_board)]

    # Other games

    def new(self, level: Level | None = None) -> Request:
        """Ask for a new game. An assist is never carried over to a new board."""
        setup = self.game.setup
        # Rules that were chosen in the menu during this game apply to the next.
        if self.context.usual_setup != self.usual_setup:
            setup = replace(self.context.usual_setup, level=setup.level)
        if setup.file and not level:
            return Request("play", setup, self.game.real_board)
        return Request(
            "play", replace(setup.for_new_board(), level=level or setup.level)
        )

    def again(self) -> Answer:
        """Ask for a new game with the same mines and the same first move."""
        game = self.game
        if game.start is None:
            return ["This board has not been played yet."]
        return Request("play", game.setup, game.real_board, game.start)

    # The ending

    def result(self) -> Result:
        level, first, logic, grade = self.game.setup.variant
        won = self.game.state is State.WON
        seconds = 0.0 if self.game.took_one_move else self.game.watch.read()
        size = (level.width, level.height, level.mines)
        return Result(CLASSIC, won, seconds, *size, first, logic, grade=grade)

    def compose_ending(self) -> Reply:
        game = self.game
        figures = figures_of(game)
        result = result_text(game)
        if record := self.complete_result(figures):
            result += " A new best time!"
            if record.margin:
                result += f" It is {record.margin:.2f} s faster."
        fatal = game.last_opened() if game.cells_showing(EXPLODED) else []
        again = f"This board again: {game.setup.as_options(game.start)}"
        line_to_keep = self.share_line() if game.setup.daily else again
        return self.ending_with(
            result, fatal, figures.describe(game.watch.read()), line_to_keep
        )

    def share_line(self) -> str:
        """Return a daily puzzle's result as a line to share. It reveals no mine."""
        setup = self.game.setup
        return DailyResult(
            setup.daily,
            str(level_name(setup.level)),
            self.game.state is State.WON,
            self.game.watch.read(),
            self.slips,
            self.saved.assisted,
            self.saved.number,
        ).line_to_share()

    def earlier_result(self) -> Reply:
        """Tell how this daily puzzle first ended, if it has been finished before."""
        setup = self.game.setup
        first = first_result(self.store, setup) if setup.daily else None
        if not first:
            return []
        done = f"You have done this puzzle, and {first.outcome()}."
        line = LineToKeep(first.line_to_share(), is_to_share=True)
        return [f"{done} Another try is assisted.", line]

    def scene(self) -> Scene:
        game = self.game
        scene = super().scene()
        scene.is_cheating = self.cheating and not game.undecided
        if game.over:
            return scene
        scene.suggested = ("reveal", "flag", "hint")
        if self.cheating:
            scene.suggested += ("cheat",)
        scene.marks = self.tutor.marks()
        pointer = self.tutor.pointer
        scene.focus = pointer.cell if pointer else self.request.start
        if self.context.settings.hide_clock:
            scene.seconds = None
        if self.showing_odds and game.dealt:
            scene.odds = self.tutor.coach.analysis
            scene.suggested += ("odds",)
        if start := game.marked_start:
            scene.marks.append(chosen(start))
            scene.focus = start
            waits = "Everyone starts at the same cell, and the clock waits for that."
            lead = self.done_before or [waits]
            scene.says = [*lead, Instruction("Open", Action.REVEAL, start)]
        elif self.is_first and not game.moves:
            scene.says = NEW_HERE
        return scene


def result_text(game: Game) -> str:
    """Return the words that follow "You win" or "You lose"."""
    seconds = f"{game.watch.read():.2f} s"
    return f" in {seconds}!" if game.state is State.WON else f" after {seconds}."


def why_idle(game: Game, action: Action, cell: Cell) -> str:
    """Say why a move changed nothing."""
    face = game.player_board[cell]
    around = [game.player_board[near] for near in game.neighbours[cell]]
    if face == FLAG:
        return "that cell has a flag"
    if not game.is_open(cell):
        return "only an open number can be chorded"
    if action is Action.MARK or not any(near in REVEALABLE for near in around):
        return "that cell is open already"
    flags = plural(around.count(FLAG), "flag")
    return f"that {face} has {flags} round it, so it cannot be chorded"
