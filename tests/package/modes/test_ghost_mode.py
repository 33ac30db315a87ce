from playing import say

from sweeper.ghost import GhostGame
from sweeper.modes.base import Context
from sweeper.modes.ghost import GhostMode
from sweeper.view.text import plain


def test_time_runs_out_with_no_key_pressed_but_not_while_paused(clock):
    mode = GhostMode(GhostGame(seed=3), Context())
    say(mode, "3 3", "pause")
    clock.now += 500
    say(mode, "pause")
    clock.now += 179.25
    mode.tick()
    assert (mode.ending, mode.scene().gauges.right[:2]) == ("", ("!0:01 ", "gauge"))
    assert mode.scene().wait == 0.25
    clock.now += 1
    mode.tick()
    assert plain(mode.ending).startswith("You lose: time ran out. Score: 10.")


def test_typed_play_has_a_tally_and_names_a_rescue():
    layouts = [{(0, 0)}, {(0, 0), (5, 5), (5, 6)}, {(0, 0)}]
    mode = GhostMode(GhostGame(layouts=layouts), Context())
    tally = "Level 1 is clear! Points for numbers 30, ghosts 20, jokers 500"
    assert tally in say(mode, "8 8")
    assert "Level 2   Ghosts left: 3   Jokers: 4   Score: 550" in mode.picture()
    assert say(mode, "6 6").startswith("A ghost on the first turn! A joker saved you.")
