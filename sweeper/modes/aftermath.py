"""After a loss: the verdict on the last move, and the odds before it."""

from minesweeper import Cell, Game
from sweeper.coach.coach import Coach
from sweeper.coach.verdicts import verdict_on
from sweeper.modes.base import Context
from sweeper.modes.showing import Showing
from sweeper.rules.moves import with_faces
from sweeper.view.odds_table import odds_notes, odds_text
from sweeper.view.scene import Scene
from sweeper.view.text import Text, joined
from sweeper.view.theme import ODDS_KEY


class Aftermath:
    def __init__(self, boards: Game, opened: list[Cell], noun: str) -> None:
        """The last move on `boards` opened these cells, and lost."""
        self.before = with_faces(boards, boards.history[-1])
        self.coach = Coach(self.before.position(), noun)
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
