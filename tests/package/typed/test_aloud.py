"""What a listener hears: cells named where they are used, and no symbol."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import classic, drawn, opened, say, typist

from minesweeper import BEGINNER
from sweeper.coach import marks
from sweeper.coach.marks import Frame, Meaning, group, marked, number, proved
from sweeper.learn.lessons import LESSONS
from sweeper.modes.tutor import Tutor
from sweeper.rules.setup import Setup
from sweeper.typed.aloud import aloud
from sweeper.typed.places import located, places
from sweeper.typed.pronouncing import pronounced

TWO = number((1, 1), 2)
THREE = number((1, 2), 3, place=1)
OTHER_TWO = number((5, 5), 2, place=1)
PAIR = group([(0, 1), (0, 2)])
SAFE = proved([(2, 0), (2, 1), (2, 2)], mined=False)
MINE = proved([(0, 0)], mined=True)
IF_MINE = marked(Meaning.IF_MINE, [(2, 3)])


def frame(template, *parts, kept=()):
    return Frame(marks.say(template, *parts), kept)


@pytest.mark.parametrize(
    ("given", "heard"),
    [
        (
            frame("The {} has one in the {} cells.", TWO, PAIR),
            "The 2 at row 2, column 2 has one in the cells at row 1, columns 2 and 3.",
        ),
        (
            frame("{} holds 1. So {} is full.", PAIR, PAIR),
            "The pair at row 1, columns 2 and 3 holds 1. So that pair is full.",
        ),
        (
            frame("The {} and {} fill the {}.", TWO, THREE, TWO),
            "The 2 at row 2, column 2 and the 3 at row 2, column 3 fill the 2.",
        ),
        (
            frame("The {} and {} fill the {}.", TWO, OTHER_TWO, TWO),
            "The 2 at row 2, column 2 and the 2 at row 6, column 6 fill the 2 at "
            "row 2, column 2.",
        ),
        (
            frame("So each {} is safe, and that cell, {}, is not.", SAFE, MINE),
            "So each cell at row 3, columns 1 to 3 is safe, and that cell, at row 1, "
            "column 1, is not.",
        ),
        (
            frame("The {} needs 1 more.", THREE, kept=(MINE, IF_MINE)),
            "The 3 at row 2, column 3, next to the supposed mine at row 3, column 4, "
            "needs 1 more.",
        ),
        (
            frame("The {} is full.", TWO, kept=(MINE, IF_MINE)),
            "The 2 at row 2, column 2, next to the proved mine at row 1, column 1, is "
            "full. This is with the supposed mine at row 3, column 4.",
        ),
        (
            frame("The counter, less each !, leaves 1."),
            "The counter, less each proved mine, leaves 1.",
        ),
        (
            frame("It touches the {} too. So it is full.", TWO, kept=(MINE,)),
            "It touches the 2 at row 2, column 2 too. The 2 at row 2, column 2 is "
            "next to the proved mine at row 1, column 1. So it is full.",
        ),
        (
            frame("Try again.", kept=(TWO,)),
            "Try again. Keep in mind the number at row 2, column 2.",
        ),
        (
            frame("1 is marked {}.", MINE),
            "1 is marked as a proved mine at row 1, column 1.",
        ),
        (
            frame("Try the lit numbers.", kept=(TWO, THREE)),
            "Try the numbers at row 2, columns 2 and 3.",
        ),
    ],
)
def test_a_mark_is_put_into_words_where_it_is_used(given, heard):
    assert aloud([given]) == [heard]


def test_a_letter_that_is_used_again_is_placed_again():
    frames = [frame("{} holds 1.", each) for each in (PAIR, group([(4, 4)]), PAIR)]
    first = "The pair at row 1, columns 2 and 3 holds 1."
    assert aloud(frames) == [first, "Row 5, column 5 holds 1.", first]


def test_a_supposition_that_has_been_heard_is_not_added_again():
    frames = [frame("Suppose {}.", IF_MINE), frame("No.", kept=(IF_MINE,))]
    assert aloud(frames) == ["Suppose row 3, column 4.", "No."]


def cells_heard(text):
    cells = set()
    for unit, line, others in re.findall(
        r"(row|column) (\d+), \w+ ([\d toand]+)", text
    ):
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", others):
            for other in range(int(first), int(last or first) + 1):
                pair = (int(line) - 1, other - 1)
                cells.add(pair if unit == "row" else pair[::-1])
    return cells


@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1))
def test_the_words_for_some_cells_name_just_those_cells(cells):
    assert cells_heard(places(cells)) == cells


def test_a_long_group_is_told_briefly():
    assert located([(0, col) for col in range(20)]) == "at row 1, columns 1 to 20"
    assert located([(row, row) for row in range(13)]) == (
        "in 13 scattered places between row 1, column 1 and row 13, column 13"
    )


def test_a_move_in_a_lesson_first_says_what_its_own_cell_shows():
    mode = opened("learn", lesson="rules")
    typist(mode, is_spoken=True)
    while len(mode.tasks) > 1:
        task = mode.tasks[0]
        row, col = task.cell
        was_open = mode.boards.is_open(task.cell)
        said = say(mode, f"{'f' if task.letter == 'f' else ''} {row + 1} {col + 1}")
        assert was_open or said.startswith(f"Row {row + 1}, column {col + 1} is ")


def test_the_frontier_never_asks_the_coach(monkeypatch):
    mode = drawn()
    say(mode, "1 4")
    monkeypatch.delattr(Tutor, "coach")
    assert say(mode, "frontier").count("The 1 at") == 4
    assert not mode.saved.assisted


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("3BV 4/12   3BV/s -", "3BV 4 of 12, 3BV per second unknown"),
        ("won 1 of 2 (50%), in 0.5 s.", "won 1 of 2, 50 percent, in 0.5 seconds."),
        ("1 + 2 = 3", "1 plus 2, which is 3"),
        ("Read as 4x3: '.' is zero", "Read as 4 by 3: the full stop is zero"),
        ("--size 30x16 --start 1,1", "--size 30x16 --start 1,1"),
    ],
)
def test_symbols_are_given_as_words(text, heard):
    assert pronounced(text) == heard


# ---- The law: nothing is said as a symbol


def check_only_words(text):
    """Punctuation may only end a word, or join two. No letter stands for cells."""
    assert text
    for line in text.splitlines():
        if line.startswith("This board again: "):  # It is there to be copied.
            continue
        for word in line.replace("--", "").split(" "):
            assert re.fullmatch(r"[^\W_]+([-'.,:][^\W_]+)*[.,;:!?]?", word), line
        assert not re.search(r"\b[B-Z]\b|[a-z] A\b", line), line


def spoken_lines(mode, lines):
    typist(mode, is_spoken=True)
    return "".join(say(mode, line) for line in lines)


def some_moves(seed, count):
    dice = random.Random(seed)
    for _ in range(count):
        action = dice.choice(["", "", "f", "c", "look"])
        yield f"{action} {dice.randint(1, 8)} {dice.randint(1, 8)}"


@pytest.mark.parametrize("seed", range(3))
def test_a_game_and_its_review_are_told_in_words_alone(seed):
    mode = classic(BEGINNER, seed=seed, no_guess=True, grade="hard")
    lines = ["help", "5 5", "odds", "frontier", "status", "new 1", *["hint"] * 70]
    lines += [*some_moves(seed, 10), "answer", "review", "help", "first"]
    lines += ["next", "why", "status"] * 6 + ["odds", "history", "help"]
    check_only_words(spoken_lines(mode, lines))


def test_ghostsweeper_is_told_in_words_alone():
    mode = opened("ghost", setup=Setup(seed=1))
    lines = ["help", "j 4 4", *some_moves(1, 60), "odds", "review", "last", "why"]
    check_only_words(spoken_lines(mode, lines))


@pytest.mark.parametrize(
    "lesson", [lesson.name for lesson in LESSONS if lesson.examples]
)
def test_a_lesson_is_told_in_words_alone(lesson):
    mode = opened("learn", lesson=lesson, setup=Setup(seed=1))
    said = spoken_lines(mode, ["help", "example"])
    while mode.tasks:
        task = mode.tasks[0]
        row, col = task.cell
        said += say(mode, f"{'f' if task.letter == 'f' else ''} {row + 1} {col + 1}")
    check_only_words(said + spoken_lines(mode, [*some_moves(1, 4), "hint"]))


@pytest.mark.parametrize("command", ["autoplay", "ghost --autoplay", "learn"])
def test_a_demo_or_a_list_is_told_in_words_alone(run, command):
    check_only_words(run(*command.split(), "--seed", 2, "--screen-reader")[1])


def test_analyse_gives_the_move_first_and_the_position_last(run, board_file):
    path = board_file("..1x", ".12x", ".1!x")
    out = run("analyse", path, "--mines", 2, "--screen-reader")[1]
    check_only_words(out)
    starts = ["Read as 4 by 3", "Best move", "Why row", "Certainly safe", "Row 3: "]
    found = [out.index(start) for start in starts]
    assert found == sorted(found)


def test_analyse_tells_a_layout_in_words(run, board_file):
    out = run("analyse", board_file("*..", "..."), "--screen-reader")[1]
    check_only_words(out)
    assert out.endswith("The mines are at row 1, column 1.\n")


def test_a_group_that_comes_back_is_given_its_number_and_a_long_list_is_counted():
    first, second, third = (group([(row, 0), (row, 1)], row) for row in range(3))
    frames = [
        Frame(("The ", number((0, 2), 2), " says that ", first, " holds 1.")),
        Frame((first, " holds 1.")),
        Frame((first, ", ", second, " and ", third, " hold 3.")),
    ]
    assert aloud(frames)[1:] == [
        "The 2's pair at row 1, columns 1 and 2 holds 1.",
        "Those 3 groups, which share no cell, hold 3.",
    ]
