"""The words in which a learner hears of a fault, and how their code is found."""

import os
import sys
from traceback import FrameSummary
from types import SimpleNamespace

import pytest
from helpers import game_from

import solver
from minesweeper import InputError, Level, Position
from sweeper import bench
from sweeper.bench import Report, boards, faults, loading, players, standings
from sweeper.bench.faults import Fault, LoadFault
from sweeper.bench.players import Player
from sweeper.rules.setup import Setup


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def call(file, line=1):
    return FrameSummary(file, line, "move", line="code")


def test_a_traceback_has_only_the_learners_calls():
    ours = call(faults.__file__)
    calls = [call("cli.py"), ours, call("<frozen importlib>"), call("bot.py", 4)]
    assert faults.traceback_lines(calls) == [
        "Traceback (most recent call last):",
        '  File "bot.py", line 4, in move',
        "    code",
    ]
    assert faults.traceback_lines([call("cli.py"), ours]) == []


def test_a_long_traceback_keeps_its_last_sixty_lines():
    lines = faults.traceback_lines([call("bot.py", n) for n in range(1, 51)])
    assert (len(lines), lines[1]) == (61, '  File "bot.py", line 21, in move')


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (ValueError("Oh."), "ValueError: Oh"),
        (SyntaxError("Oh"), "SyntaxError: Oh"),
        (
            SyntaxError("Oh", ("a/bot.py", 3, 1, "(")),
            "SyntaxError: Oh, at bot.py, line 3",
        ),
        (OSError(2, "Oh", "a"), "FileNotFoundError: [Errno 2] Oh: 'a'"),
        (ValueError("a" * 188), "ValueError: " + "a" * 188),
        (ValueError("a" * 189), "ValueError: "),
    ],
)
def test_a_cause_is_at_most_two_hundred_characters(error, cause):
    assert faults.cause_of(error) == cause


def test_a_file_that_fails_is_blamed_at_its_last_line_and_is_tried_again(folder):
    (folder / "fails.py").write_text("def f():\n    raise KeyError(1)\nf()")
    for _ in range(2):
        with pytest.raises(LoadFault) as caught:
            loading.load_guesser("fails:f")
        assert str(caught.value) == (
            "Cannot load fails:f: KeyError: 1, at fails.py, line 2. "
            "Check the module and the name."
        )
    assert sys.path[0] == str(folder.resolve()) != sys.path[1]


def test_a_guessers_file_is_run_once_and_knows_where_it_is(folder):
    (folder / "once.py").write_text("def f(): return __file__")
    assert loading.load_guesser("once:f") is loading.load_guesser("once.py:f")
    assert loading.load_guesser("once:f")() == "once.py"


def test_a_module_that_is_imported_already_is_not_run_again(folder, monkeypatch):
    assert loading.module_at("solver") is solver
    assert sys.path[0] == os.getcwd()
    monkeypatch.chdir(os.path.dirname(solver.__file__))
    assert loading.module_at("solver") is solver


@pytest.mark.parametrize(
    ("player", "is_built_in"),
    [
        (Player(), True),
        (Player("own"), False),
        (Player("a:b"), False),
        (Player("best", is_bot=True), False),
    ],
)
def test_whose_code_is_built_in(player, is_built_in):
    assert player.is_built_in == is_built_in


def test_a_file_is_taken_by_its_name_before_it_is_taken_for_a_pattern(folder):
    for name in "[a].py", "a.py", "b.py":
        (folder / name).touch()
    named = players.players_named(["[a].py", "?.py"], ["own"])
    assert named == [("[a].py", True), ("a.py", True), ("b.py", True), ("own", False)]
    with pytest.raises(InputError, match="There is no strategy a:"):
        players.players_named(None, ["a:"])


def test_a_bot_goes_on_from_an_open_board_and_stops_at_a_mine():
    game = game_from(".*.. ....")
    game.reveal((1, 0))
    asked = []
    moves = players.play_bot(
        "b", lambda _: [(0, 0), (0, 1), (1, 1)], game, asked.append
    )
    assert list(moves) == [
        solver.Move("reveal", (0, 0), "the bot's choice, 1 of 3", certain=False),
        solver.Move("reveal", (0, 1), "the bot's choice, 2 of 3", certain=False),
    ]
    assert asked == [Position(("HHHH", "1HHH"), 1)]


def test_a_guesser_that_finds_it_too_hard_has_no_fault():
    def gives_up(position):
        raise solver.TooHard

    asked = []
    game = game_from(".* ..")
    list(players.play_guesser("g", gives_up, game, asked.append))
    assert (game.over, asked[0]) == (True, Position(("1H", "HH"), 1))
    with pytest.raises(Fault, match=r"The guesser chose \(0, 0\)"):
        list(players.play_guesser("g", lambda _: (0, 0), game_from(".* .."), print))


def test_boards_are_seeded_from_zero_and_listed_without_blank_lines(tmp_path):
    assert [board.setup.seed for board in boards.seeded(Setup(), 2)] == [0, 1]
    with pytest.raises(InputError, match="Seeds -1 and 1"):
        boards.seeded(Setup(seed=-1), 3)
    line = '{"width": 3, "height": 1, "first": [0, 2], "mines": [[0, 1]]}'
    (tmp_path / "boards").write_text(f"\n{line}\n \n{line}\n")
    games = [board.game() for board in boards.listed_in(str(tmp_path / "boards"))]
    assert [(game.seed, *game.position().rows) for game in games] == [
        (0, "HH1"),
        (1, "HH1"),
    ]


def test_a_batch_takes_the_time_from_its_start_to_its_end(monkeypatch):
    clock = SimpleNamespace(thread_time=iter([5, 7]).__next__)
    monkeypatch.setattr(bench, "time", clock)
    batch = list(boards.seeded(Setup(Level(2, 2, 0)), 2))
    assert bench.play_batch(Player(), batch) == ("11", 2)


def test_the_interval_reaches_an_end_only_when_every_game_went_that_way():
    assert Report(games=2, wins=1).interval == pytest.approx((0.0945, 0.9055), abs=1e-4)
    assert (Report(10, 0).interval[0], Report(10, 10).interval[1]) == (0, 1)


def test_a_contest_that_is_stopped_before_its_first_game_has_its_figures():
    nobody = SimpleNamespace(player=Player("a"), report=Report(), faults=0)
    assert standings.table([nobody, nobody])[:5] == [
        "0 games each, on the same boards",
        "",
        "     Player     Won   95% interval  ms a game  Faults  Gap",
        "  1  a         0.0%   0.0 to 100.0        0.0       0",
        "  2  a         0.0%   0.0 to 100.0        0.0       0  0.0 +/-0.0 ~",
    ]
