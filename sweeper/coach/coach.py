"""Hints, their proofs, and the best guess. The coach sees only the position."""

import re
from functools import cached_property
from typing import NamedTuple

from minesweeper import FLAG, Cell, Position
from solver import Knowledge, Move, TooHard, percent
from sweeper import guessing
from sweeper.coach.logic import Deductions, Facts
from sweeper.coach.marks import Meaning, Words, marked, say
from sweeper.coach.proofs import Proof, easiest
from sweeper.dealing import BRUTE_FORCE, COUNTING
from sweeper.guessing.analysis import Analysis
from sweeper.guessing.endgame import Endgame

ROUNDING = 1e-9  # Odds that are closer than this are equal.

# These two keep the search for the chance of winning under a second.
MOST_LAYOUTS = 20_000
ENDGAME_BUDGET = 1_500_000  # steps


class Outlook(NamedTuple):
    """How a position stands."""

    best_move: Move | None  # None if every hidden cell is a mine
    win_chance: float | None  # None if the search for it would take too long


class Coach:
    """Answers questions about one position."""

    # It knows of no traps or jokers, which an endgame search would miss.
    knows_only_numbers = True

    def __init__(self, position: Position, noun: str = "mine") -> None:
        self.position = position
        self.noun = noun
        self.analysis = Analysis(position)
        self.provable = self.analysis  # from the numbers, in a game that shows more
        self.flags = {
            cell
            for cell in self.analysis.odds
            if position.rows[cell[0]][cell[1]] == FLAG
        }
        self.proved = self.flags.intersection(self.provable.mined)  # the trusted flags

    # ---- Hints -----------------------------------------------------------------------

    def hint(self, logic: int = BRUTE_FORCE, near: Cell = (0, 0)) -> Proof | None:
        """The next step on the easiest way to a safe cell, if any is certain."""
        facts = self.counted if logic == COUNTING else self.provable.certain
        safe = {cell for cell, mined in facts.items() if not mined}
        if wrong_flags := safe & self.flags:
            return self.prove(wrong_flags, near)
        return self.prove(safe, near).first_hard_step() if safe else None

    def why(self, cell: Cell) -> Proof | None:
        """The proof of one cell, if the numbers make it certain."""
        return self.prove({cell}, cell) if cell in self.provable.certain else None

    def prove(self, cells: set[Cell], near: Cell) -> Proof:
        """The easiest proof of any of these cells, which must all be certain."""
        known = Deductions(self.position, self.proved - cells)
        facts = {cell: self.provable.certain[cell] for cell in cells}
        return Proof(self.position, self.noun, known, *easiest(known, facts, near))

    @cached_property
    def counted(self) -> Facts:
        """All that counting settles."""
        return Deductions(self.position, self.proved).count_all()

    # ---- Guesses ---------------------------------------------------------------------

    def stuck(self) -> Knowledge:
        """What is known once every certain cell is settled. The odds must be exact."""
        known = self.analysis.known
        while known.deduce():
            pass
        return known

    def best_guess(self) -> Move:
        """The cell to open when none is certainly safe."""
        if self.analysis.exact:
            # A verdict searches all play, so the advice must not search less.
            return guessing.choose(self.stuck(), guessing.ENDGAME_LAYOUTS)
        odds = self.analysis.odds
        cell = min(odds, key=lambda cell: (odds[cell], cell))
        return Move("reveal", cell, "the lowest estimate", certain=False)

    def advice(self) -> Words:
        """The best guess, its risk and, if it is not the safest, why it is better."""
        odds = self.analysis.odds
        safe = self.analysis.safe
        if safe:
            return self.naming(safe[0])
        move = self.best_guess()
        if odds[move.cell] <= self.least + ROUNDING:
            return self.naming(move.cell)
        other = f"Another has {percent(self.least)}%, but this one is better"
        return say(f"{{}} {other}: {merit_of(move)}.", self.naming(move.cell))

    def naming(self, cell: Cell) -> Words:
        risk = self.risk(self.analysis.odds[cell])
        return say(
            f"The best guess is {{}}, {risk}.", marked(Meaning.BEST_GUESS, [cell])
        )

    @property
    def least(self) -> float:
        """The lowest risk of any cell."""
        return min(self.analysis.odds.values())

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
        if not self.analysis.exact or self.analysis.layouts > MOST_LAYOUTS:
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

    def risk(self, chance: float) -> str:
        """A chance of a mine in words, such as "20% risk"."""
        about = "" if self.analysis.exact else "about "
        return f"{about}{percent(chance)}% risk"


def merit_of(guess: Move) -> str:
    """The last clause of a guess's reason: what speaks for it, without its risk."""
    return re.split("[;:] ", guess.reason)[-1]
