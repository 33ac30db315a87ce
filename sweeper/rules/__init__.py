"""The recorded classic game, GhostSweeper and the puzzle dealer."""
