"""Minesweeper: the rules, and a small console to play them on.

`python minesweeper.py --basic` runs this file and nothing else. Without --basic, the
sweeper package plays by these rules with a full screen of its own.

>>> game = Game.from_mines(width=4, height=2, mines={(0, 0)})
>>> changed = game.reveal((0, 3))
>>> print(game)
    1 2 3 4
  1 . 1
  2 . 1

cell           a square of the board, as (row, col) from (0, 0) at the top left
real board     the set of cells that hold a mine; hidden from the player
player board   the face that each cell shows: hidden, a mark or a clue
clue           the number on an open cell: how many of its neighbours are mines
reveal         open a hidden cell
flood          a clue of 0 reveals its neighbours, and so does each 0 among them
mark           put a flag or a question mark on a hidden cell, or take it off
chord          reveal all of an open cell's unflagged neighbours in one move
position       all that the player knows: the player board and the mine total
layout         one way to place the mines; the real board is the true one
"""

import argparse
import errno
import io
import os
import random
import re
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("Minesweeper needs Python 3.10 or later. Get it from python.org.")

Cell = tuple[int, int]
Layout = frozenset[Cell]
Face = int | str  # a clue, or one of the symbols below
Faces = dict[Cell, Face]

HIDDEN = "."
FLAG = "F"
QUESTION_MARK = "?"
MINE = "*"  # This and the next two are shown when a game is lost.
EXPLODED = "@"
WRONG_FLAG = "X"
REVEALABLE = (HIDDEN, QUESTION_MARK)  # A flag protects its cell.


class InputError(ValueError):
    """Something that cannot be played. The message names the cause and the way out."""


# ---- Presets -------------------------------------------------------------------------

MAX_SIDE = 255


@dataclass(frozen=True)
class Level:
    """The size of a board, and how many mines it hides."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        """Refuse a board that cannot be played."""
        size = f"{self.width}x{self.height}"
        most = self.width * self.height - 1  # The first move needs a safe cell.
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            problem = f"A board cannot be {size}."
            raise InputError(f"{problem} Use sides from 1 to {MAX_SIDE}.")
        if not 0 <= self.mines <= most:
            problem = f"A {size} board cannot take {plural(self.mines, 'mine')}."
            raise InputError(f"{problem} Use 0 to {most}.")


BEGINNER = Level(width=9, height=9, mines=10)
INTERMEDIATE = Level(width=16, height=16, mines=40)
EXPERT = Level(width=30, height=16, mines=99)
ADVANCED = EXPERT  # another name for it
LEVELS = {
    "beginner": BEGINNER,
    "intermediate": INTERMEDIATE,
    "expert": EXPERT,
    "advanced": ADVANCED,
}


def custom_level(preset: str, size: tuple[int, int] | None, mines: int | None) -> Level:
    """A preset with another size or mine total. A new size alone keeps its density."""
    level = LEVELS[preset]
    width, height = size or (level.width, level.height)
    if mines is None:
        mines = level.mines * width * height // (level.width * level.height)
    return Level(width, height, mines)


# ---- Neighbours ----------------------------------------------------------------------


def neighbours(width: int, height: int) -> dict[Cell, tuple[Cell, ...]]:
    """Every cell of a board, row by row, with the (up to 8) cells that touch it."""
    return neighbour_table(width, height).copy()  # The caller is free to change it.


@lru_cache(maxsize=8)
def neighbour_table(width: int, height: int) -> dict[Cell, tuple[Cell, ...]]:
    """Work out the neighbours, once for each size of board."""
    table = {}
    for row in range(height):
        for col in range(width):
            rows = [r for r in (row - 1, row, row + 1) if 0 <= r < height]
            cols = [c for c in (col - 1, col, col + 1) if 0 <= c < width]
            block = [(r, c) for r in rows for c in cols]
            block.remove((row, col))
            table[row, col] = tuple(block)
    return table


# ---- The two boards and the recursive reveal -----------------------------------------

MAX_DEPTH = 50  # calls that the flood may nest; Python allows about 1,000


class Boards:
    """The real board and the player board. `Game`, below, adds the moves."""

    def __init__(self, level: Level, mines: Layout) -> None:
        """Hide these mines, and show nothing yet."""
        self.level = level
        self.neighbours = neighbours(level.width, level.height)
        self.real_board = mines
        self.player_board: Faces = dict.fromkeys(self.neighbours, HIDDEN)

    def clue(self, cell: Cell) -> int:
        """How many of a cell's neighbours are mines."""
        return len(self.real_board.intersection(self.neighbours[cell]))

    def spread(
        self, cell: Cell, depth: int, clues: Faces, set_aside: list[Cell]
    ) -> None:
        """The recursive reveal: note a cell's clue, and spread on from a 0."""
        if depth == MAX_DEPTH:
            set_aside.append(cell)  # `flood` will start again from here, at depth 0.
            return
        clues[cell] = self.clue(cell)
        if clues[cell] == 0:
            for near in self.neighbours[cell]:
                if near not in clues and self.player_board[near] in REVEALABLE:
                    self.spread(near, depth + 1, clues, set_aside)

    def flood(self, safe_cells: Iterable[Cell]) -> Faces:
        """The clues that revealing these cells would show. No board is changed."""
        clues: Faces = {}
        set_aside = list(safe_cells)
        while set_aside:
            self.spread(set_aside.pop(), 0, clues, set_aside)
        return clues


# ---- The other rules -----------------------------------------------------------------

# What the first move is promised: a clue of 0, which floods, or only that it is safe.
FIRST_RULES = ("opening", "safe")


class State(Enum):
    """How far a game has come."""

    READY = "ready"  # Nothing has been revealed yet.
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


ENDINGS = (State.WON, State.LOST)


class Game(Boards):
    """One game: a `real_board` of hidden mines, and a `player_board` of faces.

    The moves are `reveal`, `chord`, `mark` and `undo`. Each returns the faces that it
    changed: {} if it did nothing.
    """

    def __init__(
        self,
        level: Level,
        seed: int | None = None,
        first: str = "opening",
        question_marks: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """The same seed and the same first move always give the same board."""
        if first not in FIRST_RULES:
            problem = f"There is no first-move rule {first!r}."
            raise InputError(f"{problem} Use opening or safe.")
        self.first = first
        self.question_marks = question_marks
        self.seed = random_seed() if seed is None else seed

        # The mines go on the first cells of a shuffled order. But the first move must
        # be safe, so when it comes, `deal` moves any mines that are in its way. (They
        # are placed now only so that a player who cheats has something to see.)
        cells = neighbours(level.width, level.height).keys()
        self.order = shuffled(cells, random.Random(self.seed))
        super().__init__(level, mines=frozenset(self.order[: level.mines]))
        self.dealt = False  # Once this is true, no mine moves.

        self.state = State.READY
        self.start: Cell | None = None  # the first cell revealed
        self.safe_left = len(cells) - level.mines  # safe cells that are not yet open
        self.history: list[Faces] = []  # for each move, the faces that it replaced
        self.watch = Stopwatch(clock)

    @classmethod
    def from_mines(
        cls, width: int, height: int, mines: Iterable[Cell], **rules: Any
    ) -> "Game":
        """A game with its mines on just these cells, so the first move may lose."""
        layout = frozenset((row, col) for row, col in mines)
        game = cls(Level(width, height, len(layout)), **rules)
        game.place_mines(layout)
        return game

    # The moves

    def reveal(self, cell: Cell) -> Faces:
        """Open a hidden cell. On a cell that is open already, chord."""
        self.check_on_board(cell)
        if self.player_board[cell] in REVEALABLE:
            return self.reveal_all([cell], clicked=cell)
        return self.chord(cell)

    def chord(self, cell: Cell) -> Faces:
        """If a cell has as many flags round it as its clue, reveal the rest.

        The flags are trusted. If one is wrong, a mine is among the cells revealed.
        """
        self.check_on_board(cell)
        return self.reveal_all(self.cells_to_chord(cell), clicked=cell)

    def cells_to_chord(self, cell: Cell) -> list[Cell]:
        """The cells that a chord here would reveal: none, if it is not allowed."""
        if not self.is_open(cell):
            return []
        board = self.player_board
        flags = [near for near in self.neighbours[cell] if board[near] == FLAG]
        if len(flags) != board[cell]:
            return []
        return [near for near in self.neighbours[cell] if board[near] in REVEALABLE]

    def mark(self, cell: Cell) -> Faces:
        """Put the next mark on a cell that is not open."""
        self.check_on_board(cell)
        if self.over or self.is_open(cell):
            return {}
        return self.show({cell: self.next_mark(self.player_board[cell])})

    def undo(self) -> Faces:
        """Take back the last move. The mines stay where they are, and time runs on."""
        if not self.history:
            return {}
        earlier_faces = self.history.pop()
        opened = [cell for cell in earlier_faces if self.is_open(cell)]
        self.safe_left += len(opened)
        self.player_board.update(earlier_faces)
        self.set_state(State.READY if self.start is None else State.PLAYING)
        return earlier_faces

    # What the moves are made of

    def reveal_all(self, cells: list[Cell], clicked: Cell) -> Faces:
        """Reveal these hidden cells as one move, which may win or lose the game."""
        if self.over or not cells:
            return {}
        if self.start is None:
            self.begin_at(clicked)
        exploded = self.real_board.intersection(cells)
        faces = self.flood([cell for cell in cells if cell not in exploded])
        self.safe_left -= len(faces)
        if exploded:
            self.set_state(State.LOST)
            faces.update(self.faces_after_loss(exploded))
        elif self.safe_left == 0:
            self.set_state(State.WON)
            faces.update(dict.fromkeys(self.real_board, FLAG))
        return self.show(faces)

    def begin_at(self, start: Cell) -> None:
        """The first reveal settles where the mines are, and starts the stopwatch."""
        if not self.dealt:
            self.place_mines(self.deal(start))
        self.start = start
        self.set_state(State.PLAYING)

    def deal(self, start: Cell) -> Layout:
        """Put the mines on the first cells of the order that are not protected."""
        # Shuffling again until the start is safe could take for ever on a full board.
        protected = {start, *self.neighbours[start]}
        too_crowded = len(self.order) - len(protected) < self.level.mines
        if self.first == "safe" or too_crowded:
            protected = {start}
        allowed = [cell for cell in self.order if cell not in protected]
        return frozenset(allowed[: self.level.mines])

    def place_mines(self, layout: Layout) -> None:
        """Fix the real board for good."""
        for cell in layout:
            self.check_on_board(cell)
        self.real_board = layout
        self.dealt = True

    def next_mark(self, face: Face) -> Face:
        """Marks go hidden, flag, question mark (if they are on), and hidden again."""
        if face == HIDDEN:
            return FLAG
        if face == FLAG and self.question_marks:
            return QUESTION_MARK
        return HIDDEN

    def faces_after_loss(self, exploded: Iterable[Cell]) -> Faces:
        """A loss shows each mine that had no flag, and each flag that had no mine."""
        flags = set(self.cells_showing(FLAG))
        faces: Faces = {}
        for cell in self.real_board - flags:
            faces[cell] = MINE
        for cell in flags - self.real_board:
            faces[cell] = WRONG_FLAG
        for cell in exploded:
            faces[cell] = EXPLODED
        return faces

    def show(self, faces: Faces) -> Faces:
        """Put faces on the player board, and keep those they replace, for undo."""
        self.history.append({cell: self.player_board[cell] for cell in faces})
        self.player_board.update(faces)
        return faces

    def set_state(self, state: State) -> None:
        """Change the state. The stopwatch runs only during play."""
        self.state = state
        self.watch.set_running(state is State.PLAYING)

    def check_on_board(self, cell: Cell) -> None:
        """Refuse a cell that the board does not have."""
        if cell not in self.player_board:
            rows = plural(self.level.height, "row")
            columns = plural(self.level.width, "column")
            problem = f"That cell is off the board, which has {rows} and {columns}."
            raise InputError(f"{problem} The row comes first.")

    # What the player can see

    @property
    def over(self) -> bool:
        """Whether the game has been won or lost."""
        return self.state in ENDINGS

    @property
    def mines_left(self) -> int:
        """The mine counter: mines minus flags, right or wrong. It can go below 0."""
        faces = list(self.player_board.values())
        return self.level.mines - faces.count(FLAG) - faces.count(WRONG_FLAG)

    def is_open(self, cell: Cell) -> bool:
        """Whether a cell shows its clue."""
        return isinstance(self.player_board[cell], int)

    def cells_showing(self, face: Face) -> list[Cell]:
        """The cells that have this face, row by row."""
        return [cell for cell, shown in self.player_board.items() if shown == face]

    def position(self) -> "Position":
        """The player board as rows of text, with the mine total."""
        faces = "".join(map(str, self.player_board.values()))
        letters = faces.translate(POSITION_LETTERS)
        width = self.level.width
        rows = [letters[at : at + width] for at in range(0, len(letters), width)]
        return Position(tuple(rows), self.level.mines)

    def __str__(self) -> str:
        """What `print(game)` shows: the player board."""
        return "\n".join(line.rstrip() for line in grid(self.player_board, self.level))

    def __repr__(self) -> str:
        """What the Python prompt shows for a game."""
        return f"<Game, {self.state.value}, on {self.level}>"


class Position(NamedTuple):
    """All that the player knows, as text. A solver is given this and no more."""

    rows: tuple[str, ...]  # 0-8 a clue, H hidden, F flag, ? question mark, * a mine
    mines: int  # on the whole board, flagged or not

    @property
    def width(self) -> int:
        """How many columns the board has."""
        return len(self.rows[0])

    @property
    def height(self) -> int:
        """How many rows the board has."""
        return len(self.rows)

    @property
    def hidden(self) -> set[Cell]:
        """The cells that are not open, with or without a mark."""
        hidden, _ = read_rows(tuple(self.rows))
        return hidden.copy()

    @property
    def clues(self) -> dict[Cell, int]:
        """The open cells, row by row, each with its clue."""
        _, clues = read_rows(tuple(self.rows))
        return clues.copy()

    def __str__(self) -> str:
        """What `print(position)` shows: the rows, spaced out."""
        return "\n".join(" ".join(row) for row in self.rows)


@lru_cache(maxsize=1)  # A bot may ask about one position thousands of times.
def read_rows(rows: tuple[str, ...]) -> tuple[set[Cell], dict[Cell, int]]:
    """The hidden cells and the clues in a position's rows."""
    hidden = set()
    clues = {}
    for row, letters in enumerate(rows):
        for col, letter in enumerate(letters):
            if letter.isdigit():
                clues[row, col] = int(letter)
            elif letter != MINE:
                hidden.add((row, col))
    return hidden, clues


# A position has the letters of other programs' board files, where these differ.
POSITION_LETTERS = str.maketrans({HIDDEN: "H", EXPLODED: MINE, WRONG_FLAG: FLAG})


# ---- Chance and time -----------------------------------------------------------------


def random_seed() -> int:
    """A seed that nobody can foresee, and that is short enough to type again."""
    return random.SystemRandom().randrange(1_000_000_000)


def shuffled(cells: Iterable[Cell], dice: random.Random) -> list[Cell]:
    """The cells in a random order."""
    # Not dice.shuffle(): only random() gives the same results in every Python version.
    return sorted(cells, key=lambda cell: dice.random())


class Stopwatch:
    """The time that a game has taken, leaving out its pauses."""

    def __init__(self, clock: Callable[[], float]) -> None:
        """`clock` tells the time in seconds. A test can pass a false one."""
        self.clock = clock
        self.running = False
        self.started_at = 0.0
        self.earlier_seconds = 0.0  # counted before the latest start

    def read(self) -> float:
        """The seconds so far."""
        if self.running:
            return self.earlier_seconds + (self.clock() - self.started_at)
        return self.earlier_seconds

    def set_running(self, running: bool) -> None:
        """Start or stop, keeping the seconds so far."""
        if running != self.running:
            self.earlier_seconds = self.read()
            self.started_at = self.clock()
            self.running = running


# ---- Drawing, the cheat and the trace ------------------------------------------------

MAX_TRACE = 30  # lines
MINES_MOVED = "The deal has moved some mines away from your first move."


def name(cell: Cell) -> str:
    """A cell as people say it, counting from 1."""
    row, col = cell
    return f"row {row + 1}, column {col + 1}"


def plural(number: int, noun: str) -> str:
    """A number with its noun: "1 mine", but "2 mines"."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def grid(faces: Faces, level: Level) -> list[str]:
    """A board as lines of text, with its rows and columns numbered."""
    lines = column_labels(level.width)
    for row in range(level.height):
        line = f"{row + 1:3}"
        for col in range(level.width):
            face = faces[row, col]
            line += "  " if face == 0 else f"{face:>2}"
        lines.append(line)
    return lines


def column_labels(width: int) -> list[str]:
    """Column numbers written downwards, a digit a line, so Expert fits the screen."""
    digits = len(str(width))
    labels = [str(col + 1).rjust(digits) for col in range(width)]
    lines = []
    for place in range(digits):
        lines.append("    " + " ".join(label[place] for label in labels))
    return lines


def real_faces(boards: Boards) -> Faces:
    """What the cheat shows: every mine, and every other cell's clue."""
    faces: Faces = {}
    for cell in boards.player_board:
        faces[cell] = MINE if cell in boards.real_board else boards.clue(cell)
    return faces


@dataclass(slots=True)
class Call:
    """One call of `spread`, and what it did with its cell."""

    cell: Cell
    depth: int  # how many calls were waiting for this one
    clue: Face | None = None
    is_set_aside: bool = False

    def __str__(self) -> str:
        """The call as a line of the trace."""
        if self.is_set_aside:
            return f"{name(self.cell)} is set aside"
        if self.clue is None:
            return f"{name(self.cell)} shows nothing"
        return f"{name(self.cell)} shows {self.clue}"


class TracedGame(Game):
    """A game that notes each call of `spread`, for --trace.

    It counts the depth for itself, so the trace is true of any `spread` that you write.
    """

    is_tracing = True  # Noting the calls takes time, so it can be switched off.

    def __init__(self, *arguments: Any, **rules: Any) -> None:
        """It takes the same arguments as a `Game`."""
        super().__init__(*arguments, **rules)
        self.calls: list[Call] = []  # in the order that they began, until it is cleared
        self.unfinished = 0  # calls that have begun, and have not yet returned

    def spread(
        self, cell: Cell, depth: int, clues: Faces, set_aside: list[Cell]
    ) -> None:
        """Note the call, make it as usual, and note what it did."""
        if not self.is_tracing:
            super().spread(cell, depth, clues, set_aside)
            return
        call = Call(cell, depth=self.unfinished)
        self.calls.append(call)
        self.unfinished += 1
        try:
            super().spread(cell, depth, clues, set_aside)
        finally:
            self.unfinished -= 1
        if cell in clues:
            call.clue = clues[cell]
        elif set_aside and set_aside[-1] == cell:
            call.is_set_aside = True

    def has_recursed(self) -> bool:
        """Whether `spread` has called itself, among these calls."""
        return any(call.depth > 0 for call in self.calls)

    def trace(self, briefly: bool = False) -> str:
        """The calls, indented by their depth. `briefly` gives only the first few."""
        lines = ["| " * call.depth + str(call) for call in self.calls]
        if briefly and len(lines) > MAX_TRACE:
            lines[MAX_TRACE:] = [f"... of {len(lines):,} calls. A pipe gets them all."]
        return "\n".join(lines)


def ending_text(game: Game) -> str:
    """One line that tells how a game ended."""
    seconds = f"{game.watch.read():.2f} s"
    if game.state is State.WON:
        return f"You win in {seconds}!"
    return f"You lose after {seconds}.{mistakes_text(game)}"


def mistakes_text(game: Game) -> str:
    """Where a lost game went wrong. Each sentence comes with a space before it."""
    text = ""
    for label, face in [("Mine", EXPLODED), ("Wrong flag", WRONG_FLAG)]:
        cells = game.cells_showing(face)
        if len(cells) == 1:
            text += f" {label} at {name(cells[0])}."
        elif len(cells) > 1:
            text += f" {label} at {name(cells[0])} and {len(cells) - 1} more."
    return text


# ---- A small typed loop --------------------------------------------------------------
#
# An edit above this heading shows in every way of playing. An edit below it shows only
# with --basic, because the sweeper package has its own typed loop and options.

MAX_LINE = 1000  # characters that a player may type on a line
NO_MOVE = "That is no move. Type a row and a column, such as 3 4, or help."
HELP = """\
  ROW COL       reveal a cell
  f ROW COL     flag a cell, or unflag it
  c ROW COL     chord a number
  undo          take back a move
  cheat         show the real board, or hide it
  pause         stop the clock, or go on
  new           start a new game
  help          list the commands
  quit          leave"""


def split_words(line: str) -> list[str]:
    """The words and numbers of a line: `f 3 4`, `F(3, 4)` and `f r3c4` are alike."""
    if len(line) > MAX_LINE:
        raise InputError(f"That line is too long. Keep it to {MAX_LINE:,} characters.")
    line = line.lower()
    line = re.sub(r"\br(\d+)[\s,]*c(\d+)", r"\1 \2", line)  # r3c4 becomes 3 4.
    line = re.sub(r"[,()]", " ", line)  # Commas and brackets become spaces.
    line = re.sub(r"(\d+)", r" \1 ", line)  # f3 becomes f 3.
    return line.split()


def parse_cell(words: list[str]) -> Cell:
    """The cell that a typed row and column mean. People count from 1."""
    if len(words) != 2 or not all(word.isdecimal() for word in words):
        raise InputError(NO_MOVE)
    row, col = words
    return int(row) - 1, int(col) - 1


class Console:
    """A game, and what each typed command does to it."""

    def __init__(self, game: Game, cheating: bool = False) -> None:
        """`cheating` shows the real board under the player's."""
        self.game = game
        self.cheating = cheating
        self.paused = False

    def run_command(self, words: list[str]) -> str:
        """Carry out one command, and return the text to print."""
        word = words[0]
        rest = words[1:]
        if word.isdecimal():
            reply = self.move(self.game.reveal, parse_cell(words))
        elif word == "reveal":
            reply = self.move(self.game.reveal, parse_cell(rest))
        elif word in ("f", "flag"):
            reply = self.move(self.game.mark, parse_cell(rest))
        elif word in ("c", "chord"):
            reply = self.move(self.game.chord, parse_cell(rest))
        elif rest:  # The commands from here on are one word long.
            raise InputError(NO_MOVE)
        elif word == "undo":
            self.set_paused(False)
            undone = self.game.undo()
            reply = "Taken back." if undone else "There is no move to take back."
        elif word == "cheat":
            self.cheating = not self.cheating
            reply = "Cheat is on." if self.cheating else "Cheat is off."
        elif word == "pause":
            self.set_paused(not self.paused)
            reply = ""
        elif word == "new":
            self.new_game()
            reply = "A new game."
        elif word in ("help", "?"):
            return HELP
        elif word in ("quit", "q", "exit"):
            sys.exit()
        else:
            raise InputError(NO_MOVE)
        return f"{self.picture()}\n{reply}".rstrip()

    def move(self, make_move: Callable[[Cell], Faces], cell: Cell) -> str:
        """Call the game's reveal, mark or chord, and say what came of it."""
        if self.game.over:
            problem = "This game is over."
            raise InputError(f"{problem} Undo the last move, or start a new game.")
        mines = self.game.real_board
        changed = make_move(cell)
        self.set_paused(False)
        self.print_trace()
        if self.game.over:
            return self.ending()
        if self.cheating and self.game.real_board != mines:
            return MINES_MOVED
        return "" if changed else "Nothing to do there."

    def print_trace(self) -> None:
        """With --trace, show the calls of a move that has flooded."""
        if isinstance(self.game, TracedGame):
            if self.game.has_recursed():
                print(self.game.trace(briefly=sys.stdout.isatty()))
            self.game.calls.clear()

    def set_paused(self, paused: bool) -> None:
        """A pause stops the stopwatch, and hides the board."""
        self.paused = paused
        self.game.watch.set_running(self.game.state is State.PLAYING and not paused)

    def new_game(self) -> None:
        """Another board, with the same rules."""
        old = self.game
        self.game = type(old)(old.level, None, old.first, old.question_marks)
        self.paused = False

    def picture(self) -> str:
        """The board, with the mine counter and the time under it."""
        if self.paused:
            return "Paused. Type pause, or make a move, to go on."
        game = self.game
        lines = grid(game.player_board, game.level)
        if self.cheating:
            lines.append("The real board:")
            lines += grid(real_faces(game), game.level)
        lines.append(f"Mines left: {game.mines_left}   Time: {game.watch.read():.0f}")
        return "\n".join(lines)

    def ending(self) -> str:
        """How the game ended, and how to play its board again."""
        return f"{ending_text(self.game)}\n{self.same_board_again()}"

    def same_board_again(self) -> str:
        """The options that deal this board."""
        assert self.game.start is not None
        row, col = self.game.start
        options = f"--seed {self.game.seed} --start {row + 1},{col + 1}"
        return f"For this board again, add {options}"


def command_loop(console: Console) -> None:
    """Answer each line, until `quit` or the end of the input."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Moves may be piped in from a file that any editor saved, on any system.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    while sys.stdin is not None:  # It is None where the input has been closed.
        try:
            line = input("> " if sys.stdin.isatty() else "")
            words = split_words(line)
            if words:
                print(console.run_command(words))
        except InputError as error:
            print(error)
        except EOFError:
            return


# ---- main ----------------------------------------------------------------------------


class Parser(argparse.ArgumentParser):
    """The usual parser, but a bad option gets one line and not a page of usage."""

    def error(self, message: str) -> NoReturn:
        """argparse calls this with what it found wrong."""
        raise InputError(f"{message}. See {self.prog} --help.")


def parse_pair(text: str) -> tuple[int, int]:
    """The two numbers of an option such as `--size 30x16` or `--start 3,4`."""
    found = re.fullmatch(r" *(\d{1,9}) *[xX,] *(\d{1,9}) *", text)
    if not found:
        advice = f"write a size as 30x16 and a cell as 3,4, not {text!r}"
        raise argparse.ArgumentTypeError(advice)
    return int(found[1]), int(found[2])


def add_game_options(parser: Parser) -> None:
    """The options that choose a game. solver.py takes them too."""
    add = parser.add_argument
    add("level", nargs="?", type=str.lower, choices=LEVELS, default="beginner")
    add("--size", type=parse_pair, metavar="WIDTHxHEIGHT", help="a custom board")
    add("--mines", type=int, metavar="N", help="default: as dense as the level")
    add("--seed", type=int, metavar="N", help="with the same start, the same board")
    add("--start", type=parse_pair, metavar="ROW,COL", help="make the first move")
    add("--first", choices=FIRST_RULES, default="opening", help="what that move finds")
    add("--question-marks", action="store_true", help="mark with ? as well as flags")
    add("--cheat", action="store_true", help="show the real board")
    add("--trace", action="store_true", help="show the calls of each flood")
    add("--basic", action="store_true", help="run without the sweeper package")


def console_from(options: argparse.Namespace) -> Console:
    """The game that the options ask for, with its first move made if they give one."""
    level = custom_level(options.level, options.size, options.mines)
    kind_of_game = TracedGame if options.trace else Game
    game = kind_of_game(level, options.seed, options.first, options.question_marks)
    if options.start:
        row, col = options.start
        game.reveal((row - 1, col - 1))
    return Console(game, options.cheat)


def main(argv: list[str]) -> None:
    """Play by typing."""
    parser = Parser(description="Play Minesweeper by typing.")
    add_game_options(parser)
    # The package's way to ask for typed play is `play --plain`. Here it goes unsaid.
    argv = [word for word in argv if word not in ("play", "--plain")]
    console = console_from(parser.parse_args(argv))
    console.print_trace()
    print(console.picture())
    if console.game.over:
        print(console.ending())
    else:
        print("Type a row and a column, or help.")
    command_loop(console)


def exit_status(program: Callable[[list[str]], None], argv: list[str]) -> int:
    """Run a `main`, so that bad input, Ctrl-C or a closed pipe gives no traceback."""
    try:
        program(argv)
        print(end="", flush=True)  # If the pipe has closed, find out here.
    except InputError as error:
        # The message may quote the user, and a control code could upset the terminal.
        letters = [letter if letter.isprintable() else "?" for letter in str(error)]
        print("".join(letters), file=sys.stderr)
        return 2  # the usual status for bad input
    except KeyboardInterrupt:
        return 130  # the usual status for Ctrl-C
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second.
            raise
        # Python flushes the output once more as it exits. Let that go nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def use_package(argv: list[str]) -> bool:
    """Whether the sweeper package lies beside this file, and --basic is not given."""
    folder = os.path.dirname(os.path.realpath(__file__))
    has_package = os.path.isfile(os.path.join(folder, "sweeper", "cli.py"))
    return has_package and "--basic" not in argv


# The names that other programs can rely on.
__all__ = [
    "ADVANCED",
    "BEGINNER",
    "EXPERT",
    "HIDDEN",
    "INTERMEDIATE",
    "Cell",
    "Game",
    "Level",
    "Position",
    "State",
    "TracedGame",
    "grid",
    "neighbours",
]

if __name__ == "__main__":
    if use_package(sys.argv[1:]):
        from sweeper import cli

        sys.exit(cli.main(sys.argv[1:]))
    sys.exit(exit_status(main, sys.argv[1:]))
