"""A board and its odds, as the game draws them, in lines that can be printed."""

import shutil

from minesweeper import Game
from sweeper.guessing.analysis import Analysis
from sweeper.screen import board
from sweeper.screen.canvas import Canvas
from sweeper.screen.layout import SIDE, Geometry
from sweeper.screen.text import wrapped
from sweeper.screen.theme import RESET, theme_for
from sweeper.screen.tiles import SIZES
from sweeper.store.settings import Settings
from sweeper.terminal import streams


def odds_picture(boards: Game, analysis: Analysis, settings: Settings) -> list[str]:
    """The lines of a board with its odds, or none if the terminal is too narrow."""
    level = boards.level
    width = shutil.get_terminal_size().columns
    # These cells are one line high, and fit the terminal. The largest is first.
    sizes = [s for s in SIZES if s.height == 1 and SIDE + s.width * level.width < width]
    if not sizes:
        return []
    geometry = Geometry(SIDE, 1, range(level.height), range(level.width), sizes[0])
    key = wrapped(board.odds_key(boards, analysis, geometry, None), width - 1)
    size = (width, 1 + level.height + len(key))
    canvas = Canvas(size, theme_for(settings, streams.colours()))
    board.draw_rulers(canvas, geometry)
    looks = board.odds_looks(boards, geometry, analysis)
    board.draw_tiles(canvas, geometry, boards, looks)
    for y, line in enumerate(key, 1 + level.height):
        canvas.put(0, y, *line)
    return [line + RESET for line in canvas.lines()]
