"""Figures that could be false without anybody seeing it."""

import json
from unittest.mock import patch

import pytest

from sweeper.dealing import grader as grades


def test_a_grade_that_is_not_known_is_null(run, board_file, monkeypatch):
    words = ["analyse", board_file("*.", "..", ".."), "--start", "3,1", "--json"]
    assert json.loads(run(*words)[1])["grade"] == "guess"
    monkeypatch.setattr(grades, "BUDGET", -1)
    assert json.loads(run(*words)[1])["grade"] is None


@pytest.mark.parametrize("command", ["generate --count 5", "bench --games 5"])
def test_a_run_of_seeds_that_repeats_a_board_is_refused(run, command):
    status, out, err = run(*command.split(), "--seed", -2)
    assert (status, out, "same board" in err) == (2, "", True)


def test_the_dailys_level_does_not_follow_the_menu(run, store):
    store.remember("level", [30, 16, 99])
    with (
        patch("sweeper.launch.find_terminal"),
        patch("sweeper.screen.loop.FullScreen") as screen,
    ):
        run("daily")
    assert screen.call_args.args[0].mode.game.level.mines == 10
