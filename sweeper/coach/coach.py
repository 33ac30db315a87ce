"""Hints, their proofs, and the best guess. The coach sees only the position."""

from collections.abc import Callable, Collection
from functools import cached_property
from math import dist
from typing import NamedTuple

from minesweeper import FLAG, Cell, Position, name
from solver import Knowledge, Move, TooHard, percent
from sweeper import guessing
from sweeper.coach.explain import Explainer
from sweeper.coach.proofs import Facts
from sweeper.coach.steps import Explanation
from sweeper.dealing import BRUTE_FORCE, COUNTING
from sweeper.guessing.analysis import Analysis
from sweeper.guessing.endgame import Endgame

# These two keep the search for the chance of winning under a second.
MOST_LAYOUTS = 20_000
ENDGAME_BUDGET = 1_500_000  # steps


class Hint(NamedTuple):
    """A cell that can be worked out, and how."""

    proof: Explanation
    mark: str  # "?" if counting is enough, "??" if it takes brute force


class Outlook(NamedTuple):
    """How a position stands."""

    best_move: Move | None  # None if every hidden cell is a mine
    win_chance: float | None  # None if the search for it would take too long


class Coach:
    """Answers questions about one position."""

    searches_endgames = True

    def __init__(self, position: Position, noun: str = "mine") -> None:
        self.position = position
        self.noun = noun
        self.analysis = Analysis(position)
        self.provable = self.analysis  # from the numbers, in a game that shows more
        self.doubtful: set[Cell] = set()  # These have odds above 0, but may be safe.
        self.flags = flagged_cells(position)
        self.proved = self.flags.intersection(self.provable.mined)  # the trusted flags

    # ---- Hints -----------------------------------------------------------------------

    def hint(self, logic: int = BRUTE_FORCE, near: Cell = (0, 0)) -> Hint | None:
        """The next step on the shortest way to a safe cell, if any is certain."""
        facts = self.counted if logic == COUNTING else self.provable.certain
        safe = safe_among(facts)
        if not safe:
            return None
        wrong_flags = safe & self.flags
        cells = wrong_flags or self.easiest_safe()
        explainer = self.explainer(self.obvious_mines)
        nearest_first = sorted(cells, key=lambda cell: (dist(cell, near), cell))
        proof = explainer.prover.easiest(dict.fromkeys(nearest_first, False))
        if not wrong_flags:
            proof = explainer.prover.first_step(proof)
        return Hint(explainer.explain(proof), self.mark_for(proof.cell))

    def easiest_safe(self) -> set[Cell]:
        """The safe cells that the simplest rules reach."""
        easy = safe_among(self.counted) or safe_among(self.paired)
        return easy or set(self.provable.safe)

    def mark_for(self, cell: Cell) -> str:
        return "?" if cell in self.counted else "??"

    def why(self, cell: Cell) -> Explanation | None:
        """The proof of one cell, if the numbers make it certain."""
        if cell not in self.provable.certain:
            return None
        # An obvious mine must not be proved from itself, or from the others beside it.
        obvious = {} if cell in self.obvious_mines else self.obvious_mines
        explainer = self.explainer(obvious, but=cell)
        proof = explainer.prover.easiest({cell: self.analysis.certain[cell]})
        return explainer.explain(proof)

    def explainer(
        self, obvious: dict[Cell, Cell], but: Cell | None = None
    ) -> Explainer:
        """One that takes the proved flags and these mines for granted."""
        flags = self.proved - {but}
        unflagged = {mine: clue for mine, clue in obvious.items() if mine not in flags}
        known = self.given(flags | unflagged.keys())
        return Explainer(self.position, known, unflagged, self.noun)

    def given(self, mines: Collection[Cell]) -> Knowledge:
        known = Knowledge(self.position)
        for cell in sorted(mines):
            known.settle(cell, is_mine=True)
        return known

    @cached_property
    def obvious_mines(self) -> dict[Cell, Cell]:
        """Each mine that one clue forces by itself, with the smallest such clue."""
        known = Knowledge(self.position)
        full = [c for c, cells in known.around.items() if known.needs[c] == len(cells)]
        counted_by: dict[Cell, Cell] = {}
        for clue in sorted(full, key=lambda clue: known.needs[clue]):
            for mine in known.around[clue]:
                counted_by.setdefault(mine, clue)
        return counted_by

    @cached_property
    def counted(self) -> Facts:
        """All that counting settles."""
        return settled_by(self.given(self.proved).count)

    @cached_property
    def paired(self) -> Facts:
        """All that counting and pairs settle."""
        known = self.given(self.proved)
        return settled_by(lambda: known.count() or known.compare())

    def advice(self, logic: int) -> str:
        """What to say when the active algorithms find no safe cell."""
        safe = self.analysis.safe
        cell = min(safe) if safe else self.best_guess().cell
        guess = (
            f"The best guess is {name(cell)}, {self.risk(self.analysis.odds[cell])}."
        )
        if logic == COUNTING and safe:
            situation = (
                "Counting finds no safe cell, but brute force would: "
                "turn Algorithm 2 on (press b, or type logic)."
            )
        elif self.analysis.exact:
            situation = "No cell is certainly safe."
        else:
            situation = "No cell can be proved safe."
        return f"{situation} {guess} Or show the answer."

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


def flagged_cells(position: Position) -> set[Cell]:
    """The cells that have a flag, right or wrong."""
    return {
        (row, col)
        for row, letters in enumerate(position.rows)
        for col, letter in enumerate(letters)
        if letter == FLAG
    }


def settled_by(rule: Callable[[], list[Move]]) -> Facts:
    """Use a rule until nothing more follows. Returns all that this settled."""
    facts = {}
    while moves := rule():
        for move in moves:
            facts[move.cell] = move.action == "flag"
    return facts


def safe_among(facts: Facts) -> set[Cell]:
    return {cell for cell, mined in facts.items() if not mined}
