import re

import model
import pytest
from helpers import ROOT
from playing import Player as Viewer
from playing import opened

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Level, State
from sweeper.bench.players import play_best
from sweeper.coach.marks import text_of
from sweeper.rules.classic import ClassicGame
from sweeper.rules.setup import Setup


@pytest.mark.parametrize(
    "argv", ["autoplay expert", "autoplay --strategy random", "ghost --autoplay"]
)
def test_autoplay_ends_once_repeats_itself_and_stores_nothing(run, home, argv):
    outs = [run(*argv.split(), "--seed", 4)[1] for _ in range(2)]
    assert outs[0] == outs[1]
    assert len(re.findall("You win|You lose", outs[0])) == 1
    assert not home.exists()


def test_ghost_autoplay_speaks_of_ghosts(run):
    out = "".join(run("ghost", "--autoplay", "--seed", seed)[1] for seed in range(4))
    assert "has all its ghosts" in out
    assert "mine" not in out


def watching(level=EXPERT, seed=None, **request):
    return opened("autoplay", setup=Setup(level, seed=seed), **request)


def shots(mode):
    while mode.delay is not None:
        yield mode.shot
        mode.advance()


def test_the_demo_plays_as_bench_does_at_about_90_seconds_a_game():
    wins = []
    for seed in range(6):
        mode = watching(seed=seed)
        seconds = sum(shot.seconds for shot in shots(mode))
        alone = ClassicGame(Setup(EXPERT, seed=seed))
        list(play_best(alone))
        assert [move[:2] for move in mode.mode.game.moves] == [
            m[:2] for m in alone.moves
        ]
        wins += [seconds] * (alone.state is State.WON)
    assert 75 < sum(wins) / len(wins) < 105


@pytest.mark.parametrize("seed", range(12))
def test_what_the_demo_says_of_each_move_is_true(seed):
    for shot in shots(watching(Level(5, 4, 5), seed)):
        scene = shot.scene
        if (
            scene.boards.over
            or not scene.says
            or not any(map(scene.boards.is_open, scene.boards.player_board))
        ):
            continue
        odds = model.odds(*scene.boards.position())
        said = scene.says[0]
        if "must guess" in said:
            assert 0 not in odds.values()
        for mark in getattr(said, "marks", []):
            chance = {odds[cell] for cell in mark.cells if cell in odds}
            assert chance == {"+": {0}, "!": {1}}.get(mark.text, chance)
            if mark.text == "$":
                risk = f"at {round(100 * min(chance))}% risk"
                assert risk in text_of(said.words)


def test_it_goes_on_and_keeps_only_the_game_on_show():
    mode = watching(BEGINNER)
    for _ in range(600):
        mode.advance()
    assert mode.outcomes.total() > 5
    assert len(mode.seen) < 150
    assert f" of {mode.outcomes.total()}" in mode.scene().progress


def test_the_viewer_can_step_both_ways_and_take_over():
    viewer = Viewer(watching(seed=7))
    earlier = viewer.send(*["right"] * 20)
    assert viewer.send("right", "right") != earlier
    assert viewer.send("left", "left") == earlier
    opened_cells = model.open_cells(viewer.mode.shot.scene.boards.position().rows)
    assert "assisted" in viewer.send("g")
    assert model.open_cells(viewer.game.position().rows) == opened_cells
    assert viewer.send("escape") == earlier


def test_one_key_leads_to_a_bots_needless_risk():
    mode = watching(INTERMEDIATE, bots=[str(ROOT / "examples/counting_bot.py")])
    viewer = Viewer(mode)
    viewer.send("tab")
    while not mode.paused:
        viewer.send()
    assert re.search(r"A needless risk.*but \+ is safe", viewer.words)
    [safe] = mode.shot.scene.says[0].named[-1].cells
    assert safe not in mode.mode.game.real_board


def test_a_fixed_delay_gives_every_move_that_time():
    mode = watching(BEGINNER, seed=3, delay=2)
    assert sum(shot.seconds for shot in shots(mode)) == 2 * len(mode.mode.game.moves)


def test_a_bots_loss_is_not_laid_on_the_solver():
    viewer = Viewer(watching(seed=1, bots=[str(ROOT / "examples/random_bot.py")]))
    while not viewer.mode.has_ended:
        viewer.send("right")
    assert "Your player lost" in viewer.words


def test_a_bots_fault_is_shown_on_the_position_that_it_was_given(tmp_path):
    bot = tmp_path / "broken.py"
    bot.write_text("def move(position):\n    return 1 / 0\n")
    viewer = Viewer(watching(seed=1, bots=[str(bot)]))
    while "ZeroDivisionError" not in viewer.words:
        viewer.send("right")
    assert viewer.mode.scene().boards.position() == viewer.mode.mode.game.position()


def test_the_next_game_is_watched_in_the_same_way():
    cheating = watching(BEGINNER, cheat=True)
    cheating.new()
    assert cheating.scene().is_cheating
    hunting = watching(hunts_ghosts=True)
    hunting.new()
    assert hunting.scene().hunt
