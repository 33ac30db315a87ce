"""The mouse's buttons, as in the desktop game.

The right button flags as it goes down. The left one opens as it comes up, so sliding
off the board cancels it. With both down, letting either go chords. So a right press on
a mine, and a left press on the number beside it, flag and chord in "1.5 clicks".
"""

from sweeper.terminal.keys import Mouse

WORDS = {"left": "reveal", "middle": "chord"}  # what each button does as it comes up


class Buttons:
    def __init__(self) -> None:
        self.held: set[str] = set()
        self.spent = False  # They have chorded, so the next release does nothing.
        self.doubtful = False  # The mouse has since moved as if no button were down.

    def forget(self) -> None:
        """Start afresh. A release is lost if the terminal opens a menu of its own."""
        self.held = set()

    @property
    def pending(self) -> str | None:
        """The command that letting a button go would give now."""
        if not self.held or self.spent:
            return None
        if len(self.held) > 1:
            return "chord"
        (button,) = self.held
        return WORDS.get(button)

    def command(self, report: Mouse) -> str | None:
        """Take in a report. Returns the word of the command that it gives, if any."""
        if report.action == "press":
            return self.press(report.button)
        if report.action == "release":
            return self.release(report.button)
        if report.button == "none":
            # Some terminals say so even during a click, which must not cancel it.
            self.doubtful = True
        return None

    def press(self, button: str) -> str | None:
        if button in self.held or self.doubtful:
            self.forget()
        self.held.add(button)
        self.spent = False
        self.doubtful = False
        return "flag" if self.held == {"right"} else None

    def release(self, button: str) -> str | None:
        released = self.held if button == "none" else self.held & {button}
        if not released:
            return None
        word = self.pending
        self.held = self.held - released
        self.spent = True
        return word
