"""How long a viewer needs to read what a scene says."""

from sweeper.coach.marks import Frame, Meaning, Words, text_of
from sweeper.modes.replies import Detail, Ended, Part
from sweeper.modes.scene import Scene

WORDS_A_SECOND = 4
LOOKING_SECONDS = 1.0  # to find the marks on the board
ODDS_KEY_WORDS = 24  # in the line that tells how odds are drawn, at its longest
WORDS_ROUND_A_CELL = 2  # A front end may write > as "the > cell".


def seconds_for_text(text: str) -> float:
    """Return the time that it takes to read plain text, which has no marks."""
    return len(text.split()) / WORDS_A_SECOND


def seconds_for_words(words: Words) -> float:
    """Return the time that it takes to read a sentence that has marks in it."""
    marks = [word for word in words if not isinstance(word, str)]
    cells = [mark for mark in marks if mark.meaning in (Meaning.HINT, Meaning.CHOSEN)]
    extra_words = WORDS_ROUND_A_CELL * len(cells)
    return seconds_for_text(text_of(words)) + extra_words / WORDS_A_SECOND


def seconds_for(part: Part) -> float:
    """Return the time to read one part of a reply. A proof on request takes none."""
    match part:
        case str(text) | Detail(text):
            return seconds_for_text(text)
        case Frame(words):
            return seconds_for_words(words) + LOOKING_SECONDS
        case Ended(_, rest):
            return seconds_for_words((part.outcome(), *rest)) + LOOKING_SECONDS
    return 0.0


def seconds_to_read(scene: Scene) -> float:
    """Return the time that it takes to read a scene's message and find its marks."""
    return sum(map(seconds_for, scene.says))
