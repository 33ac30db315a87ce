"""Dealing boards that need no guess, and grading any board.

A seed keeps its board for ever, so the dealers' choices must never change.
"""

# How much logic a board may need. These are the values of --logic, and are stored.
ANY_BOARD = 0
COUNTING = 1
BRUTE_FORCE = 2

GRADES = ("easy", "medium", "hard")
