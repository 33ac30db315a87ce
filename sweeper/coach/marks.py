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
    """What a mark says of its cells.

    The value is the mark's symbol, except where each mark has a text of its own.
    """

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
    """Some cells that are pointed out, and the text that stands for them."""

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
        """The marks that the sentence names, each once."""
        return list(dict.fromkeys(w for w in self.words if isinstance(w, Mark)))

    @property
    def marks(self) -> list[Mark]:
        """All the marks that are drawn. A later mark covers an earlier one."""
        return [*self.kept, *self.named]


def marked(meaning: Meaning, cells: Iterable[Cell]) -> Mark:
    """A mark on some cells, shown by the symbol of its meaning."""
    return Mark(meaning, frozenset(cells), meaning.value)


def proved(cells: Iterable[Cell], mined: bool) -> Mark:
    """A mark on cells that are proved to be mines or, if not `mined`, safe."""
    return marked(Meaning.MINE if mined else Meaning.SAFE, cells)


def proved_marks(facts: dict[Cell, bool], shade: int = 0) -> tuple[Mark, ...]:
    """A mark for the mines among some facts, and one for the safe cells."""
    mines = [cell for cell, mined in facts.items() if mined]
    safe = [cell for cell, mined in facts.items() if not mined]
    marks = (proved(mines, mined=True), proved(safe, mined=False))
    return tuple(mark._replace(shade=shade) for mark in marks if mark.cells)


def number(cell: Cell, clue: object, place: int = 0) -> Mark:
    """A mark on a number. Its `place` in the sentence picks its brackets and shade."""
    opening, closing = BRACKETS[place]
    return Mark(Meaning.NUMBER, frozenset([cell]), f"{opening}{clue}{closing}", place)


def digit_of(number: Mark) -> str:
    """What a marked number shows, without its brackets."""
    return number.text[1:-1]


def group(cells: Iterable[Cell], place: int = 0) -> Mark:
    """A mark on hidden cells under one letter. `place` picks the letter and shade."""
    return Mark(Meaning.GROUP, frozenset(cells), LETTERS[place], place)


def hinted(cell: Cell, text: str = "?") -> Mark:
    """A mark on the cell that the player is asked to work out."""
    return Mark(Meaning.HINT, frozenset([cell]), text)


def chosen(cell: Cell) -> Mark:
    """A mark on the cell of a move."""
    return Mark(Meaning.CHOSEN, frozenset([cell]), ">")


def waiting(cell: Cell, depth: int) -> Mark:
    """A mark on a cell whose call of the flood is waiting, showing the call's depth.

    The shade goes by column, so that figures side by side can be told apart.
    """
    _, col = cell
    return Mark(Meaning.PATH, frozenset([cell]), f"~{depth}", shade=col)


def touch(one: Cell, other: Cell) -> bool:
    """Whether two cells are neighbours."""
    rows_apart = abs(one[0] - other[0])
    cols_apart = abs(one[1] - other[1])
    return max(rows_apart, cols_apart) == 1


def say(template: str, *parts: str | Mark | Words) -> Words:
    """Put each part in place of a {} of the template."""
    first, *texts = template.split("{}")
    words: list[str | Mark] = [first]
    for part, text in zip(parts, texts, strict=True):
        if isinstance(part, str | Mark):
            words.append(part)
        else:
            words.extend(part)
        words.append(text)
    return tuple(word for word in words if word != "")


def joined_by_and(items: Sequence[Mark | Words]) -> Words:
    """Join items into a list in words, such as "A", "A and B", or "A, B and C"."""
    # The template has a {} for each item: three give "{}, {} and {}".
    start = ", ".join(["{}"] * (len(items) - 1))
    return say(start + " and {}" if start else "{}", *items)


def text_of(words: Words) -> str:
    """A sentence as plain text, with each mark written as its text."""
    return "".join(word if isinstance(word, str) else word.text for word in words)
