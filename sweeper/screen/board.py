"""The cells of a board, with their rulers and whatever is marked on them."""

from typing import TYPE_CHECKING

from minesweeper import EXPLODED, FLAG, HIDDEN, MINE, REVEALABLE, Cell, Game, Level
from solver import percent
from sweeper.coach.marks import Mark
from sweeper.screen.canvas import Canvas, Piece
from sweeper.screen.layout import SIDE, Geometry
from sweeper.screen.text import Span
from sweeper.screen.theme import HEAT_STEPS, SAFEST, Look, Theme, heat
from sweeper.screen.tiles import SMALLEST, tile

if TYPE_CHECKING:
    from sweeper.guessing.analysis import Analysis

RULER_STEP = 5  # where there is no room to number every column

Looks = dict[Cell, Look]


# ---- The cells that show something other than their face -----------------------------


def real_looks(boards: Game, geometry: Geometry, theme: Theme) -> Looks:
    """How each cell in sight looks on the real board, which the cheat shows."""
    return {
        cell: theme.look(MINE if cell in boards.real_board else boards.clue(cell))
        for cell in geometry.cells()
    }


def finished_looks(boards: Game, geometry: Geometry) -> Looks:
    """Dim looks for the numbers that have all their flags and nothing left to open."""
    board = boards.player_board
    looks = {}
    for cell in geometry.cells():
        if boards.is_open(cell) and board[cell] != 0:
            faces = [board[near] for near in boards.neighbours[cell]]
            found = faces.count(FLAG) + faces.count(MINE)
            if found == board[cell] and set(faces).isdisjoint(REVEALABLE):
                looks[cell] = Look(str(board[cell]), "finished")
    return looks


def odds_looks(boards: Game, geometry: Geometry, analysis: "Analysis") -> Looks:
    """Looks that show the odds of cells that are certain, or beside a number.

    A narrow cell has no room for a figure. It gets only a colour, and a sign if it is
    one of the safest.
    """
    odds = analysis.odds
    least = min(odds.values(), default=0)
    looks = {}
    for cell in geometry.cells():
        if cell not in odds or boards.player_board[cell] not in REVEALABLE:
            continue
        look = heat(odds[cell])
        is_wanted = any(map(boards.is_open, boards.neighbours[cell]))
        # A certain cell is shown even if it is not beside a number.
        if odds[cell] in (0, 1):
            is_wanted = True
        elif geometry.cell == SMALLEST:
            is_safest = odds[cell] == least
            is_wanted = is_wanted or is_safest
            look = Look(SAFEST if is_safest else HIDDEN, look.style)
        if is_wanted:
            looks[cell] = look
    return looks


def odds_key(
    boards: Game, analysis: "Analysis", geometry: Geometry, cursor: Cell | None
) -> list[Span]:
    """The sentences that explain the figures and colours of `odds_looks`."""
    odds = analysis.odds
    least = min(odds.values(), default=0)
    spans = [Span("Each two-digit figure is the chance of a mine, in percent.")]
    if geometry.cell == SMALLEST:
        scale = [Span(HIDDEN, f"heat{step}") for step in range(len(HEAT_STEPS) + 1)]
        spans = [Span("Risk: low "), *scale, Span(" high.")]
        if 0 < least < 1:
            spans += [
                Span(" "),
                Span(SAFEST, heat(least).style),
                Span(f" is the lowest, {percent(least)}%."),
            ]
        if cursor in odds:
            spans.append(Span(f" At the cursor: {percent(odds[cursor])}%.", "bold"))
    unflagged = {odds[cell] for cell in odds if boards.player_board[cell] != FLAG}
    for chance, what in (0, "safe"), (1, "a mine"):
        if chance in unflagged:
            look = heat(chance)
            spans += [Span(" "), Span(look.text, look.style), Span(f" is {what}.")]
    if analysis.loose is not None:
        spans.append(Span(f" Away from the numbers: {percent(analysis.loose)}%."))
    return spans if analysis.exact else [*spans, Span(" These are estimates.")]


def mark_looks(boards: Game, marks: list[Mark], theme: Theme) -> Looks:
    """How each marked cell looks. A mine that has gone off is never covered."""
    board = boards.player_board
    return {
        cell: theme.marked(mark, board[cell])
        for mark in marks
        for cell in mark.cells
        if board[cell] != EXPLODED
    }


def joker_looks(boards: Game, centre: Cell, theme: Theme) -> Looks:
    """Looks that light up the cells on which a joker is being aimed."""
    return {
        cell: theme.look(boards.player_board[cell])._replace(style="pumpkin")
        for cell in (centre, *boards.neighbours[centre])
    }


# ---- Drawing -------------------------------------------------------------------------


def draw_tiles(canvas: Canvas, geometry: Geometry, boards: Game, looks: Looks) -> None:
    """Draw the cells in sight. A cell that is not in `looks` shows its face."""
    board = boards.player_board
    y = geometry.y
    for row in geometry.rows:
        tiles = [
            tile(
                canvas.theme,
                geometry.cell,
                looks.get((row, col)) or board[row, col],
                (row + col) % 2 == 1,  # every other square, as on a chessboard
            )
            for col in geometry.cols
        ]
        for line in zip(*tiles, strict=True):
            canvas.pieces[y].append(Piece(geometry.x, geometry.width, "".join(line)))
            y += 1


def draw_rulers(canvas: Canvas, geometry: Geometry) -> None:
    """Draw the row numbers to the left of the cells, and the column numbers above."""
    x, y, rows, cols, cell = geometry
    for place, row in enumerate(rows):
        middle = y + place * cell.height + cell.height // 2
        canvas.put(x - SIDE, middle, Span(f"{row + 1:3}", "faint"))
    # Every column is numbered if the longest number leaves a gap in its cell.
    has_room = len(str(cols.stop)) < cell.width
    for place, col in enumerate(cols):
        if has_room or (col + 1) % RULER_STEP == 0:
            label = str(col + 1)
            indent = max(cell.width - len(label), 0) // 2
            canvas.put(x + place * cell.width + indent, y - 1, Span(label, "faint"))


def draw_scroll_buttons(canvas: Canvas, geometry: Geometry, level: Level) -> None:
    """Draw a button for each direction in which the board goes on out of sight."""
    x, y, rows, cols, _ = geometry
    right = x + geometry.width + 1
    bottom = y + geometry.height - 1
    if cols.start > 0:
        canvas.put(x - SIDE, y - 1, Span("<<", "chosen", "scroll left"))
    if cols.stop < level.width:
        canvas.put(right, y - 1, Span(">>", "chosen", "scroll right"))
    if rows.start > 0:
        canvas.put(right, y, Span("/\\", "chosen", "scroll up"))
    if rows.stop < level.height:
        canvas.put(right, bottom, Span("\\/", "chosen", "scroll down"))
