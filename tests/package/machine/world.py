"""A false world, in which copies of the real program run in one process.

Each copy is a call of `cli.main`, in a thread of its own. Only one thread runs at a
time: the test hands a copy some input, and waits until that copy wants more. The store
is real. The clock, the date, the dice, the terminals and the locks are false.
"""

import datetime
import errno
import inspect
import io
import math
import os
import pkgutil
import queue
import random
import re
import shutil
import signal
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import sweeper
from minesweeper import InputError, Stopwatch
from sweeper import cli, launch, patience
from sweeper.dealing.graded import GradedDealer, HardDealer
from sweeper.dealing.puzzles import Dealer
from sweeper.modes.base import Mode
from sweeper.screen.loop import FullScreen
from sweeper.store import database, locks
from sweeper.terminal import lines, signals, streams
from sweeper.terminal.terminal import Terminal
from sweeper.typed import loop as typed_loop
from sweeper.typed.loop import TypedPlay

READING = 1e-6  # seconds that pass each time that the clock is read
FIRST_NOON = datetime.datetime(2027, 3, 1, 12).timestamp()
PATIENCE = 120  # real seconds, after which a copy is taken to hang
RAM = "/dev/shm"  # A store here spends no time waiting for a disk.
PACKAGE = os.path.dirname(sweeper.__file__)
STYLE = re.compile("\x1b.*?m")
START_STOPWATCH = Stopwatch.__init__
START_MODE = Mode.__init__


class Deed(NamedTuple):
    """A command that a front end has given to a mode."""

    mode: Mode
    word: str
    given: tuple
    answer: object  # or the error that refused it

    @property
    def was_refused(self):
        return isinstance(self.answer, InputError)


@cache
def package_modules():
    found = pkgutil.walk_packages(sweeper.__path__, "sweeper.")
    return [import_module(each.name) for each in found if "posix" not in each.name]


class World:
    """All that lies outside the program. Use it in a `with` block."""

    def __init__(self, seed=0):
        self.dice = random.Random(seed)
        self.waited = 0.0  # seconds, apart from the readings
        self.readings = 0
        self.days = 0
        self.copies = []  # those that are running
        self.current = None  # the copy whose turn it is
        self.lock_owners = {}
        self.diary = []  # all that the user has done

    def __enter__(self):
        self.stack = ExitStack()
        folder = tempfile.TemporaryDirectory(dir=RAM if os.path.isdir(RAM) else None)
        self.home = Path(self.stack.enter_context(folder))
        self.stack.callback(os.chdir, os.getcwd())
        os.chdir(self.home)  # A file's name in a command line then needs no quotes.
        self.store_file = self.home / "store.sqlite3"
        variables = {"MINESWEEPER_HOME": str(self.home), "TERM": "xterm-256color"}
        self.stack.enter_context(patch.dict(os.environ, variables))
        self.falsify_time()
        self.falsify_system()
        self.watch_the_program()
        return self

    def __exit__(self, *_):
        with self.stack:
            for copy in list(self.copies):
                copy.interrupt()

    def replace(self, owner, name, value):
        self.stack.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    # Time

    def clock(self):
        self.readings += 1
        return self.waited + READING * self.readings

    def unix_time(self):
        return FIRST_NOON + self.days * 24 * 60 * 60 + self.clock()

    def today(self):
        return datetime.date.fromtimestamp(self.unix_time())

    def wait(self, seconds):
        self.waited += seconds

    def falsify_time(self):
        false_time = SimpleNamespace(**vars(time))
        false_time.monotonic = self.clock
        false_time.time = self.unix_time
        false_time.sleep = self.wait
        false_datetime = SimpleNamespace(date=SimpleNamespace(today=self.today))
        for module in package_modules():
            if getattr(module, "time", None) is time:
                self.replace(module, "time", false_time)
            if getattr(module, "datetime", None) is datetime:
                self.replace(module, "datetime", false_datetime)

        def start_stopwatch(watch, clock):
            START_STOPWATCH(watch, self.clock if clock is time.monotonic else clock)

        self.replace(Stopwatch, "__init__", start_stopwatch)
        self.replace(patience, "QUIET_SECONDS", math.inf)  # All work is quick here.
        # The wait for a lock is as long as ever, but takes fewer tries.
        self.replace(database, "SPELL", database.SPELL * database.MOST_SPELLS / 2)
        self.replace(database, "MOST_SPELLS", 2)

    # The system

    def falsify_system(self):
        def is_terminal(stream):
            return isinstance(stream, Keyboard | Printer)

        def terminal_size(*_, **__):
            return os.terminal_size(self.current.size)

        def take_countdown(target, args):
            """Typed play watches the countdown in a thread. Here it runs on request."""
            self.current.work_between_lines = target
            return SimpleNamespace(start=list, join=list)

        false_threading = SimpleNamespace(**vars(threading))
        false_threading.Thread = take_countdown
        self.replace(typed_loop, "threading", false_threading)
        self.replace(random, "SystemRandom", lambda: self.dice)
        self.replace(streams, "is_terminal", is_terminal)
        self.replace(lines, "is_terminal", is_terminal)
        self.replace(shutil, "get_terminal_size", terminal_size)
        self.replace(launch, "find_terminal", lambda: self.current.open_display())
        self.replace(signals, "stop", partial(self.wait, 50))
        self.replace(locks, "set_lock", self.set_lock)
        for dealer in Dealer, GradedDealer, HardDealer:  # They give up sooner.
            self.replace(dealer, "budget", 50_000)
        self.replace(cli, "atexit", SimpleNamespace(register=id))

    def set_lock(self, descriptor, byte, locked):
        """The system's locks would take all the copies for one process."""
        if self.lock_owners.setdefault(byte, self.current) is not self.current:
            raise BlockingIOError(errno.EAGAIN, "It is locked")
        if not locked:
            del self.lock_owners[byte]

    @contextmanager
    def rewinding_the_store(self):
        """Whatever is written to the store inside this block never reaches it."""
        before = self.store_file.read_bytes() if self.store_file.exists() else b""
        yield
        self.store_file.write_bytes(before)

    # Looking over the program's shoulder

    def watch_the_program(self):
        """Note each copy's front end, and each command that is given to a mode."""

        def start_mode(mode, context):
            START_MODE(mode, context)
            mode.commands = lambda: [noted(mode, c) for c in type(mode).commands(mode)]

        def noted(mode, command):
            def run(*given):
                answer = None
                try:
                    answer = command.run(*given)
                except InputError as error:
                    answer = error
                    raise
                finally:
                    self.current.deeds.append(Deed(mode, command.word, given, answer))
                return answer

            return command._replace(run=run)

        def noting_the_front(start):
            def start_front(front, *arguments):
                self.current.front = front
                start(front, *arguments)

            return start_front

        self.replace(Mode, "__init__", start_mode)
        for front in FullScreen, TypedPlay:
            self.replace(front, "__init__", noting_the_front(front.__init__))

    def report(self, *argv):
        """Run a command that prints and exits. Returns its status and its output."""
        self.current = SimpleNamespace(size=(80, 24))
        output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
        with redirect_stdout(output), redirect_stderr(io.StringIO()):
            status = cli.main(list(argv))
        return status, output.buffer.getvalue().decode()


class Keyboard(io.TextIOBase):
    """The standard input of a copy."""

    def __init__(self, copy):
        self.copy = copy

    def readline(self, *_):
        return self.copy.next_input()


class Printer(io.StringIO):
    """The standard output of a copy."""

    encoding = "ascii"


class Display(Terminal):
    """The full screen of a copy."""

    def __init__(self, copy):
        super().__init__()
        self.copy = copy
        self.stream = io.StringIO()
        self.is_raw = False

    def size(self):
        return self.copy.size

    def set_modes(self):
        self.is_raw = True

    def restore_modes(self):
        self.is_raw = False

    def read(self, timeout):
        return self.copy.next_input().encode()


class Copy:
    """One run of the program."""

    def __init__(self, world, argv, size=(80, 24)):
        self.world = world
        self.argv = argv
        self.size = size
        self.front = None
        self.display = None
        self.status = None  # until it has ended
        self.crash = None
        self.printer = Printer()
        self.printed = ""  # in its latest turn
        self.deeds = []  # of its latest turn
        self.inputs = queue.SimpleQueue()
        self.turn_is_over = threading.Semaphore(0)
        world.copies.append(self)
        threading.Thread(target=self.live, daemon=True).start()

    # The copy's own thread

    def live(self):
        try:
            self.next_input(is_first=True)
            self.status = cli.main(self.argv)
        except SystemExit as leaving:
            self.status = leaving.code or 0
        except BaseException as error:
            self.status = 1
            self.crash = error
        sys.setprofile(None)
        self.world.copies.remove(self)
        for byte, owner in list(self.world.lock_owners.items()):
            if owner is self:
                del self.world.lock_owners[byte]
        self.turn_is_over.release()

    def open_display(self):
        self.display = Display(self)
        return self.display

    def next_input(self, is_first=False):
        """End this turn, and wait for some text. A function gives none, or its own."""
        if not is_first:
            self.turn_is_over.release()
        given = self.inputs.get()
        text = given() if callable(given) else given
        return self.next_input() if text is None else text

    # The test's thread

    def take_turn(self, given):
        """Let the program have some input, and run until it wants more or ends."""
        self.world.current = self
        self.deeds = []
        with (
            patch.object(sys, "stdin", Keyboard(self)),
            redirect_stdout(self.printer),
            redirect_stderr(self.printer),
        ):
            self.inputs.put(given)
            assert self.turn_is_over.acquire(timeout=PATIENCE), "The program hangs."
        self.printed = self.printer.getvalue()
        self.printer.seek(0)
        self.printer.truncate()
        if self.crash:
            raise self.crash

    def nothing(self):
        """The input of a turn in which only time has passed."""
        if self.display:
            return ""
        is_finished = iter([False, True])  # So it takes just one look.
        self.work_between_lines(SimpleNamespace(wait=lambda _: next(is_finished)))
        return None

    def ctrl_z(self):
        if self.display:
            self.display.notice_ctrl_z()
            return ""
        self.front.suspend()
        return None

    def interrupt(self):
        """Press Ctrl-C while the program waits."""
        self.take_turn(ctrl_c)

    def interrupt_during(self, text, calls):
        """Give some input, and press Ctrl-C when so many functions have been called."""
        left = iter(range(calls))

        def count(frame, event, _):
            code = frame.f_code
            is_ours = code.co_filename.startswith(PACKAGE)
            is_plain = not code.co_flags & inspect.CO_GENERATOR
            is_in_main = code is not cli.main.__code__
            counts = event == "call" and is_ours and is_plain and is_in_main
            if counts and next(left, None) is None:
                ctrl_c()

        def give():
            sys.setprofile(count)
            return text

        self.take_turn(give)
        if self.status is None:
            self.interrupt()

    # What can be seen

    @property
    def mode(self):
        return self.front.mode

    @property
    def screen(self):
        """The lines of the full screen, without their colours."""
        return [STYLE.sub("", line) for line in self.display.shown]

    @property
    def words(self):
        """What the latest turn has left to read, whatever its line breaks."""
        is_drawn = self.display and self.status is None
        return " ".join((" ".join(self.screen) if is_drawn else self.printed).split())


def ctrl_c():
    sys.setprofile(None)
    raise signals.Signalled(signal.SIGINT)
