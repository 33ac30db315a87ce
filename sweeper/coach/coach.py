"""Hints with reasons, and the verdict on a move. The coach sees only the position."""

from collections.abc import Collection
from math import dist
from typing import NamedTuple

from minesweeper import FLAG, Cell, Position, name
from solver import Knowledge, Move, TooHard, count_layouts, percent
from sweeper.coach.explain import explain
from sweeper.coach.proofs import Facts, Prover
from sweeper.rules.setup import BRUTE_FORCE, COUNTING
from sweeper.strategy import guessing
from sweeper.strategy.analysis import Analysis
from sweeper.strategy.endgame import Endgame

# These two keep the search for the chance of winning under a second.
MOST_LAYOUTS = 20_000
ENDGAME_BUDGET = 1_500_000  # steps


class Hint(NamedTuple):
    """A cell that can be worked out, and how."""

    cell: Cell
    mined: bool
    mark: str  # "?" if counting is enough, "??" if it takes brute force
    numbers: tuple[Cell, ...]  # the clues that prove it
    why: str


class Verdict(NamedTuple):
    """What the coach thinks of a move."""

    text: str
    slip: bool = False  # The player could have known better.
    why: str = ""  # the proof, if the move opened a mine that could be worked out


class Outlook(NamedTuple):
    """How a position stands."""

    best_move: Move | None  # None if every hidden cell is a mine
    win_chance: float | None  # None if the search for it would take too long


# The verdict on a move that was certain to be right, by whether its cell is a mine.
CERTAIN = {
    False: Verdict("That was certainly safe."),
    True: Verdict("That was certainly a mine."),
}


class Coach:
    """Answers questions about one position."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.analysis = Analysis(position)
        self.flags = flagged_cells(position)
        self.proved = self.flags.intersection(self.analysis.mined)  # the trusted flags

    # ---- Hints -----------------------------------------------------------------------

    def given(self) -> Knowledge:
        """What the player can take for granted: the clues, and the proved flags."""
        known = Knowledge(self.position)
        for cell in self.proved:
            known.settle(cell, is_mine=True)
        return known

    def hint(self, logic: int, near: Cell, only: Collection[Cell] = ()) -> Hint | None:
        """The easiest deduction near a cell, from among `only` if that is given."""
        known = self.given()
        prover = Prover(known)  # First, since counting changes what is known.
        counted = settle_by_counting(known)
        facts = counted if logic == COUNTING else self.analysis.certain
        cells = self.worth_a_hint(facts, only)
        if not cells:
            return None
        cells.sort(key=lambda cell: (dist(cell, near), cell))
        proof = prover.easiest({cell: facts[cell] for cell in cells})
        return Hint(
            cell=proof.cell,
            mined=proof.mined,
            mark="?" if proof.cell in counted else "??",
            numbers=tuple(constraint.clue for constraint in proof.constraints),
            why=explain(proof, self.position, prover),
        )

    def worth_a_hint(self, facts: Facts, only: Collection[Cell]) -> list[Cell]:
        """The certain cells still to be played. A flag on a safe cell comes first."""
        cells = [cell for cell in facts if cell not in self.proved]
        if only:
            cells = [cell for cell in cells if cell in only]
        wrong_flags = [cell for cell in cells if cell in self.flags]
        return wrong_flags or cells

    def advice(self, logic: int) -> str:
        """What to say when the active algorithms settle nothing."""
        safe = self.analysis.safe
        cell = min(safe) if safe else self.best_guess().cell
        guess = f"The best guess is {name(cell)}, {self.risk(cell)}."
        still_to_play = self.analysis.certain.keys() - self.proved
        if logic == COUNTING and still_to_play:
            situation = (
                "Counting settles nothing, but brute force would: "
                "turn Algorithm 2 on (press b, or type logic)."
            )
        elif self.analysis.exact:
            situation = "Nothing is certain."
        else:
            situation = "Nothing can be proved."
        return f"{situation} {guess} Or show the answer."

    # ---- Guesses ---------------------------------------------------------------------

    def best_guess(self) -> Move:
        """The cell to open when none is certainly safe."""
        if self.analysis.exact:
            known = self.analysis.known
            while known.deduce():  # Settle the mines that only brute force finds.
                pass
            return guessing.best(known)
        odds = self.analysis.odds
        cell = min(odds, key=lambda cell: (odds[cell], cell))
        return Move("reveal", cell, "the lowest estimate", certain=False)

    def outlook(self) -> Outlook:
        """The best move, and the chance of winning with the best play."""
        if all(chance == 1 for chance in self.analysis.odds.values()):
            return Outlook(best_move=None, win_chance=1.0)
        move, win_chance = self.search_endgame()
        if safe := self.analysis.safe:
            move = Move("reveal", safe[0], "it is certainly safe")
        return Outlook(move or self.best_guess(), win_chance)

    def search_endgame(self) -> Outlook:
        """Play out every layout, if there are few enough. If not, nothing is known."""
        out_of_reach = Outlook(best_move=None, win_chance=None)
        known = self.analysis.known
        if not self.analysis.exact or count_layouts(known).total > MOST_LAYOUTS:
            return out_of_reach
        settled_safe = set(self.analysis.safe) - known.unknown
        try:
            endgame = Endgame(known, ENDGAME_BUDGET, free=settled_safe)
            cell, wins = endgame.solve()
        except TooHard:
            return out_of_reach
        reason = guessing.searched(wins, endgame.layouts)
        move = Move("reveal", cell, reason, certain=False)
        return Outlook(move, wins / endgame.layouts)

    def risk(self, cell: Cell) -> str:
        """A cell's odds in words, such as "20% risk"."""
        estimate = "" if self.analysis.exact else " (an estimate)"
        return f"{percent(self.analysis.odds[cell])}% risk{estimate}"

    # ---- Verdicts --------------------------------------------------------------------

    def verdict(self, cells: Collection[Cell]) -> Verdict:
        """Judge opening these cells by the riskiest, without knowing the outcome."""
        odds = self.analysis.odds
        cell = max(sorted(cells), key=lambda cell: odds[cell])
        if odds[cell] == 0:
            return CERTAIN[False]

        safe = self.analysis.safe
        if safe:
            better = min(safe, key=lambda other: dist(other, cell))
            instead = f"{name(better)} was certainly safe"
        else:
            better = self.best_guess().cell
            instead = f"the best guess was {name(better)}, {self.risk(better)}"

        if odds[cell] == 1 and (hint := self.hint(BRUTE_FORCE, cell, only=[cell])):
            text = f"That mine could have been worked out (100%), and {instead}."
            why = f"Why {name(cell)} is a mine: {hint.why}"
            return Verdict(text, slip=True, why=why)
        if safe:
            text = f"That was a needless guess, {self.risk(cell)}, while {instead}."
            return Verdict(text, slip=True)
        if better == cell:
            instead = "it was the best one there was"
        elif odds[better] >= odds[cell]:
            instead += ", for what its number would tell"
        return Verdict(f"That was a forced guess, {self.risk(cell)}; {instead}.")

    def verdict_on_flag(self, cell: Cell) -> Verdict:
        """Judge putting a flag on this cell."""
        if cell not in self.analysis.certain:
            return Verdict(f"That flag was a guess: {self.risk(cell)} of a mine.")
        if self.analysis.certain[cell]:
            return CERTAIN[True]
        text = "A missed certainty: that cell could have been proved safe."
        return Verdict(text, slip=True)


def flagged_cells(position: Position) -> set[Cell]:
    """The cells that have a flag, right or wrong."""
    return {
        (row, col)
        for row, letters in enumerate(position.rows)
        for col, letter in enumerate(letters)
        if letter == FLAG
    }


def settle_by_counting(known: Knowledge) -> Facts:
    """Count until nothing more follows. Returns all that this settled."""
    facts = {}
    while moves := known.count():
        for move in moves:
            facts[move.cell] = move.action == "flag"
    return facts
