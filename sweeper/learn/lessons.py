"""The lessons. Each is one entry: its examples, and the recipes for its drills.

examples.py tells how the drawings are read.
"""

from functools import partial
from typing import NamedTuple

from minesweeper import InputError, Level
from sweeper.learn import recipes
from sweeper.learn.drills import Recipe, places_after_a_safe_start
from sweeper.learn.examples import Example, example
from sweeper.learn.hard_places import (
    places_for_the_counter,
    places_with_a_chain,
    places_with_a_toss,
)

POINTS_TO_PASS = 5


class Lesson(NamedTuple):
    """A lesson is one idea, with examples to teach it and drills to practise it."""

    name: str
    about: str  # for the list of lessons
    hardest: str  # the last of `proofs.IDEAS` that it may use
    examples: tuple[Example, ...] = ()
    recipes: tuple[Recipe, ...] = ()  # They take turns.
    names_walls: bool = False


COUNTING_DRILLS = (
    Recipe(Level(6, 4, 5), recipes.a_safe_cell),
    Recipe(Level(6, 4, 5), recipes.a_mine),
)
RULES = Lesson(
    "rules",
    "How to play, in two minutes",
    "counting",
    (
        example(
            "*.... .*... ..... .....",
            (
                "..... ..... ..o..",
                "Two mines are hidden on this board. You win by opening every cell "
                "that has no mine, and you lose if you open one that has.",
            ),
            (
                "..... .AAAo .A1A. .AAA.",
                "A number counts the mines in the eight cells round it, diagonals "
                "too. So the {1} has just one mine in the eight {A} cells. The "
                "next cell to open is outside them, and it is safe.",
            ),
            (
                "..... .f... ..1..",
                "A blank has no mine round it, so its neighbours opened by "
                "themselves. Now the {1} touches only one hidden cell, so that is its "
                "mine. A flag notes it, and the mine counter goes down.",
            ),
            (
                ".o... ..1..",
                "That mine touches this {1} too. A 1 has only one mine, so its other "
                "hidden cell is safe.",
            ),
            (
                "..... e.... 1....",
                "One safe cell is left. The {1} has its mine already, so its hidden "
                "cell is safe. Find it yourself, and open it.",
            ),
        ),
    ),
    COUNTING_DRILLS,
)
MISTAKES = Lesson(
    "mistakes", "The slips from your own games", "counter", names_walls=True
)
LESSONS = [
    RULES,
    Lesson(
        "counting",
        "One number at a time, and the chord",
        "counting",
        (
            example(
                "..*oo .**oo .oooo",
                (
                    "..f1.",
                    "The {1} touches just two hidden cells, so both are mines.",
                ),
                ("...1. ..f..", "Here is the second mine of the {1}."),
                (
                    "..... .f... ..1..",
                    "Flags count too. This {1} touches one flag, so it needs one more "
                    "mine, and it has only one cell left.",
                ),
                (
                    "..... A.... Ac...",
                    "This 2 has both its flags, so the {A} cells are safe. Pick such "
                    "a number, and they all open at once. That is called a chord.",
                ),
            ),
        ),
        COUNTING_DRILLS,
    ),
    Lesson(
        "1-1",
        "One number's cells inside another's",
        "1-1",
        (
            example(
                ".*..* *..*. ooooo ooooo",
                (
                    "..... ..... c....",
                    "No number settles anything alone, so look at the 1 on the edge.",
                ),
                (
                    "..... AA... 1c...",
                    "The {1} has its mine in one of the {A} cells. Now look next to "
                    "it.",
                ),
                (
                    "..... AAo.. 12...",
                    "That mine touches the {2} too, so it needs no other, and its "
                    "third cell is safe.",
                ),
            ),
        ),
        (Recipe(Level(7, 5, 7), recipes.one_one),),
    ),
    Lesson(
        "1-2",
        "A number that needs more than its neighbour",
        "1-2",
        (
            example(
                "*..*.. .*.**. oooooo oooooo",
                ("...... ...... .c....", "Look for a 1 beside a 2."),
                (
                    "...... .AA... .1c...",
                    "Because of the {1}, only one of the {A} cells can be a mine.",
                ),
                (
                    "...... .AAf.. .12...",
                    "The {2} needs two mines, so its third cell is a mine.",
                ),
                (
                    "...... oAA... .12...",
                    "The {2} has its second mine in {A}, and that is all that the "
                    "{1} needs. So the third cell of the {1} is safe.",
                ),
            ),
        ),
        (Recipe(Level(7, 5, 7), recipes.one_two),),
    ),
    Lesson(
        "reduction",
        "The same, after subtracting known mines",
        "reduction",
        (
            example(
                "..*.. .*..* ooooo ooFoo",
                (
                    "..... ..... .c...",
                    "This 2 touches a flag, so it needs just one more mine, like a 1.",
                ),
                ("..... ..... c2...", "So the {2} and the 1 beside it make a 1-1."),
                (
                    "..... AAo.. 12...",
                    "The {1} has its mine in {A}. The {2} needs no other, so its last "
                    "cell is safe.",
                ),
            ),
        ),
        (Recipe(Level(7, 5, 8), recipes.reduction),),
    ),
    Lesson(
        "walls",
        "1-2-1, 1-2-2-1 and 2-1-2 at a glance",
        "reduction",
        (
            example(
                ".*. *.* ooo",
                (
                    "... AAA .c.",
                    "The {A} cells are a wall: a straight line, in which each cell "
                    "faces one number.",
                ),
                (
                    "... f.. 123",
                    "The {3} and the {2} make a 1-2, so the cell facing the {1} is a "
                    "mine.",
                ),
                (
                    "... ..f 123",
                    "It is a 1-2 from the other side too, so along 1-2-1 the mines "
                    "face both 1s.",
                ),
                (
                    "... .o. 123",
                    "The {2} has both its mines, so the cell facing it is safe.",
                ),
            ),
            example(
                "*... .**. oooo",
                (
                    ".... ..f. 12..",
                    "The {1} and the {2} make a 1-2, so the cell just past them is a "
                    "mine.",
                ),
                (
                    ".... .f.. ..21",
                    "The same holds from this end, so along 1-2-2-1 the mines face "
                    "the 2s.",
                ),
                (
                    ".... o... 1...",
                    "The {1} now has its mine, so the cell facing it is safe. The "
                    "same goes for the other 1.",
                ),
            ),
            example(
                ".*... *.*.* ooooo",
                (
                    "..... fAA.. .12..",
                    "Here is a 2-1-2. The {1} needs two mines. The {2} allows only "
                    "one in {A}, so the other is outside {A}.",
                ),
                (
                    "..... .AAo. .12..",
                    "The {1} has its second mine in {A}, and that is all that the {2} "
                    "needs. So the third cell of the {2} is safe.",
                ),
                (
                    "..... .o... ..23.",
                    "The {3} and the {2} make the same 1-2 from the other side, so "
                    "this cell is safe too.",
                ),
                (
                    "..... ..f.. ..2..",
                    "The {2} has only one cell left. So along 2-1-2 a mine faces the "
                    "1, and the cells facing the 2s are safe.",
                ),
            ),
        ),
        (Recipe(Level(8, 4, 7), recipes.wall),),
        names_walls=True,
    ),
    Lesson(
        "chains",
        "Three or more numbers together",
        "chains",
        (
            example(
                "oo*.. oo... *...* ..*.*",
                (
                    ".1A.. c.A..",
                    "Here no two numbers settle a cell. The {1} has its mine in the "
                    "{A} cells.",
                ),
                (".1A.. 2cA.. BB...", "The {2} has its mine in the {B} cells."),
                (
                    ".1A.. 23A.. BBo..",
                    "Add them up: {A} and {B} hold 1 + 1 = 2 mines. That is all that "
                    "the {3} needs, so its last cell is safe.",
                ),
            ),
            example(
                "..*... *.*..* *oooo. .oooo*",
                (
                    "...... ...... A..... Ac....",
                    "One number can also pass a limit on to the next. This 1 needs "
                    "one mine, so {A} holds at most 1.",
                ),
                (
                    "...... BCC... Ac.... A.....",
                    "This 3 needs 3 mines. {A} holds at most 1, and only 1 fits in "
                    "{B}. That makes 2, so at least 1 is in {C}.",
                ),
                (
                    "...... .CCo.. ..1...",
                    "The {1} needs one mine, and {C} holds at least 1. That leaves "
                    "none, so its third cell is safe.",
                ),
            ),
        ),
        (Recipe(Level(7, 5, 10), recipes.chain, places_with_a_chain),),
        names_walls=True,
    ),
    Lesson(
        "counter",
        "When the mine total decides",
        "counter",
        (
            example(
                ".*ooo ..ooo",
                (
                    "..c..",
                    "The mine counter shows how many mines have no flag yet. Here "
                    "there is only one on the whole board.",
                ),
                (
                    "oA1.. .A...",
                    "The {1} has that mine in the {A} cells, so the other cells are "
                    "safe.",
                ),
            ),
            example(
                "o*..o o..*o",
                (
                    "cA... .A...",
                    "Now the counter shows 2 mines. This 1 has one of them in {A}.",
                ),
                (".A.Bc .A.B.", "This 1 has the other in {B}."),
                (
                    ".AoB. .A.B.",
                    "Add them up: {A} and {B} hold 1 + 1 = 2 mines. That is all that "
                    "the counter shows, so the cells between them are safe.",
                ),
            ),
        ),
        (Recipe(Level(6, 5, 7), recipes.counter, places_for_the_counter),),
        names_walls=True,
    ),
    Lesson(
        "guessing",
        "The lowest risk, and 50/50s",
        "counter",
        (
            example(
                "o*... ..... ..*.*",
                (
                    "cA... AA...",
                    "Nothing is certain here. One mine is in the three {A} cells: a "
                    "risk of 1 in 3.",
                ),
                (
                    "1A..o AA...",
                    "The other two mines are among 11 cells: under 1 in 5. So guess "
                    "there.",
                ),
            ),
            example(
                "oooooo* oooooo. oooooFF FoFFooo *..Fooo",
                (
                    ".....cA ......A",
                    "One of the {A} cells is a mine. No other hidden cell touches "
                    "them, so no new number can tell which.",
                ),
                (
                    ".....1A ......o",
                    "That is a 50/50. Take it now, because waiting will not improve "
                    "it.",
                ),
            ),
        ),
        (
            Recipe(
                Level(6, 4, 6),
                partial(recipes.lowest_risk, is_loose=True),
                places_after_a_safe_start,
            ),
            Recipe(
                Level(6, 4, 8),
                partial(recipes.lowest_risk, is_loose=False),
                places_after_a_safe_start,
            ),
            Recipe(Level(6, 5, 7), recipes.coin_toss, places_with_a_toss),
        ),
        names_walls=True,
    ),
    MISTAKES,
]


def lesson_named(name: str) -> Lesson:
    """Find a lesson by its name, or by its number in the list."""
    for place, lesson in enumerate(LESSONS, 1):
        if name.lower() in (lesson.name, str(place)):
            return lesson
    names = ", ".join(lesson.name for lesson in LESSONS)
    raise InputError(f"There is no lesson {name}. Use {names}.")
