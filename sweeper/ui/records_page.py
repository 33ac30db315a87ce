"""The Records page, on which a best time leads to its game."""

from collections.abc import Callable

from sweeper.modes.base import Mode
from sweeper.ui.pages import BACK, LINE_STEPS, Destination, Page
from sweeper.view.frame import Frame
from sweeper.view.page import draw_page, page_room
from sweeper.view.text import Span

KEYS = [Span("choose a game", key="tab"), Span("review it", key="enter"), BACK]


class RecordsPage(Page):
    def __init__(
        self, spans: list[Span], review: Callable[[int], Mode], back: Page
    ) -> None:
        super().__init__("Records", [], back)
        self.spans = spans
        self.review = review
        self.games = [span.key for span in spans if span.key]
        self.chosen = ""  # a game's number

    def draw(self, frame: Frame, remark: str) -> None:
        lines = []
        for place, span in enumerate(self.spans):
            is_chosen = bool(self.chosen) and span.key == self.chosen
            if is_chosen:
                self.at = place
            key = f"game {span.key}" if span.key else ""
            lines.append([Span(span.text, "chosen" if is_chosen else span.style, key)])
        if not self.chosen:
            self.at = max(min(self.at, len(lines) - page_room(frame)), 0)
        title = f"Records: {remark}" if remark else self.title
        draw_page(frame, title, lines, self.at, KEYS if self.games else [BACK])

    def press(self, key: str) -> Destination:
        clicked = {f"game {number}": number for number in self.games}.get(key)
        if clicked or (key == "enter" and self.games):
            return self.review(int(clicked or self.chosen or self.games[0]))
        if key == "tab" and self.games:
            place = self.games.index(self.chosen) + 1 if self.chosen else 0
            self.chosen = self.games[place % len(self.games)]
            return self
        if key in LINE_STEPS:
            self.chosen = ""
        return super().press(key)
