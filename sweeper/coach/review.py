"""The risk of every move of a game, in time proportional to its length.

Analysing each position afresh would cost a whole board a move. So the reviewer keeps
one Knowledge up to date, and does only as much as it takes to judge each move.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from minesweeper import FLAG, Cell, Faces, Position
from solver import BUDGET, Constraint, Knowledge, Move, Patterns, TooHard
from sweeper.coach.ghost import coach_of
from sweeper.coach.verdicts import Risk, risk_of, verdict_on
from sweeper.rules.moves import Action, RecordedGame, TimedMove, make_again

SLIPS_BUDGET = 60_000  # steps for a whole game, so that its ending need not wait


class OutOfSteps(Exception):
    """The budget for the whole game is spent."""


class Judged(NamedTuple):
    """A move that opened something, or that planted a flag."""

    number: int  # counted from 1
    move: TimedMove
    risk: Risk  # For a flag, this is the chance that it is right.
    poor: bool = False

    @property
    def is_gamble(self) -> bool:
        return self.move.action is not Action.MARK and self.risk.chance > 0


def count_slips(game: RecordedGame, moves: list[TimedMove]) -> int | None:
    """How many of the moves were slips, or None if it would take too long to tell."""
    try:
        return sum(
            each.risk.slip for each in judge_moves(game, moves, steps=SLIPS_BUDGET)
        )
    except OutOfSteps:
        return None


def judge_moves(
    game: RecordedGame,
    moves: list[TimedMove],
    in_full: bool = False,
    steps: float = math.inf,
) -> Iterator[Judged]:
    """Make the moves on a game that has none yet, and judge each before it is made.

    `in_full` judges flags too, and finds the poor guesses.
    """
    reviewer = Reviewer(game.position(), steps)
    for number, move in enumerate(moves, 1):
        boards = game.boards
        cells = game.cells_at_risk(move.action, move.cell)
        if cells:
            risk = reviewer.risk(cells, game)
            poor = (
                in_full and risk.may_be_poor and verdict_on(coach_of(game), cells).poor
            )
            yield Judged(number, move, risk, poor)
        changed = make_again(game, [move])
        if in_full and move.cell and changed == {move.cell: FLAG}:
            yield Judged(number, move, reviewer.flag_odds(move.cell, game))
        if move.action is Action.UNDO or game.boards is not boards:
            reviewer = Reviewer(game.position(), reviewer.steps_left)
        elif not game.over:
            reviewer.see(changed)


class Reviewer:
    """It is told what each move shows, and nothing of the real board."""

    def __init__(self, position: Position, steps: float) -> None:
        self.known = Knowledge(position)
        self.steps_left = steps - len(self.known.neighbours)
        self.safe: set[Cell] = set()  # proved, but not yet open

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfSteps

    def see(self, changed: Faces) -> None:
        clues: Faces = {
            cell: face for cell, face in changed.items() if isinstance(face, int)
        }
        self.known.see(clues)
        self.safe.difference_update(clues)

    def note(self, moves: list[Move]) -> bool:
        """Remember the safe cells among these moves. False if there are no moves."""
        self.safe.update(move.cell for move in moves if move.action == "reveal")
        return bool(moves)

    def try_to_settle(self, cells: list[Cell]) -> None:
        """Use every rule that need not look at the whole board."""
        known = self.known
        while not known.unknown.isdisjoint(cells):
            if not self.note(known.count() or known.compare()):
                break
        for cell in cells:
            if cell in known.unknown:
                try:
                    self.settle_group_of(cell)
                except TooHard:
                    self.spend(BUDGET)

    def flag_odds(self, cell: Cell, game: RecordedGame) -> Risk:
        self.try_to_settle([cell])
        return Risk(1.0) if cell in self.known.mines else self.risk([cell], game)

    def risk(self, cells: list[Cell], game: RecordedGame) -> Risk:
        self.try_to_settle(cells)
        if self.safe.issuperset(cells):
            return Risk(0.0)
        self.spend(len(self.known.neighbours))
        coach = coach_of(game)
        swept = coach.provable.known.swept.values()
        self.spend(
            sum(each.steps for each in swept) if coach.analysis.exact else BUDGET
        )
        self.safe.update(coach.provable.safe)
        return risk_of(coach, cells)

    def settle_group_of(self, cell: Cell) -> None:
        """Brute force, on just the clues that are linked to one cell."""
        known = self.known
        cells = [cell]
        group: dict[Cell, Constraint] = {}
        for linked in cells:  # This list grows while we walk along it.
            for clue in known.neighbours[linked]:
                if clue in known.around and clue not in group:
                    around = frozenset(known.around[clue])
                    group[clue] = Constraint(clue, around, known.needs[clue])
                    cells += around
        if group:
            patterns = Patterns(
                tuple(group.values()), int(min(self.steps_left, BUDGET))
            )
            self.spend(patterns.steps)
            self.note(known.settle_certain(patterns.counts, reason=""))
