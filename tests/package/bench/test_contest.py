"""Contests, in real processes."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest
from helpers import PROGRAM, ROOT, shell

COUNTING = ROOT / "examples/counting_bot.py"
GOOD = COUNTING.read_text()
BOTS = {
    "good": GOOD,
    "prints": f"{GOOD}\nimport os\nprint('\\033[2J')\nos.write(1, b'spoilt')",
    "meddles": "import minesweeper\nminesweeper.Game.reveal = None\n1 / 0",
    "raises": "import random\ndef move(position):\n    return random.choice([])",
    "dies": "import os\ndef move(position):\n    os._exit(3)",
    "nonsense": "def move(position):\n    return '\\033[2J'",
    "broken": "def move(",
}
LOOPS = """
def move(position):
    while True:
        try:
            while True: pass
        except BaseException: pass
"""
on_posix = pytest.mark.skipif(os.name == "nt", reason="It sends POSIX signals.")


def write_bots(folder, sources):
    for name, source in sources.items():
        (folder / name).mkdir()
        (folder / name / "bot.py").write_text(source)


def by_folder(out):
    return {os.path.dirname(each["name"]): each for each in json.loads(out)["players"]}


def test_bad_bots_spoil_nothing_for_the_good(tmp_path):
    write_bots(tmp_path, BOTS)
    argv = ["bench", "--games", "6", "--json", "--timeout", "600", "--seed", "0"]
    command = [*PROGRAM, *argv, "--bot", "*/bot.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    alone = json.loads(shell(*argv, "--bot", COUNTING)[1])
    players = by_folder(done.stdout)
    assert done.returncode == 0
    assert list(players)[:2] == ["good", "prints"]
    for name, player in players.items():
        is_good = name in ("good", "prints")
        assert player["results"] == (alone["results"] if is_good else "000000")
        assert player["faults"] == (0 if is_good else 6)
        assert (player["first_fault"] is None) == is_good
        assert is_good or player["first_fault"] in done.stderr
    assert done.stderr.count("IndexError: ") == 2  # the summary and its traceback
    assert "line 3, in move" in done.stderr
    assert "\033" not in done.stderr


@pytest.mark.parametrize("source", [LOOPS, f"{LOOPS}move(None)"])
def test_a_bot_that_loops_and_catches_everything_is_stopped(tmp_path, source):
    """It is late on any clock. A process that was left would keep the pipes open."""
    (tmp_path / "bot.py").write_text(source)
    argv = ["bench", "--bot", "bot.py", "--timeout", "0.1", "--json"]
    status, out, err = shell(*argv, cwd=tmp_path, timeout=120)
    assert (status, json.loads(out)["wins"]) == (0, 0)
    assert json.loads(out)["faults"] > 990
    assert err.count("took more than 0.1 s") == 1


@pytest.mark.parametrize("boards", [["--seed", "7"], ["--boards", "boards"]])
def test_the_command_for_a_fault_plays_that_game_again(tmp_path, boards):
    source = (
        "import random\ndef move(position):\n    if random.random() < 0.3:\n"
        "        raise ValueError(random.random())\n"
        "    return divmod(''.join(position.rows).index('H'), 9)"
    )
    (tmp_path / "my bot.py").write_text(source)
    (tmp_path / "boards").write_text(
        shell("generate", "--seed", 1, "--count", 12, "--json")[1]
    )
    argv = ["bench", "--games", 12, *boards, "--bot", "my bot.py"]
    status, out, err = shell(*argv, cwd=tmp_path)
    assert status == 0, err
    fault, command = err.split("To see that game: ")
    again = shlex.split(command[command.index(" autoplay ") :])
    assert shell(*again, cwd=tmp_path)[::2] == (2, fault)
    assert out.splitlines()[-1].startswith("To see a loss: ")


def test_one_players_figures_end_with_the_command_for_a_loss(run):
    out = shell("bench", "--games", 30, "--bot", COUNTING, "expert")[1]
    last = out.splitlines()[-1]
    command = last[last.index("autoplay expert") :].replace("\\", "/")  # for shlex
    assert "You lose" in run(*shlex.split(command))[1]


def test_the_table_is_ranked_and_marks_what_is_too_close():
    players = ["--strategy", "random", "--strategy", "safest", "--strategy", "safest"]
    rows = shell("bench", "--games", 30, *players)[1].splitlines()[3:6]
    assert [row.split()[1] for row in rows] == ["safest", "safest", "random"]
    assert [row.endswith("~") for row in rows] == [False, True, False]


def test_a_contest_draws_a_fresh_seed_and_one_player_starts_from_0(run):
    def contest(*options):
        players = ["--strategy", "safest", "--strategy", "random"]
        return run("bench", "--games", 20, "--jobs", 1, *players, *options)[1]

    def results(data):
        return [player["results"] for player in data["players"]]

    first, second = (json.loads(contest("--json")) for _ in range(2))
    assert first["seed"] != second["seed"]
    again = json.loads(contest("--json", "--seed", first["seed"]))
    assert (again["seed"], results(again)) == (first["seed"], results(first))
    assert contest("--seed", 7).endswith("For these boards again, add --seed 7\n")
    assert " --seed 0 " in run("bench", "--games", 2, "--strategy", "random")[1]


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("bench --bot missing.py", "no file missing.py"),
        ("bench --bot .", "is a folder"),
        ("bench --timeout 0", "above 0"),
        ("bench --strategy mine.py", "--bot FILE"),
        ("autoplay --strategy best --strategy safest", "use bench"),
    ],
)
def test_a_bad_command_gets_one_line(run, argv, cause):
    status, out, err = run(*argv.split())
    assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True)


@on_posix
@pytest.mark.parametrize("number", ["SIGINT", "SIGHUP"])
def test_a_signal_gives_the_table_on_the_boards_that_all_have_played(tmp_path, number):
    late_fault = (
        "with open('count', 'a') as count:\n    count.write('.')\n"
        "if len(open('count').read()) > 45:\n    move = None\n"
    )
    write_bots(tmp_path, {"good": GOOD, "tells": GOOD + late_fault})
    argv = "bench --games 999999999 --jobs 1 --json --bot good/bot.py tells/bot.py"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [*PROGRAM, *argv.split()], cwd=tmp_path, start_new_session=True, **pipes
    ) as child:
        assert "is not a bot" in child.stderr.readline()
        os.killpg(child.pid, getattr(signal, number))
        out, err = child.communicate(timeout=120)
    games = json.loads(out)["games"]
    assert games >= 5
    assert {len(player["results"]) for player in by_folder(out).values()} == {games}
    assert "Traceback" not in err


@on_posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_killed_contest_leaves_no_process(tmp_path, name):
    """The bot is in one long C call, and has a child in a session of its own."""
    os.mkfifo(tmp_path / "alive")  # It ends when no process holds it open.
    leaves_the_group = "os.setsid()" if sys.platform == "linux" else "pass"
    (tmp_path / "bot.py").write_text(
        "import os\ndef move(position):\n"
        "    pipe = os.open('alive', os.O_WRONLY)\n"
        f"    if os.fork() == 0:\n        {leaves_the_group}; os.write(pipe, b'!')\n"
        "    sum(range(10**15))"
    )
    argv = ["bench", "--bot", "bot.py", "--jobs", "2"]
    with (
        subprocess.Popen([*PROGRAM, *argv], cwd=tmp_path) as child,
        open(tmp_path / "alive", "rb", buffering=0) as alive,
    ):
        assert alive.read(1) == b"!"
        child.send_signal(getattr(signal, name))
        assert set(alive.read()) <= set(b"!")
