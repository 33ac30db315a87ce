"""Choosing a guess by looking ahead.

A quick rank picks a few candidates. Each then gets a score: its safety, less the share
that it is likely to cost afterwards. If several scores are close, a second look, one
move further, decides between them.

The weights, here and in costs.py, were fitted to rollouts on boards of their own. None
of those boards is in a set whose figures are reported.
"""

from contextlib import suppress
from typing import NamedTuple

from minesweeper import Cell
from solver import Knowledge, MineCounts, Move, TooHard, percent
from sweeper.strategy import costs
from sweeper.strategy.candidates import Promises, promises_in
from sweeper.strategy.costs import Outcome
from sweeper.strategy.future_tosses import lost_anyway, possible_tosses, pseudo_toss
from sweeper.strategy.lookahead import LOOSE, Future, Situation, present_situation

FORGIVEN = 0.75  # of the risk that would be lost to a coin toss anyway
NEW_GROUP_COST = 0.008  # A loose cell leaves the old doubts, and starts new ones.
DOUBT_BONUS = 0.012  # for the doubt that a number removes, even short of settling cells

# These only save time.
MOST_CANDIDATES = 12  # cells that get a first look
MOST_GAIN = 0.05  # A winner's rank is seldom further than this below the best score.
MOST_FINALISTS = 5  # cells that get a second look
CLOSE = 0.03  # A finalist's score is within this of the best.

DIGITS = 9  # Rounded to this, cells that are alike tie, however their sums were done.
WORTH_TELLING = 0.005  # A smaller chance would be shown as 0%.
OFTEN = 1 / 3  # If so much of a risk is lost anyway, that is the reason to give.


class Candidate(NamedTuple):
    """A cell, after its first look."""

    cell: Cell
    safety: float
    future: Future
    outcomes: list[Outcome]


def look_ahead(known: Knowledge, count: MineCounts) -> Move:
    """The best guess that a look ahead finds. Raises TooHard."""
    now = present_situation(known, count)
    promises = promises_in(now)
    tosses = possible_tosses(now, promises)
    if cell := pseudo_toss(now, tosses):
        merit = "its pair is clear or a coin toss, so waiting cannot help"
        return guess(now, cell, merit)

    lost = lost_anyway(now, tosses, promises)
    safeties = {cell: safety(now, cell, lost[cell]) for cell in promises}
    finalists = first_look(now, promises, safeties)
    best = second_look(finalists, promises)

    if lost[best.cell] > OFTEN * now.risk(best.cell):
        merit = "a mine there would often mean a coin toss anyway"
    elif best is not finalists[0]:
        merit = "two moves on, it leaves the least risk and doubt"
    elif (progress := chance_of_progress(best.future)) > WORTH_TELLING:
        how_often = round(100 * progress)
        merit = f"its number makes another cell safe {how_often}% of the time"
    else:
        merit = "it leaves the safest next guess"
    return guess(now, best.cell, merit)


def guess(now: Situation, cell: Cell, merit: str) -> Move:
    """The move that opens a cell, with what speaks for it."""
    reason = f"a guess, at {percent(now.risk(cell))}% risk; {merit}"
    return Move("reveal", cell, reason, certain=False)


def chance_of_progress(future: Future) -> float:
    """The chance that a guess's number makes another cell safe."""
    return sum([chance for _, chance, odds in future.numbers() if 0.0 in odds])


# ---- The first look ------------------------------------------------------------------


def safety(now: Situation, cell: Cell, lost: float) -> float:
    """A cell's chance of being safe, in the layouts that are not `lost` anyway."""
    box = now.box_of[cell]
    chance = (1 - now.odds[box]) / (1 - FORGIVEN * lost)
    return chance * (1 - NEW_GROUP_COST) if box == LOOSE else chance


def first_look(
    now: Situation, promises: Promises, safeties: dict[Cell, float]
) -> list[Candidate]:
    """The candidates whose scores are close to the best, the best first."""
    ranks = {cell: round(safeties[cell] * promises[cell], DIGITS) for cell in promises}
    by_rank = sorted(sorted(ranks), key=ranks.__getitem__, reverse=True)
    by_score: dict[float, Candidate] = {}  # Of cells that are alike, one is enough.
    for cell in by_rank[:MOST_CANDIDATES]:
        if ranks[cell] + MOST_GAIN < max(by_score, default=0):
            break
        future = Future(now, cell)
        outcomes = costs.outcomes_of(future)
        score = round(safeties[cell] * (1 - costs.first_cost(outcomes)), DIGITS)
        by_score.setdefault(score, Candidate(cell, safeties[cell], future, outcomes))
    scores = sorted(by_score, reverse=True)[:MOST_FINALISTS]
    return [by_score[score] for score in scores if score + CLOSE > scores[0]]


# ---- The second look -----------------------------------------------------------------


def second_look(finalists: list[Candidate], promises: Promises) -> Candidate:
    """The finalist with the best score, one move further on, if that can be seen."""

    def score(finalist: Candidate) -> float:
        cost = costs.second_cost(finalist.future, finalist.outcomes, promises)
        bonus = DOUBT_BONUS * doubt_removed(finalist.future, finalist.outcomes)
        return round(finalist.safety * (1 - cost + bonus), DIGITS)

    if len(finalists) > 1:
        with suppress(TooHard):
            return max(finalists, key=score)
    return finalists[0]


def doubt_removed(future: Future, outcomes: list[Outcome]) -> float:
    """How much less doubt a guess leaves on average, added up over the other cells.

    The doubt of a cell with odds p is p * (1 - p): none if it is certain, and the most
    at even odds.
    """
    removed = 0.0
    for box in future.columns:
        if cells := future.boxes[box]:
            odds = future.before.risk(min(cells))
            doubt = odds * (1.0 - odds)
            for outcome in outcomes:
                odds = outcome.odds[box]
                removed += len(cells) * outcome.chance * (doubt - odds * (1.0 - odds))
    return removed
