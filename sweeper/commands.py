"""The table of commands, and how a command line is read.

A command's module is named here, and imported only when it is run, so that a game
starts quickly. A mode asks to go to another by the same names.
"""

import argparse
from argparse import Namespace
from functools import partial
from typing import NamedTuple, NoReturn

from minesweeper import LEVELS, InputError
from sweeper import __version__
from sweeper.options import OPTIONS, attribute, check_clashes


class Usage(NamedTuple):
    """One command of the command line: what it takes, and what carries it out."""

    about: str
    options: str  # keys of OPTIONS, with spaces between
    mode: str = ""  # the module whose `create` makes its mode
    report: str = ""  # the module whose `run` prints its answer
    always_prints: bool = False  # If so, its mode is reached only from another mode.


DEAL = "level --size --mines --seed --start --first --no-guess --grade --logic"
GAME = "--board --symbols --question-marks --cheat"
LOOK = "--plain --screen-reader --theme --ascii --color"
COMMANDS = {
    "play": Usage(
        "play; this is the default",
        f"{DEAL} {GAME} --trace {LOOK} --basic",
        mode="sweeper.modes.play",
    ),
    "autoplay": Usage(
        "watch the solver play",
        f"{DEAL} --bot --strategy --delay {GAME} {LOOK} --basic",
        mode="sweeper.modes.watch",
    ),
    "daily": Usage(
        "play the day's puzzle",
        f"level --date --question-marks {LOOK}",
        mode="sweeper.modes.daily",
    ),
    "ghost": Usage(
        "play GhostSweeper",
        f"--seed --start --autoplay --delay {LOOK}",
        mode="sweeper.modes.ghost",
    ),
    "resume": Usage(
        "go on with the newest unfinished game, or game N",
        f"number --cheat {LOOK}",
        mode="sweeper.modes.resume",
    ),
    "replay": Usage(
        "review the last finished game, or game N",
        f"number --json {LOOK}",
        mode="sweeper.modes.review",
        report="sweeper.reports.replay",
    ),
    "learn": Usage(
        "lessons and drills",
        f"lesson --seed --count --json {LOOK}",
        mode="sweeper.learn.contents",
        report="sweeper.reports.learn",
    ),
    "export": Usage(
        "print the newest game, or game N, as a board file",
        "number --layout --format --output",
        report="sweeper.reports.export",
    ),
    "history": Usage(
        "list the stored games",
        "--count --json --screen-reader",
        mode="sweeper.modes.history",
        report="sweeper.reports.history",
        always_prints=True,
    ),
    "stats": Usage(
        "show records, win rates and progress",
        "--json --screen-reader",
        report="sweeper.reports.stats",
    ),
    "analyse": Usage(
        "give the odds and best move of a position",
        "file --mines --symbols --trust-flags --start --json --screen-reader",
        report="sweeper.reports.analyse",
    ),
    "generate": Usage(
        "print new boards",
        f"{DEAL} --count --format --output --json",
        report="sweeper.reports.generate",
    ),
    "verify": Usage(
        "check a Minesweeper of your own against the rule book",
        "game --run --stage --size --json",
        report="sweeper.reports.verify",
    ),
    "bench": Usage(
        "measure a player, or hold a contest of several",
        f"{DEAL} --games --boards --bot --strategy --timeout --jobs --json",
        report="sweeper.reports.bench",
    ),
}
VERSION = f"minesweeper {__version__}"
SPELLINGS = {"analyze": "analyse"}
HELP_WIDTH = 80  # columns


class Parser(argparse.ArgumentParser):
    """The usual parser, but a bad option gets one line and not a page of usage."""

    def error(self, message: str) -> NoReturn:
        """argparse calls this with what it found wrong."""
        raise InputError(f"{message}. See {self.prog} --help.")


def parse(argv: list[str]) -> Namespace:
    """Read a command line. An option that the command does not take is set to None."""
    if argv[:1] == ["help"]:
        argv = [*argv[1:], "--help"]
    command, rest = split_command(argv)
    taken = COMMANDS[command or "play"].options.split()
    parser = parser_for(command)
    parser.add_argument("--version", action="version", version=VERSION)
    for option in taken:
        parser.add_argument(option, **OPTIONS[option])
    others = {attribute(option): None for option in OPTIONS if option not in taken}
    options = parser.parse_args(rest, Namespace(command=command or "play", **others))
    # --bot takes every word after it, so a level may be at the end of its files.
    if options.bot and len(options.bot) > 1 and options.bot[-1].lower() in LEVELS:
        options.level = options.bot.pop().lower()
    check_clashes(options)
    return options


def split_command(argv: list[str]) -> tuple[str | None, list[str]]:
    """Return the command, or None if there is none, and the other words.

    Only switches, which are options without a value, may come before the command.
    """
    for place, word in enumerate(argv):
        command = SPELLINGS.get(word.lower(), word.lower())
        if command in COMMANDS:
            return command, argv[:place] + argv[place + 1 :]
        is_plain_word = word != "" and not word.startswith("-")
        if place == 0 and is_plain_word and command not in LEVELS:
            levels = f"no level ({', '.join(LEVELS)})"
            raise InputError(
                f"{word} is {levels} and no command ({', '.join(COMMANDS)})."
            )
        is_switch = word in OPTIONS and OPTIONS[word].get("action") == "store_true"
        if not is_switch:
            break
    return None, argv


def parser_for(command: str | None) -> Parser:
    """Make a parser with no options yet, for one command or for the whole program."""
    formatter = partial(argparse.RawDescriptionHelpFormatter, width=HELP_WIDTH)
    if command:
        about = COMMANDS[command].about
        return Parser(
            prog=f"minesweeper {command}",
            description=f"{about[0].upper()}{about[1:]}.",
            formatter_class=formatter,
        )
    lines = [f"  {word:10}{usage.about}" for word, usage in COMMANDS.items()]
    return Parser(
        prog="minesweeper",
        description="Minesweeper in the terminal.",
        epilog="\n".join(["commands, each with its own --help:", *lines]),
        formatter_class=formatter,
    )
