"""The commands that tell the board in words. Every mode that is played has them."""

from collections.abc import Callable
from math import dist

from minesweeper import Cell, Faces, Game, InputError, plural
from sweeper.modes.base import PAUSED, Command, Mode, Reply, Takes
from sweeper.view import spoken

NUMBERS_AT_ONCE = 4  # that `frontier` and `more` tell


class Listener:
    def __init__(self, mode: Mode, boards: Callable[[], Game], thing: str) -> None:
        """`boards` gives the board in play, and `thing` is what hides on it."""
        self.mode = mode
        self.boards = boards
        self.thing = thing
        self.untold: list[Cell] = []  # the rest of the frontier,
        self.told_of: Faces = {}  # as it was on this board

    def commands(self) -> list[Command]:
        in_words = [
            Command("status", (), "hear the counters and the time", self.status),
            Command(
                "look", (), "hear a cell and its neighbours", self.look, Takes.CELL
            ),
            Command("row", (), "hear a row", self.row, Takes.ROW),
            Command("column", (), "hear a column", self.column, Takes.COLUMN),
            Command(
                "frontier", (), "hear the nearest unfinished numbers", self.frontier
            ),
            Command("more", (), "hear the next few of them", self.more),
        ]
        return [
            Command("board", (), "show or hear the whole board", self.board),
            *(command._replace(redraws=False) for command in in_words),
        ]

    @property
    def game(self) -> Game:
        if self.mode.board_hidden:
            raise InputError(PAUSED)
        return self.boards()

    def board(self) -> Reply:
        if not self.mode.context.spoken:
            return Reply()  # The grid comes with every reply.
        rows = range(self.game.level.height)
        return Reply("\n".join(spoken.row(self.game, row, self.thing) for row in rows))

    def status(self) -> Reply:
        return Reply(self.mode.status())

    def look(self, cell: Cell) -> Reply:
        return Reply(spoken.look(self.game, cell, self.thing))

    def row(self, row: int) -> Reply:
        return Reply(spoken.row(self.game, row, self.thing))

    def column(self, col: int) -> Reply:
        return Reply(spoken.column(self.game, col, self.thing))

    def frontier(self) -> Reply:
        """The unfinished numbers, starting from the last move."""
        game = self.game
        numbers = spoken.unfinished(game, game.player_board)
        self.untold = sorted(numbers, key=lambda cell: dist(cell, self.mode.last_cell))
        self.told_of = dict(game.player_board)
        if not self.untold:
            return Reply("There are no unfinished numbers.")
        return self.more()

    def more(self) -> Reply:
        if self.told_of != self.game.player_board:
            return self.frontier()
        if not self.untold:
            return Reply("There are no more. Type frontier to start again.")
        lines = [
            spoken.number_in_words(self.game, cell, self.thing)
            for cell in self.untold[:NUMBERS_AT_ONCE]
        ]
        del self.untold[:NUMBERS_AT_ONCE]
        if self.untold:
            left = plural(len(self.untold), "more number")
            lines.append(f"{left}: type more.")
        return Reply("\n".join(lines))
