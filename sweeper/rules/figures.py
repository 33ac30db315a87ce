"""3BV and clicks: how much work a board is, and how much the player did."""

from typing import NamedTuple

from minesweeper import Boards, Cell, Faces, Layout, Level
from sweeper.rules.classic import ClassicGame

INSTANT = 0.005  # seconds; a shorter game shows as 0.00 s, and has no speed


class Figures(NamedTuple):
    solved: int  # of the 3BV
    bbbv: int  # the 3BV: the fewest left clicks that clear the board
    clicks: int

    def describe(self, seconds: float) -> str:
        efficiency = f"{self.solved / self.clicks:.0%}" if self.clicks else "-"
        work = (
            f"3BV {self.solved}/{self.bbbv}   3BV/s {speed_text(self.solved, seconds)}"
        )
        return f"{work}   Clicks {self.clicks}   Efficiency {efficiency}"


def least_clicks(level: Level, layout: Layout) -> list[Cell]:
    """The clicks that 3BV counts: each opening, and each number that none shows."""
    boards = Boards(level, frozenset(layout))
    safe_cells = [cell for cell in boards.neighbours if cell not in layout]
    shown: Faces = {}
    clicks = []
    for cell in sorted(safe_cells, key=boards.clue):  # The zeros come first.
        if cell not in shown:
            shown.update(boards.flood([cell]))
            clicks.append(cell)
    return clicks


def figures_of(game: ClassicGame) -> Figures:
    needed = least_clicks(game.level, game.real_board)
    if rows := game.setup.rows:  # What a file had opened was not the player's to solve.
        needed = [(row, col) for row, col in needed if not rows[row][col].isdigit()]
    solved = [cell for cell in needed if game.is_open(cell)]
    clicks = [move for move in game.moves if move.cell is not None]
    return Figures(len(solved), len(needed), len(clicks))


def speed_text(bbbv: int, seconds: float) -> str:
    """3BV a second."""
    return f"{bbbv / seconds:.2f}" if seconds >= INSTANT else "-"
