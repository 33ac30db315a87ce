"""Fitting a long proof into a few frames, by letting some hold two sentences."""

from itertools import pairwise

from sweeper.coach.marks import (
    BRACKETS,
    Frame,
    Mark,
    Meaning,
    digit_of,
    number,
    text_of,
)

LONGEST_TEXT = 150  # characters: two lines of a usual terminal


def packed(frames: list[Frame], most: int) -> list[Frame] | None:
    """Join frames until there are at most `most`. Return None if they do not fit."""
    frames = list(frames)
    while len(frames) > most:
        joins = {}
        for place, pair in enumerate(pairwise(frames)):
            if both := joined(*pair):
                joins[place] = both
        if not joins:
            return None
        place = min(joins, key=lambda place: len(text_of(joins[place].words)))
        frames[place : place + 2] = [joins[place]]
    return frames


def joined(first: Frame, second: Frame) -> Frame | None:
    """Two frames as one, if that is short, and no mark would hide another."""
    named = list(dict.fromkeys(first.named + second.named))
    numbers = [mark for mark in named if mark.meaning is Meaning.NUMBER]
    cells = [cell for mark in named for cell in mark.cells]
    words = (*first.words, " ", *second.words)
    has_room = len(text_of(words)) <= LONGEST_TEXT and len(numbers) <= len(BRACKETS)
    marks_overlap = len(set(cells)) < len(cells)
    if not has_room or marks_overlap or drops_a_mark(first, second):
        return None

    def with_own_brackets(word: str | Mark) -> str | Mark:
        if isinstance(word, str) or word not in numbers:
            return word
        cell = min(word.cells)  # A number's mark has just this one.
        return number(cell, digit_of(word), numbers.index(word))

    kept = tuple(dict.fromkeys(first.kept + second.kept))
    return Frame(tuple(map(with_own_brackets, words)), kept)


def drops_a_mark(first: Frame, second: Frame) -> bool:
    """Whether the second frame gives up something that the first has supposed."""
    return not supposed_in(first).issubset(supposed_in(second))


def supposed_in(frame: Frame) -> set[tuple[Meaning, object]]:
    """Each cell that a frame supposes something of, with what that is."""
    marks = [m for m in frame.marks if m.meaning in (Meaning.IF_MINE, Meaning.IF_SAFE)]
    return {(mark.meaning, cell) for mark in marks for cell in mark.cells}
