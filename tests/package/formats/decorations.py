"""Ways in which people write a position out. Nothing here comes from the reader."""

import json
import random

from minesweeper import Game, Level


def played(seed, level=None):
    """A game in progress: some safe cells opened, and some of the mines flagged."""
    chance = random.Random(seed)
    while True:
        width, height = chance.randint(4, 16), chance.randint(4, 12)
        size = level or Level(width, height, max(2, width * height // 7))
        game = Game(size, seed=chance.randrange(10**9))
        game.reveal((chance.randrange(size.height), chance.randrange(size.width)))
        safe = [cell for cell in game.player_board if cell not in game.real_board]
        for cell in chance.choices(safe, k=chance.randint(0, 6)):
            if not game.over and not game.is_open(cell):
                game.reveal(cell)
        if game.over:
            continue
        share = chance.random()
        for cell in sorted(game.real_board):
            seen = any(map(game.is_open, game.neighbours[cell]))
            if seen and chance.random() < share:
                game.mark(cell)
        return game


def cells_of(position, hidden, zero, flag):
    symbols = {"H": hidden, "0": zero, "F": hidden if flag is None else flag}
    return [[symbols.get(letter, letter) for letter in row] for row in position.rows]


def without_flags(position):
    return position._replace(rows=tuple(row.replace("F", "H") for row in position.rows))


# ---- Cells to lines ------------------------------------------------------------------


def joined(gap):
    return lambda cells: [gap.join(row) for row in cells]


def ruled_from(first, after_label=" "):
    def lines(cells):
        size = len(str(first + len(cells[0]) - 1))
        rows = [" ".join(cell.rjust(size) for cell in row) for row in cells]
        labels = [str(first + col).rjust(size) for col in range(len(cells[0]))]
        ruler = " " * (2 + len(after_label)) + " ".join(labels)
        return [ruler] + [
            f"{n:2}{after_label}{row}" for n, row in enumerate(rows, first)
        ]

    return lines


def markdown(rule):
    def lines(cells):
        first, *rest = ["| " + " | ".join(row) + " |" for row in cells]
        return [first, "|" + f"{rule}|" * len(cells[0]), *rest]

    return lines


def numbered_markdown(cells):
    ruler = [" ", *[str(col + 1) for col in range(len(cells[0]))]]
    rows = [[str(number), *row] for number, row in enumerate(cells, 1)]
    return markdown("---")([ruler, *rows])


def boxed_cells(cells):
    rule = "+" + "---+" * len(cells[0])
    rows = ["| " + " | ".join(row) + " |" for row in cells]
    return [rule, *[line for row in rows for line in (row, rule)]]


def values(cells):
    def value(cell):
        return int(cell) if cell.lstrip("-").isdigit() else cell

    return [list(map(value, row)) for row in cells]


LISTED_LAYOUTS = {
    "packed": joined(""),
    "spaced": joined(" "),
    "commas": joined(","),
    "rulers from 0": ruled_from(0),
    "rulers from 1": ruled_from(1),
    "markdown": markdown("---"),
    "json": lambda cells: [json.dumps(values(cells))],
    "python": lambda cells: repr(values(cells)).replace("], ", "],\n ").split("\n"),
    "strings": lambda cells: [json.dumps(joined("")(cells))],
}
OTHER_LAYOUTS = {
    "wide": joined("  "),
    "tabs": joined("\t"),
    "semicolons": joined("; "),
    "rulers and bars": ruled_from(1, " | "),
    "rulers and colons": ruled_from(0, ": "),
    "rulers from 5": ruled_from(5),
    "aligned markdown": markdown(":-:"),
    "numbered markdown": numbered_markdown,
    "boxed cells": boxed_cells,
    "printed lists": lambda cells: [repr(row) for row in values(cells)],
    "tuples": lambda cells: [repr(tuple(row)) for row in values(cells)],
    "pretty json": lambda cells: json.dumps(values(cells), indent=2).split("\n"),
    "assigned": lambda cells: [
        "board = [",
        *[f"  '{''.join(r)}'," for r in cells],
        "]",
    ],
    "bracketed cells": lambda cells: ["[" + "][".join(row) + "]" for row in cells],
    "lettered rows": lambda cells: [
        f"{chr(65 + at)} {' '.join(row)}" for at, row in enumerate(cells)
    ],
    "rows counted down": lambda cells: [
        f"{len(cells) - at} {' '.join(row)}" for at, row in enumerate(cells)
    ],
}


# ---- Lines to lines ------------------------------------------------------------------


def prefixed(prefix):
    return lambda lines: [prefix + line for line in lines]


def underlined(mark, above=1, below=1):
    def wrap(lines):
        rule = [mark * max(map(len, lines))]
        return rule * above + lines + rule * below

    return wrap


def framed(corner, across, side, pad=""):
    def wrap(lines):
        width = max(map(len, lines))
        rule = corner + across * (width + 2 * len(pad)) + corner
        return [rule, *[f"{side}{pad}{x:{width}}{pad}{side}" for x in lines], rule]

    return wrap


# Each is listed with the marks that it draws, which a board must not use as well.
LISTED_WRAPS = {
    "quote": (prefixed("> "), ">"),
    "percent": (prefixed("% "), "%"),
    "slashes": (prefixed("// "), "/"),
    "rules": (underlined("-"), "-"),
    "frame": (framed("+", "-", "|"), "+"),
    "border": (framed("#", "#", "#"), "#"),
}
OTHER_WRAPS = {
    "quote of a quote": (prefixed("> > "), ">"),
    "hash": (prefixed("# "), "#"),
    "dashes": (prefixed("-- "), "-"),
    "bullets": (prefixed("* "), "*"),
    "rem": (prefixed("REM "), "REM"),
    "dollar": (prefixed("$ "), "$"),
    "backslashes": (lambda lines: [line + " \\" for line in lines], "\\"),
    "rule above": (underlined("=", below=0), "="),
    "rule below": (underlined("~", above=0), "~"),
    "stars": (underlined("*"), "*"),
    "padded frame": (framed("+", "-", "|", " "), "+ "),
    "drawn frame": (framed("\u253c", "\u2500", "\u2502"), ""),
    "border of at": (framed("@", "@", "@"), "@"),
    "padded border": (framed("#", "#", "#", " "), "#"),
    "title": (lambda lines: ["Stuck on 3 May, any ideas?", *lines, "Thanks!"], ""),
    "comment": (lambda lines: [lines[0] + "  <- start here", *lines[1:]], " "),
}
