"""Playing a mode in a test: by typed lines, or on a full screen made of paper."""

import itertools
import re
from dataclasses import replace

from helpers import ROWS
from model import Clock, picture

from minesweeper import Level
from sweeper.modes import table
from sweeper.modes.base import Context
from sweeper.modes.classic import ClassicMode
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup
from sweeper.store.database import usual_path
from sweeper.store.store import Store
from sweeper.terminal.keys import Mouse, decode
from sweeper.terminal.terminal import Terminal
from sweeper.ui.fullscreen import FullScreen
from sweeper.ui.menu import Menu
from sweeper.ui.parsing import parse
from sweeper.ui.preferences import Preferences
from sweeper.view.text import plain

STORES = itertools.count()


def classic(level, store=None, clock=None, **setup):
    """A classic game that is dealt as usual."""
    game = ClassicGame(Setup(level, **setup), clock=clock or Clock())
    return ClassicMode(game, Context(store or Store.keeping_nothing()))


def drawn(*rows, store=None, clock=None, **setup):
    """A classic game on a drawn board."""
    board = picture(*rows or ROWS)
    level = Level(board.width, board.height, len(board.mines))
    game = ClassicGame(Setup(level, **setup), board.mines, clock or Clock())
    return ClassicMode(game, Context(store or Store.keeping_nothing()))


def say(mode, *lines):
    """Type lines to a mode, and return its last reply."""
    replies = [parse(line, mode.commands).run() for line in lines]
    return plain(replies[-1].text)


def fresh_store():
    """A store of its own, for a test that needs more than one."""
    return Store(print, path=f"{usual_path()}-{next(STORES)}/store.sqlite3")


def newest(store, kind="classic"):
    """The newest stored game, restored."""
    return table.first_sound(store, store.newest_first(kind))


class Paper(Terminal):
    def __init__(self, size):
        super().__init__()
        self.size = lambda: size

    set_modes = restore_modes = read = write = lambda *_: None


class Player:
    """Someone at a full screen."""

    def __init__(self, mode, size=(80, 24), colours=256):
        self.store = fresh_store()
        preferences = Preferences(self.store)
        mode.context.settings = preferences.settings
        mode.context.full_screen = True
        context = replace(mode.context, store=self.store)
        menu = Menu(context, preferences)
        self.ui = FullScreen(Paper(size), colours, menu, warnings=[])
        self.ui.start(mode)
        self.ui.paint()

    def __del__(self):
        self.store.close()

    @property
    def game(self):
        return self.ui.mode.game

    @property
    def text(self):
        return re.sub("\x1b.*?m", "", "\n".join(self.ui.frame.lines()))

    def send(self, *events):
        for event in events:
            self.ui.handle(event)
        self.ui.paint()
        return self.text

    def at(self, cell):
        """The place on the screen of a cell's last character."""
        board = self.ui.frame.board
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
