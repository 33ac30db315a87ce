"""The full screen: keys and clicks become commands, and scenes become frames."""

import sys
from collections.abc import Callable
from functools import partial

from minesweeper import Cell, InputError
from sweeper import pages, screen, words
from sweeper.activity import Activity
from sweeper.keys import Event, Mouse
from sweeper.menu import PRESETS, Menu
from sweeper.pages import Departure, Page
from sweeper.screen import Frame, Span, View
from sweeper.terminal import Terminal
from sweeper.theme import Theme

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
STEPS |= dict(zip("kjhl", STEPS.values(), strict=True))
JUMPS = {"pgup": (-999, 0), "pgdn": (999, 0), "home": (0, -999), "end": (0, 999)}
CLICKS = {"left": "", "right": "f", "middle": "c"}  # the typed word that each button stands for
LABELS = {"": "open", "f": "flag"}
ALWAYS = [Span("menu", key="m"), Span("help", key="?"), Span("quit", key="q")]


class FullScreen:
    def __init__(self, terminal: Terminal, colours: int, menu: Menu) -> None:
        self.terminal, self.colours, self.menu = terminal, colours, menu
        self.page: Page | None = None
        self.asked: tuple[str, Callable[[], object]] | None = None
        self.reply = self.warning = self.remark = ""  # The remark is shown on a page.
        self.held: set[str] = set()  # mouse buttons that are down
        self.was_paused, self.stale = False, True

    def run(self, activity: Activity, greeting: str) -> None:
        self.start(activity)
        self.reply = greeting
        with self.terminal.taken_over():
            try:
                while True:
                    self.paint()
                    for event in self.terminal.events(None if self.page else self.scene.wait):
                        self.handle(event)
                    ending = self.activity.ending
                    self.activity.tick()
                    self.reply = self.reply if self.activity.ending == ending else ""
            finally:
                self.activity.save()

    def start(self, activity: Activity) -> None:
        self.activity, self.page, self.reply = activity, None, ""
        activity.hurry, self.menu.activity = self.hurry, activity
        self.view = View()

    def warn(self, warning: str) -> None:
        self.warning = words.printable(warning)

    def hurry(self) -> None:
        self.reply = ""
        self.paint()

    def compose(self) -> None:
        self.scene = scene = self.activity.scene()
        self.move_cursor(self.activity.focus or self.view.cursor)
        self.view.margin = 3 if self.activity.focus else 0  # A hint's numbers must be in sight too.
        self.activity.focus, self.stale, size = None, False, self.terminal.size()
        theme = Theme(self.colours, self.menu.unicode)
        if self.page:
            self.frame = self.page.draw(Frame(size, theme), self.remark)
            return
        keys = self.key_hints()
        self.message = "\n".join(filter(None, [self.warning, self.reply or scene.message]))
        scene.message = self.message
        if self.asked:
            scene.message = f"{self.asked[0]} (y/n)"
            keys = [Span("yes", key="y"), Span("no", key="n")]
        self.frame = screen.draw(scene, self.view, keys, size, theme)
        self.view.corner = self.frame.rows.start, self.frame.cols.start

    def paint(self) -> None:
        self.compose()
        self.terminal.show(self.frame.lines(), self.frame.size)

    def key_hints(self) -> list[Span]:
        first_keys = {word: key for key, word in reversed(self.activity.keys.items())}
        shown = [word for word in self.activity.commands if word in first_keys and word != "c"]
        return [Span(LABELS.get(word, word), key=first_keys[word]) for word in shown] + ALWAYS

    def handle(self, event: Event) -> None:
        try:
            if isinstance(event, Mouse):
                if self.stale:
                    self.compose()  # An earlier key of this burst may have moved the board.
                self.point(event)
            else:
                self.stale = True
                self.press(event)
        except InputError as error:
            self.remark = words.printable(str(error))
            self.reply = self.reply if self.page else self.remark

    # Keys

    def press(self, key: str) -> None:
        if key == "suspend":
            with self.activity.held():
                self.terminal.suspend()
            self.held.clear()
        elif key.lower() == "q":
            sys.exit()
        elif self.asked:
            (_, go_ahead), self.asked = self.asked, None
            if key.lower() == "y":
                go_ahead()
        elif self.page:
            self.remark = ""
            self.turn_to(self.page.press(key.lower()))
        else:
            self.press_on_board(key.lower())

    def press_on_board(self, key: str) -> None:
        row, col = self.view.cursor
        if key in self.activity.keys:
            self.command(self.activity.keys[key])
        elif step := STEPS.get(key) or JUMPS.get(key):
            self.move_cursor((row + step[0], col + step[1]))
        elif key == "tab":
            self.compose()  # An earlier key of this burst may have changed the game.
            row, col = self.view.cursor
            cells = list(self.scene.game.player_board)
            after = cells.index((row, col)) + 1
            numbers = words.unfinished(self.scene.game, cells[after:] + cells[:after])
            self.move_cursor(next(numbers, (row, col)))
        elif key.startswith("scroll"):
            half = min(len(self.frame.rows), len(self.frame.cols)) // 2
            self.scroll(key.split()[1], max(half, 1))
        elif key in PRESETS:
            self.turn_to(self.menu.preset(key))
        elif key == "m":
            self.turn_to(self.menu)
        elif key == "?":
            self.turn_to(pages.help_page(self.activity, back=None))
        elif key == "e" and self.message:
            self.turn_to(Page("The whole message", self.message.split("\n")))

    def move_cursor(self, cell: Cell) -> None:
        level = self.scene.game.level
        self.view.cursor = (
            min(max(cell[0], 0), level.height - 1),
            min(max(cell[1], 0), level.width - 1),
        )

    def scroll(self, way: str, by: int) -> None:
        level, frame, (down, right) = self.scene.game.level, self.frame, STEPS[way]
        down = min(max(down * by, -frame.rows.start), level.height - frame.rows.stop)
        right = min(max(right * by, -frame.cols.start), level.width - frame.cols.stop)
        self.view.corner = frame.rows.start + down, frame.cols.start + right
        self.move_cursor((self.view.cursor[0] + down, self.view.cursor[1] + right))
        self.stale = True

    def command(self, word: str) -> None:
        activity = self.activity
        if word not in activity.commands:
            return
        command = activity.commands[word]
        if "ROW" not in command.usage:
            self.ask(activity.question(word), partial(self.carry_out, command.run))
        elif activity.paused:
            self.carry_out(partial(activity.hold, False))
        elif not activity.ending:
            self.carry_out(partial(command.run, self.view.cursor))
            self.stale |= activity.paused

    def carry_out(self, run: Callable[[], str | None]) -> None:
        self.warning = ""
        reply = run() or ""
        self.reply = "" if self.activity.paused or reply.startswith(words.IDLE) else reply
        self.view.cursor = self.activity.focus or self.view.cursor

    def ask(self, question: str, go_ahead: Callable[[], object]) -> None:
        if question:
            self.asked = question, go_ahead
        else:
            go_ahead()

    def turn_to(self, next_up: Page | Departure | None) -> None:
        """The clock stands for as long as any page hides the board."""
        page = next_up if isinstance(next_up, Page) else None
        if page and not self.page:
            self.was_paused, self.remark = self.activity.paused, ""
            self.activity.hold(True)
        elif self.page and not page:
            self.activity.hold(self.was_paused)
        self.page = page
        if callable(next_up):
            self.ask(self.activity.question("new"), partial(self.depart, next_up))

    def depart(self, departure: Departure) -> None:
        self.activity.save()
        self.start(departure())
        self.compose()

    # The mouse

    def point(self, mouse: Mouse) -> None:
        cell, key = self.frame.cell_at(mouse.x, mouse.y), self.frame.key_at(mouse.x, mouse.y)
        if mouse.action == "wheel":
            self.press(mouse.button) if self.page else self.scroll(mouse.button, 3)
            return
        if cell and not self.asked:
            self.view.cursor = cell
        elif self.page:
            self.page.hover(key)
        if mouse.action == "press":
            # A button that is down already has lost its release, so start afresh.
            self.held = {mouse.button} | (set() if mouse.button in self.held else self.held)
        elif mouse.action == "release" and mouse.button in self.held:
            button = "middle" if len(self.held) > 1 else mouse.button
            self.held, self.view.pressed = set(), set()  # The other's release is swallowed.
            if key and button == "left":
                self.handle(key)
            elif cell and not self.asked and button in CLICKS:
                self.command(CLICKS[button])
        elif mouse.button == "none":
            self.held.clear()
        self.view.pressed = self.pressed(cell)

    def pressed(self, cell: Cell | None) -> set[Cell]:
        game, activity = self.scene.game, self.activity
        if not cell or self.held <= {"right"} or "" not in activity.commands or game.over:
            return set()
        chording = self.held != {"left"} or isinstance(game.player_board[cell], int)
        return set(game.neighbours[cell]) if chording and "c" in activity.commands else {cell}
