from playing import say
from pytest import approx

from sweeper.ghost import GhostGame
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import Ghost


def test_time_runs_out_with_no_key_pressed_but_not_while_paused(clock):
    mode = Ghost(GhostGame(seed=3), Context(), Request("ghost"))
    say(mode, "3 3", "pause")
    clock.now += 500
    say(mode, "pause")
    clock.now += 179.25
    mode.tick()
    assert (mode.ending, mode.scene().hunt.seconds_left) == ([], approx(0.75))
    clock.now += 1
    assert "You lose: time ran out. Score: 10." in say(mode, "board")


def test_typed_play_has_a_tally_and_names_a_rescue():
    layouts = [{(0, 0)}, {(0, 0), (5, 5), (5, 6)}, {(0, 0)}]
    mode = Ghost(GhostGame(layouts=layouts), Context(), Request("ghost"))
    tally = "Level 1 is clear! Points for numbers 30, ghosts 20, jokers 500"
    said = say(mode, "8 8")
    assert tally in said
    assert "Level 2   Ghosts left: 3   Jokers: 4   Score: 550" in said
    assert "A ghost on the first turn! A joker saved you." in say(mode, "6 6")


def test_a_move_tells_its_points():
    mode = Ghost(GhostGame(layouts=[{(0, 0), (7, 7)}] * 3), Context(), Request("ghost"))
    assert "+10 points." in say(mode, "1 2")


def test_points_of_one_kind_are_not_repeated_under_the_score(clock):
    mode = Ghost(GhostGame(seed=3), Context(), Request("ghost"))
    say(mode, "3 3")
    clock.now += 200
    ending = say(mode, "board")
    assert ("Score: 10." in ending, "In all" in ending) == (True, False)
