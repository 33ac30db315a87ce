"""The full screen's loop: each key or click becomes a command, and is answered."""

import io
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from weakref import WeakKeyDictionary

from minesweeper import LEVELS, Cell, InputError
from sweeper.english import printable
from sweeper.modes.base import Answer, Back, Chooser, Command, Mode, Takes
from sweeper.modes.navigator import Navigator
from sweeper.modes.replies import Flooded, Keepsake, Reply
from sweeper.modes.scene import Line, Scene
from sweeper.screen import keys
from sweeper.screen.canvas import Canvas
from sweeper.screen.display import Display
from sweeper.screen.help import Reading, help_lines
from sweeper.screen.layout import View
from sweeper.screen.menu import PRESETS, Menu, SizePage, play_level
from sweeper.screen.mouse import Buttons
from sweeper.screen.text import plain, wrapped
from sweeper.screen.theme import theme_for
from sweeper.terminal.keys import FOREIGN, Event, Mouse
from sweeper.terminal.terminal import Terminal
from sweeper.typed.spoken import unfinished

WHEEL_STEP = 3  # cells
OTHER_LAYOUT = "The keys are Latin letters. Switch your keyboard's layout, or click."


class FullScreen:
    def __init__(
        self,
        navigator: Navigator,
        terminal: Terminal,
        colours: int,
        warnings: list[str],
    ) -> None:
        self.navigator = navigator
        self.terminal = terminal
        self.colours = colours
        self.display = Display(navigator, warnings)
        self.buttons = Buttons()
        self.go_ahead: Callable[[], Answer] = list  # if the question is answered yes
        self.due: float | None = None  # when a mode that plays by itself is to advance
        self.printed = io.StringIO()  # by a bot, and kept from spoiling the screen
        self.views: WeakKeyDictionary[Mode, View] = (
            WeakKeyDictionary()
        )  # to come back to
        self.is_stale = True  # The canvas may be behind the game.

    @property
    def mode(self) -> Mode:
        return self.navigator.mode

    def run(self, first_reply: Reply) -> None:
        self.carry_out(lambda: first_reply)
        self.place_cursor()
        try:
            with self.terminal.taken_over():
                while True:
                    self.compose()
                    self.terminal.show(self.canvas.lines(), self.canvas.size)
                    with self.navigator.changing():
                        if self.tick():
                            continue
                    for event in self.terminal.events(self.wait()):
                        with self.navigator.changing():
                            self.handle(event)
        finally:
            self.navigator.close()

    def last_words(self) -> list[str]:
        """What to leave on the terminal, where it can be copied."""
        lines = [*self.display.warnings, *self.printed.getvalue().splitlines()]
        for mode in self.navigator.trail:
            lines += [
                part.text for part in mode.scene().says if isinstance(part, Keepsake)
            ]
        is_unfinished = any(mode.unfinished_game for mode in self.navigator.trail)
        if is_unfinished and self.navigator.context.store.is_saving:
            lines.append("The game is saved. The resume command goes on with it.")
        return list(map(printable, lines))

    # Time

    def wait(self) -> float | None:
        """The seconds until the screen changes by itself."""
        scene = self.display.scene
        if self.due is not None:
            return max(self.due - time.monotonic(), 0)
        if isinstance(scene, Scene) and scene.is_ticking and scene.seconds is not None:
            return 1 - scene.seconds % 1
        return None

    def tick(self) -> bool:
        """Let time pass. True if an ending has come, which should be shown at once."""
        if self.mode.tick():
            if not self.display.page.next_up:
                self.display.tell([])
            return True
        if self.due is not None and time.monotonic() >= self.due:
            self.carry_out(self.mode.advance)
            self.compose()
            self.terminal.show(self.canvas.lines(), self.canvas.size)
        return False

    # Drawing

    def compose(self) -> None:
        """Work out the canvas for things as they are now."""
        self.look()
        scene = self.display.scene
        is_spooky = isinstance(scene, Scene) and bool(scene.hunt)
        theme = theme_for(self.navigator.context.settings, self.colours, is_spooky)
        self.canvas = Canvas(self.terminal.size(), theme)
        self.display.draw(self.canvas, self.bound)
        self.is_stale = False

    def look(self) -> None:
        """Find out how things stand, and so what each key does."""
        self.display.look()
        scene = self.display.scene
        self.has_cursor = isinstance(scene, Scene) and (
            scene.takes_cells or bool(scene.odds and self.mode.is_game)
        )
        commands = self.mode.commands() + self.own_commands()
        if not self.has_cursor:
            commands = [each for each in commands if each.takes is not Takes.CELL]
        taken = [*keys.CURSOR_STEPS] if self.has_cursor else []
        self.bound = keys.bind(commands, taken + ["t"] * self.display.can_turn)

    def own_commands(self) -> list[Command]:
        mode = self.mode
        context = self.navigator.context
        commands = []
        if isinstance(mode, Chooser):
            works = bool(mode.lines()[mode.at].choose)
            commands.append(
                Command("choose", "choose this line", mode.choose, works=works)
            )
        elif self.has_cursor:
            commands.append(
                Command(
                    "next number",
                    "go to the next unfinished number",
                    self.to_next_number,
                )
            )
        for word in PRESETS if not isinstance(mode, SizePage) else ():
            commands.append(
                Command(
                    word,
                    f"a new game: {word}",
                    partial(play_level, context, LEVELS[word]),
                )
            )
        is_menu = isinstance(mode, Menu)
        is_reading = isinstance(mode, Reading)
        menu = partial(Menu, context, self.navigator.trail)
        return [
            *commands,
            Command(
                "go back",
                "go back to where you came from",
                Back,
                works=len(self.navigator.trail) > 1,
            ),
            Command(
                "menu",
                "other games, records and settings",
                Back if is_menu else menu,
                works=not is_menu,
            ),
            Command(
                "help",
                "this help",
                Back if is_reading else self.help,
                works=not is_reading,
            ),
            Command("quit", "leave, with everything saved", sys.exit),
            Command("read all", "", self.whole_message, works=False),
        ]

    def help(self) -> Mode:
        lines = help_lines(self.display.scene, self.bound, self.canvas.theme)
        return Reading(self.navigator.context, "Help", lines)

    def whole_message(self) -> Answer:
        width = max(self.canvas.width - 1, 1)
        lines = [
            Line(plain(line))
            for text in self.display.message
            for line in wrapped(text, width)
        ]
        return (
            Reading(self.navigator.context, "The whole message", lines) if lines else []
        )

    # Input

    def handle(self, event: Event) -> None:
        if self.is_stale:  # An earlier event of this burst has changed things.
            self.mode.tick()
            self.compose()
        if isinstance(event, Mouse):
            self.point(event)
        else:
            self.press(event.lower())

    def press(self, key: str) -> None:
        display = self.display
        mode = self.mode
        self.is_stale = True
        display.warnings.clear()
        if key == "suspend":
            with self.navigator.covered():
                self.terminal.suspend()
            self.buttons.forget()
        elif display.question and key != "q":
            display.question = ""
            if key in keys.KEYS["yes"]:
                self.carry_out(self.go_ahead)
        elif key == FOREIGN:
            display.tell([OTHER_LAYOUT])
        elif (display.can_turn and key == "t") or (
            display.page.next_up and key in keys.TURNING
        ):
            display.turn_page()
        elif isinstance(mode, SizePage) and mode.takes(key):
            display.tell([])
        elif isinstance(mode, Chooser) and key in keys.LIST_STEPS:
            if isinstance(mode, Reading):  # The last page has lines below its top one.
                mode.at = display.first_line
            self.carry_out(partial(mode.move, keys.LIST_STEPS[key]))
        elif isinstance(mode, Menu) and key in keys.MENU_KEYS:
            self.give(self.command(keys.MENU_KEYS[key]))
        elif key in self.bound:
            self.give(self.bound[key])
        elif key in keys.CURSOR_STEPS and self.has_cursor and not display.page.next_up:
            row, col = display.view.cursor
            down, right = keys.CURSOR_STEPS[key]
            display.tell([])
            display.move_cursor(row + down, col + right)
        elif key.startswith("scroll "):
            in_sight = min(len(self.canvas.board.rows), len(self.canvas.board.cols))
            self.scroll(key.removeprefix("scroll "), max(in_sight // 2, 1))

    def point(self, report: Mouse) -> None:
        display = self.display
        mode = self.mode
        if report.action == "wheel":
            if isinstance(mode, Chooser):
                self.press(report.button)
            else:
                self.scroll(report.button, WHEEL_STEP)
            return
        cell = (
            None if display.question else self.canvas.board.cell_at(report.x, report.y)
        )
        key = self.canvas.key_at(report.x, report.y)
        if cell:
            display.view.cursor = cell
        elif isinstance(mode, Chooser) and key.startswith("line "):
            if not display.question:
                mode.at = int(key.removeprefix("line "))
            key = "enter"
            self.is_stale = True
            self.look()
        word = self.buttons.command(report)
        display.view.pressed = self.pressed_cells(cell)
        if word == "reveal" and key:
            self.press(key)
        elif word and cell and display.page.next_up:
            self.press("enter")
        elif word and cell and isinstance(display.scene, Scene):
            if word == "chord" and not display.scene.boards.is_open(cell):
                self.buttons.forget()  # Perhaps the other button is not really down.
            display.warnings.clear()
            self.give(self.command(word))

    def pressed_cells(self, cell: Cell | None) -> set[Cell]:
        """The cells that letting go of the buttons would open."""
        scene = self.display.scene
        word = None if self.buttons.doubtful else self.buttons.pending
        if (
            not (cell and word and self.has_cursor and isinstance(scene, Scene))
            or self.display.page.next_up
        ):
            return set()
        is_chord = word == "chord" or scene.boards.is_open(cell)
        return (
            set(scene.boards.neighbours[cell])
            if is_chord and self.command("chord")
            else {cell}
        )

    # The cursor

    def place_cursor(self) -> None:
        """A new board starts with the cursor where the player is to be at work."""
        scene = self.mode.scene()
        if isinstance(scene, Scene):
            self.display.view = View(scene.focus or scene.last_cell)

    def to_next_number(self) -> Reply:
        scene = self.display.scene
        assert isinstance(scene, Scene)
        view = self.display.view
        cells = list(scene.boards.player_board)
        after = cells.index(view.cursor) + 1
        view.cursor = next(
            unfinished(scene.boards, cells[after:] + cells[:after]), view.cursor
        )
        return []

    def scroll(self, way: str, cells: int) -> None:
        """Move the board, and the cursor with it."""
        view = self.display.view
        down, right = (step * cells for step in keys.DIRECTIONS[way])
        rows, cols = self.canvas.board.rows, self.canvas.board.cols
        assert isinstance(self.display.scene, Scene)
        level = (self.display.page.boards or self.display.scene.boards).level
        down = min(max(down, -rows.start), level.height - rows.stop)
        right = min(max(right, -cols.start), level.width - cols.stop)
        view.corner = (rows.start + down, cols.start + right)
        self.display.move_cursor(view.cursor[0] + down, view.cursor[1] + right)
        self.is_stale = True

    # Commands

    def command(self, word: str) -> Command | None:
        """The mode's command of this name, if it works now."""
        return next(
            (c for c in self.mode.commands() if c.word == word and c.works), None
        )

    def give(self, command: Command | None) -> None:
        """Give a command, at the cursor if it takes a cell."""
        scene = self.display.scene
        if command is None:
            return
        if command.takes is not Takes.CELL:
            self.carry_out(partial(self.run_or_ask, command))
        elif (
            isinstance(scene, Scene) and scene.is_hidden
        ):  # A click only brings it back.
            self.give(self.command("pause"))
        else:
            self.carry_out(partial(command.run, self.display.view.cursor))

    def run_or_ask(self, command: Command) -> Answer:
        self.display.question = command.warning()
        self.go_ahead = command.run
        return [] if self.display.question else command.run()

    def carry_out(self, run: Callable[[], Answer]) -> None:
        navigator = self.navigator
        self.is_stale = True
        before = self.mode
        self.views[before] = self.display.view
        try:
            with redirect_stdout(self.printed), redirect_stderr(self.printed):
                reply = navigator.follow(run())
        except InputError as error:
            reply = [printable(error.args[0])]
            if len(error.args) > 1:  # A bot's fault has more than the screen can hold.
                print(error, file=self.printed)
                reply.append("Quit to see the rest.")
        for part in reply:
            if isinstance(part, Flooded):
                from sweeper.modes.trace import Trace  # Late, for a quicker start.

                self.mode.tick()
                reply = navigator.follow(Trace(part.game, navigator.context))
        if self.mode is not before:
            self.place_cursor()
            self.display.view = self.views.get(self.mode, self.display.view)
        self.display.tell(reply)
        delay = self.mode.delay
        self.due = None if delay is None else time.monotonic() + delay
