"""Rows of text, laid out so that their columns line up."""

from collections.abc import Sequence


def in_columns(rows: Sequence[Sequence[str]], sides: str, gap: int) -> list[str]:
    """Make a line of each row. Every column is as wide as its longest text.

    `sides` has a character for each column: "<" keeps it left, and ">" right.
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        columns = zip(row, sides, widths, strict=True)
        texts = [f"{text:{side}{width}}" for text, side, width in columns]
        lines.append((" " * gap).join(texts).rstrip())
    return lines
