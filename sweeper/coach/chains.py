"""Proofs told as a chain of counting steps, from what is known or what is supposed."""

from itertools import permutations
from typing import NamedTuple

from minesweeper import Cell, name, plural
from solver import Constraint
from sweeper.coach.phrases import MOST_NAMED, Phrases, suppose_opposite
from sweeper.coach.proofs import Facts, Proof, cells_of
from sweeper.english import names

MOST_SUPPOSED = 2 * MOST_NAMED  # With more clues, the story is too long to follow.
MOST_CELLS_NAMED = 2  # in one step, since each name is four words long


class Chain(NamedTuple):
    """Where counting leads."""

    steps: list[str]
    facts: Facts  # those that it started from, and those that followed
    broken: bool  # The last step is a contradiction.

    def told(self) -> str:
        """The steps as one sentence, without its full stop."""
        return "; then ".join(self.steps)


class Remainder(NamedTuple):
    """What is left of one part of a proof, once some facts are taken as true."""

    part: Constraint
    cells: frozenset[Cell]
    need: int

    @classmethod
    def of(cls, part: Constraint, facts: Facts) -> "Remainder":
        """Take the cells of these facts out of a part, and their mines with them."""
        mines = sum(mined for cell, mined in facts.items() if cell in part.cells)
        return cls(part, part.cells.difference(facts), part.mines - mines)

    def is_forced(self) -> bool:
        """Whether it has cells left, and needs none of them or all."""
        return bool(self.cells) and self.need in (0, len(self.cells))


def by_chain(proof: Proof, phrases: Phrases) -> str:
    """The proof as counting, several times over, or "" if that does not reach it."""
    chain = follow({}, proof, phrases)
    if chain.broken or proof.cell not in chain.facts:
        return ""
    return f"{chain.told()}."


def by_supposing(proof: Proof, phrases: Phrases) -> str:
    """Suppose the opposite, and count on until a clue breaks, by cases if need be."""
    if len(proof.constraints) > MOST_SUPPOSED:
        return ""
    chain = follow({proof.cell: not proof.mined}, proof, phrases)
    story = f"{suppose_opposite(proof)}."
    if chain.steps:
        story += f" Then {chain.told()}."
    if chain.broken:
        return story
    if cases := by_cases(chain.facts, proof, phrases):
        return f"{story} {cases}"
    return ""


def by_cases(facts: Facts, proof: Proof, phrases: Phrases) -> str:
    """The shortest story of a cell that can be neither a mine nor safe, or ""."""
    stories = []
    for cell in sorted(cells_of(proof.constraints).difference(facts)):
        if_mined = follow(facts | {cell: True}, proof, phrases)
        if_safe = follow(facts | {cell: False}, proof, phrases)
        if if_mined.broken and if_safe.broken:
            stories.append(
                f"Now if {name(cell)} is a mine, {if_mined.told()}. "
                f"If that cell is safe, {if_safe.told()}."
            )
    return min(stories, key=len, default="")


def follow(facts: Facts, proof: Proof, phrases: Phrases) -> Chain:
    """Count on from these facts, until a part breaks or nothing more follows."""
    steps: list[str] = []
    while True:
        remainders = [Remainder.of(part, facts) for part in proof.parts]
        fault = broken_part(remainders, phrases) or broken_pair(remainders, phrases)
        if fault:
            return Chain([*steps, fault], facts, broken=True)
        forced = next(filter(Remainder.is_forced, remainders), None)
        if forced is None:
            return Chain(steps, facts, broken=False)
        facts = facts | dict.fromkeys(forced.cells, forced.need > 0)
        steps.append(describe_step(forced, proof, phrases))


def broken_part(remainders: list[Remainder], phrases: Phrases) -> str:
    """Tell of a part that cannot have just the mines that it needs, or return ""."""
    for part, cells, need in remainders:
        if need < 0:
            return f"{phrases.title(part)} has too many mines"
        if need > len(cells):
            return f"{phrases.title(part)} has too few cells left for its mines"
    return ""


def broken_pair(remainders: list[Remainder], phrases: Phrases) -> str:
    """Tell of a part that must give another too many mines, or return ""."""
    for a, b in permutations(remainders, 2):
        fewest_shared = a.need - len(a.cells - b.cells)
        if fewest_shared > b.need:
            return (
                f"{phrases.title(a.part)} must put {plural(fewest_shared, 'mine')} "
                f"next to {phrases.title(b.part)}, which has room for {b.need}"
            )
    return ""


def describe_step(forced: Remainder, proof: Proof, phrases: Phrases) -> str:
    """Say what one part settles."""
    # Only the proof's own cell, and those that another clue touches, matter later.
    others = proof.without(forced.part).constraints
    that_matter = forced.cells & (cells_of(others) | {proof.cell})
    cells = that_matter or forced.cells
    which = names(cells) if len(cells) <= MOST_CELLS_NAMED else "all its other cells"
    title = phrases.title(forced.part)
    if forced.need == 0:
        return f"{title} is complete, which clears {which}"
    mines = "a mine" if len(cells) == 1 else "mines"
    return f"{title} needs {mines} at {which}"
