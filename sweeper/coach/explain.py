"""A proof in sentences that a beginner can check against the board.

There are four ways to tell a proof, and the simplest that fits is used.
"""

from collections import defaultdict
from contextlib import suppress

from minesweeper import FLAG, MINE, Cell, Position
from solver import Constraint, Knowledge
from sweeper.coach.chains import by_supposing
from sweeper.coach.pairs import by_pair
from sweeper.coach.proofs import OFF_THE_BOARD, Proof, Prover, cells_of
from sweeper.coach.steps import (
    Draft,
    Explanation,
    Mention,
    Role,
    Sentence,
    Step,
    TooLong,
    Words,
    Writer,
    joined_by_and,
    say,
)
from sweeper.coach.walls import wall_pattern


class Explainer:
    """Explains the proofs of one position, in which some mines are taken as given."""

    def __init__(
        self,
        position: Position,
        known: Knowledge,
        counted_by: dict[Cell, Cell],
        noun: str,
    ) -> None:
        """`known` has settled the given mines, and nothing else."""
        self.position = position
        self.known = known
        self.counted_by = counted_by
        self.noun = noun
        self.prover = Prover(known)

    def explain(self, proof: Proof) -> Explanation:
        draft = self.draft(proof)
        pattern = "counter" if proof.counter else draft.pattern
        steps = [
            Step(words, self.given_round(list(parts)), kept)
            for words, parts, kept in draft.sentences
        ]
        notes = self.note_on_pattern(proof, pattern) + self.note_on_flags(proof)
        steps[-1] = steps[-1]._replace(words=(*steps[-1].words, notes))
        steps = [self.with_note_on_mines(step) for step in steps]
        given = self.given_round(list(proof.parts))
        return Explanation(
            position=self.position,
            cell=proof.cell,
            mined=proof.mined,
            pattern=pattern,
            numbers=tuple(constraint.clue_cell for constraint in proof.constraints),
            given=given,
            counted_by={c: self.counted_by[c] for c in given & self.counted_by.keys()},
            steps=steps,
            settles=draft.settles,
            is_told_in_full=draft.is_told_in_full,
        )

    def draft(self, proof: Proof) -> Draft:
        for way in (by_counting, by_pair, by_supposing):
            with suppress(TooLong):
                if draft := way(proof, self.writer()):
                    return draft
        return by_trying(proof, self.writer(), self.prover)

    def writer(self) -> Writer:
        return Writer(self.position, self.noun, has_stars=bool(self.counted_by))

    def given_round(self, parts: list[Constraint]) -> frozenset[Cell]:
        """The known mines that these parts have had subtracted."""
        if any(part.clue_cell == OFF_THE_BOARD for part in parts):
            return frozenset(self.known.mines)
        around = {
            cell for part in parts for cell in self.known.neighbours[part.clue_cell]
        }
        return frozenset(around & self.known.mines)

    def with_note_on_mines(self, step: Step) -> Step:
        """A step that counts on mines with no flag says first where they come from."""
        unflagged = step.given & self.counted_by.keys()
        if not unflagged:
            return step
        clues = self.fewest_witnesses(unflagged)
        mines = {near for clue in clues for near in self.known.neighbours[clue]}
        star = Mention(Role.GIVEN, MINE, frozenset(mines & self.counted_by.keys()))
        showing = defaultdict(set)
        for row, col in clues:
            showing[self.position.rows[row][col]].add((row, col))
        names = [
            Mention(Role.WITNESS, f"({digit})", frozenset(cells))
            for digit, cells in sorted(showing.items())
        ]
        each = "each " if len(star.cells) > 1 else ""
        if len(clues) == 1:
            template = f"The {{}} has no other cell, so {each}{{}} is a {self.noun}. "
            note = say(template, names[0], star)
        else:
            template = f"Each {{}} is a {self.noun}: each {{}} has no other cell. "
            note = say(template, star, joined_by_and(names))
        return step._replace(words=(*note, *step.words))

    def fewest_witnesses(self, mines: frozenset[Cell]) -> list[Cell]:
        """A few of the clues that force these mines: enough to force them all."""
        around = self.known.neighbours
        candidates = sorted({self.counted_by[mine] for mine in mines})
        clues = []
        while mines:
            clues.append(
                max(candidates, key=lambda c: len(mines.intersection(around[c])))
            )
            mines = mines.difference(around[clues[-1]])
        return clues

    def note_on_pattern(self, proof: Proof, pattern: str) -> str:
        """A wall is named only where its digits can be seen."""
        plain = [c for c in self.prover.constraints if not self.given_round([c])]
        wall = wall_pattern(proof, plain)
        note = ""
        if pattern in ("1-1", "1-2"):
            digits = sorted(
                self.position.rows[r][c] for (r, c), _, _ in proof.constraints
            )
            if "-".join(digits) == pattern:
                note = f" This is the {pattern} pattern."
            else:
                note = f" It is a {pattern} in disguise."
        if wall:
            note += f" In a {wall.name} wall, {wall.rule.format(noun=self.noun)}."
        return note

    def note_on_flags(self, proof: Proof) -> str:
        others = cells_of(proof.parts) - {proof.cell}
        if any(self.position.rows[row][col] == FLAG for row, col in others):
            return " (Unproved flags count as hidden.)"
        return ""


def by_counting(proof: Proof, writer: Writer) -> Draft | None:
    """One clue, or the counter, needs none of its cells or all of them."""
    if len(proof.parts) > 1:
        return None
    (part,) = proof.parts
    (name,) = writer.names([part])
    group = writer.group(part.cells, proof.mined)
    shown = writer.shown(part)
    if proof.mined:
        reason = say("{}, and has only {} left", writer.needs(name, part), group)
    elif part is proof.counter:
        reason = say(f"The {{}} leaves no {writer.noun} to find", name)
    elif shown == 0:
        reason = say(f"The {{}} touches no {writer.noun} at all", name)
    else:
        mines = writer.noun if shown == 1 else writer.mines(shown)
        reason = say(f"The {{}} has its {mines} already", name)
    words = say("{}. So {}.", reason, writer.claim(group))
    settles = dict.fromkeys(part.cells, proof.mined)
    return Draft([Sentence(words, [part])], settles, "counting")


def by_trying(proof: Proof, writer: Writer, prover: Prover) -> Draft:
    """The last resort: say what the reader will find by trying."""
    clues = frozenset(constraint.clue_cell for constraint in proof.constraints)
    numbers = Mention(Role.NUMBER, "marked numbers", clues)
    wrong = f"were {'safe' if proof.mined else 'a ' + writer.noun}"
    truth = writer.group([proof.cell], proof.mined)
    words: Words = say(
        "Suppose that {}, and try to give the {} their {}s. {} So {}.",
        say(f"{{}} {wrong}", truth),
        numbers,
        writer.noun,
        what_goes_wrong(proof, writer.noun, prover),
        writer.claim(truth),
    )
    return Draft(
        [Sentence(words, proof.parts)], {proof.cell: proof.mined}, is_told_in_full=False
    )


def what_goes_wrong(proof: Proof, noun: str, prover: Prover) -> str:
    totals = prover.totals_if_wrong(proof)
    if not proof.counter or not totals:
        return "Whichever way you start, one ends with too many or too few."
    left = proof.counter.mines
    fewest = totals[0][0]
    most = totals[-1][-1]
    leaves = f"the {noun} counter leaves"
    if fewest > left:
        return f"That takes at least {fewest}, but {leaves} {left}."
    if most < left:
        return f"At most {most} fit on the board, but {leaves} {left}."
    return f"No way of doing it uses just the {left} that {leaves}."
