"""The check from start to end: each stage in turn, until one fails."""

import random
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from sweeper.verify import deals, games
from sweeper.verify.cases import Answer, Case, Shown, Size
from sweeper.verify.deals import BadDeal
from sweeper.verify.diagnosis import cause_of, rule_broken
from sweeper.verify.judge import Attempt, Judge
from sweeper.verify.programs import Program
from sweeper.verify.python_file import PythonFile
from sweeper.verify.rule_book import (
    DEAL,
    FLAGS,
    FLOOD,
    HOUSE_EXAMPLES,
    STAGES,
    House,
    Rule,
    Stage,
    example,
)
from sweeper.verify.shrinking import replayed, smallest

DEEP_BOARD = (48, 48)  # A plain recursive flood of this passes Python's limit.
# A flag in the way of a flood that stays short on a board of any size.
SHORT_FLOOD = example("..* ... *..", "flag 0 1, reveal 0 0")
NO_DEAL = "The stage deal was not run. It needs a Python file with a function deal."
TOO_DEEP = (
    "On a board larger than 16 x 16, a long flood passes Python's recursion limit. "
    "That fails no stage. Section 3 of docs/tour.md shows a way round it."
)
UNSTEADY = (
    "It got this case wrong once, and right when it was asked again. "
    "Its answer must depend on the case alone."
)
REMEMBERS = (
    "It gets this case right alone, but wrong after an earlier one. "
    "It must answer every case, each on a new board, with nothing kept from the last."
)


class Found(NamedTuple):
    """A wrong answer as it was first seen, and the judge that saw it."""

    judge: Judge
    attempt: Attempt


class Failure(NamedTuple):
    """A case that fails a stage, at its smallest, with all that is known of it."""

    case: Case
    right: list[Shown]  # There are two if a house rule could go either way.
    got: Answer
    rule: Rule
    cause: str | None
    earlier: list[Case]  # those that it needs before it, to fail
    printed: list[str]


class Check:
    """One check of one program. Call `run`, and then read the attributes."""

    def __init__(self, program: Program, only_size: Size | None) -> None:
        self.program = program
        self.only_size = only_size
        self.passed: dict[Stage, bool] = {}  # for each stage that has been run
        self.house: House = {}
        self.notes: list[str] = []
        self.failure: Failure | BadDeal | None = None

    def run(self, last: Stage, on_result: Callable[[Stage, bool], object]) -> None:
        """Run the stages up to the last. Each result is told as soon as it is known."""
        stages_to_run = STAGES[: STAGES.index(last) + 1]
        for stage in stages_to_run:
            found = None
            if stage is not DEAL:
                found = self.play_stage(stage)
            elif isinstance(self.program, PythonFile) and self.program.has_deal:
                self.failure = deals.first_bad_deal(self.program, self.only_size)
            else:
                self.note(NO_DEAL)
                break
            self.passed[stage] = found is None and self.failure is None
            on_result(stage, self.passed[stage])
            if found:
                self.failure = self.explained(found)
                break
        if not self.failure and last.has(Rule.FLOOD) and not self.only_size:
            self.try_a_deep_flood()
        self.notes += self.program.notes

    def note(self, text: str) -> None:
        """Keep a remark for the report, once."""
        if text not in self.notes:
            self.notes.append(text)

    def play_stage(self, stage: Stage) -> Found | None:
        """The first failure of a stage, if it has one."""
        if stage is FLAGS and (found := self.probe_house_rules()):
            return found
        return self.play(stage, games.cases_of(stage, self.house, self.only_size))

    def play(self, stage: Stage, cases: list[Case]) -> Found | None:
        """Play some cases of a stage, under the house rules that are known."""
        judge = Judge(self.program, stage, [self.house])
        failure = judge.first_failure(cases)
        if failure:
            return Found(judge, failure)
        if judge.met_recursion_limit:
            self.note(TOO_DEEP)
        return None

    def try_a_deep_flood(self) -> None:
        """Flood a board that is larger than a program need handle. It fails nothing."""
        judge = Judge(self.program, FLOOD, [self.house])
        case = games.wide_open(DEEP_BOARD)
        if judge.first_failure([case]):
            size = f"{case.width} x {case.height}"
            self.note(
                f"It cannot flood a board of {size}. No stage needs one so large."
            )
        elif judge.met_recursion_limit:
            self.note(TOO_DEEP)

    def probe_house_rules(self) -> Found | None:
        """Learn the house rules. Return a probe whose answer fits neither choice."""
        # A program whose flags do not work must not be credited with odd house rules.
        if found := self.play(FLAGS, games.examples(self.only_size)):
            return found
        # A wrong answer is passed over at first. With the other house rules known, more
        # cases are fair, and so its cause is easier to find.
        for name in HOUSE_EXAMPLES:
            self.probe(name)
        for name in HOUSE_EXAMPLES:
            if name not in self.house and (found := self.probe(name)):
                return found
        return None

    def probe(self, name: str) -> Found | None:
        """Learn a house rule from one case. Return a failure if no choice fits."""
        houses = [self.house | {name: choice} for choice in (False, True)]
        judge = Judge(self.program, FLAGS, houses)
        case = self.probe_for(name, judge)
        if case is None:
            return None
        [attempt] = judge.attempts([case])
        for house, right in zip(houses, judge.right_answers(case), strict=True):
            if judge.agrees(right, attempt.got):
                self.house = house
        return Found(judge, attempt) if judge.is_wrong(case, attempt.got) else None

    def probe_for(self, name: str, judge: Judge) -> Case | None:
        """A case with a different answer in each of the judge's two houses.

        A very small board may have none. Cases that need that rule are then not used.
        """
        dice = random.Random(name)
        searches = (
            games.games_of(games.SHORT, FLAGS, house, self.only_size, dice)
            for house in judge.houses
        )
        examples = [HOUSE_EXAMPLES[name], SHORT_FLOOD]
        resized = [games.resized(case, self.only_size) for case in examples]
        random_games = chain.from_iterable(searches)
        for case in judge.fair(chain(resized, random_games)):
            tells_them_apart = not judge.agrees(*judge.right_answers(case))
            if tells_them_apart and not judge.floods_far(case):
                return case
        return None

    def explained(self, found: Found) -> Failure:
        """Make a failure small, and find its rule and its cause."""
        judge = found.judge
        small = smallest(judge, found.attempt, keep_size=self.only_size is not None)
        attempt, printed, is_steady = replayed(judge, small)
        cause = None
        if not is_steady:
            self.note(UNSTEADY)
        elif attempt.earlier:
            self.note(REMEMBERS)
        else:
            cases = games.cases_of(judge.stage, judge.houses[0], self.only_size)
            cause = cause_of(judge, attempt, cases)
        case, got, earlier = attempt
        right = list(dict.fromkeys(judge.right_answers(case)))
        rule = rule_broken(judge, attempt)
        return Failure(case, right, got, rule, cause, earlier, printed)
