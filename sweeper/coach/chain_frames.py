"""The frames that tell an argument. Each rests on one number, or on the counter."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from minesweeper import plural
from solver import Constraint
from sweeper.coach.arguments import Argument
from sweeper.coach.bounds import Bound, Cells
from sweeper.coach.cases import Case
from sweeper.coach.logic import COUNTER, Facts, remainder
from sweeper.coach.marks import (
    EARLIER,
    LETTERS,
    Frame,
    Mark,
    Meaning,
    Words,
    group,
    joined_by_and,
    marked,
    number,
    proved,
    say,
)
from sweeper.coach.search import Claim
from sweeper.coach.wording import Wording


class Supposing(NamedTuple):
    """What is supposed at some point of an argument, and what has followed from it."""

    facts: Facts

    def marks(self) -> tuple[Mark, ...]:
        """A mark for the supposed mines, and one for the supposed safe cells."""
        mines = [cell for cell, mined in self.facts.items() if mined]
        safe = [cell for cell, mined in self.facts.items() if not mined]
        marks = (marked(Meaning.IF_MINE, mines), marked(Meaning.IF_SAFE, safe))
        return tuple(mark for mark in marks if mark.cells)

    def also(self, cells: Cells, mined: bool) -> "Supposing":
        """A copy in which these cells too are supposed to be mines, or safe."""
        return Supposing(self.facts | dict.fromkeys(cells, mined))


NOTHING_SUPPOSED = Supposing({})


class ChainTeller:
    """Turns one argument into frames, giving each group of cells the next letter."""

    def __init__(self, claim: Claim, wording: Wording, flags: Cells) -> None:
        """Prepare to argue for a claim. `flags` are the mines that need no proof."""
        self.claim = claim
        self.wording = wording
        self.flags = flags
        self.parts = {part.clue_cell: part for part in claim.parts}
        self.places = count()
        self.groups: dict[Bound, Mark] = {}  # of the bounds that have been told

    def frames(self, argument: Argument) -> list[Frame]:
        """The frames that tell a whole argument, in order."""
        if isinstance(argument, Bound):
            *earlier, last = argument.in_order()
            frames = [self.passing(bound, NOTHING_SUPPOSED) for bound in earlier]
            return [*frames, self.settling(last)]
        cell = frozenset([argument.cell])
        [mark] = NOTHING_SUPPOSED.also(cell, argument.mined).marks()
        opening = Frame(
            say("Suppose that {} were {}.", mark, self.what(argument.mined))
        )
        verdict = "Neither way works" if argument.branches else "That cannot be"
        truth = self.wording.claim(proved(cell, not argument.mined))
        ending = Frame(say("{}, so {}.", verdict, truth))
        return [opening, *self.case_frames(argument, NOTHING_SUPPOSED), ending]

    def case_frames(self, case: Case, before: Supposing) -> Iterator[Frame]:
        """The frames that follow a supposition to each of its contradictions."""
        supposing = before.also(frozenset([case.cell]), case.mined)
        for step in case.steps:
            yield self.counting_on(step, supposing)
            supposing = supposing.also(
                self.left_of(step, supposing).cells, step.of_mines
            )
        if case.contradiction:
            *earlier, last = case.contradiction.in_order()
            yield from (self.passing(bound, supposing) for bound in earlier)
            yield self.contradicting(last, supposing)
            return
        mark = self.new_group(frozenset([case.branches[0].cell]))
        for branch in case.branches:
            way = (
                "There are two ways for {}. First"
                if branch.mined
                else "Go back to {}. Now"
            )
            words = say(f"{way} suppose that it were {self.what(branch.mined)}.", mark)
            yield Frame(words, supposing.marks())
            yield from self.case_frames(branch, supposing)

    # ---- The four kinds of frame -----------------------------------------------------

    def passing(self, bound: Bound, supposing: Supposing) -> Frame:
        """The frame in which a number limits the mines in some of its cells."""
        left = self.left_of(bound, supposing)
        reasons = self.reasons(bound, supposing)
        mark = self.new_group(bound.cells)
        self.groups[bound] = mark
        need = self.need(bound, supposing)
        if bound.cells == left.cells:
            words = say("{}. So {} holds exactly {}.", need, mark, str(left.mines))
        elif bound.of_mines:
            verb = "is" if bound.least == 1 else "are"
            at_least = f"at least {bound.least} {verb}"
            words = say("{}. {}, so {} in {}.", need, reasons, at_least, mark)
        elif bound.uses:
            limit = self.limit_of(bound)
            words = say("{}. {}, so {} holds {}.", need, reasons, mark, limit)
        else:
            words = say("{}. So {} holds {}.", need, mark, self.limit_of(bound))
        return self.frame(words, bound, supposing)

    def settling(self, bound: Bound) -> Frame:
        """The frame in which the last number of a chain settles its other cells."""
        need = self.need(bound, NOTHING_SUPPOSED)
        reasons = self.reasons(bound, NOTHING_SUPPOSED)
        claim = self.wording.claim(proved(bound.cells, bound.of_mines))
        size = len(bound.cells)
        if reasons:
            left = f"{size} for {plural(size, 'cell')}" if bound.of_mines else "none"
            words = say("{}. {}. That leaves {}, so {}.", need, reasons, left, claim)
        elif bound.of_mines:
            words = say("{}, for {}. So {}.", need, plural(size, "hidden cell"), claim)
        else:
            words = say("{}. So {}.", need, claim)
        return self.frame(words, bound, NOTHING_SUPPOSED)

    def counting_on(self, step: Bound, supposing: Supposing) -> Frame:
        """The frame in which a supposition lets one number settle all its cells."""
        left = self.left_of(step, supposing)
        mark = self.new_group(left.cells)
        each = "each " if len(left.cells) > 1 else ""
        room = ""
        if step.of_mines:
            room = f", with only {plural(len(left.cells), 'cell')} left"
        reason = say("{}" + room, self.need(step, supposing))
        subject = say(each + "{}", mark)
        words = say("{}. So {} would be {}.", reason, subject, self.what(step.of_mines))
        return self.frame(words, step, supposing)

    def contradicting(self, bound: Bound, supposing: Supposing) -> Frame:
        """The frame that shows that a number cannot have the mines that it needs."""
        need = self.need(bound, supposing)
        reasons = self.reasons(bound, supposing)
        if reasons:
            fault = "few" if bound.of_mines else "many"
            words = say("{}. {}. That is too {}.", need, reasons, fault)
        elif bound.of_mines:
            words = say("{}, but it has no cell left.", need)
        else:
            words = say("{}. That is too many.", need)
        return self.frame(words, bound, supposing)

    # ---- Their parts -----------------------------------------------------------------

    def frame(self, words: Words, bound: Bound, supposing: Supposing) -> Frame:
        """A frame that also marks the flags that its number counts."""
        kept = supposing.marks()
        if flags := self.flags & self.wording.cells_round(bound.part):
            kept += (proved(flags, mined=True)._replace(shade=EARLIER),)
        return Frame(words, kept)

    def left_of(self, bound: Bound, supposing: Supposing) -> Constraint:
        """What a bound's number still says, given what the reader has been told."""
        return remainder(self.parts[bound.part.clue_cell], supposing.facts)

    def need(self, bound: Bound, supposing: Supposing) -> Words:
        """A sentence, without its full stop, on what a number or the counter needs."""
        left = self.left_of(bound, supposing)
        mines = self.wording.mines
        if left.clue_cell == COUNTER:
            unsupposed = self.parts[COUNTER].mines
            leaves = f"The {self.wording.noun} counter leaves {mines(unsupposed)}"
            if left.mines == unsupposed:
                return say(leaves)
            supposed = supposing.marks()[0]  # the mark on the supposed mines
            taken = str(unsupposed - left.mines)
            if left.mines >= 0:
                taken += f", leaving {left.mines}"
            return say("{}, and {} would take {}", leaves, supposed, taken)
        shown = self.wording.shown(left)
        name = number(left.clue_cell, shown)
        needed_before_supposing = self.parts[left.clue_cell].mines
        is_supposed = left.mines != needed_before_supposing
        has = "would have" if is_supposed else "has"
        found = mines(shown - left.mines)
        if left.mines < 0:
            return say("The {} would touch {}", name, found)
        if left.mines == shown:
            return say("The {} needs {}", name, mines(shown))
        more = str(left.mines) if left.mines else "no"
        return say("The {} {} {} already, so it needs {} more", name, has, found, more)

    def reasons(self, bound: Bound, supposing: Supposing) -> Words:
        """What a number's other cells can take, as a clause. It may be empty."""
        clauses = []
        groups = [self.groups[used] for used in bound.uses]
        if len(groups) == 1:
            clauses.append(say("{} holds {}", groups[0], self.limit_of(bound.uses[0])))
        elif groups:
            figures = [figure_of(used) for used in bound.uses]
            limit = "at most" if bound.of_mines else "at least"
            total = f"{' + '.join(map(str, figures))} = {sum(figures)}"
            clauses.append(say("{} hold {} {}", joined_by_and(groups), limit, total))
        spoken_for = bound.cells.union(*(used.cells for used in bound.uses))
        free = self.left_of(bound, supposing).cells - spoken_for
        if free and bound.of_mines:
            only = "only" if clauses else "Only"
            fits = "1 fits" if len(free) == 1 else f"{len(free)} fit"
            clauses.append(say("{} {} in {}", only, fits, self.new_group(free)))
        return say(", and ".join(["{}"] * len(clauses)), *clauses)

    def limit_of(self, bound: Bound) -> str:
        """A bound in words, such as "at most 1"."""
        if bound.of_mines:
            return f"at least {figure_of(bound)}"
        if figure_of(bound) == 0:
            return f"no {self.wording.noun}"
        return f"at most {figure_of(bound)}"

    def new_group(self, cells: Cells) -> Mark:
        """A mark with the next letter."""
        return group(cells, next(self.places) % len(LETTERS))

    def what(self, mined: bool) -> str:
        """The words for a mine or for a safe cell, such as "a mine" or "safe"."""
        return f"a {self.wording.noun}" if mined else "safe"


def figure_of(bound: Bound) -> int:
    """A bound as a number of mines: the fewest, or for one on safe cells, the most."""
    return bound.least if bound.of_mines else len(bound.cells) - bound.least
