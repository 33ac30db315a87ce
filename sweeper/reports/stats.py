"""`stats`: records, win rates and streaks."""

import json
from argparse import Namespace

from sweeper.modes.records import record_lines
from sweeper.store.records import Records
from sweeper.store.store import Store
from sweeper.typed.pronouncing import pronounced


def run(options: Namespace, store: Store) -> None:
    summary = Records(store).summary()
    if options.json:
        print(json.dumps(summary))
    else:
        for line in record_lines(summary):
            print(pronounced(line.text) if options.screen_reader else line.text)
