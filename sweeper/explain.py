"""A proof in sentences that a beginner can check against the board."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from minesweeper import Cell, Position, name
from solver import Constraint
from sweeper.proofs import Proof, Prover
from sweeper.words import count, listed

MOST_NAMED = 6  # Past this many, numbers are only highlighted.

# What the numbers along a straight wall need, the places of that wall which then are certain
# (0 faces the first number), and the rule to remember. The longest come first.
PATTERNS = [
    ((1, 2, 2, 1), range(-1, 5), "the mines face the 2s"),
    ((2, 3, 3, 2), range(-1, 5), "a mine faces every number"),
    ((1, 2, 1), range(-1, 4), "the mines face the 1s"),
    ((2, 1, 2), range(-1, 4), "a mine faces the 1, and none the 2s"),
    ((2, 3, 2), range(-1, 4), "a mine faces every number"),
    ((1, 2, 3), range(-1, 1), "the cell facing the 1 is safe"),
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
        text = self.counting() or self.comparing() or self.supposing() or self.trying()
        cells = set().union(*(part.cells for part in self.parts)) - {self.proof.cell}
        if any(self.rows[row][col] == "F" for row, col in cells):
            text += " (Flags that cannot be proved count as hidden cells.)"
        return text + self.pattern()

    def shows(self, number: Constraint) -> int:
        return int(self.rows[number.clue[0]][number.clue[1]])

    def title(self, number: Constraint) -> str:
        if number is self.proof.counter:
            return "the mine counter"
        return f"the {self.shows(number)} at {name(number.clue)}"

    def titles(self, numbers: Sequence[Constraint]) -> str:
        if len(numbers) > MOST_NAMED:
            return f"the {len(numbers)} highlighted numbers"
        return listed([self.title(number) for number in numbers])

    def needs(self, side: Side) -> str:
        if side.numbers[0] is self.proof.counter:
            return f"the mine counter leaves {count(side.mines, 'mine')} to find"
        more = "more " * any(self.shows(number) > number.mines for number in side.numbers)
        mines = count(side.mines, f"{more}mine")
        if len(side.numbers) == 1:
            return f"{self.titles(side.numbers)} needs {mines}"
        return f"{self.titles(side.numbers)} share no hidden cell, and together need {mines}"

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
        mines = "its mine" if self.shows(number) == 1 else f"its {self.shows(number)} mines"
        return f"{self.title(number)} already has {mines} flagged, so its other cells are safe."

    def sides(self) -> tuple[Side, Side] | None:
        """Split the proof's numbers in two, so that no two on one side share a cell."""
        sides: tuple[list[Constraint], list[Constraint]] = ([self.parts[-1]], [])
        waiting = self.parts[:-1]
        for turn in range(1, 2 * len(self.parts)):
            facing = Side.of(sides[1 - turn % 2]).cells
            sides[turn % 2].extend(number for number in waiting if number.cells & facing)
            waiting = [number for number in waiting if not number.cells & facing]
            if not waiting:
                break
        first, second = Side.of(sorted(sides[0])), Side.of(sorted(sides[1]))
        apart = len(first.cells) + len(second.cells) == sum(len(p.cells) for p in self.parts)
        return (first, second) if apart and not waiting else None

    def comparing(self) -> str:
        """The pair rule, where either of the pair may be several numbers taken as one."""
        sides = self.sides()
        for a, b in (sides, sides[::-1]) if sides else ():
            only_a, only_b = a.cells - b.cells, b.cells - a.cells
            if a.mines - b.mines == len(only_a) and self.proof.cell in only_a | only_b:
                return self.leftover(a, b) if self.proof.mined else self.enough(a, b)
        return ""

    def leftover(self, a: Side, b: Side) -> str:
        extra = a.mines - b.mines
        rest = "this one" if extra == 1 else f"the {extra} cells left, this one among them"
        return (
            f"{self.needs(a)}. {upper(self.needs(b))}, so the cells that both touch hold at "
            f"most {b.mines}. The other {'mine' if extra == 1 else extra} can only be in {rest}."
        ).replace("that both touch", "there" if self.proof.counter in a.numbers else "they share")

    def enough(self, a: Side, b: Side) -> str:
        if self.proof.counter in b.numbers:
            return f"{self.needs(b)}. {upper(self.needs(a))}, so every other cell is safe."
        other = self.titles(b.numbers)
        if outside := len(a.cells - b.cells):
            where = f"At most {outside} can lie away from {other}, so the shared cells hold "
            where += f"at least {b.mines}."
        else:
            where = f"Wherever {'it lies, it touches' if a.mines == 1 else 'they lie, they touch'}"
            where += f" {other} too."
        full = (
            f"that {self.shows(b.numbers[0])}, so its" if len(b.numbers) == 1 else "those, so their"
        )
        return f"{self.needs(a)}. {where} That completes {full} other cells are safe."

    def supposing(self) -> str:
        """Suppose the opposite, and count on until some number breaks, by cases if need be."""
        if len(self.proof.numbers) > 2 * MOST_NAMED:
            return ""
        steps, taken = self.follow({self.proof.cell: not self.proof.mined})
        story = f"suppose it were {kind(not self.proof.mined)}." + " Then " * bool(steps)
        story += "; then ".join(steps) + "." * bool(steps)
        if taken is None:
            return story
        cases = []
        for cell in sorted(set().union(*(n.cells for n in self.proof.numbers)).difference(taken)):
            (mined, rest), (safe, other_rest) = (
                self.follow(taken | {cell: m}) for m in (True, False)
            )
            if rest is None and other_rest is None:
                cases.append(
                    f"{story} Now if {name(cell)} is a mine, {'; then '.join(mined)}. "
                    f"If that cell is safe, {'; then '.join(safe)}."
                )
        return min(cases, key=len, default="")

    def follow(self, taken: dict[Cell, bool]) -> tuple[list[str], dict[Cell, bool] | None]:
        """The steps that follow from these cells, and where they end: None for a broken number."""
        steps: list[str] = []
        while True:
            states = [(part, *remainder(part, taken)) for part in self.parts]
            for part, cells, need in states:
                if not 0 <= need <= len(cells):
                    fault = "too many mines" if need < 0 else "too few cells left for its mines"
                    return [*steps, f"{self.title(part)} has {fault}"], None
            for (a, cells_a, need_a), (b, cells_b, need_b) in permutations(states, 2):
                if (shared := need_a - len(cells_a - cells_b)) > need_b:
                    room = f"only {need_b} more" if need_b else "no more"
                    clash = f"{self.title(a)} must put {count(shared, 'mine')} in cells of"
                    return [*steps, f"{clash} {self.title(b)}, which can take {room}"], None
            forced = [state for state in states if state[1] and state[2] in (0, len(state[1]))]
            if not forced:
                return steps, taken
            part, cells, need = forced[0]
            taken = taken | dict.fromkeys(cells, need > 0)
            other = "last cell" if len(cells) == 1 else f"last {len(cells)} cells"
            verb = (
                "needs mines in"
                if need > 1
                else "needs a mine in"
                if need
                else "is complete, which clears"
            )
            steps.append(f"{self.title(part)} {verb} its {other}")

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
                    and (len(self.proof.numbers) > 1 or 3 in needs)  # Else it only distracts.
                    and all(number.cells <= set(wall) for number in run)
                    and self.proof.cell in [wall[place + 1] for place in certain]
                ):
                    less = ", less their flags," * any(self.shows(n) > n.mines for n in run)
                    return (
                        f" The numbers{less} make the {'-'.join(map(str, needs))} pattern: {rule}."
                    )
        return ""

    def runs(self, length: int) -> Iterator[tuple[list[Constraint], list[Cell]]]:
        """Straight runs of numbers through the proof's first, each with a wall along one side."""
        row, col = self.proof.numbers[0].clue
        for down, right in (0, 1), (0, -1), (1, 0), (-1, 0):
            for back in range(length):
                line = [
                    (row + down * n, col + right * n) for n in range(-back - 1, length - back + 1)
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
