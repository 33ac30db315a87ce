"""What is built on minesweeper.py and solver.py: full screen, coach, GhostSweeper and more.

Programs may rely on the names in each module's `__all__`. A module without one is internal.
"""
