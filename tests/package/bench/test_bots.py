"""A learner's bot: what it is given, what it may return, and the ladder."""

import random
import runpy
import zlib
from contextlib import closing

import model
import pytest
from helpers import ROOT, game_from, shown
from hypothesis import given

from minesweeper import BEGINNER, INTERMEDIATE, Game, Position, State
from sweeper.bench.players import Player
from sweeper.bench.referee import Referee
from sweeper.bots.console import Console
from sweeper.bots.faults import Fault, LoadFault

CORNER = """
    .*...
    .....
    .....
"""


@pytest.fixture
def bot(tmp_path):
    def write(source, name="bot.py", encoding="utf-8"):
        (tmp_path / name).write_text(source, encoding=encoding)
        return Player(str(tmp_path / name), is_bot=True)

    return write


def cells_played(player, game):
    with closing(Referee(player, Console())) as referee:
        return [move.cell for move in referee.moves(game)]


def function(source):
    """A bot that needs no process."""
    names = {}
    exec(source, names)
    return Player("move", is_bot=True, code=names["move"], is_local=True)


def rung(name):
    return Player(str(ROOT / f"examples/{name}_bot.py"), is_bot=True)


def test_a_list_is_opened_in_order_but_for_what_a_flood_has_opened(bot):
    player = bot("def move(position): return [(2, 4), (2, 3), (2, 4), (0, 1)]")
    game = game_from(CORNER)
    assert cells_played(player, game) == [(0, 0), (2, 4)]
    assert game.state is State.WON


def test_a_bot_sees_only_digits_and_h_and_may_open_a_flag(bot):
    player = bot(
        "def move(position):\n"
        "    assert position == (('1HHHH', 'HHHHH', 'HHHHH'), 1)\n"
        "    return (0, 1)"
    )
    game = game_from(CORNER)
    game.mark((0, 1))
    cells_played(player, game)
    assert shown(game)[0] == "1*HHH"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("None", "a move is a tuple"),
        ("[1, 2]", "a move is a tuple"),
        ("(1.0, 2)", "a move is a tuple"),
        ("(1, 2, 3)", "a move is a tuple"),
        ("[]", "holds no cell"),
        ("(-1, 0)", "off the board"),
        ("[(1, 1), (3, 0)]", "off the board"),
        ("[(1, 1), (0, 0)]", "open already"),
    ],
)
def test_what_cannot_be_opened_is_a_fault_and_opens_nothing(answer, cause):
    game = game_from(CORNER)
    with pytest.raises(Fault, match=cause):
        cells_played(function(f"def move(position): return {answer}"), game)
    assert len(game.history) == 1


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("def move(", LoadFault),
        ("import no_such_module", LoadFault),
        ("move = 3", LoadFault),
        ("class Bot: 0", LoadFault),
        ("exit()", Fault),  # What follows the imports might go well in another game.
    ],
)
def test_what_is_no_bot_cannot_be_loaded(bot, source, kind):
    with pytest.raises(Fault, match=r"cannot be loaded|is not a bot") as caught:
        cells_played(bot(source), Game(BEGINNER))
    assert type(caught.value) is kind


@pytest.mark.parametrize(
    "source",
    [
        "cells = [(2, 2), (1, 1)]\ndef move(position): return cells.pop()",
        "import dataclasses\n@dataclasses.dataclass\nclass Bot:\n    n: 'int' = 0\n"
        "    def move(self, position):\n        self.n += 1\n"
        "        return (self.n, self.n)",
    ],
)
def test_nothing_is_remembered_from_one_game_to_the_next(bot, source):
    with closing(Referee(bot(source), Console())) as referee:
        for _ in range(2):
            cells = [move.cell for move in referee.moves(game_from(CORNER))]
            assert cells == [(0, 0), (1, 1), (2, 2)]


def test_a_bot_may_be_called_solver_and_import_that_and_its_neighbour(bot):
    bot("CELL = (2, 4)", name="neighbour_of_a_bot.py")
    source = (
        "import solver, neighbour_of_a_bot\r\nsolver.mine_odds\r\n"
        "def move(position): return neighbour_of_a_bot.CELL\r\n"
    )
    player = bot(source, name="solver.py", encoding="utf-8-sig")
    assert cells_played(player, game_from(CORNER)) == [(0, 0), (2, 4)]


@pytest.mark.parametrize("make", ["file", "function"])
def test_random_is_seeded_for_each_game_but_not_as_the_deal_is(bot, make):
    source = "import random\ndef move(position): raise Exception(random.random())"
    player = bot(source) if make == "file" else function(source)
    with pytest.raises(Fault, match=str(random.Random("unlike deal 5").random())):
        cells_played(player, Game(BEGINNER, seed=5))


def test_what_follows_the_imports_is_run_in_each_game_with_its_own_chance(bot):
    source = (
        "from __future__ import annotations\nimport random\nDRAWN = random.random()\n"
        "def move(position: Undefined): raise Exception(DRAWN)"
    )
    with pytest.raises(Fault, match=str(random.Random("unlike deal 5").random())):
        cells_played(bot(source), Game(BEGINNER, seed=5))


def test_the_log_shows_each_cell_as_the_bot_returned_it():
    game = game_from(".*.. ....")
    game.reveal((1, 0))
    answers = "ANSWERS = [[(0, 0), (0, 1), (1, 1)], (1, 2)]\n"
    referee = Referee(function(f"{answers}move = lambda _: ANSWERS.pop()"), Console())
    assert [move.describe() for move in referee.moves(game)] == [
        "Reveal row 2, column 3: the bot returned (1, 2).",
        "Reveal row 1, column 1: the bot returned (0, 0) in a list of 3.",
        "Reveal row 1, column 2: the bot returned (0, 1) in a list of 3.",
    ]


def test_a_cs50_player_is_told_of_each_open_cell_once(bot, capsys):
    source = """
class MinesweeperAI:
    def __init__(self, height=8, width=8):
        print(height, width)
        self.safe = [None, (1, 1)]
    def add_knowledge(self, cell, count):
        print(cell, count)
    def make_safe_move(self):
        return self.safe.pop()
    def make_random_move(self):
        return (0, 1)
"""
    player = bot(source, name="minesweeper.py")
    assert cells_played(player, game_from(CORNER)) == [(0, 0), (1, 1), (0, 1)]
    assert capsys.readouterr() == ("3 5\n(0, 0) 1\n(1, 1) 1\n", "")


def test_a_learners_own_solver_is_not_passed_over_in_silence(bot, capsys):
    bot("def solve(): pass", name="solver.py")
    with pytest.raises(LoadFault, match="cannot import name 'solve'") as caught:
        cells_played(bot("from solver import solve"), Game(BEGINNER))
    clash = "The solver.py beside bot.py is passed over"
    assert clash in str(caught.value)
    assert clash in capsys.readouterr().err


def test_a_classmates_bot_is_no_clash_but_a_package_of_ones_own_is(
    bot, tmp_path, capsys
):
    bot("class MinesweeperAI: pass", name="minesweeper.py")
    (tmp_path / "code").mkdir()
    bot("", name="code/rules.py")
    source = "import minesweeper, os\nimport code\nmove = lambda position: (0, 1)"
    cells_played(bot(source), game_from(CORNER))
    [warning] = capsys.readouterr().err.splitlines()
    assert warning.startswith("The code beside bot.py is passed over")


@pytest.mark.parametrize(
    "line",
    [
        "faulthandler.enable()",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach())",
        "sys.stdout.close()",
        "move = 3\nclass Bot: move = lambda *_: (0, 1)",
    ],
)
def test_what_a_script_may_do_is_no_fault(bot, line):
    source = f"import faulthandler, io, sys\nmove = lambda position: (0, 1)\n{line}"
    assert cells_played(bot(source), game_from(CORNER)) == [(0, 0), (0, 1)]


def test_what_a_bot_prints_is_only_text(bot, capsys):
    source = "def move(position):\n    print('\\x1b[2Ja\\tb', end='')\n    return 0, 1"
    cells_played(bot(source), game_from(CORNER))
    assert capsys.readouterr().out == "?[2Ja   b"


@pytest.mark.parametrize("name", ["counting", "pairs", "odds"])
@given(drawn=model.positions())
def test_a_rung_opens_only_safe_cells_or_one_guess(name, drawn):
    board, rows = drawn
    rows = tuple(row.replace("F", "H") for row in rows)
    odds = model.odds(rows, len(board.mines))
    cells = runpy.run_path(rung(name).name)["move"](Position(rows, len(board.mines)))
    assert len(cells) == 1 or {odds[cell] for cell in cells} == {0}
    if name == "odds":
        assert odds[cells[0]] == min(odds.values())


@pytest.mark.parametrize(
    ("name", "rows", "cells"),
    [
        ("counting", ("111", "1HH"), [(1, 2)]),
        ("pairs", ("1121", "HHHH"), [(1, 0), (1, 2)]),
    ],
)
def test_a_rung_finds_what_its_rule_shows(name, rows, cells):
    assert runpy.run_path(rung(name).name)["move"](Position(rows, 2)) == cells


@pytest.mark.parametrize(
    ("name", "checksum"),
    [
        ("random", 552248599),
        ("counting", 1640204973),
        ("pairs", 507077071),
        ("odds", 1431697325),
    ],
)
def test_each_rung_makes_the_moves_that_it_always_has(name, checksum):
    with closing(Referee(rung(name), Console())) as referee:
        games = [Game(INTERMEDIATE, seed=seed) for seed in range(30)]
        cells = [move.cell for game in games for move in referee.moves(game)]
    assert zlib.crc32(str(cells).encode()) == checksum
