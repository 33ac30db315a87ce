"""Hints, logical puzzles, estimates and verdicts."""

import re
from collections import Counter
from itertools import combinations, product
from unittest.mock import patch

import model
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from model import picture, positions
from test_solver import lattice

import solver
from minesweeper import EXPERT, InputError, Level, Position, State
from sweeper import puzzles
from sweeper.analysis import Analysis
from sweeper.classic import ClassicGame, Setup
from sweeper.coach import Coach
from sweeper.session import Session


def hint(rows, mines, logic=2, near=(0, 0)):
    return Coach(Position(tuple(rows), mines)).hint(logic, near)


def proves(rows, numbers, proved, cell, total=None):
    """Whether these numbers, and perhaps the total, leave the cell just one possibility."""
    hidden = model.cells_showing(rows, "HF") - proved
    free = [c for c in hidden if total or c == cell or any(model.touch(c, n) for n in numbers)]
    verdicts = set()
    for choice in product([False, True], repeat=len(free)):
        mines = proved | {c for c, mined in zip(free, choice, strict=True) if mined}
        fits = all(model.clue(n, mines) == int(rows[n[0]][n[1]]) for n in numbers)
        if fits and total in (None, len(mines)):
            verdicts.add(cell in mines)
    return len(verdicts) == 1


@settings(max_examples=250)
@given(positions(most_hidden=9))
def test_a_hint_is_right_misses_nothing_and_rests_on_the_fewest_numbers(drawn):
    board, rows = drawn
    total, flags = len(board.mines), model.cells_showing(rows, "F")
    odds, found = model.odds(rows, total), hint(rows, total)
    proved = {flag for flag in flags if odds[flag] == 1}
    assert bool(found) == any(odds[cell] in (0, 1) for cell in odds.keys() - proved)
    if found:
        assert odds[found.cell] == found.mined
        assert found.cell not in proved
        assert (found.cell in flags) == any(odds[flag] == 0 for flag in flags)
        counter = total if "mine counter" in found.why else None
        assert proves(rows, found.numbers, proved, found.cell, counter)
        for fewer in combinations(found.numbers, len(found.numbers) - 1) if found.numbers else ():
            assert not proves(rows, fewer, proved, found.cell, counter)
        named = {
            (int(r) - 1, int(c) - 1)
            for r, c in re.findall(r"\d at row (\d+), column (\d+)", found.why)
        }
        assert named == set(found.numbers)


def wins_by_logic(board, start, logic):
    """Counting, and with logic 2 every pattern that fits two numbers. It shares no product code."""
    opened, mines = model.flooded(board, [start]), set()
    around = {cell: {c for c in board.cells if model.touch(c, cell)} for cell in board.cells}
    while opened != set(board.safe):
        rules = [(around[c] - opened - mines, len(around[c] & board.mines - mines)) for c in opened]
        rules, settled = [rule for rule in rules if rule[0]], set()
        for cells, need in rules:
            settled |= cells if need in (0, len(cells)) else set()
        for (a, need_a), (b, need_b) in (
            combinations(rules, 2) if logic == 2 and not settled else ()
        ):
            if a & b:
                tries = product(combinations(a, need_a), combinations(b, need_b))
                fits = [{*x, *y} for x, y in tries if set(x) & b == set(y) & a]
                settled |= {cell for cell in a | b if len({cell in fit for fit in fits}) == 1}
        if not settled:
            return False
        opened, mines = opened | settled - board.mines, mines | settled & board.mines
    return True


puzzle_setups = st.builds(
    Setup,
    level=st.sampled_from([Level(9, 9, 10), Level(8, 8, 20), Level(10, 5, 12), Level(5, 5, 24)]),
    no_guess=st.just(True),
    logic=st.sampled_from([1, 2]),
    question_marks=st.booleans(),
    seed=st.integers(0, 10**6),
)


@given(puzzle_setups, st.integers(0, 4), st.integers(0, 4))
def test_a_logical_puzzle_needs_no_guess_from_any_first_move(setup, row, col):
    game, level = ClassicGame(setup), setup.level
    game.reveal((row, col))
    assert len(game.real_board) == level.mines
    assert wins_by_logic(
        model.Board(level.width, level.height, game.real_board), (row, col), setup.logic
    )
    assert game.real_board == puzzles.deal(level, (row, col), setup.logic, setup.seed)


@settings(max_examples=40)
@given(puzzle_setups, st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=6))
def test_hints_alone_win_a_logical_puzzle_whatever_is_flagged(setup, marks):
    session = Session(ClassicGame(setup), store=None)
    for cell in marks:
        session.move("mark", cell)
    for _ in range(81):
        if not session.game.over:
            before = dict(session.game.player_board)
            first = session.give_hint()
            assert session.game.player_board == before
            assert not re.search("safe|mine", first)
            assert "??" not in first or setup.logic == 2
            assert re.search(r"row \d+, column \d+", first)[0] in session.give_hint()
    assert session.game.state is State.WON


def test_a_dense_puzzle_is_dealt_and_an_impossible_one_refused():
    assert len(puzzles.deal(Level(30, 16, 170), (8, 15), 2, seed=1)) == 170
    game = ClassicGame(Setup(Level(30, 16, 400), no_guess=True))
    with pytest.raises(InputError, match="Use fewer mines"):
        game.reveal((8, 15))
    assert (game.state, game.moves) == (State.READY, [])


def test_large_puzzles_spread_their_mines_evenly():
    mines = [m for seed in range(50) for m in puzzles.deal(Level(51, 50, 400), (25, 25), 2, seed)]
    for axis, lines in (0, 50), (1, 51):
        counts = Counter(mine[axis] for mine in mines)
        assert all(0.75 < counts[line] * lines / len(mines) < 1.25 for line in range(lines))


@pytest.mark.parametrize(
    ("rows", "mines", "mark", "why"),
    [
        (
            ["1H", "11"],
            1,
            "?",
            "the 1 at row 1, column 1 needs 1 mine, and has only this cell left",
        ),
        (["1F1H"], 1, "?", "the 1 at row 1, column 3 already has its mine flagged"),
        (["H1HH"], 1, "??", "the mine counter leaves 1 mine to find. The 1 at row 1, column 2"),
        (
            ["11H", "HHH", "HHH"],
            3,
            "??",
            "All the cells that can hold it touch the 1 at row 1, column 2, so that gets at least",
        ),
        (["121", "HHH"], 2, "??", "1-2-1 pattern: the mines face the 1s"),
        (["1221", "HHHH"], 2, "??", "1-2-2-1 pattern: the mines face the 2s"),
        (["2H", "3H", "2H"], 3, "?", "2-3-2 pattern"),
    ],
)
def test_explanations(rows, mines, mark, why):
    found = hint(rows, mines)
    assert found.mark == mark
    assert why in found.why


def test_the_hint_is_the_easiest_one_near_the_last_move():
    assert hint(["1HH1"], 2, near=(0, 0)).cell == (0, 1)
    assert hint(["1HH1"], 2, near=(0, 3)).cell == (0, 2)


def test_a_wrong_flag_is_pointed_out_and_then_opened():
    board = picture("*...", "....", "...*", "..*.")
    session = Session(ClassicGame(Setup(Level(4, 4, 3), file="x"), board.mines), store=None)
    for action, cell in ("reveal", (0, 3)), ("mark", (2, 1)), ("reveal", (1, 0)):
        session.move(action, cell)
    assert "your flag on row 3, column 2" in session.give_hint()
    assert "  3 .>? . .  < hint" in session.picture()
    assert session.give_hint().startswith("Took the wrong flag off row 3, column 2 and")
    assert session.game.player_board[2, 1] == 1


def test_a_hint_that_is_overtaken_goes_away():
    session = Session(ClassicGame(Setup(EXPERT, seed=5)), store=None)
    session.move("reveal", (7, 14))
    session.give_hint()
    marked = session.hint
    session.move("mark", (15, 0))
    assert session.hint == marked
    session.move("mark" if marked.mined else "reveal", marked.cell)
    assert "hint" not in session.picture()


def test_advice_when_the_active_algorithms_settle_nothing():
    assert hint(["H1HH"], 1, logic=1) is None
    assert "turn Algorithm 2 on" in Coach(Position(("H1HH",), 1)).advice(logic=1)
    advice = Coach(Position(("H1H",), 1)).advice(logic=1)
    assert (
        advice
        == "Nothing is certain. The best guess is row 1, column 1, 50% risk. Or show the answer."
    )


@pytest.mark.parametrize(
    ("rows", "mines", "cell", "verdict"),
    [
        (
            "1HH",
            1,
            (0, 1),
            "worked out (100%), and row 1, column 3 was certainly safe.\nWhy row 1, column 2",
        ),
        ("H1HH", 1, (0, 0), "needless guess, 50% risk, while row 1, column 4 was certainly safe"),
        ("H1H", 1, (0, 2), "forced guess, 50% risk"),
        ("H1HH", 1, (0, 3), "certainly safe."),
    ],
)
def test_verdicts(rows, mines, cell, verdict):
    assert verdict in Coach(Position((rows,), mines)).verdict([cell]).text


@pytest.mark.parametrize("size", [(31, 31), (61, 21)])
def test_an_estimate_is_labelled_close_and_calls_nothing_certain_that_is_not(size):
    position, mines = lattice(*size)
    analysis = Analysis(position)
    assert not analysis.exact
    assert analysis.odds.keys() == model.cells_showing(position.rows, "H")
    assert all((cell in mines) == mined for cell, mined in analysis.certain.items())
    assert {cell for cell, chance in analysis.odds.items() if chance in (0, 1)} == set(
        analysis.certain
    )
    assert sum(analysis.odds.values()) == pytest.approx(position.mines, rel=0.05)
    assert "estimate" in Coach(position).risk(min(analysis.odds))


def test_estimates_are_near_the_exact_odds():
    position, _ = lattice(21, 7)
    exact = solver.mine_odds(position)
    with patch.object(solver, "BUDGET", 10):
        estimate = Analysis(position)
    assert not estimate.exact
    assert sum(abs(estimate.odds[cell] - exact[cell]) for cell in exact) / len(exact) < 0.08


def test_counting_twice_over_is_told_as_a_chain():
    found = Coach(Position(("1F1H1H",), 2)).hint(1, (0, 0), only=[(0, 5)])
    assert found.mark == "?"
    assert found.why == (
        "the 1 at row 1, column 3 is complete, which clears row 1, column 4; "
        "then the 1 at row 1, column 5 needs a mine at row 1, column 6."
    )
