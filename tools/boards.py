"""Print the benchmark boards of docs/figures.md, one line of JSON each.

    python tools/boards.py LEVEL RULE COUNT

They are dealt without the game's code, so that other solvers' results on them stay
comparable whatever changes there.
"""

import json
import sys
from itertools import product
from random import Random
from typing import NamedTuple

Cell = tuple[int, int]


class Level(NamedTuple):
    """The size of a board, and how many mines it hides."""

    width: int
    height: int
    mines: int


class Rule(NamedTuple):
    """Where the first move is made, and the cells that are kept clear for it."""

    start: Cell
    protected: set[Cell]


LEVELS = {
    "beginner": Level(width=9, height=9, mines=10),
    "intermediate": Level(width=16, height=16, mines=40),
    "expert": Level(width=30, height=16, mines=99),
    "dense": Level(width=30, height=20, mines=130),
}
RULES = {
    "safe": Rule(start=(0, 0), protected={(0, 0)}),
    "opening": Rule(start=(3, 3), protected=set(product((2, 3, 4), (2, 3, 4)))),
}
USAGE = f"Give a level ({', '.join(LEVELS)}), a rule ({', '.join(RULES)}) and a count."


def deal(level: Level, rule: Rule, dice: Random) -> list[Cell]:
    """Put the mines on the first cells of a shuffled order, and list them by row."""
    cells = product(range(level.height), range(level.width))
    allowed = [cell for cell in cells if cell not in rule.protected]
    order = sorted(allowed, key=lambda cell: dice.random())
    return sorted(order[: level.mines])


def main(argv: list[str]) -> None:
    """Print the boards. Each has its own seed, so any count gives the same ones."""
    if len(argv) != 3:
        sys.exit(USAGE)
    level_name, rule_name, count = argv
    if level_name not in LEVELS or rule_name not in RULES or not count.isdecimal():
        sys.exit(USAGE)
    level = LEVELS[level_name]
    rule = RULES[rule_name]
    for number in range(int(count)):
        dice = Random(f"public/{level_name}/{rule_name}/{number}")
        board = {
            "width": level.width,
            "height": level.height,
            "first": rule.start,
            "mines": deal(level, rule, dice),
        }
        print(json.dumps(board))


if __name__ == "__main__":
    main(sys.argv[1:])
