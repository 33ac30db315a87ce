"""The part of a mode that keeps its game in the store."""

from sweeper.modes import table
from sweeper.modes.base import Context
from sweeper.rules.moves import RecordedGame
from sweeper.store import clean, saving
from sweeper.store.records import Record, Records
from sweeper.store.saved import Result, Saved

LONGEST_SAVE = 0.25  # seconds; a longer one has been waiting for a lock


class Recorder:
    def __init__(self, context: Context, game: RecordedGame, saved: Saved) -> None:
        """A new game is not written until it has a move."""
        self.store = context.store
        self.game = game
        self.owes_figures = False
        self.slips: int | None = None  # once they have been counted
        if saved.number:
            self.saved = clean.resume(self.store, saved, context.piped)
        else:
            saved.copy_from(game)
            self.saved = clean.begin(self.store, saved, game.seed_was_given)

    @property
    def assisted(self) -> bool:
        return self.saved.assisted

    @property
    def could_set_record(self) -> bool:
        return not (self.saved.assisted or self.saved.counted or self.game.over)

    def finished(self) -> Saved | None:
        """The game, once it is over."""
        self.saved.copy_from(self.game)
        return self.saved if self.game.over else None

    def titled(self, title: str) -> str:
        return f"{title}, assisted" if self.store.path and self.assisted else title

    def note_assist(self) -> None:
        """The player has used an assist. The next save says so."""
        self.saved.assisted = True

    def save(self, result: Result | None = None) -> None:
        self.saved.copy_from(self.game)
        if not (self.saved.moves or self.saved.setup.get("file")):
            return
        self.saved = saving.save(self.store, self.saved, result)
        stall = self.game.watch.read() - self.saved.seconds
        if stall > LONGEST_SAVE:  # A wait for the store is not the player's time.
            self.game.watch.earlier_seconds -= stall

    def leave(self) -> None:
        """The player goes on to something else."""
        if self.saved.number:
            self.store.locks.release(self.saved.number)

    def finish(self, result: Result) -> Record | None:
        """Save the last move, and count the game if this is its first ending."""
        was_counted = self.saved.counted
        self.save(None if was_counted else result)
        self.owes_figures = self.saved.counted and not was_counted
        if not self.owes_figures:
            return None
        ranking = table.leagues()[self.saved.kind].ranking
        return Records(self.store).lead(self.saved, result, ranking)

    def add_figures(self, bbbv: int = 0, clicks: int = 0) -> None:
        if self.owes_figures:
            from sweeper.coach.review import count_slips

            unplayed = table.stored_module(self.saved.kind).unplayed(self.saved)
            self.slips = count_slips(unplayed, self.saved.moves)
            saving.add_figures(self.store, self.saved, bbbv, clicks, self.slips)
