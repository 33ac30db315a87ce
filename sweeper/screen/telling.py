"""A reply as pages, each with a short message and the marks that go with it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from minesweeper import Cell, Game
from sweeper.coach.marks import Frame, Mark, Meaning, Words, chosen, say, touch
from sweeper.modes.replies import (
    Detail,
    Ended,
    Flooded,
    Hinted,
    Idle,
    Instruction,
    LineToKeep,
    Made,
    MinesShown,
    Moved,
    NewBoard,
    Offer,
    Part,
    Reply,
    Slide,
    Wait,
)
from sweeper.rules.moves import Action
from sweeper.screen.text import Span, Text
from sweeper.screen.theme import MARK_STYLES, sign_of, style_of

if TYPE_CHECKING:
    from sweeper.guessing.analysis import Analysis

HOW_TO = {
    Action.REVEAL: "click it, or press Enter with the cursor on it.",
    Action.MARK: "right-click it, or press Space with the cursor on it.",
}


@dataclass
class Page:
    """One page of a message: its lines, and what the board shows while it is read."""

    lines: list[Text] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    boards: Game | None = None  # in place of the scene's
    odds: "Analysis | None" = None
    line_to_share: str = ""
    is_slide: bool = False
    next_up: str = ""  # what turning it leads to, if it must be turned
    cell_to_play: Cell | None = None  # if it tells the player which move to make

    @property
    def focus(self) -> Cell | None:
        """A cell that the page speaks of, and that should be brought into sight."""
        return min(self.marks[-1].cells, default=None) if self.marks else None


def coloured(words: Words) -> list[Span]:
    """A sentence in which each mark looks as it does on the board."""
    spans = []
    for word in words:
        if isinstance(word, str):
            spans.append(Span(word))
        elif word.meaning in (Meaning.HINT, Meaning.CHOSEN):
            spans += [Span("the "), Span(word.text, style_of(word)), Span(" cell")]
        else:
            spans.append(Span(sign_of(word), style_of(word)))
    return spans


def with_groups_apart(frame: Frame) -> Frame:
    """The frame, recoloured where two groups that touch would have the same colour."""
    colours = len(MARK_STYLES[Meaning.GROUP])
    shaded: dict[Mark, Mark] = {}
    for mark in dict.fromkeys(frame.marks):  # each mark once, in order
        if mark.meaning is Meaning.GROUP:
            taken = {other.shade for other in shaded.values() if meet(mark, other)}
            # Try the group's own colour first, and then each of the others in turn.
            turns = [(mark.shade + step) % colours for step in range(colours)]
            free = [shade for shade in turns if shade not in taken]
            shaded[mark] = mark._replace(shade=free[0] if free else turns[0])
    words = [w if isinstance(w, str) else shaded.get(w, w) for w in frame.words]
    kept = [shaded.get(mark, mark) for mark in frame.kept]
    return Frame(tuple(words), tuple(kept))


def meet(one: Mark, other: Mark) -> bool:
    """Whether a cell of one mark is next to a cell of the other."""
    return any(touch(cell, near) for cell in one.cells for near in other.cells)


def pages_of(reply: Reply) -> list[Page]:
    """Divide a reply into the pages that show it. There is always at least one."""
    pages = [Page()]
    for part in reply:
        if isinstance(part, Slide):
            add_slide(pages, part)
        elif isinstance(part, Wait):
            for page in pages:
                page.next_up = page.next_up or "go on"
            pages[-1].next_up = part.next_up
            pages.append(Page())
        elif isinstance(part, Detail):
            pages[0].lines.append([Span(part.text, "faint")])
        elif isinstance(part, LineToKeep) and part.is_to_share:
            pages[0].line_to_share = part.text
        elif isinstance(part, Offer):
            for page in pages:
                if not page.next_up:  # One that waits has all its offers already.
                    page.offers.append(part)
        else:
            add_part(pages[-1], part)
    return [page for page in pages if page.lines] or pages[:1]


def add_slide(pages: list[Page], slide: Slide) -> None:
    """Add a page for each frame of a slide. The first also has the slide's lead."""
    lead = Frame(slide.lead)
    for frame in map(with_groups_apart, slide.frames or [Frame(())]):
        if pages[-1].is_slide:
            pages.append(Page())
        page = pages[-1]
        page.is_slide = True
        page.boards = slide.boards
        page.odds = slide.odds
        page.lines += [coloured(each.words) for each in (lead, frame) if each.words]
        page.marks += lead.marks + frame.marks
        lead = Frame(())


def add_part(page: Page, part: Part) -> None:
    """Add one part of a reply to a page, in the words that the full screen uses."""
    match part:
        case str(text):
            page.lines.append(text)
        case Frame(words):
            page.lines.append(coloured(words))
            page.marks += part.marks
            if any(mark.meaning is not Meaning.NUMBER for mark in part.named):
                page.is_slide = True
        case Instruction(verb, action, cell):
            words = say(verb + " {}: " + HOW_TO[action], chosen(cell))
            page.lines.append(coloured(words))
            page.cell_to_play = cell
        case Hinted(mark, numbers, how, is_flagged):
            task = "Look again at your flag on {}" if is_flagged else "Look at {}"
            where = ", and at the lit numbers" if numbers else ""
            page.lines.append(coloured(say(f"{task}{where}. {how}", mark)))
            page.lines.append("Press t again to have the move made, and to see why.")
        case Made(_, has_proof):
            why = " Here is why, on the board as it was." if has_proof else ""
            page.lines.append(f"The move is made.{why}")
        case Ended(_, rest):
            page.lines.append([Span(part.outcome(), "bold"), *coloured(rest)])
            page.marks += Frame(rest).marks
            page.is_slide = True
        case Moved() | Idle() | MinesShown() | NewBoard():
            pass  # The board itself shows these, so they need no words.
        case Flooded() | LineToKeep():
            pass  # `screen/loop.py` opens the trace, and keeps the line for the end.
