"""Proofs told by the pair rule, where either of the pair may be several clues as one.

The rule is that of `solver.Knowledge.pair_rule`. One side, the larger, needs as many
more mines than the other as it has cells of its own. So those are mines, and the
smaller side's own cells are safe. It is the 1-1 pattern if the needs are equal.

To show a safe cell, each clue of the larger side tells the fewest mines that it shares.
To show a mine, each clue of the smaller side tells the most.
"""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from minesweeper import Cell, plural
from solver import Constraint
from sweeper.coach.proofs import Facts, Proof, cells_of
from sweeper.coach.steps import (
    MOST_NAMED,
    Draft,
    Mention,
    Sentence,
    Words,
    Writer,
    joined_by_and,
    say,
)


class Side(NamedTuple):
    """One of the pair: constraints that share no cell, so that their needs add up."""

    constraints: list[Constraint]
    cells: frozenset[Cell]
    mines: int

    @classmethod
    def of(cls, constraints: Sequence[Constraint]) -> "Side":
        mines = sum(constraint.mines for constraint in constraints)
        return cls(sorted(constraints), cells_of(constraints), mines)


class Bound(NamedTuple):
    """What one clue says about the cells that it shares with the other side."""

    words: Words
    group: Mention
    mines: int  # the fewest there, or the most


def by_pair(proof: Proof, writer: Writer) -> Draft | None:
    """The proof as one use of the pair rule, if it is that."""
    for larger, smaller in permutations(two_sides(proof.parts), 2):
        mines = larger.cells - smaller.cells
        safe = smaller.cells - larger.cells
        if larger.mines - smaller.mines != len(mines) or proof.cell not in mines | safe:
            continue
        telling, concluding = (smaller, larger) if proof.mined else (larger, smaller)
        if len(concluding.constraints) > MOST_NAMED:
            return None
        if len(proof.parts) > 2:
            return in_several_steps(telling, concluding, proof.mined, writer)
        tell = one_two if mines else one_one
        return tell(larger.constraints[0], smaller.constraints[0], writer)
    return None


def one_one(inner: Constraint, outer: Constraint, writer: Writer) -> Draft:
    """One clue's cells lie inside another's, and hold all the mines that it needs."""
    inner_name, outer_name = writer.names([inner, outer])
    shared = writer.group(inner.cells)
    safe = writer.group(outer.cells - inner.cells, mined=False)
    words = say(
        "{}, in {}. {}, which {} gives it. So {}.",
        writer.needs(inner_name, inner),
        shared,
        writer.needs(outer_name, outer),
        shared,
        writer.claim(safe),
    )
    settles = dict.fromkeys(safe.cells, False)
    return Draft([Sentence(words, [inner, outer])], settles, "1-1")


def one_two(larger: Constraint, smaller: Constraint, writer: Writer) -> Draft:
    """One clue needs more mines than the other allows in the cells that they share."""
    larger_name, smaller_name = writer.names([larger, smaller])
    shared = writer.group(larger.cells & smaller.cells)
    mines = writer.group(larger.cells - smaller.cells, mined=True)
    words = say(
        f"{{}}, in {{}} and {{}}. {{}}, so {{}} holds at most {smaller.mines}. So {{}}",
        writer.needs(larger_name, larger),
        shared,
        mines,
        writer.needs(smaller_name, smaller),
        shared,
        writer.claim(mines),
    )
    settles: Facts = dict.fromkeys(mines.cells, True)
    if safe_cells := smaller.cells - larger.cells:
        safe = writer.group(safe_cells, mined=False)
        settles |= dict.fromkeys(safe_cells, False)
        words += say(
            ", {} fills the {}, and {}", shared, smaller_name, writer.claim(safe)
        )
    return Draft([Sentence((*words, "."), [larger, smaller])], settles, "1-2")


def in_several_steps(
    telling: Side, concluding: Side, mined: bool, writer: Writer
) -> Draft:
    sentences = []
    bounds: list[Bound] = []
    for constraint in telling.constraints:
        (name,) = writer.names([constraint])
        kept = tuple(bound.group for bound in bounds)
        bounds.append(bound_from(constraint, name, concluding, mined, writer))
        sentences.append(Sentence(bounds[-1].words, [constraint], kept))
    target = writer.group(concluding.cells - telling.cells, mined)
    groups = joined_by_and([bound.group for bound in bounds])
    hold = "hold" if len(bounds) > 1 else "holds"
    limit = "at most" if mined else "at least"
    total = added_up([bound.mines for bound in bounds])
    needs = needs_together(concluding, writer)
    ending = say("with only {} besides", target) if mined else say("and no more")
    words = say(
        f"{{}} {hold} {limit} {total}. {{}}, {{}}. So {{}}.",
        groups,
        needs,
        ending,
        writer.claim(target),
    )
    sentences.append(Sentence(words, concluding.constraints))
    return Draft(sentences, dict.fromkeys(target.cells, mined))


def bound_from(
    constraint: Constraint, name: Mention, other: Side, at_most: bool, writer: Writer
) -> Bound:
    """What a clue allows in the cells that it shares with the other side."""
    shared = writer.group(constraint.cells & other.cells)
    needs = writer.needs(name, constraint)
    own_cells = constraint.cells - other.cells
    if not own_cells:
        return Bound(say("{}, in {}.", needs, shared), shared, constraint.mines)
    if at_most:
        words = say(f"{{}}, so {{}} holds at most {constraint.mines}.", needs, shared)
        return Bound(words, shared, constraint.mines)
    own = writer.group(own_cells)
    fewest = constraint.mines - len(own_cells)
    size = plural(len(own_cells), "cell")
    template = f"{{}}. {{}} is only {size}, so {{}} holds at least {fewest}."
    return Bound(say(template, needs, own, shared), shared, fewest)


def needs_together(side: Side, writer: Writer) -> Words:
    names = writer.names(side.constraints)
    if len(names) == 1:
        return writer.needs(names[0], side.constraints[0])
    total = added_up([constraint.mines for constraint in side.constraints])
    template = f"The {{}} share no hidden cell, and still need {total}"
    return say(template, joined_by_and(names))


def added_up(numbers: list[int]) -> str:
    """Such as "1 + 2 = 3"."""
    terms = " + ".join(map(str, numbers))
    return f"{terms} = {sum(numbers)}" if len(numbers) > 1 else terms


def two_sides(parts: Sequence[Constraint]) -> list[Side]:
    """Split a proof's parts into two sides, or return [] if that cannot be done."""
    *waiting, last = parts
    first = [last]
    second: list[Constraint] = []
    # Whatever shares a cell with one side must go on the other, so they grow in turn.
    growing = second
    facing = first
    while waiting:
        facing_cells = cells_of(facing)
        joining = [part for part in waiting if part.cells & facing_cells]
        if not joining:
            return []
        growing.extend(joining)
        waiting = [part for part in waiting if part not in joining]
        growing, facing = facing, growing
    if share_a_cell(first) or share_a_cell(second):
        return []
    return [Side.of(first), Side.of(second)]


def share_a_cell(constraints: Sequence[Constraint]) -> bool:
    """Whether any cell lies in two of these constraints."""
    return len(cells_of(constraints)) < sum(len(c.cells) for c in constraints)
