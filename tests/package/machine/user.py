"""A user at one copy of the program. The commands come from the modes' own tables."""

from sweeper.learn.lessons import LESSONS
from sweeper.modes.base import ArgumentKind
from sweeper.modes.scene import Scene
from sweeper.screen.keys import CURSOR_STEPS, KEYS, MENU_KEYS

ESCAPE = "\x1b"
BYTES = {
    "enter": "\r",
    "space": " ",
    "tab": "\t",
    "escape": ESCAPE,
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pgup": "\x1b[5~",
    "pgdn": "\x1b[6~",
    "f2": "\x1bOQ",
}
EVERY_KEY = sorted({*sum(KEYS.values(), ()), *CURSOR_STEPS, *MENU_KEYS, "y", "9", "é"})
BUTTONS = {"reveal": 0, "chord": 1, "flag": 2}
NO_BUTTON = 35
NAMES = ["", "", "1", "2", "3", "0", "x", *(lesson.name for lesson in LESSONS)]
NONSENSE = ["y", "n", "0 0", "99 99", "1", "f", "new 3", "\x1b[D", "é", "1 2 3", "?"]


def mouse_report(code, x, y, end="M"):
    return f"\x1b[<{code};{x + 1};{y + 1}{end}"


def click_report(button, x, y):
    return mouse_report(button, x, y) + mouse_report(button, x, y, "m")


class User:
    """What is alike in both front ends. `send` gives the copy one turn of input."""

    def __init__(self, copy, dice, send):
        self.copy = copy
        self.dice = dice
        self.send = send

    @property
    def scene(self):
        return self.copy.mode.scene()

    def any_cell(self):
        boards = self.scene.boards
        return self.dice.choice(list(boards.player_board))

    def give(self, word, cell=None, says_yes=True):
        """Give a command if it is there, and answer any question that it raises."""
        if word in self.words():
            self.send_all(self.inputs_for(word, cell))
        if self.copy.status is None and self.copy.front.asked and says_yes:
            self.send(self.YES)

    def send_all(self, inputs):
        for text in inputs:
            if self.copy.status is None:
                self.send(text)


class Typist(User):
    YES = "y\n"

    def commands(self):
        commands = self.copy.mode.commands()
        if isinstance(self.scene, Scene):
            commands += self.copy.front.listener.commands(self.scene)
        return {command.word: command for command in commands}

    def words(self):
        return [*self.commands(), "board", "help", "quit"]

    def inputs_for(self, word, cell=None):
        command = self.commands().get(word)
        takes = command.takes if command else ArgumentKind.NOTHING
        if takes is ArgumentKind.CELL:
            row, col = cell or self.any_cell()
            return [f"{word} {row + 1} {col + 1}\n"]
        choices = {
            ArgumentKind.NOTHING: [""],
            ArgumentKind.ROW: ["1", "3", "99"],
            ArgumentKind.COLUMN: ["1", "3", "99"],
            ArgumentKind.LEVEL: ["", "", "", "beginner"],
            ArgumentKind.NAME: NAMES,
        }
        return [f"{word} {self.dice.choice(choices[takes])}\n"]

    def give_exactly(self, word, cell):
        """Give a command with no level or name after it."""
        if self.commands()[word].takes is ArgumentKind.CELL:
            self.give(word, cell)
            return
        self.send(f"{word}\n")
        if self.copy.front.asked:
            self.send(self.YES)

    def do_anything(self):
        self.send(self.dice.choice(NONSENSE) + "\n")

    def choose_a_line(self):
        self.give("open")

    def go_back(self):
        self.give("resume")

    def read_on(self):
        """Typed play has no pages to turn."""


class Clicker(User):
    YES = "y"

    def keys(self):
        """The keys of each command."""
        keys = {}
        for key, command in self.copy.front.bound.items():
            keys.setdefault(command.word, []).append(key)
        return keys

    def words(self):
        by_mouse = [
            each.word for each in self.copy.mode.commands() if each.word in BUTTONS
        ]
        return list(dict.fromkeys([*self.keys(), *by_mouse]))

    def inputs_for(self, word, cell=None):
        keys = self.keys().get(word, [])
        if word not in BUTTONS:
            return self.pressing(self.dice.choice(keys))
        place = self.place_of(cell or self.any_cell())
        if place is None:
            return []
        if keys and self.dice.random() < 0.3:
            pointing = mouse_report(NO_BUTTON, *place)
            return [pointing + BYTES.get(keys[-1], keys[-1])]
        return [click_report(BUTTONS[word], *place)]

    def give_exactly(self, word, cell):
        """Give a command, even where its key would only turn the page of a proof."""
        if self.copy.front.message.can_turn:
            self.send(BYTES["up"])
        self.give(word, cell)

    def pressing(self, key):
        """A lone ESC is a key only when the wait for more is over."""
        return [ESCAPE, ""] if key == "escape" else [BYTES.get(key, key)]

    def place_of(self, cell):
        board = self.copy.front.pane.geometry
        if not board.shows(cell):
            return None
        x = board.x + board.cell.width * (cell[1] - board.cols.start)
        y = board.y + board.cell.height * (cell[0] - board.rows.start)
        return x, y

    def do_anything(self):
        if self.dice.random() < 0.7:
            self.send_all(self.pressing(self.dice.choice(EVERY_KEY)))
            return
        x, y = (self.dice.randrange(side + 1) for side in self.copy.size)
        self.send(click_report(self.dice.choice([0, 0, 1, 2, 64, 65]), x, y))

    def choose_a_line(self):
        """Click on any line of a list, or on any button."""
        lines = enumerate(self.copy.front.canvas.pieces)
        places = [(piece.x, y) for y, line in lines for piece in line if piece.key]
        if places:
            self.send(click_report(0, *self.dice.choice(places)))

    def go_back(self):
        self.send_all(self.pressing("escape"))

    def read_on(self):
        """Turn the pages that must be turned."""
        for _ in range(30):
            if self.copy.status is None and self.copy.front.message.page.next_up:
                self.send("\r")
