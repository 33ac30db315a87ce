"""The part of a mode that keeps its game in the store."""

from typing import Any

from sweeper.modes import table
from sweeper.modes.base import Context
from sweeper.rules.figures import Figures
from sweeper.rules.moves import RecordedGame
from sweeper.storage.saved import Result, Saved


class Recorder:
    def __init__(self, context: Context, game: RecordedGame, saved: Saved) -> None:
        self.store = context.store
        self.game = game
        self.saved = saved
        if context.piped:
            saved.assisted = True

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
        if self.store and worth_keeping:
            self.store.save(self.saved, result)

    def finish(self, result: Result) -> bool:
        """Save the last move, and count the game if it is new. True for a record."""
        if self.saved.counted or not self.store:
            self.save()
            return False
        self.save(result)
        ranking = table.leagues()[self.saved.kind].ranking
        return self.store.is_record(self.saved, result, ranking)

    def add_figures(self, figures: Figures) -> None:
        if self.store:
            self.store.add_figures(self.saved, figures.bbbv, figures.clicks)
