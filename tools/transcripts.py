"""Record all that the program prints and draws in a few hundred seeded sessions.

    python tools/transcripts.py OLD_CHECKOUT > old.txt
    python tools/transcripts.py . > new.txt
    diff old.txt new.txt

A change that should alter no behaviour leaves no difference. The program is driven
from outside, with a false clock and false randomness, so any release can be recorded.
It needs POSIX and pyte.
"""

import io
import itertools
import os
import random
import runpy
import select
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, NamedTuple
from unittest.mock import patch

import pyte

DEALS = [
    "",
    "intermediate --seed 3",
    "expert --start 8,15",
    "--size 5x4 --mines 3 --first safe",
    "--size 6x6 --mines 5 --question-marks --cheat",
    "--no-guess",
    "--no-guess --logic 1 --size 12x7 --mines 15",
    "--size 50x30 --start 9,9",
    "--board layout.txt",
    "--board position.mine",
    "ghost",
    "ghost --seed 5 --start 3,3",
]
SHOWS = [
    "autoplay expert",
    "autoplay --strategy safest --cheat",
    "autoplay intermediate --strategy own --first safe",
    "autoplay --strategy random",
    "autoplay --board layout.txt",
    "ghost --autoplay",
]
REPORTS = [
    "stats",
    "stats --json",
    "export",
    "export --layout --format kata",
    "replay",
    "replay --screen-reader",
]
PRINTERS = [
    "analyse position.mine",
    "analyse position.mine --json --trust-flags",
    "analyse layout.txt",
    "generate expert --seed 1 --count 3",
    "generate --seed 1 --count 2 --format kata",
    "generate expert --seed 1 --count 9 --no-guess --json",
    "hard",
    "--size 9",
    "expert --board layout.txt",
    "resume",
    "--help",
    "bench --help",
]
FILES = {
    "layout.txt": "*....\n.....\n...*.\n..*..\n",
    "position.mine": "4x3x2\n001m\n012H\n01FH\n",
}
WORDS = "hint hint odds undo cheat pause new again answer logic frontier help joker x"
KEYS = [*"tttttoucapxnr123mgzbwvsye?fd+yyy \r\r\r\t\thjkl", "\x1b[F", "\x1b[6~"]
SIZES = [(80, 24), (80, 24), (120, 40), (40, 12)]


class Run(NamedTuple):
    """One start of the program."""

    argv: str
    inputs: tuple[str, ...] = ()
    size: tuple[int, int] | None = None  # of the terminal; None for pipes


def typed_lines(dice: random.Random) -> Iterator[str]:
    for _ in range(25):
        cell = f"{dice.randint(1, 6)} {dice.randint(1, 6)}"
        verb = dice.choice(["", "", "f", "c", "j", "look"])
        yield f"{verb} {cell}\n"
        yield dice.choice([*WORDS.split(), "row 2"]) + "\n"
        yield from ["hint\n"] * dice.choice([0, 0, 2, 8])


def keys_and_clicks(dice: random.Random, size: tuple[int, int]) -> Iterator[str]:
    for _ in range(30):
        yield from dice.choices(KEYS, k=2)
        place = f"{size[0] // 2 + dice.randint(-8, 8)};{dice.randint(3, 12)}"
        button = dice.choice([0, 0, 0, 1, 2])
        yield f"\x1b[<{button};{place}M"
        yield f"\x1b[<{button};{place}m"


def sessions() -> Iterator[list[Run]]:
    """Each session is some runs that share a store."""
    yield [Run(argv) for argv in PRINTERS]
    for seed, deal in enumerate(DEALS * 4):
        dice = random.Random(seed)
        look = dice.choice(["--plain", "--screen-reader"])
        terminal = dice.choice([None, (80, 24)])
        first = Run(f"{deal} {look}", tuple(typed_lines(dice)), terminal)
        second = Run(f"resume {look}", tuple(typed_lines(dice)), terminal)
        yield [first, second, *map(Run, REPORTS)]
    for seed, show in enumerate(SHOWS * 3):  # On a terminal, only a seed ends it.
        yield [Run(show), Run(f"{show} --seed {seed} --plain", size=(80, 24))]
    for seed, deal in enumerate((DEALS + SHOWS) * 3):
        dice = random.Random(seed)
        size = dice.choice(SIZES)
        look = dice.choice(["", "", "--ascii", "--color never"])
        commands = [f"{deal} {look}", "resume", "replay"]
        yield [Run(argv, tuple(keys_and_clicks(dice, size)), size) for argv in commands]


class Stage(io.TextIOWrapper):
    """Both ends of the program's terminal, and its clock, which moves at each input."""

    def __init__(self, run: Run) -> None:
        super().__init__(io.BytesIO(), encoding="utf-8", write_through=True)
        self.run = run
        self.inputs = iter(run.inputs)
        self.now = 0.0
        self.log: list[str] = []
        self.drawn: dict[int, str] = {}
        self.screen = pyte.Screen(*run.size or (80, 24))
        self.stream = pyte.Stream(self.screen)
        self.descriptor = os.openpty()[1]

    def isatty(self) -> bool:
        return self.run.size is not None

    def fileno(self) -> int:
        return self.descriptor

    def take_output(self) -> str:
        self.seek(0)
        output = self.read()
        self.seek(0)
        self.truncate()
        return output

    def next_input(self) -> str:
        self.now += 1.375
        text = next(self.inputs, "")
        self.log.append(f"<<< {text!r}")
        return text

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        self.log.append(self.take_output())
        return self.next_input()

    def read_keys(self) -> bytes:
        """Log the lines of the screen that have changed, and send the next input."""
        self.stream.feed(self.take_output())
        for y in sorted(self.screen.dirty):
            line = self.styled_line(y)
            if self.drawn.get(y) != line:
                self.log.append(f"{y:2}|{line}")
            self.drawn[y] = line
        self.screen.dirty.clear()
        return (self.next_input() or "q").encode()

    def styled_line(self, y: int) -> str:
        def style(char: Any) -> str:
            bold = char.bold and char.data != " "
            return f"{char.fg} {char.bg} {bold:d}{char.underscore:d}{char.reverse:d}"

        chars = [self.screen.buffer[y][x] for x in range(self.screen.columns)]
        runs = [
            f"{key}*{len(list(run))}" for key, run in itertools.groupby(chars, style)
        ]
        return "".join(char.data for char in chars) + "|" + ",".join(runs)


def record(program: str, run: Run, number: int) -> str:
    """Run the program once, in this process, and return what it showed."""
    stage = Stage(run)
    real_read = os.read
    real_select = select.select

    # Only the terminal is false. The pipes to a bot's process stay real.
    def read(descriptor: int, size: int) -> bytes:
        if descriptor == stage.fileno():
            return stage.read_keys()
        return real_read(descriptor, size)

    def wait_for(readers: list[Any], *rest: Any) -> object:
        if stage.fileno() in readers:
            return [stage.fileno()], [], []
        return real_select(readers, *rest)

    fakes: dict[str, object] = {
        "sys.argv": [program, *run.argv.split()],
        "sys.stdin": stage,
        "sys.stdout": stage,
        "sys.stderr": stage,
        "time.monotonic": lambda: stage.now,
        "time.time": lambda: 1_700_000_000 + 1000 * number + stage.now,
        "time.sleep": lambda seconds: None,
        "random.SystemRandom": lambda: random.Random(f"{number} {stage.now}"),
        "os.isatty": lambda descriptor: stage.isatty(),
        "os.get_terminal_size": lambda *_: os.terminal_size(run.size or (80, 24)),
        "os.read": read,
        "select.select": wait_for,
    }
    with ExitStack() as stack:
        for target, fake in fakes.items():
            stack.enter_context(patch(target, fake))
        try:
            runpy.run_path(program, run_name="__main__")
        except SystemExit as leaving:
            stage.log.append(f"status {leaving.code or 0}")
        except Exception:
            stage.log.append(traceback.format_exc())
    return "\n".join([f"=== {number}: {run.argv}", *stage.log, stage.take_output()])


def record_all(checkout: str) -> None:
    program = os.path.abspath(os.path.join(checkout, "minesweeper.py"))
    sys.path.insert(0, os.path.dirname(program))
    numbers = itertools.count()
    for session in sessions():
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ.update(MINESWEEPER_HOME=folder, TERM="xterm-256color")
            for file, text in FILES.items():
                with open(file, "w") as stream:
                    stream.write(text)
            for run, number in zip(session, numbers, strict=False):
                if os.fork() == 0:  # Each run imports the program afresh.
                    print(record(program, run, number), flush=True)
                    os._exit(0)
                os.wait()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    record_all(sys.argv[1])
