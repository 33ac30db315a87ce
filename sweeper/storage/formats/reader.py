"""Tells the formats apart. What a file holds decides, never its name."""

import re
from urllib.parse import unquote

from minesweeper import InputError, Level
from sweeper.storage.formats import (
    kata,
    mbf,
    mine,
    pasted,
    replays,
    tatham,
    typed_board,
    zini,
)
from sweeper.storage.formats.board import CLUES, Board, check_total
from sweeper.storage.formats.symbols import Symbols
from sweeper.storage.formats.text import (
    SEVERAL_BOARDS,
    Line,
    decode,
    first_rows,
    symbols_in,
    without_blanks,
    without_remarks,
    without_title,
)

MAX_BYTES = 2**20
WEB_ADDRESS = re.compile(r"https?://\S+")
AROUND_A_LINK = "<>()[]'\"`."  # what a message may put on either side of one
NO_SYMBOLS = Symbols()


def read(data: bytes, mines: int | None = None, symbols: Symbols = NO_SYMBOLS) -> Board:
    """The board in these bytes. `mines` is the total, for a file that lacks one."""
    board = mbf.read(data)
    if board is None:
        if replays.is_in(data):
            raise InputError(replays.REFUSAL)
        if len(data) > MAX_BYTES:
            problem = "The file is over the limit of 1 MiB."
            raise InputError(f"{problem} Is it a board file?")
        board = read_text(decode(data), mines, symbols)
    check_total(board, mines)
    return board


def is_link(text: str) -> bool:
    """Whether text is meant as a link or a game ID, be it whole or not."""
    patterns = (tatham.GAME_ID, zini.SIZE, WEB_ADDRESS)
    return any(pattern.search(unquote(text.strip())) for pattern in patterns)


def read_text(lines: list[Line], mines: int | None, symbols: Symbols) -> Board:
    if not without_blanks(lines):
        raise InputError("The file is empty. It should hold a board.")
    if header := mine.find_header(lines, mines):
        level, under_header = header
        return read_under_header(under_header, level, symbols)
    if board := read_link(lines) or typed_board.read(lines, mines):
        return board
    return read_bare_rows(without_title(lines), mines, symbols)


def read_link(lines: list[Line]) -> Board | None:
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
        problem = "This link does not hold its board, and links are never fetched."
        raise InputError(f"{problem} Use a ZiNi link, a game ID or a pasted position.")
    return found.pop() if found else None


def read_under_header(lines: list[Line], level: Level, symbols: Symbols) -> Board:
    """The rows under a .mine header, in its letters or in others."""
    is_pasted = symbols != NO_SYMBOLS
    rows = without_blanks(lines)[: level.height]
    if not is_pasted and symbols_in(rows) <= set(mine.SYMBOLS):
        try:
            return mine.read(lines, level)
        except InputError:
            if not has_zero_spaces(lines[: level.height], level.mines):
                raise
    if has_zero_spaces(lines[: level.height], level.mines):
        rows = [line._replace(text=line.text.ljust(level.width)) for line in lines]
    board = pasted.read(first_rows(rows, level.height), level.mines, symbols)
    if board.level != level:
        size = f"{board.level.width}x{board.level.height}"
        problem = f"The rows are {size}, but the header says {level.width} wide."
        raise InputError(f"{problem} Fix either.")
    return board


def read_bare_rows(lines: list[Line], mines: int | None, symbols: Symbols) -> Board:
    """Rows with no header: .mine, kata, or else a pasted position."""
    rows = without_remarks(lines)
    if symbols != NO_SYMBOLS:
        return pasted.read(rows, mines, symbols)
    if mine.has_its_letters(rows) and not has_zero_spaces(rows, mines):
        return mine.read_without_header(rows, mines)
    has_clue = any(re.search(f"[{CLUES}]", line.text) for line in rows)
    try:
        board = kata.read(lines)
        check_total(board, mines)
    except InputError:
        is_kata = symbols_in(rows) <= set(kata.SYMBOLS + "9")
        if not has_clue or (is_kata and (mines is None or kata.has_header(lines))):
            raise
        return pasted.read(rows, mines, symbols)
    return board


def has_zero_spaces(lines: list[Line], mines: int | None) -> bool:
    """Whether the spaces among some rows are cells."""
    if not without_blanks(lines):
        return False
    # With the letters named, only the spaces are in question.
    letters = Symbols(hidden="".join(symbols_in(lines)))
    return pasted.rows_with_spaces(lines, mines or 0, letters) is not None
