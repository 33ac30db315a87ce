"""The game IDs of Simon Tatham's Mines, such as 5x3:4,2,m30ea.

That is the size, the first move as x,y, and then a bit for each cell, in hex.
After a `u` the bits are plain. After an `m` they are masked, to hide the mines.
"""

import hashlib
import math
import operator
import re

from minesweeper import Game, InputError
from sweeper.formats.board import Board, board_from_bits, check_size, layout_rows

# An ID stands alone, or ends a link to the game's web page.
GAME_ID = re.compile(
    r"(?:^|#)(?P<width>[0-9]{1,9})x(?P<height>[0-9]{1,9})(?:n[0-9]{1,9}%?)?a?"
    r"(?:X[0-9]{1,9}Y[0-9]{1,9})?"
    r"(?:#[0-9]{4,}|:r|:(?P<rest>[0-9mu].*))"  # The first two begin a seed.
)
MINES = re.compile(
    r"(?:(?P<x>[0-9]{1,9}),(?P<y>[0-9]{1,9}),)?(?P<kind>[mu])(?P<hex>[0-9a-fA-F]*)"
)
SHA1_BYTES = 20
COPY_AGAIN = "After the first move, copy the whole ID from Game > Specific."


def read(word: str) -> Board | None:
    """The board, if the word is a game ID."""
    game_id = GAME_ID.search(word)
    if not game_id:
        return None
    if not game_id["rest"]:
        raise InputError(f"This game ID holds only a seed, not the mines. {COPY_AGAIN}")
    width = int(game_id["width"])
    height = int(game_id["height"])
    check_size(width, height)
    mines = MINES.fullmatch(game_id["rest"])
    digits = math.ceil(width * height / 4)  # A hex digit holds four cells.
    if not mines or len(mines["hex"]) != digits:
        raise InputError(
            f"A game ID for {width}x{height} ends in m and {digits} hex digits. "
            f"{COPY_AGAIN}"
        )

    hex_digits = mines["hex"]
    if digits % 2 == 1:
        hex_digits += "0"  # A byte takes two digits.
    data = bytes.fromhex(hex_digits)
    if mines["kind"] == "m":
        data = unmask(data, width * height)
    board = board_from_bits(width, height, data, size=8)
    if mines["x"] is None:
        return board
    row = int(mines["y"])
    col = int(mines["x"])
    if row >= height or col >= width:
        raise InputError(f"This game ID's first move is off its board. {COPY_AGAIN}")
    return board._replace(first=(row, col))


def game_id(game: Game) -> str:
    """The ID of a game that has had its first move."""
    assert game.start is not None
    row, col = game.start
    bits = "".join(layout_rows(game.level, game.real_board, mine="1", safe="0"))
    fours = re.findall("....", bits + "000")  # Zeros fill up the last four.
    digits = "".join(f"{int(four, 2):x}" for four in fours)
    return f"{game.level.width}x{game.level.height}:{col},{row},u{digits}"


def unmask(data: bytes, cells: int) -> bytes:
    """Undo the masking, in which each half of the bytes hides the other."""
    half = len(data) // 2
    front = data[:half]
    back = bytearray(masked(data[half:], key=front))
    padding_bits = 8 * len(data) - cells
    back[-1] &= 0xFF << padding_bits  # Clear the bits after the last cell.
    return masked(front, key=bytes(back)) + back


def masked(data: bytes, key: bytes) -> bytes:
    """The bytes, XORed with a run of SHA-1 hashes of the key and a counter."""
    mask = b""
    for counter in range(math.ceil(len(data) / SHA1_BYTES)):
        salted = key + str(counter).encode()
        mask += hashlib.sha1(salted, usedforsecurity=False).digest()
    return bytes(map(operator.xor, data, mask))
