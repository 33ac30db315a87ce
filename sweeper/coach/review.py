"""The risk of every move of a game, in time proportional to its length.

Analysing each position afresh would cost a whole board a move. So the reviewer keeps
one Knowledge up to date, and does only as much as it takes to judge each move.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from minesweeper import FLAG, MINE, Cell, Faces, Position
from solver import Constraint, Knowledge, Move, Patterns, TooHard, count_layouts
from sweeper.coach.coach import Coach
from sweeper.coach.verdicts import Risk, risk_of
from sweeper.rules.moves import Action, RecordedGame, TimedMove, make_again
from sweeper.strategy.estimates import short_of_certain


class Judged(NamedTuple):
    """A move that opened something, or that planted a flag."""

    number: int  # counted from 1
    move: TimedMove
    risk: Risk  # For a flag, this is the chance that it is right.

    @property
    def is_gamble(self) -> bool:
        return self.move.action is not Action.MARK and self.risk.chance > 0


def judge_moves(
    game: RecordedGame, moves: list[TimedMove], flags_too: bool = False
) -> Iterator[Judged]:
    """Make the moves on a game that has none yet, and judge each before it is made."""
    reviewer = Reviewer(game.position())
    for number, move in enumerate(moves, 1):
        boards = game.boards
        cells = game.cells_at_risk(move.action, move.cell)
        if cells:
            yield Judged(number, move, reviewer.risk(cells, game))
        changed = make_again(game, [move])
        if flags_too and move.cell and changed == {move.cell: FLAG}:
            yield Judged(number, move, reviewer.flag_odds(move.cell, game))
        if move.action is Action.UNDO or game.boards is not boards:
            reviewer = Reviewer(game.position())
        elif not game.over:
            reviewer.see(changed)


class Reviewer:
    """It is told what each move shows, and nothing of the real board."""

    def __init__(self, position: Position) -> None:
        self.known = Knowledge(position)
        self.safe: set[Cell] = set()  # proved, but not yet open

    def see(self, changed: Faces) -> None:
        for cell, face in changed.items():
            if face == MINE and cell in self.known.unknown:  # a ghost that is shown
                self.known.settle(cell, is_mine=True)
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
                with suppress(TooHard):
                    self.settle_group_of(cell)

    def flag_odds(self, cell: Cell, game: RecordedGame) -> Risk:
        self.try_to_settle([cell])
        return Risk(1.0) if cell in self.known.mines else self.risk([cell], game)

    def risk(self, cells: list[Cell], game: RecordedGame) -> Risk:
        self.try_to_settle(cells)
        if self.safe.issuperset(cells):
            return Risk(0.0)
        if len(cells) == 1:
            with suppress(TooHard):
                return self.risk_of_one(cells[0])
        return risk_of(Coach(game.position()), cells)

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
            counts = Patterns(tuple(group.values())).counts
            self.note(known.settle_certain(counts, reason=""))

    def risk_of_one(self, cell: Cell) -> Risk:
        known = self.known
        while self.note(known.count() or known.compare()):
            pass
        counts = count_layouts(known)
        with_mine = next(
            (n for box, n in counts.with_mine.items() if cell in box), None
        )
        self.note(known.settle_certain(counts, reason=""))
        if cell in self.safe:
            return Risk(0.0)
        if with_mine is None or cell in known.mines:
            return Risk(1.0, slip=bool(self.safe))
        return Risk(short_of_certain(with_mine / counts.total), slip=bool(self.safe))
