"""The `best` strategy. It guesses in the first of these ways that applies.

1. Take a coin toss that nothing will ever decide: coin_tosses.py.
2. If few layouts are left, search the play to its end: endgame.py.
3. Open a pair that is either free of mines or a coin toss: future_tosses.py.
4. Look up to two moves ahead, and score what is seen: scoring.py.
5. If even that is too hard, guess as `solver.safest` does.
"""

from contextlib import suppress
from typing import NamedTuple, overload

import solver
from minesweeper import Cell, InputError, Position
from solver import Constraint, Knowledge, Move, TooHard
from sweeper.guessing.coin_tosses import coin_toss
from sweeper.guessing.endgame import MOST_CELLS, Endgame
from sweeper.guessing.scoring import look_ahead

__all__ = ["best"]

ENDGAME_LAYOUTS = 1000  # With more than this, the search is not tried.
PERFECT_LAYOUTS = 300  # With more than this, it is narrowed to save time,
ENDGAME_BREADTH = 3  # to so many of the safest cells for each later guess.
ENDGAME_BUDGET = 600_000  # steps, after which it gives way to the look-ahead


def choose(known: Knowledge, perfect_layouts: int = PERFECT_LAYOUTS) -> Move:
    """Work out the best guess, when `known` has settled all it can.

    With no more than `perfect_layouts` layouts left, the endgame search tries all play.
    """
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
                return endgame_guess(known, is_perfect=count.total <= perfect_layouts)
        return look_ahead(known, count)
    return solver.safest(known)


def endgame_guess(known: Knowledge, is_perfect: bool) -> Move:
    """The guess from a search of all play, or of its safest lines. Raises TooHard."""
    breadth = MOST_CELLS if is_perfect else ENDGAME_BREADTH
    endgame = Endgame(known, ENDGAME_BUDGET, breadth=breadth)
    cell, wins = endgame.solve()
    if is_perfect:
        reason = searched(wins, endgame.layouts)
    else:
        reason = (
            "the best guess found: "
            f"it wins at least {wins} of the {endgame.layouts} layouts left"
        )
    return Move("reveal", cell, reason, certain=False)


def searched(wins: int, layouts: int) -> str:
    """The reason to give for a guess that the endgame search found."""
    return (
        "the best guess there is: "
        f"perfect play wins {wins} of the {layouts} layouts left"
    )


# ---- Remembering the early guesses ---------------------------------------------------

EARLY_CELLS = 12  # With no more settled, the same positions come up game after game.
MOST_REMEMBERED = 5000  # guesses, so that a long run does not fill the memory


class EarlyPosition(NamedTuple):
    """All that a guess depends on, as a key under which to remember the guess."""

    last_cell: Cell  # which gives the size of the board
    total: int
    settled: frozenset[Cell]
    mines: frozenset[Cell]
    constraints: frozenset[Constraint]


early_guesses: dict[EarlyPosition, Move] = {}


@overload
def best(known: Position) -> Cell: ...
@overload
def best(known: Knowledge) -> Move: ...
def best(known: Position | Knowledge) -> Cell | Move:
    """The best cell to open in a position. It can be the `guess` of `autoplay`.

    Given the solver's knowledge instead, once that has settled all it can, this returns
    the best guess as a move with its reason.
    """
    if isinstance(known, Knowledge):
        return best_guess(known)
    knowledge = Knowledge(known)
    while moves := knowledge.deduce():
        for move in moves:
            if move.action == "reveal":
                return move.cell
    if not knowledge.unknown:
        raise InputError("Every hidden cell is a mine, so there is none to open.")
    return best_guess(knowledge).cell


def best_guess(known: Knowledge) -> Move:
    """The guess to make when `known` has settled all it can."""
    cells = known.neighbours.keys()
    settled_count = len(cells) - len(known.unknown)
    if settled_count > EARLY_CELLS:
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
