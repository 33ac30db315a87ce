"""Whether the blanks in a grid are zeros, hidden cells, or only gaps and margins."""

from typing import NamedTuple

from sweeper.formats import empty_lines, notes, tokens, zeros
from sweeper.formats.board import CLUES
from sweeper.formats.symbols import BLANK, Symbols
from sweeper.formats.text import PastedText
from sweeper.formats.tokens import Rows

CURE = "If spaces are cells, add --symbols zero=space or hidden=space."


class Grid(NamedTuple):
    """The cells of a board, and its pasted text with just one line for each row."""

    rows: Rows
    page: PastedText


def settle(
    split: Rows, page: PastedText, mines: int, given: Symbols
) -> tuple[Grid, Symbols]:
    """Decide whether a text's blanks are zeros, hidden cells or only gaps.

    This returns the grid, and the meaning of a blank if that has been found here.
    """
    whole = tokens.padded(split, page)
    rows = without_margins(whole, beside=CLUES + BLANK)
    if BLANK in given:
        return as_cells(rows if given[BLANK] == "0" else whole, split, page), {}
    # The box is the grid with every blank margin cut off.
    box = without_margins(rows, beside="")
    has_inner_blank = BLANK in zeros.symbols_of(box)
    # Empty lines alone prove nothing.
    has_margin = rows != box and BLANK in zeros.symbols_of(split)
    covered = [token for row in box for token in row if token not in CLUES + BLANK]
    if covered and zeros.is_open_question(rows, given):
        if has_inner_blank and zeros.touches_only_clues(BLANK, rows):
            return as_cells(rows, split, page), {BLANK: "0"}
        if (
            has_margin
            and zeros.passes(BLANK, rows, mines)
            and not zeros.find(box, mines, given)
        ):
            return as_cells(rows, split, page), {BLANK: "0"}
    # Some cell must be hidden. In a table, that may be an empty field.
    has_hidden = len(covered) > mines or "?" in covered or "H" in given.values()
    has_empty_field = BLANK in zeros.symbols_of(split)
    if has_empty_field and not has_hidden and tokens.is_table(page.lines, given):
        return as_hidden_cells(split, page, is_flooded(box)), {BLANK: "H"}
    may_be_cells = has_inner_blank and has_empty_field
    return as_gaps(split, page, CURE if may_be_cells else ""), {}


def is_flooded(rows: Rows) -> bool:
    """Whether each 0 has opened all that it touches, as it does in a game."""
    return zeros.touches_only_clues("0", rows)


def as_gaps(split: Rows, page: PastedText, cure: str = "") -> Grid:
    """Build the grid with blanks as mere gaps. Uneven rows are refused."""
    cells = [[token for token in row if token != BLANK] for row in split]
    lines = [line for line, row in zip(page.lines, cells, strict=True) if row]
    grid = Grid([row for row in cells if row], page.keeping(lines, notes.GAP))
    tokens.check_lengths(grid.rows, grid.page, cure)
    has_empty_field = any(BLANK in row and set(row) != {BLANK} for row in split)
    if has_empty_field and tokens.is_table(page.lines, {}):
        return grid._replace(page=grid.page.noting(notes.GAP, part="each empty field"))
    return grid


def as_hidden_cells(split: Rows, page: PastedText, has_flooded: bool) -> Grid:
    """The grid of a table whose empty fields are hidden cells."""
    kept = [at for at, line in enumerate(page.lines) if line.text.strip(' "')]
    page = page.keeping([page.lines[at] for at in kept], notes.GAP)
    rows = [split[at] for at in kept]
    tokens.check_lengths(rows, page, "Give each row as many fields.")
    if has_flooded and not page.height:
        rows, page = empty_lines.without_those_at_zeros(rows, page)
    return as_cells(rows, rows, page)


def as_cells(rows: Rows, split: Rows, page: PastedText) -> Grid:
    """Build the grid with blanks as cells, and note which blanks were taken so.

    `split` holds the tokens of each line. `rows` holds the same, once they have been
    padded or their margins have been cut off.
    """
    # These say where `rows` lies within `split`.
    top = first_filled(split) - first_filled(rows)
    left = first_filled_column(split) - first_filled_column(rows)
    right = left + max(map(len, rows), default=0)
    lengths = {line: len(row) for line, row in zip(page.lines, split, strict=True)}
    page = page.keeping(page.lines[top : top + len(rows)], notes.GAP)
    if not page.height:
        rows, page = empty_lines.without_those_at_titles(rows, page)
    empty = [
        line for line, row in zip(page.lines, rows, strict=True) if set(row) == {BLANK}
    ]
    short = [line for line in page.lines if lengths[line] < right and line not in empty]
    if empty:
        page = page.noting("a row of blank cells", empty)
    if short:
        page = page.noting("blank cells", short, part="what is missing at the end of")
    if all(row[0] == BLANK for row in rows):
        page = page.noting("blank cells", part="the first column")
    if all(row[-1] == BLANK for row in rows):
        page = page.noting("blank cells", part="the last column")
    return Grid(rows, page)


def first_filled(rows: Rows) -> int:
    """The place of the first row that is not blank, or 0 if they all are."""
    return next((at for at, row in enumerate(rows) if set(row) - {BLANK}), 0)


def first_filled_column(rows: Rows) -> int:
    """The place of the first column that is not blank, or 0 if they all are."""
    places = [at for row in rows for at, token in enumerate(row) if token != BLANK]
    return min(places, default=0)


def without_margins(rows: Rows, beside: str) -> Rows:
    """Cut off each blank margin, unless it touches only the tokens `beside`."""
    # Four quarter turns bring each side to the top, and leave the grid as it stood.
    for _ in range(4):
        rows = tokens.turned(without_top_margin(rows, beside))
    return rows


def without_top_margin(rows: Rows, beside: str) -> Rows:
    """Cut off the blank rows at the top, unless they touch only the tokens `beside`."""
    first = first_filled(rows)
    if set(rows[first]).issubset(beside):
        return rows
    return rows[first:]
