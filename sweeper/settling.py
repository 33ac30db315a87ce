"""Runs the solver's simple rules until they settle nothing more.

Both functions add what they find to `known`, and raise Contradiction if no layout
fits the clues.
"""

from solver import Knowledge


def settle_by_counting(known: Knowledge) -> None:
    """Settle every cell that counting alone can settle."""
    while known.count():
        pass


def settle_by_counting_and_pairs(known: Knowledge) -> None:
    """Settle every cell that counting and pairs can settle between them."""
    while known.count() or known.compare():
        pass
