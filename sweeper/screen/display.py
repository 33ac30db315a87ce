"""What is on the screen: the mode's scene, a page of the message, and the keys."""

from minesweeper import Cell, State
from sweeper.english import printable
from sweeper.modes.base import Command
from sweeper.modes.navigator import Navigator
from sweeper.modes.replies import Reply, Slide
from sweeper.modes.scene import Listing, Scene
from sweeper.screen.board import odds_key
from sweeper.screen.canvas import Canvas
from sweeper.screen.chooser import draw_listing
from sweeper.screen.drawing import draw_scene
from sweeper.screen.footer import draw_footer
from sweeper.screen.keys import SHOWN_LABELS, keys_by_word, label_of
from sweeper.screen.layout import View, plan_for
from sweeper.screen.telling import pages_of
from sweeper.screen.text import Span, Text

FOCUS_MARGIN = 3  # cells round a hint, whose numbers must be in sight too
TIME_TO_READ = 1.0  # seconds; a scene that stays for less shows only its caption
PAUSED = "Paused. Press p, or click the board, to go on."
FIRST_WORDS = "Click a cell to open it. Right-click to flag a mine."
ANSWER_KEYS = [Span("yes", key="y"), Span("no", key="n")]


class Display:
    def __init__(self, navigator: Navigator, warnings: list[str]) -> None:
        """The store adds to `warnings`. They are shown until the next command."""
        self.navigator = navigator
        self.warnings = warnings
        self.view = View()
        self.focus: Cell | None = None  # the last that was brought into sight
        self.first_line = 0  # of a list
        self.question = ""
        self.tell([])

    def tell(self, reply: Reply) -> None:
        self.reply = reply
        self.page_at = 0

    def look(self) -> None:
        """Find out how things stand now."""
        self.scene = scene = self.navigator.mode.scene()
        has_slides = any(isinstance(part, Slide) for part in self.reply)
        parts = self.reply if has_slides else self.reply + scene.says
        self.pages = pages_of(parts, scene.boards if isinstance(scene, Scene) else None)
        self.page_at = min(self.page_at, len(self.pages) - 1)
        self.page = self.pages[self.page_at]
        # A proof that the scene itself tells can be gone through again.
        is_last = self.page is self.pages[-1]
        self.can_turn = not is_last or (len(self.pages) > 1 and not has_slides)

    def turn_page(self) -> None:
        if self.can_turn:
            self.page_at = (self.page_at + 1) % len(self.pages)
        else:
            self.tell([])

    def move_cursor(self, row: int, col: int) -> None:
        assert isinstance(self.scene, Scene)
        level = (self.page.boards or self.scene.boards).level
        self.view.cursor = (
            min(max(row, 0), level.height - 1),
            min(max(col, 0), level.width - 1),
        )

    def draw(self, canvas: Canvas, bound: dict[str, Command]) -> None:
        scene = self.scene
        self.message: list[Text] = [*map(printable, self.warnings), *self.page.lines]
        keys = self.offered_keys(bound)
        if isinstance(scene, Listing):
            shown, footer = draw_listing(canvas, scene, self.first_line)
            self.first_line = shown.start
            if shown.stop < len(scene.lines):
                keys.insert(0, Span("more", key="pgdn"))
        else:
            footer = self.draw_board(canvas, scene)
        if not footer:
            canvas.put(0, 0, Span("Too small: enlarge, or q"))
        elif self.question:
            draw_footer(canvas, footer, [f"{self.question} Go on?"], ANSWER_KEYS)
        else:
            draw_footer(canvas, footer, self.message, keys)

    def draw_board(self, canvas: Canvas, scene: Scene) -> range:
        """Returns the lines that are left for the footer."""
        mode = self.navigator.mode
        settings = self.navigator.context.settings
        boards = self.page.boards or scene.boards
        level = boards.level
        size = (canvas.width, canvas.height)
        self.move_cursor(*self.view.cursor)
        plan = plan_for(size, level, self.view, settings.cell_size, bool(scene.hunt))
        focus = (
            min(self.page.marks[-1].cells, default=None)
            if self.page.is_slide and self.page.marks
            else scene.focus
        )
        if plan and focus and focus != self.focus and not plan.board.shows(focus):
            view = View(focus, self.view.corner, FOCUS_MARGIN)
            plan = plan_for(size, level, view, settings.cell_size, bool(scene.hunt))
            self.view.cursor = focus
        self.focus = focus
        if plan is None:
            return range(0)
        self.view.corner = (plan.board.rows.start, plan.board.cols.start)
        draw_scene(
            canvas,
            plan,
            scene,
            self.page,
            self.view,
            mode.is_game,
            settings.dim_finished,
        )

        if scene.caption and mode.delay is not None and mode.delay < TIME_TO_READ:
            self.message = [scene.caption]
        if odds := self.page.odds or scene.odds:
            cursor = None if self.page.marks else self.view.cursor
            self.message.append(odds_key(boards, odds, plan.board, cursor))
        elif scene.tally:
            self.message.append([Span(scene.tally, "faint")])
        if scene.is_hidden:
            self.message = [PAUSED]
        elif (
            mode.is_game
            and not scene.hunt
            and scene.boards.state is State.READY
            and not scene.marks
        ):
            self.message.insert(0, FIRST_WORDS)
        return plan.footer

    def offered_keys(self, bound: dict[str, Command]) -> list[Span]:
        """The few that matter now. Each is a span with its label."""
        page = self.page
        spans = []
        words = [offer.word for offer in page.offers] + list(self.scene.suggested)
        place = (
            f" ({self.page_at + 1}/{len(self.pages)})" if len(self.pages) > 1 else ""
        )
        if page.next_up:
            spans.append(Span(page.next_up + place, key="enter"))
            words = []
        elif self.can_turn:
            label = "back to the start" if page is self.pages[-1] else "next"
            is_lead = self.page_at == 0 and not page.boards
            spans.append(Span("why" if is_lead else label + place, key="t"))
        if isinstance(self.scene, Listing):
            words.insert(0, "choose")
        keys = keys_by_word(bound)
        names = {offer.word: offer.name for offer in page.offers}
        way_out = "go back" if "go back" in keys else "menu"
        for word in dict.fromkeys([*words, way_out, "help", "quit"]):
            if word in keys:
                label = label_of(bound[keys[word][0]])
                label = f"{SHOWN_LABELS.get(label, label)} {names.get(word, '')}"
                spans.append(Span(label.strip(), key=keys[word][0]))
        return spans
