"""The store's SQLite file: where it is, and what to do when it fails."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TypeVar

from sweeper.storage import schema

PATIENCE = 5.0  # seconds to wait for another game's write
WAL_TRIES = 100
WAL_PAUSE = 0.02  # seconds between those tries

Answer = TypeVar("Answer")
Job = Callable[[sqlite3.Connection], Answer]


class NewerFormat(sqlite3.OperationalError):
    """A later release wrote the store."""


def usual_path() -> str:
    """Where the player's store is kept on this system."""
    if home := os.getenv("MINESWEEPER_HOME"):
        return os.path.join(os.path.expanduser(home), "store.sqlite3")
    if sys.platform == "win32":
        data = os.getenv("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        data = "~/Library/Application Support"
    else:
        data = os.getenv("XDG_DATA_HOME") or "~/.local/share"
    return os.path.join(os.path.expanduser(data), "minesweeper", "store.sqlite3")


def is_damage(error: Exception) -> bool:
    """Whether the file itself is at fault. Before Python 3.11, errors have no codes."""
    return type(error) is sqlite3.DatabaseError or str(error).startswith("no such")


def use_write_ahead_log(db: sqlite3.Connection) -> None:
    """With the log, a commit need not wait for the disk, yet outlives a `kill -9`."""
    for _ in range(WAL_TRIES):  # Turning it on does not wait its turn, as writes do.
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
            time.sleep(WAL_PAUSE)
    db.execute("PRAGMA synchronous = NORMAL")


class Database:
    """It opens when first used, and never fails: at worst it warns, and uses memory."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self.path = usual_path()
        self.warn = warn
        self.warned = False
        self.connection: sqlite3.Connection | None = None
        # How many boards and moves of each game this connection has read or written.
        self.seen: dict[str, tuple[int, int]] = {}

    def exists(self) -> bool:
        return self.connection is not None or os.path.exists(self.path)

    def close(self) -> None:
        if self.connection:
            self.connection.close()
        self.connection = None
        self.seen = {}

    def connect(self, path: str) -> sqlite3.Connection:
        db = sqlite3.connect(
            path, timeout=PATIENCE, isolation_level=None, check_same_thread=False
        )
        self.connection = db
        version = schema.version_of(db)
        if version > schema.VERSION:
            raise NewerFormat(
                f"it has format {version}, from a newer release; upgrade to use it"
            )
        use_write_ahead_log(db)
        if version < schema.VERSION:
            schema.upgrade(db)
        return db

    def run(self, job: Job[Answer]) -> Answer:
        """Do a job on the file or, failing that, on the best stand-in there is."""
        try:
            if self.connection:
                return job(self.connection)
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            return job(self.connect(self.path))
        except (sqlite3.Error, OSError) as error:
            fault = error
        self.close()
        if is_damage(fault):
            with suppress(sqlite3.Error, OSError):
                return self.run_on_new_file(job)
        cause = f"the store {self.path} cannot be used ({fault})"
        self.warn_once(f"Nothing will be saved: {cause}.")
        if not isinstance(fault, NewerFormat):
            with suppress(sqlite3.Error):
                return job(self.copy_to_memory())
        self.close()
        return job(self.connect(":memory:"))

    def run_on_new_file(self, job: Job[Answer]) -> Answer:
        """Set a damaged store aside, and begin another."""
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        aside = f"{self.path}.damaged-{stamp}"
        for ending in "", "-wal", "-shm":
            with suppress(FileNotFoundError):
                os.rename(self.path + ending, aside + ending)
        answer = job(self.connect(self.path))
        self.warn_once(
            f"The store was damaged. A new one is begun; the old one is {aside}"
        )
        return answer

    def copy_to_memory(self) -> sqlite3.Connection:
        """A store that cannot be written can still give its records and games."""
        from pathlib import Path

        self.close()
        memory = self.connect(":memory:")
        if os.path.isfile(self.path):
            uri = f"{Path(self.path).absolute().as_uri()}?immutable=1"
            with closing(sqlite3.connect(uri, uri=True)) as disk:
                disk.backup(memory)
            schema.upgrade(memory)
        return memory

    def warn_once(self, warning: str) -> None:
        if not self.warned:
            self.warn(warning)
        self.warned = True
