"""Print the benchmark boards of docs/figures.md: `python tools/boards.py LEVEL RULE COUNT`.

They are dealt in a way of their own, so that other solvers' results on them stay comparable.
"""

import json
import sys
from itertools import product
from random import Random

SIZES = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
FIRST = {"safe": (0, 0), "opening": (3, 3)}
KEPT_CLEAR = {
    "safe": {(0, 0)},
    "opening": {(r, c) for r in (2, 3, 4) for c in (2, 3, 4)},
}

if __name__ == "__main__":
    words = sys.argv[1:]
    if (
        len(words) != 3
        or words[0] not in SIZES
        or words[1] not in FIRST
        or not words[2].isdecimal()
    ):
        sys.exit(
            f"Give a level ({', '.join(SIZES)}), a rule ({', '.join(FIRST)}) and a count."
        )
    level, rule, count = words
    width, height, mines = SIZES[level]
    free = [
        cell
        for cell in product(range(height), range(width))
        if cell not in KEPT_CLEAR[rule]
    ]
    for number in range(int(count)):
        dice = Random(f"public/{level}/{rule}/{number}")
        draws = sorted((dice.random(), cell) for cell in free)
        layout = sorted(cell for _, cell in draws[:mines])
        print(
            json.dumps(
                {
                    "width": width,
                    "height": height,
                    "first": FIRST[rule],
                    "mines": layout,
                }
            )
        )
