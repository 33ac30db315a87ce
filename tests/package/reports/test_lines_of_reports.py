"""Whole lines of the commands that print and exit, and their defaults."""

import json
import math
import os
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from playing import drawn, say

from minesweeper import Level
from sweeper.bench import Report
from sweeper.bench.boards import SeededBoard
from sweeper.bench.faults import Fault, LoadFault
from sweeper.bench.players import Player
from sweeper.reports import bench
from sweeper.rules.setup import Setup

BOARD = SeededBoard(Setup(Level(4, 3, 2), seed=7), (0, 1))
WATCH = "autoplay --size 4x3 --mines 2 --seed 7 --start 1,2"


@pytest.fixture
def statuses(monkeypatch):
    """What is put on the status line of `bench`, for a program that is installed."""
    shown = []
    monkeypatch.setattr(bench, "show_status", shown.append)
    monkeypatch.setattr(sys, "argv", ["minesweeper"])
    return shown


def entrant(**fields):
    usual = {"report": Report(4, 1), "games_scored": 600, "faults": 0}
    return SimpleNamespace(player=Player(), **usual | fields)


@pytest.mark.parametrize(
    ("players", "games", "status"),
    [
        (1, None, "600 games, 25.0% won"),
        (1, 700, "600 of 700 games, 25.0% won"),
        (2, 700, "1,200 of 1,400 games"),
    ],
)
def test_the_progress_of_bench(statuses, players, games, status):
    bench.tell_progress(SimpleNamespace(entrants=[entrant()] * players), games)
    assert statuses == [status]


def test_a_fault_says_how_to_see_its_game_if_one_was_played(statuses, capsys):
    bot = Player("bot.py", is_bot=True)
    bench.tell_fault(bot, BOARD, Fault("Oh.", "More."))
    bench.tell_fault(bot, BOARD, LoadFault("No."))
    told = f"Oh.\nMore.\nTo see that game: minesweeper {WATCH} --bot bot.py\n\nNo.\n\n"
    assert (capsys.readouterr().err, statuses) == (told, ["", ""])


@pytest.mark.parametrize(
    ("loss", "fault", "more"),
    [
        (BOARD, None, [f"To see a loss: minesweeper {WATCH} --strategy best"]),
        (BOARD, LoadFault(), []),
        (None, None, []),
    ],
)
def test_the_results_offer_a_loss_that_can_be_seen(statuses, capsys, loss, fault, more):
    bench.tell_results([entrant(first_loss=loss, first_fault=fault)], as_json=False)
    assert (capsys.readouterr().out.splitlines()[2:], statuses) == (more, [""])


def test_two_players_get_a_table(capsys):
    bench.tell_results([entrant()] * 2, as_json=False)
    assert capsys.readouterr().out.startswith("4 games each, on the same boards\n")


def test_the_command_to_watch_begins_as_this_one_did(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["solver.py", "bench"])
    monkeypatch.setattr(sys, "orig_argv", ["/bin/python3", "solver.py", "bench"])
    command = bench.command_to_watch(Player(), BOARD)
    assert command == f"python3 solver.py {WATCH} --strategy best"


@pytest.mark.parametrize(
    ("words", "timeout", "listener"),
    [
        ([], math.inf, bench.stop_at_fault),
        (["--timeout", 3], 3, bench.stop_at_fault),
        (["--strategy", "best", "--strategy", "own"], 10, bench.tell_fault),
        (["--bot", __file__], 10, bench.tell_fault),
        (["--bot", __file__, "--timeout", 3], 3, bench.tell_fault),
    ],
)
def test_only_a_lone_strategy_has_no_time_limit(
    run, monkeypatch, statuses, words, timeout, listener
):
    held = []
    monkeypatch.setattr(bench.Contest, "play", lambda contest, *_: held.append(contest))
    run("bench", *words)
    assert [(each.timeout, each.on_first_fault) for each in held] == [
        (timeout, listener)
    ]
    assert statuses == [""]


@pytest.mark.parametrize(("cores", "workers"), [(6, 6), (None, 1)])
def test_where_a_process_cannot_ask_for_its_cores_it_takes_all(
    monkeypatch, cores, workers
):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    assert bench.worker_count(None) == workers


def test_the_history_shows_twenty_games_and_its_json_a_thousand(run, store):
    sql = """
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1001)
        INSERT INTO games (id, number, kind, setup, assisted, over, seconds, touched)
        SELECT i, i, 'ghost', '{"seed": 1}', 1, 1, 2.5, 1e9 FROM n
    """
    store.change(sql)
    games = json.loads(run("history", "--json")[1])
    newest = {"number": 1001, "kind": "ghost", "state": "lost", "assisted": True}
    assert (len(games), games[0]) == (1000, newest | {"seconds": 2.5})
    older = "There are older games too: add --count N."
    last = "replay N reviews a game, and resume N goes on with it."
    assert run("history")[1].splitlines()[20:] == [older, last]
    store.change("DELETE FROM games WHERE number > 20")
    assert run("history")[1].splitlines()[20:] == [last]


def test_generate_deals_each_seed_in_turn(run):
    def boards(*words):
        return run("generate", "--json", *words)[1].splitlines()

    assert boards("--seed", 4, "--count", 2) == boards("--seed", 4) + boards(
        "--seed", 5
    )
    assert boards("--size", "2x1", "--mines", 1, "--start", "1,2") == [
        '{"width":2,"height":1,"first":[0,1],"mines":[[0,0]]}'
    ]


def test_learn_gives_one_drill_unless_more_are_asked_for(run):
    def drills(*words):
        return run("learn", "counting", "--json", *words)[1].splitlines()

    assert drills("--seed", 0, "--count", 2) == drills("--seed", 0) + drills(
        "--seed", 1
    )


def test_the_json_of_a_replay_has_each_gamble(run, store):
    say(drawn("*.....*", store=store), "1 2", "f 1 4", "1 1")
    assert json.loads(run("replay", "--json")[1])["risks"][-1] == {
        "move": 3,
        "cell": [0, 0],
        "risk": 0.5,
        "slip": False,
        "least": 0.25,
        "poor": True,
    }


def test_export_takes_the_game_that_is_named_or_else_the_newest(run, store):
    say(drawn(".*.", store=store), "1 1")
    say(drawn(".*..", store=store), "1 1")
    kata = ["--layout", "--format", "kata"]
    assert (run("export", *kata)[1], run("export", 1, *kata)[1]) == (".*..\n", ".*.\n")


def test_export_is_refused_if_the_game_cannot_be_marked(run, store, monkeypatch):
    say(drawn(".*.", store=store), "1 1")
    monkeypatch.setattr("sweeper.store.database.MOST_SPELLS", 0)
    with closing(sqlite3.connect(store.path)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        status, out, err = run("export")
    assert (status, out, "must first be marked as assisted" in err) == (2, "", True)
