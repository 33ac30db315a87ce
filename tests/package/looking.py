"""Looking at what is drawn: as a picture, and cell by cell."""

import re

from sweeper.screen.theme import sgr


def check_picture(text, drawing):
    """Each line of a drawing starts after a colon, so that its indent can be seen."""
    drawn = [line.partition(":")[2] for line in drawing.strip().split("\n")]
    assert [line.rstrip() for line in text.rstrip().split("\n")] == drawn


def down_to_the_board(player):
    """The screen, without its message and its keys."""
    return "\n".join(player.text.split("\n")[: player.board.y + player.board.height])


def characters(player, y):
    """Each character of a line of the screen, with the escape sequences before it."""
    pieces = re.findall("((?:\x1b.*?m)+)([^\x1b]*)", player.ui.canvas.lines()[y])
    return [(symbol, codes) for codes, text in pieces for symbol in text]


def is_in_style(player, codes, style):
    theme = player.ui.canvas.theme
    return codes in (sgr(theme, style), sgr(theme, style, True))


def middle_line(player, cell):
    """The characters across the middle of a cell, with their escape sequences."""
    board = player.board
    x = board.x + (cell[1] - board.cols.start) * board.cell.width
    y = player.at(cell)[1] - board.cell.height // 2
    return characters(player, y)[x : x + board.cell.width]


def codes_of(player, cell):
    """The style of the last thing that a cell shows, which may be the cursor."""
    line = middle_line(player, cell)
    inked = [codes for symbol, codes in line if symbol != " "]
    return inked[-1] if inked else line[0][1]


def cells_in_style(player, style):
    """The cells in sight that are drawn in a style."""
    found = set()
    for cell in player.board.cells():
        if is_in_style(player, codes_of(player, cell), style):
            found.add(cell)
    return found


def text_in_style(player, style):
    """All that the screen has in a style, with single spaces between the words."""
    text = ""
    for y in range(player.ui.canvas.height):
        for symbol, codes in characters(player, y):
            text += symbol if is_in_style(player, codes, style) else " "
        text += " "
    return " ".join(text.split())
