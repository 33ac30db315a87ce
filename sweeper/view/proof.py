"""The one way to draw a proof, and the one way to say it."""

from minesweeper import MINE, Cell, name
from sweeper.coach.steps import (
    LETTERS,
    Explanation,
    Mention,
    Role,
    Step,
    Words,
    text_of,
)
from sweeper.english import names
from sweeper.view.text import Span
from sweeper.view.theme import Look

NUMBER_STYLES = ("number0", "number1", "number2")
GROUP_STYLES = (
    "group0",
    "group1",
    "group2",
    "group3",
    "group4",
)  # for groups that hold some of each kind
BETTER_MARK = "+"
MARGIN = 1  # cells round a cut-out
WIDEST_CUT_OUT = 18  # cells, to fit 80 columns
TALLEST_CUT_OUT = 16
MOST_LISTED = 12  # cells of one group that are read out


def style_of(mention: Mention, step: Step) -> str:
    """Safe cells are green and mines red. The rest take turns."""
    if mention.role in (Role.GIVEN, Role.WITNESS):
        return "given" if mention.role is Role.GIVEN else "witness"
    if mention.role is Role.BETTER:
        return "safe" if mention.mined is False else "hint"
    if mention.supposed:
        return "supposed mine" if mention.mined else "supposed safe"
    if mention.role is Role.GROUP and mention.mined is not None:
        return "mine group" if mention.mined else "safe group"
    if mention.role is Role.GROUP:
        return GROUP_STYLES[LETTERS.index(mention.text) % len(GROUP_STYLES)]
    if not mention.cells:
        return "bold"  # the mine counter
    numbers = [each.cells for each in step.mentions(Role.NUMBER)]
    return NUMBER_STYLES[numbers.index(mention.cells) % len(NUMBER_STYLES)]


def coloured(words: Words) -> list[Span]:
    """A sentence for the full screen. Each name has the colour of its cells."""
    step = Step(words, frozenset())
    spans = []
    for word in words:
        if isinstance(word, str):
            spans.append(Span(word))
        elif word.role is Role.BETTER:
            spans.append(Span(BETTER_MARK, style_of(word, step)))
        else:
            spans.append(Span(word.text, style_of(word, step)))
    return spans


def looks_of(words: Words) -> dict[Cell, Look]:
    """The cell that a verdict recommends."""
    step = Step(words, frozenset())
    return {
        cell: Look(BETTER_MARK, style_of(mention, step))
        for mention in step.mentions(Role.BETTER)
        for cell in mention.cells
    }


def step_looks(proof: Explanation, step: Step) -> dict[Cell, Look]:
    """How the cells that a step speaks of are drawn."""
    rows = proof.position.rows
    looks: dict[Cell, Look] = {}
    for mention in step.mentions(Role.GIVEN):
        looks |= dict.fromkeys(mention.cells, Look(MINE, "given"))
    for mention in step.mentions(Role.WITNESS):
        look = Look(mention.text[1:], "witness", mention.text)
        looks |= dict.fromkeys(mention.cells, look)
    for mention in step.mentions(Role.NUMBER):
        for row, col in mention.cells:
            digit = rows[row][col]
            looks[row, col] = Look(digit, style_of(mention, step), f"[{digit}]")
    for mention in *step.kept, *step.mentions(Role.GROUP):
        text = f"{mention.text}?" if mention.supposed else mention.text
        looks |= dict.fromkeys(mention.cells, Look(text, style_of(mention, step)))
    return looks


def told(proof: Explanation, spoken: bool) -> str:
    """For typed play: each step, after a small picture of it or its cells in words."""
    lines = []
    introduced: set[frozenset[Cell]] = set()
    for step in proof.steps:
        picture = [] if spoken else cut_out(proof, step)
        lines += picture or legend(step, introduced)
        lines.append(text_of(step.words))
    return "\n".join(lines)


def cut_out(proof: Explanation, step: Step) -> list[str]:
    """The part of the board that a step is about, unless that is too large."""
    letters = proof.position.rows
    looks = step_looks(proof, step)
    rows = with_margin([row for row, _ in looks], len(letters))
    cols = with_margin([col for _, col in looks], len(letters[0]))
    if len(rows) > TALLEST_CUT_OUT or len(cols) > WIDEST_CUT_OUT:
        return []
    lines = ["    " + "".join(f"{col + 1:^4}" for col in cols)]
    for row in rows:
        line = f"{row + 1:3} "
        for col in cols:
            text = {"H": ".", "0": ""}.get(letters[row][col], letters[row][col])
            if look := looks.get((row, col)):
                text = look.wide_text or look.text
            line += f"{text:^4}"
        lines.append(line)
    return [line.rstrip() for line in lines]


def with_margin(places: list[int], size: int) -> range:
    return range(max(min(places) - MARGIN, 0), min(max(places) + MARGIN + 1, size))


def legend(step: Step, introduced: set[frozenset[Cell]]) -> list[str]:
    """Where a step's numbers are, and the cells of each group that is new."""
    parts = []
    for mention in step.mentions(Role.NUMBER):
        verb = "is" if len(mention.cells) == 1 else "are"
        parts.append(f"The {mention.text} {verb} at {some_names(mention.cells)}.")
    for mention in step.mentions(Role.WITNESS):
        parts.append(f"The {mention.text} is at {some_names(mention.cells)}.")
    for mention in step.mentions(Role.GIVEN):
        parts.append(f"{MINE} stands for {some_names(mention.cells)}.")
    for mention in step.mentions(Role.GROUP):
        if mention.cells not in introduced:
            parts.append(f"{mention.text} is {some_names(mention.cells)}.")
            introduced.add(mention.cells)
    return [" ".join(parts)] if parts else []


def some_names(cells: frozenset[Cell]) -> str:
    if len(cells) <= MOST_LISTED:
        return names(cells)
    return f"{len(cells)} cells, from {name(min(cells))} to {name(max(cells))}"
