"""No record is set on a board already seen, and no clean game is spoilt in silence."""

import json
import random
from contextlib import closing

import pytest
from playing import Player, classic, drawn, newest, opened, say, typist

from minesweeper import EXPERT, INTERMEDIATE, Level
from sweeper.coach import review
from sweeper.rules.classic import ClassicGame
from sweeper.store.store import Store


def win(mode):
    for row, col in mode.game.player_board:
        is_left = not mode.game.is_open((row, col))
        if is_left and (row, col) not in mode.game.real_board:
            say(mode, f"{row + 1} {col + 1}")


def assisted(run):
    return [game["assisted"] for game in json.loads(run("history", "--json")[1])]


def test_a_board_seen_in_a_second_try_sets_no_record(store, run):
    say(classic(INTERMEDIATE, store), "5 5", "again", "answer")
    mode = opened("resume", store)
    win(mode)
    assert assisted(run) == [True, True]


def test_the_daily_in_two_terminals_sets_no_record(store, run):
    with closing(Store([].append)) as other:
        loser = opened(
            "daily",
            store,
        )
        winner = opened(
            "daily",
            other,
        )
        row, col = loser.game.marked_start
        say(loser, f"{row + 1} {col + 1}")
        loser.move(loser.game.moves[0].action, min(loser.game.real_board))
        say(winner, f"{row + 1} {col + 1}")
        win(winner)
    assert assisted(run) == [True, False]


@pytest.mark.parametrize("twin", [{"seed": 7}, {"board": ".*."}])
def test_a_twin_is_found_when_the_game_ends(store, run, twin):
    if "seed" in twin:
        say(classic(EXPERT, store, seed=7), "f 1 1")
    else:
        say(drawn(".*.", store=store), "1 2")
    mode = drawn(".*.", store=store)
    mode.saved.setup["seed"] = twin.get("seed", 8)
    say(mode, "1 1")
    assert not mode.saved.assisted
    say(mode, "1 3")
    assert assisted(run)[0]


@pytest.mark.parametrize("word", ["hint", "odds", "cheat", "undo", "again", "trace"])
def test_typed_play_asks_before_an_assist(store, run, capsys, word):
    play = typist(drawn(store=store))
    for line in "1 4", word, "n", word, "f 1 1", "y":
        play.answer(line)
    assert capsys.readouterr().out.count("Type y to go on") == 2
    assert assisted(run) == [False]
    play.answer(word)
    play.answer("y")
    capsys.readouterr()
    assert all(assisted(run))


def test_the_history_asks_before_a_second_try():
    player = Player(drawn())
    say(drawn(store=player.store), "1 4")
    assert "make game 1 assisted" in player.send("m", "h", "r")
    player.send("n")
    assert not newest(player.store).saved.assisted


@pytest.mark.parametrize("command", ["export", "replay 1", "replay 1 --json", "resume"])
def test_where_nobody_can_be_asked_it_says_so(store, run, command):
    say(drawn(store=store), "1 4")
    assert "Game 1 is now assisted" in run(*command.split())[2]
    assert assisted(run) == [True]


def test_a_win_rate_shows_the_games_that_were_left(store, run):
    for row in ".*..", "..*.":
        say(drawn(row, store=store), "1 1", "1 4" if row[1] == "*" else "f 1 3")
    say(drawn("*...", store=store), "f 1 1")
    assert run("stats")[1].count("Unfinished: 2.") == 2


def test_counting_slips_has_one_budget_for_a_game():
    game = classic(Level(95, 50, 990), seed=1).game
    game.reveal((25, 47))
    safe = sorted(set(game.player_board) - game.real_board)
    random.Random(1).shuffle(safe)
    for cell in safe:
        if not game.is_open(cell):
            game.reveal(cell)
    assert review.count_slips(ClassicGame(game.setup), game.moves) is None
