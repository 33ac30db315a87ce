"""Choosing a guess by looking one move ahead.

A quick rank picks a few candidates. Each then gets a score: its chance of being safe,
raised or lowered by what lookahead.py says would follow.

The weights were fitted on boards of their own, none of them from a set whose figures
are reported.
"""

import math
from typing import NamedTuple

from minesweeper import Cell
from solver import Box, Knowledge, MineCounts, Move, likeliest_zero, percent
from sweeper.strategy.lookahead import Future, Lookahead, unknown_neighbours

# The rank.
MOST_CANDIDATES = 8  # cells that get a look ahead
LEAST_SAFETY = 0.7  # A candidate is at least this share as safe as the safest cell.
UNSHARED_COST = 0.018  # for each unknown neighbour that it does not share with a clue
MOST_GAIN = 0.08  # A score is hardly ever further than this above the rank.

# The score.
ZERO_BONUS = 0.02  # for the chance that a cell made safe is a 0, and floods
NEXT_RISK_COST = 0.55  # for the odds of the two safest cells afterwards
COST_LEFT_PER_SAFE_CELL = 0.6  # Each cell made safe may spare us that next guess.
WORST_RISK = 0.5  # No next guess counts as worse than a coin toss.
COIN_TOSS_BONUS = 0.7  # for the chance that a mine here meant a coin toss anyway

DIGITS = 9  # Rounded to this, cells that are alike tie, however their sums were done.
SURE = 1 - 1e-9  # Odds from here up are a certain mine, but for rounding.
WORTH_TELLING = 0.005  # A smaller chance would be shown as 0%.


def look_ahead(known: Knowledge, count: MineCounts) -> Move:
    """The candidate with the best score. Raises TooHard."""
    ahead = Lookahead(known, count)
    first, *others = candidates(ahead)
    best = score_guess(ahead, first.cell)
    for candidate in others:
        if candidate.rank + MOST_GAIN < best.score:
            break
        guess = score_guess(ahead, candidate.cell)
        if guess.score > best.score:
            best = guess

    if best.progress > WORTH_TELLING:
        how_often = round(100 * best.progress)
        merit = f"its number makes another cell safe {how_often}% of the time"
    else:
        merit = "it leaves the safest next guess"
    reason = f"a guess, at {percent(ahead.risk(best.cell))}% risk; {merit}"
    return Move("reveal", best.cell, reason, certain=False)


# ---- The candidates ------------------------------------------------------------------


class Candidate(NamedTuple):
    """A cell that may be worth a look ahead."""

    cell: Cell
    rank: float  # a quick stand-in for its score
    tells_nothing: bool  # Its number is known already.


def candidates(ahead: Lookahead) -> list[Candidate]:
    """The few cells that are worth a look ahead, the most promising first."""
    known = ahead.known
    least_safety = LEAST_SAFETY * (1 - min(ahead.odds))
    found = []
    for index, box in enumerate(ahead.boxes):
        safety = 1 - ahead.odds[index]
        if safety < least_safety:
            continue
        # The cells of a box all touch the same clues, so any of them will do here.
        near = known.neighbours[min(box)]
        around_clues = [known.around[clue] for clue in near if clue in known.around]
        cells = loose_candidates(known, box) if index == ahead.loose else box
        for cell in cells:
            found.append(rank_cell(known, cell, safety, around_clues))
    found.sort(key=lambda each: (each.tells_nothing, -each.rank, each.cell))
    return found[:MOST_CANDIDATES]


def rank_cell(
    known: Knowledge, cell: Cell, safety: float, around_clues: list[set[Cell]]
) -> Candidate:
    """Rank a cell, given the unknown cells around each clue that it touches.

    The more neighbours it shares with one clue, the likelier the two are to settle
    something as a pair.
    """
    near = unknown_neighbours(known, cell)
    unshared = min([len(near - cells) for cells in around_clues], default=len(near))
    rank = round(safety * (1 - UNSHARED_COST * unshared), DIGITS)
    repeats_a_clue = unshared == 0 and (near | {cell}) in around_clues
    return Candidate(cell, rank, tells_nothing=(not near or repeats_a_clue))


def loose_candidates(known: Knowledge, loose: Box) -> set[Cell]:
    """The loose cells beside a group, and one of the rest, which are all much alike."""
    in_groups = known.unknown - loose
    beside = {near for cell in in_groups for near in known.neighbours[cell]} & loose
    rest = loose - beside
    if not rest:
        return beside
    bottom, right = next(reversed(known.neighbours))
    corners = rest & {(0, 0), (0, right), (bottom, 0), (bottom, right)}
    return beside | {likeliest_zero(known, corners or rest)}


# ---- The score -----------------------------------------------------------------------


class ScoredGuess(NamedTuple):
    """A candidate, after its look ahead."""

    cell: Cell
    score: float
    progress: float  # the chance that its number makes another cell safe


class Gain(NamedTuple):
    """What the cells that a number makes safe could do for us."""

    useful_cells: int  # those that touch a cell still in doubt
    no_zero: float  # the chance that none of them floods


def score_guess(ahead: Lookahead, cell: Cell) -> ScoredGuess:
    """Score a guess by each number that it could show."""
    future = ahead.future(cell)
    worth = 0.0
    progress = 0.0
    for chance, odds in future.outcomes:
        safe: list[Cell] = []
        risks = []  # with two from a box at most, since only the lowest two matter
        for box, risk in zip(future.boxes, odds, strict=True):
            if risk == 0:
                safe += box
            elif len(box) == 1:
                risks.append(risk)
            elif box:
                risks += (risk, risk)
        if safe:
            progress += chance
        gain = gain_from(ahead.known, safe, future, odds)
        worth += chance * outcome_worth(gain, next_risk(risks))

    bonus = COIN_TOSS_BONUS * coin_toss_chance(ahead, future, cell)
    score = (1 - ahead.risk(cell)) * (1 + worth + bonus)
    return ScoredGuess(cell, round(score, DIGITS), progress)


def gain_from(
    known: Knowledge, safe: list[Cell], future: Future, odds: list[float]
) -> Gain:
    """What may come of revealing these safe cells, given the odds of each box."""
    box_of = future.box_of
    useful_cells = 0
    no_zero = 1.0
    for cell in safe:
        around = [odds[box_of[c]] for c in known.neighbours[cell] if c in box_of]
        in_doubt = [risk for risk in around if 0 < risk < SURE]
        if not in_doubt:
            continue
        useful_cells += 1
        # Odds that add up to a whole number are the sign of a cell whose number is
        # known already, and is not 0.
        expected = sum(in_doubt)
        if abs(expected - round(expected)) > 1 - SURE:
            no_zero *= 1 - math.prod([1 - risk for risk in in_doubt])
    return Gain(useful_cells, no_zero)


def next_risk(risks: list[float]) -> float:
    """The odds of the two safest cells, added up. It is 0 if only mines are left."""
    first, second = [*sorted(risks), 1.0, 1.0][:2]  # A missing cell counts as a mine.
    if first >= SURE:
        return 0
    return min(first, WORST_RISK) + min(second, WORST_RISK)


def outcome_worth(gain: Gain, risk: float) -> float:
    """What one number is worth: the hope of a flood, less the next guess's risk."""
    hope = ZERO_BONUS * (1 - gain.no_zero)
    cost = NEXT_RISK_COST * COST_LEFT_PER_SAFE_CELL**gain.useful_cells
    return hope - cost * gain.no_zero * risk


# ---- A mine that would have meant a coin toss ----------------------------------------
#
#     * . . *    Say that the guess g and the cell d are mines, and a and b are safe.
#     . g a .    From each cell marked . that looks just like mines on a and b. Only
#     . b d .    the corners could tell the two apart, and not if they are mines or off
#     * . . *    the board. Then we had a coin toss to face anyway, so less is lost.

DIAGONALS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]  # from g to d, as (down, right)
CORNERS = [(-1, -1), (-1, 2), (2, -1), (2, 2)]  # from g, in steps towards d


def coin_toss_chance(ahead: Lookahead, future: Future, guess: Cell) -> float:
    """The chance that the guess is a mine, and part of a 2 x 2 coin toss."""

    def mined(cell: Cell) -> float:
        """A cell's odds if the guess is a mine."""
        return odds_if_mine(ahead, future, guess, cell)

    row, col = guess
    total = 0.0
    for down, right in DIAGONALS:
        diagonal = (row + down, col + right)
        a = (row, col + right)
        b = (row + down, col)
        if not ahead.known.unknown.issuperset([diagonal, a, b]):
            continue
        no_corner_tells = 1.0
        for rows, cols in CORNERS:
            no_corner_tells *= mined((row + rows * down, col + cols * right))
            if no_corner_tells == 0:
                break
        else:
            total += no_corner_tells * mined(diagonal) * (1 - mined(b)) * (1 - mined(a))
    return ahead.risk(guess) * total


def odds_if_mine(ahead: Lookahead, future: Future, guess: Cell, cell: Cell) -> float:
    """A cell's odds if the guess is a mine. Off the board counts as a mine."""
    known = ahead.known
    if cell in known.mines or cell not in known.neighbours:
        return 1
    if cell not in known.unknown:
        return 0
    # Its odds now are the average of those if the guess is safe and if it is a mine.
    box = future.box_of[cell]
    if_safe = sum([chance * odds[box] for chance, odds in future.outcomes])
    risk = ahead.risk(guess)
    if_mine = (ahead.risk(cell) - (1 - risk) * if_safe) / risk
    return min(max(if_mine, 0), 1)  # The look-ahead's shortcuts may put it outside.
