"""`stats`: records, win rates and streaks."""

import json
from argparse import Namespace

from sweeper.modes.records import record_lines
from sweeper.store.records import Records
from sweeper.store.store import Store


def run(options: Namespace, store: Store) -> None:
    summary = Records(store).summary()
    lines = (
        [json.dumps(summary)]
        if options.json
        else [line.text for line in record_lines(summary)]
    )
    print(*lines, sep="\n")
