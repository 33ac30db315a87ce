"""Where some cells are, in few words: those in a line are named together."""

from collections.abc import Collection, Iterable
from itertools import groupby

from minesweeper import Cell, name

MOST_LISTED = 12  # cells that are named, however they lie
MOST_LINES = 4  # in which more cells than that may lie, and still be named


def places(cells: Collection[Cell]) -> str:
    """Say where cells are, as in "row 1, columns 2 to 4, and row 2, column 4"."""
    fewest_phrases = min(by_row(cells), by_column(cells), key=len)
    *others, last = fewest_phrases
    return f"{'; '.join(others)}, and {last}" if others else last


def by_row(cells: Collection[Cell]) -> list[str]:
    """A phrase for each row that has some of these cells, naming their columns."""
    return [
        f"row {row + 1}, {numbered('column', (c for r, c in cells if r == row))}"
        for row in sorted({row for row, _ in cells})
    ]


def by_column(cells: Collection[Cell]) -> list[str]:
    """A phrase for each column that has some of these cells, naming their rows."""
    return [
        f"column {col + 1}, {numbered('row', (r for r, c in cells if c == col))}"
        for col in sorted({col for _, col in cells})
    ]


def numbered(unit: str, indexes: Iterable[int]) -> str:
    """Name rows or columns, as in "row 1", "rows 1 and 2" or "rows 1 to 3 and 5"."""
    numbers = sorted(index + 1 for index in indexes)
    parts = []
    # Along a run, each number is ahead of its place in the list by the same amount.
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    noun = f"{unit}s" if len(numbers) > 1 else unit
    return f"{noun} {' and '.join(parts)}"


def is_long(cells: Collection[Cell]) -> bool:
    """Whether naming every one of these cells would take too long to hear."""
    lines = min(len(by_row(cells)), len(by_column(cells)))
    return len(cells) > MOST_LISTED and lines > MOST_LINES


def located(cells: Collection[Cell]) -> str:
    """The words that place a noun, such as "at row 1, column 2".

    Cells that are too many to name get only their count, and the first and last.
    """
    if is_long(cells):
        first_and_last = f"between {name(min(cells))} and {name(max(cells))}"
        return f"in {len(cells)} scattered places {first_and_last}"
    return f"at {places(cells)}"


def numbers_at(cells: Collection[Cell]) -> str:
    """Name and place some numbers, as in "number at row 1, column 2"."""
    noun = "number" if len(cells) == 1 else "numbers"
    return f"{noun} {located(cells)}"
