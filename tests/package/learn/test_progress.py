"""The points of a lesson, wherever they are shown, follow the documented rule."""

import json

import pytest
from figures import typed
from playing import drawn, opened, say, typist

from sweeper.rules.setup import Setup


def begin(store, lesson):
    """Open a lesson, and do its examples."""
    mode = opened("learn", store, lesson=lesson, setup=Setup(seed=1))
    while mode.tasks:
        assert mode.scene().progress == "example"
        mode.move(mode.tasks[0].action, mode.tasks[0].cell)
    return mode


def answer(mode, rightly):
    proof = mode.judge.drill.proof
    flag = "f " if proof.mined == rightly else ""
    return say(mode, flag + typed(proof.cell))


def line_in_the_list(store, lesson):
    lines = opened("learn", store).scene().lines
    return next(line.text for line in lines if line.text.startswith(lesson))


@pytest.mark.parametrize(
    "story",
    [
        "right hint hint right right miss right right right right",
        "right right right right right hint miss right hint hint hint hint right",
        "miss right right twice right right right right right",
    ],
)
def test_points_are_won_and_lost_and_a_passed_lesson_stays_so(run, store, story):
    mode = begin(store, "counting")
    points = 0
    passed = False
    for step in story.split():
        if step == "hint":
            said = say(mode, "hint")
        elif step == "right":
            said = answer(mode, rightly=True)
        else:  # A drill costs one point at most, and earns none after a miss.
            answer(mode, rightly=False)
            said = answer(mode, rightly=step == "miss")
        points = points + 1 if step == "right" else max(points - 1, 0)
        has_just_passed = points == 5 and not passed
        passed = passed or has_just_passed

        assert ("the lesson is passed" in said) == has_just_passed
        if has_just_passed:
            assert mode.scene().progress == "passed"
            mode = begin(store, "counting")
        assert mode.scene().progress == f"{points} of {max(points, 5)} points"
        listed = line_in_the_list(store, "counting")
        assert listed.endswith("passed") == passed
        assert listed.endswith(f" {points} of 5") == (points > 0 and not passed)
        lessons = json.loads(run("learn", "--json")[1])
        assert {"lesson": "counting", "passed": passed} in lessons
    assert passed


def test_the_list_and_next_lead_to_the_first_lesson_that_is_not_passed(store):
    mode = begin(store, "counting")
    for _ in range(5):
        answer(mode, rightly=True)
    rules = opened("learn", store, lesson="rules")
    listing = opened("learn", store).scene()
    assert listing.lines[listing.at].text.startswith("rules")
    while rules.tasks:
        rules.move(rules.tasks[0].action, rules.tasks[0].cell)
    listing = opened("learn", store).scene()
    assert listing.lines[listing.at].text.startswith("1-1")
    say(rules, "next")
    assert typist(rules).mode.scene().title == "Lesson: 1-1"


def test_the_mistakes_that_are_due_are_counted_down(store):
    assert "due" not in line_in_the_list(store, "mistakes")
    say(drawn(store=store), "1 4", "1 1")
    say(drawn("*....", ".....", "....*", "...*.", store=store), "1 5", "4 4")
    mode = opened("learn", store, lesson="mistakes", setup=Setup(seed=1))
    say(mode, "hint")  # One that is not solved comes round again.
    for due in 2, 1:
        assert line_in_the_list(store, "mistakes").endswith(f" {due} due")
        assert mode.scene().progress == f"{due} due"
        said = answer(mode, rightly=True)
    assert "That was the last one that is due." in said
    assert "due" not in line_in_the_list(store, "mistakes")
