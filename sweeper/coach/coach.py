"""Hints with reasons, and the verdict on a move. The coach sees only the position."""

from collections.abc import Collection
from contextlib import suppress
from math import dist
from typing import NamedTuple

from minesweeper import Cell, Position, name
from solver import Knowledge, Move, TooHard, count_layouts, percent
from sweeper.coach.explain import Explainer
from sweeper.coach.proofs import Prover
from sweeper.strategy import guessing
from sweeper.strategy.analysis import Analysis
from sweeper.strategy.endgame import Endgame

MOST_LAYOUTS, SEARCH_BUDGET = (
    20_000,
    1_500_000,
)  # for the chance of winning: under a second


class Hint(NamedTuple):
    cell: Cell
    mined: bool
    mark: str  # "?" if counting is enough, "??" if it takes brute force
    numbers: tuple[Cell, ...]
    why: str


class Verdict(NamedTuple):
    text: str
    slip: bool = False  # The player could have known better.


CERTAIN = {
    False: Verdict("That was certainly safe."),
    True: Verdict("That was certainly a mine."),
}


class Coach:
    def __init__(self, position: Position) -> None:
        self.position, self.analysis = position, Analysis(position)
        faces = zip(self.analysis.known.neighbours, "".join(position.rows), strict=True)
        self.flags = {cell for cell, face in faces if face == "F"}
        self.proved = self.flags.intersection(self.analysis.mined)

    def given(self) -> Knowledge:
        """What the player can take for granted: the numbers, and the flags that can be proved."""
        known = Knowledge(self.position)
        for cell in self.proved:
            known.settle(cell, is_mine=True)
        return known

    def hint(self, logic: int, near: Cell, only: Collection[Cell] = ()) -> Hint | None:
        """The easiest deduction, near a cell. A flag on a safe cell goes before all else."""
        known, counted = self.given(), dict[Cell, bool]()
        prover = Prover(known)
        while moves := known.count():
            counted |= {move.cell: move.action == "flag" for move in moves}
        facts = counted if logic == 1 else self.analysis.certain
        cells = [c for c in facts if c not in self.proved and (c in only or not only)]
        cells = [cell for cell in cells if cell in self.flags] or cells
        if not cells:
            return None
        cells.sort(key=lambda cell: (dist(cell, near), cell))
        proof = prover.easiest({cell: facts[cell] for cell in cells})
        why = Explainer(proof, self.position, prover).explain()
        numbers = tuple(number.clue for number in proof.numbers)
        return Hint(
            proof.cell,
            proof.mined,
            "?" if proof.cell in counted else "??",
            numbers,
            why,
        )

    def best_guess(self) -> Move:
        """Where nothing is certainly safe."""
        odds = self.analysis.odds
        if self.analysis.exact:
            while (
                self.analysis.known.deduce()
            ):  # Settle the mines that only brute force finds.
                pass
            return guessing.best(self.analysis.known)
        cell = min(odds, key=lambda cell: (odds[cell], cell))
        return Move("reveal", cell, "the lowest estimate", certain=False)

    def outlook(self) -> tuple[Move | None, float | None]:
        """The best move, if any cell may be safe, and the chance of winning if it can be found."""
        if all(chance == 1 for chance in self.analysis.odds.values()):
            return None, 1.0
        known, safe, chance = self.analysis.known, self.analysis.safe, None
        move = Move("reveal", safe[0], "it is certainly safe") if safe else None
        if self.analysis.exact and count_layouts(known).total <= MOST_LAYOUTS:
            with suppress(TooHard):
                endgame = Endgame(known, SEARCH_BUDGET, free=set(safe) - known.unknown)
                cell, wins = endgame.solve()
                move = move or Move(
                    "reveal", cell, guessing.searched(wins, endgame.layouts), False
                )
                chance = wins / endgame.layouts
        return move or self.best_guess(), chance

    def risk(self, cell: Cell) -> str:
        estimate = "" if self.analysis.exact else " (an estimate)"
        return f"{percent(self.analysis.odds[cell])}% risk{estimate}"

    def advice(self, logic: int) -> str:
        """What to say when the active algorithms settle nothing."""
        cell = min(self.analysis.safe, default=None) or self.best_guess().cell
        guess = (
            f"The best guess is {name(cell)}, {self.risk(cell)}. Or show the answer."
        )
        if logic == 1 and self.analysis.certain.keys() - self.proved:
            way_on = "turn Algorithm 2 on (press b, or type logic)"
            return f"Counting settles nothing, but brute force would: {way_on}. {guess}"
        return f"{'Nothing is certain' if self.analysis.exact else 'Nothing can be proved'}. {guess}"

    def verdict(self, cells: Collection[Cell]) -> Verdict:
        """What it was to open these cells in this position, judged without knowing the outcome."""
        odds, safe = self.analysis.odds, self.analysis.safe
        cell = max(sorted(cells), key=odds.__getitem__)
        if not odds[cell]:
            return CERTAIN[False]
        if safe:
            better = min(safe, key=lambda other: dist(other, cell))
            instead = f"{name(better)} was certainly safe"
        else:
            better = self.best_guess().cell
            instead = f"the best guess was {name(better)}, {self.risk(better)}"
        if odds[cell] == 1 and (hint := self.hint(2, cell, only=[cell])):
            why = f"Why {name(cell)} is a mine: {hint.why}"
            return Verdict(
                f"That mine could have been worked out (100%), and {instead}.\n{why}",
                True,
            )
        if safe:
            return Verdict(
                f"That was a needless guess, {self.risk(cell)}, while {instead}.", True
            )
        if better == cell:
            instead = "it was the best one there was"
        elif odds[better] >= odds[cell]:
            instead += ", for what its number would tell"
        return Verdict(f"That was a forced guess, {self.risk(cell)}; {instead}.")

    def verdict_on_flag(self, cell: Cell) -> Verdict:
        if cell not in self.analysis.certain:
            return Verdict(f"That flag was a guess: {self.risk(cell)} of a mine.")
        if self.analysis.certain[cell]:
            return CERTAIN[True]
        return Verdict(
            "A missed certainty: that cell could have been proved safe.", True
        )
