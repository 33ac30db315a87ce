"""All that can be said of one position: exactly if the budget allows, or else as an estimate."""

import math
from contextlib import suppress

from minesweeper import Cell, Position
from solver import (
    Constraint,
    Contradiction,
    Count,
    Knowledge,
    Patterns,
    Tally,
    TooHard,
    constraints_of,
    count_layouts,
)

NEARLY = 1e-12  # Odds that are not certain keep at least this far from 0 and 1.


class Analysis:
    """`odds` has every hidden cell. It is 0 or 1 only where `certain` says safe or mined."""

    def __init__(self, position: Position) -> None:
        self.known = known = Knowledge(position)
        self.certain: dict[Cell, bool] = {}
        self.odds: dict[Cell, float] = {}
        while moves := known.count() or known.compare():
            self.certain |= {move.cell: move.action == "flag" for move in moves}
        self.odds |= {cell: float(mined) for cell, mined in self.certain.items()}
        parts: list[Patterns] = []
        self.exact = False
        with suppress(TooHard):
            parts.extend(known.sweep())
            self.note(count_layouts(known))
            self.exact = True
        if not self.exact:
            self.estimate(parts)

    @property
    def safe(self) -> list[Cell]:
        return sorted(cell for cell, mined in self.certain.items() if not mined)

    @property
    def mined(self) -> list[Cell]:
        return sorted(cell for cell, mined in self.certain.items() if mined)

    @property
    def loose(self) -> float | None:
        """The odds of the cells that touch no number, if there are any."""
        around, odds = self.known.neighbours, self.odds
        return next(
            (odds[c] for c in odds if all(near in odds for near in around[c])), None
        )

    def note(self, counted: Count) -> None:
        total = counted.total
        for box, count in counted.with_mine.items():
            if count in (0, total):
                self.certain |= dict.fromkeys(box, count > 0)
            chance = count / total
            self.odds |= dict.fromkeys(
                box, chance if count in (0, total) else unsure(chance)
            )

    def estimate(self, parts: list[Patterns]) -> None:
        """Drop the mine total, and let every cell be a mine independently, at one density."""
        known = self.known
        left = known.total - len(known.mines)
        counted = {constraint for part in parts for constraint in part.group}
        hard = [
            constraint
            for constraint in constraints_of(known)
            if constraint not in counted
        ]
        uncounted = known.unknown.difference(
            *(constraint.cells for constraint in counted)
        )
        fewest, most = (sum(end(part.tally) for part in parts) for end in (min, max))
        if not fewest <= left <= most + len(uncounted):
            raise Contradiction(
                f"No layout of {known.total} mines fits. Check the total."
            )
        rough = fitted(hard, unsure(left / len(known.unknown)))
        loose = uncounted.difference(rough)
        density = density_for(
            left - sum(rough.values()), [p.tally for p in parts], len(loose)
        )
        self.odds |= dict.fromkeys(loose, unsure(density)) | rough
        for part in parts:
            self.note(tilted(part, density))


def unsure(chance: float) -> float:
    return min(max(chance, NEARLY), 1 - NEARLY)


def tilted(part: Patterns, density: float) -> Count:
    """A group's counts where each further mine is as likely as the density says, in integers."""
    yes = min(max(round(1024 * density), 1), 1023)
    fewest, most = min(part.tally), max(part.tally)
    weights = {n: yes ** (n - fewest) * (1024 - yes) ** (most - n) for n in part.tally}
    return part.weighted_count(weights)


def density_for(mines: float, tallies: list[Tally], loose: int) -> float:
    """The density at which the groups and the loose cells are expected to hold these mines."""

    def expected(tally: Tally, tilt: float) -> float:
        logs = {n: math.log(ways) + n * tilt for n, ways in tally.items()}
        top = max(logs.values())
        weights = {n: math.exp(log - top) for n, log in logs.items()}
        return sum(n * weight for n, weight in weights.items()) / sum(weights.values())

    low, high = 0.0, 1.0
    for _ in range(16):
        density = (low + high) / 2
        tilt = math.log(density / (1 - density))
        too_many = (
            loose * density + sum(expected(tally, tilt) for tally in tallies) > mines
        )
        low, high = (low, density) if too_many else (density, high)
    return density


def fitted(constraints: list[Constraint], density: float) -> dict[Cell, float]:
    """For groups too hard to count: nudge each number's cells, in turn, to add up to it."""
    odds = {cell: density for constraint in constraints for cell in constraint.cells}
    for _ in range(min(20, 2 + 60_000 // (len(constraints) + 1))):
        for _, cells, mines in constraints:
            now = sum([odds[cell] for cell in cells])
            nudge = mines * (len(cells) - now) / (now * (len(cells) - mines))
            for cell in cells:
                chance = odds[cell] * nudge / (1 + odds[cell] * (nudge - 1))
                odds[cell] = (
                    0.01 if chance < 0.01 else 0.99 if chance > 0.99 else chance
                )
    return odds
