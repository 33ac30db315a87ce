"""Each figure that the demo says of a move is the one that brute force gives."""

import random
import re
from fractions import Fraction

import model
import pytest
from figures import percent, random_board

from minesweeper import Game
from solver import Move
from sweeper.coach.marks import text_of
from sweeper.modes.commentary import Commentary
from sweeper.modes.scene import Scene


def sentence_of(shot):
    said = shot.scene.says[0]
    return said if isinstance(said, str) else text_of(said.words)


def figure(pattern, text):
    (found,) = re.findall(pattern, text)
    return int(found)


def lucky_game(seed, commentary):
    """Play any safe cell, mostly a certain one. Yields the odds, cell and shots."""
    dice = random.Random(seed)
    board = random_board(dice, 5, 3, 4)
    game = Game.from_mines(*board)
    game.reveal(dice.choice(board.safe))
    while not game.over:
        odds = model.odds(*game.position())
        cells = [cell for cell in board.safe if cell in odds]
        certain = [cell for cell in cells if odds[cell] == 0]
        cell = dice.choice(certain if certain and dice.random() < 0.8 else cells)
        move = Move("reveal", cell, "a hunch: it looks good", certain=odds[cell] == 0)
        yield odds, cell, commentary.shots_before(move, Scene(game, ""))
        game.reveal(cell)


@pytest.mark.parametrize("is_learners", [False, True])
def test_the_risk_of_a_guess_and_how_it_compares(is_learners):
    seen = set()
    for seed in range(25):
        for odds, cell, shots in lucky_game(seed, Commentary(is_learners, set())):
            text = " ".join(map(sentence_of, shots))
            least = min(odds.values())
            if odds[cell] == 0:
                assert "%" not in text
                continue
            assert figure(r"at (\d+)% risk", text) in percent(odds[cell])
            assert ("A needless risk" in text) == (least == 0)
            assert ("it must guess" in text) == (least > 0)
            assert ("No cell is safer" in text) == (odds[cell] == least)
            if 0 < least < odds[cell]:
                assert figure(r"lowest risk is (\d+)%", text) in percent(least)
            has_reason = least > 0 and not is_learners
            assert ("Why this one: it looks good." in text) == has_reason
            assert any(shot.stops for shot in shots) == (least == 0 and is_learners)
            has_landmark = least == 0 or not is_learners
            assert any(shot.is_landmark for shot in shots) == has_landmark
            seen.add((least == 0, odds[cell] == least))
    assert len(seen) == 3


def test_the_tally_counts_every_move_and_multiplies_the_chances():
    most_guesses = 0
    for seed in range(25):
        commentary = Commentary(False, set())
        survival = Fraction(1)
        guesses = 0
        has_guessed = False
        assert commentary.tally_text() == ""
        for moves, (odds, cell, shots) in enumerate(lucky_game(seed, commentary), 1):
            assert ("It was safe." in map(sentence_of, shots)) == has_guessed
            has_guessed = odds[cell] > 0
            guesses += int(has_guessed)
            survival *= 1 - odds[cell]
            text = commentary.tally_text()
            counts = {way: int(n) for n, way in re.findall(r"(\d+) by ([\w-]+)", text)}
            assert sum(counts.values()) == moves
            assert counts.get("guess", 0) == guesses
            if guesses:
                assert figure(r"survival odds (\d+)%", text) in percent(survival)
            else:
                assert "survival" not in text
        most_guesses = max(most_guesses, guesses)
    assert most_guesses >= 3


def test_a_pattern_is_explained_once_and_then_only_named():
    known_ideas = set()
    seconds = []
    for _ in range(3):
        game = Game.from_mines(4, 2, {(0, 0), (0, 3)})
        for col in range(4):
            game.reveal((1, col))
        commentary = Commentary(False, known_ideas)
        shots = commentary.shots_before(Move("reveal", (0, 2), ""), Scene(game, ""))
        assert commentary.tally_text() == "Moves: 1 by 1-1"
        assert shots[-1].name == "1-1 pattern"
        seconds.append(shots[-1].seconds)
    assert seconds[0] > len(sentence_of(shots[-1]).split()) / 4
    assert seconds[1:] == [1, 1]


def test_an_explanation_that_is_too_long_waits_for_a_shorter_one():
    commentary = Commentary(False, set())
    commentary.before = Scene(Game.from_mines(2, 1, set()), "")
    shot = commentary.shot("word " * 40)
    for frames, is_explained in (4, False), (3, True), (1, False):
        shots = commentary.paced([shot] * frames, "idea", "Name")
        assert (shots[-1].seconds == 10) == is_explained
