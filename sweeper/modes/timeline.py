"""A game at any of its moves, without making them all again from the start."""

import bisect
import copy

from sweeper.coach.review import REVIEWING
from sweeper.ghost import GhostGame
from sweeper.patience import still_working
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import TimedMove, make_again
from sweeper.store.saved import Saved

CELLS_BETWEEN_COPIES = 3000  # that the moves change, which takes some 20 ms


class Timeline:
    """The moves of a game, with a copy of the game kept every so often."""

    def __init__(self, saved: Saved, moves: list[TimedMove]) -> None:
        """Go through the game once. The player can stop that."""
        self.saved = saved
        self.moves = moves
        self.copies: dict[int, ClassicGame] = {}  # by the moves that they have had
        game = saved.unplayed()
        if isinstance(game, ClassicGame):  # GhostSweeper's boards are all small.
            self.keep_copies(game)

    def keep_copies(self, game: ClassicGame) -> None:
        self.copies[0] = copy_of(game)
        work = 0
        for made, move in enumerate(self.moves, 1):
            still_working(REVIEWING)
            changed = make_again(game, [move])
            work += max(len(changed), 1)
            if work >= CELLS_BETWEEN_COPIES:
                self.copies[made] = copy_of(game)
                work = 0

    def after(self, made: int) -> ClassicGame | GhostGame:
        """A game of the caller's own, which has had so many moves."""
        game: ClassicGame | GhostGame
        if self.copies:
            kept = list(self.copies)
            start = kept[bisect.bisect_right(kept, made) - 1]
            game = copy_of(self.copies[start])
        else:
            start = 0
            game = self.saved.unplayed()
        make_again(game, self.moves[start:made])
        return game


def copy_of(game: ClassicGame) -> ClassicGame:
    """A game that can be played on, and leave this one as it is."""
    twin = copy.copy(game)
    twin.player_board = game.player_board.copy()
    twin.history = game.history.copy()
    twin.moves = game.moves.copy()
    twin.watch = copy.copy(game.watch)
    twin.calls = []
    return twin
