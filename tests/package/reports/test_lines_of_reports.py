"""Whole lines of the commands that print and exit, and their defaults."""

import json
import sqlite3
from contextlib import closing

from playing import drawn, say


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
