"""A reply in lines of text: with small pictures or, for a screen reader, with none."""

import sys

from minesweeper import MINE, Cell, Game, mistakes_text, name
from sweeper.coach.marks import Frame, Mark, Words, text_of
from sweeper.english import names, sentences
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
from sweeper.modes.scene import Scene
from sweeper.rules.moves import Action
from sweeper.typed import pictures, spoken
from sweeper.typed.aloud import aloud
from sweeper.typed.places import MOST_LISTED, numbers_at


def marks_in(reply: Reply) -> list[Mark]:
    """The marks that a reply puts on the scene's own board."""
    return [mark for part in reply if isinstance(part, Frame) for mark in part.marks]


def by_name(words: Words) -> str:
    """A remark, with the names of its cells in place of its marks."""
    return "".join(w if isinstance(w, str) else some_names(w) for w in words)


def some_names(mark: Mark) -> str:
    """Name a mark's cells or, if they are many, count them and name the two ends."""
    cells = mark.cells
    if len(cells) <= MOST_LISTED:
        return names(cells)
    return f"{len(cells)} cells, from {name(min(cells))} to {name(max(cells))}"


def proof_lines(
    frames: tuple[Frame, ...], boards: Game, is_spoken: bool, noun: str = "mine"
) -> list[str]:
    """Tell each frame of a proof, with a small picture if it can, or else in words."""
    lines = []
    for frame, in_words in zip(frames, aloud(frames, noun), strict=True):
        picture = [] if is_spoken else pictures.cut_out(boards, frame.marks)
        if picture:
            lines += [*picture, text_of(frame.words)]
        else:
            lines.append(in_words)
    return lines


def result_first(reply: Reply) -> Reply:
    """Reorder a reply, so that what a move shows is heard before the remarks on it."""
    for place, part in enumerate(reply):
        if isinstance(part, Moved):
            return [part, *reply[:place], *reply[place + 1 :]]
        if not isinstance(part, str):
            break
    return reply


class Teller:
    """A teller turns the replies about one scene into lines of text."""

    def __init__(
        self, scene: Scene, is_spoken: bool, played: Cell | None = None
    ) -> None:
        self.played = played or scene.last_cell  # A hint's move has no typed cell.
        self.scene = scene
        self.is_spoken = is_spoken

    def lines(self, reply: Reply) -> list[str]:
        """The lines that tell a whole reply, with empty ones left out."""
        parts = result_first(reply) if self.is_spoken else reply
        return [line for part in parts for line in self.lines_of(part) if line]

    def lines_of(self, part: Part) -> list[str]:
        """The lines that tell one part of a reply. Some parts need none."""
        scene = self.scene
        match part:
            case str(text) | Detail(text) | LineToKeep(text) | Made(text):
                return [text]
            case Frame(words):
                return aloud([part], scene.noun) if self.is_spoken else [text_of(words)]
            case Slide():
                return self.slide_lines(part)
            case Idle(reason):
                return [f"Nothing happened: {reason}."]
            case Flooded(game):
                calls = game.trace(briefly=sys.stdout.isatty()).split("\n")
                return list(map(call_in_words, calls)) if self.is_spoken else calls
            case Hinted():
                return [self.hint_text(part)]
            case Instruction(verb, action, (row, col)):
                flag = "f " if action is Action.MARK else ""
                return [f"{verb} {name((row, col))}: type {flag}{row + 1} {col + 1}"]
            case Ended(_, rest):
                where = mistakes_text(scene.boards).replace("Mine", scene.noun.title())
                return [part.outcome() + by_name(rest), where.strip()]
            case Offer(word, purpose, which):
                return [f"Type {sentences(word, which)} to {purpose}."]
            case NewBoard(heading) if heading:
                return [heading, *spoken.whole(scene)] if self.is_spoken else [heading]
            case Moved(changed) if self.is_spoken:
                return [spoken.move(scene, self.played, changed)]
            case MinesShown(layout) if self.is_spoken:
                return [spoken.mines(layout)]
            case Wait():
                pass  # It has no words. `typed/loop.py` prints the board at it.
        return []

    def slide_lines(self, slide: Slide) -> list[str]:
        """The lines of a slide: its lead, any odds or board, and then its frames."""
        noun = self.scene.noun
        lead = Frame(slide.lead)
        lines = aloud([lead], noun) if self.is_spoken else [by_name(slide.lead)]
        boards = slide.boards or self.scene.boards
        mines = boards.cells_showing(MINE)
        if slide.odds:
            lines += pictures.odds_lines(boards, slide.odds, self.is_spoken)
        elif slide.boards and not slide.frames and not self.is_spoken:
            lines += pictures.grid(boards, lead.marks)
        elif slide.boards and mines and not self.scene.hunt:
            lines.append(f"Besides any flags, they are at {names(mines)}.")
        return lines + proof_lines(slide.frames, boards, self.is_spoken, noun)

    def hint_text(self, hint: Hinted) -> str:
        """The first stage of a hint, as a line that names the cell pointed out."""
        where = some_names(hint.mark)
        if hint.is_flagged:
            where = f"look again at your flag on {where}"
        look = ""
        if self.is_spoken and hint.numbers:
            look = f"Look at the {numbers_at(hint.numbers)}."
        title = "Hint" if self.is_spoken else f"Hint ({hint.mark.text})"
        again = "Ask again to have the move made."
        return sentences(f"{title}: {where}.", hint.how, look, again)


def call_in_words(line: str) -> str:
    """Reword a line of a trace with its depth, as a screen reader skips the bars."""
    *bars, call = line.split("| ")
    return f"Depth {len(bars)}: {call}."
