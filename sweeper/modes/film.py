"""Something that plays by itself, a scene at a time, and can be stopped and stepped."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from minesweeper import InputError
from sweeper.modes.base import Command, Context, Mode
from sweeper.modes.replies import Reply
from sweeper.modes.scene import Scene

CELLS_KEPT = 300_000  # in all the shots that can be stepped back to
SLOWEST = 1 / 16  # times the usual speed
FASTEST = 64


class Shot(NamedTuple):
    """A shot is one scene of a film, with the time for which it is shown."""

    scene: Scene  # Nothing in it may change afterwards.
    seconds: float  # for which it stays
    moves_made: int = 0
    is_landmark: bool = False  # The viewer can run on to it.
    stops: bool = False  # It waits for the viewer.
    name: str = ""  # of its idea, to show where there is no time to read the scene


class Film(Mode):
    """A film is a mode that shows shots in turn. The viewer can stop or step it."""

    def __init__(self, context: Context, shots: Iterator[Shot]) -> None:
        super().__init__(context)
        self.paused = False
        self.speed = 1.0
        self.is_running_on = False  # to the next landmark
        self.begin(shots)

    def begin(self, shots: Iterator[Shot]) -> None:
        """Start on a new series of shots, and forget those that have been seen."""
        first = next(shots)
        self.later = shots
        # However large the board, keep the shot on show and one to step back to.
        kept = 2 + CELLS_KEPT // len(first.scene.boards.player_board)
        self.seen = deque([first], maxlen=kept)
        self.behind = 0  # shots that the viewer has stepped back
        self.has_ended = False

    @property
    def shot(self) -> Shot:
        """Return the shot that is on show."""
        return self.seen[-1 - self.behind]

    def commands(self) -> list[Command]:
        label = "run" if self.paused else "stop"
        return [
            Command("pause", "stop, or go on", self.toggle_pause, label=label),
            Command("next", "a step on", self.step),
            Command("back", "a step back", self.step_back),
            Command("faster", "speed up", partial(self.change_speed, 2)),
            Command("slower", "slow down", partial(self.change_speed, 0.5)),
        ]

    def toggle_pause(self) -> Reply:
        self.set_paused(not self.paused)
        return []

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.is_running_on = False

    def step(self) -> Reply:
        self.set_paused(True)
        return self.advance()

    def step_back(self) -> Reply:
        self.set_paused(True)
        self.behind = min(self.behind + 1, len(self.seen) - 1)
        return []

    def run_on(self) -> Reply:
        """Play with no waits until a shot that is a landmark, and stop there."""
        self.paused = False
        self.is_running_on = True
        return []

    def change_speed(self, factor: float) -> Reply:
        self.speed = min(max(self.speed * factor, SLOWEST), FASTEST)
        return []

    @property
    def delay(self) -> float | None:
        if self.paused or (self.has_ended and not self.behind):
            return None
        return 0.0 if self.is_running_on else self.shot.seconds / self.speed

    def advance(self) -> Reply:
        if self.behind:
            self.behind -= 1
        else:
            self.take_next_shot()
        if self.shot.stops or (self.is_running_on and self.shot.is_landmark):
            self.set_paused(True)
        return []

    def take_next_shot(self) -> None:
        """Add a new shot to those that have been seen, or note that none is left."""
        try:
            self.seen.append(next(self.later))
        except StopIteration:
            self.has_ended = True
        except InputError:  # A bot's fault must stay in sight.
            self.set_paused(True)
            raise

    def scene(self) -> Scene:
        scene = replace(self.shot.scene, takes_cells=False, wait=None)
        if self.paused:
            scene.title += ", stopped"
        elif self.speed != 1:
            scene.title += f", at {self.speed:g} times the speed"
        scene.suggested = (
            ("pause", "next", "back") if self.paused else ("pause", "faster", "slower")
        )
        return scene
