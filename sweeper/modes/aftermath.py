"""After a loss: the verdict on the last move, and the odds before it."""

from minesweeper import Cell
from sweeper.coach.ghost import coach_of
from sweeper.coach.verdicts import verdict_on
from sweeper.modes.base import Context
from sweeper.modes.showing import Showing
from sweeper.rules.moves import RecordedGame, with_faces
from sweeper.view.odds_table import odds_notes, odds_text
from sweeper.view.scene import Scene
from sweeper.view.text import Text, joined
from sweeper.view.theme import ODDS_KEY


class Aftermath:
    def __init__(self, game: RecordedGame, opened: list[Cell]) -> None:
        """The game's last move opened these cells, and lost."""
        self.before = with_faces(game.boards, game.boards.history[-1])
        self.coach = coach_of(game, self.before.position())
        self.verdict = verdict_on(self.coach, opened)
        self.showing = Showing(
            self.verdict.proof, self.verdict.words, lesson=self.verdict.lesson
        )
        self.showing_odds = False

    def text(self, headline: Text, context: Context) -> Text:
        """The verdict comes first, and then its proof."""
        verdict = joined(" ", headline, self.showing.lead_text(context))
        return joined("\n", verdict, self.showing.proof_text(context))

    def toggle_odds(self, context: Context) -> str:
        if context.full_screen:
            self.showing_odds = not self.showing_odds
            return ""
        odds = odds_text(self.before, self.coach.analysis, context.spoken)
        return f"Before the last move:\n{odds}"

    def draw_on(self, scene: Scene) -> None:
        if self.showing_odds:
            scene.game = self.before
            scene.odds = self.coach.analysis.odds
            notes = odds_notes(self.coach.analysis)
            scene.message = f"Before the last move; o goes back. {ODDS_KEY} {notes}"
        else:
            self.showing.draw_on(scene)
