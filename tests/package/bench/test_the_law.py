"""A game's result depends on the bot and the board, and on nothing else."""

import json
import os
import shlex
import subprocess
from contextlib import closing

import pytest
from helpers import PROGRAM, ROOT

from minesweeper import BEGINNER, EXPERT, Game
from sweeper.bench import bench
from sweeper.bench.boards import SeededBoard
from sweeper.bench.players import Player
from sweeper.bench.referee import Referee
from sweeper.bots import hosted
from sweeper.bots.console import Unattended
from sweeper.bots.faults import TimeoutFault
from sweeper.rules.setup import Setup

RIGHT = (ROOT / "examples/counting_bot.py").read_text().replace("def move", "def right")
GAMES = 4


def bot(imports, line):
    """The counting bot, which first runs one more line at each move."""
    move = f"def move(position):\n    {line}\n    return right(position)"
    return f"{imports}\n{RIGHT}\n{move}"


# Each of these should play just as the counting bot does.
HONEST = {
    "global.py": bot(
        "import notes",
        "assert not notes.SEEN & position.hidden; notes.SEEN |= position.clues.keys()",
    ),
    "average.py": bot("import statistics", "statistics.mean([1])"),
    "statistics.py": bot("", "pass"),
    "data.py": bot(
        "import os\nos.chdir(os.path.dirname(__file__))", "open('notes.py').close()"
    ),
    "reads.py": bot("import book", "assert book.first_line()"),
    "my pickle.py": bot(
        "import pickle\nclass Own: pass", "pickle.loads(pickle.dumps(Own()))"
    ),
    "changes.py": bot("", "neighbours(9, 9).clear(); position.hidden.clear()"),
    "threads.py": bot("import pool", "pool.POOL.submit(int).result()"),
}
# Each of these has a fault that tells what it drew.
DRAWS = {
    "strings.py": bot("", "raise Exception({str(n) for n in range(30)}.pop())"),
    "shuffles.py": bot("import notes", "raise Exception(notes.DRAWN)"),
    "unseeded.py": bot(
        "import os, random",
        "random.seed(); raise Exception(random.random(), random.Random().random(), "
        "os.urandom(4))",
    ),
}
HELPERS = {
    "notes.py": "import random\nSEEN = set()\nDRAWN = random.random()",
    "book.py": "import functools\nFILE = open(__file__)\n"
    "first_line = functools.cache(FILE.readline)",
    "pool.py": "from concurrent.futures import ThreadPoolExecutor\n"
    "POOL = ThreadPoolExecutor(1)\nPOOL.submit(int).result()",
}


@pytest.fixture
def handed_in(tmp_path):
    folder = tmp_path / "handed_in"
    folder.mkdir()
    for name, source in (HONEST | DRAWS | HELPERS).items():
        (folder / name).write_text(source)
    return folder


def command(*words, cwd, **variables):
    options = {"cwd": cwd, "capture_output": True, "text": True}
    return subprocess.run(
        [*PROGRAM, *map(str, words)], env=os.environ | variables, **options
    )


def test_every_bot_gets_what_it_earns_wherever_and_however_it_is_run(
    handed_in, tmp_path
):
    (tmp_path / "no_fork").mkdir()
    (tmp_path / "no_fork/sitecustomize.py").write_text(
        "import os\nvars(os).pop('fork', 0)"
    )
    bots = [handed_in / name for name in HONEST | DRAWS]
    words = [
        "bench",
        "--games",
        GAMES,
        "--seed",
        4,
        "--timeout",
        600,
        "--json",
        "--bot",
        *bots,
    ]
    runs = [
        command(*words, "--jobs", 1, cwd=tmp_path, PYTHONHASHSEED="1", PYTHONPATH="."),
        command(
            *words, "--jobs", 3, cwd=handed_in, PYTHONPATH=str(tmp_path / "no_fork")
        ),
    ]
    one, other = (
        {
            os.path.basename(each["name"]): (each["results"], each["first_fault"])
            for each in json.loads(done.stdout)["players"]
        }
        for done in runs
    )
    assert one == other
    earned = bench(
        BEGINNER, GAMES, bot=ROOT / "examples/counting_bot.py", seed=4
    ).results
    assert set(earned) == {"0", "1"}
    assert {name: one[name] for name in HONEST} == dict.fromkeys(HONEST, (earned, None))
    for name in DRAWS:
        fault, again = one[name][1].split("To see that game: ")
        words = shlex.split(again[again.index(" autoplay ") :].replace("\\", "/"))
        drawn = fault.split("Exception: ")[1].splitlines()[0]
        assert drawn in command(*words, cwd=ROOT).stderr


SEARCHES = """
import gc, os, sys

def move(position):
    found = [*sys.argv, *sys.orig_argv, *os.environ.values()]
    gc.unfreeze()
    roots = [*gc.get_objects(), *sys._current_frames().values()]
    frame = sys._getframe()
    while frame := frame.f_back:
        roots.append(dict(frame.f_locals))
    for each in roots + gc.get_referents(*roots):
        if isinstance(each, (int, str, bytes)) and len(repr(each)) < 10_000:
            found.append(repr(each))
        elif isinstance(each, (set, frozenset, list, tuple)) and len(each) == 99:
            found.append(f"99 of {type(next(iter(each))).__name__}")
        found.append(type(each).__name__)
    seed = "".join(["98765", "4321"])
    mines = ("Game", "99 of tuple")
    secrets = [text for text in found if seed in text or text in mines]
    raise Exception(len(found) > 10_000, secrets)
"""


def test_a_bot_that_searches_its_process_finds_neither_mines_nor_seed(tmp_path):
    (tmp_path / "bot.py").write_text(SEARCHES)
    options = ["--games", 1, "--seed", 987654321, "--timeout", 600, "--bot", "bot.py"]
    assert (
        "Exception: (True, [])"
        in command("bench", "expert", *options, cwd=tmp_path).stderr
    )


# ---- Time ----------------------------------------------------------------------------

BURN = "end = time.process_time() + 0.3\nwhile time.process_time() < end: pass"


def played(folder, source, timeout):
    (folder / "bot.py").write_text(source)
    referee = Referee(Player(str(folder / "bot.py"), True), Unattended(), timeout)
    with closing(referee):
        return referee.play(SeededBoard(Setup(EXPERT, seed=0), None))


@pytest.mark.parametrize(
    ("imports", "line"),
    [
        ("import slow", "pass"),
        ("", "import slow"),
        ("import importlib", "importlib.import_module('slow')"),
        ("import time", "time.sleep(0.3)"),
    ],
)
def test_neither_importing_nor_waiting_is_charged(tmp_path, imports, line):
    (tmp_path / "slow.py").write_text(f"import time\n{BURN}")
    source = bot(imports, f"{line}; return sorted(position.hidden)")
    assert played(tmp_path, source, timeout=0.2).fault is None


@pytest.mark.parametrize(
    "line", ["while True: pass", "time.sleep(600)", "sum(range(10**15))"]
)
def test_a_bot_is_stopped_whatever_it_is_doing(tmp_path, monkeypatch, line):
    """One long C call stops every thread of its process."""
    if "while" not in line:
        monkeypatch.setattr(hosted, "PATIENCE_SECONDS", 1)
    fault = played(
        tmp_path, f"import time\ndef move(position):\n    {line}", 0.05
    ).fault
    assert isinstance(fault, TimeoutFault)
    assert "more than" in str(fault)


def test_the_time_of_many_quick_moves_adds_up(tmp_path):
    burn = BURN.replace("0.3", "0.02").replace("\n", "\n    ")
    source = bot("import time", f"{burn}\n    return right(position)[0]")
    assert isinstance(played(tmp_path, source, timeout=0.1).fault, TimeoutFault)


# ---- Debugging -----------------------------------------------------------------------


def test_breakpoint_gives_a_prompt_in_autoplay_and_a_fault_in_bench(run, tmp_path):
    path = tmp_path / "bot.py"
    path.write_text(
        "def move(position):\n    breakpoint()\n    return sorted(position.hidden)"
    )
    out = run("autoplay", "expert", "--bot", path, typed="p position.mines\nc\n")[1]
    assert "(Pdb) 99\n" in out
    assert "You lose" in out
    assert (
        "Those work in autoplay"
        in run("bench", "expert", "--games", 1, "--bot", path)[2]
    )


def test_ctrl_c_says_which_line_a_looping_bot_was_on(tmp_path, capsys):
    class Impatient(Unattended):
        def note_place(self, place):
            if "line 3" in place:
                raise KeyboardInterrupt

    (tmp_path / "bot.py").write_text(
        "def move(position):\n    0\n    while True: sum([])"
    )
    referee = Referee(Player(str(tmp_path / "bot.py"), True), Impatient())
    with closing(referee), pytest.raises(KeyboardInterrupt):
        list(referee.moves(Game(EXPERT, seed=0)))
    assert capsys.readouterr().err.endswith("was stopped at bot.py, line 3.\n")
