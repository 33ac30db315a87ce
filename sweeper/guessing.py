"""The strong guesser."""

import solver

best = solver.safest


def searched(wins: int, layouts: int) -> str:
    return f"a guess: with perfect play it wins {wins} of the {layouts} layouts left, and none wins more"
