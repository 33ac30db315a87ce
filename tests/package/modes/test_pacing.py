"""How long each scene of a demo stays, and what it keeps."""

import pytest
from playing import Player, opened

from minesweeper import EXPERT, Game, Level
from solver import Move
from sweeper.coach.marks import text_of
from sweeper.modes.commentary import Commentary
from sweeper.modes.scene import Scene
from sweeper.rules.setup import Setup

SMALL = Level(5, 5, 3)


def told(shots):
    parts = [(shot.scene.says[0], shot.seconds) for shot in shots]
    return [
        (part if isinstance(part, str) else text_of(part.words), seconds)
        for part, seconds in parts
    ]


def scene_after(width, height, mines, *cells):
    game = Game.from_mines(width, height, mines)
    for cell in cells:
        game.reveal(cell)
    return Scene(game, "")


def test_a_forced_guess_has_time_for_its_odds_its_choice_and_its_result():
    commentary = Commentary(True, {"number"})
    scene = scene_after(2, 2, {(0, 0)}, (1, 1))
    shots = commentary.shots_before(Move("reveal", (0, 1), "", certain=False), scene)
    assert told(shots) == [
        ("No cell can be proved safe, so it must guess.", 8.5),
        ("It opens >, at 33% risk. No cell is safer.", 4),
    ]
    assert all(shot.scene.odds for shot in shots)
    joker = Move("joker", (1, 0), "it is stuck")
    assert told(commentary.shots_before(joker, scene)) == [
        ("It was safe.", 0.75),
        ("Play a joker on >: it is stuck.", 3.5),
    ]


@pytest.mark.parametrize("is_learners", [False, True])
def test_counting_takes_one_quick_scene_and_its_mines_get_flags(is_learners):
    commentary = Commentary(is_learners, {"number", "counting safe cells"})
    commentary.name_on_show = "Counting"
    scene = scene_after(5, 1, {(0, 1), (0, 4)}, (0, 0), (0, 2))
    shots = commentary.shots_before(Move("reveal", (0, 3), ""), scene)
    assert [shot.seconds for shot in shots] == [0, 0.05]
    (shot,) = commentary.shots_before(Move("joker", (0, 3), ""), scene)
    assert shot.scene.boards.position().rows == ("1F1HH",)

    next_level = scene_after(5, 1, {(0, 3), (0, 4)})
    (shot,) = commentary.shots_before(Move("reveal", (0, 2), "to start"), next_level)
    assert shot.scene.boards.position().rows == ("HHHHH",)
    next_level.boards.reveal((0, 2))
    assert commentary.shots_before(Move("flag", (0, 3), ""), next_level)


def test_a_certain_move_that_the_coach_cannot_prove_has_the_players_reason():
    scene = scene_after(2, 2, {(0, 0)}, (1, 1))
    move = Move("reveal", (0, 1), "I know")
    shots = Commentary(True, {"number"}).shots_before(move, scene)
    assert told(shots) == [("Open >: I know.", 2.5)]


def test_a_needless_risk_comes_with_the_proof_of_a_safe_cell():
    scene = scene_after(6, 1, {(0, 1), (0, 5)}, (0, 0), (0, 2))
    move = Move("reveal", (0, 4), "", certain=False)
    shots = Commentary(True, {"number"}).shots_before(move, scene)
    text = "A needless risk. It opens >, at 50% risk, but + is safe."
    assert told(shots) == [(text, 4.75)]
    (_, proof) = shots[0].scene.says
    assert proof.frames


@pytest.mark.parametrize(
    ("request_", "opening", "ending"),
    [
        ({"setup": Setup(Level(3, 3, 0))}, 0.5, 2),
        ({"setup": Setup(SMALL, seed=1)}, 0.5, 0),
        ({"setup": Setup(SMALL, seed=1), "delay": 1}, 0, 0),
        ({"setup": Setup(Level(3, 3, 0)), "as_log": True}, 0, 0),
    ],
)
def test_a_demo_waits_at_its_start_and_before_another_game(request_, opening, ending):
    watch = opened("autoplay", **request_)
    first, *_, last = watch.shot, *watch.later
    assert first.seconds == opening
    assert last.seconds > ending if ending else last.seconds == 0
    assert (first.scene.seconds, first.scene.progress) == (None, "")
    assert last.scene.seconds is not None
    assert last.moves_made == len(watch.mode.game.moves)


def test_a_log_never_waits():
    watch = opened("autoplay", setup=Setup(SMALL, seed=1), as_log=True)
    assert {shot.seconds for shot in watch.later} == {0}


def test_a_lost_demo_with_a_long_tally_fits_80_by_24():
    watch = opened("autoplay", setup=Setup(EXPERT, seed=9), delay=0)
    while not watch.has_ended:
        watch.advance()
    words = Player(watch).words
    assert len(watch.scene().tally) > 80
    assert "The solver lost" in words
    assert watch.scene().tally in words
    assert "read all" not in words


def test_the_end_of_a_demo_has_its_tally_and_no_odds():
    watch = opened("autoplay", setup=Setup(SMALL, seed=1))
    watch.toggle_odds()
    while not watch.has_ended:
        watch.advance()
    scene = watch.scene()
    assert (scene.odds, scene.tally.startswith("Moves: ")) == (None, True)
    assert scene.suggested == ("pause", "faster", "slower", "guess", "go")
    moves = watch.take_over().restored.game.moves
    assert len(moves) == len(watch.mode.game.moves) - 1
