"""Step 3 of reading text: give each token of a position its meaning.

One symbol means different things in different places, so they are read by evidence.
"""

from collections import Counter
from itertools import chain

from minesweeper import InputError, Position
from sweeper.formats import blanks, mine, sense, symbols, zeros
from sweeper.formats.board import Board
from sweeper.formats.symbols import BLANK, Symbols
from sweeper.formats.text import Page
from sweeper.formats.tokens import Rows

NO_TOTAL = "The mine total is missing. Add --mines N, or a first line such as 9x9x10."
TYPED_BOARD = dict(zip(".?*@FX", "HHHHFF", strict=True))
# From the surest flag to the surest hidden cell. The space stands for any other symbol.
FLAG_TO_HIDDEN = [*"Ff!\u2691\U0001f6a9M*xX", "-2", BLANK, *"Hh?#.-"]


def read(split: Rows, page: Page, mines: int | None, given: Symbols) -> Board:
    """The position in a grid. `given` has the meanings that need no evidence."""
    counts = Counter(chain(*split))
    used = zeros.symbols_of(split) - {BLANK}
    is_ours = page.is_typed_board and used <= TYPED_BOARD.keys()
    if is_ours or not page.is_typed_board:
        mines = mines if page.mines is None else page.mines
    if is_ours and mines is not None:
        mines += counts["F"] + counts["X"]
    is_mine_file = not given and mine.has_its_letters(used, counts["0"], page)
    if is_mine_file:
        given = {letter: mine.LETTERS[letter] for letter in used}
    if not is_ours:
        sense.check_tokens(split, page, counts, given)
    if mines is None:
        raise InputError(NO_TOTAL)

    rows, known = blanks.settle(split, page, mines, given)
    sense.check_size(rows, page, mines)
    known |= zeros.find(rows, mines, given | known)
    if is_ours and known.keys() <= {BLANK}:
        given = TYPED_BOARD | given
    known |= given
    known |= hidden_and_flag(used - known.keys(), known, counts, mines)
    sense.check_meanings(rows, page, known, given, mines)

    words = symbols.in_words({one: known[one] for one in zeros.symbols_of(rows)})
    reading = f"Read as {len(rows[0])}x{len(rows)}: {words}."
    board = Board(Position(symbols.spelled(rows, known), mines), None, reading=reading)
    return mine.with_layout(board, rows) if is_mine_file else board


def hidden_and_flag(
    unnamed: set[str], known: Symbols, counts: Counter[str], mines: int
) -> Symbols:
    """Give the symbols that are left a meaning: one is hidden, and one the flag.

    Neither is open, and a flag is only an opinion, so a mix-up changes no odds.
    """

    def flag_first(symbol: str) -> tuple[bool, int, int, str]:
        too_many = counts[symbol] > mines and symbol != "F"
        rank = FLAG_TO_HIDDEN.index(symbol if symbol in FLAG_TO_HIDDEN else BLANK)
        return too_many, rank, counts[symbol], symbol

    left = sorted(unnamed, key=flag_first)
    found = {}
    if left and left != ["F"] and "H" not in known.values():
        found[left.pop()] = "H"
    if left and "F" not in known.values() and not left[0][1:].isalpha():  # not NaN
        found[left[0]] = "F"
    return found
