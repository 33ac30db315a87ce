"""The `best` strategy. It guesses in the first of these ways that applies.

1. Take a coin toss that nothing will ever decide: coin_tosses.py.
2. If few layouts are left, search all play: endgame.py.
3. Look one move ahead, in lookahead.py, and score what is seen, in scoring.py.
4. If even that is too hard, guess as `solver.safest` does.
"""

from contextlib import suppress
from typing import NamedTuple

import solver
from minesweeper import Cell
from solver import Constraint, Knowledge, Move, TooHard
from sweeper.strategy.coin_tosses import coin_toss
from sweeper.strategy.endgame import Endgame
from sweeper.strategy.scoring import look_ahead

ENDGAME_LAYOUTS = 1000  # With more than this, the search is not tried.
ENDGAME_BUDGET = 600_000  # steps, after which it gives way to the look-ahead


def choose(known: Knowledge) -> Move:
    """Work out the best guess."""
    if cell := coin_toss(known):
        reason = (
            "a coin toss that nothing will ever decide, "
            "so take it now, while its number may help"
        )
        return Move("reveal", cell, reason, certain=False)
    with suppress(TooHard):
        count = solver.count_layouts(known)
        if count.total <= ENDGAME_LAYOUTS:
            with suppress(TooHard):
                cell, wins = Endgame(known, ENDGAME_BUDGET).solve()
                return Move("reveal", cell, searched(wins, count.total), certain=False)
        return look_ahead(known, count)
    return solver.safest(known)


def searched(wins: int, layouts: int) -> str:
    """The reason to give for a guess that the endgame search found."""
    return (
        "the best guess there is: "
        f"perfect play wins {wins} of the {layouts} layouts left"
    )


# ---- Remembering the early guesses ---------------------------------------------------

EARLY_CELLS = 6  # With no more settled, the same positions come up in game after game.
LARGEST_BOARD = 1000  # cells; a larger one is seldom played often enough to gain
MOST_REMEMBERED = 5000  # guesses, so that a long run does not fill the memory


class EarlyPosition(NamedTuple):
    """All that a guess depends on."""

    last_cell: Cell  # which gives the size of the board
    total: int
    settled: frozenset[Cell]
    mines: frozenset[Cell]
    constraints: frozenset[Constraint]


early_guesses: dict[EarlyPosition, Move] = {}


def best(known: Knowledge) -> Move:
    """The guess to make when `known` has settled all it can."""
    cells = known.neighbours.keys()
    is_early = len(cells) - len(known.unknown) <= EARLY_CELLS
    if not is_early or len(cells) > LARGEST_BOARD:
        return choose(known)
    position = EarlyPosition(
        last_cell=max(cells),
        total=known.total,
        settled=frozenset(cells - known.unknown),
        mines=frozenset(known.mines),
        constraints=frozenset(solver.constraints_of(known)),
    )
    if position not in early_guesses:
        if len(early_guesses) > MOST_REMEMBERED:
            early_guesses.clear()
        early_guesses[position] = choose(known)
    return early_guesses[position]
