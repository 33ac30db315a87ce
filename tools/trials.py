"""What rollouts.py and regret.py share: guessers by name, and play with no Game."""

import copy
import importlib
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from types import ModuleType

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import boards

import solver
from minesweeper import FLAG, Cell, InputError, Layout, Position
from solver import Guesser, Knowledge, TooHard
from sweeper import guessing
from sweeper.bots.loading import load_guesser

GUESSERS = "best, safest, own, module:function, or best@FOLDER for that of a copy"


class Trial:
    """A game that the solver plays. It can be copied, and given other mines."""

    def __init__(self, known: Knowledge, layout: Layout) -> None:
        self.known = known
        self.layout = layout

    def with_layout(self, layout: Layout) -> "Trial":
        """A copy, on a layout that fits all that is known."""
        shared = [self.known.neighbours, *self.known.swept.values()]  # never changed
        known = copy.deepcopy(self.known, {id(each): each for each in shared})
        return Trial(known, layout)

    @property
    def is_won(self) -> bool:
        return self.known.unknown <= self.layout

    def clue(self, cell: Cell) -> int:
        return len(self.layout.intersection(self.known.neighbours[cell]))

    def reveal(self, cell: Cell) -> None:
        """Open a safe cell, and make every certain move that follows."""
        self.known.see({cell: self.clue(cell)})
        while moves := self.known.deduce():
            safe = [move.cell for move in moves if move.action == "reveal"]
            self.known.see({cell: self.clue(cell) for cell in safe})

    def position(self) -> Position:
        bottom, right = max(self.known.neighbours)
        rows = [
            "".join(self.letter((row, col)) for col in range(right + 1))
            for row in range(bottom + 1)
        ]
        return Position(tuple(rows), self.known.total)

    def letter(self, cell: Cell) -> str:
        if cell in self.known.mines:
            return FLAG
        return "H" if cell in self.known.unknown else str(self.clue(cell))

    def guess(self, guesser: str) -> Cell:
        """The cell that the guesser of this name would open now."""
        if guesser.startswith("best@"):
            return best_in(guesser.removeprefix("best@"))(self.known).cell
        built_in: dict[str, Guesser] = {"best": guessing.best, "safest": solver.safest}
        if guesser in built_in:
            return built_in[guesser](self.known).cell
        choose = solver.my_guess if guesser == "own" else load_guesser(guesser)
        with suppress(TooHard):
            return choose(self.position())
        return solver.safest(self.known).cell

    def guesses(self, guesser: str) -> Iterator[Cell]:
        """Play to the end, and yield each guess just before it is made."""
        while not self.is_won:
            cell = self.guess(guesser)
            yield cell
            if cell in self.layout:
                return
            self.reveal(cell)


@cache
def best_in(folder: str) -> Guesser:
    """The `best` of another copy of the project. It is run on our solver.py."""
    if not Path(folder, "sweeper").is_dir():
        problem = f"There is no sweeper package in {folder!r}."
        raise InputError(f"{problem} Name a copy of this project.")
    ours = take_out_package()
    sys.path.insert(0, folder)
    try:
        best: Guesser = importlib.import_module("sweeper.guessing").best
    finally:
        sys.path.remove(folder)
        take_out_package()
        sys.modules.update(ours)
    return best


def take_out_package() -> dict[str, ModuleType]:
    """Make Python forget the sweeper package, and return the modules that it had."""
    names = [name for name in sys.modules if name.partition(".")[0] == "sweeper"]
    return {name: sys.modules.pop(name) for name in names}


def add_board_options(parser: ArgumentParser) -> None:
    parser.add_argument("level", choices=boards.LEVELS)
    parser.add_argument("rule", choices=boards.RULES)
    parser.add_argument("games", type=int)
    parser.add_argument("--set", default="trials", help="another name, other boards")


def dealt(level_name: str, rule_name: str, dice: Random) -> Trial:
    """A new game, played up to its first guess."""
    level = boards.LEVELS[level_name]
    rule = boards.RULES[rule_name]
    hidden = Position(("H" * level.width,) * level.height, level.mines)
    trial = Trial(Knowledge(hidden), frozenset(boards.deal(level, rule, dice)))
    trial.reveal(rule.start)
    return trial
