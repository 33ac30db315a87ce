"""A learner's bot: what it is given, what it may return, and the ladder."""

import random
import runpy

import model
import pytest
from helpers import ROOT, game_from, shown
from hypothesis import given

from minesweeper import BEGINNER, INTERMEDIATE, Game, Position, State
from sweeper.bench.faults import Fault, LoadFault
from sweeper.bench.players import Player

CORNER = """
    .*...
    .....
    .....
"""


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "nowhere")  # This restores sys.path.

    def write(source, name="bot.py", encoding="utf-8"):
        (tmp_path / name).write_text(source, encoding=encoding)
        return Player(str(tmp_path / name), is_bot=True)

    return write


def cells_played(player, game):
    return [move.cell for move in player.moves(game)]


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
def test_what_cannot_be_opened_is_a_fault_and_opens_nothing(bot, answer, cause):
    game = game_from(CORNER)
    with pytest.raises(Fault, match=cause):
        cells_played(bot(f"def move(position): return {answer}"), game)
    assert len(game.history) == 1


@pytest.mark.parametrize("source", ["def move(", "exit()", "move = 3", "class Bot: 0"])
def test_what_is_no_bot_cannot_be_loaded(bot, source):
    with pytest.raises(LoadFault):
        bot(source).moves(Game(BEGINNER))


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
    player = bot(source)
    for _ in range(2):
        assert cells_played(player, game_from(CORNER)) == [(0, 0), (1, 1), (2, 2)]


def test_a_bot_may_be_called_solver_and_import_that_and_its_neighbour(bot):
    bot("CELL = (2, 4)", name="neighbour_of_a_bot.py")
    source = (
        "import solver, neighbour_of_a_bot\r\nsolver.mine_odds\r\n"
        "def move(position): return neighbour_of_a_bot.CELL\r\n"
    )
    player = bot(source, name="solver.py", encoding="utf-8-sig")
    assert cells_played(player, game_from(CORNER)) == [(0, 0), (2, 4)]


def test_a_random_bot_repeats_itself_and_does_not_draw_the_deal():
    def cells(seed):
        return cells_played(rung("random"), Game(BEGINNER, seed=seed))

    assert cells(1) == cells(1) != cells(2)
    rung("random").moves(Game(BEGINNER, seed=5))
    assert random.random() != random.Random(5).random()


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


def test_each_rung_wins_about_its_share():
    shares = {"random": (0, 0), "counting": (22, 40), "pairs": (43, 56)}
    for name, (fewest, most) in {**shares, "odds": (48, 60)}.items():
        games = [Game(INTERMEDIATE, seed=seed) for seed in range(60)]
        for game in games:
            cells_played(rung(name), game)
        assert fewest <= sum(game.state is State.WON for game in games) <= most
