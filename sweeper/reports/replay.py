"""`replay --json`: the risks that a game took, as data."""

import json
from argparse import Namespace

from sweeper.coach.review import judge_moves
from sweeper.modes import table
from sweeper.store import clean
from sweeper.store.store import Store


def run(options: Namespace, store: Store) -> None:
    saved = table.game_to_review(store, options.number)
    clean.spoil(store, saved.id, "its review has the odds")
    game = table.stored_module(saved.kind).unplayed(saved)
    gambles = [each for each in judge_moves(game, saved.moves) if each.is_gamble]
    risks = [
        {
            "move": each.number,
            "cell": each.move.cell,
            "risk": each.risk.chance,
            "slip": each.risk.slip,
        }
        for each in gambles
    ]
    print(json.dumps({"moves": len(saved.moves), "risks": risks}))
