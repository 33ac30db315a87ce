"""What the reader took for something other than cells, and how it says so."""

from collections.abc import Iterable
from typing import NamedTuple

TITLE = "a title"
REMARK = "a remark"
HEADER = "a header"
RULER = "a ruler"
LETTERS = "a ruler of letters"
ROW_NUMBERS = "row numbers"
GAP = "a gap"

SHORTEST_RANGE = 3  # Fewer lines in a row are named one by one.


class Note(NamedTuple):
    """Some lines, or a part of every line, and what they were taken for."""

    role: str  # such as TITLE
    lines: frozenset[int] = frozenset()
    part: str = ""  # such as "the first column"


def in_words(notes: Iterable[Note]) -> list[str]:
    """Turn notes into clauses, such as "line 1 is taken for a title"."""
    merged: dict[tuple[str, str], set[int]] = {}
    for note in notes:
        merged.setdefault((note.part, note.role), set()).update(note.lines)
    clauses = []
    for (part, role), lines in merged.items():
        subject = f"{part} {line_names(lines)}".strip()
        verb = "are" if len(lines) > 1 and not part else "is"
        clauses.append(f"{subject} {verb} taken for {role}")
    return clauses


def line_names(numbers: set[int]) -> str:
    """Name some lines for a sentence, as in "line 1" or "lines 1, 4 to 7 and 9"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if number - 1 not in numbers:
            runs.append([])
        runs[-1].append(number)
    names = []
    for run in runs:
        if len(run) >= SHORTEST_RANGE:
            names.append(f"{run[0]} to {run[-1]}")
        else:
            names.extend(map(str, run))
    if not names:
        return ""
    noun = "line" if len(numbers) == 1 else "lines"
    if len(names) == 1:
        return f"{noun} {names[0]}"
    all_but_last = ", ".join(names[:-1])
    return f"{noun} {all_but_last} and {names[-1]}"


def reading(width: int, height: int, meanings: str, notes: Iterable[Note]) -> str:
    """The sentence that says how a text was read."""
    clauses = "; ".join([meanings, *in_words(notes)])
    return f"Read as {width}x{height}: {clauses}."


def sentence(notes: Iterable[Note]) -> str:
    """A sentence of just the notes, to end an error. With no notes, it is empty."""
    clauses = in_words(notes)
    return f"In this reading, {'; '.join(clauses)}." if clauses else ""
