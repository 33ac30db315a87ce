"""Proofs told by the pair rule, where either of the pair may be several clues as one.

The rule is that of `solver.Knowledge.pair_rule`, and A and B are as they are there: A
needs as many more mines than B as it has cells of its own. So A's own cells are mines,
and B's own cells are safe.
"""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from minesweeper import Cell
from solver import Constraint
from sweeper.coach.phrases import Phrases
from sweeper.coach.proofs import Proof, cells_of


class Side(NamedTuple):
    """One of the pair: constraints that share no cell, so that their needs add up."""

    constraints: list[Constraint]
    cells: frozenset[Cell]
    mines: int

    @classmethod
    def of(cls, constraints: Sequence[Constraint]) -> "Side":
        """Take these constraints as one."""
        mines = sum(constraint.mines for constraint in constraints)
        return cls(sorted(constraints), cells_of(constraints), mines)


def by_pair(proof: Proof, phrases: Phrases) -> str:
    """The proof as one use of the pair rule, or "" if it is not that."""
    for a, b in permutations(two_sides(proof.parts), 2):
        only_a = a.cells - b.cells
        only_b = b.cells - a.cells
        if a.mines - b.mines == len(only_a) and proof.cell in only_a | only_b:
            if proof.mined:
                return why_a_mine(a, b, phrases)
            return why_safe(a, b, phrases)
    return ""


def two_sides(parts: Sequence[Constraint]) -> list[Side]:
    """Split a proof's parts into two sides, or return [] if that cannot be done."""
    *waiting, last = parts
    first = [last]
    second: list[Constraint] = []
    # Whatever shares a cell with one side must go on the other, so they grow in turn.
    growing, facing = second, first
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


def why_a_mine(a: Side, b: Side, phrases: Phrases) -> str:
    """B has no room for all of A's mines, so the rest are on A's own cells."""
    extra = a.mines - b.mines
    if extra == 1:
        conclusion = "the one left over, this one, is a mine"
    else:
        conclusion = f"the {extra} left over are mines, this one among them"
    need = "needs" if len(b.constraints) == 1 else "need"
    limit = f"which {need} only {phrases.amount(b.constraints)}"
    return f"{describe_overlap(a, b, phrases)}, {limit}. So {conclusion}."


def why_safe(a: Side, b: Side, phrases: Phrases) -> str:
    """A gives B all the mines that it needs, so B's own cells are safe."""
    if phrases.counter in b.constraints:
        left = phrases.needs(b.constraints)
        taken = capitalised(phrases.needs(a.constraints))
        return f"{left}. {taken}. So every other cell is safe."
    amount = phrases.amount(b.constraints)
    if len(b.constraints) == 1:
        share = f"so that gets at least {b.mines}"
        conclusion = f"It needs just {amount}, so its other cells are safe"
    else:
        share = f"so those get at least {b.mines}"
        conclusion = f"They need just {amount}, so their other cells are safe"
    return f"{describe_overlap(a, b, phrases)}, {share}. {conclusion}."


def describe_overlap(a: Side, b: Side, phrases: Phrases) -> str:
    """Say what A needs, and how many of its cells touch B."""
    if phrases.counter in a.constraints:
        cells = "hidden cells"
    elif a.mines == 1:
        cells = "cells that can hold it"
    else:
        cells = "cells that can hold them"
    own = len(a.cells - b.cells)
    which = f"All but {own} of the" if own else "All the"
    touched = phrases.titles(b.constraints, "or")
    return f"{phrases.needs(a.constraints)}. {which} {cells} touch {touched}"


def capitalised(text: str) -> str:
    """The text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]
