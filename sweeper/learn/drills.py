"""Drills: positions from games on small boards, picked for one idea.

A drill is a whole board, so it is complete in itself.
"""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from minesweeper import FLAG, Cell, Game, Layout, Level, Position
from solver import Knowledge, TooHard
from sweeper.coach.coach import Coach, quick_coach
from sweeper.coach.logic import Deductions
from sweeper.coach.proofs import Proof
from sweeper.guessing.account import Account
from sweeper.guessing.listing import one_layout
from sweeper.settling import settle_by_counting, settle_by_counting_and_pairs

NARROWEST = 5  # columns of a first drill
ON_ITS_SIDE = 3  # a way to turn a board
TALLEST_TURNED = 16  # rows; a wider board is only mirrored, so that it fits the screen


class Drill(NamedTuple):
    """A drill is a position to solve, with its answer."""

    position: Position
    proof: Proof | None  # of a right answer; None where nothing is certain
    best_guesses: frozenset[Cell] = frozenset()
    is_coin_toss: bool = False


class Place:
    """A place is a position of a game, with flags on the mines that counting finds."""

    def __init__(self, bare: Position, luck: float = 0) -> None:
        """Flag the mines that counting finds in the position `bare`.

        `luck` is a random number from 0 to 1. A recipe can use it to skip some places.
        """
        self.luck = luck
        self.known = Knowledge(bare)
        hidden = self.known.unknown.copy()
        settle_by_counting(self.known)
        self.mines = self.known.mines.copy()
        self.safe = hidden - self.known.unknown - self.mines
        self.position = with_flags(bare, self.mines)

    @cached_property
    def coach(self) -> Coach:
        return Coach(self.position)

    @cached_property
    def pairs(self) -> list[Proof]:
        """Return a proof for each pair that settles something, if counting is stuck.

        The proofs of safe cells come first.
        """
        if self.safe:
            return []
        known = Deductions(self.position, self.mines)
        proofs = []
        for step in known.pair_steps():
            safe = [cell for cell, mined in step.settles.items() if not mined]
            proofs.append(Proof(known, min(safe or step.settles), step, "mine"))
        of_safe_cells = [proof for proof in proofs if not proof.mined]
        of_mines = [proof for proof in proofs if proof.mined]
        return of_safe_cells + of_mines


def places_after_an_opening(level: Level, dice: random.Random) -> Iterator[Place]:
    """Return the positions of one game that starts with a flood."""
    return places_in(begun(level, "opening", dice), dice)


def places_after_a_safe_start(level: Level, dice: random.Random) -> Iterator[Place]:
    """Return the positions of one game whose first move may show just one number."""
    return places_in(begun(level, "safe", dice), dice)


def begun(level: Level, first: str, dice: random.Random) -> Game:
    """Return a random game that has had its first move."""
    game = Game(level, int(dice.random() * 2**48), first)
    # Mines are dealt from the front of the shuffled order, so start at its end.
    game.reveal(game.order[-1])
    return game


class Recipe(NamedTuple):
    """A recipe finds a drill: games are played until `pick` takes one of `places`."""

    level: Level
    pick: Callable[[Place], Drill | None]
    places: Callable[[Level, random.Random], Iterator[Place]] = places_after_an_opening


def drill(recipes: Sequence[Recipe], seed: int, narrower_by: int = 0) -> Drill:
    """Find a drill by one of the recipes. The same arguments give the same drill."""
    level, pick, places = recipes[seed % len(recipes)]
    width = max(level.width - narrower_by, NARROWEST)
    level = Level(width, level.height, round(level.mines * width / level.width))
    dice = random.Random(f"drill {seed}")
    while True:
        for place in places(level, dice):
            if found := pick(place):
                return found


def places_in(game: Game, dice: random.Random) -> Iterator[Place]:
    """Play a game by counting, and yield each of its positions.

    Where counting is stuck, a cell that is really safe is opened, as if by luck.
    """
    while not game.over:
        place = Place(game.position(), dice.random())
        yield place
        lucky = (cell for cell in game.order[::-1] if is_still_safe(game, cell))
        for cell in sorted(place.safe) or [next(lucky)]:
            if not game.is_open(cell):
                game.reveal(cell)


def is_still_safe(game: Game, cell: Cell) -> bool:
    return cell not in game.real_board and not game.is_open(cell)


def with_flags(position: Position, mines: Collection[Cell]) -> Position:
    """Return the same position, with flags on these cells and no other mark."""
    rows = []
    for row, letters in enumerate(position.rows):
        line = ""
        for col, letter in enumerate(letters):
            hidden = FLAG if (row, col) in mines else "H"
            line += letter if letter.isdigit() else hidden
        rows.append(line)
    return Position(tuple(rows), position.mines)


def columns_of(rows: tuple[str, ...]) -> tuple[str, ...]:
    """Return the columns of a grid of letters, each read from the top down."""
    return tuple("".join(column) for column in zip(*rows, strict=True))


def turned(position: Position, way: int) -> Drill:
    """Make a drill of a position. `way` picks how it is rotated or mirrored."""
    # The views are left to right, top to bottom, and both; then those on their side.
    mirrored = tuple(row[::-1] for row in position.rows)
    views = [mirrored, position.rows[::-1], mirrored[::-1]]
    if len(mirrored[0]) <= TALLEST_TURNED:
        views += [columns_of(rows) for rows in [position.rows, *views]]
    coach = quick_coach(Position(views[way % len(views)], position.mines))
    return Drill(coach.position, coach.hint(), coach.safest)


def proved_by(idea: str, drill: Drill) -> Drill:
    """Return the drill with an answer that shows this idea, if it has such a one."""
    if drill.proof is None or drill.proof.idea == idea:
        return drill
    coach = quick_coach(drill.position)
    for cell in sorted(coach.analysis.certain.keys() - coach.flags):
        proof = coach.why(cell)
        if proof and proof.idea == idea:
            return drill._replace(proof=proof)
    return drill


def layout_where(position: Position, cell: Cell, mined: bool) -> Layout:
    """Return a layout that fits the position, with this cell mined or safe as asked."""
    known = Account(position)
    known.settle(cell, mined)
    while True:
        settle_by_counting_and_pairs(known)
        try:
            return frozenset(known.mines.union(one_layout(known)))
        except TooHard:
            # Take a chance that one cell is safe, which leaves fewer layouts to search.
            beside_numbers = [near for cells in known.around.values() for near in cells]
            known.settle(min(beside_numbers), is_mine=False)
