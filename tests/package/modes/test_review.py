import json
import re

import pytest
from helpers import ROWS
from playing import Player, classic, drawn, say

from minesweeper import EXPERT, State
from sweeper.ghost import GhostGame
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import Ghost

TWO_SLIPS = "1 4\nf 3 2\nf 3 2\n4 4\n1 1\n"


@pytest.fixture
def player(clock):
    """Someone who has lost after a forced guess and two slips, and begun the review."""
    mode = drawn(clock=clock, file="x")
    for seconds, line in zip([0, 2, 1, 9, 0], TWO_SLIPS.splitlines(), strict=True):
        clock.now += seconds
        say(mode, line)
    player = Player(mode)
    player.send("v")
    return player


def test_a_piped_replay_points_out_each_slip(run, board_file):
    run("--board", board_file(*ROWS), typed=TWO_SLIPS)
    out = run("replay")[1]
    assert "Move 2 of 5: mark row 3, column 2. That flag was wrong" in out
    found = re.findall(r"Move (.).* needless guess, (..)% risk", out)
    assert found == [("4", "25"), ("5", "50")]
    assert out.endswith("2 slips in all.\n")


def test_replay_as_json(run, board_file):
    run("--board", board_file("*..", "...", "..*"), typed="1 2\nf 2 2\nc 1 2\n")
    assert json.loads(run("replay", "--json")[1]) == {
        "moves": 3,
        "risks": [
            {
                "move": 1,
                "cell": [0, 1],
                "risk": pytest.approx(2 / 9),
                "slip": False,
                "least": pytest.approx(2 / 9),
                "poor": False,
            },
            {
                "move": 3,
                "cell": [0, 1],
                "risk": pytest.approx(0.8),
                "slip": True,
                "least": pytest.approx(0.2),
                "poor": False,
            },
        ],
    }


def test_a_loss_opens_before_the_move_that_lost_it(player):
    assert (player.mode.made, player.game.state) == (4, State.PLAYING)
    assert "Move 5 of 5" in player.words
    assert "needless guess, 50% risk" in player.words
    assert "5 moves, with 2 slips and 1 forced guess." in player.words
    assert "You lose" in player.send("right")


def test_a_game_that_was_given_up_opens_there_and_a_win_at_its_start():
    for last, made, words in ("answer", 1, "given up here"), ("1 4", 0, "2 moves"):
        mode = drawn("..*.")
        say(mode, "1 1", last)
        player = Player(mode)
        assert words in player.send("v")
        assert player.mode.made == made


def test_a_game_that_ran_out_of_time_opens_at_its_last_board(clock):
    mode = Ghost(GhostGame(seed=3), Context(), Request("ghost"))
    player = Player(mode)
    player.click((2, 2))
    clock.now += 200
    player.send()
    assert "Time ran out here." in player.send("v")
    assert player.mode.made == 1


def test_while_it_plays_the_key_that_stops_it_is_offered(player):
    assert "p stop" in player.send("p")
    assert "p stop" not in player.send("p")


def test_its_start_has_a_summary(player):
    text = " ".join(player.send("home").split())
    assert (
        "2 slips and 1 forced guess. The chance of surviving that guess was 81%."
        in text
    )
    assert "Longest pauses: 9.0 s before move 4, 2.0 s before move 2" in text


def test_a_slip_is_shown_before_the_move_and_can_be_tried(player):
    assert "forced guess, 19% risk" in player.send("tab")
    assert "Slip 1 of 2, at move 4" in player.send("tab")
    assert player.game.position().rows == ("H100", "H111", "HHHH", "HHHH")
    assert "50% risk. Try again." in player.click((0, 0))
    assert "Yes, that is certainly safe." in player.click((2, 1))
    player.send("t")
    assert "needless guess, 25% risk: + was safe by a pair." in player.words
    assert "Slip 2 of 2" in player.send("tab")
    assert "✱" not in player.text
    assert "Slip 1 of 2" in player.send("[")
    assert "50%" in player.send("o")


def test_the_player_can_go_on_from_any_move(player):
    player.send("end", "g")
    assert (player.game.state, len(player.game.moves)) == (State.PLAYING, 4)
    assert player.mode.saved.assisted


def test_it_plays_in_real_time(player, monkeypatch, clock):
    monkeypatch.setattr("time.monotonic", clock)
    player.send("p")
    made = []
    for seconds in 0, 1.9, 0.2, 1.1:
        clock.now += seconds
        player.ui.advance_if_due()
        made.append(player.mode.made)
    assert made == [1, 1, 2, 3]


def test_a_loss_shows_its_whole_reason_on_80_by_24():
    player = Player(classic(EXPERT, seed=3))
    player.click((7, 14))
    text = player.click((5, 13))
    assert re.search(
        r"You lose.*could have been worked out, and \+ was safe by", player.words
    )
    assert ("@" in text, "t why" in text, "read all" in text) == (True, True, False)
    assert "1-2" in player.send("t") + player.send("t")
    assert ("Risk: low" in player.send("o"), "✱" in player.text) == (True, False)


def test_a_poor_guess_is_counted_and_set_beside_the_best(run, board_file):
    run(
        "--board",
        board_file("..*....", "*......", *["......."] * 3, "**....."),
        typed="1 2\n1 1\nanswer\n",
    )
    assert json.loads(run("replay", "--json")[1])["risks"][1]["poor"]
    out = run("replay")[1]
    assert "0 slips, 1 poor guess and 1 forced guess" in out
    assert "poor guess, 40% risk; the best guess was row" in out


def test_ghostsweeper_has_a_verdict_and_a_review(run):
    layouts = [{(0, 0), (0, 2), (1, 0), (7, 7), (6, 7), (7, 6), (6, 6)}] * 3
    mode = Ghost(GhostGame(layouts=layouts), Context(), Request("ghost"))
    ending = say(mode, "5 5", "2 1")
    assert "That ghost could have been worked out" in ending
    assert "mine" not in ending.lower()
    assert "1 slip" in Player(mode).send("v")
    run(
        "ghost",
        "--seed",
        3,
        typed="".join(f"1 {col}\n2 {col}\n3 {col}\n4 {col}\n" for col in range(1, 9)),
    )
    assert json.loads(run("replay", "--json")[1])["risks"][-1]["risk"] > 0
