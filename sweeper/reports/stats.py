"""`stats`: records, win rates and streaks."""

import json
from argparse import Namespace

from sweeper.modes.records import headline, rows_of, table
from sweeper.store.records import Json, Records
from sweeper.store.store import Store
from sweeper.typed.pronouncing import pronounced


def run(options: Namespace, store: Store) -> None:
    """Print the records as a table with details, for a listener, or as JSON."""
    summary = Records(store).summary()
    if options.json:
        print(json.dumps(summary))
    elif options.screen_reader:
        print(pronounced("\n".join(report_lines(summary, with_table=False))))
    else:
        print("\n".join(report_lines(summary, with_table=True)))


def report_lines(summary: Json, with_table: bool) -> list[str]:
    """The lines of the report: a headline, the table, and the details of each row.

    The table may be left out, since a listener needs only the details.
    """
    rows = rows_of(summary)
    lines = [line.text for line in headline(summary)]
    if rows and with_table:
        lines += ["", *table(rows)]
    for row in rows:
        lines += ["", f"{row.name}:"]
        lines += [f"  {line.text}" for line in row.details if line.text]
    return lines
