"""A proof: the easiest steps that settle a cell, told a frame at a time."""

from functools import cached_property
from math import dist

from minesweeper import FLAG, MINE, Cell
from sweeper.coach.arguments import Argument, argument_for, easiest_to_argue
from sweeper.coach.bounds import Bound
from sweeper.coach.chain_frames import ChainTeller
from sweeper.coach.frames import counting_frame, pair_frames
from sweeper.coach.logic import EFFORT, Deductions, Facts, Step, cells_showing
from sweeper.coach.marks import (
    EARLIER,
    Frame,
    Meaning,
    hinted,
    joined_by_and,
    number,
    proved,
    proved_marks,
    say,
)
from sweeper.coach.packing import packed
from sweeper.coach.search import Claim, Search
from sweeper.coach.walls import WallPattern, wall_pattern
from sweeper.coach.wording import Wording

MOST_FRAMES = 12
MOST_EARLIER = 6  # steps that are told one by one; more share a frame
# What a proof can call for, the simplest first. Each is the name of a lesson.
IDEAS = ("counting", "1-1", "1-2", "reduction", "chains", "counter")


class Proof:
    """The steps that settle one cell, and the frames that explain them."""

    def __init__(self, known: Deductions, cell: Cell, step: Step, noun: str) -> None:
        """Gather the steps of a proof. `step` is the last, which settles the cell."""
        self.position = known.position
        self.known = known
        self.cell = cell
        self.mined = step.settles[cell]
        self.last = step
        self.steps = step.with_earlier()
        self.hardest = max(self.steps, key=lambda each: EFFORT[each.pattern])
        self.wording = Wording(self.position, noun)

    @cached_property
    def told(self) -> list[Step]:
        """The steps that have frames of their own: all, or else only the last."""
        earlier_steps = len(self.steps) - 1
        if earlier_steps > MOST_EARLIER:
            return [self.last]
        frames = sum(len(self.frames_of(step)) for step in self.steps)
        return self.steps if frames <= MOST_FRAMES else [self.last]

    @property
    def numbers(self) -> list[Cell]:
        """Every number that a frame uses."""
        return sorted({cell for step in self.told for cell in step.numbers})

    @property
    def idea(self) -> str:
        """The most advanced of the IDEAS that this proof calls for."""
        return max(map(self.idea_of, self.steps), key=IDEAS.index)

    def idea_of(self, step: Step) -> str:
        """Which of the IDEAS one step calls for."""
        if step.is_pair and not all(map(self.wording.is_plain, step.parts)):
            return "reduction"
        return "chains" if step.pattern == "chain" else step.pattern

    @cached_property
    def wall(self) -> WallPattern | None:
        """The wall pattern that the last step is part of, if its digits can be seen."""
        parts = filter(self.wording.is_plain, self.known.constraints)
        return wall_pattern(self.cell, self.last.numbers, parts)

    @property
    def settles(self) -> Facts:
        """The cell, and any others that the last step's frames settle with it."""
        marks = [mark for frame in self.frames_of(self.last) for mark in frame.named]
        facts: Facts = {}
        for mark in marks:
            if mark.meaning in (Meaning.MINE, Meaning.SAFE) and mark.shade != EARLIER:
                facts |= dict.fromkeys(mark.cells, mark.meaning is Meaning.MINE)
        return facts

    @cached_property
    def argument(self) -> Argument | None:
        """Why a last step that takes more than a pair holds, if that can be told."""
        return argument_for(self.claim)

    @property
    def is_a_sum(self) -> bool:
        """Whether its last step only passes bounds along, and supposes nothing."""
        return isinstance(self.argument, Bound)

    @property
    def claim(self) -> Claim:
        """What the last step says. No earlier step takes more than a pair."""
        return Claim(self.cell, self.mined, self.last.parts)

    def first_hard_step(self) -> "Proof":
        """The proof of the first mine on the way that takes more than counting."""
        first = next((s for s in self.steps if s.pattern != "counting"), self.last)
        if first is self.last:
            return self
        mine = min(cell for cell, mined in first.settles.items() if mined)
        return Proof(self.known, mine, first, self.wording.noun)

    def frames(self, names_walls: bool = True) -> list[Frame]:
        """The frames of the whole proof, in order.

        Each also marks the cell to be settled, and what earlier steps have found. With
        `names_walls`, the last names the wall pattern, if there is one.
        """
        frames = []
        needed = {cell for step in self.told for cell in step.uses}
        found: Facts = {}
        if self.told != self.steps:
            found = {cell: self.known.facts[cell] for cell in needed}
            claims = joined_by_and([self.wording.claim(m) for m in proved_marks(found)])
            frames.append(
                Frame(say("Simpler steps come first. They show that {}.", claims))
            )
        for step in self.told:
            for words, kept in self.frames_of(step):
                frames.append(Frame(words, (*proved_marks(found, EARLIER), *kept)))
            if note := self.pattern_note(step, names_walls and step is self.last):
                frames[-1] = frames[-1]._replace(words=(*frames[-1].words, note))
            # Later frames show every mine found, but only the safe cells they use.
            found |= {
                c: mined for c, mined in step.settles.items() if mined or c in needed
            }
        return [Frame(words, (hinted(self.cell), *kept)) for words, kept in frames]

    def frames_of(self, step: Step) -> list[Frame]:
        """The frames of one step."""
        if step.pattern == "counting":
            return [counting_frame(step.parts[0], self.wording)]
        if step.is_pair:
            with_safe = step is not self.last or not self.mined
            return pair_frames(step.parts[0], step.parts[1], with_safe, self.wording)
        return self.chain_frames or [self.too_long_frame()]

    @cached_property
    def chain_frames(self) -> list[Frame] | None:
        """The frames of a chain, or of the counter. None if they would be too many."""
        if self.argument is None:
            return None
        teller = ChainTeller(self.claim, self.wording, self.known.given)
        opening = self.counter_frames() if self.claim.uses_counter else []
        for_earlier_steps = 1 if self.last.uses else 0
        room = MOST_FRAMES - for_earlier_steps - len(opening)
        frames = packed(teller.frames(self.argument), room)
        return opening + frames if frames else None

    def counter_frames(self) -> list[Frame]:
        """A frame on how many mines are left, unless the counter shows just that."""
        left = self.known.counter.mines
        text = f"The {self.wording.noun} counter shows {left} left"
        is_misled = cells_showing(self.position, FLAG + MINE) != self.known.given
        if is_misled:
            text = f"Without the unproved flags, the counter would show {left} left"
        unflagged = [cell for cell, mined in self.known.facts.items() if mined]
        if not unflagged:
            return [Frame(say(f"{text}."))] if is_misled else []
        rest = left - len(unflagged)
        marked = (
            "1 is marked" if len(unflagged) == 1 else f"{len(unflagged)} are marked"
        )
        remain = "1 remains" if rest == 1 else f"{rest} remain"
        mark = proved(unflagged, mined=True)._replace(shade=EARLIER)
        return [Frame(say("{}, and {} {}, so {}.", text, marked, mark, remain))]

    def too_long_frame(self) -> Frame:
        """The frame for a proof too long to tell. It marks the numbers used."""
        clues = self.claim.clues
        lit = tuple(number(part.clue_cell, self.wording.shown(part)) for part in clues)
        noun = self.wording.noun
        counter = f" and the {noun} counter" if self.claim.uses_counter else ""
        truth = self.wording.claim(proved([self.cell], self.mined))
        however = f"However the {noun}s are placed to fit the lit numbers{counter}"
        return Frame(
            say("This proof is too long to show. {}, {}.", however, truth), lit
        )

    def pattern_note(self, step: Step, names_walls: bool) -> str:
        """A sentence that names the pattern of a step, or "" if it has none."""
        noun = self.wording.noun
        if names_walls and self.wall:
            return f" In a {self.wall.name} wall, {self.wall.rule.format(noun)}."
        if not step.is_pair:
            return ""
        digits = sorted(str(self.wording.shown(part)) for part in step.parts)
        if "-".join(digits) == step.pattern:
            return f" This is the {step.pattern} pattern."
        # The second of a pair is the number that needs fewer mines, or as many.
        if step.parts[1].mines == 1:
            return f" Take away the known {noun}s, and this is a {step.pattern}."
        return f" It works like a {step.pattern}."


def easiest(known: Deductions, facts: Facts, near: Cell) -> tuple[Cell, Step]:
    """The cell among these facts that is easiest to settle, and its step."""
    if found := known.easiest(set(facts), near):
        return found
    nearest_first = sorted(facts, key=lambda cell: (dist(cell, near), cell))
    claims = Search(known).claims({cell: facts[cell] for cell in nearest_first})
    claim = easiest_to_argue(claims)
    around = [n for part in claim.clues for n in known.neighbours[part.clue_cell]]
    uses = known.reasons_in(known.facts if claim.uses_counter else around)
    pattern = "counter" if claim.uses_counter else "chain"
    return claim.cell, Step(pattern, claim.parts, {claim.cell: claim.mined}, uses)
