"""Symbols as words, since a screen reader may pass over them or spell them out.

Every line for a listener comes through `pronounced`. What is left is the punctuation
of a sentence, and anything that is to be typed just as it is, such as an option.
"""

import re
import unicodedata

# Each pattern, and the words for it. They are tried in this order.
WORDS = [
    (r"(?<=\d)%", " percent"),
    (r"3BV/s", "3BV per second"),
    (r"\b50/50", "fifty-fifty"),
    (r"(?<=\d)/(?=\d)", " of "),
    (r"(?<!--size )\b(\d+) ?x ?(\d+)\b", r"\1 by \2"),
    (r"(?<=\d) s\b", " seconds"),
    (r"^\+(?=\d)", "You gain "),
    (r"(?<=\d) \+ (?=\d)", " plus "),
    (r"(?<=\d) - (?=\d)", " minus "),
    (r" = ", ", which is "),
    (r"(?<= )-(?= |$)", "unknown"),  # a figure that cannot be given
    (r"\[([A-Z]+)\]", r"optional \1"),  # in the help
    (r" \(([^()]*)\)(?=[.,;:]|$)", r", \1"),
    (r" \(([^()]*)\)", r", \1,"),
    (r"^ +", ""),
    (r"(?<=[.,:;!?]) {2,}", " "),
    (r" {2,}", ", "),  # between the columns of a table
]
QUOTED_SYMBOL = re.compile(r"'(\S)'")


def pronounced(text: str) -> str:
    """The text with its symbols put into words, for a screen reader."""
    text = QUOTED_SYMBOL.sub(lambda found: symbol_name(found[1]), text)
    for pattern, words in WORDS:
        text = re.sub(pattern, words, text, flags=re.MULTILINE)
    return text


def symbol_name(symbol: str) -> str:
    """The spoken name of a symbol, such as "the full stop" or "the letter x"."""
    if symbol.isalnum():
        kind = "letter" if symbol.isalpha() else "digit"
        return f"the {kind} {symbol}"
    return f"the {unicodedata.name(symbol, 'unnamed symbol').lower()}"
