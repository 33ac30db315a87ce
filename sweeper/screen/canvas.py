"""One screenful of text, which also knows what a click on each place would hit."""

from typing import NamedTuple

from sweeper.screen.text import Span, length
from sweeper.screen.theme import RESET, Theme, sgr

Size = tuple[int, int]  # the terminal's columns and lines


class Piece(NamedTuple):
    """Part of a line, ready for the terminal."""

    x: int
    width: int
    text: str  # with its escape sequences
    key: str = ""  # what a click on it presses


class Canvas:
    """One screenful of styled text, held as pieces until its lines are asked for."""

    def __init__(self, size: Size, theme: Theme) -> None:
        self.size = size
        self.theme = theme
        self.width = size[0] - 1  # Writing in the last column could scroll the screen.
        self.height = size[1]
        self.pieces: list[list[Piece]] = [[] for _ in range(self.height)]

    def put(self, x: int, y: int, *spans: Span) -> None:
        """Write spans from a place on. What does not fit is cut off."""
        if not 0 <= y < self.height:
            return
        for span in spans:
            text = span.text[: max(self.width - x, 0)]
            if text:
                styled = sgr(self.theme, span.style) + text
                self.pieces[y].append(Piece(x, len(text), styled, span.key))
            x += len(text)

    def centre(self, y: int, *spans: Span) -> None:
        """Write spans in the middle of line `y`."""
        # The 1 is the screen's last column, which `width` leaves out.
        self.put(max(self.width - length(spans) + 1, 0) // 2, y, *spans)

    def lines(self) -> list[str]:
        """Every line of the screen, with its escape sequences."""
        lines = []
        for pieces in self.pieces:
            line = ""
            x = 0
            for piece in sorted(pieces):
                # On a very small screen, two things may want one place.
                if piece.x < x:
                    continue
                if piece.x > x:
                    line += RESET + " " * (piece.x - x)
                line += piece.text
                x = piece.x + piece.width
            lines.append(line)
        return lines

    def key_at(self, x: int, y: int) -> str:
        """The key that a click here stands for, if any."""
        if not 0 <= y < self.height:
            return ""
        for piece in self.pieces[y]:
            if piece.key and 0 <= x - piece.x < piece.width:
                return piece.key
        return ""
