"""The words in which a learner hears of a fault, and how their code is found."""

import os
import sys
from contextlib import closing
from traceback import FrameSummary

import pytest
from helpers import game_from

import solver
from minesweeper import InputError, Position
from sweeper.bench import Report, boards, players, standings
from sweeper.bench.players import Player
from sweeper.bench.referee import Referee
from sweeper.bots import asking, faults, loading
from sweeper.bots.console import Console
from sweeper.bots.faults import Fault, LoadFault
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
    calls = [call(faults.__file__), *(call("bot.py", n) for n in range(1, 51))]
    lines = faults.traceback_lines(calls)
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
        (ValueError("a" * 189), "ValueError: " + "a" * 188 + " [and more]"),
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
    assert [player.name for player in named] == ["[a].py", "a.py", "b.py", "own"]
    assert [player.is_bot for player in named] == [True, True, True, False]
    with pytest.raises(InputError, match="There is no strategy a:"):
        players.players_named(None, ["a:"])


@pytest.mark.skipif(sys.version_info < (3, 11), reason="Notes came with 3.11.")
def test_an_exception_is_reported_and_not_its_note():
    error = ValueError("Oh")
    error.add_note("A note.")
    assert faults.cause_of(error) == "ValueError: Oh"


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 3)])
def test_a_cell_off_the_board_is_a_fault_whose_position_can_be_pasted(cell):
    position = Position(("HHH", "HHH"), 1)
    corners = [(0, 0), (1, 2)]
    assert asking.ask_bot("bot", lambda _: corners, position) == corners
    with pytest.raises(Fault, match=r"runs from \(0, 0\) to \(1, 2\)") as caught:
        asking.ask_bot("bot", lambda _: cell, position)
    names = {}
    exec("\n".join(caught.value.args[1:]), names)
    assert names["position"] == position


@pytest.mark.parametrize("is_local", [False, True])
def test_a_guesser_that_finds_it_too_hard_has_no_fault(folder, is_local):
    (folder / "hard.py").write_text("import solver\ndef f(p): raise solver.TooHard")
    game = game_from(".* ..")
    referee = Referee(Player("hard:f", is_local=is_local), Console())
    with closing(referee):
        reasons = [move.reason for move in referee.moves(game)]
    assert "the safest cell" in reasons[1]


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


def test_the_interval_reaches_an_end_only_when_every_game_went_that_way():
    assert Report(games=2, wins=1).interval == pytest.approx((0.0945, 0.9055), abs=1e-4)
    assert (Report(10, 0).interval[0], Report(10, 10).interval[1]) == (0, 1)


def test_a_contest_that_is_stopped_before_its_first_game_has_its_figures():
    nobody = Report(player=Player("a"))
    assert standings.table([nobody, nobody], None)[:5] == [
        "0 games each, on the same boards",
        "",
        "     Player     Won   95% interval  ms a game  Faults  Gap",
        "  1  a         0.0%   0.0 to 100.0        0.0       0",
        "  2  a         0.0%   0.0 to 100.0        0.0       0  0.0 +/-0.0 ~",
    ]
