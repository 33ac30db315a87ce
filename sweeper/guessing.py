"""The best guesser, for other programs. It is in strategy/guessing.py."""

from sweeper.strategy.guessing import best

__all__ = ["best"]
