"""Proofs told by supposing the opposite, and counting on until a clue breaks."""

from itertools import permutations
from typing import NamedTuple

from minesweeper import Cell, plural
from solver import Constraint
from sweeper.coach.proofs import Facts, Proof, cells_of
from sweeper.coach.steps import (
    Draft,
    Mention,
    Sentence,
    Words,
    Writer,
    joined_by_and,
    say,
)

MOST_SUPPOSED = 12  # With more clues, the story is too long to follow.


class Remainder(NamedTuple):
    """What is left of one part of a proof, once some facts are taken as true."""

    part: Constraint
    cells: frozenset[Cell]
    need: int

    @classmethod
    def of(cls, part: Constraint, facts: Facts) -> "Remainder":
        mines = sum(mined for cell, mined in facts.items() if cell in part.cells)
        return cls(part, part.cells.difference(facts), part.mines - mines)

    def is_forced(self) -> bool:
        """Whether it has cells left, and needs none of them or all."""
        return bool(self.cells) and self.need in (0, len(self.cells))


class Chain(NamedTuple):
    """Where counting leads."""

    forced: list[Remainder]  # in turn, each settling all its cells
    facts: Facts  # those that it started from, and those that followed
    broken: list[Remainder]  # one part or a pair that cannot be satisfied, if any


def follow(facts: Facts, proof: Proof) -> Chain:
    """Count on from these facts, until a part breaks or nothing more follows."""
    forced: list[Remainder] = []
    while True:
        remainders = [Remainder.of(part, facts) for part in proof.parts]
        broken = broken_among(remainders)
        step = next(filter(Remainder.is_forced, remainders), None)
        if broken or step is None:
            return Chain(forced, facts, broken)
        facts = facts | dict.fromkeys(step.cells, step.need > 0)
        forced.append(step)


def broken_among(remainders: list[Remainder]) -> list[Remainder]:
    for remainder in remainders:
        if not 0 <= remainder.need <= len(remainder.cells):
            return [remainder]
    for a, b in permutations(remainders, 2):
        if fewest_shared(a, b) > b.need:
            return [a, b]
    return []


def fewest_shared(a: Remainder, b: Remainder) -> int:
    """The mines that A must put on cells that B touches."""
    return a.need - len(a.cells - b.cells)


def by_supposing(proof: Proof, writer: Writer) -> Draft | None:
    """Suppose the opposite, and show that it fails: by two cases, if need be."""
    if len(proof.constraints) > MOST_SUPPOSED:
        return None
    chain = follow({proof.cell: not proof.mined}, proof)
    cases = [] if chain.broken else shortest_cases(chain.facts, proof)
    if not chain.broken and not cases:
        return None
    story = Story(proof, writer)
    story.suppose("Suppose that {}.", proof.cell, not proof.mined)
    story.tell(chain)
    common = story.settled
    for number, (cell, mined, case) in enumerate(cases, 1):
        story.settled = common
        story.suppose(f"Case {number} of 2: say that {{}}.", cell, mined)
        story.tell(case)
    story.conclude("Both cases fail" if cases else "The supposition fails")
    return Draft(story.sentences, {proof.cell: proof.mined})


class Case(NamedTuple):
    cell: Cell
    mined: bool
    chain: Chain


def shortest_cases(facts: Facts, proof: Proof) -> list[Case]:
    """The two cases of a cell that can be neither a mine nor safe, if there is one."""
    found = []
    for cell in sorted(cells_of(proof.constraints).difference(facts)):
        cases = [
            Case(cell, mined, follow(facts | {cell: mined}, proof))
            for mined in (True, False)
        ]
        if all(case.chain.broken for case in cases):
            found.append(cases)
    return min(found, key=steps_in, default=[])


def steps_in(cases: list[Case]) -> int:
    return sum(len(case.chain.forced) for case in cases)


class Story:
    """The sentences of a proof by contradiction, as they are written."""

    def __init__(self, proof: Proof, writer: Writer) -> None:
        self.proof = proof
        self.writer = writer
        self.sentences: list[Sentence] = []
        self.settled: tuple[Mention, ...] = ()  # the groups, under the suppositions
        self.opening: Words = ()  # A supposition shares a step with what follows it.

    def suppose(self, template: str, cell: Cell, mined: bool) -> None:
        group = self.writer.group([cell], mined, supposed=True)
        self.settled += (group,)
        state = f"a {self.writer.noun}" if mined else "safe"
        self.opening += say(f"{template} ", say(f"{{}} is {state}", group))

    def add(self, words: Words, parts: list[Constraint]) -> None:
        self.sentences.append(Sentence(self.opening + words, parts, self.settled))
        self.opening = ()

    def tell(self, chain: Chain) -> None:
        for step in needed_steps(chain) if chain.broken else chain.forced:
            self.tell_step(step)
        if len(chain.broken) == 1:
            self.tell_broken(*chain.broken)
        elif chain.broken:
            self.tell_clash(*chain.broken)

    def start(self, parts: list[Constraint], mined: bool | None = None) -> Words:
        """The start of a sentence, with the groups that bear on these clues."""
        cells = cells_of(parts)
        states = []
        for group in self.settled:
            if group.cells & cells and mined in (None, group.mined):
                state = f"a {self.writer.noun}" if group.mined else "safe"
                every = "every " if len(group.cells) > 1 else ""
                states.append(say(f"{every}{{}} is {state}", group))
        return say("If {}, the", joined_by_and(states)) if states else say("The")

    def tell_step(self, step: Remainder) -> None:
        mined = step.need > 0
        (name,) = self.writer.names([step.part])
        start = self.start([step.part], not mined)
        group = self.writer.group(step.cells, mined, supposed=True)
        needs = "would need every cell that it has left" if mined else "would be full"
        claim = self.writer.claim(group)
        self.add(say(f"{{}} {{}} {needs}, so {{}}.", start, name, claim), [step.part])
        self.settled += (group,)

    def tell_broken(self, broken: Remainder) -> None:
        too_many = broken.need < 0
        (name,) = self.writer.names([broken.part])
        fault = "too many" if too_many else "too few cells for its"
        template = f"{{}} {{}} would have {fault} {self.writer.noun}s. Impossible."
        start = self.start([broken.part], too_many)
        self.add(say(template, start, name), [broken.part])

    def tell_clash(self, a: Remainder, b: Remainder) -> None:
        parts = [a.part, b.part]
        a_name, b_name = self.writer.names(parts)
        words = say(f"{{}} {{}} would need {a.need} more", self.start(parts), a_name)
        if own := a.cells - b.cells:
            words += say(
                f". {{}} is only {plural(len(own), 'cell')}, so", self.writer.group(own)
            )
        else:
            words += say(", so")
        shared = self.writer.group(a.cells & b.cells)
        room = f"room for only {b.need}" if b.need else "no room"
        template = f" {{}} would hold {fewest_shared(a, b)}. But the {{}} has {room}."
        self.add(words + say(f"{template} Impossible.", shared, b_name), parts)

    def conclude(self, failure: str) -> None:
        truth = self.writer.group([self.proof.cell], self.proof.mined)
        words = say(f"{failure}, so {{}}.", self.writer.claim(truth))
        self.sentences.append(Sentence(words, []))


def needed_steps(chain: Chain) -> list[Remainder]:
    """The steps that lead to a chain's contradiction, without the side turnings."""
    cells = cells_of(each.part for each in chain.broken)
    needed = []
    for step in reversed(chain.forced):
        if step.cells & cells:
            needed.append(step)
            cells |= step.part.cells
    return needed[::-1]
