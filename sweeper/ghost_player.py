"""Autoplay for GhostSweeper: the classic solver, and a plan for the jokers."""

from collections.abc import Iterator

import solver
from minesweeper import Cell
from solver import Knowledge, Move
from sweeper.analysis import Analysis
from sweeper.ghost import GhostGame

PACE = 0.3  # seconds that each move is charged, however fast it is shown
SMALL_RISK = 0.04  # A guess this safe is better than spending a joker.
LOOSE_WORTH = 0.5  # What a cell that touches no number is worth to a joker; one that does is 1.


def autoplay(game: GhostGame, jokers: bool = True) -> Iterator[Move]:
    """Play all three levels from the position alone, yielding each move once it is made."""
    while not game.over:
        level = game.level
        if game.first_turn:
            moves = [Move("reveal", (2, 2), "a ghost on the first turn costs only a joker")]
        else:
            known = Knowledge(game.position())
            moves = safe_moves(known) or [stuck(game, known, game.jokers if jokers else 0)]
        for move in moves:
            if game.level == level and not game.over and game.boards.player_board[move.cell] != 0:
                before = len(game.moves)
                getattr(game, move.action)(move.cell)
                if len(game.moves) > before:
                    game.watch.banked += PACE * game.watch.running
                    yield move._replace(reason=move.reason.replace("mine", "ghost"))


def safe_moves(known: Knowledge) -> list[Move]:
    # A ghost with nothing hidden round it would have been trapped and shown by now.
    hidden = set(known.unknown)
    while moves := known.deduce():
        if safe := [move for move in moves if move.action == "reveal"]:
            return safe
    alone = [cell for cell in sorted(known.unknown) if hidden.isdisjoint(known.neighbours[cell])]
    return [Move("reveal", cell, "a ghost there would be trapped already") for cell in alone]


def stuck(game: GhostGame, known: Knowledge, jokers: int) -> Move:
    guess, odds = solver.safest(known), Analysis(game.position()).odds
    if not jokers or odds[guess.cell] <= SMALL_RISK:
        return guess
    frontier = set().union(*known.around.values())

    def worth(centre: Cell) -> float:
        return sum(
            1 if c in frontier else LOOSE_WORTH for c in game.area(centre) if c in known.unknown
        )

    reason = f"any guess risks {solver.percent(odds[guess.cell])}%, and this area tells the most"
    return Move("joker", max(known.neighbours, key=worth), reason)
