"""The odds of one position: exact if the budget allows, or else an estimate."""

from functools import cached_property

from minesweeper import Cell, Position
from solver import TooHard, count_layouts
from sweeper.guessing.account import Account
from sweeper.guessing.estimates import estimate, odds_from
from sweeper.settling import settle_by_counting_and_pairs


class Analysis:
    """All that can be said of the hidden cells of a position.

    `certain` has the cells that are proved: True for a mine, and False for safe.
    `odds` has every hidden cell. It is 0 or 1 only for those that are proved.
    `exact` is False if the other odds are estimates.
    `layouts` is how many fit the position, if the odds are exact.
    """

    def __init__(self, position: Position, known: Account | None = None) -> None:
        """Work out the odds of a position. Raises Contradiction, but never TooHard.

        If `known` is given, the work goes on from it, and uses its budget.
        """
        self.known = known or Account(position)
        settle_by_counting_and_pairs(self.known)
        proved = self.known.proved
        self.odds = {cell: 1.0 if proved[cell] else 0.0 for cell in proved}

        try:
            counts = count_layouts(self.known)
            self.odds |= odds_from(counts)
            self.layouts = counts.total
        except TooHard:
            self.odds |= estimate(self.known)
            self.layouts = 0
        self.exact = self.layouts > 0

    @cached_property
    def certain(self) -> dict[Cell, bool]:
        """Whether each cell that is proved is a mine."""
        odds = self.odds
        return {cell: chance == 1 for cell, chance in odds.items() if chance in (0, 1)}

    @property
    def safe(self) -> list[Cell]:
        """The hidden cells that are proved safe, in reading order."""
        return sorted(cell for cell, mined in self.certain.items() if not mined)

    @property
    def mined(self) -> list[Cell]:
        """The hidden cells that are proved to be mines, in reading order."""
        return sorted(cell for cell, mined in self.certain.items() if mined)

    @cached_property
    def loose(self) -> float | None:
        """The odds of the cells that touch no clue, if there are any."""
        # `odds` has every hidden cell, so a neighbour that it lacks is open.
        for cell, chance in self.odds.items():
            if all(near in self.odds for near in self.known.neighbours[cell]):
                return chance
        return None
