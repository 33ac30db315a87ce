"""Take the figures of docs/figures.md: `python tools/measure.py [PART ...]`. It needs POSIX."""

import fcntl
import os
import random
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

import solver  # noqa: E402
from minesweeper import EXPERT, Game, Level, State, neighbours  # noqa: E402
from sweeper.coach.coach import Coach  # noqa: E402
from sweeper.ghost import GhostGame  # noqa: E402
from sweeper.storage import formats  # noqa: E402
from sweeper.storage.saved import Result, Saved  # noqa: E402
from sweeper.storage.store import Store  # noqa: E402
from sweeper.strategy import ghost_player, guessing  # noqa: E402

PROGRAM = [sys.executable, str(ROOT / "minesweeper.py")]


def seconds(job: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - began


def command(words: list[str], times: int = 5) -> float:
    def run() -> None:
        subprocess.run(
            words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
        )

    return statistics.median(seconds(run) for _ in range(times))


def spread(times: list[float]) -> str:
    median, high = statistics.median(times), statistics.quantiles(times, n=100)[98]
    return f"median {1000 * median:.1f} ms, 99th percentile {1000 * high:.1f} ms, of {len(times)}"


@contextmanager
def full_screen(*options: str) -> Iterator[tuple[int, int]]:
    """The game on a terminal of 80 x 24, once its first board is there: (terminal, process)."""
    master, slave = os.openpty()
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    with subprocess.Popen([*PROGRAM, *options], stdin=slave, stdout=slave) as game:
        seen = b""
        while b" quit" not in seen:
            seen += os.read(master, 65536)
        yield master, game.pid
        game.kill()
    os.close(master)
    os.close(slave)


def answer(terminal: int, keys: str) -> float:
    while select.select([terminal], [], [], 0.01)[0]:
        os.read(terminal, 65536)
    began = time.perf_counter()
    os.write(terminal, keys.encode())
    select.select([terminal], [], [], 5)
    return time.perf_counter() - began


def start() -> None:
    times = []
    for _ in range(21):
        began = time.perf_counter()
        with full_screen():
            times.append(time.perf_counter() - began)
    bare = command(
        [sys.executable, "-S", "-c", "import argparse, dataclasses, random, sqlite3"],
        21,
    )
    first = statistics.median(times)
    print(
        f"first board: {1000 * first:.0f} ms, {first / bare:.2f} times the bare imports"
    )


def keys() -> None:
    for options in "expert", "--size 255x255 --mines 13000":
        with full_screen(*options.split(), "--seed", "1", "--start", "8,8") as (
            terminal,
            pid,
        ):
            answer(
                terminal, "\x1b[6~\x1b[F"
            )  # to the far corner, where every key has an effect
            times = [answer(terminal, key) for key in "fhfkflfjfu" * 30]
            print(f"a key, {options}: {spread(times)}")

            def ticks(pid: int = pid) -> int:
                return sum(
                    map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])
                )

            before = ticks()
            time.sleep(5)
            print(
                f"  idle for 5 s: {(ticks() - before) / os.sysconf('SC_CLK_TCK'):.2f} s of CPU"
            )


def flood() -> None:
    def open_largest() -> None:
        neighbours.cache_clear()
        Game.from_mines(255, 255, {(0, 0)}).reveal((254, 254))

    took = statistics.median(seconds(open_largest) for _ in range(5))
    print(f"making and opening 255x255 with one mine: {took:.2f} s")
    for width, height, count in (30, 16, 1000), (95, 50, 100):
        level = Level(width, height, round(0.12 * width * height))
        games = [Game(level, seed) for seed in range(count)]
        took = sum(seconds(list, solver.autoplay(game)) for game in games)
        cells = sum(width * height - level.mines - game.safe_left for game in games)
        print(
            f"autoplay on {width}x{height} at 12% mines: {1e6 * took / cells:.1f} µs a cell"
        )


def guesses() -> None:
    slowest = 0.0
    for seed in range(5000):
        game = Game(EXPERT, seed, "safe")
        moves = solver.play(game, guessing.best)
        while not game.over:
            slowest = max(slowest, seconds(next, moves))
    print(
        f"the slowest move of the best strategy in 5,000 Expert games: {slowest:.2f} s"
    )


def stats() -> None:
    with closing(Store(print)) as store:
        for number in range(10_000):
            result = Result(
                "classic", number % 3 > 0, number % 977, 30, 16, 99, "opening"
            )
            store.save(
                Saved("classic", {}, piped=False, assisted=False, over=True), result
            )
    print(f"stats on 10,000 games: {command([*PROGRAM, 'stats']):.2f} s")


def hints() -> None:
    times = []
    for seed in range(40):
        game, cell = Game(EXPERT, seed), (3, 3)
        game.reveal(cell)
        while not game.over:
            began, coach = time.perf_counter(), Coach(game.position())
            hint = coach.hint(2, near=cell)
            move = (
                solver.Move("flag" if hint.mined else "reveal", hint.cell, "")
                if hint
                else None
            )
            move = move or coach.best_guess()
            times.append(time.perf_counter() - began)
            solver.make_move(game, move)
            cell = move.cell
    print(f"a hint on Expert, odds included: {spread(times)}")


def analyse() -> None:
    """Clues scattered at random are the hardest positions there are."""
    for side in 100, 255:
        times = []
        for mined, shown in (
            (0.2, 0.1),
            (0.2, 0.3),
            (0.3, 0.3),
            (0.3, 0.5),
            (0.45, 0.5),
            (0.2, 0.8),
        ):
            game, dice = (
                Game(Level(side, side, int(mined * side * side)), 1),
                random.Random(2),
            )
            cells = [
                c
                for c in game.neighbours
                if c not in game.real_board and dice.random() < shown
            ]
            game.player_board.update({cell: game.clue(cell) for cell in cells})
            path = Path(os.environ["MINESWEEPER_HOME"], "position.mine")
            path.write_bytes(formats.write_position(game.position()))
            times.append(command([*PROGRAM, "analyse", str(path), "--json"]))
        print(
            f"analyse, slowest of {len(times)} positions of {side}x{side}: {max(times):.1f} s"
        )


def puzzles() -> None:
    for size, mines in ("30x16", "99"), ("30x16", "170"), ("30x30", "240"):
        options = ["--no-guess", "--size", size, "--mines", mines, "--count", "300"]
        ours = command([*PROGRAM, "generate", *options], 3)
        line = f"a puzzle of {size} with {mines} mines: {ours / 0.3:.1f} ms"
        if os.path.exists(peer := "/usr/games/sgt-mines"):
            theirs = command([peer, "--generate", "300", f"{size}n{mines}"], 1)
            line += f"; sgt-mines {theirs / 0.3:.1f} ms"
        print(line)


def ghosts() -> None:
    for jokers in True, False:
        games = [GhostGame(seed, clock=lambda: 0.0) for seed in range(1000)]
        for game in games:
            for _ in ghost_player.autoplay(game, jokers):
                pass
        won = sum(game.state is State.WON for game in games)
        score = statistics.mean(game.score for game in games)
        print(
            f"GhostSweeper, jokers {jokers}: {won / 10}% finished, mean score {score:.0f}"
        )


EVERY_PART = start, keys, flood, guesses, stats, hints, analyse, puzzles, ghosts
PARTS = {part.__name__: part for part in EVERY_PART}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(MINESWEEPER_HOME=home, TERM="xterm-256color")
            PARTS[name]()
