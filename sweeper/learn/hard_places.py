"""Finding the positions that few games have: a chain, the counter, or a coin toss.

To look at each position of each game with the solver would keep the player waiting. So
the dealer of hard puzzles plays these games, in its flat lists, and only the positions
that it finds promising are looked at.
"""

import random
from collections.abc import Iterator

from minesweeper import Level, Position
from sweeper.dealing.graded import HardDealer
from sweeper.dealing.puzzles import OPEN, UNKNOWN
from sweeper.learn.drills import Place

MOST_UNFINISHED = 7  # numbers beside a chain; more are slow to sweep, and to take in
FEWEST_BESIDE_A_TOSS = 5  # unknown cells, with its own two


def places_with_a_chain(level: Level, dice: random.Random) -> Iterator[Place]:
    """Yield the positions of one game in which a chain settles a safe cell."""
    game = QuickGame(level, dice)
    for _ in game.stuck_positions():
        is_small = len(game.unfinished) <= MOST_UNFINISHED
        if is_small and not game.mines.issuperset(game.settled_by_chains()):
            yield Place(game.position())


def places_for_the_counter(level: Level, dice: random.Random) -> Iterator[Place]:
    """Yield the positions of one game in which the counter settles a safe cell."""
    game = QuickGame(level, dice)
    for _ in game.stuck_positions():
        if not game.mines.issuperset(game.settled_by_counter()):
            yield Place(game.position())


def places_with_a_toss(level: Level, dice: random.Random) -> Iterator[Place]:
    """Yield the stuck positions of one game that has two cells walled into a corner.

    a o . . .     One of a and b is a mine, and each o is open. The level's mines
    b o . . .     are in the other columns, which are left to play.
    * * . . .
    o o . . .
    """
    game = QuickGame(level, dice)
    is_on_the_left = dice.random() < 0.5
    edge = 0 if is_on_the_left else level.width - 1
    inner = 1 if is_on_the_left else edge - 1
    # Cells are numbered row by row, so a step of one width goes down a column.
    a, b, edge_wall, *below = range(edge, game.area, level.width)
    beside = list(range(inner, game.area, level.width))
    inner_wall = beside.pop(2)  # in the third row, as drawn above
    corner = {a, b, edge_wall, inner_wall, *below, *beside}
    game.mines = {a if dice.random() < 0.5 else b, edge_wall, inner_wall}
    elsewhere = [cell for cell in range(game.area) if cell not in corner]
    game.scatter_mines(level.mines, elsewhere)
    game.safe_total = game.area - len(game.mines)
    game.first_cells = [*below, *beside]
    for _ in game.stuck_positions():
        if not (game.is_unknown(a) and game.is_unknown(b)):
            return
        is_walled_in = game.unknown_neighbours(beside[0]) == sorted([a, b])
        if is_walled_in and game.status.count(UNKNOWN) >= FEWEST_BESIDE_A_TOSS:
            yield Place(game.position())


class QuickGame(HardDealer):
    """This is a game on a random board, played by counting, pairs and luck."""

    def __init__(self, level: Level, dice: random.Random) -> None:
        row = int(dice.random() * level.height)
        col = int(dice.random() * level.width)
        super().__init__(level, (row, col), dice)
        self.first_cells = [self.start]

    def show_life(self) -> None:
        """Do nothing. A drill comes at once, so there is no wait to show or to stop."""

    def stuck_positions(self) -> Iterator[None]:
        """Play on, and pause each time that counting and pairs are stuck."""
        self.begin_pass()
        self.settle(self.first_cells)
        self.use_pairs()
        while self.safe_left:
            yield
            unknown = filter(self.is_unknown, range(self.area))
            safe = [cell for cell in unknown if cell not in self.mines]
            self.settle([safe[self.random_place(safe)]])
            self.use_pairs()

    def position(self) -> Position:
        """Return what a player who sets no flags would see now."""
        letters = ""
        for cell, around in enumerate(self.neighbours):
            clue = len(self.mines.intersection(around))
            letters += str(clue) if self.status[cell] == OPEN else "H"
        starts = range(0, self.area, self.width)
        rows = tuple(letters[start : start + self.width] for start in starts)
        return Position(rows, len(self.mines))
