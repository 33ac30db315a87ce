"""Odds as a table, or in words."""

import math
from collections import defaultdict

from minesweeper import FLAG, Cell, Game, Position
from solver import percent
from sweeper.guessing.analysis import Analysis
from sweeper.typed.places import places

ESTIMATES = "These odds are estimates: there are too many patterns to count."
MOST_COLUMNS = 15  # of a panel of odds, so that it fits a screen 80 wide


def odds_lines(boards: Game, analysis: Analysis, is_spoken: bool) -> list[str]:
    """The odds as a table or in words, with a note if they are only estimates."""
    if is_spoken:
        lines = odds_in_words(boards, analysis.odds, analysis.loose)
    else:
        lines = odds_table(boards.position(), analysis.odds)
    return lines if analysis.exact else [*lines, ESTIMATES]


def odds_table(position: Position, odds: dict[Cell, float]) -> list[str]:
    """The odds as a table. A wide board is cut into panels, one under another."""
    width = len(position.rows[0])
    panels = math.ceil(width / MOST_COLUMNS)
    panel_width = math.ceil(width / panels)
    lines: list[str] = []
    for left in range(0, width, panel_width):
        cols = range(left, min(left + panel_width, width))
        if lines:
            lines.append("")
        lines.append("    " + "".join(f"{col + 1:5}" for col in cols))
        for row, letters in enumerate(position.rows):
            texts = [cell_text(letters[col], odds.get((row, col))) for col in cols]
            lines.append(f"{row + 1:3}|" + "".join(f"{text:>5}" for text in texts))
    return lines


def cell_text(letter: str, chance: float | None) -> str:
    """What the table shows for a cell, from its letter in the position and its odds."""
    if letter == "0":
        return ""
    if chance is None or (letter == FLAG and chance == 1):
        return letter
    mark = "" if letter == "H" else letter  # In a position, H is a hidden cell.
    return f"{mark}{percent(chance)}%"


def odds_in_words(
    game: Game, odds: dict[Cell, float], loose: float | None
) -> list[str]:
    """The odds of the cells beside the numbers, safest first, and then of the rest."""
    cells_at = defaultdict(list)
    for cell in sorted(odds, key=lambda cell: odds[cell]):
        is_dealt_with = game.player_board[cell] == FLAG and odds[cell] == 1
        if any(map(game.is_open, game.neighbours[cell])) and not is_dealt_with:
            cells_at[percent(odds[cell])].append(cell)
    lines = [f"{risk}%: {places(cells)}." for risk, cells in cells_at.items()]
    if loose is not None:
        lines.append(f"Away from the numbers: {percent(loose)}%.")
    return lines
