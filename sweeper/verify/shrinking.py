"""Making a failure as small as it will go, and seeing whether it fails alone."""

import time
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from sweeper.verify.cases import Case, is_hang
from sweeper.verify.judge import Attempt, Judge

BATCH = 40  # smaller cases that are tried in one process
BATCH_CELLS = 20_000  # On a very large board there are fewer.
# A search for a smaller failure stops after this. Only a slow program takes so long.
SECONDS = 10

Item = TypeVar("Item")


class Replayed(NamedTuple):
    """A failure that has been run again, with as little before it as will do."""

    attempt: Attempt
    printed: list[str]  # what the program printed in that run
    is_steady: bool  # False if it did not fail again


def smallest(judge: Judge, failure: Attempt, keep_size: bool) -> Attempt:
    """Keep taking a smaller case that still fails, until there is none."""
    deadline = time.monotonic() + SECONDS
    tried = {failure.case}
    candidates = smaller_cases(failure.case, keep_size)
    while time.monotonic() < deadline:
        # Cases that only just end in time would make a whole batch slow.
        is_slow = is_hang(failure.got) or failure.case.area > BATCH_CELLS
        count = 1 if is_slow else min(BATCH, BATCH_CELLS // failure.case.area)
        untried = (case for case in candidates if case not in tried)
        batch = list(islice(judge.fair(untried), count))
        if not batch:
            break
        if smaller := judge.first_failure(batch):
            failure = smaller
            tried.update(smaller.earlier)
            candidates = smaller_cases(failure.case, keep_size)
        else:
            tried.update(batch)
    return failure


def smaller_cases(case: Case, keep_size: bool) -> Iterator[Case]:
    """Cases with fewer moves, mines, rows or columns. The largest cuts come first."""
    for moves in with_a_part_cut(case.moves):
        yield case._replace(moves=tuple(moves))
    for mines in with_a_part_cut(sorted(case.mines)):
        yield case._replace(mines=frozenset(mines))
    rows = list(range(case.height))
    cols = list(range(case.width))
    if not keep_size:
        yield from (case.rearranged(kept, cols) for kept in with_a_part_cut(rows))
        yield from (case.rearranged(rows, kept) for kept in with_a_part_cut(cols))
    # Some things can go only together: a mine and its flag, or a flag put on and off.
    for cell in dict.fromkeys(move.cell for move in case.moves):
        others = tuple(move for move in case.moves if move.cell != cell)
        yield case._replace(moves=others)
        yield case._replace(moves=others, mines=case.mines - {cell})


def with_a_part_cut(items: Sequence[Item]) -> Iterator[list[Item]]:
    """The items without one half, then without one quarter, and so on down to one."""
    length = len(items)
    while length > 1:
        length = (length + 1) // 2  # half, rounded up
        for start in reversed(range(0, len(items), length)):
            yield [*items[:start], *items[start + length :]]


def replayed(judge: Judge, failure: Attempt) -> Replayed:
    """Run the case alone. If it then passes, find which earlier cases make it fail."""
    if alone := fails_after(judge, failure.case, []):
        return alone
    again = fails_after(judge, failure.case, failure.earlier)
    if again is None:
        return Replayed(failure._replace(earlier=[]), [], is_steady=False)
    deadline = time.monotonic() + SECONDS
    choices = with_a_part_cut(failure.earlier)
    while time.monotonic() < deadline:
        earlier = next(choices, None)
        if not earlier:
            break
        if shorter := fails_after(judge, failure.case, earlier):
            again = shorter
            choices = with_a_part_cut(earlier)
    return again


def fails_after(judge: Judge, case: Case, earlier: list[Case]) -> Replayed | None:
    """The failure, if the case fails in a new process that is given these first."""
    answers, printed = judge.program.play([*earlier, case])
    ended_before_the_case = len(answers) <= len(earlier)
    if ended_before_the_case or not judge.is_wrong(case, answers[-1]):
        return None
    return Replayed(Attempt(case, answers[-1], earlier), printed, is_steady=True)
