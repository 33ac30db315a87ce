"""The shortest argument for a claim: bounds that are passed along, or else cases."""

from contextlib import suppress
from functools import lru_cache

from solver import TooHard
from sweeper.coach.bounds import Bound, Bounds, Budget
from sweeper.coach.cases import Case, Cases
from sweeper.coach.search import Claim

MOST_NUMBERS = 24  # An argument with more could never be told in a few frames.
LONGEST_CHAIN = 6  # numbers that a bound may be passed along
MOST_SPLITS = 2  # of a case into two
BUDGET = 50_000  # steps, for one claim
SHORT = 10  # things to say; a longer argument makes it worth trying another claim
MOST_CLAIMS = 3  # that are tried

Argument = Bound | Case


def easiest_to_argue(claims: list[Claim]) -> Claim:
    """The first claim that has a short argument, or else the one with the shortest."""
    sizes = {}
    for claim in claims[:MOST_CLAIMS]:
        argument = argument_for(claim)
        if argument is None:
            break  # That has taken the whole budget, and the others are no easier.
        if argument.size <= SHORT:
            return claim
        sizes[claim] = argument.size
    return min(sizes, key=lambda claim: sizes[claim], default=claims[0])


@lru_cache(maxsize=MOST_CLAIMS)  # The one that is chosen is asked for again.
def argument_for(claim: Claim) -> Argument | None:
    """Find an argument that a claim holds, or None if no short one is found."""
    if len(claim.clues) > MOST_NUMBERS:
        return None
    parts = list(claim.parts)
    budget = Budget(BUDGET)
    with suppress(TooHard):
        bounds = Bounds(parts, budget)
        for depth in range(LONGEST_CHAIN + 1):
            if bound := bounds.settling(claim.cell, claim.mined, depth):
                return bound
        cases = Cases(parts, budget)
        for splits in range(MOST_SPLITS + 1):
            if case := cases.refuted(claim.cell, not claim.mined, {}, splits):
                return case
    return None
