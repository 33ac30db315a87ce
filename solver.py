"""A Minesweeper solver that sees only what a player sees.

`python solver.py --basic` runs this file, and you watch it play. Read minesweeper.py
first: its words are used here too.

>>> odds = mine_odds(Position(rows=("H1H", "HHH"), mines=1))
>>> print(odds[0, 0])
1/5

Part one has counting, pairs, guessing and autoplay. When counting and pairs are stuck,
it asks part two, the advanced chapter, for exact odds. You can take those on trust.
The bots in examples/ have the ideas of part one in their plainest form.

clue cell    an open cell, as (row, col); its clue is the number that it shows
unknown      a hidden cell that may or may not be a mine; a flag is only an opinion
settle       prove that an unknown cell is safe, or that it is a mine
need         the mines that a clue still lacks: the clue, less the settled mines
odds         the share of all the possible layouts that have a mine on a cell
"""

import argparse
import itertools
import math
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

import minesweeper
from minesweeper import (
    FLAG,
    REVEALABLE,
    Cell,
    Faces,
    Game,
    InputError,
    Position,
    name,
    plural,
)

__all__ = ["Contradiction", "Knowledge", "Move", "TooHard", "autoplay", "mine_odds"]


# ======================================================================================
# PART ONE: PLAYING A GAME
# ======================================================================================


class Move(NamedTuple):
    """Something to do, and why."""

    action: str  # "reveal" or "flag"
    cell: Cell
    reason: str
    certain: bool = True  # False for a guess

    def describe(self) -> str:
        """The move as a sentence."""
        return f"{self.action.capitalize()} {name(self.cell)}: {self.reason}."


class Contradiction(InputError):
    """No layout fits the position. A real game never has one; a mistyped board may."""


class BadGuess(InputError):
    """A guesser has chosen something that cannot be guessed."""


class TooHard(Exception):
    """Working out the exact odds would take too long."""


def contradiction_at(clue_cell: Cell) -> Contradiction:
    """The error for a clue that cannot have the mines that it needs."""
    problem = f"No layout of mines fits the numbers round {name(clue_cell)}."
    return Contradiction(f"{problem} Check them.")


# ---- What is known, counting and pairs -----------------------------------------------


class Knowledge:
    """What follows from the clues seen so far. It is kept up to date, move by move.

    The rules, `count`, `compare` and so on, each settle some cells and return the moves
    to make on them, or [] if they find nothing. `deduce` tries them in turn.
    """

    def __init__(self, position: Position) -> None:
        """Start from a position. Its flags are not trusted."""
        rows = position.rows
        check_rows(rows)
        self.total = position.mines
        self.neighbours = minesweeper.neighbours(len(rows[0]), len(rows))
        self.unknown = set(self.neighbours)  # every cell, to begin with
        self.mines: set[Cell] = set()  # the cells that are settled as mines

        # Each unfinished clue cell has some unknown cells around it, and a need.
        self.around: dict[Cell, set[Cell]] = {}
        self.needs: dict[Cell, int] = {}

        # A clue is worth another look only when it has changed, so each rule has a
        # to-do list. These dicts are used as sets that keep their order.
        self.to_count: dict[Cell, None] = {}
        self.to_compare: dict[Cell, None] = {}

        # Part two keeps its work here, to use again. Pass over this for now.
        self.swept: dict[frozenset[Constraint], Patterns] = {}

        revealed: Faces = {}
        for cell, letter in zip(self.neighbours, "".join(rows), strict=True):
            if letter.isdigit():
                revealed[cell] = int(letter)
            elif letter == minesweeper.MINE:
                self.settle(cell, is_mine=True)
        self.see(revealed)

    def __str__(self) -> str:
        """What `print(known)` shows: unknown cells, mines, and the needs left."""
        faces: Faces = dict.fromkeys(self.neighbours, 0)  # `grid` leaves a 0 blank.
        faces.update(dict.fromkeys(self.unknown, minesweeper.HIDDEN))
        faces.update(dict.fromkeys(self.mines, minesweeper.MINE))
        faces.update(self.needs)
        last_row, last_col = max(faces)
        size = minesweeper.Level(last_col + 1, last_row + 1, mines=0)
        return "\n".join(line.rstrip() for line in minesweeper.grid(faces, size))

    def see(self, revealed: Faces) -> None:
        """Take in the clues that a move has revealed."""
        for cell in self.unknown.intersection(revealed):
            self.settle(cell, is_mine=False)
        for clue_cell, clue in revealed.items():
            near = self.neighbours[clue_cell]
            self.around[clue_cell] = self.unknown.intersection(near)
            self.needs[clue_cell] = int(clue) - len(self.mines.intersection(near))
            self.to_count[clue_cell] = None

    def settle(self, cell: Cell, is_mine: bool) -> None:
        """Note that a cell is a mine or is safe, and tell the clues that touch it."""
        self.unknown.remove(cell)
        if is_mine:
            self.mines.add(cell)
        for clue_cell in self.neighbours[cell]:
            if clue_cell in self.around:
                self.around[clue_cell].remove(cell)
                if is_mine:
                    self.needs[clue_cell] -= 1
                self.to_count[clue_cell] = None

    def conclude(self, action: str, cells: Iterable[Cell], reason: str) -> list[Move]:
        """Settle cells as mines to "flag" or as safe to "reveal"; return the moves."""
        moves = []
        for cell in sorted(cells):
            self.settle(cell, is_mine=(action == "flag"))
            moves.append(Move(action, cell, reason))
        return moves

    def count(self) -> list[Move]:
        """Counting: look at one clue at a time, until one settles something."""
        while self.to_count:
            clue_cell, _ = self.to_count.popitem()  # the one that was added last
            if 0 < self.needs[clue_cell] < len(self.around[clue_cell]):
                self.to_compare[clue_cell] = None  # It may settle something in a pair.
            elif moves := self.finish(clue_cell):
                return moves
        return []

    def finish(self, clue_cell: Cell) -> list[Move]:
        """A clue that needs no mine, or needs all its cells, settles them all."""
        cells = self.around.pop(clue_cell)
        need = self.needs.pop(clue_cell)
        if need < 0 or need > len(cells):
            raise contradiction_at(clue_cell)
        if not cells:
            return []
        if need == 0:
            reason = f"the number at {name(clue_cell)} has all its mines"
            return self.conclude("reveal", cells, reason)
        reason = f"the number at {name(clue_cell)} needs every hidden cell it touches"
        return self.conclude("flag", cells, reason)

    def compare(self) -> list[Move]:
        """Pairs: try two clues that share a cell, until a pair settles something.

        Call `count` first. It puts the clues that it cannot finish on the to-do list.
        """
        while self.to_compare:
            one, _ = self.to_compare.popitem()
            for other in self.overlapping(one):
                if moves := self.pair_rule(one, other) or self.pair_rule(other, one):
                    self.to_compare[one] = None  # It may pair with another clue too.
                    return moves
        return []

    def overlapping(self, clue_cell: Cell) -> list[Cell]:
        """The other clue cells that share an unknown cell with this one."""
        cells = self.around.get(clue_cell, set())  # none, if it has been finished since
        nearby = {near for cell in cells for near in self.neighbours[cell]}
        return [other for other in self.around.keys() & nearby if other != clue_cell]

    def pair_rule(self, a: Cell, b: Cell) -> list[Move]:
        """Compare clue cells A and B. A cell that only one of them touches is its own.

        The shared cells hold at most B's need, or B would have too many mines. So A's
        own cells hold at least need(A) - need(B). If that equals the number of A's own
        cells, then:
        - A's own cells are all mines;
        - the shared cells hold all of B's need, so B's own cells are safe.

              1 2       A is the 2 and B is the 1. Only w, x, y and z are unknown.
            w x y z     They share x and y. 2 - 1 = 1, and A has one cell of its own.
                        So that cell, z, is a mine, and B's own cell, w, is safe.

        It works too when the needs are equal and A has no cell of its own.
        """
        only_a = self.around[a] - self.around[b]
        if self.needs[a] - self.needs[b] != len(only_a):
            return []
        only_b = self.around[b] - self.around[a]
        reason = f"the numbers at {name(a)} and {name(b)} allow nothing else"
        flags = self.conclude("flag", only_a, reason)
        reveals = self.conclude("reveal", only_b, reason)
        return flags + reveals

    # What counting and pairs miss is found by counting every way to place the mines.
    # Two functions of part two do that, and you can take them on trust for now:
    #
    #     sweep_groups    counts the ways for each group of clues that share cells
    #     count_layouts   counts the ways for the whole board, with its mine total
    #
    # Each count comes as a `MineCounts`, which is defined just below this class.

    def brute_force(self) -> list[Move]:
        """Settle what is the same in every way to satisfy a group of linked clues."""
        for patterns in self.sweep():
            size = len(patterns.group)
            reason = f"the {size} numbers linked to it allow nothing else"
            if moves := self.settle_certain(patterns.counts, reason):
                return moves
        return []

    def use_mine_total(self) -> list[Move]:
        """Settle what is the same in every layout of the whole board."""
        reason = "nothing else fits the mine counter"
        return self.settle_certain(count_layouts(self), reason)

    def settle_certain(self, counts: "MineCounts", reason: str) -> list[Move]:
        """Settle the cells that are a mine in none of the ways counted, or in all."""
        moves = []
        for cells, with_mine in counts.with_mine.items():
            if with_mine == 0:
                moves += self.conclude("reveal", cells, reason)
            elif with_mine == counts.total:
                moves += self.conclude("flag", cells, reason)
        return moves

    def sweep(self) -> Iterator["Patterns"]:
        """For each group of linked clues, its `group` and its `counts`."""
        return sweep_groups(self)

    def deduce(self) -> list[Move]:
        """Some certain moves, from the cheapest rule that finds any."""
        try:
            return (
                self.count()
                or self.compare()
                or self.brute_force()
                or self.use_mine_total()
            )
        except TooHard:
            return []


class MineCounts(NamedTuple):
    """How many ways there are to place the mines, and how many put one on each cell.

    Cells that are alike share one entry. The odds for each of them are that entry
    divided by the total.
    """

    total: int
    with_mine: dict[frozenset[Cell], int]


def check_rows(rows: tuple[str, ...]) -> None:
    """Refuse rows that are not a position."""
    widths = {len(row) for row in rows}
    strange_letters = set("".join(rows)) - set("012345678HF?*")
    if isinstance(rows, str):
        raise InputError(f"A position needs a tuple of rows, such as ({rows!r},).")
    if len(widths) != 1 or strange_letters:
        raise InputError(
            "A position needs rows of one length, made of 0-8, H, F, ? and *."
        )


# ---- The safest guess ----------------------------------------------------------------


def safest(known: Knowledge) -> Move:
    """Guess the cell with the lowest odds of a mine."""
    try:
        counts = count_layouts(known)
    except TooHard:
        return rough_guess(known)
    lowest = min(counts.with_mine.values())
    candidates: list[Cell] = []
    for cells, with_mine in counts.with_mine.items():
        if with_mine == lowest:
            candidates += cells
    risk = percent(Fraction(lowest, counts.total))
    reason = f"a guess: the safest cell, at {risk}% risk"
    return Move("reveal", likeliest_zero(known, candidates), reason, certain=False)


def rough_guess(known: Knowledge) -> Move:
    """With no odds to go by, guess beside the clue that needs the fewest per cell."""
    mildest = min(known.around, key=lambda c: known.needs[c] / len(known.around[c]))
    cell = likeliest_zero(known, known.around[mildest])
    reason = "a guess beside the mildest number, since exact odds are out of reach"
    return Move("reveal", cell, reason, certain=False)


def likeliest_zero(known: Knowledge, cells: Iterable[Cell]) -> Cell:
    """Break a tie: the cell with the fewest unknown neighbours may well flood."""

    def unknown_neighbours(cell: Cell) -> int:
        """How many of a cell's neighbours are unknown."""
        return len(known.unknown.intersection(known.neighbours[cell]))

    return min(sorted(cells), key=unknown_neighbours)


def percent(chance: float | Fraction) -> int:
    """A chance in percent. Only what is certain may be shown as 0 or 100."""
    rounded = round(100 * chance)
    if chance in (0, 1):
        return rounded
    return min(max(rounded, 1), 99)


def my_guess(position: Position) -> Cell:
    """Your turn: win more games. `python solver.py --strategy own` plays this.

    It takes the lowest odds, but a riskier cell whose number tells more can be better.
    """
    odds = mine_odds(position)
    return min(sorted(odds), key=lambda cell: odds[cell])


# ---- Autoplay ------------------------------------------------------------------------

Guesser = Callable[[Knowledge], Move]  # such as `safest`
MAX_INSET = 3  # cells from the edges; starting further in gives no bigger a flood


def first_move(game: Game) -> Move:
    """Start in a corner, the likeliest 0. But if a 0 is promised, start further in."""
    if game.start is not None:  # The first move has been undone. Make it again.
        cell = game.start
    elif game.first == "opening" and not game.dealt:
        shorter_side = min(game.level.width, game.level.height)
        inset = min(shorter_side // 4, MAX_INSET)
        cell = (inset, inset)
    else:
        cell = (0, 0)
    is_safe = not game.dealt  # The deal will avoid it, unless the mines are placed.
    return Move("reveal", cell, "the first move", certain=is_safe)


def next_moves(game: Game, known: Knowledge, guess: Guesser) -> list[Move]:
    """Some moves that are certain or, if there is none, one guess."""
    nothing_is_open = len(known.unknown) == len(game.player_board)
    if nothing_is_open:
        return [first_move(game)]
    return known.deduce() or [guess(known)]


def make_move(game: Game, move: Move) -> Faces:
    """Make a move, whatever mark its cell has now. Returns what it revealed."""
    if move.action == "flag":
        while game.player_board[move.cell] != FLAG:
            game.mark(move.cell)
        return {}
    if game.player_board[move.cell] == FLAG:
        game.mark(move.cell)  # Take the wrong flag off.
    return game.reveal(move.cell)


def play(game: Game, guess: Guesser) -> Iterator[Move]:
    """Play to the end, yielding each move once it is made."""
    known = Knowledge(game.position())
    while not game.over:
        for move in next_moves(game, known, guess):
            if game.is_open(move.cell):  # A flood got there first.
                continue
            revealed = make_move(game, move)
            if not game.over:
                known.see(revealed)
            safe_left = game.safe_left
            yield move
            if game.safe_left != safe_left:
                # The loop that is using us has made or undone a move of its own,
                # during the yield. What we knew is out of date, so start afresh.
                known = Knowledge(game.position())
                break
            if game.over:
                return


def autoplay(
    game: Game, guess: Callable[[Position], Cell] | None = None
) -> Iterator[Move]:
    """Play a game. When no cell is safe, ask `guess` for one, or take the safest."""
    if guess is None:
        return play(game, safest)

    def ask(known: Knowledge) -> Move:
        """Give `guess` the position, and check its answer."""
        try:
            cell = guess(game.position())
        except TooHard:
            return safest(known)
        # A guesser may return a list by mistake, and looking for one in a set crashes.
        if cell not in list(known.unknown):
            wanted = "the (row, col) of a hidden cell that may be safe"
            raise BadGuess(f"The guesser chose {cell!r}, not {wanted}.")
        return Move("reveal", cell, "your guesser's choice", certain=False)

    return play(game, ask)


def play_my_guesses(game: Game) -> Iterator[Move]:
    """Play with `my_guess`."""
    return autoplay(game, guess=my_guess)


def play_at_random(game: Game) -> Iterator[Move]:
    """Play with no logic at all: the score to beat."""
    # The game's own seed would shuffle the cells as the deal did, with the mines first.
    dice = random.Random(f"unlike deal {game.seed}")
    for cell in minesweeper.shuffled(game.player_board, dice):
        if not game.over and game.player_board[cell] in REVEALABLE:
            game.reveal(cell)
            yield Move("reveal", cell, "picked at random", certain=False)


STRATEGIES: dict[str, Callable[[Game], Iterator[Move]]] = {
    "random": play_at_random,
    "safest": autoplay,
    "own": play_my_guesses,
}


# ======================================================================================
# PART TWO, THE ADVANCED CHAPTER: EXACT ODDS
# ======================================================================================
#
# constraint   what a clue still says: these unknown cells hold so many mines
# group        constraints that are linked by the cells that they share
# pattern      one way to put mines on a group's cells that fits all its constraints
# box          cells that lie in just the same constraints, and so have the same odds
# sweep        count a group's patterns, by filling one box after another
# tally        for each number of mines, how many ways there are to place that many
# loose        the unknown cells that touch no clue
#
# The running example has two 1s, and three mines in all. Letters are unknown cells.
#
#     a a s b b
#     a 1 s 1 b
#     a a s b b
#     x x x x x


# ---- The definition ------------------------------------------------------------------


class Constraint(NamedTuple):
    """What the clue at one cell still says: these cells hold this many mines."""

    clue_cell: Cell
    cells: frozenset[Cell]
    mines: int


def constraints_of(known: Knowledge) -> list[Constraint]:
    """A constraint for each unfinished clue."""
    return [
        Constraint(clue_cell, frozenset(cells), known.needs[clue_cell])
        for clue_cell, cells in known.around.items()
    ]


def odds_by_listing(position: Position) -> dict[Cell, Fraction]:
    """What odds mean: list every layout that fits, and see how many mine each cell.

    The example has 155 layouts, but Expert can have 10**100. So the solver never calls
    this. The rest of the file gets the same answer without the list, by four ideas.
    """
    known = Knowledge(position)
    constraints = constraints_of(known)
    layouts = []
    for layout in itertools.combinations(known.unknown, known.total - len(known.mines)):
        if all(len(c.cells.intersection(layout)) == c.mines for c in constraints):
            layouts.append(layout)
    if not layouts:
        raise Contradiction("No layout fits these numbers and the mine total.")
    odds = {}
    for cell in known.unknown:
        with_mine = [layout for layout in layouts if cell in layout]
        odds[cell] = Fraction(len(with_mine), len(layouts))
    return odds


# ---- Idea 1: groups ------------------------------------------------------------------
#
# Constraints that share no cell, even by way of others, can be counted apart. In the
# example the two 1s share the cells s, so they make one group.

Group = tuple[Constraint, ...]


def groups(constraints: Iterable[Constraint]) -> Iterator[Group]:
    """Split constraints into groups, by flooding along the cells that they share."""
    unvisited: dict[Cell, list[Constraint]] = defaultdict(list)  # with what touches it
    for constraint in constraints:
        for cell in constraint.cells:
            unvisited[cell].append(constraint)
    while unvisited:
        _, found = unvisited.popitem()
        for constraint in found:  # This list grows while we walk along it.
            for cell in constraint.cells:
                if cell in unvisited:
                    found += unvisited.pop(cell)
        yield tuple(dict.fromkeys(found))  # without the repeats


# ---- Idea 2: boxes -------------------------------------------------------------------
#
# The five cells a touch the same clue, so only the number of mines among them matters,
# and not which cells those are on. A box of n cells holds k mines in comb(n, k) ways.
# The example has three boxes: a, s and b.

Box = frozenset[Cell]
Indexes = tuple[int, ...]  # some of a group's constraints, by their places in it
FEW_BOXES = 20  # With no more than this, any order of the boxes is quick enough.


def into_boxes(
    cells: Iterable[Cell], within: dict[Cell, Indexes]
) -> dict[Indexes, Box]:
    """Put cells that lie in the same constraints together, in the order given."""
    boxes = defaultdict(list)
    for cell in cells:
        boxes[within[cell]].append(cell)
    return {indexes: frozenset(box) for indexes, box in boxes.items()}


def boxes_in_order(group: Group) -> dict[Indexes, Box]:
    """A group's boxes, each under its constraints, in a good order to sweep."""
    within: dict[Cell, Indexes] = defaultdict(tuple)
    for index, constraint in enumerate(group):
        for cell in constraint.cells:
            within[cell] += (index,)
    as_found = into_boxes(within.keys(), within)
    if len(as_found) <= FEW_BOXES:
        return as_found
    # The rest, down to idea 3, is only for speed, and can be skipped. Any order gives
    # the same count, but a good one can be a hundred times as fast.
    by_rows = into_boxes(sorted(within), within)
    by_columns = into_boxes(sorted(within, key=column_first), within)
    return min(as_found, by_rows, by_columns, key=waiting_time)


def column_first(cell: Cell) -> tuple[int, int]:
    """A key that sorts cells column by column."""
    row, col = cell
    return col, row


def waiting_time(boxes: dict[Indexes, Box]) -> int:
    """How long, in this order, boxes wait for the last box of each constraint."""
    last_turn = {}
    for turn, indexes in enumerate(boxes):
        for index in indexes:
            last_turn[index] = turn
    waits = 0
    for turn, indexes in enumerate(boxes):
        for index in indexes:
            waits += last_turn[index] - turn
    return waits


# ---- Idea 3: merging -----------------------------------------------------------------
#
# Fill the boxes one by one. Half-made patterns that have used as many mines, and leave
# the same needs, can go on in just the same ways. So they merge into one `Partial`,
# and we keep only how many they are. Here is the example's sweep, a `Choice` a row.
# The needs are those of the left 1 and the right 1. (The code may happen to start from
# the right instead. The counts come out the same.)
#
#     box   before                 put in box   after                  patterns
#     a     needs (1, 1), used 0   0 mines      needs (1, 1), used 0   1
#     a     needs (1, 1), used 0   1 mine       needs (0, 1), used 1   5
#     s     needs (1, 1), used 0   1 mine       needs (0, 0), used 1   1 x 3
#     s     needs (0, 1), used 1   0 mines      needs (0, 1), used 1   5 x 1
#     b     needs (0, 0), used 1   0 mines      needs (0, 0), used 1   3 x 1
#     b     needs (0, 1), used 1   1 mine       needs (0, 0), used 2   5 x 5
#
# Box s is the left 1's last, so it must take just what that clue still needs. The last
# two rows give the tally, {1: 3, 2: 25}: three patterns have one mine, and 25 have two.
#
# That example is too small for any rows to merge, but with a third 1 two do:
#
#     a a s b t c c     Two mines can lie in s and c, or in a and t.
#     a 1 s 1 t 1 c     These are the rows for those, when the
#     a a s b t c c     sweep comes to box c.
#
#     c     needs (0, 0, 1), used 1   1 mine    needs (0, 0, 0), used 2   3 x 5
#     c     needs (0, 0, 0), used 2   0 mines   needs (0, 0, 0), used 2   15 x 1
#
# They have the same "after", so they become one Partial of 30 patterns. In a longer
# group, each later box then has one case to work on and not two, and so on each time.

Tally = dict[int, int]

# Some positions would take for ever, so the work is counted in steps and has a limit.
# The lines about steps and the budget change no answer, and can be skipped.
BUDGET = 200_000  # steps that the exact odds may take: about a second
NEEDS_PER_STEP = 150  # A choice is a step, and one more for each 150 needs it copies.
CELLS_PER_STEP = 2000  # See `check_size`.


class Partial(NamedTuple):
    """All that matters about a half-made pattern."""

    needs: tuple[int, ...]  # of each constraint, in the group's order
    used: int  # mines placed so far


class Choice(NamedTuple):
    """One way to fill one box during the sweep: a row of the table above."""

    before: Partial
    mines: int  # how many go into this box
    ways: int  # to arrange them there
    after: Partial


def choices_for(box: Box, room: dict[int, int], before: Partial) -> Iterator[Choice]:
    """Each number of mines that a box can take.

    `room[index]` is how many cells the constraint with that index has in later boxes.
    At box s, the left 1 (index 0) has none, and the right 1 (index 1) has the five b.
    """
    fewest = 0
    most = len(box)
    for index, later_cells in room.items():
        need = before.needs[index]
        if need < most:  # No constraint may get more than it needs,
            most = need
        if need - later_cells > fewest:  # and what cannot fit later must go here.
            fewest = need - later_cells
    for mines in range(fewest, most + 1):
        needs = list(before.needs)
        for index in room:
            needs[index] -= mines
        after = Partial(tuple(needs), before.used + mines)
        yield Choice(before, mines, math.comb(len(box), mines), after)


class Patterns:
    """Every pattern of a group, counted without being listed."""

    def __init__(self, group: Group, budget: int = BUDGET) -> None:
        """Sweep the group. Raises TooHard if that takes more steps than the budget."""
        self.group = group
        self.steps = 0
        self.choices: dict[Box, list[Choice]] = {}
        self.reached: dict[Box, dict[Partial, int]] = {}  # as each box's turn came

        cells_left = [len(constraint.cells) for constraint in group]
        start = Partial(tuple(constraint.mines for constraint in group), used=0)
        reached = {start: 1}  # each Partial, with the patterns that have merged into it
        steps_per_choice = 1 + len(group) // NEEDS_PER_STEP

        for indexes, box in boxes_in_order(group).items():
            room = {}
            for index in indexes:
                cells_left[index] -= len(box)
                room[index] = cells_left[index]
            reached = self.fill(box, room, reached)
            self.steps += len(self.choices[box]) * steps_per_choice
            if self.steps > budget:
                where = name(group[0].clue_cell)
                raise TooHard(f"The numbers round {where} have too many patterns.")

        if not reached:
            raise contradiction_at(group[0].clue_cell)
        self.ends = {end.used: end for end in reached}  # Their needs are all 0.
        self.tally: Tally = {end.used: ways for end, ways in reached.items()}
        self.counts = self.weighted_counts(weights=dict.fromkeys(self.tally, 1))

    def fill(
        self, box: Box, room: dict[int, int], reached: dict[Partial, int]
    ) -> dict[Partial, int]:
        """Fill one more box in every way, and merge the results that are alike."""
        self.reached[box] = reached
        self.choices[box] = []
        merged: dict[Partial, int] = defaultdict(int)
        for before, ways_to_reach in reached.items():
            for choice in choices_for(box, room, before):
                self.choices[box].append(choice)
                merged[choice.after] += ways_to_reach * choice.ways
        return merged

    def weighted_counts(self, weights: dict[int, int]) -> MineCounts:
        """Count the patterns, and how many of them have a mine on each cell.

        A pattern of n mines counts weights[n] times. Idea 4 tells why; until then,
        take every weight to be 1.

        The patterns that make a choice are the ways to reach it, times its own ways,
        times the ways to finish after it. The sweep found the ways to reach it. To
        find the ways to finish, go through the boxes backwards. In the example, these
        are the three choices that place a mine:

            box   reach   ways   finish                          patterns
            b     5       5      1: nothing is left to fill      25
            s     1       3      1: b takes no mine              3
            a     1       5      5: s takes none, and b takes 1  25

        If a choice puts k mines on n cells, a share of k / n of its patterns has one on
        any given cell. So of the 28 patterns, 5 have a mine on a given cell a (a fifth
        of 25), 5 on a given b, and 1 on a given s (a third of 3).
        """
        ways_to_finish = {end: weights[mines] for mines, end in self.ends.items()}
        with_mine = {}
        for box in reversed(self.choices):
            reached = self.reached[box]
            mines_in_box = 0  # added up over all the patterns
            ways_from_before: dict[Partial, int] = defaultdict(int)
            for before, mines, ways, after in self.choices[box]:
                onward = ways * ways_to_finish.get(after, 0)  # 0 at a dead end
                ways_from_before[before] += onward
                mines_in_box += reached[before] * onward * mines
            with_mine[box] = mines_in_box // len(box)  # Its cells have equal shares.
            ways_to_finish = ways_from_before
        total = sum(ways_to_finish.values())  # Only the start is left in it.
        return MineCounts(total, with_mine)


def sweep_groups(known: Knowledge) -> Iterator[Patterns]:
    """The patterns of each group, small groups first, all on one budget."""
    # A move changes few groups, so the others are kept from the last time.
    found = sorted(groups(constraints_of(known)), key=len)
    keys = [frozenset(group) for group in found]
    known.swept = {key: known.swept[key] for key in keys if key in known.swept}
    budget = BUDGET
    for key, group in zip(keys, found, strict=True):
        if key not in known.swept:
            known.swept[key] = Patterns(group, budget)
        budget -= known.swept[key].steps
        yield known.swept[key]


# ---- Idea 4: the mine total ----------------------------------------------------------
#
# Layouts are equally likely, but patterns are not. The mines that a pattern leaves over
# go on the rest of the board, so it stands for as many layouts as there are ways to do
# that: its weight. In the example, the rest is the five loose cells x.
#
#     mines in the pattern   patterns   weight           layouts
#     1                      3          comb(5, 2) = 10  30
#     2                      25         comb(5, 1) = 5   125
#
# One pattern, of weight 10, has a mine on a given cell s, so its odds are 10 / 155.
# Five patterns, each of weight 5, have a mine on a given a, so its odds are 25 / 155.


def combine(first: Tally, second: Tally) -> Tally:
    """The tally of two separate parts of the board, taken together."""
    both: Tally = defaultdict(int)
    for first_mines, first_ways in first.items():
        for second_mines, second_ways in second.items():
            both[first_mines + second_mines] += first_ways * second_ways
    return both


def ways_to_share(mines: int, first: Tally, second: Tally) -> int:
    """The ways to put just this many mines on two separate parts of the board."""
    total = 0
    for first_mines, first_ways in first.items():
        total += first_ways * second.get(mines - first_mines, 0)
    return total


def loose_tally(cells: int, fewest: int, most: int) -> Tally:
    """The ways to put from `fewest` to `most` mines on cells that no clue touches."""
    tally = {}
    fewest = max(fewest, 0)
    ways = math.comb(cells, fewest)
    for mines in range(fewest, min(most, cells) + 1):
        tally[mines] = ways
        ways = ways * (cells - mines) // (mines + 1)  # comb(cells, mines + 1), but fast
    return tally


def loose_cells(known: Knowledge) -> Box:
    """The unknown cells that touch no clue. They are all alike: one more box."""
    return frozenset(known.unknown.difference(*known.around.values()))


def count_layouts(known: Knowledge) -> MineCounts:
    """Count the layouts of the whole board. Raises Contradiction or TooHard."""
    parts = list(known.sweep())
    check_size(known, parts)
    mines_left = known.total - len(known.mines)

    # earlier[i] is the tally of all the groups before parts[i], taken together.
    earlier: list[Tally] = []
    all_groups = {0: 1}  # With no group yet, there is one way to place no mine.
    for patterns in parts:
        earlier.append(all_groups)
        all_groups = combine(all_groups, patterns.tally)

    loose = loose_cells(known)
    fewest = mines_left - max(all_groups)
    most = mines_left - min(all_groups)
    on_loose = loose_tally(len(loose), fewest, most)
    total = ways_to_share(mines_left, all_groups, on_loose)
    if total == 0:
        raise wrong_total(known, all_groups, len(loose))

    with_mine = {}
    if loose:
        # Of the ways to put k mines on n cells, a share of k / n has one on each cell.
        on_one_cell = {k: ways * k // len(loose) for k, ways in on_loose.items()}
        with_mine[loose] = ways_to_share(mines_left, all_groups, on_one_cell)

    # A group's weights are the ways to put the left-over mines on the rest of the
    # board. With groups P, Q and R, the rest for Q is P (earlier), and R with the loose
    # cells (later). Going backwards, `later` takes in one more group at each turn.
    later = on_loose
    for i in reversed(range(len(parts))):
        weights = {}
        for mines in parts[i].tally:
            weights[mines] = ways_to_share(mines_left - mines, earlier[i], later)
        with_mine.update(parts[i].weighted_counts(weights).with_mine)
        later = combine(later, parts[i].tally)
    return MineCounts(total, with_mine)


def check_size(known: Knowledge, parts: list[Patterns]) -> None:
    """Raise TooHard if combining the groups' tallies would go over the budget.

    Each entry of each tally is multiplied by each entry of the combined tally, to whose
    length each tally adds its own, less one. On a large board the counts are integers
    of thousands of digits, so each product is charged as several steps.
    """
    entries = sum(len(patterns.tally) for patterns in parts)
    products = entries * (entries - len(parts))
    steps_per_product = 1 + len(known.unknown) // CELLS_PER_STEP
    if products * steps_per_product > BUDGET:
        raise TooHard("There are too many separate groups of numbers to count exactly.")


def wrong_total(known: Knowledge, all_groups: Tally, loose: int) -> Contradiction:
    """The error for clues that fit each other, but not the mine total."""
    fewest = len(known.mines) + min(all_groups)
    most = len(known.mines) + max(all_groups) + loose
    problem = f"No layout of {plural(known.total, 'mine')} fits these numbers."
    if known.total < fewest:
        problem += f" They need at least {fewest}."
    if known.total > most:
        problem += f" There is room for at most {most}."
    return Contradiction(f"{problem} Check the total.")


def mine_odds(position: Position) -> dict[Cell, Fraction]:
    """The exact odds for every hidden cell. Raises Contradiction or TooHard."""
    known = Knowledge(position)
    odds = {}
    # The cheap rules go first, since each cell that they settle shortens the sweep.
    while moves := known.count() or known.compare():
        for move in moves:
            odds[move.cell] = Fraction(1 if move.action == "flag" else 0)
    counts = count_layouts(known)
    for box, with_mine in counts.with_mine.items():
        odds.update(dict.fromkeys(box, Fraction(with_mine, counts.total)))
    return odds


# ======================================================================================
# WATCHING IT PLAY
# ======================================================================================
#
# As in minesweeper.py, an edit below this heading shows only with --basic.

MAX_DELAY = 60  # seconds


def parse_delay(text: str) -> float:
    """The seconds that --delay gives."""
    if not 0 <= float(text) <= MAX_DELAY:
        raise argparse.ArgumentTypeError(f"use 0 to {MAX_DELAY} seconds, not {text}")
    return float(text)


def main(argv: list[str]) -> None:
    """Play one game, and tell each move."""
    parser = minesweeper.Parser(description="Watch the solver play Minesweeper.")
    minesweeper.add_game_options(parser)
    add = parser.add_argument
    add("--strategy", choices=STRATEGIES, default="safest", help="default: safest")
    add("--delay", type=parse_delay, default=0.3, help="seconds to wait after a move")
    options = parser.parse_args(argv)

    console = minesweeper.console_from(options)
    strategy = STRATEGIES[options.strategy]
    someone_is_watching = options.delay > 0 and sys.stdout.isatty()
    for move in strategy(console.game):
        console.print_trace()
        if someone_is_watching:
            print(f"{console.picture()}\n{move.describe()}\n")
            time.sleep(options.delay)
        else:
            print(move.describe())
    print(console.picture())
    if sys.stdout.isatty():
        print(f"The solver {console.game.state.value}.")
        print(console.same_board_again())
    else:
        print(console.ending())  # A script may be looking for "You win".


if __name__ == "__main__":
    if minesweeper.use_package(sys.argv[1:]):
        from sweeper import cli

        sys.exit(cli.main(["autoplay", *sys.argv[1:]]))
    sys.exit(minesweeper.exit_status(main, sys.argv[1:]))
