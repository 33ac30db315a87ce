"""Board files in and out: .mine, MBF and kata, told apart by what they hold."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from minesweeper import MAX_SIDE, Cell, Game, InputError, Layout, Level, Position, name

MAX_BYTES = 2**20

SEPARATORS = ' \t,;"'
MINE_HEADER = re.compile(r"([0-9]{1,9})[xX]([0-9]{1,9})[xX]([0-9]{1,9})")
UVA_HEADER = re.compile(r'[ \t"]*([0-9]{1,9})[ \t,;"]+([0-9]{1,9})[ \t,;"]*')
MINE_SYMBOLS, MARKS_A_MINE = "012345678HhFfMm?IiOo", "FfMm?"
AS_SEEN = str.maketrans("hm?IifMOo", "HHHHHFFFF")
SEVERAL = "The file holds several boards. Put each in a file of its own."
WRITE_H = "If it is a position, write hidden cells as H."


class Board(NamedTuple):
    """What a file holds: always a position, if only a hidden one, and perhaps the mines."""

    position: Position
    layout: Layout | None

    @property
    def level(self) -> Level:
        return Level(
            len(self.position.rows[0]), len(self.position.rows), self.position.mines
        )

    @property
    def only_layout(self) -> bool:
        return self.layout is not None and not re.search(
            "[0-8]", "".join(self.position.rows)
        )


class Line(NamedTuple):
    number: int
    text: str

    @property
    def cells(self) -> str:
        return re.sub(f"[{SEPARATORS}]", "", self.text)


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    """The file at `path`, or standard input for `-`."""
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            yield file
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Check the name."
        ) from None


def load(path: str, mines: int | None = None) -> Board:
    with opened(path) as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return read(data, mines)
    except InputError as error:
        raise InputError(
            f"{'Standard input' if path == '-' else path}: {error}"
        ) from None


def read(data: bytes, mines: int | None = None) -> Board:
    if len(data) > MAX_BYTES:
        raise InputError("The file is over the limit of 1 MiB. Is it a board file?")
    board = read_mbf(data) or read_text(decode(data), mines)
    if mines not in (None, board.level.mines):
        raise InputError(
            f"The file has {board.level.mines} mines, not {mines}. Leave out --mines."
        )
    return board


def hidden(width: int, height: int, layout: Layout) -> Board:
    return Board(
        Position(("H" * width,) * height, Level(width, height, len(layout)).mines),
        layout,
    )


def read_mbf(data: bytes) -> Board | None:
    total = int.from_bytes(data[2:4], "big")
    if len(data) != 4 + 2 * total or 0 in data[:2]:
        return None
    width, height, layout = (
        data[0],
        data[1],
        frozenset(zip(data[5::2], data[4::2], strict=True)),
    )
    if len(layout) < total or any(row >= height or col >= width for row, col in layout):
        return None
    return hidden(width, height, layout)


def decode(data: bytes) -> list[Line]:
    wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]", text):
        raise InputError(
            "This is neither text nor a whole MBF board (4 bytes, then 2 for each mine, all on "
            "the board and all different). Save it again as .mine, MBF or rows of * and dots."
        )
    lines = text.replace("\xa0", " ").splitlines()
    return [Line(number, line) for number, line in enumerate(lines, 1)]


def read_text(lines: list[Line], mines: int | None) -> Board:
    filled = [line for line in lines if line.cells]
    if not filled:
        raise InputError("The file is empty. It should hold a board.")
    for at, line in enumerate(filled):
        if header := MINE_HEADER.fullmatch(line.cells):
            return read_mine(filled[at + 1 :], Level(*map(int, header.groups())))
        if re.fullmatch("[0-8HFMhm*.]+", line.cells):
            break
    # A title has words in it. A row with one slip of the finger does not, and must not be skipped.
    rows = next((at for at, line in enumerate(filled) if not holds_words(line)), None)
    if rows is None:
        raise InputError(
            "The file has words but no board. Use .mine, MBF or rows of * and dots."
        )
    lines, filled = lines[filled[rows - 1].number if rows else 0 :], filled[rows:]
    if not any(
        re.search("[HFMhfm?]", line.text) for line in filled if not holds_words(line)
    ):
        return read_kata(lines)
    while holds_words(filled[-1]):  # a closing remark
        filled.pop()
    check_rows(filled, MINE_SYMBOLS, width := len(filled[0].cells))
    if mines is None:
        raise InputError(
            "The mine total is missing. Add --mines N, or a first line such as 9x9x10."
        )
    return read_mine(filled, Level(width, len(filled), mines))


def holds_words(line: Line) -> bool:
    return len({c for c in line.text.lower() if c.isalpha()} - set("hfmiox")) >= 2


def check_rows(lines: list[Line], symbols: str, width: int) -> None:
    if max(width, len(lines)) > MAX_SIDE:
        Level(width, len(lines), 0)  # It refuses, and names the limit.
    for line in lines:
        if bad := re.search(f"[^{symbols}{SEPARATORS}]", line.text):
            cure = WRITE_H if bad[0] in ".xX" else f"Use only these: {symbols}"
            where = f"Line {line.number}, column {bad.start() + 1}"
            raise InputError(
                f"{where} has the symbol {bad[0]!a}, which is no cell here. {cure}"
            )
    for line in lines:
        if len(line.cells) != width:
            found = f"Line {line.number} has {len(line.cells)} cells"
            raise InputError(f"{found}, but the board is {width} wide. Fix that row.")


def first_rows(lines: list[Line], height: int) -> list[Line]:
    if len(lines) < height:
        raise InputError(
            f"Too few rows: {len(lines)} where the header says {height}. Add the rest."
        )
    return lines[:height]


def cells_with(rows: list[str], symbols: str) -> Layout:
    return frozenset(
        (r, c)
        for r, row in enumerate(rows)
        for c, symbol in enumerate(row)
        if symbol in symbols
    )


def wrong_digit(rows: list[str], layout: Layout) -> Cell | None:
    if not (digits := cells_with(rows, "012345678")):
        return None
    game = Game.from_mines(len(rows[0]), len(rows), layout)
    return min(
        ((r, c) for r, c in digits if game.clue((r, c)) != int(rows[r][c])),
        default=None,
    )


def read_mine(lines: list[Line], level: Level) -> Board:
    check_rows(lines[: level.height], MINE_SYMBOLS, level.width)
    if any(MINE_HEADER.fullmatch(line.cells) for line in lines[level.height :]):
        raise InputError(SEVERAL)
    rows = [line.cells for line in first_rows(lines, level.height)]
    marks = cells_with(rows, MARKS_A_MINE)
    whole = len(marks) == level.mines and not wrong_digit(rows, marks)
    position = Position(tuple(row.translate(AS_SEEN) for row in rows), level.mines)
    board = Board(position, marks if whole else None)
    return hidden(level.width, level.height, marks) if board.only_layout else board


def read_kata(lines: list[Line]) -> Board:
    first = next(line for line in lines if line.cells)
    if not (header := UVA_HEADER.fullmatch(first.text)):
        return read_grid(lines)
    try:
        return read_uva(lines[lines.index(first) + 1 :], int(header[1]), int(header[2]))
    except InputError as error:
        try:
            return read_grid(lines)  # "11 11" may be a row of numbers, too.
        except InputError:
            raise error from None


def read_uva(lines: list[Line], height: int, width: int) -> Board:
    Level(width, height, 0)
    if not spaces_are_cells(lines[:height]):
        lines = [line for line in lines if line.cells]
    rest = [line for line in lines[height:] if line.cells]
    if rest and rest[0].cells != "00":
        if UVA_HEADER.fullmatch(rest[0].text):
            raise InputError(SEVERAL)
        raise InputError(
            f"Line {rest[0].number} is past the header's {height} rows. Fix either."
        )
    return read_grid(first_rows(lines, height), width)


def spaces_are_cells(lines: list[Line]) -> bool:
    return all(re.fullmatch("[*1-8 ]*", line.text) for line in lines)


def read_grid(lines: list[Line], width: int = 0) -> Board:
    if spaces_are_cells(lines):
        width = width or max(len(line.text) for line in lines)
        Level(width, len(lines), 0)
        lines = [
            Line(n, text.rstrip().ljust(width).replace(" ", ".")) for n, text in lines
        ]
    lines = [line for line in lines if line.cells]
    check_rows(lines, "*.012345678", width := width or len(lines[0].cells))
    rows = [line.cells for line in lines]
    if cell := wrong_digit(rows, layout := cells_with(rows, "*")):
        number = f"The {rows[cell[0]][cell[1]]} at {name(cell)}"
        raise InputError(
            f"{number} does not match the * round it, as '.' is a safe cell. {WRITE_H}"
        )
    return hidden(width, len(rows), layout)


def layout_rows(
    level: Level, layout: Layout, mine: str = "*", safe: str = "."
) -> list[str]:
    rows = [[safe] * level.width for _ in range(level.height)]
    for row, col in layout:
        rows[row][col] = mine
    return ["".join(row) for row in rows]


def text_of(lines: list[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode()


def write_position(position: Position) -> bytes:
    rows = [re.sub("[?*]", "H", row) for row in position.rows]
    return text_of([f"{len(rows[0])}x{len(rows)}x{position.mines}", *rows])


def write_layout(level: Level, layout: Layout, form: str) -> bytes:
    if form == "mbf":
        pairs = bytes(n for row, col in sorted(layout) for n in (col, row))
        return (
            bytes([level.width, level.height]) + len(layout).to_bytes(2, "big") + pairs
        )
    if form == "kata":
        return text_of(layout_rows(level, layout))
    return write_position(
        Position(tuple(layout_rows(level, layout, "M", "H")), level.mines)
    )


def emit(data: bytes, form: str) -> None:
    """Write to standard output with LF line ends on every system, and never MBF to a terminal."""
    if form == "mbf" and sys.stdout.isatty():
        raise InputError("MBF is binary. Send it to a file, by adding > board.mbf")
    sys.stdout.buffer.write(data)
