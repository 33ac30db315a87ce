"""Why a game was lost: the easiest logic that had a better move."""

from typing import NamedTuple

from minesweeper import Cell, Position
from solver import Knowledge, Move

COUNTING = "counting"
PAIRS = "pairs"
ODDS = "odds"  # Only the exact odds had a better move.
FORCED = "forced"  # No logic had a better move, within the solver's budget.
FAULT = "fault"
KINDS = (COUNTING, PAIRS, ODDS, FORCED, FAULT)
MOST_TELLING_FIRST = (COUNTING, FAULT, PAIRS, ODDS, FORCED)
LOGIC_NAMES = {
    COUNTING: "counting",
    PAIRS: "comparing two numbers",
    ODDS: "working out the exact odds",
}


class Loss(NamedTuple):
    """The verdict on a lost game."""

    kind: str
    missed: Move | None = None  # a flag on the fatal cell, or else a safe reveal

    @property
    def order(self) -> tuple[int, bool]:
        """A key that sorts the losses which say most about a player first."""
        opened_a_sure_mine = self.missed is not None and self.missed.action == "flag"
        return MOST_TELLING_FIRST.index(self.kind), not opened_a_sure_mine

    def advice(self) -> str:
        """What a bot could have seen, with the cell as the bot would write it."""
        if self.missed is None:
            return ""
        what = "a mine" if self.missed.action == "flag" else "safe"
        return (
            "In the position that your bot was last given, "
            f"{LOGIC_NAMES[self.kind]} shows that {self.missed.cell} is {what}."
        )


def judge_loss(position: Position, fatal: Cell) -> Loss:
    """Judge the position that a player was last given, and the mine that it opened."""
    known = Knowledge(position)
    # Each logic goes on from what the easier ones have settled.
    logics = {
        COUNTING: known.count,
        PAIRS: lambda: known.count() or known.compare(),
        ODDS: known.deduce,
    }
    for kind, deduce in logics.items():
        safe = None
        while moves := deduce():
            for move in moves:
                if move.cell == fatal:
                    return Loss(kind, move)
                if move.action == "reveal":
                    safe = safe or move
        if safe:
            return Loss(kind, safe)
    return Loss(FORCED)
