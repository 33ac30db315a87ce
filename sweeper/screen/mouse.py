"""The mouse's buttons, as in the desktop game.

The right button flags as it goes down. The left one opens as it comes up, so sliding
off the board cancels it. With both down, letting either go chords. So a right press on
a mine, and a left press on the number beside it, flag and chord in "1.5 clicks".

A click counts only if it ends on the target where it began: the board, a line of a
list, or the name of a key.
"""

from sweeper.terminal.keys import Mouse
from sweeper.terminal.lost_presses import LostPresses

WORDS = {"left": "reveal", "middle": "chord"}  # what each button does as it comes up
BOARD = "the board"  # as a target; any other target is named by its key


class Buttons:
    """Which buttons are down, and the commands that they give."""

    def __init__(self) -> None:
        self.held: set[str] = set()
        self.spent = False  # They have chorded, so the next release does nothing.
        self.doubtful = False  # The mouse has since moved as if no button were down.
        self.began_on = ""  # the target of the latest press
        self.lost_presses = LostPresses()

    def forget(self) -> None:
        """Start afresh. A release is lost if the terminal opens a menu of its own."""
        self.held = set()
        self.lost_presses.forget()

    def with_lost_press(self, report: Mouse, now: float) -> list[Mouse]:
        """The reports to act on: this one, after any press that tmux has dropped."""
        held = set() if self.doubtful else self.held
        press = self.lost_presses.before(report, held, now)
        return [press, report] if press else [report]

    def pending(self, target: str) -> str | None:
        """The command that letting a button go on a target would give now."""
        if not self.held or self.spent or target != self.began_on:
            return None
        if len(self.held) > 1:
            return "chord"
        (button,) = self.held
        return WORDS.get(button)

    def command(self, report: Mouse, target: str) -> str | None:
        """Take in a mouse report. Return the word of the command it gives, if any."""
        if report.action == "press":
            self.began_on = target
            return self.press(report.button)
        if report.action == "release":
            return self.release(report.button, target)
        if report.button == "none":
            # Some terminals say so even during a click, which must not cancel it.
            self.doubtful = True
        return None

    def press(self, button: str) -> str | None:
        """Note that a button has gone down. The right one, alone, gives "flag"."""
        # A second press of a held button, or a doubt, means that a release was lost.
        if button in self.held or self.doubtful:
            self.held = set()
        self.held.add(button)
        self.spent = False
        self.doubtful = False
        return "flag" if self.held == {"right"} else None

    def release(self, button: str, target: str) -> str | None:
        """Note that a button has come up. Return the command that it gives, if any."""
        # A release that names no button lets go of them all.
        released = self.held if button == "none" else self.held & {button}
        if not released:
            return None
        word = self.pending(target)
        self.held = self.held - released
        self.spent = True
        return word
