"""What a guess would show, and what the odds would be then.

Two shortcuts make this quick, and neither was found to cost a game. Only the groups round the
guessed cell are counted again. And in place of the mine total, each mine is as likely as one on a
loose cell.
"""

from math import comb
from operator import mul
from typing import NamedTuple

from minesweeper import Cell
from solver import Box, Knowledge, TooHard
from sweeper.strategy.endgame import fillings

MOST_ROWS = 4000  # ways to fill the boxes round one guess
MOST_BOXES = 200  # in one group; beyond it a row's weight may not fit a float

Row = tuple[
    float, int, tuple[int, ...]
]  # a weight, the mines next to the guess, and in each box


class Future(NamedTuple):
    """All that may follow one guess. The guess cuts boxes in two, so it has boxes of its own."""

    boxes: list[Box]
    box_of: dict[Cell, int]  # for each unknown cell but the guess
    outcomes: list[
        tuple[float, list[float]]
    ]  # each number's chance, and each box's odds after it


class Lookahead:
    def __init__(self, known: Knowledge, mined: dict[Box, int], total: int) -> None:
        """`mined` and `total` are what known.layouts() has just returned."""
        self.known, self.parts = known, list(known.swept.values())
        self.boxes, self.odds = list(mined), [count / total for count in mined.values()]
        self.box_of: dict[Cell, int] = {}
        for at, box in enumerate(self.boxes):
            self.box_of |= dict.fromkeys(box, at)
        self.places = [
            [self.box_of[min(box)] for box in part.choices] for part in self.parts
        ]
        self.part_of = {
            at: index for index, places in enumerate(self.places) for at in places
        }
        self.loose = next(
            (at for at in range(len(mined)) if at not in self.part_of), None
        )
        overall = (known.total - len(known.mines)) / len(known.unknown)
        self.density = overall if self.loose is None else self.odds[self.loose]
        self.rows_of: dict[int, list[Row]] = {}

    def rows(self, index: int) -> list[Row]:
        if index not in self.rows_of:
            part, ratio = self.parts[index], self.density / (1 - self.density)
            if len(part.choices) > MOST_BOXES:
                raise TooHard("The group is too large to look ahead.")
            fewest, found = min(part.tally), fillings(part, part.tally, MOST_ROWS)
            self.rows_of[index] = [
                (ways * ratio ** (sum(c) - fewest), 0, c) for c, ways in found
            ]
        return self.rows_of[index]

    def local_rows(self, touched: set[int]) -> tuple[list[Row], list[int]]:
        """Every filling of the groups that have these boxes, and which box each count is for."""
        rows: list[Row] = [(1.0, 0, ())]
        places: list[int] = []
        for index in {self.part_of[at] for at in touched if at != self.loose}:
            more = self.rows(index)
            if len(rows) * len(more) > MOST_ROWS:
                raise TooHard("There are too many ways to fill the boxes.")
            rows = (
                [(w * v, 0, a + b) for w, _, a in rows for v, _, b in more]
                if places
                else more
            )
            places += self.places[index]
        return rows, places

    def future(self, cell: Cell) -> Future:
        near = frozenset(self.known.unknown.intersection(self.known.neighbours[cell]))
        boxes, box_of = self.boxes.copy(), self.box_of.copy()
        touched = {box_of.pop(cell), *map(box_of.__getitem__, near)}
        rows, places = self.local_rows(touched)
        fresh = 0  # loose neighbours, which come last
        for at in sorted(touched, key=lambda at: at == self.loose):
            box, inside = boxes[at], boxes[at] & near
            if at != self.loose:
                boxes[at] = box.difference(inside, [cell])
                rows = cut(
                    rows, places.index(at), len(box), len(inside), len(boxes[at])
                )
                places.append(len(boxes))
            elif inside:
                fresh = len(inside)
            box_of |= dict.fromkeys(inside, len(boxes))
            boxes.append(inside)
        odds = self.odds + [0.0] * (len(boxes) - len(self.odds))
        return Future(boxes, box_of, self.outcomes(rows, places, boxes, odds, fresh))

    def outcomes(
        self,
        rows: list[Row],
        places: list[int],
        boxes: list[Box],
        odds: list[float],
        fresh: int,
    ) -> list[tuple[float, list[float]]]:
        weights, seen, counts = zip(*rows, strict=True)
        columns = [
            (at, len(boxes[at]), column)
            for at, column in zip(places, zip(*counts, strict=True), strict=True)
            if boxes[at]
        ]
        # The chance of each number of mines on the loose neighbours; any other number has none.
        d, whole, outcomes = self.density, sum(weights), []
        chances = [
            comb(fresh, n) * d**n * (1 - d) ** (fresh - n) for n in range(fresh + 1)
        ] + [0] * 9
        for number in range(min(seen), max(seen) + fresh + 1):
            fits = [weight * chances[number - mines] for weight, mines, _ in rows]
            if total := sum(fits):
                after = odds.copy()
                for at, size, column in columns:
                    after[at] = sum(map(mul, fits, column)) / (total * size)
                if fresh:
                    after[-1] = sum(
                        [f * (number - s) for f, s in zip(fits, seen, strict=True)]
                    )
                    after[-1] /= total * fresh
                outcomes.append((total / whole, after))
        return outcomes


def cut(rows: list[Row], at: int, size: int, inside: int, outside: int) -> list[Row]:
    """Share a box's mines between its cells next to the guess and its others, the guess aside."""
    if inside == size:
        return [
            (weight, seen + counts[at], (*counts, counts[at]))
            for weight, seen, counts in rows
        ]
    return [
        (
            weight * comb(inside, n) * comb(outside, mines - n) / comb(size, mines),
            seen + n,
            (*counts[:at], mines - n, *counts[at + 1 :], n),
        )
        for weight, seen, counts in rows
        for mines in [counts[at]]
        for n in range(max(mines - outside, 0), min(mines, inside) + 1)
    ]
