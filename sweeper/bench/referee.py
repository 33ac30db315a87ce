"""The referee holds a game's mines and seed, and gives a player only positions."""

import math
import random
import time
from collections.abc import Iterator
from typing import NamedTuple

import solver
from minesweeper import EXPLODED, FLAG, QUESTION_MARK, Cell, Game, Position, State
from solver import Move
from sweeper.bench.boards import Board
from sweeper.bench.losses import FAULT, Loss, judge_loss
from sweeper.bench.players import STRATEGIES, Player
from sweeper.bots.console import Console
from sweeper.bots.faults import Fault, LoadFault, TimeoutFault
from sweeper.bots.hosted import HostedCode
from sweeper.bots.local import LocalCode

WITHOUT_MARKS = str.maketrans({FLAG: "H", QUESTION_MARK: "H"})

Code = HostedCode | LocalCode


class Played(NamedTuple):
    """How one game went."""

    loss: Loss | None  # None if it was won
    cleared: float  # the share of the safe cells that were opened
    cpu_seconds: float
    fault: Fault | None = None
    is_forfeit: bool = False  # whether it was lost for earlier timeouts, unplayed


class Referee:
    """A referee runs one player's games, one after another. Call `close` at the end."""

    def __init__(self, player: Player, console: Console, timeout: float = math.inf):
        """`timeout` is the CPU time that hosted code may take over one game."""
        self.player = player
        self.last_given: Position | None = None  # to a bot, in the latest game
        self.code: Code | None = None
        if player.is_local and not player.is_built_in:
            self.code = LocalCode(player.name, player.code, console)
        elif not player.is_built_in:
            self.code = HostedCode(player.name, player.is_bot, console, timeout)

    def close(self) -> None:
        """End any process that the player has."""
        if self.code:
            self.code.close()

    def moves(self, game: Game) -> Iterator[Move]:
        """Load the player now, and then make each move as it is asked for."""
        self.last_given = None
        if self.code is None:
            return STRATEGIES[self.player.name](game)
        self.code.end_game()
        # Code that draws at random can be repeated, but must not draw the deal.
        dice = random.Random(f"unlike deal {game.seed}")
        self.code.start_game(dice.getstate())
        if self.player.is_bot:
            return self.bots_moves(self.code, game)
        return self.guessers_moves(self.code, game)

    def guessers_moves(self, code: Code, game: Game) -> Iterator[Move]:
        """The solver makes every certain move, and the guesser the rest."""
        try:
            yield from solver.autoplay(game, lambda position: code.ask(position)[0])
        except solver.BadGuess as error:
            raise Fault(str(error)) from None

    def bots_moves(self, code: Code, game: Game) -> Iterator[Move]:
        """The program makes the first move, and the bot the rest."""
        has_an_open_cell = any(game.is_open(cell) for cell in game.player_board)
        if not has_an_open_cell and not game.over:
            first = solver.first_move(game)
            solver.make_move(game, first)
            yield first
        while not game.over:
            rows, mines = game.position()
            unmarked = tuple(row.translate(WITHOUT_MARKS) for row in rows)
            self.last_given = Position(unmarked, mines)
            cells = code.ask(self.last_given)
            for cell in cells:
                if not game.over and not game.is_open(cell):  # A flood may come first.
                    move = Move("reveal", cell, reason_for(cell, cells), certain=False)
                    solver.make_move(game, move)
                    yield move

    def play_all(self, boards: list[Board]) -> list[Played]:
        """Play some boards in order. Stop after a fault that may lead to a forfeit."""
        results = []
        for board in boards:
            played = self.play(board)
            results.append(played)
            if isinstance(played.fault, LoadFault | TimeoutFault):
                break
        return results

    def play(self, board: Board) -> Played:
        """Play one game to its end. An InputError is the board's, not the player's."""
        began = time.thread_time()
        game = board.game()
        fault = None
        try:
            for _ in self.moves(game):
                pass
        except Fault as raised:
            fault = raised
        seconds = time.thread_time() - began
        if self.code:
            seconds += self.code.cpu_seconds
        cleared = 0.0 if isinstance(fault, LoadFault) else share_cleared(game)
        if fault:
            return Played(Loss(FAULT), cleared, seconds, fault)
        return Played(self.undo_and_judge(game), cleared, seconds)

    def undo_and_judge(self, game: Game) -> Loss | None:
        """Why a finished game was lost, if it was. The fatal move is taken back."""
        if game.state is State.WON:
            return None
        [fatal] = game.cells_showing(EXPLODED)
        game.undo()
        return judge_loss(self.last_given or game.position(), fatal)

    def advice_after(self, game: Game) -> str:
        """What a bot missed in a game that it has lost. It is empty if nothing."""
        if self.last_given is None or game.state is not State.LOST:
            return ""
        [fatal] = game.cells_showing(EXPLODED)
        return judge_loss(self.last_given, fatal).advice()


def reason_for(cell: Cell, cells: list[Cell]) -> str:
    """The reason to give for a bot's move. It shows the cell as the bot does."""
    if len(cells) == 1:
        return f"the bot returned {cell}"
    return f"the bot returned {cell} in a list of {len(cells)}"


def share_cleared(game: Game) -> float:
    """The share of a game's safe cells that are open."""
    safe_cells = len(game.player_board) - game.level.mines
    return 1 - game.safe_left / safe_cells
