"""What the standard streams lead to, and what that can show."""

import io
import os
import sys
from types import BuiltinFunctionType
from typing import Any


def is_terminal(stream: Any) -> bool:
    """Whether a stream, which may be closed or None, is a real terminal."""
    try:
        # Not stream.isatty(): IDLE's says yes, though it has no descriptor.
        descriptor = stream.fileno()
    except (AttributeError, OSError, ValueError):
        return False
    if sys.platform == "win32" and os.isatty(descriptor):  # It says yes to NUL too.
        # It is imported here, so that other systems need not load it.
        from sweeper.terminal.windows import is_console

        return is_console(descriptor)
    return os.isatty(descriptor)


def is_in_a_window() -> bool:
    """Whether lines are typed into a window that is no terminal, such as a notebook.

    Jupyter replaces `input`. IDLE and Thonny replace the standard input, with one that
    calls itself a terminal.
    """
    if not isinstance(input, BuiltinFunctionType):
        return True
    is_replaced = sys.stdin is not None and not isinstance(sys.stdin, io.TextIOWrapper)
    return is_replaced and sys.stdin.isatty()


def is_typed() -> bool:
    """Whether a person is typing the input, so that it is no pipe or file."""
    return is_terminal(sys.stdin) or is_in_a_window()


def is_utf8() -> bool:
    """Whether the terminal can show any character.

    From Python 3.15, the output is in UTF-8 whatever the locale says. So ask both.
    """
    locale = os.getenv("LC_ALL") or os.getenv("LC_CTYPE") or os.getenv("LANG") or ""
    without_modifier, _, _ = locale.partition("@")  # as in de_DE.UTF-8@euro
    _language, *locale_encodings = without_modifier.split(".")
    encodings = [sys.stdout.encoding or "", *locale_encodings]
    return all(each.lower().replace("-", "") == "utf8" for each in encodings)


def is_xterm() -> bool:
    """Whether this is the real xterm. Many other terminals give its name in TERM."""
    return "XTERM_VERSION" in os.environ


def has_small_font() -> bool:
    """Whether this is xterm, the Linux console or the old Windows console.

    Each draws with one font, and cannot take a missing symbol from another.
    """
    if sys.platform == "win32" and "WT_SESSION" not in os.environ:
        return True  # Windows Terminal would have set that variable.
    return is_xterm() or os.getenv("TERM", "").startswith("linux")


def can_draw() -> bool:
    """Whether the output goes to a terminal that knows escape sequences."""
    return is_terminal(sys.stdout) and os.getenv("TERM") != "dumb"


def colours(wish: str | None = None, is_rich: bool = False) -> int:
    """How many colours to use: 256, 16 or 0. `wish` is the value of --color."""
    if wish == "never" or (wish is None and os.getenv("NO_COLOR")):
        return 0
    name = os.getenv("TERM", "")
    if "256color" in name or (name == "xterm" and is_xterm()):
        return 256
    return 256 if is_rich or os.getenv("COLORTERM") else 16
