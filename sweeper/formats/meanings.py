"""Step 3 of reading text: give each token of a position its meaning.

One symbol means different things in different places, so they are read by evidence.
"""

from collections import Counter
from itertools import chain

from minesweeper import InputError, Position
from sweeper.formats import (
    blanks,
    letters,
    mine,
    notes,
    sense,
    symbols,
    tokens,
    typed_board,
    zeros,
)
from sweeper.formats.board import Board
from sweeper.formats.symbols import BLANK, Symbols
from sweeper.formats.text import PastedText

NO_TOTAL = "The mine total is missing. Add --mines N, or a first line such as 9x9x10."
# From the surest flag to the surest hidden cell. The space stands for any other symbol.
FLAG_TO_HIDDEN = [*"Ff!\u2691\U0001f6a9M*xX", "-2", BLANK, *"Hh?#.-"]


def read(page: PastedText, given: Symbols, to_play: bool) -> Board:
    """Read a text as a position. `given` has the meanings that are already known."""
    split = tokens.split(page.lines, given)
    counts = Counter(chain(*split))
    used = zeros.symbols_of(split) - {BLANK}
    # Whether this game's own typed play printed the board.
    is_ours = page.is_typed_board and used.issubset(typed_board.MEANINGS)
    mines = page.total
    if is_ours and page.mines_left is not None:
        mines = typed_board.mine_total(page.mines_left, counts["F"], counts["X"])
    is_mine_file = not given and mine.has_its_letters(used, "0" in counts, page)
    if is_mine_file:
        given = {letter: mine.LETTERS[letter] for letter in used}
    if not is_ours:
        sense.check_tokens(split, page, counts, given)
    if mines is None and to_play and not is_mine_file:
        raise sense.no_layout(split)
    if mines is None:
        raise InputError(f"{NO_TOTAL} {sense.IF_A_LAYOUT}")

    grid, known = blanks.settle(split, page, mines, given)
    rows, page = grid
    sense.check_size(rows, page, mines)
    known |= zeros.find(rows, mines, given | known)
    if is_ours and set(known).issubset({BLANK}):
        given = typed_board.MEANINGS | given
    known |= given
    known |= hidden_and_flag(used - known.keys(), known, counts, mines)
    sense.check_meanings(rows, page, known, given, mines)
    position = Position(symbols.spelled(rows, known), mines)
    letters.check(page, position)

    words = symbols.in_words({one: known[one] for one in zeros.symbols_of(rows)})
    reading = notes.reading(len(rows[0]), len(rows), words, page.notes)
    is_exact = is_mine_file and [note.role for note in page.notes] == [notes.HEADER]
    board = Board(position, None, reading=reading, is_exact=is_exact)
    return mine.with_layout(board, rows, page) if is_mine_file else board


def hidden_and_flag(
    unnamed: set[str], known: Symbols, counts: Counter[str], mines: int
) -> Symbols:
    """Give the symbols that are left a meaning: one is hidden, and one the flag.

    Neither is open, and a flag is only an opinion, so a mix-up changes no odds.
    """

    def flag_first(symbol: str) -> tuple[bool, int, int, str]:
        """Sort the symbols from the likeliest flag to the likeliest hidden cell."""
        too_many = counts[symbol] > mines and symbol != "F"
        rank = FLAG_TO_HIDDEN.index(symbol if symbol in FLAG_TO_HIDDEN else BLANK)
        return too_many, rank, counts[symbol], symbol

    left = sorted(unnamed, key=flag_first)
    found = {}
    if left and left != ["F"] and "H" not in known.values():
        found[left.pop()] = "H"
    if left and "F" not in known.values() and not is_a_word(left[0]):
        found[left[0]] = "F"
    return found


def is_a_word(symbol: str) -> bool:
    """Whether a symbol is like NaN or n/a, which nobody writes for a flag."""
    has_letter = any(map(str.isalpha, symbol))
    return len(symbol) > 1 and has_letter and not symbols.EMOJI_NAME.match(symbol)
