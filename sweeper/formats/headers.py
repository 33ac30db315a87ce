"""Numbers above a board that give its size, and perhaps its mine total.

Programs disagree on whether the width or the height comes first. So the rows decide:
numbers are a header if they agree with the rows in either order, and cannot be a row.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from minesweeper import MAX_SIDE, InputError, plural
from sweeper.formats import kata, layers, notes, rulers, tokens
from sweeper.formats.symbols import BLANK, Symbols
from sweeper.formats.text import Line, Lines, PastedText, symbols_in, without_blanks
from sweeper.formats.tokens import Rows

NUMBER = "[1-9][0-9]{0,4}"
NUMBERS = re.compile(rf'[ \t"]*{NUMBER}(?:(?:[ \t,;"]+|x| x ){NUMBER}){{0,2}}[ \t,;"]*')
MOST_NUMBERS = 3  # the two sides and the total
Size = tuple[int, int]  # width and height


class Body(NamedTuple):
    """The rows under what may be a header."""

    page: PastedText
    rows: Rows

    @property
    def filled(self) -> list[int]:
        """How many tokens that are not blank each row has, if it has any."""
        counts = [len(row) - row.count(BLANK) for row in self.rows]
        return [count for count in counts if count]

    @property
    def is_table(self) -> bool:
        """Whether an empty field may be a cell."""
        return tokens.is_table(self.page.lines, {})

    @property
    def has_zero(self) -> bool:
        """Whether zeros are written out."""
        return any("0" in row for row in self.rows)

    @property
    def may_have_blank_cells(self) -> bool:
        """Whether spaces may be zeros, and so be missing from the ends of lines."""
        if self.has_zero:
            return False
        return any(BLANK in row or not row for row in self.rows) or self.is_uneven

    @property
    def is_uneven(self) -> bool:
        """Whether the rows differ in length, if blanks are only gaps."""
        return len(set(self.filled)) > 1

    def sizes(self) -> list[Size]:
        """Each width and height that the rows can have as they stand."""
        commonest_width, _ = Counter(self.filled).most_common(1)[0]
        sizes = [(commonest_width, len(self.filled))]
        if self.is_table or self.may_have_blank_cells:
            width = max(map(len, self.rows))
            sizes.append((width, len([row for row in self.rows if row])))
            sizes.append((width, len(self.rows)))
        return sizes

    def can_be_padded_to(self, width: int, height: int) -> bool:
        """Whether the rows have this size, once blank cells are put back."""
        outside = [row[width:] for row in self.rows] + self.rows[height:]
        is_inside = all(set(row).issubset({BLANK}) for row in outside)
        return self.may_have_blank_cells and is_inside and height <= len(self.rows)


def take_off(page: PastedText, given: Symbols) -> PastedText | None:
    """Take off a header that agrees with the rows, or return None if none does."""
    for header, body in possible_headers(page, given):
        if found := with_size(header, body):
            return found
    return None


def check_first_lines(page: PastedText, given: Symbols) -> None:
    """Refuse leading numbers that are no row, above rows that they do not describe."""
    for header, body in possible_headers(page, given):
        is_regular = len(body.filled) > 1 and not body.is_uneven
        is_a_bad_row = any(is_as_wide(line, body) for line in header)
        if is_regular and not is_a_bad_row and not body.page.width:
            width, height = body.sizes()[0]
            lines = notes.line_names({line.number for line in header})
            raise InputError(
                f"The numbers in {lines} are neither a whole row nor the size of the "
                f"board, which below them has {plural(height, 'row')} of "
                f"{plural(width, 'cell')}. Fix those numbers, or delete them."
            )


def possible_headers(page: PastedText, given: Symbols) -> Iterator[tuple[Lines, Body]]:
    """Yield each run of leading lines that may be a header, with the rows under it.

    The longest run comes first. A ruler is no header, and nor are lines that could all
    be rows.
    """
    lines = leading_numbers(page.lines)
    for count in range(len(lines), 0, -1):
        header = lines[:count]
        body = body_under(header, page, given)
        if not body or any(is_a_ruler(line, body) for line in header):
            continue
        if not all(could_be_a_row(line, body) for line in header):
            yield header, body


def leading_numbers(lines: Lines) -> Lines:
    """The first lines, as long as they hold only the few numbers of a header."""
    header: Lines = []
    for line in without_blanks(lines[:MAX_SIDE]):
        if (
            not NUMBERS.fullmatch(line.text)
            or rulers.columns_counted(line) > MOST_NUMBERS
        ):
            break
        if len(numbers_in([*header, line])) > MOST_NUMBERS:
            break
        header.append(line)
    return header


def numbers_in(lines: Lines) -> list[int]:
    """The numbers of a header."""
    return [int(one) for line in lines for one in re.findall("[0-9]+", line.text)]


def body_under(header: Lines, page: PastedText, given: Symbols) -> Body | None:
    """The rows that are left if these lines are a header, or None if there are none."""
    numbers = numbers_in(header)
    if len(numbers) == MOST_NUMBERS:
        page = page._replace(total=numbers[-1])
    under = page.lines[page.lines.index(header[-1]) + 1 :]
    try:
        page = layers.take_off_all(page.keeping(under, notes.HEADER), given)
    except InputError:
        return None
    if kata.spaces_are_cells(page.lines):
        body = Body(page, [list(line.text) for line in page.lines])
    else:
        body = Body(page, tokens.split(page.lines, given))
    return body if body.filled else None


def is_as_wide(line: Line, body: Body) -> bool:
    """Whether a line would be as wide as the rows, if its digits were cells."""
    widths = {width for width, _ in body.sizes()}
    if body.is_table:
        # The first row as it came, in case its row number is a clue after all.
        first_row = body.page.source[body.page.lines[0].number - 1]
        widths.add(len(tokens.fields_of(first_row.text)))
        return len(tokens.fields_of(line.text)) in widths
    return len(line.characters) in widths


def is_a_ruler(line: Line, body: Body) -> bool:
    """Whether a line counts the columns of the rows."""
    return rulers.columns_counted(line) in {width for width, _ in body.sizes()}


def could_be_a_row(line: Line, body: Body) -> bool:
    """Whether a line of numbers could be the top row."""
    if not line.symbols.issubset(symbols_in(body.page.lines)):
        return False
    # Where spaces may be zeros, a row may have any number of digits.
    may_be_short = not (body.has_zero or body.is_table or "0" in line.text)
    is_too_long = len(line.characters) > max(map(len, body.rows))
    if is_too_long and not body.may_have_blank_cells:
        return False
    if not may_be_short and not is_as_wide(line, body):
        return False
    cells = tokens.fields_of(line.text) if body.is_table else list(line.characters)
    return could_be_clues(cells)


def could_be_clues(cells: list[str]) -> bool:
    """Whether each number of a top row has enough cells round it that are not open."""
    for at, cell in enumerate(cells):
        near = cells[max(at - 1, 0) : at + 2]  # As many cells lie below it.
        covered_beside = [other for other in near if not other.isdigit()]
        most_mines = len(near) + len(covered_beside)
        if cell.isdigit() and int(cell) > most_mines:
            return False
    return True


def with_size(header: Lines, body: Body) -> PastedText | None:
    """The text under a header, with the size and total that the header gives.

    This returns None if the header does not agree with the rows.
    """
    page = body.page
    numbers = numbers_in(header)
    if len(numbers) == 1:  # Alone, it could be a side or the total.
        if numbers == [page.total]:
            return page
        numbers = [numbers[0], numbers[0]]
    # Each choice is the two sides, and the total if any. That may be last or first.
    choices = [(numbers[:2], numbers[2:])]
    if len(numbers) == MOST_NUMBERS:
        choices.append((numbers[1:], numbers[:1]))
    for (first, second), rest in choices:
        if size := fitting_size(first, second, header, body):
            width, height = size
            # A size that is written as 4x3 has the width first by custom.
            is_turned = height != first and "x" not in symbols_in(header)
            total = rest[0] if rest else page.total
            return page._replace(
                width=width, height=height, total=total, is_width_first=is_turned
            )
    return None


def fitting_size(first: int, second: int, header: Lines, body: Body) -> Size | None:
    """The width and height that two numbers give, in the order that fits the rows."""
    orders = [(second, first), (first, second)]  # Rows first is the more usual.
    # If a ruler has given the width, the order must agree with it.
    orders = [size for size in orders if body.page.width in (0, size[0])]
    fitting = [size for size in orders if size in body.sizes()]
    if not could_be_a_row(header[-1], body):  # Padding could make up for a lost row.
        fitting += [size for size in orders if body.can_be_padded_to(*size)]
    return fitting[0] if fitting else None
