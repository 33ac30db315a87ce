"""One player's figures, and how they are put in words."""

import math
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import minesweeper
from minesweeper import plural
from sweeper.bench import losses
from sweeper.bench.boards import Board, ListedBoard
from sweeper.bench.losses import Loss
from sweeper.bench.players import Player
from sweeper.bench.referee import Played
from sweeper.bots.faults import Fault, LoadFault
from sweeper.english import printable, python_command, quoted
from sweeper.formats import tatham

Z_95 = 1.959964  # standard deviations that hold 95% of a normal distribution
MILLISECONDS_A_SECOND = 1000
LOSS_WORDS = {
    losses.COUNTING: "where counting had a better move",
    losses.PAIRS: "where comparing two numbers had a better move",
    losses.ODDS: "where only the exact odds had a better move",
    losses.FORCED: "on a forced guess",
    losses.FAULT: "by a fault",
}
# What a bot's most telling loss says about it.
LESSONS = {
    losses.COUNTING: "If it is meant to count, it has a bug.",
    losses.PAIRS: "Its counting missed nothing. Comparing two numbers would win more.",
    losses.ODDS: "Its counting and pairs missed nothing. Exact odds would win more.",
    losses.FORCED: "Its logic missed nothing. Only better guesses would win more.",
}


@dataclass(repr=False)
class Report:
    """How one player did on some boards. Printing it gives what `bench` prints."""

    games: int = 0
    wins: int = 0
    cpu_seconds: float = 0.0
    interrupted: bool = False
    outcomes: bytearray = field(default_factory=bytearray)
    losses: dict[str, int] = field(
        default_factory=lambda: dict.fromkeys(losses.KINDS, 0)
    )
    first_fault: str | None = None  # its whole report
    player: Player = field(default_factory=Player)
    forfeits: int = 0  # of the faults; these games were not played
    cleared_in_all: float = 0.0
    # This is the loss that says most about the player, and the board it came on.
    telling_loss: tuple[Loss, Board] | None = None

    @property
    def results(self) -> str:
        """A 1 or a 0 for each game, in order."""
        return self.outcomes.decode()

    @property
    def win_rate(self) -> float:
        """The share of the games that were won."""
        return self.wins / max(self.games, 1)

    @property
    def cleared(self) -> float:
        """The mean share of a game's safe cells that were opened."""
        return self.cleared_in_all / max(self.games, 1)

    @property
    def faults(self) -> int:
        """How many games were lost by a fault."""
        return self.losses[losses.FAULT]

    @property
    def milliseconds_a_game(self) -> float:
        """The mean CPU time of a game."""
        return MILLISECONDS_A_SECOND * self.cpu_seconds / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near 0 and 100%."""
        z_squared = Z_95 * Z_95
        variance = self.wins * (1 - self.win_rate)
        middle = (self.wins + z_squared / 2) / (self.games + z_squared)
        half = Z_95 * math.sqrt(variance + z_squared / 4) / (self.games + z_squared)
        low = middle - half if self.wins > 0 else 0.0
        high = middle + half if self.wins < self.games else 1.0
        return low, high

    def add(self, board: Board, played: Played) -> None:
        """Count one more game."""
        self.games += 1
        self.cpu_seconds += played.cpu_seconds
        self.cleared_in_all += played.cleared
        if played.loss is None:
            self.wins += 1
            self.outcomes += b"1"
            return
        self.outcomes += b"0"
        self.losses[played.loss.kind] += 1
        if played.is_forfeit:
            self.forfeits += 1
        if played.fault and self.first_fault is None:
            self.first_fault = fault_text(self.player, board, played.fault)
        if isinstance(played.fault, LoadFault):
            return  # There is no game to see.
        if self.telling_loss is None:
            is_most_telling = True
        else:
            loss_so_far, _ = self.telling_loss
            is_most_telling = played.loss.order < loss_so_far.order
        if is_most_telling:
            self.telling_loss = (played.loss, board)

    def as_json(self) -> dict[str, Any]:
        """The figures, for a program to read."""
        return {
            "games": self.games,
            "wins": self.wins,
            "win_rate": self.win_rate,
            "interval": self.interval,
            "cpu_seconds": self.cpu_seconds,
            "results": self.results,
            "faults": self.faults,
            "losses": self.losses,
            "cleared": self.cleared,
            "first_fault": self.first_fault,
        }

    def __repr__(self) -> str:
        """The figures, why games were lost, and how to see one. `print` uses it too."""
        return "\n".join(map(printable, self.lines()))

    def notes(self) -> Iterator[str]:
        """What a reader must know, to understand the figures rightly."""
        name = self.player.name
        if self.player.is_guesser:
            yield f"The solver made every certain move, and {name} only the guesses."
        if self.forfeits:
            last = games_text(self.forfeits)
            yield f"{name} kept timing out, and so forfeited the last {last}."

    def lines(self) -> Iterator[str]:
        """The lines that are printed."""
        low, high = self.interval
        won = f"Won {self.wins:,} of {games_text(self.games)}: {self.win_rate:.2%}"
        yield f"{won} (95% interval {low:.2%} to {high:.2%})"
        each = self.milliseconds_a_game
        yield f"CPU time: {self.cpu_seconds:.1f} s, or {each:.2f} ms a game"
        yield from self.notes()
        if self.wins < self.games:
            yield f"It opened {self.cleared:.1%} of the safe cells. It lost:"
        for kind, count in self.losses.items():
            if count:
                yield f"  {games_text(count)} {LOSS_WORDS[kind]}"
        if self.telling_loss:
            loss, board = self.telling_loss
            if self.player.is_bot and loss.kind in LESSONS:
                yield LESSONS[loss.kind]
            yield f"To see a loss: {way_to_see(self.player, board)}"


def games_text(games: int) -> str:
    """A number of games, such as "1,000 games"."""
    return plural(games, "game") if games == 1 else f"{games:,} games"


def fault_text(player: Player, board: Board, fault: Fault) -> str:
    """The whole report of a fault, which can be handed to the player's author."""
    lines = list(fault.args)
    if not isinstance(fault, LoadFault):
        lines.append(f"To see that game: {way_to_see(player, board)}")
    return "\n".join(map(printable, lines))


def way_to_see(player: Player, board: Board) -> str:
    """The command that plays one game again, as the user would type it."""
    if isinstance(board, ListedBoard):
        deal = f"--board {tatham.game_id(board.game())} --seed {board.number}"
    else:
        deal = board.setup.as_options(board.start)
    command = f"{program()} autoplay {deal}"
    if player.code is not None:
        return f"save the bot as bot.py, and run {command} --bot bot.py"
    option = "--bot" if player.is_bot else "--strategy"
    return f"{command} {option} {quoted(player.name)}"


def program() -> str:
    """This program, as it was typed, or else as it can be."""
    typed = sys.argv[0] if sys.argv else ""
    name = os.path.basename(typed)
    if name.removesuffix(".exe") == "minesweeper":
        return "minesweeper"
    is_ours = os.path.realpath(typed) == os.path.realpath(minesweeper.__file__)
    return f"{python_command()} {quoted(typed if is_ours else minesweeper.__file__)}"
