"""The figures that `bench` prints and keeps, from reports that a test makes up."""

import itertools
import json
import sys
from concurrent.futures import Future, ThreadPoolExecutor

import pytest
from looking import check_picture

from minesweeper import Level, Position
from sweeper.bench import bench, standings
from sweeper.bench.contest import Entrant
from sweeper.bench.faults import Fault, LoadFault, TimeoutFault
from sweeper.bench.players import Player, ask
from sweeper.bench.worker import Played

SMALL = ["--size", "5x5", "--mines", 5]


def entrant(name, results, seconds=0.25):
    """One who has won each 1, lost each 0, and had a fault at each F."""
    made = Entrant(Player(name), itertools.count())
    for number, board in made.take(len(results)).items():
        fault = Fault("It went wrong.") if results[number] == "F" else None
        made.finished[number] = (board, Played(results[number] == "1", seconds, fault))
    made.score(lambda *_: None)
    while made.scored:
        made.report_one()
    return made


def test_the_summary_of_one_player():
    check_picture(
        "\n".join(standings.summary(entrant("a", "110F" * 300))),
        """
        :Won 600 of 1,200 games: 50.00% (95% interval 47.18% to 52.82%)
        :CPU time: 300.0 s, or 250.00 ms a game
        :It had 300 faults. Each lost a game.
        """,
    )
    check_picture(
        "\n".join(standings.summary(entrant("a", "1"))),
        """
        :Won 1 of 1 game: 100.00% (95% interval 20.65% to 100.00%)
        :CPU time: 0.2 s, or 250.00 ms a game
        """,
    )


def test_the_table_puts_fewer_faults_first_among_equals():
    entrants = [
        entrant("faulty", "1F1F" * 5),
        entrant("a long name", "0011" * 5, seconds=0.0015),
        entrant("top", "1111" * 5),
    ]
    check_picture(
        "\n".join(standings.table(entrants)),
        """
        :20 games each, on the same boards
        :
        :     Player          Won   95% interval  ms a game  Faults  Gap
        :  1  top          100.0%  83.9 to 100.0      250.0       0
        :  2  a long name   50.0%   29.9 to 70.1        1.5       0  50.0 +/-31.0
        :  3  faulty        50.0%   29.9 to 70.1      250.0      10  0.0 +/-31.0 ~
        :
        :Gap: points behind the row above, with a 95% margin, paired board by board.
        :~ marks a gap that is too close to call.
        """,
    )
    data = standings.as_json(entrants)
    assert [each["name"] for each in data["players"]] == [
        "top",
        "a long name",
        "faulty",
    ]
    assert [each["faults"] for each in data["players"]] == [0, 0, 10]
    assert data["players"][0]["cpu_seconds"] == 5


@pytest.mark.parametrize(
    ("games", "is_out"),
    [
        ("TT.TT", False),
        (".TTT", True),
        ("TTFT", False),
        ("T." * 9, False),
        ("T." * 10, True),
        ("L.", True),
    ],
)
def test_when_a_player_is_out(games, is_out):
    player = Entrant(Player(), iter([]))
    faults = {"T": TimeoutFault(), "F": Fault(), "L": LoadFault(), ".": None}
    for game in games:
        player.judge(faults[game])
    assert player.is_out == is_out


@pytest.mark.parametrize(
    ("results", "seconds", "boards"), [("", 1, 20), ("111", 0.25, 9), ("1", 1e-6, 500)]
)
def test_a_new_process_gets_about_two_seconds_of_play(results, seconds, boards):
    assert entrant("a", results, seconds).batch_for_new_worker() == boards


def test_the_python_interface_plays_the_games_of_the_command(run):
    data = json.loads(run("bench", *SMALL, "--games", 45, "--jobs", 1, "--json")[1])
    with ThreadPoolExecutor(1) as executor:
        report = bench(Level(5, 5, 5), 45, executor, in_flight=1)
        later = bench(Level(5, 5, 5), 5, executor, seed=40)
    assert (report.results, later.results) == (data["results"], data["results"][40:])
    assert (report.interrupted, report.wins) == (False, data["results"].count("1"))
    assert 0 <= report.cpu_seconds < 60


def test_ctrl_c_gives_a_report_that_says_so():
    class Interrupted:
        def submit(self, *_):
            raise KeyboardInterrupt

    report = bench(Level(5, 5, 5), 5, Interrupted())
    assert (report.interrupted, report.games, report.win_rate) == (True, 0, 0)
    assert (report.cpu_seconds, report.interval) == (0, (0, 1))


def test_bench_plays_a_thousand_games_and_shows_a_terminal_how_far_it_is(
    run, monkeypatch
):
    monkeypatch.setattr(type(sys.stderr), "isatty", lambda _: True, raising=False)
    monkeypatch.setattr("sweeper.bench.contest.LOOK_SECONDS", 0)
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


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 3)])
def test_a_bots_cell_just_off_the_board_is_a_fault(cell):
    position = Position(("HHH", "HHH"), 1)
    assert ask("bot", lambda _: [(0, 0), (1, 2)], position) == [(0, 0), (1, 2)]
    with pytest.raises(Fault, match=r"runs from \(0, 0\) to \(1, 2\)") as caught:
        ask("bot", lambda _: cell, position)
    pasted = "\n".join(caught.value.args[1:])
    names = {"minesweeper": sys.modules["minesweeper"]}
    exec(pasted, names)
    assert names["position"] == position


def test_no_more_batches_are_out_than_were_asked_for():
    class Stalled:
        batches = 0

        def submit(self, *_):
            self.batches += 1
            future = Future()
            future.set_exception(KeyboardInterrupt())
            return future

    executor = Stalled()
    assert bench(Level(5, 5, 5), 1000, executor, in_flight=3).interrupted
    assert executor.batches == 3


def test_players_that_win_the_same_boards_have_no_margin():
    same = [entrant(name, "1110").report for name in "ab"]
    assert standings.gap_text(*same) == "0.0 +/-0.0 ~"
    one_game = [entrant("a", result).report for result in "10"]
    assert standings.gap_text(*one_game) == "100.0 +/-196.0 ~"
