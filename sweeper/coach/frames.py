"""The frames that tell counting and pairs. Each rests on one number or one pair."""

from minesweeper import plural
from solver import Constraint
from sweeper.coach.logic import compared, remainder
from sweeper.coach.marks import EARLIER, Frame, Meaning, Words, group, proved, say
from sweeper.coach.wording import Wording


def counting_frame(part: Constraint, wording: Wording) -> Frame:
    noun = wording.noun
    size = len(part.cells)
    start = "The {}"
    if part.mines == wording.shown(part) == size:
        reason = f"touches only {plural(size, 'hidden cell')}"
        if len(wording.cells_round(part)) > size:
            start = f"Apart from each {Meaning.SAFE.value}, the {{}}"
    elif part.mines:
        reason = f"{wording.needs(part)}, and has only {plural(size, 'cell')} left"
    elif wording.shown(part) == 0:
        reason = f"touches no {noun} at all"
    else:
        shown = wording.shown(part)
        reason = f"already touches its {noun if shown == 1 else wording.mines(shown)}"
    which = "its other" if part.mines == 0 else "that" if size == 1 else "those"
    claim = wording.claim(proved(part.cells, mined=part.mines > 0), which)
    return Frame(say(f"{start} {reason}, so {{}}.", wording.name(part), claim))


def pair_frames(
    more: Constraint, fewer: Constraint, with_safe: bool, wording: Wording
) -> list[Frame]:
    """The mines that a pair settles, and then, if they are wanted, its safe cells."""
    own = more.cells - fewer.cells
    if not own:
        return [Frame(inside_words(more, fewer, wording.names([more, fewer]), wording))]
    fewer_name, more_name = wording.names([fewer, more])
    mines = proved(own, mined=True)
    limit = f"{fewer.mines} of the {{}} cells can be {wording.noun}s"
    if fewer.mines == 1:
        limit = f"one of the {{}} cells can be a {wording.noun}"
    words = say(
        f"The {{}} {wording.needs(fewer)}, so only {limit}. "
        f"The {{}} {wording.needs(more)}, so {{}}.",
        fewer_name,
        group(more.cells & fewer.cells),
        more_name,
        wording.claim(mines, "its other"),
    )
    frames = [Frame(words)]
    if with_safe and fewer.cells - more.cells:
        rest = remainder(more, dict.fromkeys(own, True))
        words = inside_words(rest, fewer, [more_name, fewer_name], wording)
        frames.append(Frame(words, kept=(mines._replace(shade=EARLIER),)))
    return frames


def inside_words(
    inner: Constraint, outer: Constraint, names: list[Words], wording: Wording
) -> Words:
    """One number's cells lie inside another's, and hold all the mines that it needs."""
    those = f"That {wording.noun} touches" if inner.mines == 1 else "Those touch"
    return say(
        f"The {{}} {wording.needs(inner)}, in the {{}} cells. {those} the {{}} too, "
        f"which {wording.needs(outer, only=True)}. So {{}}.",
        names[0],
        group(inner.cells),
        names[1],
        wording.claim(proved(compared(inner, outer), mined=False), "its other"),
    )
