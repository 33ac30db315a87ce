"""What can be marked on a board, and sentences that point at the marks.

Each meaning has one symbol, wherever it is used. A sentence holds the very marks that
are drawn, so the picture and the words cannot disagree.
"""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from minesweeper import Cell

# They tell numbers apart in plain text. The full screen uses styles instead.
BRACKETS = (("[", "]"), ("(", ")"), ("{", "}"))
# They leave out those that boards use, or that look like digits.
LETTERS = "ABCDEGJKLNPRTUVWYZ"
EARLIER = 1  # the shade of what an earlier frame has proved


class Meaning(Enum):
    """The values are the symbols, except where each mark has a text of its own."""

    NUMBER = "a number that a proof rests on"
    GROUP = "hidden cells under one letter"
    HINT = "a cell to work out"
    CHOSEN = "the cell of a move"
    PATH = "a call of the flood that is waiting"
    SAFE = "+"
    MINE = "!"
    IF_SAFE = "+?"  # This and the next hold only under a supposition.
    IF_MINE = "!?"
    BEST_GUESS = "$"
    SET_ASIDE = "#"
    RETURNING = "^"  # a call of the flood, as it returns


class Mark(NamedTuple):
    meaning: Meaning
    cells: frozenset[Cell]
    text: str
    shade: int = 0  # Numbers and groups take turns at a few colours.


Words = tuple[str | Mark, ...]


class Frame(NamedTuple):
    """One idea: a sentence, and what else stays drawn while it is read."""

    words: Words
    kept: tuple[Mark, ...] = ()

    @property
    def named(self) -> list[Mark]:
        return list(dict.fromkeys(w for w in self.words if isinstance(w, Mark)))

    @property
    def marks(self) -> list[Mark]:
        """All that is drawn. A later mark covers an earlier one."""
        return [*self.kept, *self.named]


def marked(meaning: Meaning, cells: Iterable[Cell]) -> Mark:
    return Mark(meaning, frozenset(cells), meaning.value)


def proved(cells: Iterable[Cell], mined: bool) -> Mark:
    return marked(Meaning.MINE if mined else Meaning.SAFE, cells)


def proved_marks(facts: dict[Cell, bool], shade: int = 0) -> tuple[Mark, ...]:
    """A mark for the mines among some facts, and one for the safe cells."""
    marks = (proved((c for c in facts if facts[c] == m), m) for m in (True, False))
    return tuple(mark._replace(shade=shade) for mark in marks if mark.cells)


def number(cell: Cell, clue: object, place: int = 0) -> Mark:
    """`place` is its turn among the numbers of one sentence."""
    opening, closing = BRACKETS[place]
    return Mark(Meaning.NUMBER, frozenset([cell]), f"{opening}{clue}{closing}", place)


def digit_of(number: Mark) -> str:
    """What a marked number shows, without its brackets."""
    return number.text[1:-1]


def group(cells: Iterable[Cell], place: int = 0) -> Mark:
    return Mark(Meaning.GROUP, frozenset(cells), LETTERS[place], place)


def hinted(cell: Cell, text: str = "?") -> Mark:
    return Mark(Meaning.HINT, frozenset([cell]), text)


def chosen(cell: Cell) -> Mark:
    return Mark(Meaning.CHOSEN, frozenset([cell]), ">")


def waiting(cell: Cell, depth: int) -> Mark:
    """A call of the flood that waits. Shades go by column, to keep figures apart."""
    _, col = cell
    return Mark(Meaning.PATH, frozenset([cell]), f"~{depth}", shade=col)


def touch(one: Cell, other: Cell) -> bool:
    """Whether two cells are neighbours."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def say(template: str, *parts: str | Mark | Words) -> Words:
    """Put each part in place of a {} of the template."""
    first, *texts = template.split("{}")
    words: list[str | Mark] = [first]
    for part, text in zip(parts, texts, strict=True):
        words += [part] if isinstance(part, str | Mark) else part
        words.append(text)
    return tuple(filter(None, words))


def joined_by_and(items: Sequence[Mark | Words]) -> Words:
    """Such as "A", "A and B", or "A, B and C"."""
    start = ", ".join(["{}"] * (len(items) - 1))
    return say(f"{start} and {{}}" if start else "{}", *items)


def text_of(words: Words) -> str:
    return "".join(word if isinstance(word, str) else word.text for word in words)
