"""Where everything goes on a screen of a given size, and how large the cells are.

From the top: the title, the gauges, the ruler, the cells, the message and the keys.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from minesweeper import Cell, Level
from sweeper.screen.canvas import Canvas, Size
from sweeper.screen.tiles import CHOSEN_SIZES, SIZES, SMALLEST, CellSize

SIDE = 4  # columns beside the cells, for the row numbers or a button to scroll
PANEL = 14  # columns for a panel, beyond that
NARROWEST_WITH_PANELS = 2 * (PANEL + SIDE) + 32
NARROW_STACK = len("49 16,30 waits")  # columns for the calls of a trace
WIDE_STACK = len("   49  row 255, column 255  ^ returns")
NARROWEST_WITH_STACK = 2 * SIDE + 9 * SMALLEST.width + NARROW_STACK  # for Beginner
LOWEST_STACK = 4  # lines: the first call, a gap, a caller and the latest call
FEWEST_COLUMNS = 25  # of a terminal that can show anything
FEWEST_LINES = 5
WIDE = 100  # columns, at which a message takes fewer lines
USUAL_HEIGHT = 24
LOWEST_WITH_TITLE = 12


@dataclass
class View:
    """Where the player has put the cursor, scrolled to, and is holding the mouse."""

    cursor: Cell = (0, 0)
    corner: Cell = (0, 0)  # the top left cell in sight
    margin: int = 0  # cells to keep in sight round the cursor
    pressed: set[Cell] = field(default_factory=set)  # under a button that is down


class Geometry(NamedTuple):
    """Which cells are in sight, and where. Drawing and clicking both go by this."""

    x: int = 0  # of the top left cell
    y: int = 0
    rows: range = range(0)
    cols: range = range(0)
    cell: CellSize = SMALLEST

    def cells(self) -> list[Cell]:
        return [(row, col) for row in self.rows for col in self.cols]

    def shows(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.cols

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The cell that is drawn at this place on the screen, if there is one."""
        row = self.rows.start + (y - self.y) // self.cell.height
        col = self.cols.start + (x - self.x) // self.cell.width
        return (row, col) if self.shows((row, col)) else None

    @property
    def width(self) -> int:
        return self.cell.width * len(self.cols)

    @property
    def height(self) -> int:
        return self.cell.height * len(self.rows)


class Box(NamedTuple):
    """A part of the screen."""

    x: int
    width: int
    lines: range


class Plan(NamedTuple):
    """Where the parts of one screen go."""

    board: Geometry
    footer: range  # the lines for the message and the keys
    has_panels: bool
    stack: Box | None = None  # for the calls of a trace


def in_sight(first: int, cursor: int, room: int, total: int, margin: int = 0) -> range:
    """Which of `total` rows, columns or lines to show, when there is `room` for some.

    The range starts at `first`, unless it must scroll to keep the cursor in sight, with
    `margin` more on each side.
    """
    room = min(room, total)
    margin = min(margin, (room - 1) // 2)
    # Scroll back to the cursor, or on to it, but never past either end.
    first = min(first, cursor - margin)
    first = max(first, cursor + margin - room + 1)
    first = max(min(first, total - room), 0)
    return range(first, first + room)


def is_too_small(size: Size) -> bool:
    columns, lines = size
    return columns < FEWEST_COLUMNS or lines < FEWEST_LINES


def header_and_footer(canvas: Canvas) -> tuple[int, int]:
    """How many lines are kept above the cells, and how many below."""
    header = 3 if canvas.height >= LOWEST_WITH_TITLE else 2
    footer = 5 if canvas.height >= USUAL_HEIGHT else header
    if canvas.width >= WIDE:
        footer = min(footer, 4)
    return header, footer


def cells_for(room: Size, level: Level, view: View, wish: str) -> Geometry:
    """Choose the size of the cells, and which of them are in sight.

    `wish` is the cell size chosen in the settings, and is used if one such cell fits.
    Otherwise the cells are the largest that show the whole board or, failing that, the
    smallest. The caller sets their place on the screen.
    """
    columns, lines = room

    def fits(cell: CellSize, rows: int, cols: int) -> bool:
        return rows * cell.height <= lines and cols * cell.width <= columns

    sizes = [cell for cell in SIZES if fits(cell, level.height, level.width)]
    if wish in CHOSEN_SIZES and fits(CHOSEN_SIZES[wish], 1, 1):
        sizes = [CHOSEN_SIZES[wish]]
    cell = sizes[0] if sizes else SMALLEST
    top_row, left_col = view.corner
    row, col = view.cursor
    rows = in_sight(top_row, row, lines // cell.height, level.height, view.margin)
    cols = in_sight(left_col, col, columns // cell.width, level.width, view.margin)
    return Geometry(rows=rows, cols=cols, cell=cell)


def plan_for(
    canvas: Canvas, level: Level, view: View, wish: str, wants_panels: bool
) -> Plan:
    """Plan a screen with the board in the middle, and the message just under it."""
    header, footer = header_and_footer(canvas)
    has_panels = wants_panels and canvas.width >= NARROWEST_WITH_PANELS
    margin = SIDE + PANEL if has_panels else SIDE
    columns = canvas.width - 2 * margin
    lines = canvas.height - header - footer
    cells = cells_for((columns, lines), level, view, wish)

    spare = lines - cells.height
    x = (canvas.width + 1 - cells.width) // 2
    # A third of the spare lines go above the board, and the rest below it.
    board = cells._replace(x=x, y=header + spare // 3)
    message_y = board.y + board.height + min(spare, 1)
    bottom = min(message_y + footer + 1, canvas.height)
    return Plan(board, range(message_y, bottom), has_panels)


def plan_with_stack(canvas: Canvas, level: Level, view: View, wish: str) -> Plan:
    """Plan a screen with a trace's stack on the board's right, if there is room."""
    header, footer = header_and_footer(canvas)
    lines = canvas.height - header - footer
    if canvas.width < NARROWEST_WITH_STACK or lines < LOWEST_STACK:
        return plan_for(canvas, level, view, wish, wants_panels=False)

    # One column between them lets all of Expert fit on a screen of 80. But a board
    # that scrolls has its buttons there.
    shared = canvas.width - SIDE  # by the cells, the gap and the stack
    cells = cells_for((shared - 1 - NARROW_STACK, lines), level, view, wish)
    if len(cells.rows) < level.height or len(cells.cols) < level.width:
        cells = cells_for((shared - SIDE - NARROW_STACK, lines), level, view, wish)
    left_over = shared - cells.width
    width = WIDE_STACK if left_over >= SIDE + WIDE_STACK else NARROW_STACK
    gap = min(left_over - width, SIDE)

    board = cells._replace(x=SIDE + (left_over - gap - width) // 2, y=header)
    message_y = header + lines
    # The stack's two lines of heading are level with the gauges and the ruler.
    stack = Box(board.x + board.width + gap, width, range(header - 2, message_y))
    return Plan(board, range(message_y, canvas.height), has_panels=False, stack=stack)
