"""--trace shows the true calls of the flood."""

import re

import pytest
from playing import Player, classic, drawn, say

import minesweeper
from minesweeper import Level


def backwards(self, cell, depth, clues, set_aside):
    """A learner's flood, which takes the neighbours in the other order."""
    clues[cell] = self.clue(cell)
    for near in reversed(self.neighbours[cell]) if clues[cell] == 0 else ():
        if near not in clues:
            self.spread(near, depth + 1, clues, set_aside)


@pytest.mark.parametrize(("is_edited", "order"), [(False, "32145"), (True, "34521")])
def test_the_trace_and_the_film_follow_the_real_calls(monkeypatch, is_edited, order):
    if is_edited:
        monkeypatch.setattr(minesweeper.Boards, "spread", backwards)
    printed = say(drawn("....."), "trace", "1 3")
    assert "".join(re.findall(r"column (\d) shows", printed)) == order
    assert f"| | row 1, column {order[2]} shows 0" in printed

    player = Player(drawn("....."))
    player.send("i", "y")
    player.click((0, 2))
    player.send("p")
    called = []
    while not player.mode.has_ended:
        if "The call for" in player.text:
            called.append(str(player.mode.scene().focus[1] + 1))
        player.send("right")
    assert "".join(called) == order
    assert "You win" in player.send("enter")


def test_a_screen_reader_hears_the_depth_of_each_call(run, board_file):
    board = board_file("...*", "....")
    heard = run("--board", board, "--trace", "--screen-reader", typed="1 1\n")[1]
    assert "Depth 0: row 1, column 1 shows 0.\nDepth 1: row 1, column 2" in heard


def test_a_huge_flood_can_be_skipped_and_marks_what_is_set_aside(monkeypatch):
    monkeypatch.setattr(minesweeper, "MAX_DEPTH", 3)
    player = Player(classic(Level(255, 255, 1), seed=1))
    player.send("i", "enter")
    assert "is set aside" in player.send("right", "right", "right")
    assert player.send("enter").count("The flood") == 0


def test_the_cheat_offers_it_and_tells_of_mines_that_the_deal_moves():
    mode = classic(Level(5, 5, 15), seed=1)
    assert "Type trace" in say(mode, "cheat")
    assert "has moved some mines" in say(mode, "3 3")
