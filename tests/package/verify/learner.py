"""A learner's game to check, and the faults that can be put into it.

It is written as a learner would write it, and shares no code with `verify`.
"""

from textwrap import dedent
from typing import NamedTuple

HOUSE_RULES = [
    "flood_opens_flags",
    "reveal_opens_flags",
    "flags_are_limited",
    "flags_can_win",
    "reveal_chords",
]

SOURCE = dedent("""
    import random

    SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
    CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


    class Board:
        def __init__(self, width, height, mines):
            self.width, self.height, self.total = width, height, len(mines)
            self.shown = [["H"] * width for _ in range(height)]
            self.real = [[0] * width for _ in range(height)]
            for r, c in mines:
                self.real[r][c] = "*"
            for r, c in mines:
                for y, x in self.counted(r, c):
                    if self.real[y][x] != "*":
                        self.real[y][x] += 1
            self.mines = set(mines)
            self.flags = set()
            self.opened = 0
            self.state = "playing"

        def around(self, r, c, steps=SIDES + CORNERS):
            cells = [(r + dr, c + dc) for dr, dc in steps]
            height, width = self.height, self.width
            return [(y, x) for y, x in cells if 0 <= y < height and 0 <= x < width]

        def counted(self, r, c):
            return self.around(r, c)

        def dig(self, r, c):
            self.flags.discard((r, c))
            self.shown[r][c] = str(self.real[r][c])
            self.opened += 1
            if self.real[r][c] == "*":
                self.state = "lost"

        def flood(self, r, c):
            self.dig(r, c)
            if self.real[r][c] == 0:
                for y, x in self.around(r, c):
                    if self.shown[y][x] in ("HF" if flood_opens_flags else "H"):
                        self.flood(y, x)

        def reveal(self, r, c):
            if self.shown[r][c] in ("HF" if reveal_opens_flags else "H"):
                self.flood(r, c)
            elif reveal_chords:
                self.chord(r, c)

        def flag(self, r, c):
            has_one_left = len(self.flags) < self.total or not flags_are_limited
            if self.shown[r][c] == "F":
                self.shown[r][c] = "H"
                self.flags.remove((r, c))
            elif self.shown[r][c] == "H" and has_one_left:
                self.shown[r][c] = "F"
                self.flags.add((r, c))

        def chord(self, r, c):
            flags = len(self.flags.intersection(self.around(r, c)))
            if self.shown[r][c].isdigit() and flags == int(self.shown[r][c]):
                for y, x in self.around(r, c):
                    if self.shown[y][x] == "H":
                        self.flood(y, x)  # as in a reveal

        def has_won(self):
            if flags_can_win and self.flags == self.mines:
                return True
            return self.opened == self.width * self.height - self.total


    def play(width, height, mines, moves):
        board = Board(width, height, mines)
        for turn, (action, row, col) in enumerate(moves):
            getattr(board, action)(row, col)
            if board.state == "playing" and board.has_won():
                board.state = "won"
        if board.state == "lost":
            return ["BOOM!"], "lost"
        return ["".join(row) for row in board.shown], board.state


    def deal(width, height, count, first):
        mines = set()
        while len(mines) < count:
            cell = (random.randrange(height), random.randrange(width))
            if cell != first:
                mines.add(cell)
        return mines
""")


class Fault(NamedTuple):
    stage: str  # the first that can show it
    rules: set  # those that a report may name
    cause: str | None  # words of its cause, or None if `verify` does not know it
    old: str
    new: str


COUNTED = "return self.around(r, c)\n"
FLOOD_STEPS = """for y, x in self.around(r, c):
                if self.shown[y][x] in ("HF" if flood"""
FLOODS = 'self.shown[y][x] in ("HF" if flood_opens_flags else "H")'
CLEARED = "self.opened == self.width * self.height - self.total"
CHORDS = "elif reveal_chords:"
REPEAT = "elif self.shown[r][c].isdigit():\n            self.opened += 1\n        "
ENOUGH = "flags == int(self.shown[r][c])"

# Those that were seen in learners' public programs.
SEEN = {
    "edge off by one": Fault(
        "clues", {2}, "first row and the first column", COUNTED,
        "return [(y, x) for y, x in self.around(r, c) if y > 0 and x > 0]\n",
    ),
    "every bound off by one": Fault(
        "clues", {2}, "first row and the first column", "0 <= y < height and 0 <= x",
        "0 < y < height and 0 < x",
    ),
    "last edge off by one": Fault(
        "clues", {2}, "misses the mines in the last row.", COUNTED,
        "return self.around(r, c) if r < self.height - 1 else []\n",
    ),
    "index -1 wraps": Fault(
        "clues", {2}, "index -1", COUNTED,
        "return [(r + y, c + x) for y, x in SIDES + CORNERS "
        "if r + y < self.height and c + x < self.width]\n",
    ),
    "never passes 1": Fault(
        "clues", {2}, "never passes 1", "self.real[y][x] += 1", "self.real[y][x] = 1"
    ),
    "clue overwrites mine": Fault(
        "ending", {4}, "overwrites a mine", 'if self.real[y][x] != "*":',
        'self.real[y][x] = 0 if self.real[y][x] == "*" else self.real[y][x]\n'
        "                if True:",
    ),
    "moves swapped": Fault(
        "clues", {1, 2}, "of each move are swapped", "action)(row, col)",
        "action)(col, row)",
    ),
    "picture swapped": Fault(
        "clues", {1}, "swapped in what is shown", "for row in board.shown]",
        "for row in zip(*board.shown)]",
    ),
    "four ways": Fault(
        "flood", {3}, "four ways", FLOOD_STEPS, FLOOD_STEPS.replace("c)", "c, SIDES)")
    ),
    "diagonals do not spread": Fault(
        "flood", {3}, "does not spread from them", "self.flood(y, x)\n",
        "(self.flood if y == r or x == c else self.dig)(y, x)\n",
    ),
    "flood never ends": Fault("flood", {3}, "never ends", FLOODS, "True"),
    "flood from a number": Fault(
        "clues", {1}, "starts from a number", "self.flood(r, c)\n",
        "self.flood(r, c)\n            [self.flood(y, x) for y, x in self.around(r, c) "
        'if self.shown[y][x] == "H" and self.real[y][x] != "*" != self.real[r][c]]\n',
    ),
    "first move cannot win": Fault(
        "ending", {5}, "first move", "and board.has_won()",
        "and turn and board.has_won()",
    ),
    "repeat counts": Fault(
        "ending", {5, 6}, "repeated reveal", CHORDS, REPEAT + CHORDS
    ),
    "enough flags win": Fault(
        "flags", {9}, "Wrong flags", "flags_can_win and self.flags == self.mines",
        "len(self.flags) == self.total",
    ),
    "flags count as open": Fault(
        "flags", {9}, "Wrong flags", CLEARED,
        f'{CLEARED} or not any("H" in row for row in self.shown)',
    ),
    "flag stays": Fault(
        "flags", {7}, "cannot be taken off", 'if self.shown[r][c] == "F":', "if False:"
    ),
    "flag covers open cell": Fault(
        "flags", {8}, "cover an open cell", 'self.shown[r][c] == "H" and has_one_left:',
        "has_one_left:\n            self.opened -= self.shown[r][c].isdigit()",
    ),
    "flag digs": Fault(
        "flags", {7}, "opens its cell", 'elif self.shown[r][c] == "H" and has',
        'elif self.shown[r][c] == "H" and len(self.flags) == self.total:\n'
        '            self.flood(r, c)\n        elif self.shown[r][c] == "H" and has',
    ),
    "two mines on one cell": Fault(
        "deal", {12}, "on one cell", "while len(mines) < count:\n        cell = (",
        "for _ in range(count):\n        cell = first\n"
        "        while cell == first: cell = (",
    ),
}  # fmt: skip

OTHERS = {
    "no diagonal clues": Fault(
        "clues", {2}, "diagonal neighbours", COUNTED,
        "return self.around(r, c, SIDES)\n"
    ),
    "clue stops at 6": Fault(
        "clues", {2}, None, "self.real[y][x] += 1",
        "self.real[y][x] = min(6, self.real[y][x] + 1)",
    ),
    "one corner missed": Fault(
        "clues", {2}, None, COUNTED,
        "return self.around(r, c, SIDES + CORNERS[:3])\n",
    ),
    "rows are one list": Fault(
        "clues", {1}, None, '[["H"] * width for _ in range(height)]',
        '[["H"] * width] * height',
    ),
    "columns past 9 are lost": Fault(
        "clues", {1, 2}, None, "action)(row, col)", "action)(row, col % 10)"
    ),
    "zero is blank": Fault(
        "flood", {3}, None, "str(self.real[r][c])", 'str(self.real[r][c] or " ")'
    ),
    "flood goes one step": Fault(
        "flood", {3}, "after one step", "self.flood(y, x)\n", "self.dig(y, x)\n"
    ),
    "flood has no rim": Fault(
        "flood", {3}, "no other clues", FLOODS, f"{FLOODS} and self.real[y][x] == 0"
    ),
    "flood misses one corner": Fault(
        "flood", {3}, None, FLOOD_STEPS,
        FLOOD_STEPS.replace("c)", "c, SIDES + CORNERS[1:])"),
    ),
    "flood stops at 100": Fault(
        "flood", {3}, None, FLOODS, f"{FLOODS} and self.opened < 100"
    ),
    "never lost": Fault(
        "ending", {4}, "does not lose", 'self.state = "lost"', "self.opened -= 1"
    ),
    "never won": Fault("ending", {5}, "does not win", CLEARED, "False"),
    "wins early": Fault(
        "ending", {5}, "one safe cell", CLEARED, CLEARED.replace("==", "+ 1 >=")
    ),
    "repeat closes": Fault(
        "ending", {6}, None, CHORDS,
        f'elif self.shown[r][c] == "1":\n            self.shown[r][c] = "H"\n'
        f"        {CHORDS}",
    ),
    "unflagging spoils the count": Fault(
        "flags", {5}, None, "self.flags.remove((r, c))",
        "self.flags.remove((r, c)); self.opened -= 1",
    ),
    "flag guards only safe cells": Fault(
        "flags", {9}, None, '("HF" if reveal_opens_flags else "H")',
        '("HF" if (r, c) in self.mines else "H")',
    ),
    "chord takes extra flags": Fault(
        "chord", {11}, "more flags", ENOUGH, ENOUGH.replace("==", ">=")
    ),
    "chord does not flood": Fault(
        "chord", {10}, "does not flood", "self.flood(y, x)  #", "self.dig(y, x)  #"
    ),
    "chord spares mines": Fault(
        "chord", {10}, "never opens a mine", 'if self.shown[y][x] == "H":',
        'if self.shown[y][x] == "H" and (y, x) not in self.mines:',
    ),
    "mine on the first cell": Fault("deal", {12}, None, "cell != first", "True"),
    "last column is never mined": Fault(
        "deal", {12}, None, "random.randrange(width)",
        "random.randrange(width - 1 if width > 3 else width)",
    ),
    "deal is swapped": Fault("deal", {12}, None, "add(cell)", "add(cell[::-1])"),
}  # fmt: skip

FAULTS = SEEN | OTHERS


def source_with(*faults, **house):
    """The game's text, with these faults. A house rule that is not given is off."""
    text = SOURCE
    for name in faults:
        old, new = FAULTS[name].old, FAULTS[name].new
        assert text.count(old) == 1, name
        text = text.replace(old, new)
    choices = [f"{name} = {house.get(name, False)}\n" for name in HOUSE_RULES]
    return "".join(choices) + text
