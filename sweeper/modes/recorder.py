"""The part of a mode that keeps its game in the store."""

from typing import Any

from sweeper.modes import table
from sweeper.modes.base import Context
from sweeper.rules.moves import RecordedGame
from sweeper.storage.records import Record, Records
from sweeper.storage.saved import Result, Saved

LONGEST_SAVE = 0.25  # seconds; a longer one has been waiting for a lock


class Recorder:
    def __init__(self, context: Context, game: RecordedGame, saved: Saved) -> None:
        self.store = context.store
        self.game = game
        self.saved = saved
        self.owes_figures = False
        self.slips: int | None = None  # once they have been counted
        if context.piped:
            saved.assisted = True
        if self.store:
            self.store.claim(saved)

    @classmethod
    def start(
        cls, context: Context, game: RecordedGame, kind: str, setup: dict[str, Any]
    ) -> "Recorder":
        """Record a new game. Nothing is written until it has a move."""
        return cls(context, game, Saved(kind, setup, context.piped, assisted=False))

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
        return f"{title}, assisted" if self.store and self.assisted else title

    def mark_assisted(self) -> None:
        """From now on the game can set no record. The next save says so."""
        self.saved.assisted = True

    def save(self, result: Result | None = None) -> None:
        self.saved.copy_from(self.game)
        worth_keeping = self.saved.moves or self.saved.setup.get("file")
        if not self.store or not worth_keeping:
            return
        self.store.save(self.saved, result)
        stall = self.game.watch.read() - self.saved.seconds
        if stall > LONGEST_SAVE:  # A wait for the store is not the player's time.
            self.game.watch.earlier_seconds -= stall

    def leave(self) -> None:
        """The player goes on to something else."""
        if self.store:
            self.store.release(self.saved)

    def finish(self, result: Result) -> Record | None:
        """Save the last move, and count the game if this is its first ending."""
        self.owes_figures = not self.saved.counted
        if self.saved.counted or not self.store:
            self.save()
            return None
        self.save(result)
        ranking = table.leagues()[self.saved.kind].ranking
        return Records(self.store).lead(self.saved, result, ranking)

    def count_slips(self) -> int:
        from sweeper.coach.review import judge_moves

        unplayed = table.stored_module(self.saved.kind).unplayed(self.saved)
        return sum(each.risk.slip for each in judge_moves(unplayed, self.saved.moves))

    def add_figures(self, bbbv: int = 0, clicks: int = 0) -> None:
        if self.store and self.owes_figures:
            self.slips = self.count_slips()
            self.store.add_figures(self.saved, bbbv, clicks, self.slips)
