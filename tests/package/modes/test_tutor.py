"""Hints in play."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import Player, classic, drawn, say, typist

from minesweeper import BEGINNER, EXPERT, Level, State
from sweeper.dealing.puzzles import Dealer


@settings(max_examples=40)
@given(
    st.sampled_from(
        [Level(9, 9, 10), Level(8, 8, 20), Level(10, 5, 12), Level(5, 5, 24)]
    ),
    st.sampled_from([1, 2]),
    st.integers(0, 10**6),
    st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), max_size=6),
)
def test_hints_alone_win_a_logical_puzzle_whatever_is_marked(level, logic, seed, marks):
    mode = classic(level, no_guess=True, logic=logic, seed=seed, question_marks=True)
    for row, col in marks:
        say(mode, f"f {row} {col}")
    for _ in range(120):
        if not mode.game.over:
            before = dict(mode.game.player_board)
            first = say(mode, "hint").splitlines()[-1]
            assert mode.game.player_board == before
            assert not re.search("safe|mine", first)
            assert "??" not in first or logic == 2
            assert re.search(r"row \d+, column \d+", first)[0] in say(mode, "hint")
    assert mode.game.state is State.WON


def test_a_wrong_flag_is_pointed_out_and_then_opened():
    mode = drawn(file="x")
    first = say(mode, "1 4", "f 3 2", "2 1", "hint")
    assert "your flag on row 3, column 2" in first
    assert "  3| .   ?   .   ." in first
    assert "Took the wrong flag off row 3, column 2 and" in say(mode, "hint")
    assert mode.game.player_board[2, 1] == 1


def test_a_hint_that_is_overtaken_goes_away():
    mode = classic(EXPERT, seed=5)
    say(mode, "8 15", "hint")
    hint = mode.tutor.pointer
    say(mode, "f 16 1")
    assert mode.tutor.pointer.cell == hint.cell
    row, col = hint.cell
    say(mode, f"{'f' if hint.mined else ''} {row + 1} {col + 1}")
    assert mode.tutor.pointer is None


@pytest.mark.parametrize("seed", range(1, 21))
def test_start_there_does_not_outlive_the_deal(seed):
    mode = classic(BEGINNER, seed=seed)
    assert "Start there" in say(mode, "hint")
    say(mode, "9 9", "hint", "hint")
    assert mode.game.state is not State.LOST


def test_a_hint_whose_deal_is_refused_leaves_the_flag_on_its_cell(monkeypatch):
    monkeypatch.setattr(Dealer, "budget", 1000)
    mode = classic(Level(6, 2, 3), no_guess=True, seed=1)
    assert "needs no guess was found" in say(mode, "f 1 1", "hint", "hint")
    assert (mode.game.player_board[0, 0], len(mode.game.moves)) == ("F", 1)


def test_a_game_taken_over_before_its_first_move_is_dealt_at_that_move(store):
    lost = classic(Level(4, 4, 15), store, seed=1)
    say(lost, "4 4", "review", "first", "go")
    assert "You win" in say(lost, "hint", "hint")


def test_the_proof_is_drawn_on_the_board_as_it_was_until_the_next_input():
    player = Player(drawn("*...", "....", "...*", "..*."), (80, 14))
    player.click((0, 3))
    first = player.send("t", "y")
    assert ("??" in first, "lit numbers" in first, "safe" in first) == (
        True,
        True,
        False,
    )
    second = player.send("t")
    assert player.game.position().rows != ("H100", "H111", "HHHH", "HHHH")
    assert re.search(r"3 .* \+ ", second)
    assert "This is the 1-1 pattern." in " ".join(second.split())
    assert "1-1" in player.mouse((3, 0), "move none")
    assert "1-1" not in player.send("left")


def test_a_cell_that_the_same_proof_settled_comes_next_and_has_its_reason():
    mode = drawn(file="x")
    assert "+, are safe" in say(mode, "1 4", "hint", "hint")
    assert "+" in say(mode, "board")
    assert "The last proof settled it too" in say(mode, "hint")
    assert "is safe" in say(mode, "hint")


def test_typed_play_prints_a_cut_out_and_a_screen_reader_hears_the_cells():
    said = {}
    for spoken in False, True:
        mode = drawn(file="x")
        typist(mode, spoken)
        said[spoken] = say(mode, "1 4", "hint", "hint")
    assert (said[False].count("[1]"), said[False].count("(1)")) == (2, 2)
    assert "in the cells at column 1, rows 1 and 2." in said[True]
    assert "The 1 at row 1, column 2 needs 1 mine" in said[True]


@pytest.mark.parametrize("key", "oc")
def test_an_assist_does_not_spoil_the_next_game(key):
    player = Player(classic(EXPERT, seed=1))
    player.send("enter", key, "y", "n", "enter")
    assert not player.mode.saved.assisted
    assert not player.ui.scene.odds
    assert not player.ui.scene.is_cheating
