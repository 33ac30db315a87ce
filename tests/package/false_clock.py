"""Run Python code on a clock that a test controls: false_clock.py FILE CODE [ARG ...].

The time is the number in FILE, and a microsecond more for each look at the clock.
"""

import itertools
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    _, file, code, *arguments = sys.argv
    looks = itertools.count()
    time.monotonic = lambda: float(Path(file).read_text()) + next(looks) / 1e6
    sys.argv = ["minesweeper", *arguments]
    sys.path.insert(0, str(Path(__file__).parents[2]))
    exec(code)
