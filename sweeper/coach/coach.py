"""Hints, their proofs, and the best guess. The coach sees only the position."""

import re
from functools import cached_property
from typing import NamedTuple

from minesweeper import FLAG, Cell, Position
from solver import Knowledge, Move, TooHard, likeliest_zero, percent
from sweeper import guessing
from sweeper.coach.logic import Deductions, Facts, cells_showing
from sweeper.coach.marks import Meaning, Words, group, marked, say
from sweeper.coach.proofs import Proof, easiest
from sweeper.dealing import BRUTE_FORCE, COUNTING
from sweeper.guessing.account import Account, quick_budget
from sweeper.guessing.analysis import Analysis
from sweeper.guessing.comparing import comparison
from sweeper.guessing.endgame import Endgame

ROUNDING = 1e-9  # Odds that are closer than this are equal.

# These two keep the search for the chance of winning under a second.
MOST_LAYOUTS = 20_000
ENDGAME_BUDGET = 1_500_000  # steps


class Outlook(NamedTuple):
    """The best move in a position, and the chance of winning from it."""

    best_move: Move | None  # None if every hidden cell is a mine
    win_chance: float | None  # None if the search for it would take too long


class Coach:
    """Answers questions about one position."""

    # It knows of no traps or jokers, which an endgame search would miss.
    knows_only_numbers = True

    def __init__(
        self, position: Position, noun: str = "mine", known: Account | None = None
    ) -> None:
        """Analyse a position. `noun` is the game's word for a mine.

        If `known` is given, the analysis goes on from it, and uses its budget.
        """
        self.position = position
        self.noun = noun
        self.analysis = Analysis(position, known)
        self.provable = self.analysis  # from the numbers, in a game that shows more

    @cached_property
    def flags(self) -> set[Cell]:
        """The cells that have a flag, right or wrong."""
        return cells_showing(self.position, FLAG)

    @cached_property
    def proved(self) -> set[Cell]:
        """The flags that are trusted, since they are on certain mines."""
        return {cell for cell in self.flags if self.provable.certain.get(cell)}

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
        known = Deductions(self.position, self.proved - cells, wanted=cells)
        facts = {cell: self.provable.certain[cell] for cell in cells}
        return Proof(known, *easiest(known, facts, near), self.noun)

    @cached_property
    def counted(self) -> Facts:
        """The facts that counting alone can prove."""
        return Deductions(self.position, self.proved).count_all()

    # ---- Guesses ---------------------------------------------------------------------

    @property
    def can_search(self) -> bool:
        """Whether a search of the layouts would see all that there is to know."""
        return self.analysis.exact and self.knows_only_numbers

    def stuck(self) -> Knowledge:
        """What is known once every certain cell is settled. The odds must be exact."""
        known = self.analysis.known
        while known.deduce():  # Each call settles more cells.
            pass
        return known

    def best_move(self) -> Move:
        """The cell to open: one that is certainly safe, or else the best guess."""
        if safe := self.analysis.safe:
            return Move("reveal", safe[0], "it is certainly safe")
        if self.can_search:
            # A verdict searches all play, so the advice must not search less.
            return guessing.choose(self.stuck(), guessing.ENDGAME_LAYOUTS)
        odds = self.analysis.odds
        cell = min(odds, key=lambda cell: (odds[cell], cell))
        return Move("reveal", cell, "the lowest estimate", certain=False)

    def advice(self) -> Words:
        """The best guess, its risk and, if it is not the safest, why it is better."""
        move = self.best_move()
        if defence := self.against_safest(move):
            return say("The best guess is {}", defence)
        risk = self.risk(self.analysis.odds[move.cell])
        mark = marked(Meaning.BEST_GUESS, [move.cell])
        return say("The best guess is {}, {}.", mark, risk)

    def against_safest(self, guess: Move) -> Words:
        """Compare a guess with the safest cell, in words after "The best guess is".

        The result is empty if no cell is safer, or if the odds are only estimates.
        """
        if guess.cell in self.safest or not self.can_search:
            return ()
        known = self.stuck()
        safest = likeliest_zero(known, self.safest)
        try:
            reason = comparison(known, guess.cell, safest)
        except TooHard:
            reason = f"{merit_of(guess).capitalize()}."
        least = self.risk(self.least)
        risk = self.risk(self.analysis.odds[guess.cell])
        if risk == least:
            risk = "a little more"
        return say(
            "not the safest cell, {}, at {}, but {}, at {}. {}",
            group([safest]),
            least,
            marked(Meaning.BEST_GUESS, [guess.cell]),
            risk,
            reason,
        )

    @cached_property
    def least(self) -> float:
        """The lowest risk of any cell."""
        return min(self.analysis.odds.values())

    @cached_property
    def safest(self) -> frozenset[Cell]:
        """The cells that have the lowest risk."""
        odds = self.analysis.odds
        highest = self.least + ROUNDING
        return frozenset(cell for cell in odds if odds[cell] <= highest)

    def outlook(self) -> Outlook:
        """The best move, and the chance of winning with the best play."""
        if all(chance == 1 for chance in self.analysis.odds.values()):
            return Outlook(best_move=None, win_chance=1.0)
        try:
            move, win_chance = self.search_endgame()
        except TooHard:
            return Outlook(self.best_move(), win_chance=None)
        return Outlook(self.best_move() if self.analysis.safe else move, win_chance)

    def search_endgame(self) -> Outlook:
        """Play out every layout. Raises TooHard if there are too many."""
        if not self.can_search or self.analysis.layouts > MOST_LAYOUTS:
            raise TooHard
        known = self.analysis.known
        # The search may also open the safe cells that are no longer in `unknown`.
        settled_safe = set(self.analysis.safe) - known.unknown
        endgame = Endgame(known, ENDGAME_BUDGET, free=settled_safe)
        cell, wins = endgame.solve()
        reason = guessing.searched(wins, endgame.layouts)
        move = Move("reveal", cell, reason, certain=False)
        return Outlook(move, wins / endgame.layouts)

    def risk(self, chance: float) -> str:
        """A chance of a mine in words, such as "20% risk"."""
        about = "" if self.analysis.exact else "about "
        return f"{about}{percent(chance)}% risk"


def quick_coach(position: Position, noun: str = "mine") -> Coach:
    """A coach for a player who is waiting. It gives up an exact count sooner."""
    return Coach(position, noun, Account(position, quick_budget(position)))


def merit_of(guess: Move) -> str:
    """The last clause of a guess's reason: what speaks for it, without its risk."""
    return re.split("[;:] ", guess.reason)[-1]
