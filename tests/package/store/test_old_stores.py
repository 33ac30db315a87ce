"""A store that an earlier release wrote opens whole, and its games go on.

Each fixture is named after the commit that wrote it, in typed play on a terminal and on
the real clock. Never change one. All have the same seven games:

    1  won          4  has only its first move      7  GhostSweeper, after one joker
    2  lost         5  was lost, and ends with an undo
    3  GhostSweeper, lost                           6  has two reveals and a flag

In e335e14, to resume a game could store an assisted copy of it. Its games 8 and 10 are
like 4 and 5, and 9 and 11 are such copies of them.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from typing import NamedTuple

import model
import pytest
from helpers import ROOT, shown
from playing import opened, say

from sweeper.store.store import Store


class Said(NamedTuple):
    """What a release itself said of its games."""

    games: int
    best_time: str
    high_score: int
    score_so_far: int  # of game 7


RELEASES = {
    "fdcba0f": Said(games=7, best_time="1.76", high_score=160, score_so_far=220),
    "c710cde": Said(games=7, best_time="2.87", high_score=350, score_so_far=220),
    "e335e14": Said(games=11, best_time="2.19", high_score=290, score_so_far=150),
}
GHOST_GAMES = (3, 7)
UNDONE = (5, 10)
ASSISTED = (5, 9, 10, 11)
UNFINISHED_CLASSIC = [
    (release, number)
    for release, said in RELEASES.items()
    for number in range(4, said.games + 1)
    if number not in GHOST_GAMES
]


class Stored(NamedTuple):
    """A game, as plain SQL finds it."""

    assisted: bool
    seconds: float
    mines: frozenset  # of its first board
    moves: list


def install(home, release):
    home.mkdir()
    fixture = ROOT / f"tests/fixtures/store-{release}.sqlite3"
    shutil.copy(fixture, home / "store.sqlite3")


def stored_games(home):
    """Every game, by its id, in the order in which they were begun."""
    games = {}
    with closing(sqlite3.connect(home / "store.sqlite3")) as db:
        sql = """
            SELECT id, assisted, seconds, mines FROM games JOIN boards ON game = id
            WHERE boards.number = 1 ORDER BY games.rowid
        """
        for key, assisted, seconds, mines in db.execute(sql).fetchall():
            sql = "SELECT action, row, col, seconds FROM moves WHERE game = ?"
            moves = db.execute(f"{sql} ORDER BY number", [key]).fetchall()
            cells = frozenset(map(tuple, json.loads(mines)))
            games[key] = Stored(bool(assisted), seconds, cells, moves)
    return games


def position_of(game):
    """What a classic game on Beginner shows, by the model."""
    standing = []
    for action, row, col, _ in game.moves:
        if action == "undo":
            standing.pop()
        else:
            standing.append((action, (row, col)))
    board = model.Board(9, 9, game.mines)
    clicked = [cell for action, cell in standing if action == "reveal"]
    flags = [cell for action, cell in standing if action == "mark"]
    return list(model.rows_of(board, model.flooded(board, clicked), flags))


@pytest.fixture(autouse=True)
def creeping_clock(monkeypatch):
    """The false clock moves on at each reading, as the one that timed the games did."""

    def read(clock):
        clock.now += 1e-7
        return clock.now

    monkeypatch.setattr(model.Clock, "__call__", read)


@pytest.fixture
def quiet_store():
    """The test's own store, which has nothing to warn of."""
    with closing(Store(pytest.fail)) as store:
        yield store


@pytest.mark.parametrize("release", RELEASES)
def test_the_history_and_the_records_are_whole(run, home, release):
    said = RELEASES[release]
    install(home, release)
    before = stored_games(home)

    status, out, err = run("history", "--json")
    assert (status, err) == (0, "")
    games = {game["number"]: game for game in json.loads(out)}
    assert sorted(games) == list(range(1, said.games + 1))
    for number, game in games.items():
        assert game["kind"] == ("ghost" if number in GHOST_GAMES else "classic")
        if number not in UNDONE:
            state = {1: "won", 2: "lost", 3: "lost"}.get(number, "unfinished")
            assert (game["state"], game["assisted"]) == (state, number in ASSISTED)

    stats = json.loads(run("stats", "--json")[1])
    endings = [number for number in games if number in (1, 2, 3, *UNDONE)]
    assert stats["clean"] == {"played": len(endings), "won": 1}
    (beginner,) = stats["levels"]
    (best,) = beginner["best_times"]
    assert (f"{best['seconds']:.2f}", best["game"]) == (said.best_time, 1)
    (high,) = stats["ghost"]["high_scores"]
    assert (high["score"], high["game"]) == (said.high_score, 3)
    assert stored_games(home) == before


@pytest.mark.parametrize("release", RELEASES)
def test_every_game_can_be_reviewed(run, home, release):
    said = RELEASES[release]
    install(home, release)
    for number, game in enumerate(stored_games(home).values(), 1):
        review = json.loads(run("replay", number, "--json")[1])
        assert review["moves"] == len(game.moves)
    assert f"You win in {said.best_time} s!" in run("replay", 1)[1]
    assert "You lose after" in run("replay", 2)[1]
    assert f"Score: {said.high_score}." in run("replay", 3)[1]


@pytest.mark.parametrize(("release", "number"), UNFINISHED_CLASSIC)
def test_a_classic_game_resumes_as_itself(home, quiet_store, release, number):
    install(home, release)
    before = stored_games(home)
    key = list(before)[number - 1]
    game = before[key]

    mode = opened("resume", quiet_store, number=number)
    assert shown(mode.game) == position_of(game)
    assert mode.game.watch.read() == pytest.approx(game.seconds, abs=0.001)
    assert ("assisted" in mode.scene().title) == (number in ASSISTED)

    row, col = max(game.mines)
    say(mode, f"f {row + 1} {col + 1}")
    after = stored_games(home)
    going_on = after.pop(key)
    assert after == {other: before[other] for other in before if other != key}
    assert going_on.assisted == game.assisted
    assert going_on.moves[:-1] == game.moves
    assert going_on.moves[-1][:3] == ("mark", row, col)


@pytest.mark.parametrize("release", RELEASES)
def test_a_clean_game_can_still_set_a_record(run, home, quiet_store, clock, release):
    install(home, release)
    game = list(stored_games(home).values())[4 - 1]
    mode = opened("resume", quiet_store, number=4)
    clock.now += 1
    for row, col in model.Board(9, 9, game.mines).safe:
        if shown(mode.game)[row][col] == "H":
            ending = say(mode, f"{row + 1} {col + 1}")
    assert f"You win in {game.seconds + 1:.2f} s! A new best time!" in ending
    (beginner,) = json.loads(run("stats", "--json")[1])["levels"]
    assert [best["game"] for best in beginner["best_times"]] == [4, 1]


@pytest.mark.parametrize("release", RELEASES)
def test_a_ghost_game_resumes_as_itself(home, quiet_store, release):
    install(home, release)
    before = stored_games(home)
    key = list(before)[7 - 1]

    mode = opened("resume", quiet_store, number=7)
    assert f"Jokers: 1. Score: {RELEASES[release].score_so_far}." in say(mode, "status")
    assert "Jokers: 0" in say(mode, "j 7 7")
    after = stored_games(home)
    assert list(after) == list(before)
    assert not after[key].assisted
    assert after[key].moves[:-1] == before[key].moves
    assert after[key].moves[-1][:3] == ("joker", 6, 6)
