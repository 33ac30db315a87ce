"""Where everything goes on a screen of a given size, and how large the cells are."""

from typing import NamedTuple

from minesweeper import Cell, Level
from sweeper.view.scene import Scene, View
from sweeper.view.tiles import CHOSEN_SIZES, SIZES, SMALLEST, CellSize

LEFT = 4  # columns of border beside the cells; these have the row numbers
RIGHT = 2
BORDER_LINES = 3  # the gauges, and a ruler above and below the cells
NARROWEST = 24  # columns that the gauges need
NARROWEST_WITH_PANELS = 32
GAP = 2  # columns between the two boards of the cheat

SIDEBAR = 24  # columns for the keys, where that leaves room for larger cells
SHORT_FOOTER = 3  # lines for the message, on a low screen or with a sidebar
WIDE_FOOTER = 4  # on a screen so wide that a message takes fewer lines
USUAL_FOOTER = 5
WIDE_SCREEN = 119
USUAL_HEIGHT = 24


class Geometry(NamedTuple):
    """Which cells are in sight, and where. Drawing and clicking both go by this."""

    x: int = 0  # of the top left cell
    y: int = 0
    rows: range = range(0)
    cols: range = range(0)
    cell: CellSize = SMALLEST

    def cells(self) -> list[Cell]:
        return [(row, col) for row in self.rows for col in self.cols]

    def cell_at(self, x: int, y: int) -> Cell | None:
        row = self.rows.start + (y - self.y) // self.cell.height
        col = self.cols.start + (x - self.x) // self.cell.width
        return (row, col) if row in self.rows and col in self.cols else None

    @property
    def width(self) -> int:
        return self.cell.width * len(self.cols)

    @property
    def height(self) -> int:
        return self.cell.height * len(self.rows)


class Window(NamedTuple):
    """A board with its border."""

    x: int
    top: int
    bottom: int
    width: int


class Plan(NamedTuple):
    """One way to share the screen out."""

    cell: CellSize
    footer: int  # lines under the window
    left: int = 0  # columns beside it
    right: int = 0
    boards: int = 1  # 2 puts the cheat's board beside the player's
    has_sidebar: bool = False


class Layout(NamedTuple):
    plan: Plan
    window: Window
    board: Geometry
    message_y: int


def in_sight(first: int, cursor: int, room: int, total: int, margin: int = 0) -> range:
    """Scroll from `first`, no further than it takes to keep the cursor in sight."""
    room = min(room, total)
    margin = min(margin, (room - 1) // 2)
    first = min(first, cursor - margin)
    first = max(first, cursor + margin - room + 1)
    first = max(min(first, total - room), 0)
    return range(first, first + room)


def window_width(cols: int, cell: CellSize) -> int:
    return max(LEFT + cols * cell.width + RIGHT, NARROWEST)


class Screen(NamedTuple):
    """The room that there is."""

    width: int
    height: int

    def room(self, plan: Plan) -> tuple[int, int]:
        """How many rows and columns of cells a plan can show."""
        lines = self.height - BORDER_LINES - plan.footer
        between = self.width - plan.left - plan.right - GAP * (plan.boards - 1)
        each = between // plan.boards
        if each < NARROWEST:
            return 0, 0
        return lines // plan.cell.height, (each - LEFT - RIGHT) // plan.cell.width

    def shows_all(self, plan: Plan, level: Level) -> bool:
        rows, cols = self.room(plan)
        return rows >= level.height and cols >= level.width

    def usual_plan(self, scene: Scene) -> Plan:
        if self.height < USUAL_HEIGHT:
            footer = SHORT_FOOTER
        else:
            footer = WIDE_FOOTER if self.width >= WIDE_SCREEN else USUAL_FOOTER
        if self.height >= USUAL_HEIGHT:
            footer = max(footer, scene.footer_lines)
        left = max((len(span.text) + 1 for span in scene.left_panel), default=0)
        right = max((len(span.text) + 1 for span in scene.right_panel), default=0)
        if self.width - left - right < NARROWEST_WITH_PANELS:
            return Plan(SMALLEST, footer)
        return Plan(SMALLEST, footer, left, right)

    def best_plan(self, scene: Scene, wish: str) -> Plan:
        """The largest cells that show the whole board. Failing that, it scrolls."""
        usual = self.usual_plan(scene)
        chosen = CHOSEN_SIZES.get(wish)
        sizes = [chosen] if chosen else SIZES
        plans = []
        if scene.cheating:
            plans += [usual._replace(cell=cell, boards=2) for cell in sizes]
        for cell in sizes:
            plans.append(usual._replace(cell=cell))
            side_is_free = not scene.right_panel and not scene.footer_lines
            if side_is_free and self.height >= USUAL_HEIGHT:
                plans.append(
                    Plan(cell, SHORT_FOOTER, right=SIDEBAR + 1, has_sidebar=True)
                )
        for plan in plans:
            if self.shows_all(plan, scene.game.level):
                return plan
        if chosen and min(self.room(usual._replace(cell=chosen))) > 0:
            return usual._replace(cell=chosen)
        return usual

    def lay_out(self, scene: Scene, view: View, wish: str) -> Layout | None:
        """None if the screen is too small for any board."""
        plan = self.best_plan(scene, wish)
        room_for_rows, room_for_cols = self.room(plan)
        if room_for_rows < 1 or room_for_cols < 1:
            return None
        level = scene.game.level
        first_row, first_col = view.corner
        row, col = view.cursor
        rows = in_sight(first_row, row, room_for_rows, level.height, view.margin)
        cols = in_sight(first_col, col, room_for_cols, level.width, view.margin)

        width = window_width(len(cols), plan.cell)
        height = BORDER_LINES + len(rows) * plan.cell.height
        whole = plan.left + plan.boards * (width + GAP) - GAP + plan.right
        x = plan.left + (self.width + 1 - whole) // 2
        spare_lines = self.height - plan.footer - height
        top = min(spare_lines, 2 + spare_lines // 4)
        window = Window(x, top, top + height - 1, width)
        board = Geometry(x + LEFT, top + 2, rows, cols, plan.cell)
        blank_line = 1 if spare_lines > top else 0
        return Layout(plan, window, board, window.bottom + 1 + blank_line)
