"""GhostSweeper, for other programs. The rules are in rules/ghost.py."""

from sweeper.rules.ghost import GhostGame

__all__ = ["GhostGame"]
