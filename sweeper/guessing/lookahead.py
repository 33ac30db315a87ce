"""What a guess would show, and what the odds would be then.

Two shortcuts make this quick, and neither was found to cost a game. Only the groups
round the guess are counted again. And in place of the mine total, each mine is as
likely as one on a loose cell: that chance is the density. With no loose cell, it is the
share of all the unknown cells that are mines.

The fillings of those groups make a table. Boxes are cut in two, so that each lies
wholly beside the guess or wholly away from it. Then a row tells how many mines the
guess would see, and the odds after a number are an average over the rows that fit it.
A row, or a sum of rows, is packed into one integer, as `tables.py` explains.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from minesweeper import Cell
from solver import Box, Knowledge, MineCounts, Patterns, TooHard, loose_cells
from sweeper.guessing import tables
from sweeper.guessing.tables import WHOLE, Packed, Row, Table, weight_of

# A box goes by its index. The groups' boxes come after these two.
LOOSE_BOX = 0  # It may be empty.
OPENED_BOX = 1  # It is always empty. An imagined move's cell is said to be in it.

ODDS_OF_EMPTY = 1.0  # Like a certain mine, an empty box offers nothing to reveal.
MOST_IMAGINED_ROWS = 600  # in a table for a second move, since many of those are tried


class Groups:
    """The groups of a position. Each gets its table when that is first needed."""

    def __init__(self, known: Knowledge, count: MineCounts) -> None:
        """Give each box of the position an index, and work out the density."""
        self.known = known
        loose = loose_cells(known)
        if loose:
            self.density = count.with_mine[loose] / count.total
        else:
            self.density = (known.total - len(known.mines)) / len(known.unknown)
        self.boxes: list[Box] = [loose, frozenset()]  # LOOSE_BOX and OPENED_BOX
        self.group_of: dict[int, tuple[Patterns, list[int]]] = {}
        self.tables: dict[Patterns, Table | None] = {}  # None if it is too large
        # The unknown cells that touch a cell. Few are asked for, but those very often.
        self.near = cache(
            lambda cell: known.unknown.intersection(known.neighbours[cell])
        )
        for patterns in known.swept.values():
            first = len(self.boxes)
            self.boxes += patterns.choices  # Its keys are the group's boxes.
            columns = list(range(first, len(self.boxes)))
            self.group_of.update(dict.fromkeys(columns, (patterns, columns)))

    def table_of(self, box: int) -> Table:
        """The table that has this box. Raises TooHard."""
        patterns, columns = self.group_of[box]
        if patterns not in self.tables:
            self.tables[patterns] = None  # It stays so if the next line raises.
            self.tables[patterns] = tables.group_table(patterns, columns, self.density)
        if table := self.tables[patterns]:
            return table
        raise TooHard("The group is too large to look ahead.")


@dataclass(slots=True)
class Situation:
    """The odds as they are, or as they would be after a guess."""

    groups: Groups
    imagined: Table  # It stands in for the groups that the guess has changed.
    boxes: list[Box]
    box_of: dict[Cell, int]  # for each unknown cell
    odds: list[float]  # of each box

    def risk(self, cell: Cell) -> float:
        """The odds of an unknown cell."""
        return self.odds[self.box_of[cell]]

    def table_of(self, boxes: Iterable[int]) -> Table:
        """One table that has all these boxes, but the loose one. Raises TooHard."""
        joint = tables.NO_BOXES
        for box in boxes:
            if box == LOOSE_BOX or box in joint.columns:
                continue
            is_imagined = box in self.imagined.columns
            table = self.imagined if is_imagined else self.groups.table_of(box)
            joint = joint.join(table) if joint.columns else table
        if self.imagined.columns and len(joint.rows) > MOST_IMAGINED_ROWS:
            raise TooHard("There are too many ways to look two moves ahead.")
        return joint


def present_situation(known: Knowledge, count: MineCounts) -> Situation:
    """The odds of a position as it stands, before any guess is imagined.

    `count` is what `count_layouts(known)` has just returned.
    """
    groups = Groups(known, count)
    odds = []
    box_of: dict[Cell, int] = {}
    for index, box in enumerate(groups.boxes):
        odds.append(count.with_mine[box] / count.total if box else ODDS_OF_EMPTY)
        box_of.update(dict.fromkeys(box, index))
    return Situation(groups, tables.NO_BOXES, groups.boxes, box_of, odds)


class Future:
    """All that may follow a guess, if it is safe. It has its own boxes, cut to fit it.

    Its numbers leave out the mines that are settled already.
    """

    def __init__(self, before: Situation, guess: Cell) -> None:
        """Make the table of the boxes round a guess. Raises TooHard."""
        self.before = before
        self.guess = guess
        self.boxes = before.boxes.copy()
        self.box_of = before.box_of.copy()
        self.box_of[guess] = OPENED_BOX
        own_box = before.box_of[guess]

        beside: dict[int, list[Cell]] = defaultdict(list)
        for cell in before.groups.near(guess):
            beside[self.box_of[cell]].append(cell)
        beside.pop(OPENED_BOX, None)
        loose = beside.pop(LOOSE_BOX, [])

        self.table = before.table_of([own_box, *beside])
        if own_box != LOOSE_BOX:
            size = len(self.boxes[own_box])
            self.table = self.table.suppose(own_box, size, is_mine=False)
            self.boxes[own_box] -= {guess}
        boxes_beside = [self.split_off(cells, box) for box, cells in beside.items()]
        self.rows_that_see = self.table.rows_by_mines_in(boxes_beside)

        # The loose cells beside the guess make the last box. To give them their rows
        # only when they are needed is quicker. The loose box itself stays as it was.
        self.one_loose_mine = 1 << self.table.next_shift()
        self.loose_weights = chances_of_mines(len(loose), before.groups.density)
        self.columns = [*self.table.columns, self.add_box(loose)]
        self.sums = self.sums_by_number()

    def add_box(self, cells: list[Cell]) -> int:
        """Give these cells a box of their own, and return its index."""
        index = len(self.boxes)
        self.boxes.append(frozenset(cells))
        for cell in cells:
            self.box_of[cell] = index
        return index

    def split_off(self, cells: list[Cell], box: int) -> int:
        """Return the index of a box of just these cells, cutting theirs if need be."""
        whole = self.boxes[box]
        if len(cells) == len(whole):
            return box
        self.boxes[box] = whole.difference(cells)
        new_box = self.add_box(cells)
        self.table = self.table.cut(box, len(whole), new_box, len(cells))
        return new_box

    def sums_by_number(self) -> dict[int, Packed]:
        """For each number that the guess could show, the sum of the rows that fit."""
        sums: dict[int, Packed] = defaultdict(int)
        for seen, rows in self.rows_that_see.items():
            row_sum = tables.add_up(rows)
            # The guess shows `seen` if its loose neighbours have no mine, and so on up.
            # One more loose mine in every row adds the rows' total weight to its digit.
            one_more = weight_of(row_sum) * self.one_loose_mine
            for number, weight in enumerate(self.loose_weights, start=seen):
                sums[number] += weight * row_sum
                row_sum += one_more
        return sums

    def numbers(
        self, more_likely_than: float = 0.0
    ) -> Iterator[tuple[int, float, list[float]]]:
        """Each number that the guess could show, its chance, and the odds after it."""
        total_weight = weight_of(sum(self.sums.values()))
        new_boxes = len(self.boxes) - len(self.before.boxes)
        for number, row_sum in self.sums.items():
            weight = weight_of(row_sum)
            chance = weight / total_weight
            if chance > more_likely_than:
                mines = tables.unpack(row_sum, len(self.columns))
                odds = self.before.odds + [ODDS_OF_EMPTY] * new_boxes
                # Digit 0 is the weight, so the columns start at digit 1.
                for digit, box in enumerate(self.columns, start=1):
                    if size := len(self.boxes[box]):
                        odds[box] = mines[digit] / (weight * size)
                    else:
                        odds[box] = ODDS_OF_EMPTY
                yield number, chance, odds

    def situation_after(self, number: int, odds: list[float]) -> Situation:
        """How things stand once this number is seen, given the odds after it."""
        # This makes the chances of the rows that fit the number add up to 1.
        scale = WHOLE / weight_of(self.sums[number])
        rows: list[Row] = []
        for on_loose, weight in enumerate(self.loose_weights):
            loose_mines = on_loose * self.one_loose_mine
            for chance, mines in self.rows_that_see.get(number - on_loose, ()):
                rows.append((chance * weight * scale, mines + loose_mines))
        imagined = Table(self.columns, rows)
        return Situation(self.before.groups, imagined, self.boxes, self.box_of, odds)


@lru_cache(maxsize=16)
def chances_of_mines(cells: int, density: float) -> list[int]:
    """The chance, out of WHOLE, of each number of mines on so many loose cells."""
    chances = []
    for mines in range(cells + 1):
        ways = math.comb(cells, mines)
        chance = ways * density**mines * (1 - density) ** (cells - mines)
        chances.append(math.ceil(chance * WHOLE))
    return chances
