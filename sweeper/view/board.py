"""The cells of a board in full screen, with their rulers."""

from functools import cache

from minesweeper import HIDDEN, MINE, REVEALABLE, Cell, Face
from sweeper.view.frame import CELL_WIDTH, Frame, Piece, border
from sweeper.view.scene import Scene, View
from sweeper.view.text import Span
from sweeper.view.theme import NO_REVERSE, REVERSE, Look, Theme, heat

LEFT = 4  # columns of border beside the cells; these have the row numbers
RIGHT = 2
COVERED = Look("  ", "hidden")

Looks = dict[Cell, Look]


def real_looks(scene: Scene, frame: Frame) -> Looks:
    """What the cheat shows."""
    game = scene.game
    return {
        cell: frame.theme.look(MINE if cell in game.real_board else game.clue(cell))
        for cell in frame.board.cells()
    }


def overlay(scene: Scene, view: View, frame: Frame, see_through: bool) -> Looks:
    """The cells that show something other than their face."""
    board = scene.game.player_board
    looks: Looks = {}
    if scene.odds:
        looks |= odds_looks(scene, frame)
    if see_through:
        for cell in scene.game.real_board.intersection(frame.board.cells()):
            if board[cell] in REVEALABLE:
                looks[cell] = frame.theme.look(MINE)
    for cell in view.pressed:
        if board.get(cell) in REVEALABLE:
            looks[cell] = Look("  ", "pressed")
    if scene.aiming:
        looks |= joker_outline(scene, view.cursor, frame.theme)
    return looks | scene.looks


def odds_looks(scene: Scene, frame: Frame) -> Looks:
    game = scene.game
    looks = {}
    for cell in frame.board.cells():
        if cell in scene.odds and game.player_board[cell] in REVEALABLE:
            # Cells away from the numbers all have the odds that the message gives.
            by_a_number = any(map(game.is_open, game.neighbours[cell]))
            text = "" if by_a_number else frame.theme.look(HIDDEN).text
            looks[cell] = heat(scene.odds[cell], text)
    return looks


def joker_outline(scene: Scene, centre: Cell, theme: Theme) -> Looks:
    looks = {}
    for row, col in centre, *scene.game.neighbours[centre]:
        face = scene.game.player_board[row, col]
        text = "  " if face == HIDDEN else theme.look(face).text
        if col < centre[1]:
            text = f"[{text[0]}"
        elif col > centre[1]:
            text = f"{text[0]}]"
        looks[row, col] = Look(text, "pumpkin")
    return looks


@cache
def painted(theme: Theme, shown: Look | Face, dark: bool, cursor: bool) -> str:
    """A cell, ready for the terminal. `dark` is for every other square."""
    text, style = shown if isinstance(shown, Look) else theme.look(shown)
    if not cursor or style == "gone off":  # The mine that went off must stay on red.
        return theme.sgr(style, dark) + text
    if style == "hidden":
        style = "doubt"  # A hidden cell's ink is too faint to reverse.
    reversed_already = not theme.colours and style == "pumpkin"
    return theme.sgr(style, dark) + (NO_REVERSE if reversed_already else REVERSE) + text


def column_ruler(cols: range) -> str:
    """A number of two digits takes up two cells, so past 9 every other is left out."""
    ruler = ""
    for col in cols:
        number = col + 1
        if number <= 9 or number % 2 == 0:
            ruler = ruler.ljust(CELL_WIDTH * (col - cols.start)) + str(number)
    return ruler


def draw_board(
    frame: Frame, x: int, width: int, scene: Scene, cursor: Cell, looks: Looks
) -> None:
    """The ruler and the cells in sight, in a window that starts at column `x`."""
    geometry = frame.board
    board = scene.game.player_board
    ruler = " " * LEFT + column_ruler(geometry.cols)
    frame.put(x, geometry.y - 1, Span(ruler.ljust(width), "frame"))
    cells_width = CELL_WIDTH * len(geometry.cols)
    for y, row in enumerate(geometry.rows, geometry.y):
        line = ""
        for col in geometry.cols:
            cell = (row, col)
            dark = (row + col) % 2 == 1
            if scene.board_hidden:
                line += painted(frame.theme, COVERED, dark, False)
            else:
                shown = looks.get(cell) or board[cell]
                line += painted(frame.theme, shown, dark, cell == cursor)
        frame.put(x, y, Span(f"{row + 1:3} ", "label" if row == cursor[0] else "frame"))
        frame.pieces[y].append(Piece(x + LEFT, cells_width, line))
        frame.put(x + LEFT + cells_width, y, border(width - LEFT - cells_width))
