"""The full screen: keys and clicks become commands, and scenes become frames."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from minesweeper import Cell, InputError
from sweeper import menu, screen, words
from sweeper.activity import Activity
from sweeper.keys import Event, Mouse
from sweeper.screen import Frame, Span, View
from sweeper.terminal import Terminal
from sweeper.theme import Theme

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
STEPS |= dict(zip("kjhl", STEPS.values(), strict=True))
JUMPS = {"pgup": (-999, 0), "pgdn": (999, 0), "home": (0, -999), "end": (0, 999)}
CLICKS = {"left": "", "right": "f", "middle": "c"}  # the typed word that each button stands for
LABELS = {"": "open", "f": "flag"}
ALWAYS = [Span("menu", key="m"), Span("help", key="?"), Span("quit", key="q")]


@dataclass
class Page:
    """Text that covers the board. The clock stands while it is open."""

    title: str
    lines: list[str]
    at: int = 0
    typed: str | None = None  # the custom size, while it is being typed


class FullScreen:
    def __init__(self, terminal: Terminal, theme: Theme, choices: menu.Menu) -> None:
        self.terminal, self.theme, self.menu = terminal, theme, choices
        self.page: Page | None = None
        self.asked: tuple[str, Callable[[], object]] | None = None
        self.reply = self.warning = ""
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
        activity.hurry, self.menu.current = self.hurry, activity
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
        if self.page:
            self.frame = self.draw_page(self.page, Frame(size, self.theme))
            return
        keys = self.key_hints()
        self.message = "\n".join(filter(None, [self.warning, self.reply or scene.message]))
        scene.message = self.message
        if self.asked:
            scene.message, keys = self.asked[0], [Span("yes", key="y"), Span("no", key="n")]
        self.frame = screen.draw(scene, self.view, keys, size, self.theme)
        self.view.corner = self.frame.rows.start, self.frame.cols.start

    def paint(self) -> None:
        self.compose()
        self.terminal.show(self.frame.lines(), self.frame.size)

    def key_hints(self) -> list[Span]:
        first_keys = {word: key for key, word in reversed(self.activity.keys.items())}
        shown = [word for word in self.activity.commands if word in first_keys and word != "c"]
        return [Span(LABELS.get(word, word), key=first_keys[word]) for word in shown] + ALWAYS

    def draw_page(self, page: Page, frame: Frame) -> Frame:
        keys, spans = [Span("back", key="escape")], []
        if page.title == "Menu":
            for at, choice in enumerate(self.menu.choices(self.theme.unicode)):
                style = "chosen" if at == page.at else ""
                spans.append(Span(f"{choice.key}  {choice.label:38}", style, choice.key))
        if page.typed is not None:
            spans = [
                Span("Width, height and mines, such as 20 12 40:"),
                Span(f"{page.typed}_", "chosen"),
            ]
        if spans:
            keys.insert(0, Span("choose", key="enter"))
        for line in [*page.lines, *[self.reply] * bool(spans and self.reply)]:
            spans += [Span(part) for part in screen.wrapped(line, max(frame.width - 4, 1)) or [""]]
        if not keys[1:]:
            page.at = max(min(page.at, len(spans) - frame.height + 3), 0)
        return screen.draw_page(page.title, spans, page.at, keys, frame)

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
            self.reply = words.printable(str(error))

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
            self.press_on_page(self.page, key)
        else:
            self.press_on_board(key.lower())

    def press_on_board(self, key: str) -> None:
        (row, col), game = self.view.cursor, self.activity.scene().game if key == "tab" else None
        if key in self.activity.keys:
            self.command(self.activity.keys[key])
        elif step := STEPS.get(key) or JUMPS.get(key):
            self.move_cursor((row + step[0], col + step[1]))
        elif game:
            cells = list(game.player_board)
            after = row * game.level.width + col + 1
            self.move_cursor(
                next(words.unfinished(game, cells[after:] + cells[:after]), (row, col))
            )
        elif key.startswith("scroll"):
            self.scroll(
                key.split()[1], max(min(len(self.frame.rows), len(self.frame.cols)) // 2, 1)
            )
        elif key == "m":
            self.open_page(Page("Menu", []))
        elif key == "e" and self.message:
            self.open_page(Page("The whole message", self.message.split("\n")))
        elif key in ("1", "2", "3", "?"):
            self.choose(key)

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
        self.reply = "" if self.activity.paused or reply.startswith("Nothing happened") else reply
        if self.activity.focus:
            self.view.cursor = self.activity.focus

    def ask(self, question: str, go_ahead: Callable[[], object]) -> None:
        if question:
            self.close_page()
            self.asked = question, go_ahead
        else:
            go_ahead()

    # Pages and the menu

    def open_page(self, page: Page) -> None:
        if not self.page:
            self.was_paused = self.activity.paused
            self.activity.hold(True)
        self.page = page
        self.reply = self.reply if page.lines else ""

    def close_page(self) -> None:
        if self.page:
            self.reply = self.reply if self.page.lines else ""
            self.page = None
            self.activity.hold(self.was_paused)

    def press_on_page(self, page: Page, key: str) -> None:
        choices = self.menu.choices(self.theme.unicode)
        step = {"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -10, "pgdn": 10}.get(key, 0)
        if page.typed is not None and key != "escape":
            self.type_size(page, key)
        elif step:
            page.at = (page.at + step) % len(choices) if page.title == "Menu" else page.at + step
        elif page.title != "Menu" or key in ("escape", "m"):
            self.close_page()
        else:
            self.choose(choices[page.at].key if key in ("enter", "space") else key.lower())

    def type_size(self, page: Page, key: str) -> None:
        typed, self.reply = page.typed or "", ""
        if key == "enter":
            self.leave_for(partial(self.menu.play, menu.custom_level(typed)))
        elif key in ("backspace", "ctrl-u"):
            page.typed = typed[:-1] if key == "backspace" else ""
        elif key in ("space", "tab", *"0123456789x,") and len(typed) < 16:
            page.typed = typed + (" " if key[1:] else key)

    def choose(self, key: str) -> None:
        choice = next((c for c in self.menu.choices(self.theme.unicode) if c.key == key), None)
        if key == "q":
            sys.exit()
        elif key == "?":
            self.open_page(Page("Help", menu.help_lines(self.activity, self.scene.spooky)))
        elif key == "s":
            self.open_page(Page("Records", self.menu.records()))
        elif key == "c":
            self.open_page(Page("Custom size", [], typed=""))
        elif key == "y":
            self.theme = self.theme._replace(unicode=not self.theme.unicode and is_utf8())
            self.menu.store.remember("ascii", not self.theme.unicode)
        elif choice and choice.choose and choice.leaves:
            self.leave_for(choice.choose)
        elif choice and choice.choose:
            choice.choose()
            self.activity.adopt(self.menu.setup)
            self.reply = "It holds from the next new game." * bool(self.activity.question("new"))

    def leave_for(self, make: Callable[[], Activity | None]) -> None:
        def leave() -> None:
            self.activity.save()
            self.start(make() or self.activity)
            self.compose()

        if make in (self.menu.resume, self.menu.replay):
            make()  # If there is no such game, say so before asking.
        self.ask(self.activity.question("new"), leave)

    # The mouse

    def point(self, mouse: Mouse) -> None:
        cell, key = self.frame.cell_at(mouse.x, mouse.y), self.frame.key_at(mouse.x, mouse.y)
        if mouse.action == "wheel":
            self.press(mouse.button) if self.page else self.scroll(mouse.button, 3)
            return
        if cell and not self.asked:
            self.view.cursor = cell
        elif self.page and self.page.title == "Menu":
            keys = [choice.key for choice in self.menu.choices(self.theme.unicode)]
            self.page.at = keys.index(key) if key in keys else self.page.at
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


def is_utf8() -> bool:
    return (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
