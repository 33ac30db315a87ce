"""The full screen: keys and clicks become commands, and scenes become frames."""

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minesweeper import MAX_SIDE, Cell, Game, InputError, Level
from sweeper.english import printable
from sweeper.modes.base import Command, Mode, Outcome, Reply, Takes
from sweeper.terminal.keys import Event, Mouse
from sweeper.terminal.terminal import Terminal, is_utf8, is_xterm
from sweeper.ui import pages
from sweeper.ui.guard import SaveGuard
from sweeper.ui.menu import PRESETS, Menu
from sweeper.ui.mouse import Buttons
from sweeper.ui.pages import Destination, Page
from sweeper.view import screen, spoken
from sweeper.view.frame import Frame
from sweeper.view.page import draw_listing
from sweeper.view.scene import Gauges, Listing, Scene, View
from sweeper.view.text import Span, Text, joined, paragraphs, plain
from sweeper.view.theme import Theme

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
CURSOR_STEPS = {
    **DIRECTIONS,
    "k": DIRECTIONS["up"],
    "j": DIRECTIONS["down"],
    "h": DIRECTIONS["left"],
    "l": DIRECTIONS["right"],
    "pgup": (-MAX_SIDE, 0),
    "pgdn": (MAX_SIDE, 0),
    "home": (0, -MAX_SIDE),
    "end": (0, MAX_SIDE),
}
SCROLL_KEYS = {f"scroll {way}": way for way in DIRECTIONS}  # the border's arrows
WHEEL_STEP = 3  # cells
FOCUS_MARGIN = 3  # cells round a hint, whose numbers must be in sight too
GENERAL_KEYS = [Span("menu", key="m"), Span("help", key="?"), Span("quit", key="q")]
ANSWER_KEYS = [Span("yes", key="y"), Span("no", key="n")]


# While a list is on show, the cursor has this to move on.
NO_SCENE = Scene(Game(Level(1, 1, 0), seed=0), "", Gauges(Span(""), Span(""), Span("")))


class Question(NamedTuple):
    text: str
    go_ahead: Callable[[], None]


def clamp(number: int, lowest: int, highest: int) -> int:
    return min(max(number, lowest), highest)


class FullScreen:
    def __init__(
        self, terminal: Terminal, colours: int, menu: Menu, warnings: list[str]
    ) -> None:
        """The store adds to `warnings`. They are shown until the next command."""
        self.terminal = terminal
        self.colours = colours
        self.menu = menu
        self.buttons = Buttons()
        self.guard = SaveGuard()
        self.page: Page | None = None
        self.question: Question | None = None
        self.reply: Text = ""  # to the last command
        self.warnings = warnings
        self.remark = ""  # what went wrong on a page
        self.paused_before_page = False
        self.stale = True  # The frame may be behind the game.

    def run(self, mode: Mode, greeting: Text) -> None:
        self.start(mode)
        self.reply = greeting
        try:
            with self.terminal.taken_over():
                while True:
                    self.paint()
                    wait = None if self.page else self.wait
                    for event in self.terminal.events(wait):
                        with self.guard.changing_game():
                            self.handle(event)
                    with self.guard.changing_game():
                        self.tick()
        finally:
            self.guard.save(self.mode)

    def start(self, mode: Mode) -> None:
        self.mode = mode
        self.menu.mode = mode
        self.view = View()
        self.page = None
        self.reply = ""

    def tick(self) -> None:
        ending = self.mode.ending
        self.mode.tick()
        if self.mode.ending != ending:
            self.reply = ""

    # Drawing

    def paint(self) -> None:
        self.compose()
        self.terminal.show(self.frame.lines(), self.frame.size)

    def redraw_now(self) -> None:
        self.reply = ""
        self.paint()

    def compose(self) -> None:
        """Work out the frame for things as they are now."""
        shown = self.mode.scene()
        self.wait = shown.wait
        self.stale = False
        settings = self.menu.preferences.settings
        unicode = is_utf8() and not settings.ascii
        spooky = isinstance(shown, Scene) and shown.spooky
        theme = Theme(settings.theme, self.colours, unicode, spooky, is_xterm())
        self.frame = Frame(self.terminal.size(), theme)
        self.scene = shown if isinstance(shown, Scene) else NO_SCENE
        self.move_cursor(self.mode.focus or self.view.cursor)
        self.view.margin = FOCUS_MARGIN if self.mode.focus else 0
        self.mode.focus = None
        if self.page:
            self.page.draw(self.frame, self.remark)
            return
        said = self.reply if plain(self.reply) else shown.message
        self.message = joined("\n", *map(printable, self.warnings), said)
        if self.question:
            shown.message = f"{self.question.text} Go on? (y/n)"
            keys = ANSWER_KEYS
        else:
            shown.message = self.message
            keys = self.key_hints()
        if isinstance(shown, Listing):
            draw_listing(self.frame, shown, keys)
            return
        shown.dim_finished = settings.dim_finished
        screen.draw(self.frame, shown, self.view, keys, settings.cell_size)
        self.view.corner = self.frame.board.rows.start, self.frame.board.cols.start

    def key_hints(self) -> list[Span]:
        hints = []
        for command in self.mode.commands:
            label = command.word if command.label is None else command.label
            if command.keys and label:
                hints.append(Span(label, key=command.keys[0]))
        return hints + GENERAL_KEYS

    # Input

    def handle(self, event: Event) -> None:
        try:
            if isinstance(event, Mouse):
                if self.stale:  # An earlier key of this burst may have moved the board.
                    self.compose()
                self.point(event)
            else:
                self.stale = True
                self.press(event.lower())
        except InputError as error:
            self.remark = printable(str(error))
            if not self.page:
                self.reply = self.remark

    def press(self, key: str) -> None:
        if key == "suspend":
            with self.mode.while_paused():
                self.terminal.suspend()
            self.buttons.forget()
        elif key == "q":
            sys.exit()
        elif self.question:
            go_ahead = self.question.go_ahead
            self.question = None
            if key == "y":
                go_ahead()
        elif self.page:
            self.remark = ""
            self.go_to(self.page.press(key))
        else:
            self.press_on_board(key)

    def press_on_board(self, key: str) -> None:
        commands = [command for command in self.mode.commands if key in command.keys]
        if not commands and key != "e":
            self.mode.dismiss()
        if commands:
            self.give(commands[0])
        elif key in self.mode.shortcuts:
            self.carry_out(self.mode.shortcuts[key])
        elif key in CURSOR_STEPS:
            row, col = self.view.cursor
            down, right = CURSOR_STEPS[key]
            self.move_cursor((row + down, col + right))
        elif key == "tab":
            self.go_to_next_number()
        elif key in SCROLL_KEYS:
            in_sight = min(len(self.frame.board.rows), len(self.frame.board.cols))
            self.scroll(SCROLL_KEYS[key], max(in_sight // 2, 1))
        elif key in PRESETS:
            _, level = PRESETS[key]
            self.go_to(self.menu.play(level))
        elif key == "m":
            self.go_to(self.menu)
        elif key == "?":
            self.go_to(pages.help_page(self.mode, back=None))
        elif key == "e" and self.message:
            self.go_to(Page("The whole message", paragraphs(self.message)))

    def point(self, report: Mouse) -> None:
        cell = self.frame.board.cell_at(report.x, report.y)
        key = self.frame.key_at(report.x, report.y)
        if report.action == "wheel":
            if self.page or self.scene is NO_SCENE:
                self.press(report.button)
            else:
                self.scroll(report.button, WHEEL_STEP)
            return
        if cell and not self.question:
            self.view.cursor = cell
        elif self.page:
            self.page.hover(key)
        word = self.buttons.command(report)
        self.view.pressed = self.pressed_cells(cell)
        if word == "reveal" and key:
            self.handle(key)
        elif word and cell and not self.question:
            if word == "chord" and not self.scene.game.is_open(cell):
                self.buttons.forget()  # Perhaps the other button is not really down.
            self.give(self.mode.command(word))

    def pressed_cells(self, cell: Cell | None) -> set[Cell]:
        """The cells that letting go of the buttons would open."""
        game = self.scene.game
        word = None if self.buttons.doubtful else self.buttons.pending
        if not cell or not word or game.over or not self.mode.command(word):
            return set()
        chording = word == "chord" or game.is_open(cell)
        if chording and self.mode.command("chord"):
            return set(game.neighbours[cell])
        return {cell}

    # The cursor

    def move_cursor(self, cell: Cell) -> None:
        level = self.scene.game.level
        row, col = cell
        self.view.cursor = (
            clamp(row, 0, level.height - 1),
            clamp(col, 0, level.width - 1),
        )

    def go_to_next_number(self) -> None:
        self.compose()  # An earlier key of this burst may have changed the game.
        cells = list(self.scene.game.player_board)
        after = cells.index(self.view.cursor) + 1
        numbers = spoken.unfinished(self.scene.game, cells[after:] + cells[:after])
        self.move_cursor(next(numbers, self.view.cursor))

    def scroll(self, way: str, cells: int) -> None:
        """Move the board, and the cursor with it."""
        level = self.scene.game.level
        rows = self.frame.board.rows
        cols = self.frame.board.cols
        down, right = DIRECTIONS[way]
        down = clamp(down * cells, -rows.start, level.height - rows.stop)
        right = clamp(right * cells, -cols.start, level.width - cols.stop)
        self.view.corner = rows.start + down, cols.start + right
        row, col = self.view.cursor
        self.move_cursor((row + down, col + right))
        self.stale = True

    # Commands

    def give(self, command: Command | None) -> None:
        """Give a command, at the cursor if it takes a cell."""
        if command is None:
            return
        if not command.keeps_proof:
            self.mode.dismiss()
        if command.takes is not Takes.CELL:
            self.ask(command.warning(), partial(self.carry_out, command.run))
        elif self.mode.paused:  # The click only brings the board back.
            self.carry_out(self.go_on)
        elif not self.mode.ending:
            self.carry_out(partial(command.run, self.view.cursor))

    def go_on(self) -> Reply:
        self.mode.set_paused(False)
        return Reply()

    def carry_out(self, run: Callable[[], Reply]) -> None:
        self.warnings.clear()
        reply = run()
        way_back: Text = ""
        if reply.next_mode:
            self.switch_to(reply.next_mode)
            way_back = self.reply
        silent = self.mode.paused or reply.outcome is Outcome.IDLE
        self.reply = "" if silent else joined(" ", reply.text, way_back)
        if reply.outcome is Outcome.DONE:
            self.stale = True  # The board may be another one now.
        self.view.cursor = self.mode.focus or self.view.cursor

    def ask(self, question: str, go_ahead: Callable[[], None]) -> None:
        if question:
            self.question = Question(question, go_ahead)
        else:
            go_ahead()

    # Pages and other modes

    def go_to(self, destination: Destination) -> None:
        """The clock stands for as long as any page hides the board."""
        page = destination if isinstance(destination, Page) else None
        if page and not self.page:
            self.paused_before_page = self.mode.paused
            self.remark = ""
            self.mode.set_paused(True)
        elif self.page and not page:
            self.mode.set_paused(self.paused_before_page)
        self.page = page
        if isinstance(destination, Mode):
            self.switch_to(destination)

    def switch_to(self, mode: Mode) -> None:
        """The game that is left stays saved, so there is nothing to ask."""
        self.mode.leave()
        # A mode that nobody plays for a record has its own first words.
        leaves_a_game = self.mode.in_progress and bool(mode.saved_id)
        self.start(mode)
        self.reply = mode.context.way_back() if leaves_a_game else ""
        self.compose()
