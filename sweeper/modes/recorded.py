"""What the classic game and GhostSweeper share: saving, the pause, and the ending."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Generic, TypeVar

from minesweeper import Cell, Game, InputError, State
from sweeper.coach.marks import Words, say
from sweeper.ghost import GhostGame
from sweeper.modes.base import (
    HISTORY,
    Command,
    Context,
    Mode,
    Request,
    going_to,
    learn_command,
)
from sweeper.modes.replies import Detail, Ended, LineToKeep, Offer, Reply, Slide
from sweeper.modes.scene import Scene, scene_of
from sweeper.rules.classic import ClassicGame
from sweeper.rules.figures import Figures
from sweeper.rules.moves import last_cell, with_faces
from sweeper.store import clean, saving
from sweeper.store.saved import Restored, Result, Saved

if TYPE_CHECKING:
    from sweeper.coach.coach import Coach
    from sweeper.store.records import Record

LONGEST_SAVE = 0.25  # seconds; a longer one has been waiting for a lock

AnyGame = TypeVar("AnyGame", ClassicGame, GhostGame)


class Recorded(Mode, Generic[AnyGame]):
    """This is the base of the modes in which a person plays a game that is saved."""

    is_game = True

    def __init__(
        self, game: AnyGame, new: Saved, context: Context, request: Request
    ) -> None:
        """Go on with the request's stored game, or else keep this game as `new`.

        A new game is written to the store at its first move.
        """
        super().__init__(context)
        self.game: AnyGame = game
        self.request = request
        self.store = context.store
        saved = request.restored.saved if request.restored else new
        new.piped = context.piped
        if saved.number:
            self.saved = clean.resume(self.store, saved, context.piped)
        else:
            saved.copy_from(game)
            self.saved = clean.begin(self.store, saved, game.seed_was_given)
        self.note_whether_unfinished()
        self.is_only_in_memory = False  # The store's file did not take its last save.
        self.paused = False
        self.covered = False
        self.new_result: Result | None = None  # just counted, and without its figures
        self.slips: int | None = None  # once they have been counted
        self.forget_ending()

    def forget_ending(self) -> None:
        """Clear all that is kept about the game's ending, as for a game in play."""
        self.ending: Reply = []
        self.lesson = ""  # that the verdict has named
        self.before_loss: tuple[Game, Coach] | None = None

    @abstractmethod
    def result(self) -> Result:
        """Return how the game has ended, for the records."""

    @abstractmethod
    def compose_ending(self) -> Reply:
        """Return what to tell the player when the game has ended."""

    @property
    def clock_may_run(self) -> bool:
        return self.game.state is State.PLAYING

    def start(self) -> Reply:
        self.set_paused(False)  # The clock of a game that is resumed runs on.
        self.save()
        return []

    def commands(self) -> list[Command]:
        resume = going_to(Request("resume", except_key=self.saved.id))
        return [
            Command("pause", "stop the clock, or go on", self.toggle_pause),
            Command("review", "go over the game", self.review, works=self.game.over),
            learn_command(self.lesson),
            Command("resume", "go back to the last unfinished game", resume),
            HISTORY,
        ]

    def review(self) -> Request:
        if not self.game.over:
            raise InputError("A game can be reviewed when it is over.")
        return Request("replay", restored=Restored(self.saved, self.game))

    # The clock

    def toggle_pause(self) -> Reply:
        self.set_paused(not self.paused)
        self.save()
        return []

    def set_paused(self, paused: bool) -> None:
        """Pause or go on. The clock runs only while the board is in sight."""
        self.paused = paused
        is_in_sight = not (paused or self.covered)
        self.game.watch.set_running(self.clock_may_run and is_in_sight)

    def cover(self, covered: bool) -> None:
        self.covered = covered
        self.set_paused(self.paused)
        if covered:
            self.save()

    # Saving

    def note_assist(self) -> None:
        """Mark the game as assisted, so that it sets no record, and save it."""
        self.saved.assisted = True
        self.save()

    def save(self) -> None:
        """Write what is new. A game is counted by its first ending."""
        game = self.game
        result = self.result() if game.over else None
        self.saved.copy_from(game)
        if not (self.saved.moves or self.saved.setup.get("file")):
            return
        self.saved, is_first_ending = saving.save(self.store, self.saved, result)
        if is_first_ending:
            self.new_result = result
        # `saved.seconds` was read just before the save, so this is how long that took.
        stall = game.watch.read() - self.saved.seconds
        if stall > LONGEST_SAVE:  # A wait for the store is not the player's time.
            game.watch.earlier_seconds -= stall
        self.is_only_in_memory = bool(self.store.trouble)
        self.note_whether_unfinished()

    def note_whether_unfinished(self) -> None:
        is_playing = self.game.state is State.PLAYING
        self.unfinished_game = self.saved.id if is_playing else ""

    def leave(self) -> None:
        self.cover(True)
        if self.saved.number:
            self.store.locks.release(self.saved.number)

    # The ending

    def tick(self) -> bool:
        """Retry a save that failed, and compose the ending of a game that is over.

        On a large board the ending is slow, so the last move is shown first.
        """
        if self.is_only_in_memory and self.store.is_saving:
            self.save()  # The file may have given it another number.
        if not self.game.over or self.ending:
            return False
        self.save()
        self.ending = self.compose_ending()
        return True

    def complete_result(self, figures: Figures) -> "Record | None":
        """If the result is new, store its figures, and return any record it set."""
        if not self.new_result:
            return None
        # Late, for a quicker start: only the end of a game needs these.
        from sweeper.coach.review import count_slips
        from sweeper.store.records import Records

        record = Records(self.store).lead(self.saved, self.new_result)
        self.slips = count_slips(self.saved.unplayed(), self.saved.moves)
        saving.add_figures(self.store, self.saved, figures, self.slips)
        self.new_result = None
        return record

    def ending_with(
        self, result: str, fatal: list[Cell], detail: str, line_to_keep: str
    ) -> Reply:
        """Put an ending together from its texts.

        The result comes first, with the verdict on `fatal`, which are any cells that
        lost the game.
        """
        verdict_words: Words = ()
        rest: Reply = [Detail(detail)] if detail else []
        rest.append(Offer("review", "go over the game"))
        if fatal:
            # Late, for a quicker start: only a lost game needs these.
            from sweeper.coach.ghost import coach_of
            from sweeper.coach.verdicts import verdict_on

            before = with_faces(self.game.boards, self.game.boards.history[-1])
            coach = coach_of(self.game, before.position())
            self.before_loss = (before, coach)
            verdict = verdict_on(coach, fatal, last_cell(self.game))
            verdict_words = say(" {}", verdict.words)
            self.lesson = verdict.lesson
            if verdict.proof:
                rest.insert(0, Slide((), tuple(verdict.proof.frames()), before))
            if verdict.lesson:
                rest.append(Offer("learn", "practise this", verdict.lesson))
        ended = Ended(self.game.state is State.WON, (result, *verdict_words))
        is_daily = bool(self.saved.setup.get("daily"))
        return [ended, *rest, LineToKeep(line_to_keep, is_to_share=is_daily)]

    def scene(self) -> Scene:
        assisted = ", assisted" if self.saved.assisted else ""
        scene = scene_of(self.game, self.saved.title + assisted)
        scene.is_hidden = self.paused or self.covered
        scene.says = self.ending
        if self.before_loss and self.showing_odds:
            scene.boards, coach = self.before_loss
            scene.odds = coach.analysis
            scene.says = ["These were the odds before the last move."]
        if self.game.over:
            scene.suggested = ("odds",) if scene.odds else ("new",)
        return scene
