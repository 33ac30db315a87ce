"""A person's classic game: what each command does."""

from dataclasses import replace
from functools import partial

from minesweeper import (
    EXPLODED,
    FLAG,
    WRONG_FLAG,
    Cell,
    Faces,
    InputError,
    Level,
    State,
    mistakes_text,
    name,
    plural,
)
from sweeper.dealing import BRUTE_FORCE, COUNTING
from sweeper.english import names, sentences
from sweeper.modes.base import (
    Command,
    Context,
    Outcome,
    Reply,
    Request,
    Takes,
    chord_command,
    flag_command,
    reveal_command,
)
from sweeper.modes.listening import Listener
from sweeper.modes.recorded import RecordedMode
from sweeper.modes.recorder import Recorder
from sweeper.modes.tutor import Pointer, Tutor
from sweeper.rules.classic import ClassicGame
from sweeper.rules.figures import figures_of
from sweeper.rules.moves import Action
from sweeper.rules.setup import Setup
from sweeper.store.saved import Result, Saved
from sweeper.view import classic as view
from sweeper.view import spoken
from sweeper.view.odds_table import odds_caveat, odds_notes
from sweeper.view.scene import PAUSED, Scene
from sweeper.view.text import Text, button, joined
from sweeper.view.theme import ODDS_KEY

KIND = "classic"
NOUN = "mine"
NEW_HERE = "New to Minesweeper? The rules take two minutes."


def create(request: Request, context: Context) -> "ClassicMode":
    mode = ClassicMode(ClassicGame(request.setup, request.layout), context)
    mode.is_first = context.store.is_new()
    return mode


def restore(saved: Saved, context: Context) -> "ClassicMode":
    game = unplayed(saved)
    saved.replay_on(game)
    mode = ClassicMode(game, context, saved)
    mode.set_paused(False)
    return mode


def unplayed(saved: Saved) -> ClassicGame:
    layout = saved.boards[0] if saved.boards else None
    return ClassicGame(Setup.from_json(saved.setup), layout)


def request_like(saved: Saved) -> Request:
    return Request(Setup.from_json(saved.setup).for_new_board())


def title(saved: Saved) -> str:
    return Setup.from_json(saved.setup).describe()


def headline(game: ClassicGame) -> Text:
    return joined("", view.headline(game), mistakes_text(game))


def picture(game: ClassicGame) -> str:
    return view.plain_picture(game, game.watch.read())


class ClassicMode(RecordedMode):
    game: ClassicGame
    help_lines = (
        "Open every cell without a mine. A number counts the mines next to it.",
        "Left click    open; on a number with all its flags, chord: open the rest",
        "Middle, both  chord",
    )

    def __init__(
        self, game: ClassicGame, context: Context, saved: Saved | None = None
    ) -> None:
        self.context = context
        self.next_setup = game.setup  # The menu may change it during a game.
        self.logic = game.setup.logic  # for hints
        self.cheating = False
        self.showing_odds = False
        self.commands = self.command_table()
        self.begin(game, saved)

    def begin(self, game: ClassicGame, saved: Saved | None = None) -> None:
        self.game = game
        self.is_first = False  # of all the games in the store
        self.paused = False
        self.ending = ""
        self.focus = game.marked_start
        self.tutor = Tutor(game)
        self.aftermath = None
        saved = saved or Saved(KIND, game.setup.to_json(), self.context.piped)
        self.recorder = Recorder(self.context, game, saved)

    def command_table(self) -> list[Command]:
        return [
            reveal_command("reveal a cell", partial(self.move, Action.REVEAL)),
            flag_command("flag a cell, or unflag it", self.flag),
            chord_command(partial(self.move, Action.CHORD)),
            Command(
                word="hint",
                keys=("t",),
                help="point out a cell; again, say why",
                run=self.hint,
                keeps_proof=True,
                warning=partial(self.assist_warning, "A hint"),
            ),
            Command(
                word="odds",
                keys=("o",),
                help="show the odds, or hide them",
                run=self.toggle_odds,
                warning=partial(self.assist_warning, "Odds"),
            ),
            Command(
                word="undo",
                keys=("u",),
                help="take back a move",
                run=self.undo,
                warning=self.undo_warning,
            ),
            Command(
                word="new",
                keys=("n", "f2"),
                help="start a new game",
                run=self.new,
                takes=Takes.LEVEL,
            ),
            Command(
                word="pause",
                keys=("p",),
                help="stop the clock, or go on",
                run=self.toggle_pause,
            ),
            Command(
                word="again",
                keys=("r",),
                help="play the same board again",
                run=self.again,
                warning=self.again_warning,
            ),
            Command(
                word="cheat",
                keys=("c",),
                help="show the real board, or hide it",
                run=self.toggle_cheat,
                warning=partial(self.assist_warning, "Cheating"),
            ),
            Command(
                word="answer",
                keys=("a",),
                help="give up, and see the mines",
                run=self.answer,
                warning=self.answer_warning,
            ),
            Command(
                word="logic",
                keys=("b",),
                help="brute-force hints on or off",
                run=self.toggle_logic,
            ),
            *self.ways_out(),
            *Listener(self, lambda: self.game, NOUN).commands(),
        ]

    # What a command would cost. The player is asked first.

    def assist_warning(self, assist: str) -> str:
        if not self.recorder.could_set_record:
            return ""
        return f"{assist} will make this game assisted, so it can set no record."

    def undo_warning(self) -> str:
        return self.assist_warning("Undo") if self.game.history else ""

    def again_warning(self) -> str:
        return self.assist_warning("A second try") if self.in_progress else ""

    def answer_warning(self) -> str:
        if self.context.full_screen and not self.game.over:
            return "This gives up the game, and shows the answer."
        return self.assist_warning("The answer")

    # Moves

    def move(self, action: Action, cell: Cell) -> Reply:
        self.check_not_over()
        changed = self.game.apply(action, cell)
        self.set_paused(False)
        self.tutor.notice_move()
        if self.game.over:
            return Reply(self.finish(), changed=changed)
        self.save()
        if changed:
            return Reply("", Outcome.MOVED, changed)
        text = f"Nothing happened: {view.why_idle(self.game, action, cell)}."
        if self.context.spoken:
            text = sentences(text, self.describe_move(changed))
        return Reply(text, Outcome.IDLE)

    def flag(self, cell: Cell) -> Reply:
        """Mark a cell. On a number, flag the mines that it forces, if that is on."""
        by_number = self.context.settings.flag_by_number
        forced = self.game.forced_mines(cell) if by_number else []
        if not forced:
            return self.move(Action.MARK, cell)
        changed: Faces = {}
        for mine in forced:
            while self.game.player_board[mine] != FLAG:
                changed |= self.move(Action.MARK, mine).changed or {}
        return Reply("", Outcome.MOVED, changed)

    def check_not_over(self) -> None:
        if self.game.over:
            problem = "This game is over."
            raise InputError(f"{problem} Undo the last move, or start a new game.")

    def undo(self) -> Reply:
        self.set_paused(False)
        changed = self.game.undo()
        if changed:
            self.recorder.note_assist()
        self.ending = ""
        self.aftermath = None
        self.tutor.forget()
        self.save()
        if not changed:
            return Reply("There is no move to take back.")
        return Reply("Taken back.", changed=changed)

    def finish(self) -> Text:
        """Count the game, and put its ending into words."""
        game = self.game
        self.headline = view.headline(game, self.context.player)
        if record := self.recorder.finish(self.result()):
            self.headline = joined(" ", self.headline, view.record_text(record))
        self.tutor.forget()
        self.ending = self.headline
        self.context.redraw_now()  # On a large board, what follows takes a while.
        self.figures = figures_of(game)
        self.recorder.add_figures(self.figures.bbbv, self.figures.clicks)
        if game.cells_showing(EXPLODED):
            from sweeper.modes.aftermath import Aftermath

            self.aftermath = Aftermath(game, game.last_opened())
        return self.compose_ending()

    def compose_ending(self) -> Text:
        game = self.game
        start: Text = self.headline
        if self.aftermath:
            start = self.aftermath.text(start, self.context)
        lesson = self.lesson_text()
        pace = view.pace(self.figures, game.watch.read())
        # The full screen shows where the mine was, but a wrong flag may be overlooked.
        is_plain_to_see = self.context.full_screen and not game.cells_showing(
            WRONG_FLAG
        )
        self.ending = joined(
            "\n",
            start,
            "" if is_plain_to_see else mistakes_text(game).strip(),
            self.context.with_offers(pace, lesson),
            self.parting_words()
            or f"This board again: {view.options_for(game.setup, game.start)}",
        )
        return self.ending

    def parting_words(self) -> str:
        """The first try at a daily puzzle ends with a line to paste to a friend."""
        if not self.game.setup.daily or not self.game.over:
            return ""
        return view.share_line(self.game, self.recorder.slips, self.recorder.assisted)

    def result(self) -> Result:
        level, first, logic, grade = self.game.setup.variant
        return Result(
            kind=KIND,
            won=self.game.state is State.WON,
            seconds=0.0 if self.game.took_one_move else self.game.watch.read(),
            width=level.width,
            height=level.height,
            mines=level.mines,
            first=first,
            logic=logic,
            grade=grade,
        )

    # Assists

    def begin_assist(self) -> None:
        self.check_not_over()
        self.set_paused(False)
        self.recorder.note_assist()

    def hint(self) -> Reply:
        tutor = self.tutor
        if self.aftermath and self.aftermath.showing.proof:
            self.aftermath.showing.advance()
            return Reply(self.compose_ending())
        if self.context.full_screen and tutor.showing and tutor.showing.has_more:
            tutor.showing.advance()
            return Reply()
        self.begin_assist()
        if tutor.pointer:
            return self.follow_hint(tutor.pointer)
        self.save()
        text = tutor.point_out(self.logic)
        if pointer := tutor.pointer:
            self.focus = pointer.cell
        return Reply(
            sentences(text, tutor.where_to_look() if self.context.spoken else "")
        )

    def follow_hint(self, pointer: Pointer) -> Reply:
        text: Text
        text, changed = self.tutor.follow(pointer)
        self.focus = pointer.cell
        showing = self.tutor.showing
        if showing and self.context.full_screen:
            text = ""  # The scene has the proof, for as long as it is on show.
        elif showing:
            text = joined("\n", text, showing.text(self.context))
        if self.game.over:
            return Reply(joined("\n", text, self.finish()), changed=changed)
        self.save()
        if self.context.spoken:
            text = joined("\n", text, self.describe_move(changed))
        return Reply(text, changed=changed)

    def toggle_logic(self) -> Reply:
        self.logic = COUNTING if self.logic == BRUTE_FORCE else BRUTE_FORCE
        state = "on" if self.logic == BRUTE_FORCE else "off"
        return Reply(f"Algorithm 2, brute force, is {state} for hints.")

    def toggle_odds(self) -> Reply:
        if self.aftermath:
            return Reply(self.aftermath.toggle_odds(self.context))
        if self.showing_odds:
            self.showing_odds = False
            return Reply("Odds are off.")
        self.begin_assist()
        self.save()
        self.showing_odds = not self.context.spoken  # In words, they are told once.
        if not self.game.dealt:
            return Reply("There are odds after the first move, which is always safe.")
        if self.context.spoken:
            text = spoken.odds_in_words(self.game, self.tutor.coach.analysis.odds)
        elif self.context.full_screen:
            text = ODDS_KEY
        else:
            text = "Odds are on: the chance of a mine, in percent."
        return Reply(sentences(text, odds_notes(self.tutor.coach.analysis)))

    def toggle_cheat(self) -> Reply:
        self.cheating = not self.cheating
        self.recorder.note_assist()
        self.save()
        if not self.cheating:
            return Reply("Cheat is off.")
        if self.game.undecided:
            why = "A logical puzzle is dealt at the first move, and is shown then."
            return Reply(f"Cheat is on. {why}")
        return Reply(sentences("Cheat is on.", self.mines_if_spoken()))

    def answer(self) -> Reply:
        if self.game.undecided:
            problem = "A logical puzzle has no answer until its first move."
            raise InputError(f"{problem} Make one.")
        self.begin_assist()
        changed = self.game.answer()
        self.tutor.notice_move()
        return Reply(
            joined("\n", self.mines_if_spoken(), self.finish()), changed=changed
        )

    def mines_if_spoken(self) -> str:
        if not self.context.spoken:
            return ""
        return f"The mines are at {names(self.game.real_board) or 'no cell'}."

    # Pausing, and going on to another game

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.game.watch.set_running(self.in_progress and not paused)
        if paused:
            self.save()

    def toggle_pause(self) -> Reply:
        self.set_paused(not self.paused)
        if not self.context.spoken:
            return Reply()
        return Reply("Paused." if self.paused else self.status())

    def new(self, level: Level | None = None) -> Reply:
        self.leave()
        way_back = self.context.way_back() if self.in_progress else ""
        self.cheating = False  # An assist is never carried over to a new board.
        self.showing_odds = False
        if level:
            self.next_setup = replace(self.next_setup.for_new_board(), level=level)
        if self.next_setup.file:
            self.begin(self.game.restarted())
        else:
            self.begin(ClassicGame(self.next_setup.for_new_board()))
        size = spoken.size(self.game, NOUN) if level and self.context.spoken else ""
        return Reply(sentences("A new game.", size, way_back))

    def again(self) -> Reply:
        old = self.game
        if old.moves:
            self.leave()
            self.begin(old.restarted())
        if old.start is None:
            return Reply("The same board again.")
        reply = self.move(Action.REVEAL, old.start)
        if reply.outcome is Outcome.MOVED and not self.context.spoken:
            return reply._replace(text="The same board again.")
        return reply

    def adopt(self, setup: Setup) -> None:
        self.next_setup = setup
        self.logic = setup.logic
        if not self.game.moves and not self.game.setup.file:
            self.new()

    def dismiss(self) -> None:
        self.tutor.showing = None

    def save(self) -> None:
        self.recorder.save()

    # What the interfaces ask

    @property
    def board_hidden(self) -> bool:
        return self.paused

    def welcome(self) -> str:
        introduction = spoken.introduction(self.game, NOUN)
        if start := self.game.marked_start:
            return f"{introduction}\nStart at {name(start)}. The clock waits for that."
        return (
            f"{introduction}\n{NEW_HERE} Type learn." if self.is_first else introduction
        )

    def status(self) -> str:
        left = plural(self.game.mines_left, NOUN)
        return f"{left} left, after {self.game.watch.read():.0f} s."

    def describe_move(self, changed: Faces) -> str:
        left = f"{plural(self.game.mines_left, 'mine')} left."
        return sentences(spoken.changes(changed, NOUN), left)

    def aids(self) -> view.Aids:
        game = self.game
        aids = view.Aids(cheating=self.cheating and not game.undecided)
        aids.clock_hidden = self.context.settings.hide_clock and not game.over
        if not (self.tutor.showing and self.context.full_screen):
            aids.proved = self.tutor.also_proved
        aids.start = game.marked_start
        if pointer := self.tutor.pointer:
            aids.hints[pointer.cell] = pointer.mark
            aids.lit = pointer.numbers
        if self.showing_odds and game.dealt and not game.over and not self.paused:
            aids.odds = self.tutor.coach.analysis.odds
            aids.odds_caveat = odds_caveat(self.tutor.coach.analysis)
        return aids

    def picture(self) -> str:
        return view.classic_picture(self.game, self.aids())

    def scene(self) -> Scene:
        title = self.recorder.titled(self.game.setup.describe())
        scene = view.classic_scene(self.game, title, self.aids())
        scene.board_hidden = self.board_hidden
        if self.paused:
            scene.message = PAUSED
        elif self.tutor.showing:
            self.tutor.showing.draw_on(scene)
            scene.message = self.tutor.showing.text(self.context)
        elif scene.odds:
            scene.message = sentences(ODDS_KEY, odds_notes(self.tutor.coach.analysis))
        elif self.game.marked_start:
            scene.message = "Click the > cell to start. The clock waits for that."
        elif not self.game.moves:
            scene.message = "Click a cell to open it, and right-click to flag a mine."
            if self.is_first:
                offer = joined(" ", NEW_HERE, [button("w learn", "w")])
                scene.message = joined("\n", scene.message, offer)
        else:
            scene.message = self.ending
            if self.aftermath:
                self.aftermath.draw_on(scene)
        return scene
