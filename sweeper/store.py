"""Saved games, results and settings, in SQLite. docs/store.md describes the format."""

import json
import os
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from minesweeper import InputError, Layout
from sweeper.classic import TimedMove

VERSION = 1
PATIENCE = 5.0  # seconds to wait for another game's write
TABLES = {
    "games": "id TEXT PRIMARY KEY, kind TEXT, setup TEXT, piped INT, assisted INT, over INT, "
    "seconds REAL, touched REAL",
    "boards": "game TEXT, number INT, mines TEXT, PRIMARY KEY (game, number)",
    "moves": "game TEXT, number INT, action TEXT, row INT, col INT, seconds REAL, "
    "PRIMARY KEY (game, number)",
    "results": "game TEXT PRIMARY KEY, ended REAL, assisted INT, kind TEXT, won INT, seconds REAL, "
    "width INT, height INT, mines INT, first TEXT, logic INT, bbbv INT, clicks INT, score INT",
    "settings": "name TEXT PRIMARY KEY, value TEXT",
}

T = TypeVar("T")


class Result(NamedTuple):
    """How a game first ended."""

    kind: str
    won: bool
    seconds: float
    width: int = 0
    height: int = 0
    mines: int = 0
    first: str = ""
    logic: int = 0
    bbbv: int = 0
    clicks: int = 0
    score: int = 0


@dataclass
class Saved:
    kind: str  # "classic" or "ghost"
    setup: dict[str, Any]
    piped: bool
    assisted: bool
    over: bool = False
    seconds: float = 0.0
    boards: list[Layout] = field(default_factory=list)
    moves: list[TimedMove] = field(default_factory=list)
    counted: bool = False  # It has ended once, and has its result.
    id: str = field(default_factory=lambda: os.urandom(8).hex())


class Newer(sqlite3.OperationalError):
    """A later release wrote the store."""


def folder() -> str:
    if home := os.getenv("MINESWEEPER_HOME"):
        return os.path.expanduser(home)
    usual = {
        "win32": os.getenv("LOCALAPPDATA") or "~/AppData/Local",
        "darwin": "~/Library/Application Support",
    }.get(sys.platform, os.getenv("XDG_DATA_HOME") or "~/.local/share")
    return os.path.join(os.path.expanduser(usual), "minesweeper")


def is_damage(error: Exception) -> bool:
    return type(error) is sqlite3.DatabaseError or str(error).startswith("no such")


class Store:
    """It opens when first used, and never fails: at worst it warns, and goes on in memory."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self.path, self.warn, self.warned = os.path.join(folder(), "store.sqlite3"), warn, False
        self.db: sqlite3.Connection | None = None
        self.written: dict[str, tuple[int, int]] = {}  # how many boards and moves of each game

    def close(self) -> None:
        if self.db:
            self.db.close()
        self.db, self.written = None, {}

    def connect(self, path: str) -> sqlite3.Connection:
        self.db = db = sqlite3.connect(
            path, timeout=PATIENCE, isolation_level=None, check_same_thread=False
        )
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
            raise Newer(f"it has format {version}, from a newer release; upgrade to use it")
        for _ in range(100):  # Turning WAL on does not wait its turn, as other writes do.
            try:
                db.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if "locked" not in str(error):
                    raise
                time.sleep(0.02)
        db.execute("PRAGMA synchronous = NORMAL")  # With WAL, a commit outlives a killed process.
        if version == 0:
            tables = (
                f"CREATE TABLE IF NOT EXISTS {t} ({columns});" for t, columns in TABLES.items()
            )
            db.executescript(
                f"BEGIN IMMEDIATE; {''.join(tables)} PRAGMA user_version = {VERSION}; END"
            )
        return db

    def use(self, job: Callable[[sqlite3.Connection], T]) -> T:
        try:
            if not self.db:
                os.makedirs(os.path.dirname(self.path), exist_ok=True)
            return job(self.db or self.connect(self.path))
        except (sqlite3.Error, OSError) as error:
            fault = error
        self.close()
        if is_damage(fault):
            with suppress(sqlite3.Error, OSError):
                aside = self.set_aside()
                answer = job(self.connect(self.path))
                self.warn_once(f"The store was damaged. A new one is begun; the old one is {aside}")
                return answer
        self.warn_once(f"Nothing will be saved: the store {self.path} cannot be used ({fault}).")
        if not isinstance(fault, Newer):
            with suppress(sqlite3.Error):
                return job(self.copy_to_memory())
        self.close()
        return job(self.connect(":memory:"))

    def warn_once(self, warning: str) -> None:
        if not self.warned:
            self.warn(warning)
        self.warned = True

    def set_aside(self) -> str:
        aside = f"{self.path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        for ending in "", "-wal", "-shm":
            with suppress(FileNotFoundError):
                os.rename(self.path + ending, aside + ending)
        return aside

    def copy_to_memory(self) -> sqlite3.Connection:
        """A store that cannot be written can still give its records and saved games."""
        from pathlib import Path

        self.close()
        memory = self.connect(":memory:")
        uri = f"{Path(self.path).absolute().as_uri()}?immutable=1"
        if os.path.isfile(self.path):
            with closing(sqlite3.connect(uri, uri=True)) as disk:
                disk.backup(memory)
        return memory

    def query(self, sql: str, *values: object) -> list[Any]:
        return self.use(lambda db: db.execute(sql, values).fetchall())

    def settings(self) -> dict[str, Any]:
        settings = {}
        if self.db or os.path.exists(self.path):
            for name, value in self.query("SELECT name, value FROM settings"):
                with suppress(TypeError, ValueError):
                    settings[name] = json.loads(value)
        return settings

    def remember(self, name: str, value: object) -> None:
        self.query("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def save(self, game: Saved, result: Result | None = None) -> None:
        """Write what is new in the game, in one transaction."""
        self.use(lambda db: self.write(db, game, result))
        self.written[game.id] = len(game.boards), len(game.moves)
        game.counted |= result is not None

    def write(self, db: sqlite3.Connection, game: Saved, result: Result | None) -> None:
        with db:
            db.execute("BEGIN IMMEDIATE")
            sql = "SELECT max(number) FROM moves WHERE game = ?"
            (last,) = db.execute(sql, [game.id]).fetchone()
            boards, moves = self.written.get(game.id, (0, 0))
            if game.id in self.written and (last or 0) != moves:
                if len(game.moves) == moves:
                    sql = "UPDATE games SET assisted = assisted OR ? WHERE id = ?"
                    db.execute(sql, [game.assisted, game.id])
                    return
                # It was resumed twice, and the other went on first. This one becomes a second try.
                game.id, game.assisted, boards, moves = os.urandom(8).hex(), True, 0, 0
            found = db.execute("SELECT assisted FROM games WHERE id = ?", [game.id]).fetchone()
            game.assisted |= bool(found and found[0])
            row = game.id, game.kind, json.dumps(game.setup), game.piped, game.assisted, game.over
            insert(db, "games", [(*row, game.seconds, time.time())])
            layouts = enumerate(game.boards[boards:], boards + 1)
            insert(db, "boards", [(game.id, n, json.dumps(sorted(mines))) for n, mines in layouts])
            new = enumerate(game.moves[moves:], moves + 1)
            insert(db, "moves", [(game.id, n, a, *(c or (None, None)), s) for n, (a, c, s) in new])
            if result:
                insert(db, "results", [(game.id, time.time(), game.assisted, *result)], "IGNORE")

    def newest(self, where: str, *values: object, order: str = "") -> Saved | None:
        rows = self.query(
            f"SELECT * FROM games WHERE {where} ORDER BY {order} touched DESC LIMIT 1", *values
        )
        if not rows:
            return None
        key, kind, setup, piped, assisted, over, seconds, _ = rows[0]
        boards = self.query("SELECT mines FROM boards WHERE game = ? ORDER BY number", key)
        moves = self.query("SELECT * FROM moves WHERE game = ? ORDER BY number", key)
        counted = bool(self.query("SELECT 1 FROM results WHERE game = ?", key))
        self.written[key] = len(boards), len(moves)
        try:
            game = Saved(kind, json.loads(setup), bool(piped), bool(assisted), bool(over), seconds)
            game.boards = [frozenset((r, c) for r, c in json.loads(mines)) for (mines,) in boards]
        except (TypeError, ValueError):
            raise InputError("The saved game is damaged. Start a new one.") from None
        game.moves = [TimedMove(a, None if r is None else (r, c), s) for *_, a, r, c, s in moves]
        game.counted, game.id = counted, key
        return game

    def unfinished(self, but: str = "") -> Saved | None:
        return self.newest("NOT over AND id != ?", but, order="piped,")

    def results(self) -> list[tuple[float, bool, Result]]:
        """When each finished game ended, whether it was assisted, and how it went."""
        rows = self.query("SELECT * FROM results ORDER BY ended")
        return [(row[1], bool(row[2]), Result._make(row[3:])) for row in rows if None not in row]

    def add_figures(self, game: Saved, bbbv: int, clicks: int) -> None:
        """Complete a result, unless an earlier ending has done so."""
        sql = "UPDATE results SET bbbv = ?, clicks = ? WHERE game = ? AND bbbv = 0"
        self.query(sql, bbbv, clicks, game.id)

    def is_record(self, game: Saved, result: Result) -> bool:
        """Whether a game that has just been counted beats all other clean games of its kind."""
        kind = "width = ? AND height = ? AND mines = ? AND first = ? AND logic = ?"
        as_good = "won AND seconds <= ?" if result.kind == "classic" else "score >= ?"
        mark = result.seconds if result.kind == "classic" else result.score
        sql = f"SELECT game FROM results WHERE NOT assisted AND {kind} AND {as_good} LIMIT 2"
        return bool(mark) and self.query(sql, *result[3:8], mark) == [(game.id,)]


def insert(db: sqlite3.Connection, table: str, rows: list[Any], clash: str = "REPLACE") -> None:
    if rows:
        db.executemany(
            f"INSERT OR {clash} INTO {table} VALUES (?{', ?' * (len(rows[0]) - 1)})", rows
        )
