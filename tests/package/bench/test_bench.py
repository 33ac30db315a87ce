import json
import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import PROGRAM, ROOT, shell

from minesweeper import BEGINNER
from sweeper.bench import Report, bench
from sweeper.bench.workers import usable_cores


def test_bench_gives_the_same_results_with_any_workers(run, tmp_path):
    (tmp_path / "boards").write_text(
        run("generate", "--seed", 0, "--count", 50, "--json")[1]
    )
    ways = [
        ["--games", 50, "--jobs", 1],
        ["--games", 50, "--jobs", 3],
        ["--boards", tmp_path / "boards"],
    ]
    reports = [json.loads(shell("bench", *way, "--json")[1]) for way in ways]
    with ThreadPoolExecutor(2) as pool:
        assert {report["results"] for report in reports} == {
            bench(BEGINNER, 50, pool).results
        }
    assert list(reports[0]) == [
        "games",
        "wins",
        "win_rate",
        "interval",
        "cpu_seconds",
        "results",
        "faults",
        "losses",
        "cleared",
        "first_fault",
    ]
    assert reports[0]["wins"] == reports[0]["results"].count("1") > 40


def test_the_interval_is_wilsons():
    assert Report(games=100, wins=50).interval == pytest.approx(
        (0.4038, 0.5962), abs=1e-4
    )
    assert Report(games=10, wins=0).interval == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("print('hm'); return solver.my_guess(position)", ""),
        ("return 1 / 0", "division by zero, at learner.py, line 3"),
        ("import random; random.choice([])", "at learner.py, line 3"),
        ("return (99, 99)", "The guesser chose (99, 99)"),
        ("import os; os._exit(1)", "ended its process"),
        ("pass\nexit()", "Cannot load learner:guess: SystemExit"),
        ("return (", "Cannot load learner:guess"),
    ],
)
def test_a_learners_guesser(tmp_path, body, message):
    (tmp_path / "learner.py").write_text(
        f"import solver\ndef guess(position):\n    {body}\n"
    )
    argv = "bench expert --games 5 --strategy learner:guess --json"
    status, out, err = shell(*argv.split(), cwd=tmp_path)
    assert (status, message in err, "Traceback" in err) == (
        2 if message else 0,
        True,
        False,
    )
    assert message or json.loads(out)["games"] == 5


def test_a_guessers_result_says_that_the_solver_did_the_rest(run):
    guesser = f"{ROOT}/examples/random_bot.py:move"
    out = run("bench", "--games", 30, "--jobs", 1, "--strategy", guesser)[1]
    assert "The solver made every certain move" in out


@pytest.mark.parametrize(
    "line", ["", "{}", "[1]", "nope", '{"width":2,"height":1,"mines":[[0,5]]}']
)
def test_a_bad_file_of_boards(line):
    status, _, err = shell("bench", "--boards", "-", typed=line)
    assert (status, err.count("\n")) == (2, 1)
    assert "Board 1" in err or "no boards" in err


@pytest.mark.skipif(os.name == "nt", reason="It sends POSIX signals.")
@pytest.mark.parametrize(
    ("send", "number", "times"),
    [("killpg", signal.SIGINT, 1), ("killpg", signal.SIGINT, 20), ("kill", 15, 1)],
)
def test_a_signal_gives_the_figures_so_far(tmp_path, send, number, times):
    guesser = "import solver\ndef guess(p):\n    print('.', flush=True)\n"
    (tmp_path / "learner.py").write_text(f"{guesser}    return solver.my_guess(p)\n")
    argv = (
        "bench --games 999999999 --jobs 2 --first safe --strategy learner:guess --json"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [*PROGRAM, *argv.split()], cwd=tmp_path, start_new_session=True, **pipes
    ) as child:
        child.stderr.read(1000)
        for _ in range(times):
            getattr(os, send)(child.pid, number)
            time.sleep(0.003)
        out, err = child.communicate(timeout=60)  # A worker would keep the pipes open.
    assert child.returncode in (128 + number, -number)  # A shell shows both alike.
    assert "Traceback" not in err
    assert json.loads(out)["games"] > 0


def test_there_is_a_worker_for_each_core_that_may_be_used(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {3}, raising=False)
    assert usable_cores() == 1
    monkeypatch.delattr(os, "sched_getaffinity")
    monkeypatch.setattr(os, "cpu_count", lambda: 6)
    assert usable_cores() == 6


@pytest.mark.parametrize("name", ["solver:my_guess", "sub/solver.py:my_guess"])
def test_a_learners_file_comes_before_the_projects_own(tmp_path, name):
    (tmp_path / "sub").mkdir()
    for path in ["solver.py", "sub/solver.py"]:
        (tmp_path / path).write_text("def my_guess(position): raise Exception('mine')")
    status, _, err = shell("bench", "expert", "--strategy", name, cwd=tmp_path)
    assert (status, "Exception: mine, at solver.py, line 1" in err) == (2, True)
