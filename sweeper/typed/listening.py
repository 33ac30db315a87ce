"""The commands that tell the board in words. Every mode with a board gets them."""

from collections.abc import Callable
from math import dist

from minesweeper import Cell, Faces, InputError, plural
from sweeper.modes.base import ArgumentKind, Command
from sweeper.modes.replies import Reply
from sweeper.modes.scene import Scene
from sweeper.typed import spoken
from sweeper.typed.parsing import IN_WORDS

PAUSED = "Paused. Type pause, or make a move, to go on."
NUMBERS_AT_ONCE = 4  # that `frontier` and `more` tell


class Listener:
    """The commands that tell the board in words.

    A listener remembers which unfinished numbers it has told, so that `more` can go on.
    """

    def __init__(self) -> None:
        self.untold: list[Cell] = []  # the unfinished numbers that are yet to be told
        self.told_of: Faces = {}  # the board on which they were found

    def commands(self, scene: Scene) -> list[Command]:
        """The commands that describe this scene. They refuse while it is paused."""

        def row(
            word: str,
            help: str,
            tell: Callable[..., str],
            takes: ArgumentKind = ArgumentKind.NOTHING,
        ) -> Command:
            """Make a command that answers with what `tell` says of the scene."""

            def run(*given: object) -> Reply:
                if scene.is_hidden:
                    raise InputError(PAUSED)
                return [tell(scene, *given)]

            return Command(word, help, run, takes, IN_WORDS)

        return [
            row("status", "hear the counters and the time", spoken.status),
            row(
                "look", "hear a cell and its neighbours", spoken.look, ArgumentKind.CELL
            ),
            row("row", "hear a row", spoken.row, ArgumentKind.ROW),
            row("column", "hear a column", spoken.column, ArgumentKind.COLUMN),
            row("frontier", "hear the nearest unfinished numbers", self.frontier),
            row("more", "hear the next few of them", self.more),
        ]

    def frontier(self, scene: Scene) -> str:
        """Start to tell the unfinished numbers, from those nearest the last move."""
        boards = scene.boards
        numbers = spoken.unfinished(boards, boards.player_board)
        self.untold = sorted(numbers, key=lambda cell: dist(cell, scene.last_cell))
        self.told_of = dict(boards.player_board)
        return self.more(scene) if self.untold else "There are no unfinished numbers."

    def more(self, scene: Scene) -> str:
        """Tell the next few numbers, those with the fewest hidden neighbours first."""
        if self.told_of != scene.boards.player_board:
            return self.frontier(scene)
        if not self.untold:
            return "There are no more. Type frontier to start again."
        nearest = self.untold[:NUMBERS_AT_ONCE]
        nearest.sort(key=lambda cell: len(spoken.hidden_round(scene.boards, cell)))
        lines = [spoken.number_in_words(scene, cell) for cell in nearest]
        del self.untold[:NUMBERS_AT_ONCE]
        if self.untold:
            lines.append(f"{plural(len(self.untold), 'more number')}: type more.")
        return "\n".join(lines)
