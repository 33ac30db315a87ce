"""The odds of one position: exact if the budget allows, or else an estimate."""

from minesweeper import Cell, Position
from solver import Knowledge, MineCounts, Patterns, TooHard, count_layouts
from sweeper.guessing.estimates import estimate, short_of_certain


class Analysis:
    """All that can be said of the hidden cells of a position.

    `certain` has the cells that are proved: True for a mine, and False for safe.
    `odds` has every hidden cell. It is 0 or 1 only for those that are proved.
    `exact` is False if the other odds are estimates.
    `layouts` is how many fit the position, if the odds are exact.
    """

    def __init__(self, position: Position) -> None:
        """Work it all out. Raises Contradiction, but never TooHard."""
        self.known = Knowledge(position)
        self.certain: dict[Cell, bool] = {}
        self.odds: dict[Cell, float] = {}
        self.layouts = 0

        while moves := self.known.count() or self.known.compare():
            for move in moves:
                self.note_certain(move.cell, is_mine=(move.action == "flag"))

        swept: list[Patterns] = []
        try:
            # One at a time, so that an estimate has those that were within the budget.
            for patterns in self.known.sweep():
                swept.append(patterns)
            counts = count_layouts(self.known)
            self.note_count(counts)
            self.layouts = counts.total
            self.exact = True
        except TooHard:
            self.note_estimate(swept)
            self.exact = False

    @property
    def safe(self) -> list[Cell]:
        """The hidden cells that are proved safe, in reading order."""
        return sorted(cell for cell, is_mine in self.certain.items() if not is_mine)

    @property
    def mined(self) -> list[Cell]:
        """The hidden cells that are proved to be mines, in reading order."""
        return sorted(cell for cell, is_mine in self.certain.items() if is_mine)

    @property
    def loose(self) -> float | None:
        """The odds of the cells that touch no clue, if there are any."""
        hidden = self.odds.keys()
        for cell in hidden:
            if all(near in hidden for near in self.known.neighbours[cell]):
                return self.odds[cell]
        return None

    def note_certain(self, cell: Cell, is_mine: bool) -> None:
        """Note a cell that is proved."""
        self.certain[cell] = is_mine
        self.odds[cell] = 1.0 if is_mine else 0.0

    def note_count(self, count: MineCounts) -> None:
        """Note the odds that a count gives, and the cells that it proves."""
        for box, with_mine in count.with_mine.items():
            if with_mine in (0, count.total):
                for cell in box:
                    self.note_certain(cell, is_mine=(with_mine > 0))
            else:
                chance = short_of_certain(with_mine / count.total)
                self.odds.update(dict.fromkeys(box, chance))

    def note_estimate(self, swept: list[Patterns]) -> None:
        """Note estimated odds. What a swept group proves by itself is still certain."""
        estimated = estimate(self.known, swept)
        self.odds.update(estimated.odds)
        for count in estimated.counts:
            self.note_count(count)
