"""Drills: positions from the solver's games on small boards, picked for one idea.

A drill is a whole board, so it is complete in itself. Its flags are the mines that one
number shows by itself.
"""

import itertools
import random
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

import solver
from minesweeper import FLAG, Cell, Game, Layout, Level, Position
from solver import Constraint, Knowledge, constraints_of
from sweeper.coach.coach import Coach, safe_among, settled_by
from sweeper.coach.proofs import Proof
from sweeper.coach.steps import Explanation
from sweeper.coach.walls import wall_pattern
from sweeper.guessing.coin_tosses import tossed_cells

WALLS_TAUGHT = ("1-2-1", "1-2-2-1", "2-1-2")
COMMON_WALL_KEPT = 0.3  # of the 1-2-1s, which would otherwise crowd the others out
MOST_IN_A_CHAIN = 4  # numbers
SMALL_OPENING = 8  # cells
MOST_BESIDE_THE_COUNTER = 3
OPEN_COLUMNS = 4  # beside a coin toss
MOST_STEPS = 3  # of a proof
MOST_TO_GUESS_BY = 2  # unfinished numbers, so that the odds can be done in the head
CLEAR_LEAD = 0.08  # by which the best guess is safer than the next best


class Drill(NamedTuple):
    position: Position
    proof: Explanation | None  # of a right answer; None where nothing is certain
    best_guesses: frozenset[Cell] = frozenset()
    is_coin_toss: bool = False


class Pair(NamedTuple):
    """Two clues that settle something by the pair rule."""

    larger: Constraint
    smaller: Constraint

    @property
    def pattern(self) -> str:
        return "1-1" if self.larger.mines == self.smaller.mines else "1-2"

    def proof(self) -> Proof:
        """Of a safe cell, if it settles one."""
        clues = tuple(sorted(self))
        if safe := self.smaller.cells - self.larger.cells:
            return Proof(min(safe), False, clues)
        return Proof(min(self.larger.cells - self.smaller.cells), True, clues)


class Stuck:
    """A position at which counting finds no safe cell."""

    def __init__(self, position: Position, known: Knowledge) -> None:
        """`known` has settled the obvious mines, and nothing else."""
        self.position = with_flags(position, known.mines)
        self.known = known
        self.constraints = sorted(constraints_of(known))

    @cached_property
    def coach(self) -> Coach:
        return Coach(self.position)

    @cached_property
    def pairs(self) -> list[Pair]:
        return [
            Pair(a, b)
            for a, b in itertools.permutations(self.constraints, 2)
            if a.mines - b.mines == len(a.cells - b.cells) and a.cells != b.cells
        ]

    def is_plain(self, constraint: Constraint) -> bool:
        """Whether a clue needs just what it shows, having no flag to subtract."""
        row, col = constraint.clue_cell
        return int(self.position.rows[row][col]) == constraint.mines

    def plain_pairs(self, needs: tuple[int, int]) -> list[Pair]:
        return [
            pair
            for pair in self.pairs
            if (pair.smaller.mines, pair.larger.mines) == needs
            and all(map(self.is_plain, pair))
        ]

    def drill_on(self, pairs: list[Pair]) -> Drill | None:
        if not pairs:
            return None
        proof = min((pair.proof() for pair in pairs), key=lambda proof: proof.mined)
        return Drill(self.position, self.coach.explainer({}).explain(proof))

    def drill_on_hint(self, pattern: str, most_numbers: int) -> Drill | None:
        hint = self.coach.hint()
        if not hint or hint.proof.pattern != pattern or not hint.proof.is_told_in_full:
            return None
        is_short = len(hint.proof.numbers) <= most_numbers
        is_short &= len(hint.proof.steps) <= MOST_STEPS
        return Drill(self.position, hint.proof) if is_short else None

    def clues_settle_something(self) -> bool:
        """Whether anything follows from the numbers, without the mine total."""
        counts = [patterns.counts for patterns in self.known.sweep()]
        return any(n in (0, c.total) for c in counts for n in c.with_mine.values())


def with_flags(position: Position, mines: set[Cell]) -> Position:
    """The same position, with flags on these cells and no other mark."""
    rows = []
    for row, letters in enumerate(position.rows):
        line = ""
        for col, letter in enumerate(letters):
            hidden = FLAG if (row, col) in mines else "H"
            line += letter if letter.isdigit() else hidden
        rows.append(line)
    return Position(tuple(rows), position.mines)


# ---- What each lesson looks for ------------------------------------------------------


def one_one(stuck: Stuck, dice: random.Random) -> Drill | None:
    return stuck.drill_on(stuck.plain_pairs((1, 1)))


def one_two(stuck: Stuck, dice: random.Random) -> Drill | None:
    if any(pair.pattern == "1-1" for pair in stuck.pairs):
        return None
    return stuck.drill_on(stuck.plain_pairs((1, 2)))


def reduction(stuck: Stuck, dice: random.Random) -> Drill | None:
    if any(all(map(stuck.is_plain, pair)) for pair in stuck.pairs):
        return None
    return stuck.drill_on(stuck.pairs)


def walls(stuck: Stuck, dice: random.Random) -> Drill | None:
    plain = list(filter(stuck.is_plain, stuck.constraints))
    for pair in stuck.plain_pairs((1, 2)):
        wall = wall_pattern(pair.proof(), plain)
        if wall and wall.name in WALLS_TAUGHT:
            is_skipped = wall.name == "1-2-1" and dice.random() > COMMON_WALL_KEPT
            return None if is_skipped else stuck.drill_on([pair])
    return None


def chains(stuck: Stuck, dice: random.Random) -> Drill | None:
    # The smallest openings are few, and would come up again and again.
    is_small = sum(map(str.isdigit, "".join(stuck.position.rows))) < SMALL_OPENING
    if is_small or stuck.pairs or not stuck.clues_settle_something():
        return None
    return stuck.drill_on_hint("chain", MOST_IN_A_CHAIN)


def counter(stuck: Stuck, dice: random.Random) -> Drill | None:
    if stuck.pairs or not stuck.constraints or stuck.clues_settle_something():
        return None
    return stuck.drill_on_hint("counter", MOST_BESIDE_THE_COUNTER)


def coin_toss(stuck: Stuck, dice: random.Random) -> Drill | None:
    tossed = tossed_cells(stuck.known)
    has_other_cells = len(stuck.known.unknown) > 2 * len(tossed)
    if len(tossed) != 2 or not has_other_cells or stuck.coach.analysis.safe:
        return None
    others = stuck.known.unknown - tossed
    if any(stuck.coach.analysis.odds[cell] in (0.5, 1) for cell in others):
        return None
    return Drill(stuck.position, None, frozenset(tossed), is_coin_toss=True)


def lowest_risk(stuck: Stuck, away_from_numbers: bool) -> Drill | None:
    if not 0 < len(stuck.constraints) <= MOST_TO_GUESS_BY or tossed_cells(stuck.known):
        return None
    odds = {cell: stuck.coach.analysis.odds[cell] for cell in stuck.known.unknown}
    lowest, *others = sorted(set(odds.values()))
    if lowest == 0 or not others or others[0] < lowest + CLEAR_LEAD or 1 in others:
        return None
    best = frozenset(cell for cell in odds if odds[cell] == lowest)
    if away_from_numbers != (best == solver.loose_cells(stuck.known)):
        return None
    return Drill(stuck.position, None, best)


def safest_is_loose(stuck: Stuck, dice: random.Random) -> Drill | None:
    return lowest_risk(stuck, away_from_numbers=True)


def safest_is_by_a_number(stuck: Stuck, dice: random.Random) -> Drill | None:
    return lowest_risk(stuck, away_from_numbers=False)


class Recipe(NamedTuple):
    games: Callable[[random.Random], Iterator[Game]]
    pick: Callable[[Stuck, random.Random], Drill | None]


def games(level: Level, first: str, dice: random.Random) -> Iterator[Game]:
    """Games without end, each with its first move made."""
    while True:
        game = Game(level, int(dice.random() * 2**48), first)
        game.reveal(game.order[-1])
        yield game


def games_with_a_toss(dice: random.Random) -> Iterator[Game]:
    """Games with two cells walled into a corner, which few games have by chance."""
    for game in games(Level(6, 4, 6), "safe", dice):
        edge = 0 if dice.random() < 0.5 else game.level.width - 1
        inner = 1 if edge == 0 else edge - 1
        pair = {(0, edge), (1, edge)}
        walls = {(2, edge), (2, inner), (int(dice.random() * 2), edge)}
        mines = (game.real_board - pair) | walls
        walled = Game.from_mines(
            game.level.width, game.level.height, mines, seed=game.seed
        )
        for cell in walled.neighbours:  # The far end of the board is left to play.
            is_near = abs(cell[1] - edge) < OPEN_COLUMNS
            if is_near and cell not in pair and is_still_safe(walled, cell):
                walled.reveal(cell)
        yield walled


def on(
    width: int, height: int, mines: int, first: str = "opening"
) -> Callable[[random.Random], Iterator[Game]]:
    return partial(games, Level(width, height, mines), first)


RECIPES = {  # A lesson with several takes them in turn.
    "1-1": [Recipe(on(7, 5, 7), one_one)],
    "1-2": [Recipe(on(7, 5, 7), one_two)],
    "reduction": [Recipe(on(7, 5, 8), reduction)],
    "walls": [Recipe(on(8, 4, 7), walls)],
    "chains": [Recipe(on(7, 5, 9), chains)],
    "counter": [Recipe(on(6, 5, 7), counter)],
    "guessing": [
        Recipe(on(6, 4, 6, "safe"), safest_is_loose),
        Recipe(on(6, 4, 8, "safe"), safest_is_by_a_number),
        Recipe(games_with_a_toss, coin_toss),
    ],
}
COUNTING_GAMES = on(6, 4, 5)


# ---- Playing the games ---------------------------------------------------------------


def drill(lesson: str, seed: int) -> Drill:
    """The same lesson and seed always give the same drill."""
    dice = random.Random(f"{lesson} {seed}")
    if lesson in ("rules", "counting"):
        return counting_drill(dice, with_a_flag_to_plant=seed % 2 == 1)
    recipe = RECIPES[lesson][seed % len(RECIPES[lesson])]
    places = (stuck for game in recipe.games(dice) for stuck in stuck_places(game))
    return next(filter(None, (recipe.pick(stuck, dice) for stuck in places)))


def stuck_places(game: Game) -> Iterator[Stuck]:
    """Each place where counting is stuck. From there the game goes on by luck."""
    while not game.over:
        position = game.position()
        known = Knowledge(position)
        safe = safe_among(settled_by(known.count))
        if not safe:
            yield Stuck(position, known)
            safe = {next(c for c in game.order[::-1] if is_still_safe(game, c))}
        for cell in sorted(safe):
            if not game.is_open(cell):
                game.reveal(cell)


def is_still_safe(game: Game, cell: Cell) -> bool:
    return cell not in game.real_board and not game.is_open(cell)


def counting_drill(dice: random.Random, with_a_flag_to_plant: bool) -> Drill:
    for game in COUNTING_GAMES(dice):
        if game.over:
            continue
        mines = set(Coach(game.position()).obvious_mines)
        to_plant = sorted(mines)[:1] if with_a_flag_to_plant else []
        coach = Coach(with_flags(game.position(), mines.difference(to_plant)))
        hint = coach.hint()
        if hint and hint.mark == "?" and not hint.proof.mined:
            proof = coach.why(to_plant[0]) if to_plant else hint.proof
            return Drill(coach.position, proof)
    raise AssertionError("There is no end to the games.")


def layout_where(position: Position, cell: Cell, mined: bool) -> Layout:
    """Some layout that fits the position, and has this cell as a mine or as safe."""
    known = Knowledge(position)
    known.settle(cell, mined)
    while known.unknown:
        if not known.deduce():  # So any unknown cell may be either.
            beside_a_clue = set().union(*known.around.values())
            if not beside_a_clue:
                left = known.total - len(known.mines)
                return frozenset(known.mines.union(sorted(known.unknown)[:left]))
            known.settle(min(beside_a_clue), is_mine=False)
    return frozenset(known.mines)
