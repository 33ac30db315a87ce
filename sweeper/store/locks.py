"""Which process is using the store, and which games are open in some process.

A lock is on one byte of a small file: a game's is at its number. The system drops it
when the process ends, however that happens.
"""

import errno
import os
import sys
from contextlib import suppress

HELD_ELSEWHERE = (errno.EACCES, errno.EAGAIN, 0)  # Wine gives no error number.
WHOLE_STORE = 0  # Games are numbered from 1.


class Locks:
    """The numbered locks that this process holds on the store's lock file."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.descriptor: int | None = None
        self.held: set[int] = set()

    def take(self, number: int) -> bool:
        """Take a lock without waiting, and return False if another process has it.

        Where locking does not work at all, this returns True, so that play can go on.
        """
        if number in self.held:
            return True
        try:
            if self.descriptor is None:
                self.descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o666)
            set_lock(self.descriptor, number, locked=True)
        except (OSError, OverflowError) as error:
            is_held_elsewhere = getattr(error, "errno", None) in HELD_ELSEWHERE
            has_no_lock_file = self.descriptor is None
            return has_no_lock_file or not is_held_elsewhere
        self.held.add(number)
        return True

    def release(self, number: int) -> None:
        if number in self.held and self.descriptor is not None:
            self.held.remove(number)
            with suppress(OSError):
                set_lock(self.descriptor, number, locked=False)

    def close(self) -> None:
        """Release every lock, and close the lock file."""
        for number in list(self.held):
            self.release(number)
        if self.descriptor is not None:
            os.close(self.descriptor)
        self.descriptor = None


def set_lock(descriptor: int, byte: int, locked: bool) -> None:
    """Take or drop a lock without waiting."""
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, byte, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if locked else msvcrt.LK_UNLCK, 1)
        return
    with suppress(ImportError):
        import fcntl

        how = fcntl.LOCK_EX | fcntl.LOCK_NB if locked else fcntl.LOCK_UN
        fcntl.lockf(descriptor, how, 1, byte)
