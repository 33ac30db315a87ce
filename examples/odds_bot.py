"""Rung 4: work out every cell's odds of a mine, and open the safest.

`solver.mine_odds` counts all the ways to place the mines that fit the position. Odds of
0 mean that a cell is safe, so this finds all that counting and pairs do, and more.
When nothing is safe, it takes the smallest risk.

Many cells often share the lowest odds. This takes the first, and you can do better.
"""

from minesweeper import Cell, Position
from solver import mine_odds


def move(position: Position) -> list[Cell]:
    """Every cell that is certainly safe, or else the one with the lowest odds."""
    odds = mine_odds(position)
    lowest = min(odds.values())
    safest = sorted(cell for cell in odds if odds[cell] == lowest)
    if lowest == 0:
        return safest
    return [safest[0]]
