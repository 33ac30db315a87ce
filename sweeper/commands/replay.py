"""`replay --json`: the risks that a game took, as data."""

import json
from argparse import Namespace

from sweeper.coach.review import judge_moves
from sweeper.modes import table
from sweeper.storage.saved import reporting_damage
from sweeper.storage.store import Store


def run(options: Namespace, store: Store) -> None:
    saved = table.game_to_review(store, options.number)
    if not saved.over:
        store.mark_assisted(saved)
    with reporting_damage():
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
