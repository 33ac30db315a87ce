"""A board on the screen: its cursor, its scrolling, and the words that go with it."""

from dataclasses import replace

from minesweeper import WRONG_FLAG, Cell, State
from sweeper.modes.base import Command, Mode
from sweeper.modes.replies import Reply
from sweeper.modes.scene import Scene
from sweeper.screen.board import odds_key
from sweeper.screen.canvas import Canvas
from sweeper.screen.drawing import draw_cells, draw_surroundings
from sweeper.screen.keys import CURSOR_STEPS, DIRECTIONS
from sweeper.screen.layout import Geometry, View, plan_for, plan_with_stack
from sweeper.screen.telling import Page
from sweeper.screen.text import Span, Text
from sweeper.typed.spoken import unfinished

FOCUS_MARGIN = 3  # cells round a hint, whose numbers must be in sight too
TIME_TO_READ = 1.0  # seconds; a scene that stays for less shows only its caption
NO_CELL = (-1, -1)
PAUSED = "Paused. Press p, or click the board, to go on."
FIRST_WORDS = "Click a cell to open it. Right-click to flag a mine."


class BoardPane:
    """The part of the screen that shows one mode's board, and keeps its cursor."""

    def __init__(self, mode: Mode, scene: Scene) -> None:
        self.mode = mode
        self.scene = scene  # the last that it was given
        self.view = View(scene.focus or scene.last_cell)
        self.focus: Cell | None = None  # the last that was brought into sight
        self.pointed_at: Cell | None = None  # by the mouse
        self.geometry = Geometry()

    def update(self, scene: Scene, page: Page) -> None:
        """Take the scene, and the page of the message, that are to be drawn next."""
        self.scene = scene
        self.page = page
        self.boards = page.boards or scene.boards
        wants_cursor = scene.takes_cells or (scene.odds and self.mode.is_game)
        self.has_cursor = bool(wants_cursor and not page.next_up)
        self.move_cursor(0, 0)  # The board may be a smaller one now.

    # The cursor

    @property
    def chosen_cell(self) -> Cell | None:
        """The cursor's cell. Someone who only watches has none, until they point."""
        is_playing = self.scene.takes_cells or self.mode.is_game
        if is_playing or self.view.cursor == self.pointed_at:
            return self.view.cursor
        return None

    def commands(self) -> list[Command]:
        """The commands that this pane adds to those of its mode."""
        if not self.has_cursor:
            return []
        about = "go to the next unfinished number"
        return [Command("next number", about, self.to_next_number)]

    def press(self, key: str) -> bool:
        """Scroll or move the cursor. Return False if the key does neither."""
        if key.startswith("scroll "):
            in_sight = min(len(self.geometry.rows), len(self.geometry.cols))
            self.scroll(key.removeprefix("scroll "), max(in_sight // 2, 1))
        elif key in CURSOR_STEPS and self.has_cursor:
            self.move_cursor(*CURSOR_STEPS[key])
        else:
            return False
        return True

    def move_cursor(self, down: int, right: int) -> None:
        """Move the cursor by some rows and columns, but not off the board."""
        level = self.boards.level
        row, col = self.view.cursor
        row = min(max(row + down, 0), level.height - 1)
        col = min(max(col + right, 0), level.width - 1)
        self.view.cursor = (row, col)

    def scroll(self, way: str, cells: int) -> None:
        """Move the board, and the cursor with it."""
        level = self.boards.level
        rows = self.geometry.rows
        cols = self.geometry.cols
        down, right = DIRECTIONS[way]
        # Each way, go no further than the edge of the board.
        down = min(max(down * cells, -rows.start), level.height - rows.stop)
        right = min(max(right * cells, -cols.start), level.width - cols.stop)
        self.view.corner = (rows.start + down, cols.start + right)
        self.move_cursor(down, right)

    def to_next_number(self) -> Reply:
        """Move the cursor to the next number with a neighbour to open or flag."""
        cells = list(self.boards.player_board)
        after = cells.index(self.view.cursor) + 1
        # Search from just after the cursor to the end, and then from the start.
        numbers = unfinished(self.boards, cells[after:] + cells[:after])
        self.view.cursor = next(numbers, self.view.cursor)
        return []

    def hold_down(self, cell: Cell | None, word: str | None) -> None:
        """Show the cells that letting go of the mouse's buttons would open."""
        self.pointed_at = cell
        self.view.pressed = set()
        if cell and word and self.has_cursor:
            is_chord = word == "chord" or self.boards.is_open(cell)
            if is_chord and not self.scene.hunt:
                self.view.pressed.update(self.boards.neighbours[cell])
            else:
                self.view.pressed.add(cell)

    # Drawing

    def draw(self, canvas: Canvas) -> range:
        """Draw the board and its surroundings. Return the lines left for the footer."""
        settings = self.mode.context.settings
        view = self.view
        focus = self.page.focus or self.scene.focus
        view.margin = 0
        if focus and focus != self.focus and not self.geometry.shows(focus):
            if self.geometry.rows:  # A new board's cursor stays where it began.
                view.cursor = focus
            view.margin = FOCUS_MARGIN
        self.focus = focus
        level = self.boards.level
        wish = settings.cell_size
        if self.scene.stack is None:
            plan = plan_for(canvas, level, view, wish, bool(self.scene.hunt))
        else:
            plan = plan_with_stack(canvas, level, view, wish)
        self.geometry = plan.board
        view.corner = (plan.board.rows.start, plan.board.cols.start)
        draw_surroundings(canvas, plan, self.scene, self.boards, self.mode.is_game)
        view = replace(view, cursor=self.chosen_cell or NO_CELL)
        draw_cells(
            canvas, plan.board, self.scene, self.page, view, settings.dim_finished
        )
        return plan.footer

    def message(self) -> list[Text]:
        """The lines of the message, with any that explain what the board shows."""
        scene = self.scene
        lines = list(self.page.lines)
        if scene.is_hidden:
            return [PAUSED]
        delay = self.mode.delay
        is_brief = delay is not None and 0 < delay < TIME_TO_READ
        if scene.caption and is_brief:
            lines = [scene.caption]
        is_untouched = scene.boards.state is State.READY and not scene.marks
        if self.mode.is_game and is_untouched and not scene.hunt:
            lines.insert(0, FIRST_WORDS)
        if self.boards.over and self.boards.cells_showing(WRONG_FLAG):
            lines.insert(1, [Span(WRONG_FLAG, "wrong"), Span(" is a wrong flag.")])
        if odds := self.page.odds or scene.odds:
            cursor = None if self.page.marks else self.chosen_cell
            lines.append(odds_key(self.boards, odds, self.geometry, cursor))
        elif scene.tally:
            lines.append([Span(scene.tally, "faint")])
        if self.page.line_to_share:  # The end of a long message may be out of sight.
            lines.insert(0, [Span(self.page.line_to_share, "bold")])
        return lines
