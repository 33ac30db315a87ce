"""What the text formats share: encodings, lines, titles, and the checks on rows."""

import re
from collections import Counter
from typing import NamedTuple

from minesweeper import MAX_SIDE, InputError, plural
from sweeper.storage.formats.board import CLUES, check_size

SEPARATORS = ' \t,;|"'  # what people and spreadsheets put between cells
WITHOUT_SEPARATORS = str.maketrans("", "", SEPARATORS)
MOST_SYMBOLS = 3  # in a pasted row, beside the digits: zero, hidden and flag
CELL_LETTERS = "hfmiox"  # These often stand for cells, so they make no word.
MAX_LINES = 50_000

UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
CONTROL_CODE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")  # not tab, LF, CR
NO_BREAK_SPACE = "\xa0"
EMOJI_MARKS = re.compile("[\ufe0f\u20e3]")  # They only change the symbol before them.
CODE_FENCE = re.compile(r" *```[a-z]* *")  # Forums put it above and below a board.

SEVERAL_BOARDS = "The file holds several boards. Put each in a file of its own."
NO_TOTAL = "The mine total is missing. Add --mines N, or a first line such as 9x9x10."


class Line(NamedTuple):
    """A line of a text file."""

    number: int  # from 1, for messages
    text: str

    @property
    def cells(self) -> str:
        """The text without its separators: a symbol for each cell, if it is a row."""
        return self.text.translate(WITHOUT_SEPARATORS)

    @property
    def symbols(self) -> set[str]:
        """Its cells that are not clues."""
        return set(self.text).difference(CLUES, SEPARATORS)


def encoding_of(start: bytes) -> str:
    """The encoding of a text file that starts with these bytes."""
    return "utf-16" if start.startswith(UTF16_MARKS) else "utf-8-sig"


def decode(data: bytes) -> list[Line]:
    """The numbered lines of a text file, whichever editor saved it."""
    text = data.decode(encoding_of(data), errors="replace")
    if CONTROL_CODE.search(text):
        raise InputError(
            "This is neither text nor a whole MBF board (4 bytes, then 2 for each "
            "mine, all on the board and all different). "
            "Save it again as .mine, MBF or rows of * and dots."
        )
    text = EMOJI_MARKS.sub("", text).replace(NO_BREAK_SPACE, " ")
    texts = text.splitlines()
    if len(texts) > MAX_LINES:
        problem = f"The file is over the limit of {MAX_LINES:,} lines."
        raise InputError(f"{problem} A board has at most {MAX_SIDE} rows.")
    lines = [Line(number, text) for number, text in enumerate(texts, 1)]
    return [line for line in lines if not CODE_FENCE.fullmatch(line.text)]


def encode(lines: list[str]) -> bytes:
    """The bytes of a text file, with LF line ends on every system."""
    return "".join(line + "\n" for line in lines).encode()


def without_blanks(lines: list[Line]) -> list[Line]:
    """The lines that hold more than separators."""
    return [line for line in lines if line.cells]


def symbols_in(lines: list[Line]) -> set[str]:
    """Every symbol in these lines that is neither a clue nor a separator."""
    return set().union(*[line.symbols for line in lines])


# ---- Titles and remarks --------------------------------------------------------------


def without_title(lines: list[Line]) -> list[Line]:
    """All that follows the lines of words at the top of a file."""
    words = lines_of_words(lines)
    title_end = 0
    for at, line in enumerate(lines):
        if line in words:
            title_end = at + 1
        elif line.cells:
            return lines[title_end:]
    problem = "The file has words but no board."
    raise InputError(f"{problem} Give rows of cells, a game ID or a link.")


def without_remarks(lines: list[Line]) -> list[Line]:
    """All that comes before the lines of words at the end of a file."""
    return without_title(lines[::-1])[::-1]


def lines_of_words(lines: list[Line]) -> set[Line]:
    """The lines that are titles or remarks, and could not be rows."""
    lettered = {line for line in lines if len(strange_letters(line)) >= 2}
    maybe_rows = [
        line
        for line in without_blanks(lines)
        if line not in lettered or len(line.symbols) <= MOST_SYMBOLS
    ]
    lines_with = Counter(symbol for line in maybe_rows for symbol in line.symbols)
    lines_as_wide = Counter(len(line.cells) for line in maybe_rows)
    usual = {symbol for symbol, count in lines_with.most_common(2) if count > 1}
    most_as_wide = max(lines_as_wide.values(), default=0)
    for line in lettered.intersection(maybe_rows):
        is_as_wide = lines_as_wide[len(line.cells)] == most_as_wide > 1
        could_be_row = is_as_wide and len(line.symbols | usual) <= MOST_SYMBOLS
        its_own = [each for each in strange_letters(line) if lines_with[each] == 1]
        is_only_row = len(maybe_rows) == 1 and re.search(f"[{CLUES}]", line.text)
        if len(its_own) < 2 or could_be_row or is_only_row:
            lettered.remove(line)
    return lettered


def strange_letters(line: Line) -> set[str]:
    """The letters that are seldom cells. Just one is a slip in a row, not a word."""
    letters = filter(str.isalpha, line.symbols)
    return {letter for letter in letters if letter.lower() not in CELL_LETTERS}


# ---- Checking rows -------------------------------------------------------------------


def check_rows(lines: list[Line], symbols: str, width: int) -> None:
    """Refuse too large a board, a stray symbol, or a row of the wrong length."""
    if max(width, len(lines)) > MAX_SIDE:
        check_size(width, len(lines))
    strays = symbols_in(lines).difference(symbols)
    if strays:
        problem = f"{first_of(strays, lines)}, which is no cell here."
        raise InputError(f"{problem} Use only these: {symbols}")
    check_widths(lines, width)


def check_widths(lines: list[Line], width: int) -> None:
    """Refuse a row of the wrong length."""
    for line in lines:
        if len(line.cells) != width:
            found = f"Line {line.number} has {plural(len(line.cells), 'cell')}"
            raise InputError(f"{found}, but the board is {width} wide. Fix that row.")


def first_of(symbols: set[str], lines: list[Line]) -> str:
    """Where the first of these symbols is, for a message."""
    line = next(line for line in lines if line.symbols & symbols)
    col = next(col for col, symbol in enumerate(line.text) if symbol in symbols)
    return f"Line {line.number}, column {col + 1} has the symbol {line.text[col]!r}"


def first_rows(lines: list[Line], height: int) -> list[Line]:
    """As many rows as a header promised."""
    if len(lines) < height:
        problem = f"Too few rows: {len(lines)} where the header says {height}."
        raise InputError(f"{problem} Add the rest.")
    return lines[:height]
