"""The commands that tell the board in words. Every mode that is played has them."""

from collections.abc import Callable

from minesweeper import Cell, Game, InputError
from sweeper.modes.base import PAUSED, Command, Mode, Reply, Takes
from sweeper.view import spoken


def listening_commands(
    mode: Mode, boards: Callable[[], Game], thing: str
) -> list[Command]:
    """`boards` gives the board in play, and `thing` is what hides on it."""

    def game() -> Game:
        if mode.board_hidden:
            raise InputError(PAUSED)
        return boards()

    def look(cell: Cell) -> Reply:
        return Reply(spoken.look(game(), cell, thing))

    def row(number: int) -> Reply:
        return Reply(spoken.row_in_words(game(), number, thing))

    def frontier() -> Reply:
        return Reply(spoken.frontier(game(), thing))

    commands = [
        Command("look", (), "hear a cell and its neighbours", look, Takes.CELL),
        Command("row", (), "hear a row", row, Takes.ROW),
        Command("frontier", (), "hear the unfinished numbers", frontier),
    ]
    return [command._replace(redraws=False) for command in commands]
