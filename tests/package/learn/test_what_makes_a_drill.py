"""The positions that each recipe takes, and the part of a board that a slip keeps."""

import random
from types import SimpleNamespace

import pytest
from helpers import game_from
from playing import drawn

from minesweeper import Level, Position
from sweeper.learn import hard_places, mistakes, recipes
from sweeper.learn.drills import Place
from sweeper.rules.moves import Action, TimedMove

ONE_TWO_ONE = ("HHHH11FF H2HH2122 HHHH1000 HHHH1000", 7)
ONE_TWO_TWO_ONE = ("01HHHHHH 02HHHHHH 02HHHHHH 01HHHHHH", 7)
CHAIN = ("HHF2000 HHF2122 HH211FF HH3123H HHHHHHH", 10)
COUNTER = ("H21000 HF2000 HF3000 HF4221 HF3FF1", 7)
TOSS = ("H2FF2H H2234H 2322FF HFF322 HHF200", 10)


def place(rows, mines, luck=0):
    return Place(Position(tuple(rows.split()), mines), luck)


@pytest.mark.parametrize(
    ("drawing", "luck", "name"),
    [
        (ONE_TWO_ONE, 0.3, "1-2-1"),
        (ONE_TWO_ONE, 0.31, None),
        (ONE_TWO_TWO_ONE, 0.99, "1-2-2-1"),
        (CHAIN, 0, None),
    ],
)
def test_only_the_commonest_wall_is_sometimes_passed_over(drawing, luck, name):
    found = recipes.wall(place(*drawing, luck))
    assert (found and found.proof.wall.name) == name


@pytest.mark.parametrize(
    ("drawing", "takers"),
    [
        (CHAIN, ["chain"]),
        (COUNTER, ["counter"]),
        (TOSS, ["coin_toss"]),
        (("0HHH", 1), ["a_safe_cell"]),
        (("H1H1H 1HHHH", 2), []),
        (("1H1HHH", 2), ["a_safe_cell", "a_mine"]),
        (("1HHHH", 2), []),
    ],
)
def test_each_position_goes_to_its_own_recipe(drawing, takers):
    names = ["a_safe_cell", "a_mine", "chain", "counter", "coin_toss"]
    assert [name for name in names if getattr(recipes, name)(place(*drawing))] == takers


@pytest.mark.parametrize(
    ("rows", "mines", "is_taken"),
    [
        ("H1HHHH", 2, True),
        ("H1HHH", 2, False),  # Every cell is an even chance.
        ("H1HHHH", 3, False),  # The toss is the best guess.
        ("H1HHHH", 1, False),  # Some cells are safe.
        ("H1HHH1HHHH", 3, False),  # There are two tosses.
    ],
)
def test_a_toss_is_drilled_where_it_is_not_the_safest_guess(
    monkeypatch, rows, mines, is_taken
):
    def beside_a_number(known):
        return set().union(*known.around.values())

    monkeypatch.setattr(recipes, "tossed_cells", beside_a_number)
    found = recipes.coin_toss(place(rows, mines))
    assert (found and found[2:]) == (({(0, 0), (0, 2)}, True) if is_taken else None)


@pytest.mark.parametrize(
    ("rows", "mines", "is_loose"),
    [
        ("1HHH HHHH", 2, True),  # 33% beside the number, and 25% elsewhere
        ("1HHHHH HHHHHH", 4, None),  # 33% and 38%
        ("1HHH HHHH", 3, False),  # 33% and 50%
        ("1HHHH HHHHH", 3, None),  # 33% everywhere
        ("1HHH HHHH", 1, None),  # Some cells are safe.
        ("HHHH HHHH", 2, None),
    ],
)
def test_a_guess_is_drilled_only_if_it_has_a_clear_lead(rows, mines, is_loose):
    for wanted in True, False:
        found = recipes.lowest_risk(place(rows, mines), wanted)
        assert bool(found) == (wanted == is_loose)


def test_the_places_with_a_toss_have_it_in_either_corner():
    sides = set()
    for seed in range(100):
        for each in hard_places.places_with_a_toss(Level(6, 5, 7), random.Random(seed)):
            rows = each.position.rows
            col = 0 if rows[2].startswith("FF") and rows[0][0] == "H" else -1
            assert (rows[0][col], rows[1][col], each.position.mines) == ("H", "H", 10)
            assert "".join(rows).count("H") >= 5
            sides.add(col)
    assert sides == {0, -1}


@pytest.mark.parametrize(
    ("cell", "margin", "part"),
    [
        ((1, 2), 1, (("HHH", "H1H", "HH0"), 1)),
        ((2, 3), 1, (("0HH", "H0H", "HHH"), 0)),
        ((2, 3), 2, (("HHHH", "H1HH", "HH0H", "HHHH"), 1)),
    ],
)
def test_the_numbers_of_a_part_count_only_its_own_mines(cell, margin, part):
    game = game_from(".*... ..... ..... *....")
    game.player_board.update({(1, 2): 1, (2, 3): 0})
    assert mistakes.part_of(game, [cell], margin) == part


def test_only_the_last_three_slips_of_a_game_are_kept(monkeypatch):
    monkeypatch.setattr(mistakes, "cut_out", lambda slip: slip.cells)
    game = drawn(".*..*.*.*.*.*.*.*").game
    cols = [0, 2, 5, 7, 9, 11, 13]  # The first two leave column 3 safe.
    moves = [TimedMove(Action.REVEAL, (0, col), 0) for col in cols]
    assert list(mistakes.mistakes_in(game, moves)) == [[(0, 9)], [(0, 11)], [(0, 13)]]


def test_a_slip_keeps_the_smallest_window_in_which_it_can_be_made_again():
    game = game_from(".*.....*...*")
    game.player_board.update({(0, 0): 1, (0, 2): 1})
    found = mistakes.cut_out(mistakes.Slip(game, [(0, 7)]))
    assert found == (Position(("1F1HHHHHH",), 2), "counting")


def test_a_guess_where_nothing_was_safe_makes_no_drill():
    game = game_from("*...*")
    game.reveal((0, 1))
    assert mistakes.cut_out(mistakes.Slip(game, [(0, 0)])) is None


@pytest.mark.parametrize(
    ("others", "is_taken"),
    [
        ([0.2, 0.3], False),
        ([0.2, 0.3, 0.9], True),
        ([0.2, 0.5, 0.9], False),
        ([0.6] * 3, False),
    ],
)
def test_a_toss_needs_three_other_cells_and_none_that_looks_like_it(
    monkeypatch, others, is_taken
):
    monkeypatch.setattr(recipes, "tossed_cells", lambda _: {(0, 0), (0, 2)})
    found = place("H1H" + "H" * len(others), 2)
    found.coach.analysis.odds.update(
        {(0, 3 + n): risk for n, risk in enumerate(others)}
    )
    assert bool(recipes.coin_toss(found)) == is_taken


@pytest.mark.parametrize(("numbers", "is_taken"), [(7, False), (8, True)])
def test_a_chain_needs_an_opening_of_eight_cells(monkeypatch, numbers, is_taken):
    monkeypatch.setattr(recipes, "beyond_pairs", lambda place, idea: idea)
    assert recipes.chain(place("0" * numbers + "HH", 1)) == (
        "chains" if is_taken else None
    )


@pytest.mark.parametrize(
    ("change", "is_taken"),
    [
        ({}, True),
        ({"numbers": [0]}, True),
        ({"numbers": []}, False),
        ({"numbers": [0] * 5}, False),
        ({"frames": lambda: [0] * 4}, False),
        ({"is_a_sum": False}, False),
        ({"idea": "counter"}, False),
    ],
)
def test_a_chain_is_a_sum_of_four_numbers_in_three_frames_at_most(change, is_taken):
    longest = {"idea": "chains", "numbers": [0] * 4, "frames": lambda: [0] * 3}
    found = place(*CHAIN)
    found.coach.hint = lambda: SimpleNamespace(**longest | {"is_a_sum": True} | change)
    assert bool(recipes.chain(found)) == is_taken


@pytest.mark.parametrize(
    ("rows", "mines", "is_taken"),
    [
        ("1HHHH1 HHHHHH HHHHHH", 3, True),
        ("1HHHH1 HHHHHH HHHHHH 1HHHHH", 4, False),
    ],
)
def test_a_guess_is_drilled_by_two_numbers_at_most(rows, mines, is_taken):
    assert bool(recipes.lowest_risk(place(rows, mines), is_loose=True)) == is_taken


def test_the_lead_is_over_the_next_best_cell_and_not_the_worst():
    # The odds are 20% and 33% beside the numbers, and 17% elsewhere.
    assert not recipes.lowest_risk(place("1HHH1H HHHHHH HHHHHH", 3), is_loose=True)


def test_the_first_mine_is_the_one_left_to_flag():
    found = recipes.a_mine(place("H2H1HH", 2))
    assert (found.position.rows, found.proof.cell) == (("H2F1HH",), (0, 0))
