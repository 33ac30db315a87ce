"""Numbers as other programs spell them: 1.0 in pandas, and ||:one:|| in Discord."""

import re

from sweeper.formats.letters import WORD
from sweeper.formats.notes import REMARK, TITLE
from sweeper.formats.symbols import EMOJI_NAME
from sweeper.formats.text import FIELD, Line, PastedText

NUMBER_NAMES = "zero one two three four five six seven eight"
DIGITS = {f":{name}:": str(at) for at, name in enumerate(NUMBER_NAMES.split())}
# Two bars alone may be an empty field of a table.
SIGNS_OF_DISCORD = [*DIGITS, ":bomb:", "|| ||", "||`", "||\U0001f4a3", "||\U0001f4a5"]
SPOILER_MARKS = re.compile(r"\|\||`")

WHOLE_DECIMAL = re.compile(r"(-?[0-9]{1,2})\.0*(?:e\+00)?")
ANY_DECIMAL = re.compile(r"-?[0-9]{1,2}\.[0-9]*(?:e[-+][0-9]+)?")


def without_spoilers(page: PastedText) -> PastedText:
    """Rewrite a board from Discord with its cells apart and its numbers as digits."""
    if not any(sign in line.text for line in page.lines for sign in SIGNS_OF_DISCORD):
        return page
    spoilers = [line.number for line in page.lines if "||" in line.text]
    if spoilers:  # A title may have emoji too, but it has words and hides nothing.
        worded = [line for line in page.lines if has_words(line)]
        above = {line for line in worded if line.number < spoilers[0]}
        below = {line for line in worded if line.number > spoilers[-1]}
        page = page.without(above, TITLE)
        page = page.without(below, REMARK)
        page = page.noting("a spoiler mark", part="each '||'")
    lines = []
    for number, text in page.lines:
        bare = SPOILER_MARKS.sub(" ", text)
        bare = EMOJI_NAME.sub(lambda name: f" {DIGITS.get(name[0], name[0])} ", bare)
        lines.append(Line(number, " ".join(bare.split())))
    return page._replace(lines=lines)


def has_words(line: Line) -> bool:
    """Whether a line has words beside the names of emoji."""
    return bool(WORD.search(EMOJI_NAME.sub("", line.text)))


def without_decimals(page: PastedText) -> PastedText:
    """Rewrite 1.0 as 1, if the text's dots are decimal points and not cells."""
    rows = [FIELD.findall(line.text) for line in page.lines]
    dotted = [field for row in rows for field in row if "." in field]
    if not dotted or not all(map(ANY_DECIMAL.fullmatch, dotted)):
        return page
    # Alone on its line, 1.0 may be three cells.
    if any(line.text.strip() in dotted for line in page.lines if "." in line.text):
        return page
    # Without a digit after it, a dot is a decimal point only if every number has one.
    has_plain_number = any(field.isdigit() for row in rows for field in row)
    if has_plain_number and any(field.endswith(".") for field in dotted):
        return page
    lines = [
        Line(number, re.sub(" +", " ", FIELD.sub(as_whole_number, text)))
        for number, text in page.lines
    ]
    return page._replace(lines=lines)


def as_whole_number(field: re.Match[str]) -> str:
    """A field without its decimal point, if only zeros follow that."""
    decimal = WHOLE_DECIMAL.fullmatch(field[0])
    return decimal[1] if decimal else field[0]
