import json

import model
import pytest
from playing import Player, classic, drawn, say

from minesweeper import BEGINNER, EXPERT, Level
from sweeper.coach.drills import drill
from sweeper.coach.lessons import LESSONS
from sweeper.modes import table
from sweeper.modes.base import Context, Request
from sweeper.modes.course import Course
from sweeper.rules.setup import Setup

DAY = 24 * 60 * 60


def learner(store, lesson="", seed=1):
    request = Request(Setup(seed=seed), lesson=lesson)
    return Player(table.create("learn", request, Context(store, full_screen=True)))


def progress(run):
    return {
        entry.pop("lesson"): entry for entry in json.loads(run("learn", "--json")[1])
    }


def right_answer(found):
    if found.proof:
        return found.proof.cell, found.proof.mined
    return min(found.best_guesses), False


def answer_rightly(player):
    mode = player.ui.mode
    while mode.slides:
        assert " e more " not in player.text
        player.click_text("Enter:")
    cell, mined = right_answer(mode.drill)
    return player.click(cell, "right" if mined else "left")


def test_the_rules_are_learnt_by_doing(store, run):
    player = learner(store)
    player.click_text("How to play")
    assert "Not quite" in player.click((0, 0))
    assert "diagonals too" in player.click((2, 2))
    player.click((1, 4))
    player.click((1, 1), "right")
    player.click((0, 1))
    assert "That was a mine" in player.click((0, 0))
    assert "You win" in player.click((1, 0))
    assert "Lesson: counting" in player.send("n")
    assert progress(run)["rules"] == {"passed": True}
    assert json.loads(run("stats", "--json")[1])["played"] == 0


@pytest.mark.parametrize("lesson", [lesson.name for lesson in LESSONS[1:-1]])
def test_five_in_a_row_pass_a_lesson_by_mouse(store, lesson):
    player = learner(store, lesson)
    for _ in range(5):
        assert not Course(store).progress.get(lesson, (0, False))[1]
        assert "Right." in answer_rightly(player)
    assert Course(store).progress[lesson] == (5, True)


@pytest.mark.parametrize("option", ["--plain", "--screen-reader"])
def test_a_lesson_is_passed_by_typing(run, option):
    answers = [right_answer(drill("1-2", seed)) for seed in range(7, 12)]
    typed = "".join(f"{'f' * mined} {r + 1} {c + 1}\n" for (r, c), mined in answers)
    out = run("learn", "1-2", "--seed", 7, option, typed=typed)[1]
    assert (out.count("Right."), out.count("the lesson is passed")) == (5, 1)
    assert (". ." in out) == (option == "--plain")


def test_a_lucky_guess_is_wrong_and_ends_the_streak(store):
    player = learner(store, "1-1", seed=3)
    answer_rightly(player)
    player.send("enter")
    odds = player.ui.mode.coach.analysis.odds
    assert "could be a mine" in player.click(next(c for c in odds if 0 < odds[c] < 1))
    assert "1-1" in " ".join(player.send("enter").split())
    assert Course(store).progress["1-1"] == (0, False)


def test_drills_as_json(run):
    lines = run("learn", "reduction", "--count", 3, "--seed", 5, "--json")[
        1
    ].splitlines()
    assert [list(json.loads(line)) for line in lines] == [
        ["rows", "mines", "safe", "mined"]
    ] * 3
    assert run("learn", "reduction", "--seed", 6, "--json")[1].strip() == lines[1]
    status, _, err = run("learn", "flags")
    assert (status, "There is no lesson flags. Use rules, counting" in err) == (2, True)


def test_only_the_first_game_points_to_the_lessons(run):
    assert ["Type learn" in run(typed="1 1\n")[1] for _ in range(2)] == [True, False]


def test_a_slip_comes_back_until_it_is_solved_on_three_days(
    store, run, monkeypatch, clock
):
    monkeypatch.setattr("time.time", clock)
    assert "type learn 1-1" in say(drawn(store=store, file="x"), "1 4", "1 1")
    due = []
    for wait in 0, DAY - 1, 1, 3 * DAY - 1, 1, 999 * DAY:
        clock.now += wait
        due.append(progress(run)["mistakes"]["due"])
        if due[-1]:
            assert "the last one that is due" in answer_rightly(
                learner(store, "mistakes")
            )
    assert due == [1, 0, 1, 0, 1, 0]
    assert "1 time, is in the lesson 1-1" in run("learn")[1]


def test_a_piped_game_leaves_no_mistake(run):
    run("expert", "--seed", 3, typed="8 15\n6 14\n")
    assert progress(run)["mistakes"]["due"] == 0


@pytest.mark.parametrize("level", [BEGINNER, EXPERT, Level(90, 70, 1200)])
def test_a_mistake_is_a_small_position_with_a_safe_cell(store, run, level):
    mode = classic(level, store, seed=3)
    say(mode, "8 8")
    row, col = max(mode.game.real_board)
    say(mode, f"{row + 1} {col + 1}")
    found = json.loads(run("learn", "mistakes", "--json")[1])
    assert len("".join(found["rows"])) <= 64
    assert found["safe"]
    assert model.cells_showing(found["rows"], "F") <= set(map(tuple, found["mined"]))


def test_an_unfinished_clean_game_gives_no_drill(store):
    mode = drawn(store=store)
    say(mode, "1 4", "2 1")
    assert Course(store).due_mistakes() == []
    assert not mode.recorder.assisted
    say(mode, "hint")
    assert len(Course(store).due_mistakes()) == 1
