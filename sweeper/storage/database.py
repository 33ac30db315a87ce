"""The store's SQLite file: where it is, and what to do when it fails."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from sweeper.storage import schema

try:
    import sqlite3
except ImportError:  # Python can be built without it.
    HAS_SQLITE = False
else:
    HAS_SQLITE = True

# Another game's write is waited for in short spells, so that Ctrl-C can end the wait.
SPELL = 0.05  # seconds
MOST_SPELLS = 100
HIGHEST_VERSION = 255  # A higher format number is damage, and not a newer release.

Answer = TypeVar("Answer")
Job = Callable[["sqlite3.Connection"], Answer]


class NewerFormat(Exception):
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


def faults() -> tuple[type[Exception], ...]:
    """All that using a store can raise. SQLite's own messages may be garbled too."""
    return sqlite3.Error, OSError, UnicodeError, MemoryError, OverflowError, NewerFormat


def is_busy(error: Exception) -> bool:
    """Before Python 3.11, SQLite's errors have no codes, but only these words."""
    return isinstance(error, sqlite3.OperationalError) and "is locked" in str(error)


def is_damage(error: Exception) -> bool:
    """Whether the file itself is at fault, rather than the place where it lies."""
    if isinstance(error, OSError | NewerFormat) or is_busy(error):
        return False
    outside_causes = ("readonly", "unable to open", "disk", "locking", "permission")
    is_outside = any(words in str(error) for words in outside_causes)
    return not (isinstance(error, sqlite3.OperationalError) and is_outside)


def open_file(path: str, **options: Any) -> sqlite3.Connection:
    db: sqlite3.Connection = sqlite3.connect(
        path, timeout=SPELL, isolation_level=None, check_same_thread=False, **options
    )
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


class Database:
    """It opens when first used, and never fails: at worst it warns, and uses memory."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self.path = usual_path()
        self.warn = warn
        self.warned = False
        self.is_saving = True  # False once it has fallen back on memory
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
        self.close()
        db = self.connection = open_file(path)
        try:
            self.prepare(db)
        except BaseException:
            self.close()
            raise
        return db

    def prepare(self, db: sqlite3.Connection) -> None:
        version = schema.version_of(db)
        if not 0 <= version <= HIGHEST_VERSION:
            raise sqlite3.DatabaseError("its format number is garbled")
        if version > schema.VERSION:
            raise NewerFormat(
                f"it has format {version}, from a newer release; upgrade to use it"
            )
        # With the log, a commit need not wait for the disk, yet outlives a `kill -9`.
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")
        if version < schema.VERSION:
            schema.upgrade(db)
        if not schema.is_whole(db):
            raise sqlite3.DatabaseError("its tables are garbled")

    def run(self, job: Job[Answer]) -> Answer | None:
        """Do a job on the file or, failing that, on the best stand-in there is."""
        if not HAS_SQLITE:
            self.stop_saving("this Python has no sqlite3 module")
            return None
        try:
            return self.run_patiently(job)
        except faults() as error:
            fault = error
        self.close()
        if is_damage(fault) and self.is_saving:
            with suppress(*faults()):
                return self.run_on_rescued_file(job)
        self.stop_saving(f"the store {self.path} cannot be used ({fault})")
        if not isinstance(fault, NewerFormat):
            with suppress(*faults()):
                return job(self.copy_to_memory())
        return job(self.connect(":memory:"))

    def run_patiently(self, job: Job[Answer]) -> Answer:
        spells = 0
        while True:
            try:
                if not self.connection:
                    os.makedirs(os.path.dirname(self.path), exist_ok=True)
                return job(self.connection or self.connect(self.path))
            except sqlite3.OperationalError as error:
                spells += 1
                if not is_busy(error) or spells == MOST_SPELLS:
                    raise
                if not self.connection:  # Turning the log on does not wait by itself.
                    time.sleep(SPELL)

    def run_on_rescued_file(self, job: Job[Answer]) -> Answer:
        """Set a damaged store aside, and begin another with all that can be read."""
        from sweeper.storage import rescue

        aside = rescue.set_aside(self.path)
        rescue.rebuild(aside, self.path)
        answer = job(self.connect(self.path))
        self.warn_once(
            "The store was damaged. A new one is begun, with all that could be read; "
            f"the old one is {aside}"
        )
        return answer

    def copy_to_memory(self) -> sqlite3.Connection:
        """A store that cannot be written can still give its records and games."""
        from sweeper.storage import rescue

        memory = self.connect(":memory:")
        if os.path.isfile(self.path):
            with rescue.readable(self.path) as disk:
                disk.backup(memory)
            self.prepare(memory)
        return memory

    def stop_saving(self, cause: str) -> None:
        if self.is_saving:
            self.warned = False  # This matters more than any earlier warning.
        self.is_saving = False
        self.warn_once(f"Nothing will be saved: {cause}.")

    def warn_once(self, warning: str) -> None:
        if not self.warned:
            self.warn(warning)
        self.warned = True
