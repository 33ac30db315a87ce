"""A proof in sentences that a beginner can check against the board."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from minesweeper import Cell, Position, name
from solver import Constraint
from sweeper.coach.proofs import Proof, Prover
from sweeper.english import count, listed, names

MOST_NAMED = 6  # Past this many, numbers are only highlighted.

# What the numbers along a straight wall need, the places of that wall which then are certain
# (0 faces the first number), and the rule to remember. The longest come first.
PATTERNS = [
    ((1, 2, 2, 1), range(-1, 5), "the mines face the 2s, and the rest is safe"),
    ((2, 3, 3, 2), range(-1, 5), "a mine faces every number, and the rest is safe"),
    ((1, 2, 1), range(-1, 4), "the mines face the 1s, and the rest is safe"),
    ((2, 1, 2), range(-1, 4), "a mine faces the 1, and one lies past each 2"),
    ((2, 3, 2), range(-1, 4), "a mine faces every number, and the rest is safe"),
    ((1, 2, 3), range(1), "the cell facing the 1 is safe"),
]


class Side(NamedTuple):
    """Numbers that share no cell, so that their needs add up."""

    numbers: Sequence[Constraint]
    cells: frozenset[Cell]
    mines: int

    @classmethod
    def of(cls, numbers: Sequence[Constraint]) -> "Side":
        cells = frozenset().union(*(number.cells for number in numbers))
        return cls(numbers, cells, sum(number.mines for number in numbers))


class Explainer:
    def __init__(self, proof: Proof, position: Position, prover: Prover) -> None:
        self.proof, self.rows, self.prover = proof, position.rows, prover
        self.by_clue = {number.clue: number for number in prover.numbers}
        self.parts = [*proof.numbers, *filter(None, [proof.counter])]

    def explain(self) -> str:
        """Why the cell, which is called "it" or "this one", is as the proof says."""
        text = (
            self.counting()
            or self.chain()
            or self.comparing()
            or self.supposing()
            or self.trying()
        )
        cells = set().union(*(part.cells for part in self.parts)) - {self.proof.cell}
        if any(self.rows[row][col] == "F" for row, col in cells):
            text += " (Flags that cannot be proved count as hidden cells.)"
        return text + self.pattern()

    def shows(self, number: Constraint) -> int:
        return int(self.rows[number.clue[0]][number.clue[1]])

    def has_flags(self, numbers: Sequence[Constraint]) -> bool:
        return any(self.shows(number) > number.mines for number in numbers)

    def title(self, number: Constraint) -> str:
        if number is self.proof.counter:
            return "the mine counter"
        return f"the {self.shows(number)} at {name(number.clue)}"

    def titles(self, numbers: Sequence[Constraint], joint: str = "and") -> str:
        if len(numbers) > MOST_NAMED:
            return f"{'one of the' if joint == 'or' else 'the'} {len(numbers)} highlighted numbers"
        return listed([self.title(number) for number in numbers], joint)

    def amount(self, side: Side) -> str:
        more = "more " if self.has_flags(side.numbers) else ""
        terms = " + ".join(str(number.mines) for number in side.numbers)
        mines = count(side.mines, f"{more}mine")
        return f"{terms} = {mines}" if len(side.numbers) > 1 else mines

    def needs(self, side: Side) -> str:
        if side.numbers[0] is self.proof.counter:
            return f"the mine counter leaves {count(side.mines, 'mine')} to find"
        if len(side.numbers) == 1:
            return f"{self.titles(side.numbers)} needs {self.amount(side)}"
        return (
            f"{self.titles(side.numbers)} need {self.amount(side)}, in separate cells"
        )

    def counting(self) -> str:
        if len(self.parts) > 1:
            return ""
        number = self.parts[0]
        if self.proof.mined:
            room = "this cell" if number.mines == 1 else f"{number.mines} cells"
            return f"{self.needs(Side.of([number]))}, and has only {room} left to choose from."
        if number is self.proof.counter:
            return "the mine counter shows that every mine has been found."
        if not self.shows(number):
            return f"{self.title(number)} touches no mine at all."
        mines = (
            "its mine" if self.shows(number) == 1 else f"its {self.shows(number)} mines"
        )
        return f"{self.title(number)} already has {mines} flagged, so its other cells are safe."

    def chain(self) -> str:
        """Counting, several times over."""
        steps, taken = self.follow({})
        return "; then ".join(steps) + "." if taken and self.proof.cell in taken else ""

    def sides(self) -> tuple[Side, Side] | None:
        """Split the proof's numbers in two, so that no two on one side share a cell."""
        sides: tuple[list[Constraint], list[Constraint]] = ([self.parts[-1]], [])
        waiting = self.parts[:-1]
        for turn in range(1, 2 * len(self.parts)):
            facing = Side.of(sides[1 - turn % 2]).cells
            sides[turn % 2].extend(
                number for number in waiting if number.cells & facing
            )
            waiting = [number for number in waiting if not number.cells & facing]
            if not waiting:
                break
        first, second = Side.of(sorted(sides[0])), Side.of(sorted(sides[1]))
        apart = len(first.cells) + len(second.cells) == sum(
            len(p.cells) for p in self.parts
        )
        return (first, second) if apart and not waiting else None

    def comparing(self) -> str:
        """The pair rule, where either of the pair may be several numbers taken as one."""
        sides = self.sides()
        for a, b in (sides, sides[::-1]) if sides else ():
            only_a, only_b = a.cells - b.cells, b.cells - a.cells
            if a.mines - b.mines == len(only_a) and self.proof.cell in only_a | only_b:
                return self.leftover(a, b) if self.proof.mined else self.enough(a, b)
        return ""

    def overlap(self, a: Side, b: Side) -> str:
        """How the cells of one side lie against the numbers of the other."""
        outside = len(a.cells - b.cells)
        cells = (
            "hidden cells"
            if self.proof.counter in a.numbers
            else "cells that can hold them"
        )
        cells = cells.replace("them", "it") if a.mines == 1 else cells
        which = f"All but {outside} of the" if outside else "All the"
        return f"{self.needs(a)}. {which} {cells} touch {self.titles(b.numbers, 'or')}"

    def leftover(self, a: Side, b: Side) -> str:
        extra, need = a.mines - b.mines, "needs" if len(b.numbers) == 1 else "need"
        rest = "the one left over, this one, is a mine"
        rest = (
            rest
            if extra == 1
            else f"the {extra} left over are mines, this one among them"
        )
        return f"{self.overlap(a, b)}, which {need} only {self.amount(b)}. So {rest}."

    def enough(self, a: Side, b: Side) -> str:
        if self.proof.counter in b.numbers:
            return (
                f"{self.needs(b)}. {upper(self.needs(a))}. So every other cell is safe."
            )
        share = f"so that gets at least {b.mines}" if len(b.numbers) == 1 else ""
        share = share or f"so those get at least {b.mines}"
        need, its = (
            ("It needs", "its") if len(b.numbers) == 1 else ("They need", "their")
        )
        done = f"{need} just {self.amount(b)}, so {its} other cells are safe."
        return f"{self.overlap(a, b)}, {share}. {done}"

    def supposing(self) -> str:
        """Suppose the opposite, and count on until some number breaks, by cases if need be."""
        if len(self.proof.numbers) > 2 * MOST_NAMED:
            return ""
        steps, taken = self.follow({self.proof.cell: not self.proof.mined})
        story = f"suppose it were {kind(not self.proof.mined)}."
        if steps:
            story += f" Then {'; then '.join(steps)}."
        if taken is None:
            return story
        cases = []
        for cell in sorted(
            set().union(*(n.cells for n in self.proof.numbers)).difference(taken)
        ):
            (mined, rest), (safe, other_rest) = (
                self.follow(taken | {cell: m}) for m in (True, False)
            )
            if rest is None and other_rest is None:
                cases.append(
                    f"{story} Now if {name(cell)} is a mine, {'; then '.join(mined)}. "
                    f"If that cell is safe, {'; then '.join(safe)}."
                )
        return min(cases, key=len, default="")

    def follow(
        self, taken: dict[Cell, bool]
    ) -> tuple[list[str], dict[Cell, bool] | None]:
        """The steps that follow from these cells, and where they end: None for a broken number."""
        steps: list[str] = []
        while True:
            states = [(part, *remainder(part, taken)) for part in self.parts]
            for part, cells, need in states:
                if not 0 <= need <= len(cells):
                    fault = (
                        "too many mines"
                        if need < 0
                        else "too few cells left for its mines"
                    )
                    return [*steps, f"{self.title(part)} has {fault}"], None
            for (a, cells_a, need_a), (b, cells_b, need_b) in permutations(states, 2):
                if (shared := need_a - len(cells_a - cells_b)) > need_b:
                    clash = f"{self.title(a)} must put {count(shared, 'mine')} next to"
                    return [
                        *steps,
                        f"{clash} {self.title(b)}, which has room for {need_b}",
                    ], None
            forced = [
                state for state in states if state[1] and state[2] in (0, len(state[1]))
            ]
            if not forced:
                return steps, taken
            part, cells, need = forced[0]
            taken = taken | dict.fromkeys(cells, need > 0)
            # Only the cells that another number touches matter to the story.
            others = [other.cells for other in self.proof.numbers if other is not part]
            cells = (
                cells.intersection(frozenset([self.proof.cell]).union(*others)) or cells
            )
            which = names(cells) if len(cells) <= 2 else "all its other cells"
            verb = f"needs {'mines' if len(cells) > 1 else 'a mine'} at" if need else ""
            steps.append(
                f"{self.title(part)} {verb or 'is complete, which clears'} {which}"
            )

    def trying(self) -> str:
        """The last resort: say what the reader will find by trying."""
        text = f"suppose it were {kind(not self.proof.mined)}, and try to give "
        text += f"{self.titles(self.proof.numbers)} their mines."
        totals = self.prover.totals_if_wrong(self.proof)
        if not self.proof.counter or not totals:
            return f"{text} Whichever way you start, one ends with too many or too few."
        left, fewest, most = self.proof.counter.mines, totals[0][0], totals[-1][-1]
        if fewest > left:
            return f"{text} That takes at least {fewest}, but the mine counter leaves {left}."
        if most < left:
            return f"{text} At most {most} fit on the board, but the mine counter leaves {left}."
        return f"{text} No way of doing it uses just the {left} that the mine counter leaves."

    def pattern(self) -> str:
        for needs, certain, rule in PATTERNS if not self.proof.counter else ():
            for run, wall in self.runs(len(needs)):
                if (
                    tuple(number.mines for number in run) == needs
                    and set(self.proof.numbers) <= set(run)
                    and (
                        len(self.proof.numbers) > 1 or 3 in needs
                    )  # Else it only distracts.
                    and all(number.cells <= set(wall) for number in run)
                    and self.proof.cell in [wall[place + 1] for place in certain]
                ):
                    (top, left), (bottom, right) = sorted([run[0].clue, run[-1].clue])
                    where = f"Along row {top + 1}, columns {left + 1} to {right + 1}"
                    if top < bottom:
                        where = (
                            f"Down column {left + 1}, rows {top + 1} to {bottom + 1}"
                        )
                    less = " (less flags)" if self.has_flags(run) else ""
                    return f" {where}, is the {'-'.join(map(str, needs))} pattern{less}: {rule}."
        return ""

    def runs(self, length: int) -> Iterator[tuple[list[Constraint], list[Cell]]]:
        """Straight runs of numbers through the proof's first, each with a wall along one side."""
        row, col = self.proof.numbers[0].clue
        for down, right in (0, 1), (0, -1), (1, 0), (-1, 0):
            for back in range(length):
                line = [
                    (row + down * n, col + right * n)
                    for n in range(-back - 1, length - back + 1)
                ]
                if all(cell in self.by_clue for cell in line[1:-1]):
                    for side in 1, -1:
                        wall = [(r + right * side, c + down * side) for r, c in line]
                        yield [self.by_clue[cell] for cell in line[1:-1]], wall


def remainder(number: Constraint, taken: dict[Cell, bool]) -> tuple[set[Cell], int]:
    mines = sum(mined for cell, mined in taken.items() if cell in number.cells)
    return set(number.cells.difference(taken)), number.mines - mines


def kind(mined: bool) -> str:
    return "a mine" if mined else "safe"


def upper(text: str) -> str:
    return text[:1].upper() + text[1:]
