"""The frames that tell counting and pairs. Each rests on one number or one pair."""

from minesweeper import plural
from solver import Constraint
from sweeper.coach.logic import compared, remainder
from sweeper.coach.marks import EARLIER, Frame, Meaning, Words, group, proved, say
from sweeper.coach.wording import Wording


def counting_frame(part: Constraint, wording: Wording) -> Frame:
    """The frame in which one number alone settles all its hidden cells."""
    noun = wording.noun
    size = len(part.cells)
    start = "The {}"
    if part.mines == wording.shown(part) == size:
        reason = f"touches only {plural(size, 'hidden cell')}"
        touches_proved_safe = len(wording.cells_round(part)) > size
        if touches_proved_safe:
            start = "Apart from each " + Meaning.SAFE.value + ", the {}"
    elif part.mines:
        reason = f"{wording.needs(part)}, and has only {plural(size, 'cell')} left"
    elif wording.shown(part) == 0:
        reason = f"touches no {noun} at all"
    else:
        shown = wording.shown(part)
        reason = f"already touches its {noun if shown == 1 else wording.mines(shown)}"
    if part.mines == 0:
        which = "its other"
    elif size == 1:
        which = "that"
    else:
        which = "those"
    claim = wording.claim(proved(part.cells, mined=part.mines > 0), which)
    subject = say(start, wording.name(part))
    return Frame(say("{} {}, so {}.", subject, reason, claim))


def pair_frames(
    more: Constraint, fewer: Constraint, with_safe: bool, wording: Wording
) -> list[Frame]:
    """The frames for a pair of numbers, of which `more` needs no fewer mines.

    The mines that the pair settles come first. Its safe cells follow if `with_safe` is
    true, or if it settles no mine.
    """
    own = more.cells - fewer.cells
    if not own:
        return [Frame(inside_words(more, fewer, wording.names([more, fewer]), wording))]
    fewer_name, more_name = wording.names([fewer, more])
    mines = proved(own, mined=True)
    shared = group(more.cells & fewer.cells)
    if fewer.mines == 1:
        limit = say("one of the {} cells can be a {}", shared, wording.noun)
    else:
        how_many = str(fewer.mines)
        limit = say(
            "{} of the {} cells can be {}", how_many, shared, wording.noun + "s"
        )
    claim = wording.claim(mines, "its other")
    first = say("The {} {}, so only {}.", fewer_name, wording.needs(fewer), limit)
    second = say("The {} {}, so {}.", more_name, wording.needs(more), claim)
    frames = [Frame(say("{} {}", first, second))]
    if with_safe and fewer.cells - more.cells:
        rest = remainder(more, dict.fromkeys(own, True))
        words = inside_words(rest, fewer, [more_name, fewer_name], wording)
        frames.append(Frame(words, kept=(mines._replace(shade=EARLIER),)))
    return frames


def inside_words(
    inner: Constraint, outer: Constraint, names: list[Words], wording: Wording
) -> Words:
    """Explain that `outer` gets all its mines from the cells of `inner`.

    Those cells lie inside its own, so the rest of its cells are safe.
    """
    those = f"That {wording.noun} touches" if inner.mines == 1 else "Those touch"
    inner_name, outer_name = names
    shared = group(inner.cells)
    outer_needs = wording.needs(outer, only=True)
    first = say("The {} {}, in the {} cells.", inner_name, wording.needs(inner), shared)
    second = say("{} the {} too, which {}.", those, outer_name, outer_needs)
    claim = wording.claim(proved(compared(inner, outer), mined=False), "its other")
    return say("{} {} So {}.", first, second, claim)
