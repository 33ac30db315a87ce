"""Draw a terminal's screen as SVG: one that tmux has captured, or a run of a command.

    tmux capture-pane -p -e -N | python tools/picture.py [dark | light]
    python tools/picture.py dark 20 'python solver.py intermediate'

The second films so many seconds in tmux, as an SVG that plays again and again.
"""

import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

FRAME_SECONDS = 0.1
FEWEST_COLUMNS = 80

# Sizes in pixels.
CELL_WIDTH = 10
CELL_HEIGHT = 20
BASELINE = 15  # from the top of a cell
MARGIN = 12
CORNER_RADIUS = 8
FONT_SIZE = 16.6  # At this size, the font's letters are CELL_WIDTH apart.
FONT_FAMILY = "DejaVu Sans Mono,Menlo,monospace"

# xterm's 256 colours are 16 basic ones, a cube of red, green and blue, and 24 greys.
NORMAL_COLOURS = ["#000", "#c00", "#0c0", "#cc0", "#00e", "#c0c", "#0cc", "#e5e5e5"]
BRIGHT_COLOURS = ["#7f7f7f", "#f00", "#0f0", "#ff0", "#5c5cff", "#f0f", "#0ff", "#fff"]
BASIC_COLOURS = NORMAL_COLOURS + BRIGHT_COLOURS
CUBE_START = 16
CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
GREYS_START = 232
DARKEST_GREY = 8
GREY_STEP = 10

# The codes of a style sequence, such as the 1 and the 31 in ESC [ 1 ; 31 m.
RESET = 0
BOLD = 1
FAINT = 2
UNDERLINE = 4
REVERSE = 7
BASIC_INKS = [*range(30, 38), *range(90, 98)]  # in the order of BASIC_COLOURS
BASIC_PAPERS = [*range(40, 48), *range(100, 108)]
INDEXED_INK = 38  # This and the next are followed by a 5, and one of the 256 colours.
INDEXED_PAPER = 48
DEFAULT_INK = 39
DEFAULT_PAPER = 49
FAINT_INK = "#888"

STYLE_OR_TEXT = re.compile(r"\x1b\[([0-9;]*)m|([^\x1b]+)")


class Pen(NamedTuple):
    """How text is drawn. A theme is the pen that a screen starts with."""

    ink: str
    paper: str
    bold: bool = False
    underline: bool = False
    reverse: bool = False


class Span(NamedTuple):
    """Text in one style, and where its top left corner lies."""

    text: str
    x: int
    y: int
    pen: Pen


THEMES = {
    "dark": Pen(ink="#ddd", paper="#15171c"),
    "light": Pen(ink="#222", paper="#fff"),
}


def colour(index: int) -> str:
    """The usual colour for one of xterm's 256."""
    if index < CUBE_START:
        return BASIC_COLOURS[index]
    if index >= GREYS_START:
        grey = DARKEST_GREY + GREY_STEP * (index - GREYS_START)
        return f"#{grey:02x}{grey:02x}{grey:02x}"
    red_and_green, blue = divmod(index - CUBE_START, len(CUBE_LEVELS))
    red, green = divmod(red_and_green, len(CUBE_LEVELS))
    return "#" + "".join(f"{CUBE_LEVELS[step]:02x}" for step in (red, green, blue))


def indexed_colour(codes: Iterator[int]) -> str:
    """The colour in the two codes that follow INDEXED_INK or INDEXED_PAPER."""
    next(codes)  # the 5
    return colour(next(codes))


def restyled(pen: Pen, parameters: str, theme: Pen) -> Pen:
    """The pen after a style sequence with these parameters."""
    codes = (int(code or RESET) for code in parameters.split(";"))
    for code in codes:
        if code == RESET:
            pen = theme
        elif code == BOLD:
            pen = pen._replace(bold=True)
        elif code == FAINT:
            pen = pen._replace(ink=FAINT_INK)
        elif code == UNDERLINE:
            pen = pen._replace(underline=True)
        elif code == REVERSE:
            pen = pen._replace(reverse=True)
        elif code in BASIC_INKS:
            pen = pen._replace(ink=colour(BASIC_INKS.index(code)))
        elif code in BASIC_PAPERS:
            pen = pen._replace(paper=colour(BASIC_PAPERS.index(code)))
        elif code == INDEXED_INK:
            pen = pen._replace(ink=indexed_colour(codes))
        elif code == INDEXED_PAPER:
            pen = pen._replace(paper=indexed_colour(codes))
        elif code == DEFAULT_INK:
            pen = pen._replace(ink=theme.ink)
        elif code == DEFAULT_PAPER:
            pen = pen._replace(paper=theme.paper)
    return pen


def spans(lines: list[str], theme: Pen) -> Iterator[Span]:
    """The screen's text, cut at each change of style. A style outlasts its line."""
    pen = theme
    for row, line in enumerate(lines):
        x = MARGIN
        y = MARGIN + CELL_HEIGHT * row
        for parameters, text in STYLE_OR_TEXT.findall(line):
            if text:
                yield Span(text, x, y, as_seen(pen))
                x += CELL_WIDTH * len(text)
            else:
                pen = restyled(pen, parameters, theme)


def as_seen(pen: Pen) -> Pen:
    """The same look without `reverse`: the ink and the paper change places."""
    if pen.reverse:
        return pen._replace(ink=pen.paper, paper=pen.ink, reverse=False)
    return pen


def draw_paper(span: Span) -> str:
    """The rectangle behind a span."""
    size = f'width="{CELL_WIDTH * len(span.text)}" height="{CELL_HEIGHT}"'
    return f'<rect x="{span.x}" y="{span.y}" {size} fill="{span.pen.paper}"/>'


def draw_words(span: Span) -> str:
    """A span's words. Each is placed by itself, because SVG collapses spaces."""
    look = f'fill="{span.pen.ink}"'
    if span.pen.bold:
        look += ' font-weight="bold"'
    if span.pen.underline:
        look += ' text-decoration="underline"'
    drawn = ""
    for word in re.finditer(r"\S+", span.text):
        x = span.x + CELL_WIDTH * word.start()
        y = span.y + BASELINE
        drawn += f'<text x="{x}" y="{y}" {look}>{escape(word[0])}</text>'
    return drawn


def drawn(shown: Iterable[Span], theme: Pen) -> str:
    """Any paper that is not the backdrop's, and the words on top."""
    in_order = sorted(shown)
    papers = [draw_paper(span) for span in in_order if span.pen.paper != theme.paper]
    return "".join([*papers, *map(draw_words, in_order)])


def animated(screens: list[str], theme: Pen) -> Iterator[str]:
    """Each span is drawn once for each stretch of time in which it is on the screen."""
    stretches = defaultdict(list)
    since: dict[Span, int] = {}
    for now, screen in enumerate([*screens, ""]):
        shown = set(spans(screen.splitlines(), theme))
        for span in since.keys() - shown:
            stretches[since.pop(span), now].append(span)
        since |= dict.fromkeys(shown - since.keys(), now)
    for (start, stop), group in sorted(stretches.items()):
        times = f"0;{start / len(screens):.3g};{stop / len(screens):.3g}"
        yield (
            f'<g opacity="{int(start == 0)}"><animate attributeName="opacity" '
            f'values="0;1;0" keyTimes="{times}" calcMode="discrete" '
            f'dur="{len(screens) * FRAME_SECONDS:g}s" repeatCount="indefinite"/>'
            f"{drawn(group, theme)}</g>"
        )


def svg(screens: list[str], theme: Pen) -> str:
    """The whole picture. It moves, if there is more than one screen."""
    lines = screens[0].splitlines()
    columns = max(len(STYLE_OR_TEXT.sub(r"\2", line)) for line in lines)
    width = max(columns, FEWEST_COLUMNS) * CELL_WIDTH + 2 * MARGIN
    height = len(lines) * CELL_HEIGHT + 2 * MARGIN
    size = f'width="{width}" height="{height}"'
    font = f'font-family="{FONT_FAMILY}" font-size="{FONT_SIZE}"'
    is_film = len(screens) > 1
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>',
        f'<rect {size} rx="{CORNER_RADIUS}" fill="{theme.paper}"/>',
        '<g shape-rendering="crispEdges">',  # no seams between the papers
        *(animated(screens, theme) if is_film else [drawn(spans(lines, theme), theme)]),
        "</g></svg>",
    ]
    return "\n".join(parts)


def filmed(command: str, seconds: float) -> list[str]:
    """The screens of a command, from its first, in a tmux of its own."""

    def tmux(*words: str) -> str:
        server = ["tmux", "-u", "-L", "picture", "-f", "/dev/null"]
        return subprocess.check_output([*server, *words], encoding="utf-8")

    tmux("new", "-d", "-x", "80", "-y", "24", f"TERM=tmux-256color {command}")
    screens: list[str] = []
    try:
        while not tmux("capture-pane", "-p").strip():
            time.sleep(FRAME_SECONDS)
        began = time.monotonic()
        while len(screens) * FRAME_SECONDS < seconds:
            screens.append(tmux("capture-pane", "-p", "-e", "-N"))
            time.sleep(max(began + len(screens) * FRAME_SECONDS - time.monotonic(), 0))
    finally:
        tmux("kill-server")
    return screens


if __name__ == "__main__":
    theme_name, *film = sys.argv[1:] or ["dark"]
    captured = filmed(film[1], float(film[0])) if film else [sys.stdin.read()]
    print(svg(captured, THEMES[theme_name]))
