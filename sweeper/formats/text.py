"""Text files as numbered lines, and the characters that stand between cells."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from minesweeper import MAX_SIDE, InputError
from sweeper.formats.board import CLUES
from sweeper.formats.notes import Note

SEPARATORS = ' \t,;|"'  # what people and spreadsheets put between cells
FIELD = re.compile(f"[^{SEPARATORS}]+")
MAX_LINES = 50_000
MOST_ROWS = 3 * MAX_SIDE  # A rule or a blank line may follow each true row.

UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
CONTROL_CODE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")  # not tab, LF, CR
# No-break spaces and drawn bars become plain ones, and emoji marks are dropped.
PLAIN = str.maketrans("\xa0\u2502\u2503\u2551", " |||", "\ufe0f\u20e3")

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
        """The line's characters that are neither clues nor separators."""
        return set(self.text).difference(CLUES, SEPARATORS)


Lines = list[Line]


class PastedText(NamedTuple):
    """The lines of a board, what its surroundings said, and what was taken off.

    The code calls one of these a page. Lines leave it only through `keeping`, which
    notes them. So none can be dropped in silence.
    """

    lines: Lines
    source: Lines  # the whole text, as it came
    notes: tuple[Note, ...] = ()
    width: int = 0  # 0 where nothing gave it
    height: int = 0
    total: int | None = None  # of mines: the text's own, or else that of --mines
    mines_left: int | None = None  # what the counter under our own typed board says
    has_mine_header: bool = False
    is_width_first: bool = False  # in a header of plain numbers

    @property
    def is_typed_board(self) -> bool:
        """Whether a counter like this game's own stands under the rows."""
        return self.mines_left is not None

    def noting(
        self, role: str, lines: Iterable[Line] = (), part: str = ""
    ) -> "PastedText":
        """Copy the text, and note what some lines, or a part, were taken for."""
        note = Note(role, frozenset(line.number for line in lines), part)
        return self._replace(notes=(*self.notes, note))

    def keeping(self, lines: Lines, role: str) -> "PastedText":
        """Copy the text with only these lines, which may have been trimmed.

        A note says that the other lines were taken for `role`, such as "a title".
        """
        kept = Counter(line.number for line in lines)
        lost = Counter(line.number for line in self.lines) - kept
        taken = [self.source[number - 1] for number in lost]
        whole = [
            line for line in taken if line.text.strip(" ") and not kept[line.number]
        ]
        # One line of a list may hold several rows.
        partly = [line for line in taken if kept[line.number]]
        page = self
        if whole:
            page = page.noting(role, whole)
        if partly:
            page = page.noting(role, partly, part="a part of")
        return page._replace(lines=lines)

    def without(self, taken: set[Line], role: str) -> "PastedText":
        """Copy the text without some lines, noting that they were taken for `role`."""
        return self.keeping([line for line in self.lines if line not in taken], role)

    def has_note(self, role: str) -> bool:
        """Whether anything was given this role."""
        return any(note.role == role for note in self.notes)

    def taken_for(self, role: str) -> Lines:
        """The lines that were given this role, as they came."""
        numbers = [at for note in self.notes if note.role == role for at in note.lines]
        return [self.source[number - 1] for number in sorted(numbers)]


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
    return [Line(number, text) for number, text in enumerate(texts, 1)]


def encode(lines: list[str]) -> bytes:
    """The bytes of a text file, with LF line ends on every system."""
    return "".join(line + "\n" for line in lines).encode()


def without_blanks(lines: Lines) -> Lines:
    """The lines that hold more than separators."""
    return [line for line in lines if line.characters]


def symbols_in(lines: Lines) -> set[str]:
    """Every character in these lines that is neither a clue nor a separator."""
    return set().union(*[line.symbols for line in lines])
