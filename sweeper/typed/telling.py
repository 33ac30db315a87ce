"""A reply in lines of text: with small pictures or, for a screen reader, with none."""

from minesweeper import MINE, Game, mistakes_text, name, plural
from sweeper.coach.marks import Frame, Mark, Meaning, Words, text_of
from sweeper.english import names, sentences
from sweeper.modes.replies import (
    Detail,
    Ended,
    Flooded,
    Hinted,
    Idle,
    Instruction,
    Keepsake,
    Made,
    MinesShown,
    Moved,
    NewBoard,
    Offer,
    Part,
    Reply,
    Slide,
)
from sweeper.modes.scene import Scene
from sweeper.rules.moves import Action
from sweeper.typed import pictures, spoken

MOST_LISTED = 12  # cells of one group that are read out
# A screen reader may pass over punctuation, so it hears letters in place of symbols.
SPOKEN_LETTERS = {
    Meaning.SAFE: "S",
    Meaning.MINE: "M",
    Meaning.IF_SAFE: "supposed S",
    Meaning.IF_MINE: "supposed M",
}


def marks_in(reply: Reply) -> list[Mark]:
    """The marks that a reply puts on the scene's own board."""
    return [mark for part in reply if isinstance(part, Frame) for mark in part.marks]


def by_name(words: Words) -> str:
    """A remark, with the names of its cells in place of its marks."""
    return "".join(w if isinstance(w, str) else some_names(w) for w in words)


def some_names(mark: Mark) -> str:
    cells = mark.cells
    if len(cells) <= MOST_LISTED:
        return names(cells)
    return f"{len(cells)} cells, from {name(min(cells))} to {name(max(cells))}"


def aloud(frame: Frame) -> str:
    """A frame with no picture. Numbers are placed, and letters explained first."""
    legend = {}
    text = ""
    for word in frame.words:
        if isinstance(word, str):
            text += word
        elif word.meaning is Meaning.NUMBER:
            text += f"{word.text[1:-1]} at {some_names(word)}"
        elif word.meaning in (Meaning.GROUP, *SPOKEN_LETTERS):
            letter = SPOKEN_LETTERS.get(word.meaning, word.text)
            legend[letter] = f"{letter.capitalize()} is {some_names(word)}."
            text += letter
        else:
            text += some_names(word)
    lit = [
        mark
        for mark in frame.kept
        if mark.meaning is Meaning.NUMBER and mark not in frame.named
    ]
    if lit:
        text += f" The lit numbers are at {names(min(mark.cells) for mark in lit)}."
    return sentences(*legend.values(), text)


def proof_lines(frames: tuple[Frame, ...], boards: Game, is_spoken: bool) -> list[str]:
    lines = []
    for frame in frames:
        picture = [] if is_spoken else pictures.cut_out(boards, frame.marks)
        lines += [*picture, text_of(frame.words)] if picture else [aloud(frame)]
    return lines


class Teller:
    def __init__(self, scene: Scene, is_spoken: bool) -> None:
        self.scene = scene
        self.is_spoken = is_spoken

    def lines(self, reply: Reply) -> list[str]:
        return [line for part in reply for line in self.lines_of(part) if line]

    def lines_of(self, part: Part) -> list[str]:
        scene = self.scene
        match part:
            case str(text) | Detail(text) | Keepsake(text) | Made(text):
                return [text]
            case Frame(words):
                return [aloud(part) if self.is_spoken else text_of(words)]
            case Slide():
                return self.slide_lines(part)
            case Idle(reason):
                return [f"Nothing happened: {reason}."]
            case Flooded(game):
                calls = game.trace().split("\n")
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
            case Moved(changed) if self.is_spoken and changed and scene.takes_cells:
                told = spoken.changes(changed, scene.noun)
                return [f"{told} {spoken.left(scene)}"]
            case MinesShown(layout) if self.is_spoken:
                return [f"The mines are at {names(layout) or 'no cell'}."]
        return []

    def slide_lines(self, slide: Slide) -> list[str]:
        lines = [by_name(slide.lead)]
        boards = slide.boards or self.scene.boards
        mines = boards.cells_showing(MINE)
        if slide.odds:
            lines += pictures.odds_lines(boards, slide.odds, self.is_spoken)
        elif slide.boards and not slide.frames and not self.is_spoken:
            lines += pictures.grid(boards, Frame(slide.lead).marks)
        elif slide.boards and mines and not self.scene.hunt:
            lines.append(f"Besides any flags, they are at {names(mines)}.")
        return lines + proof_lines(slide.frames, boards, self.is_spoken)

    def hint_text(self, hint: Hinted) -> str:
        where = some_names(hint.mark)
        if hint.is_flagged:
            where = f"look again at your flag on {where}"
        look = ""
        if self.is_spoken and hint.numbers:
            count = plural(len(hint.numbers), "number")
            look = f"Look at {count}, at {names(hint.numbers)}."
        again = "Ask again to have the move made."
        return sentences(f"Hint ({hint.mark.text}): {where}.", hint.how, look, again)


def call_in_words(line: str) -> str:
    """A line of a trace, whose bars a screen reader would pass over."""
    *bars, call = line.split("| ")
    return f"Depth {len(bars)}: {call}."
