"""Which cells are worth a look ahead: a quick stand-in for their scores.

A cell's promise stands in for how much its number would tell. It is a little under 1.
The more neighbours a cell shares with one clue, the likelier the two are to settle
something as a pair, and the higher its promise is.
"""

from minesweeper import Cell
from solver import likeliest_zero
from sweeper.guessing.lookahead import LOOSE_BOX, Future, Situation

UNSHARED_COST = 0.018  # for each unknown neighbour that it does not share with a clue
TELLS_NOTHING = 0.5  # the promise of a cell whose number is known already

Promises = dict[Cell, float]


def promises_in(now: Situation) -> Promises:
    """The promise of each cell in a group or beside one, and of one far from all."""
    known = now.groups.known
    in_groups = set().union(*known.around.values())
    promises = {}
    for cell in in_groups | loose_candidates(now, in_groups):
        clues = known.around.keys() & known.neighbours[cell]
        around_clues = [known.around[clue] for clue in clues]
        promises[cell] = promise(now.groups.near(cell), around_clues)
    return promises


def promises_after(future: Future, promises: Promises) -> Promises:
    """The promises once a guess has been opened, and has become one more clue."""
    near = future.before.groups.near
    after = promises.copy()
    del after[future.guess]
    around_guess = near(future.guess)
    for cell in around_guess:
        with_guess = promise(near(cell) - {future.guess}, [around_guess])
        with_others = promises.get(cell, with_guess)
        if TELLS_NOTHING in (with_guess, with_others):
            after[cell] = TELLS_NOTHING
        else:
            after[cell] = max(with_guess, with_others)
    return after


def promise(near: set[Cell], around_clues: list[set[Cell]]) -> float:
    """A cell's promise, from the unknown cells around it and around its clues."""
    if not near:
        return TELLS_NOTHING
    fewest_unshared = len(near)
    for cells in around_clues:
        unshared = len(near - cells)
        # If the clue sees just the cell itself besides, the cell would only repeat it.
        if unshared == 0 and len(cells) == len(near) + 1:
            return TELLS_NOTHING
        fewest_unshared = min(fewest_unshared, unshared)
    return 1 - UNSHARED_COST * fewest_unshared


def loose_candidates(now: Situation, in_groups: set[Cell]) -> set[Cell]:
    """The loose cells beside a group, and one of the rest, which are all much alike."""
    known = now.groups.known
    loose = now.boxes[LOOSE_BOX]
    beside = set().union(*map(now.groups.near, in_groups)) & loose
    if beside == loose:
        return beside
    bottom, right = next(reversed(known.neighbours))  # the board's last cell
    corners = (loose & {(0, 0), (0, right), (bottom, 0), (bottom, right)}) - beside
    return beside | {likeliest_zero(known, corners or loose - beside)}
