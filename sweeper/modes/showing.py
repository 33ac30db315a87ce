"""A proof or a verdict that is on show, a step at a time."""

from minesweeper import EXPLODED, Faces
from sweeper.coach.steps import Explanation, Words, text_of
from sweeper.modes.base import Context
from sweeper.view import proof as view
from sweeper.view.scene import Scene
from sweeper.view.text import Text, button, joined
from sweeper.view.theme import Look

NEXT_KEY = "t"


class Showing:
    def __init__(
        self,
        proof: Explanation | None,
        lead: Words = (),
        earlier: Faces | None = None,
        lesson: str = "",
    ) -> None:
        """`lead` is said first. `earlier` has the faces that the move has replaced."""
        self.proof = proof
        self.lead = lead
        self.earlier = earlier or {}
        self.lesson = lesson  # that covers the slip, if this is the verdict on one
        self.step = 0

    @property
    def has_more(self) -> bool:
        return self.proof is not None and self.step + 1 < len(self.proof.steps)

    def advance(self) -> None:
        """Go on to the next step or, from the last, back to the first."""
        self.step = self.step + 1 if self.has_more else 0

    def lead_text(self, context: Context) -> Text:
        return view.coloured(self.lead) if context.full_screen else text_of(self.lead)

    def proof_text(self, context: Context, with_button: bool = True) -> Text:
        """The step on the screen or, in typed play, all the steps."""
        if self.proof is None:
            return ""
        if not context.full_screen:
            return view.told(self.proof, context.spoken)
        sentence = view.coloured(self.proof.steps[self.step].words)
        if len(self.proof.steps) == 1:
            return sentence
        count = f"{self.step + 1}/{len(self.proof.steps)}"
        label = f"{count}: {NEXT_KEY} next" if self.has_more and with_button else count
        return joined(" ", sentence, [button(label, NEXT_KEY)])

    def lesson_text(self, context: Context) -> Text:
        if not self.lesson:
            return ""
        if context.full_screen:
            return [button(f"w learn {self.lesson}", "w")]
        return f"To practise this, type learn {self.lesson}."

    def text(self, context: Context, with_button: bool = True) -> Text:
        parts = [self.proof_text(context, with_button), self.lesson_text(context)]
        rest = joined(" " if context.full_screen else "\n", *parts)
        return joined("\n", self.lead_text(context), rest)

    def draw_on(self, scene: Scene) -> None:
        scene.earlier_faces = self.earlier
        scene.odds = {}
        looks = view.looks_of(self.lead)
        if self.proof:
            scene.cursor_hidden = True
            drawn = view.step_looks(self.proof, self.proof.steps[self.step])
            for cell in drawn.keys() & looks.keys():  # It has a letter, and is the +.
                drawn[cell] = drawn[cell]._replace(
                    text=drawn[cell].text[0] + looks[cell].text
                )
            looks |= drawn
        for cell, look in looks.items():
            if scene.game.player_board[cell] == EXPLODED and cell not in self.earlier:
                looks[cell] = Look(f"{look.text[0]}{EXPLODED}", "gone off")
        scene.looks |= looks
