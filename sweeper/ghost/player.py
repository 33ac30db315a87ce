"""Autoplay for GhostSweeper: the classic solver, and a plan for the jokers."""

from collections.abc import Iterator

import solver
from minesweeper import Cell
from solver import Knowledge, Move
from sweeper.ghost import GhostGame
from sweeper.guessing.analysis import Analysis
from sweeper.rules.moves import Action

PACE = 0.3  # seconds that each move is charged, however fast it is shown
SMALL_RISK = 0.04  # A guess this safe is better than spending a joker.
LOOSE_WORTH = 0.5  # to a joker, of a cell that touches no number; one that does is 1
FIRST_MOVE = Move("reveal", (2, 2), "a ghost on the first turn costs only a joker")


def autoplay(game: GhostGame) -> Iterator[Move]:
    """Play all three levels from the position alone, yielding each move once made."""
    while not game.over:
        level = game.level
        for move in next_moves(game):
            if game.over or game.level != level:
                break
            if game.apply(Action(move.action), move.cell):
                if game.watch.running:
                    game.watch.earlier_seconds += PACE
                yield move._replace(reason=move.reason.replace("mine", "ghost"))


def next_moves(game: GhostGame) -> list[Move]:
    """Some safe moves or, if there are none, one guess or one joker."""
    if game.first_turn:
        return [FIRST_MOVE]
    known = Knowledge(game.position())
    if moves := safe_moves(known):
        return moves
    guess = solver.safest(known)
    risk = Analysis(game.position()).odds[guess.cell]
    if game.jokers and risk > SMALL_RISK:
        return [joker_move(game, known, risk)]
    return [guess]


def safe_moves(known: Knowledge) -> list[Move]:
    """Some tiles that are certainly safe. Ghosts need no flags."""
    covered = set(known.unknown)
    while moves := known.deduce():
        if safe := [move for move in moves if move.action == "reveal"]:
            return safe
    # A ghost with no covered tile round it would have been trapped and shown by now.
    return [
        Move("reveal", cell, "a ghost there would be trapped already")
        for cell in sorted(known.unknown)
        if covered.isdisjoint(known.neighbours[cell])
    ]


def joker_move(game: GhostGame, known: Knowledge, risk: float) -> Move:
    """A joker where it uncovers the most unknown tiles, those by the numbers first."""
    loose = solver.loose_cells(known)

    def worth(centre: Cell) -> float:
        tiles = known.unknown.intersection(game.area(centre))
        return sum(LOOSE_WORTH if tile in loose else 1 for tile in tiles)

    reason = f"any guess risks {solver.percent(risk)}%, and this area tells the most"
    return Move("joker", max(known.neighbours, key=worth), reason)
