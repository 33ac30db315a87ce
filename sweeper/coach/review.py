"""The risk of every move of a game, in time proportional to its length.

Analysing each position afresh would cost a whole board a move. So the reviewer keeps
one Account up to date, and does only as much as it takes to judge each move.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from minesweeper import FLAG, Cell, Faces, Position
from solver import Constraint, TooHard, count_layouts
from sweeper.coach.coach import Coach
from sweeper.coach.ghost import coach_of
from sweeper.coach.verdicts import Risk, risk_of, verdict_on
from sweeper.ghost import GhostGame
from sweeper.guessing.account import Account, quick_budget
from sweeper.guessing.estimates import share
from sweeper.patience import still_working
from sweeper.rules.moves import Action, RecordedGame, TimedMove, make_again
from sweeper.settling import settle_by_counting_and_pairs

REVIEWING = "Reviewing the game"

# Counting the slips has one budget for a whole game, so that its ending need not wait.
# It is the budget of one position, and these say what the other work costs in steps.
STEPS_PER_CHANGE = 2  # for a move, and for each cell that it changes
CELLS_PER_STEP = 8  # in a look at the whole board
RECOUNT_SHARE = 4  # To use a sweep again takes one step in so many of its own.


class OutOfSteps(Exception):
    """The budget for the whole game is spent."""


class Judged(NamedTuple):
    """A move that opened something or planted a flag, with its risk."""

    number: int  # counted from 1
    move: TimedMove
    risk: Risk  # For a flag, this is the chance that it is right.
    poor: bool = False

    @property
    def is_gamble(self) -> bool:
        """Whether the move opened a cell that might have been a mine."""
        return self.move.action is not Action.MARK and self.risk.chance > 0


def count_slips(game: RecordedGame, moves: list[TimedMove]) -> int | None:
    """How many of the moves were slips, or None if it would take too long to tell."""
    steps = quick_budget(game.position())
    if STEPS_PER_CHANGE * len(moves) > steps:
        return None
    try:
        judged = judge_moves(game, moves, steps=steps)
        return len([each for each in judged if each.risk.slip])
    except OutOfSteps:
        return None


def judge_moves(
    game: RecordedGame,
    moves: list[TimedMove],
    in_full: bool = False,
    steps: float = math.inf,
    work: str = "",
) -> Iterator[Judged]:
    """Go through the moves on a game that has none yet, and judge each in its turn.

    `in_full` judges flags too, and finds the poor guesses. If the `work` has a name,
    the player is told it, and can stop it.
    """
    reviewer = Reviewer(game.position(), steps)
    for number, move in enumerate(moves, 1):
        if work:
            still_working(work)
        boards = game.boards
        cells = game.cells_at_risk(move.action, move.cell)
        if cells:
            risk = reviewer.risk(cells, game)
            poor = (
                in_full and risk.may_be_poor and verdict_on(coach_of(game), cells).poor
            )
            yield Judged(number, move, risk, poor)
        if number == len(moves) and move.action is not Action.MARK:
            return  # Nothing depends on the last move, which may be a huge flood.
        changed = make_again(game, [move])
        if in_full and move.cell and changed == {move.cell: FLAG}:
            yield Judged(number, move, reviewer.flag_odds(move.cell, game))
        # After an undo, or on a new level's boards, what was known no longer holds.
        if move.action is Action.UNDO or game.boards is not boards:
            reviewer = Reviewer(game.position(), reviewer.steps_left)
        elif not game.over:
            reviewer.see(changed)


class Reviewer:
    """Works out the risk of each move of one game, within a budget of steps.

    It is told what each move shows, and nothing of the real board.
    """

    def __init__(self, position: Position, steps: float) -> None:
        self.steps_left = steps
        self.area = len(position.rows) * len(position.rows[0])
        hidden = "".join(position.rows).count("H")
        self.spend(self.area // CELLS_PER_STEP + self.area - hidden)
        self.known = Account(position, quick_budget(position))

    def spend(self, steps: int) -> None:
        """Take steps from the budget, and raise OutOfSteps if that overspends it."""
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfSteps

    @contextmanager
    def sweeping(self) -> Iterator[None]:
        """Wrap a block that sweeps. Limit it to the steps left, and charge for it."""
        known = self.known
        usual_budget = known.budget
        # One step more than is left, so that a sweep cut short raises OutOfSteps.
        known.budget = int(min(usual_budget, self.steps_left + 1))
        known.steps_taken = 0
        try:
            yield
        finally:
            known.budget = usual_budget
            self.spend(known.steps_taken)

    def see(self, changed: Faces) -> None:
        """Take in the numbers that a move has revealed."""
        self.spend(STEPS_PER_CHANGE * max(len(changed), 1))
        clues: Faces = {
            cell: face for cell, face in changed.items() if isinstance(face, int)
        }
        self.known.see(clues)

    def try_to_settle(self, cells: list[Cell]) -> None:
        """Try to prove these cells, by each rule that need not see the whole board."""
        known = self.known
        while not known.unknown.isdisjoint(cells):
            if not (known.count() or known.compare()):
                break
        for cell in cells:
            if cell in known.unknown:
                with self.sweeping(), suppress(TooHard):
                    self.settle_group_of(cell)

    def flag_odds(self, cell: Cell, game: RecordedGame) -> Risk:
        """The chance that a flag on this cell is right."""
        self.try_to_settle([cell])
        return Risk(1.0) if cell in self.known.mines else self.risk([cell], game)

    def risk(self, cells: list[Cell], game: RecordedGame) -> Risk:
        """The risk of opening these cells at once, in the game's present position."""
        self.try_to_settle(cells)
        known = self.known
        if known.unknown.isdisjoint(cells) and known.mines.isdisjoint(cells):
            return Risk(0.0)
        if len(cells) == 1 and not isinstance(game, GhostGame):
            with suppress(TooHard):
                return self.risk_of_one(cells[0])
        coach = self.coach_for(game)
        risk = risk_of(coach, cells)
        if len(cells) > 1:  # The risk of a chord takes a count of its own.
            self.spend(self.area + sweep_steps(coach.provable.known))
        return risk

    def risk_of_one(self, cell: Cell) -> Risk:
        """The risk of opening one cell, found without listing the odds of the others.

        It is what `risk_of` would say. On a large board, to list those odds takes
        several times as long as the count. Raises TooHard.
        """
        known = self.known
        settle_by_counting_and_pairs(known)
        with self.sweeping():
            counts = count_layouts(known)
        self.spend_on_look(known)
        chances = {box: share(n, counts.total) for box, n in counts.with_mine.items()}
        if cell in known.mines:
            chances[frozenset([cell])] = 1.0
        chance = next((chances[box] for box in chances if cell in box), 0.0)
        if chance == 0:
            return Risk(0.0)
        only_mines_are_proved = all(known.proved.values())
        least = min(chances.values()) if only_mines_are_proved else 0.0
        return Risk(chance, slip=least == 0, least=least)

    def spend_on_look(self, known: Account) -> None:
        """Charge for a count of the whole board, from sweeps that are made already."""
        self.spend(self.area // CELLS_PER_STEP + sweep_steps(known) // RECOUNT_SHARE)

    def coach_for(self, game: RecordedGame) -> Coach:
        """A coach for the whole board. It goes on from what is known, if it can."""
        if isinstance(game, GhostGame):  # Its traps say more than the numbers.
            coach = coach_of(game)
            self.spend(coach.provable.known.steps_taken)
        else:
            with self.sweeping():
                coach = Coach(game.position(), known=self.known)
        self.spend_on_look(coach.provable.known)
        if not coach.analysis.exact:  # An estimate takes about as long as a count.
            self.spend(self.known.budget)
        return coach

    def settle_group_of(self, cell: Cell) -> None:
        """Settle what brute force can, from just the clues linked to one cell."""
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
            patterns = known.patterns_of(tuple(group.values()), known.budget)
            known.settle_certain(patterns.counts, reason="")


def sweep_steps(known: Account) -> int:
    """The steps that it took to sweep the groups of a position."""
    return sum(patterns.steps for patterns in known.swept.values())
