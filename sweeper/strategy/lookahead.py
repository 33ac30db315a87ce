"""What a guess would show, and what the odds would be then.

Two shortcuts make this quick, and neither was found to cost a game. Only the groups
round the guess are counted again. And in place of the mine total, each mine is as
likely as one on a loose cell: that chance is the density.

The fillings of those groups make a table, with a column for each box. Boxes are cut in
two, so that each lies wholly beside the guess or wholly away from it. Then a row tells
how many mines the guess would see, and the odds after a number are an average over the
rows that fit it.

Here a box goes by its index in a list of boxes.
"""

import math
import operator
from collections.abc import Iterable
from typing import NamedTuple

from minesweeper import Cell
from solver import Box, Knowledge, MineCounts, Patterns, TooHard
from sweeper.strategy.listing import fillings

MOST_ROWS = 4000  # in the table for one guess; more would make a move slow
MOST_BOXES = 200  # in one group; beyond it a row's weight may not fit a float


class Outcome(NamedTuple):
    """One number that a guess could show."""

    chance: float  # given that the guess is safe
    odds: list[float]  # of each box, once that number is seen


class Future(NamedTuple):
    """All that may follow one guess. It cuts boxes in two, so it has its own boxes."""

    boxes: list[Box]
    box_of: dict[Cell, int]  # for each unknown cell but the guess
    outcomes: list[Outcome]  # from the lowest number up


class Row(NamedTuple):
    """One way to fill the boxes of a table."""

    weight: float  # how likely it is, compared with the other rows
    in_box: tuple[int, ...]  # the mines in each column's box
    seen: int  # how many of them are beside the guess; 0 until the boxes are cut


class Table(NamedTuple):
    """Every way to fill some boxes."""

    columns: list[int]  # the box of each
    rows: list[Row]


class Lookahead:
    """The futures of the guesses in one position."""

    def __init__(self, known: Knowledge, count: MineCounts) -> None:
        """`count` is what `count_layouts(known)` has just returned."""
        self.known = known
        self.boxes = list(count.with_mine)
        self.odds = [with_mine / count.total for with_mine in count.with_mine.values()]
        self.box_of: dict[Cell, int] = {}
        for index, box in enumerate(self.boxes):
            self.box_of.update(dict.fromkeys(box, index))

        self.groups = list(known.swept.values())
        self.group_of: dict[int, int] = {}  # for each box but the loose one
        for group, patterns in enumerate(self.groups):
            self.group_of.update(dict.fromkeys(self.columns_for(patterns), group))
        self.tables: dict[int, Table] = {}  # for each group, once it has been needed

        in_no_group = set(range(len(self.boxes))).difference(self.group_of)
        self.loose = min(in_no_group, default=None)
        if self.loose is None:
            self.density = (known.total - len(known.mines)) / len(known.unknown)
        else:
            self.density = self.odds[self.loose]

    def risk(self, cell: Cell) -> float:
        """The odds of an unknown cell, before any guess."""
        return self.odds[self.box_of[cell]]

    def future(self, guess: Cell) -> Future:
        """What may follow if this guess is safe. Raises TooHard."""
        near = frozenset(unknown_neighbours(self.known, guess))
        touched = {self.box_of[cell] for cell in (guess, *near)}
        in_groups = [index for index in touched if index != self.loose]
        table = self.joint_table({self.group_of[index] for index in in_groups})

        # The cells beside the guess leave each box, and make a new box at the end.
        boxes = self.boxes.copy()
        for index in in_groups:
            whole = boxes[index]
            beside = whole & near
            away = whole.difference(beside, [guess])
            column = table.columns.index(index)
            rows = cut(table.rows, column, len(whole), len(beside), len(away))
            table = Table([*table.columns, len(boxes)], rows)
            boxes[index] = away
            boxes.append(beside)

        # Loose cells need no column. Those beside the guess make the very last box,
        # and the loose box itself stays as it was.
        loose_beside: Box = frozenset()
        if self.loose is not None and self.loose in touched:
            loose_beside = boxes[self.loose] & near
            boxes.append(loose_beside)

        box_of = self.box_of.copy()
        del box_of[guess]
        for index in range(len(self.boxes), len(boxes)):
            box_of.update(dict.fromkeys(boxes[index], index))
        return Future(boxes, box_of, self.outcomes(table, boxes, len(loose_beside)))

    def columns_for(self, patterns: Patterns) -> list[int]:
        """A group's boxes, in the order that its fillings have them."""
        return [self.box_of[min(box)] for box in patterns.choices]

    def group_table(self, patterns: Patterns) -> Table:
        """The fillings of one group, weighted by the density."""
        if len(patterns.choices) > MOST_BOXES:
            raise TooHard("The group is too large to look ahead.")
        per_mine = self.density / (1 - self.density)
        fewest = min(patterns.tally)
        rows = []
        for in_box, ways in fillings(patterns, patterns.tally, MOST_ROWS):
            weight = ways * per_mine ** (sum(in_box) - fewest)
            rows.append(Row(weight, in_box, 0))
        return Table(self.columns_for(patterns), rows)

    def joint_table(self, groups: set[int]) -> Table:
        """The fillings of these groups, taken together."""
        joint = Table(columns=[], rows=[Row(weight=1.0, in_box=(), seen=0)])
        for group in groups:
            if group not in self.tables:
                self.tables[group] = self.group_table(self.groups[group])
            table = self.tables[group]
            joint = join(joint, table) if joint.columns else table
        return joint

    def outcomes(self, table: Table, boxes: list[Box], loose: int) -> list[Outcome]:
        """Each number that a guess could show, given its table and `loose` neighbours.

        The boxes that are not in the table keep the odds that they had.
        """
        weights, in_box, seen = zip(*table.rows, strict=True)
        mines_in = dict(zip(table.columns, zip(*in_box, strict=True), strict=True))
        total_weight = sum(weights)
        on_loose = chances_of_mines(loose, self.density)
        new_boxes = len(boxes) - len(self.boxes)

        outcomes = []
        for number in range(min(seen), max(seen) + loose + 1):
            # A row shows this number if the loose neighbours have the mines it lacks.
            lacking = [number - mines for mines in seen]
            fits = [
                weight * on_loose.get(mines, 0)
                for weight, mines in zip(weights, lacking, strict=True)
            ]
            total_fit = sum(fits)
            if total_fit == 0:
                continue
            odds = self.odds + [0.0] * new_boxes
            for index, mines in mines_in.items():
                if size := len(boxes[index]):
                    odds[index] = weighted_sum(fits, mines) / (total_fit * size)
            if loose:
                odds[-1] = weighted_sum(fits, lacking) / (total_fit * loose)
            outcomes.append(Outcome(total_fit / total_weight, odds))
        return outcomes


def unknown_neighbours(known: Knowledge, cell: Cell) -> set[Cell]:
    """The unknown cells that touch this one."""
    return known.unknown.intersection(known.neighbours[cell])


def join(first: Table, second: Table) -> Table:
    """The table for two separate parts of the board, before any box is cut."""
    if len(first.rows) * len(second.rows) > MOST_ROWS:
        raise TooHard("There are too many ways to fill the boxes.")
    rows = []
    for a in first.rows:
        for b in second.rows:
            rows.append(Row(a.weight * b.weight, a.in_box + b.in_box, 0))
    return Table(first.columns + second.columns, rows)


def cut(rows: list[Row], column: int, size: int, beside: int, away: int) -> list[Row]:
    """Share a box's mines, in every way, between cells beside the guess and away.

    Those away stay in the box's column, and those beside go in a new last column. If
    the guess is in the box, it is one of its `size` cells but in neither share. So the
    ways that put a mine on the guess drop out.
    """
    shared = []
    for weight, in_box, seen in rows:
        mines = in_box[column]
        before = in_box[:column]
        after = in_box[column + 1 :]
        if beside == size:  # The usual case, and there is only one way.
            shared.append(Row(weight, (*before, 0, *after, mines), seen + mines))
            continue
        for mines_beside in range(max(mines - away, 0), min(mines, beside) + 1):
            mines_away = mines - mines_beside
            ways_beside = math.comb(beside, mines_beside)
            ways_away = math.comb(away, mines_away)
            share = weight * ways_beside * ways_away / math.comb(size, mines)
            filled = (*before, mines_away, *after, mines_beside)
            shared.append(Row(share, filled, seen + mines_beside))
    return shared


def chances_of_mines(cells: int, density: float) -> dict[int, float]:
    """The chance of each number of mines on so many loose cells."""
    chances = {}
    for mines in range(cells + 1):
        ways = math.comb(cells, mines)
        chances[mines] = ways * density**mines * (1 - density) ** (cells - mines)
    return chances


def weighted_sum(weights: list[float], values: Iterable[int]) -> float:
    """The sum of each value times its weight."""
    total: float = sum(map(operator.mul, weights, values))
    return total
