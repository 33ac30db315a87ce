"""What the coach thinks of a move, judged whole and without knowing its outcome.

risk   the chance that any cell which the move opens is a mine
slip   a risk taken while some cell was certainly safe, or a reckless chord
poor   a guess that is no slip, but is much riskier than the safest cell, for no gain
"""

import math
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from minesweeper import Cell
from solver import Contradiction, Knowledge, TooHard, count_layouts
from sweeper import guessing
from sweeper.coach.coach import ROUNDING, Coach
from sweeper.coach.marks import Meaning, Words, chosen, marked, proved, say
from sweeper.coach.proofs import Proof
from sweeper.guessing.coin_tosses import tossed_cells
from sweeper.guessing.endgame import Endgame
from sweeper.guessing.estimates import short_of_certain
from sweeper.settling import settle_by_counting_and_pairs

# A chord is reckless if its risk is this much above that of the safest cell.
RECKLESS_MARGIN = 0.2
POOR_MARGIN = 0.1  # The same for a poor guess.

# How a safe cell could have been found, by the hardest pattern in its proof.
WAYS = {
    "counting": "counting",
    "1-1": "a pair",
    "1-2": "a pair",
    "chain": "a chain",
    "counter": "the counter",
}


class Risk(NamedTuple):
    """The chance that a move opens a mine, and whether taking it was a slip."""

    chance: float
    slip: bool = False
    exact: bool = True
    least: float = 0.0  # the lowest risk of any cell

    @property
    def may_be_poor(self) -> bool:
        """Whether the move was no slip, but was much riskier than the safest cell."""
        return not self.slip and self.chance > self.least + POOR_MARGIN + ROUNDING


class Verdict(NamedTuple):
    """What the coach says of a move, with the proof and the lesson that go with it."""

    words: Words
    proof: Proof | None = None  # of the mine, or else of the cell that was safe
    lesson: str = ""  # that covers a slip or a poor guess
    poor: bool = False


def risk_of(coach: Coach, cells: Collection[Cell]) -> Risk:
    """The risk of opening these hidden cells at once."""
    odds = coach.analysis.odds
    chance = chance_of_any(coach, [cell for cell in cells if odds[cell] > 0])
    if chance == 0:
        return Risk(0.0)
    is_reckless = len(cells) > 1 and chance > coach.least + RECKLESS_MARGIN
    # A trap that an estimate has left out may have made the move safe.
    is_sure = coach.analysis.exact or coach.knows_only_numbers
    is_needless = is_sure and bool(coach.analysis.safe)
    return Risk(chance, is_needless or is_reckless, coach.analysis.exact, coach.least)


def chance_of_any(coach: Coach, cells: list[Cell]) -> float:
    """The chance that at least one of these cells is a mine."""
    odds = [coach.analysis.odds[cell] for cell in cells]
    has_certain_mine = 1 in odds
    if len(odds) <= 1 or has_certain_mine:
        return max(odds, default=0.0)
    if coach.analysis.exact:
        known = Knowledge(coach.position)
        for cell in cells:
            known.settle(cell, is_mine=False)
        try:
            settle_by_counting_and_pairs(known)
            all_safe = count_layouts(known).total / coach.analysis.layouts
            return short_of_certain(1 - all_safe)
        except Contradiction:
            return 1.0
        except TooHard:
            pass
    # With no exact count, estimate as if the cells were independent.
    return short_of_certain(1 - math.prod(1 - chance for chance in odds))


def verdict_on(
    coach: Coach, cells: Collection[Cell], clicked: Cell | None = None
) -> Verdict:
    """Judge opening these hidden cells at once, by a click on the cell `clicked`."""
    risk = risk_of(coach, cells)
    if risk.chance == 0:
        return Verdict(say("That was certainly safe."))
    # A click on a cell that the move does not open is a chord.
    if risk.chance == 1 and clicked and clicked not in cells:
        return on_wrong_flags(coach, clicked)._replace(poor=risk.may_be_poor)
    riskiest = max(sorted(cells), key=lambda cell: coach.analysis.odds[cell])
    at_risk = coach.risk(risk.chance)
    proof = coach.why(riskiest)
    how = " by counting" if proof and proof.idea == "counting" else ""
    worked_out = f"That {coach.noun} could have been worked out{how}"

    if coach.analysis.safe:
        opening = f"That was a needless guess, {at_risk}:"
        if risk.chance == 1:
            opening = f"{worked_out}, and"
        if not risk.slip:
            return Verdict(say(f"That may have been a guess, {at_risk}."))
        if not coach.provable.safe:
            why = "Only that fits which ghosts were trapped, and which were not."
            safe = proved(coach.analysis.safe[:1], mined=False)
            return Verdict(say("{} {} was safe. {}", opening, safe, why))
        safe_proof = coach.prove(set(coach.provable.safe), riskiest)
        proof = proof or safe_proof
        way = WAYS[safe_proof.hardest.pattern]
        safe = proved([safe_proof.cell], mined=False)
        words = say("{} {} was safe by {}.", opening, safe, way)
        return Verdict(words, proof, proof.idea)

    if risk.chance == 1:
        words = say("{}; {}.", worked_out, best_guess_words(coach))
        return Verdict(words, proof, proof.idea if proof else "", risk.may_be_poor)
    if len(cells) > 1 and risk.chance > coach.least + ROUNDING:
        comparison = best_guess_words(coach)
        is_excused = False
    else:
        comparison, is_excused = beside_the_best(coach, riskiest)
    poor = risk.may_be_poor and not is_excused
    what = "chord was a" if len(cells) > 1 else "was a"
    if poor:
        kind = "poor"
    elif risk.slip:
        kind = "reckless"
    else:
        kind = "forced"
    words = say("{}; {}.", f"That {what} {kind} guess, {at_risk}", comparison)
    return Verdict(words, lesson="guessing" if poor or risk.slip else "", poor=poor)


def on_wrong_flags(coach: Coach, number: Cell) -> Verdict:
    """The verdict on a chord that was certain to lose, and so was no guess."""
    flags = coach.flags.intersection(coach.analysis.known.neighbours[number])
    wrong = flags.intersection(coach.provable.safe)
    if not wrong:
        fault = say("the flags round {} could not all be right", chosen(number))
        return Verdict(say("That chord was sure to lose: {}.", fault))
    proof = coach.prove(wrong, number)
    fault = say("the flag on {} was wrong", chosen(proof.cell))
    return Verdict(say("That chord was sure to lose: {}.", fault), proof, proof.idea)


def best_guess_words(coach: Coach) -> Words:
    """A clause that names the best guess and its risk."""
    cell = coach.best_move().cell
    risk = coach.risk(coach.analysis.odds[cell])
    return say("the best guess was {}, {}", marked(Meaning.BEST_GUESS, [cell]), risk)


def beside_the_best(coach: Coach, cell: Cell) -> tuple[Words, bool]:
    """How a forced guess compares with the others, and whether it is among the best."""
    among_the_best = say("it was as good as any"), True
    if coach.can_search and cell in tossed_cells(coach.stuck()):
        return among_the_best
    if coach.can_search and coach.analysis.layouts <= guessing.ENDGAME_LAYOUTS:
        with suppress(TooHard):
            endgame = Endgame(coach.stuck(), guessing.ENDGAME_BUDGET)
            best, most_wins = endgame.solve()
            wins = endgame.wins_from(cell)
            if wins == most_wins:
                return among_the_best
            mark = marked(Meaning.BEST_GUESS, [best])
            score = f"{most_wins} of the {endgame.layouts} layouts to its {wins}"
            return say("the best guess was {}, which wins {}", mark, score), False
    if cell in coach.safest:
        return say("no cell was safer"), True
    if cell == coach.best_move().cell:
        return say("it was the coach's choice too"), True
    return best_guess_words(coach), False
