"""The laws of part one of the solver: deduction, guessing and autoplay."""

from fractions import Fraction
from itertools import combinations, product

import model
import pytest
from hypothesis import given
from hypothesis import strategies as st
from model import boards, picture, positions

import solver
from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Game, Level, Position, State


@given(positions())
def test_deduction_settles_just_what_is_certain(drawn):
    board, rows = drawn
    known, settled = solver.Knowledge(Position(rows, len(board.mines))), {}
    while moves := known.deduce():
        settled |= {move.cell: move.action == "flag" for move in moves}
    odds = model.odds(rows, len(board.mines))
    assert settled == {
        cell: bool(chance) for cell, chance in odds.items() if chance in (0, 1)
    }


@given(boards(side=10, most_mines=20), st.data())
def test_a_move_called_certain_is_never_wrong_whatever_the_marks(board, data):
    game = Game.from_mines(*board, question_marks=data.draw(st.booleans()))
    for cell in data.draw(st.lists(st.sampled_from(board.cells), max_size=8)):
        game.mark(cell)
    game.reveal(data.draw(st.sampled_from(board.safe)))
    for move in solver.autoplay(game):
        assert move.reason
        assert not move.certain or (move.cell in board.mines) == (move.action == "flag")
        assert game.player_board[move.cell] not in (".", "?")
    assert game.over


@given(st.integers(0, 10**6))
def test_the_guesser_is_asked_only_when_nothing_is_certain(seed):
    game, asked = Game(Level(4, 4, 4), seed=seed, first="safe"), []

    def guess(position):
        odds = model.odds(*position)
        assert 0 not in odds.values()
        assert model.cells_showing(position.rows, "F") == {
            c for c in odds if odds[c] == 1
        }
        asked.append(min(set(odds) - game.real_board))
        return asked[-1]

    assert [
        move.cell for move in solver.autoplay(game, guess=guess) if not move.certain
    ] == asked
    assert game.state is State.WON


@given(positions())
def test_safest_takes_the_lowest_odds(drawn):
    board, rows = drawn
    odds = model.odds(rows, len(board.mines))
    position = Position(rows, len(board.mines))
    move = solver.safest(solver.Knowledge(position))
    assert odds[move.cell] == min(odds.values())
    assert not move.certain


@given(st.integers(0, 10**6))
def test_my_guess_may_be_any_cell_that_could_be_safe(seed):
    """`my_guess` is there to be edited. Autoplay refuses a guess that is not legal."""
    game = Game(Level(5, 5, 6), seed=seed, first="safe")
    list(solver.autoplay(game, guess=solver.my_guess))
    assert game.over


def test_safest_breaks_a_tie_by_the_fewest_hidden_neighbours():
    move = solver.safest(solver.Knowledge(Position(("1HHH", "HHHH", "HHHH"), 2)))
    assert move == ("reveal", (0, 3), "a guess: the safest cell, at 12% risk", False)


@pytest.mark.parametrize("answer", [None, (9, 9), (0, 0), "a1", [0, 2], {}])
def test_a_guesser_that_returns_a_bad_cell_is_told_so(answer):
    with pytest.raises(ValueError, match="The guesser chose"):
        list(
            solver.autoplay(
                Game.from_mines(*picture(".*.", "...", "..*")), lambda _: answer
            )
        )


@pytest.mark.parametrize(
    ("game", "cell"),
    [
        (lambda: Game(EXPERT, seed=1), (3, 3)),
        (lambda: Game(BEGINNER, seed=1), (2, 2)),
        (lambda: Game(Level(9, 1, 2), seed=1), (0, 0)),
        (lambda: Game(Level(1, 9, 2), seed=1), (0, 0)),
        (lambda: Game(EXPERT, seed=1, first="safe"), (0, 0)),
        (lambda: Game.from_mines(9, 9, {(0, 1)}), (0, 0)),
    ],
)
def test_autoplay_makes_the_first_move(game, cell):
    assert next(solver.autoplay(game()))[:3] == ("reveal", cell, "the first move")


def test_the_mine_total_decides():
    assert solver.mine_odds(Position(("H1HH",), 1)) == {
        (0, 0): 0.5,
        (0, 2): 0.5,
        (0, 3): 0,
    }
    moves = solver.Knowledge(Position(("H1HH",), 1)).deduce()
    assert moves == [("reveal", (0, 3), "nothing else fits the mine counter", True)]


def test_only_certainty_is_shown_as_0_or_100():
    chances = [0, Fraction(1, 400), 0.126, 0.5, Fraction(399, 400), 1]
    assert [solver.percent(chance) for chance in chances] == [0, 1, 13, 50, 99, 100]


def test_random_play_follows_the_seed_but_not_the_deal():
    def cells(seed):
        return [move.cell for move in solver.play_at_random(Game(BEGINNER, seed=seed))]

    assert cells(1) == cells(1) != cells(2)
    assert max(len(cells(seed)) for seed in range(20)) > 5


def test_safest_wins_most_intermediate_games():
    games = [Game(INTERMEDIATE, seed=seed) for seed in range(100)]
    for game in games:
        list(solver.autoplay(game))
    assert sum(game.state is State.WON for game in games) > 75


def test_the_reasons_for_counting():
    moves = [solver.Knowledge(Position((row,), 1)).deduce()[0] for row in ["1H", "*1H"]]
    assert [move.describe() for move in moves] == [
        "Flag row 1, column 2: "
        "the number at row 1, column 1 needs every hidden cell it touches.",
        "Reveal row 1, column 3: the number at row 1, column 2 has all its mines.",
    ]


@given(positions())
def test_counting_and_pairs_leave_nothing_that_two_numbers_settle(drawn):
    board, rows = drawn
    known = solver.Knowledge(Position(rows, len(board.mines)))
    while moves := known.count() or known.compare():
        assert all(
            (move.cell in board.mines) == (move.action == "flag") for move in moves
        )
    for a, b in combinations(solver.constraints_of(known), 2):
        tries = product(combinations(a.cells, a.mines), combinations(b.cells, b.mines))
        fits = [{*x, *y} for x, y in tries if set(x) & b.cells == set(y) & a.cells]
        assert all(
            len({cell in fit for fit in fits}) == 2 for cell in a.cells | b.cells
        )


def test_a_pair_settles_mines_and_safe_cells_at_once():
    known = solver.Knowledge(Position(("H13H", "HHHH"), 3))
    why = "the numbers at row 1, column 3 and row 1, column 2 allow nothing else"
    assert known.deduce() == [
        *[("flag", cell, why, True) for cell in [(0, 3), (1, 3)]],
        *[("reveal", cell, why, True) for cell in [(0, 0), (1, 0)]],
    ]


def test_guesses_say_whose_they_are():
    def game():
        return Game.from_mines(*picture(".*.", "...", "..*"), seed=1)

    assert list(solver.autoplay(game(), lambda _: (2, 2)))[1:] == [
        ("reveal", (2, 2), "your guesser's choice", False)
    ]
    assert {move[2:] for move in solver.play_at_random(game())} == {
        ("picked at random", False)
    }


@given(st.integers(0, 99))
def test_each_random_move_opens_something(seed):
    game = Game(BEGINNER, seed=seed)
    assert [move.action for move in solver.play_at_random(game)] == ["reveal"] * len(
        game.history
    )


def test_autoplay_goes_on_from_a_first_move_and_returns_to_one_undone():
    game = Game(EXPERT, seed=1)
    game.reveal((9, 9))
    assert next(solver.autoplay(game)).reason != "the first move"
    while game.undo():
        pass
    assert next(solver.autoplay(game))[:3] == ("reveal", (9, 9), "the first move")


def test_without_odds_the_guess_is_beside_the_mildest_number(monkeypatch):
    monkeypatch.setattr(solver, "BUDGET", 0)
    move = solver.safest(solver.Knowledge(Position(("1HHHH", "HHH2H", "HHHHH"), 4)))
    assert move[1:3] == (
        (0, 4),
        "a guess beside the mildest number, since exact odds are out of reach",
    )


@pytest.mark.parametrize("seed", range(5))
def test_autoplay_takes_in_moves_made_between_its_own(seed):
    game = Game(INTERMEDIATE, seed=seed)
    for count, move in enumerate(solver.autoplay(game)):
        assert not move.certain or (move.cell in game.real_board) == (
            move.action == "flag"
        )
        if count % 9 == 0:
            game.reveal(next(c for c in game.order[::-1] if c not in game.real_board))
        if count in (4, 20):
            game.undo()
    assert game.over


def test_a_guesser_that_finds_it_too_hard_is_stood_in_for():
    def guess(position):
        raise solver.TooHard

    moves = list(solver.autoplay(Game.from_mines(*picture(".*.", "...", "..*")), guess))
    assert moves[1].reason.startswith("a guess: the safest cell")


def test_brute_force_says_when_one_group_is_enough():
    moves = solver.Knowledge(Position(("121", "HHH"), 2)).brute_force()
    assert sorted(move[:2] for move in moves) == [
        ("flag", (1, 0)),
        ("flag", (1, 2)),
        ("reveal", (1, 1)),
    ]
    assert {move.reason for move in moves} == {
        "the 3 numbers linked to it allow nothing else"
    }
