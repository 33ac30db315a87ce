"""Signals: Ctrl-C and its kin end the program at once, by way of an exception."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

ENDING_SIGNALS = "SIGINT SIGTERM SIGHUP SIGQUIT SIGBREAK"
SIGNAL_STATUS = 128  # plus a signal's number: the usual status when it ends a program
CLEANUP_SECONDS = 1  # for which further signals are passed over

Handler = Callable[[int, Any], object] | signal.Handlers


class Signalled(KeyboardInterrupt):
    """A signal has asked the program to end. `except Exception` does not catch this."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.status = SIGNAL_STATUS + number


def numbers_of(names: str) -> list[int]:
    """The numbers of the named signals that exist here and this thread may handle."""
    if threading.current_thread() is not threading.main_thread():
        return []
    return [getattr(signal, name) for name in names.split() if hasattr(signal, name)]


@contextmanager
def handling(names: str, handler: Handler) -> Iterator[None]:
    """Handle the named signals until the block ends."""
    with ExitStack() as stack:
        for number in numbers_of(names):
            earlier = signal.signal(number, handler)
            stack.callback(signal.signal, number, earlier)
        yield


@contextmanager
def ending_at_once() -> Iterator[None]:
    """Raise Signalled for any signal that ends a program, whatever is being computed.

    A second signal must not break into the cleanup after the first. So once one has
    come, the handler stays, and passes over those that follow closely.
    """
    process = os.getpid()
    raised_at: list[float] = []  # each time at which Signalled has been raised

    def raise_once(number: int, _: object) -> None:
        if os.getpid() != process:  # A forked worker leaves this to its parent.
            return
        if not raised_at or time.monotonic() > raised_at[-1] + CLEANUP_SECONDS:
            raised_at.append(time.monotonic())
            raise Signalled(number)

    earlier = {}
    for number in numbers_of(ENDING_SIGNALS):
        is_ignored = signal.getsignal(number) is signal.SIG_IGN
        if not is_ignored or number == signal.SIGINT:  # `nohup` must keep its effect.
            earlier[number] = signal.signal(number, raise_once)
    try:
        yield
    finally:
        if not raised_at:
            for number, handler in earlier.items():
                signal.signal(number, handler)


@contextmanager
def held_back() -> Iterator[None]:
    """Keep the signals that end a program waiting, until the block ends."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, numbers_of(ENDING_SIGNALS))
    try:
        yield
    finally:
        let_through()


def let_through() -> None:
    """End `held_back`. A process that was started inside it must do this itself."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, numbers_of(ENDING_SIGNALS))


def stop() -> None:
    """Stop this process, as Ctrl-Z would have. It returns at `fg`."""
    if sys.platform != "win32":
        os.kill(os.getpid(), signal.SIGSTOP)
