import json
import re
from itertools import product

import model
import pytest
from playing import Player, classic, drawn, opened, say, typist

from minesweeper import BEGINNER, EXPERT, Level, Position
from sweeper.learn.course import Course
from sweeper.learn.drills import turned
from sweeper.learn.judge import Judge
from sweeper.learn.lessons import LESSONS
from sweeper.rules.moves import Action
from sweeper.rules.setup import Setup

DAY = 24 * 60 * 60


def learner(store, lesson="", seed=1):
    return Player(opened("learn", store, setup=Setup(seed=seed), lesson=lesson))


def progress(run):
    return {
        entry.pop("lesson"): entry for entry in json.loads(run("learn", "--json")[1])
    }


def right_answer(found):
    if found.proof:
        return found.proof.cell, found.proof.mined
    return min(found.best_guesses), False


def turn_pages(player):
    """Read on to the next move. Returns all that was said."""
    said = player.words
    while player.ui.message.page.next_up:
        assert "read all" not in player.text
        player.send("enter")
        said += player.words
    return said


def do_examples(player):
    while turn_pages(player) and player.mode.tasks:
        task = player.mode.tasks[0]
        assert "read all" not in player.text
        player.click(task.cell, "right" if task.letter == "f" else "left")


def answer_rightly(player):
    do_examples(player)
    cell, mined = right_answer(player.mode.judge.drill)
    player.click(cell, "right" if mined else "left")
    said = player.words
    if "t why" in said:
        player.send("t")
    return said + turn_pages(player)


def test_the_rules_are_learnt_by_doing(store, run):
    player = learner(store)
    player.click_text("How to play")
    assert "Not that cell" in player.click((0, 0))
    assert "eight A cells" in " ".join(player.click((2, 2)).split())
    player.click((1, 4))
    player.click((1, 1), "right")
    player.click((0, 1))
    assert "That is a mine" in player.click((0, 0))
    assert "You win" in player.click((1, 0))
    assert "Lesson: counting" in player.send("enter")
    assert progress(run)["rules"] == {"passed": True}
    assert json.loads(run("stats", "--json")[1])["played"] == 0


@pytest.mark.parametrize("lesson", [lesson.name for lesson in LESSONS[1:-1]])
def test_five_points_pass_a_lesson_that_uses_no_later_idea(store, lesson):
    later = {
        "1-1": "1-1",
        "1-2": "1-2",
        "walls": " wall,",
        "chains": "Suppose|and B hold",
    }
    names = [each.name for each in LESSONS]
    unknown = [later[name] for name in later if names.index(name) > names.index(lesson)]
    if names.index(lesson) < names.index("counter"):
        unknown.append("mine counter")
    player = learner(store, lesson)
    for _ in range(5):
        assert not Course(store).progress.get(lesson, (0, False))[1]
        said = answer_rightly(player)
        assert "Right" in said
        assert not any(re.search(words, said) for words in unknown)
    assert Course(store).progress[lesson] == (5, True)
    assert "the lesson is passed" in player.text


@pytest.mark.parametrize("is_spoken", [False, True])
def test_a_lesson_is_passed_by_typing(store, is_spoken):
    mode = opened("learn", store, lesson="1-2")
    typist(mode, is_spoken)
    out = ""
    while not mode.is_done:
        task = mode.tasks[0] if mode.tasks else None
        (row, col), mined = (
            (task.cell, task.letter == "f") if task else right_answer(mode.judge.drill)
        )
        out += say(mode, f"{'f' * mined} {row + 1} {col + 1}")
    assert [out.count(text) for text in ("Right", "A drill.", "is passed")] == [5, 5, 1]
    assert bool(re.search(r"\. \.|[][+]| !", out)) != is_spoken


def test_a_wrong_answer_is_nudged_then_explained_and_costs_one_point(store):
    player = learner(store, "1-1", seed=3)
    answer_rightly(player)
    answer_rightly(player)
    judge = player.mode.judge
    odds = judge.coach.analysis.odds
    lucky = next(cell for cell in odds if 0 < odds[cell] < 1)
    assert "cannot be proved safe" in player.click(lucky)
    assert "Try again. Look at the lit numbers" in turn_pages(player)
    player.send("r")
    do_examples(player)
    assert player.mode.judge is judge
    assert "can be a mine" in player.click(lucky)
    assert "Here is the answer" in turn_pages(player)
    assert Course(store).progress["1-1"] == (1, False)


def test_a_second_wrong_answer_is_not_proved_twice(store):
    player = learner(store, "1-1", seed=3)
    do_examples(player)
    judge = player.mode.judge
    said = ""
    for _ in range(2):
        said += player.click(judge.drill.proof.cell, "right")
        said += turn_pages(player)
    assert "No: that cell is safe" in said
    assert "Here is the answer" not in said
    assert player.mode.judge is not judge


def test_the_rules_light_the_eight_cells_round_a_number(store):
    player = learner(store, "rules")
    player.send("enter")
    (lit,) = {mark.cells for mark in player.ui.message.page.marks if mark.text == "A"}
    assert lit == set(product([1, 2, 3], repeat=2)) - {(2, 2)}


def test_the_cursor_is_explained_until_it_is_moved_and_gives_no_answer_away(store):
    player = learner(store, "rules")
    for key in "enter", "enter", "space", "enter":
        assert "The arrow keys move it." in player.words
        player.send(key)
    assert "The arrow keys move it." in player.words
    assert "Not that cell" in player.send("enter")
    assert "arrow keys" not in player.send("down", "left")
    assert "You win" in player.send("enter")


@pytest.mark.parametrize("lesson", [lesson.name for lesson in LESSONS[1:-1]])
def test_the_cursor_starts_on_each_cell_that_an_example_asks_for(store, lesson):
    player = learner(store, lesson)
    while turn_pages(player) and player.mode.tasks:
        task = player.mode.tasks[0]
        assert player.ui.pane.view.cursor == task.cell
        assert "read all" not in player.text
        player.send("space" if task.letter == "f" else "enter")


def test_a_wrong_move_in_an_example_puts_the_cursor_back(store):
    player = learner(store, "1-1")
    assert "Not that cell" in player.send("right", "enter")
    assert player.ui.pane.view.cursor == (2, 0)


def test_a_right_answer_leads_on_with_one_key_or_shows_its_proof(store):
    player = learner(store, "1-1")
    do_examples(player)
    for keys, words in ("enter", "Open a cell that must"), ("t", "Here is why"):
        player.click(player.mode.judge.drill.proof.cell)
        assert "Enter next drill t why" in player.words
        assert words in player.send(keys)
    assert "Open a cell that must" in turn_pages(player)
    assert Course(store).progress["1-1"] == (2, False)


def test_typed_play_proves_a_right_answer_only_on_request(store):
    player = learner(store, "1-1")
    do_examples(player)
    mode = player.mode
    assert "no right answer to explain" in say(mode, "why")
    row, col = mode.judge.drill.proof.cell
    said = say(mode, f"{row + 1} {col + 1}")
    assert "Type why" in said
    assert "1-1" not in said
    assert "1-1" in say(mode, "why")


def test_a_first_wrong_answer_gives_nothing_away_and_the_next_click_counts(store):
    player = learner(store, "1-1", seed=3)
    do_examples(player)
    judge = player.mode.judge
    safe = judge.drill.proof.cell
    odds = judge.coach.analysis.odds
    in_doubt = next(cell for cell in odds if 0 < odds[cell] < 1)
    assert judge.refusal(safe, mined=True) == judge.refusal(in_doubt, mined=True)
    assert "cannot be proved a mine" in player.click(in_doubt, "right")
    page = player.ui.message.page
    assert page.boards is None
    assert {cell for mark in page.marks for cell in mark.cells}.isdisjoint(odds)
    assert "Right" in player.click(safe)
    player.send("t")
    assert "As for your first try, the > cell can be safe." in turn_pages(player)


def test_a_change_of_question_is_announced(store):
    player = learner(store, "guessing")
    do_examples(player)
    changes = []
    for _ in range(4):
        before = player.mode.judge.drill
        said = player.click(min(before.best_guesses))
        changes.append(player.mode.judge.drill.is_coin_toss != before.is_coin_toss)
        assert ("a different question" in said) == changes[-1]
        assert ("a different question" in player.send("enter")) == changes[-1]
    assert changes == [False, True, True, False]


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
    assert "Type learn 1-1" in say(drawn(store=store, file="x"), "1 4", "1 1")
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
    assert not mode.saved.assisted
    say(mode, "hint")
    assert len(Course(store).due_mistakes()) == 1


def test_the_cursor_leaves_a_mark_its_colour(store):
    player = learner(store, "1-1")
    player.click((2, 0))
    player.send("left")
    lit = player.ui.pane.view.cursor
    assert re.search(r"\[ *1 *\]", player.text)
    assert "48;5;25m\x1b[4m1" in player.ui.canvas.lines()[player.at(lit)[1] - 1]


def test_a_chord_in_a_drill_opens_all_its_cells(store):
    player = learner(store, "counting")
    do_examples(player)
    drill = turned(Position(("001HH", "001FH", "0011H"), 2), way=0)  # mirrored
    player.mode.judge = Judge(drill, player.mode.lesson)
    player.mode.boards = player.mode.judge.boards
    played = player.mode.move(Action.REVEAL, (2, 1))[0].boards
    assert played.position().rows == ("HH100", "2F100", "11100")


def test_a_guess_is_explained_by_its_marked_numbers(store):
    player = learner(store, "guessing")
    do_examples(player)
    odds = player.mode.judge.coach.analysis.odds
    riskiest = max(odds, key=odds.get)
    assert "33% risk, and another has less" in player.click(riskiest)
    turn_pages(player)
    player.click(riskiest)
    assert "The 1 has 1 mine in 3 cells. The other 11 cells share 2." in turn_pages(
        player
    )


def test_the_help_gives_back_the_page_that_it_covered():
    player = Player(opened("learn", lesson="1-1"))
    player.mode.examples = player.mode.tasks = []
    player.mode.go_on()
    answer = player.send("t")
    player.send("?")
    assert player.send("escape") == answer


def test_a_lesson_that_is_under_way_goes_on_with_its_drills(store):
    opened("learn", store, lesson="1-2").course.add_points(LESSONS[3], 2)
    assert opened("learn", store, lesson="1-2").scene().progress == "2 of 5 points"


def test_the_answer_to_the_first_drill_shows_the_lessons_own_idea():
    mode = opened("learn", lesson="1-2")
    assert next(mode.drills).proof.idea == "1-2"
