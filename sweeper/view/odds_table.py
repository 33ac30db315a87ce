"""A board with odds on its hidden cells, as plain text."""

import math
from typing import TYPE_CHECKING

from minesweeper import FLAG, Cell, Game, Position
from solver import percent
from sweeper.english import sentences
from sweeper.view.spoken import odds_in_words

if TYPE_CHECKING:
    from sweeper.guessing.analysis import Analysis

MOST_COLUMNS = 15  # of a panel, so that it fits a screen 80 wide


def odds_table(position: Position, odds: dict[Cell, float]) -> list[str]:
    """A wide board is cut into panels of equal width, one under another."""
    width = len(position.rows[0])
    panels = math.ceil(width / MOST_COLUMNS)
    panel_width = math.ceil(width / panels)
    lines = []
    for left in range(0, width, panel_width):
        cols = range(left, min(left + panel_width, width))
        lines.append("")
        lines.append("   " + "".join(f"{col + 1:5}" for col in cols))
        for row, letters in enumerate(position.rows):
            texts = [cell_text(letters[col], odds.get((row, col))) for col in cols]
            lines.append(f"{row + 1:3}" + "".join(f"{text:>5}" for text in texts))
    return lines[1:]


def cell_text(letter: str, chance: float | None) -> str:
    if letter == "0":
        return ""
    if chance is None or (letter == FLAG and chance == 1):
        return letter
    mark = "" if letter == "H" else letter
    return f"{mark}{percent(chance)}%"


def odds_text(game: Game, analysis: "Analysis", spoken: bool) -> str:
    """The odds of a board, for typed play."""
    if not spoken:
        return "\n".join(odds_table(game.position(), analysis.odds))
    return sentences(odds_in_words(game, analysis.odds), odds_notes(analysis))


def odds_caveat(analysis: "Analysis") -> str:
    return "" if analysis.exact else "These are estimates: too many patterns to count."


def odds_notes(analysis: "Analysis") -> str:
    """What goes with the odds that are shown beside the numbers."""
    if analysis.loose is None:
        return odds_caveat(analysis)
    elsewhere = f"Away from the numbers: {percent(analysis.loose)}%."
    return sentences(elsewhere, odds_caveat(analysis))
