"""What the classic game and GhostSweeper share, as games that are stored."""

from typing import TYPE_CHECKING

from minesweeper import Cell, State
from sweeper.modes import table
from sweeper.modes.base import Command, Mode
from sweeper.modes.recorder import Recorder
from sweeper.rules.moves import last_cell
from sweeper.view.text import Text

if TYPE_CHECKING:
    from sweeper.ghost import GhostGame
    from sweeper.modes.aftermath import Aftermath
    from sweeper.rules.classic import ClassicGame


class RecordedMode(Mode):
    game: "ClassicGame | GhostGame"
    recorder: Recorder
    aftermath: "Aftermath | None"  # the verdict, after a loss

    def ways_out(self) -> list[Command]:
        """The commands that lead from a game to another mode."""
        return [
            table.review_command(self.context, lambda: self.recorder.finished()),
            table.learn_command(self),
            table.resume_command(self),
            table.history_command(self.context),
        ]

    def leave(self) -> None:
        self.save()
        self.recorder.leave()

    def lesson_text(self) -> Text:
        """The verdict's pointer to a lesson, if it has one."""
        if self.aftermath is None:
            return ""
        return self.aftermath.showing.lesson_text(self.context)

    @property
    def in_progress(self) -> bool:
        return self.game.state is State.PLAYING

    @property
    def saved_id(self) -> str:
        return self.recorder.saved.id

    @property
    def last_cell(self) -> Cell:
        return last_cell(self.game)

    @property
    def lesson_on_offer(self) -> str:
        return self.aftermath.showing.lesson if self.aftermath else ""
