"""The store's SQLite file: where it is, and what to do when it fails.

Each job locks the store, opens the file, and closes it again. So nobody has the file
open while a rescue replaces it, and no game goes on writing to one that was set aside.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TypeVar

from sweeper.store import schema
from sweeper.store.connection import RESCUED, connect, faults, passing_over_damage
from sweeper.store.locks import WHOLE_STORE, Locks

try:
    import sqlite3
except ImportError:  # Python can be built without it.
    HAS_SQLITE = False
else:
    HAS_SQLITE = True

# Another game's lock is waited for in short spells, so that Ctrl-C can end the wait.
SPELL = 0.01  # seconds
MOST_SPELLS = 500

Answer = TypeVar("Answer")
Job = Callable[["sqlite3.Connection"], Answer]


def usual_path() -> str:
    """Where the player's store is kept on this system."""
    if home := os.getenv("MINESWEEPER_HOME"):
        return os.path.join(os.path.expanduser(home), "store.sqlite3")
    if sys.platform == "win32":
        data = os.getenv("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        data = "~/Library/Application Support"
    else:
        data = os.getenv("XDG_DATA_HOME", "")
        if not os.path.isabs(data):  # The XDG specification says to ignore it.
            data = "~/.local/share"
    return os.path.join(os.path.expanduser(data), "minesweeper", "store.sqlite3")


class Database:
    """It never fails: at worst it warns, and goes on in memory."""

    def __init__(self, warn: Callable[[str], object], path: str | None = None) -> None:
        """With a `path` of "", it keeps nothing, and does no job."""
        self.path = usual_path() if path is None else path
        self.warn = warn
        self.locks = Locks(os.path.join(os.path.dirname(self.path), "open.lock"))
        self.is_saving = bool(self.path)
        self.memory: sqlite3.Connection | None = None  # once the file has failed

    def is_begun(self) -> bool:
        """Whether there may be anything to read. A rescue leaves the lock in place."""
        files = [self.path, self.locks.path]
        return self.memory is not None or any(map(os.path.exists, files))

    def close(self) -> None:
        self.locks.close()
        if self.memory:
            self.memory.close()

    def run(self, job: Job[Answer]) -> Answer | None:
        """Do a job on the file or, failing that, on the best stand-in there is."""
        if self.is_saving and not HAS_SQLITE:
            self.stop_saving("this Python has no sqlite3 module")
        if self.is_saving:
            try:
                return self.run_patiently(job)
            except faults() as fault:
                self.stop_saving(f"the store {self.path} cannot be used ({fault})")
            from sweeper.store import rescue

            self.memory = connect(":memory:")
            with suppress(*faults()), rescue.private_copy(self.path) as copy:
                copy.backup(self.memory)
        return self.run_in_memory(self.memory, job) if self.memory else None

    def stop_saving(self, cause: str) -> None:
        self.is_saving = False
        self.warn(f"Nothing will be saved: {cause}.")

    def run_in_memory(self, copy: sqlite3.Connection, job: Job[Answer]) -> Answer:
        """Use the copy of the store, or begin an empty one if that fails too."""
        with suppress(*faults()):
            schema.upgrade(copy)
            return job(copy)
        copy.close()
        self.memory = connect(":memory:")
        schema.upgrade(self.memory)
        return job(self.memory)

    def run_patiently(self, job: Job[Answer]) -> Answer:
        """Wait until neither another game nor another program has the store locked."""
        os.makedirs(os.path.dirname(self.path), exist_ok=True)
        for _ in range(MOST_SPELLS):
            try:
                if self.locks.take(WHOLE_STORE):
                    return self.run_or_rescue(job)
            except sqlite3.OperationalError as error:
                if "is locked" not in str(error):
                    raise
            finally:
                self.locks.release(WHOLE_STORE)
            time.sleep(SPELL)
        raise TimeoutError("it is locked")

    def run_or_rescue(self, job: Job[Answer]) -> Answer:
        """If the file is damaged, or a rescue was cut short, rescue it first."""
        if not os.path.exists(self.path + RESCUED):
            with passing_over_damage():
                return self.run_on_file(job)
        from sweeper.store import rescue

        self.warn(rescue.rescue(self.path))
        return self.run_on_file(job)

    def run_on_file(self, job: Job[Answer]) -> Answer:
        if os.path.exists(self.path) and not os.access(self.path, os.W_OK):
            raise PermissionError("it is read-only")
        with suppress(OSError):  # SQLite leaves this read-only, if the store once was.
            os.chmod(self.path + "-shm", os.stat(self.path).st_mode)
        with closing(connect(self.path)) as db:
            schema.upgrade(db)
            db.execute("PRAGMA synchronous = NORMAL")
            # A write-ahead log fails on NFS. This ends one, unless it is in use.
            with suppress(sqlite3.OperationalError):
                db.execute("PRAGMA journal_mode = DELETE")
            return job(db)
