"""A mode that does only what a test tells it to, for testing what is round it."""

from helpers import ROWS
from model import picture

from minesweeper import Game
from sweeper.modes.base import Command, Context, Mode
from sweeper.modes.scene import Scene


class Puppet(Mode):
    """It has one scene, and notes what is done to it."""

    delay = None

    def __init__(self, boards=None, **scene):
        super().__init__(Context())
        self.shown = Scene(boards or Game.from_mines(*picture(*ROWS)), "Title", **scene)
        self.table = []
        self.done = []
        self.has_news = False  # for the next tick

    def answers(self, word, answer, **command):
        """Add a command, which gives this answer or raises this error."""

        def run(*_):
            self.done.append(word)
            if isinstance(answer, BaseException):
                raise answer
            return answer

        self.table.append(Command(word, "", run, **command))

    def scene(self):
        return self.shown

    def commands(self):
        return list(self.table)

    def tick(self):
        has_news = self.has_news
        self.has_news = False
        return has_news

    def advance(self):
        self.done.append("advance")
        return []

    def cover(self, covered):
        self.done.append("cover" if covered else "uncover")

    def leave(self):
        self.done.append("leave")
