"""Opening a file of SQLite's, and telling what its errors mean."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress

with suppress(ImportError):  # Without it, the database calls nothing here.
    import sqlite3

RESCUED = ".rescued"  # ends the name of a new store that is ready to be swapped in


def faults() -> tuple[type[Exception], ...]:
    """The errors that using a store can raise, as when SQLite's message is garbled."""
    return sqlite3.Error, OSError, UnicodeError, MemoryError, OverflowError


def has_outside_cause(fault: Exception) -> bool:
    """Whether a fault's cause lies outside the file, as a lock or a full disk does."""
    # Before Python 3.11, SQLite's errors have no codes, but only these words. A
    # "malformed disk image" is no OperationalError, and so is damage.
    outside_causes = ("readonly", "unable to open", "disk", "lock", "permission")
    if isinstance(fault, sqlite3.OperationalError):
        return any(words in str(fault) for words in outside_causes)
    return isinstance(fault, OSError)


@contextmanager
def passing_over_damage() -> Iterator[None]:
    """Suppress an error that damage to the file causes, but none with another cause.

    A full disk is not passed over: a rescue would leave out rows that could be read.
    """
    try:
        yield
    except faults() as fault:
        if has_outside_cause(fault):
            raise


def connect(path: str) -> sqlite3.Connection:
    """Open a connection that never waits, and begins no transaction unasked."""
    db = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    db.text_factory = lambda data: data.decode(errors="replace")
    return db
