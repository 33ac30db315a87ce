"""The classic game and GhostSweeper, from their rules. It imports nothing of ours."""

from fractions import Fraction
from functools import lru_cache
from math import comb

import model

GHOST_SIDES = (8, 12, 16)
GHOST_JOKERS = (2, 4, 6)
GHOST_SECONDS = 180
MOST_LAYOUTS = 2500  # that are tried, to find the odds of a position


class Grid:
    """What a player sees: . F ? * @ X, or a number, on each cell."""

    def __init__(self, width, height):
        self.faces = {(r, c): "." for r in range(height) for c in range(width)}
        self.mines = frozenset()

    def around(self, cell):
        row, col = cell
        block = {(row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1)}
        return {near for near in block if near in self.faces} - {cell}

    def clue(self, cell):
        return len(self.around(cell) & self.mines)

    def is_open(self, cell):
        return isinstance(self.faces[cell], int)

    def is_free(self, cell):
        """Whether a click would open it."""
        return self.faces[cell] in (".", "?")

    def showing(self, *faces):
        return {cell for cell in self.faces if self.faces[cell] in faces}

    def flood(self, cells):
        waiting = list(cells)
        while waiting:
            cell = waiting.pop()
            self.faces[cell] = self.clue(cell)
            if self.faces[cell] == 0:
                waiting += filter(self.is_free, self.around(cell))

    def show_loss(self, exploded):
        flags = self.showing("F")
        self.faces |= dict.fromkeys(self.mines - flags, "*")
        self.faces |= dict.fromkeys(flags - self.mines, "X")
        self.faces |= dict.fromkeys(exploded, "@")


class Classic(Grid):
    """A classic game. It is told where the mines are before each move."""

    def __init__(self, width, height, question_marks):
        super().__init__(width, height)
        self.next_mark = {".": "F", "F": "?" if question_marks else ".", "?": "."}
        self.earlier = []  # the faces before each move that changed any
        self.start = None
        self.ending = None  # or "won" or "lost"
        self.last_opened = set()  # the cells that the last move set out to open

    @property
    def is_timed(self):
        return self.start is not None and not self.ending

    def cells_opened_by(self, action, cell):
        if action == "reveal" and self.is_free(cell):
            return {cell}
        if action not in ("reveal", "chord"):
            return set()
        flags = self.around(cell) & self.showing("F")
        if len(flags) != self.faces[cell]:
            return set()
        return set(filter(self.is_free, self.around(cell)))

    def play(self, action, cell):
        assert action == "undo" or not self.ending, "A finished game took a move."
        before = dict(self.faces)
        self.last_opened = self.cells_opened_by(action, cell)
        if action == "undo":
            self.faces = self.earlier.pop()
            self.ending = None
            return
        if action == "answer":
            self.show_loss(exploded=())
            self.ending = "lost"
        elif action == "mark" and not self.is_open(cell):
            self.faces[cell] = self.next_mark[self.faces[cell]]
        elif self.last_opened:
            self.start = self.start or cell
            self.open(self.last_opened)
        else:
            return
        self.earlier.append(before)

    def open(self, cells):
        self.flood(cells - self.mines)
        if cells & self.mines:
            self.show_loss(cells & self.mines)
            self.ending = "lost"
        elif all(map(self.is_open, self.faces.keys() - self.mines)):
            self.faces |= dict.fromkeys(self.mines, "F")
            self.ending = "won"

    def least_clicks(self):
        """One cell of each opening, and each number that no opening shows."""
        scratch = Grid(0, 0)
        scratch.faces = dict.fromkeys(self.faces, ".")
        scratch.mines = self.mines
        clicks = []
        for cell in sorted(sorted(self.faces.keys() - self.mines), key=self.clue):
            if not scratch.is_open(cell):
                scratch.flood([cell])
                clicks.append(cell)
        return clicks


class Ghosts(Grid):
    """A game of GhostSweeper."""

    def __init__(self, layouts):
        self.layouts = layouts
        self.score = 0
        self.ending = None
        self.begin(level=1)

    def begin(self, level):
        side = GHOST_SIDES[level - 1]
        super().__init__(side, side)
        self.level = level
        self.mines = self.layouts[level - 1]
        self.jokers = GHOST_JOKERS[level - 1]
        self.is_first_turn = True

    @property
    def is_timed(self):
        return not self.is_first_turn and not self.ending

    @property
    def hiding(self):
        return self.mines - self.showing("*")

    def play(self, action, cell):
        assert not self.ending, "A finished game took a move."
        if action == "mark":
            self.faces[cell] = {".": "F", "F": "."}.get(
                self.faces[cell], self.faces[cell]
            )
        elif action == "joker":
            assert self.jokers, "A joker came from nowhere."
            self.jokers -= 1
            self.uncover({cell} | self.around(cell))
        elif cell in self.mines:
            assert not self.is_first_turn, "The first turn lost."
            self.show_loss({cell})
            self.ending = "lost"
        else:
            self.uncover({cell})

    def numbers_shown(self):
        return sum(face for face in self.faces.values() if isinstance(face, int))

    def uncover(self, cells):
        self.is_first_turn = False
        before = self.numbers_shown()
        self.flood(cell for cell in cells - self.mines if not self.is_open(cell))
        self.score += 10 * (self.numbers_shown() - before)
        self.faces |= dict.fromkeys(cells & self.mines, "*")
        while trapped := list(filter(self.is_trapped, self.hiding)):
            self.faces |= dict.fromkeys(trapped, "*")
            self.score += 20 * len(trapped)
        if self.hiding:
            return
        self.score += 250 * self.jokers
        if self.level == len(GHOST_SIDES):
            self.ending = "won"
        else:
            self.begin(self.level + 1)

    def is_trapped(self, ghost):
        tiles = self.around(ghost) - self.mines
        if not tiles:
            return any(self.faces[near] == "*" for near in self.around(ghost))
        return all(map(self.is_open, tiles))


def layouts_of(faces, total):
    """Every layout that fits these faces, or None if there are too many to try."""
    hidden = [face for face in faces.values() if not isinstance(face, int)]
    if comb(len(hidden), total) > MOST_LAYOUTS:
        return None
    rows = {}
    for (row, _), face in sorted(faces.items()):
        rows[row] = rows.get(row, "") + (str(face) if isinstance(face, int) else "H")
    return cached_layouts(tuple(rows.values()), total)


cached_layouts = lru_cache(maxsize=64)(model.layouts)


def chance_of_any(cells, layouts):
    """The chance that at least one of these cells is a mine."""
    return Fraction(sum(not mines.isdisjoint(cells) for mines in layouts), len(layouts))


def is_percent_of(shown, chance):
    """Whether a figure is a chance in percent. Only what is certain is 0 or 100."""
    if chance in (0, 1):
        return shown == 100 * chance
    return abs(shown - min(max(100 * chance, 1), 99)) <= 0.500001
