"""What the judge of a drill says and draws is true, by brute force."""

import re

import model
import pytest
from figures import percent

from minesweeper import Position
from sweeper.coach.coach import Coach
from sweeper.coach.marks import text_of
from sweeper.learn.drills import drill, turned
from sweeper.learn.judge import Judge
from sweeper.learn.lessons import LESSONS, lesson_named

POSITIONS = [
    Position(("001H", "012H", "01FH"), 2),
    Position(("HHHHH", "11211", "00000"), 2),
    Position(("HHHHH", "HHHHH", "H211H", "H101H"), 4),
    Position(("1HHH", "1HHH", "HHHH"), 3),
]


def judges():
    return [Judge(turned(each, 0), lesson_named("counter")) for each in POSITIONS]


@pytest.mark.parametrize("mined", [False, True])
def test_a_lucky_guess_is_wrong_and_gets_a_layout_that_shows_it(mined):
    tried = 0
    for judge in judges():
        rows, total = judge.drill.position
        fits = model.layouts(rows, total)
        for cell, chance in model.odds(rows, total).items():
            assert judge.is_right(cell, mined) == (chance == mined)
            if 0 < chance < 1:
                slide = judge.objection(cell, mined)
                drawn = model.cells_showing(slide.boards.position().rows, "*F")
                assert drawn in fits
                assert (cell in drawn) != mined
                assert f"can be {'safe' if mined else 'a mine'}." in text_of(slide.lead)
                tried += 1
    assert tried > 10


def test_a_right_answer_is_played_on_a_board_that_could_be():
    for judge in judges():
        rows, total = judge.drill.position
        for cell, chance in model.odds(rows, total).items():
            if chance in (0, 1) and model.faces(rows)[cell] == "H":
                done = judge.praise([cell], mined=bool(chance))
                played = done.boards.position().rows
                changed = model.faces(played).items() - model.faces(rows).items()
                ((where, face),) = changed
                assert (where, face == "F") == (cell, chance == 1)
                assert model.layouts(played, total)
                assert f"is {'a mine' if chance else 'safe'}." in text_of(done.lead)
                objection = judge.objection(cell, mined=not chance)
                assert ("a mine" in text_of(objection.lead)) == (chance == 1)


@pytest.mark.parametrize("seed", [0, 1, 3, 4])
def test_the_figures_of_a_drill_on_the_lowest_risk(seed):
    lesson = lesson_named("guessing")
    judge = Judge(drill(lesson.recipes, seed, narrower_by=2), lesson)
    rows, total = judge.drill.position
    odds = model.odds(rows, total)
    least = min(odds.values())
    for cell, chance in odds.items():
        assert judge.is_right(cell, mined=False) == (chance == least)
        if chance > least:
            said = text_of(judge.objection(cell, mined=False).lead)
            assert int(re.search(r"has (\d+)% risk", said)[1]) in percent(chance)

    (frame,) = judge.answer("").frames
    said = text_of(frame.words)
    assert int(re.search(r"lowest risk is (\d+)%", said)[1]) in percent(least)
    unknown = {cell for cell in odds if odds[cell] < 1}
    for mark in frame.named:
        (number,) = mark.cells
        around = [cell for cell in unknown if model.touch(cell, number)]
        mines = sum(odds[cell] for cell in around)
        share = f"{mines} mine{'' if mines == 1 else 's'} in {len(around)} cells"
        assert f"The {mark.text} has {share}." in said
    numbers = model.open_cells(rows)
    if loose := [cell for cell in unknown if model.clue(cell, numbers) == 0]:
        mines = round(float(sum(odds[cell] for cell in loose)), 1)
        about = "" if mines == int(mines) else "about "
        assert f"The other {len(loose)} cells share {about}{mines:g}." in said


def test_a_wall_is_named_from_the_lesson_on_walls_onwards():
    wall = turned(Position(("HHHHH", "11211", "00000"), 2), 0)
    naming = []
    for lesson in LESSONS[2:]:
        frames = (
            Judge(wall, lesson).slide_of("", Coach(wall.position).why((0, 1))).frames
        )
        if any("1-2-1 wall" in text_of(frame.words) for frame in frames):
            naming.append(lesson.name)
    assert naming == ["walls", "chains", "counter", "guessing", "mistakes"]
