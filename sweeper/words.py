"""The board in words, for play without sight."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from minesweeper import (
    FLAG,
    GONE_OFF,
    HIDDEN,
    MINE,
    OPENABLE,
    QUESTION_MARK,
    WRONG_FLAG,
    Cell,
    Faces,
    Game,
    Position,
    name,
)
from solver import percent

FACES: dict[int | str, str] = {
    0: "blank",
    HIDDEN: "hidden",
    FLAG: "flagged",
    QUESTION_MARK: "question-marked",
    MINE: "a {thing}",
    GONE_OFF: "the {thing} that ended the game",
    WRONG_FLAG: "wrongly flagged",
}
IDLE = "Nothing happened: "  # how the reply to an idle move begins
MOST_TOLD = 9  # cells that one sentence describes one by one


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Sequence[str], joint: str = "and") -> str:
    """Cells have commas in their names, so semicolons part a longer list."""
    if len(items) < 3:
        return f" {joint} ".join(items)
    return f"{'; '.join(items[:-1])}; {joint} {items[-1]}"


def names(cells: Iterable[Cell]) -> str:
    return listed([name(cell) for cell in sorted(cells)])


def printable(text: str) -> str:
    return "".join(symbol if symbol.isprintable() else "?" for symbol in text)


def face_of(face: int | str, thing: str) -> str:
    return FACES.get(face, f"{'an' if face == 8 else 'a'} {face}").format(thing=thing)


def unfinished(game: Game, cells: Iterable[Cell]) -> Iterator[Cell]:
    """The numbers among these cells that still have a neighbour to open or flag."""
    board = game.player_board
    covered = {cell for cell, face in board.items() if face in OPENABLE}
    for cell in cells:
        if isinstance(board[cell], int) and not covered.isdisjoint(game.neighbours[cell]):
            yield cell


def look(game: Game, cell: Cell, thing: str) -> str:
    board, around = game.player_board, game.neighbours[game.on_board(cell)]
    parts = [f"At {name(cell)}: {face_of(board[cell], thing)}."]
    for face in dict.fromkeys(board[near] for near in around):
        cells = names(near for near in around if board[near] == face)
        parts.append(f"{face_of(face, thing).capitalize()}: {cells}.")
    return " ".join(parts)


def row_in_words(game: Game, typed: tuple[int], thing: str) -> str:
    row, _ = game.on_board((typed[0], 0))
    parts = []
    for face, run in groupby(range(game.level.width), key=lambda col: game.player_board[row, col]):
        first, *rest = (col + 1 for col in run)
        where = f"columns {first} to {rest[-1]}" if rest else f"column {first}"
        parts.append(f"{where} {face_of(face, thing)}")
    return f"Row {row + 1}: {'; '.join(parts)}."


def frontier(game: Game, thing: str) -> str:
    board, lines = game.player_board, []
    for cell in unfinished(game, board):
        faces = [board[near] for near in game.neighbours[cell]]
        found = [count(faces.count(FLAG), "flag")]
        found += [count(faces.count(MINE), f"shown {thing}")] if MINE in faces else []
        hidden = names(near for near in game.neighbours[cell] if board[near] in OPENABLE)
        lines.append(f"The {board[cell]} at {name(cell)} has {listed(found)}. Hidden: {hidden}.")
    return "\n".join(lines) or "There are no unfinished numbers."


def why_idle(game: Game, action: str, cell: Cell) -> str:
    """Why a move changed nothing."""
    face, around = game.player_board[cell], [game.player_board[c] for c in game.neighbours[cell]]
    if not isinstance(face, int):
        return "that cell has a flag" if face == FLAG else "only an open number can be chorded"
    if action == "mark" or not set(around) & set(OPENABLE):
        return "that cell is open already"
    return f"that {face} has {count(around.count(FLAG), 'flag')} round it, so it cannot be chorded"


def changes(before: Faces, after: Faces, thing: str) -> str:
    """What a move did."""
    changed = [cell for cell, face in after.items() if before[cell] != face]
    if len(changed) > MOST_TOLD:
        return f"{len(changed)} cells changed. Type frontier for the unfinished numbers."
    told = [f"{name(cell)} is {face_of(after[cell], thing)}" for cell in changed]
    return f"Now {listed(told)}." if told else ""


def odds_in_words(game: Game, odds: dict[Cell, float]) -> str:
    """The odds of the cells beside the numbers, safest first."""
    board, cells = game.player_board, defaultdict(list)
    for cell in sorted(odds, key=odds.__getitem__):
        if any(isinstance(board[near], int) for near in game.neighbours[cell]):
            cells[percent(odds[cell])].append(cell)
    return "\n".join(f"{risk}%: {names(cells[risk])}." for risk in cells)


def odds_table(position: Position, odds: dict[Cell, float]) -> list[str]:
    """A board with odds on its hidden cells, in panels that fit 80 columns."""
    width, lines = len(position.rows[0]), []
    across = -(-width // -(-width // 15))
    for left in range(0, width, across):
        cols = range(left, min(left + across, width))
        lines += ["", "   " + "".join(f"{col + 1:5}" for col in cols)]
        for row, faces in enumerate(position.rows):
            cells = [
                f"{faces[col].strip('H')}{percent(odds[row, col])}%"
                if (row, col) in odds and (faces[col], odds[row, col]) != (FLAG, 1)
                else faces[col].strip("0")
                for col in cols
            ]
            lines.append(f"{row + 1:3}" + "".join(f"{cell:>5}" for cell in cells))
    return lines[1:]
