"""What stands on minesweeper.py and solver.py: the full screen, the coach and more.

Programs may rely on the names in the `__all__` of bench, cli, ghost and guessing. The
rest is internal. docs/architecture.md tells how the folders fit together.
"""

__version__ = "1.0.0"
