"""The command line and typed play, with the package."""

import ast
import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import model
import pytest
from hypothesis import given
from model import boards

from minesweeper import BEGINNER, Level
from sweeper.bench import Report, bench
from sweeper.classic import least_clicks

ROOT = Path(__file__).parents[1]
PROGRAM = [sys.executable, str(ROOT / "minesweeper.py")]
ROWS = ["*...", "....", "...*", "..*."]


def shell(*argv, typed="", **options):
    command = [*PROGRAM, *map(str, argv)]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, **options)
    return done.returncode, done.stdout, done.stderr


def imports(path):
    found = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {name.removeprefix("sweeper.").split(".")[0] for name in found}


def test_imports_run_one_way_and_need_only_the_standard_library():
    package = {path.stem: imports(path) for path in (ROOT / "sweeper").glob("*.py")}
    standard, core = sys.stdlib_module_names, {"minesweeper", "solver"}
    assert imports(ROOT / "minesweeper.py") <= standard
    assert imports(ROOT / "solver.py") <= standard | {"minesweeper"}
    assert set().union(*package.values()) <= standard | core | package.keys()
    rules = (
        "analysis classic coach endgame explain ghost ghost_player guessing proofs puzzles words"
    )
    rules = {*rules.split(), "lookahead"} & package.keys()
    for name in rules:
        assert package[name] - standard <= core | rules, name
    for name in "keys", "terminal", "posix", "windows":
        assert package[name] - standard <= {"keys", "terminal", "posix", "windows"}, name


@pytest.mark.parametrize("file", ["minesweeper.py", "solver.py"])
def test_the_core_files_stay_short(file):
    source = (ROOT / file).read_text(encoding="utf-8")
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    assert max(node.end_lineno - node.lineno + 1 for node in functions) <= 40
    assert source.count("\n") <= 450


@given(boards(side=6))
def test_3bv_is_the_openings_and_the_numbers_outside_them(board):
    zeros = [cell for cell in board.safe if not model.clue(cell, board.mines)]
    openings = {frozenset(model.flooded(board, [zero])) for zero in zeros}
    level = Level(board.width, board.height, len(board.mines))
    assert len(least_clicks(level, board.mines)) == len(openings) + len(
        set(board.safe).difference(*openings)
    )


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("hard", "no level"),
        ("--size 5x5 --mines 25", "24"),
        ("--size 256x2", "255"),
        ("--start 0,1", "off the board"),
        ("--board missing\x1b[2J", "Cannot read missing?[2J"),
        ("expert --board x", "a level cannot go with it"),
        ("--no-guess --size 2x2 --mines 1 --start 1,1", "needs no guess"),
        ("stats --seed 1", "--seed"),
        ("resume", "no unfinished game"),
        ("replay", "no finished game"),
        ("export", "no game"),
        ("analyse", "FILE"),
        ("generate --count 0", "from 1"),
        ("generate --count 2 --format mbf", "one board"),
        ("generate --start 10,1", "off the board"),
        ("autoplay --strategy clever", "module:function"),
        ("ghost --start 9,9", "off the board"),
    ],
)
def test_a_bad_option_gets_one_line_and_status_2(run, argv, cause):
    status, out, err = run(*argv.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_whole_typed_game(run, board_file):
    moves = "1 4\nnonsense\nf 1 1\n2 2\n4 4\nundo\n3 4\n3 4\nundo\n4 1\n4 4\n"
    status, out, err = run("--board", board_file(*ROWS), typed=moves)
    assert (status, err, "\x1b" in out) == (0, "", False)
    assert re.findall("You win|You lose", out) == ["You win", "You lose", "You win"]
    assert "could have been worked out" in out
    assert "3BV 4/4" in out


@pytest.mark.parametrize(
    "options", ["expert --first safe", "--size 12x7 --mines 20 --no-guess --logic 1"]
)
def test_the_options_at_the_end_deal_the_same_board(run, options):
    again = run(*options.split(), typed="2 5\nanswer\n")[1].split("This board again: ")[1].split()
    layout = run("export", "--layout")
    run(*again)
    assert run("export", "--layout") == layout


def test_a_game_is_won_without_sight(run, board_file):
    moves = "1 4\nlook 2 3\nrow 1\nfrontier\nodds\nf 1 1\n2 2\n4 4\n"
    out = run("--board", board_file(*ROWS), "--screen-reader", typed=moves)[1]
    assert "Now row 1, column 1 is flagged. 2 mines left." in out
    assert "Hidden: row 3, column 2; row 3, column 3; and row 3, column 4." in out
    assert "Row 1: column 1 hidden; column 2 a 1; columns 3 to 4 blank." in out
    assert (
        "The 1 at row 1, column 2 has 0 flags. Hidden: row 1, column 1 and row 2, column 1." in out
    )
    assert "You win" in out
    assert ". ." not in out


def test_typed_odds_never_round_to_certainty(run, board_file):
    for mine, safe, shown in ("*", ".", "1%"), (".", "*", "99%"):
        out = run("--board", board_file(mine + safe * 19, *[safe * 20] * 19), typed="odds\n")[1]
        assert set(re.findall(r"\d+%", out)) == {shown}
        assert max(map(len, out.splitlines())) <= 100


def test_a_position_with_its_mines_is_played_on(run, board_file):
    path = board_file("4x3x2", "001m", "012H", "01FH")
    out = run("--board", path, typed="2 4\n3 4\n")[1]
    assert ("You win" in out, "3BV 2/2" in out, "Efficiency 100%" in out) == (True, True, True)
    assert "where every mine is" in run("--board", board_file("4x1x1", "H1HH"))[2]


def test_the_cheat_waits_for_a_logical_puzzle(run):
    assert run("--no-guess", "--cheat", typed="f 1 1\n5 5\n")[1].count("The real board") == 1


def test_analyse(run, board_file):
    assert json.loads(run("analyze", board_file("H1HF"), "--mines", 1, "--json")[1]) == {
        "kind": "position",
        "width": 4,
        "height": 1,
        "mines": 1,
        "rows": ["H1HF"],
        "exact": True,
        "odds": [[0.5, None, 0.5, 0]],
        "safe": [[0, 3]],
        "mined": [],
        "best": [0, 3],
        "win_chance": 1,
    }
    assert json.loads(run("analyse", board_file(*ROWS), "--json")[1]) == {
        "kind": "layout",
        "width": 4,
        "height": 4,
        "mines": 3,
        "rows": ROWS,
        "3bv": 4,
    }
    assert (
        "Best move: row 1, column 3"
        in run("analyse", board_file("3x1x1", "F1H"), "--trust-flags")[1]
    )
    assert "flag may be wrong" in run("analyse", board_file("4x1x1", "H1HF"), "--trust-flags")[2]


def test_export_feeds_analyse(run):
    run("expert", "--seed", 1, "--start", "5,5")
    status, out, _ = shell("analyse", "-", "--json", typed=run("export")[1])
    assert (status, json.loads(out)["rows"][4][4]) == (0, "0")


def test_generate_deals_what_play_deals(run):
    lines = run("generate", "--seed", 5, "--count", 2, "--start", "2,3", "--json")[1].splitlines()
    run("--seed", 6, "--start", "2,3")
    mines = model.picture(*run("export", "--layout", "--format", "kata")[1].split()).mines
    assert json.loads(lines[1]) == {
        "width": 9,
        "height": 9,
        "first": [1, 2],
        "mines": sorted(map(list, mines)),
    }


def test_replay_points_out_slips(run, board_file):
    run("--board", board_file(*ROWS), typed="1 4\nf 2 1\nf 2 1\n4 4\n1 1\n")
    out = run("replay")[1]
    assert "Move 4 of 5: reveal row 4, column 4. That was a" in out
    assert out.count("You lose") == 1
    assert re.search(r"\d slips? in all", out)


@pytest.mark.parametrize(
    "argv", ["autoplay expert", "autoplay --strategy random", "ghost --autoplay"]
)
def test_autoplay_ends_once_repeats_itself_and_stores_nothing(run, home, argv):
    outs = [
        re.sub(r"(after|in) \S+ s|Time: \d+|3BV/s \S+", "", run(*argv.split(), "--seed", 4)[1])
        for _ in "ab"
    ]
    assert outs[0] == outs[1]
    assert len(re.findall("You win|You lose", outs[0])) == 1
    assert not home.exists()


def test_ghostsweeper_is_resumed_and_counted(run):
    run("ghost", "--seed", 3, typed="3 3\nj 8 8\nf 1 1\n")
    everything = "".join(f"{row} {col}\n" for row in range(1, 9) for col in range(1, 9))
    out = run("resume", typed=everything)[1]
    assert "Jokers: 1" in out
    assert out.count("You lose: a ghost got you") == 1
    assert "GhostSweeper: won 0 of 1" in run("stats")[1]


@pytest.mark.parametrize("argv", [["autoplay", "--size", "99x99"], ["generate", "--count", "9999"]])
def test_a_closed_pipe_gives_no_traceback(argv):
    with subprocess.Popen(
        [*PROGRAM, *argv], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@pytest.mark.skipif(
    not os.path.exists("/dev/full"), reason="It needs a device that is always full."
)
def test_a_full_disk_gets_a_message():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*PROGRAM, "generate"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr.count("\n"), "No space" in done.stderr) == (2, 1, True)


def test_bench_gives_the_same_results_with_any_workers(run, tmp_path):
    (tmp_path / "boards").write_text(run("generate", "--seed", 0, "--count", 50, "--json")[1])
    ways = [
        ["--games", 50, "--jobs", 1],
        ["--games", 50, "--jobs", 3],
        ["--boards", tmp_path / "boards"],
    ]
    reports = [json.loads(shell("bench", *way, "--json")[1]) for way in ways]
    with ThreadPoolExecutor(2) as pool:
        assert {report["results"] for report in reports} == {bench(BEGINNER, 50, pool).results}
    assert list(reports[0]) == ["games", "wins", "win_rate", "interval", "cpu_seconds", "results"]
    assert reports[0]["wins"] == reports[0]["results"].count("1") > 40


def test_the_interval_is_wilsons():
    assert Report(games=100, wins=50).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Report(games=10, wins=0).interval == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("print('hm'); return solver.my_guess(position)", ""),
        ("return 1 / 0", "raised ZeroDivisionError('division by zero') at learner.py, line 3"),
        ("return (99, 99)", "The guesser chose (99, 99)"),
        ("import os; os._exit(1)", "worker process died"),
        ("pass\nexit()", "Cannot load learner:guess: SystemExit"),
        ("return (", "Cannot load learner:guess"),
    ],
)
def test_a_learners_guesser(tmp_path, body, message):
    (tmp_path / "learner.py").write_text(f"import solver\ndef guess(position):\n    {body}\n")
    argv = "bench expert --games 5 --strategy learner:guess --json"
    status, out, err = shell(*argv.split(), cwd=tmp_path)
    assert (status, message in err, "Traceback" in err) == (2 if message else 0, True, False)
    assert message or json.loads(out)["games"] == 5


@pytest.mark.parametrize(
    "line", ["", "{}", "[1]", "nope", '{"width":2,"height":1,"mines":[[0,5]]}']
)
def test_a_bad_file_of_boards(line):
    status, _, err = shell("bench", "--boards", "-", typed=line)
    assert (status, err.count("\n")) == (2, 1)
    assert "Board 1" in err or "no boards" in err


@pytest.mark.skipif(os.name == "nt", reason="It sends a POSIX signal.")
def test_ctrl_c_gives_the_figures_so_far(tmp_path):
    guesser = (
        "import solver\ndef guess(p):\n    print('.', flush=True)\n    return solver.my_guess(p)\n"
    )
    (tmp_path / "learner.py").write_text(guesser)
    command = [
        *PROGRAM,
        *[
            "bench",
            "--games",
            "999999999",
            "--first",
            "safe",
            "--strategy",
            "learner:guess",
            "--json",
        ],
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as child:
        child.stderr.read(1000)
        os.killpg(child.pid, signal.SIGINT)
        out, err = child.communicate(timeout=20)
    assert (child.returncode, "Traceback" in err) == (130, False)
    assert json.loads(out)["games"] > 0
