"""What the history and the records should say. It imports nothing of ours."""

import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from game_model import GHOST_SECONDS, Classic, Ghosts

GHOST = "ghost"  # the variant of every game of GhostSweeper


class Move(NamedTuple):
    """One move. Its stamp tells it from one like it that another copy has made."""

    action: str
    cell: tuple | None
    stamp: float


class Ending(NamedTuple):
    """How a game first ended."""

    game: int
    variant: object
    won: bool
    assisted: bool
    seconds: float
    is_timed: bool  # One click did not win it.
    score: int
    no_flags: bool


@dataclass(eq=False)
class Game:
    """A game as one copy of the program has it, or as the store has it."""

    board: Classic | Ghosts
    variant: object  # Games of one variant share their records.
    seed: int
    is_from_file: bool = False
    assisted: bool = False
    moves: list = field(default_factory=list)
    mines: frozenset = frozenset()  # of its first board, once that is dealt
    seconds: float = 0.0
    saved_seconds: float = 0.0  # A kill takes the clock back to no less than this.
    number: int | None = None

    def __post_init__(self):
        self.unplayed = copy.deepcopy(self.board)

    def clone(self):
        clone = copy.copy(self)
        clone.moves = list(self.moves)
        clone.board = copy.copy(self.board)
        clone.board.faces = dict(self.board.faces)
        if self.variant != GHOST:
            clone.board.earlier = list(self.board.earlier)
        return clone

    def play(self, action, cell, stamp):
        self.moves.append(Move(action, cell, stamp))
        self.board.play(action, cell)
        if self.variant == GHOST and self.board.ending == "won":
            # Reading the clock takes time, so the last second is never whole.
            self.board.score += 10 * int(GHOST_SECONDS - self.seconds - 1e-9)

    def wait(self, seconds):
        """Time has passed with the board in sight."""
        if self.board.is_timed:
            self.seconds += seconds
        if self.variant == GHOST and self.seconds >= GHOST_SECONDS:
            self.seconds = GHOST_SECONDS
            self.board.ending = self.board.ending or "lost"

    def board_after(self, count):
        board = copy.deepcopy(self.unplayed)
        if self.variant != GHOST:
            board.mines = self.board.mines
        for move in self.moves[:count]:
            board.play(move.action, move.cell)
        return board


class Store:
    """Every game that has been played, and the first ending of each."""

    def __init__(self):
        self.games = {}  # by number
        self.endings = {}  # by the game's number, in the order in which they came
        self.lessons = {}  # the points of each
        self.passed = set()

    def twins_of(self, game):
        """The other games from the same seed, or on the same mines."""
        return [
            other
            for other in self.games.values()
            if other.number != game.number
            and (other.seed == game.seed or (game.mines and other.mines == game.mines))
        ]

    def spoil(self, number):
        """A game can be studied off the clock."""
        if not self.games[number].board.ending:
            self.games[number].assisted = True

    def save(self, game):
        if not game.moves and not game.is_from_file:
            return
        stored = self.games.get(game.number)
        if stored:
            stored.assisted = game.assisted = game.assisted or stored.assisted
            if game.moves == stored.moves[: len(game.moves)]:
                self.save_time(game, stored)
                return
            if stored.moves != game.moves[: len(stored.moves)]:
                game.number = None  # Another copy has moved first.
                game.assisted = True
        game.number = game.number or len(self.games) + 1
        game.saved_seconds = game.seconds
        self.count(game)
        self.games[game.number] = game.clone()

    def save_time(self, game, stored):
        """A copy has made no move that the store lacks. Time never goes back."""
        if game.moves == stored.moves:
            stored.seconds = max(stored.seconds, game.seconds)
            stored.saved_seconds = max(stored.saved_seconds, game.saved_seconds)
            stored.board.ending = stored.board.ending or game.board.ending
            self.count(game)
            stored.assisted = game.assisted

    def count(self, game):
        """A game counts once, by its first ending."""
        if not game.board.ending or game.number in self.endings:
            return
        game.assisted = game.assisted or bool(self.twins_of(game))
        actions = [move.action for move in game.moves]
        is_timed = game.variant == GHOST or len(actions) - actions.count("mark") > 1
        self.endings[game.number] = Ending(
            game.number,
            game.variant,
            won=game.board.ending == "won",
            assisted=game.assisted,
            seconds=game.seconds if is_timed else 0,
            is_timed=is_timed,
            score=game.board.score if game.variant == GHOST else 0,
            no_flags="mark" not in actions,
        )

    def endings_of(self, variant=None):
        return [e for e in self.endings.values() if variant in (None, e.variant)]

    def tally(self, variant=None):
        """The counts of one variant, or of all games."""
        endings = self.endings_of(variant)
        clean = [ending for ending in endings if not ending.assisted]
        streaks = [0]
        for ending in clean:
            streaks.append(streaks[-1] + 1 if ending.won else 0)
        games = [
            game for game in self.games.values() if variant in (None, game.variant)
        ]
        return {
            "played": len(endings),
            "won": sum(ending.won for ending in endings),
            "unfinished": len(games) - len(endings),
            "assisted": len(endings) - len(clean),
            "streak": streaks[-1],
            "best_streak": max(streaks),
            "clean": {"played": len(clean), "won": sum(each.won for each in clean)},
        }

    def timed_wins(self, variant):
        """The clean wins that can be records, the fastest first."""
        wins = [each for each in self.endings_of(variant) if each.won and each.is_timed]
        clean = [each for each in wins if not each.assisted]
        return sorted(clean, key=lambda ending: ending.seconds)

    def high_scores(self):
        clean = [each for each in self.endings_of(GHOST) if not each.assisted]
        return sorted((ending.score for ending in clean), reverse=True)

    def add_points(self, lesson, points):
        """Five points pass a lesson, for good."""
        self.lessons[lesson] = max(self.lessons.get(lesson, 0) + points, 0)
        if self.lessons[lesson] >= 5:
            self.passed.add(lesson)
