"""The program: read the options, run the command, and end without a traceback."""

import atexit
import errno
import gc
import io
import os
import sys
from contextlib import closing
from importlib import import_module

from minesweeper import InputError
from sweeper.commands import COMMANDS, parse
from sweeper.english import printable
from sweeper.store.store import Store
from sweeper.terminal import signals

__all__ = ["main"]

# These are exit statuses.
BAD_INPUT = 2
INTERRUPTED = 130  # Shells give this status to a program that Ctrl-C has ended.

# We make very many small tuples and hardly any cycles, so garbage is collected rarely.
NEW_OBJECTS_PER_COLLECTION = 100_000


def main(argv: list[str] | None = None) -> int:
    """Run the program with these arguments, and return its exit status."""
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)  # Python then skips its search for garbage at exit.
    try:
        if sys.stdout is None:
            raise InputError("There is no standard output to write to. Leave it open.")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # A file's name may not fit.
        with signals.ending_at_once():
            status = run(sys.argv[1:] if argv is None else argv)
            sys.stdout.flush()
    except InputError as error:
        for line in error.args:  # A bot's fault has several.
            warn(line)
        return BAD_INPUT
    except signals.Signalled as signalled:
        return signalled.status
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # Such as a full disk.
        # Python flushes the output once more as it exits. Let that go nowhere.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, sys.stdout.fileno())
        if is_closed_pipe(error):
            return 0
        warn(f"Cannot go on: {error}. Check where input and output lead.")
        return BAD_INPUT
    return status


def warn(text: str) -> None:
    """Print a line on the standard error, without any control codes."""
    print(printable(text), file=sys.stderr)


def is_closed_pipe(error: OSError) -> bool:
    """Whether the error means that the reader of our output, such as `head`, left."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return on_windows or isinstance(error, BrokenPipeError)


def run(argv: list[str]) -> int:
    """Run a command, and return its exit status. Most commands give none, for 0.

    Each command is imported only when it is run, so that a game starts quickly.
    """
    options = parse(argv)
    command = options.command
    if options.basic:  # The installed program has no core file to run, so import it.
        core = import_module("solver" if command == "autoplay" else "minesweeper")
        core.main([word for word in argv if word.lower() != command])
        return 0
    usage = COMMANDS[command]
    is_played = usage.mode and not usage.always_prints and not options.json
    module = "sweeper.launch" if is_played else usage.report
    with closing(Store(warn)) as store:
        return import_module(module).run(options, store) or 0
