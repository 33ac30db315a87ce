"""The figures that `bench` prints and keeps, and the Python interface."""

import json
import random
import runpy
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from math import comb

import pytest
from helpers import ROOT
from looking import check_picture

import solver
from minesweeper import BEGINNER, EXPERT, Game, InputError, Level, Position
from sweeper import guessing
from sweeper.bench import Report, bench, standings
from sweeper.bench.boards import SeededBoard
from sweeper.bench.losses import Loss
from sweeper.bench.players import Player
from sweeper.bench.referee import Played
from sweeper.bots.faults import Fault
from sweeper.rules.setup import Setup

SMALL = ["--size", "5x5", "--mines", 5]
COUNTING = ROOT / "examples/counting_bot.py"
KINDS = {"0": "forced", "c": "counting", "p": "pairs", "o": "odds", "F": "fault"}


def report_of(name, games, seconds=0.25):
    """A player who has won each 1, and lost each other game as its letter says."""
    report = Report(player=Player(name, is_bot=name.endswith(".py")))
    for seed, game in enumerate(games):
        played = Played(None, 1, seconds)
        if game != "1":
            fault = Fault("Oh.", "\x1b") if game == "F" else None
            played = Played(Loss(KINDS[game]), 0.5, seconds, fault)
        report.add(SeededBoard(Setup(seed=seed), None), played)
    return report


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["minesweeper"])


def test_the_summary_of_one_player():
    report = report_of("a.py", "110Fopc1" * 150)
    check_picture(
        str(report),
        """
        :Won 450 of 1,200 games: 37.50% (95% interval 34.80% to 40.27%)
        :CPU time: 300.0 s, or 250.00 ms a game
        :It opened 68.8% of the safe cells. It lost:
        :  150 games where counting had a better move
        :  150 games where comparing two numbers had a better move
        :  150 games where only the exact odds had a better move
        :  150 games on a forced guess
        :  150 games by a fault
        :If it is meant to count, it has a bug.
        :To see a loss: minesweeper autoplay beginner --seed 6 --bot a.py
        """,
    )
    again = "To see that game: minesweeper autoplay beginner --seed 3 --bot a.py"
    assert report.first_fault == f"Oh.\n?\n{again}"
    check_picture(
        str(report_of("mine:guess", "1")),
        """
        :Won 1 of 1 game: 100.00% (95% interval 20.65% to 100.00%)
        :CPU time: 0.2 s, or 250.00 ms a game
        :The solver made every certain move, and mine:guess only the guesses.
        """,
    )


@pytest.mark.parametrize(
    ("games", "seed", "words"),
    [("0opp", 2, "Its counting missed"), ("0o", 1, "Exact odds"), ("00", 0, "guesses")],
)
def test_the_loss_that_is_offered_is_the_most_telling(games, seed, words):
    lesson, offer = str(report_of("a.py", games)).splitlines()[-2:]
    assert words in lesson
    assert f"--seed {seed} " in offer


def test_the_command_for_a_loss_starts_with_a_python_that_can_be_typed(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(sys, "argv", ["minesweeper.py", "bench"])
    monkeypatch.setattr(sys, "orig_argv", ["/Python.app/Contents/MacOS/Python"])
    monkeypatch.setattr(sys, "executable", "/bin/python3")
    monkeypatch.setattr("shutil.which", lambda name: name)
    assert ": python3 minesweeper.py autoplay" in str(report_of("best", "0"))
    monkeypatch.setattr(sys, "argv", ["my_script.py"])
    assert str(ROOT / "minesweeper.py") in str(report_of("best", "0"))


def test_the_table_puts_fewer_faults_first_among_equals():
    reports = [
        report_of("faulty.py", "1F1F" * 5),
        report_of("long_name.py", "0011" * 5, seconds=0.0015),
        report_of("best", "1111" * 5),
    ]
    check_picture(
        "\n".join(standings.table(reports, 12)),
        """
        :20 games each, on the same boards
        :
        :     Player           Won   95% interval  ms a game  Faults  Gap
        :  1  best          100.0%  83.9 to 100.0      250.0       0
        :  2  long_name.py   50.0%   29.9 to 70.1        1.5       0  50.0 +/-30.0
        :  3  faulty.py      50.0%   29.9 to 70.1      250.0      10  0.0 +/-30.0 ~
        :
        :Gap: points behind the row above, with a 95% margin, paired board by board.
        :~ marks a gap that is too close to call.
        :For these boards again, add --seed 12
        """,
    )
    players = standings.as_json(reports, 12)["players"]
    assert [each["name"] for each in players] == ["best", "long_name.py", "faulty.py"]
    assert [each["faults"] for each in players] == [0, 0, 10]
    assert [each["cleared"] for each in players] == [1, 0.75, 0.75]
    assert players[0]["cpu_seconds"] == 5


def test_too_close_to_call_is_the_exact_test():
    for boards in [*range(40), 300]:
        for fewer in range(boards // 2 + 1):
            more = boards - fewer
            above = Report(boards, more, outcomes=b"1" * more + b"0" * fewer)
            below = Report(boards, fewer, outcomes=b"0" * more + b"1" * fewer)
            p = 2 * sum(comb(boards, k) for k in range(fewer + 1)) / 2**boards
            assert standings.gap_text(above, below).endswith("~") == (p >= 0.05)


def test_bench_plays_a_thousand_games_and_shows_a_terminal_how_far_it_is(
    run, monkeypatch
):
    monkeypatch.setattr(type(sys.stderr), "isatty", lambda _: True, raising=False)
    _, out, err = run("bench", "--size", "2x2", "--mines", 0, "--jobs", 1)
    assert out.startswith("Won 1,000 of 1,000 games: 100.00%")
    assert "\r1,000 of 1,000 games, 100.0% won " in err
    assert err.endswith(f"\r{' ' * 60}\r")


def test_the_start_and_the_rules_reach_the_boards(run):
    def results(*options):
        words = ["bench", *SMALL, "--games", 30, "--jobs", 1, "--json", *options]
        return json.loads(run(*words)[1])["results"]

    assert results("--no-guess") == "1" * 30
    assert results("--start", "5,5") != results()


# ---- From Python ---------------------------------------------------------------------


def test_the_python_interface_plays_the_games_of_the_command(run):
    data = json.loads(run("bench", *SMALL, "--games", 45, "--jobs", 1, "--json")[1])
    with ThreadPoolExecutor(1) as executor:
        report = bench(Level(5, 5, 5), 45, executor, in_flight=1)
    later = bench(Level(5, 5, 5), 5, seed=40)
    assert (report.results, later.results) == (data["results"], data["results"][40:])
    assert (report.interrupted, report.wins) == (False, data["results"].count("1"))
    assert 0 <= report.cpu_seconds < 60


def test_a_bot_is_a_path_a_function_or_a_class(run):
    move = runpy.run_path(str(COUNTING))["move"]
    made = []

    class Bot:
        def __init__(self):
            made.append(self)

        def move(self, position):
            return move(position)

    printed = run("bench", "--games", 20, "--bot", COUNTING)[1].splitlines()
    by_path, *others = [bench(BEGINNER, 20, bot=bot) for bot in (COUNTING, move, Bot)]
    lines = str(by_path).splitlines()
    assert lines[:1] + lines[2:] == printed[:1] + printed[2:]  # all but the time
    for report in others:
        assert (report.results, report.losses) == (by_path.results, by_path.losses)
    assert len(made) == 20


def test_a_function_that_raises_loses_only_its_game(capsys):
    state = random.getstate()
    report = bench(EXPERT, 3, bot=lambda position: 1 / 0)
    assert random.getstate() == state
    assert (report.games, report.faults) == (3, 3)
    assert "ZeroDivisionError" in report.first_fault
    assert capsys.readouterr().err == f"{report.first_fault}\n\n"


def test_ctrl_c_in_a_function_gives_its_line_and_the_games_so_far(capsys):
    def loops(position):
        raise KeyboardInterrupt

    assert bench(EXPERT, 3, bot=loops).interrupted
    assert "loops was stopped at test_figures_of_bench.py" in capsys.readouterr().err


@pytest.mark.parametrize(
    "keywords",
    [
        {"bot": 3},
        {"bot": "missing.py"},
        {"bot": len, "strategy": "best"},
        {"executor": len},
        {"strategy": len},
    ],
)
def test_what_is_no_player_is_refused(keywords):
    with pytest.raises(InputError):
        bench(BEGINNER, 1, **keywords)


def test_no_more_batches_are_out_than_were_asked_for():
    class Stalled:
        batches = 0

        def submit(self, *_):
            self.batches += 1
            future = Future()
            future.set_exception(KeyboardInterrupt())
            return future

    executor = Stalled()
    report = bench(Level(5, 5, 5), 1000, executor, in_flight=3)
    assert (report.interrupted, report.games, report.win_rate) == (True, 0, 0)
    assert (report.interval, executor.batches) == ((0, 1), 3)


def test_best_takes_a_position_and_so_can_be_the_guess_of_autoplay():
    assert guessing.best(Position(("1H1H",), 1)) == (0, 3)
    assert guessing.best(Position(("1HH", "HHH", "HH1"), 3)) == (0, 1)
    game = Game(EXPERT, seed=0)
    moves = list(solver.autoplay(game, guessing.best))
    assert not all(move.certain for move in moves)
    assert game.over
