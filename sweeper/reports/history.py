"""`history`: the stored games, newest first."""

import json
from argparse import Namespace

from sweeper.modes.history import NO_GAMES, row_of, table
from sweeper.store.history import newest_games
from sweeper.store.store import Store
from sweeper.typed.pronouncing import pronounced

USUAL_LINES = 20
USUAL_ENTRIES = 1000  # of the JSON


def run(options: Namespace, store: Store) -> None:
    """Print the newest games as a table, as lines for a listener, or as JSON."""
    count = options.count or (USUAL_ENTRIES if options.json else USUAL_LINES)
    games = newest_games(store, count + 1)  # One more shows if there are older games.
    if options.json:
        fields = ("number", "kind", "state", "assisted", "seconds")
        entries = [
            {name: getattr(game, name) for name in fields} for game in games[:count]
        ]
        print(json.dumps(entries))
        return
    rows = [row_of(game, store) for game in games[:count]]
    if options.screen_reader:
        # A listener has no columns to keep, and hears a pause at each wide gap.
        for row in rows:
            print(pronounced("  ".join(row).rstrip()))
    else:
        for line in table(rows):
            print(line)
    if len(games) > count:
        print("There are older games too: add --count N.")
    if games:
        print("replay N reviews a game, and resume N goes on with it.")
    else:
        print(NO_GAMES)
