"""The links of the ZiNi calculator and LlamaSweeper, which hold b=SIZE&m=MINES.

A link is only decoded. Nothing is fetched.
"""

import math
import re

from minesweeper import InputError
from sweeper.formats.board import Board, board_from_bits, check_size

SIZE = re.compile(r"(?:[?&#]|^(?=.*&m=))b=([0-9]+)")
MINES = re.compile(r"(?:^|[?&#])m=([0-9a-zA-Z]*)")
LEVEL_SIZES = {"1": "99", "2": "1616", "3": "3016"}  # beginner, intermediate, expert
MOST_SIZE_DIGITS = 6
BITS_PER_SYMBOL = 5
BASE = 2**BITS_PER_SYMBOL  # Its digits are 0-9 and a-v.
COPY_AGAIN = "Copy the whole link again, and put it in quotes."


def read(word: str) -> Board | None:
    """The board, if the word is such a link."""
    size = SIZE.search(word)
    if not size:
        return None
    digits = LEVEL_SIZES.get(size[1], size[1])
    if not 1 < len(digits) <= MOST_SIZE_DIGITS:
        raise InputError(f"This link's b= is no size of board. {COPY_AGAIN}")
    half = len(digits) // 2  # An odd digit belongs to the height.
    width = int(digits[:half])
    height = int(digits[half:])
    check_size(width, height)
    mines = MINES.search(word)
    length = math.ceil(width * height / BITS_PER_SYMBOL)
    if not mines or not re.fullmatch(f"[0-9a-v]{{{length}}}", mines[1].lower()):
        raise InputError(
            f"A link for {width}x{height} has m= and {length} of 0-9 and a-v. "
            f"{COPY_AGAIN}"
        )
    groups = [int(symbol, BASE) for symbol in mines[1]]
    return board_from_bits(width, height, groups, BITS_PER_SYMBOL)
