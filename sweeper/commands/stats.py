"""`stats`: records, win rates and streaks."""

import json
from argparse import Namespace

from sweeper.modes import table
from sweeper.storage import records
from sweeper.storage.store import Store
from sweeper.view.records import record_lines


def run(options: Namespace, store: Store) -> None:
    leagues = table.leagues()
    summary = records.summary(store.entries(), leagues)
    if options.json:
        print(json.dumps(summary))
    else:
        print("\n".join(record_lines(summary, leagues)))
