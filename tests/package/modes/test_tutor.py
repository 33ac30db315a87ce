"""Hints in play."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from playing import classic, drawn, say

from minesweeper import EXPERT, Level, State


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
    for _ in range(81):
        if not mode.game.over:
            before = dict(mode.game.player_board)
            first = say(mode, "hint")
            assert mode.game.player_board == before
            assert not re.search("safe|mine", first)
            assert "??" not in first or logic == 2
            assert re.search(r"row \d+, column \d+", first)[0] in say(mode, "hint")
    assert mode.game.state is State.WON


def test_a_wrong_flag_is_pointed_out_and_then_opened():
    mode = drawn(file="x")
    assert "your flag on row 3, column 2" in say(mode, "1 4", "f 3 2", "2 1", "hint")
    assert "  3 .>? . .  < hint" in mode.picture()
    assert say(mode, "hint").startswith("Took the wrong flag off row 3, column 2 and")
    assert mode.game.player_board[2, 1] == 1


def test_a_hint_that_is_overtaken_goes_away():
    mode = classic(EXPERT, seed=5)
    say(mode, "8 15", "hint")
    hint = mode.tutor.hint
    say(mode, "f 16 1")
    assert mode.tutor.hint == hint
    row, col = hint.cell
    say(mode, f"{'f' if hint.mined else ''} {row + 1} {col + 1}")
    assert "hint" not in mode.picture()
