"""Choosing a guess by looking ahead.

A quick estimate picks a few candidates, and a first look scores them. If several scores
are close, a second look, one move further, decides between them.

    safety         the chance of being safe, adjusted: see `adjusted_safety`
    estimate       safety * promise, from candidates.py
    first score    safety * (1 - first cost), from costs.py
    second score   safety * (1 - second cost + a bonus for the doubt removed)

The weights, here and in costs.py, were fitted to rollouts on boards of their own. None
of those boards is in a set whose figures are reported.
"""

from contextlib import suppress
from typing import NamedTuple

from minesweeper import Cell
from solver import Knowledge, MineCounts, Move, TooHard, percent
from sweeper.guessing import costs
from sweeper.guessing.candidates import Promises, promises_in
from sweeper.guessing.costs import Outcome
from sweeper.guessing.future_tosses import (
    Toss,
    lost_anyway,
    possible_tosses,
    pseudo_toss,
)
from sweeper.guessing.lookahead import LOOSE_BOX, Future, Situation, present_situation

FORGIVEN = 0.75  # of the risk that would be lost to a coin toss anyway
NEW_GROUP_COST = 0.008  # A loose cell leaves the old doubts, and starts new ones.
DOUBT_BONUS = 0.012  # for the doubt that a number removes, even short of settling cells

# These only save time.
MOST_CANDIDATES = 12  # cells that get a first look
MOST_GAIN = 0.05  # A cell whose estimate is so far below the best score is not tried.
MOST_FINALISTS = 5  # cells that get a second look
CLOSE = 0.03  # A finalist's score is within this of the best.

DIGITS = 9  # Rounded to this, cells that are alike tie, however their sums were done.
OFTEN = 1 / 3  # If so much of a risk is lost anyway, that is the reason to give.


class Candidate(NamedTuple):
    """A cell that might be guessed, with its safety and the numbers it could show."""

    safety: float
    future: Future
    outcomes: list[Outcome]


def look_ahead(known: Knowledge, count: MineCounts) -> Move:
    """The best guess that a look ahead finds. Raises TooHard."""
    now = present_situation(known, count)
    promises = promises_in(now)
    tosses = possible_tosses(now, promises)
    if pair := pseudo_toss(now, tosses):
        cell, other = pair
        # The pair is in reading order, and [0] is a cell's row.
        where = "to its right" if other[0] == cell[0] else "below"
        merit = f"it and the cell {where} are both safe or a 50/50, so try it now"
        return guess(now, cell, merit)

    finalists = first_look(now, promises, tosses)
    best = second_look(finalists, promises)
    cell = best.future.guess

    if lost_anyway(now, tosses, cell) > OFTEN * now.risk(cell):
        merit = "if it is a mine, a 50/50 was often coming anyway"
    elif best is not finalists[0]:
        merit = "it does best when looking two moves ahead"
    elif progress := chance_of_progress(best.future):
        merit = f"its number makes another cell safe {percent(progress)}% of the time"
    else:
        merit = "it settles nothing, but leaves the best prospects"
    return guess(now, cell, merit)


def guess(now: Situation, cell: Cell, merit: str) -> Move:
    """The move that opens a cell, with what speaks for it."""
    reason = f"a guess, at {percent(now.risk(cell))}% risk; {merit}"
    return Move("reveal", cell, reason, certain=False)


def chance_of_progress(future: Future) -> float:
    """The chance that a guess's number makes another cell safe."""
    # Odds of 0 mean that the number makes some box safe.
    chances = [chance for _, chance, odds in future.numbers() if 0.0 in odds]
    return round(sum(chances), DIGITS)


# ---- The first look ------------------------------------------------------------------


def adjusted_safety(now: Situation, tosses: list[Toss], cell: Cell) -> float:
    """A cell's chance of being safe, out of the layouts that are not lost anyway.

    A loose cell's is a little less, for the new group that it starts.
    """
    safety = (1 - now.risk(cell)) / (1 - FORGIVEN * lost_anyway(now, tosses, cell))
    return safety * (1 - NEW_GROUP_COST) if cell in now.boxes[LOOSE_BOX] else safety


def first_look(
    now: Situation, promises: Promises, tosses: list[Toss]
) -> list[Candidate]:
    """The candidates whose scores are close to the best, the best first."""
    safeties = {cell: adjusted_safety(now, tosses, cell) for cell in promises}
    estimates = {
        cell: round(safeties[cell] * promises[cell], DIGITS)
        for cell in sorted(promises)  # Ties go in reading order.
    }
    best_first = sorted(estimates, key=lambda cell: estimates[cell], reverse=True)
    by_score: dict[float, Candidate] = {}  # Cells that tie are alike, so one is enough.
    for cell in best_first[:MOST_CANDIDATES]:
        if estimates[cell] + MOST_GAIN < max(by_score, default=0):
            break
        future = Future(now, cell)
        candidate = Candidate(safeties[cell], future, costs.outcomes_of(future))
        by_score.setdefault(first_score(candidate), candidate)
    scores = sorted(by_score, reverse=True)[:MOST_FINALISTS]
    return [by_score[score] for score in scores if score + CLOSE > scores[0]]


def first_score(candidate: Candidate) -> float:
    """A candidate's safety, less what its numbers are likely to cost."""
    return round(candidate.safety * (1 - costs.first_cost(candidate.outcomes)), DIGITS)


# ---- The second look -----------------------------------------------------------------


def second_look(finalists: list[Candidate], promises: Promises) -> Candidate:
    """The finalist with the best score, one move further on, if that can be seen."""
    if len(finalists) > 1:
        with suppress(TooHard):
            return max(finalists, key=lambda each: second_score(each, promises))
    return finalists[0]


def second_score(finalist: Candidate, promises: Promises) -> float:
    """A finalist's score, if the best next move follows it. Raises TooHard."""
    cost = costs.second_cost(finalist.future, finalist.outcomes, promises)
    bonus = DOUBT_BONUS * doubt_removed(finalist.future, finalist.outcomes)
    return round(finalist.safety * (1 - cost + bonus), DIGITS)


def doubt_removed(future: Future, outcomes: list[Outcome]) -> float:
    """How much less doubt a guess leaves on average, added up over the other cells.

    The doubt of a cell with odds p is p * (1 - p): none if it is certain, and the most
    at even odds.
    """
    removed = 0.0
    for box in future.columns:
        if cells := future.boxes[box]:
            odds_before = future.before.risk(min(cells))
            doubt_before = odds_before * (1.0 - odds_before)
            for outcome in outcomes:
                odds_after = outcome.odds[box]
                doubt_after = odds_after * (1.0 - odds_after)
                removed += len(cells) * outcome.chance * (doubt_before - doubt_after)
    return removed
