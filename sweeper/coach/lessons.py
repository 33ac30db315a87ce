"""The lessons: what each one teaches, and which one covers a proof."""

from typing import NamedTuple

from minesweeper import Cell, InputError, Position
from sweeper.coach.steps import Explanation

STREAK_TO_PASS = 5  # right answers in a row


class Lesson(NamedTuple):
    name: str
    about: str  # for the list of lessons
    idea: str = ""  # shown with the example
    example: Position = Position((), 0)
    example_cell: Cell | None = None  # whose proof is drawn; with none, the odds are


def position(rows: str, mines: int) -> Position:
    return Position(tuple(rows.split()), mines)


RULES = Lesson("rules", "How to play, in two minutes")
MISTAKES = Lesson("mistakes", "The slips from your own games")
LESSONS = [
    RULES,
    Lesson(
        "counting",
        "One number at a time, and the chord",
        "If a number has just as many hidden cells as it needs, they are all mines. "
        "If it has all its mines, its other cells are safe, and opening the number "
        "itself opens them all. That is a chord.",
        position("HH100 HF100 H2100 H1000", 3),
        (0, 1),
    ),
    Lesson(
        "1-1",
        "One number's cells inside another's",
        "When no number settles anything alone, compare two. If all the hidden cells "
        "of one 1 touch another 1, they share their mine. Look along the edges.",
        position("HHHHH HHHHH 11211 00000", 4),
        (1, 2),
    ),
    Lesson(
        "1-2",
        "A number that needs more than its neighbour",
        "A 2 beside a 1 can put only one mine in the cells that they share. If it has "
        "just one other cell, that is a mine, and the 1's other cells are safe.",
        position("HHHHHH HHHHHH 112221 000000", 5),
        (1, 0),
    ),
    Lesson(
        "reduction",
        "The same, after subtracting known mines",
        "Subtract a number's flags from it first. A 3 with two flags is a 1, and a 3 "
        "with one flag is a 2. Then look for 1-1 and 1-2 as before.",
        position("HHHHH 123HH 01F3H 0112H", 5),
        (0, 2),
    ),
    Lesson(
        "walls",
        "1-2-1, 1-2-2-1 and 2-1-2 at a glance",
        "Along a straight wall of hidden cells, some pairs are worth knowing by sight. "
        "In 1-2-1 the mines face the 1s. In 1-2-2-1 they face the 2s. In 2-1-2 one "
        "faces the 1. The cells that face the other numbers are safe.",
        position("HHHHH HHHHH 11211 00000", 4),
        (1, 1),
    ),
    Lesson(
        "chains",
        "Three or more numbers together",
        "Sometimes no pair is enough. Add up numbers that share no cell, and compare "
        "them with another. Or suppose that a cell is a mine, and count on until a "
        "number breaks.",
        position("01HHH 12HHH HHHHH HHHHH", 5),
        (2, 2),
    ),
    Lesson(
        "counter",
        "When the mine total decides",
        "The counter, at the top left, is one more number, which touches every hidden "
        "cell. Near the end, see how many mines the numbers use up, and how many that "
        "leaves for the other cells.",
        position("HH100 HH100", 1),
        (0, 0),
    ),
    Lesson(
        "guessing",
        "The lowest risk, and 50/50s",
        "Sometimes nothing is certain. A 1 with three hidden cells puts each at about "
        "1 in 3. The mines left over are spread among the cells away from the numbers, "
        "and those are often safer. A 50/50 that no later number could decide may as "
        "well be taken at once.",
        position("1HHHH HHHHH HHHHH", 3),
    ),
    MISTAKES,
]


def lesson_named(name: str) -> Lesson:
    """A lesson by its name, or by its place in the list."""
    for place, lesson in enumerate(LESSONS, 1):
        if name.lower() in (lesson.name, str(place)):
            return lesson
    names = ", ".join(lesson.name for lesson in LESSONS)
    raise InputError(f"There is no lesson {name}. Use {names}.")


def lesson_for(proof: Explanation | None) -> str:
    """The name of the lesson that teaches a proof. With none, it was a guess."""
    if proof is None:
        return "guessing"
    if proof.pattern == "chain":
        return "chains"
    if proof.pattern in ("1-1", "1-2") and proof.given:
        return "reduction"
    return proof.pattern
