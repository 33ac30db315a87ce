"""Layouts in any symbols: two of them, or one for the mines among their clues."""

from collections import Counter
from itertools import chain

from minesweeper import MINE, InputError, name
from sweeper.formats import blanks, kata, mine, sense, tokens
from sweeper.formats.blanks import Grid
from sweeper.formats.board import CLUES, Board, cells_with, first_wrong_clue
from sweeper.formats.symbols import (
    BLANK,
    SAFE,
    Symbols,
    spelled,
    symbol_name,
)
from sweeper.formats.text import PastedText
from sweeper.formats.tokens import Rows

BOMBS = {"\U0001f4a3", "\U0001f4a5", ":bomb:", ":boom:"}
SURE_MINES = {*"*Mm", *BOMBS}
USUAL_MINES = {*SURE_MINES, *"XxBb#@19", "-1"}
DOTS = {*".\xb7"}
USUAL_SAFE = {*DOTS, *"-_0", BLANK}
EMPTY_LETTERS = {*"OoE"}
SIGNS_OF_A_POSITION = {*"?HhFf!\u2691\U0001f6a9"}
FRAME_MARKS = {*"#@"}


def read(page: PastedText, given: Symbols, to_play: bool) -> Board | None:
    """Read a text as a layout, or return None if it is better read as a position.

    A text that is to be played can only be a layout, so it needs less evidence.
    """
    has_known_symbols = page.is_typed_board or bool(given)
    names_a_mine = MINE in given.values()
    if has_known_symbols and not names_a_mine:
        return None
    split = tokens.split(page.lines, given)
    kinds = set(chain(*split)) - {BLANK}
    if given:
        return with_named_mine(split, page, given)
    symbols = kinds.difference(CLUES)
    has_zero = "0" in kinds
    # The letters of .mine have their own meanings, but need a total to be read.
    has_letters = mine.has_its_letters(symbols, has_zero, page)
    is_only_hidden_and_mines = kinds == {"H", "M"}
    lacks_total = to_play and page.total is None and is_only_hidden_and_mines
    if has_letters and not symbols.issubset(SURE_MINES) and not lacks_total:
        return None
    is_plain_pair = to_play and len(kinds) == 2 and has_zero
    has_no_clue = kinds == symbols
    if has_no_clue or (is_plain_pair and not has_empty_cells(split, page)):
        return in_two_symbols(split, page, to_play)
    return among_clues(split, page, to_play)


def has_empty_cells(split: Rows, page: PastedText) -> bool:
    """Whether a table has empty fields, in some rows more than in others."""
    blank_counts = {row.count(BLANK) for row in split if set(row) - {BLANK}}
    return len(blank_counts) > 1 and tokens.is_table(page.lines, {})


def with_named_mine(split: Rows, page: PastedText, given: Symbols) -> Board:
    """The layout whose mine --symbols names."""
    kinds = set(chain(*split)) - {BLANK}
    mines = {symbol for symbol in kinds if given.get(symbol) == MINE}
    if not mines:
        raise sense.refusal(
            "No cell has the symbol that --symbols calls a mine.", split
        )
    others = kinds - mines
    unnamed = others.difference(CLUES, given)
    if len(unnamed) > 1:
        raise sense.stray(unnamed, split, page)
    has_clues = len(others) > 1 and not others.isdisjoint(CLUES)
    if not others:
        grid = with_safe_blanks(split, page)
    elif others.issubset(CLUES[1:]):  # They are all clues, and none is 0.
        grid = with_blank_zeros(split, page)
    else:
        grid = blanks.as_gaps(split, page)
    if has_clues:
        check_clues(grid.rows, mines)
    return board_of(grid, mines)


def in_two_symbols(split: Rows, page: PastedText, to_play: bool) -> Board | None:
    """The layout in a grid without clues. A blank may be one of its two symbols."""
    kinds = set(chain(*split)) - {BLANK}
    if len(kinds) > 2 or (not to_play and kinds & SIGNS_OF_A_POSITION):
        return None
    if len(kinds) == 2:
        grid = blanks.as_gaps(split, page)
    elif kinds.issubset(USUAL_MINES) and (to_play or BLANK in chain(*split)):
        grid = with_safe_blanks(split, page)
    else:
        return None
    counts = Counter(chain(*grid.rows))
    if len(counts) != 2:
        return None
    one, other = sorted(counts)
    plain = []
    if is_plainly_the_mine(one, other, grid, to_play):
        plain.append(one)
    if is_plainly_the_mine(other, one, grid, to_play):
        plain.append(other)
    if len(plain) != 1:
        visible = [symbol for symbol in counts if symbol != BLANK]
        likelier = min(visible, key=lambda symbol: counts[symbol])
        cure = f"Name it, as in --symbols mine={likelier[:20]}"
        if not likelier.isprintable():
            cure = "Replace the one that cannot be printed."
        raise InputError(
            f"This has only {symbol_name(one)} and {symbol_name(other)}, like a "
            f"layout, but which is the mine cannot be told. {cure}"
        )
    return board_of(grid, set(plain))


def is_plainly_the_mine(symbol: str, safe: str, grid: Grid, to_play: bool) -> bool:
    """Whether this one of the two symbols of a layout is surely the mine.

    The mine total may show it. Failing that, it is judged by which symbols are usual
    for mines and for safe cells, and by which of the two is rarer.
    """
    counts = Counter(chain(*grid.rows))
    total = grid.page.total
    if counts[symbol] != counts[safe] and total in counts.values():
        # In a position with nothing open, the flags may number as many.
        return counts[symbol] == total and (to_play or symbol in USUAL_MINES)
    if symbol in BOMBS or (symbol == MINE and safe in USUAL_SAFE):
        return True
    if counts[symbol] > counts[safe] or not symbol.isprintable():
        return False
    if symbol in USUAL_SAFE | SIGNS_OF_A_POSITION:
        return False
    if symbol in FRAME_MARKS and fills_an_edge(symbol, grid.rows):
        return False
    if symbol in USUAL_MINES:
        return symbol in SURE_MINES or safe in USUAL_SAFE | EMPTY_LETTERS
    return safe in DOTS


def fills_an_edge(symbol: str, rows: Rows) -> bool:
    """Whether a symbol fills the first column or the top row, as a frame would."""
    return {row[0] for row in rows} == {symbol} or set(rows[0]) == {symbol}


def among_clues(split: Rows, page: PastedText, to_play: bool) -> Board | None:
    """The layout in a grid that shows every mine, and the clue of every other cell."""
    counts = Counter(chain(*split))
    symbols = counts.keys() - {BLANK, *CLUES}
    mines = (symbols & BOMBS) or (symbols - USUAL_SAFE)
    zeros = symbols - mines
    if len(mines) != 1 or len(zeros) > 1 or symbols & SIGNS_OF_A_POSITION:
        return None
    (symbol,) = mines
    # Elsewhere it may be a flag or a hidden cell, but a position needs a total.
    is_only_mine = page.total is None and symbol in SURE_MINES and not zeros
    is_bomb = page.total in (None, counts[symbol]) and symbol in BOMBS
    if not (to_play or is_only_mine or is_bomb):
        return None
    if not zeros and "0" not in counts:
        grid = with_blank_zeros(split, page)
    elif has_empty_cells(split, page):
        return None
    else:
        grid = blanks.as_gaps(split, page)
    rows = spelled(grid.rows, dict.fromkeys([*zeros, BLANK], "0") | {symbol: MINE})
    if first_wrong_clue(rows, cells_with(rows, MINE)):
        is_meant_as_layout = is_bomb or (to_play and symbol in USUAL_MINES)
        if is_meant_as_layout and page.total is None:
            check_clues(grid.rows, mines)
        return None
    # Hidden cells that could all be mines agree with the clues too, but are many.
    is_rare = 2 * counts[symbol] <= len(rows) * len(rows[0])
    return board_of(grid, mines) if is_rare or symbol in SURE_MINES else None


def with_safe_blanks(split: Rows, page: PastedText) -> Grid:
    """Build the grid with every space or empty field as a safe cell."""
    if not tokens.is_table(page.lines, {}):
        split = [list(line.text) for line in page.lines]
    return blanks.as_cells(tokens.padded(split, page), split, page)


def with_blank_zeros(split: Rows, page: PastedText) -> Grid:
    """Build the grid with blanks as its zeros, if it has any."""
    grid, _ = blanks.settle(split, page, 0, {BLANK: "0"})
    return grid


def check_clues(rows: Rows, mines: set[str]) -> None:
    """Refuse a layout with a number that does not count its mines."""
    if wrong := first_wrong_clue(rows, cells_with(rows, mines)):
        raise InputError(
            f"If {symbol_name(min(mines))} is a mine, the number at {name(wrong)} does "
            "not match the mines round it. If this is a position, which does not say "
            "where every mine is, use analyse with --mines N."
        )


def board_of(grid: Grid, mines: set[str]) -> Board:
    """The layout with these mines, and the sentence that says how it was read."""
    safe = set(chain(*grid.rows)).difference(mines, CLUES)
    meanings = dict.fromkeys(mines, MINE) | dict.fromkeys(safe, SAFE)
    return kata.board_of(grid, cells_with(grid.rows, mines), meanings)
