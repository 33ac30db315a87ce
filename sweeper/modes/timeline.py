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
    """A timeline holds a game's moves, and a copy of the game every so often."""

    def __init__(self, saved: Saved, moves: list[TimedMove]) -> None:
        """Go through the game once. The player can stop that."""
        self.saved = saved
        self.moves = moves
        self.copies: dict[int, ClassicGame] = {}  # by the moves that they have had
        game = saved.unplayed()
        if isinstance(game, ClassicGame):  # GhostSweeper's boards are all small.
            self.keep_copies(game)

    def keep_copies(self, game: ClassicGame) -> None:
        """Make all the moves, and copy the game whenever enough cells have changed."""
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
        """Return the game after so many moves, as a copy that the caller may change."""
        game: ClassicGame | GhostGame
        if self.copies:
            kept = list(self.copies)
            # Start from the latest copy that has had no more than `made` moves.
            start = kept[bisect.bisect_right(kept, made) - 1]
            game = copy_of(self.copies[start])
        else:
            start = 0
            game = self.saved.unplayed()
        make_again(game, self.moves[start:made])
        return game


def copy_of(game: ClassicGame) -> ClassicGame:
    """Return a copy of a game that can be played on without changing the original."""
    twin = copy.copy(game)
    twin.player_board = game.player_board.copy()
    twin.history = game.history.copy()
    twin.moves = game.moves.copy()
    twin.watch = copy.copy(game.watch)
    twin.calls = []
    return twin
