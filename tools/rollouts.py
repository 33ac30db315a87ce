"""How many points one guesser gains over another, measured where the two differ.

    python tools/rollouts.py safest best expert safe 2000

Games are played with the new guesser. Wherever the old one would open another cell,
both cells are played out by the old one, on the same random layouts. Those differences,
added up over a game, are on average just what the new guesser gains in it.
"""

import math
import statistics
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Hashable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random

from trials import GUESSERS, Trial, add_board_options, dealt

import solver
from minesweeper import Cell, InputError, Layout, shuffled
from solver import Knowledge, Patterns, Tally, TooHard
from sweeper.guessing import ENDGAME_BUDGET, ENDGAME_LAYOUTS
from sweeper.guessing.coin_tosses import chains, tossed_cells
from sweeper.guessing.endgame import Endgame

# ---- Drawing a layout ----------------------------------------------------------------


def draw_layout(known: Knowledge, dice: Random) -> Layout:
    """One of the layouts that fit what is known, each as likely as any other."""
    groups = list(known.sweep())
    loose = sorted(solver.loose_cells(known))
    mines_left = known.total - len(known.mines)

    # rests[i] is the tally of the loose cells and of the groups before groups[i].
    rests = [solver.loose_tally(len(loose), 0, mines_left)]
    for patterns in groups[:-1]:
        rests.append(solver.combine(rests[-1], patterns.tally))

    mines = set(known.mines)
    for patterns, rest in reversed(list(zip(groups, rests, strict=False))):
        weights = {
            in_group: ways * rest.get(mines_left - in_group, 0)
            for in_group, ways in patterns.tally.items()
        }
        in_group = draw(weights, dice)
        mines.update(draw_pattern(patterns, in_group, dice))
        mines_left -= in_group
    return frozenset(mines.union(dice.sample(loose, mines_left)))


def draw_pattern(patterns: Patterns, total: int, dice: Random) -> list[Cell]:
    """One of a group's patterns of so many mines, from walking its sweep backwards."""
    mines = []
    after = patterns.ends[total]
    for box, choices in reversed(patterns.choices.items()):
        weights = {
            index: patterns.reached[box][choice.before] * choice.ways
            for index, choice in enumerate(choices)
            if choice.after == after
        }
        choice = choices[draw(weights, dice)]
        mines += dice.sample(sorted(box), choice.mines)
        after = choice.before
    return mines


def draw(weights: Tally, dice: Random) -> int:
    """A key, by its weight. The weights may be too large for `Random.choices`."""
    ticket = dice.randrange(sum(weights.values()))
    for key, weight in weights.items():
        ticket -= weight
        if ticket < 0:
            return key
    raise AssertionError("the ticket is below the sum of the weights")


def layout_without(trial: Trial, cell: Cell, dice: Random) -> Layout:
    """A layout with this cell safe, each as likely as any other, but near the trial's.

    The less it changes, the more luck two trials from one layout still share.
    """
    known = trial.known
    if cell not in trial.layout:
        return trial.layout
    if cell in tossed_cells(known):
        chain = next(chain for chain in chains(known) if cell in chain)
        return trial.layout.symmetric_difference(chain)
    while cell in (layout := draw_layout(known, dice)):
        pass
    loose = solver.loose_cells(known) - {cell}
    order = shuffled(sorted(loose), dice)
    mined_first = sorted(order, key=lambda each: each not in trial.layout)
    return (layout - loose).union(mined_first[: len(layout & loose)])


# ---- Playing a cell out --------------------------------------------------------------

Worths = dict[Hashable, float]  # what the positions on one layout have come to


def play_out(
    trial: Trial, cell: Cell, guesser: str, dice: Random, met: Worths
) -> float:
    """The chance of a win from opening a cell, with most of the luck taken out.

    Each guess counts as its exact chance of being safe, and play goes on as if it had
    been. The endgame of `best` counts as its chance with perfect play. A position that
    has been `met` on this layout is worth what it was then. Raises TooHard.
    """
    known = trial.known
    count = solver.count_layouts(known)
    with_mine = next(mined for box, mined in count.with_mine.items() if cell in box)
    safety = 1 - with_mine / count.total
    trial.layout = layout_without(trial, cell, dice)
    trial.reveal(cell)
    if trial.is_won:
        return safety
    position = (
        frozenset(known.unknown),
        len(known.mines),
        *sorted(known.needs.items()),
    )
    if position not in met:
        endgame = endgame_chance(known) if guesser.startswith("best") else None
        met[position] = endgame or play_out(
            trial, trial.guess(guesser), guesser, dice, met
        )
    return safety * met[position]


def endgame_chance(known: Knowledge) -> float | None:
    with suppress(TooHard):
        layouts = solver.count_layouts(known).total
        if layouts <= ENDGAME_LAYOUTS:
            _, wins = Endgame(known, ENDGAME_BUDGET).solve()
            return wins / layouts
    return None


def worths(
    trial: Trial, cells: list[Cell], guesser: str, layouts: int, dice: Random
) -> list[float]:
    """The chance of a win after opening each cell, on the same random layouts."""
    totals = [0.0] * len(cells)
    for _ in range(layouts):
        layout = draw_layout(trial.known, dice)
        seed = dice.random()
        met: Worths = {}
        for index, cell in enumerate(cells):
            copy = trial.with_layout(layout)
            totals[index] += play_out(copy, cell, guesser, Random(seed), met)
    return [total / layouts for total in totals]


def differences(options: Namespace, number: int) -> list[float]:
    """What the new guesser gains at each guess of one game where the two differ."""
    dice = Random(f"{options.set}/{options.level}/{options.rule}/{number}")
    trial = dealt(options.level, options.rule, dice)
    gains = []
    for new_cell in trial.guesses(options.new):
        old_cell = trial.guess(options.old)
        if old_cell != new_cell:
            cells = [old_cell, new_cell]
            with suppress(TooHard):  # With no count, no layout can be drawn.
                old, new = worths(trial, cells, options.old, options.layouts, dice)
                gains.append(new - old)
    return gains


def main() -> None:
    parser = ArgumentParser(description="Compare two guessers where they differ.")
    parser.add_argument("old", help=GUESSERS)
    parser.add_argument("new", help=GUESSERS)
    add_board_options(parser)
    parser.add_argument("--layouts", type=int, default=5, help="for each cell")
    options = parser.parse_args()
    if options.games < 2 or options.layouts < 1:
        parser.error("use at least 2 games and 1 layout")
    with ProcessPoolExecutor() as pool:
        play = partial(differences, options)
        games = list(pool.map(play, range(options.games), chunksize=10))
    points = [100 * sum(gains) for gains in games]
    error = statistics.stdev(points) / math.sqrt(len(points))
    print(f"They differ on {sum(map(len, games)):,} guesses in {len(games):,} games.")
    gain = f"{statistics.fmean(points):+.3f} +/- {error:.3f} points"
    print(f"{options.new} gains {gain} over {options.old} (one standard error).")


if __name__ == "__main__":
    try:
        main()
    except InputError as problem:
        sys.exit(str(problem))
