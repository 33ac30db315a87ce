"""3BV and clicks: how much work a board is, and how much the player did."""

from typing import NamedTuple

from minesweeper import Cell, Layout, Level, neighbours
from sweeper.rules.classic import ClassicGame

INSTANT = 0.005  # seconds; a shorter game shows as 0.00 s, and has no speed


class Figures(NamedTuple):
    """How much work a board needs, how much of it was done, and in how many clicks."""

    solved: int  # of the 3BV
    bbbv: int  # the 3BV: the fewest left clicks that clear the board
    clicks: int

    def describe(self, seconds: float) -> str:
        """The figures as a line of text, with the speed and the efficiency."""
        efficiency = f"{self.solved / self.clicks:.0%}" if self.clicks else "-"
        speed = speed_text(self.solved, seconds)
        work = f"3BV {self.solved}/{self.bbbv}   3BV/s {speed}"
        return f"{work}   Clicks {self.clicks}   Efficiency {efficiency}"


def least_clicks(level: Level, layout: Layout) -> list[Cell]:
    """The clicks that 3BV counts: one for each opening and each number outside one."""
    around = neighbours(level.width, level.height)
    # A blank is a cell whose clue is 0. These are all the others.
    no_blanks = set(layout).union(*(around[mine] for mine in layout))
    shown: set[Cell] = set()
    clicks = []
    for cell in around:
        if cell not in no_blanks and cell not in shown:
            clicks.append(cell)
            # `Boards.flood` would do this too, but it works out every clue as it goes.
            blanks = {cell}
            shown.add(cell)
            while blanks:
                rim = set().union(*(around[blank] for blank in blanks)) - shown
                shown |= rim
                blanks = rim - no_blanks
    lone_numbers = [cell for cell in around if cell not in shown and cell not in layout]
    return clicks + lone_numbers


def figures_of(game: ClassicGame) -> Figures:
    """Count a game's 3BV, how much of that is solved, and the player's clicks."""
    needed = least_clicks(game.level, game.real_board)
    if rows := game.setup.rows:  # What a file had opened was not the player's to solve.
        needed = [(row, col) for row, col in needed if not rows[row][col].isdigit()]
    solved = [cell for cell in needed if game.is_open(cell)]
    clicks = [move for move in game.moves if move.cell is not None]
    return Figures(len(solved), len(needed), len(clicks))


def speed_text(bbbv: int, seconds: float) -> str:
    """The 3BV solved in a second, as text, or a dash if the game took no time."""
    return f"{bbbv / seconds:.2f}" if seconds >= INSTANT else "-"
