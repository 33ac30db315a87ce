import zlib
from collections import Counter

import model
import plain_logic
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import solver
from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, InputError, Level
from sweeper.dealing import GRADES, graded
from sweeper.dealing import grader as grades
from sweeper.dealing.grader import Grader

CORNER = (0, 0)


def grade_of_board(board, start=CORNER):
    level = Level(board.width, board.height, len(board.mines))
    return Grader(level, board.mines, start).grade()


def play_dealt(level, start, grade, seed):
    """Deal a board, check what every deal promises, and play it the plain way."""
    layout = graded.deal(level, start, grade, seed)
    board = model.Board(level.width, level.height, layout)
    assert len(layout) == level.mines
    assert layout <= set(board.cells) - {start}
    assert model.clue(start, layout) == 0
    assert Grader(level, layout, start).grade() == grade
    return plain_logic.play(board, start)


# ---- Grading -------------------------------------------------------------------------


@pytest.mark.parametrize(
    ("rows", "grade", "last_resort"),
    [
        ("..* ..*", "easy", "counting"),
        ("... ..* **.", "medium", "pairs"),
        ("..*. ..*.", "medium", "counter at 0"),
        ("... ..* .*.", "hard", "chain"),
        ("... ..* ... **.", "hard", "counter"),
        ("..* ... .**", "guess", "chain"),
    ],
)
def test_a_board_is_graded_by_the_least_logic_that_wins_it(rows, grade, last_resort):
    board = model.picture(*rows.split())
    assert last_resort in plain_logic.play(board, CORNER).rules
    assert grade_of_board(board) == grade


@st.composite
def boards_with_an_opening(draw):
    """Small boards with a 0 in the corner. Most other boards need a guess at once."""
    width = draw(st.integers(3, 6))
    height = draw(st.integers(3, 6))
    cells = model.Board(width, height, frozenset()).cells
    allowed = [cell for cell in cells if max(cell) > 1]
    count = draw(st.integers(2, len(cells) // 4 + 1))
    return model.Board(width, height, frozenset(draw(st.permutations(allowed))[:count]))


@settings(max_examples=300)
@given(boards_with_an_opening() | model.boards(side=5, most_mines=6))
def test_the_grade_is_that_of_plain_logic(board):
    assume(CORNER not in board.mines)
    expected = plain_logic.play(board, CORNER).grade
    assert grade_of_board(board) == ("medium" if expected == "between" else expected)


@pytest.mark.parametrize("module", [grades, solver])
def test_a_board_past_the_budget_is_a_guess(module, monkeypatch):
    monkeypatch.setattr(module, "BUDGET", 1)
    assert grade_of_board(model.picture("...", "..*", ".*.")) == "guess"


# ---- Dealing -------------------------------------------------------------------------


@pytest.mark.parametrize("grade", GRADES)
@settings(max_examples=15)
@given(
    level=st.sampled_from([BEGINNER, Level(8, 8, 12), Level(10, 5, 12)]),
    start=st.tuples(st.integers(0, 4), st.integers(0, 7)),
    seed=st.integers(0, 10**6),
)
def test_a_dealt_board_has_its_grade(grade, level, start, seed):
    assert play_dealt(level, start, grade, seed).grade == grade


@pytest.mark.parametrize("grade", ["easy", "medium"])
def test_a_dealt_expert_board_has_its_grade(grade):
    assert play_dealt(EXPERT, CORNER, grade, seed=1).grade == grade


@pytest.mark.parametrize(
    ("level", "start", "steps"),
    [
        (BEGINNER, CORNER, 1),
        (INTERMEDIATE, (8, 8), 2),
        (EXPERT, CORNER, 3),
        (EXPERT, (8, 15), 3),
    ],
)
def test_a_larger_board_has_more_hard_steps_and_a_chain_among_them(level, start, steps):
    outcome = play_dealt(level, start, "hard", seed=2)
    assert outcome.grade == "hard"
    assert len(outcome.hard_steps) >= steps
    assert "chain" in outcome.hard_steps


def test_with_no_budget_for_planting_any_hard_board_will_do(monkeypatch):
    monkeypatch.setattr(graded, "PLANTING_BUDGET", 0)
    for seed in range(5):
        assert play_dealt(BEGINNER, CORNER, "hard", seed).grade == "hard"


def test_a_board_with_no_room_for_an_opening_is_dealt_without_one():
    assert len(graded.deal(Level(5, 5, 24), (2, 2), "easy", seed=1)) == 24


def test_medium_boards_spread_their_mines_evenly():
    in_quarter = Counter()
    for seed in range(100):
        for row, col in graded.deal(INTERMEDIATE, (8, 8), "medium", seed):
            in_quarter[row // 8, col // 8] += 1
    assert max(in_quarter.values()) < 1.25 * min(in_quarter.values())


@pytest.mark.parametrize(
    ("level", "grade", "message"),
    [
        (Level(9, 9, 0), "medium", "No medium 9x9 board with 0 mines .* more mines"),
        (Level(9, 9, 1), "hard", "No hard 9x9 board with 1 mine .* more mines"),
        (Level(30, 16, 400), "easy", "too crowded. Use fewer mines"),
        (Level(30, 16, 400), "hard", "too crowded. Use fewer mines"),
        (Level(5, 5, 24), "medium", "too crowded. Use fewer mines"),
        (BEGINNER, "guess", "Use easy, medium or hard"),
    ],
)
def test_a_refusal_names_the_way_out(level, grade, message, monkeypatch):
    # The whole budget would take a second or so for each.
    monkeypatch.setattr(graded.GradedDealer, "budget", 20_000)
    monkeypatch.setattr(graded.HardDealer, "budget", 20_000)
    with pytest.raises(InputError, match=message):
        graded.deal(level, (2, 2), grade, seed=1)


# ---- A seed deals the same board for ever --------------------------------------------


def test_a_hard_beginner_board_is_pinned():
    board = model.picture(
        ".........",
        ".........",
        "*.*.*....",
        ".*.....*.",
        "..*......",
        ".........",
        "*....*...",
        ".........",
        "...*....*",
    )
    assert graded.deal(BEGINNER, (4, 4), "hard", seed=1) == board.mines


@pytest.mark.parametrize(
    ("grade", "checksum"),
    [("easy", 630422139), ("medium", 2924270902), ("hard", 380534243)],
)
def test_expert_boards_are_pinned_whatever_the_solvers_budget(
    grade, checksum, monkeypatch
):
    monkeypatch.setattr(solver, "BUDGET", 0)
    monkeypatch.setattr(solver, "NEEDS_PER_STEP", 1)
    monkeypatch.setattr(solver, "FEW_BOXES", 0)
    layout = graded.deal(EXPERT, (8, 15), grade, seed=1)
    assert zlib.crc32(repr(sorted(layout)).encode()) == checksum
