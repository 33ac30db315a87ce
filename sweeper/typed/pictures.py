"""Boards as plain text: a whole one, its odds, or the part that a frame marks."""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import minesweeper
from minesweeper import HIDDEN, Cell, Face, Faces, Game
from sweeper.coach.marks import Mark, Meaning
from sweeper.modes.scene import Scene
from sweeper.rules.moves import window
from sweeper.typed.places import numbers_at

if TYPE_CHECKING:
    from sweeper.guessing.analysis import Analysis

WIDEST_CUT_OUT = 18  # cells
TALLEST_CUT_OUT = 16
GRID_CELL = 2  # columns, for a cell of the core's grid
ROW_NUMBER = 3  # columns, at the start of each of its lines


def symbol_of(mark: Mark, face: Face) -> str:
    """What a marked cell shows. A chosen one keeps any face worth seeing."""
    if mark.meaning is Meaning.CHOSEN and face not in (HIDDEN, 0):
        return f"{mark.text}{face}"
    return mark.text


def symbols_of(marks: Iterable[Mark], boards: Game) -> dict[Cell, str]:
    """The symbol of each marked cell. A later mark covers an earlier one."""
    board = boards.player_board
    return {cell: symbol_of(mark, board[cell]) for mark in marks for cell in mark.cells}


def grid(boards: Game, marks: list[Mark]) -> list[str]:
    """The whole board with its marks. A number in brackets needs wide cells.

    A board that is too wide for those has its marked part drawn again below it.
    """
    level = boards.level
    symbols = symbols_of(marks, boards)
    narrow = {cell: text for cell, text in symbols.items() if len(text) <= GRID_CELL}
    lines = ruled({**boards.player_board, **narrow}, boards)
    if narrow == symbols:  # Every mark fits a cell of the grid.
        return lines
    if level.width <= WIDEST_CUT_OUT:
        return in_wide_cells(boards, symbols, range(level.height), range(level.width))
    lit = symbols.keys() - narrow.keys()  # the cells whose marks did not fit
    return lines + (cut_out(boards, marks) or [f"Look at the {numbers_at(lit)}."])


def ruled(faces: Faces, boards: Game) -> list[str]:
    """The core's grid, with a bar so that no row's number is taken for a cell."""
    lines = []
    for line in minesweeper.grid(faces, boards.level):
        row_number = line[:ROW_NUMBER]
        bar = "|" if row_number.strip() else " "
        lines.append(f"{row_number} {bar}{line[ROW_NUMBER:]}")
    return lines


def picture(scene: Scene, marks: list[Mark]) -> str:
    """The board, with the counters under it."""
    boards = scene.boards
    lines = odds_lines(boards, scene.odds) if scene.odds else grid(boards, marks)
    if scene.is_cheating:
        lines.append("The real board:")
        lines += ruled(minesweeper.real_faces(boards), boards)
    lines.append("   ".join(counters(scene)))
    lines.append(scene.tally)
    return "\n".join(lines).rstrip("\n")


def odds_lines(
    boards: Game, analysis: "Analysis", is_spoken: bool = False
) -> list[str]:
    """The odds as a table or, for a screen reader, in words."""
    from sweeper.typed import odds  # Late, so that the first board comes sooner.

    return odds.odds_lines(boards, analysis, is_spoken)


def countdown(seconds_left: float) -> str:
    """The time left as minutes and seconds, such as 2:05, rounded up."""
    minutes, seconds = divmod(math.ceil(seconds_left), 60)
    return f"{minutes}:{seconds:02}"


def counters(scene: Scene, time_left: Callable[[float], str] = countdown) -> list[str]:
    """The figures that go under the board. `time_left` words a countdown."""
    if hunt := scene.hunt:
        return [
            f"Level {hunt.level}",
            f"Ghosts left: {hunt.ghosts_left}",
            f"Jokers: {hunt.jokers}",
            f"Score: {hunt.score}",
            f"Time: {time_left(hunt.seconds_left)}",
        ]
    parts = [f"Mines left: {scene.boards.mines_left}"]
    if scene.seconds is not None:
        parts.append(f"Time: {scene.seconds:.0f}")
    return [*parts, scene.progress] if scene.progress else parts


def cut_out(boards: Game, marks: list[Mark]) -> list[str]:
    """Draw the part of a board that has these marks, or nothing if it is too large."""
    symbols = symbols_of(marks, boards)
    rows, cols = window(symbols, margin=1, level=boards.level)
    if len(rows) > TALLEST_CUT_OUT or len(cols) > WIDEST_CUT_OUT:
        return []
    return in_wide_cells(boards, symbols, rows, cols)


def in_wide_cells(
    boards: Game, symbols: dict[Cell, str], rows: range, cols: range
) -> list[str]:
    """Draw these rows and columns, in cells that have room for any mark."""
    board = boards.player_board
    lines = ["    " + "".join(f"{col + 1:^4}" for col in cols)]
    for row in rows:
        # A cell shows its mark, or else its face. A 0 is left blank.
        texts = [symbols.get((row, col)) or board[row, col] or "" for col in cols]
        lines.append(f"{row + 1:3}|" + "".join(f"{text:^4}" for text in texts))
    return [line.rstrip() for line in lines]
