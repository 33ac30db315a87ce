"""Minesweeper: the rules, and a console to play them on. Run this file to play.

real board     the cells that hold a mine; hidden from the player
player board   the face that each cell shows: hidden, a mark or a clue
clue           the number of mines that touch an open cell
reveal         open a hidden cell; a clue of zero reveals its neighbours too (the flood)
mark           put a flag or a question mark on a hidden cell, or take it off
chord          reveal a clue's unflagged neighbours in one move
position       all that the player knows: the player board and the mine total
layout         one way to place the mines; the real board holds the true one
"""

import argparse
import os
import random
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache, partial
from importlib import import_module, util
from typing import Any, NamedTuple, NoReturn

__all__ = ["ADVANCED", "BEGINNER", "EXPERT", "INTERMEDIATE", "Game", "Level", "Position", "State"]

Cell = tuple[int, int]  # (row, col), from (0, 0) at the top left
Layout = frozenset[Cell]
Faces = dict[Cell, int | str]  # a face is a clue, or one of these:
HIDDEN, FLAG, QUESTION_MARK, MINE, GONE_OFF, WRONG_FLAG = ".", "F", "?", "*", "@", "X"
OPENABLE = (HIDDEN, QUESTION_MARK)
FIRST_RULES = ("opening", "safe")  # The first cell revealed is a zero, or is merely no mine.
MAX_SIDE = 255  # cells
MAX_LINE = 1000  # characters that a player may type on a line
MAX_DEPTH = 50  # calls that the flood may nest; Python allows about 1,000
PAUSED = "Paused. Type pause, or make a move, to go on."
SYNONYMS = {"reveal": "", "flag": "f", "chord": "c", "?": "help", "q": "quit", "exit": "quit"}


class InputError(ValueError):
    """Something that cannot be played. The message names the cause and the way out."""


@dataclass(frozen=True)
class Level:
    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        size, most = f"{self.width}x{self.height}", self.width * self.height - 1
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            raise InputError(f"A board cannot be {size}. Use sides from 1 to {MAX_SIDE}.")
        if not 0 <= self.mines <= most:
            raise InputError(f"A {size} board cannot take {self.mines} mines. Use 0 to {most}.")


BEGINNER, INTERMEDIATE, ADVANCED = Level(9, 9, 10), Level(16, 16, 40), Level(30, 16, 99)
EXPERT = ADVANCED
LEVELS = {"beginner": BEGINNER, "intermediate": INTERMEDIATE, "expert": EXPERT, "advanced": EXPERT}


class Position(NamedTuple):
    rows: tuple[str, ...]  # 0-8 a clue, H hidden, F flag, ? question mark, * a shown mine
    mines: int  # on the whole board, flagged or not


class State(Enum):
    READY, PLAYING, WON, LOST = "ready", "playing", "won", "lost"


@lru_cache(maxsize=8)
def neighbours(width: int, height: int) -> dict[Cell, tuple[Cell, ...]]:
    """Every cell of a board, row by row, with the cells that touch it."""
    rows = [[(row, col) for col in range(width)] for row in range(height)]

    def around(row: int, col: int) -> tuple[Cell, ...]:
        block = [line[max(col - 1, 0) : col + 2] for line in rows[max(row - 1, 0) : row + 2]]
        return tuple([near for line in block for near in line if near != (row, col)])

    return {cell: around(*cell) for line in rows for cell in line}


def shuffled(cells: Iterable[Cell], dice: random.Random) -> list[Cell]:
    # Not shuffle(): only random() promises the same numbers on every version of Python.
    return sorted(cells, key=lambda _: dice.random())


class Stopwatch:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.running, self.since, self.banked = False, 0.0, 0.0

    def read(self) -> float:
        return self.banked + (self.clock() - self.since if self.running else 0.0)

    def run(self, running: bool) -> None:
        if running != self.running:
            self.banked = self.read()
            self.running, self.since = running, self.clock()


class Game:
    """One game on its two boards. Each move returns the faces that it changed."""

    def __init__(
        self,
        level: Level,
        seed: int | None = None,
        first: str = "opening",
        question_marks: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if first not in FIRST_RULES:
            raise InputError(f"There is no first-move rule {first!r}. Use opening or safe.")
        self.level, self.first, self.question_marks = level, first, question_marks
        self.seed = random.SystemRandom().randrange(10**9) if seed is None else seed
        self.neighbours = neighbours(level.width, level.height)
        self.order = shuffled(self.neighbours, random.Random(self.seed))
        self.real_board = frozenset(self.order[: level.mines])
        self.player_board: Faces = dict.fromkeys(self.neighbours, HIDDEN)
        self.dealt = False  # Once it is true, no mine moves.
        self.start: Cell | None = None  # where the first cell was revealed
        self.state, self.over, self.watch = State.READY, False, Stopwatch(clock)
        self.safe_left = level.width * level.height - level.mines
        self.history: list[tuple[Faces, int]] = []  # the faces and safe_left before each move

    @classmethod
    def from_mines(cls, width: int, height: int, mines: Iterable[Cell], **rules: Any) -> "Game":
        layout = frozenset((row, col) for row, col in mines)
        game = cls(Level(width, height, len(layout)), **rules)
        game.real_board, game.dealt = frozenset(map(game.on_board, layout)), True
        return game

    @property
    def mines_left(self) -> int:
        faces = list(self.player_board.values())
        return self.level.mines - faces.count(FLAG) - faces.count(WRONG_FLAG)

    def position(self) -> Position:
        faces, width = "".join(map(str, self.player_board.values())), self.level.width
        text = faces.replace(HIDDEN, "H").replace(GONE_OFF, MINE).replace(WRONG_FLAG, FLAG)
        rows = (text[at : at + width] for at in range(0, len(text), width))
        return Position(tuple(rows), self.level.mines)

    def reveal(self, cell: Cell) -> Faces:
        if self.player_board[self.on_board(cell)] in OPENABLE:
            return self.open([cell], clicked=cell)
        return self.chord(cell)

    def chord(self, cell: Cell) -> Faces:
        """A clue can be chorded when it equals the number of flags around it."""
        board, around = self.player_board, self.neighbours[self.on_board(cell)]
        if board[cell] != sum(board[near] == FLAG for near in around):
            return {}
        return self.open([near for near in around if board[near] in OPENABLE], clicked=cell)

    def mark(self, cell: Cell) -> Faces:
        face = self.player_board[self.on_board(cell)]
        if self.over or isinstance(face, int):
            return {}
        after_flag = QUESTION_MARK if self.question_marks else HIDDEN
        return self.show({cell: {HIDDEN: FLAG, FLAG: after_flag, QUESTION_MARK: HIDDEN}[face]})

    def undo(self) -> Faces:
        """Take back the last move that changed something, but not the deal or the time."""
        if not self.history:
            return {}
        faces, self.safe_left = self.history.pop()
        self.player_board.update(faces)
        self.enter(State.PLAYING if self.start else State.READY)
        return faces

    def open(self, cells: list[Cell], clicked: Cell) -> Faces:
        if self.over or not cells:
            return {}
        if not self.dealt:
            self.real_board = self.deal(clicked)
        if self.start is None:
            self.start, self.dealt = clicked, True
            self.enter(State.PLAYING)
        gone_off = self.real_board.intersection(cells)
        clues = self.flood(cell for cell in cells if cell not in gone_off)
        if gone_off:
            self.enter(State.LOST)
            return self.show(clues | self.wreck(gone_off), opened=len(clues))
        if len(clues) == self.safe_left:
            self.enter(State.WON)
            return self.show(clues | dict.fromkeys(self.real_board, FLAG), opened=len(clues))
        return self.show(clues, opened=len(clues))

    def deal(self, start: Cell) -> Layout:
        # Passing over protected cells, where other games draw again, cannot loop on a full
        # board, and it leaves every other mine where the cheat showed it.
        protected = {start, *self.neighbours[start]}
        if self.first == "safe" or len(protected) > self.safe_left:
            protected = {start}
        return frozenset([cell for cell in self.order if cell not in protected][: self.level.mines])

    def flood(self, safe_cells: Iterable[Cell]) -> Faces:
        """The clues that revealing these cells brings to light."""
        clues: Faces = {}
        set_aside = list(safe_cells)
        while set_aside:
            self.spread(set_aside.pop(), 0, clues, set_aside)
        return clues

    def spread(self, cell: Cell, depth: int, clues: Faces, set_aside: list[Cell]) -> None:
        """The recursive reveal: note a cell's clue, and at a zero do the same all round it."""
        if depth == MAX_DEPTH:
            set_aside.append(cell)  # flood() comes back to it, on an empty stack.
            return
        clues[cell] = clue = self.clue(cell)
        if clue == 0:
            for near in self.neighbours[cell]:
                if near not in clues and self.player_board[near] in OPENABLE:
                    self.spread(near, depth + 1, clues, set_aside)

    def clue(self, cell: Cell) -> int:
        return len(self.real_board.intersection(self.neighbours[cell]))

    def wreck(self, gone_off: Layout) -> Faces:
        """What a loss shows: the mines that had no flag, and the flags that had no mine."""
        flags = {cell for cell, face in self.player_board.items() if face == FLAG}
        faces: Faces = dict.fromkeys(self.real_board - flags, MINE)
        faces |= dict.fromkeys(flags - self.real_board, WRONG_FLAG)
        return faces | dict.fromkeys(gone_off, GONE_OFF)

    def show(self, faces: Faces, opened: int = 0) -> Faces:
        self.history.append(({cell: self.player_board[cell] for cell in faces}, self.safe_left))
        self.player_board.update(faces)
        self.safe_left -= opened
        return faces

    def enter(self, state: State) -> None:
        self.state, self.over = state, state in (State.WON, State.LOST)
        self.watch.run(state is State.PLAYING)

    def on_board(self, cell: Cell) -> Cell:
        if cell not in self.player_board:
            size = f"{self.level.height} rows and {self.level.width} columns"
            raise InputError(f"That cell is off the board, which has {size}. The row comes first.")
        return cell


def name(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"  # People count from 1.


def grid(faces: Faces, level: Level) -> list[str]:
    """A labelled board. Column numbers are written downwards, so that Expert fits 80 columns."""
    labels = [str(col + 1).rjust(len(str(level.width))) for col in range(level.width)]
    lines = ["    " + " ".join(digits) for digits in zip(*labels, strict=True)]
    for row in range(level.height):
        cells = (f"{faces[row, col] or '':>2}" for col in range(level.width))
        lines.append(f"{row + 1:3}" + "".join(cells))
    return lines


def ending(game: Game) -> str:
    """The one line that tells how a game ended."""
    if game.state is State.WON:
        return f"You win in {game.watch.read():.2f} s!"
    line = f"You lose after {game.watch.read():.2f} s."
    for face, words in (GONE_OFF, "Mine"), (WRONG_FLAG, "Wrong flag"):
        cells = [cell for cell, shown in game.player_board.items() if shown == face]
        if cells:
            more = f" and {len(cells) - 1} more" if cells[1:] else ""
            line += f" {words} at {name(cells[0])}{more}."
    return line


class Command(NamedTuple):
    usage: str  # what to type; ROW and COL stand for numbers
    help: str
    run: Callable[..., str]  # takes the cell, if the usage has one, and returns a reply
    redraws: bool = True


def obey(line: str, commands: dict[str, Command]) -> tuple[Command, str]:
    """Carry out a typed line, such as `3 4`, `f 3,4`, `c (3, 4)`, `r3c4` or `undo`."""
    if len(line) > MAX_LINE:
        raise InputError(f"That line is too long. Keep it to {MAX_LINE:,} characters.")
    tidy = re.sub(r"\br([0-9]+)[\s,]*c([0-9]+)", r"\1 \2", line.lower().strip())
    parts = re.fullmatch(r"([a-z?]*)[0-9\s,()]*", tidy)
    command = commands.get(SYNONYMS.get(parts[1], parts[1])) if parts else None
    if command is None:
        raise InputError("That is no move. Type a row and a column, such as 3 4, or help.")
    cell = tuple(int(number) - 1 for number in re.findall("[0-9]+", tidy))
    if len(cell) != len(re.findall("ROW|COL", command.usage)):
        raise InputError(f"Type {command.usage} to {command.help}, or type help.")
    return command, (command.run(cell) if cell else command.run())


def typed_lines() -> Iterator[str]:
    """The lines that the player types. One that is too long is cut off, never held whole."""
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    while sys.stdin:
        print("> " if sys.stdin.isatty() else "", end="", flush=True)
        if not (line := sys.stdin.readline(MAX_LINE + 1)):
            return
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(MAX_LINE)


def converse(commands: dict[str, Command], picture: Callable[[], str], greeting: str) -> None:
    """The typed loop: answer each line until `quit` or the end of input."""

    def help_text() -> str:
        return "\n".join(f"  {command.usage:14}{command.help}" for command in commands.values())

    commands["help"] = Command("help", "list the commands", help_text, redraws=False)
    commands["quit"] = Command("quit", "leave", sys.exit)
    print(picture(), greeting, sep="\n")
    for line in filter(str.strip, typed_lines()):
        try:
            command, reply = obey(line, commands)
            print(f"{picture()}\n{reply}".strip("\n") if command.redraws else reply)
        except InputError as error:
            print(error)


class Console:
    """What each typed command does. To add a command, write a method and a row of the table."""

    def __init__(self, game: Game, cheating: bool = False) -> None:
        self.game, self.cheating, self.paused = game, cheating, False
        self.commands = {
            "": Command("ROW COL", "reveal a cell", partial(self.move, "reveal")),
            "f": Command("f ROW COL", "flag a cell, or unflag it", partial(self.move, "mark")),
            "c": Command("c ROW COL", "chord a number", partial(self.move, "chord")),
            "undo": Command("undo", "take back a move", self.undo),
            "cheat": Command("cheat", "show the real board, or hide it", self.cheat),
            "pause": Command("pause", "stop the clock, or go on", self.pause),
            "new": Command("new", "start a new game", self.new),
        }

    def picture(self) -> str:
        if self.paused:
            return PAUSED
        game, lines = self.game, grid(self.game.player_board, self.game.level)
        if self.cheating:
            truth: Faces = {cell: game.clue(cell) for cell in game.player_board}
            truth |= dict.fromkeys(game.real_board, MINE)
            lines += ["The real board:", *grid(truth, game.level)]
        return "\n".join([*lines, f"Mines left: {game.mines_left}   Time: {game.watch.read():.0f}"])

    def move(self, action: str, cell: Cell) -> str:
        if self.game.over:
            raise InputError("This game is over. Undo the last move, or start a new game.")
        changed = getattr(self.game, action)(cell)
        self.hold(paused=False)
        if self.game.over:
            return self.farewell()
        return "" if changed else "Nothing to do there."

    def farewell(self) -> str:
        row, col = self.game.start or (0, 0)
        again = f"--seed {self.game.seed} --start {row + 1},{col + 1}"
        return f"{ending(self.game)}\nFor this board again, add {again}"

    def undo(self) -> str:
        self.hold(paused=False)
        return "Taken back." if self.game.undo() else "There is no move to take back."

    def cheat(self) -> str:
        self.cheating = not self.cheating
        return "Cheat is on." if self.cheating else "Cheat is off."

    def pause(self) -> str:
        self.hold(not self.paused)
        return ""

    def hold(self, paused: bool) -> None:
        self.paused = paused
        self.game.watch.run(self.game.state is State.PLAYING and not paused)

    def new(self) -> str:
        old, self.paused = self.game, False
        self.game = Game(old.level, first=old.first, question_marks=old.question_marks)
        return "A new game."


class Parser(argparse.ArgumentParser):
    def offer(self, options: dict[str, dict[str, Any]]) -> "Parser":
        for flag, settings in options.items():
            self.add_argument(flag, **settings)
        return self

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def pair(text: str, minus: int = 0) -> tuple[int, int]:
    if not (numbers := re.fullmatch(r" *([0-9]{1,9}) *[xX,] *([0-9]{1,9}) *", text)):
        raise argparse.ArgumentTypeError(f"write a size as 30x16 and a cell as 3,4, not {text!r}")
    return int(numbers[1]) - minus, int(numbers[2]) - minus


OPTIONS: dict[str, dict[str, Any]] = {
    "level": dict(nargs="?", type=str.lower, choices=LEVELS, help="default: beginner"),
    "--size": dict(type=pair, metavar="WIDTHxHEIGHT", help="a custom board"),
    "--mines": dict(type=int, metavar="N", help="default: as dense as the level"),
    "--seed": dict(type=int, metavar="N", help="the same seed and start give the same board"),
    "--start": dict(type=partial(pair, minus=1), metavar="ROW,COL", help="make the first move"),
    "--first": dict(choices=FIRST_RULES, default="opening", help="what the first move finds"),
    "--question-marks": dict(action="store_true", help="mark cells with ? as well as flags"),
    "--cheat": dict(action="store_true", help="show the real board"),
}


def level_from(options: argparse.Namespace) -> Level:
    level = LEVELS[options.level or "beginner"]
    width, height = options.size or (level.width, level.height)
    as_dense = width * height * level.mines // (level.width * level.height)
    return Level(width, height, as_dense if options.mines is None else options.mines)


def exit_status(program: Callable[[list[str]], None], argv: list[str]) -> int:
    """Run a program so that bad input, Ctrl-C and a closed pipe end it without a traceback."""
    try:
        program(argv)
        print(end="", flush=True)
    except InputError as error:
        print("".join(c if c.isprintable() else "?" for c in str(error)), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # Python flushes once more as it exits: let that go nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def main(argv: list[str]) -> None:
    parser = Parser(description="Play Minesweeper by typing.").offer(OPTIONS)
    options = parser.parse_args([word for word in argv if word not in ("play", "--plain")])
    game = Game(level_from(options), options.seed, options.first, options.question_marks)
    console = Console(game, options.cheat)
    reply = console.move("reveal", options.start) if options.start else ""
    converse(console.commands, console.picture, reply or "Type a row and a column, or help.")


if __name__ == "__main__":
    if util.find_spec("sweeper"):  # With the package at hand: full screen, hints, records and more.
        sys.exit(import_module("sweeper.cli").main(sys.argv[1:]))
    sys.exit(exit_status(main, sys.argv[1:]))
