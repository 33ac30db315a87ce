"""Estimated odds, for a position that is too hard to count exactly.

It is the mine total that ties the groups together. So drop it, and let each cell be a
mine independently of the others, all with one chance: the density. Take the density
at which the board is expected to hold the right total.
"""

import math
from collections import Counter

from minesweeper import Cell, plural
from solver import (
    Constraint,
    Contradiction,
    Knowledge,
    MineCounts,
    Patterns,
    Tally,
    constraints_of,
)

MARGIN = 1e-12  # Odds that are not certain keep at least this far from 0 and 1.
DENSITY_STEPS = 1024  # A density is rounded to 1,024ths, so that weights are integers.
HALVINGS = 16  # of the range that a density may lie in: finer than it is rounded

# Fitting goes through all the constraints in each round, so more get fewer rounds.
FEWEST_ROUNDS = 2
MOST_ROUNDS = 20
FITTING_BUDGET = 25_000  # constraints fitted, in the rounds beyond the fewest
LOWEST_FITTED = 0.01  # Fitting proves nothing, and odds of 0 or 1 would stick there.
HIGHEST_FITTED = 0.99


def estimate(known: Knowledge) -> dict[Cell, float]:
    """Odds for every unknown cell, once `count_layouts(known)` has given up.

    What a group proves by itself is still certain, if it was swept within the budget.
    """
    swept = known.swept.values()
    mines_left = known.total - len(known.mines)
    tallies = [patterns.tally for patterns in swept]
    counted = {constraint for patterns in swept for constraint in patterns.group}
    other_cells = known.unknown.difference(*(each.cells for each in counted))

    fewest = sum(min(tally) for tally in tallies)
    most = sum(max(tally) for tally in tallies) + len(other_cells)
    if not fewest <= mines_left <= most:
        mines = plural(known.total, "mine")
        raise Contradiction(f"No layout of {mines} fits. Check the total.")

    too_hard = [each for each in constraints_of(known) if each not in counted]
    average = short_of_certain(mines_left / len(known.unknown))
    fitted = fitted_odds(too_hard, average)

    loose = other_cells.difference(fitted)
    density = density_for(mines_left - sum(fitted.values()), tallies, len(loose))
    odds = dict.fromkeys(loose, short_of_certain(density)) | fitted
    for patterns in swept:
        odds |= odds_from(count_at_density(patterns, density))
    return odds


def odds_from(counts: MineCounts) -> dict[Cell, float]:
    """The odds of each cell, from a count of the layouts that have a mine there."""
    odds: dict[Cell, float] = {}
    for box, with_mine in counts.with_mine.items():
        # The counts can have thousands of digits, so divide just once for each box.
        odds |= dict.fromkeys(box, share(with_mine, counts.total))
    return odds


def share(some: int, total: int) -> float:
    """The fraction `some / total`, which rounding never makes exactly 0 or 1.

    It is 0 only if `some` is 0, and 1 only if `some` is the total.
    """
    return short_of_certain(some / total) if 0 < some < total else some / total


def short_of_certain(chance: float) -> float:
    """Keep a chance off 0 and 1, where rounding could otherwise put it."""
    return min(max(chance, MARGIN), 1 - MARGIN)


# ---- The groups that were swept ------------------------------------------------------


def count_at_density(patterns: Patterns, density: float) -> MineCounts:
    """Count a group's patterns, each weighted by how likely the density makes it."""
    # Neither weight may be 0, or a possible pattern would count for nothing.
    mine_weight = min(max(round(DENSITY_STEPS * density), 1), DENSITY_STEPS - 1)
    safe_weight = DENSITY_STEPS - mine_weight
    # The factors that every pattern has are left out, to keep the numbers small.
    fewest = min(patterns.tally)
    most = max(patterns.tally)
    weights = {}
    for mines in patterns.tally:
        weights[mines] = mine_weight ** (mines - fewest) * safe_weight ** (most - mines)
    return patterns.weighted_counts(weights)


def density_for(mines: float, tallies: list[Tally], loose: int) -> float:
    """The density at which the groups and loose cells should hold this many mines."""
    # On a large board most groups are small, and many have the same tally.
    alike = Counter(tuple(tally.items()) for tally in tallies)
    low = 0.0
    high = 1.0
    for _ in range(HALVINGS):
        density = (low + high) / 2
        in_groups = sum(
            copies * expected_mines(dict(tally), density)
            for tally, copies in alike.items()
        )
        if loose * density + in_groups > mines:
            high = density
        else:
            low = density
    return density


def expected_mines(tally: Tally, density: float) -> float:
    """How many mines a group holds on average, at this density."""
    # In logarithms, since a tally's numbers may be too large for a float.
    per_mine = math.log(density / (1 - density))
    logs = {mines: math.log(ways) + mines * per_mine for mines, ways in tally.items()}
    largest = max(logs.values())
    weights = {mines: math.exp(log - largest) for mines, log in logs.items()}
    weighted_mines = sum(mines * weight for mines, weight in weights.items())
    return weighted_mines / sum(weights.values())


# ---- The groups that were too hard to sweep ------------------------------------------


def fitted_odds(constraints: list[Constraint], start: float) -> dict[Cell, float]:
    """Odds that roughly add up to each constraint's mines, by fitting each in turn."""
    odds = {cell: start for constraint in constraints for cell in constraint.cells}
    # The 1 avoids dividing by zero when there are no constraints.
    extra_rounds = FITTING_BUDGET // (len(constraints) + 1)
    for _ in range(min(FEWEST_ROUNDS + extra_rounds, MOST_ROUNDS)):
        for constraint in constraints:
            fit(constraint, odds)
    return odds


def fit(constraint: Constraint, odds: dict[Cell, float]) -> None:
    """Move the odds of a constraint's cells towards adding up to its mines."""
    size = len(constraint.cells)
    wanted = constraint.mines
    expected = sum([odds[cell] for cell in constraint.cells])
    # Scale each cell's ratio of mine to safe. Scaling its odds could take them past 1.
    scale = wanted * (size - expected) / (expected * (size - wanted))
    for cell in constraint.cells:
        chance = odds[cell] * scale / (1 + odds[cell] * (scale - 1))
        odds[cell] = min(max(chance, LOWEST_FITTED), HIGHEST_FITTED)
