"""The lessons: what each one teaches, and which one covers a proof."""

from typing import NamedTuple

from minesweeper import Cell, InputError, Position
from sweeper.coach.steps import Explanation

STREAK_TO_PASS = 5  # right answers in a row


class Example(NamedTuple):
    """One screen of a lesson."""

    text: str
    rows: str  # with spaces between them
    mines: int
    cell: Cell | None = None  # whose proof is drawn; with none, the odds are

    @property
    def position(self) -> Position:
        return Position(tuple(self.rows.split()), self.mines)


class Lesson(NamedTuple):
    name: str
    about: str  # for the list of lessons
    examples: tuple[Example, ...] = ()


COUNTING = Example(
    "If a number has just as many hidden cells as it needs, they are all mines. If it "
    "has all its mines, its other cells are safe. Opening the number itself then opens "
    "them all at once: that is a chord, and you can answer with one.",
    "HH100 HF100 H2100 H1000",
    mines=3,
    cell=(0, 1),
)
ONE_ONE = Example(
    "When no number settles anything alone, compare two. If all the hidden cells of "
    "one 1 touch another 1, they share their mine. Look along the edges. A letter "
    "stands for all the cells that show it.",
    "HHHHH HHHHH 11211 00000",
    mines=4,
    cell=(1, 2),
)
ONE_TWO = Example(
    "A 2 beside a 1 can put only one mine in the cells that they share. If it has "
    "just one other cell, that is a mine, and the 1's other cells are safe.",
    "HHHHHH HHHHHH 112221 000000",
    mines=5,
    cell=(1, 0),
)
REDUCTION = Example(
    "Subtract a number's flags from it first. A 3 with two flags is a 1, and a 3 with "
    "one flag is a 2. Then look for 1-1 and 1-2 as before.",
    "HHHHH 123HH 01F3H 0112H",
    mines=5,
    cell=(0, 2),
)
WALLS = (
    Example(
        "A wall is a straight line of hidden cells. Three runs of numbers along a wall "
        "are worth knowing by sight. Here ! is a mine and + is safe. In 1-2-1, the "
        "mines are right beside the 1s, and the cell beside the 2 is safe.",
        "HHHHH 11211 00000",
        mines=2,
    ),
    Example(
        "In 1-2-2-1, the mines are beside the 2s. The cells beside the 1s are safe.",
        "HHHH 1221 0000",
        mines=2,
    ),
    Example(
        "In 2-1-2, a mine is beside the 1, and the cells beside the 2s are safe. Each "
        "of these three is just the 1-2 pattern, twice over.",
        "HHHHH 12121 00000",
        mines=3,
    ),
)
CHAINS = Example(
    "Sometimes no pair is enough. Add up numbers that share no cell, and compare "
    "them with another. Where that fails, suppose that a cell is a mine, and count "
    "on. If some number cannot be satisfied, the cell was safe.",
    "01HHH 12HHH HHHHH HHHHH",
    mines=5,
    cell=(2, 2),
)
COUNTER = Example(
    "The counter, at the top left, says how many mines have no flag. It is like one "
    "more number, which touches every hidden cell. Near the end, see how many mines "
    "the numbers use up, and how many that leaves for the other cells.",
    "HH100 HH100",
    mines=1,
    cell=(0, 0),
)
GUESSING = (
    Example(
        "Sometimes nothing is certain. This 1 has 1 mine in 3 cells: 33% each. "
        "The other 2 mines are among 11 cells: 18% each. So the safest guess is often "
        "away from the numbers.",
        "1HHHH HHHHH HHHHH",
        mines=3,
    ),
    Example(
        "The two cells at the top right are a 50/50 for ever: no cell that is left to "
        "open touches them, so no new number can tell them apart. You must take that "
        "risk some time. Take it now, as its number may help with the rest.",
        "000001H 000013H 12222FF F3FF322 HHHF200",
        mines=8,
    ),
)

RULES = Lesson("rules", "How to play, in two minutes")
MISTAKES = Lesson("mistakes", "The slips from your own games")
LESSONS = [
    RULES,
    Lesson("counting", "One number at a time, and the chord", (COUNTING,)),
    Lesson("1-1", "One number's cells inside another's", (ONE_ONE,)),
    Lesson("1-2", "A number that needs more than its neighbour", (ONE_TWO,)),
    Lesson("reduction", "The same, after subtracting known mines", (REDUCTION,)),
    Lesson("walls", "1-2-1, 1-2-2-1 and 2-1-2 at a glance", WALLS),
    Lesson("chains", "Three or more numbers together", (CHAINS,)),
    Lesson("counter", "When the mine total decides", (COUNTER,)),
    Lesson("guessing", "The lowest risk, and 50/50s", GUESSING),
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
