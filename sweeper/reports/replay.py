"""`replay --json`: the risks that a game took, as data."""

import json
from argparse import Namespace

from sweeper.coach.review import judge_moves
from sweeper.modes.base import Request
from sweeper.modes.review import game_to_review
from sweeper.store.store import Store


def run(options: Namespace, store: Store) -> None:
    """Judge the moves of a stored game, and print each gamble as JSON."""
    saved = game_to_review(store, Request("replay", number=options.number))
    judged = judge_moves(saved.unplayed(), saved.moves, in_full=True)
    risks = [
        {
            "move": each.number,
            "cell": each.move.cell,
            "risk": each.risk.chance,
            "slip": each.risk.slip,
            "least": each.risk.least,
            "poor": each.poor,
        }
        for each in judged
        if each.is_gamble
    ]
    print(json.dumps({"moves": len(saved.moves), "risks": risks}))
