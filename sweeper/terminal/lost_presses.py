"""Finds the presses of the mouse's buttons that tmux drops.

tmux 3.3a drops a press that comes within 0.3 s of a press of another button. Only the
dragging and the release arrive. But a press in another pane, dragged into ours, looks
much the same, and must not become a click. They differ in where the pointer was last
seen: a dropped press was made just there, while the other comes in from elsewhere.

tmux also drops a release that comes straight after another. If it drops both the press
and the release of a button, nothing is left to find.
"""

from sweeper.terminal.keys import Mouse

LONGEST_WAIT = 1.0  # seconds: tmux's 0.3, and the time for which a click may be held
NEAR_COLUMNS = 3  # how far the pointer may go between two reports of a click
NEAR_LINES = 1


class LostPresses:
    """Watches the mouse's reports for a button that is down with no press reported."""

    def __init__(self) -> None:
        self.latest = Mouse("move", "none", 0, 0)
        self.first: str | None = None  # the button whose press may hide the next one
        self.deadline = 0.0
        self.explained: set[str] = set()  # Reports of these buttons are no news.

    def forget(self) -> None:
        """Look for no lost press until another has been reported."""
        self.first = None

    def before(self, report: Mouse, held: set[str], now: float) -> Mouse | None:
        """Take in a report. Return the press that was dropped before it, if any.

        `held` has the buttons that are known to be down.
        """
        previous = self.latest
        self.latest = report
        if report.action == "press":
            self.first = report.button
            self.deadline = now + LONGEST_WAIT
            # urxvt reports hovering as dragging with the button that was last let go,
            # so these stay explained after they have come up.
            self.explained = held | {report.button}
            return None
        if self.first is None or report.action == "wheel":
            return None
        if report.button == "none":
            if previous.action == "release":
                # All the buttons are up, even if tmux has not said so.
                self.explained = {self.first}
            return None
        if report.button in self.explained:
            return None
        is_with_first = self.first in held
        self.forget()  # tmux never drops two presses in a row.
        if is_with_first or (now <= self.deadline and follows(report, previous)):
            return Mouse("press", report.button, previous.x, previous.y)
        return None


def follows(report: Mouse, previous: Mouse) -> bool:
    """Whether a release or a drag is that of a press at the previous report's place."""
    columns = abs(report.x - previous.x)
    lines = abs(report.y - previous.y)
    if report.action == "release":  # Any move on the way would have been reported.
        return columns == 0 and lines == 0
    if previous.action == "release":  # This is the slower button of a chord.
        return False
    if report.button == "right":  # It acts where it went down, however far it slides.
        return True
    return columns <= NEAR_COLUMNS and lines <= NEAR_LINES
