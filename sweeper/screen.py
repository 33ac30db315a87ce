"""State in, lines out. Drawing and hit-testing share one geometry, and neither does any I/O."""

import re
import textwrap
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from minesweeper import HIDDEN, MINE, OPENABLE, Cell, Game
from solver import percent
from sweeper.theme import Look, Theme, heat

Size = tuple[int, int]  # the terminal's columns and lines
LEFT, RIGHT = 4, 2  # columns of frame beside the cells; the left has the row labels
NARROWEST = 24  # columns that the gauges need
ARROWS = {"left": " < ", "up": " ^ ", "down": " v ", "right": " > "}


class Span(NamedTuple):
    text: str
    style: str = ""
    key: str = ""  # what a click on it presses


@dataclass
class Scene:
    """What an activity wants shown."""

    game: Game
    title: str
    gauges: tuple[Span, Span, Span]  # over the board: left, middle and right
    message: str = ""
    looks: dict[Cell, Look] = field(default_factory=dict)  # drawn in place of a cell's face
    odds: dict[Cell, float] = field(default_factory=dict)
    cheating: bool = False
    veiled: bool = False
    aiming: bool = False  # outline the 3 x 3 area round the cursor
    spooky: bool = False
    left: list[Span] = field(default_factory=list)  # panels beside the board, a span a line
    right: list[Span] = field(default_factory=list)
    wait: float | None = None  # seconds until the scene changes by itself


@dataclass
class View:
    """What the player has done to the screen, rather than to the game."""

    cursor: Cell = (0, 0)
    corner: Cell = (0, 0)  # the top left cell in sight
    margin: int = 0  # cells to keep in sight round the cursor
    pressed: set[Cell] = field(default_factory=set)


class Frame:
    """One screenful, and what lies under each place of it."""

    def __init__(self, size: Size, theme: Theme) -> None:
        self.size, self.theme = size, theme
        self.width, self.height = size[0] - 1, size[1]  # The last column would scroll.
        self.pieces: list[list[tuple[int, int, str]]] = [[] for _ in range(self.height)]
        self.buttons: list[tuple[int, range, str]] = []
        self.origin, self.rows, self.cols = (0, 0), range(0), range(0)

    def put(self, x: int, y: int, *spans: Span) -> None:
        for text, style, key in spans:
            text = text[: max(self.width - x, 0)]
            if text and 0 <= y < self.height:
                self.pieces[y].append((x, len(text), self.theme.sgr(style) + text))
                self.buttons += [(y, range(x, x + len(text)), key)] if key else []
            x += len(text)

    def centre(self, y: int, *spans: Span) -> None:
        self.put(max(self.width - length(spans) + 1, 0) // 2, y, *spans)

    def bar(self, x: int, y: int, width: int, *parts: list[Span]) -> None:
        """A line of the window's frame, with these parts spread along it."""
        gap, more = divmod(max(width - 2 - sum(map(length, parts)), 0), max(len(parts) - 1, 1))
        spans = [Span(" ", "frame"), *parts[0]]
        for at, part in enumerate(parts[1:] or [[]]):
            spans += [Span(" " * (gap + (at < more)), "frame"), *part]
        self.put(x, y, *spans, Span(" ", "frame"))

    def lines(self) -> list[str]:
        lines = []
        for pieces in self.pieces:
            line, at = "", 0
            for x, width, text in sorted(pieces):
                line += ("\x1b[0m" + " " * (x - at) if x > at else "") + text
                at = x + width
            lines.append(line)
        return lines

    def cell_at(self, x: int, y: int) -> Cell | None:
        row, col = self.rows.start + y - self.origin[1], self.cols.start + (x - self.origin[0]) // 2
        return (row, col) if row in self.rows and col in self.cols else None

    def key_at(self, x: int, y: int) -> str:
        return next((key for line, xs, key in self.buttons if line == y and x in xs), "")


def length(spans: "list[Span] | tuple[Span, ...]") -> int:
    return sum(len(span.text) for span in spans)


def in_sight(corner: int, cursor: int, room: int, side: int, margin: int = 0) -> range:
    """Scroll no further than it takes to keep the cursor in sight."""
    room, margin = min(room, side), min(margin, (room - 1) // 2)
    first = max(min(max(min(corner, cursor - margin), cursor + margin - room + 1), side - room), 0)
    return range(first, first + room)


def draw(scene: Scene, view: View, keys: list[Span], size: Size, theme: Theme) -> Frame:
    frame, level = Frame(size, theme._replace(spooky=scene.spooky)), scene.game.level
    sides = [
        max((len(s.text) + 1 for s in panel), default=0) for panel in (scene.left, scene.right)
    ]
    if frame.width < sum(sides) + NARROWEST + 8:
        sides = [0, 0]
    below = 5 if frame.height >= 24 else 3  # lines for the message and the keys
    room = frame.height - 3 - below, (frame.width - sum(sides) - LEFT - RIGHT) // 2
    if room[0] < 1 or frame.width < NARROWEST:
        frame.put(0, 0, Span("Too small: enlarge, or q"))
        return frame
    frame.rows = in_sight(view.corner[0], view.cursor[0], room[0], level.height, view.margin)
    frame.cols = in_sight(view.corner[1], view.cursor[1], room[1], level.width, view.margin)
    width = max(LEFT + 2 * len(frame.cols) + RIGHT, NARROWEST)
    beside = scene.cheating and 2 * width + 2 <= frame.width
    x = sides[0] + (frame.width + 1 - sum(sides) - (2 * width + 2 if beside else width)) // 2
    x = min(x, frame.width - width)
    spare = room[0] - len(frame.rows)
    y = min(spare, 2 + spare // 4)
    frame.origin = x + LEFT, y + 2
    frame.centre(y - (2 if y > 2 else 1), Span(scene.title, "bold"))
    frame.bar(x, y, width, *([gauge] for gauge in scene.gauges))
    draw_board(frame, x, y + 1, width, view, overlay(scene, view, frame, x_ray=not beside), scene)
    bottom = y + 2 + len(frame.rows)
    draw_status(frame, x, bottom, width, view, scene, title="" if y else scene.title)
    if beside:
        frame.bar(x + width + 2, y, width, [Span("The real board", "label")])
        draw_board(frame, x + width + 2, y + 1, width, view, real_board(scene, frame), scene)
        frame.bar(x + width + 2, bottom, width, [])
    if any(sides):
        draw_panel(frame, x - sides[0], range(y, bottom + 1), sides[0] - 1, scene.left)
        draw_panel(frame, x + width + 1, range(y, bottom + 1), sides[1] - 1, scene.right)
    draw_message(frame, bottom + 1 + (spare > y), scene.message, keys)
    return frame


def real_board(scene: Scene, frame: Frame) -> dict[Cell, Look]:
    game, look = scene.game, frame.theme.look
    cells = [(row, col) for row in frame.rows for col in frame.cols]
    return {cell: look(MINE if cell in game.real_board else game.clue(cell)) for cell in cells}


def overlay(scene: Scene, view: View, frame: Frame, x_ray: bool) -> dict[Cell, Look]:
    """The cells that show something other than their face."""
    game, looks = scene.game, {}
    if scene.odds or (scene.cheating and x_ray):
        for cell in ((row, col) for row in frame.rows for col in frame.cols):
            if game.player_board[cell] not in OPENABLE:
                continue
            if scene.cheating and x_ray and cell in game.real_board:
                looks[cell] = frame.theme.look(MINE)  # No room for a second board: see through.
            elif cell in scene.odds:
                # Cells away from the numbers all have the same odds, which the message gives.
                loose = not any(
                    isinstance(game.player_board[c], int) for c in game.neighbours[cell]
                )
                looks[cell] = heat(scene.odds[cell], frame.theme.look(HIDDEN)[0] if loose else "")
    looks |= {c: ("  ", "pressed") for c in view.pressed if game.player_board.get(c) in OPENABLE}
    if scene.aiming:
        for row, col in view.cursor, *game.neighbours[view.cursor]:
            face = game.player_board[row, col]
            text = "  " if face == HIDDEN else frame.theme.look(face)[0]
            edged = {-1: "[" + text[0], 0: text, 1: text[0] + "]"}[col - view.cursor[1]]
            looks[row, col] = edged, "pumpkin"
    return looks | scene.looks


@cache
def painted(theme: Theme, what: Look | int | str, dark: bool, cursor: bool) -> str:
    text, style = what if isinstance(what, tuple) else theme.look(what)
    style = "doubt" if cursor and style == "hidden" else style  # Its ink is too faint to reverse.
    if not cursor or style == "gone off":  # That one must stay on red.
        return theme.sgr(style, dark) + text
    reversed_already = not theme.colours and style == "pumpkin"
    return theme.sgr(style, dark) + ("\x1b[27m" if reversed_already else "\x1b[7m") + text


def draw_board(
    frame: Frame, x: int, y: int, width: int, view: View, looks: dict[Cell, Look], scene: Scene
) -> None:
    theme, board, cols = frame.theme, scene.game.player_board, frame.cols
    # A label of two digits takes the room of two cells, so past 9 every other one is left out.
    labels = ""
    for col in cols:
        if col < 9 or col % 2:
            labels = labels.ljust(2 * (col - cols.start)) + str(col + 1)
    frame.put(x, y, Span((" " * LEFT + labels).ljust(width), "frame"))
    for line, row in enumerate(frame.rows, y + 1):
        cells = "".join(
            painted(
                theme,
                ("  ", "hidden") if scene.veiled else looks.get((row, col)) or board[row, col],
                (row + col) % 2 == 1,
                (row, col) == view.cursor and not scene.veiled,
            )
            for col in cols
        )
        frame.put(x, line, Span(f"{row + 1:3} ", "label" if row == view.cursor[0] else "frame"))
        frame.pieces[line].append((x + LEFT, 2 * len(cols), cells))
        frame.put(
            x + LEFT + 2 * len(cols), line, Span(" " * (width - LEFT - 2 * len(cols)), "frame")
        )


def draw_status(
    frame: Frame, x: int, y: int, width: int, view: View, scene: Scene, title: str
) -> None:
    level, (row, col) = scene.game.level, view.cursor
    more = {"left": frame.cols.start, "right": level.width - frame.cols.stop}
    more |= {"up": frame.rows.start, "down": level.height - frame.rows.stop}
    arrows = [
        Span(arrow, "chosen", f"scroll {way}") if more[way] else Span("   ", "frame")
        for way, arrow in ARROWS.items()
        if any(more.values())
    ]
    place = f"r{row + 1} c{col + 1}"
    if view.cursor in scene.odds and not scene.veiled:
        place = f"{percent(scene.odds[view.cursor])}% at {place}"
    place = f" {place:>9}"[-(width - 2 - length(arrows)) :]
    title = title[: width - 2 - length(arrows) - len(place)]
    frame.bar(x, y, width, [Span(title, "label")], [*arrows, Span(place, "frame")])


def draw_panel(frame: Frame, x: int, lines: range, width: int, spans: list[Span]) -> None:
    for at, y in enumerate(lines):
        span = spans[at] if at < len(spans) else Span("", "frame")
        margin = len(span.text) - len(span.text.lstrip()) if span.key else 0
        text = span.text[margin:]
        after = Span(" " * (width - len(span.text)), "frame", span.key)
        frame.put(x, y, Span(" " * margin, "frame", span.key), span._replace(text=text), after)


def wrapped(text: str, width: int) -> list[str]:
    """A cell's name stays on one line: its spaces are made unbreakable meanwhile."""
    lines = re.sub(r"row (\d+), column ", "row\xa0\\1,\xa0column\xa0", text).split("\n")
    parts = [part for line in lines for part in textwrap.wrap(line, width, break_on_hyphens=False)]
    return [part.replace("\xa0", " ") for part in parts]


def draw_message(frame: Frame, y: int, message: str, keys: list[Span]) -> None:
    """A long message takes the keys' line too, and a longer one offers the rest on a page."""
    width, room = min(frame.width - 1, 98), frame.height - y
    lines = wrapped(message, width)
    flowed = len(lines) > message.count("\n") + 1  # Then it reads better flush left.
    for at, line in enumerate(lines[:room]):
        more = [Span(" e more ", "chosen", "e")] if at + 1 == room < len(lines) else []
        if more:
            line = wrapped(line, width - length(more) - 1)[0]
        line = line.ljust(width - length(more) if flowed or more else 0)
        headline = 8 if line.startswith(("You win", "You lose")) else 0
        frame.centre(y + at, Span(line[:headline], "bold"), Span(line[headline:]), *more)
    if len(lines) < room:
        draw_keys(frame, min(frame.height - 1, y + max(len(lines), 5)), keys)


def key_name(key: str) -> str:
    return key.capitalize() if len(key) > 1 else key


def draw_keys(frame: Frame, y: int, keys: list[Span]) -> None:
    """As many keys as fit. The last three are the last to go."""
    keys = keys.copy()
    while len(keys) > 1 and sum(len(k.key) + len(k.text) + 3 for k in keys) - 2 > frame.width:
        del keys[max(len(keys) - 4, 0)]
    spans = []
    for text, _, key in keys:
        spans += [Span("  "), Span(key_name(key), "bold", key), Span(f" {text}", "", key)]
    frame.centre(y, *spans[1:])


def draw_page(title: str, spans: list[Span], at: int, keys: list[Span], frame: Frame) -> Frame:
    """A window of text, such as the menu or the help, scrolled to keep line `at` in sight."""
    width = min(max(len(title), *(len(span.text) for span in spans)) + 4, frame.width)
    room = max(frame.height - 3, 1)
    chosen = any(span.style == "chosen" for span in spans)
    shown = in_sight(0 if chosen else at, at, room, len(spans))
    x, y = (frame.width - width + 1) // 2, (room - len(shown)) // 3
    frame.bar(x, y, width, [Span(f" {title}", "label")])
    for line, span in enumerate(spans[shown.start : shown.stop], y + 1):
        text = f" {span.text}".ljust(width - 2)
        frame.bar(x, line, width, [Span(text, span.style or "frame", span.key)])
    more = [Span(" v more ", "chosen", "pgdn")] if shown.stop < len(spans) else []
    frame.bar(x, y + 1 + len(shown), width, [], more)
    draw_keys(frame, y + 2 + len(shown), keys)
    return frame
