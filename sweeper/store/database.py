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
from typing import NamedTuple, TypeVar

from sweeper.store import schema
from sweeper.store.connection import (
    RESCUED,
    connect,
    faults,
    has_outside_cause,
    passing_over_damage,
)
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
SAVING_AGAIN = "Saving again. Nothing was lost."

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


class Change(NamedTuple):
    """A job that writes. It may be done twice: in memory, and later on the file."""

    job: Job[object]
    subject: str  # Of two changes in a row to one subject, only the later is kept.


class Database:
    """The store's file. Using it never fails.

    While the file cannot be used, jobs are done on a copy in memory. Their changes are
    kept, and are made on the file as soon as it can be used again.
    """

    def __init__(self, warn: Callable[[str], object], path: str | None = None) -> None:
        """A database whose `path` is "" keeps nothing, and does no job."""
        self.path = usual_path() if path is None else path
        self.warn = warn
        self.locks = Locks(os.path.join(os.path.dirname(self.path), "open.lock"))
        self.trouble = ""  # a sentence for the player, while the file cannot be used
        self.is_worth_retrying = False  # The trouble may pass, as a full disk may.
        self.is_locked_out = False  # The trouble is that another program has the file.
        self.memory: sqlite3.Connection | None = None  # the copy that stands in for it
        self.unsaved: list[Change] = []

    @property
    def is_saving(self) -> bool:
        """Whether changes are being written to the file."""
        return bool(self.path) and not self.trouble

    def is_begun(self) -> bool:
        """Whether the store may hold anything to read.

        The lock file counts too, as it stays in place while a rescue swaps the files.
        """
        files = [self.path, self.locks.path]
        return self.memory is not None or any(map(os.path.exists, files))

    def close(self) -> None:
        """Try once more to save what is left, and tell the player if that fails."""
        self.catch_up()
        if self.unsaved:
            self.warn(f"{self.trouble} Your latest changes are lost.")
        self.locks.close()
        if self.memory:
            self.memory.close()

    def run(self, job: Job[Answer]) -> Answer | None:
        """Do a job on the file or, if that cannot be used, on the copy in memory."""
        self.catch_up()
        if self.is_saving and not HAS_SQLITE:
            self.trouble = "Not saving: this Python has no sqlite3 module."
            self.warn(self.trouble)
        if self.is_saving:
            try:
                return self.run_patiently(job, MOST_SPELLS)
            except faults() as fault:
                self.go_on_in_memory(fault)
        return self.run_in_memory(self.memory, job) if self.memory else None

    def run_change(self, job: Job[Answer], subject: str = "") -> Answer | None:
        """Do a job that writes, and keep it for later if the file has not taken it."""
        answer = self.run(job)
        if self.memory:
            if subject and self.unsaved and self.unsaved[-1].subject == subject:
                self.unsaved.pop()
            self.unsaved.append(Change(job, subject))
        return answer

    # While the file cannot be used

    def go_on_in_memory(self, fault: Exception) -> None:
        """Warn the player, and copy as much of the file as can be read."""
        from sweeper.store import rescue

        self.trouble = f"Not saving: the store cannot be used ({fault})."
        self.is_worth_retrying = has_outside_cause(fault)
        self.is_locked_out = isinstance(fault, TimeoutError)
        self.warn(f"{self.trouble} Its file is {self.path}")
        self.memory = connect(":memory:")
        with suppress(*faults()), rescue.private_copy(self.path) as copy:
            copy.backup(self.memory)

    def run_in_memory(self, copy: sqlite3.Connection, job: Job[Answer]) -> Answer:
        """Do a job on the copy in memory or, if that fails too, on an empty store."""
        with suppress(*faults()):
            schema.upgrade(copy)
            return job(copy)
        copy.close()
        self.memory = connect(":memory:")
        schema.upgrade(self.memory)
        return job(self.memory)

    def catch_up(self) -> bool:
        """Try the file again, without waiting, and return whether saving resumed."""
        if not (self.is_worth_retrying and self.memory):
            return False
        try:
            self.run_patiently(self.make_unsaved_changes, spells=0)
        except faults() as fault:
            self.is_worth_retrying = has_outside_cause(fault)
            return False
        memory = self.memory
        self.memory = None
        self.trouble = ""
        self.is_locked_out = False
        memory.close()
        self.warn(SAVING_AGAIN)
        return True

    def make_unsaved_changes(self, db: sqlite3.Connection) -> None:
        """Make the waiting changes on the file, the oldest first."""
        while self.unsaved:
            self.unsaved[0].job(db)
            del self.unsaved[0]

    # On the file

    def run_patiently(self, job: Job[Answer], spells: int) -> Answer:
        """Do a job on the file, waiting up to `spells` short sleeps for its lock."""
        os.makedirs(os.path.dirname(self.path), exist_ok=True)
        for spell in range(spells + 1):
            if spell > 0:
                time.sleep(SPELL)
            try:
                if self.locks.take(WHOLE_STORE):
                    return self.run_or_rescue(job)
            except sqlite3.OperationalError as error:
                if "is locked" not in str(error):
                    raise
            finally:
                self.locks.release(WHOLE_STORE)
        raise TimeoutError("it is locked")

    def run_or_rescue(self, job: Job[Answer]) -> Answer:
        """Do a job, after rescuing the file if it is damaged or only half rescued."""
        if not os.path.exists(self.path + RESCUED):
            with passing_over_damage():
                return self.run_on_file(job)
        from sweeper.store import rescue

        self.warn(rescue.rescue(self.path))
        return self.run_on_file(job)

    def run_on_file(self, job: Job[Answer]) -> Answer:
        """Open the file, bring it to the newest format, do a job, and close it."""
        if os.path.exists(self.path) and not os.access(self.path, os.W_OK):
            raise PermissionError("it is read-only")
        with suppress(OSError):  # SQLite leaves this read-only, if the store once was.
            os.chmod(self.path + "-shm", os.stat(self.path).st_mode)
        with closing(connect(self.path)) as db:
            schema.upgrade(db)
            # With any less, SQLite's docs say that a power cut can damage the file.
            db.execute("PRAGMA synchronous = FULL")
            # A write-ahead log fails on NFS. This ends one, unless it is in use.
            with suppress(sqlite3.OperationalError):
                db.execute("PRAGMA journal_mode = DELETE")
            return job(db)
