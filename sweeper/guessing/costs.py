"""What a guess is likely to cost us afterwards, as a share of the chance to win.

After a number that makes no cell safe we must guess again, and the cost is about the
risk of that guess. Each cell that it does make safe may spare us that.

The first look judges each number by those rules of thumb alone. The second look makes
the next move too before it does, whether that is a safe cell or another guess. So it
sees whether a safe cell leads anywhere, and whether the next guess could tell anything.
"""

from dataclasses import dataclass

from minesweeper import Cell
from sweeper.guessing.candidates import Promises, promises_after
from sweeper.guessing.lookahead import Future, Situation

# The next guess is often not the safest cell, and may need another after it. So its
# cost is this share of the two lowest risks, added up.
NEXT_RISK_COST = 0.6
WORST_RISK = 0.5  # No next guess counts as worse than a coin toss.
COST_LEFT_PER_SAFE_CELL = 0.6  # Each multiplies the cost by this, or by 0 if it floods.
SECOND_RISK_COST = 0.9  # under 1, as some second guesses would be needed later anyway

# These only save time.
RARE = 0.02  # A number with no more chance than this is taken to cost nothing.
MANY_SAFE_CELLS = 4  # So is one that makes more cells safe than this.
LIKELY = 0.1  # Only a number with more chance than this gets a second look,
FEW_SAFE_CELLS = 2  # and only if it makes no more cells safe than this.
MOST_NEXT_GUESSES = 4  # that a second look tries

ROUNDING = 1e-6  # A sum of odds this near to a whole number is taken to be one.

SafeCells = dict[Cell, float]  # each with the chance that it is a 0


@dataclass(slots=True)
class Outcome:
    """One number that a guess could show."""

    number: int
    chance: float  # given that the guess is safe
    odds: list[float]  # of each of the future's boxes, once that number is seen
    safe_cells: SafeCells
    cost: float


# ---- The first look ------------------------------------------------------------------


def outcomes_of(future: Future) -> list[Outcome]:
    """The numbers that a guess could show, but for the rare ones."""
    outcomes = []
    for number, chance, odds in future.numbers(more_likely_than=RARE):
        # Odds of 0 mean that this number makes some box safe.
        safe_cells = useful_safe_cells(future, odds) if 0.0 in odds else {}
        cost = 0.0
        if len(safe_cells) <= MANY_SAFE_CELLS:
            cost = NEXT_RISK_COST * two_lowest_risks(future, odds)
            for zero_chance in safe_cells.values():
                cost *= COST_LEFT_PER_SAFE_CELL * (1.0 - zero_chance)
        outcomes.append(Outcome(number, chance, odds, safe_cells, cost))
    return outcomes


def first_cost(outcomes: list[Outcome]) -> float:
    """The average cost of a guess's outcomes."""
    return sum([outcome.chance * outcome.cost for outcome in outcomes])


def two_lowest_risks(future: Future, odds: list[float]) -> float:
    """The odds of the two safest cells in doubt, added up, or 0 if there are none."""
    risks = sorted(filter(None, odds))  # without the safe boxes, but with an empty one
    first = risks[0]
    if first == 1.0:  # Only certain mines and empty boxes are left.
        return 0.0
    has_another_cell = len(future.boxes[odds.index(first)]) > 1
    second = first if has_another_cell else risks[1]
    if second <= WORST_RISK:
        return first + second
    return min(first, WORST_RISK) + WORST_RISK


def useful_safe_cells(future: Future, odds: list[float]) -> SafeCells:
    """The cells that these odds make safe, if their numbers are not known already."""
    near = future.before.groups.near
    box_of = future.box_of
    found: SafeCells = {}
    for box in future.columns:
        if odds[box] > 0.0:
            continue
        for cell in future.boxes[box]:
            expected_mines = 0.0
            zero_chance = 1.0  # A number that sees only certain mines is as good as 0.
            for other in near(cell):
                risk = odds[box_of[other]]
                if risk < 1.0:
                    expected_mines += risk
                    zero_chance *= 1.0 - risk
            # If the odds add up to a whole number, the cell is all but sure to show it.
            is_news = ROUNDING < expected_mines % 1.0 < 1.0 - ROUNDING
            if is_news:
                found[cell] = zero_chance
        if len(found) > MANY_SAFE_CELLS:
            break
    return found


# ---- The second look -----------------------------------------------------------------


def second_cost(future: Future, outcomes: list[Outcome], promises: Promises) -> float:
    """The average cost, if the best next move follows each outcome. Raises TooHard."""
    promises = promises_after(future, promises)
    total = 0.0
    for outcome in outcomes:
        cost = outcome.cost
        few_are_safe = len(outcome.safe_cells) <= FEW_SAFE_CELLS
        if cost and outcome.chance > LIKELY and few_are_safe:
            cost = cost_with_next_move(future, outcome, promises)
        total += outcome.chance * cost
    return total


def cost_with_next_move(future: Future, outcome: Outcome, promises: Promises) -> float:
    """The cost of one outcome, found by trying the next move. Raises TooHard."""
    after = future.situation_after(outcome.number, outcome.odds)
    if outcome.safe_cells:
        return min([cost_of_move(after, cell) for cell in outcome.safe_cells])
    costs: list[float] = []
    for estimate, cell in next_guesses(after, promises):
        best_score = 1 - min(costs, default=1)
        if estimate < best_score:  # A score is seldom above its estimate.
            break
        costs.append(cost_of_move(after, cell))
    return min(costs, default=outcome.cost)


def next_guesses(after: Situation, promises: Promises) -> list[tuple[float, Cell]]:
    """The few most promising cells in doubt, as pairs of estimated score and cell."""
    estimates = [
        ((1.0 - risk) * promise, cell)
        for cell, promise in promises.items()
        if 0.0 < (risk := after.risk(cell)) < 1.0
    ]
    return sorted(estimates, reverse=True)[:MOST_NEXT_GUESSES]


def cost_of_move(situation: Situation, cell: Cell) -> float:
    """A move's own risk, and its first cost if it is safe. Raises TooHard."""
    risk = SECOND_RISK_COST * situation.risk(cell)
    return risk + (1 - risk) * first_cost(outcomes_of(Future(situation, cell)))
