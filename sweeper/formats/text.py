"""Text files as numbered lines, and the characters that stand between cells."""

import re
from typing import NamedTuple

from minesweeper import MAX_SIDE, InputError
from sweeper.formats.board import CLUES

SEPARATORS = ' \t,;|"'  # what people and spreadsheets put between cells
FIELD = re.compile(f"[^{SEPARATORS}]+")
MAX_LINES = 50_000
MOST_ROWS = 3 * MAX_SIDE  # A rule or a blank line may follow each true row.

UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
CONTROL_CODE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")  # not tab, LF, CR
# No-break spaces and drawn bars become plain ones, and emoji marks are dropped.
PLAIN = str.maketrans("\xa0\u2502\u2503\u2551", " |||", "\ufe0f\u20e3")
CODE_FENCE = re.compile(r"[ >]*```[a-z]* *")  # Forums put it above and below a board.

SEVERAL_BOARDS = "The file holds several boards. Put each in a file of its own."


class Line(NamedTuple):
    """A line of a text file."""

    number: int  # from 1, for messages
    text: str

    @property
    def characters(self) -> str:
        """The text without its separators."""
        return "".join(FIELD.findall(self.text))

    @property
    def symbols(self) -> set[str]:
        """Its characters that are neither clues nor separators."""
        return set(self.text).difference(CLUES, SEPARATORS)


Lines = list[Line]


class Page(NamedTuple):
    """The lines of a board, and what its surroundings said about it."""

    lines: Lines
    width: int = 0  # 0 where nothing gave it
    height: int = 0
    mines: int | None = None
    is_typed_board: bool = False  # Then `mines` leaves out the flags.


def encoding_of(start: bytes) -> str:
    """The encoding of a text file that starts with these bytes."""
    return "utf-16" if start.startswith(UTF16_MARKS) else "utf-8-sig"


def decode(data: bytes) -> Lines:
    """The numbered lines of a text file, whichever editor saved it."""
    text = data.decode(encoding_of(data), errors="replace")
    if CONTROL_CODE.search(text):
        raise InputError(
            "This is neither text nor a whole MBF board (4 bytes, then 2 for each "
            "mine, all on the board and all different). "
            "Save it again as .mine, MBF or rows of * and dots."
        )
    texts = text.translate(PLAIN).splitlines()
    if len(texts) > MAX_LINES:
        raise InputError(
            f"The file is over the limit of {MAX_LINES:,} lines. "
            f"A board has at most {MAX_SIDE} rows."
        )
    return [
        Line(number, text)
        for number, text in enumerate(texts, 1)
        if not CODE_FENCE.fullmatch(text)
    ]


def encode(lines: list[str]) -> bytes:
    """The bytes of a text file, with LF line ends on every system."""
    return "".join(line + "\n" for line in lines).encode()


def without_blanks(lines: Lines) -> Lines:
    """The lines that hold more than separators."""
    return [line for line in lines if line.characters]


def symbols_in(lines: Lines) -> set[str]:
    """Every character in these lines that is neither a clue nor a separator."""
    return set().union(*[line.symbols for line in lines])
