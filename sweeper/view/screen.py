"""The whole screen for a scene: the window, its panels, the keys and the message."""

from solver import percent
from sweeper.view.board import draw_board, overlay, real_looks
from sweeper.view.footer import KEYS_KEPT, draw_message, key_name, message_lines
from sweeper.view.frame import Frame, border
from sweeper.view.layout import GAP, SIDEBAR, Layout, Screen, Window
from sweeper.view.scene import Scene, View
from sweeper.view.text import Span, Text, joined, length, paragraphs, wrapped

Line = list[Span]


def draw(frame: Frame, scene: Scene, view: View, keys: list[Span], wish: str) -> None:
    """`wish` is the cell size chosen in the menu."""
    layout = Screen(frame.width, frame.height).lay_out(scene, view, wish)
    if layout is None:
        frame.put(0, 0, Span("Too small: enlarge, or q"))
        return
    plan = layout.plan
    window = layout.window
    frame.board = layout.board
    draw_top(frame, layout, scene, view)
    looks = overlay(scene, view, frame, scene.cheating and plan.boards == 1)
    draw_board(frame, window, scene.game, view.cursor, looks)
    if plan.boards == 2:
        draw_cheat(frame, window._replace(x=window.x + window.width + GAP), scene, view)
    if plan.has_sidebar:
        draw_sidebar_and_message(frame, layout, scene, keys)
        return
    if plan.left or plan.right:
        right_x = window.x + window.width + 1
        draw_panel(frame, window.x - plan.left, window, plan.left - 1, scene.left_panel)
        draw_panel(frame, right_x, window, plan.right - 1, right_panel(scene, window))
    draw_message(frame, layout.message_y, scene.message, keys)


def draw_top(frame: Frame, layout: Layout, scene: Scene, view: View) -> None:
    """The gauges and the cursor's place. The title joins them if it has no line."""
    window = layout.window
    title = ""
    if window.top > 0:
        title_y = window.top - 2 if window.top > 2 else window.top - 1
        frame.centre(title_y, Span(scene.title, "bold"))
    elif not layout.plan.right:
        title = f" {scene.title} "
    left, middle, right = scene.gauges
    room = window.width - 2 - length(scene.gauges)
    place = f" {place_of_cursor(scene, view)} "
    if len(place) > room // 2 or len(place) + len(title) > room:
        place = ""
    # The middle gauge stays in the middle, unless a long title needs its room.
    before = (window.width - len(middle.text)) // 2 - 1 - len(left.text)
    before = min(max(before, len(title)), room - len(place))
    spans = [left, Span(title[:before].ljust(before), "label"), middle]
    spans += [Span(place.rjust(room - before), "frame"), right]
    frame.put(window.x, window.top, border(1), *spans, border(1))


def place_of_cursor(scene: Scene, view: View) -> str:
    row, col = view.cursor
    place = f"r{row + 1} c{col + 1}"
    if view.cursor in scene.odds and not scene.board_hidden:
        return f"{percent(scene.odds[view.cursor])}% at {place}"
    return place


def draw_cheat(frame: Frame, window: Window, scene: Scene, view: View) -> None:
    frame.bar(window.x, window.top, window.width, [Span("The real board", "label")])
    looks = overlay(scene, view, frame, False)
    if not scene.board_hidden:
        looks = real_looks(scene, frame)
    draw_board(frame, window, scene.game, view.cursor, looks)


def right_panel(scene: Scene, window: Window) -> list[Span]:
    """It has the title at its foot, if there is no line for that above the window."""
    if window.top > 0:
        return scene.right_panel
    title = [Span(f" {part}", "label") for part in scene.title.split(", ")]
    gap = window.bottom + 1 - window.top - len(scene.right_panel) - len(title)
    return [*scene.right_panel, *[border(0)] * gap, *title]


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


# ---- The sidebar ---------------------------------------------------------------------


def draw_sidebar_and_message(
    frame: Frame, layout: Layout, scene: Scene, keys: list[Span]
) -> None:
    """The sidebar lists the keys, unless it is needed for a long message's start."""
    window = layout.window
    lines: list[Line] = []
    if window.top == 0:
        lines += [[Span(part, "bold")] for part in scene.title.split(", ")]
        lines.append([])
    room = window.bottom + 1 - window.top - len(lines)
    overflow, message = split_message(frame, layout.message_y, scene.message, room)
    are_answers = len(keys) < KEYS_KEPT  # Those belong under their question.
    if overflow:
        lines += overflow
        room -= len(overflow)
    if not are_answers:
        lines += [key_line(key) for key in keys[max(len(keys) - room, 0) :]]
    for y, line in enumerate(lines[: window.bottom + 1 - window.top], window.top):
        frame.put(window.x + window.width + 2, y, *line)
    draw_message(frame, layout.message_y, message, keys if are_answers else [])


def split_message(
    frame: Frame, y: int, message: Text, sidebar_room: int
) -> tuple[list[Line], Text]:
    """The lines for the sidebar, and the rest of the message for the footer."""
    rest = paragraphs(message)
    overflow: list[Line] = []
    while len(message_lines(frame, joined("\n", *rest))) > frame.height - y:
        more = wrapped(rest[0], SIDEBAR - 1)
        if len(overflow) + len(more) > sidebar_room:
            break
        overflow += [*more, []]
        del rest[0]
    return overflow, joined("\n", *rest)


def key_line(key: Span) -> Line:
    name = Span(f"{key_name(key.key):>6}", "bold", key.key)
    return [name, Span(f" {key.text}", key=key.key)]
