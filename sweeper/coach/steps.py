"""A proof as data: steps of a sentence each, whose words point at cells.

A step names numbers, and groups of hidden cells that it gives letters. view/proof.py
draws what a step names, so the picture and the sentence cannot disagree.
"""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from minesweeper import MINE, Cell, Position, plural
from solver import Constraint
from sweeper.coach.proofs import OFF_THE_BOARD, Facts

LETTERS = (
    "ABCDEGJKLMNPRSTUVWYZ"  # without those that boards use, or that look like digits
)
ACROSS = {2: ("left", "right"), 3: ("left", "middle", "right")}
DOWN = {2: ("upper", "lower"), 3: ("upper", "middle", "lower")}
IN_ORDER = ("first", "second", "third")
MOST_NAMED = 3  # numbers in one step


class Role(Enum):
    NUMBER = "number"
    GROUP = "group"  # hidden cells under one letter
    GIVEN = "given"  # mines that have no flag, but that counting finds
    WITNESS = "witness"  # the numbers that it finds them by
    BETTER = "better"  # the cell that a verdict recommends


class Mention(NamedTuple):
    """Words that stand for cells on the board."""

    role: Role
    text: str
    cells: frozenset[Cell]
    mined: bool | None = None  # if that is known of every one of the cells
    supposed: bool = False  # `mined` holds only under a supposition that will fail.


Words = tuple[str | Mention, ...]


def say(template: str, *parts: str | Mention | Words) -> Words:
    """Put each part in place of a {} of the template."""
    first, *texts = template.split("{}")
    words: list[str | Mention] = [first]
    for part, text in zip(parts, texts, strict=True):
        words += [part] if isinstance(part, str | Mention) else part
        words.append(text)
    return tuple(word for word in words if word != "")


def text_of(words: Words) -> str:
    return "".join(word if isinstance(word, str) else word.text for word in words)


def joined_by_and(items: Sequence[Mention | Words]) -> Words:
    """Such as "A", "A and B", or "A, B and C"."""
    start = ", ".join(["{}"] * (len(items) - 1))
    return say(f"{start} and {{}}" if start else "{}", *items)


class Step(NamedTuple):
    words: Words
    given: frozenset[Cell]  # the known mines that it counts on
    kept: tuple[Mention, ...] = ()  # groups from earlier steps that stay in sight

    def mentions(self, role: Role) -> list[Mention]:
        """What it names, each once, in the order of the sentence."""
        named = [word for word in self.words if isinstance(word, Mention)]
        first_of_each: dict[frozenset[Cell], Mention] = {}
        for mention in named:
            if mention.role is role and mention.cells:
                first_of_each.setdefault(mention.cells, mention)
        return list(first_of_each.values())


class Explanation(NamedTuple):
    """Why a cell is safe or a mine."""

    position: Position
    cell: Cell
    mined: bool
    pattern: str  # "counting", "1-1", "1-2", "chain" or "counter"
    numbers: tuple[Cell, ...]  # With the given mines, these prove it.
    given: frozenset[Cell]
    counted_by: dict[Cell, Cell]  # for each given mine with no flag, what forces it
    steps: list[Step]
    settles: Facts  # the cell, and any others that the steps settle with it
    is_told_in_full: bool = True  # False if the reader is left to try the cases

    @property
    def text(self) -> str:
        return " ".join(text_of(step.words) for step in self.steps)

    @property
    def groups(self) -> dict[str, frozenset[Cell]]:
        mentions = [m for step in self.steps for m in step.mentions(Role.GROUP)]
        return {mention.text: mention.cells for mention in sorted(mentions, key=str)}


class TooLong(Exception):
    """This way of telling a proof would need more letters than there are."""


class Writer:
    """Names for the parts of one proof, as the player sees them on the board."""

    def __init__(self, position: Position, noun: str, has_stars: bool) -> None:
        """`noun` is "mine" or "ghost". Stars are known mines that have no flag."""
        self.has_stars = has_stars
        self.position = position
        self.noun = noun
        self.letters: dict[frozenset[Cell], str] = {}

    def group(
        self, cells: Iterable[Cell], mined: bool | None = None, supposed: bool = False
    ) -> Mention:
        cells = frozenset(cells)
        if cells not in self.letters:
            if len(self.letters) == len(LETTERS):
                raise TooLong
            self.letters[cells] = LETTERS[len(self.letters)]
        return Mention(Role.GROUP, self.letters[cells], cells, mined, supposed)

    def shown(self, constraint: Constraint) -> int:
        """A clue's number on the board. Known mines make its need less than this."""
        if constraint.clue_cell == OFF_THE_BOARD:
            return constraint.mines
        row, col = constraint.clue_cell
        return int(self.position.rows[row][col])

    def names(self, constraints: Sequence[Constraint]) -> list[Mention]:
        """Such as "2" or "left 1": just enough to tell the numbers of a step apart."""
        mentions = []
        for constraint in constraints:
            if constraint.clue_cell == OFF_THE_BOARD:
                mentions.append(
                    Mention(Role.NUMBER, f"{self.noun} counter", frozenset())
                )
                continue
            number = self.shown(constraint)
            alike = [c.clue_cell for c in constraints if self.shown(c) == number]
            place = place_among(constraint.clue_cell, set(alike) - {OFF_THE_BOARD})
            text = f"{place} {number}".strip()
            mentions.append(
                Mention(Role.NUMBER, text, frozenset([constraint.clue_cell]))
            )
        return mentions

    def mines(self, count: int) -> str:
        return plural(count, self.noun)

    def needs(self, name: Mention, constraint: Constraint) -> Words:
        """The start of a sentence: what a number needs, with its subtraction shown."""
        need = constraint.mines
        if constraint.clue_cell == OFF_THE_BOARD:
            less = f", less each {MINE}," if self.has_stars else ""
            return say(f"The {{}}{less} leaves {self.mines(need)} to find", name)
        known = self.shown(constraint) - need
        if known:
            return say(
                f"The {{}} has {self.mines(known)} already, and needs {need} more", name
            )
        return say(f"The {{}} needs {self.mines(need)}", name)

    def claim(self, group: Mention) -> Words:
        """Such as "A is safe" or "every B is a mine"."""
        every = "every " if len(group.cells) > 1 else ""
        what = f"a {self.noun}" if group.mined else "safe"
        verb = "would be" if group.supposed else "is"
        return say(f"{every}{{}} {verb} {what}", group)


def place_among(cell: Cell, cells: set[Cell]) -> str:
    """A word that picks a cell out from up to three."""
    if len(cells) == 1:
        return ""
    rows = sorted({row for row, _ in cells})
    cols = sorted({col for _, col in cells})
    if len(cols) == len(cells):
        return ACROSS[len(cells)][cols.index(cell[1])]
    if len(rows) == len(cells):
        return DOWN[len(cells)][rows.index(cell[0])]
    return IN_ORDER[sorted(cells).index(cell)]


class Sentence(NamedTuple):
    words: Words
    parts: Sequence[Constraint]  # the numbers that it uses
    kept: tuple[Mention, ...] = ()


class Draft(NamedTuple):
    """One way to tell a proof."""

    sentences: list[Sentence]
    settles: Facts
    pattern: str = "chain"
    is_told_in_full: bool = True
