"""Every option of the command line, and how its value is read."""

import re
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from functools import partial
from typing import Any

from minesweeper import FIRST_RULES, LEVELS, Cell, InputError, custom_level
from sweeper.dealing import BRUTE_FORCE, COUNTING, GRADES
from sweeper.rules.setup import Setup
from sweeper.store.settings import THEMES

MAX_DELAY = 60  # seconds
MAX_JOBS = 256
MAX_NUMBER = 1_000_000_000  # for an option that has no limit of its own
DEFAULTS = Setup()
TWO_NUMBERS = re.compile(r" *([0-9]{1,9}) *[xX,] *([0-9]{1,9}) *")


def pair(text: str) -> tuple[int, int]:
    """Read two numbers, such as 30x16 or 3,4."""
    if found := TWO_NUMBERS.fullmatch(text):
        return int(found[1]), int(found[2])
    raise ArgumentTypeError(f"write a size as 30x16 and a cell as 3,4, not {text!r}")


def cell(text: str) -> Cell:
    """Read a cell. The user counts rows and columns from 1, and the program from 0."""
    row, col = pair(text)
    return row - 1, col - 1


def positive(text: str, most: int = MAX_NUMBER) -> int:
    """Read a whole number from 1 to `most`."""
    if re.fullmatch("[0-9]{1,12}", text) and 1 <= int(text) <= most:
        return int(text)
    raise ArgumentTypeError(f"use a whole number from 1 to {most:,}, not {text!r}")


def seconds(text: str) -> float:
    """Read a delay, which may be 0."""
    if 0 <= float(text) <= MAX_DELAY:
        return float(text)
    raise ArgumentTypeError(f"use 0 to {MAX_DELAY} seconds, not {text}")


def time_limit(text: str) -> float:
    """Read a number of seconds that is above 0."""
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise ArgumentTypeError(f"use a number of seconds above 0, not {text!r}")


def date(text: str) -> str:
    """Read a day of the calendar, written as YYYY-MM-DD."""
    import datetime

    with suppress(ValueError):
        if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            return datetime.date.fromisoformat(text).isoformat()
    raise ArgumentTypeError(f"write a date as 2026-12-25, not {text!r}")


def switch(about: str) -> dict[str, Any]:
    """Describe an option that takes no value."""
    return {"action": "store_true", "help": about}


def value(metavar: str, about: str, read: Any = str, **more: Any) -> dict[str, Any]:
    """Describe an option that takes a value, which the function `read` converts."""
    return {"metavar": metavar, "help": about, "type": read, **more}


def choice(choices: Any, about: str, read: Any = str, **more: Any) -> dict[str, Any]:
    """Describe an option whose value must be one of the choices."""
    return {"choices": choices, "help": about, "type": read, **more}


OPTIONS = {  # Each has its arguments for `add_argument`.
    # Dealing
    "level": choice(LEVELS, "default: beginner", str.lower, nargs="?"),
    "--size": value("WIDTHxHEIGHT", "the size of the board", pair),
    "--mines": value("N", "default: as dense as the level", int),
    "--seed": value("N", "the same seed and start give the same board", int),
    "--start": value("ROW,COL", "make the first move", cell),
    "--first": choice(FIRST_RULES, "what the first move finds"),
    "--no-guess": switch("deal a logical puzzle: one that needs no guess"),
    "--grade": choice(GRADES, "deal a logical puzzle of this grade", str.lower),
    "--logic": choice(
        (COUNTING, BRUTE_FORCE), "1: counting only; 2: brute force too", int
    ),
    # Playing
    "--date": value("YYYY-MM-DD", "another day's puzzle; it is assisted", date),
    "--board": value("FILE", "play a board file, a game ID or a ZiNi link"),
    "--question-marks": switch("mark cells with ? as well as flags"),
    "--cheat": switch("show the real board"),
    "--trace": switch("show the recursive calls of each flood"),
    # Looks
    "--plain": switch("typed play, even on a terminal"),
    "--screen-reader": switch("typed play in sentences, with no grid"),
    "--theme": choice(THEMES, "the board's colours; it is remembered", str.lower),
    "--ascii": switch("use ASCII symbols in full screen"),
    "--color": choice(
        ("always", "never"), "colour in full screen, whatever NO_COLOR says"
    ),
    "--basic": switch("run the core file alone, to try an edit of it"),
    # The solver
    "--autoplay": switch("watch the solver play"),
    "--bot": value(
        "FILE", "a Python file with move(position)", nargs="+", action="extend"
    ),
    "--strategy": value(
        "NAME", "best (default), safest, random, own or FILE:function", action="append"
    ),
    "--timeout": value("SECONDS", "a bot's time for a game; default: 10", time_limit),
    "--delay": value("SECONDS", "one fixed time for every move", seconds),
    "--games": value("N", "how many games; default: 1000", positive),
    "--boards": value("FILE", "play these boards, from generate --json"),
    "--jobs": value("N", "default: all cores", partial(positive, most=MAX_JOBS)),
    # Checking a game of one's own
    "game": value("FILE", "a Python file with a function play", nargs="?"),
    "--run": value("COMMAND", "a program in any language, in place of the file"),
    "--stage": value("NAME", "go up to this stage; default: flags", str.lower),
    # Files and reports
    "number": value("N", "a game's number in the history", positive, nargs="?"),
    "lesson": value("LESSON", "such as rules or 1-2; default: the list", nargs="?"),
    "file": value("FILE", "a file, a game ID or a ZiNi link; - is standard input"),
    "--symbols": value("MEANINGS", "in a file: mine=X, or zero=.,hidden=x,flag=!"),
    "--trust-flags": switch("take every flag for a mine"),
    "--count": value("N", "how many to print", positive),
    "--layout": switch("print the mines, not the position"),
    "--format": choice(("mine", "mbf", "kata"), "default: mine", str.lower),
    "--output": value("FILE", "write to this file"),
    "--json": switch("print JSON"),
}


EXCLUDED_BY = {  # An option that gives the board leaves nothing for these to choose.
    "--board": "level --size --first --no-guess --grade",
    "--boards": "level --size --first --no-guess --grade --mines --start",
}


def attribute(option: str) -> str:
    """The name under which argparse keeps an option's value."""
    return option.lstrip("-").replace("-", "_")


def check_clashes(options: Namespace) -> None:
    """Raise InputError if some of the options cannot be used together."""

    def is_given(option: str) -> bool:
        given = getattr(options, attribute(option))
        return given is not None and given is not False

    if options.logic == COUNTING and options.grade in ("medium", "hard"):
        raise InputError(
            f"Counting alone cannot win a {options.grade} puzzle. "
            "Drop --logic 1, or use --grade easy."
        )
    if is_given("--symbols") and not (is_given("--board") or is_given("file")):
        raise InputError("--symbols is for a board file. Add --board FILE, or drop it.")
    for source, excluded in EXCLUDED_BY.items():
        for option in excluded.split():
            if is_given(source) and is_given(option):
                other = "a level" if option == "level" else option
                raise InputError(
                    f"{source} fixes the board, so {other} cannot go with it. Drop one."
                )


def setup_from(options: Namespace, usual: Setup = DEFAULTS) -> Setup:
    """The setup that the options ask for. `usual` has what they leave open."""
    level = usual.level
    asks_for_a_level = options.level or options.size or options.mines is not None
    if asks_for_a_level and options.board is None:
        level = custom_level(options.level or "beginner", options.size, options.mines)
    # --no-guess alone asks for a puzzle of any grade, whatever the menu says.
    grade = options.grade or ("" if options.no_guess else usual.grade)
    return Setup(
        level=level,
        first=options.first or usual.first,
        no_guess=bool(options.no_guess or grade or usual.no_guess),
        grade=grade,
        logic=options.logic or usual.logic,
        question_marks=options.question_marks or usual.question_marks,
        seed=options.seed,
    )
