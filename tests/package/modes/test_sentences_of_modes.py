"""Whole sentences of the review, the history and the records, from given figures."""

import pytest
from playing import classic, drawn, newest, opened, say

from minesweeper import BEGINNER, InputError
from sweeper.coach.review import Judged
from sweeper.coach.verdicts import Risk
from sweeper.modes import history, records, review
from sweeper.modes.replies import Detail
from sweeper.rules.moves import Action, TimedMove
from sweeper.store.history import Entry


def moves_at(*times):
    return [TimedMove(Action.REVEAL, (0, 0), seconds) for seconds in times]


def guess(chance, poor=False, **risk):
    return Judged(1, *moves_at(0), Risk(chance, **risk), poor)


@pytest.mark.parametrize(
    ("guesses", "text"),
    [
        ([], "0 slips and 0 forced guesses."),
        ([guess(0.5, slip=True)], "1 slip and 0 forced guesses."),
        (
            [guess(0.25), guess(0.5, slip=True, exact=False)],
            "1 slip and 1 forced guess. The chance of surviving that guess was 75%.",
        ),
        (
            [guess(0.2), guess(0.5, poor=True, exact=False)],
            "0 slips, 1 poor guess and 1 forced guess. "
            "The chance of surviving those guesses was about 40%.",
        ),
    ],
)
def test_the_first_sentence_of_a_review(guesses, text):
    first, *rest = review.summary(moves_at(0, 0), guesses)
    assert first == f"2 moves, with {text}"
    assert len(rest) == text.count("1 slip")  # It says what a slip is.


@pytest.mark.parametrize(
    ("times", "text"),
    [
        ((5, 5.75, 6.75), "1.0 s before move 3"),
        (
            (0, 2, 3, 7, 10),
            "4.0 s before move 4, 3.0 s before move 5, 2.0 s before move 2",
        ),
    ],
)
def test_the_three_longest_pauses_of_a_second_or_more_are_told(times, text):
    assert review.summary(moves_at(*times), [])[1:] == [
        Detail(f"Longest pauses: {text}.")
    ]


@pytest.fixture
def reviewed():
    """A first move, a flag on a mine, a slip that is safe, and a slip that loses."""
    game = drawn("*...", "....", "...*", "..*.")
    say(game, "1 4", "f 1 1", "4 1", "3 4")
    return opened("replay", restored=game.review().restored)


@pytest.mark.parametrize(
    ("lines", "progress", "focus", "suggested"),
    [
        ("", "0/4", None, "slip next back play"),
        ("next", "1/4", (0, 3), "slip next back why"),
        ("next, next, why", "1/4", (0, 0), "slip next back why"),
        ("next, back, back", "0/4", None, "slip next back play"),
        ("last, next", "4/4", (2, 3), "slip next back why"),
        ("last, odds", "3/4", (2, 3), "slip next back why"),
        ("slip", "2/4", (3, 0), "reveal slip"),
        ("slip, slip", "3/4", (2, 3), "reveal slip"),
        ("slip, slip, earlier", "2/4", (3, 0), "reveal slip"),
        ("last, earlier", "3/4", (2, 3), "reveal slip"),
        ("slip, next", "3/4", (3, 0), "slip next back why"),
    ],
)
def test_where_each_command_of_a_review_leads(
    reviewed, lines, progress, focus, suggested
):
    say(reviewed, "first", *filter(None, lines.split(", ")))
    scene = reviewed.scene()
    assert (scene.progress, scene.focus) == (progress, focus)
    assert scene.suggested == tuple(suggested.split())
    assert scene.takes_cells == ("reveal" in suggested)


def test_a_review_has_no_odds_and_no_cell_to_try_at_its_end(reviewed):
    say(reviewed, "next", "odds")
    assert reviewed.scene().odds
    with pytest.raises(InputError, match="Try a hidden cell"):
        reviewed.try_cell((0, 3))
    say(reviewed, "last")
    assert reviewed.scene().odds is None
    with pytest.raises(InputError, match="Try a hidden cell"):
        reviewed.try_cell((3, 3))


def test_real_time_stops_at_any_step_and_starts_again_from_the_end(reviewed):
    reviewed.toggle_play()
    assert reviewed.delay == 0
    reviewed.toggle_play()
    assert reviewed.delay is None
    reviewed.toggle_play()
    reviewed.go(1)
    assert reviewed.delay is None
    reviewed.go(9)
    reviewed.toggle_play()
    assert (reviewed.scene().progress, reviewed.delay) == ("0/4", 0)


def test_the_lesson_that_a_verdict_names_is_on_offer_only_at_that_move(reviewed):
    def lesson():
        (learn,) = [each for each in reviewed.commands() if each.word == "learn"]
        return learn.run().lesson

    said = say(reviewed, "last", "why")
    assert f"Type learn {lesson()} to practise this." in said
    say(reviewed, "back")
    assert lesson() == ""


@pytest.mark.parametrize(
    ("lines", "moves"), [(["first"], 0), (["first", "next", "next"], 2)]
)
def test_a_second_try_has_the_moves_that_are_on_show(reviewed, lines, moves):
    say(reviewed, *lines)
    assert len(reviewed.take_over().restored.game.moves) == moves


def test_a_review_shows_odds_only_on_request(reviewed):
    say(reviewed, "next")
    assert reviewed.scene().odds is None


def test_real_time_from_the_end_starts_with_nothing_said(reviewed):
    say(reviewed, "last")
    reviewed.toggle_play()
    assert reviewed.scene().says == []


def test_real_time_goes_on_by_itself_to_the_last_move(reviewed):
    reviewed.toggle_play()
    for _ in range(4):
        assert reviewed.delay is not None
        reviewed.advance()
    assert (reviewed.scene().progress, reviewed.delay) == ("4/4", None)


# ---- The history


def entry(state, seconds=2.0, bbbv=0, solved=0, cells=16, assisted=False):
    game = (1, "classic", "Title", state, assisted, seconds)
    return Entry(*game, 1e9, bbbv, solved, cells, can_go_on=False)


def after_the_title(entry, store):
    [line] = history.table([history.row_of(entry, store)])
    return line.partition("Title")[2].strip()


def test_each_kind_of_line_in_the_history(store):
    say(drawn(store=store), "1 4", "1 1")
    for game, text in [
        (entry("won", bbbv=5, solved=5), "won, 2.50 3BV/s  2.00 s"),
        (entry("won"), "won  2.00 s"),
        (entry("won", seconds=0, bbbv=5, solved=5), "won  0.00 s"),
        (entry("lost", bbbv=5, solved=2), "lost, 40% done  2.00 s"),
        (entry("lost", solved=2), "lost  2.00 s"),
        (entry("lost", bbbv=5, cells=1000), "lost, 20% done  2.00 s"),
        (entry("lost", bbbv=5, cells=1001), "lost  2.00 s"),
        (entry("unfinished", bbbv=5, solved=2), "unfinished  2.00 s"),
        (entry("won", assisted=True), "won  2.00 s  assisted"),
    ]:
        assert after_the_title(game, store) == text


def test_what_an_old_loss_had_cleared_is_counted_at_its_first_ending(store):
    say(drawn(store=store), "1 4", "1 1", "undo", "4 1")
    assert " 20% done" in after_the_title(entry("lost", bbbv=5), store)


def test_a_game_whose_ending_was_undone_opens_as_a_review(store):
    say(drawn(store=store), "1 4", "1 1", "undo")
    assert opened("history", store).open().name == "replay"


@pytest.mark.parametrize("typed", ["x", "\u00b2", "\u0661"])
def test_only_plain_digits_are_a_games_number(store, typed):
    with pytest.raises(InputError, match="Type a game's number"):
        opened("history", store).number(typed)


def test_a_second_try_has_only_the_first_reveal_and_no_time(store):
    mode = classic(BEGINNER, store, seed=3)
    say(mode, "f 1 1", "5 5", "f 1 1")
    saved = newest(store).saved
    saved.moves[:] = [move._replace(seconds=7.0) for move in saved.moves] * 2
    again = opened("history", store).from_the_start(saved)
    ((action, cell, seconds),) = again.saved.moves
    assert (action, cell) == (Action.REVEAL, (4, 4))
    assert seconds == pytest.approx(0, abs=0.001)


# ---- The records

FIGURES = {
    "won": 1,
    "played": 4,
    "win_rate": 0.25,
    "unfinished": 0,
    "streak": 0,
    "best_streak": 0,
    "assisted": 0,
    "clean": {"won": 1, "played": 4},
    "recent_slips": [],
    "recent_average": 3,
    "best_3bv_per_second": 0,
}


@pytest.mark.parametrize(
    ("figures", "lines"),
    [
        ({}, []),
        ({"recent_times": [3], "recent_slips": [1, None]}, []),
        ({"recent_times": [2, 4]}, ["Average of the last 2 wins: 3.00 s."]),
        ({"recent_slips": [1, None, 0]}, ["Slips a game, in the last 2 games: 0.5."]),
    ],
)
def test_the_records_tell_only_what_there_is_enough_of(figures, lines):
    assert [line.text for line in records.progress(FIGURES | figures)] == lines


def test_high_scores_are_ranked_and_lead_to_the_games_that_are_kept():
    scores = [
        {"score": 2000, "date": "2026-01-02", "game": 7, "won": True},
        {"score": 90, "date": "2026-01-01", "game": None, "won": False},
    ]
    row = records.ghost_row(FIGURES | {"high_scores": scores})
    assert row.texts() == ("GhostSweeper", "1 of 4", "25%", "0", "2,000 points")
    first, second = row.details[-2:]
    assert first.text == "1.   2,000 points   2026-01-02   game 7   all three levels"
    assert second.text == "2.      90 points   2026-01-01"
    assert (first.choose().number, second.choose) == (7, None)
