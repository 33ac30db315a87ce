"""Time every command of every mode, through the real front ends. It needs POSIX.

python tools/every_command.py [--all] [--seed N] [--show N] [WORD ...]

With words, such as `255x255 late`, only the games that have all of them are played.
The front ends take turns at the games, unless --all gives every game to each of them.

The commands come from the modes' own tables, and a command that leads to another mode
has that mode's commands tried too. Each is given in a forked copy of this process, so
all of them start from the same state. Times are CPU times.
"""

import argparse
import gc
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest import mock

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from front_ends import FRONT_ENDS, AtThePrompt, FrontEnd, UnseenTerminal
from stages import STAGES, Stage, a_mine, early, store_game

from minesweeper import EXPERT, REVEALABLE, Cell, Level
from sweeper import patience
from sweeper.commands import COMMANDS
from sweeper.launch import build
from sweeper.learn.lessons import LESSONS, MISTAKES
from sweeper.modes.base import Command, Context, Mode, Request
from sweeper.modes.navigator import Navigator
from sweeper.modes.scene import Scene
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup
from sweeper.store.database import usual_path
from sweeper.store.store import Store

PROGRAM = [sys.executable, "-S", str(ROOT / "minesweeper.py")]

Kinds = list[type[FrontEnd]]


class Size(NamedTuple):
    """A board, and the seconds in which a command must answer on it."""

    name: str
    level: Level
    limit: float


SIZES = [
    Size("expert", EXPERT, 0.1),
    Size("95x50", Level(95, 50, 950), 0.25),
    Size("255x255", Level(255, 255, 13_000), 1.0),
]

# Some commands are slow only after others, so these are given next.
FOLLOW_UPS = {
    "hint": ["hint"],
    "odds": ["reveal", "flag"],
    "trace": ["reveal"],
    "undo": ["hint"],
    "last": ["back", "earlier", "why", "odds", "first", "go"],
    "slip": ["why", "reveal"],
    "frontier": ["more"],
}
STEPS_WATCHED = 8
LOST_GAMES = 30  # as many as the history reads at once
# Long work is stopped after so many seconds: sooner, if nothing is to follow it.
LONG_WAIT = 5
SHORT_WAIT = 0.3
# After an ending, these lead to modes whose work depends on the game.
WORTH_FOLLOWING = ["review", "history"]
REPORTS = ["history", "history --json", "export", "export --layout", "stats"]
LONG_REPORTS = ["replay --json", "learn --json"]
WHOLE_RUN = "command line"


# ---- Timing --------------------------------------------------------------------------


class Timing(NamedTuple):
    """How long one command took."""

    what: str
    seconds: float
    silence: float  # the longest time in it with no sign of life
    work: str = ""  # what it said that it was doing, if it was long work


class Log:
    """The timings so far. They are kept in a file, so that forks can add to them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.touch()

    def add(self, timing: Timing) -> None:
        with self.path.open("a") as file:
            print(json.dumps(timing), file=file)

    def timings(self) -> list[Timing]:
        lines = self.path.read_text().splitlines()
        return [Timing(*json.loads(line)) for line in lines]

    def time(self, what: str, job: Callable[[], object], longest: float) -> None:
        """Time a job, and each stretch of it between two calls of `still_working`.

        Long work is stopped after the `longest` seconds, as by a key.
        """
        work = ""
        silence = 0.0
        last_sign = 0.0

        def look(wait: patience.Wait | None, doing: str) -> None:
            nonlocal work, silence, last_sign
            work = doing or work
            now = time.process_time()
            silence = max(silence, now - last_sign)
            last_sign = now
            if doing and now - began > longest:
                work = f"{doing}, stopped"
                raise patience.Stopped(work)

        watched = patience.stoppable(announce=print, key_was_pressed=lambda: False)
        with mock.patch.object(patience.Wait, "look", look), watched:
            began = last_sign = time.process_time()
            job()
            look(None, "")
        self.add(Timing(what, last_sign - began, silence, work))


def in_a_fork(job: Callable[[], None]) -> None:
    """Do a job, and then have the process and the store as they were before it."""
    store = Path(usual_path())
    before = store.read_bytes()
    sys.stdout.flush()
    if child := os.fork():
        _, status = os.waitpid(child, 0)
        store.write_bytes(before)
        if status != 0:
            sys.exit("A command has failed.")
        return
    try:
        job()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


# ---- Trying every command ------------------------------------------------------------


class Tour:
    """Every command that one front end can reach."""

    def __init__(self, kind: type[FrontEnd], log: Log, stage: str) -> None:
        self.front_end = kind(Navigator(build, Context(Store(print))))
        self.log = log
        self.label = f"{stage}, {kind.name}"
        self.visited = log.path.with_suffix(".visited")  # a file, for forks to share
        self.visited.write_text("")

    @property
    def mode(self) -> Mode:
        return self.front_end.navigator.mode

    def start(self, request: Request) -> str:
        """Start a mode as the command line does, and return the words for that."""
        way = f"{request.name} {request.lesson}".strip()
        job = partial(self.front_end.start, request)
        self.log.time(f"{self.label}: {way}", job, LONG_WAIT)
        return way

    def visit(self, request: Request, depth: int) -> None:
        """Start a mode and, unless that is refused, try its commands."""
        trail = self.front_end.navigator.trail
        before = trail.copy()
        way = self.start(request)
        if trail != before:
            self.explore(way, depth)

    def is_first_visit(self) -> bool:
        """Whether the mode on show is of a new kind. From now on, it is not."""
        kind = type(self.mode).__name__
        if kind in self.visited.read_text().split():
            return False
        with self.visited.open("a") as file:
            print(kind, file=file)
        return True

    def explore(self, way: str, depth: int) -> None:
        """Try each command here, and those of the modes up to `depth` commands away."""
        self.is_first_visit()
        cell = cell_to_play(self.mode)
        for command in self.commands().values():
            later = FOLLOW_UPS.get(command.word, [])
            in_a_fork(partial(self.try_out, command, cell, way, depth, later))
        if self.mode.delay is not None:
            in_a_fork(partial(self.watch, way))

    def commands(self) -> dict[str, Command]:
        commands = self.front_end.commands()
        return {c.word: c for c in commands if c.works and c.run is not sys.exit}

    def give(self, command: Command, cell: Cell, way: str, wait: float) -> None:
        job = partial(self.front_end.give, command, cell)
        self.log.time(f"{self.label}: {way}", job, wait)

    def try_out(
        self, command: Command, cell: Cell, way: str, depth: int, later: list[str]
    ) -> None:
        """Give a command. Then explore where it has led, or give the later ones."""
        mode = self.mode
        way = f"{way} > {command.word}"
        self.give(command, cell, way, LONG_WAIT if depth else SHORT_WAIT)
        if self.mode is mode:
            for word in later:
                if follow_up := self.commands().get(word):
                    in_a_fork(partial(self.try_out, follow_up, cell, way, depth, []))
        elif depth and self.is_first_visit():
            self.explore(way, depth - 1)

    def watch(self, way: str) -> None:
        """Time the first steps of a mode that plays by itself."""
        step = partial(self.front_end.follow, self.mode.advance)
        for _ in range(STEPS_WATCHED):
            self.log.time(f"{self.label}: {way} > (a step)", step, SHORT_WAIT)


def cell_to_play(mode: Mode) -> Cell:
    """A safe cell that is still hidden, if the mode has one."""
    scene = mode.scene()
    if not isinstance(scene, Scene):
        return (0, 0)
    boards = scene.boards
    hidden = (c for c in reversed(boards.order) if boards.player_board[c] in REVEALABLE)
    return next((cell for cell in hidden if cell not in boards.real_board), (0, 0))


def tour_game(
    kind: type[FrontEnd], log: Log, stage: str, last_cell: Cell | None
) -> None:
    """Resume the stored game, and try everything before its ending and after it."""
    tour = Tour(kind, log, stage)
    tour.explore(tour.start(Request("resume")), depth=0)
    if last_cell:
        way = "the last move"
        tour.give(tour.commands()["reveal"], last_cell, way, LONG_WAIT)
        tour.explore(way, depth=0)
        for word in WORTH_FOLLOWING:
            if command := tour.commands().get(word):
                in_a_fork(partial(tour.try_out, command, last_cell, way, 1, []))
        tour.visit(Request("learn", lesson=MISTAKES.name), depth=0)


def tour_autoplay(
    kind: type[FrontEnd], log: Log, stage: str, game: ClassicGame
) -> None:
    """Watch the solver play on from a game's position, as `--board` lets it."""
    setup = replace(game.setup, file="a board file", rows=game.position().rows)
    Tour(kind, log, stage).visit(Request("autoplay", setup, game.real_board), depth=0)


def tour_history(kind: type[FrontEnd], log: Log) -> None:
    """Open the list of games, and try everything."""
    Tour(kind, log, "losses").visit(Request("history"), depth=0)


def tour_modes(kind: type[FrontEnd], log: Log, setup: Setup) -> None:
    """Start each mode of the command line, and each lesson, and try everything."""
    tour = Tour(kind, log, "new")
    requests = [Request(name, setup) for name in COMMANDS if COMMANDS[name].mode]
    requests += [Request("learn", setup, lesson=lesson.name) for lesson in LESSONS]
    requests.append(Request("autoplay", hunts_ghosts=True))
    tour.start(Request("play", setup))
    for request in requests:
        in_a_fork(partial(tour.visit, request, depth=2))


def time_reports(log: Log, stage: str, reports: list[str]) -> None:
    """Run commands that print and exit. Starting Python is counted too."""

    def cpu_of_children() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    for report in reports:
        began = cpu_of_children()
        words = [*PROGRAM, *report.split()]
        work = "a review" if report in LONG_REPORTS else ""
        try:
            subprocess.run(words, input=b"", capture_output=True, timeout=LONG_WAIT)
        except subprocess.TimeoutExpired:
            work = work and f"{work}, stopped"
        took = cpu_of_children() - began
        log.add(Timing(f"{stage}, {WHOLE_RUN}: {report}", took, 0.0, work))


def time_stage(stage: Stage, setup: Setup, log: Log, kinds: Kinds) -> None:
    """Store a game, and time all that can be done with it."""
    game = ClassicGame(stage.setup(setup))
    stage.play(game)
    store_game(game)
    last_cell = stage.last_cell(game) if stage.last_cell else None
    for kind in kinds:
        in_a_fork(partial(tour_game, kind, log, stage.name, last_cell))
        if game.start:
            in_a_fork(partial(tour_autoplay, kind, log, stage.name, game))
    in_a_fork(partial(time_reports, log, stage.name, ["resume --plain"]))
    if last_cell:
        end_stored_game(last_cell)
        time_reports(log, stage.name, REPORTS + LONG_REPORTS)


def end_stored_game(last_cell: Cell) -> None:
    """Resume the stored game, and make its last move."""
    with closing(Store(print)) as store:
        typist = AtThePrompt(Navigator(build, Context(store)))
        typist.start(Request("resume"))
        typist.typed.answer(f"{last_cell[0] + 1} {last_cell[1] + 1}")


def time_history(setup: Setup, log: Log, kinds: Kinds) -> None:
    """Time the list of games, when it is full of lost ones, which cost it the most."""
    for number in range(LOST_GAMES):
        game = ClassicGame(replace(setup, seed=(setup.seed or 0) + number))
        early(game)
        game.reveal(a_mine(game))
        store_game(game)
    for kind in kinds:
        in_a_fork(partial(tour_history, kind, log))
    time_reports(log, "losses", REPORTS)


def time_modes(setup: Setup, log: Log, kinds: Kinds) -> None:
    """Time the modes that need no game to be stored first."""
    with closing(Store(print)) as store:
        store.remember("theme", "classic")  # This makes the file.
    for kind in kinds:
        in_a_fork(partial(tour_modes, kind, log, setup))


JOBS: dict[str, Callable[[Setup, Log, Kinds], None]] = {
    **{stage.name: partial(time_stage, stage) for stage in STAGES},
    "losses": time_history,
    "new": time_modes,
}


def time_size(size: Size, options: argparse.Namespace) -> list[Timing]:
    """The timings of each game on one size of board. Each has a store of its own."""
    setup = Setup(size.level, seed=options.seed)
    with tempfile.TemporaryDirectory() as folder:
        log = Log(Path(folder, "timings"))
        # Over the three sizes, each game meets each front end.
        for turn, name in enumerate(JOBS, SIZES.index(size)):
            kinds = FRONT_ENDS if options.all else [FRONT_ENDS[turn % len(FRONT_ENDS)]]
            if {size.name, name}.issuperset(options.words):
                os.environ["MINESWEEPER_HOME"] = str(Path(folder, name))
                with redirect_stdout(UnseenTerminal()):
                    JOBS[name](setup, log, kinds)
        return log.timings()


def print_slowest(size: Size, timings: list[Timing], shown: int) -> None:
    """Print the commands that must be quick, and then the long work."""

    def print_list(heading: str, some: list[Timing]) -> None:
        over = sum(timing.seconds > size.limit for timing in some)
        print(f"  {heading}: {over} of {len(some)} are over the limit")
        for timing in sorted(some, key=lambda timing: -timing.seconds)[:shown]:
            work = f" ({timing.work})" if timing.work else ""
            print(f"    {timing.seconds:6.3f} s  {timing.what}{work}", flush=True)

    quick = [timing for timing in timings if not timing.work]
    long = [timing for timing in timings if timing.work]
    silences = [Timing(each.what, each.silence, 0) for each in long if each.silence]
    print(f"{size.name}, where the limit is {size.limit} s of CPU time")
    print_list("Commands", [each for each in quick if WHOLE_RUN not in each.what])
    print_list("Whole runs", [each for each in quick if WHOLE_RUN in each.what])
    print_list("Long work, which is allowed", long)
    print_list("Silences in long work", silences)


def main(argv: list[str]) -> None:
    """Time each size of board in turn, and print its slowest commands."""
    parser = argparse.ArgumentParser(description=__doc__)
    words = [size.name for size in SIZES] + list(JOBS)
    parser.add_argument("words", nargs="*", help=f"a size, a game, or both: {words}")
    parser.add_argument("--all", action="store_true", help="use every front end")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", type=int, default=5, help="lines in each list")
    options = parser.parse_args(argv)
    if unknown := set(options.words).difference(words):
        parser.error(f"{min(unknown)} is no size or game. Use {', '.join(words)}")
    gc.set_threshold(100_000)  # as the program does
    for size in SIZES:
        if timings := time_size(size, options):
            print_slowest(size, timings, options.show)


if __name__ == "__main__":
    main(sys.argv[1:])
