"""The mouse's buttons: which are down, and when that amounts to a click."""

from sweeper.terminal.keys import Mouse


class Buttons:
    def __init__(self) -> None:
        self.held: set[str] = set()

    def click(self, report: Mouse) -> str | None:
        """Take in a report. If it ends a click, return its button; two are "middle"."""
        if report.action == "press":
            if report.button in self.held:  # Its release was lost, so start afresh.
                self.held.clear()
            self.held.add(report.button)
        elif report.action == "release" and report.button in self.held:
            button = "middle" if len(self.held) > 1 else report.button
            self.held.clear()  # So the other button's release will do nothing.
            return button
        elif report.button == "none":
            self.held.clear()
        return None
