"""The store's tables, and the steps from each format to the next.

docs/store.md describes the newest format. A new store takes every step in turn, so it
is just like one that has been migrated. A step that is released never changes.
"""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite3

FORMAT_1 = """
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, kind TEXT, setup TEXT, piped INT, assisted INT, over INT,
    seconds REAL, touched REAL
);
CREATE TABLE IF NOT EXISTS boards (
    game TEXT, number INT, mines TEXT, PRIMARY KEY (game, number)
);
CREATE TABLE IF NOT EXISTS moves (
    game TEXT, number INT, action TEXT, row INT, col INT, seconds REAL,
    PRIMARY KEY (game, number)
);
CREATE TABLE IF NOT EXISTS results (
    game TEXT PRIMARY KEY, ended REAL, assisted INT, kind TEXT, won INT, seconds REAL,
    width INT, height INT, mines INT, first TEXT, logic INT, bbbv INT, clicks INT,
    score INT
);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT)
"""

FORMAT_2 = """
ALTER TABLE games ADD COLUMN number INT;
ALTER TABLE games ADD COLUMN turn INT;
ALTER TABLE games ADD COLUMN board INT;
ALTER TABLE games ADD COLUMN daily TEXT;
CREATE TEMP TABLE in_order (number INTEGER PRIMARY KEY, game INT UNIQUE);
INSERT INTO in_order (game) SELECT rowid FROM games ORDER BY touched;
UPDATE games SET number = (SELECT number FROM in_order WHERE game = games.rowid);
DROP TABLE in_order;
UPDATE games SET turn = number;
UPDATE games SET board = (
    SELECT fingerprint(mines) FROM boards WHERE game = games.id AND boards.number = 1
) WHERE NOT over;
CREATE UNIQUE INDEX games_by_number ON games (number);
CREATE INDEX games_by_turn ON games (turn);
CREATE INDEX unfinished_by_turn ON games (piped, turn DESC) WHERE NOT over;
CREATE INDEX unfinished_by_board ON games (board) WHERE NOT over;
CREATE INDEX games_by_day ON games (daily) WHERE daily IS NOT NULL;

ALTER TABLE results ADD COLUMN grade TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN slips INT;
CREATE INDEX results_by_variant ON results (
    kind, width, height, mines, first, logic, grade, assisted, ended, won, seconds,
    bbbv, clicks, score
);

CREATE TABLE lessons (name TEXT PRIMARY KEY, streak INT, passed INT);
CREATE TABLE mistakes (
    id INTEGER PRIMARY KEY, game TEXT, position TEXT UNIQUE, lesson TEXT, due REAL,
    solved INT
)
"""

STEPS = [FORMAT_1, FORMAT_2]
VERSION = len(STEPS)
HIGHEST_VERSION = 255  # A higher format number is damage, and not a newer release.


def fingerprint(mines: object) -> int:
    """A checksum of a stored board's mines, used to find other games on that board."""
    return zlib.crc32(str(mines).encode())


def version_of(db: sqlite3.Connection) -> int:
    """Read a store's format number. One that this release does not know is refused."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if not 0 <= version <= HIGHEST_VERSION:
        raise db.DatabaseError("its format number is garbled")
    if version > VERSION:
        cause = f"it has format {version}, from a newer release; upgrade to use it"
        raise PermissionError(cause)
    return int(version)


def upgrade(db: sqlite3.Connection, to: int = VERSION) -> None:
    """Bring a store to a newer format, in one transaction: all or nothing."""
    if version_of(db) == to:
        return
    db.create_function("fingerprint", 1, fingerprint)
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = version_of(db)  # Another game may have done it meanwhile.
        for number, step in enumerate(STEPS[version:to], version + 1):
            for statement in step.split(";"):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {number}")
