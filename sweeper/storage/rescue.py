"""Reading what can still be read of a store that is damaged, locked or read-only."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sweeper.storage import schema
from sweeper.storage.database import faults, open_file

COMPANIONS = ("", "-wal", "-shm")  # endings of the files that make up one database
MAGIC = b"SQLite format 3\0"  # how every such file begins
MOST_FAILURES = 40  # in a row, each skipping twice as many rows as the last


def set_aside(path: str) -> str:
    """Rename a store, which is then never changed. Returns its new name."""
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    aside = f"{path}.damaged-{stamp}"
    for ending in COMPANIONS:
        with suppress(FileNotFoundError):
            os.rename(path + ending, aside + ending)
    return aside


@contextmanager
def private_copy(path: str) -> Iterator[sqlite3.Connection]:
    """A copy that nobody has locked, with its log, which has the newest games."""
    with tempfile.TemporaryDirectory() as folder:
        copy = os.path.join(folder, "copy")
        for ending in "", "-wal":
            with suppress(FileNotFoundError):
                shutil.copyfile(path + ending, copy + ending)
        with open(copy, "r+b") as file:
            file.write(MAGIC)
        with closing(open_file(copy)) as db:
            yield db


@contextmanager
def readable(path: str) -> Iterator[sqlite3.Connection]:
    """The store itself if it can be read in place, and else a copy."""
    uri = f"{Path(path).absolute().as_uri()}?mode=ro"
    try:
        db = open_file(uri, uri=True)
    except sqlite3.Error:
        db = open_file(":memory:")
    with closing(db):
        if can_read(db):
            yield db
            return
    with private_copy(path) as copy:
        yield copy


def can_read(db: sqlite3.Connection) -> bool:
    try:
        db.execute("BEGIN")  # Once it has begun to read, no lock can stop it.
        return bool(db.execute("SELECT 1 FROM sqlite_master").fetchall())
    except sqlite3.Error:
        return False


def rebuild(damaged: str, path: str) -> None:
    """Make a store at `path`, with each row of the damaged one that can be read."""
    with closing(open_file(":memory:")) as new:
        with suppress(*faults()), private_copy(damaged) as old:
            copy_tables(old, new)
        schema.upgrade(new)
        schema.number_games(new)
        with closing(open_file(path)) as file:
            if not schema.version_of(file):  # Another game may have got here first.
                new.backup(file)


def copy_tables(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    old.execute("PRAGMA writable_schema = ON")  # Pass over what cannot be parsed.
    entries = old.execute("SELECT rowid, name FROM sqlite_master").fetchall()
    has_lessons = any(name in ("lessons", "mistakes") for _, name in entries)
    schema.upgrade(new, to=schema.VERSION if has_lessons else 1)
    with suppress(*faults()):
        repair_schema(old, new)
    new.execute("BEGIN")
    try:
        for table in schema.tables_of(new):
            width = len(new.execute(f"PRAGMA table_info({table})").fetchall())
            sql = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * width)})"
            rows = (row for row in rows_of(old, table) if len(row) == width)
            new.executemany(sql, rows)
    finally:
        new.execute("COMMIT")


def repair_schema(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Put back each table's true definition, so that its rows can be read."""
    sql = "SELECT name, sql FROM sqlite_master WHERE type = 'table'"
    for name, definition in new.execute(sql).fetchall():
        update = """
            UPDATE sqlite_master SET type = 'table', name = ?1, tbl_name = ?1, sql = ?2
            WHERE name = ?1 OR (type = 'table' AND tbl_name = ?1)
        """
        old.execute(update, [name, definition])
    (edition,) = old.execute("PRAGMA schema_version").fetchone()
    old.execute(f"PRAGMA schema_version = {(edition + 1) % 2**31}")  # Read it again.


def rows_of(db: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """A table's rows, stepping over each stretch that cannot be read."""
    last = 0
    failures = 0
    while failures < MOST_FAILURES:
        try:
            sql = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid"
            for rowid, *row in db.execute(sql, [last]):
                if rowid > last:
                    last = rowid
                    failures = 0
                yield tuple(row)
            return
        except faults():
            last += 2**failures
            failures += 1
