"""Saving on the way out, when a signal may have come in the middle of a move."""

from collections.abc import Iterator
from contextlib import contextmanager

from sweeper.modes.base import Mode


class SaveGuard:
    """Each move is saved as it is made, so a half-changed game can be dropped."""

    def __init__(self) -> None:
        self.is_changing = False
        self.is_half_changed = False

    @contextmanager
    def changing_game(self) -> Iterator[None]:
        self.is_changing = True
        try:
            yield
        except KeyboardInterrupt:
            self.is_half_changed = True
            raise
        finally:
            self.is_changing = False

    def save(self, mode: Mode) -> None:
        """Save the time that has passed since the last move."""
        if not self.is_half_changed:
            mode.save()
