"""A chain told by supposing the opposite, and counting on until a number breaks."""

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
from sweeper.coach.search import Claim, Search
from sweeper.coach.wording import Wording

MOST_SUPPOSED = 12  # With more numbers, the story is too long to follow.


def by_supposing(claim: Claim, wording: Wording) -> list[Frame]:
    """The frames, or none if counting on leads to no contradiction."""
    if len(claim.constraints) > MOST_SUPPOSED:
        return []
    facts = {claim.cell: not claim.mined}
    forced: list[Constraint] = []  # in turn, each settling all its cells
    while True:
        parts = [remainder(part, facts) for part in claim.parts]
        if broken := broken_among(parts):
            break
        step = next(filter(counted, parts), None)
        if step is None:
            return []
        facts |= counted(step)
        forced.append(step)

    kept: tuple[Mark, ...] = (supposed([claim.cell], not claim.mined),)
    what = "safe" if claim.mined else f"a {wording.noun}"
    frames = [Frame(say(f"Suppose that {{}} were {what}.", *kept))]
    for step in forced:
        mark = supposed(list(step.cells), mined=step.mines > 0)
        state = "need every cell that it has left" if step.mines else "need no more"
        template = f"Then the {{}} would {state}, so {{}}."
        frames.append(
            Frame(say(template, wording.name(step), wording.claim(mark)), kept)
        )
        kept += (mark,)
    frames.append(Frame(broken_words(broken, wording), kept))
    truth = wording.claim(proved([claim.cell], claim.mined))
    return [*frames, Frame(say("That cannot be, so {}.", truth))]


def supposed(cells: list[Cell], mined: bool) -> Mark:
    return marked(Meaning.IF_MINE if mined else Meaning.IF_SAFE, cells)


def broken_among(parts: list[Constraint]) -> list[Constraint]:
    """One part, or else a pair, that cannot be satisfied."""
    for part in parts:
        if not 0 <= part.mines <= len(part.cells):
            return [part]
    for one, other in permutations(parts, 2):
        if fewest_shared(one, other) > other.mines:
            return [one, other]
    return []


def fewest_shared(one: Constraint, other: Constraint) -> int:
    return one.mines - len(one.cells - other.cells)


def broken_words(broken: list[Constraint], wording: Wording) -> Words:
    names = wording.names(broken)
    if len(broken) == 1:
        fault = "too many" if broken[0].mines < 0 else "too few cells left for its"
        return say(f"But then the {{}} would have {fault} {wording.noun}s.", *names)
    one, other = broken
    return say(
        f"But then the {{}} would put at least {wording.mines(fewest_shared(*broken))} "
        f"in {{}}, where the {{}} allows at most {other.mines}.",
        names[0],
        group(one.cells & other.cells),
        names[1],
    )


def by_trying(claim: Claim, wording: Wording, search: Search) -> list[Frame]:
    """The last resort: say what the reader will find by trying."""
    noun = wording.noun
    lit = [number(part.clue_cell, wording.shown(part)) for part in claim.constraints]
    totals = search.totals_if_wrong(claim)
    if claim.counter and totals:
        leaves = wording.needs(claim.counter)
        fault = say(
            f"The {{}} {leaves}, and no way uses just that.",
            wording.name(claim.counter),
        )
    else:
        fault = say("However you start, one of them gets too many or too few.")
    what = "safe" if claim.mined else f"a {noun}"
    template = f"Suppose that {{}} were {what}, and try to give the lit numbers their"
    attempt = say(
        f"{template} {noun}s. {{}}", supposed([claim.cell], not claim.mined), fault
    )
    truth = wording.claim(proved([claim.cell], claim.mined))
    return [Frame(attempt, tuple(lit)), Frame(say("That cannot be, so {}.", truth))]
