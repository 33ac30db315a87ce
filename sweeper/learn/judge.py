"""An answer is judged by what could be known, so a lucky guess is wrong."""

from minesweeper import FLAG, MINE, Cell, Faces, plural
from solver import loose_cells, percent
from sweeper.coach.coach import Coach
from sweeper.coach.marks import Frame, chosen, group, number, say
from sweeper.coach.proofs import IDEAS, Proof
from sweeper.learn.drills import Drill, layout_where
from sweeper.learn.lessons import Lesson
from sweeper.modes.replies import Slide
from sweeper.rules.moves import boards_of, with_faces

TOSS_NUDGE = "Try again. Look for two cells that no other hidden cell touches."
RISK_NUDGE = (
    "Try again. Compare the mines for each cell beside a number, and away from them."
)


class Judge:
    """A judge asks one drill's question, and says what is right or wrong in answers."""

    def __init__(self, drill: Drill, lesson: Lesson) -> None:
        self.drill = drill
        self.lesson = lesson
        self.boards = boards_of(drill.position)
        self.coach = Coach(drill.position)

    def question(self) -> str:
        if self.drill.is_coin_toss:
            return (
                "This board has a 50/50, which must be taken sooner or later. Open one "
                "of its two cells, though others have less risk."
            )
        if self.drill.proof is None:
            return "Nothing is certain. Open a cell with the lowest risk of a mine."
        return "Open a cell that must be safe, or flag one that must be a mine."

    def is_right(self, cell: Cell, mined: bool) -> bool:
        if self.drill.proof is None:
            return cell in self.drill.best_guesses
        return self.coach.analysis.certain.get(cell) == mined

    def taught_proof(self, cell: Cell) -> Proof | None:
        """Return the cell's proof, if it needs no idea beyond this lesson's."""
        hardest = IDEAS.index(self.lesson.hardest)
        for proof in self.coach.why(cell), self.drill.proof:
            if proof and cell in proof.settles and IDEAS.index(proof.idea) <= hardest:
                return proof
        return None

    def slide_of(self, lead: str, proof: Proof) -> Slide:
        return Slide(
            say(lead), tuple(proof.frames(self.lesson.names_walls)), self.boards
        )

    def praise(self, cells: list[Cell], mined: bool) -> Slide:
        """Say that an answer is right, and show it on the board."""
        cell = cells[0]  # of a chord's, which are all safe for one reason
        if self.drill.proof is None:
            lowest = f"has the lowest risk, {percent(self.coach.least)}%"
            merit = "is one cell of the 50/50" if self.drill.is_coin_toss else lowest
            return Slide(say("Right: {} {}.", chosen(cell), merit), boards=self.boards)
        layout = layout_where(self.drill.position, cell, mined)
        around = self.boards.neighbours
        clues: Faces = {each: len(layout.intersection(around[each])) for each in cells}
        played = with_faces(self.boards, {cell: FLAG} if mined else clues)
        words = say("Right: {} is {}.", chosen(cell), "a mine" if mined else "safe")
        return Slide(words, boards=played)

    def reasons(self, cell: Cell) -> list[Slide]:
        """Show why an answer is right, unless that takes an idea of a later lesson."""
        if self.drill.proof is None:
            return [self.answer("Here is why.")]
        proof = self.taught_proof(cell)
        return [self.slide_of("Here is why.", proof)] if proof else []

    def refusal(self, cell: Cell, mined: bool) -> str:
        """Refuse a first wrong answer, without giving a right one away.

        So a cell that is certainly the opposite gets the same words as one in doubt.
        """
        if self.drill.proof is None:
            return f"No: that cell {self.fault_of_guess(cell)}."
        return f"No: that cell cannot be proved {'a mine' if mined else 'safe'}."

    def fault_of_guess(self, cell: Cell) -> str:
        """Say what is wrong with a guess, in words that follow "that cell"."""
        if self.drill.is_coin_toss:
            return "is not part of the 50/50"
        risk = percent(self.coach.analysis.odds[cell])
        return f"has {risk}% risk, and another has less"

    def objection(self, cell: Cell, mined: bool, lead: str = "No:") -> Slide:
        """Show all that is wrong with choosing this cell, once the drill is over."""
        if self.drill.proof is None:
            words = say("{} {} {}.", lead, chosen(cell), self.fault_of_guess(cell))
            return Slide(words, boards=self.boards)
        what = "safe" if mined else "a mine"
        if proof := self.taught_proof(cell):
            return self.slide_of(f"{lead} that cell is {what}.", proof)
        layout = layout_where(self.drill.position, cell, not mined)
        faces: Faces = dict.fromkeys(layout - self.coach.flags, MINE)
        fits = "The mines drawn here would fit every number."
        words = say("{} {} can be {}. {}", lead, chosen(cell), what, fits)
        return Slide(words, boards=with_faces(self.boards, faces))

    def nudge(self) -> Frame:
        """Tell the player where to look, for a second try."""
        if self.drill.proof is None:
            return Frame((TOSS_NUDGE if self.drill.is_coin_toss else RISK_NUDGE,))
        board = self.boards.player_board
        lit = tuple(number(cell, board[cell]) for cell in self.drill.proof.numbers)
        and_counter = ", and the counter" if self.drill.proof.idea == "counter" else ""
        return Frame(say(f"Try again. Look at the lit numbers{and_counter}."), lit)

    def answer(self, lead: str) -> Slide:
        """Show the drill's own answer and its reasons, after the words `lead`."""
        if self.drill.proof:
            return self.slide_of(lead, self.drill.proof)
        if self.drill.is_coin_toss:
            text = (
                "The {} cells are a 50/50: no new number can tell them apart. Take it "
                "now, because waiting will not improve it."
            )
            frame = Frame(say(text, group(self.drill.best_guesses)))
            return Slide(say(lead), (frame,), self.boards)
        return Slide((), (self.shares(lead),), self.boards, self.coach.analysis)

    def shares(self, lead: str) -> Frame:
        """Explain the odds by how many mines each group of hidden cells shares."""
        analysis = self.coach.analysis
        known = analysis.known
        words = say(f"{lead} ")
        for place, cell in enumerate(sorted(known.around)):
            share = f"{plural(known.needs[cell], 'mine')} in {len(known.around[cell])}"
            mark = number(cell, self.boards.player_board[cell], place)
            words += say("The {} has {} cells. ", mark, share)
        if loose := loose_cells(known):
            left = round(analysis.odds[min(loose)] * len(loose), 1)
            about = "" if left.is_integer() else "about "
            others = f"{len(loose)} cells share" if len(loose) > 1 else "cell has"
            words += say(f"The other {others} {about}{left:g}. ")
        return Frame(words + say(f"The lowest risk is {percent(self.coach.least)}%."))
