"""Replacing a damaged store with all that can still be read of it.

The new store is built beside the old. Only when it is whole does its name get the
ending `RESCUED`. Until then the old one is untouched; from then on, the next process to
use the store finishes the swap. So a rescue may be cut short at any point.
"""

import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any, BinaryIO

from minesweeper import plural
from sweeper.store import schema
from sweeper.store.connection import RESCUED, connect, passing_over_damage

COMPANIONS = ("", "-journal", "-wal", "-shm")  # endings of the files of one database
MAGIC = b"SQLite format 3\0"  # how every such file begins
PAGE_SIZE = range(16, 18)  # the bytes of its header that say how long a page is
PAGE_COUNT = range(28, 32)  # and those that say how many pages it has
MOST_PADDING = 2**26  # bytes. A garbled header may claim terabytes.
SINGLE_STEPS = 5000  # Over so many bad rows in a row, each one is tried.
MOST_FAILURES = SINGLE_STEPS + 40  # After that, each step is twice as long as the last.


def rescue(path: str) -> str:
    """Rescue a store, and say how it went. The caller holds the lock on it."""
    rescued = path + RESCUED
    if not os.path.exists(rescued):
        draft = path + ".draft"
        with suppress(FileNotFoundError):
            os.remove(draft)
        with private_copy(path) as old, closing(connect(draft)) as new:
            rebuild(old, new)
        os.rename(draft, rescued)
    with closing(connect(rescued)) as new:
        (games,) = new.execute("SELECT count(*) FROM games").fetchone()
    built = os.stat(rescued)  # Whoever finishes the swap comes to the same name.
    date = time.strftime("%Y%m%d-%H%M%S", time.localtime(built.st_mtime))
    aside = f"{path}.damaged-{date}-{built.st_ino:x}"
    for ending in COMPANIONS:
        with suppress(FileNotFoundError):
            os.rename(path + ending, aside + ending)
    os.rename(rescued, path)
    outcome = f"The store was damaged, and {plural(games, 'game')} came back."
    return f"{outcome} The old file is {aside}"


@contextmanager
def private_copy(path: str) -> Iterator[sqlite3.Connection]:
    """Open a temporary copy of a store, which is not locked and can be changed."""
    with tempfile.TemporaryDirectory() as folder:
        copy = os.path.join(folder, "copy")
        for ending in COMPANIONS:
            with suppress(FileNotFoundError):
                shutil.copyfile(path + ending, copy + ending)
        with open(copy, "r+b") as file:
            file.write(MAGIC)  # SQLite reads nothing of a file that lacks it.
            restore_length(file)
        with closing(connect(copy)) as db:
            if sys.version_info >= (3, 12):  # Defensive mode forbids `copy_tables`.
                db.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, False)
            yield db


def restore_length(file: BinaryIO) -> None:
    """Give a file that was cut short blank pages in place of those that it lost.

    In its defensive mode, which is Apple's default, SQLite reads nothing of a file
    that is shorter than its header says, or that lacks the first page of any table.
    """
    page_size = header_number(file, PAGE_SIZE)
    claimed = page_size * header_number(file, PAGE_COUNT)
    length = file.seek(0, os.SEEK_END)
    if claimed > length:
        file.truncate(min(claimed, length + MOST_PADDING))
        file.seek(PAGE_COUNT.start)
        file.write(bytes(len(PAGE_COUNT)))  # With a count of 0, the length decides.


def header_number(file: BinaryIO, place: range) -> int:
    """The number that some bytes of a database's header hold."""
    file.seek(place.start)
    return int.from_bytes(file.read(len(place)), "big")


def rebuild(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Fill an empty database with each row of the old one that can be read."""
    new.execute("PRAGMA journal_mode = MEMORY")  # A broken draft is thrown away.
    with passing_over_damage():
        old.execute("PRAGMA writable_schema = ON")  # Pass over what cannot be parsed.
        names = {name for (name,) in old.execute("SELECT name FROM sqlite_master")}
        # The format number may be garbled, but only format 2 has these tables.
        schema.upgrade(new, to=2 if names & {"lessons", "mistakes"} else 1)
        tables = new.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
        copy_tables(old, new, dict(tables))
    schema.upgrade(new)
    # A game whose number is damaged gets a new one, above all the sound ones.
    lost = "typeof(number) != 'integer' OR number NOT BETWEEN 1 AND 1e12"
    highest = f"SELECT coalesce(max(number), 0) FROM games WHERE NOT ({lost})"
    (last,) = new.execute(highest).fetchone()
    new.execute(f"UPDATE games SET number = ? + rowid WHERE {lost}", [last])


def copy_tables(
    old: sqlite3.Connection, new: sqlite3.Connection, definitions: dict[str, str]
) -> None:
    """Put back each table's true definition, where SQLite allows that, and copy it."""
    repair = """
        UPDATE sqlite_master SET type = 'table', name = :it, tbl_name = :it, sql = :sql
        WHERE name = :it OR (type = 'table' AND tbl_name = :it)
    """
    with passing_over_damage():
        for table, definition in definitions.items():
            old.execute(repair, {"it": table, "sql": definition})
        (edition,) = old.execute("PRAGMA schema_version").fetchone()
        # A new version number makes SQLite read the definitions again.
        old.execute(f"PRAGMA schema_version = {(edition + 1) % 2**31}")
    for table in definitions:
        width = len(new.execute(f"PRAGMA table_info({table})").fetchall())
        places = ", ".join(["?"] * width)
        sql = f"INSERT OR IGNORE INTO {table} VALUES ({places})"
        whole_rows = (row for row in rows_of(old, table) if len(row) == width)
        with new, passing_over_damage():
            new.execute("BEGIN")
            new.executemany(sql, whole_rows)


def rows_of(db: sqlite3.Connection, table: str) -> Iterator[Sequence[Any]]:
    """Yield a table's rows, stepping over each stretch that cannot be read."""
    sql = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid"
    last = 0
    failures = 0
    while failures < MOST_FAILURES:
        with passing_over_damage():
            for rowid, *row in db.execute(sql, [last]):
                if rowid > last:
                    last = rowid
                    failures = 0
                yield row
            return
        # Step on by one row or, after `SINGLE_STEPS` failures, by 2, 4, 8 and so on.
        last += 2 ** max(failures - SINGLE_STEPS, 0)
        failures += 1
        # sqlite3 reads one row ahead, so an error also loses the last good row.
        # Ask for that row alone.
        with passing_over_damage():
            yield from db.execute(f"SELECT * FROM {table} WHERE rowid = ?", [last])
