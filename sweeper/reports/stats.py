"""`stats`: records, win rates and streaks."""

import json
from argparse import Namespace

from sweeper.modes import table
from sweeper.store.records import Records
from sweeper.store.store import Store
from sweeper.view.records import record_lines


def run(options: Namespace, store: Store) -> None:
    leagues = table.leagues()
    summary = Records(store).summary(leagues)
    if options.json:
        print(json.dumps(summary))
    else:
        for line in record_lines(summary, leagues, options.screen_reader):
            print(line.text)
