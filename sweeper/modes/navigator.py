"""The navigator builds the mode that is asked for, and keeps the way back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sweeper.modes.base import Answer, Back, Context, Mode, Request
from sweeper.modes.replies import Offer, Reply

Builder = Callable[[Request, Context], Mode]


class Navigator:
    def __init__(self, build: Builder, context: Context) -> None:
        self.build = build
        self.context = context
        self.trail: list[Mode] = []  # The last is on show, and the others are covered.
        self.is_changing = False
        self.is_half_changed = False

    @property
    def mode(self) -> Mode:
        return self.trail[-1]

    def follow(self, answer: Answer) -> Reply:
        """Go where a command has asked to, if anywhere. Returns what is to be said."""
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
        """Drop any mode in the same place. True if that leaves a game unfinished.

        A game also drops all that was opened from the one that it replaces.
        """
        places = [mode.place for mode in self.trail]
        if new.place not in places:
            return False
        at = places.index(new.place)
        span = slice(at, None if new.is_game else at + 1)
        dropped = self.trail[span]
        del self.trail[span]
        for mode in dropped:
            mode.leave()
        return any(
            mode.unfinished_game not in ("", new.unfinished_game) for mode in dropped
        )

    @contextmanager
    def covered(self) -> Iterator[None]:
        """Stop the clock for a block. It goes on if the mode is then still on show."""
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
        """Round a command, in the middle of which a signal may end the program."""
        self.is_changing = True
        try:
            yield
        except KeyboardInterrupt:
            self.is_half_changed = True
            raise
        finally:
            self.is_changing = False

    def close(self) -> None:
        """Each move is saved as it is made, so a half-changed game can be dropped."""
        if self.trail and not self.is_half_changed:
            self.mode.tick()
            self.mode.cover(True)
