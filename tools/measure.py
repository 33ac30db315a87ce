"""Take the figures of docs/figures.md. It needs POSIX.

python tools/measure.py [PART ...]
"""

import fcntl
import itertools
import json
import os
import random
import select
import sqlite3
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

import every_command

import solver
from minesweeper import (
    BEGINNER,
    EXPERT,
    INTERMEDIATE,
    Cell,
    Game,
    InputError,
    Layout,
    Level,
    Position,
    State,
    neighbour_table,
)
from sweeper import guessing
from sweeper.coach.coach import quick_coach
from sweeper.coach.review import judge_moves
from sweeper.dealing import BRUTE_FORCE, GRADES, graded
from sweeper.dealing.grader import HARD, Grader
from sweeper.formats.mine import write_position
from sweeper.ghost import GhostGame
from sweeper.ghost import player as ghost_player
from sweeper.learn.drilling import GROWTH
from sweeper.learn.drills import drill
from sweeper.learn.lessons import LESSONS
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup
from sweeper.store import schema
from sweeper.store.database import usual_path

# Without site-packages, whose start-up hooks differ from one machine to the next.
PROGRAM = [sys.executable, "-S", str(ROOT / "minesweeper.py")]
SGT_MINES = "/usr/games/sgt-mines"  # Simon Tatham's Mines, which deals puzzles too

# ---- Timing --------------------------------------------------------------------------


def seconds(job: Callable[..., object], *arguments: object) -> float:
    """How long one call takes."""
    began = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - began


def command_seconds(words: list[str], runs: int = 5) -> float:
    """The median time that a command takes."""

    def run() -> None:
        nowhere = subprocess.DEVNULL
        subprocess.run(words, stdin=nowhere, stdout=nowhere, stderr=nowhere, check=True)

    return statistics.median(seconds(run) for _ in range(runs))


def summary(times: list[float]) -> str:
    """The usual and the nearly worst of these times, as text."""
    median = 1000 * statistics.median(times)
    high = 1000 * statistics.quantiles(times, n=100)[-1]
    return f"median {median:.1f} ms, 99th percentile {high:.1f} ms, of {len(times)}"


def cpu_seconds(pid: int) -> float:
    """The processor time that a process has used so far. It needs Linux."""
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    user_ticks, system_ticks = map(int, fields[13:15])  # See `man 5 proc`.
    return (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK")


# ---- The game on a terminal ----------------------------------------------------------

USUAL_SCREEN = (80, 24)
HUGE_SCREEN = (240, 60)  # Expert has its largest cells on this.
READ_BYTES = 65536  # more than a frame
QUIET_SECONDS = 0.01  # With no output for this long, a frame is taken to be over.
LONGEST_ANSWER_SECONDS = 5
IDLE_SECONDS = 5
PAGE_DOWN = "\x1b[6~"
END = "\x1b[F"


class RunningGame(NamedTuple):
    """A game in another process."""

    terminal: int  # the descriptor that takes its keys and gives its screen
    pid: int


@contextmanager
def full_screen(
    *options: str, screen: tuple[int, int] = USUAL_SCREEN
) -> Iterator[RunningGame]:
    """Start the game on a terminal, and wait until its first board is there."""
    our_end, its_end = os.openpty()
    width, height = screen
    size = struct.pack("HHHH", height, width, 0, 0)
    fcntl.ioctl(our_end, termios.TIOCSWINSZ, size)
    with subprocess.Popen([*PROGRAM, *options], stdin=its_end, stdout=its_end) as game:
        seen = b""
        while b"quit" not in seen:  # The list of keys comes under the board.
            seen += os.read(our_end, READ_BYTES)
        yield RunningGame(our_end, game.pid)
        game.kill()
    os.close(our_end)
    os.close(its_end)


def has_output(game: RunningGame, within: float) -> bool:
    """Whether the game draws anything within this many seconds."""
    ready, _, _ = select.select([game.terminal], [], [], within)
    return bool(ready)


def press(game: RunningGame, keys: str) -> float:
    """Type some keys, and return the seconds until the screen starts to change."""
    while has_output(game, within=QUIET_SECONDS):
        os.read(game.terminal, READ_BYTES)
    began = time.perf_counter()
    os.write(game.terminal, keys.encode())
    has_output(game, within=LONGEST_ANSWER_SECONDS)
    return time.perf_counter() - began


# ---- The parts -----------------------------------------------------------------------


def start() -> None:
    """The wait for the first board, beside a Python that only makes its imports."""
    runs = 21
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        with full_screen():
            times.append(time.perf_counter() - began)
    imports = "import argparse, dataclasses, random, sqlite3"
    bare = command_seconds([sys.executable, "-S", "-c", imports], runs)
    took = statistics.median(times)
    ratio = took / bare
    print(f"first board: {1000 * took:.0f} ms, {ratio:.2f} times the bare imports")
    typed = command_seconds([*PROGRAM, "--plain"], runs)
    print(f"typed play: {1000 * typed:.0f} ms, {typed / bare:.2f} times")


def keys() -> None:
    """How soon a key is answered, and what it costs to wait for one."""
    flags_moves_and_undo = "fhfkflfjfu" * 30
    for options in ("expert", "--size 255x255 --mines 13000"):
        with full_screen(*options.split(), "--seed", "1", "--start", "8,8") as game:
            press(game, PAGE_DOWN + END)  # In the far corner, every key has an effect.
            times = [press(game, key) for key in flags_moves_and_undo]
            print(f"a key, {options}: {summary(times)}")

            before = cpu_seconds(game.pid)
            time.sleep(IDLE_SECONDS)
            used = cpu_seconds(game.pid) - before
            print(f"  idle for {IDLE_SECONDS} s: {used:.2f} s of CPU")


def mouse() -> None:
    """How soon a movement is answered at the largest cells, with the odds on too."""
    options = ("expert", "--seed", "1", "--start", "8,8")
    with full_screen(*options, screen=HUGE_SCREEN) as game:
        moves = [f"\x1b[<35;{30 + 7 * (step % 25)};20M" for step in range(300)]
        for label in ("plain", "with odds"):
            times = [press(game, move) for move in moves]
            print(f"a mouse movement, {label}: {summary(times)}")
            press(game, "o")


def flood() -> None:
    """The largest flood, and whether a cell costs autoplay more on a large board."""

    def open_largest() -> None:
        neighbour_table.cache_clear()
        Game.from_mines(255, 255, {(0, 0)}).reveal((254, 254))

    took = statistics.median(seconds(open_largest) for _ in range(5))
    print(f"making and opening 255x255 with one mine: {took:.2f} s")
    time_autoplay(width=30, height=16, count=1000)
    time_autoplay(width=95, height=50, count=100)


def time_autoplay(width: int, height: int, count: int) -> None:
    """Print autoplay's time for each cell that it opens, over this many games."""
    density = 0.12
    level = Level(width, height, round(density * width * height))
    games = [Game(level, seed) for seed in range(count)]
    took = sum(seconds(list, solver.autoplay(game)) for game in games)
    safe_cells = width * height - level.mines
    opened = sum(safe_cells - game.safe_left for game in games)
    board = f"{width}x{height} at {density:.0%} mines"
    print(f"autoplay on {board}: {1e6 * took / opened:.1f} µs a cell")


def guesses() -> None:
    """The longest that the best strategy thinks about one move."""
    count = 5000
    slowest = 0.0
    for seed in range(count):
        game = Game(EXPERT, seed, first="safe")
        moves = solver.play(game, guessing.best)
        while not game.over:
            slowest = max(slowest, seconds(next, moves))
    label = f"the slowest move of the best strategy in {count:,} Expert games"
    print(f"{label}: {slowest:.2f} s")


def fill_old_store(games: int) -> None:
    """A store of format 1, with Expert games of 20 moves each."""
    dice = random.Random(1)
    setup = json.dumps(Setup(EXPERT, seed=1).to_json())
    mines = json.dumps(sorted(Game(EXPERT, seed=1).real_board))
    with closing(sqlite3.connect(usual_path(), isolation_level=None)) as db:
        schema.upgrade(db, to=1)
        db.execute("BEGIN")
        for number in range(games):
            key = f"{dice.getrandbits(64):016x}"
            over = number % 20 > 0
            assisted = number % 7 == 0
            took = dice.uniform(60, 300)
            row = (key, "classic", setup, False, assisted, over, took, number)
            db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            db.execute("INSERT INTO boards VALUES (?, 1, ?)", (key, mines))
            moves = [(key, move) for move in range(1, 21)]
            db.executemany("INSERT INTO moves VALUES (?, ?, 'mark', 0, 0, 0)", moves)
            result = "?, ?, ?, 'classic', ?, ?, 30, 16, 99, 'opening', 0, 170, 220, 0"
            if over:
                values = (key, number, assisted, dice.random() < 0.3, took)
                db.execute(f"INSERT INTO results VALUES ({result})", values)
        db.execute("COMMIT")


def store() -> None:
    """Migrating a very large store, and the commands that read it."""
    count = 100_000
    fill_old_store(count)
    took = command_seconds([*PROGRAM, "history"], runs=1)
    print(f"migrating {count:,} games: {took:.1f} s")
    for command in ("history", "stats", "expert --plain --start 8,8", "resume --plain"):
        print(f"{command}: {command_seconds([*PROGRAM, *command.split()]):.2f} s")


def commands() -> None:
    """Every command of every mode, on three sizes of board."""
    every_command.main([])


def drills() -> None:
    """The CPU time to find the next drill, for each recipe at each width."""
    count = 200
    for lesson in LESSONS[1:-1]:
        seeds = range(count * len(lesson.recipes))  # The recipes take turns.
        times = []
        for seed, narrower_by in itertools.product(seeds, range(GROWTH + 1)):
            began = time.process_time()
            drill(lesson.recipes, seed, narrower_by)
            times.append(time.process_time() - began)
        slowest = f"slowest {1000 * max(times):.0f} ms"
        print(f"a drill of {lesson.name}: {summary(times)}, {slowest}")


def hints() -> None:
    """The wait for a hint, in games that follow every hint."""
    times = []
    for seed in range(40):
        game = Game(EXPERT, seed)
        cursor = (3, 3)
        game.reveal(cursor)
        while not game.over:
            began = time.perf_counter()
            move = hinted_move(game, cursor)
            times.append(time.perf_counter() - began)
            solver.make_move(game, move)
            cursor = move.cell
    print(f"a hint on Expert, odds included: {summary(times)}")


def proofs() -> None:
    """The hints of Expert games where counting and pairs are stuck."""
    count = 500
    times = []
    lengths = []
    for position in itertools.islice(hard_positions(), count):
        began = time.perf_counter()
        proof = quick_coach(position).hint()
        assert proof is not None
        frames = proof.frames()
        times.append(time.perf_counter() - began)
        if proof.chain_frames:
            lengths.append(len(frames))
    whole = f"{len(lengths)} of {count} have a whole proof"
    print(
        f"hard hints: {whole}, of {statistics.median(lengths):g} frames at the median"
    )
    print(f"  the hint and its frames: {summary(times)}")


def hard_positions() -> Iterator[Position]:
    """Where counting and pairs are stuck in the solver's games, but a cell is safe."""
    for seed in itertools.count():
        game = Game(EXPERT, seed)
        solver.make_move(game, solver.first_move(game))
        while not game.over:
            known = solver.Knowledge(game.position())
            moves = []
            while found := known.count() or known.compare():
                moves += found
            is_stuck = all(move.action == "flag" for move in moves)
            for move in moves:
                if not game.over and not game.is_open(move.cell):
                    solver.make_move(game, move)
            if is_stuck:
                coach = quick_coach(game.position())
                if coach.analysis.safe:
                    yield coach.position
                solver.make_move(game, coach.best_move())


def review() -> None:
    """Judging every move of a won game, and on a board of ten times the size."""
    for level in EXPERT, Level(95, 50, 760), Level(30, 16, 77):
        games = (ClassicGame(Setup(level, seed=seed)) for seed in itertools.count())
        won = itertools.islice(filter(is_won_by_solver, games), 9)
        times = [
            seconds(list, judge_moves(ClassicGame(g.setup), g.moves, True)) for g in won
        ]
        board = f"{level.width}x{level.height} with {level.mines} mines"
        took = 1000 * statistics.median(times)
        print(f"reviewing a won game of {board}: median {took:.0f} ms, of {len(times)}")


def is_won_by_solver(game: Game) -> bool:
    for _ in solver.autoplay(game):
        pass
    return game.state is State.WON


def hinted_move(game: Game, cursor: Cell) -> solver.Move:
    """The move that the coach proves or, if there is none, its best guess."""
    coach = quick_coach(game.position())
    hint = coach.hint(BRUTE_FORCE, near=cursor)
    if hint is None:
        return coach.best_move()
    return solver.Move("flag" if hint.mined else "reveal", hint.cell, "")


class Scatter(NamedTuple):
    """How to make a position with clues at random: the hardest kind there is."""

    mined: float  # the share of all cells that are mines
    shown: float  # the share of safe cells that are open


SCATTERS = [
    Scatter(mined=0.2, shown=0.1),
    Scatter(mined=0.2, shown=0.3),
    Scatter(mined=0.3, shown=0.3),
    Scatter(mined=0.3, shown=0.5),
    Scatter(mined=0.45, shown=0.5),
    Scatter(mined=0.2, shown=0.8),
]


def scattered_position(side: int, scatter: Scatter) -> Position:
    """A square position, the same in every run."""
    game = Game(Level(side, side, int(scatter.mined * side * side)), seed=1)
    dice = random.Random(2)
    for cell in game.neighbours:
        if cell not in game.real_board and dice.random() < scatter.shown:
            game.player_board[cell] = game.clue(cell)
    return game.position()


def analyse() -> None:
    """The `analyse` command at its worst."""
    path = Path(os.environ["MINESWEEPER_HOME"], "position.mine")
    for side in (100, 255):
        times = []
        for scatter in SCATTERS:
            path.write_bytes(write_position(scattered_position(side, scatter)))
            times.append(command_seconds([*PROGRAM, "analyse", str(path), "--json"]))
        label = f"analyse, slowest of {len(times)} positions of {side}x{side}"
        print(f"{label}: {max(times):.1f} s")


def puzzles() -> None:
    """Dealing a logical puzzle, beside Simon Tatham's Mines if it is installed."""
    count = 300
    for level in (EXPERT, Level(30, 16, 170), Level(30, 30, 240)):
        size = f"{level.width}x{level.height}"
        options = f"--no-guess --size {size} --mines {level.mines} --count {count}"
        ours = command_seconds([*PROGRAM, "generate", *options.split()], runs=3)
        line = f"a puzzle of {size} with {level.mines} mines: "
        line += f"{1000 * ours / count:.1f} ms"
        if os.path.exists(SGT_MINES):
            words = [SGT_MINES, "--generate", str(count), f"{size}n{level.mines}"]
            theirs = command_seconds(words, runs=1)
            line += f"; sgt-mines {1000 * theirs / count:.1f} ms"
        print(line)


def grades() -> None:
    """Dealing a puzzle of each grade, from a corner and from the middle by turns."""
    for level in (BEGINNER, INTERMEDIATE, EXPERT, Level(8, 8, 12)):
        time_grades(level, count=100)
    for level in (Level(30, 16, 130), Level(50, 50, 500)):
        time_grades(level, count=20)


def time_grades(level: Level, count: int) -> None:
    """Print the time to deal each grade, and how many hard boards meet the aim."""
    starts = [(0, 0), (level.height // 2, level.width // 2)]
    wanted = graded.hard_steps_wanted(level)
    print(f"{level.width}x{level.height} with {level.mines} mines, {count} of each:")
    for grade in GRADES:
        times = []
        dealt = []
        for seed in range(count):
            cell = starts[seed % len(starts)]
            began = time.perf_counter()
            with suppress(InputError):
                dealt.append((graded.deal(level, cell, grade, seed), cell))
            times.append(1000 * (time.perf_counter() - began))
        took = f"mean {statistics.mean(times):.1f} ms, slowest {max(times):.0f} ms"
        print(f"  {grade}: {took}, {count - len(dealt)} refused")
        if grade == HARD:
            games = [hard_steps(level, layout, cell) for layout, cell in dealt]
            enough = sum(len(steps) >= wanted for steps in games)
            chained = sum("chain" in steps for steps in games)
            print(f"  {enough} need {wanted} or more hard steps, {chained} a chain")


def hard_steps(level: Level, layout: Layout, first: Cell) -> list[str]:
    """What the solver uses, "chain" or "counter", each time that pairs are stuck."""
    grader = Grader(level, layout, first)
    grader.use_counting_and_pairs()
    steps = []
    while not (grader.has_won() or grader.counter_is_at_zero()):
        by_chains = grader.chain_moves()
        moves = by_chains or grader.counter_moves()
        assert moves, "A hard board needs no guess."
        steps.append("chain" if by_chains else "counter")
        grader.make(moves)
        grader.use_counting_and_pairs()
    return steps


def ghosts() -> None:
    """How well autoplay does at GhostSweeper, with the clock stopped."""
    count = 1000
    games = [GhostGame(seed, clock=lambda: 0.0) for seed in range(count)]
    for game in games:
        for _ in ghost_player.autoplay(game):
            pass
    won = sum(game.state is State.WON for game in games)
    score = statistics.mean(game.score for game in games)
    print(f"GhostSweeper: {won / count:.1%} finished, mean score {score:.0f}")


def busy_seconds() -> float:
    """The CPU time that the whole machine has used so far. It needs Linux."""
    ticks = Path("/proc/stat").read_text().split()[1:4]  # See `man 5 proc`.
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def contests() -> None:
    """The CPU time of `bench`, in all its processes. The machine must be idle."""
    bots = ["--bot", *map(str, sorted(ROOT.glob("examples/*_bot.py")))]
    runs = {
        "four bots, 1,000 Beginner games": ["--games", "1000", *bots],
        "four bots, 300 Expert games": ["expert", "--games", "300", *bots],
        "best, 3,000 Beginner games": ["--games", "3000"],
        "best, 500 Expert games": ["expert", "--games", "500"],
    }
    for label, options in runs.items():
        before = busy_seconds()
        took = command_seconds([*PROGRAM, "bench", "--seed", "0", *options], runs=1)
        print(f"{label}: {busy_seconds() - before:.1f} s of CPU, in {took:.1f} s")


def verify() -> None:
    """The wait for a report on a right game, on wrong ones, and on ones that hang."""
    right = (ROOT / "examples" / "small_game.py").read_text()
    path = Path(os.environ["MINESWEEPER_HOME"], "game.py")

    def report_seconds(source: str, runs: int, *options: str) -> float:
        path.write_text(source)
        words = [*PROGRAM, "verify", str(path), *options]
        run = partial(subprocess.run, words, capture_output=True)
        return statistics.median(seconds(run) for _ in range(runs))

    print(f"verify, small_game.py: {report_seconds(right, 5):.1f} s")
    print(f"  with every stage: {report_seconds(right, 5, '--stage', 'deal'):.1f} s")
    for label, changes in ("wrong", WRONG_GAMES), ("hanging", HANGING_GAMES):
        assert all(old in right for old, _ in changes)
        times = [report_seconds(right.replace(*change), 1) for change in changes]
        print(f"verify, slowest of {len(times)} {label} games: {max(times):.1f} s")


# Changes to small_game.py, as the old text and the new.
WRONG_GAMES = [
    ("str(clue)", "str(min(clue, 1))"),
    ("str(clue)", "str(min(clue, 7))"),
    ('== "0":', '== "0" and cell[1] < 12:'),
    ('!= "H":', '== "F":'),
    ("not_open == len", "not_open - 1 <= len"),
    (' + faces.count("F")', ""),
    ('elif self.player_board[cell] == "F":', "elif False:"),
]
HANGING_GAMES = [
    ("    game = Game(", "    while True: pass\n    game = Game("),
    ("    game = Game(", "    while True: print(moves)\n    game = Game("),
    ('if self.player_board[cell] == "0":', "while clue == 0:"),
    ("        clue = len(", "        while cell == (7, 12): pass\n        clue = len("),
]

EVERY_PART = [
    start,
    commands,
    keys,
    mouse,
    flood,
    guesses,
    store,
    drills,
    hints,
    proofs,
    review,
    analyse,
    puzzles,
    grades,
    ghosts,
    contests,
    verify,
]
PARTS = {part.__name__: part for part in EVERY_PART}


def main(names: list[str]) -> None:
    """Run the named parts, or all of them. Each has an empty store of its own."""
    unknown = set(names) - set(PARTS)
    if unknown:
        sys.exit(f"There is no part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(MINESWEEPER_HOME=home, TERM="xterm-256color")
            PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
