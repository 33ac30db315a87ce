"""A chain told as the pair rule, where each of the pair is several numbers added up.

Numbers that share no cell can be added. To show that cells are safe, each number of
the side that needs more tells the fewest mines that it shares with the other side. To
show that cells are mines, each number of the other side tells the most.
"""

from collections.abc import Sequence
from itertools import permutations

from minesweeper import plural
from solver import Constraint
from sweeper.coach.logic import COUNTER, cells_of, compared
from sweeper.coach.marks import (
    BRACKETS,
    LETTERS,
    Frame,
    Mark,
    Words,
    group,
    joined_by_and,
    proved,
    say,
)
from sweeper.coach.search import Claim
from sweeper.coach.wording import Wording

Side = list[Constraint]


def by_adding(claim: Claim, wording: Wording) -> list[Frame]:
    """The frames, or none if the claim cannot be told in this way."""
    for more, fewer in permutations(two_sides(claim.parts), 2):
        if claim.cell in compared(added(more), added(fewer)):
            telling, ending = (fewer, more) if claim.mined else (more, fewer)
            if len(telling) <= len(LETTERS) and len(ending) <= len(BRACKETS):
                return frames_for(telling, ending, claim.mined, wording)
    return []


def added(side: Side) -> Constraint:
    return Constraint(COUNTER, cells_of(side), sum(part.mines for part in side))


def frames_for(
    telling: Side, ending: Side, mined: bool, wording: Wording
) -> list[Frame]:
    frames = []
    groups: list[Mark] = []
    bounds = []
    for place, part in enumerate(telling):
        shared = group(part.cells & cells_of(ending), place)
        outside = len(part.cells - shared.cells)
        bound = part.mines if mined else part.mines - outside
        if not outside:
            reason = ", in the {} cells."
        elif mined:
            reason = f", so {{}} holds at most {bound}."
        else:
            reason = f", and has only {plural(outside, 'other cell')}, so {{}} holds"
            reason += f" at least {bound}."
        words = say(
            f"The {{}} {wording.needs(part)}{reason}", wording.name(part), shared
        )
        frames.append(Frame(words, tuple(groups)))
        groups.append(shared)
        bounds.append(bound)
    limit = "at most" if mined else "at least"
    if cells_of(telling) <= cells_of(ending):
        limit = "exactly"
    total = wording.mines(sum(bounds))
    if len(groups) > 1:
        total = f"{' + '.join(map(str, bounds))} = {total}"
    words = say(
        f"So {{}} {'hold' if len(groups) > 1 else 'holds'} {limit} {total}. {{}}, so "
        f"{{}}.",
        joined_by_and(groups),
        needs_together(ending, not mined, wording),
        wording.claim(proved(cells_of(ending) - cells_of(telling), mined)),
    )
    return [*frames, Frame(words)]


def needs_together(side: Side, only: bool, wording: Wording) -> Words:
    names = joined_by_and(wording.names(side))
    if len(side) == 1:
        return say(f"The {{}} {wording.needs(side[0], only)}", names)
    total = f"only {added(side).mines}" if only else added(side).mines
    return say(
        f"The {{}} touch all those cells, share none, and need {total} in all", names
    )


def two_sides(parts: Sequence[Constraint]) -> list[Side]:
    """Split a claim's parts into two sides, or return [] if that cannot be done."""
    *waiting, last = parts
    sides: list[Side] = [[last], []]
    # Whatever shares a cell with one side must go on the other, so they grow in turn.
    while waiting:
        facing = cells_of(sides[0])
        joining = [part for part in waiting if part.cells & facing]
        if not joining:
            return []
        waiting = [part for part in waiting if part not in joining]
        sides = [sorted(sides[1] + joining), sides[0]]
    for side in sides:
        if len(cells_of(side)) < sum(len(part.cells) for part in side):
            return []
    return sides
