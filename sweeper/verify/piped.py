"""A game in any language, which reads cases from its input and prints the answers."""

import math
import re
import sys
from collections.abc import Callable
from functools import cache

from minesweeper import InputError
from sweeper.english import python_command
from sweeper.verify import running
from sweeper.verify.cases import STATES, Answer, Case, Shown, Trouble, TroubleKind
from sweeper.verify.programs import Results, ending_text
from sweeper.verify.running import Limits, Run, Stop

CANNOT_RUN = (126, 127)  # a shell's statuses for a command that it cannot start
SPARE_LINES = 1000  # beyond the answers, before the output is called endless
SLOWER_START = 3  # how many times its first run's time a later start may take
LEEWAY = 20  # A case has this many times the time that it needs. A whole run has less.
UNTIL_THE_END = "It must answer each case in turn, and stop when its input ends."
STOPS_EARLY = Trouble(
    TroubleKind.CRASH, "It ended with cases still to read.", (UNTIL_THE_END,)
)


class PipedProgram:
    """A game run as a command. Any call raises InputError if it cannot be started."""

    def __init__(self, command: str) -> None:
        if not command.strip():
            raise InputError('--run needs a command, as in --run "node game.js".')
        self.command = command
        self.notes: list[str] = []
        self.extra_seconds: int | None = None  # for starting; the first run tells

    def play(self, cases: list[Case]) -> Results:
        """Start the program afresh, and give it these cases in order."""
        if self.extra_seconds is None:
            cases = cases[:1]  # This run measures how long it takes to start.

        @cache
        def run_first(count: int) -> Results:
            """Run the program on the first `count` cases."""
            return self.results_of(cases[:count])

        results = run_first(len(cases))
        if not broke_down(results):
            return results
        # Answers that were not flushed are lost, so the case at fault may be a later
        # one than it seems. Find the fewest cases that break the program.
        fewest = len(results.answers)
        count = first_true(lambda n: broke_down(run_first(n)), fewest, len(cases))
        earlier = run_first(count - 1).answers if count > 1 else []
        broken = run_first(count)
        return Results([*earlier, broken.answers[-1]], broken.printed)

    def results_of(self, cases: list[Case]) -> Results:
        """The answers of one run, with a trouble in place of the first one missing."""
        seconds = running.START_SECONDS
        if self.extra_seconds is not None:
            areas = [case.area for case in cases]
            # Allow for the largest case or a share of all of them, whichever is more.
            cells = max(*areas, sum(areas) // LEEWAY)
            seconds = self.extra_seconds + running.seconds_for(cells)
        run = self.run(cases, seconds)
        if self.extra_seconds is None:
            took = 0 if run.stop else run.seconds
            self.extra_seconds = math.floor(SLOWER_START * took)

        answers, rest = answers_in(run.lines, cases)
        ended_cleanly = not rest and not run.stop
        if len(answers) == len(cases):
            if ended_cleanly:
                return Results(answers, run.printed)
            answers.pop()
        elif answers and ended_cleanly and run.status == 0:
            return Results([*answers, STOPS_EARLY], run.printed)
        return Results([*answers, trouble_in(run, seconds)], run.printed)

    def run(self, cases: list[Case], seconds: int) -> Run:
        """Run the command once. On Windows, where it is not split, no shell is used."""
        text = "".join(f"{line}\n" for case in cases for line in input_lines(case))
        # An answer has a line for each row, and one more for the state.
        answer_lines = sum(case.height + 1 for case in cases)
        # Blank lines are allowed, so there is room for one after each of those.
        blank_lines = answer_lines
        most_lines = answer_lines + blank_lines + SPARE_LINES
        limits = Limits(seconds, seconds, most_lines)
        problem = f"Cannot run {self.command}. Check its name and folder."
        try:
            run = running.run(self.command, text, limits, shell=sys.platform != "win32")
        except OSError as error:
            raise InputError(problem, str(error.strerror)) from None
        if run.status in CANNOT_RUN and not run.lines:
            raise InputError(problem, *run.printed[-1:])
        return run

    def right_form(self, shown: Shown) -> list[str]:
        """An answer, as the program should print it."""
        return [*shown.rows, shown.state]

    def line_to_paste(self, cases: list[Case]) -> str:
        """A shell command that gives the program just these cases."""
        text = "\\n".join(line for case in cases for line in input_lines(case))
        if sys.platform == "win32":
            return f"{python_command()} -c \"print('{text}')\" | {self.command}"
        is_compound = re.search("[;&|]", self.command)
        command = f"({self.command})" if is_compound else self.command
        return f"printf '{text}\\n' | {command}"


def broke_down(results: Results) -> bool:
    """Whether a run ended in a crash or a hang."""
    last = results.answers[-1]
    return isinstance(last, Trouble) and last.kind is not TroubleKind.WRONG_FORM


def first_true(test: Callable[[int], bool], low: int, high: int) -> int:
    """The first number from low to high that passes a test. All after it pass too.

    A test that passes may mean a wait for a hang, so small numbers are tried first.
    """
    # Double `low` until the number is known to be at most twice that. Then bisect.
    while 2 * low < high and not test(2 * low - 1):
        low *= 2
    high = min(high, 2 * low)
    while low < high:
        middle = (low + high) // 2
        if test(middle):
            high = middle
        else:
            low = middle + 1
    return low


def input_lines(case: Case) -> list[str]:
    """A case as the program reads it."""
    lines = [f"{case.width} {case.height} {len(case.mines)} {len(case.moves)}"]
    lines += [f"{row} {col}" for row, col in sorted(case.mines)]
    lines += [f"{action[0]} {row} {col}" for action, row, col in case.moves]
    return lines


def answers_in(lines: list[str], cases: list[Case]) -> tuple[list[Answer], list[str]]:
    """The whole answers in a program's output, and the lines that are left over.

    Blank lines are passed over. So the picture of a finished game, which may have
    blank rows, can be short: it ends at the state.
    """
    answers: list[Answer] = []
    taken: list[str] = []
    for line in filter(str.strip, lines):
        taken.append(line.rstrip())
        if len(answers) == len(cases):
            continue
        case = cases[len(answers)]
        is_past_the_rows = len(taken) > case.height
        if taken[-1] in STATES or is_past_the_rows:
            *rows, state = taken
            answers.append(Shown(tuple(rows), state))
            taken = []
    return answers, taken


def trouble_in(run: Run, seconds: int) -> Trouble:
    """Why a run did not give just one answer for each case."""
    if run.stop is Stop.TOO_SLOW:
        error = f"It was still running after {seconds} s."
        return Trouble(TroubleKind.HANG, error, (UNTIL_THE_END,))
    if run.stop is Stop.TOO_MUCH_OUTPUT:
        return Trouble(TroubleKind.CRASH, "It printed without end.", (UNTIL_THE_END,))
    if run.status != 0:
        too_deep = any(line.startswith("RecursionError") for line in run.printed)
        return Trouble(TroubleKind.CRASH, ending_text(run.status), too_deep=too_deep)
    error = "For each case it must print the rows, then the state, and nothing else."
    return Trouble(TroubleKind.WRONG_FORM, error, tuple(run.lines))
