"""A chain told by supposing the opposite, and counting on until a number breaks."""

from collections.abc import Iterable
from itertools import permutations

from minesweeper import Cell
from solver import Constraint
from sweeper.coach.logic import counted, remainder
from sweeper.coach.marks import (
    Frame,
    Mark,
    Meaning,
    Words,
    group,
    marked,
    number,
    proved,
    say,
)
from sweeper.coach.search import Claim
from sweeper.coach.wording import Wording

MOST_SUPPOSED = 12  # With more numbers, the story is too long to follow.


def by_supposing(claim: Claim, wording: Wording) -> list[Frame]:
    """The frames, or none if counting on leads to no contradiction."""
    if len(claim.clues) > MOST_SUPPOSED:
        return []
    facts = {claim.cell: not claim.mined}
    kept: tuple[Mark, ...] = (supposed([claim.cell], not claim.mined),)
    frames = [Frame(say("{}.", supposition(claim, wording)))]
    while True:
        parts = [remainder(part, facts) for part in claim.parts]
        if fault := fault_among(parts, wording):
            return [*frames, Frame(fault, kept), conclusion(claim, wording)]
        forced = next(filter(counted, parts), None)
        if forced is None:
            return []
        facts |= counted(forced)
        mark = supposed(forced.cells, mined=forced.mines > 0)
        state = "need every cell that it has left" if forced.mines else "need no more"
        template = f"Then the {{}} would {state}, so {{}}."
        words = say(template, wording.name(forced), wording.claim(mark))
        frames.append(Frame(words, kept))
        kept += (mark,)


def supposition(claim: Claim, wording: Wording) -> Words:
    what = "safe" if claim.mined else f"a {wording.noun}"
    mark = supposed([claim.cell], not claim.mined)
    return say(f"Suppose that {{}} were {what}", mark)


def conclusion(claim: Claim, wording: Wording) -> Frame:
    truth = wording.claim(proved([claim.cell], claim.mined))
    return Frame(say("That cannot be, so {}.", truth))


def supposed(cells: Iterable[Cell], mined: bool) -> Mark:
    return marked(Meaning.IF_MINE if mined else Meaning.IF_SAFE, cells)


def fault_among(parts: list[Constraint], wording: Wording) -> Words:
    """Why one part, or else a pair, cannot be satisfied. It is empty if all can."""
    for part in parts:
        if not 0 <= part.mines <= len(part.cells):
            fault = "too many" if part.mines < 0 else "too few cells left for its"
            template = f"But then the {{}} would have {fault} {wording.noun}s."
            return say(template, wording.name(part))
    for one, other in permutations(parts, 2):
        fewest_shared = one.mines - len(one.cells - other.cells)
        if fewest_shared > other.mines:
            return say(
                f"But then the {{}} would put at least {wording.mines(fewest_shared)} "
                f"in {{}}, where the {{}} allows at most {other.mines}.",
                wording.name(one),
                group(one.cells & other.cells),
                wording.name(other, place=1),
            )
    return ()


def by_trying(claim: Claim, wording: Wording) -> list[Frame]:
    """The last resort: say what the reader will find by trying."""
    lit = tuple(number(part.clue_cell, wording.shown(part)) for part in claim.clues)
    fault = say("However you start, one of them gets too many or too few.")
    if claim.uses_counter:
        name = wording.name(claim.parts[-1])
        leaves = wording.needs(claim.parts[-1])
        fault = say(f"The {{}} {leaves}, and no way uses just that.", name)
    attempt = f"{{}}, and try to give the lit numbers their {wording.noun}s. {{}}"
    words = say(attempt, supposition(claim, wording), fault)
    return [Frame(words, lit), conclusion(claim, wording)]
