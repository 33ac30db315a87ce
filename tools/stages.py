"""The games on which every_command.py times the commands, each at some stage."""

import random
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from minesweeper import FLAG, Cell, shuffled
from solver import Knowledge, make_move
from sweeper.learn.drills import is_still_safe
from sweeper.modes.base import Context, Request
from sweeper.modes.play import Play
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import Action, make_again
from sweeper.rules.setup import Setup
from sweeper.store.store import Store

EARLY_MOVES = 10
FEW_CLICKS = 20
CELLS_PER_CLICK = 12  # where the clicks are scattered thickly
LATE_SHARE = 0.05  # of the safe cells, which a late game has still to open


def careful_moves(game: ClassicGame) -> Iterator[None]:
    """Make one move at each turn, as the solver would if its guesses were all lucky."""
    game.reveal((3, 3))
    known = Knowledge(game.position())
    while not game.over:
        moves = known.count() or known.compare()
        if not moves:
            beside_clues = (c for cells in known.around.values() for c in sorted(cells))
            lucky = next((c for c in beside_clues if c not in game.real_board), None)
            moves = known.conclude("reveal", [lucky or safe_cell(game)], "luck")
        for move in moves:
            if not (game.over or game.is_open(move.cell)):
                revealed = make_move(game, move)
                if not game.over:
                    known.see(revealed)
                yield


def safe_cell(game: ClassicGame) -> Cell:
    """A cell to open, anywhere on the board."""
    hidden = (cell for cell in reversed(game.order) if not game.is_open(cell))
    return next((cell for cell in hidden if cell not in game.real_board), (0, 0))


def a_mine(game: ClassicGame) -> Cell:
    """A mine that has no flag, beside an open cell if there is such a one."""
    mines = sorted(cell for cell in game.real_board if game.player_board[cell] != FLAG)
    return max(mines, key=lambda cell: any(map(game.is_open, game.neighbours[cell])))


def early(game: ClassicGame) -> None:
    """A few careful moves."""
    for _ in zip(range(EARLY_MOVES), careful_moves(game), strict=False):
        pass


def late(game: ClassicGame) -> None:
    """Careful moves, until little is left."""
    enough = LATE_SHARE * game.safe_left
    for _ in careful_moves(game):
        if game.safe_left <= enough:
            return


def without_flags(game: ClassicGame) -> None:
    """A late game of a player who sets no flags."""
    flagged = ClassicGame(game.setup)
    late(flagged)
    make_again(game, [move for move in flagged.moves if move.action is Action.REVEAL])


def all_but_won(game: ClassicGame) -> None:
    """Careful moves, up to the one that wins."""
    for _ in careful_moves(game):
        pass
    game.undo()
    del game.moves[-2:]  # the win, and taking it back


def scattered(game: ClassicGame, clicks: int = FEW_CLICKS) -> None:
    """Lucky clicks all over the board."""
    dice = random.Random(f"clicks {game.seed}")
    game.reveal((3, 3))
    anywhere = shuffled(game.neighbours, dice)
    lucky = (cell for cell in anywhere if is_still_safe(game, cell))
    for cell in islice(lucky, clicks):
        game.reveal(cell)


def thickly_scattered(game: ClassicGame) -> None:
    """So many lucky clicks that their numbers link up."""
    scattered(game, len(game.order) // CELLS_PER_CLICK)


def only_a_flag(game: ClassicGame) -> None:
    """Nothing is open yet."""
    game.mark(game.order[0])  # a mine, so that it stops no flood


def as_it_is(setup: Setup) -> Setup:
    """An ordinary board."""
    return setup


class Stage(NamedTuple):
    """A game that has been played so far, and the cell that then ends it."""

    name: str
    play: Callable[[ClassicGame], None]
    last_cell: Callable[[ClassicGame], Cell] | None = a_mine
    setup: Callable[[Setup], Setup] = as_it_is


def one_mine(setup: Setup) -> Setup:
    """A board that its first move floods."""
    return replace(setup, level=replace(setup.level, mines=1))


def puzzle(setup: Setup) -> Setup:
    """The kind of board that is slowest to deal."""
    return replace(setup, no_guess=True, grade="hard")


STAGES = [
    Stage("early", early),
    Stage("late", late),
    Stage("flagless", without_flags),
    Stage("won", all_but_won, safe_cell),
    Stage("scattered", scattered),
    Stage("thick", thickly_scattered),
    Stage("flood", only_a_flag, safe_cell, one_mine),
    Stage("puzzle", only_a_flag, None, puzzle),
]


def store_game(game: ClassicGame) -> None:
    """Put a game in the store, as if it had been played and left."""
    with closing(Store(print)) as store:
        mode = Play(game, Context(store), Request("play"))
        mode.start()
        mode.tick()
        mode.leave()
