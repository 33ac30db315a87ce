"""Whether the blanks in a grid are zeros, hidden cells, or only gaps and margins."""

from sweeper.formats import tokens, zeros
from sweeper.formats.board import CLUES
from sweeper.formats.symbols import BLANK, Symbols
from sweeper.formats.text import Page
from sweeper.formats.tokens import Rows

CURE = " If spaces are cells, add --symbols zero=space or hidden=space."


def settle(split: Rows, page: Page, mines: int, given: Symbols) -> tuple[Rows, Symbols]:
    """The cells of the board, and the meaning of a blank if it is one of them."""
    whole = tokens.padded(split, page)
    rows = without_margins(whole, beside=CLUES + BLANK)
    if BLANK in given:
        return (rows if given[BLANK] == "0" else whole), {}
    box = without_margins(rows, beside="")
    has_inner_blank = BLANK in zeros.symbols_of(box)
    # Empty lines alone prove nothing.
    has_margin = rows != box and BLANK in zeros.symbols_of(split)
    covered = [token for row in box for token in row if token not in CLUES + BLANK]
    if covered and zeros.is_open_question(rows, given):
        if has_inner_blank and zeros.touches_only_clues(BLANK, rows):
            return rows, {BLANK: "0"}
        if (
            has_margin
            and zeros.passes(BLANK, rows, mines)
            and not zeros.find(box, mines, given)
        ):
            return rows, {BLANK: "0"}
    # Some cell must be hidden. In a table, that may be an empty field.
    has_hidden = len(covered) > mines or "?" in covered or "H" in given.values()
    is_even = len({len(row) for row in split if row}) == 1
    if is_even and not has_hidden and tokens.is_table(page.lines, given):
        return [row for row in split if row], {BLANK: "H"}
    return tokens.without_gaps(split, page, CURE if has_inner_blank else ""), {}


def without_margins(rows: Rows, beside: str) -> Rows:
    """Cut off each blank margin, unless it touches only the tokens `beside`."""
    for _side in range(4):
        first = next((at for at, row in enumerate(rows) if set(row) != {BLANK}), 0)
        if not set(rows[first]) <= set(beside):
            rows = rows[first:]
        rows = list(map(list, zip(*rows[::-1], strict=True)))  # a quarter turn
    return rows
