"""Numbers as other programs spell them: 1.0 in pandas, and ||:one:|| in Discord."""

import re

from sweeper.formats.symbols import EMOJI_NAME
from sweeper.formats.text import FIELD, Line, Page

NUMBER_NAMES = "zero one two three four five six seven eight"
DIGITS = {f":{name}:": str(at) for at, name in enumerate(NUMBER_NAMES.split())}
SIGN_OF_DISCORD = re.compile(
    "|".join([*DIGITS, ":bomb:", "\\|\\|[`\U0001f4a3\U0001f4a5]"])
)
SPOILER_MARKS = re.compile(r"\|\||`")

WHOLE_DECIMAL = re.compile(r"(-?[0-9]{1,2})\.0*(?:e\+00)?")
ANY_DECIMAL = re.compile(r"-?[0-9]{1,2}\.[0-9]*(?:e[-+][0-9]+)?")


def without_spoilers(page: Page) -> Page:
    """A board from Discord, with its cells apart and its numbers as digits."""
    if not any(SIGN_OF_DISCORD.search(line.text) for line in page.lines):
        return page
    lines = []
    for number, text in page.lines:
        bare = SPOILER_MARKS.sub(" ", text)
        bare = EMOJI_NAME.sub(lambda name: f" {DIGITS.get(name[0], name[0])} ", bare)
        lines.append(Line(number, " ".join(bare.split())))
    if any("||" in line.text for line in page.lines):
        page = page.noting("a spoiler mark", part="each '||'")
    return page.keeping(lines, "spoiler marks")


def without_decimals(page: Page) -> Page:
    """The page with 1 for 1.0, if its dots are decimal points and not cells."""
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
