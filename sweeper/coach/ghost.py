"""The coach of GhostSweeper, where being trapped or not says more than the numbers.

The solver counts the layouts that fit the numbers. From those, take away the layouts
in which some ghost would have been trapped, and was not.
"""

import copy
from collections import Counter
from contextlib import suppress

from minesweeper import Cell, Layout, Position
from solver import Contradiction, Knowledge, TooHard, count_layouts
from sweeper.coach.coach import Coach, quick_coach
from sweeper.ghost import GhostGame
from sweeper.guessing.account import Account, quick_budget
from sweeper.guessing.estimates import share
from sweeper.rules.moves import RecordedGame
from sweeper.settling import settle_by_counting

MOST_AREAS = 7  # Each one more can double the work. Past this, the odds are estimates.

Counts = Counter[Cell | None]  # layouts with a ghost on each cell; under None, in all


def coach_of(game: RecordedGame, position: Position | None = None) -> Coach:
    """The coach for a game's position, or for the one before the move that lost it."""
    position = position or game.position()
    if isinstance(game, GhostGame):
        return GhostCoach(game, position)
    return quick_coach(position)


class GhostCoach(Coach):
    """A coach whose odds also use which ghosts have been trapped, and which not."""

    knows_only_numbers = False

    def __init__(self, game: GhostGame, position: Position) -> None:
        super().__init__(position, "ghost", Account(position, quick_budget(position)))
        self.analysis = copy.copy(self.provable)  # before it has worked out `certain`
        self.analysis.exact = False
        with suppress(TooHard):
            self.refine(game.beside_the_trapped(), game.areas_with_a_safe_tile())

    def refine(self, ghosts: Layout, areas: list[Layout]) -> None:
        """Work out the odds anew, heeding the areas that rule out the most layouts."""
        safe = self.provable.safe  # An area with one of these rules nothing out.
        # An area rules out the layouts in which all its tiles are ghosts.
        ruled_out = Counter(
            {
                area: self.count(ghosts | area)[None]
                for area in areas
                if area.isdisjoint(safe)
            }
        )
        areas = [area for area, layouts in ruled_out.most_common() if layouts]
        counts = self.count_fitting(ghosts, areas[:MOST_AREAS])
        self.analysis.exact = len(areas) <= MOST_AREAS
        self.analysis.odds = {
            cell: share(counts[cell], counts[None]) for cell in self.provable.odds
        }

    def count_fitting(self, ghosts: Layout, areas: list[Layout]) -> Counts:
        """Count the layouts that have these ghosts, and a safe tile in each area."""
        counts = self.count(ghosts)
        for at, area in enumerate(areas):
            if counts:  # Take away those in which this is the first area to be full.
                counts -= self.count_fitting(ghosts | area, areas[:at])
        return counts

    def count(self, ghosts: Layout) -> Counts:
        """Count the layouts that have these ghosts, and fit the numbers and counter."""
        known = Knowledge(self.position)
        known.swept = self.provable.known.swept  # Most groups are as they were.
        for ghost in ghosts & known.unknown:
            known.settle(ghost, is_mine=True)
        try:
            settle_by_counting(known)
            found = count_layouts(known)
        except Contradiction:
            return Counter()
        # None stands for the total, and a known ghost is in every layout.
        counts: Counts = Counter(dict.fromkeys([None, *known.mines], found.total))
        for box, with_ghost in found.with_mine.items():
            counts.update(dict.fromkeys(box, with_ghost))
        return counts
