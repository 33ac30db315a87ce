"""`history`: the stored games, newest first."""

import json
from argparse import Namespace

from sweeper.modes.history import NO_GAMES, entry_text
from sweeper.store.history import newest_games
from sweeper.store.store import Store
from sweeper.typed.pronouncing import pronounced

USUAL_LINES = 20
USUAL_ENTRIES = 1000  # of the JSON


def run(options: Namespace, store: Store) -> None:
    count = options.count or (USUAL_ENTRIES if options.json else USUAL_LINES)
    games = newest_games(store, count + 1)
    if options.json:
        fields = ("number", "kind", "state", "assisted", "seconds")
        entries = [
            {name: getattr(game, name) for name in fields} for game in games[:count]
        ]
        print(json.dumps(entries))
        return
    for game in games[:count]:
        text = entry_text(game, store)
        print(pronounced(text) if options.screen_reader else text)
    if len(games) > count:
        print("There are older games too: add --count N.")
    print(
        "replay N reviews a game, and resume N goes on with it." if games else NO_GAMES
    )
