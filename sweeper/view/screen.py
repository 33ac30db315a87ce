"""The whole screen for a scene: where the window, its panels and the message go."""

from typing import NamedTuple

from solver import percent
from sweeper.view.board import LEFT, RIGHT, draw_board, overlay, real_looks
from sweeper.view.footer import draw_message
from sweeper.view.frame import CELL_WIDTH, Frame, Geometry, Size, border, in_sight
from sweeper.view.scene import Scene, View
from sweeper.view.text import Span, length
from sweeper.view.theme import Theme

NARROWEST = 24  # columns that the gauges need
NARROWEST_WITH_PANELS = 32
BORDER_LINES = 3  # the gauges, the ruler and the status line
GAP = 2  # columns between the two boards of the cheat


class Window(NamedTuple):
    """The board with its border."""

    x: int
    top: int
    bottom: int
    width: int


def draw(scene: Scene, view: View, keys: list[Span], size: Size, theme: Theme) -> Frame:
    frame = Frame(size, theme._replace(spooky=scene.spooky))
    left, right = panel_widths(scene, frame)
    footer_lines = 5 if frame.height >= 24 else 3
    room_for_rows = frame.height - BORDER_LINES - footer_lines
    room_for_cols = (frame.width - left - right - LEFT - RIGHT) // CELL_WIDTH
    if room_for_rows < 1 or frame.width < NARROWEST:
        frame.put(0, 0, Span("Too small: enlarge, or q"))
        return frame

    level = scene.game.level
    first_row, first_col = view.corner
    row, col = view.cursor
    rows = in_sight(first_row, row, room_for_rows, level.height, view.margin)
    cols = in_sight(first_col, col, room_for_cols, level.width, view.margin)

    width = max(LEFT + CELL_WIDTH * len(cols) + RIGHT, NARROWEST)
    two_boards = scene.cheating and 2 * width + GAP <= frame.width
    whole_width = 2 * width + GAP if two_boards else width
    x = left + (frame.width + 1 - left - right - whole_width) // 2
    spare_lines = room_for_rows - len(rows)
    top = min(spare_lines, 2 + spare_lines // 4)
    window = Window(min(x, frame.width - width), top, top + 2 + len(rows), width)
    frame.board = Geometry(window.x + LEFT, top + 2, rows, cols)

    draw_window(frame, window, scene, view, scene.cheating and not two_boards)
    if two_boards:
        draw_cheat(frame, window._replace(x=window.x + width + GAP), scene, view)
    if left or right:
        draw_panel(frame, window.x - left, window, left - 1, scene.left_panel)
        draw_panel(frame, window.x + width + 1, window, right - 1, scene.right_panel)
    blank_line = 1 if spare_lines > top else 0
    draw_message(frame, window.bottom + 1 + blank_line, scene.message, keys)
    return frame


def panel_widths(scene: Scene, frame: Frame) -> tuple[int, int]:
    """The columns that the panels take, each with its gap; none on a narrow screen."""
    left = max((len(span.text) + 1 for span in scene.left_panel), default=0)
    right = max((len(span.text) + 1 for span in scene.right_panel), default=0)
    if frame.width - left - right < NARROWEST_WITH_PANELS:
        return 0, 0
    return left, right


def draw_window(
    frame: Frame, window: Window, scene: Scene, view: View, see_through: bool
) -> None:
    title_y = window.top - 2 if window.top > 2 else window.top - 1
    frame.centre(title_y, Span(scene.title, "bold"))
    frame.bar(window.x, window.top, window.width, *[[gauge] for gauge in scene.gauges])
    looks = overlay(scene, view, frame, see_through)
    draw_board(frame, window.x, window.width, scene, view.cursor, looks)
    draw_status(frame, window, scene, view)


def draw_cheat(frame: Frame, window: Window, scene: Scene, view: View) -> None:
    frame.bar(window.x, window.top, window.width, [Span("The real board", "label")])
    looks = real_looks(scene, frame)
    draw_board(frame, window.x, window.width, scene, view.cursor, looks)
    frame.bar(window.x, window.bottom, window.width, [])


def draw_status(frame: Frame, window: Window, scene: Scene, view: View) -> None:
    """The line under the board. It has the title too, if there is no room above."""
    arrows = scroll_arrows(frame.board, scene)
    room = window.width - 2 - length(arrows)
    row, col = view.cursor
    place = f"r{row + 1} c{col + 1}"
    if view.cursor in scene.odds and not scene.board_hidden:
        place = f"{percent(scene.odds[view.cursor])}% at {place}"
    place = f" {place:>9}"[-room:]
    title = scene.title[: room - len(place)] if window.top == 0 else ""
    ending = [*arrows, Span(place, "frame")]
    frame.bar(window.x, window.bottom, window.width, [Span(title, "label")], ending)


def scroll_arrows(geometry: Geometry, scene: Scene) -> list[Span]:
    """A button for each way in which the board goes on, if it does in any."""
    level = scene.game.level
    ways = [
        ("left", " < ", geometry.cols.start > 0),
        ("up", " ^ ", geometry.rows.start > 0),
        ("down", " v ", geometry.rows.stop < level.height),
        ("right", " > ", geometry.cols.stop < level.width),
    ]
    if not any(goes_on for _, _, goes_on in ways):
        return []
    return [
        Span(arrow, "chosen", f"scroll {way}") if goes_on else border(len(arrow))
        for way, arrow, goes_on in ways
    ]


def draw_panel(
    frame: Frame, x: int, window: Window, width: int, spans: list[Span]
) -> None:
    for index, y in enumerate(range(window.top, window.bottom + 1)):
        span = spans[index] if index < len(spans) else border(0)
        # A button's colours start at its text, but a click anywhere on the line counts.
        text = span.text.lstrip() if span.key else span.text
        before = Span(" " * (len(span.text) - len(text)), "frame", span.key)
        after = Span(" " * (width - len(span.text)), "frame", span.key)
        frame.put(x, y, before, span._replace(text=text), after)
