"""The strong guesser."""

import solver

best = solver.safest
