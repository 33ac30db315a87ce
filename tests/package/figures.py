"""Plain ways to work out the figures that the modes say. None uses the product."""

from fractions import Fraction

import model


def percent(chance):
    """Each right way to round a chance. Only what is certain may be 0 or 100."""
    if chance in (0, 1):
        return {100 * int(chance)}
    near = range(1, 100)
    least = min(abs(100 * Fraction(chance) - each) for each in near)
    return {each for each in near if abs(100 * Fraction(chance) - each) <= least + 1e-9}


def bbbv_cells(board):
    """One cell for each click of the 3BV: each opening, then each number left over."""
    clicks = []
    opened = set()
    for cell in sorted(board.safe, key=lambda cell: model.clue(cell, board.mines)):
        if cell not in opened:
            clicks.append(cell)
            opened |= model.flooded(board, [cell])
    return clicks


def random_board(dice, width, height, mines):
    cells = model.Board(width, height, frozenset()).cells
    return model.Board(width, height, frozenset(dice.sample(cells, mines)))


def drawing(board):
    """A board as rows of * and ."""
    return [
        "".join("*" if (row, col) in board.mines else "." for col in range(board.width))
        for row in range(board.height)
    ]


def typed(cell):
    row, col = cell
    return f"{row + 1} {col + 1}"


def named(cell):
    row, col = cell
    return f"row {row + 1}, column {col + 1}"
