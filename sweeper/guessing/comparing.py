"""Why a guess is better than the safest cell: one figure, taken for each of the two.

`best` needs none of this to choose. It is worked out only when someone is to be told.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import solver
from minesweeper import Cell
from solver import Knowledge, TooHard, percent
from sweeper.guessing import ENDGAME_BUDGET, ENDGAME_LAYOUTS, costs, scoring
from sweeper.guessing.candidates import promises_in
from sweeper.guessing.coin_tosses import tossed_cells
from sweeper.guessing.endgame import Endgame
from sweeper.guessing.future_tosses import lost_anyway, possible_tosses
from sweeper.guessing.lookahead import Future, Situation, present_situation

WINS = (
    "Perfect play from it wins {guess} of the {layouts} layouts left, "
    "against {safest} from the safest"
)
TOSS = (
    "This 50/50 must be guessed some time. "
    "The chance of getting past it is {guess}% now, against {safest}% after the safest"
)
PROGRESS = (
    "It is safe and proves another cell safe about {guess}% of the time, "
    "against {safest}% for the safest"
)
TWO_MOVES = (
    "It and the next move are both safe about {guess}% of the time, "
    "against {safest}% for the safest"
)
OWN_RISK = (
    "Leaving out what a later 50/50 would lose anyway, its risk is about {guess}%, "
    "against {safest}% for the safest"
)
SCORE = (
    "For safety and what its number tells, it scores {guess} out of 100, "
    "against {safest} for the safest"
)


class Figure(NamedTuple):
    """One measure of a guess and of the safest cell, rounded as it is to be shown."""

    template: str
    guess: float
    safest: float

    @property
    def favours_guess(self) -> bool:
        """Whether the guess does better: lower for a risk, and otherwise higher."""
        if self.template == OWN_RISK:
            return self.guess < self.safest
        return self.guess > self.safest

    def sentence(self) -> str:
        """The two figures in words."""
        return self.template.format(guess=self.guess, safest=self.safest) + "."


def comparison(known: Knowledge, guess: Cell, safest: Cell) -> str:
    """A sentence with the plainest figure that speaks for the guess. Raises TooHard.

    If no figure does, it has the scores, whatever they are.
    """
    count = solver.count_layouts(known)
    now = present_situation(known, count)
    if guess in tossed_cells(known):
        both = (1 - now.risk(safest)) * (1 - now.risk(guess))
        return Figure(TOSS, percent(1 - now.risk(guess)), percent(both)).sentence()
    if count.total <= ENDGAME_LAYOUTS:
        with suppress(TooHard):
            return compared_by_wins(known, guess, safest)
    # If none favours the guess, the loop ends on the last figure, which is a score.
    for figure in figures(now, guess, safest):
        if figure.favours_guess:
            break
    return figure.sentence()


def compared_by_wins(known: Knowledge, guess: Cell, safest: Cell) -> str:
    """How many layouts each cell wins, by a search of all play. Raises TooHard."""
    endgame = Endgame(known, ENDGAME_BUDGET)
    sentence = WINS.format(
        guess=endgame.wins_from(guess),
        safest=endgame.wins_from(safest),
        layouts=endgame.layouts,
    )
    return sentence + "."


def figures(now: Situation, guess: Cell, safest: Cell) -> Iterator[Figure]:
    """What a look ahead can say of two cells, the plainest first. Raises TooHard."""
    cells = (guess, safest)
    futures = [Future(now, cell) for cell in cells]
    yield Figure(PROGRESS, *[percent(safe_with_progress(each)) for each in futures])
    yield Figure(TWO_MOVES, *[percent(safe_twice(each)) for each in futures])

    promises = promises_in(now)
    tosses = possible_tosses(now, promises)
    risks = [now.risk(cell) - lost_anyway(now, tosses, cell) for cell in cells]
    yield Figure(OWN_RISK, *[max(round(100 * risk), 0) for risk in risks])

    candidates = [
        scoring.Candidate(
            scoring.adjusted_safety(now, tosses, future.guess),
            future,
            costs.outcomes_of(future),
        )
        for future in futures
    ]
    with suppress(TooHard):
        scores = [scoring.second_score(each, promises) for each in candidates]
        yield Figure(SCORE, *[round(100 * score, 1) for score in scores])
    scores = [scoring.first_score(each) for each in candidates]
    yield Figure(SCORE, *[round(100 * score, 1) for score in scores])


def safe_with_progress(future: Future) -> float:
    """The chance that a guess is safe, and that its number makes another cell safe."""
    return (1 - future.before.risk(future.guess)) * scoring.chance_of_progress(future)


def safe_twice(future: Future) -> float:
    """The chance that a guess is safe, and that the safest move after it is too."""
    next_is_safe = 0.0
    for _, chance, odds in future.numbers():
        is_won = min(odds) == 1  # Only mines are left.
        next_is_safe += chance if is_won else chance * (1 - min(odds))
    return (1 - future.before.risk(future.guess)) * next_is_safe
