"""Frames with no picture. Each mark is put into words at the place where it is used.

A line is heard once, so it leans on no letter or symbol, and starts with no list.
"""

import re
from collections.abc import Iterable

from minesweeper import Cell, name
from sweeper.coach.marks import Frame, Mark, Meaning, Words, digit_of, touch
from sweeper.english import sentences
from sweeper.typed.places import is_long, located, numbers_at

# What one cell is called that has such a mark, and what several are.
FACTS = {
    Meaning.MINE: ("proved {noun}", "proved {noun}s"),
    Meaning.SAFE: ("proved safe cell", "proved safe cells"),
    Meaning.IF_MINE: ("supposed {noun}", "supposed {noun}s"),
    Meaning.IF_SAFE: ("supposed safe cell", "supposed safe cells"),
}
SUPPOSED = (Meaning.IF_MINE, Meaning.IF_SAFE)
BARE_SYMBOL = re.compile(r"(?<=\beach )[+!]\??")  # as in "Apart from each +"
LIT_NUMBERS = re.compile(r"\blit numbers")
AFTER_ARTICLE = re.compile(r"\b(the|this|that|its|an?|other|last|same) $", re.I)
AFTER_EACH = re.compile(r"\b(each|every) $", re.I)
AT_SENTENCE_START = re.compile(r"(^|[.?!] )$")
BEFORE_NOUN = re.compile(r" cells?\b")


def aloud(frames: Iterable[Frame], noun: str = "mine") -> list[str]:
    """Put each frame into one spoken line. A line may rely on those before it."""
    lines = []
    heard: set[Cell] = set()
    owners: dict[Mark, str] = {}
    for frame in frames:
        shorter = frame._replace(words=with_lists_counted(frame.words))
        lines.append(SpokenFrame(shorter, noun, heard, owners).line())
        owners |= owners_in(frame)
    return lines


def owners_in(frame: Frame) -> dict[Mark, str]:
    """Map the group that a frame ends on to the digit of the number that limits it.

    The result is empty unless the frame names just one number, and ends on a group.
    """
    numbers = [mark for mark in frame.named if mark.meaning is Meaning.NUMBER]
    if len(numbers) != 1 or frame.named[-1].meaning is not Meaning.GROUP:
        return {}
    return {frame.named[-1]: digit_of(numbers[0])}


def with_lists_counted(words: Words) -> Words:
    """The words, with "A, B and C" as "Those 3 groups", which is easier to hear."""
    if ", " not in words or " and " not in words:
        return words
    # The list runs from the word before the first comma to the one after "and".
    first = words.index(", ") - 1
    last = words.index(" and ") + 1
    marks = [word for word in words[first : last + 1] if isinstance(word, Mark)]
    if {mark.meaning for mark in marks} != {Meaning.GROUP}:
        return words
    groups = f"Those {len(marks)} groups, which share no cell,"
    return (*words[:first], groups, *words[last + 1 :])


def marks_and_texts(words: Words) -> list[tuple[Mark | None, str]]:
    """Pair each mark with the text up to the next. The opening text gets None."""
    pieces: list[tuple[Mark | None, str]] = [(None, "")]
    for word in words:
        if isinstance(word, Mark):
            pieces.append((word, ""))
        else:
            mark, text = pieces.pop()
            pieces.append((mark, text + word))
    return pieces


class SpokenFrame:
    """One frame, as it is being put into words."""

    def __init__(
        self, frame: Frame, noun: str, heard: set[Cell], owners: dict[Mark, str]
    ) -> None:
        """`heard` has the marked cells that have been named so far. It is added to.

        `owners` has each earlier group, with the digit of the number that told of it.
        """
        self.owners = owners
        self.frame = frame
        self.noun = noun
        self.heard = heard
        self.placed: set[Mark] = set()  # in this frame
        self.asides: list[str] = []  # to follow the sentence that is being read
        # As on the board, a later mark covers an earlier one.
        self.drawn = {cell: mark.meaning for mark in frame.kept for cell in mark.cells}
        for mark in frame.named:
            heard.update(mark.cells)
            for cell in mark.cells:
                self.drawn.pop(cell, None)

    def kept(self, meaning: Meaning) -> list[Cell]:
        """The cells that are drawn with this meaning, but not named by the sentence."""
        return [cell for cell in self.drawn if self.drawn[cell] is meaning]

    def unheard(self, meaning: Meaning) -> list[Cell]:
        """The cells of `kept` that the listener has not yet been told of."""
        return [cell for cell in self.kept(meaning) if cell not in self.heard]

    def line(self) -> str:
        """The whole frame in words, with what only its picture would have shown."""
        text = ""
        for mark, after in marks_and_texts(self.frame.words):
            if mark is None:
                text += self.without_pointing(after)
                continue
            phrase, after = self.phrase(mark, text, after)
            self.placed.add(mark)
            if AT_SENTENCE_START.search(text):
                phrase = phrase[0].upper() + phrase[1:]
            text += phrase + self.with_asides(self.without_pointing(after))
        return sentences(text, *self.asides, *self.afterwords())

    def with_asides(self, text: str) -> str:
        """Insert the waiting asides after the first sentence that ends in this text."""
        ending, stop, rest = text.partition(". ")
        if not stop:
            return text
        told = "".join(f"{aside} " for aside in self.asides)
        self.asides.clear()
        return f"{ending}. {told}{rest}"

    def without_pointing(self, text: str) -> str:
        """Reword text that points at the picture, such as "the lit numbers"."""
        text = BARE_SYMBOL.sub(lambda found: self.called(Meaning(found[0]), 1), text)
        numbers = self.kept(Meaning.NUMBER)
        if numbers and LIT_NUMBERS.search(text):
            self.heard.update(numbers)
            return LIT_NUMBERS.sub(numbers_at(numbers), text)
        return text

    def afterwords(self) -> list[str]:
        """Closing sentences for the lit numbers and supposed cells not yet told of."""
        parts = []
        if numbers := self.unheard(Meaning.NUMBER):
            parts.append(f"Keep in mind the {numbers_at(numbers)}.")
            self.heard.update(numbers)
        supposed = {meaning: self.unheard(meaning) for meaning in SUPPOSED}
        if facts := self.facts_in_words(supposed):
            parts.append(f"This is with {facts}.")
        return parts

    def called(self, meaning: Meaning, count: int) -> str:
        """What `count` cells with this meaning are called, such as "proved mines"."""
        one, several = FACTS[meaning]
        return (one if count == 1 else several).format(noun=self.noun)

    def facts_in_words(self, facts: dict[Meaning, list[Cell]]) -> str:
        """Name and place cells, as in "the supposed mine at row 1, column 2"."""
        parts = []
        for meaning, cells in facts.items():
            if cells:
                parts.append(f"the {self.called(meaning, len(cells))} {located(cells)}")
                self.heard.update(cells)
        return " and ".join(parts)

    # One mark

    def phrase(self, mark: Mark, before: str, after: str) -> tuple[str, str]:
        """Put a mark into words that fit between the texts `before` and `after`.

        Return those words, and the part of `after` that they have not used up.
        """
        if mark.meaning is Meaning.NUMBER:
            article = "" if AFTER_ARTICLE.search(before) else "the "
            return article + self.number(mark, before, after), after
        where = located(mark.cells)
        if noun := BEFORE_NOUN.match(after):  # "the A cells"
            counted = "cell" if len(mark.cells) == 1 else "cells"
            if self.needs_no_place(mark):
                return f"same {counted}", after[noun.end() :]
            return f"{counted} {where}", after[noun.end() :]
        if before.endswith(("cell, ", "cells, ")) and after.startswith((",", ".")):
            return where, after  # "that cell, !, is a mine"
        if before.endswith("marked ") and mark.meaning in FACTS:  # "2 are marked !"
            article = "a " if len(mark.cells) == 1 else ""
            called = self.called(mark.meaning, len(mark.cells))
            place = "" if is_long(mark.cells) else f" {where}"
            return f"as {article}{called}{place}", after
        if AFTER_EACH.search(before):
            return f"cell {where}", after
        if len(mark.cells) == 1:
            return name(min(mark.cells)), after
        if mark.meaning is not Meaning.GROUP:
            return f"the cells {where}", after
        # A letter takes a singular verb, as in "A holds 1", so its noun must too.
        whole = "pair" if len(mark.cells) == 2 else "group"
        if self.needs_no_place(mark):
            return f"that {whole}", after
        if mark in self.owners:
            return f"the {self.owners[mark]}'s {whole} {where}", after
        return f"the {whole} {where}", after

    def number(self, mark: Mark, before: str, after: str) -> str:
        """Name a number, its place, and the proved or supposed cells next to it."""
        cell = min(mark.cells)
        if self.needs_no_place(mark):
            return digit_of(mark)
        text = f"{digit_of(mark)} at {name(cell)}"
        if mark in self.placed:
            return text
        around = {
            meaning: [near for near in self.kept(meaning) if touch(near, cell)]
            for meaning in FACTS
        }
        if facts := self.facts_in_words(around):
            if before.endswith("The ") and after.startswith(" "):
                return f"{text}, next to {facts},"
            # In the middle of a sentence, they would break its thread.
            self.asides.append(f"The {text} is next to {facts}.")
        return text

    def needs_no_place(self, mark: Mark) -> bool:
        """Whether this frame has said where a mark is, and names no other like it."""
        alike = [other for other in self.frame.named if other.meaning is mark.meaning]
        if mark.meaning is Meaning.NUMBER:
            alike = [other for other in alike if digit_of(other) == digit_of(mark)]
        return mark in self.placed and alike == [mark]
