"""A Minesweeper solver that sees only what a player sees. Run this file to watch it play.

unknown      a hidden cell that may or may not be a mine; a flag is only an opinion
settle       prove that an unknown cell is safe, or that it is a mine
constraint   what a clue still says: these unknown cells hold so many mines
group        constraints that are linked by the cells they share
pattern      one way to put mines on a group's cells that fits all its constraints
box          cells that lie in just the same constraints, and so have the same odds
loose        the unknown cells that touch no clue; they make one more box
odds         the share of all possible layouts that have a mine on a cell
"""

import random
import sys
import time
from argparse import ArgumentTypeError
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from importlib import import_module, util
from itertools import accumulate
from math import comb
from typing import Any, NamedTuple

import minesweeper
from minesweeper import FLAG, OPENABLE, Cell, Faces, Game, InputError, Position, name

__all__ = ["Contradiction", "Move", "TooHard", "autoplay", "mine_odds"]

BUDGET = 200_000  # steps that one exact count may take: under a second
MISFIT = "No layout of mines fits the numbers round {}. Check them."

Box = frozenset[Cell]
Group = tuple["Constraint", ...]
Tally = dict[int, int]  # for each number of mines, how many ways there are to place them


class Contradiction(InputError):
    """No layout fits the position."""


class TooHard(Exception):
    """The exact count would take more steps than the budget allows."""


class Constraint(NamedTuple):
    clue: Cell
    cells: frozenset[Cell]
    mines: int


class Move(NamedTuple):
    action: str  # "reveal" or "flag"
    cell: Cell
    reason: str
    certain: bool = True

    def describe(self) -> str:
        return f"{self.action.capitalize()} {name(self.cell)}: {self.reason}."


def groups(constraints: Iterable[Constraint]) -> Iterator[Group]:
    touching: dict[Cell, list[Constraint]] = defaultdict(list)
    for constraint in constraints:
        for cell in constraint.cells:
            touching[cell].append(constraint)
    while touching:
        group = touching.popitem()[1]
        for constraint in group:  # The list grows while we walk it, and so spreads like a flood.
            for cell in constraint.cells:
                group += touching.pop(cell, ())
        yield tuple(dict.fromkeys(group))


def boxes_in_order(group: Group) -> list[tuple[Box, tuple[int, ...]]]:
    """A group's boxes, each with the indexes of its constraints, in an order that sweeps well."""
    touched: dict[Cell, tuple[int, ...]] = {}
    for index, constraint in enumerate(group):
        for cell in constraint.cells:
            touched[cell] = (*touched.get(cell, ()), index)

    def boxed(cells: Iterable[Cell]) -> dict[tuple[int, ...], list[Cell]]:
        boxes = defaultdict(list)
        for cell in cells:
            boxes[touched[cell]].append(cell)
        return boxes

    def cost(boxes: Collection[tuple[int, ...]]) -> int:
        """The longer a constraint stays begun but unfinished, the more states there are."""
        last = {index: at for at, indexes in enumerate(boxes) for index in indexes}
        return sum(last[index] - at for at, indexes in enumerate(boxes) for index in indexes)

    order = boxed(touched)
    if len(order) > 20:  # Along the frontier, by rows or by columns: it can matter a hundredfold.
        by_columns = sorted(touched, key=lambda cell: cell[::-1])
        order = min(order, boxed(sorted(touched)), boxed(by_columns), key=cost)
    return [(frozenset(cells), indexes) for indexes, cells in order.items()]


class Patterns:
    """Brute force: every pattern of a group, counted without being listed.

    The sweep fills one box after another. Half-made patterns that have used as many mines,
    and leave each constraint needing as many more, have the same future: they merge into one
    state. A state is a hexadecimal number, with a digit for each need and four for the mines:
    0x21_0003 has needs of 2 and 1, and 3 mines used. So the last states are plain mine counts.
    """

    def __init__(self, group: Group, budget: int = BUDGET) -> None:
        shifts = [16 + 4 * index for index in range(len(group))]
        room = [len(constraint.cells) for constraint in group]
        states = {sum(c.mines << shift for c, shift in zip(group, shifts, strict=True)): 1}
        self.group, self.steps = group, 0
        # For each box, every choice: (state, ways to reach it, mines put, ways to, next state).
        self.choices: dict[Box, list[tuple[int, int, int, int, int]]] = {}
        for box, indexes in boxes_in_order(group):
            size, per_mine = len(box), 1  # what a mine here adds to the state
            for index in indexes:
                room[index] -= size
                per_mine -= 1 << shifts[index]
            choices = self.choices[box] = []
            following: dict[int, int] = defaultdict(int)
            for state, reached in states.items():
                fewest, most = 0, size
                for index in indexes:
                    need = (state >> shifts[index]) & 0xF
                    fewest, most = max(fewest, need - room[index]), min(most, need)
                for mines in range(fewest, most + 1):
                    ways, after = comb(size, mines), state + mines * per_mine
                    choices.append((state, reached, mines, ways, after))
                    following[after] += reached * ways
            states = following
            self.steps += len(choices) * (1 + len(group) // 150)  # Long states are slow ones.
            if self.steps > budget:
                raise TooHard(f"The numbers round {name(group[0].clue)} have too many patterns.")
        if not states:
            raise Contradiction(MISFIT.format(name(group[0].clue)))
        self.tally: Tally = dict(states)
        self.alone = self.mined(dict.fromkeys(states, 1))  # with no regard to the mine total

    def mined(self, weights: Tally) -> dict[Box, int]:
        """How many patterns put a mine on any one cell of each box.

        A pattern of n mines counts weights[n] times. The sweep runs backwards, since the patterns
        that make a choice are the ways to reach it times the ways to go on from it.
        """
        counts, onward = {}, weights
        for box in reversed(self.choices):
            total = 0
            earlier: dict[int, int] = defaultdict(int)
            for state, reached, mines, ways, after in self.choices[box]:
                if after in onward:
                    earlier[state] += (ways_on := ways * onward[after])
                    total += reached * ways_on * mines
            counts[box], onward = total // len(box), earlier
        return counts


def combine(first: Tally, second: Tally) -> Tally:
    """The tally of two independent parts of the board together."""
    both: Tally = defaultdict(int)
    for mines, ways in first.items():
        for more, more_ways in second.items():
            both[mines + more] += ways * more_ways
    return both


def ways_to_finish(used: Collection[int], mines: int, loose: int) -> Tally:
    """For each number of mines that the groups use, the ways to put the rest on loose cells."""
    rests = range(max(mines - max(used), 0), min(mines - min(used), loose) + 1)
    finishes, ways = {}, comb(loose, rests.start)
    for rest in rests:
        finishes[mines - rest] = ways
        ways = ways * (loose - rest) // (rest + 1)  # comb(loose, rest + 1), but far cheaper
    return finishes


def weigh(tally: Tally, weights: Tally, extra: int = 0) -> int:
    return sum(ways * weights.get(mines + extra, 0) for mines, ways in tally.items())


class Knowledge:
    """What follows from the clues seen so far. It is kept up to date, never worked out afresh."""

    def __init__(self, position: Position) -> None:
        rows, self.total = position
        if len(set(map(len, rows))) != 1 or set("".join(rows)) - set("012345678HF?*"):
            raise InputError("A position needs rows of one length, made of 0-8, H, F, ? and *.")
        self.neighbours = minesweeper.neighbours(len(rows[0]), len(rows))
        self.unknown = set(self.neighbours)
        self.mines: set[Cell] = set()
        self.around: dict[Cell, set[Cell]] = {}  # for each unfinished clue, its unknown neighbours
        self.needs: dict[Cell, int] = {}  # and how many of them are mines
        self.to_count: dict[Cell, None] = {}  # the clues that have changed, the latest last
        self.to_compare: dict[Cell, None] = {}
        self.swept: dict[frozenset[Constraint], Patterns] = {}
        faces = zip(self.neighbours, "".join(rows), strict=True)
        shown = {cell: face for cell, face in faces if face not in "HF?"}
        self.settle([cell for cell in shown if shown[cell] == "*"], mined=True)
        self.see({cell: int(face) for cell, face in shown.items() if face != "*"})

    def see(self, faces: Faces) -> None:
        """Take in the clues that a move has opened."""
        self.settle(self.unknown.intersection(faces), mined=False)
        for cell, clue in faces.items():
            near = self.neighbours[cell]
            self.around[cell] = self.unknown.intersection(near)
            self.needs[cell] = int(clue) - len(self.mines.intersection(near))
            self.to_count[cell] = None

    def settle(self, cells: Iterable[Cell], mined: bool) -> None:
        for cell in cells:
            self.unknown.remove(cell)
            if mined:
                self.mines.add(cell)
            for clue in self.neighbours[cell]:
                if clue in self.around:
                    self.around[clue].remove(cell)
                    self.needs[clue] -= 1 if mined else 0
                    self.to_count[clue] = None

    def conclude(self, cells: Iterable[Cell], mined: bool, reason: str) -> list[Move]:
        self.settle(cells := sorted(cells), mined)
        return [Move("flag" if mined else "reveal", cell, reason) for cell in cells]

    def deduce(self) -> list[Move]:
        """Some certain moves, by the cheapest rule that finds any. If none: guess."""
        try:
            return self.count() or self.compare() or self.brute_force()
        except TooHard:
            return []

    def count(self) -> list[Move]:
        """Counting: a clue that needs no more mines, or needs every cell it has left."""
        while self.to_count:
            clue, _ = self.to_count.popitem()
            cells, need = self.around[clue], self.needs[clue]
            if 0 < need < len(cells):
                self.to_compare[clue] = None
                continue
            if need not in (0, len(cells)):
                raise Contradiction(MISFIT.format(name(clue)))
            del self.around[clue], self.needs[clue]
            if cells:
                why = "needs every hidden cell it touches" if need else "has all its mines"
                return self.conclude(cells, need > 0, f"the number at {name(clue)} {why}")
        return []

    def compare(self) -> list[Move]:
        """Pairs: if A needs more mines than B, the extra ones lie in the cells that only A has.

        When they fill those cells, the shared cells hold all of B's mines, so the rest are safe.
        """
        while self.to_compare:
            clue, _ = self.to_compare.popitem()
            nearby = {near for cell in self.around.get(clue, ()) for near in self.neighbours[cell]}
            for other in self.around.keys() & nearby:
                for a, b in (clue, other), (other, clue):
                    only_a = self.around[a] - self.around[b]
                    extra = self.needs[a] - self.needs[b]
                    if extra == len(only_a) and self.around[a] != self.around[b]:
                        only_b = self.around[b] - self.around[a]
                        self.to_compare[clue] = None  # It may pair with another yet.
                        why = f"the numbers at {name(a)} and {name(b)} allow nothing else"
                        return self.conclude(only_a, True, why) + self.conclude(only_b, False, why)
        return []

    def brute_force(self) -> list[Move]:
        """Settle what every pattern of a group agrees on, or else what every layout does."""
        for patterns in self.sweep():
            why = f"the {len(patterns.group)} numbers linked to it allow nothing else"
            if moves := self.agreed(patterns.alone, sum(patterns.tally.values()), why):
                return moves
        return self.agreed(*self.layouts(), "nothing else fits the mine counter")

    def agreed(self, mined: dict[Box, int], total: int, reason: str) -> list[Move]:
        sure = [box for box in mined if mined[box] in (0, total)]
        return [move for box in sure for move in self.conclude(box, mined[box] > 0, reason)]

    def constraints(self) -> list[Constraint]:
        return [Constraint(c, frozenset(cells), self.needs[c]) for c, cells in self.around.items()]

    def sweep(self) -> Iterator[Patterns]:
        """The patterns of each group, small ones first. Few groups change between moves."""
        found = {frozenset(group): group for group in sorted(groups(self.constraints()), key=len)}
        self.swept = {key: self.swept[key] for key in found if key in self.swept}
        budget = BUDGET
        for key, group in found.items():
            if key not in self.swept:
                self.swept[key] = Patterns(group, budget)
            budget -= self.swept[key].steps
            yield self.swept[key]

    def layouts(self) -> tuple[dict[Box, int], int]:
        """How many layouts put a mine on any one cell of each box, and how many there are."""
        parts = list(self.sweep())
        loose = frozenset(self.unknown.difference(*self.around.values()))
        sizes = sum(len(part.tally) for part in parts)
        steps = sizes * (sizes - len(parts))  # Each entry of a tally meets each total of the rest.
        if steps * (1 + len(self.unknown) // 2000) > BUDGET:  # Large boards make long numbers.
            raise TooHard("There are too many separate groups of numbers to count exactly.")
        # The tally of no group, of the first, of the first two, and so on.
        tallies = list(accumulate((part.tally for part in parts), combine, initial={0: 1}))
        used, left = tallies.pop(), self.total - len(self.mines)
        weights = ways_to_finish(used, left, len(loose))
        if not (total := weigh(used, weights)):
            fewest, most = len(self.mines) + min(used), len(self.mines) + max(used) + len(loose)
            allowed = f"which allow from {fewest} to {most} mines at best. Check the total."
            raise Contradiction(f"No layout of {self.total} mines fits these numbers, {allowed}")
        on_loose = weigh({mines: ways * (left - mines) for mines, ways in used.items()}, weights)
        mined = {loose: on_loose // len(loose)} if loose else {}
        for part in reversed(parts):
            # `weights` stands for the loose cells and the later groups, `earlier` for the others.
            earlier = tallies.pop()
            mined |= part.mined({mines: weigh(earlier, weights, mines) for mines in part.tally})
            weights = {mines: weigh(part.tally, weights, mines) for mines in earlier}
        return mined, total


def mine_odds(position: Position) -> dict[Cell, Fraction]:
    """The exact chance of a mine for every hidden cell. Raises Contradiction or TooHard."""
    known = Knowledge(position)
    odds: dict[Cell, Fraction] = {}
    while moves := known.count() or known.compare():
        odds |= {move.cell: Fraction(1 if move.action == "flag" else 0) for move in moves}
    mined, total = known.layouts()
    for box, count in mined.items():
        odds |= dict.fromkeys(box, Fraction(count, total))
    return odds


def percent(chance: float | Fraction) -> int:
    """Only what is certain may be shown as 0 or 100."""
    return int(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def safest(known: Knowledge) -> Move:
    """The lowest odds; among equals the fewest unknown neighbours, the likeliest to be a zero."""
    try:
        mined, total = known.layouts()
        lowest = min(mined.values())
        cells = [cell for box in mined if mined[box] == lowest for cell in box]
        why = f"a guess: the safest cell, at {percent(Fraction(lowest, total))}% risk"
    except TooHard:
        cells = list(min(known.constraints(), key=lambda c: c.mines / len(c.cells)).cells)
        why = "a guess beside the mildest number, since exact odds are out of reach"
    cell = min(cells, key=lambda c: (len(known.unknown.intersection(known.neighbours[c])), c))
    return Move("reveal", cell, why, certain=False)


def my_guess(position: Position) -> Cell:
    """Your turn: return a better cell than this. `python solver.py --strategy own` plays it."""
    odds = mine_odds(position)
    return min(odds, key=lambda cell: (odds[cell], cell))


def first_move(game: Game) -> Move:
    """A corner is the likeliest zero; but where a zero is promised, further in opens more."""
    inward = min(game.level.width, game.level.height, 12) // 4
    cell = (inward, inward) if game.first == "opening" and not game.dealt else (0, 0)
    return Move("reveal", game.start or cell, "the first move", certain=not game.dealt)


def make(move: Move, game: Game) -> Faces:
    """Carry out a move, whatever mark the cell has now. Returns the faces that it opened."""
    while game.player_board[move.cell] not in (OPENABLE if move.action == "reveal" else (FLAG,)):
        game.mark(move.cell)
    return game.reveal(move.cell) if move.action == "reveal" else {}


def play(game: Game, choose: Callable[[Knowledge], Move]) -> Iterator[Move]:
    """Play to the end, yielding each move once it is made. `choose` makes the guesses."""
    board, safe_left = game.player_board, None
    while not game.over:
        if safe_left != game.safe_left:  # at the start, and after a move by someone else
            known, safe_left = Knowledge(game.position()), game.safe_left
        unopened = len(known.unknown) == len(board)
        for move in [first_move(game)] if unopened else known.deduce() or [choose(known)]:
            # A flood may have got there first.
            if safe_left == game.safe_left and not game.over and isinstance(board[move.cell], str):
                opened, safe_left = make(move, game), game.safe_left
                if opened and not game.over:
                    known.see(opened)
                yield move


def autoplay(game: Game, guess: Callable[[Position], Cell] | None = None) -> Iterator[Move]:
    """Play a game. `guess` is asked only when no cell is safe; without it, the safest is taken."""

    def ask(known: Knowledge) -> Move:
        try:
            cell: Any = guess and guess(game.position())
        except TooHard:
            return safest(known)
        if cell not in list(known.unknown):  # A list, since a wrong answer may be unhashable.
            raise InputError(f"The guesser chose {cell!r}, not a hidden, unflagged (row, col).")
        return Move("reveal", cell, "your guesser's choice", certain=False)

    return play(game, ask if guess else safest)


def play_at_random(game: Game) -> Iterator[Move]:
    """No logic at all: the score to beat."""
    for cell in minesweeper.shuffled(game.player_board, random.Random(f"unlike deal {game.seed}")):
        if not game.over and game.player_board[cell] in OPENABLE:
            game.reveal(cell)
            yield Move("reveal", cell, "picked at random", certain=False)


def narrate(moves: Iterator[Move], picture: Callable[[], str], delay: float) -> None:
    """Tell each move; to someone who is watching, show the board too and leave time to read."""
    watched = delay > 0 and sys.stdout.isatty()
    for move in moves:
        print(f"{picture()}\n{move.describe()}\n" if watched else move.describe())
        time.sleep(delay if watched else 0)


def seconds(text: str) -> float:
    if not 0 <= float(text) <= 60:
        raise ArgumentTypeError(f"use 0 to 60 seconds, not {text}")
    return float(text)


STRATEGIES: dict[str, Callable[[Game], Iterator[Move]]] = {
    "random": play_at_random,
    "safest": autoplay,
    "own": lambda game: autoplay(game, guess=my_guess),
}
OPTIONS: dict[str, dict[str, Any]] = {
    "--strategy": dict(choices=STRATEGIES, default="safest", help="how to guess"),
    "--delay": dict(type=seconds, default=0.3, metavar="SECONDS", help="the wait after a move"),
}


def main(argv: list[str]) -> None:
    parser = minesweeper.Parser(description="Watch the solver play Minesweeper.")
    options = parser.offer(minesweeper.OPTIONS | OPTIONS).parse_args(argv)
    game = Game(minesweeper.level_from(options), options.seed, options.first)
    if options.start:
        game.reveal(options.start)
    console = minesweeper.Console(game, options.cheat)
    narrate(STRATEGIES[options.strategy](game), console.picture, options.delay)
    print(console.picture(), console.farewell(), sep="\n")


if __name__ == "__main__":
    if util.find_spec("sweeper"):  # With the package at hand: full screen, and a stronger guesser.
        sys.exit(import_module("sweeper.cli").main(["autoplay", *sys.argv[1:]]))
    sys.exit(minesweeper.exit_status(main, sys.argv[1:]))
