"""Putting cases to a program, and finding the first that it gets wrong."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sweeper.verify.cases import PLAYING, Answer, Case, Shown, Trouble
from sweeper.verify.programs import Program
from sweeper.verify.reference import right_answer
from sweeper.verify.rule_book import House, Stage

# Python allows about 1,000 calls, which is enough for any flood of this many cells.
SHALLOW_FLOOD = 16 * 16


class Attempt(NamedTuple):
    """A case, and the answer that a program gave to it."""

    case: Case
    got: Answer
    earlier: list[Case]  # those that the same process was given first


class Judge:
    """A judge checks a program's answers against the rules of one stage.

    It has one set of house rules, or two while a house rule is being probed. An
    answer is right if it is right under either set.
    """

    def __init__(self, program: Program, stage: Stage, houses: list[House]) -> None:
        self.program = program
        self.stage = stage
        self.houses = houses
        self.known_answers: dict[Case, list[Shown]] = {}
        self.met_recursion_limit = False  # in a case that was excused

    def right_answers(self, case: Case) -> list[Shown]:
        """The answer in each house. There are none if the case is unfair in any."""
        if case not in self.known_answers:
            answers = [right_answer(case, self.stage, house) for house in self.houses]
            fair = [answer for answer in answers if answer is not None]
            self.known_answers[case] = [] if None in answers else fair
        return self.known_answers[case]

    def fair(self, cases: Iterable[Case]) -> Iterator[Case]:
        """Those of the cases that this stage may use."""
        return (case for case in cases if self.right_answers(case))

    def agrees(self, expected: Shown, got: Answer) -> bool:
        """Whether two answers are alike in all that this stage looks at."""
        if isinstance(got, Trouble):
            return False
        if expected.state != PLAYING:
            return got.state == expected.state
        is_playing = got.state == PLAYING or not self.stage.checks_state
        return is_playing and got.rows == expected.rows

    def floods_far(self, case: Case) -> bool:
        """Whether so many cells open that a right game may meet the recursion limit."""
        for answer in self.right_answers(case):
            clues = [face for face in "".join(answer.rows) if face.isdigit()]
            if len(clues) > SHALLOW_FLOOD:
                return True
        return False

    def is_excused(self, case: Case, got: Answer) -> bool:
        """Whether the program only met the recursion limit, in a very long flood."""
        return isinstance(got, Trouble) and got.too_deep and self.floods_far(case)

    def is_wrong(self, case: Case, got: Answer) -> bool:
        """Whether this answer to a fair case fails the stage."""
        is_right = any(self.agrees(right, got) for right in self.right_answers(case))
        return not is_right and not self.is_excused(case, got)

    def attempts(self, cases: list[Case]) -> Iterator[Attempt]:
        """Each case with its answer. A program that ends early is started again."""
        while cases:
            answers = self.program.play(cases).answers
            for place, got in enumerate(answers):
                yield Attempt(cases[place], got, cases[:place])
            cases = cases[len(answers) :]

    def first_failure(self, cases: Iterable[Case]) -> Attempt | None:
        """The first fair case that the program gets wrong, if there is one."""
        for attempt in self.attempts(list(self.fair(cases))):
            if self.is_wrong(attempt.case, attempt.got):
                return attempt
            if self.is_excused(attempt.case, attempt.got):
                self.met_recursion_limit = True
        return None
