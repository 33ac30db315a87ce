"""Tables of fillings, which the look-ahead asks "what if?" of.

A table has a column for each of some boxes, and a row for each filling: each way to
share mines among them. A box goes by its index in a list of boxes.

The look-ahead needs very many weighted sums of rows. So a row's numbers are packed into
one integer, as digits are into a decimal number: 2 * 101 + 3 * 211 is 835, which holds
the sums of all the columns at once. The lowest digit of every row is 1, so in a sum it
is the total weight. Our digits have 64 bits, so that nothing carries.
"""

import math
import struct
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from solver import Partial, Patterns, TooHard

MOST_ROWS = 4000  # More would make a move slow.
MOST_COLUMNS = 200  # Beyond it, a row's weight may not fit a float.

DIGIT_BITS = 64
LARGEST_DIGIT: int = 2**DIGIT_BITS - 1

# A chance of 1, as an integer. A digit has room for 8 mines times two such chances. It
# is a prime so that no simple chance, such as 1/4, comes to a whole number, which the
# last bit of a float could round either way.
WHOLE = 268_435_399

Packed = int
Row = tuple[float, Packed]  # its chance, and the mines in each box
Filling = tuple[int, Packed]  # how many patterns have it, and its row without the 1


def unpack(packed: Packed, columns: int) -> tuple[int, ...]:
    """The digits of a sum of rows: its weight, and one for each column."""
    digits = 1 + columns
    # Q reads one digit: an unsigned integer of 8 bytes. < puts the lowest first.
    return struct.unpack(f"<{digits}Q", packed.to_bytes(8 * digits, "little"))


def weight_of(row_sum: Packed) -> int:
    """The total weight of a sum of rows, which is its lowest digit."""
    return row_sum & LARGEST_DIGIT


def add_up(rows: Iterable[Row]) -> Packed:
    """The sum of rows, by their chances. Rounding up keeps a rare mine from being 0."""
    return sum([math.ceil(chance * WHOLE) * mines for chance, mines in rows])


@dataclass(slots=True)
class Table:
    """Every way to share mines among some boxes, each with its chance."""

    columns: list[int]  # the box of each
    rows: list[Row]

    def shift(self, box: int) -> int:
        """The bit at which a box's digit starts."""
        return DIGIT_BITS * (1 + self.columns.index(box))

    def next_shift(self) -> int:
        """The bit at which the digit of one more column would start."""
        return DIGIT_BITS * (1 + len(self.columns))

    def suppose(self, box: int, size: int, is_mine: bool) -> "Table":
        """The table if one cell of a box is a mine, or is safe, without that cell.

        `size` is how many cells the box has. Each row's chance is multiplied by the
        chance that the cell is as supposed.
        """
        shift = self.shift(box)
        # A supposed mine leaves with its cell, which takes 1 from the box's digit.
        taken_out = 1 << shift if is_mine else 0
        rows = []
        for chance, mines in self.rows:
            in_box = (mines >> shift) & LARGEST_DIGIT
            # `alike` is how many cells of the box are as supposed, in this row.
            if alike := (in_box if is_mine else size - in_box):
                rows.append((chance * alike / size, mines - taken_out))
        return Table(self.columns, rows)

    def cut(self, box: int, size: int, new_box: int, new_size: int) -> "Table":
        """Move some cells of a box into a new one, sharing its mines in every way."""
        shift = self.shift(box)
        # Adding this to a row moves one mine from the old box's digit to the new.
        move_one = (1 << self.next_shift()) - (1 << shift)
        shares = ways_to_cut(size, new_size)
        rows = [
            (chance * share, mines + moved * move_one)
            for chance, mines in self.rows
            for moved, share in shares[(mines >> shift) & LARGEST_DIGIT]
        ]
        return Table([*self.columns, new_box], rows)

    def join(self, other: "Table") -> "Table":
        """The table of two separate parts of the board. Raises TooHard."""
        if len(self.rows) * len(other.rows) > MOST_ROWS:
            raise TooHard("There are too many ways to fill the boxes.")
        shift = self.next_shift()
        moved_rows = []  # the other table's rows, with their columns after ours
        for chance, mines in other.rows:
            without_weight = mines >> DIGIT_BITS
            moved_rows.append((chance, without_weight << shift))
        rows = [
            (chance * other_chance, mines + other_mines)
            for chance, mines in self.rows
            for other_chance, other_mines in moved_rows
        ]
        return Table(self.columns + other.columns, rows)

    def rows_by_mines_in(self, boxes: Iterable[int]) -> dict[int, list[Row]]:
        """Sort the rows by how many mines these boxes hold in all."""
        mask = sum([LARGEST_DIGIT << self.shift(box) for box in boxes])
        found = defaultdict(list)
        for row in self.rows:
            # This adds up the digits, just as 203 % 9 is 2 + 0 + 3.
            found[(row[1] & mask) % LARGEST_DIGIT].append(row)
        return found


NO_BOXES = Table(columns=[], rows=[(1.0, 1)])  # one certain row, of only its 1


def group_table(patterns: Patterns, columns: list[int], density: float) -> Table:
    """The fillings of one group, if each mine is as likely as the density says."""
    if len(columns) > MOST_COLUMNS:
        raise TooHard("The group is too large to look ahead.")
    per_mine = density / (1 - density)
    fewest = min(patterns.tally)
    weights = {mines: per_mine ** (mines - fewest) for mines in patterns.tally}
    total = sum([weights[mines] * ways for mines, ways in patterns.tally.items()])
    rows = []
    for ways, in_boxes in fillings(patterns):
        mines = in_boxes % LARGEST_DIGIT  # the sum of its digits
        # Shift the boxes up a digit, to make room for the 1 that every row has.
        rows.append((ways * weights[mines] / total, (in_boxes << DIGIT_BITS) + 1))
    return Table(columns, rows)


def fillings(patterns: Patterns) -> list[Filling]:
    """A group's fillings, found as listing.py finds its patterns. Raises TooHard."""
    # For each Partial, the ways to fill the boxes that come after it.
    endings = {end: [(1, 0)] for end in patterns.ends.values()}
    for choices in reversed(patterns.choices.values()):
        longer: dict[Partial, list[Filling]] = defaultdict(list)
        for before, mines, ways, after in choices:
            found = longer[before]
            for later_ways, later in endings.get(after, ()):
                # This box's mines become the lowest digit, below the later boxes'.
                found.append((ways * later_ways, (later << DIGIT_BITS) + mines))
        if sum(map(len, longer.values())) > MOST_ROWS:
            raise TooHard("There are too many ways to fill the boxes.")
        endings = longer
    (found,) = endings.values()  # Only the start is left in it.
    return found


@cache
def ways_to_cut(size: int, new_size: int) -> list[list[tuple[int, float]]]:
    """For each number of mines in a box, how many a part of it gets, and how often."""
    rest = size - new_size
    shares: list[list[tuple[int, float]]] = [[] for _ in range(size + 1)]
    for moved in range(new_size + 1):
        for left in range(rest + 1):
            ways = math.comb(new_size, moved) * math.comb(rest, left)
            shares[moved + left].append((moved, ways / math.comb(size, moved + left)))
    return shares
