"""The `best` strategy: each of its ideas, its reasons, and how well it plays."""

import model
import pytest
from helpers import lattice, settled, stuck
from hypothesis import given, settings
from model import positions

import solver
from minesweeper import EXPERT, Game, Level, Position, State
from solver import Knowledge
from sweeper import guessing
from sweeper.coach.coach import Coach
from sweeper.guessing import candidates, costs, future_tosses, scoring
from sweeper.guessing.coin_tosses import coin_toss

# ---- Coin tosses ---------------------------------------------------------------------


@pytest.mark.parametrize(
    ("rows", "toss"),
    [
        (("HH", "11"), (0, 0)),
        (("1HH1", "1HH1"), (0, 1)),
        (("H1H",), (0, 0)),
        (("HH1H",), None),  # The first cell, once open, would see just one of the two.
        (("H1H", "H1H"), None),
    ],
)
def test_a_coin_toss_is_found_only_where_nothing_can_decide_it(rows, toss):
    assert coin_toss(Knowledge(Position(rows, 2))) == toss


# ---- The look-ahead ------------------------------------------------------------------


@pytest.fixture
def no_endgame(monkeypatch):
    """The model can search only a small position, so keep the endgame out of it."""
    monkeypatch.setattr(guessing, "ENDGAME_LAYOUTS", 0)
    uncached = future_tosses.places_with.__wrapped__
    monkeypatch.setattr(future_tosses, "places_with", uncached)


def test_the_look_ahead_takes_a_greater_risk_where_that_wins_more(no_endgame):
    rows = (
        "01H1",
        "12H1",
        "HH32",
        "HHHH",
    )
    known = settled(Position(rows, 4))
    chosen = guessing.choose(known).cell
    safest = solver.safest(known).cell

    odds = model.odds(rows, 4)
    wins = model.best_wins(rows, 4)
    assert odds[chosen] > odds[safest]
    assert wins[chosen] > wins[safest]
    assert wins[chosen] == max(wins.values())


def never(*_):
    return None


def with_no_odds(*args, suppose=future_tosses.suppose, **more):
    chance, _ = suppose(*args, **more)
    return chance, {}


PAIRS = [future_tosses.ACROSS, future_tosses.DOWN]

# For each idea: a position that needs it, its mine total, and how to switch it off.
IDEAS = {
    "a coin toss comes first": (
        "H2H10 HHH10 HH210 12H10 01H10", 4, (guessing, "coin_toss", never),
    ),
    "so does a pair that is clear or a toss": (
        "HHH2 1HH3 HHHH", 4, (scoring, "pseudo_toss", never),
    ),
    "a pair may become a toss": (
        "001HH 013HH 01HHH", 5, (future_tosses, "SHAPES", [future_tosses.BLOCK]),
    ),
    "a block may become a toss": (
        "HHHH H3HH 2HH1", 4, (future_tosses, "SHAPES", PAIRS),
    ),
    "a toss bears on the rest of its group": (
        "HH2100 HHH200 HHH200", 6, (future_tosses, "suppose", with_no_odds),
    ),
    "the next guess has a cost": (
        "HH21 2HHH HH21", 3, (costs, "NEXT_RISK_COST", 0),
    ),
    "but no more than a toss has": (
        "HHHH HH21 1H1H", 3, (costs, "WORST_RISK", 1),
    ),
    "a safe cell may spare it": (
        "HHHH HH21 1H1H", 3, (costs, "COST_LEFT_PER_SAFE_CELL", 1),
    ),
    "but not if its number is known": (
        "HHHH 13H3 01HH", 4, (costs, "ROUNDING", -1),
    ),
    "a second look": (
        "HH21 2HHH HH21", 3, (costs, "LIKELY", 1),
    ),
    "a second guess counts for less": (
        "HHH10 H3H21 HH2HH", 4, (costs, "SECOND_RISK_COST", 1),
    ),
    "a guess that tells nothing is tried last": (
        "H21H H3HH H2HH", 4, (candidates, "TELLS_NOTHING", 1),
    ),
    "one that pairs with a clue is tried first": (
        "HH11HH 12HHHH 01HHHH", 4, (candidates, "UNSHARED_COST", 0),
    ),
    "a new group has a cost": (
        "HHHH HHHH H321", 4, (scoring, "NEW_GROUP_COST", 0),
    ),
    "less doubt is a gain": (
        "HH2HH HH3HH 12H21", 5, (scoring, "DOUBT_BONUS", 0),
    ),
}  # fmt: skip


@pytest.mark.parametrize("idea", IDEAS)
def test_each_idea_finds_a_best_cell_that_is_missed_without_it(
    idea, no_endgame, monkeypatch
):
    picture, total, switch = IDEAS[idea]
    rows = tuple(picture.split())
    known = settled(Position(rows, total))
    wins = model.best_wins(rows, total)

    assert wins[guessing.choose(known).cell] == max(wins.values())
    monkeypatch.setattr(*switch)
    assert wins[guessing.choose(known).cell] < max(wins.values())


@pytest.mark.parametrize(
    ("idea", "words"),
    [
        ("so does a pair that is clear or a toss", "the cell to its right are both"),
        ("a pair may become a toss", "a 50/50 was often coming"),
        ("a second look", "two moves ahead"),
    ],
)
def test_the_reason_names_the_idea_that_chose_the_cell(idea, words, no_endgame):
    picture, total, _ = IDEAS[idea]
    known = settled(Position(tuple(picture.split()), total))
    assert words in guessing.choose(known).reason


def test_the_reason_tells_how_often_a_number_makes_progress(no_endgame):
    """A corner of an untouched board makes progress only if it is a 0."""
    move = guessing.choose(settled(Position(("H" * 10,) * 10, 20)))
    assert move.cell == (0, 0)
    assert f"another cell safe {round(100 * 0.8**3)}% of the time" in move.reason


# ---- The strategy as a whole ---------------------------------------------------------


@settings(max_examples=40)
@given(positions(most_hidden=8))
def test_where_few_layouts_are_left_the_guess_is_perfect(drawn):
    board, rows = drawn
    total = len(board.mines)
    guess = guessing.best(stuck(rows, total))
    wins = model.best_wins(rows, total)
    assert wins[guess.cell] == max(wins.values())


def test_with_more_layouts_autoplay_searches_less_than_the_coach():
    position = Position(("1HHHH", "HHHHH", "HHHHH"), 4)  # 3 x 165 layouts
    perfect = Coach(position).best_move()
    narrow = guessing.best(settled(position))
    assert "perfect play wins" in perfect.reason
    assert "wins at least" in narrow.reason
    assert narrow.cell == perfect.cell


@pytest.mark.parametrize("level", [Level(60, 60, 30), Level(9, 9, 70), Level(1, 40, 9)])
def test_very_sparse_dense_and_thin_boards_are_played_to_the_end(level):
    for seed in range(20):
        game = Game(level, seed, "safe")
        list(solver.play(game, guessing.best))
        assert game.over


def test_a_position_too_hard_to_count_still_gets_a_guess():
    position, _ = lattice(31, 31)
    known = settled(position)
    assert guessing.best(known).cell in known.unknown


def test_remembering_early_guesses_changes_no_game():
    def moves(seed):
        return list(solver.play(Game(EXPERT, seed, "safe"), guessing.best))

    with_memory = [moves(seed) for seed in range(30)]
    for seed in reversed(range(30)):
        guessing.early_guesses.clear()
        assert moves(seed) == with_memory[seed]


def test_a_guess_depends_on_the_position_and_not_on_the_way_to_it():
    for seed in range(30):
        game = Game(EXPERT, seed)

        def guess(known, game=game):
            move = guessing.choose(known)
            assert move == guessing.choose(settled(game.position()))
            return move

        list(solver.play(game, guess))
        assert game.over


def test_best_beats_safest_on_the_same_boards():
    """A small, dense board needs many guesses, so a few games tell the two apart."""

    def wins(guesser):
        games = [Game(Level(6, 6, 10), seed, "safe") for seed in range(600)]
        for game in games:
            list(solver.play(game, guesser))
        return sum(game.state is State.WON for game in games)

    assert wins(guessing.best) > wins(solver.safest) > 150
