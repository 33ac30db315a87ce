"""The cases of a stage: the rule book's examples, and then seeded random games."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from minesweeper import Cell, Layout
from sweeper.verify.cases import CHORD, FLAG, PLAYING, REVEAL, Case, Move, Size
from sweeper.verify.reference import Reference, Unfair
from sweeper.verify.rule_book import EXAMPLES, House, Rule, Stage


class Recipe(NamedTuple):
    """A recipe says how to make one family of random games."""

    sizes: list[Size]
    games: int  # over all the sizes
    densities: list[float]  # If this is empty, a few mines lie together in a corner.
    lengths: list[int]  # the moves after which a game stops
    stray_chances: list[float]  # that a move is stray: not on the way to a win


# Short games are tried first, so most faults are small as soon as they are found.
SHORT = Recipe(
    sizes=[(2, 1), (3, 1), (1, 4), (2, 2), (3, 2), (2, 3), (5, 2), (3, 3), (4, 4)],
    games=540,
    densities=[],
    lengths=[1, 2, 2, 3, 3, 3, 4],
    stray_chances=[0.5, 0.7, 0.85],
)
SMALL = Recipe(
    sizes=[(3, 3), (4, 2), (2, 5), (4, 4), (5, 3), (4, 6), (6, 5), (7, 7)],
    games=200,
    densities=[0.1, 0.1, 0.15, 0.2, 0.3, 0.5, 0.85],
    lengths=[2, 4, 6, 10, 20, 100],
    stray_chances=[0, 0.5, 0.7, 0.85],
)
LARGE = Recipe(
    sizes=[(9, 9), (13, 6), (5, 14), (16, 16), (30, 16)],
    games=15,
    densities=[0.04, 0.08, 0.12, 0.2],
    lengths=[5, 20, 60, 200],
    stray_chances=[0, 0.3, 0.6],
)
CELLS_OF_A_RECIPE = 45_000  # With one large size, there are fewer games.
FEWEST_GAMES = 3
FEW_MINES = [1, 1, 2, 2, 3]
CORNER_SIDES = [2, 3, 4]  # the side of the square that the few mines lie in
MINE_CHANCE = 0.2  # that a stray reveal of a mine is made, and so ends the game
OPEN_FIRST_CHANCE = 0.8  # that a cell is revealed before it is chorded
ALL_FLAGS_CHANCE = 0.15  # that a stray flag is followed by one on every mine


def cases_of(stage: Stage, house: House, only_size: Size | None) -> list[Case]:
    """The cases to try, the simplest first. Some may turn out to be unfair."""
    cases = examples(only_size)
    if stage.last_rule is Rule.FLOOD:
        cases += map(wide_open, [only_size] if only_size else LARGE.sizes)
    dice = random.Random(stage.name)
    games: list[Case] = []
    for recipe in (SHORT, SMALL, LARGE):
        games += games_of(recipe, stage, house, only_size, dice)
    cases += sorted(games, key=lambda case: case.complexity)
    return list(dict.fromkeys(cases))


def examples(only_size: Size | None) -> list[Case]:
    """The rule book's examples, in its order."""
    return [resized(case, only_size) for case in EXAMPLES.values()]


def resized(case: Case, size: Size | None) -> Case:
    """The same mines and moves, at the top left of a board of this size."""
    if size is None:
        return case
    width, height = size
    return case._replace(width=width, height=height)


def wide_open(size: Size) -> Case:
    """Make a case whose flood opens all safe cells but a corner behind the mine."""
    width, height = size
    start = Move(REVEAL, height - 1, width - 1)
    return Case(width, height, frozenset({(0, 1)}), (start,))


def games_of(
    recipe: Recipe,
    stage: Stage,
    house: House,
    only_size: Size | None,
    dice: random.Random,
) -> Iterator[Case]:
    """Random games by a recipe, at each of its sizes or else at the one size."""
    sizes = [only_size] if only_size else recipe.sizes
    for width, height in sizes:
        games_per_size = recipe.games // len(sizes)
        affordable = max(FEWEST_GAMES, CELLS_OF_A_RECIPE // (width * height))
        for _ in range(min(games_per_size, affordable)):
            if recipe.densities:
                mines = scattered(width, height, dice.choice(recipe.densities), dice)
            else:
                mines = in_a_corner(width, height, dice)
            board = Case(width, height, mines, ())
            yield random_game(board, recipe, stage, house, dice)


def scattered(width: int, height: int, density: float, dice: random.Random) -> Layout:
    """Choose cells for mines anywhere on the board, at this density."""
    cells = list(product(range(height), range(width)))
    mine_count = max(1, int(density * len(cells)))
    return frozenset(dice.sample(cells, mine_count))


def in_a_corner(width: int, height: int, dice: random.Random) -> Layout:
    """Put a few mines close together. They can stop a flood even on a large board."""
    side = dice.choice(CORNER_SIDES)
    rows = dice.choice([range(height)[:side], range(height)[-side:]])
    cols = dice.choice([range(width)[:side], range(width)[-side:]])
    cells = list(product(rows, cols))
    mine_count = min(dice.choice(FEW_MINES), len(cells))
    return frozenset(dice.sample(cells, mine_count))


def random_game(
    board: Case, recipe: Recipe, stage: Stage, house: House, dice: random.Random
) -> Case:
    """Play on an empty board until the game is long enough, over, or unfair."""
    game = Reference(board, house)
    length = dice.choice(recipe.lengths)
    stray_chance = dice.choice(recipe.stray_chances) if stage.checks_state else 0
    moves: list[Move] = []
    with suppress(Unfair):
        for group in next_moves(game, stage, stray_chance, dice):
            for move in group:
                if stage.has(game.rule_for(move)):
                    game.make(move)
                    if game.state == PLAYING or stage.checks_state:
                        moves.append(move)
            if game.state != PLAYING or len(moves) >= length:
                break
    return board._replace(moves=tuple(moves))


def next_moves(
    game: Reference, stage: Stage, stray_chance: float, dice: random.Random
) -> Iterator[list[Move]]:
    """Yield groups of moves that lead to a win, with stray moves in between."""
    safe_cells = [cell for cell in game.neighbours if cell not in game.mines]
    dice.shuffle(safe_cells)
    for cell in safe_cells:
        if cell in game.opened:
            continue
        while dice.random() < stray_chance:
            yield stray_moves(game, stage, cell, dice)
        if cell in game.flags:
            yield [Move(FLAG, *cell)]
        yield [Move(REVEAL, *cell)]


def stray_moves(
    game: Reference, stage: Stage, next_safe: Cell, dice: random.Random
) -> list[Move]:
    """Choose a move of any kind, on a cell where it is likely to matter."""
    last = game.moves[-1].cell if game.moves else next_safe
    earlier = dice.choice(game.moves).cell if game.moves else next_safe
    beside_last = dice.choice(game.neighbours[last])
    mine = dice.choice(list(game.mines))
    cell = dice.choice([last, earlier, beside_last, mine, next_safe])

    # A kind of move that is listed three times is three times as likely.
    kinds = [stray_reveal]
    if stage.has(Rule.FLAG):
        kinds += [stray_flag, stray_flag, stray_flag]
    if stage.has(Rule.CHORD):
        kinds = [stray_reveal, stray_flag, stray_chord, stray_chord, stray_chord]
    return dice.choice(kinds)(game, cell, dice)


def stray_reveal(game: Reference, cell: Cell, dice: random.Random) -> list[Move]:
    """Reveal a cell, which may be open, flagged, a mine, or ready to chord."""
    loses = cell in game.mines and cell not in game.flags
    if loses and dice.random() > MINE_CHANCE:
        return []
    flags = flags_round(game, cell, dice) if cell in game.opened else []
    return [*flags, Move(REVEAL, *cell)]


def stray_flag(game: Reference, cell: Cell, dice: random.Random) -> list[Move]:
    """Make a flag move, and now and then also flag each mine that has no flag."""
    cells = [cell]
    if dice.random() < ALL_FLAGS_CHANCE:
        cells += sorted(game.mines - game.flags - {cell})
    return [Move(FLAG, *each) for each in cells]


def stray_chord(game: Reference, cell: Cell, dice: random.Random) -> list[Move]:
    """Chord this cell or a clue beside it, often after opening it and adding flags."""
    block = [cell, *game.neighbours[cell]]
    clues = [near for near in block if near not in game.mines and game.clue(near) > 0]
    chosen = dice.choice([cell, *clues])
    opening = []
    if chosen in clues and dice.random() < OPEN_FIRST_CHANCE:
        opening = [Move(REVEAL, *chosen)]
    return [*opening, *flags_round(game, chosen, dice), Move(CHORD, *chosen)]


def flags_round(game: Reference, cell: Cell, dice: random.Random) -> list[Move]:
    """Flag some neighbours: the mines, as many random ones, any number, or none."""
    hidden = [near for near in game.neighbours[cell] if game.is_hidden(near)]
    right = [near for near in hidden if near in game.mines]
    as_many = dice.sample(hidden, len(right))
    any_number = dice.sample(hidden, dice.randint(0, len(hidden)))
    chosen = dice.choice([right, right, as_many, any_number, []])
    return [Move(FLAG, *near) for near in chosen]
