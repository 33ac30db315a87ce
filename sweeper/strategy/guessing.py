"""The `best` strategy: coin tosses first, then the exact endgame, and else a look one move ahead.

The weights were fitted on boards of their own, none of them from a set whose figures are reported.
"""

from collections import defaultdict
from contextlib import suppress
from math import prod

import solver
from minesweeper import Cell
from solver import Box, Knowledge, Move, TooHard, percent
from sweeper.strategy.endgame import Endgame
from sweeper.strategy.lookahead import Future, Lookahead

ENDGAME_LAYOUTS, ENDGAME_BUDGET = 1000, 600_000
CANDIDATES = 8  # cells that get a look ahead
RIVAL = 0.7  # A candidate is at least this share as safe as the safest cell.
FRESH_COST = 0.018  # in a candidate's rank, for each neighbour that no number has seen
HOPE = 0.08  # The look ahead hardly ever lifts a cell further above its rank.
ZERO_BONUS = 0.02  # for the chance that a cell made safe starts an opening
NEXT_RISK = 0.55  # for the odds of the two safest cells afterwards
RELIEF = 0.6  # what is left of that for each cell made safe
TRAP_BONUS = 0.7  # for the chance that a mine here would have meant a coin toss anyway
SURE = 1 - 1e-9
EARLY = 6  # With no more cells settled than this, the same positions come up in game after game.

early_guesses: dict[object, Move] = {}


def best(known: Knowledge) -> Move:
    """The guess to make when `known` has settled all it can."""
    if (
        len(known.neighbours) - len(known.unknown) > EARLY
        or len(known.neighbours) > 1000
    ):
        return choose(known)
    settled = frozenset(known.neighbours.keys() - known.unknown), frozenset(known.mines)
    key = (
        max(known.neighbours),
        known.total,
        settled,
        frozenset(solver.constraints_of(known)),
    )
    if key not in early_guesses:
        if len(early_guesses) > 5000:
            early_guesses.clear()
        early_guesses[key] = choose(known)
    return early_guesses[key]


def choose(known: Knowledge) -> Move:
    if cell := coin_toss(known):
        why = "a coin toss that nothing will ever decide, so take it now, while its number may help"
        return Move("reveal", cell, why, certain=False)
    with suppress(TooHard):
        total, mined = solver.count_layouts(known)
        if total <= ENDGAME_LAYOUTS:
            with suppress(TooHard):
                cell, wins = Endgame(known, ENDGAME_BUDGET).solve()
                return Move("reveal", cell, searched(wins, total), certain=False)
        return look_ahead(known, mined, total)
    return solver.safest(known)


def searched(wins: int, layouts: int) -> str:
    return f"the best guess there is: perfect play wins {wins} of the {layouts} layouts left"


def coin_toss(known: Knowledge) -> Cell | None:
    """A cell of a chain of either-or pairs whose two patterns look the same from every side."""
    partners = defaultdict(list)
    for cells in known.around.values():
        if len(cells) == 2:
            a, b = cells
            partners[a].append(b)
            partners[b].append(a)
    for start in sorted(partners):
        chain, signs = [start], {start: 1}
        for cell in chain:
            for partner in partners.pop(cell, ()):
                if partner not in signs:
                    signs[partner] = -signs[cell]
                    chain.append(partner)
        if sum(signs.values()) == 0:
            difference: dict[Cell, int] = defaultdict(int)  # that each cell would see
            for cell, sign in signs.items():
                for near in known.neighbours[cell]:
                    difference[near] += sign
            if all(
                c in signs or c in known.mines or not difference[c] for c in difference
            ):
                return start
    return None


def look_ahead(known: Knowledge, mined: dict[Box, int], total: int) -> Move:
    ahead = Lookahead(known, mined, total)
    ranked = sorted(candidates(ahead))[:CANDIDATES]
    top, choice, progress = -1.0, ranked[0][2], 0.0
    for _, rank, cell in ranked:
        if HOPE - rank < top:
            break
        future, risk = ahead.future(cell), ahead.odds[ahead.box_of[cell]]
        worth, settles = prospects(known, future)
        # Rounded, so that cells which are alike tie whatever order their sums were done in.
        score = round(
            (1 - risk) * (1 + worth + TRAP_BONUS * trap(ahead, future, cell)), 9
        )
        if score > top:
            top, choice, progress = score, cell, settles
    risk = ahead.odds[ahead.box_of[choice]]
    hope = f"its number makes another cell safe {round(100 * progress)}% of the time"
    hope = hope if progress > 0.005 else "it leaves the safest next guess"
    return Move(
        "reveal", choice, f"a guess, at {percent(risk)}% risk; {hope}", certain=False
    )


def candidates(ahead: Lookahead) -> list[tuple[bool, float, Cell]]:
    """Cells worth a look, in a form that sorts the likeliest first and the mute ones last."""
    known, least = ahead.known, RIVAL * (1 - min(ahead.odds))
    found = []
    for at, box in enumerate(ahead.boxes):
        if (safety := 1 - ahead.odds[at]) < least:
            continue
        numbers = [
            known.around[c] for c in known.neighbours[min(box)] if c in known.around
        ]
        for cell in loose_candidates(known, box) if at == ahead.loose else box:
            near = known.unknown.intersection(known.neighbours[cell])
            fresh = min([len(near - cells) for cells in numbers], default=len(near))
            mute = not fresh and (not near or near | {cell} in numbers)
            found.append((mute, -round(safety * (1 - FRESH_COST * fresh), 9), cell))
    return found


def loose_candidates(known: Knowledge, loose: Box) -> set[Cell]:
    """The loose cells beside the frontier, and one of the rest, which are all much alike."""
    around = known.neighbours
    fringe = {near for cell in known.unknown - loose for near in around[cell]} & loose
    bottom, right = next(reversed(around))
    corners = (
        loose.intersection([(0, 0), (0, right), (bottom, 0), (bottom, right)]) - fringe
    )
    far = [
        (len(known.unknown.intersection(around[c])), c)
        for c in corners or loose - fringe
    ]
    return fringe | {min(far)[1]} if far else fringe


def prospects(known: Knowledge, future: Future) -> tuple[float, float]:
    """What the guess's number is worth on average, and the chance that it makes a cell safe."""
    boxes, box_of, outcomes = future
    twice = [at for at, box in enumerate(boxes) if box] + [
        at for at, b in enumerate(boxes) if len(b) > 1
    ]
    worth = settles = 0.0
    for chance, odds in outcomes:
        risks = sorted([odds[at] for at in twice])
        useful, no_zero = 0, 1.0
        if risks and not risks[0]:
            settles += chance
            for cell in [
                cell for at, risk in enumerate(odds) if not risk for cell in boxes[at]
            ]:
                near = [odds[box_of[c]] for c in known.neighbours[cell] if c in box_of]
                if near := [risk for risk in near if 0 < risk < SURE]:
                    useful += 1
                    # Odds that add up to a whole number betray a cell whose number is known.
                    if abs(sum(near) - round(sum(near))) > 1 - SURE:
                        no_zero *= 1 - prod([1 - risk for risk in near])
            risks = risks[risks.count(0) :]
        first, second = [*risks, 1, 1][:2]
        next_risk = min(first, 0.5) + min(second, 0.5) if first < SURE else 0
        worth += chance * (
            ZERO_BONUS * (1 - no_zero)
            - NEXT_RISK * RELIEF**useful * no_zero * next_risk
        )
    return worth, settles


def trap(ahead: Lookahead, future: Future, cell: Cell) -> float:
    """The chance of a mine here that is half of a 2 x 2 coin toss, which would have cost anyway."""
    known, (row, col), risk = ahead.known, cell, ahead.odds[ahead.box_of[cell]]

    def mined(other: Cell) -> float:
        """Its odds if the guess is a mine: what is left after those if the guess is safe."""
        if other not in future.box_of:
            return other in known.mines or other not in known.neighbours
        at = future.box_of[other]
        if_safe = sum([chance * odds[at] for chance, odds in future.outcomes])
        return min(
            max((ahead.odds[ahead.box_of[other]] - (1 - risk) * if_safe) / risk, 0), 1
        )

    total = 0.0
    for down, right in (1, 1), (1, -1), (-1, 1), (-1, -1):
        block = (row + down, col + right), (row + down, col), (row, col + right)
        if known.unknown.issuperset(block):
            chance = 1.0
            for r, c in (
                (-1, -1),
                (-1, 2),
                (2, -1),
                (2, 2),
            ):  # Only these could tell the two apart.
                chance = chance and chance * mined((row + r * down, col + c * right))
            if chance:
                total += (
                    chance
                    * mined(block[0])
                    * (1 - mined(block[1]))
                    * (1 - mined(block[2]))
                )
    return risk * total
