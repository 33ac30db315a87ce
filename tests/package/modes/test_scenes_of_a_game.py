"""What a game's scene offers, and what its clock and its store do, step by step."""

import pytest
from model import Clock
from playing import classic, drawn, newest, opened, say

from minesweeper import BEGINNER, EXPERT, FLAG, MINE, Level
from sweeper.ghost import GhostGame
from sweeper.modes import timeline
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import AIM, Ghost
from sweeper.modes.play import NEW_HERE
from sweeper.modes.replies import Flooded, Idle
from sweeper.rules.moves import Action
from sweeper.rules.setup import Setup
from sweeper.store import saving
from sweeper.store.settings import Settings


def after(mode, lines):
    say(mode, "help", *filter(None, lines.split(", ")))
    return mode


@pytest.mark.parametrize(
    ("lines", "suggested"),
    [
        ("", "reveal flag hint"),
        ("cheat", "reveal flag hint cheat"),
        ("1 4, odds", "reveal flag hint odds"),
        ("1 4, odds, 1 1", "new"),
        ("1 4, 1 1, odds", "odds"),
        ("1 4, 1 1, odds, odds", "new"),
    ],
)
def test_the_commands_that_matter_most(lines, suggested):
    assert after(drawn(), lines).scene().suggested == tuple(suggested.split())


def test_the_odds_before_a_loss_are_on_the_board_as_it_was_and_are_no_assist():
    scene = after(drawn(), "1 4, 1 1, odds").scene()
    assert scene.says == ["These were the odds before the last move."]
    assert scene.boards.position().rows[0] == "H100"
    assert "assisted" not in scene.title


def test_putting_the_odds_away_ends_no_pause():
    assert after(drawn(), "1 4, odds, pause, odds").scene().is_hidden


def test_only_the_very_first_game_offers_the_rules_and_only_until_a_move(store):
    mode = drawn(store=store)
    assert mode.scene().says == NEW_HERE
    assert after(mode, "f 1 1").scene().says == []
    assert drawn(store=store).scene().says == []


def test_the_focus_is_on_the_start_and_then_on_a_hint():
    mode = opened("play", setup=Setup(seed=3), start=(4, 4))
    assert mode.scene().focus == (4, 4)
    hint, *_ = mode.hint()
    assert {mode.scene().focus} == hint.mark.cells


def test_a_daily_puzzle_marks_its_start_and_keeps_a_preset_level():
    mode = opened("daily", date="2026-01-01", setup=Setup(Level(5, 5, 3)))
    scene = mode.scene()
    assert mode.game.level == BEGINNER
    assert [mark.cells for mark in scene.marks] == [{scene.focus}]
    assert scene.focus == scene.says[-1].cell


def test_a_hidden_clock_is_shown_at_the_end():
    mode = drawn()
    mode.context.settings = Settings(hide_clock=True)
    assert after(mode, "1 4").scene().seconds is None
    assert after(mode, "1 1").scene().seconds is not None


def test_flagging_by_number_goes_round_a_question_mark_and_only_on_a_flag():
    mode = drawn("*..", "...", "..*", question_marks=True)
    mode.context.settings = Settings(flag_by_number=True)
    after(mode, "1 3, 2 1, f 1 1, f 1 1, 1 2")
    assert mode.game.player_board[0, 0] == "?"
    assert after(mode, "f 1 2").game.player_board[0, 0] == FLAG


@pytest.mark.parametrize(("wait", "counted"), [(0.24, 0.24), (0.26, 0), (3, 0)])
def test_a_long_wait_for_the_store_is_not_the_players_time(monkeypatch, wait, counted):
    clock = Clock()
    mode = after(drawn(clock=clock), "1 4")
    clock.now += 10
    save = saving.save

    def slowly(*arguments):
        clock.now += wait
        return save(*arguments)

    monkeypatch.setattr(saving, "save", slowly)
    mode.save()
    assert mode.scene().seconds == pytest.approx(10 + counted, abs=0.001)


def test_an_ending_is_news_just_once():
    mode = drawn()
    mode.move(Action.REVEAL, (0, 3))
    assert mode.tick() is False
    mode.move(Action.REVEAL, (0, 0))
    assert [mode.tick(), mode.tick()] == [True, False]


def test_an_undo_forgets_the_lesson_of_the_loss():
    def lesson():
        (learn,) = [each for each in mode.commands() if each.word == "learn"]
        return learn.run().lesson

    mode = after(drawn(), "1 4, 2 1, 1 1")
    assert lesson()
    after(mode, "undo")
    assert lesson() == ""


def test_a_new_game_may_name_a_level_though_this_one_is_from_a_file():
    request = drawn(file="board.txt").new(EXPERT)
    assert request.setup.level == EXPERT
    assert (request.setup.file, request.layout) == (None, None)


def test_the_cheat_shows_nothing_of_a_puzzle_that_is_not_dealt():
    mode = after(classic(BEGINNER, no_guess=True, seed=1), "cheat")
    assert not mode.scene().is_cheating
    assert after(mode, "5 5").scene().is_cheating


def test_a_copy_is_kept_after_so_many_changes_and_plays_on_alone(monkeypatch, store):
    monkeypatch.setattr(timeline, "CELLS_BETWEEN_COPIES", 2)
    after(drawn(store=store), "f 1 1, f 1 1, f 1 1, f 1 1, 1 4, 2 1")
    saved = newest(store).saved
    line = timeline.Timeline(saved, saved.moves)
    assert list(line.copies) == [0, 2, 4, 5]
    line.after(5).watch.earlier_seconds = 99
    assert line.after(5).watch.read() < 1


@pytest.mark.parametrize("word", ["hint", "odds", "undo", "cheat", "trace"])
def test_each_assist_is_shown_and_stored_at_once(store, word):
    mode = after(drawn(store=store), "1 4, 2 1")
    assert not newest(store).saved.assisted
    assert after(mode, word).scene().title.endswith(", assisted")
    assert newest(store).saved.assisted


@pytest.mark.parametrize(
    ("action", "cell", "reason"),
    [
        (Action.REVEAL, (3, 3), "that cell has a flag"),
        (Action.CHORD, (3, 0), "only an open number can be chorded"),
        (Action.MARK, (0, 1), "that cell is open already"),
        (Action.REVEAL, (0, 3), "that cell is open already"),
        (Action.CHORD, (0, 1), "that 1 has 0 flags round it, so it cannot be chorded"),
    ],
)
def test_each_reason_why_a_move_does_nothing(action, cell, reason):
    assert after(drawn(), "1 4, f 4 4").move(action, cell) == [Idle(reason)]


def test_no_hint_is_left_when_the_game_is_lost():
    mode = after(drawn(), "1 4, hint")
    assert mode.tutor.marks()
    assert after(mode, "4 3").tutor.marks() == []


def test_a_hint_after_a_flood_is_not_traced_as_that_flood():
    mode = after(drawn(), "trace, 1 4")
    mode.hint()
    assert not any(isinstance(part, Flooded) for part in mode.hint())


def test_giving_up_ends_a_pause_and_is_stored_as_a_clean_loss(store):
    mode = after(drawn(store=store), "1 4, pause")
    mode.answer()
    saved = newest(store).saved
    assert (mode.scene().is_hidden, saved.over, saved.assisted) == (False, True, False)


# ---- GhostSweeper

GHOSTS = {(row, col) for row in (0, 3, 6) for col in (0, 3, 6)}


def hunt(clock=None):
    game = GhostGame(layouts=[GHOSTS] * 3, clock=clock or Clock())
    return Ghost(game, Context(), Request("ghost"))


@pytest.mark.parametrize(
    ("lines", "says", "is_aiming"),
    [
        ("", AIM, False),
        ("2 2", [], False),
        ("joker", ["Choose the middle of a 3 x 3 area."], True),
        ("joker, f 1 1", ["Choose the middle of a 3 x 3 area."], True),
        ("joker, pause", AIM, False),
        ("pause, joker", ["Choose the middle of a 3 x 3 area."], True),
    ],
)
def test_what_ghostsweeper_says_under_the_board(lines, says, is_aiming):
    scene = after(hunt(), lines).scene()
    assert (scene.says, scene.is_aiming) == (says, is_aiming)
    assert scene.is_hidden == lines.endswith("pause")
    assert scene.suggested == ("reveal", "flag", "joker")


def test_the_menu_puts_a_joker_back():
    mode = after(hunt(), "joker")
    mode.cover(True)
    mode.cover(False)
    assert not mode.scene().is_aiming


def test_a_move_that_scores_nothing_tells_no_points():
    mode = after(hunt(), "2 2")
    assert mode.move(Action.REVEAL, (1, 1)) == [Idle("that tile is marked or shown")]
    (moved,) = mode.move(Action.MARK, (0, 0))
    assert moved.changed == {(0, 0): FLAG}


def test_when_time_runs_out_the_ghosts_are_shown_and_the_clock_stops():
    clock = Clock()
    mode = after(hunt(clock), "2 2")
    clock.now += 179
    assert mode.scene().boards.cells_showing(MINE) == []
    clock.now += 2
    mode.tick()
    scene = mode.scene()
    assert set(scene.boards.cells_showing(MINE)) == GHOSTS
    assert (scene.wait, scene.suggested) == (None, ("new",))
    assert mode.result().seconds == 180
    assert say(mode, "joker") == "You have no joker to pick up.\n"
