"""Draw a captured terminal screen as SVG: `tmux capture-pane -p -e | python tools/picture.py`."""

import re
import sys
from html import escape

CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 20, 12
SIXTEEN = "000 c00 0c0 cc0 00e c0c 0cc e5e5e5 7f7f7f f00 0f0 ff0 5c5cff f0f 0ff fff"
THEMES = {"dark": ("#ddd", "#15171c"), "light": ("#222", "#fff")}


def colour(index: int) -> str:
    """The usual colour for one of xterm's 256."""
    if index < 16:
        return "#" + SIXTEEN.split()[index]
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    steps = ((index - 16) // 6**power % 6 for power in (2, 1, 0))
    return "#" + "".join(f"{step and 55 + 40 * step:02x}" for step in steps)


def restyle(pen: dict[int, str], parameters: str) -> None:
    """The pen holds ink at 3, paper at 4, bold at 1, underline at 24 and reverse at 7."""
    codes = (int(code or 0) for code in parameters.split(";"))
    for code in codes:
        if code in (38, 48):
            next(codes)
            pen[code // 10] = colour(next(codes))
        elif code in (0, 39, 49):
            for key in [code // 10] if code else list(pen):
                pen.pop(key, None)
        elif code >= 30:
            pen[code // 10 % 6 if code >= 90 else code // 10] = colour(
                code % 10 + 8 * (code >= 90)
            )
        else:
            pen[24 if code == 4 else code] = "on"


def svg(screen: str, ink: str, paper: str) -> str:
    lines, pen = screen.splitlines(), dict[int, str]()
    papers, letters = [], []
    for row, line in enumerate(lines):
        x, y = MARGIN, MARGIN + CELL_HEIGHT * row
        for parameters, text in re.findall(r"\x1b\[([0-9;]*)m|([^\x1b]+)", line):
            if not text:
                restyle(pen, parameters)
                continue
            front, back = (pen.get(3, ink), pen.get(4, paper))[:: -1 if 7 in pen else 1]
            size = f'width="{CELL_WIDTH * len(text)}" height="{CELL_HEIGHT}"'
            papers += [f'<rect x="{x}" y="{y}" {size} fill="{back}"/>'] * (
                back != paper
            )
            look = ' font-weight="bold"' * (
                1 in pen
            ) + ' text-decoration="underline"' * (24 in pen)
            for word in re.finditer(r"\S+", text):
                at = f'x="{x + CELL_WIDTH * word.start()}" y="{y + 15}"'
                letters.append(
                    f'<text {at} fill="{front}"{look}>{escape(word[0])}</text>'
                )
            x += CELL_WIDTH * len(text)
    size = f'width="{80 * CELL_WIDTH + 2 * MARGIN}" height="{len(lines) * CELL_HEIGHT + 2 * MARGIN}"'
    font = 'font-family="DejaVu Sans Mono,Menlo,monospace" font-size="16.6"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>'
    backdrop = f'<rect {size} rx="8" fill="{paper}"/><g shape-rendering="crispEdges">'
    return "\n".join(
        [head, backdrop, "".join(papers), "</g>", "".join(letters), "</svg>"]
    )


if __name__ == "__main__":
    print(svg(sys.stdin.read(), *THEMES[sys.argv[1] if sys.argv[1:] else "dark"]))
