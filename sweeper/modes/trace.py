"""A flood, played out call by call, with the stack of the calls that are waiting."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from minesweeper import Call, Cell, Faces, TracedGame, name, plural
from sweeper.coach.marks import Frame, Mark, Meaning, chosen, marked, say, waiting
from sweeper.modes.base import Back, Command, Context
from sweeper.modes.film import Film, Shot
from sweeper.modes.scene import Scene
from sweeper.rules.moves import with_faces

STEP_SECONDS = 0.5
SLOW_STEPS = 20  # After these, each step is shorter than the one before.
TITLE = "The recursive reveal"
CAPTION = "At a 0, spread calls itself for each hidden neighbour, and waits for it."
LEGEND = "Each waiting call shows its depth. The deepest is the first to go on."
INVITATION = "Step through the calls at your own pace, or let them run."


class Step(NamedTuple):
    """A step is the moment at which a call begins, or at which it returns."""

    call: Call
    is_return: bool


class Trace(Film):
    """This mode shows the flood of one move as a film, a call at a time."""

    def __init__(self, game: TracedGame, context: Context, waits: bool) -> None:
        """Make the film. If it `waits`, it starts paused at the first call."""
        super().__init__(context, shots_of(game))
        self.first_shot = self.shot
        self.set_paused(waits)

    def commands(self) -> list[Command]:
        return [Command("skip", "go on with the game", Back), *super().commands()]

    def scene(self) -> Scene:
        scene = super().scene()
        if self.paused and self.shot is self.first_shot:
            scene.tally = INVITATION
        if not scene.stack:
            scene.suggested = ("skip", "back")
        elif self.paused:
            scene.suggested = ("next", "back", "pause", "skip")
        else:
            scene.suggested = ("pause", "faster", "slower", "skip")
        return scene


def steps_of(calls: list[Call]) -> Iterator[Step]:
    """Yield the beginning and the return of each call, in the order they happened.

    A call has returned by the time that another begins which is no deeper.
    """
    stack: list[Call] = []
    for call in calls:
        while len(stack) > call.depth:
            yield Step(stack.pop(), is_return=True)
        stack.append(call)
        yield Step(call, is_return=False)
    while stack:
        yield Step(stack.pop(), is_return=True)


def shots_of(game: TracedGame) -> Iterator[Shot]:
    """Yield a shot for each step of the last flood, and one for its end.

    The board starts as it was before the move, and gains each call's clue.
    """
    faces: Faces = dict(game.history[-1])
    set_aside: set[Cell] = set()
    callers: list[Mark] = []
    # These are the same steps, but one ahead, so that a shot can say what comes next.
    later_steps = islice(steps_of(game.calls), 1, None)
    for count, step in enumerate(steps_of(game.calls), start=1):
        following = next(later_steps, None)
        call = step.call
        if call.is_set_aside:
            set_aside.add(call.cell)
        elif call.clue is not None:
            set_aside.discard(call.cell)
            faces[call.cell] = call.clue
        del callers[call.depth :]  # Only shallower calls are still waiting.

        if step.is_return:
            latest = marked(Meaning.RETURNING, [call.cell])
            news = say(return_text(call), latest)
        else:
            latest = chosen(call.cell)
            news = say(call_text(call, following), latest)
        kept = (marked(Meaning.SET_ASIDE, set_aside), *callers)
        scene = Scene(
            with_faces(game, faces),
            TITLE,
            says=[Frame(news, kept), next_text(step, following)],
            caption=CAPTION,
            tally=LEGEND,
            stack=(*callers, latest),
            focus=call.cell,
        )
        yield Shot(scene, STEP_SECONDS * min(SLOW_STEPS / count, 1))
        callers.append(waiting(call.cell, call.depth))

    ending = f"The flood is over, after {plural(len(game.calls), 'call')} of spread."
    yield Shot(Scene(with_faces(game, faces), TITLE, [ending], stack=()), 0)


def call_text(call: Call, following: Step | None) -> str:
    """Say who makes a call, and what it finds. The {} is for the mark of its cell."""
    who = "spread calls itself" if call.depth else "flood calls spread"
    if call.is_set_aside:
        outcome = "That is too deep, so the cell is set aside, as #, for later."
    elif call.clue is None:
        outcome = "It opens nothing."
    elif following and not following.is_return:
        outcome = f"It finds {call.clue}, so it spreads on."
    elif call.clue == 0:
        outcome = "It finds 0, but has nothing left to open."
    else:
        outcome = f"It finds {call.clue}, so it stops."
    return who + " for {}. " + outcome


def return_text(call: Call) -> str:
    """Say where a call returns to. The {} is for the mark of its cell."""
    caller = f"the call at depth {call.depth - 1}" if call.depth else "flood"
    return "The call at {} is done, and returns to " + caller + "."


def next_text(step: Step, following: Step | None) -> str:
    """Say what the next step will be."""
    if following is None:
        return "Next, the flood is over."
    call = following.call
    if following.is_return and call is step.call:
        return "Next, it returns."
    if following.is_return:
        return f"Next, depth {call.depth} has no more calls to make, and returns too."
    if not step.is_return:
        return f"Next, it calls spread for {name(call.cell)}, and waits."
    if call.depth == 0:
        return f"Next, flood calls spread again, for {name(call.cell)}."
    caller = f"depth {call.depth - 1}"
    return f"Next, {caller} goes on, and calls spread for {name(call.cell)}."
