"""The strong guesser."""

import solver

best = solver.safest


def searched(wins: int, layouts: int) -> str:
    return f"the best guess there is: perfect play wins {wins} of the {layouts} layouts left"
