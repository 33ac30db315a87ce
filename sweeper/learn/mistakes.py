"""Making a drill of a slip: the part of the board that matters, turned or mirrored."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from minesweeper import Cell, Game, Position
from sweeper.coach.coach import quick_coach
from sweeper.coach.review import judge_moves
from sweeper.coach.verdicts import verdict_on
from sweeper.learn.drills import Place, with_flags
from sweeper.patience import still_working
from sweeper.rules.moves import RecordedGame, TimedMove, window, with_faces

SEARCHING = "Looking for your mistakes"
MARGINS = (1, 2, 3, 5, 8)  # cells round a proof, tried in turn
MOST_FROM_A_GAME = 3


class Mistake(NamedTuple):
    """A mistake is a position to drill, which was made from a slip in a game."""

    position: Position
    lesson: str  # that covers it


class Slip(NamedTuple):
    """A slip is a needless risk that the player took in a game."""

    boards: Game  # as they were before the move
    cells: list[Cell]  # that the move opened


def mistakes_in(game: RecordedGame, moves: list[TimedMove]) -> Iterator[Mistake]:
    """Make mistakes to drill of the last few slips of a game.

    The game is given as it was before its moves.
    """
    slips = []
    for judged in judge_moves(game, moves, work=SEARCHING):
        if judged.risk.slip:
            cells = game.cells_at_risk(judged.move.action, judged.move.cell)
            # With no faces to replace, `with_faces` just copies the boards.
            slips.append(Slip(with_faces(game.boards, {}), cells))
            del slips[:-MOST_FROM_A_GAME]  # Keep only the latest.
    mistakes = (cut_out(slip) for slip in slips)
    return (mistake for mistake in mistakes if mistake is not None)


def tidied(position: Position) -> Position:
    """Return the position with flags on the obvious mines, and no other marks."""
    return Place(with_flags(position, ())).position


def cut_out(slip: Slip) -> Mistake | None:
    """Cut out the smallest window round a slip that needs the same idea as the board.

    If no window will do, the whole board is used. Return None if no cell is certainly
    safe.
    """
    still_working(SEARCHING)
    position = slip.boards.position()
    tidy = tidied(position)
    still_working(SEARCHING)
    whole = quick_coach(tidy)
    if not whole.analysis.safe:
        return None
    proof = whole.prove(set(whole.analysis.safe), slip.cells[0])
    still_working(SEARCHING)
    lesson = verdict_on(quick_coach(position), slip.cells).lesson or proof.idea
    for margin in MARGINS:
        still_working(SEARCHING)
        part = quick_coach(
            tidied(part_of(slip.boards, [proof.cell, *proof.numbers], margin))
        )
        hint = part.hint()
        is_open_to_error = any(0 < chance < 1 for chance in part.analysis.odds.values())
        if hint and is_open_to_error and hint.idea == proof.idea:
            return Mistake(part.position, lesson)
    return Mistake(whole.position, lesson)


def part_of(boards: Game, cells: list[Cell], margin: int) -> Position:
    """Return the part of a board round some cells, as a board of its own.

    Its numbers count only its own mines.
    """
    rows, cols = window(cells, margin, boards.level)
    moved = {  # where each cell of the window comes to lie
        (row, col): (row - rows.start, col - cols.start)
        for row, col in product(rows, cols)
    }
    mines = [moved[cell] for cell in boards.real_board if cell in moved]
    part = Game.from_mines(len(cols), len(rows), mines, seed=0)
    for cell in filter(boards.is_open, moved):
        part.player_board[moved[cell]] = part.clue(moved[cell])
    return part.position()
