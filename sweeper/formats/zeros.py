"""The evidence on which symbol of a position stands for zero.

Every other symbol is a cell that is not open, so the zero is the one that matters.
"""

from minesweeper import MINE, InputError, Position, neighbours
from solver import Contradiction, Knowledge, TooHard, count_layouts
from sweeper.formats.board import CLUES, cells_with, check_size
from sweeper.formats.symbols import EXAMPLE, Symbols, spelled, symbol_name
from sweeper.formats.tokens import Rows
from sweeper.settling import settle_by_counting

MOST_CELLS_COUNTED = 1000  # A larger board gets only the solver's quickest rule.


def find(rows: Rows, mines: int, given: Symbols) -> Symbols:
    """The symbol for zero, if the evidence shows one. A doubtful one is refused."""
    if not is_open_question(rows, given):
        return {}
    unnamed = sorted(symbols_of(rows) - given.keys())
    passing = [symbol for symbol in unnamed if passes(symbol, rows, mines)]
    names = " or ".join(map(symbol_name, passing))
    others_are_named = {"H", "F"}.issubset(given.values())
    if len(passing) > 1:
        problem = f"Either {names} could be zero."
    elif (
        passing and not others_are_named and has_rival_meaning(passing[0], rows, mines)
    ):
        problem = f"The numbers fit whether or not {names} is zero."
    else:
        return dict.fromkeys(passing, "0")
    raise InputError(f"{problem} Say what each is, as in {EXAMPLE}")


def is_open_question(rows: Rows, given: Symbols) -> bool:
    """Whether the zero is still to be found. If 0 appears, nothing else is zero."""
    has_plain_zero = "0" not in given and any("0" in row for row in rows)
    return not has_plain_zero and "0" not in given.values()


def symbols_of(rows: Rows) -> set[str]:
    """The tokens that are not clues."""
    return set().union(*rows).difference(CLUES)


def passes(symbol: str, rows: Rows, mines: int) -> bool:
    """Whether a symbol could be zero."""
    return touches_only_clues(symbol, rows) and fits(taking(symbol, "0", rows), mines)


def touches_only_clues(symbol: str, rows: Rows) -> bool:
    """Whether a symbol touches only itself and clues, as a zero does in a game."""
    check_size(len(rows[0]), len(rows))
    around = neighbours(len(rows[0]), len(rows))
    open_cells = cells_with(rows, [symbol, *CLUES])
    return all(
        open_cells.issuperset(around[cell]) for cell in cells_with(rows, [symbol])
    )


def has_rival_meaning(symbol: str, rows: Rows, mines: int) -> bool:
    """Whether a symbol that fits as zero may also be flags, or the last safe cells."""
    would_be_won = "".join(taking(symbol, "0", rows)).count("H") == mines
    return would_be_won or fits(taking(symbol, MINE, rows), mines)


def taking(symbol: str, letter: str, rows: Rows) -> tuple[str, ...]:
    """The rows with this letter for one symbol, and every other symbol hidden."""
    return spelled(rows, dict.fromkeys(symbols_of(rows), "H") | {symbol: letter})


def fits(rows: tuple[str, ...], mines: int) -> bool:
    """Whether some layout fits the clues, as far as the solver can soon tell."""
    try:
        known = Knowledge(Position(rows, mines))
        settle_by_counting(known)
        if len(rows) * len(rows[0]) <= MOST_CELLS_COUNTED:
            count_layouts(known)
    except Contradiction:
        return False
    except TooHard:
        pass
    return True
