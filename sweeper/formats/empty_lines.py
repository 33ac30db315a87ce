"""An empty line at the edge of a board whose cells may be blank: a row, or a gap?"""

from minesweeper import InputError
from sweeper.formats import notes, tokens, zeros
from sweeper.formats.board import check_size
from sweeper.formats.symbols import BLANK
from sweeper.formats.text import Line, PastedText
from sweeper.formats.tokens import Rows

CURE = (
    "If so, give the size and total in a first line such as 9x9x10. If not, delete it."
)
WORDS = (notes.TITLE, notes.REMARK)


def without_those_at_titles(rows: Rows, page: PastedText) -> tuple[Rows, PastedText]:
    """The board without empty lines that only set it off from a title or a remark."""
    texts = [line.text for line in page.lines if line.text]
    is_even = len({len(text) for text in texts}) == 1
    keeps_its_blanks = is_even and any(text.endswith(" ") for text in texts)
    is_table = tokens.is_table(page.lines, {})
    gaps = set()
    for run in runs_at_titles(rows, page):
        if is_table and len(run) == 1 and is_needed(run[0], rows, page):
            continue
        for line in run:
            if not line.text and (keeps_its_blanks or is_table):
                gaps.add(line)
            elif is_even and line.text and not line.text.strip(" "):
                break  # Nobody types a gap as a full row of spaces.
            else:
                raise InputError(
                    f"Line {line.number} is empty, and lies beside a line of words. "
                    f"Is it a row of the board? {CURE}"
                )
    return without(gaps, rows, page)


def is_needed(line: Line, rows: Rows, page: PastedText) -> bool:
    """Whether the clues fit only if an empty line is a row of hidden cells."""
    if page.total is None:
        return False
    check_size(len(rows[0]), len(rows))
    whole = zeros.taking(BLANK, "H", rows)
    rest = whole[1:] if line == page.lines[0] else whole[:-1]
    if not rest or not zeros.fits(whole, page.total):
        return False
    return not zeros.fits(rest, page.total)


def without_those_at_zeros(rows: Rows, page: PastedText) -> tuple[Rows, PastedText]:
    """Take off the empty lines that lie between a table's words and a row with a 0.

    They cannot be hidden cells, since the 0 would have opened them. Any other empty
    edge that touches a 0 is refused.
    """
    gaps = set()
    for run in runs_at_titles(rows, page):
        places = [page.lines.index(line) for line in run]
        # Take the run, and one row on each side of it.
        around = rows[max(min(places) - 1, 0) : max(places) + 2]
        if any("0" in row for row in around):
            gaps.update(run)
    rows, page = without(gaps, rows, page)
    edges = [
        f"Line {page.lines[0].number}",
        "The first column",
        f"Line {page.lines[-1].number}",
        "The last column",
    ]
    turned = rows
    for edge in edges:
        first_filled = next((row for row in turned if set(row) != {BLANK}), [])
        if set(turned[0]) == {BLANK} and "0" in first_filled:
            raise InputError(
                f"{edge} is empty, but a 0 would have opened hidden cells on that "
                f"side. Is it a part of the board? {CURE}"
            )
        turned = tokens.turned(turned)
    return rows, page


def runs_at_titles(rows: Rows, page: PastedText) -> list[list[Line]]:
    """Find the runs of empty lines that lie between the board and a line of words.

    There may be one at the top and one at the bottom. Each has its outermost line
    first.
    """
    words = {line.number for role in WORDS for line in page.taken_for(role)}
    pairs = list(zip(page.lines, rows, strict=True))
    top = leading_empty_lines(pairs)
    bottom = leading_empty_lines(pairs[::-1])
    runs = []
    if top and top[0].number - 1 in words:
        runs.append(top)
    if bottom and bottom[0].number + 1 in words:
        runs.append(bottom)
    return runs


def leading_empty_lines(pairs: list[tuple[Line, list[str]]]) -> list[Line]:
    """Of some lines with their rows, the lines before the first row with a cell."""
    run = []
    for line, row in pairs:
        if set(row) != {BLANK}:
            break
        run.append(line)
    return run


def without(gaps: set[Line], rows: Rows, page: PastedText) -> tuple[Rows, PastedText]:
    """Take these lines out of the rows and the text, and note them as gaps."""
    kept = [row for line, row in zip(page.lines, rows, strict=True) if line not in gaps]
    return kept, page.without(gaps, notes.GAP)
