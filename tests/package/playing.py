"""Playing a mode in a test: by typed lines, or on a full screen made of paper."""

import io
import itertools
import re
from contextlib import redirect_stdout

from helpers import ROWS
from model import Clock, picture

from minesweeper import Level
from sweeper.launch import build
from sweeper.modes.base import Context, Request
from sweeper.modes.navigator import Navigator
from sweeper.modes.play import Play
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup
from sweeper.screen.loop import FullScreen
from sweeper.store.database import usual_path
from sweeper.store.store import Store
from sweeper.terminal.keys import Mouse, decode
from sweeper.terminal.terminal import Terminal
from sweeper.typed.loop import TypedPlay

STORES = itertools.count()


def classic(level, store=None, clock=None, **setup):
    """A classic game that is dealt as usual."""
    game = ClassicGame(Setup(level, **setup), clock=clock or Clock())
    return Play(game, Context(store or Store.keeping_nothing()), Request("play"))


def drawn(*rows, store=None, clock=None, **setup):
    """A classic game on a drawn board."""
    board = picture(*rows or ROWS)
    level = Level(board.width, board.height, len(board.mines))
    game = ClassicGame(Setup(level, **setup), board.mines, clock or Clock())
    return Play(game, Context(store or Store.keeping_nothing()), Request("play"))


def opened(name, store=None, **request):
    """The mode that a request leads to."""
    navigator = Navigator(build, Context(store or Store.keeping_nothing()))
    navigator.follow(Request(name, **request))
    return navigator.mode


def typist(mode, is_spoken=False):
    """Typed play of a mode. It is the same each time that it is asked for."""
    if not hasattr(mode, "typist"):
        navigator = Navigator(build, mode.context)
        navigator.trail.append(mode)
        mode.typist = TypedPlay(navigator, is_spoken)
        mode.typist.introduced = mode
    return mode.typist


def say(mode, *lines):
    """Type lines, with a yes to any question, and return what the last one printed."""
    play = typist(mode)
    for line in lines:
        with redirect_stdout(io.StringIO()) as printed:
            play.answer(line)
        if play.asked:
            with redirect_stdout(io.StringIO()) as printed:
                play.answer("y")
    return printed.getvalue()


def fresh_store():
    """A store of its own, for a test that needs more than one."""
    return Store(print, path=f"{usual_path()}-{next(STORES)}/store.sqlite3")


def newest(store, kind="classic"):
    """The newest stored game, restored."""
    return store.first_sound(store.newest_first(kind))


class Paper(Terminal):
    def __init__(self, size):
        super().__init__()
        self.size = lambda: size

    set_modes = restore_modes = read = write = lambda *_: None


class Player:
    """Someone at a full screen."""

    def __init__(self, mode, size=(80, 24), colours=256):
        if not mode.context.store.path:
            mode.context.store = fresh_store()
        self.store = mode.context.store
        navigator = Navigator(build, mode.context)
        navigator.trail.append(mode)
        self.ui = FullScreen(navigator, Paper(size), colours, warnings=[])
        self.ui.carry_out(list)
        self.ui.compose()

    def __del__(self):
        self.store.close()

    @property
    def mode(self):
        return self.ui.mode

    @property
    def game(self):
        return self.mode.game

    @property
    def board(self):
        """Where the cells are on the screen."""
        return self.ui.pane.geometry

    @property
    def text(self):
        return re.sub("\x1b.*?m", "", "\n".join(self.ui.canvas.lines()))

    @property
    def words(self):
        """The text, whatever its line breaks."""
        return " ".join(self.text.split())

    def send(self, *events):
        for event in events:
            self.ui.handle(event)
        self.ui.catch_up()
        self.ui.advance_if_due()
        self.ui.compose()
        return self.text

    def change_setting(self, label, turns=1):
        self.send("m")
        self.click_text("Settings")
        for _ in range(turns):
            self.click_text(label)
        return self.send("escape", "escape")

    def at(self, cell):
        """The place on the screen of a cell's last character."""
        board = self.board
        row, col = cell
        x = board.x + board.cell.width * (col - board.cols.start + 1) - 1
        y = board.y + board.cell.height * (row - board.rows.start + 1) - 1
        return x, y

    def report(self, cell, code, end="M"):
        """Send a mouse report as the terminal would write it."""
        x, y = self.at(cell)
        events, _ = decode(f"\x1b[<{code};{x + 1};{y + 1}{end}".encode())
        return self.send(*events)

    def mouse(self, cell, *steps):
        return self.send(*(Mouse(*step.split(), *self.at(cell)) for step in steps))

    def click(self, cell, button="left"):
        return self.mouse(cell, f"press {button}", f"release {button}")

    def click_text(self, text):
        lines = self.text.split("\n")
        y = next(y for y, line in enumerate(lines) if text in line)
        x = lines[y].index(text)
        return self.send(Mouse("press", "left", x, y), Mouse("release", "left", x, y))
