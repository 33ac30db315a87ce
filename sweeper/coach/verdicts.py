"""What the coach thinks of a move, judged whole and without knowing its outcome.

risk   the chance that any cell which the move opens is a mine
slip   a risk taken while some cell was certainly safe, or a reckless chord
"""

import math
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from minesweeper import Cell, name
from solver import Contradiction, Knowledge, TooHard, count_layouts
from sweeper import guessing
from sweeper.coach.coach import Coach
from sweeper.coach.lessons import lesson_for
from sweeper.coach.steps import Explanation, Mention, Role, Words, say
from sweeper.guessing.coin_tosses import tossed_cells
from sweeper.guessing.endgame import Endgame
from sweeper.guessing.estimates import short_of_certain

# A chord is reckless if its risk is this much above that of the safest cell.
RECKLESS_MARGIN = 0.2
ROUNDING = 1e-9  # Odds that are closer than this are equal.


class Risk(NamedTuple):
    chance: float
    slip: bool = False
    exact: bool = True


class Verdict(NamedTuple):
    words: Words
    risk: Risk = Risk(0.0)
    proof: Explanation | None = None  # of the mine, or else of the cell that was safe
    has_lesson: bool = True

    @property
    def lesson(self) -> str:
        """The lesson that covers a slip, or "" if it was none."""
        return lesson_for(self.proof) if self.risk.slip and self.has_lesson else ""


SAFE = Verdict(("That was certainly safe.",))


def risk_of(coach: Coach, cells: Collection[Cell]) -> Risk:
    """The risk of opening these hidden cells at once."""
    odds = coach.analysis.odds
    chance = chance_of_any(coach, [cell for cell in cells if odds[cell] > 0])
    if chance == 0:
        return Risk(0.0)
    is_reckless = len(cells) > 1 and chance > min(odds.values()) + RECKLESS_MARGIN
    is_needless = bool(coach.analysis.safe) and coach.doubtful.isdisjoint(cells)
    return Risk(chance, is_needless or is_reckless, coach.analysis.exact)


def chance_of_any(coach: Coach, cells: list[Cell]) -> float:
    """The chance that at least one of these cells is a mine."""
    odds = [coach.analysis.odds[cell] for cell in cells]
    if len(odds) <= 1 or 1 in odds:
        return max(odds, default=0.0)
    if coach.analysis.exact:
        known = Knowledge(coach.position)
        for cell in cells:
            known.settle(cell, is_mine=False)
        try:
            while known.count() or known.compare():
                pass
            all_safe = count_layouts(known).total / coach.analysis.layouts
            return short_of_certain(1 - all_safe)
        except Contradiction:
            return 1.0
        except TooHard:
            pass
    return short_of_certain(1 - math.prod(1 - chance for chance in odds))


def verdict_on(coach: Coach, cells: Collection[Cell]) -> Verdict:
    """Judge opening these hidden cells at once."""
    risk = risk_of(coach, cells)
    if risk.chance == 0:
        return SAFE
    odds = coach.analysis.odds
    riskiest = max(sorted(cells), key=lambda cell: odds[cell])
    proof = coach.why(riskiest)
    worked_out = (
        f"That {coach.noun} could have been worked out{rule_for(coach, riskiest)}"
    )
    if coach.analysis.safe and not risk.slip:
        return Verdict(
            say(f"That may have been a guess, {coach.risk(risk.chance)}."), risk
        )
    needless = f"That was a needless guess, {coach.risk(risk.chance)}: {{}} was safe."
    if coach.analysis.safe and not coach.provable.safe:
        why = "Only that fits which ghosts were trapped, and which were not."
        better = mention(coach.analysis.safe[0], mined=False)
        return Verdict(say(f"{needless} {why}", better), risk, has_lesson=False)
    if coach.analysis.safe:
        safe_proof = nearest_safe(coach, riskiest)
        better = mention(safe_proof.cell, mined=False)
        if proof:
            return Verdict(
                say(f"{worked_out}, and {{}} was safe.", better), risk, proof
            )
        return Verdict(say(needless, better), risk, safe_proof)
    if proof:
        return Verdict(
            say(f"{worked_out}; {{}}.", best_guess_words(coach)), risk, proof
        )
    if len(cells) > 1 and risk.chance > min(odds.values()) + ROUNDING:
        template = f"That chord was a guess, {coach.risk(risk.chance)}; {{}}."
        return Verdict(say(template, best_guess_words(coach)), risk)
    template = f"That was a forced guess, {coach.risk(risk.chance)}; {{}}."
    return Verdict(say(template, beside_the_best(coach, riskiest)), risk)


def rule_for(coach: Coach, cell: Cell) -> str:
    """The simplest rule that settles a cell, to end a sentence with."""
    return " by counting" if cell in coach.counted else ""


def nearest_safe(coach: Coach, near: Cell) -> Explanation:
    """The proof of a safe cell that is easy to find. There must be one."""
    cells = sorted(coach.easiest_safe(), key=lambda cell: (math.dist(cell, near), cell))
    explainer = coach.explainer(coach.obvious_mines)
    return explainer.explain(explainer.prover.easiest(dict.fromkeys(cells, False)))


def mention(cell: Cell, mined: bool | None = None) -> Mention:
    return Mention(Role.BETTER, name(cell), frozenset([cell]), mined)


def best_guess_words(coach: Coach) -> Words:
    cell = coach.best_guess().cell
    risk = coach.risk(coach.analysis.odds[cell])
    return say(f"the best guess was {{}}, {risk}", mention(cell))


def beside_the_best(coach: Coach, cell: Cell) -> Words:
    """How a forced guess compares with the others, as far as that is known."""
    among_the_best = say("it was as good as any")
    analysis = coach.analysis
    can_search = analysis.exact and coach.searches_endgames
    if can_search and cell in tossed_cells(coach.stuck()):
        return among_the_best
    if can_search and analysis.layouts <= guessing.ENDGAME_LAYOUTS:
        with suppress(TooHard):
            endgame = Endgame(coach.stuck(), guessing.ENDGAME_BUDGET)
            best, most_wins = endgame.solve()
            wins = endgame.wins_from(cell)
            if wins == most_wins:
                return among_the_best
            template = f"the best guess was {{}}, which wins {most_wins} of the "
            template += f"{endgame.layouts} layouts to its {wins}"
            return say(template, mention(best))
    if analysis.odds[cell] <= min(analysis.odds.values()) + ROUNDING:
        return say("no cell was safer")
    best = coach.best_guess().cell
    if analysis.odds[cell] <= analysis.odds[best] + ROUNDING:
        return say("the best guess was no safer")
    return best_guess_words(coach)
