"""The cells of a board in full screen, with their rulers."""

from minesweeper import FLAG, HIDDEN, MINE, REVEALABLE, Cell, Game
from sweeper.view.frame import Frame, Piece, border
from sweeper.view.layout import LEFT, RIGHT, Geometry, Window
from sweeper.view.scene import Scene, View
from sweeper.view.text import Span, length
from sweeper.view.theme import Look, Theme, heat
from sweeper.view.tiles import tile

COVERED = Look("", "hidden")
PRESSED = Look("", "pressed")

Looks = dict[Cell, Look]


# ---- The cells that show something other than their face -----------------------------


def real_looks(scene: Scene, frame: Frame) -> Looks:
    """What the cheat shows."""
    game = scene.game
    return {
        cell: frame.theme.look(MINE if cell in game.real_board else game.clue(cell))
        for cell in frame.board.cells()
    }


def overlay(scene: Scene, view: View, frame: Frame, see_through: bool) -> Looks:
    if scene.board_hidden:
        return dict.fromkeys(frame.board.cells(), COVERED)
    board = scene.game.player_board
    looks = {cell: frame.theme.look(face) for cell, face in scene.earlier_faces.items()}
    if scene.dim_finished:
        looks = finished_looks(scene.game, frame.board) | looks
    if scene.odds:
        looks |= odds_looks(scene, frame)
    if see_through:
        for cell in scene.game.real_board.intersection(frame.board.cells()):
            if board[cell] in REVEALABLE:
                looks[cell] = frame.theme.look(MINE)
    under_cursor = looks.get(view.cursor) or frame.theme.look(board[view.cursor])
    # The mine that went off must stay on red.
    if under_cursor.style != "gone off" and not scene.cursor_hidden:
        looks[view.cursor] = under_cursor._replace(style="cursor")
    for cell in view.pressed:
        if board.get(cell) in REVEALABLE:
            looks[cell] = PRESSED
    if scene.aiming:
        looks |= joker_outline(scene.game, view.cursor, frame.theme)
    return looks | scene.looks


def finished_looks(game: Game, geometry: Geometry) -> Looks:
    """The numbers that have all their flags, and nothing left to open."""
    board = game.player_board
    looks = {}
    for cell in geometry.cells():
        if game.is_open(cell) and board[cell] != 0:
            faces = [board[near] for near in game.neighbours[cell]]
            found = faces.count(FLAG) + faces.count(MINE)
            if found == board[cell] and set(faces).isdisjoint(REVEALABLE):
                looks[cell] = Look(str(board[cell]), "finished")
    return looks


def odds_looks(scene: Scene, frame: Frame) -> Looks:
    game = scene.game
    looks = {}
    for cell in frame.board.cells():
        if cell in scene.odds and game.player_board[cell] in REVEALABLE:
            # Cells away from the numbers all have the odds that the message gives.
            is_wanted = scene.odds_everywhere or scene.odds[cell] in (0, 1)
            if is_wanted or any(map(game.is_open, game.neighbours[cell])):
                looks[cell] = heat(scene.odds[cell])
    return looks


def joker_outline(game: Game, centre: Cell, theme: Theme) -> Looks:
    looks = {}
    for row, col in centre, *game.neighbours[centre]:
        face = game.player_board[row, col]
        looks[row, col] = Look(
            text="" if face == HIDDEN else theme.look(face).text,
            style="pale pumpkin" if game.is_open((row, col)) else "pumpkin",
            left_edge="[" if col < centre[1] else "",
            right_edge="]" if col > centre[1] else "",
        )
    return looks


# ---- Drawing -------------------------------------------------------------------------


def draw_board(
    frame: Frame, window: Window, game: Game, cursor: Cell, looks: Looks
) -> None:
    """The cells in sight, with the rulers and the border on all four sides."""
    geometry = frame.board
    draw_ruler(frame, window, game, cursor, upper=True)
    draw_ruler(frame, window, game, cursor, upper=False)
    right_x = window.x + LEFT + geometry.width
    right_width = window.width - LEFT - geometry.width
    y = geometry.y
    for row in geometry.rows:
        label = Span(f"{row + 1:3} ", "label" if row == cursor[0] else "frame")
        for index, line in enumerate(row_lines(frame, game, row, looks)):
            is_middle = index == (geometry.cell.height - 1) // 2
            frame.put(window.x, y, label if is_middle else border(LEFT))
            frame.pieces[y].append(Piece(window.x + LEFT, geometry.width, line))
            frame.put(right_x, y, *right_border(geometry, game, y, right_width))
            y += 1


def row_lines(frame: Frame, game: Game, row: int, looks: Looks) -> list[str]:
    """The lines of one row of cells."""
    theme = frame.theme
    size = frame.board.cell
    board = game.player_board
    tiles = [
        tile(
            theme, size, looks.get((row, col)) or board[row, col], (row + col) % 2 == 1
        )
        for col in frame.board.cols
    ]
    return ["".join(line) for line in zip(*tiles, strict=True)]


def scroll_button(arrow: str, way: str) -> Span:
    return Span(arrow, "chosen", f"scroll {way}")


def right_border(geometry: Geometry, game: Game, y: int, width: int) -> list[Span]:
    """It has a button at the top or the bottom, if the board goes on that way."""
    is_last = y == geometry.y + geometry.height - 1
    if is_last and geometry.rows.stop < game.level.height:
        return [border(width - RIGHT), scroll_button("v ", "down")]
    if y == geometry.y and geometry.rows.start > 0:
        return [border(width - RIGHT), scroll_button("^ ", "up")]
    return [border(width)]


def draw_ruler(
    frame: Frame, window: Window, game: Game, cursor: Cell, upper: bool
) -> None:
    """The column numbers. The upper ruler has the buttons to scroll sideways too."""
    cols = frame.board.cols
    more_left = upper and cols.start > 0
    more_right = upper and cols.stop < game.level.width
    numbers = column_numbers(frame.board, upper)
    spans = [scroll_button(" < ", "left") if more_left else border(LEFT - 1), border(1)]
    text = ""
    for col, (offset, number) in numbers.items():
        text = text.ljust(LEFT + offset - length(spans))
        if col == cursor[1]:
            spans += [Span(text, "frame"), Span(number, "label")]
            text = ""
        else:
            text += number
    ending = [scroll_button(">", "right")] if more_right else []
    text = text.ljust(window.width - length(spans) - length(ending))
    y = window.top + 1 if upper else window.bottom
    frame.put(window.x, y, *spans, Span(text, "frame"), *ending)


def column_numbers(geometry: Geometry, upper: bool) -> dict[int, tuple[int, str]]:
    """For each column on a ruler, where its number starts, and the number.

    Numbers that would run together take turns: the even ones go above the board, and
    the odd ones below.
    """
    width = geometry.cell.width
    numbers = {}
    for col in geometry.cols:
        number = str(col + 1)
        is_even = (col + 1) % 2 == 0
        if len(number) < width or is_even == upper:
            indent = max(width - len(number) + 1, 0) // 2 if width > 2 else 0
            numbers[col] = ((col - geometry.cols.start) * width + indent, number)
    return numbers
