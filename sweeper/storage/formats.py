"""Board files in and out. A format is known by what a file holds, not by its name.

.mine          a header such as 9x9x10, then rows of clues and letters
MBF            binary: the size and the mine total, then the place of each mine
kata           rows of * for a mine, and a dot, a space or a clue for a safe cell
UVa            kata under a line with the height and the width; "0 0" may end it
"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from minesweeper import (
    MAX_SIDE,
    Cell,
    Game,
    InputError,
    Layout,
    Level,
    Position,
    name,
    plural,
)
from sweeper.terminal.terminal import is_terminal

MAX_BYTES = 2**20

CLUES = "012345678"
SEPARATORS = ' \t,;"'  # what people and spreadsheets put between cells

MINE_HEADER = re.compile(r"([0-9]{1,9})[xX]([0-9]{1,9})[xX]([0-9]{1,9})")
MINE_SYMBOLS = CLUES + "HhFfMm?IiOo"
MARKS_A_MINE = "FfMm?"
TO_POSITION_LETTERS = str.maketrans("hm?IifMOo", "HHHHHFFFF")

KATA_SYMBOLS = "*." + CLUES
UVA_HEADER = re.compile(r'[ \t"]*([0-9]{1,9})[ \t,;"]+([0-9]{1,9})[ \t,;"]*')
UVA_END = "00"  # the line "0 0", without its separator

MBF_HEADER_BYTES = 4  # the width, the height, and two for the mine total
MBF_BYTES_PER_MINE = 2  # the column, then the row

UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
CONTROL_CODE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")  # not tab, LF, CR
NO_BREAK_SPACE = "\xa0"

SEVERAL_BOARDS = "The file holds several boards. Put each in a file of its own."
WRITE_HIDDEN_AS_H = "If it is a position, write hidden cells as H."


class Board(NamedTuple):
    """What a file holds: a position, if only a hidden one, and perhaps the mines."""

    position: Position
    layout: Layout | None

    @property
    def level(self) -> Level:
        """Its size and mine total."""
        rows = self.position.rows
        return Level(len(rows[0]), len(rows), self.position.mines)

    @property
    def only_layout(self) -> bool:
        """Whether the mines are known, and no cell is open."""
        has_clue = re.search(f"[{CLUES}]", "".join(self.position.rows))
        return self.layout is not None and not has_clue


class Line(NamedTuple):
    """A line of a text file."""

    number: int  # from 1, for messages
    text: str

    @property
    def cells(self) -> str:
        """The text without its separators: a symbol for each cell, if it is a row."""
        return re.sub(f"[{SEPARATORS}]", "", self.text)


# ---- Reading any file ----------------------------------------------------------------


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    """The file at `path`, or standard input for `-`."""
    is_stdin = path == "-"
    source = 0 if is_stdin else path  # 0 is the descriptor of standard input.
    try:
        with open(source, "rb", closefd=not is_stdin) as file:
            yield file
    except OSError as error:
        problem = f"Cannot read {path}: {error.strerror}."
        raise InputError(f"{problem} Check the name.") from None


def load(path: str, mines: int | None = None) -> Board:
    """The board in a file. An error says which file it is about."""
    with opened(path) as file:
        data = file.read(MAX_BYTES + 1)  # One more, to show that a file is too long.
    try:
        return read(data, mines)
    except InputError as error:
        source = "Standard input" if path == "-" else path
        raise InputError(f"{source}: {error}") from None


def read(data: bytes, mines: int | None = None) -> Board:
    """The board in these bytes. `mines` is the total, for a file that lacks one."""
    if len(data) > MAX_BYTES:
        raise InputError("The file is over the limit of 1 MiB. Is it a board file?")
    board = read_mbf(data)
    if board is None:
        board = read_text(decode(data), mines)
    total = board.level.mines
    if mines is not None and mines != total:
        problem = f"The file has {plural(total, 'mine')}, not {mines}."
        raise InputError(f"{problem} Leave out --mines.")
    return board


def hidden_board(width: int, height: int, layout: Layout) -> Board:
    """A board with these mines, and nothing open or marked."""
    level = Level(width, height, len(layout))  # It refuses one that cannot be played.
    rows = ("H" * width,) * height
    return Board(Position(rows, level.mines), layout)


def read_mbf(data: bytes) -> Board | None:
    """The board, if the bytes are a whole and consistent MBF file."""
    header = data[:MBF_HEADER_BYTES]
    body = data[MBF_HEADER_BYTES:]
    if len(header) < MBF_HEADER_BYTES:
        return None
    width = header[0]
    height = header[1]
    total = int.from_bytes(header[2:], "big")
    if width == 0 or height == 0 or len(body) != MBF_BYTES_PER_MINE * total:
        return None
    cols = body[0::MBF_BYTES_PER_MINE]
    rows = body[1::MBF_BYTES_PER_MINE]
    layout = frozenset(zip(rows, cols, strict=True))
    repeated = len(layout) < total
    off_board = any(row >= height or col >= width for row, col in layout)
    if repeated or off_board:
        return None
    return hidden_board(width, height, layout)


# ---- Telling the text formats apart --------------------------------------------------


def decode(data: bytes) -> list[Line]:
    """The numbered lines of a text file, whichever editor saved it."""
    encoding = "utf-16" if data.startswith(UTF16_MARKS) else "utf-8-sig"
    text = data.decode(encoding, errors="replace")
    if CONTROL_CODE.search(text):
        raise InputError(
            "This is neither text nor a whole MBF board (4 bytes, then 2 for each "
            "mine, all on the board and all different). "
            "Save it again as .mine, MBF or rows of * and dots."
        )
    lines = text.replace(NO_BREAK_SPACE, " ").splitlines()
    return [Line(number, line) for number, line in enumerate(lines, 1)]


def read_text(lines: list[Line], mines: int | None) -> Board:
    """The board in a text file: .mine, with or without its header, or kata."""
    filled = without_blanks(lines)
    if not filled:
        raise InputError("The file is empty. It should hold a board.")
    for at, line in enumerate(filled):
        header = MINE_HEADER.fullmatch(line.cells)
        if header:
            width, height, total = map(int, header.groups())
            return read_mine(filled[at + 1 :], Level(width, height, total))
        if is_plainly_a_row(line):
            break  # A header comes before the rows, so there is none.
    lines = without_title(lines)
    if any(is_position_row(line) for line in lines):
        return read_mine_without_header(without_blanks(lines), mines)
    return read_kata(lines)


def without_blanks(lines: list[Line]) -> list[Line]:
    """The lines that hold more than separators."""
    return [line for line in lines if line.cells]


def without_title(lines: list[Line]) -> list[Line]:
    """All that follows the lines of words at the top of a file."""
    title_end = 0
    for at, line in enumerate(lines):
        if holds_words(line):
            title_end = at + 1
        elif line.cells:
            return lines[title_end:]
    problem = "The file has words but no board."
    raise InputError(f"{problem} Use .mine, MBF or rows of * and dots.")


def holds_words(line: Line) -> bool:
    """Whether a line is a title or a remark, and not a row."""
    letters = {symbol for symbol in line.text.lower() if symbol.isalpha()}
    strange_letters = letters - set("hfmiox")  # Those six may stand for cells.
    # One strange letter is a typing mistake in a row, which must not be skipped.
    return len(strange_letters) >= 2


def is_plainly_a_row(line: Line) -> bool:
    """Whether a line has only the commonest symbols for cells."""
    return re.fullmatch("[0-8HFMhm*.]+", line.cells) is not None


def is_position_row(line: Line) -> bool:
    """Whether a line is a row with a hidden or marked cell, which kata never has."""
    return re.search("[HFMhfm?]", line.text) is not None and not holds_words(line)


# ---- Checking rows -------------------------------------------------------------------


def check_size(width: int, height: int) -> None:
    """Refuse a size that no board can have."""
    Level(width, height, mines=0)  # It raises the error, and names the limit.


def check_rows(lines: list[Line], symbols: str, width: int) -> None:
    """Refuse too large a board, a stray symbol, or a row of the wrong length."""
    if max(width, len(lines)) > MAX_SIDE:
        check_size(width, len(lines))
    for line in lines:
        check_symbols(line, symbols)
    for line in lines:
        if len(line.cells) != width:
            found = f"Line {line.number} has {plural(len(line.cells), 'cell')}"
            raise InputError(f"{found}, but the board is {width} wide. Fix that row.")


def check_symbols(line: Line, symbols: str) -> None:
    """Refuse a line that holds anything but these symbols and separators."""
    stray = re.search(f"[^{symbols}{SEPARATORS}]", line.text)
    if not stray:
        return
    symbol = stray[0]
    where = f"Line {line.number}, column {stray.start() + 1}"
    problem = f"{where} has the symbol {symbol!a}, which is no cell here."
    if symbol in ".xX":  # Other programs write a hidden cell like this.
        raise InputError(f"{problem} {WRITE_HIDDEN_AS_H}")
    raise InputError(f"{problem} Use only these: {symbols}")


def first_rows(lines: list[Line], height: int) -> list[Line]:
    """As many rows as a header promised."""
    if len(lines) < height:
        problem = f"Too few rows: {len(lines)} where the header says {height}."
        raise InputError(f"{problem} Add the rest.")
    return lines[:height]


def cells_with(rows: list[str], symbols: str) -> Layout:
    """The cells that show any of these symbols."""
    cells = []
    for row, text in enumerate(rows):
        for col, symbol in enumerate(text):
            if symbol in symbols:
                cells.append((row, col))
    return frozenset(cells)


def first_wrong_clue(rows: list[str], layout: Layout) -> Cell | None:
    """The first cell whose clue does not count the mines round it, if there is one."""
    open_cells = cells_with(rows, CLUES)
    if not open_cells:
        return None
    game = Game.from_mines(len(rows[0]), len(rows), layout)
    wrong = []
    for row, col in open_cells:
        if game.clue((row, col)) != int(rows[row][col]):
            wrong.append((row, col))
    return min(wrong, default=None)


# ---- Reading .mine -------------------------------------------------------------------


def read_mine(lines: list[Line], level: Level) -> Board:
    """The board in the lines under a header. Any text after its rows is ignored."""
    check_rows(lines[: level.height], MINE_SYMBOLS, level.width)
    if any(MINE_HEADER.fullmatch(line.cells) for line in lines[level.height :]):
        raise InputError(SEVERAL_BOARDS)
    rows = [line.cells for line in first_rows(lines, level.height)]
    seen = tuple(row.translate(TO_POSITION_LETTERS) for row in rows)
    position = Position(seen, level.mines)

    # The marks are the layout only if they agree with the total and with every clue.
    marks = cells_with(rows, MARKS_A_MINE)
    if len(marks) != level.mines or first_wrong_clue(rows, marks) is not None:
        return Board(position, layout=None)
    board = Board(position, marks)
    if board.only_layout:
        return hidden_board(level.width, level.height, marks)
    return board


def read_mine_without_header(lines: list[Line], mines: int | None) -> Board:
    """A position whose size is that of its rows, and whose total is given apart."""
    rows = lines.copy()
    while holds_words(rows[-1]):  # a closing remark
        rows.pop()
    width = len(rows[0].cells)
    check_rows(rows, MINE_SYMBOLS, width)
    if mines is None:
        problem = "The mine total is missing."
        raise InputError(f"{problem} Add --mines N, or a first line such as 9x9x10.")
    return read_mine(rows, Level(width, len(rows), mines))


# ---- Reading kata --------------------------------------------------------------------


def read_kata(lines: list[Line]) -> Board:
    """The layout in rows of *, with or without a UVa header."""
    first = next(line for line in lines if line.cells)
    header = UVA_HEADER.fullmatch(first.text)
    if not header:
        return read_grid(lines)
    height, width = map(int, header.groups())
    under_header = lines[lines.index(first) + 1 :]
    try:
        return read_uva(under_header, height, width)
    except InputError as uva_error:
        try:
            return read_grid(lines)  # "11 11" may be a row of clues, too.
        except InputError:
            raise uva_error from None


def read_uva(lines: list[Line], height: int, width: int) -> Board:
    """The layout in the lines under a UVa header."""
    check_size(width, height)
    if not spaces_are_cells(lines[:height]):
        lines = without_blanks(lines)
    rest = without_blanks(lines[height:])
    if rest and rest[0].cells != UVA_END:
        extra = rest[0]
        if UVA_HEADER.fullmatch(extra.text):
            raise InputError(SEVERAL_BOARDS)
        problem = f"Line {extra.number} is past the header's {plural(height, 'row')}."
        raise InputError(f"{problem} Fix either.")
    return read_grid(first_rows(lines, height), width)


def spaces_are_cells(lines: list[Line]) -> bool:
    """Whether a space is a safe cell here. With a dot or a 0 about, it separates."""
    return all(re.fullmatch("[*1-8 ]*", line.text) for line in lines)


def spaces_to_dots(line: Line, width: int) -> Line:
    """A row with a dot for each space, even those that an editor cut from its end."""
    padded = line.text.rstrip().ljust(width)
    return Line(line.number, padded.replace(" ", "."))


def read_grid(lines: list[Line], width: int | None = None) -> Board:
    """The layout in bare rows. Without a `width`, the rows themselves give it."""
    if spaces_are_cells(lines):
        if width is None:
            width = max(len(line.text) for line in lines)
        check_size(width, len(lines))
        lines = [spaces_to_dots(line, width) for line in lines]
    lines = without_blanks(lines)
    if width is None:
        width = len(lines[0].cells)
    check_rows(lines, KATA_SYMBOLS, width)
    rows = [line.cells for line in lines]
    layout = cells_with(rows, "*")
    wrong = first_wrong_clue(rows, layout)
    if wrong is not None:
        row, col = wrong
        clue = f"The {rows[row][col]} at {name(wrong)}"
        problem = f"{clue} does not match the * round it, as '.' is a safe cell."
        raise InputError(f"{problem} {WRITE_HIDDEN_AS_H}")
    return hidden_board(width, len(rows), layout)


# ---- Writing -------------------------------------------------------------------------


def layout_rows(
    level: Level, layout: Layout, mine: str = "*", safe: str = "."
) -> list[str]:
    """A layout as rows of text, in these two symbols."""
    rows = [[safe] * level.width for _ in range(level.height)]
    for row, col in layout:
        rows[row][col] = mine
    return ["".join(row) for row in rows]


def encode(lines: list[str]) -> bytes:
    """The bytes of a text file, with LF line ends on every system."""
    return "".join(line + "\n" for line in lines).encode()


def write_position(position: Position) -> bytes:
    """A position as .mine. Question marks, and mines that a loss showed, are hidden."""
    rows = [re.sub("[?*]", "H", row) for row in position.rows]
    header = f"{len(rows[0])}x{len(rows)}x{position.mines}"
    return encode([header, *rows])


def write_mbf(level: Level, layout: Layout) -> bytes:
    """A layout as MBF, with its mines row by row."""
    data = bytearray([level.width, level.height])
    data += len(layout).to_bytes(2, "big")
    for row, col in sorted(layout):
        data += bytes([col, row])
    return bytes(data)


def write_layout(level: Level, layout: Layout, form: str) -> bytes:
    """A layout in the format that `form` names: mbf, kata or mine."""
    if form == "mbf":
        return write_mbf(level, layout)
    if form == "kata":
        return encode(layout_rows(level, layout))
    rows = layout_rows(level, layout, mine="M", safe="H")
    return write_position(Position(tuple(rows), level.mines))


def emit(data: bytes, form: str) -> None:
    """Write to standard output byte for byte, but never MBF to a terminal."""
    if form == "mbf" and is_terminal(sys.stdout):
        raise InputError("MBF is binary. Send it to a file, by adding > board.mbf")
    sys.stdout.buffer.write(data)
