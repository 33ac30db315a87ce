"""A board just as this game's typed play prints it, with its ruler and its counter.

Each cell has a fixed column, so a space is known to be a zero. The general reader
cannot always tell, since a flag that stops a flood leaves a zero beside a hidden cell.
A board that has been edited or quoted is still left to that reader.
"""

import re

from minesweeper import Position, column_labels
from sweeper.formats import notes, symbols
from sweeper.formats.board import Board
from sweeper.formats.symbols import BLANK
from sweeper.formats.text import Lines, PastedText

MEANINGS = dict.fromkeys(".?*@", "H") | dict.fromkeys("FX", "F")
COUNTER = re.compile(r" *Mines left: (?P<left>-?[0-9]{1,9})\b")
ROW = re.compile(r" *(?P<number>[0-9]{1,3}) \|(?P<cells>(?: [ 1-8.?*@FX])*)")


def read(lines: Lines) -> Board | None:
    """Read the board that typed play printed, if the text holds exactly one."""
    texts = [line.text.rstrip() for line in lines]
    counters = [found for found in map(COUNTER.match, texts) if found]
    if len(counters) != 1:
        return None
    [counter] = counters
    end = texts.index(counter.string)
    rows = last_rows(texts[:end])
    first_row = end - len(rows)
    ruler = last_ruler(texts[:first_row])
    width = len(ruler[-1].split()) if ruler else 0
    if not (rows and ruler) or max(map(len, rows)) > width:
        return None

    page = PastedText(lines, source=lines)
    page = page.keeping(lines[first_row - len(ruler) : end + 1], notes.REMARK)
    page = page.keeping(page.lines[:-1], "the mine counter")
    page = page.keeping(page.lines[len(ruler) :], notes.RULER)
    page = page.noting(notes.ROW_NUMBERS, part="the first column")

    grid = [list(row.ljust(width, BLANK)) for row in rows]
    cells = "".join(map("".join, grid))
    meanings = MEANINGS | {BLANK: "0"}
    used = {symbol: meanings[symbol] for symbol in meanings if symbol in cells}
    total = mine_total(int(counter["left"]), cells.count("F"), cells.count("X"))
    reading = notes.reading(width, len(rows), symbols.in_words(used), page.notes)
    return Board(Position(symbols.spelled(grid, used), total), None, reading=reading)


def mine_total(mines_left: int, flags: int, wrong_flags: int) -> int:
    """Work out the mine total from the counter and the flags.

    The counter goes down for every flag, even one that a loss shows as wrong.
    """
    return mines_left + flags + wrong_flags


def last_rows(texts: list[str]) -> list[str]:
    """The cells of the rows that end these lines, or [] unless they count from 1."""
    last = ROW.fullmatch(texts[-1]) if texts else None
    height = int(last["number"]) if last else 0
    if not 0 < height <= len(texts):
        return []
    rows = []
    for number, text in enumerate(texts[-height:], 1):
        found = ROW.fullmatch(text)
        if not found or int(found["number"]) != number:
            return []
        rows.append(found["cells"][1::2])  # A space comes before each cell.
    return rows


def last_ruler(texts: list[str]) -> list[str]:
    """The column numbers that end these lines, which may be written downwards."""
    width = len(texts[-1].split()) if texts else 0
    expected = [line.split() for line in column_labels(width)]
    ruler = texts[-len(expected) :]
    return ruler if width and [line.split() for line in ruler] == expected else []
