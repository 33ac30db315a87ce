"""The navigator builds the mode that is asked for, and keeps the way back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sweeper.modes.base import Answer, Back, Context, Mode, Request
from sweeper.modes.replies import Offer, Reply

Builder = Callable[[Request, Context], Mode]


class Navigator:
    """The navigator keeps the modes that are open, so the player can go back."""

    def __init__(self, build: Builder, context: Context) -> None:
        self.build = build
        self.context = context
        self.trail: list[Mode] = []  # The last is on show, and the others are covered.
        self.is_changing = False
        self.is_half_changed = False

    @property
    def mode(self) -> Mode:
        """Return the mode that is on show."""
        return self.trail[-1]

    def follow(self, answer: Answer) -> Reply:
        """Go where a command has asked to, if anywhere, and return what to say."""
        if isinstance(answer, list):
            return answer
        if isinstance(answer, Back):
            if len(self.trail) > 1:
                self.trail.pop().leave()
                self.mode.cover(False)
            return []
        with self.covered():  # This saves the game, which the next mode may look for.
            if isinstance(answer, Request):
                answer = self.build(answer, self.context)
            left_a_game = self.make_room_for(answer)
            self.trail.append(answer)
        reply = list(answer.start())
        if left_a_game:
            kept = "is waiting" if self.context.store.trouble else "is saved"
            reply += [f"The last game {kept}.", Offer("resume", "go back to it")]
        return reply

    def make_room_for(self, new: Mode) -> bool:
        """Drop any open mode that has the same `place` as the new one.

        A new game also drops every mode that was opened from the game that it replaces.
        Return True if an unfinished game was dropped.
        """
        places = [mode.place for mode in self.trail]
        if new.place not in places:
            return False
        at = places.index(new.place)
        end = len(self.trail) if new.is_game else at + 1
        dropped = self.trail[at:end]
        del self.trail[at:end]
        for mode in dropped:
            mode.leave()
        # An id of "" is no game, and the new mode's own game has not been left.
        return any(
            mode.unfinished_game not in ("", new.unfinished_game) for mode in dropped
        )

    @contextmanager
    def covered(self) -> Iterator[None]:
        """Cover the mode on show during a `with` block, which stops its clock.

        Afterwards the mode is uncovered, unless another has taken its place.
        """
        mode = self.mode if self.trail else None
        if mode:
            mode.cover(True)
        try:
            yield
        finally:
            if mode and self.trail and self.mode is mode:
                mode.cover(False)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wrap a command, in case a signal ends the program inside it.

        If one does, note that the game is half changed and must not be saved.
        """
        self.is_changing = True
        try:
            yield
        except KeyboardInterrupt:
            self.is_half_changed = True
            raise
        finally:
            self.is_changing = False

    def close(self) -> None:
        """Bring the mode up to date and save it, as the program ends.

        A half-changed game is not saved. Each earlier move was saved as it was made.
        """
        if self.trail and not self.is_half_changed:
            self.mode.tick()
            self.mode.cover(True)
