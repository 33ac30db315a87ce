"""Reads a board. What a file holds decides its format, never its name.

Bytes are an MBF, or else text. Text holds a link or this game's own typed board, or
else goes through four steps:

    surroundings.py   takes off titles, headers, quotes, frames, rulers and brackets
    tokens.py         splits what is left into a grid
    meanings.py       tells which token is zero, which is hidden and which is a flag
    sense.py          refuses a reading that is more likely to be a mistake

A layout needs only the first step, and then `kata.py` or `layouts.py`.

Every step keeps two rules. Nothing is dropped or added in silence: `PastedText` notes
it, and the board's `reading` tells it. And a refusal blames only what is surely wrong.
"""

import re
from urllib.parse import unquote

from minesweeper import InputError, plural
from sweeper.english import sentences
from sweeper.formats import (
    kata,
    layouts,
    letters,
    mbf,
    meanings,
    notes,
    replays,
    surroundings,
    tatham,
    typed_board,
    zini,
)
from sweeper.formats.board import Board
from sweeper.formats.symbols import Symbols
from sweeper.formats.text import SEVERAL_BOARDS, Lines, decode, without_blanks

READERS = [mbf]  # Each knows its own files by their bytes, and gives None for others.
MAX_BYTES = 2**20
WEB_ADDRESS = re.compile(r"https?://\S+")
AROUND_A_LINK = "<>()[]'\"`."  # what a message may put on either side of one
NO_SYMBOLS: Symbols = {}


def read(
    data: bytes,
    mines: int | None = None,
    symbols: Symbols = NO_SYMBOLS,
    to_play: bool = False,
) -> Board:
    """The board in these bytes. `mines` is the total, for a file that lacks one."""
    board = read_binary(data) or read_text(data, mines, symbols, to_play)
    total = board.level.mines
    if mines not in (None, total):
        problem = f"The file has {plural(total, 'mine')}, not {mines}."
        raise InputError(sentences(problem, "Leave out --mines.", board.reading))
    return board


def read_binary(data: bytes) -> Board | None:
    """The board in these bytes, if one of the `READERS` knows their format."""
    for reader in READERS:
        board: Board | None = reader.read(data)
        if board:
            return board
    return None


def is_link(text: str) -> bool:
    """Whether text is meant as a link or a game ID, be it whole or not."""
    patterns = (tatham.GAME_ID, zini.SIZE, WEB_ADDRESS)
    return any(pattern.search(unquote(text.strip())) for pattern in patterns)


def read_text(data: bytes, mines: int | None, symbols: Symbols, to_play: bool) -> Board:
    """The board in bytes that should be text."""
    if replays.is_in(data):
        raise InputError(replays.REFUSAL)
    if len(data) > MAX_BYTES:
        raise InputError("The file is over the limit of 1 MiB. Is it a board file?")
    lines = decode(data)
    if not without_blanks(lines):
        raise InputError("The file is empty. It should hold a board.")
    if board := read_link(lines):
        return board
    if not symbols and (board := typed_board.read(lines)):
        return board
    page = surroundings.take_off(lines, mines, symbols)
    try:
        board = None if symbols else kata.read(page, to_play)
        board = board or layouts.read(page, symbols, to_play)
        return board or meanings.read(page, symbols, to_play)
    except letters.Doubt:
        raise
    except InputError as error:  # The fault may lie in what was taken off.
        raise InputError(sentences(str(error), notes.sentence(page.notes))) from None


def read_link(lines: Lines) -> Board | None:
    """The board of the one link or game ID in the text, if there is one."""
    text = "\n".join(line.text for line in lines)
    words = [unquote(word).strip(AROUND_A_LINK) for word in set(text.split())]
    found: set[Board] = set()
    for word in sorted(words):
        if board := tatham.read(word) or zini.read(word):
            found.add(board)
        if len(found) > 1:
            raise InputError(SEVERAL_BOARDS)
    if not found and WEB_ADDRESS.fullmatch(text.strip()):
        raise InputError(
            "This link does not hold its board, and links are never fetched. "
            "Use a ZiNi link, a game ID or a pasted position."
        )
    if not found:
        return None
    board = found.pop()
    if len(text.split()) == 1:
        return board
    meaning = "only the link or game ID is read, and no other text"
    level = board.level
    return board._replace(reading=notes.reading(level.width, level.height, meaning, []))
